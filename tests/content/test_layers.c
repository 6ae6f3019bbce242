// How names lead to files: in folders, archives and mods, and what is said when they do not.
#include <manx/content.h>
#include <manx/platform/clock.h>

#include "damage.h"
#include "zip_writer.h"

#include <stdio.h>

// A word is a file's text, or that of the file which it names after a '+'.
static bool decode_word(const MxAssetSource *source, void *data) {
    MxBytes bytes = source->bytes;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)bytes.size, (const char *)bytes.data);
    if (name[0] == '+' && !mx_asset_source_read_file(source, name + 1, &bytes, NULL)) return false;
    snprintf(data, 64, "%.*s", (int)bytes.size, (const char *)bytes.data);
    return true;
}

static const MxAssetType WORD = {
    .name = "word", .extensions = (const char *const[]){".one", ".two", NULL}, .data_size = 64, .decode = decode_word};

static MxContentManager *open_root(const char *folder) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path(folder)});
    assert_ok(content);
    return content;
}

// Its text, or else the error.
static const char *word(MxContentManager *content, const char *name) {
    const char *text = mx_content_load(content, &WORD, name, NULL).pointer;
    return text ? text : mx_error();
}

static bool join_name(const char *name, void *all) {
    *(const char **)all = test_format("%s%s ", *(const char **)all, name);
    return true;
}

static const char *files_in(const MxContentManager *content, const char *folder) {
    const char *all = "";
    assert_ok(mx_content_list_files(content, folder, NULL, join_name, &all));
    return all;
}

static void an_archive_stands_in_for_a_missing_folder(void **state) {
    write_zip("packed.zip", MAKE_ZIP({"Maps/Town.one", "+..\\b.two"}, {"b.two", "zipped"}, {"x.one", ""}, {"X.two", ""},
                                     {"Tie.one", ""}, {"tIE.one", ""}));
    MxContentManager *content = open_root("packed"), *child = mx_content_create_child(content);
    assert_string_equal(mx_content_root_directory(content), test_temp_path("packed.zip"));
    assert_string_equal(word(content, "maps\\town"), "zipped");
    assert_ok(mx_content_queue(child, &WORD, "B", NULL) && mx_content_finish(child));
    assert_string_equal(word(child, "b"), "zipped");
    assert_contains(word(content, "tie"), "ambiguous");
    assert_int_equal(mx_content_reload_changed(content), 0);

    char *path = mx_content_find_file(content, "b", WORD.extensions);
    MxBytes bytes;
    assert_ok(mx_archive_read_path(path, 99, &bytes) && bytes.size == 6);
    mx_bytes_free(&bytes);
    mx_free(path);
    mx_content_destroy(content);

    test_write_text("packed/b.one", "loose");
    content = open_root("packed");
    assert_string_equal(word(content, "b"), "loose");
    assert_contains(word(content, "maps/town"), "not found");
    mx_content_destroy(content);
    test_write_text("broken.zip", "PK");
    assert_null(mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("broken")}));
    assert_error_contains("broken.zip: not a zip archive");
}

static void later_mounts_lie_on_top_and_references_go_through_them_all(void **state) {
    test_write_text("base/a.one", "base");
    test_write_text("base/b.one", "base");
    test_write_text("base/c.one", "+d.one");
    test_write_text("base/d.one", "base");
    test_write_text("base/deep/e.one", "base");
    test_write_text("base/mods/loose/B.two", "loose");
    test_write_text("base/mods/loose/f.one", "+deep/e.one");
    write_zip("mod.zip", MAKE_ZIP({"a.two", "zip"}, {"b.one", "zip"}, {"D.one", "zip"}, {"deep/g.one", "+../f.one"}));
    MxContentManager *content = open_root("base");
    assert_ok(mx_content_mount(content, test_temp_path("mod.zip")));
    assert_ok(mx_content_mount(content, test_temp_path("base/mods/loose")));
    const char *want[][2] = {{"a", "zip"}, {"b", "loose"}, {"c", "zip"}, {"f", "base"}, {"deep/g", "+deep/e.one"}};
    for (int i = 0; i < MX_COUNT_OF(want); i++) assert_string_equal(word(content, want[i][0]), want[i][1]);
    assert_ok(mx_content_add_file(content, "deep/E.one", mx_bytes("memory", 6)));
    assert_string_equal(word(content, "deep/e"), "memory");
    assert_string_equal(files_in(content, ""), "a.one a.two b.one B.two c.one D.one f.one ");
    assert_string_equal(files_in(content, "DEEP"), "E.one g.one ");
    assert_string_equal(files_in(content, "absent"), "");
    assert_false(mx_content_mount(content, test_temp_path("absent.zip")));
    assert_error_contains("absent.zip: not found");
    mx_content_destroy(content);
}

static void a_file_that_is_there_is_named_with_its_remedy(void **state) {
    test_write_text("hints/Robot.obj", "");
    test_write_text("hints/robot.bin", "");
    test_write_text("hints/glow.fx", "");
    test_write_text("hints/notes.one.txt", "");
    write_zip("outer.zip", MAKE_ZIP({"outer/lost.one", ""}));
    MxContentManager *content = open_root("hints");
    assert_null(mx_content_load_model(content, "robot"));
    assert_string_equal(mx_error(), test_format("model \"robot\": %s cannot be read: link the import kit, and call "
                                                "mx_import_register first",
                                                test_temp_path("hints/Robot.obj")));
    assert_int_equal(mx_content_load_effect(content, "glow").id, 0);
    assert_error_contains("glow.fx: this is HLSL source: link the hlsl kit");
    assert_contains(word(content, "notes"), "there is a notes.one.txt");
    assert_ok(mx_content_mount(content, test_temp_path("outer.zip")));
    assert_contains(word(content, "lost"), "outer.zip has it inside a folder");
    mx_content_destroy(content);
}

static uint64_t allocations_to_find(const MxContentManager *content, const char *name) {
    uint64_t before = mx_memory_allocation_count();
    mx_free(mx_content_find_file(content, name, WORD.extensions));
    return mx_memory_allocation_count() - before;
}

// Reading a folder allocates, so the count shows whether it has been read.
static void a_folder_is_read_again_only_when_it_has_changed(void **state) {
    for (int i = 0; i < 100; i++) test_write_text(test_format("many/Sub/tile%d.one", i), "");
    MxContentManager *content = open_root("many");
    MxFileInfo info;
    assert_true(mx_file_exists(test_temp_path("many/Sub"), &info));
    mx_clock_sleep(info.modified % 1000000000 ? 0.05 : 2.1);
    uint64_t first = allocations_to_find(content, "sub/TILE1"), second = allocations_to_find(content, "sub/TILE2");
    // A file system that ignores case finds the file with no reading at all.
    if (!mx_file_exists(test_temp_path("many/sub"), &info)) assert_true(second < first);
    assert_int_equal(allocations_to_find(content, "sub/TILE3"), second);
    for (int i = 0; i < 20; i++) {
        assert_contains(word(content, test_format("sub/NEW%d", i)), "not found");
        test_write_text(test_format("many/Sub/new%d.two", i), "new");
        assert_string_equal(word(content, test_format("sub/NEW%d", i)), "new");
    }
    mx_content_destroy(content);
}

static void added_files_are_found_as_they_are_added(void **state) {
    static char texts[3000][8];
    MxContentManager *content = open_root("none");
    MxRandom random = mx_random(1);
    for (int i = 0; i < MX_COUNT_OF(texts); i++) {
        char name[32];
        snprintf(texts[i], sizeof texts[i], "%d", i * 7919 % 3001);
        snprintf(name, sizeof name, "F%s.one", texts[i]);
        assert_ok(mx_content_add_file(content, name, mx_bytes(texts[i], strlen(texts[i]))));
        if (mx_random_int(&random, 0, 3)) continue;
        const char *earlier = texts[mx_random_int(&random, 0, i + 1)];
        assert_string_equal(word(content, test_format("f%s", earlier)), earlier);
    }
    mx_content_destroy(content);
}

static bool load_through_mod(MxBytes unused) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("few")});
    bool ok = content && mx_content_mount(content, test_temp_path("few-mod")) &&
              mx_content_load(content, &WORD, "sub/a", NULL).pointer;
    mx_content_destroy(content);
    return ok;
}

static void failed_allocations_leak_nothing(void **state) {
    write_zip("few.zip", MAKE_ZIP({"b.one", "text"}));
    test_write_text("few-mod/Sub/A.two", "+../b.one");
    check_failed_allocations(load_through_mod, (MxBytes){0});
}

TEST_MAIN(cmocka_unit_test(an_archive_stands_in_for_a_missing_folder),
          cmocka_unit_test(later_mounts_lie_on_top_and_references_go_through_them_all),
          cmocka_unit_test(a_file_that_is_there_is_named_with_its_remedy),
          cmocka_unit_test(a_folder_is_read_again_only_when_it_has_changed),
          cmocka_unit_test(added_files_are_found_as_they_are_added), cmocka_unit_test(failed_allocations_leak_nothing))
