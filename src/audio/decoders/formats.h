// Finds what kind of sound a file is, and opens the codec for it.
#ifndef MANX_SRC_AUDIO_DECODERS_FORMATS_H
#define MANX_SRC_AUDIO_DECODERS_FORMATS_H

#include "audio/decoders/decoder.h"

// Opens `bytes`, or the file `name` if their data is NULL. Both must outlast the decoder. It makes no mx_alloc.
bool mxi_decoder_open(Decoder *decoder, MxBytes bytes, const char *name);

// Whether the file at a path is of a format that can be opened only as bytes.
bool mxi_decoder_needs_bytes(const char *path);

// Makes info.frame_count the true length where the header's is missing or wrong. It leaves the position anywhere.
bool mxi_decoder_measure(Decoder *decoder);

#endif
