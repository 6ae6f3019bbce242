// The project's own scripts: that the layer check can fail, and run.sh's usage.
#include "support/test.h"

static void the_layer_check_finds_each_kind_of_fault(void **state) {
    if (!mx_file_exists("/usr/bin/python3", NULL)) skip();
    const char *cases[][3] = {
        {"src/math/a.c", "#include <manx/graphics/device.h>", "math may not use graphics"},
        {"src/audio/a.c", "#include \"input/private.h\"", "audio may not use input"},
        {"src/game/a.c", "#include <manx/camera.h>", "game may not use camera"},
        {"src/input/a.c", "#include <SDL3/SDL.h>", "only src/platform may use SDL"},
        {"src/graphics/a.c", "#  include <GL/glcorearb.h>", "only src/graphics/gl may use OpenGL"},
        {"src/core/a.c", "#include <zlib.h>", "public headers, core and math may use only the C library"},
        {"kits/ui/a.c", "#include \"input/private.h\"", "kits and programs may use only public headers"},
        {"games/fps/a.c", "#include \"../../src/input/private.h\"", "kits and programs may use only public headers"},
    };
    const char *checker = test_source_path("scripts/check_layers.py");
    test_write_text("tree/src/input/private.h", "#include <manx/platform/window.h>\n");
    assert_int_equal(TEST_RUN("/usr/bin/python3", checker, "tree").status, 0);

    for (int i = 0; i < MX_COUNT_OF(cases); i++) test_write_text(test_format("tree/%s", cases[i][0]), cases[i][1]);
    TestRun run = TEST_RUN("/usr/bin/python3", checker, "tree");
    assert_int_equal(run.status, 1);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_contains(run.errors, test_format("%s:1: %s: %s", cases[i][0], cases[i][1], cases[i][2]));
    }
}

static void run_lists_the_programs_for_an_unknown_name(void **state) {
    TestRun run = TEST_RUN(test_source_path("run.sh"), "no-such-game");
    assert_int_equal(run.status, 2);
    assert_contains(run.errors, "no game or example named \"no-such-game\"");
    assert_contains(run.errors, " menus");
    assert_int_equal(TEST_RUN(test_source_path("run.sh"), "--help").status, 0);
}

TEST_MAIN(cmocka_unit_test(the_layer_check_finds_each_kind_of_fault),
          cmocka_unit_test(run_lists_the_programs_for_an_unknown_name))
