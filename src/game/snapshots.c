// What a game's snapshot holds, and the switch that keeps a repeated Update from the outside world.
#include "game/game.h"

#include "audio/resimulation.h"
#include "input/input.h"
#include "storage/storage_device.h"

#include <manx/core/error.h>

bool mxi_game_has_snapshots(const MxGameDesc *desc) {
    return desc->save_snapshot || desc->restore_snapshot || desc->state || desc->state_size > 0;
}

bool mxi_game_check_snapshots(const MxGameDesc *desc) {
    if (!desc->save_snapshot != !desc->restore_snapshot)
        return mx_error_set("a game needs both save_snapshot and restore_snapshot, which may be the same function");
    return !desc->state == (desc->state_size == 0) || mx_error_set("a game needs both state and state_size");
}

static bool describe(MxSnapshot *snapshot, void *user) {
    MxGame *game = user;
    MxGameDesc *desc = &game->desc;
    if (!mxi_game_has_snapshots(desc))
        return mx_error_misuse("the game has no snapshots: give its MxGameDesc a state, or save_snapshot");
    mx_snapshot_field(snapshot, "total time", &game->loop.total, sizeof game->loop.total);
    mx_snapshot_field(snapshot, "target elapsed time", &desc->target_elapsed_time, sizeof desc->target_elapsed_time);
    mx_snapshot_field(snapshot, "fixed time step", &desc->variable_time_step, sizeof desc->variable_time_step);
    if (!mxi_input_snapshot(game->input, snapshot) || !mxi_components_snapshot(&game->components, snapshot))
        return false;
    if (desc->state && !mx_snapshot_field(snapshot, "state", desc->state, desc->state_size)) return false;
    if (!desc->save_snapshot) return true;
    return (mx_snapshot_is_restoring(snapshot) ? desc->restore_snapshot : desc->save_snapshot)(game, snapshot,
                                                                                               desc->user);
}

bool mx_game_save_snapshot(MxGame *game, MxSnapshot *snapshot) {
    return MX_NOT_NULL(game) && mx_snapshot_save(snapshot, describe, game);
}

bool mx_game_restore_snapshot(MxGame *game, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(game) || !mx_snapshot_restore(snapshot, describe, game)) return false;
    mxi_input_apply_modes(game->input);
    return true;
}

void mx_game_mark_unrepeatable(MxGame *game) {
    if (MX_NOT_NULL(game)) game->loop.is_unrepeatable = true;
}

void mx_game_forget_history(MxGame *game) {
    if (MX_NOT_NULL(game)) game->is_history_void = true;
}

void mxi_game_announce_resimulating(MxGame *game) {
    bool is_on = mx_game_is_resimulating(game);
    if (game->input) mxi_input_set_resimulating(game->input, is_on);
    if (game->audio) mxi_audio_set_resimulating(game->audio, is_on);
    if (game->storage) game->storage->is_resimulating = is_on;
}

void mx_game_set_resimulating(MxGame *game, bool resimulating) {
    if (!MX_NOT_NULL(game)) return;
    game->is_resimulating = resimulating;
    mxi_game_announce_resimulating(game);
    if (game->input) mxi_input_apply_modes(game->input);
}

bool mx_game_is_resimulating(const MxGame *game) {
    return MX_NOT_NULL(game) && (game->is_resimulating || game->loop.is_resimulating);
}
