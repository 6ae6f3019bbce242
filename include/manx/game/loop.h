// The loop's settings, and its steps for a host or a test that drives a game itself.
#ifndef MANX_GAME_LOOP_H
#define MANX_GAME_LOOP_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

// The two ends of mx_game_run, for a host that calls mx_game_tick or mx_game_advance between them. The first answers
// --help, and turns crash reports on. It is NULL if there is nothing to run, and then `status`, which may be NULL, gets
// the exit status. The second finishes the game, reports any failure, destroys the game, and returns the exit status.
// In a browser, main must reach the first by direct calls.
MX_API MxGame *mx_game_start(const MxGameDesc *desc, int argc, char **argv, int *status);
MX_API int mx_game_end(MxGame *game);

// Opens the window and devices, and calls initialize and load_content. `argv` may be NULL, and must outlive the game.
// NULL on failure.
MX_API MxGame *mx_game_create(const MxGameDesc *desc, int argc, char **argv);

// Runs one frame: waits until an Update is due, runs those that are, draws and presents. False once the game has ended.
// In a browser it waits by suspending the program, so main must reach it by direct calls.
MX_API bool mx_game_tick(MxGame *game);

// As mx_game_tick, but it never waits: if no frame is due, it does nothing. For a host that has frames of its own.
MX_API bool mx_game_advance(MxGame *game);

// What mx_game_run would return if the game ended now: 0; 1 after a failure; 2 for wrong usage.
MX_API int mx_game_exit_status(const MxGame *game);

// Ends the game and writes what the run flags asked for. False if that, or the game, has failed.
MX_API bool mx_game_finish(MxGame *game);

// Finishes the game if that has not been done, calls unload_content, and releases everything. NULL is allowed.
MX_API void mx_game_destroy(MxGame *game);

// The number of Updates that have finished, which in an Update is its number in an input script. A rewind
// takes it back.
MX_API int mx_game_update_count(const MxGame *game);

// Whether every Update covers the target time, with more than one in a frame when the game has fallen behind.
MX_API bool mx_game_is_fixed_time_step(const MxGame *game);
MX_API void mx_game_set_fixed_time_step(MxGame *game, bool fixed);

// Seconds in a fixed step. The setter is false unless they are from 0.0001 to 3600.
MX_API double mx_game_target_elapsed_time(const MxGame *game);
MX_API bool mx_game_set_target_elapsed_time(MxGame *game, double seconds);

// Seconds that each frame sleeps while the window lacks focus; 0.02 at first. The setter is false unless from 0 to 1.
MX_API double mx_game_inactive_sleep_time(const MxGame *game);
MX_API bool mx_game_set_inactive_sleep_time(MxGame *game, double seconds);

// Forgets the real time that this frame has taken, so that slow work such as loading a level is not caught up.
MX_API void mx_game_reset_elapsed_time(MxGame *game);

// Leaves out Draw until the next Update. The game's last frame is always drawn.
MX_API void mx_game_suppress_draw(MxGame *game);

MX_END_DECLS

#endif
