#include "support/test.h"

#include <string.h>
#include <unistd.h>

static void each_template_is_written_and_passes_its_own_replay(void **state) {
    const char *names[] = {"blank", "fps", "third-person", "rpg", "retro"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) {
        assert_int_equal(TEST_RUN("manx", "new", names[i], "--template", names[i]).status, 0);
        const char *folder = test_temp_path(names[i]);
        assert_string_equal(test_read_text(test_format("%s/src/main.c", folder)),
                            test_read_text(test_source_path(test_format("tools/templates/%s/src/main.c", names[i]))));
        assert_null(strchr(test_read_text(test_format("%s/CMakeLists.txt", folder)), '@'));

        const char *program = test_format("template-%s", names[i]);
        json_t *expected = test_read_json(test_format("%s/tests/play.json", folder));
        TestPlay play = TEST_PLAY(test_read_text(test_format("%s/tests/play.input", folder)), program);
        assert_true(json_equal(play.state, expected));
        assert_string_equal(play.run.errors, "");
        assert_false(json_equal(TEST_PLAY("1 end", program).state, expected));
    }
    assert_int_equal(test_read_png(test_temp_path("blank/content/ship.png")).width, 64);
}

static void the_folders_name_stays_text(void **state) {
#ifdef _WIN32 // where no name has a double quote
    const char *awkward = "a/My 'Game' ${X};/", *title = "TITLE \"My 'Game' \\${X};\"";
#else
    const char *awkward = "a/My \"Game\" ${X};/", *title = "TITLE \"My \\\"Game\\\" \\${X};\"";
#endif
    const char *cases[][2] = {{awkward, "NAME My-Game-X "}, {"ゲーム", "NAME game "}, {"lib", "NAME game "}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_int_equal(TEST_RUN("manx", "new", cases[i][0]).status, 0);
        assert_contains(test_read_text(test_temp_path(test_format("%s/CMakeLists.txt", cases[i][0]))), cases[i][1]);
    }
    assert_contains(test_read_text(test_temp_path("ゲーム/CMakeLists.txt")), "TITLE \"ゲーム\"");
    assert_contains(test_read_text(test_temp_path(test_format("%s/CMakeLists.txt", cases[0][0]))), title);
}

static void no_file_is_ever_replaced(void **state) {
    const char *mine = test_write_text("taken/src/main.c", "mine");
    TestRun run = TEST_RUN("manx", "new", "taken");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "taken/src/main.c: it exists already");
    assert_string_equal(test_read_text(mine), "mine");
    assert_false(mx_file_exists(test_temp_path("taken/CMakeLists.txt"), NULL));

#ifndef _WIN32
    test_write_text("linked/notes.txt", "");
    assert_int_equal(symlink(test_temp_path("elsewhere"), test_temp_path("linked/README.md")), 0);
    assert_int_equal(TEST_RUN("manx", "new", "linked").status, 1);
    assert_false(mx_file_exists(test_temp_path("elsewhere"), NULL));
    assert_false(mx_file_exists(test_temp_path("linked/CMakeLists.txt"), NULL));
    unlink(test_temp_path("linked/README.md"));
    assert_int_equal(TEST_RUN("manx", "new", "linked").status, 0);
#endif
}

static void wrong_usage_is_status_2(void **state) {
    assert_int_equal(TEST_RUN("manx", "new").status, 2);
    assert_int_equal(TEST_RUN("manx", "new", "").status, 2);
    assert_int_equal(TEST_RUN("manx", "new", "x", "--template").status, 2);
    assert_int_equal(TEST_RUN("manx", "new", "x", "--template=project").status, 2);
    assert_int_equal(TEST_RUN("manx", "inspect", "x", "--template", "fps").status, 2);
    assert_false(mx_file_exists(test_temp_path("x"), NULL));
}

TEST_MAIN(cmocka_unit_test(each_template_is_written_and_passes_its_own_replay),
          cmocka_unit_test(the_folders_name_stays_text), cmocka_unit_test(no_file_is_ever_replaced),
          cmocka_unit_test(wrong_usage_is_status_2))
