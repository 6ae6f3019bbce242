// A game's state, shared by the files of this layer.
#ifndef MANX_SRC_GAME_GAME_H
#define MANX_SRC_GAME_GAME_H

#include "game/components.h"
#include "game/flags.h"
#include "game/frame_stats.h"
#include "game/full_screen_keys.h"
#include "game/recorder.h"
#include "game/script.h"
#include "game/step_timer.h"
#include "game/sync_test.h"
#include "game/time_travel.h"

#include <manx/game/loop.h>
#include <manx/game/rewind.h>

enum {
    MXI_EXIT_FAILURE = 1,
    MXI_EXIT_USAGE = 2,
    MXI_FAILURE_CAPACITY = 2048
};

typedef struct MxiService {
    char *name;
    void *object;
} MxiService;

typedef struct MxiLoop {
    MxiStepTimer timer;
    double inactive_sleep_time;
    int update_count; // goes back with the game's state
    int frame;        // the Updates that have run for the first time, as a script numbers them
    double total;
    double elapsed_since_draw;
    bool is_slow;
    bool was_active;
    bool is_draw_suppressed;
    bool has_drawn;        // since the last Update
    bool has_skipped_draw; // --no-draw has put off the Draw that has this time:
    MxGameTime skipped_draw_time;
    int next_cue;
    double scripted_frame_time;
    int window_width, window_height; // in pixels, when last looked at
    bool was_resized;
    bool is_resimulating;
    bool is_unrepeatable; // this Update
    bool has_left_script; // the player has taken over
} MxiLoop;

typedef struct MxiMeters {
    MxGameStats last_frame;
    double update_seconds, draw_seconds; // in this frame so far
    double last_draw_moment, draw_interval;
    int first_frame_shaders; // those that had been compiled by the end of the first Draw
    MxiFrameTimes frame_times;
} MxiMeters;

struct MxGame {
    MxGameDesc desc;
    const char *program_name;
    MxiFlags flags;
    uint64_t seed;
    MxiScript script;
    MxiRecorder recorder;
    bool reports_crashes;
    char *crash_recording;  // the path that the run is recorded to in case it crashes, or NULL
    bool had_portable_math; // the program's setting, which returns when the game is destroyed

    MxWindow *window;
    MxDevice *device;
    MxInput *input;
    MxContentManager *content;
    MxAudioDevice *audio;
    MxStorageDevice *storage;
    MxiComponents components;
    MxiService *services;
    int service_count, service_capacity;

    MxiFullScreenKeys full_screen_keys;
    MxiLoop loop;
    MxiMeters meters;
    MxiTimeTravel travel;
    MxiSyncTest sync_test;
    bool is_history_void;

    bool has_begun;  // the game's own code has been called
    bool has_loaded; // and load_content succeeded
    bool is_ending, is_finished;
    bool is_resimulating; // on the game's own word
    int exit_status;
    char failure[MXI_FAILURE_CAPACITY];
};

// The halves of mx_game_create, between which mx_game_run deals with --help. The first is NULL only if memory runs out;
// other failures of both are in `exit_status`.
MxGame *mxi_game_prepare(const MxGameDesc *desc, int argc, char **argv);
bool mxi_game_start(MxGame *game);

// Whether the run must be repeatable: it is headless, scripted or recorded.
bool mxi_game_is_repeatable(const MxGame *game);

// Whether the run replays a recording of version 1, which must go as it did when it was made.
bool mxi_game_is_first_version_replay(const MxGame *game);

// What to tell the player of a failure, once the game is gone.
typedef struct MxiFailureNotice {
    const char *title;
    char message[2 * MXI_FAILURE_CAPACITY];
    bool may_block;
} MxiFailureNotice;

// Start and stop watching for a crash. Where a report cannot be left, the game just runs.
void mxi_report_watch(MxGame *game);
void mxi_report_unwatch(MxGame *game);

// Logs the game's failure, and leaves a report of it if a player is there.
MxiFailureNotice mxi_report_failure(MxGame *game);

bool mxi_game_resize_back_buffer(MxGame *game, int width, int height);
void mxi_game_free_services(MxGame *game);

// Whether the game has opted in to snapshots; and, with an error if not, whether it has done so properly.
bool mxi_game_has_snapshots(const MxGameDesc *desc);
bool mxi_game_check_snapshots(const MxGameDesc *desc);

// Tells the devices that are open whether Updates are being simulated again.
void mxi_game_announce_resimulating(MxGame *game);

void mxi_loop_start(MxGame *game);

// For time travel and the sync test.

// Whether input comes from a script; and handing it to the devices instead.
bool mxi_loop_follows_script(const MxGame *game);
void mxi_loop_leave_script(MxGame *game);

// Whether there is an Update that has not run yet; and running it, with no Draw.
bool mxi_loop_can_update(const MxGame *game);
void mxi_loop_run_one_update(MxGame *game);

// The game's part of an Update, once its input is in place.
void mxi_loop_simulate(MxGame *game, double elapsed, bool is_slow);
void mxi_loop_set_resimulating(MxGame *game, bool resimulating);

// Begins the histories anew if they are void.
bool mxi_loop_tend_history(MxGame *game);

// Makes sure that the back buffer shows the state after the last Update.
void mxi_loop_draw_last_frame(MxGame *game);

#endif
