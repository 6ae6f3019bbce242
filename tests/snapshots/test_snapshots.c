#include "property.h"

#include <string.h>

typedef struct Shared {
    int owners;
} Shared;

typedef struct State {
    int score;
    char flag;
    double *items;
    int count, capacity;
    MxPool pool;
    Shared *shared;
    uint8_t block[10000];
    MxSnapshotBaseline baseline;
} State;

static void retain(void *shared) {
    ((Shared *)shared)->owners++;
}

static void release(void *shared) {
    ((Shared *)shared)->owners--;
}

static bool describe(MxSnapshot *snapshot, void *user) {
    State *state = user;
    MX_SNAPSHOT_FIELD(snapshot, state->score);
    MX_SNAPSHOT_FIELD(snapshot, state->flag);
    MX_SNAPSHOT_ARRAY(snapshot, state->items, state->count, state->capacity);
    assert_int_equal((uintptr_t)mx_snapshot_last_copy(snapshot) % sizeof(double), 0);
    mx_snapshot_pool(snapshot, "pool", &state->pool);
    mx_snapshot_reference(snapshot, "shared", &state->shared, retain, release);
    mx_snapshot_changes(snapshot, "block", state->block, sizeof state->block, &state->baseline);
    return true;
}

static void free_state(State *state) {
    mx_free(state->items);
    mx_pool_free(&state->pool);
    mx_snapshot_baseline_free(&state->baseline);
}

static void write_block(State *state, size_t offset, size_t size, int value) {
    memset(state->block + offset, value, size);
    mx_snapshot_baseline_touch(&state->baseline, offset, size);
}

static MxSnapshot *saved(State *state) {
    MxSnapshot *snapshot = mx_snapshot_create();
    assert_ok(mx_snapshot_save(snapshot, describe, state));
    return snapshot;
}

// The first field in which the state differs from a snapshot, or "".
static const char *difference(State *state, const MxSnapshot *snapshot, size_t *offset) {
    MxSnapshot *now = saved(state);
    const char *name = mx_snapshot_first_difference(snapshot, now, offset);
    mx_snapshot_destroy(now);
    return name ? name : "";
}

static void every_kind_of_field_comes_back(void **unused) {
    Shared first = {1}, second = {1};
    State state = {.score = 7, .count = 2, .pool.item_size = sizeof(int), .shared = &first, .block[9999] = 5};
    assert_ok(MX_ARRAY_RESERVE(state.items, state.capacity, 2));
    state.items[1] = 0.5;
    uint64_t kept, added, again;
    *(int *)mx_pool_add(&state.pool, &kept) = 3;
    MxSnapshot *before = saved(&state);
    assert_int_equal(first.owners, 2);
    assert_true(mx_snapshot_size(before) < 200);

    state.score = state.count = 0;
    mx_pool_remove(&state.pool, kept);
    mx_pool_add(&state.pool, &added);
    release(&first);
    state.shared = &second;
    write_block(&state, 9700, 300, 1);
    MxSnapshot *after = saved(&state);
    assert_ok(mx_snapshot_restore(before, describe, &state));
    assert_true(state.score == 7 && state.count == 2 && state.items[1] == 0.5 && state.shared == &first);
    assert_true(first.owners == 2 && second.owners == 1 && state.block[9700] == 0 && state.block[9999] == 5);
    assert_int_equal(*(int *)mx_pool_get(&state.pool, kept), 3);
    assert_null(mx_pool_get(&state.pool, added));
    mx_pool_remove(&state.pool, kept);
    mx_pool_add(&state.pool, &again);
    assert_true(again == added && again != kept);

    assert_ok(mx_snapshot_restore(after, describe, &state));
    assert_true(state.block[9699] == 0 && state.block[9700] == 1 && state.block[9999] == 1);
    assert_ok(mx_snapshot_save(before, describe, &state));
    assert_true(first.owners == 0 && second.owners == 3);
    mx_snapshot_destroy(before);
    mx_snapshot_destroy(after);
    assert_int_equal(second.owners, 1);
    free_state(&state);
}

static void only_state_makes_a_difference(void **unused) {
    Shared first = {1}, second = {1};
    State state = {.count = 3, .pool.item_size = sizeof(int), .shared = &first};
    assert_ok(MX_ARRAY_RESERVE(state.items, state.capacity, 4));
    uint64_t id;
    int *removed = mx_pool_add(&state.pool, &id);
    mx_pool_remove(&state.pool, id);
    MxSnapshot *snapshot = saved(&state), *empty = mx_snapshot_create();
    *removed = 9;
    state.items[3] = 1;
    state.shared = &second;
    write_block(&state, 300, 1, 1);
    assert_string_equal(difference(&state, snapshot, NULL), "block");
    write_block(&state, 300, 1, 0);
    assert_string_equal(difference(&state, snapshot, NULL), "");
    size_t offset;
    ((uint8_t *)state.items)[17] = 1;
    assert_string_equal(difference(&state, snapshot, &offset), "state->items");
    assert_int_equal(offset, 17);
    assert_string_equal(difference(&state, empty, NULL), "state->score");
    mx_snapshot_destroy(snapshot);
    mx_snapshot_destroy(empty);
    free_state(&state);
}

static void changes_need_their_own_baseline(void **unused) {
    State state = {0}, other = {.block[5000] = 1};
    MxSnapshot *snapshot = saved(&state);
    assert_false(mx_snapshot_restore(snapshot, describe, &other));
    assert_error_contains("\"block\" began with other contents");
    mx_snapshot_destroy(snapshot);
    free_state(&state);
    free_state(&other);
}

typedef struct Fields {
    const char *name;
    size_t size;
    int count;
} Fields;

static bool describe_fields(MxSnapshot *snapshot, void *user) {
    const Fields *fields = user;
    uint64_t memory = 0;
    for (int i = 0; i < fields->count; i++) mx_snapshot_field(snapshot, fields->name, &memory, fields->size);
    return true;
}

static bool save_again(MxSnapshot *snapshot, void *user) {
    return mx_snapshot_save(snapshot, describe_fields, user);
}

static void mismatches_and_misuse_are_named(void **unused) {
    MxSnapshot *snapshot = mx_snapshot_create();
    assert_ok(mx_snapshot_save(snapshot, describe_fields, &(Fields){"a", 4, 2}));
    const struct {
        Fields fields;
        const char *error;
    } cases[] = {{{"b", 4, 2}, "has \"a\" of 4 bytes where \"b\" of 4"},
                 {{"a", 8, 2}, "has \"a\" of 4 bytes where \"a\" of 8"},
                 {{"a", 4, 3}, "has no field \"a\""},
                 {{"a", 4, 1}, "\"a\" was not restored"}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_false(mx_snapshot_restore(snapshot, describe_fields, (void *)&cases[i].fields));
        assert_error_contains(cases[i].error);
    }
    assert_false(mx_snapshot_field(snapshot, "a", &(int){0}, sizeof(int)));
    assert_error_contains("only while it saves or restores");
    assert_ok(mx_snapshot_restore(snapshot, describe_fields, &(Fields){test_format("a"), 4, 2}));
    assert_false(mx_snapshot_save(snapshot, save_again, &(Fields){"a", 4, 2}));
    assert_error_contains("already saving");
    assert_false(mx_snapshot_save(snapshot, describe_fields, &(Fields){"a", MX_SNAPSHOT_MAX_SIZE + 1, 1}));
    assert_error_contains("over 1024 MiB");
    assert_int_equal(mx_snapshot_size(snapshot), 0);
    mx_snapshot_destroy(snapshot);
}

static void a_failed_allocation_fails_the_whole(void **unused) {
    Shared shared = {1};
    int failures = 0;
    for (bool ok = false; !ok; failures++) {
        State state = {.count = 50, .pool.item_size = 8, .shared = &shared}, other = {.pool.item_size = 8};
        assert_ok(MX_ARRAY_RESERVE(state.items, state.capacity, 50));
        mx_pool_add(&state.pool, &(uint64_t){0});
        MxSnapshot *snapshot = mx_snapshot_create();
        mx_memory_fail_after(failures);
        ok = mx_snapshot_save(snapshot, describe, &state) && mx_snapshot_restore(snapshot, describe, &other);
        mx_memory_fail_after(-1);
        if (ok) assert_true(other.count == 50 && other.pool.count == 1);
        if (!ok) assert_error_contains("out of memory");
        mx_snapshot_destroy(snapshot);
        if (other.shared) release(other.shared);
        assert_int_equal(shared.owners, 1);
        free_state(&state);
        free_state(&other);
    }
    assert_true(failures > 8);
}

TEST_MAIN(cmocka_unit_test(every_kind_of_field_comes_back), cmocka_unit_test(only_state_makes_a_difference),
          cmocka_unit_test(mismatches_and_misuse_are_named), cmocka_unit_test(a_failed_allocation_fails_the_whole),
          cmocka_unit_test(collision_goes_back), cmocka_unit_test(physics_goes_back), cmocka_unit_test(ai_goes_back),
          cmocka_unit_test(retro_goes_back), cmocka_unit_test(tile_maps_go_back), cmocka_unit_test(rpg_goes_back),
          cmocka_unit_test(particles_go_back), cmocka_unit_test(menus_go_back),
          cmocka_unit_test(new_worlds_take_a_snapshot_or_fail_cleanly),
          cmocka_unit_test(snapshots_of_other_content_are_refused), cmocka_unit_test(changes_need_their_own_baseline))
