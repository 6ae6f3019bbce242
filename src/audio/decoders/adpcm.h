// The two ADPCM encodings of WAV files, Microsoft's and IMA's: blocks of four-bit steps after a starting state.
#ifndef MANX_SRC_AUDIO_DECODERS_ADPCM_H
#define MANX_SRC_AUDIO_DECODERS_ADPCM_H

#include "audio/decoders/decoder.h"

// As mxi_raw_open. A `block_frames` of 0 means as many as a block holds.
bool mxi_adpcm_open(Decoder *decoder);

#endif
