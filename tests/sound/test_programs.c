// The audio example, and the tool on its sounds.
#include "support/test.h"

static void the_example_answers_its_keys(void **state) {
    TestPlay play = TEST_PLAY("0 key Space down\n1 key M down\n0 key Down down\n30 end\n", "example-audio");
    assert_string_equal(test_json_string(play.state, "song"), "brisk");
    assert_near(test_json_number(play.state, "chimes"), 1, 0);
    assert_near(test_json_number(play.state, "music_volume"), 0.5, 1e-4);
    assert_int_equal(test_pixel(play.picture, 210, 22), 0x4FD1C5FF); // the music's bar is half full
    assert_int_equal(test_pixel(play.picture, 230, 22), 0x232B42FF);
}

static void the_tool_describes_a_sound(void **state) {
    TestRun run = TEST_RUN("manx", "inspect", test_source_path("examples/content/audio/calm.ogg"));
    assert_int_equal(run.status, 0);
    assert_string_equal(test_json_string(test_parse_json(run.output), "kind"), "sound");
    assert_near(test_json_number(test_parse_json(run.output), "channels"), 2, 0);
}

TEST_MAIN(cmocka_unit_test(the_example_answers_its_keys), cmocka_unit_test(the_tool_describes_a_sound))
