// Checks the start of an Ogg file. libsndfile 1.2.0 leaks when Vorbis headers are damaged, and does not say where.
#ifndef MANX_SRC_AUDIO_OGG_HEADERS_H
#define MANX_SRC_AUDIO_OGG_HEADERS_H

#include "audio/decoder.h"

// Whether the pages that hold the first three packets are whole and match their checksums. It reads `file` or, if
// that is NULL, the decoder's bytes.
bool mxi_ogg_check_headers(Decoder *decoder, FILE *file, const char *name);

#endif
