// Plays in a real window, with the system's own input events. Each step waits for its effect to appear in the game's
// recording, so nothing depends on the machine's speed. It takes over the keyboard and mouse, so it runs only where
// MANX_TEST_DESKTOP is set.
#include "support/system_windows.h"
#include "support/test.h"

#include <manx/platform/clock.h>

#include <string.h>

enum {
    PATIENCE_SECONDS = 60
};

static HANDLE game;
static HWND window;
static const char *recording;
static size_t recording_seen;

static void be_patient(double since, const char *what) {
    if (mx_clock_now() - since > PATIENCE_SECONDS)
        fail_msg("gave up waiting for %s\n%s", what, test_read_text(test_temp_path("errors")));
    mx_clock_sleep(0.03);
}

static bool has_recorded(const char *text) {
    const char *all = mx_file_exists(recording, NULL) ? test_read_text(recording) : "";
    const char *found = strstr(all + recording_seen, text);
    if (found) recording_seen = (size_t)(found - all) + strlen(text);
    return found != NULL;
}

// Waits for `text` to be recorded after what was last waited for.
static void wait_for_event(const char *text) {
    for (double since = mx_clock_now(); !has_recorded(text);) be_patient(since, text);
}

static void send_key(int key, bool is_down) {
    keybd_event((BYTE)key, (BYTE)MapVirtualKeyW((UINT)key, MAPVK_VK_TO_VSC), is_down ? 0 : KEYEVENTF_KEYUP, 0);
}

static void tap(int key) {
    send_key(key, true);
    send_key(key, false);
}

static int stop_game(void **state) {
    if (game && TerminateProcess(game, 9)) WaitForSingleObject(game, INFINITE);
    if (game) CloseHandle(game);
    game = NULL;
    return 0;
}

static int check_desktop(void **state) {
    if (!getenv("MANX_TEST_DESKTOP")) test_skip_program("MANX_TEST_DESKTOP is not set");
    return 0;
}

static void wait_for_window(const wchar_t *title) {
    for (double since = mx_clock_now(); !(window = FindWindowW(NULL, title)) || !IsWindowVisible(window);)
        be_patient(since, "a window");
}

static void start_game(const char *program, const wchar_t *title) {
    stop_game(NULL);
    recording = test_temp_path(test_format("%s Кот.input", program));
    recording_seen = 0;
    const char *arguments[] = {program,     "--record",     recording,  "--state",
                               "live.json", "--screenshot", "live.png", NULL};
    game = test_windows_start(test_program_path(program), arguments, test_temp_path(""), test_temp_path("output"),
                              test_temp_path("errors"));
    assert_non_null(game);
    wait_for_window(title);
    for (double since = mx_clock_now(); !has_recorded("key F1 up"); be_patient(since, "the keyboard")) {
        SetForegroundWindow(window);
        tap(VK_F1);
    }
}

// Closes the window as its button does, and checks that the recording replays to the same state and picture.
static TestPlay close_and_replay(const char *program) {
    DWORD status = 1;
    PostMessageW(window, WM_SYSCOMMAND, SC_CLOSE, 0);
    assert_int_equal(WaitForSingleObject(game, PATIENCE_SECONDS * 1000), WAIT_OBJECT_0);
    assert_true(GetExitCodeProcess(game, &status) && status == 0);
    TestPlay replay = TEST_PLAY(test_read_text(recording), program);
    assert_true(json_equal(replay.state, test_read_json(test_temp_path("live.json"))));
    assert_int_equal(test_count_differences(replay.picture, test_read_png(test_temp_path("live.png")), 0), 0);
    return replay;
}

static void resize(int width, int height) {
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, (DWORD)GetWindowLongW(window, GWL_STYLE), FALSE);
    SetWindowPos(window, NULL, 0, 0, frame.right - frame.left, frame.bottom - frame.top, SWP_NOMOVE | SWP_NOZORDER);
    wait_for_event(test_format("resize %d %d", width, height));
}

static void first_person_is_played_resized_and_minimised(void **state) {
    start_game("example-first-person", L"First person");
    mouse_event(MOUSEEVENTF_MOVE, 0, 100, 0, 0);
    wait_for_event("mouse move");
    mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0);
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
    wait_for_event("mouse Left up");
    mouse_event(MOUSEEVENTF_WHEEL, 0, 0, WHEEL_DELTA, 0);
    wait_for_event("wheel 120");
    resize(640, 400);

    send_key('S', true);
    wait_for_event("key S down");
    send_key('S', true);
    wait_for_event("key S repeat");
    PostMessageW(window, WM_SYSCOMMAND, SC_MINIMIZE, 0);
    wait_for_event("draw none");
    send_key('S', false);
    // The window manager may still be minimising the window, and would then undo a request to restore it.
    for (double since = mx_clock_now(); !strstr(test_read_text(recording), "focus lost");)
        be_patient(since, "focus lost");
    for (double since = mx_clock_now(); !has_recorded("focus gained"); be_patient(since, "focus gained")) {
        PostMessageW(window, WM_SYSCOMMAND, SC_RESTORE, 0);
        SetForegroundWindow(window);
        mx_clock_sleep(0.5);
    }

    TestPlay play = close_and_replay("example-first-person");
    assert_true(test_json_number(play.state, "pitch") > 0 && test_json_element(play.state, "position", 2) > 0);
    assert_true(play.picture.width == 640 && play.picture.height == 400);
}

static void full_screen_takes_the_desktop_and_gives_it_back(void **state) {
    start_game("sample-game", L"Hello");
    tap(VK_F11);
    wait_for_event(test_format("resize %d %d", GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)));
    tap(VK_F11);
    wait_for_event("resize 800 480");
    assert_int_equal(close_and_replay("sample-game").picture.width, 800);
}

static void typed_text_arrives_and_becomes_the_title(void **state) {
    start_game("sample-input", L"Input");
    tap('A');
    wait_for_event("text \"a\"");
    INPUT letter = {.type = INPUT_KEYBOARD, .ki = {.wScan = L'é', .dwFlags = KEYEVENTF_UNICODE}};
    assert_int_equal(SendInput(1, &letter, sizeof letter), 1);
    wait_for_event("text \"é\"");
    wait_for_window(L"aé");
}

TEST_MAIN_WITH(check_desktop, stop_game, cmocka_unit_test(first_person_is_played_resized_and_minimised),
               cmocka_unit_test(full_screen_takes_the_desktop_and_gives_it_back),
               cmocka_unit_test(typed_text_arrives_and_becomes_the_title))
