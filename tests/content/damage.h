// Checks that a decoder survives damaged files and failed allocations. The sanitizers do half of the checking.
#ifndef MANX_TESTS_CONTENT_DAMAGE_H
#define MANX_TESTS_CONTENT_DAMAGE_H

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

// Decodes the file under the name "damaged", releases the result, and says whether there was one.
typedef bool Attempt(MxBytes file);

static inline bool attempt_cleanly(Attempt *attempt, const uint8_t *data, size_t size) {
    int64_t live = mx_memory_live_count();
    mx_error_clear();
    bool ok = attempt(mx_bytes(data, size));
    if (!ok) assert_error_contains("damaged");
    assert_int_equal(mx_memory_live_count(), live);
    return ok;
}

// Cuts the file short, and changes its bytes, `rounds` times each. Half of the changes are in the header.
static inline void check_damage(Attempt *attempt, MxBytes file, int rounds) {
    enum {
        HEADER_SIZE = 256
    };
    static const uint8_t extremes[] = {0x00, 0x01, 0x7F, 0x80, 0xFF};
    MxRandom random = mx_random(file.size);
    for (int round = 0; round < 2 * rounds; round++) {
        int size = (int)file.size, reach = round & 2 && size > HEADER_SIZE ? HEADER_SIZE : size;
        bool is_cut = round & 1;
        if (is_cut) size = mx_random_int(&random, 1, reach);
        uint8_t *copy = malloc((size_t)size); // of the exact size, so that reading beyond it is noticed
        assert_non_null(copy);
        memcpy(copy, file.data, (size_t)size);
        // An XNB that still declared its old size would get no further than its header.
        bool is_xnb = size >= 10 && memcmp(copy, "XNB", 3) == 0;
        for (int i = 0; is_cut && is_xnb && i < 4; i++) copy[6 + i] = (uint8_t)(size >> 8 * i);
        for (int changes = is_cut ? 0 : mx_random_int(&random, 1, 4); changes > 0; changes--) {
            uint32_t bits = mx_random_next(&random);
            copy[mx_random_int(&random, 0, reach)] =
                bits & 1 ? extremes[bits / 2 % sizeof extremes] : (uint8_t)(bits >> 8);
        }
        attempt_cleanly(attempt, copy, (size_t)size);
        free(copy);
    }
}

// Fails each allocation of a sound file's decoding in turn.
static inline void check_failed_allocations(Attempt *attempt, MxBytes file) {
    uint64_t before = mx_memory_allocation_count();
    assert_ok(attempt(file));
    int64_t count = (int64_t)(mx_memory_allocation_count() - before), live = mx_memory_live_count();
    int failures = 0;
    for (int64_t successes = 0; successes < count; successes++) {
        mx_error_clear();
        mx_memory_fail_after(successes);
        bool ok = attempt(file);
        mx_memory_fail_after(-1);
        if (!ok) assert_error_contains("out of memory");
        failures += !ok;
        assert_int_equal(mx_memory_live_count(), live);
    }
    assert_true(failures > 0);
}

#endif
