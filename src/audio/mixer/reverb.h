// A reverb: a pre-delay and all-pass diffusers, then a feedback delay network of eight damped lines.
#ifndef MANX_SRC_AUDIO_MIXER_REVERB_H
#define MANX_SRC_AUDIO_MIXER_REVERB_H

#include "audio/mixer/block.h"

#include <manx/audio/audio_bus.h>

#define REVERB_MAX_PRE_DELAY 0.3f

typedef struct Reverb Reverb;

// One that is off. Release it with mx_free. NULL on failure.
Reverb *mxi_reverb_create(MixFormat format);

// Takes up `setting` within a few ramps, or at once if the planes have been silent until now.
void mxi_reverb_run(Reverb *reverb, const MxAudioReverb *setting, bool was_silent, Plane *planes, int frames);

#endif
