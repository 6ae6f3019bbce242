// What the parts of an audio device share, and the checks that they all make.
#ifndef MANX_SRC_AUDIO_CONTEXT_H
#define MANX_SRC_AUDIO_CONTEXT_H

#include "audio/output.h"
#include "audio/spatial.h"

#include <manx/audio/audio_bus.h>
#include <manx/audio/media_player.h>
#include <manx/core/pool.h>

// A mixer's tracks are these three groups in turn: the decks, the dynamic instances' and the sound effects'.
enum {
    DECK_COUNT = 4, // songs heard at once, when cross-fades overlap
    DYNAMIC_VOICE_COUNT = 128,
};

// The device calls through these, so that a program that asks for no microphone does not link them.
typedef struct Microphones {
    struct MxMicrophone *first;
    void (*update)(MxAudioDevice *audio);
    void (*destroy)(MxAudioDevice *audio);
} Microphones;

struct MxAudioDevice {
    MxAudioDeviceDesc desc;
    Output output;
    Mixer *mixer; // the output's while it is being heard, and otherwise NULL

    struct Voice *voices; // while there is a mixer
    uint64_t start_count; // of voices
    bool is_resimulating; // see resimulation.h
    float master_volume;
    MxAudioPanLaw pan_law;
    Acoustics acoustics;

    MxAudioBus master_bus, sound_bus, music_bus;
    int bus_count;
    uint64_t last_bus_rank;

    MxMediaPlayer *player;
    Microphones microphones;
};

// Removes an item from a table, which is shared by all devices and holds no memory while it is empty.
void mxi_audio_pool_remove(MxPool *pool, uint64_t id);

// The nearest value from `min` to `max`, with a report of misuse if that is not the value itself.
float mxi_audio_clamp(const char *what, float value, float min, float max);

bool mxi_audio_check_format(int sample_rate, MxAudioChannels channels);
bool mxi_audio_check_pan_law(MxAudioPanLaw law, const char *call);

#endif
