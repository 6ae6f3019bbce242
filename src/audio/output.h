// Where a device's mix goes: the sound card, which may come and go, or a loopback device's caller.
#ifndef MANX_SRC_AUDIO_OUTPUT_H
#define MANX_SRC_AUDIO_OUTPUT_H

#include "audio/mixer/mixer.h"
#include "platform/audio_output.h"

// A zeroed one is closed.
typedef struct Output {
    Mixer *mixer; // while it is open
    MxiAudioOutput card;
    unsigned callback_count; // the card's, when it was last watched
    double watched_at;       // by the real clock, like the next two
    double stalled_for, next_check;
} Output;

// What has become of the sound card.
typedef enum CardState {
    CARD_PLAYING,
    CARD_STALLED, // open but taking no samples, as in a browser before the first click
    CARD_LOST,    // open, with its device gone
    CARD_ABSENT,
    CARD_DUE, // absent, and it is time to try opening it again
} CardState;

// Opens the output with a new mixer. If that fails only for want of a sound card, `is_absent` is set.
bool mxi_output_open(Output *output, const MxAudioDeviceDesc *desc, int track_count, bool *is_absent);
void mxi_output_close(Output *output);

// For each update of a device that uses the sound card.
CardState mxi_output_watch(Output *output);

#endif
