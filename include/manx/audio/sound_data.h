// Sound files as plain samples. Nothing here needs a device, and any thread may call it.
#ifndef MANX_AUDIO_SOUND_DATA_H
#define MANX_AUDIO_SOUND_DATA_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// The range of sample rates, in frames a second.
#define MX_SOUND_MIN_SAMPLE_RATE 1000
#define MX_SOUND_MAX_SAMPLE_RATE 384000

// The most frames in a sound effect: over 12 minutes at 44,100 a second. Songs may be longer.
#define MX_SOUND_MAX_FRAMES (32 * 1024 * 1024)

typedef enum MxAudioChannels {
    MX_AUDIO_CHANNELS_MONO = 1,
    MX_AUDIO_CHANNELS_STEREO = 2,
} MxAudioChannels;

// A whole sound. A frame is one sample for each channel, left first.
typedef struct MxSoundData {
    const int16_t *samples;
    int frame_count;
    int sample_rate;
    MxAudioChannels channels;
    int loop_start, loop_length; // the frames that a looped instance repeats; a length of 0 means to the end
} MxSoundData;

// What a sound file holds.
typedef struct MxSoundInfo {
    const char *container; // "WAV", "AIFF", "Ogg", "FLAC", "MP3", "Module", or what an added codec says
    const char *encoding;  // such as "PCM16", "Float32", "MS ADPCM" or "Vorbis"
    int channels;          // as stored: up to 8
    int sample_rate;
    int64_t frame_count;
} MxSoundInfo;

// Whether the bytes begin as a sound file does.
MX_API bool mx_sound_is_recognized(MxBytes file);

// Describes a sound file without keeping its samples. Errors begin with `name`, or with "sound" if that is NULL.
MX_API bool mx_sound_identify(MxBytes file, const char *name, MxSoundInfo *info);

// Decodes a WAV, AIFF, Ogg, FLAC, MP3 or tracker file, or one of an added codec's, mixing more than two channels down
// to stereo. Release the result with mx_sound_data_free. Errors begin with `name`, or with "sound" if that is NULL.
// FLAC, Opus, MP3 and tracker modules each need a library that a build may lack.
MX_API bool mx_sound_decode(MxBytes file, const char *name, MxSoundData *data);

// Releases the samples of a decoded sound and zeroes it. NULL is allowed.
MX_API void mx_sound_data_free(MxSoundData *data);

MX_END_DECLS

#endif
