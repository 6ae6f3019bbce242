// The mixer's side of a bus: planes that sound is added to, the effects on them, and where the result goes.
#ifndef MANX_SRC_AUDIO_MIXER_SUBMIX_H
#define MANX_SRC_AUDIO_MIXER_SUBMIX_H

#include "audio/mixer/filter.h"
#include "audio/mixer/mailbox.h"
#include "audio/mixer/reverb.h"

enum {
    ROUTE_PARENT,
    ROUTE_SEND,
    ROUTE_COUNT,
};

typedef struct Submix Submix;

// What the game wants of a submix.
typedef struct SubmixOrder {
    uint64_t rank; // it feeds only those of a lower rank, which are mixed after it
    Submix *targets[ROUTE_COUNT];
    float gains[ROUTE_COUNT];
    MxAudioFilter filters[MX_AUDIO_FILTER_TYPE_COUNT];
    MxAudioReverb reverb_setting;
    Reverb *reverb; // once made, it stays with the submix
    MxAudioProcessor *processor;
    void *processor_user;
} SubmixOrder;

// It lasts as long as its mixer, so that the last moments of a destroyed bus are still heard.
struct Submix {
    // The game's side.
    SubmixOrder order;
    bool is_taken;

    SubmixOrder posted[MAILBOX_SLOTS];
    Mailbox mailbox;
    atomic_bool is_sounding;

    // The mixer's side.
    SubmixOrder now;
    Submix *targets[ROUTE_COUNT]; // these lag the order's while the sound fades from one to the other
    Ramp gains[ROUTE_COUNT];
    Filter filters[MX_AUDIO_FILTER_TYPE_COUNT];
    bool has_input;  // set by whatever adds to the planes
    int frames_left; // until the last input has died away
    // A sound that is cut off has its whole fade added at once, which may reach past the end of a short block. So what
    // is left in the planes is carried over to the next.
    Plane planes[];
};

// Hands `order` to the mixer.
void mxi_submix_post(Submix *submix);

// The rest are for the mixer's thread.

// Takes the latest order. True if that changes the rank.
bool mxi_submix_take_order(Submix *submix);

// Passes the first `frames` of the planes on to the targets.
void mxi_submix_run(Submix *submix, MixFormat format, int frames);

// Drops the first `frames` of the planes.
void mxi_submix_shift(Submix *submix, int speakers, int frames);

#endif
