// A value that moves to its target in a straight line, since a step would be heard as a click.
#ifndef MANX_SRC_AUDIO_MIXER_RAMP_H
#define MANX_SRC_AUDIO_MIXER_RAMP_H

#include <stdbool.h>

typedef struct Ramp {
    float target, step;
    int frames_left;
} Ramp;

// The value `frame` frames from now.
static inline float mxi_ramp_at(const Ramp *ramp, int frame) {
    return frame < ramp->frames_left ? ramp->target - ramp->step * (float)(ramp->frames_left - frame) : ramp->target;
}

// With 0 frames it jumps.
static inline void mxi_ramp_to(Ramp *ramp, float target, int frames) {
    if (frames > 0 && target == ramp->target) return;
    float step = frames > 0 ? (target - mxi_ramp_at(ramp, 0)) / (float)frames : 0;
    *ramp = (Ramp){target, step, frames};
}

static inline void mxi_ramp_advance(Ramp *ramp, int frames) {
    ramp->frames_left = ramp->frames_left > frames ? ramp->frames_left - frames : 0;
}

static inline bool mxi_ramp_is_zero(const Ramp *ramp) {
    return ramp->target == 0 && ramp->frames_left == 0;
}

// Adds `input` times the ramp to `output`.
static inline void mxi_ramp_mix(Ramp ramp, const float *restrict input, float *restrict output, int frames) {
    int moving = ramp.frames_left < frames ? ramp.frames_left : frames;
    float start = mxi_ramp_at(&ramp, 0);
    for (int i = 0; i < moving; i++) output[i] += input[i] * (start + ramp.step * (float)i);
    if (ramp.target == 0) return;
    for (int i = moving; i < frames; i++) output[i] += input[i] * ramp.target;
}

#endif
