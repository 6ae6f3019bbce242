// Reads a sound file a piece at a time, as 16-bit mono or stereo. formats.h opens one.
#ifndef MANX_SRC_AUDIO_DECODERS_DECODER_H
#define MANX_SRC_AUDIO_DECODERS_DECODER_H

#include "audio/decoders/sound_file.h"

#include <manx/audio/sound_reader.h>
#include <manx/core/text.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    MAX_FILE_CHANNELS = 8,
    MAX_TITLE_SIZE = 1024,
    ADPCM_GROUP_FRAMES = 8, // the most that are decoded together
};

typedef struct Decoder Decoder;

typedef struct Codec {
    // Gives the number of frames read, as interleaved floats: it may be fewer than asked for, and is 0 at the end.
    int (*read)(Decoder *decoder, float *samples, int frame_count);
    bool (*seek)(Decoder *decoder, int64_t frame);
    void (*close)(Decoder *decoder); // may be NULL
} Codec;

typedef enum RawEncoding {
    RAW_SIGNED,
    RAW_UNSIGNED,
    RAW_FLOAT,
    RAW_MU_LAW,
    RAW_A_LAW,
    RAW_MS_ADPCM,
    RAW_IMA_ADPCM,
} RawEncoding;

typedef struct AdpcmChannel {
    int sample, previous;
    int step;      // for IMA, its place in the table of steps
    int predictor; // for MS alone
} AdpcmChannel;

// The samples of a WAV or AIFF file.
typedef struct RawSound {
    RawEncoding encoding;
    bool is_big_endian;
    int sample_size;              // in bytes, unless it is ADPCM
    int block_size, block_frames; // if it is
    int64_t start, size;          // within the file
    int64_t frame;                // the next to be read
    AdpcmChannel channels[MAX_FILE_CHANNELS];
    int16_t group[ADPCM_GROUP_FRAMES][MAX_FILE_CHANNELS];
    int group_count, group_next;
} RawSound;

typedef struct TrackerSound {
    char *context;          // libxmp's
    const int16_t *samples; // what is left of the last tick
    int frames_left;
    int64_t frame; // the next to be read
} TrackerSound;

typedef struct AddedSound {
    const MxSoundCodec *codec;
    void *state;
} AddedSound;

// The codec keeps its address, so it must not move while it is open. A zeroed one is closed.
struct Decoder {
    SoundFile file;
    const Codec *codec;
    union {
        RawSound raw;
        OggVorbis_File vorbis;
        TrackerSound tracker;
        AddedSound added;
        void *library; // the other libraries allocate their own state
    };
    MxSoundInfo info;             // frame_count is only what the header claims, and is INT64_MAX if it does not say
    int64_t loop_start, loop_end; // the first loop, unchecked
    char title[MAX_TITLE_SIZE];
    int track_number;
    bool is_chained; // more Ogg streams follow the one that is read
};

void mxi_decoder_close(Decoder *decoder);

static inline bool mxi_decoder_is_open(const Decoder *decoder) {
    return decoder->codec != NULL;
}

// What reading gives for a sound of this length: the rate, the channels and the part of the loop that lies within it.
MxSoundData mxi_decoder_format(const Decoder *decoder, int frame_count);

// Gives the number of frames read: fewer than asked for at the end, or where damage makes the rest unreadable.
int mxi_decoder_read(Decoder *decoder, MxAudioChannels channels, int frame_count, int16_t *samples);
bool mxi_decoder_seek(Decoder *decoder, int64_t frame);

// Logs what the codec leaves out of the file. It is for loading: a song is opened again at every repeat.
void mxi_decoder_warn(const Decoder *decoder);

// For the codecs.

// Closes the codec and leaves the file open.
void mxi_decoder_close_codec(Decoder *decoder);

// Fails unless the info's channels and sample rate are within the limits.
bool mxi_decoder_check_limits(const Decoder *decoder);

// Keep a tag, unless one has been found already. A Vorbis comment is "NAME=value", and may be either or neither.
void mxi_decoder_note_title(Decoder *decoder, MxText title);
void mxi_decoder_note_track(Decoder *decoder, MxText track);
void mxi_decoder_note_comment(Decoder *decoder, const char *comment, size_t size);

#endif
