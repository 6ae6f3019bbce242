// Reads a sound file a piece at a time, as 16-bit mono or stereo. The only code that calls libsndfile.
#ifndef MANX_SRC_AUDIO_DECODER_H
#define MANX_SRC_AUDIO_DECODER_H

#include <manx/audio/sound_data.h>

#include <stdio.h>

// The codec keeps its address, so it must not move while it is open. A zeroed one is closed.
typedef struct Decoder {
    void *file, *mp3; // libsndfile's or libmpg123's
    MxBytes bytes;
    int64_t byte_position;
    MxSoundInfo info; // frame_count is only what the header claims, and is huge if it does not say
} Decoder;

// Opens `bytes`, or the file `name` if their data is NULL. It makes no mx_alloc.
bool mxi_decoder_open(Decoder *decoder, MxBytes bytes, const char *name);
void mxi_decoder_close(Decoder *decoder);

static inline bool mxi_decoder_is_open(const Decoder *decoder) {
    return decoder->file || decoder->mp3;
}

// The decoder's bytes as a stream, for the codecs: as fread and lseek.
int64_t mxi_decoder_read_bytes(void *destination, int64_t size, void *user);
int64_t mxi_decoder_seek_bytes(int64_t offset, int whence, void *user);

// Before a codec is open: reads from `file` or, if that is NULL, the decoder's bytes. False if they end too soon.
bool mxi_decoder_read_at(Decoder *decoder, FILE *file, int64_t offset, uint8_t *destination, size_t size);

// Gives the number of frames read: fewer than asked for at the end, or where damage makes the rest unreadable.
int mxi_decoder_read(Decoder *decoder, MxAudioChannels channels, int frame_count, int16_t *samples);
bool mxi_decoder_seek(Decoder *decoder, int64_t frame);

// Makes info.frame_count the true length where the header's is missing or wrong. It leaves the position anywhere.
bool mxi_decoder_measure(Decoder *decoder, const char *name);

// The file's first loop, if it has one within `frame_count` frames.
void mxi_decoder_find_loop(const Decoder *decoder, int frame_count, int *start, int *length);

// Tags, which last until the decoder is closed: "" and 0 if absent.
const char *mxi_decoder_title(const Decoder *decoder);
int mxi_decoder_track_number(const Decoder *decoder);

#endif
