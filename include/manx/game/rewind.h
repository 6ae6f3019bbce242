// Going back in time, for a game that has opted in to snapshots: see MxGameDesc.
#ifndef MANX_GAME_REWIND_H
#define MANX_GAME_REWIND_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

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

MX_END_DECLS

#endif
