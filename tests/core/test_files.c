// Files, folders and paths.
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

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
    assert_int_equal(chdir("/"), 0);
    check_path(mx_path_absolute("maps\\town.tmx"), "/maps/town.tmx");
    assert_string_equal(mx_path_file_name("a/b\\c.tar.gz"), "c.tar.gz");
    assert_string_equal(mx_path_extension("a/c.tar.gz"), ".gz");
    assert_string_equal(mx_path_extension("a.d/.hidden"), "");
}

static void letter_case_is_forgiven_unless_ambiguous(void **state) {
    const char *path = test_write_text("Art/Épée Кот.png", "");
    check_path(mx_path_find(test_temp_path("ART\\épÉe кОТ.PNG")), path);
    assert_null(mx_path_find(test_temp_path("art/shield.png")));
    assert_error_contains("art/shield.png: not found");

    const char *exact = test_write_text("Art/Hero.png", "");
    test_write_text("Art/HERO.png", "");
    check_path(mx_path_find(test_temp_path("art/Hero.png")), exact);
    assert_null(mx_path_find(test_temp_path("Art/hero.png")));
    assert_error_contains("ambiguous");
}

static void reading_reports_the_file_and_cause(void **state) {
    MxBytes bytes;
    const char *path = test_write_text("five", "12345");
    assert_ok(mx_file_read(path, 5, &bytes));
    assert_true(bytes.size == 5 && bytes.data[4] == '5');
    mx_bytes_free(&bytes);
    assert_false(mx_file_read(path, 4, &bytes));
    assert_error_contains("five: larger than the limit of 4 bytes");
    assert_false(mx_file_read("/dev/zero", 100000, &bytes));
    assert_error_contains("larger than the limit");
    assert_false(mx_file_read(test_temp_path(""), 100, &bytes));
    assert_error_contains("Is a directory");
    assert_null(mx_file_read_text(test_temp_path("absent"), 100));
    assert_error_contains("absent: cannot open: No such file");
}

static void a_failed_write_leaves_the_earlier_file(void **state) {
    assert_ok(mx_directory_create(test_temp_path("saves/deep")));
    const char *path = test_temp_path("saves/slot");
    assert_ok(mx_file_write(path, mx_bytes("old", 3)));

    struct rlimit unlimited, tiny;
    getrlimit(RLIMIT_FSIZE, &unlimited);
    tiny = (struct rlimit){4, unlimited.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    bool written = mx_file_write(path, mx_bytes("much longer", 11));
    setrlimit(RLIMIT_FSIZE, &unlimited);

    assert_false(written);
    assert_error_contains("slot: cannot write");
    assert_string_equal(test_read_text(path), "old");
    const char *names = "";
    assert_ok(mx_directory_list(test_temp_path("saves"), append_name, &names));
    assert_string_equal(names, "deep;slot;");
    assert_false(mx_directory_create(test_temp_path("saves/slot/below")));
}

static void writing_follows_a_symbolic_link(void **state) {
    const char *target = test_write_text("target", "old"), *link = test_temp_path("link");
    assert_int_equal(symlink(target, link), 0);
    assert_ok(mx_file_write(link, mx_bytes("new!", 4)));
    assert_string_equal(test_read_text(target), "new!");
    MxFileInfo info;
    assert_true(mx_file_exists(link, &info) && info.size == 4 && !info.is_directory && info.modified > 0);
}

TEST_MAIN(cmocka_unit_test(paths_join_with_either_slash), cmocka_unit_test(letter_case_is_forgiven_unless_ambiguous),
          cmocka_unit_test(reading_reports_the_file_and_cause),
          cmocka_unit_test(a_failed_write_leaves_the_earlier_file), cmocka_unit_test(writing_follows_a_symbolic_link))
