// What `manx pack` says and runs, with stand-ins for the build tools. scripts/check-pack.sh packs for real.
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Makes the PATH a folder of programs that note their arguments, a line each, in `folder`/calls and then run
// `last_line`.
static void use_stand_ins(const char *folder, const char *last_line) {
    const char *names[] = {"gcc", "g++", "bash", "cmake", "ninja", "pkg-config", "patch", "xz", "bzip2"};
    const char *script = test_format("#!/bin/sh\nprintf '%%s\\n' \"$@\" >>\"$PATH/calls\"\n%s\n", last_line);
    for (int i = 0; i < MX_COUNT_OF(names); i++)
        assert_int_equal(chmod(test_write_text(test_format("%s/%s", folder, names[i]), script), 0700), 0);
    assert_int_equal(setenv("PATH", test_temp_path(folder), 1), 0);
}

static void check_failure(TestRun run, int status, const char *cause) {
    assert_int_equal(run.status, status);
    assert_contains(run.errors, cause);
    assert_string_equal(strchr(run.errors, '\n'), "\n");
}

static void wrong_usage_is_status_2(void **state) {
    check_failure(TEST_RUN("manx", "pack", "game"), 2, "--for linux, windows or web");
    check_failure(TEST_RUN("manx", "pack", "game", "--for"), 2, "--for needs a value");
    check_failure(TEST_RUN("manx", "pack", "game", "--for=amiga"), 2, "\"amiga\"");
    check_failure(TEST_RUN("manx", "pack", "--for", "web"), 2, "one folder");
    check_failure(TEST_RUN("manx", "pack", "a", "--for", "web", "--template", "fps"), 2, "--template");
    check_failure(TEST_RUN("manx", "new", "game", "--for", "web"), 2, "--for applies only to pack");
}

static void a_folder_that_cannot_be_packed_is_left_alone(void **state) {
    check_failure(TEST_RUN("manx", "pack", "absent", "--for", "web"), 1, "absent: there is no such folder");
    test_write_text("notes/a.txt", "");
    check_failure(TEST_RUN("manx", "pack", "notes", "--for", "web"), 1, "notes: there is no CMakeLists.txt");
    test_write_text("a;b/CMakeLists.txt", "");
    check_failure(TEST_RUN("manx", "pack", "a;b", "--for", "web"), 1, "a;b: CMake cannot build in a path");
    assert_false(mx_file_exists(test_temp_path("absent"), NULL));
    assert_false(mx_file_exists(test_temp_path("notes/build"), NULL));
}

static void missing_tools_are_named_with_their_packages(void **state) {
    test_write_text("game/CMakeLists.txt", "");
    use_stand_ins("some", "");
    check_failure(TEST_RUN("manx", "pack", "game", "--for", "web"), 1, "needs emcc on the PATH");
    assert_int_equal(remove(test_temp_path("some/ninja")), 0);
    check_failure(TEST_RUN("manx", "pack", "game", "--for", "windows"), 1,
                  "install gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 ninja-build\n");
    assert_false(mx_file_exists(test_temp_path("some/calls"), NULL));
}

static void the_folders_name_is_one_argument(void **state) {
    const char *folder = "-l'été $(exit 1) & *";
    test_write_text(test_format("%s/CMakeLists.txt", folder), "");
    use_stand_ins("quiet", "");
    TestRun run = TEST_RUN("manx", "pack", "--for", "linux", "--", folder);
    check_failure(run, 1, "CMakeLists.txt: there is no game to pack");
    assert_contains(run.output, "Step 2 of 3");
    assert_contains(test_read_text(test_temp_path("quiet/calls")), test_format("/%s\n-B\n", folder));
}

static void a_step_that_fails_ends_the_run(void **state) {
    test_write_text("game/CMakeLists.txt", "");
    use_stand_ins("failing", "exit 3");
    TestRun run = TEST_RUN("manx", "pack", "game", "--for", "linux");
    check_failure(run, 1, "game: Manx could not be prepared for linux");
    assert_null(strstr(run.output, "Step 2"));
}

TEST_MAIN(cmocka_unit_test(wrong_usage_is_status_2), cmocka_unit_test(a_folder_that_cannot_be_packed_is_left_alone),
          cmocka_unit_test(missing_tools_are_named_with_their_packages),
          cmocka_unit_test(the_folders_name_is_one_argument), cmocka_unit_test(a_step_that_fails_ends_the_run))
