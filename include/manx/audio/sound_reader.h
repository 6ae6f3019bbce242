// Sound files read a piece at a time, and further formats for everything that reads them.
#ifndef MANX_AUDIO_SOUND_READER_H
#define MANX_AUDIO_SOUND_READER_H

#include <manx/audio/sound_data.h>

MX_BEGIN_DECLS

typedef struct MxSoundReader MxSoundReader;

// A reader at the start of any file that mx_sound_decode reads. The bytes and `name`, which may be NULL, must outlast
// it. NULL on failure.
MX_API MxSoundReader *mx_sound_reader_create(MxBytes file, const char *name);

// Releases the reader. NULL is allowed.
MX_API void mx_sound_reader_destroy(MxSoundReader *reader);

// The sound's rate, channels and loop, with no samples. The frame count is the one that the file claims, or 0.
MX_API MxSoundData mx_sound_reader_format(const MxSoundReader *reader);

// Reads the next frames and returns their number, which is less than `frame_count` only at the end.
MX_API int mx_sound_reader_read(MxSoundReader *reader, int frame_count, int16_t *samples);

// Moves to a frame, counted from 0.
MX_API bool mx_sound_reader_seek(MxSoundReader *reader, int frame);

// A format that Manx does not read by itself. Its functions may be called from any thread.
// Advanced: for a kit that brings a decoder, as the video kit does for WMA.
typedef struct MxSoundCodec {
    // Whether a file that begins with these bytes, 2,048 unless it is shorter, is of this format.
    bool (*recognize)(MxBytes start);

    // Gives the state for the other calls, and fills in `info`, whose frame count is INT64_MAX if it is not known. The
    // bytes and the name outlast the state. NULL on failure, with an error that begins with `name`.
    void *(*open)(MxBytes file, const char *name, MxSoundInfo *info);

    // Reads up to `frame_count` interleaved frames, with 1 for full scale, and returns their number: 0 at the end.
    int (*read)(void *state, int frame_count, float *samples);

    bool (*seek)(void *state, int64_t frame);
    void (*close)(void *state);
} MxSoundCodec;

// The most codecs that can be added.
#define MX_SOUND_MAX_CODECS 8

// Teaches the whole process a format, for sound effects and songs alike. The codec is not copied, and adding it again
// does nothing. Call this before any sound is loaded.
MX_API bool mx_sound_add_codec(const MxSoundCodec *codec);

MX_END_DECLS

#endif
