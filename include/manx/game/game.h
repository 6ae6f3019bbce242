// A game: its window, devices and loop. Fill in a description and hand it to mx_game_run.
#ifndef MANX_GAME_GAME_H
#define MANX_GAME_GAME_H

#include <manx/audio/audio_device.h>
#include <manx/audio/media_player.h>
#include <manx/content/content_manager.h>
#include <manx/core/json_writer.h>
#include <manx/core/snapshot.h>
#include <manx/game/game_time.h>
#include <manx/graphics/device.h>
#include <manx/input/input.h>
#include <manx/storage/storage_device.h>

MX_BEGIN_DECLS

typedef struct MxGame MxGame;

// Zeroed fields mean XNA's defaults. The description is copied; its strings must outlive the game.
typedef struct MxGameDesc {
    const char *title; // of the window and of the storage folder; default: the program's name
    void *user;        // passed to every callback

    // Any callback may be NULL. The first three return false, with mx_error() set, to end the game with that error.
    bool (*check_arguments)(MxGame *game, void *user); // before anything is opened: only the arguments may be read
    bool (*initialize)(MxGame *game, void *user);      // the window and the graphics device exist already
    bool (*load_content)(MxGame *game, void *user);
    void (*update)(MxGame *game, MxGameTime time, void *user);
    void (*draw)(MxGame *game, MxGameTime time, void *user);           // the framework presents afterwards
    void (*unload_content)(MxGame *game, void *user);                  // also after a failed initialize or load_content
    void (*write_state)(MxGame *game, MxJsonWriter *json, void *user); // for --state, after the last frame

    // Events. The first three come just before an Update, and are recorded and replayed.
    void (*activated)(MxGame *game, void *user); // before the first Update, and whenever focus returns
    void (*deactivated)(MxGame *game, void *user);
    void (*client_size_changed)(MxGame *game, void *user); // the back buffer has a new size
    void (*exiting)(MxGame *game, void *user);             // once, after write_state, if load_content succeeded

    int width, height; // of the back buffer, and of the window; default 800x480
    bool allow_user_resizing;
    bool keep_back_buffer_size; // scales the picture to the window instead of resizing the back buffer with it
    bool full_screen;           // borderless
    bool high_dpi;              // the back buffer has every pixel of a dense display, so it may exceed width x height
    bool no_vsync;
    bool mouse_visible;
    MxDeviceDesc device; // its size is ignored

    bool variable_time_step;    // one Update a frame, covering the real time since the last
    double target_elapsed_time; // seconds in a fixed step; default 1/60
    bool interpolate;           // with a fixed step, draws as often as the display allows: see MxGameTime.fraction
    const MxGameClock *clock;   // replaces the real clock, and paces even a headless game; must outlive it

    const char *content_root; // default: see MxContentDesc
    bool hot_reload;          // reloads content whose files change

    const char *description; // for --help: what the game is, and its controls
    const char *usage;       // for --help: the game's own arguments. If NULL, it has none, and any is wrong usage
    bool no_run_flags;       // for a shipped game: every argument is the game's own
    bool headless;           // as if --headless were given

    // Simulates to the same bits on every platform: see mx_math_set_portable. A recording overrules it.
    bool portable_math;
    bool record_crashes; // records each run, so that a crash leaves crash.input beside crash.log in the storage folder

    // Called just before the back buffer is made anew at another size, while it still has the old one.
    void (*device_resetting)(MxGame *game, void *user);

    bool full_screen_keys; // F11 and Alt+Enter switch between full screen and a window; the game does not see them
    bool fit_display;      // as in MxWindowDesc. A headless or scripted run, or one with --size, keeps its size

    // Either of these, or both, opts in to snapshots (manx/game/rewind.h). Two callbacks, which may be one function,
    // describe all that Updates change, and return false with mx_error() set on failure:
    bool (*save_snapshot)(MxGame *game, MxSnapshot *snapshot, void *user);
    bool (*restore_snapshot)(MxGame *game, MxSnapshot *snapshot, void *user);
    // or plain memory holds it:
    void *state;
    size_t state_size;

    // With snapshots, in a window: F6 to F9 pause, step and scrub, and the game does not see them. Set it to
    // MX_IS_DEVELOPMENT_BUILD.
    bool time_travel;
} MxGameDesc;

// Runs a game until it ends, and returns the exit status for main: 0; 1 after logging a failure; 2 for wrong usage.
// It takes the run flags (--headless, --input, --record and the rest) out of the arguments. A NULL `desc` is a zeroed
// one. In a browser, main must reach it by direct calls, not through a function pointer.
MX_API int mx_game_run(const MxGameDesc *desc, int argc, char **argv);

// Ends the game after this Update and one last Draw.
MX_API void mx_game_exit(MxGame *game);

// Ends the game at once with mx_error() as the cause and exit status 1. Returns false.
MX_API bool mx_game_fail(MxGame *game);

// Ends the game with exit status 2, for a bad argument. Returns false, so that `check_arguments` can return it.
MX_API bool mx_game_fail_usage(MxGame *game, const char *format, ...) MX_PRINTF(2, 3);

// What the game owns. Each lasts until after unload_content.

MX_API MxWindow *mx_game_window(MxGame *game);
MX_API MxDevice *mx_game_device(MxGame *game);
MX_API MxContentManager *mx_game_content(MxGame *game);
MX_API MxInput *mx_game_input(MxGame *game);

// Opened on first use, and silent in a headless run. NULL on failure.
MX_API MxAudioDevice *mx_game_audio(MxGame *game);
MX_API MxMediaPlayer *mx_game_media_player(MxGame *game);

// The user's saves. A headless or scripted run gets a throwaway device, unless MANX_STORAGE_DIR is set. The replay of a
// recording always does, with the files that the recorded run read. NULL on failure.
MX_API MxStorageDevice *mx_game_storage(MxGame *game);

// The input that this Update sees: all of it, or one device. A slot out of range has a pad that is not connected.

MX_API const MxInputState *mx_game_input_state(const MxGame *game);
MX_API const MxKeyboardState *mx_game_keyboard(const MxGame *game);
MX_API const MxMouseState *mx_game_mouse(const MxGame *game);
MX_API const MxGamePadState *mx_game_pad(const MxGame *game, MxPlayerIndex player);
MX_API const MxTouchPanelState *mx_game_touch_panel(const MxGame *game);
MX_API const MxTextInputState *mx_game_text_input(const MxGame *game);

// Whether the window has the keyboard.
MX_API bool mx_game_is_active(const MxGame *game);

// The seed for all of the game's random numbers: from --seed or a recording; else 0 in a headless or scripted run, and
// different each time in any other.
MX_API uint64_t mx_game_seed(const MxGame *game);

// The arguments that are not run flags, without the program's name. NULL for an index out of range.
MX_API int mx_game_argument_count(const MxGame *game);
MX_API const char *mx_game_argument(const MxGame *game, int index);

// Whether there is no window, and whether input comes from a script.
MX_API bool mx_game_is_headless(const MxGame *game);
MX_API bool mx_game_is_scripted(const MxGame *game);

// Resizes the back buffer now, and the window with it. False on failure, which leaves both as they were.
MX_API bool mx_game_set_back_buffer_size(MxGame *game, int width, int height);

// What the last finished frame cost. These differ from run to run, so a game must not let them change its state.
typedef struct MxGameStats {
    float frame_ms;           // Updates, Draw and presenting, without the loop's own sleep
    float update_ms, draw_ms; // the parts spent in the callbacks
    float frames_per_second;  // Draws in a second of real time, smoothed
    int draw_calls;
    int allocations;
} MxGameStats;

MX_API MxGameStats mx_game_stats(const MxGame *game);

MX_END_DECLS

#endif
