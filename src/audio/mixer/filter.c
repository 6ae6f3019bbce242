#include "audio/mixer/filter.h"

#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

static const float DEFAULT_Q = 0.70710678f;
static const float MAX_CUTOFF = 0.49f; // of the sample rate, since the tuning is infinite at a half

// Inaudible, and it keeps a state that is dying away out of the denormal numbers, which are very slow.
static const float BIAS = 1e-18f;

void mxi_filter_set(Filter *filter, MxAudioFilter setting, int sample_rate, int ramp_frames) {
    if (setting.frequency > 0) {
        int glide = mxi_ramp_is_zero(&filter->share) ? 0 : ramp_frames;
        if (glide == 0) memset(filter->state, 0, sizeof filter->state);
        mxi_ramp_to(&filter->tuning, tanf(MX_PI * fminf(setting.frequency / (float)sample_rate, MAX_CUTOFF)), glide);
        mxi_ramp_to(&filter->damping, 1 / (setting.q > 0 ? setting.q : DEFAULT_Q), glide);
    }
    mxi_ramp_to(&filter->share, setting.frequency > 0 ? 1 : 0, ramp_frames);
}

void mxi_filter_run(Filter *filter, MxAudioFilterType type, Plane *planes, int speakers, int frames) {
    if (mxi_ramp_is_zero(&filter->share)) return;
    for (int i = 0; i < frames; i++) {
        float tuning = mxi_ramp_at(&filter->tuning, i), damping = mxi_ramp_at(&filter->damping, i);
        float share = mxi_ramp_at(&filter->share, i), scale = 1 / (1 + tuning * (tuning + damping));
        for (int speaker = 0; speaker < speakers; speaker++) {
            float *state = filter->state[speaker], input = planes[speaker][i];
            // The bias alternates, as the band-pass state would ignore a steady one.
            float high = (input + (i % 2 ? BIAS : 0) - (tuning + damping) * state[0] - state[1]) * scale;
            float band = tuning * high + state[0], low = tuning * band + state[1];
            state[0] = band + tuning * high;
            state[1] = low + tuning * band;
            float output = type == MX_AUDIO_FILTER_TYPE_LOW_PASS    ? low
                           : type == MX_AUDIO_FILTER_TYPE_HIGH_PASS ? high
                                                                    : band * damping;
            planes[speaker][i] = input + (output - input) * share;
        }
    }
    mxi_ramp_advance(&filter->share, frames);
    mxi_ramp_advance(&filter->tuning, frames);
    mxi_ramp_advance(&filter->damping, frames);
}
