// Checks the start of an Ogg file. The libraries do not say where it is damaged, and libsndfile 1.2.0 leaks then.
#ifndef MANX_SRC_AUDIO_DECODERS_OGG_HEADERS_H
#define MANX_SRC_AUDIO_DECODERS_OGG_HEADERS_H

#include "audio/decoders/sound_file.h"

// Whether the pages that hold the first three packets are whole and match their checksums.
bool mxi_ogg_check_headers(SoundFile *file);

#endif
