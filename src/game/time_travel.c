#include "game/time_travel.h"

#include "audio/resimulation.h"
#include "game/game.h"
#include "input/input.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <string.h>

enum {
    KEYFRAME_INTERVAL = 30,
    MAX_KEYFRAMES = 512,
    MAX_GAP = 1920,
    REPEAT_DELAY_FRAMES = 20, // before a held key scrubs
    SHIFTED_STRIDE = 30
};

static bool wants_keys(const MxGame *game) {
    const MxiFlags *flags = &game->flags;
    return flags->time_travel || (game->desc.time_travel && !flags->headless && !flags->stats);
}

bool mxi_time_travel_open(MxGame *game) {
    MxiTimeTravel *travel = &game->travel;
    if (!mxi_game_has_snapshots(&game->desc) || (!wants_keys(game) && !game->script.has_rewinds)) return true;
    if (wants_keys(game)) mxi_input_set_key_taker(game->input, mxi_time_travel_take_key, game);
    travel->waits_at_end = game->flags.time_travel && !game->flags.headless;
    travel->history = mxi_history_create(KEYFRAME_INTERVAL, MAX_KEYFRAMES, MAX_GAP);
    return travel->history != NULL;
}

void mxi_time_travel_free(MxiTimeTravel *travel) {
    mxi_history_destroy(travel->history);
    mx_free(travel->title);
    *travel = (MxiTimeTravel){0};
}

static int stride(const MxiTimeTravel *travel) {
    return travel->is_left_shift_down || travel->is_right_shift_down ? SHIFTED_STRIDE : 1;
}

static void note_scrub_key(MxiTimeTravel *travel, int direction, bool down) {
    if (down) {
        travel->taps += direction * stride(travel);
        travel->held = direction;
        travel->held_frames = 0;
    } else if (travel->held == direction) {
        travel->held = 0;
    }
}

bool mxi_time_travel_take_key(const MxInputEvent *event, void *game) {
    MxiTimeTravel *travel = &((MxGame *)game)->travel;
    if (event->type == MX_INPUT_EVENT_TYPE_KEY) {
        switch (event->key) {
        case MX_KEY_LEFT_SHIFT: travel->is_left_shift_down = event->down; break;
        case MX_KEY_RIGHT_SHIFT: travel->is_right_shift_down = event->down; break;
        case MX_KEY_F6: travel->wants_take_over |= event->down; break;
        case MX_KEY_F7: note_scrub_key(travel, -1, event->down); break;
        case MX_KEY_F8: travel->wants_switch ^= event->down; break;
        case MX_KEY_F9: note_scrub_key(travel, 1, event->down); break;
        default: break;
        }
    }
    return event->key >= MX_KEY_F6 && event->key <= MX_KEY_F9;
}

// Moving

static int updates_behind(const MxGame *game) {
    return mxi_history_last(game->travel.history) - game->loop.update_count;
}

static bool seek(MxGame *game, int moment, bool is_heard) {
    mxi_loop_set_resimulating(game, true);
    if (is_heard && game->audio) mxi_audio_set_resimulating(game->audio, false);
    bool ok = mxi_history_seek(game->travel.history, game, moment);
    mxi_loop_set_resimulating(game, false);
    game->loop.has_drawn = false;
    return ok;
}

void mxi_time_travel_drop_future(MxGame *game) {
    MxiHistory *history = game->travel.history;
    if (!history || history->keyframe_count == 0 || updates_behind(game) == 0) return;
    mxi_recorder_rewind(&game->recorder, updates_behind(game));
    mxi_history_truncate(history, game);
    mxi_input_apply_modes(game->input);
    MxiHistory *tested = game->sync_test.history;
    if (tested && !mxi_history_restart(tested, game)) mx_game_fail(game);
}

bool mxi_time_travel_rewind(MxGame *game, int updates) {
    if (!game->travel.history) return mx_error_set("the game has no snapshots, so it cannot be rewound");
    if (!mxi_loop_tend_history(game)) return false;
    int reach = game->loop.update_count - mxi_history_first(game->travel.history);
    if (updates > reach) return mx_error_set("the game can go back only %d Updates from here, not %d", reach, updates);
    if (!seek(game, game->loop.update_count - updates, false)) return false;
    mxi_time_travel_drop_future(game);
    return true;
}

void mxi_time_travel_return(MxGame *game) {
    const MxiHistory *history = game->travel.history;
    if (history && history->keyframe_count > 0 && !game->is_history_void && updates_behind(game) > 0 &&
        !seek(game, mxi_history_last(history), false))
        mx_game_fail(game);
}

// What lies beyond the history is run for the first time.
static void move(MxGame *game, int updates) {
    const MxiHistory *history = game->travel.history;
    int beyond = updates - updates_behind(game);
    int moment = mx_clamp_int(game->loop.update_count + updates, mxi_history_first(history), mxi_history_last(history));
    if (!seek(game, moment, false)) mx_game_fail(game);
    for (; beyond > 0 && mxi_loop_can_update(game); beyond--) mxi_loop_run_one_update(game);
}

// Pausing

static void set_paused(MxGame *game, bool is_paused) {
    MxiTimeTravel *travel = &game->travel;
    if (is_paused == travel->is_paused) return;
    travel->is_paused = is_paused;
    travel->waits_at_end = true;
    mxi_input_set_paused(game->input, is_paused);
    if (travel->title) mx_window_set_title(game->window, travel->title);
    mx_free(travel->title);
    travel->title = is_paused ? mx_string_copy(mx_window_title(game->window)) : NULL;
}

// In the title, so that the picture stays the game's own.
static void show_moment(MxGame *game) {
    const MxiTimeTravel *travel = &game->travel;
    char title[256];
    snprintf(title, sizeof title, "Paused before Update %d (%d to %d): F7 back, F8 play, F9 forward%s",
             game->loop.update_count, mxi_history_first(travel->history), mxi_history_last(travel->history),
             mxi_loop_follows_script(game) ? ", F6 take over" : "");
    if (travel->title && strcmp(title, mx_window_title(game->window)) != 0) mx_window_set_title(game->window, title);
}

static void take_over(MxGame *game) {
    set_paused(game, false);
    mxi_time_travel_drop_future(game);
    if (mxi_loop_follows_script(game)) mxi_loop_leave_script(game);
}

static int take_distance(MxiTimeTravel *travel) {
    int distance = travel->taps;
    travel->taps = 0;
    if (travel->held && travel->held_frames < REPEAT_DELAY_FRAMES)
        travel->held_frames++;
    else
        distance += travel->held * stride(travel);
    return distance;
}

// A replay that has been taken back goes on as it did before.
static void play_known_update(MxGame *game) {
    double total = game->loop.total;
    if (!seek(game, game->loop.update_count + 1, true)) mx_game_fail(game);
    if (game->audio && game->loop.total > total) mx_audio_device_update(game->audio, (float)(game->loop.total - total));
}

bool mxi_time_travel_run_frame(MxGame *game) {
    MxiTimeTravel *travel = &game->travel;
    if (!travel->history) return false;
    if (!mxi_loop_tend_history(game)) return !mx_game_fail(game);
    int distance = take_distance(travel);
    if (travel->wants_switch) set_paused(game, !travel->is_paused);
    if (travel->wants_take_over) take_over(game);
    travel->wants_switch = travel->wants_take_over = false;
    if (distance != 0 || (updates_behind(game) == 0 && !mxi_loop_can_update(game))) set_paused(game, true);

    if (travel->is_paused) {
        if (distance != 0) move(game, distance);
        if (game->exit_status != 0) return true;
        if (game->audio) mxi_audio_fall_silent(game->audio);
        show_moment(game);
        return true;
    }
    if (!mxi_loop_follows_script(game)) mxi_time_travel_drop_future(game);
    if (updates_behind(game) == 0) return false;
    play_known_update(game);
    return true;
}
