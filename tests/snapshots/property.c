#include "property.h"

#include <manx/math/portable.h>

#include <string.h>

#define SEEDS 3
#define STEPS 240
#define SAVE_INTERVAL 20
#define SAVES (STEPS / SAVE_INTERVAL)
#define JUMPS 16

static uint64_t hash;

void observe(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u + 1;
}

void observe_text(const char *text) {
    if (text) observe(text, strlen(text) + 1);
}

// So that padding which is copied from the stack differs from run to run.
static void soil_stack(void) {
    static uint8_t value;
    volatile uint8_t bytes[8192];
    value += 37;
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = value;
}

static uint64_t step(const Subject *subject, void *state, int seed, int number) {
    void (*volatile soil)(void) = soil_stack;
    MxRandom random = mx_random((uint64_t)seed * 100000 + (uint64_t)number);
    hash = 0;
    soil();
    subject->step(state, &random);
    return hash;
}

static void *create(const Subject *subject) {
    void *state = mx_alloc(1, subject->size);
    subject->create(state);
    return state;
}

static void destroy(const Subject *subject, void *state) {
    subject->destroy(state);
    mx_free(state);
}

static void assert_same(const Subject *subject, void *state, const MxSnapshot *wanted, MxSnapshot *scratch) {
    size_t offset;
    assert_ok(mx_snapshot_save(scratch, subject->describe, state));
    const char *field = mx_snapshot_first_difference(wanted, scratch, &offset);
    if (field) test_fail(__FILE__, __LINE__, "\"%s\" differs at byte %d", field, (int)offset);
}

// Jumps back and forward among the saves, each time from a future that never was.
static void jump_about(const Subject *subject, void *state, int seed, MxSnapshot **saves, const uint64_t *hashes) {
    MxRandom random = mx_random((uint64_t)seed);
    MxSnapshot *scratch = mx_snapshot_create();
    for (int jump = 0; jump < JUMPS; jump++) {
        for (int i = mx_random_int(&random, 0, 40); i > 0; i--) step(subject, state, 100 + jump, i);
        int save = mx_random_int(&random, 0, SAVES);
        assert_ok(mx_snapshot_restore(saves[save], subject->describe, state));
        assert_same(subject, state, saves[save], scratch);
        for (int i = save * SAVE_INTERVAL; i < (save + 1) * SAVE_INTERVAL; i++)
            assert_int_equal(step(subject, state, seed, i), hashes[i]);
        assert_same(subject, state, saves[save + 1], scratch);

        assert_ok(mx_snapshot_restore(saves[save], subject->describe, state));
        uint64_t allocations = mx_memory_allocation_count();
        assert_ok(mx_snapshot_restore(scratch, subject->describe, state));
        assert_ok(mx_snapshot_save(scratch, subject->describe, state));
        assert_ok(mx_snapshot_restore(saves[save], subject->describe, state));
        assert_int_equal(mx_memory_allocation_count(), allocations);
    }
    mx_snapshot_destroy(scratch);
}

static void save_with_failures(const Subject *subject, void *state, MxSnapshot *snapshot) {
    for (int successes = 0;; successes++) {
        mx_memory_fail_after(successes);
        bool ok = mx_snapshot_save(snapshot, subject->describe, state);
        mx_memory_fail_after(-1);
        if (ok) break;
        assert_error_contains("out of memory");
        assert_int_equal(mx_snapshot_size(snapshot), 0);
    }
    assert_in_range(mx_snapshot_size(snapshot), 1, subject->max_snapshot_size);
}

static void check_seed(const Subject *subject, int seed) {
    // With portable math a second world gives the same handles, so one that is never saved can be the measure.
    bool is_portable = seed > 0;
    mx_math_set_portable(is_portable);
    uint64_t hashes[STEPS];
    MxSnapshot *saves[SAVES + 1];
    void *state = create(subject), *unsaved = is_portable ? create(subject) : NULL;
    for (int i = 0; i <= STEPS; i++) {
        if (i % SAVE_INTERVAL == 0) save_with_failures(subject, state, saves[i / SAVE_INTERVAL] = mx_snapshot_create());
        if (i < STEPS) hashes[i] = step(subject, state, seed, i);
        if (i < STEPS && unsaved) assert_int_equal(step(subject, unsaved, seed, i), hashes[i]);
    }
    assert_non_null(mx_snapshot_first_difference(saves[0], saves[SAVES], NULL));
    jump_about(subject, state, seed, saves, hashes);
    if (unsaved) destroy(subject, unsaved);
    destroy(subject, state);
    for (int i = 0; i <= SAVES; i++) mx_snapshot_destroy(saves[i]);
    mx_math_set_portable(false);
}

void check_snapshots(const Subject *subject) {
    for (int seed = 0; seed < SEEDS; seed++) check_seed(subject, seed);
}
