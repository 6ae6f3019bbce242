// LZX, as XNA uses it: a 64 KB window, with the stream cut into frames that each give their sizes.
#ifndef MANX_SRC_CONTENT_XNB_LZX_H
#define MANX_SRC_CONTENT_XNB_LZX_H

#include <manx/core/bytes.h>

// Adds up the output that the frames claim, without decoding them or moving the reader.
size_t mxi_lzx_claimed_size(MxByteReader input);

// Decodes frames until `size` bytes are filled, or only the whole frames that fit. Returns how many bytes it filled;
// on damage it fails the reader.
size_t mxi_lzx_decode(MxByteReader *input, uint8_t *output, size_t size);

#endif
