// The project's own scripts: that the checks can fail, run.sh's usage, and setup on other systems.
#include "support/test.h"

#include <string.h>
#include <sys/stat.h>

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

static void setup_gives_each_systems_own_names(void **state) {
    const char *cases[][3] = {
        {"dnf", "sudo dnf install gcc cmake ninja-build", " freetype-devel "},
        {"pacman", "sudo pacman -S --needed gcc cmake ninja ", " freetype2 "},
        {"zypper", "sudo zypper install gcc cmake ninja ", " freetype2-devel "},
        {"brew", "brew install cmake ninja ", " jpeg-turbo "},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        // The only programs on the path are dirname and a package manager that has nothing installed.
        const char *manager = test_write_text(test_format("%d/%s", i, cases[i][0]), "#!/bin/sh\nexit 1\n");
        const char *dirname = test_write_text(test_format("%d/dirname", i), "#!/bin/sh\necho \"${1%/*}\"\n");
        assert_true(chmod(manager, 0700) == 0 && chmod(dirname, 0700) == 0);
        TestRun run = TEST_RUN("/usr/bin/env", test_format("PATH=%s", test_temp_path(test_format("%d", i))),
                               "/bin/bash", test_source_path("scripts/setup.sh"));
        assert_int_equal(run.status, 0);
        assert_contains(run.output, cases[i][1]);
        assert_contains(run.output, cases[i][2]);
        assert_null(strstr(run.output, "-dev "));
    }
}

static void the_conformance_check_finds_skipped_tests_and_missing_cases(void **state) {
    if (!mx_file_exists("/usr/bin/python3", NULL)) skip();
    const char *sets[] = {"images", "sounds", "xnb", "xml", "tiled", "wad", "xact", "video", "wma", "gltf"};
    for (int i = 0; i < MX_COUNT_OF(sets); i++)
        test_write_text(test_format("data/%s/expected.json", sets[i]), "{\"a\": {}}");
    test_write_text("data/frames/a.json", "{}");
    test_write_text("data/frames/b.json", "{}");
    test_write_text("results.xml", "<testsuite><testcase name='a.conformance'><skipped/></testcase>"
                                   "<testcase name='b'><system-out>conformance: frames: 1 cases\n"
                                   "conformance: wad: 1 cases</system-out></testcase></testsuite>");
    TestRun run = TEST_RUN("/usr/bin/python3", test_source_path("scripts/check_conformance.py"), "results.xml", "data");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "a.conformance was skipped");
    assert_contains(run.errors, "b checked 1 of the 2 cases of frames");
    assert_contains(run.errors, "no test checked the 1 cases of images");
    assert_null(strstr(run.errors, "wad"));
}

static void the_link_check_finds_missing_files_and_headings(void **state) {
    if (!mx_file_exists("/usr/bin/python3", NULL)) skip();
    test_write_text("site/index.html", "<h2 id='here'></h2><a href='#here'></a><a href='a%20b/c.html#there'></a>"
                                       "<a href='https://example.org/'></a><a href='#gone'></a><img src='gone.png'>");
    test_write_text("site/a b/c.html", "<p id='there'><a href='../index.html#here'></a><a href='index.html'></a>");
    const char *program = "import pathlib, sys; sys.path.append(sys.argv[1]); import site_pages\n"
                          "print(*site_pages.find_broken_links(pathlib.Path('site')), sep='; ', end='')";
    TestRun run = TEST_RUN("/usr/bin/python3", "-c", program, test_source_path("scripts"));
    assert_string_equal(run.output, "a b/c.html: index.html does not exist; "
                                    "index.html: #gone names no heading or declaration; "
                                    "index.html: gone.png does not exist");
}

TEST_MAIN(cmocka_unit_test(the_link_check_finds_missing_files_and_headings),
          cmocka_unit_test(setup_gives_each_systems_own_names),
          cmocka_unit_test(the_conformance_check_finds_skipped_tests_and_missing_cases),
          cmocka_unit_test(the_layer_check_finds_each_kind_of_fault),
          cmocka_unit_test(run_lists_the_programs_for_an_unknown_name))
