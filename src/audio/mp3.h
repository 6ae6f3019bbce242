// MP3 through libmpg123. libsndfile wraps the same library, but lets it print about every flaw in a file.
#ifndef MANX_SRC_AUDIO_MP3_H
#define MANX_SRC_AUDIO_MP3_H

#include "audio/decoder.h"

// Opens the decoder's bytes, or the file `name`, and fills in its info. On failure the decoder still needs closing.
bool mxi_mp3_open(Decoder *decoder, const char *name);
void mxi_mp3_close(Decoder *decoder);

// Gives the number of frames read, as interleaved floats.
int mxi_mp3_read(Decoder *decoder, float *samples, int frame_count);
bool mxi_mp3_seek(Decoder *decoder, int64_t frame);

// The text of an ID3 frame such as "TIT2", or NULL.
const char *mxi_mp3_tag(const Decoder *decoder, const char *id);

#endif
