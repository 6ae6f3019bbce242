#include "audio/mixer/submix.h"

#include <math.h>
#include <string.h>

// The seconds that a filter is given to ring out, and the decay times that a reverb is: to 90 dB down.
static const float FILTER_TAIL = 0.25f, REVERB_TAIL = 1.5f;

void mxi_submix_post(Submix *submix) {
    submix->posted[submix->mailbox.back] = submix->order;
    mxi_mailbox_post(&submix->mailbox);
}

bool mxi_submix_take_order(Submix *submix) {
    if (!mxi_mailbox_take(&submix->mailbox)) return false;
    uint64_t rank = submix->now.rank;
    submix->now = submix->posted[submix->mailbox.front];
    return submix->now.rank != rank;
}

static int tail_frames(const SubmixOrder *order, int sample_rate) {
    float seconds = 0;
    for (int type = 0; type < MX_AUDIO_FILTER_TYPE_COUNT; type++) {
        if (order->filters[type].frequency > 0) seconds = FILTER_TAIL;
    }
    const MxAudioReverb *reverb = &order->reverb_setting;
    if (reverb->decay_time > 0) seconds += REVERB_MAX_PRE_DELAY + reverb->decay_time * REVERB_TAIL;
    return BLOCK_FRAMES + (int)(seconds * (float)sample_rate);
}

static void run_route(Submix *submix, int route, int ramp_frames, int speakers, int frames) {
    Ramp *gain = &submix->gains[route];
    Submix *wanted = submix->now.targets[route];
    if (ramp_frames == 0 || mxi_ramp_is_zero(gain)) submix->targets[route] = wanted;
    Submix *target = submix->targets[route];
    mxi_ramp_to(gain, target && target == wanted ? submix->now.gains[route] : 0, ramp_frames);
    // The target of a bus that is ringing out may have been given to a newer bus, and could then feed back into it.
    if (target && !mxi_ramp_is_zero(gain) && target->now.rank < submix->now.rank) {
        for (int speaker = 0; speaker < speakers; speaker++)
            mxi_ramp_mix(*gain, submix->planes[speaker], target->planes[speaker], frames);
        target->has_input = true;
    }
    mxi_ramp_advance(gain, frames);
}

// What is not finite is silenced, since it would stay in the filters and reverbs that follow.
static void run_processor(Submix *submix, MixFormat format, int frames) {
    float *speakers[MAX_SPEAKERS];
    for (int speaker = 0; speaker < format.speakers; speaker++) speakers[speaker] = submix->planes[speaker];
    submix->now.processor((MxAudioBlock){speakers, format.speakers, frames, format.sample_rate},
                          submix->now.processor_user);
    for (int speaker = 0; speaker < format.speakers; speaker++) {
        float *plane = submix->planes[speaker];
        for (int i = 0; i < frames; i++) plane[i] = isfinite(plane[i]) ? plane[i] : 0;
    }
}

void mxi_submix_run(Submix *submix, MixFormat format, int frames) {
    bool was_silent = submix->frames_left <= 0;
    const SubmixOrder *order = &submix->now;
    submix->has_input |= order->processor != NULL; // nothing says how long its echoes last
    if (was_silent && !submix->has_input) return;
    // After silence there is nothing to glide from, and the new sound must not begin with the old settings.
    int ramp_frames = was_silent ? 0 : format.ramp_frames;
    for (MxAudioFilterType type = 0; type < MX_AUDIO_FILTER_TYPE_COUNT; type++) {
        mxi_filter_set(&submix->filters[type], order->filters[type], format.sample_rate, ramp_frames);
        mxi_filter_run(&submix->filters[type], type, submix->planes, format.speakers, frames);
    }
    if (order->processor) run_processor(submix, format, frames);
    if (order->reverb) mxi_reverb_run(order->reverb, &order->reverb_setting, was_silent, submix->planes, frames);
    for (int route = 0; route < ROUTE_COUNT; route++) run_route(submix, route, ramp_frames, format.speakers, frames);
    mxi_submix_shift(submix, format.speakers, frames);

    submix->frames_left = submix->has_input ? tail_frames(order, format.sample_rate) : submix->frames_left - frames;
    submix->has_input = false;
    atomic_store(&submix->is_sounding, submix->frames_left > 0);
}

void mxi_submix_shift(Submix *submix, int speakers, int frames) {
    size_t kept = (size_t)(BLOCK_FRAMES - frames);
    for (int speaker = 0; speaker < speakers; speaker++) {
        float *plane = submix->planes[speaker];
        memmove(plane, plane + frames, kept * sizeof *plane);
        memset(plane + kept, 0, (size_t)frames * sizeof *plane);
    }
}
