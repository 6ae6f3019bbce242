#include "support/test.h"

#include <manx/storage.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

static MxStorageDevice *storage;
static MxStorageContainer *saves;

static int open_saves(void **state) {
    storage = mx_storage_device_create(&(MxStorageDeviceDesc){.root = test_temp_path("Zoë")});
    saves = mx_storage_device_open_container(storage, "saves");
    return !saves;
}

static int close_saves(void **state) {
    mx_storage_device_destroy(storage);
    return 0;
}

static bool save_gold(const char *path, const MxSaveFormat *format, int gold) {
    MxSaveData *data = mx_save_data_create();
    mx_save_data_set_int(data, "gold", gold);
    mx_save_data_set_string(data, "name", "\"Åsa\"\n");
    mx_save_data_set_vec3(data, "position", (MxVec3){0.1f, -2, 3e20f});
    MxSaveData *item = mx_save_data_set_object(mx_save_data_set_list(data, "items"), NULL);
    mx_save_data_set_bool(item, "worn", true);
    mx_save_data_set_int64(item, "id", INT64_MIN);
    bool ok = mx_storage_container_save(saves, path, format, data);
    mx_save_data_destroy(data);
    return ok;
}

// Minus the status if it does not load.
static int load_gold(const char *path, const MxSaveFormat *format) {
    MxSaveStatus status;
    MxSaveData *data = mx_storage_container_load(saves, path, format, &status);
    int gold = mx_save_data_int(data, "gold", -(int)status);
    mx_save_data_destroy(data);
    return gold;
}

static bool rename_gold(MxSaveData *data, int version, void *user) {
    if (version == 1) return mx_save_data_move(data, "gold", mx_save_data_set_object(data, "purse"), "coins");
    MxSaveData *purse = mx_save_data_get(data, "purse");
    return mx_save_data_set_int(purse, "coins", 10 * mx_save_data_int(purse, "coins", 0));
}

static void the_stored_sample_loads_and_migrates(void **state) {
    const char *sample = test_read_text(test_source_path("tests/storage/version-1.save"));
    test_use_decimal_comma();
    assert_ok(save_gold("slots\\1.save", NULL, 7));
    assert_string_equal(test_read_text(test_temp_path("Zoë/saves/slots/1.save")), sample);
    MxSaveData *data =
        mx_storage_container_load(saves, "slots/1.save", &(MxSaveFormat){.version = 3, .migrate = rename_gold}, NULL);
    assert_ok(data);
    assert_int_equal(mx_save_data_int(mx_save_data_get(data, "purse"), "coins", 0), 70);
    assert_string_equal(mx_save_data_string(data, "name", ""), "\"Åsa\"\n");
    assert_true(mx_save_data_vec3(data, "position", (MxVec3){0}).x == 0.1f);
    const MxSaveData *item = mx_save_data_at(mx_save_data_get(data, "items"), 0);
    assert_true(mx_save_data_bool(item, "worn", false) && mx_save_data_int64(item, "id", 0) == INT64_MIN);
    assert_int_equal(mx_save_data_int(item, "id", 5) + mx_save_data_int(data, "name", 5), 10);
    mx_save_data_set_float(data, "speed", NAN);
    assert_false(mx_storage_container_save(saves, "other", NULL, data));
    assert_error_contains("\"speed\" is not a finite");
    mx_save_data_destroy(data);
}

static void damaged_and_newer_files_are_never_lost(void **state) {
    mx_error_set("an earlier cause");
    assert_int_equal(load_gold("a", NULL), -MX_SAVE_STATUS_MISSING);
    assert_string_equal(mx_error(), "an earlier cause");
    assert_ok(save_gold("a", NULL, 7));
    char *text = (char *)test_read_text(test_temp_path("Zoë/saves/a"));
    for (size_t size = 0; size + 1 < strlen(text); size++) {
        test_write_bytes("Zoë/saves/a", text, size);
        assert_int_equal(load_gold("a", NULL), -MX_SAVE_STATUS_DAMAGED);
    }
    test_write_text("Zoë/saves/a", "{\"manx_save\": 1.0, \"version\": 1.0, \"data\": {\"gold\": 3.0}}");
    assert_int_equal(load_gold("a", &(MxSaveFormat){.is_editable = true}), 3);
    strstr(text, ": 7")[2] = '9';
    test_write_text("Zoë/saves/a", test_format("\xEF\xBB\xBF%s\r\n", text));
    assert_int_equal(load_gold("a", &(MxSaveFormat){.is_editable = true}), 9);
    assert_int_equal(load_gold("a", NULL), -MX_SAVE_STATUS_DAMAGED);
    assert_error_contains("checksum");
    assert_ok(save_gold("a", &(MxSaveFormat){.version = 2}, 8));
    assert_contains(test_read_text(test_temp_path("Zoë/saves/a.kept-1")), text);
    assert_int_equal(load_gold("a", NULL), -MX_SAVE_STATUS_NEWER);
    assert_false(save_gold("a", NULL, 1));
    assert_error_contains("newer");
    assert_int_equal(load_gold("a", &(MxSaveFormat){.version = 2}), 8);
}

#ifndef _WIN32
static void die(int signal) {
    raise(SIGKILL);
}
#endif

// The limit on file size stops the write part of the way through, by an error or by death.
static void a_full_disk_or_a_kill_leaves_the_earlier_save(void **state) {
#ifdef _WIN32
    skip(); // there is no such limit; tests/windows kills a writer instead
#else
    assert_ok(save_gold("kill/b", NULL, 7));
    for (int size = 0; size < 200; size += 25) {
        bool is_killed = size % 2;
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, is_killed ? die : SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
            _exit(save_gold("kill/b", NULL, 8) || !strstr(mx_error(), "cannot write"));
        }
        int status;
        waitpid(child, &status, 0);
        assert_true(is_killed ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL : status == 0);
        assert_int_equal(load_gold("kill/b", NULL), 7);
    }
    MxStorageNames names;
    assert_ok(mx_storage_container_get_file_names(saves, "kill/*", &names));
    assert_int_equal(names.count, 1);
    mx_storage_names_free(&names);
#endif
}

static void the_temporary_files_of_killed_saves_are_deleted(void **state) {
    const int no_process = 0x7FFFFFF0, self = (int)getpid();
    const char *dead = test_write_text(test_format("Zoë/litter/slots/.manx-%d-0.tmp", no_process), "half");
    const char *busy = test_write_text(test_format("Zoë/litter/.manx-%d-900.tmp", self), "half");
    const char *other = test_write_text(test_format("Zoë/litter/manx-%d-0.tmp", no_process), "the game's");
    assert_ok(mx_storage_device_open_container(storage, "litter"));
    assert_true(!mx_file_exists(dead, NULL) && mx_file_exists(busy, NULL) && mx_file_exists(other, NULL));
}

static void names_stay_in_their_container(void **state) {
    const char *outside = test_write_text("outside/file", "mine");
    MxStorageContainer *box = mx_storage_device_open_container(storage, "box");
    assert_ok(mx_storage_container_create_directory(box, "d") &&
              mx_storage_container_write_file(box, "é1.SAVE", mx_bytes("x", 1)));
#ifndef _WIN32
    assert_int_equal(symlink(test_temp_path("outside"), test_temp_path("Zoë/box/link")), 0);
    assert_false(mx_storage_container_write_file(box, "link/file", mx_bytes("x", 1)));
    assert_error_contains("cannot be a path");
    assert_null(mx_storage_device_open_container(storage, "link/file"));
#endif
    const char *bad[] = {"", "..", "../x", "d\\..\\..\\x", outside, "C:x", "nul.txt", "x.", "a\n", "\xFF"};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        assert_false(mx_storage_container_write_file(box, bad[i], mx_bytes("x", 1)));
        assert_error_contains("cannot be a path");
        assert_null(mx_storage_device_open_container(storage, bad[i]));
    }
    MxStorageNames names;
    assert_ok(mx_storage_container_get_file_names(box, "?1*.save", &names));
    assert_true(names.count == 1 && mx_storage_container_file_exists(box, names.names[0]));
    mx_storage_names_free(&names);
    assert_ok(mx_storage_container_delete_directory(box, "d") && !mx_storage_container_directory_exists(box, "d"));
    assert_ok(mx_storage_device_delete_container(storage, "box") && !mx_file_exists(test_temp_path("Zoë/box"), NULL));
    assert_string_equal(test_read_text(outside), "mine");
}

static const char *root_of(MxStorageDeviceDesc desc) {
    MxStorageDevice *device = mx_storage_device_create(&desc);
    assert_true(mx_storage_device_is_connected(device) && mx_storage_device_total_space(device) > 0);
    assert_ok(mx_storage_container_write_file(mx_storage_device_open_container(device, "c"), "f", mx_bytes("", 0)));
    const char *root = test_format("%s", mx_storage_device_root(device));
    mx_storage_device_destroy(device);
    return root;
}

static void the_root_is_per_user_throwaway_or_chosen(void **state) {
    unsetenv("MANX_STORAGE_DIR");
    setenv("XDG_DATA_HOME", test_temp_path("home"), 1);
    setenv("APPDATA", test_temp_path("home"), 1);
    assert_string_equal(root_of((MxStorageDeviceDesc){.name = "../Quest: II"}), test_temp_path("home/.._Quest_ II"));
    assert_false(mx_file_exists(root_of((MxStorageDeviceDesc){.is_throwaway = true}), NULL));
    setenv("MANX_STORAGE_DIR", test_temp_path("moved"), 1);
    root_of((MxStorageDeviceDesc){.is_throwaway = true});
    assert_true(mx_file_exists(test_temp_path("moved/c/f"), NULL));
}

static void failed_allocations_lose_nothing(void **state) {
    assert_ok(save_gold("c", NULL, 7));
    bool ok = false;
    for (int successes = 0; !ok; successes++) {
        assert_int_equal(load_gold("c", NULL), 7);
        mx_memory_fail_after(successes);
        ok = save_gold("c", NULL, 8);
        mx_memory_fail_after(-1);
    }
    assert_int_equal(load_gold("c", NULL), 8);
    assert_false(mx_storage_container_file_exists(saves, "c.kept-1"));
}

static void files_are_read_listed_and_deleted(void **state) {
    assert_ok(mx_storage_container_write_file(saves, "maps/cave/ö.bin", mx_bytes("a\0b", 3)) &&
              mx_storage_container_create_directory(saves, "maps/attic"));
    MxBytes bytes;
    assert_ok(mx_storage_container_read_file(saves, "maps\\cave\\ö.bin", &bytes));
    assert_int_equal(bytes.size, 3);
    assert_memory_equal(bytes.data, "a\0b", 3);
    mx_bytes_free(&bytes);
    MxStorageNames folders;
    assert_ok(mx_storage_container_get_directory_names(saves, "maps/*", &folders));
    assert_int_equal(folders.count, 2);
    assert_string_equal(test_format("%s %s", folders.names[0], folders.names[1]), "attic cave");
    mx_storage_names_free(&folders);
    assert_false(mx_storage_container_delete_directory(saves, "maps/cave"));
    for (int i = 0; i < 2; i++) assert_ok(mx_storage_container_delete_file(saves, "maps/cave/ö.bin"));
    assert_false(mx_storage_container_read_file(saves, "maps/cave/ö.bin", &bytes));
    assert_error_contains("ö.bin");
    assert_false(mx_storage_container_delete_file(saves, "../saves/maps"));
    assert_in_range(mx_storage_device_free_space(storage), 1, mx_storage_device_total_space(storage));
}

static void values_are_removed_by_key_or_place(void **state) {
    MxSaveData *data = mx_save_data_create(), *list = mx_save_data_set_list(data, "list");
    for (int i = 0; i < 3; i++) mx_save_data_set_int(list, NULL, i);
    assert_true(mx_save_data_remove_at(list, 1) && !mx_save_data_remove_at(list, 2));
    assert_true(mx_save_data_count(list) == 2 && mx_save_data_int(mx_save_data_at(list, 1), NULL, 0) == 2);
    assert_true(mx_save_data_remove(data, "list") && !mx_save_data_remove(data, "list"));
    assert_int_equal(mx_save_data_count(data), 0);
    mx_save_data_destroy(data);
}

TEST_MAIN_WITH(open_saves, close_saves, cmocka_unit_test(the_stored_sample_loads_and_migrates),
               cmocka_unit_test(damaged_and_newer_files_are_never_lost),
               cmocka_unit_test(a_full_disk_or_a_kill_leaves_the_earlier_save),
               cmocka_unit_test(the_temporary_files_of_killed_saves_are_deleted),
               cmocka_unit_test(names_stay_in_their_container),
               cmocka_unit_test(the_root_is_per_user_throwaway_or_chosen),
               cmocka_unit_test(failed_allocations_lose_nothing), cmocka_unit_test(files_are_read_listed_and_deleted),
               cmocka_unit_test(values_are_removed_by_key_or_place))
