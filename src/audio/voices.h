// The fixed set of mixer tracks that sound effects and dynamic instances share. A device with no mixer has none.
#ifndef MANX_SRC_AUDIO_VOICES_H
#define MANX_SRC_AUDIO_VOICES_H

#include "audio/context.h"
#include "audio/placement.h"

typedef struct Voice {
    Track *track;
    MxAudioChannels channels;
    Placement placement;
    uint64_t start_number; // the higher, the more recently started
    bool is_held;          // by an instance; otherwise it plays out, or is taken over when none is free
} Voice;

// Makes the voices of the device's mixer, and silences and releases them.
bool mxi_voices_attach(MxAudioDevice *audio);
void mxi_voices_detach(MxAudioDevice *audio);

// A voice whose order is ready to play a clip once from its start, or a queue. Placing it makes it heard. NULL if
// instances hold them all.
Voice *mxi_voices_take(MxAudioDevice *audio, const Clip *clip);
Voice *mxi_voices_take_dynamic(MxAudioDevice *audio, BufferQueue *queue, MxAudioChannels channels);

// Posts the voice's order with this placement.
void mxi_voice_place(const MxAudioDevice *audio, Voice *voice, const Placement *placement);

// Places every voice again, after a change to the device or its buses.
void mxi_voices_place_all(const MxAudioDevice *audio);

// Silences the voices that play these samples, which may then be freed.
void mxi_voices_release_samples(MxAudioDevice *audio, const int16_t *samples);

// These act on the voices that no instance holds.
void mxi_voices_set_paused(MxAudioDevice *audio, bool is_paused);
void mxi_voices_stop(MxAudioDevice *audio);

#endif
