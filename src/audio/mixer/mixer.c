#include "audio/mixer/mixer.h"

#include <manx/core/memory.h>
#include <manx/platform/clock.h>

#include <assert.h>
#include <math.h>

static const float RAMP_TIME = 0.005f;
static const float LIMITER_RELEASE_TIME = 0.2f;
static const double SYNCHRONIZE_INTERVAL = 0.0001;

struct Mixer {
    atomic_uint epoch; // odd while a block is being mixed
    Submix *output;
    Submix *submixes[MX_AUDIO_MAX_BUSES];
    atomic_int submix_count;
    Submix *ranked[MX_AUDIO_MAX_BUSES]; // the mixer's own list, with the highest rank first
    int ranked_count;
    bool is_limited;
    float limiter_gain;
    TrackWorkspace workspace;
    int track_count;
    Track tracks[];
};

static Submix *create_submix(int speakers) {
    Submix *submix = mx_alloc(1, sizeof *submix + (size_t)speakers * sizeof(Plane));
    if (submix) mxi_mailbox_init(&submix->mailbox);
    return submix;
}

Mixer *mxi_mixer_create(int sample_rate, int speakers, int track_count, bool is_limited) {
    assert(speakers == 1 || speakers == 2 || speakers == MAX_SPEAKERS);
    Mixer *mixer = mx_alloc(1, sizeof *mixer + (size_t)track_count * sizeof(Track));
    if (!mixer) return NULL;
    int ramp_frames = (int)fminf(RAMP_TIME * (float)sample_rate, BLOCK_FRAMES);
    mixer->workspace.format = (MixFormat){sample_rate, speakers, ramp_frames};
    mixer->is_limited = is_limited;
    mixer->limiter_gain = 1;
    mixer->track_count = track_count;
    for (int i = 0; i < track_count; i++) mxi_mailbox_init(&mixer->tracks[i].mailbox);
    mixer->workspace.resampler = mxi_resampler_create();
    mixer->output = mixer->workspace.resampler ? create_submix(speakers) : NULL;
    if (mixer->output) return mixer;
    mxi_mixer_destroy(mixer);
    return NULL;
}

void mxi_mixer_destroy(Mixer *mixer) {
    if (!mixer) return;
    for (int i = 0; i < atomic_load(&mixer->submix_count); i++) {
        mx_free(mixer->submixes[i]->order.reverb);
        mx_free(mixer->submixes[i]);
    }
    mx_free(mixer->output);
    mx_free(mixer->workspace.resampler);
    mx_free(mixer);
}

MixFormat mxi_mixer_format(const Mixer *mixer) {
    return mixer->workspace.format;
}

Track *mxi_mixer_track(Mixer *mixer, int index) {
    assert(index >= 0 && index < mixer->track_count);
    return &mixer->tracks[index];
}

Submix *mxi_mixer_output(Mixer *mixer) {
    return mixer->output;
}

// One that is still ringing out is used again only when there is no room for another.
Submix *mxi_mixer_take_submix(Mixer *mixer) {
    int count = atomic_load(&mixer->submix_count);
    Submix *found = NULL;
    for (int i = 0; i < count; i++) {
        Submix *submix = mixer->submixes[i];
        if (!submix->is_taken && (!atomic_load(&submix->is_sounding) || (!found && count == MX_AUDIO_MAX_BUSES)))
            found = submix;
    }
    if (!found) {
        assert(count < MX_AUDIO_MAX_BUSES);
        found = mixer->submixes[count] = create_submix(mixer->workspace.format.speakers);
        if (!found) return NULL;
        atomic_store(&mixer->submix_count, count + 1);
    }
    found->is_taken = true;
    return found;
}

void mxi_mixer_synchronize(Mixer *mixer) {
    unsigned epoch = atomic_load(&mixer->epoch);
    while (epoch % 2 == 1 && atomic_load(&mixer->epoch) == epoch) mx_clock_sleep(SYNCHRONIZE_INTERVAL);
}

static void take_submix_orders(Mixer *mixer) {
    Submix **ranked = mixer->ranked;
    for (int count = atomic_load(&mixer->submix_count); mixer->ranked_count < count; mixer->ranked_count++)
        ranked[mixer->ranked_count] = mixer->submixes[mixer->ranked_count];
    bool has_new_rank = false;
    for (int i = 0; i < mixer->ranked_count; i++) has_new_rank |= mxi_submix_take_order(ranked[i]);
    // An insertion sort suits a list that is nearly in order, and qsort may allocate.
    for (int i = 1; has_new_rank && i < mixer->ranked_count; i++) {
        Submix *submix = ranked[i];
        int place = i;
        for (; place > 0 && ranked[place - 1]->now.rank < submix->now.rank; place--) ranked[place] = ranked[place - 1];
        ranked[place] = submix;
    }
}

// Turns down at once and back up slowly, which is far less harsh than clipping each peak.
static void limit(Mixer *mixer, float *samples, int frames) {
    MixFormat format = mixer->workspace.format;
    float release = 1 / (LIMITER_RELEASE_TIME * (float)format.sample_rate), gain = mixer->limiter_gain;
    for (int i = 0; i < frames; i++, samples += format.speakers) {
        gain = gain + gain * release < 1 ? gain + gain * release : 1;
        for (int speaker = 0; speaker < format.speakers; speaker++) {
            if (!isfinite(samples[speaker])) samples[speaker] = 0; // a long chain of loud buses can overflow
            if (fabsf(samples[speaker]) * gain > 1) gain = 1 / fabsf(samples[speaker]);
        }
        for (int speaker = 0; speaker < format.speakers; speaker++) samples[speaker] *= gain;
    }
    mixer->limiter_gain = gain;
}

static void render_block(Mixer *mixer, float *samples, int frames) {
    MixFormat format = mixer->workspace.format;
    atomic_fetch_add(&mixer->epoch, 1);
    for (int i = 0; i < mixer->track_count; i++) mxi_track_run(&mixer->tracks[i], &mixer->workspace, frames);
    // A bus is posted before any track that uses it, so taking its order second never finds it missing.
    take_submix_orders(mixer);
    for (int i = 0; i < mixer->ranked_count; i++) mxi_submix_run(mixer->ranked[i], format, frames);
    atomic_fetch_add(&mixer->epoch, 1);
    for (int speaker = 0; speaker < format.speakers; speaker++) {
        for (int i = 0; i < frames; i++) samples[i * format.speakers + speaker] = mixer->output->planes[speaker][i];
    }
    mxi_submix_shift(mixer->output, format.speakers, frames);
    if (mixer->is_limited) limit(mixer, samples, frames);
}

void mxi_mixer_render(Mixer *mixer, float *samples, int frame_count) {
    while (frame_count > 0) {
        int frames = frame_count < BLOCK_FRAMES ? frame_count : BLOCK_FRAMES;
        render_block(mixer, samples, frames);
        samples += frames * mixer->workspace.format.speakers;
        frame_count -= frames;
    }
}
