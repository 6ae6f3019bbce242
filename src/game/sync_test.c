#include "game/sync_test.h"

#include "core/snapshot_fields.h"
#include "game/game.h"
#include "game/json_difference.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <string.h>

enum {
    CLEARED_STACK_BYTES = 16 << 10,
    WIDE_ALIGNMENT = 8,
    WORD_ALIGNMENT = 4
};

bool mxi_sync_test_open(MxiSyncTest *test, int updates) {
    if (updates == 0) return true;
    test->history = mxi_history_create(1, updates + 1, 1);
    test->again = mx_snapshot_create();
    for (int i = 0; i < MX_COUNT_OF(test->probes); i++) test->probes[i] = mx_snapshot_create();
    return test->history && test->again && test->probes[0] && test->probes[1];
}

void mxi_sync_test_free(MxiSyncTest *test) {
    mxi_history_destroy(test->history);
    mx_snapshot_destroy(test->again);
    for (int i = 0; i < MX_COUNT_OF(test->probes); i++) mx_snapshot_destroy(test->probes[i]);
    *test = (MxiSyncTest){0};
}

void mxi_sync_test_clear_stack(void) {
    static void *(*const volatile fill)(void *, int, size_t) = memset; // which the compiler cannot leave out
    char stack[CLEARED_STACK_BYTES];
    fill(stack, 0, sizeof stack);
}

// Bytes

typedef struct Difference {
    const char *field; // NULL if there is none
    size_t offset;
    bool is_certain; // it cannot be padding
} Difference;

// Padding only fills up to an alignment, which divides the size of what holds it, so a byte on that alignment is data.
// Four bytes of it need a member of eight beside them.
static size_t data_stride(size_t size, size_t alignment) {
    size_t stride = size >= 2 * alignment ? alignment : WORD_ALIGNMENT;
    while (size % stride != 0) stride /= 2;
    return stride;
}

static Difference compare(const MxSnapshot *first, const MxSnapshot *again, size_t alignment) {
    Difference any = {0};
    any.field = mx_snapshot_first_difference(first, again, &any.offset);
    for (int i = 0; any.field; i++) {
        MxBytes a, b;
        const char *name = mxi_snapshot_field_at(first, i, &a), *other = mxi_snapshot_field_at(again, i, &b);
        if (!name && !other) break;
        if (!name || !other || a.size != b.size || strcmp(name, other) != 0)
            return (Difference){name ? name : other, 0, true};
        for (size_t offset = 0, stride = data_stride(a.size, alignment); offset < a.size; offset += stride)
            if (a.data[offset] != b.data[offset]) return (Difference){name, offset, true};
    }
    return any;
}

// Values

// What write_state says now. Release it with mx_free. NULL on failure.
static char *write_values(MxGame *game) {
    MxJsonWriter *json = mx_json_writer_create();
    if (json && game->desc.write_state) game->desc.write_state(game, json, game->desc.user);
    const char *text = json ? mx_json_writer_finish(json) : NULL;
    char *copy = text ? mx_string_copy(text) : NULL;
    mx_json_writer_destroy(json);
    return copy;
}

// Takes both texts, either of which is NULL after a failure.
static bool check_values(int update, char *first, char *again, Difference bytes) {
    bool ok = first && again;
    char place[MXI_JSON_DIFFERENCE_CAPACITY];
    if (ok && mxi_json_difference(first, again, place)) {
        ok = bytes.field ? mx_error_set("Update %d differs when it is run again: %s (field \"%s\", byte %zu)", update,
                                        place, bytes.field, bytes.offset)
                         : mx_error_set("Update %d differs when it is run again: %s, and is not in the snapshot",
                                        update, place);
    }
    mx_free(first);
    mx_free(again);
    return ok;
}

// A whole word may be the padding before a pointer. But two runs that start alike and are both silent leave the same
// rubbish there, so one that differs between them is data.
static bool probe(MxGame *game, const MxiKeyframe *before, Difference *bytes) {
    MxiSyncTest *test = &game->sync_test;
    for (int i = 0; i < MX_COUNT_OF(test->probes); i++) {
        if (!mxi_history_restore(game, before)) return false;
        mxi_history_repeat_update(test->history, game);
        if (!mx_game_save_snapshot(game, test->probes[i])) return false;
    }
    Difference between = compare(test->probes[0], test->probes[1], WORD_ALIGNMENT);
    if (between.is_certain) *bytes = between;
    return true;
}

// The game is in the state of `again`, and is left in it.
static bool judge(MxGame *game, const MxiKeyframe *first, Difference bytes) {
    MxiSyncTest *test = &game->sync_test;
    int update = first->moment - 1;
    char *values_again = write_values(game);
    char *values = mx_game_restore_snapshot(game, first->snapshot) ? write_values(game) : NULL;
    if (!check_values(update, values, values_again, bytes)) return false;
    if (!bytes.is_certain && !probe(game, first - 1, &bytes)) return false;
    if (bytes.is_certain)
        return mx_error_set("Update %d differs when it is run again: field \"%s\", byte %zu", update, bytes.field,
                            bytes.offset);
    if (!test->has_warned)
        mx_log(MX_LOG_LEVEL_INFO, "Update %d: byte %zu of the field \"%s\" differs, and is taken for padding", update,
               bytes.offset, bytes.field);
    test->has_warned = true;
    return mx_game_restore_snapshot(game, test->again);
}

static bool run_again(MxGame *game) {
    MxiSyncTest *test = &game->sync_test;
    const MxiHistory *history = test->history;
    if (!mxi_history_restore(game, &history->keyframes[0])) return false;
    for (int i = 1; i < history->keyframe_count; i++) {
        const MxiKeyframe *first = &history->keyframes[i];
        if (first->is_pinned) {
            if (!mxi_history_restore(game, first)) return false;
            continue;
        }
        mxi_history_repeat_update(history, game);
        if (game->is_history_void)
            return mx_error_set("Update %d forgets the game's history only when it is run again", first->moment - 1);
        if (game->exit_status != 0 || !mx_game_save_snapshot(game, test->again)) return false;
        Difference bytes = compare(first->snapshot, test->again, WIDE_ALIGNMENT);
        if (bytes.field && !judge(game, first, bytes)) return false;
    }
    return true;
}

bool mxi_sync_test_check(MxGame *game) {
    const MxiHistory *history = game->sync_test.history;
    if (history->keyframe_count < 2) return true;
    const MxiKeyframe *last = &history->keyframes[history->keyframe_count - 1];
    char *values = write_values(game);
    mxi_loop_set_resimulating(game, true);
    // The run goes on from the first result, so that it is the one that there would be without the test.
    bool ok = values && run_again(game) && mxi_history_restore(game, last);
    mxi_loop_set_resimulating(game, false);
    return check_values(last->moment - 1, values, ok ? write_values(game) : NULL, (Difference){0});
}
