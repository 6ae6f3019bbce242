// One sound in the mix: a clip or a queue, resampled and added to a submix.
#ifndef MANX_SRC_AUDIO_MIXER_TRACK_H
#define MANX_SRC_AUDIO_MIXER_TRACK_H

#include "audio/mixer/buffer_queue.h"
#include "audio/mixer/resampler.h"
#include "audio/mixer/submix.h"

enum {
    MAX_STEP = 64,                     // frames of a sound for each one of the mix
    MAX_FADE_INPUT = 2 * BLOCK_FRAMES, // frames that a track keeps ahead of itself, to fade out with
};

// How much of each of a sound's channels goes to each speaker.
typedef struct Gains {
    float to[2][MAX_SPEAKERS];
} Gains;

// What the game wants of a track.
typedef struct TrackOrder {
    uint32_t serial;    // a new one starts the sound afresh
    Clip clip;          // this if it has samples,
    BufferQueue *queue; // or else this, or else silence
    int start_frame;    // in the clip
    bool fades_in;      // because it starts part of the way through a sound
    bool is_paused, is_looped;
    float speed;
    Gains gains;
    Submix *submix;
} TrackOrder;

typedef struct Track {
    TrackOrder order; // the game's side

    TrackOrder posted[MAILBOX_SLOTS];
    Mailbox mailbox;
    atomic_uint ended_serial; // of the last clip that was played to its end

    // The mixer's side.
    TrackOrder now;
    bool is_sounding, must_fade_in, has_ended;
    int frame, channels;
    uint32_t fraction;
    uint64_t step;
    Ramp gains[2][MAX_SPEAKERS];
    // A copy of the sound on either side of the position. The resampler needs what is behind. What is ahead lets the
    // track fade out without touching samples that the game may have freed by then.
    int16_t window[2][RESAMPLER_REACH + MAX_FADE_INPUT + RESAMPLER_REACH];
    int frames_ahead;
} Track;

// What the tracks of a mixer share.
typedef struct TrackWorkspace {
    MixFormat format;
    Resampler *resampler;
    int16_t input[2][RESAMPLER_REACH + BLOCK_FRAMES * MAX_STEP + MAX_FADE_INPUT + RESAMPLER_REACH];
} TrackWorkspace;

// Hands `order` to the mixer.
void mxi_track_post(Track *track);

// Ends the sound, with a fade, and leaves `order` ready to be filled in for the next.
void mxi_track_stop(Track *track);

// Whether the track has nothing to play, or has finished its clip.
bool mxi_track_is_idle(const Track *track);

// For the mixer's thread: takes the latest order and adds the next `frames` to the submix.
void mxi_track_run(Track *track, TrackWorkspace *workspace, int frames);

#endif
