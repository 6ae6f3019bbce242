// Runs one simulation on several machines. Each goes ahead on a guess at the others' input, and when a guess was wrong
// it restores a snapshot and simulates those Updates again.
#ifndef MANX_NET_ROLLBACK_H
#define MANX_NET_ROLLBACK_H

#include <manx/core/snapshot.h>
#include <manx/game/game.h>
#include <manx/net/recording.h>

MX_BEGIN_DECLS

enum {
    MX_ROLLBACK_MAX_INPUT_DELAY = 15,
    MX_ROLLBACK_MAX_PREDICTION = 30
};

// All that one Update of the simulation may depend on, besides its state.
typedef struct MxRollbackStep {
    int update; // from 0
    int player_count;
    MxNetInput inputs[MX_MATCH_MAX_PLAYERS];
    MxNetInput previous[MX_MATCH_MAX_PLAYERS]; // those of the Update before, to tell a press from a hold
    bool dropped[MX_MATCH_MAX_PLAYERS];        // from the same Update on every machine; the input is then zero
    bool resimulating;                         // for sounds and the like: it must not change the state
} MxRollbackStep;

typedef struct MxRollbackDesc {
    // Where input comes from: a session that is playing, or a recording; either must outlive the rollback. With
    // neither, all of `local.player_count` players are on this machine.
    MxNetworkSession *session;
    const MxMatchRecording *replay;
    MxMatchInfo local;

    void *user;                                              // passed to every callback
    void (*advance)(const MxRollbackStep *step, void *user); // one Update

    // The state: a function that describes it, or plain memory. Only a session needs it.
    MxSnapshotFunction *describe;
    void *state;
    size_t state_size;

    // Of the state's values, never of pointers or padding. Without it a desync goes unnoticed.
    uint64_t (*checksum)(void *user);

    int input_delay;    // Updates between a local input and its effect; each saves one of rolling back
    int max_prediction; // Updates that it may run ahead of what it knows, before it waits; default 20

    const char *desync_folder; // where a desync saves this machine's recording, as desync-gamer-ID.match; NULL for none
    MxGame *game;              // if given, it is kept silent while Updates are simulated again
} MxRollbackDesc;

typedef struct MxRollbackStatus {
    int update_count;    // simulated
    int confirmed_count; // of those, the first ones that rest on no guess
    int local_player;    // -1 for a spectator, in a replay, and with no session
    bool dropped[MX_MATCH_MAX_PLAYERS];
    bool settled;  // all are confirmed and the others have the input for them, so this machine may leave
    bool finished; // no more input will come: a replay is over, or a spectator's host is gone

    bool desynced;     // it stays set, and the match goes on
    int desync_update; // the count of Updates after which checksums first differed
    int desync_gamer;  // the id of whose checksum it was; -1 for a recording's

    int rollback_count, resimulated_count, longest_rollback;
    int wait_count; // calls that simulated nothing, for want of input or to let a slower machine catch up
} MxRollbackStatus;

typedef struct MxRollback MxRollback;

// The state must be the same on every machine before the first update. NULL on failure.
MX_API MxRollback *mx_rollback_create(const MxRollbackDesc *desc);

// NULL is allowed.
MX_API void mx_rollback_destroy(MxRollback *rollback);

// Call it once every Update. It updates the session, corrects wrong guesses, and simulates the next Update unless it
// must wait; a spectator that is behind simulates several. `inputs` is the local player's, or with no session every
// player's; NULL is no input. False, with mx_error() set, if a snapshot or memory fails.
MX_API bool mx_rollback_update(MxRollback *rollback, const MxNetInput *inputs);

// The same, without the next Update. Call it instead once the match is over, until the status is `settled`.
MX_API bool mx_rollback_poll(MxRollback *rollback);

MX_API MxRollbackStatus mx_rollback_status(const MxRollback *rollback);
MX_API const MxMatchInfo *mx_rollback_info(const MxRollback *rollback);

// Saves the confirmed Updates, for mx_match_recording_load.
MX_API bool mx_rollback_save_recording(const MxRollback *rollback, const char *path);

MX_END_DECLS

#endif
