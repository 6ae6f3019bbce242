// An engine, its banks and its cues, as they play.
#ifndef MANX_KITS_XACT_STATE_H
#define MANX_KITS_XACT_STATE_H

#include "project.h"

#include <manx/audio.h>
#include <manx/core/random.h>
#include <manx/xact/banks.h>

enum {
    // XACT can make a wave louder and an instance cannot, so instances play this much too softly into a bus that makes
    // it good.
    HEADROOM = 16,
    STREAM_FRAMES = 16384,
};

// The variables that XACT itself sets or reads.
typedef enum Reserved {
    RESERVED_INSTANCE_COUNT,
    RESERVED_ATTACK_TIME,
    RESERVED_RELEASE_TIME,
    RESERVED_DISTANCE,
    RESERVED_DOPPLER,
    RESERVED_ANGLE,
    RESERVED_SPEED_OF_SOUND,
    RESERVED_COUNT,
} Reserved;

typedef struct Wave {
    MxWaveBank *bank;
    MxSoundData format;   // with no samples, and a loop that is never empty
    MxSoundEffect effect; // unless it is streamed
    MxBytes file;         // if it is
} Wave;

struct MxWaveBank {
    MxAudioEngine *engine;
    MxWaveBank *next;
    MxArena arena;
    const char *name, *path;
    Wave *waves;
    int wave_count;
};

// A wave in the mixer. Nothing that a game can ask about depends on it.
typedef struct Voice {
    MxAudioEngine *engine;
    struct Voice *next;
    const Wave *wave; // NULL while the voice is spare
    MxSoundEffectInstance instance;
    MxAudioBus bus; // if it has a filter or a reverb
    MxSoundReader *reader;
    int read_position, loops_left;
    bool is_ending;  // its track has done with it,
    float time_left; // and the sound card has this many seconds to catch up
} Voice;

typedef struct EventState {
    double due;
    int repeats_left;
    bool is_done;
} EventState;

typedef struct TrackState {
    EventState *events;
    PlayEvent *play; // the event that is sounding, or NULL
    const Wave *wave;
    Voice *voice;    // NULL if it could not be made
    double position; // in frames, counting on through the loops
    double loops;    // of this wave; it may be infinite
    int waves_left;  // after this one, where each pass has its own
    float speed, angle;
    float varied[PARAMETER_COUNT], set[PARAMETER_COUNT];
} TrackState;

typedef enum CueState {
    CUE_PREPARED,
    CUE_QUEUED,
    CUE_PLAYING,
    CUE_STOPPING,
    CUE_STOPPED
} CueState;

typedef struct Fade {
    float from, to, time, duration; // a duration of 0 means that the level is `to`
    int shape;
} Fade;

typedef struct Cue {
    MxSoundBank *bank;
    struct Cue *next; // among all that the bank has made
    CueData *data;    // NULL while the cue is spare
    MxCue handle;     // null for one that is released when it stops
    CueState state;
    bool is_paused, is_3d;
    MxVec3 direction; // as the listener faces
    float *variables;

    Sound *sound; // NULL for silence
    TrackState *tracks;
    EventState *events;
    double time;                   // since the sound began
    double release_start, stop_at; // while it is stopping
    Fade fade;
    float loudness; // of its loudest track
} Cue;

struct MxSoundBank {
    MxAudioEngine *engine;
    MxSoundBank *next;
    MxArena arena;
    const char *path;
    SoundBankData data;
    int most_tracks, most_events; // in one sound
    Cue *cues;
};

struct MxAudioCategory {
    MxAudioEngine *engine;
    const Category *data;
    float volume;
};

struct MxAudioEngine {
    MxContentManager *content;
    MxAudioDevice *audio;
    MxArena arena;
    char *path;
    const Node *project; // if it was made from one
    Settings settings;
    MxAudioCategory *categories;
    float *variables;
    int reserved[RESERVED_COUNT]; // their indices, or NONE
    MxRandom random;

    MxWaveBank *wave_banks;
    MxSoundBank *sound_banks;
    Cue **playing; // in the order in which they were played; some may have just stopped
    int playing_count, playing_capacity;

    MxAudioBus bus, reverb_bus;
    Voice *voices;
    int16_t stream_samples[2 * STREAM_FRAMES];
};

// engine.c

// The index of a variable that a game may use in this way, or NONE with an error.
int mxi_xact_find_variable(const MxAudioEngine *engine, const char *name, bool is_per_cue);
bool mxi_xact_set_variable(const MxAudioEngine *engine, float *values, const char *name, bool is_per_cue, float value);

// wave_bank.c. NULL, with an error, if its bank is not loaded or lacks it.
const Wave *mxi_xact_find_wave(const MxSoundBank *bank, const Choice *choice);

// cue.c

// A prepared cue with no handle. NULL on failure.
Cue *mxi_xact_cue_create(MxSoundBank *bank, const char *name);
void mxi_xact_cue_apply_3d(Cue *cue, MxAudioListener listener, MxAudioEmitter emitter);
void mxi_xact_cue_handles_trim(void);

// lifetime.c

bool mxi_xact_cue_play(Cue *cue);
void mxi_xact_cue_update(Cue *cue, float milliseconds);
void mxi_xact_cue_set_paused(Cue *cue, bool is_paused);
void mxi_xact_cue_stop(Cue *cue, MxAudioStopOptions options);

// Takes stopped cues out of those that are playing, and releases those that have no handle.
void mxi_xact_sweep(MxAudioEngine *engine);

// tracks.c

// NULL if the table is empty.
const Choice *mxi_xact_choose(Table *table, MxRandom *random);
void mxi_xact_tracks_start(Cue *cue);

// Moves the waves on, and acts on the events that are due by the cue's time. Gives the event that stops the cue, if one
// has come.
const StopEvent *mxi_xact_tracks_update(Cue *cue, float milliseconds);
bool mxi_xact_tracks_are_done(const Cue *cue);

// Drops the events to come. As authored, a wave that has a release plays it, and the others end.
void mxi_xact_tracks_stop(Cue *cue, MxAudioStopOptions options);

// levels.c

float mxi_xact_variable_value(const Cue *cue, int index);
float mxi_xact_fade_progress(const Fade *fade);

// The milliseconds that the sound's curves over ReleaseTime last.
float mxi_xact_release_duration(const Cue *cue);

// Works out each track's volume, pitch, filter and direction, and gives them to its voice.
void mxi_xact_apply_levels(Cue *cue);
bool mxi_xact_apply_reverb(MxAudioEngine *engine);

// voice.c

// A voice that starts when it is first unpaused. NULL, with a warning, on failure.
Voice *mxi_xact_voice_create(MxAudioEngine *engine, const Wave *wave, int loops, bool has_bus);

// These take NULL. A finished voice plays out what the sound card still owes, and a stopped one does not.
void mxi_xact_voice_set_paused(Voice *voice, bool is_paused);
void mxi_xact_voice_leave_loop(Voice *voice, bool is_count_up);
void mxi_xact_voice_finish(Voice *voice);
void mxi_xact_voice_stop(Voice *voice);

void mxi_xact_voices_update(MxAudioEngine *engine, float elapsed);

#endif
