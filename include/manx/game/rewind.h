// Going back in time, for a game that has opted in to snapshots: see MxGameDesc.
#ifndef MANX_GAME_REWIND_H
#define MANX_GAME_REWIND_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

// Whether the file that is being compiled has its assertions.
#ifdef NDEBUG
#define MX_IS_DEVELOPMENT_BUILD false
#else
#define MX_IS_DEVELOPMENT_BUILD true
#endif

// The game's own state, with the total time, the time step, the input that this Update sees (so that of action maps
// too), and each component's switches and orders. Restoring leaves the number of the Update and what the devices hold
// now as they are. False if the game has not opted in, or its callback fails.
MX_API bool mx_game_save_snapshot(MxGame *game, MxSnapshot *snapshot);
MX_API bool mx_game_restore_snapshot(MxGame *game, MxSnapshot *snapshot);

// Set it around Updates that are simulated again. Meanwhile, calls succeed without effect if they would start, pause or
// stop a sound or song, rumble a pad, move the pointer, push input, or change the clipboard or the game's storage.
// It works without snapshots. The getter is also true while the framework itself is simulating again.
MX_API void mx_game_set_resimulating(MxGame *game, bool resimulating);
MX_API bool mx_game_is_resimulating(const MxGame *game);

// Tells time travel and --sync-test never to run this Update again, but to keep the state after it: it has read the
// outside world, or loaded a level. One that uses the game's storage needs no such call.
MX_API void mx_game_mark_unrepeatable(MxGame *game);

// Tells time travel and --sync-test that no earlier snapshot can be restored, as when a level that they point into has
// been destroyed. Their history begins again after this Update.
MX_API void mx_game_forget_history(MxGame *game);

MX_END_DECLS

#endif
