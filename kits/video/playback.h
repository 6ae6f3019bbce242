// A video, and the two halves of playing one.
#ifndef MANX_KITS_VIDEO_PLAYBACK_H
#define MANX_KITS_VIDEO_PLAYBACK_H

#include "samples.h"

#include <manx/audio/dynamic_sound_effect_instance.h>
#include <manx/graphics/texture.h>
#include <manx/video/video.h>

struct MxVideo {
    int owner_count; // its content manager, and the players that have it
    MxBytes file;
    char *name;
    MxVideoInfo info;
    double start_time; // of the file's own clock
};

// NULL is allowed.
void mxi_video_release(MxVideo *video);

// A zeroed one is closed.
typedef struct Pictures {
    const MxVideo *video;
    Stream stream;  // whose frame is the next to be shown
    AVFrame *shown; // once it is due, and until it is in the texture
    double next_time;
    bool has_next, has_begun;
    struct SwsContext *converter;
    uint8_t *pixels;
} Pictures;

// Close it even after a failure.
bool mxi_pictures_open(Pictures *pictures, const MxVideo *video);

// Brings the texture, which has the video's size, up to a time.
bool mxi_pictures_show(Pictures *pictures, double time, MxTexture texture);
void mxi_pictures_close(Pictures *pictures);

// A zeroed one is closed.
typedef struct Soundtrack {
    Samples samples;
    MxAudioDevice *audio;
    MxSoundEffectInstance instance;
    int buffer_frames;
    float *decoded;
    int16_t *mixed;
    double next_time;   // in the video, of the next frame to be read
    int silent_buffers; // to be played before it
    float time_astray;  // how long it has been out of step
} Soundtrack;

// Close it even after a failure. The instance is left stopped.
bool mxi_soundtrack_open(Soundtrack *sound, const MxVideo *video, MxAudioDevice *audio);

// Keeps sound queued, and in step with the video's position, which has just moved on by `elapsed`.
void mxi_soundtrack_feed(Soundtrack *sound, double position, float elapsed);
void mxi_soundtrack_close(Soundtrack *sound);

#endif
