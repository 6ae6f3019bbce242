// The stages of docs/tutorials/retro-engine.md draw the pictures that it shows, and answer the keys.
#include "support/test.h"

static void each_stage_draws_its_picture(void **state) {
    static const char *const stages[] = {"plane", "turning", "walls", "sectors", "textures"};
    for (int i = 0; i < MX_COUNT_OF(stages); i++) {
        const char *program = test_format("example-retro-%s", stages[i]);
        TestPicture shown = test_read_png(test_source_path(test_format("docs/images/retro-%s.png", stages[i])));
        // The pictures are reduced to 256 colours.
        assert_in_range(test_count_differences(TEST_PLAY("1 end\n", program, "--size", "640x400").picture, shown, 16),
                        0, 40);
        TestPlay moved = TEST_PLAY("0 key W down\n0 key Left down\n20 end\n", program, "--size", "640x400");
        assert_true(test_count_differences(moved.picture, shown, 16) > 200);
    }
}

static void the_last_stage_has_a_door_that_opens(void **state) {
    const char *script = "0 key W down\n120 key E down\n300 end\n";
    assert_near(test_json_element(TEST_PLAY(script, "example-retro-level").state, "position", 1), 448 - 16, 0.1);
}

TEST_MAIN(cmocka_unit_test(each_stage_draws_its_picture), cmocka_unit_test(the_last_stage_has_a_door_that_opens))
