// The content manager, with an asset type of its own that needs no device: a note, which is a text file. A note that
// begins with '@' loads the note that it names; one that begins with '+' takes its text from that file; '!' is an
// error.
#include <manx/content/content_manager.h>
#include <manx/platform/clock.h>
#include <manx/platform/system.h>

#include "damage.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct Note {
    char text[64];
    const struct Note *linked;
} Note;

typedef struct NoteOptions {
    char suffix;
} NoteOptions;

static const MxAssetType NOTE;
static atomic_int decode_count, worker_decode_count;
static _Thread_local bool is_main_thread;
static char destroyed[256];

static bool decode_note(const MxAssetSource *source, void *data) {
    decode_count++;
    worker_decode_count += !is_main_thread;
    Note *note = data;
    const NoteOptions *options = source->options;
    snprintf(note->text, sizeof note->text, "%.*s%c", (int)source->bytes.size, source->bytes.data, options->suffix);
    if (note->text[0] == '!') return mx_error_set_at(source->path, 1, "a bad note");
    if (note->text[0] != '+') return true;
    MxBytes included;
    if (!mx_asset_source_read_file(source, note->text + 1, &included, NULL)) return false;
    snprintf(note->text, sizeof note->text, "%.*s", (int)included.size, included.data);
    return true;
}

static bool create_note(const MxAssetSource *source, void *data, MxAsset *asset) {
    assert_true(is_main_thread);
    Note note = *(Note *)data;
    if (note.text[0] == '@') {
        note.linked = mx_content_load_beside(source->content, &NOTE, source->path, note.text + 1, NULL).pointer;
        if (!note.linked) return false;
    }
    asset->pointer = mx_alloc(1, sizeof note);
    if (asset->pointer) *(Note *)asset->pointer = note;
    return asset->pointer != NULL;
}

static void destroy_note(MxAsset asset) {
    size_t size = strlen(destroyed);
    snprintf(destroyed + size, sizeof destroyed - size, "%s;", ((Note *)asset.pointer)->text);
    mx_free(asset.pointer);
}

static bool swap_notes(MxAsset asset, MxAsset fresh) {
    Note held = *(Note *)asset.pointer;
    *(Note *)asset.pointer = *(Note *)fresh.pointer;
    *(Note *)fresh.pointer = held;
    return true;
}

static const MxAssetType NOTE = {
    .name = "note",
    .extensions = (const char *const[]){".note", ".txt", NULL},
    .options_size = sizeof(NoteOptions),
    .data_size = sizeof(Note),
    .decode = decode_note,
    .create = create_note,
    .destroy = destroy_note,
    .swap = swap_notes,
};

static MxContentManager *open_root(const char *folder, MxContentDesc desc) {
    is_main_thread = true;
    decode_count = worker_decode_count = 0;
    destroyed[0] = '\0';
    desc.root_directory = test_temp_path(folder);
    MxContentManager *content = mx_content_create(&desc);
    assert_ok(content);
    return content;
}

static const Note *try_load(MxContentManager *content, const char *name) {
    return mx_content_load(content, &NOTE, name, NULL).pointer;
}

static const Note *load(MxContentManager *content, const char *name) {
    const Note *note = try_load(content, name);
    assert_ok(note);
    return note;
}

static void every_spelling_of_a_name_gives_one_asset(void **state) {
    test_write_text("names/Maps/Café.txt", "hello");
    test_write_text("names/Maps/v1.2.note", "dotted");
    MxContentManager *content = open_root("names", (MxContentDesc){0});
    const Note *note = load(content, "Maps/Café");
    assert_string_equal(note->text, "hello");
    const char *spellings[] = {"Maps\\Café", "maps/CAFÉ", "./Maps//Café.TXT", "x/../Maps/Café.txt",
                               test_temp_path("names/Maps/Café")};
    for (int i = 0; i < MX_COUNT_OF(spellings); i++) assert_ptr_equal(load(content, spellings[i]), note);
    assert_int_equal(decode_count, 1);
    assert_string_equal(load(content, "Maps/v1.2")->text, "dotted");

    uint64_t allocations = mx_memory_allocation_count();
    assert_ptr_equal(load(content, "maps/CAFÉ"), note);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    mx_content_destroy(content);
}

static void exact_case_wins_and_a_tie_is_an_error(void **state) {
#ifdef _WIN32
    skip(); // no two names there differ only in case
#endif
    test_write_text("case/Hero.note", "upper");
    test_write_text("case/hERO.note", "odd");
    test_write_text("case/hero.txt", "lower");
    test_write_text("case/folder.note/inside.note", "");
    MxContentManager *content = open_root("case", (MxContentDesc){0});
    assert_string_equal(load(content, "Hero")->text, "upper");
    assert_string_equal(load(content, "hero")->text, "lower");
    assert_null(try_load(content, "HERO"));
    assert_error_contains("ambiguous");
    assert_null(try_load(content, "folder"));
    assert_error_contains("not found");
    mx_content_destroy(content);
}

static void a_missing_asset_lists_where_it_was_sought(void **state) {
    MxContentManager *content = open_root("missing", (MxContentDesc){0});
    assert_null(try_load(content, "maps\\town"));
    assert_string_equal(mx_error(),
                        test_format("note \"maps\\town\" not found (looked in %s for town.note, town.txt, town)",
                                    test_temp_path("missing/maps")));
    test_write_text("missing/maps/town.note", "now here");
    assert_string_equal(load(content, "maps\\town")->text, "now here");
    assert_null(try_load(content, ""));
    assert_null(try_load(content, NULL));
    assert_null(try_load(NULL, "town"));
    mx_content_destroy(content);
}

static void the_root_is_beside_the_executable(void **state) {
    char *executable = mx_executable_path();
    char *expected = mx_path_beside(executable, "data/art");
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = "data\\art"});
    assert_string_equal(mx_content_root_directory(content), expected);
    mx_free(expected);

    expected = mx_path_beside(executable, "content");
    assert_ok(mx_content_set_root_directory(content, NULL));
    assert_string_equal(mx_content_root_directory(content), expected);

    test_write_text("root/Content/a.note", "a");
    assert_ok(mx_content_set_root_directory(content, test_temp_path("root/content")));
    assert_string_equal(mx_content_root_directory(content), test_temp_path("root/Content"));
    load(content, "a");
    assert_false(mx_content_set_root_directory(content, "other"));
    mx_content_destroy(content);
    mx_free(expected);
    mx_free(executable);
}

static void options_are_part_of_the_key(void **state) {
    test_write_text("options/a.note", "a");
    MxContentManager *content = open_root("options", (MxContentDesc){0});
    const Note *marked = mx_content_load(content, &NOTE, "a", &(NoteOptions){'?'}).pointer;
    assert_string_equal(marked->text, "a?");
    assert_string_equal(load(content, "a")->text, "a");
    assert_ptr_equal(mx_content_load(content, &NOTE, "a", &(NoteOptions){0}).pointer, load(content, "a"));
    mx_content_destroy(content);
}

static void unload_destroys_users_before_what_they_use(void **state) {
    test_write_text("links/maps/a.note", "@..\\art\\b");
    test_write_text("links/art/b.note", "b");
    MxContentManager *content = open_root("links", (MxContentDesc){0});
    const Note *linked = load(content, "maps/a")->linked;
    assert_ptr_equal(linked, load(content, "art/b"));
    mx_content_unload(content);
    assert_string_equal(destroyed, "@..\\art\\b;b;");
    load(content, "art/b");
    assert_int_equal(decode_count, 3);
    mx_content_destroy(content);
}

static void circles_and_endless_chains_are_refused(void **state) {
    test_write_text("circle/a.note", "@b");
    test_write_text("circle/b.note", "@A");
    for (int i = 0; i < 40; i++) test_write_text(test_format("circle/%d.note", i), test_format("@%d", i + 1));
    MxContentManager *content = open_root("circle", (MxContentDesc){0});
    assert_null(try_load(content, "a"));
    assert_error_contains("a.note: the asset refers to itself");
    assert_null(try_load(content, "0"));
    assert_error_contains("more than 32 deep");
    mx_content_destroy(content);
}

static void assets_load_from_memory(void **state) {
    test_write_text("memory/art/b.note", "on disk");
    MxContentManager *content = open_root("memory", (MxContentDesc){0});
    assert_ok(mx_content_add_file(content, "Art\\B.note", mx_bytes("added", 5)));
    const Note *note = mx_content_load_memory(content, &NOTE, "art/a.note", mx_bytes("@b", 2), NULL).pointer;
    assert_string_equal(note->linked->text, "added");
    assert_ptr_equal(load(content, "ART/b"), note->linked);
    assert_null(try_load(content, "art/a"));

    MxBytes bytes;
    assert_ok(mx_content_read_file(content, "art/b.note", &bytes));
    assert_int_equal(bytes.size, 5);
    assert_memory_equal(bytes.data, "added", 5);
    mx_bytes_free(&bytes);
    assert_false(mx_content_read_file(content, "art/b", &bytes));
    mx_content_destroy(content);
}

static void read_asset_gives_the_caller_a_copy(void **state) {
    test_write_text("copy/a.note", "a");
    MxContentManager *content = open_root("copy", (MxContentDesc){0});
    MxAsset copy = mx_content_read_asset(content, &NOTE, "a", NULL);
    assert_ptr_not_equal(copy.pointer, load(content, "a"));
    mx_content_destroy(content);
    assert_string_equal(((Note *)copy.pointer)->text, "a");
    mx_asset_destroy(&NOTE, copy);
    assert_string_equal(destroyed, "a;a;");
}

static bool decode_size(const MxAssetSource *source, void *data) {
    return snprintf(((Note *)data)->text, 8, "%zu", source->bytes.size) > 0;
}

static void a_child_shares_formats_but_not_assets(void **state) {
    test_write_text("family/a.SIZE", "12345");
    MxContentManager *content = open_root("family", (MxContentDesc){.deterministic = true});
    MxContentManager *child = mx_content_create_child(content);
    assert_null(try_load(child, "a"));
    assert_ok(mx_content_add_format(content, &NOTE, ".size", decode_size));
    assert_ok(mx_content_queue(child, &NOTE, "a", NULL));
    mx_content_update(content);
    assert_false(mx_content_is_loading(child));
    const Note *own = load(content, "a");
    assert_ptr_not_equal(load(child, "a"), own);
    mx_content_destroy(child);
    assert_string_equal(own->text, "5");
    assert_ok(mx_content_create_child(content));
    mx_content_destroy(content);
}

static void queue_notes(MxContentManager *content, const char *folder, int count) {
    for (int i = 0; i < count; i++) {
        test_write_text(test_format("%s/%d.note", folder, i), test_format("%03d", i));
        assert_ok(mx_content_queue(content, &NOTE, test_format("%d", i), NULL));
    }
}

static void workers_decode_and_progress_only_rises(void **state) {
    MxContentManager *content = open_root("queue", (MxContentDesc){0});
    queue_notes(content, "queue", 100);
    assert_ok(mx_content_queue(content, &NOTE, "7.note", NULL));
    assert_near(mx_content_progress(content), 0, 0);
    for (float last = 0; mx_content_is_loading(content); mx_clock_sleep(0.001)) {
        mx_content_update(content);
        assert_true(mx_content_progress(content) >= last);
        last = mx_content_progress(content);
    }
    assert_near(mx_content_progress(content), 1, 0);
    assert_string_equal(load(content, "42")->text, "042");
    assert_int_equal(decode_count, 100);
    assert_int_equal(worker_decode_count, 100);
    mx_content_destroy(content);
}

static void a_deterministic_update_finishes_one_asset(void **state) {
    MxContentManager *content = open_root("steps", (MxContentDesc){.deterministic = true});
    queue_notes(content, "steps", 4);
    assert_string_equal(load(content, "3")->text, "003");
    for (int done = 1; done < 4; done++, mx_content_update(content)) {
        assert_near(mx_content_progress(content), done / 4.0, 1e-6);
    }
    assert_false(mx_content_is_loading(content));
    assert_int_equal(decode_count, 4);
    mx_content_destroy(content);
}

static void a_background_failure_is_reported(void **state) {
    test_write_text("failure/bad.note", "!");
    MxContentManager *content = open_root("failure", (MxContentDesc){.deterministic = true});
    assert_false(mx_content_queue(content, &NOTE, "absent", NULL));
    assert_ok(mx_content_queue(content, &NOTE, "bad", NULL));
    queue_notes(content, "failure", 3);
    mx_content_update(content);
    assert_contains(test_log(), "bad.note:1: a bad note");
    mx_error_clear();
    assert_false(mx_content_finish(content));
    assert_error_contains("bad.note:1: a bad note");
    assert_false(mx_content_is_loading(content));
    assert_ok(mx_content_finish(content));
    test_write_text("failure/bad.note", "mended");
    assert_string_equal(load(content, "bad")->text, "mended");
    mx_content_destroy(content);
}

static void unload_drops_the_queue(void **state) {
    MxContentManager *content = open_root("drop", (MxContentDesc){0});
    queue_notes(content, "drop", 30);
    mx_content_unload(content);
    assert_false(mx_content_is_loading(content));
    queue_notes(content, "drop", 30);
    mx_content_destroy(content);
    assert_string_equal(destroyed, "");
}

static void hot_reload_keeps_the_address_and_survives_a_broken_edit(void **state) {
    test_write_text("hot/a.note", "+part.txt");
    test_write_text("hot/part.txt", "one");
    MxContentManager *content = open_root("hot", (MxContentDesc){0});
    const Note *note = load(content, "a");
    test_write_text("hot/part.txt", "three");
    mx_content_update(content);
    assert_string_equal(note->text, "one");

    mx_content_set_hot_reload_enabled(content, true);
    mx_content_update(content);
    assert_string_equal(note->text, "three");
    uint64_t allocations = mx_memory_allocation_count();
    mx_content_update(content);
    assert_int_equal(mx_memory_allocation_count(), allocations);

    test_write_text("hot/a.note", "!");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_string_equal(note->text, "three");
    assert_contains(test_log(), "a.note:1: a bad note");
    assert_int_equal(remove(test_temp_path("hot/a.note")), 0);
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_int_equal(decode_count, 3);

    test_write_text("hot/a.note", "mended");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_string_equal(note->text, "mended");
    mx_content_destroy(content);
}

static void updates_take_turns_over_many_files(void **state) {
    MxContentManager *content = open_root("turns", (MxContentDesc){.hot_reload = true});
    queue_notes(content, "turns", 20);
    assert_ok(mx_content_finish(content));
    test_write_text("turns/0.note", "changed");
    for (int i = 0; i < 3; i++) mx_content_update(content);
    assert_string_equal(load(content, "0")->text, "changed");
    mx_content_destroy(content);
}

static bool load_everything(MxBytes file) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = (const char *)file.data});
    bool ok = content && mx_content_add_file(content, "c.txt", mx_bytes("c", 1)) &&
              mx_content_add_format(content, &NOTE, ".size", decode_size) && mx_content_create_child(content) &&
              try_load(content, "a") && mx_content_queue(content, &NOTE, "c", NULL) && mx_content_finish(content);
    mx_content_destroy(content);
    return ok;
}

static void failed_allocations_leak_nothing(void **state) {
    is_main_thread = true;
    test_write_text("oom/a.note", "@b");
    test_write_text("oom/b.txt", "+c.txt");
    check_failed_allocations(load_everything, mx_bytes(test_temp_path("oom"), 0));
}

static void a_failed_load_is_logged_once_if_the_game_goes_on(void **state) {
    MxContentManager *content = open_root("logged", (MxContentDesc){0});
    assert_null(try_load(content, "cion"));
    assert_string_equal(test_log(), "");
    for (int frame = 0; frame < 3; frame++) {
        mx_content_update(content);
        assert_null(try_load(content, "cion"));
    }
    assert_contains(test_log(), "\"cion\" not found");
    assert_ptr_equal(strchr(test_log(), '\n'), test_log() + strlen(test_log()) - 1);
    mx_content_destroy(content);
}

TEST_MAIN(cmocka_unit_test(every_spelling_of_a_name_gives_one_asset),
          cmocka_unit_test(exact_case_wins_and_a_tie_is_an_error),
          cmocka_unit_test(a_missing_asset_lists_where_it_was_sought),
          cmocka_unit_test(the_root_is_beside_the_executable), cmocka_unit_test(options_are_part_of_the_key),
          cmocka_unit_test(unload_destroys_users_before_what_they_use),
          cmocka_unit_test(circles_and_endless_chains_are_refused), cmocka_unit_test(assets_load_from_memory),
          cmocka_unit_test(read_asset_gives_the_caller_a_copy), cmocka_unit_test(a_child_shares_formats_but_not_assets),
          cmocka_unit_test(workers_decode_and_progress_only_rises),
          cmocka_unit_test(a_deterministic_update_finishes_one_asset),
          cmocka_unit_test(a_background_failure_is_reported), cmocka_unit_test(unload_drops_the_queue),
          cmocka_unit_test(hot_reload_keeps_the_address_and_survives_a_broken_edit),
          cmocka_unit_test(updates_take_turns_over_many_files), cmocka_unit_test(failed_allocations_leak_nothing),
          cmocka_unit_test(a_failed_load_is_logged_once_if_the_game_goes_on))
