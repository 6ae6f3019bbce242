// What a recording carries beside input, and what a game leaves when it crashes.
#include "support/test.h"

#include "game/script.h"
#include "hosting.h"

#include <manx/manx.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char seen[1024];

static void see(const char *text) {
    snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s ", text);
}

static void see_file(MxStorageContainer *saves, const char *path) {
    MxBytes bytes;
    see(mx_storage_container_read_file(saves, path, &bytes) ? test_format("%zu:", bytes.size) : "missing");
    for (size_t i = 0; i < bytes.size && i < 8; i++) see(test_format("%02X", bytes.data[i]));
    mx_bytes_free(&bytes);
}

// Learns all that it can of its saves, but for the bytes of one, and changes them.
static bool use_saves(MxGame *game, void *user) {
    seen[0] = '\0';
    MxStorageContainer *saves = mx_storage_device_open_container(mx_game_storage(game), "saves");
    MxStorageNames names;
    assert_ok(mx_storage_container_get_file_names(saves, NULL, &names));
    for (int i = 0; i < names.count; i++) see(names.names[i]);
    mx_storage_names_free(&names);
    see(mx_storage_container_directory_exists(saves, "empty") ? "folder" : "no-folder");
    see_file(saves, "level");
    if (mx_storage_container_file_exists(saves, "old") && mx_storage_container_set_aside(saves, "old"))
        see_file(saves, "old.kept-1");

    MxSaveData *data = mx_storage_container_load(saves, "slots/1", NULL, NULL);
    int runs = data ? mx_save_data_int(data, "runs", 0) : 0;
    see(test_format("runs=%d", runs));
    mx_save_data_destroy(data);
    data = mx_save_data_create();
    mx_save_data_set_int(data, "runs", runs + 1);
    assert_ok(mx_storage_container_save(saves, "slots/1", NULL, data));
    mx_save_data_destroy(data);
    assert_ok(mx_storage_container_write_file(saves, "new", mx_bytes("n", 1)));
    see_file(saves, "new");
    return mx_storage_container_delete_file(saves, "level");
}

static const MxGameDesc SAVER = {
    .title = "Saver", .headless = true, .width = 8, .height = 8, .load_content = use_saves};

static void a_replay_starts_from_the_saves_that_the_run_read(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("real"), 1);
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--frames", "0")), 0);
    test_write_bytes("real/saves/level", "\0\xFF #%\r\n", 7);
    test_write_text("real/saves/old", "o");
    test_write_text("real/saves/Zoë #1", "private");
    assert_ok(mx_directory_create(test_temp_path("real/saves/empty")));

    const char *recording = test_temp_path("run.input"), *again = test_temp_path("again.input");
    const char *expected = "Zoë #1 level new old folder 7: 00 FF 20 23 25 0D 0A 1: 6F runs=1 1: 6E ";
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--frames", "2", "--record", recording)), 0);
    assert_string_equal(seen, expected);
    assert_null(strstr(test_read_text(recording), "private"));

    const char *real_save = test_read_text(test_temp_path("real/saves/slots/1"));
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--input", recording, "--record", again)), 0);
    assert_string_equal(seen, expected);
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--input", again)), 0);
    assert_string_equal(seen, expected);
    assert_string_equal(test_read_text(test_temp_path("real/saves/slots/1")), real_save);

    // A script that says nothing of storage is a test's, which chooses the folder.
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--input", test_write_text("plain.input", "1 end"))), 0);
    assert_contains(seen, "runs=2");
}

static void a_save_too_large_to_carry_is_warned_of(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("large"), 1);
    void *zeros = mx_alloc(MXI_SCRIPT_MAX_STORED_BYTES, 1);
    test_write_bytes("large/saves/level", zeros, MXI_SCRIPT_MAX_STORED_BYTES);
    mx_free(zeros);
    assert_int_equal(mx_game_run(&SAVER, ARGUMENTS("--frames", "1", "--record", test_temp_path("large.input"))), 0);
    assert_contains(test_log(), "\"saves/level\" is more than a recording can carry");
}

static void a_script_cannot_put_files_outside_its_storage(void **state) {
    const char *paths[] = {"../x", "saves/../../x", "/tmp/x", "saves/..%5C..%5Cx", "x"};
    for (int i = 0; i < MX_COUNT_OF(paths); i++) {
        const char *script = test_write_text("bad.input", test_format("1 end\n0 file %s x\n", paths[i]));
        assert_null(mx_game_create(&SAVER, ARGUMENTS("--input", script)));
        assert_error_contains("bad.input:2: ");
    }
}

static void the_second_version_of_recordings_plays(void **state) {
    MxGame *game = mx_game_create(&SAVER, ARGUMENTS("--input", test_source_path("tests/game/data/version-2.input")));
    assert_ok(game);
    assert_string_equal(seen, "Zoë #1 level folder 6: 34 31 00 FF 25 0A runs=0 1: 6E ");
    assert_true(mx_game_seed(game) == 7 && mx_math_is_portable());
    assert_true(mx_game_tick(game) && mx_game_touch_panel(game)->is_in_use);
    assert_true(mx_game_tick(game) && !mx_game_touch_panel(game)->is_in_use);
    assert_false(mx_game_tick(game));
    mx_game_destroy(game);
    assert_false(mx_math_is_portable());
}

static bool plays_with_portable_math(bool asks, const char *script) {
    const char *recording = test_temp_path("math.input");
    MxGameDesc desc = {.headless = true, .width = 8, .height = 8, .portable_math = asks};
    MxGame *game =
        mx_game_create(&desc, ARGUMENTS("--input", test_write_text("a.input", script), "--record", recording));
    assert_ok(game);
    bool is_portable = mx_math_is_portable();
    mx_game_destroy(game);
    assert_contains(test_read_text(recording), is_portable ? "0 math portable" : "0 math system");
    return is_portable;
}

static void a_recording_chooses_the_math(void **state) {
    assert_true(plays_with_portable_math(true, "1 end"));
    assert_false(plays_with_portable_math(false, "1 end"));
    assert_false(plays_with_portable_math(true, "0 version 1\n1 end"));
    assert_false(plays_with_portable_math(true, "0 version 2\n0 math system\n1 end"));
    assert_true(plays_with_portable_math(false, "0 version 2\n0 math portable\n1 end"));
}

static void a_replay_reaches_the_crash_long_after_the_last_input(void **state) {
    const char *script = test_write_text("play.input", "5 key W down\n100 end\n"),
               *recording = test_temp_path("r.input");
    const char *ways[] = {"quit", "quit-in-draw"};
    for (int i = 0; i < MX_COUNT_OF(ways); i++) {
        TestRun run = TEST_RUN("test-game-victim", ways[i], "--headless", "--input", script, "--record", recording);
        TestRun replay = TEST_RUN("test-game-victim", ways[i], "--headless", "--input", recording);
        assert_true(run.status == 3 + i && replay.status == run.status);
        assert_string_equal(replay.errors, run.errors);
    }
}

// The shell turns a signal into a status, and gives the game a pipe.
static TestRun run_in_shell(const char *arguments) {
#if defined(_WIN32) || defined(__aarch64__) || defined(__SANITIZE_ADDRESS__)
    skip(); // no shell that can start the game; or the sanitizer's own handlers, which Manx leaves alone
#endif
    const char *victim = test_program_path("test-game-victim");
    return TEST_RUN("/bin/sh", "-c",
                    test_format("ulimit -c 0; ulimit -s 8192; \"$0\" --headless %s; exit $?", arguments), victim);
}

static void a_recording_into_a_pipe_reaches_the_crash_too(void **state) {
    const char *recording = test_write_text("piped.input", run_in_shell("quit --record /dev/stdout | cat").output);
    assert_int_equal(TEST_RUN("test-game-victim", "quit", "--headless", "--input", recording).status, 3);
}

static void a_crash_leaves_its_log_and_on_request_a_recording(void **state) {
    unsetenv("MANX_STORAGE_DIR");
    setenv("XDG_DATA_HOME", test_temp_path("José/data"), 1);
    const char *log = test_temp_path("José/data/Victim/crash.log");
    const char *recording = test_temp_path("José/data/Victim/crash.input");
    assert_int_equal(run_in_shell("abort --frames 9").status, 0);
    assert_false(mx_file_exists(test_temp_path("José"), NULL));

    TestRun run = run_in_shell("overflow");
    assert_int_equal(run.status, 128 + 11);
    assert_contains(run.errors, test_temp_path("José/data/Victim"));
    assert_contains(test_read_text(log), "stopped: SIGSEGV");
    assert_contains(test_read_text(log), "warning: update 29, seed 0\nwarning: update 30, seed 0\n");
    assert_false(mx_file_exists(recording, NULL));

    setenv("VICTIM_RECORDS", "1", 1);
    assert_int_equal(run_in_shell("abort --seed 77").status, 128 + 6);
    const char *report = test_read_text(log);
    assert_contains(report, "SIGABRT");
    run = run_in_shell(test_format("overflow --input '%s'", recording));
    assert_int_equal(run.status, 128 + 11);
    assert_contains(run.errors, "update 30, seed 77");
    assert_string_equal(test_read_text(log), report);
    unsetenv("VICTIM_RECORDS");
}

static bool fail_to_load(MxGame *game, void *user) {
    return mx_error_set("ship.png: not found");
}

static void a_host_gets_help_and_the_exit_status(void **state) {
    MxGameDesc desc = {.headless = true, .width = 8, .height = 8, .load_content = fail_to_load};
    int status = -1;
    assert_true(!mx_game_start(&desc, ARGUMENTS("--help"), &status) && status == 0);
    assert_true(!mx_game_start(&desc, ARGUMENTS("--frames", "many"), &status) && status == 2);
    assert_true(!mx_game_start(&desc, ARGUMENTS("--frames", "1"), &status) && status == 1);
    assert_contains(test_log(), "ship.png: not found");

    desc.load_content = NULL;
    MxGame *game = mx_game_start(&desc, ARGUMENTS("--frames", "2"), NULL);
    assert_true(mx_game_advance(game) && !mx_game_advance(game) && mx_game_update_count(game) == 2);
    assert_int_equal(mx_game_exit_status(game), 0);
    mx_game_fail_usage(game, "no such level");
    assert_int_equal(mx_game_exit_status(game), 2);
    assert_int_equal(mx_game_end(game), 2);
}

TEST_MAIN_WITH(open_window, close_window, cmocka_unit_test(a_replay_starts_from_the_saves_that_the_run_read),
               cmocka_unit_test(a_save_too_large_to_carry_is_warned_of),
               cmocka_unit_test(a_script_cannot_put_files_outside_its_storage),
               cmocka_unit_test(the_second_version_of_recordings_plays), cmocka_unit_test(a_recording_chooses_the_math),
               cmocka_unit_test(a_replay_reaches_the_crash_long_after_the_last_input),
               cmocka_unit_test(a_recording_into_a_pipe_reaches_the_crash_too),
               cmocka_unit_test(a_crash_leaves_its_log_and_on_request_a_recording),
               cmocka_unit_test(a_host_gets_help_and_the_exit_status))
