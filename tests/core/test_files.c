// Files, folders and paths.
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

static void check_path(char *got, const char *want) {
    assert_ok(got);
    assert_string_equal(got, want);
    mx_free(got);
}

static bool append_name(const char *name, void *user) {
    const char **names = user;
    *names = test_format("%s%s;", *names, name);
    return true;
}

static void paths_join_with_either_slash(void **state) {
    check_path(mx_path_join("content", "maps\\..\\art//./hero.png"), "content/art/hero.png");
    check_path(mx_path_join("a", "../../b"), "../b");
    check_path(mx_path_join("a", ".."), ".");
    check_path(mx_path_join("", ""), ".");
    check_path(mx_path_join("a", "/../b/"), "/b");
    check_path(mx_path_join("a", "C:\\art\\b"), "C:/art/b");
    check_path(mx_path_beside("/maps/town.tmx", "../tiles.tsx"), "/tiles.tsx");
    check_path(mx_path_beside("town.tmx", "tiles.tsx"), "tiles.tsx");
    check_path(mx_path_join("/", "a"), "/a");
    check_path(mx_path_join("C:\\art", "../../b"), "C:/b");
    check_path(mx_path_join("a", "\\\\server\\share\\art\\..\\b"), "//server/share/b");
    check_path(mx_path_beside("//server/share/town.tmx", "tiles.tsx"), "//server/share/tiles.tsx");
    assert_int_equal(chdir("/"), 0);
#ifdef _WIN32
    check_path(mx_path_join("\\\\server\\share", "..\\..\\b"), "//server/share/b");
    check_path(mx_path_absolute("maps\\town.tmx"), test_format("%c:/maps/town.tmx", getcwd((char[8]){0}, 8)[0]));
#else
    check_path(mx_path_absolute("maps\\town.tmx"), "/maps/town.tmx");
#endif
    assert_string_equal(mx_path_file_name("a/b\\c.tar.gz"), "c.tar.gz");
    assert_string_equal(mx_path_extension("a/c.tar.gz"), ".gz");
    assert_string_equal(mx_path_extension("a.d/.hidden"), "");
}

static void letter_case_is_forgiven_unless_ambiguous(void **state) {
    const char *path = test_write_text("Art/Épée Кот.png", "");
#ifdef _WIN32 // where the file system itself forgives it, and no two names can differ only in case
    char *found = mx_path_find(test_temp_path("ART\\épÉe кОТ.PNG"));
    assert_true(found && mx_file_exists(found, NULL) && mx_file_exists(path, NULL));
    mx_free(found);
#else
    check_path(mx_path_find(test_temp_path("ART\\épÉe кОТ.PNG")), path);
    const char *exact = test_write_text("Art/Hero.png", "");
    test_write_text("Art/HERO.png", "");
    check_path(mx_path_find(test_temp_path("art/Hero.png")), exact);
    assert_null(mx_path_find(test_temp_path("Art/hero.png")));
    assert_error_contains("ambiguous");
#endif
    assert_null(mx_path_find(test_temp_path("art/shield.png")));
    assert_error_contains("art/shield.png: not found");
}

static void reading_reports_the_file_and_cause(void **state) {
    MxBytes bytes;
    const char *path = test_write_text("five", "12345");
    assert_ok(mx_file_read(path, 5, &bytes));
    assert_true(bytes.size == 5 && bytes.data[4] == '5');
    mx_bytes_free(&bytes);
    assert_false(mx_file_read(path, 4, &bytes));
    assert_error_contains("five: larger than the limit of 4 bytes");
#ifndef _WIN32
    assert_false(mx_file_read("/dev/zero", 100000, &bytes));
    assert_error_contains("larger than the limit");
#endif
    assert_false(mx_file_read(test_temp_path(""), 100, &bytes));
    assert_error_contains("Is a directory");
    assert_null(mx_file_read_text(test_temp_path("absent"), 100));
    assert_error_contains("absent: cannot open: No such file");
}

static void a_failed_write_leaves_the_earlier_file(void **state) {
    assert_ok(mx_directory_create(test_temp_path("saves/deep")));
    const char *path = test_temp_path("saves/slot");
    assert_ok(mx_file_write(path, mx_bytes("old", 3)));

#ifdef _WIN32
    FILE *reader = fopen(path, "rb"); // a file that is held open like this cannot be replaced
    bool written = mx_file_write(path, mx_bytes("much longer", 11));
    fclose(reader);
#else
    struct rlimit unlimited, tiny;
    getrlimit(RLIMIT_FSIZE, &unlimited);
    tiny = (struct rlimit){4, unlimited.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    bool written = mx_file_write(path, mx_bytes("much longer", 11));
    setrlimit(RLIMIT_FSIZE, &unlimited);
#endif

    assert_false(written);
    assert_error_contains("slot: cannot write");
    assert_string_equal(test_read_text(path), "old");
    const char *names = "";
    assert_ok(mx_directory_list(test_temp_path("saves"), append_name, &names));
    assert_string_equal(names, "deep;slot;");
    assert_false(mx_directory_create(test_temp_path("saves/slot/below")));
}

static void writing_follows_a_symbolic_link(void **state) {
#ifdef _WIN32
    skip(); // making one needs a privilege
#else
    const char *target = test_write_text("target", "old"), *link = test_temp_path("link");
    assert_int_equal(symlink(target, link), 0);
    assert_ok(mx_file_write(link, mx_bytes("new!", 4)));
    assert_string_equal(test_read_text(target), "new!");
    MxFileInfo info;
    assert_true(mx_file_exists(link, &info) && info.size == 4 && !info.is_directory && info.modified > 0);
#endif
}

// Makes, replaces, lists and finds a file whose path is in no one code page and is longer than Windows' MAX_PATH.
static void use_a_deep_folder_in(const char *folder) {
    for (int i = 0; i < 12; i++) folder = test_format("%s/José Кот 猫 🐈 and more room", folder);
    const char *path = test_format("%s/ünï.sav", folder), *names = "";
    assert_ok(mx_directory_create(folder));
    assert_ok(mx_file_write(path, mx_bytes("old", 3)));
    assert_ok(mx_file_write(path, mx_bytes("new\n\x1A.", 6)));
    assert_ok(mx_directory_list(folder, append_name, &names));
    assert_string_equal(names, "ünï.sav;");
    char *joined = mx_path_beside(path, "x\\..\\ÜNÏ.SAV"), *found = mx_path_find(joined);
    assert_ok(found);
    assert_string_equal(test_read_text(found), "new\n\x1A.");
    mx_free(found);
    mx_free(joined);
}

static void paths_may_be_long_and_in_any_script(void **state) {
    use_a_deep_folder_in(test_temp_path("deep"));
}

// MANX_TEST_SHARE names a share that may be written to, such as \\server\share.
static void files_may_be_on_a_share(void **state) {
    const char *share = getenv("MANX_TEST_SHARE");
    if (!share) skip();
    use_a_deep_folder_in(test_format("%s\\made\\here", share));
}

TEST_MAIN(cmocka_unit_test(paths_join_with_either_slash), cmocka_unit_test(letter_case_is_forgiven_unless_ambiguous),
          cmocka_unit_test(reading_reports_the_file_and_cause),
          cmocka_unit_test(a_failed_write_leaves_the_earlier_file), cmocka_unit_test(writing_follows_a_symbolic_link),
          cmocka_unit_test(paths_may_be_long_and_in_any_script), cmocka_unit_test(files_may_be_on_a_share))
