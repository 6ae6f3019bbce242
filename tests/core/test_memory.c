// Allocation, arenas, pools, the byte reader and random numbers.
#include "support/test.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

static void an_overflowing_size_is_refused(void **state) {
    MxArena arena = {0};
    assert_null(mx_alloc(SIZE_MAX / 2 + 2, 2));
    assert_error_contains("out of memory");
    assert_null(mx_arena_alloc(&arena, SIZE_MAX / 2 + 2, 2));
}

static void a_failed_growth_keeps_the_array(void **state) {
    int *items = NULL, capacity = 0;
    uint64_t before = mx_memory_allocation_count();
    for (int i = 0; i < 1000; i++) {
        assert_ok(MX_ARRAY_RESERVE(items, capacity, i + 1));
        assert_int_equal(items[i], 0);
        items[i] = i;
    }
    assert_in_range(mx_memory_allocation_count() - before, 1, 10);
    mx_memory_fail_after(0);
    assert_false(MX_ARRAY_RESERVE(items, capacity, 5000));
    assert_true(capacity < 5000 && items[999] == 999);
    assert_ok(MX_ARRAY_RESERVE(items, capacity, 5000));
    assert_int_equal(mx_memory_live_count(), 1);
    mx_free(items);
}

// Gives out memory that is not zeroed, and counts the blocks in `user`.
static void *resize_counted(void *memory, size_t size, void *user) {
    if (memory) return realloc(memory, size);
    ++*(int *)user;
    void *block = malloc(size);
    return block ? memset(block, 0xAA, size) : NULL;
}

static void release_counted(void *memory, void *user) {
    --*(int *)user;
    free(memory);
}

static void a_games_allocator_gets_every_block(void **state) {
    static int blocks;
    MxAllocator allocator = {resize_counted, release_counted, &blocks};
    assert_false(mx_memory_set_allocator(&(MxAllocator){.resize = resize_counted}));
    assert_ok(mx_memory_set_allocator(&allocator));
    int *numbers = mx_alloc(4, sizeof *numbers);
    char *name = mx_string_copy("manx");
    assert_true(blocks == 2 && numbers[3] == 0);
    numbers[3] = 7;
    numbers = mx_realloc(numbers, 4000, sizeof *numbers);
    assert_true(blocks == 2 && numbers[3] == 7);
    assert_false(mx_memory_set_allocator(NULL));
    assert_error_contains("2 blocks are still allocated");
    mx_free(numbers);
    mx_free(name);
    mx_free(NULL);
    assert_int_equal(blocks, 0);
    assert_ok(mx_memory_set_allocator(NULL));
    name = mx_string_copy("cat");
    assert_int_equal(blocks, 0);
    mx_free(name);
}

static void the_library_has_the_headers_version(void **state) {
    assert_string_equal(mx_version(), test_format("%d.%d.%d", MX_VERSION_MAJOR, MX_VERSION_MINOR, MX_VERSION_PATCH));
}

static void arena_memory_is_zeroed_aligned_and_separate(void **state) {
    MxArena arena = {0};
    unsigned char *parts[100];
    for (int i = 0; i < 100; i++) {
        size_t size = 1 + (size_t)i * i * 3;
        parts[i] = mx_arena_alloc(&arena, size, 1);
        assert_true((uintptr_t)parts[i] % alignof(max_align_t) == 0 && parts[i][size - 1] == 0);
        memset(parts[i], i, size);
    }
    for (int i = 0; i < 100; i++) assert_true(parts[i][0] == i && parts[i][i * i * 3] == i);
    assert_string_equal(mx_arena_copy_text(&arena, (MxText){"manx cat", 4}), "manx");
    mx_arena_free(&arena);
}

static void a_stale_id_finds_nothing(void **state) {
    MxPool pool = {.item_size = sizeof(int)}, other = pool;
    uint64_t first, second, foreign, listed;
    *(int *)mx_pool_add(&pool, &first) = 5;
    assert_ok(mx_pool_add(&other, &foreign));
    assert_int_equal(*(int *)mx_pool_get(&pool, first), 5);
    assert_null(mx_pool_get(&pool, foreign));
    assert_true(mx_pool_remove(&pool, first));
    assert_false(mx_pool_remove(&pool, first));
    assert_null(mx_pool_get(&pool, 0));
    assert_null(mx_pool_at(&pool, 0, NULL));

    assert_int_equal(*(int *)mx_pool_add(&pool, &second), 0);
    assert_int_equal(mx_pool_index(second), mx_pool_index(first));
    assert_null(mx_pool_get(&pool, first));
    assert_true(mx_pool_at(&pool, 0, &listed) && listed == second && pool.count == 1);
    mx_pool_free(&pool);
    mx_pool_free(&other);
    assert_null(mx_pool_get(&pool, second));
}

static void the_reader_keeps_its_first_error(void **state) {
    MxByteReader reader = mx_byte_reader(mx_bytes("\xFE\xFF\x00\x00\xC0\x3F\x01", 7), "a.bin");
    assert_true(mx_byte_reader_i16(&reader) == -2 && mx_byte_reader_f32(&reader) == 1.5f);
    assert_int_equal(mx_byte_reader_u32(&reader), 0);
    assert_int_equal(mx_byte_reader_u8(&reader), 0);
    assert_false(mx_byte_reader_fail(&reader, "a later cause") || mx_byte_reader_seek(&reader, 0));
    assert_string_equal(mx_error(), "a.bin: byte 6: truncated: needs 4 more bytes, has 1");

    reader = mx_byte_reader(reader.bytes, "a.bin");
    assert_true(mx_byte_reader_seek(&reader, 7) && mx_byte_reader_seek(&reader, 1));
    assert_true(mx_byte_reader_require(&reader, 3, 2));
    assert_false(mx_byte_reader_require(&reader, SIZE_MAX / 2 + 2, 2));
}

static void random_numbers_are_fixed_and_in_range(void **state) {
    MxRandom random = mx_random(0);
    assert_int_equal(mx_random_next(&random), 0xE220A839); // the top half of SplitMix64's published first output
    int counts[6] = {0};
    for (int i = 0; i < 6000; i++) {
        counts[mx_random_int(&random, -3, 3) + 3]++;
        float value = mx_random_float(&random, 16777216, 16777218);
        assert_true(value >= 16777216 && value < 16777218);
    }
    for (int i = 0; i < 6; i++) assert_in_range(counts[i], 900, 1100);
    assert_int_equal(mx_random_int(&random, 5, 5), 5);
    assert_true(mx_random_int(&random, INT32_MIN, INT32_MAX) < INT32_MAX);
}

static void a_pool_with_its_own_ids_repeats_them(void **state) {
    MxPool pool = {.item_size = sizeof(int), .has_own_ids = true}, twin = pool;
    uint64_t first, of_twin, after_free;
    assert_ok(mx_pool_add(&pool, &first) && mx_pool_add(&twin, &of_twin));
    assert_true(first != 0 && first == of_twin);
    mx_pool_free(&pool);
    assert_ok(mx_pool_add(&pool, &after_free));
    assert_null(mx_pool_get(&pool, first));
    mx_pool_free(&pool);
    mx_pool_free(&twin);
}

static int compare_thousands(const void *a, const void *b) {
    return *(const int *)a / 1000 - *(const int *)b / 1000;
}

// Each item is its key in thousands plus its first place, so only a stable sort leaves them rising.
static void sorting_keeps_equal_items_in_order(void **state) {
    MxRandom random = mx_random(1);
    for (int count = 0; count < 300; count++) {
        int items[300], sum = 0, keys = mx_random_int(&random, 1, 2 * count);
        for (int i = 0; i < count; i++) sum += items[i] = 1000 * mx_random_int(&random, 0, keys) + i;
        mx_sort(items, count, sizeof *items, compare_thousands);
        for (int i = 0; i < count; i++) sum -= items[i];
        for (int i = 1; i < count; i++) assert_true(items[i - 1] < items[i]);
        assert_int_equal(sum, 0);
    }
}

TEST_MAIN(cmocka_unit_test(a_games_allocator_gets_every_block), cmocka_unit_test(the_library_has_the_headers_version),
          cmocka_unit_test(an_overflowing_size_is_refused), cmocka_unit_test(a_failed_growth_keeps_the_array),
          cmocka_unit_test(arena_memory_is_zeroed_aligned_and_separate), cmocka_unit_test(a_stale_id_finds_nothing),
          cmocka_unit_test(the_reader_keeps_its_first_error), cmocka_unit_test(random_numbers_are_fixed_and_in_range),
          cmocka_unit_test(a_pool_with_its_own_ids_repeats_them), cmocka_unit_test(sorting_keeps_equal_items_in_order))
