// Recordings from release 0.2.0 still end as they did there, and new ones are made with portable math.
#include "playthrough.h"

#include <manx/math.h>

// Version 1 recordings use the C library's functions, so they are exact only with a library that rounds as glibc 2.36
// does on x86-64, where their states were written.
static bool rounds_as_when_recorded(void) {
    uint32_t hash = 0;
    for (int i = 1; i < 20000; i++) {
        float x = (float)i / 3001;
        float results[] = {mx_math_sin(x), mx_math_cos(x), mx_math_atan2(x, 2), mx_math_acos(x / 7), mx_math_expm1(-x)};
        uint32_t bits[MX_COUNT_OF(results)];
        memcpy(bits, results, sizeof bits);
        for (int k = 0; k < MX_COUNT_OF(bits); k++) hash = hash * 31 + bits[k];
    }
    return hash == 0x4BD02F6B;
}

static void first_version_playthroughs_end_as_they_did(void **state) {
    if (!rounds_as_when_recorded()) skip();
    assert_state_is(TEST_PLAY(read_playthrough("tests/golden/fps-v1.input"), "manx-fps").state,
                    "tests/golden/fps-v1.json");
    assert_state_is(TEST_PLAY(read_playthrough("tests/golden/rpg-v1.input"), "manx-rpg").state,
                    "tests/golden/rpg-v1.json");
}

static void every_game_records_with_portable_math(void **state) {
    const char *games[] = {"manx-cameras", "manx-fps", "manx-physics", "manx-retro", "manx-rpg"};
    for (int i = 0; i < MX_COUNT_OF(games); i++) {
        const char *path = test_temp_path(test_format("%s.input", games[i]));
        assert_int_equal(TEST_RUN(games[i], "--headless", "--size", "64x48", "--frames", "1", "--record", path).status,
                         0);
        assert_contains(test_read_text(path), "\n0 math portable");
    }
}

TEST_MAIN(cmocka_unit_test(first_version_playthroughs_end_as_they_did),
          cmocka_unit_test(every_game_records_with_portable_math))
