// Band-limited resampling of 16-bit samples by a polyphase, Kaiser-windowed sinc.
#ifndef MANX_SRC_AUDIO_MIXER_RESAMPLER_H
#define MANX_SRC_AUDIO_MIXER_RESAMPLER_H

#include <stdint.h>

enum {
    RESAMPLER_FRACTION_BITS = 32, // of a position or a step, which count the input's frames
    RESAMPLER_REACH = 80,         // the most frames that are read on either side of a position
};

typedef struct Resampler Resampler;

// Release it with mx_free. NULL on failure.
Resampler *mxi_resampler_create(void);

// Makes `count` samples, with 1 for full scale. The first is at `fraction` past input[0], and each is a `step` further.
void mxi_resample(const Resampler *resampler, const int16_t *input, uint32_t fraction, uint64_t step, float *output,
                  int count);

#endif
