#include "audio/output.h"

#include <manx/platform/clock.h>

#include <math.h>

enum {
    DEFAULT_LOOPBACK_RATE = 48000
};

static const double CHECK_INTERVAL = 0.5, STALL_TIME = 1;

// The most that one frame counts towards a stall. With no threads a long load holds the callback up too.
static const double MAX_WATCH_INTERVAL = 0.1;

static void render(float *samples, int frame_count, void *mixer) {
    mxi_mixer_render(mixer, samples, frame_count);
}

bool mxi_output_open(Output *output, const MxAudioDeviceDesc *desc, int track_count, bool *is_absent) {
    *is_absent = false;
    if (desc->mode == MX_AUDIO_MODE_LOOPBACK) {
        int sample_rate = desc->sample_rate ? desc->sample_rate : DEFAULT_LOOPBACK_RATE;
        int speakers = (int)(desc->speakers ? desc->speakers : MX_AUDIO_SPEAKERS_STEREO);
        output->mixer = mxi_mixer_create(sample_rate, speakers, track_count, false);
        return output->mixer != NULL;
    }
    *is_absent = !mxi_audio_output_open(&output->card, (int)desc->speakers);
    output->watched_at = mx_clock_now();
    output->next_check = output->watched_at + CHECK_INTERVAL;
    output->stalled_for = 0;
    if (*is_absent) return false;
    output->mixer = mxi_mixer_create(output->card.sample_rate, output->card.channels, track_count, true);
    if (output->mixer) {
        mxi_audio_output_start(&output->card, render, output->mixer);
    } else {
        mxi_output_close(output);
    }
    return output->mixer != NULL;
}

void mxi_output_close(Output *output) {
    mxi_audio_output_close(&output->card);
    mxi_mixer_destroy(output->mixer);
    output->mixer = NULL;
}

CardState mxi_output_watch(Output *output) {
    double now = mx_clock_now(), interval = fmin(now - output->watched_at, MAX_WATCH_INTERVAL);
    bool is_due = now >= output->next_check;
    output->watched_at = now;
    if (is_due) output->next_check = now + CHECK_INTERVAL;
    if (!output->mixer) return is_due ? CARD_DUE : CARD_ABSENT;
    if (is_due && mxi_audio_output_is_lost(&output->card)) return CARD_LOST;

    unsigned callback_count = atomic_load(&output->card.callback_count);
    output->stalled_for = callback_count == output->callback_count ? output->stalled_for + interval : 0;
    output->callback_count = callback_count;
    return output->stalled_for > STALL_TIME ? CARD_STALLED : CARD_PLAYING;
}
