// The samples of WAV and AIFF files: integers, floats and G.711.
#ifndef MANX_SRC_AUDIO_DECODERS_RAW_H
#define MANX_SRC_AUDIO_DECODERS_RAW_H

#include "audio/decoders/decoder.h"

// Starts the codec, given the decoder's `raw` and its info's container, channels and sample rate.
bool mxi_raw_open(Decoder *decoder);

#endif
