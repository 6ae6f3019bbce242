// The fixed set of OpenAL sources that sound effects share. Every call needs a bound output.
#ifndef MANX_SRC_AUDIO_VOICES_H
#define MANX_SRC_AUDIO_VOICES_H

#include "audio/output.h"

typedef struct Voice {
    ALuint source, buffer;
    MxAudioChannels channels;
    Placement placement;
    uint64_t start_number; // the higher, the more recently started
    bool is_held;          // by an instance; otherwise it plays out, or is taken over when none is free
} Voice;

typedef struct Voices {
    Voice *items;
    int count;
    uint64_t start_count;
    float master_volume;
} Voices;

bool mxi_voices_open(Voices *voices, int count);

// Leaves the sources to go with the output.
void mxi_voices_forget(Voices *voices);

// A voice that is ready to play `buffer` from its start, once. NULL if instances hold them all.
Voice *mxi_voices_take(Voices *voices, ALuint buffer, MxAudioChannels channels, const Placement *placement);

void mxi_voices_place(const Voices *voices, Voice *voice, const Placement *placement);

// Silences the voices that have this buffer, so that it can be deleted.
void mxi_voices_release_buffer(Voices *voices, ALuint buffer);

// Calls alSourcePause or the like on the voices that no instance holds and that are in `state`.
void mxi_voices_control_unheld(Voices *voices, ALint state, LPALSOURCEPLAY control);

#endif
