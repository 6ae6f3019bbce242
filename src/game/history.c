#include "game/history.h"

#include "game/game.h"
#include "input/input.h"

#include <manx/core/memory.h>

#include <assert.h>
#include <string.h>

#define MAX_BYTES ((size_t)256 << 20)

_Static_assert(sizeof(MxInputState) % sizeof(uint32_t) == 0, "input is compared in words");

MxiHistory *mxi_history_create(int interval, int max_keyframes, int max_gap) {
    MxiHistory *history = mx_alloc(1, sizeof *history);
    if (!history) return NULL;
    history->interval = interval;
    history->max_keyframes = max_keyframes;
    history->max_gap = max_gap;
    return history;
}

static void remove_keyframe(MxiHistory *history, int index) {
    assert(index >= 0 && index < history->keyframe_count);
    MxiKeyframe *keyframe = &history->keyframes[index];
    mx_snapshot_destroy(history->spare);
    history->spare = keyframe->snapshot;
    memmove(keyframe, keyframe + 1, (size_t)(--history->keyframe_count - index) * sizeof *keyframe);
}

static void clear(MxiHistory *history) {
    while (history->keyframe_count > 0) remove_keyframe(history, history->keyframe_count - 1);
    history->step_count = history->change_count = 0;
}

void mxi_history_destroy(MxiHistory *history) {
    if (!history) return;
    clear(history);
    mx_snapshot_destroy(history->spare);
    mx_free(history->keyframes);
    mx_free(history->steps);
    mx_free(history->changes);
    mx_free(history);
}

int mxi_history_first(const MxiHistory *history) {
    return history->keyframes[0].moment;
}

int mxi_history_last(const MxiHistory *history) {
    return mxi_history_first(history) + history->step_count;
}

static int first_change(const MxiHistory *history, int step) {
    return step > 0 ? history->steps[step - 1].change_end : 0;
}

// Staying within bounds

static size_t size_in_bytes(const MxiHistory *history) {
    size_t size =
        (size_t)history->step_count * sizeof(MxiStep) + (size_t)history->change_count * sizeof(MxiInputChange);
    for (int i = 0; i < history->keyframe_count; i++) size += mx_snapshot_size(history->keyframes[i].snapshot);
    return size;
}

// The keyframe that leaves the smallest gap for its age, so that the recent past stays quick to reach. 0 if none may
// go.
static int least_missed(const MxiHistory *history) {
    int best = 0;
    double least = 0;
    for (int i = 1; i < history->keyframe_count - 1; i++) {
        const MxiKeyframe *keyframe = &history->keyframes[i];
        int gap = keyframe[1].moment - keyframe[-1].moment;
        double loss = (double)gap / (mxi_history_last(history) - keyframe->moment);
        if (keyframe->is_pinned || gap > history->max_gap || (best > 0 && loss >= least)) continue;
        best = i;
        least = loss;
    }
    return best;
}

static void drop_first_steps(MxiHistory *history, int count) {
    assert(count >= 0 && count <= history->step_count);
    int changes = first_change(history, count);
    history->step_count -= count;
    history->change_count -= changes;
    memmove(history->steps, history->steps + count, (size_t)history->step_count * sizeof(MxiStep));
    if (changes == 0) return;
    memmove(history->changes, history->changes + changes, (size_t)history->change_count * sizeof(MxiInputChange));
    for (int i = 0; i < history->step_count; i++) history->steps[i].change_end -= changes;
}

static void trim(MxiHistory *history) {
    while (history->keyframe_count > history->max_keyframes ||
           (history->keyframe_count > 2 && size_in_bytes(history) > MAX_BYTES)) {
        int index = least_missed(history);
        if (index == 0) drop_first_steps(history, history->keyframes[1].moment - history->keyframes[0].moment);
        remove_keyframe(history, index);
    }
}

// Writing

static bool add_keyframe(MxiHistory *history, MxGame *game, bool is_pinned) {
    if (!history->spare) history->spare = mx_snapshot_create();
    if (!history->spare ||
        !MX_ARRAY_RESERVE(history->keyframes, history->keyframe_capacity, history->keyframe_count + 1) ||
        !mx_game_save_snapshot(game, history->spare))
        return false;
    history->keyframes[history->keyframe_count++] = (MxiKeyframe){history->spare, game->loop.update_count, is_pinned};
    history->spare = NULL;
    trim(history);
    return true;
}

static void note_input(MxiHistory *history, const MxGame *game) {
    memcpy(&history->input, mx_game_input_state(game), sizeof history->input);
}

bool mxi_history_restart(MxiHistory *history, MxGame *game) {
    clear(history);
    note_input(history, game);
    return add_keyframe(history, game, false);
}

bool mxi_history_begin_update(MxiHistory *history, MxGame *game, double elapsed) {
    const char *now = (const char *)mx_game_input_state(game), *before = (const char *)&history->input;
    for (uint32_t offset = 0; offset < sizeof(MxInputState); offset += sizeof(uint32_t)) {
        if (memcmp(now + offset, before + offset, sizeof(uint32_t)) == 0) continue;
        if (!MX_ARRAY_RESERVE(history->changes, history->change_capacity, history->change_count + 1)) return false;
        MxiInputChange *change = &history->changes[history->change_count++];
        change->offset = offset;
        memcpy(&change->word, now + offset, sizeof change->word);
    }
    if (!MX_ARRAY_RESERVE(history->steps, history->step_capacity, history->step_count + 1)) return false;
    history->steps[history->step_count++] = (MxiStep){elapsed, history->change_count, game->loop.is_slow};
    return true;
}

bool mxi_history_end_update(MxiHistory *history, MxGame *game, bool is_unrepeatable) {
    note_input(history, game);
    int gap = game->loop.update_count - history->keyframes[history->keyframe_count - 1].moment;
    return (gap < history->interval && !is_unrepeatable) || add_keyframe(history, game, is_unrepeatable);
}

void mxi_history_truncate(MxiHistory *history, MxGame *game) {
    int moment = game->loop.update_count;
    while (history->keyframes[history->keyframe_count - 1].moment > moment)
        remove_keyframe(history, history->keyframe_count - 1);
    history->step_count = moment - mxi_history_first(history);
    history->change_count = first_change(history, history->step_count);
    note_input(history, game);
}

// Reading

// The last keyframe that is not after a moment, which must be in the history.
static const MxiKeyframe *keyframe_at(const MxiHistory *history, int moment) {
    assert(history->keyframe_count > 0 && moment >= mxi_history_first(history));
    const MxiKeyframe *keyframe = &history->keyframes[history->keyframe_count - 1];
    while (keyframe->moment > moment) keyframe--;
    return keyframe;
}

bool mxi_history_restore(MxGame *game, const MxiKeyframe *keyframe) {
    if (!mx_game_restore_snapshot(game, keyframe->snapshot)) return false;
    game->loop.update_count = keyframe->moment;
    game->loop.was_active = keyframe->moment > 0 && mx_game_is_active(game);
    return true;
}

void mxi_history_repeat_update(const MxiHistory *history, MxGame *game) {
    int index = game->loop.update_count - mxi_history_first(history);
    assert(index >= 0 && index < history->step_count);
    const MxiStep *step = &history->steps[index];
    char *input = (char *)mxi_input_begin_repeat(game->input);
    for (int i = first_change(history, index); i < step->change_end; i++)
        memcpy(input + history->changes[i].offset, &history->changes[i].word, sizeof(uint32_t));
    mxi_loop_simulate(game, step->elapsed, step->is_slow);
}

bool mxi_history_seek(const MxiHistory *history, MxGame *game, int moment) {
    const MxiKeyframe *keyframe = keyframe_at(history, moment);
    int now = game->loop.update_count;
    bool is_on_the_way = now <= moment && (now >= keyframe->moment || (now + 1 == moment && !keyframe->is_pinned));
    if (!is_on_the_way && !mxi_history_restore(game, keyframe)) return false;
    while (game->loop.update_count < moment && !game->is_history_void && game->exit_status == 0)
        mxi_history_repeat_update(history, game);
    return true;
}
