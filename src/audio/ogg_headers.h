// Checks the start of an Ogg file. libsndfile 1.2.0 leaks when Vorbis headers are damaged, and does not say where.
#ifndef MANX_SRC_AUDIO_OGG_HEADERS_H
#define MANX_SRC_AUDIO_OGG_HEADERS_H

#include <manx/core/bytes.h>

#include <stdio.h>

// Whether the pages that hold the first three packets are whole and match their checksums. It reads `file` or, if
// that is NULL, `bytes`.
bool mxi_ogg_check_headers(MxBytes bytes, FILE *file, const char *name);

#endif
