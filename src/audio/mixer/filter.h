// A two-pole state-variable filter, integrated by the trapezoidal rule, which stays stable while its cutoff moves.
#ifndef MANX_SRC_AUDIO_MIXER_FILTER_H
#define MANX_SRC_AUDIO_MIXER_FILTER_H

#include "audio/mixer/block.h"
#include "audio/mixer/ramp.h"

#include <manx/audio/audio_bus.h>

// A zeroed one is off.
typedef struct Filter {
    Ramp share;           // of the filtered sound in the result, so that turning it on or off does not click
    Ramp tuning, damping; // the tangent of the cutoff's half angle, and 1 / Q
    float state[MAX_SPEAKERS][2];
} Filter;

// Glides to a setting over `ramp_frames`, or jumps there if that is 0.
void mxi_filter_set(Filter *filter, MxAudioFilter setting, int sample_rate, int ramp_frames);

void mxi_filter_run(Filter *filter, MxAudioFilterType type, Plane *planes, int speakers, int frames);

#endif
