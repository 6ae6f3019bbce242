// Plays an example in a real window, on an X server of the test's own. Each step waits for its effect to appear in the
// game's recording, so nothing depends on the machine's speed.
#include "support/test.h"

#include <manx/platform/clock.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 60,
    W_KEYCODE = 25
};

static pid_t server, manager, game;
static const char *recording, *window;
static size_t recording_seen;

static pid_t start(const char *command) {
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", test_format("exec %s", command), (char *)NULL);
        _exit(127);
    }
    return child;
}

static void stop(pid_t *child) {
    if (*child > 0 && kill(*child, SIGTERM) == 0) waitpid(*child, NULL, 0);
    *child = 0;
}

// The command's output, or NULL if it failed.
static const char *try_shell(const char *command) {
    TestRun run = TEST_RUN("/bin/sh", "-c", command);
    return run.status == 0 ? run.output : NULL;
}

static void shell(const char *command) {
    if (!try_shell(command)) fail_msg("%s failed", command);
}

static void be_patient(double since, const char *what) {
    if (mx_clock_now() - since > PATIENCE_SECONDS) fail_msg("gave up waiting for %s", what);
    mx_clock_sleep(0.03);
}

static const char *wait_for_output(const char *command) {
    const char *output;
    for (double since = mx_clock_now(); !(output = try_shell(command)) || !*output;) be_patient(since, command);
    return test_format("%.*s", (int)strcspn(output, "\n"), output);
}

// Waits for `text` to be recorded after what was last waited for. Meanwhile it keeps trying `command`, if there is one.
static void wait_for_event(const char *text, const char *command) {
    for (double since = mx_clock_now();; be_patient(since, text)) {
        if (command) shell(command);
        const char *all = mx_file_exists(recording, NULL) ? test_read_text(recording) : "";
        const char *found = strstr(all + recording_seen, text);
        if (!found) continue;
        recording_seen = (size_t)(found - all) + strlen(text);
        return;
    }
}

static int start_desktop(void **state) {
    if (!try_shell("for tool in Xvfb xdotool openbox setxkbmap; do command -v $tool || exit 1; done"))
        test_skip_program("it needs Xvfb, xdotool, openbox and setxkbmap");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XMODIFIERS"); // these two would lead to the input method of the desktop that runs the test
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
    setenv("HOME", test_temp_path(""), 1); // so that the window manager has its stock settings
    server = start(
        test_format("Xvfb -displayfd 3 -screen 0 1024x768x24 -noreset 3>'%s' 2>/dev/null", test_temp_path("display")));
    setenv("DISPLAY", test_format(":%s", wait_for_output("cat display")), 1);
    manager = start("openbox >/dev/null 2>&1");
    wait_for_output("xdotool get_num_desktops");
    return 0;
}

static int stop_desktop(void **state) {
    stop(&game);
    stop(&manager);
    stop(&server);
    return 0;
}

static void start_game(const char *program, const char *title) {
    stop(&game);
    recording = test_temp_path(test_format("%s.input", program));
    recording_seen = 0;
    setenv("XDG_DATA_HOME", test_temp_path("user-data"), 1); // a game in a window has the user's own saves
    game = start(test_format("'%s' --record '%s' --state '%s' --screenshot '%s'", test_program_path(program), recording,
                             test_temp_path("live.json"), test_temp_path("live.png")));
    window = wait_for_output(test_format("xdotool search --onlyvisible --name '^%s$'", title));
    shell(test_format("xdotool windowactivate --sync %s", window));
    wait_for_event("key F1 up", "xdotool key 67");
}

// Waits for the game to end, and checks that its recording replays to the same state and picture.
static TestPlay finish_and_replay(const char *program) {
    int status;
    for (double since = mx_clock_now(); waitpid(game, &status, WNOHANG) == 0;) be_patient(since, "the game to end");
    game = 0;
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 0);
    TestPlay replay = TEST_PLAY(test_read_text(recording), program);
    assert_true(json_equal(replay.state, test_read_json(test_temp_path("live.json"))));
    assert_int_equal(test_count_differences(replay.picture, test_read_png(test_temp_path("live.png")), 0), 0);
    return replay;
}

static void first_person_is_played_resized_and_minimised(void **state) {
    start_game("example-first-person", "First person");
    // Once the cubes have arrived, the middle one is under the crosshair of a player who looks down this far.
    shell("xdotool mousemove_relative 0 250");
    wait_for_event("mouse move", NULL);
    mx_clock_sleep(0.1);
    shell("xdotool click 1 click 4");
    wait_for_event("mouse Left up", NULL);
    wait_for_event("wheel 120", NULL);

    shell(test_format("xdotool windowsize %s 640 400", window));
    wait_for_event("resize 640 400", NULL);

    shell("xdotool keydown s");
    wait_for_event("key S down", NULL);
    wait_for_event("key S repeat", NULL);
    shell(test_format("xdotool windowminimize --sync %s", window));
    wait_for_event("focus lost", NULL);
    wait_for_event("draw none", NULL);
    shell(test_format("xdotool keyup s windowactivate --sync %s", window));
    wait_for_event("focus gained", NULL);
    shell("xdotool key Escape");

    TestPlay play = finish_and_replay("example-first-person");
    assert_near(test_json_number(play.state, "pitch"), 0.5, 1e-4);
    assert_near(test_json_number(play.state, "yaw"), 0, 1e-4);
    assert_true(play.picture.width == 640 && play.picture.height == 400);
    assert_int_equal(test_pixel(play.picture, 320, 200), 0xFFFFFFFF);

    // The key stopped counting when focus went, although it came up elsewhere.
    double walked = test_json_element(play.state, "position", 2);
    TestPlay longer = TEST_PLAY(test_read_text(recording), "example-first-person", "--frames", "99999");
    assert_true(walked > 0.1 && test_json_element(longer.state, "position", 2) == walked);
}

static void a_french_keyboard_walks_with_the_same_keys(void **state) {
    shell("setxkbmap fr");
    start_game("example-camera", "Camera");
    assert_contains(test_read_text(recording), "layout W Z");
    shell(test_format("xdotool keydown %d", W_KEYCODE));
    wait_for_event("key W repeat", NULL);
    shell(test_format("xdotool keyup %d key Escape", W_KEYCODE));
    wait_for_event("key Escape up", NULL);
    shell(test_format("xdotool mousemove --window %s 30 40", window));
    wait_for_event("mouse position 30 40", NULL);

    shell("xdotool key alt+F4");
    TestPlay play = finish_and_replay("example-camera");
    assert_true(test_json_element(play.state, "position", 2) < 4.9 && test_json_number(play.state, "yaw") == 0);
}

static void full_screen_takes_the_desktop_and_gives_it_back(void **state) {
    start_game("sample-game", "Hello");
    shell("xdotool key 95 keydown 40"); // F11, and D
    wait_for_event("resize 1024 768", NULL);
    shell("xdotool key 95");
    wait_for_event("resize 800 480", NULL);
    shell("xdotool keyup 40 key alt+F4");
    assert_int_equal(finish_and_replay("sample-game").picture.width, 800);
}

static void a_game_suits_the_display_and_has_keys_for_full_screen(void **state) {
    start_game("manx-cameras", "Manx cameras");
    assert_contains(test_read_text(recording), "0 size 870 490");
    shell("xdotool key 95"); // F11
    wait_for_event("resize 1024 768", NULL);
    shell("xdotool key alt+Return");
    wait_for_event("resize 870 490", NULL);
    stop(&game);
}

static void typed_text_arrives_in_the_users_layout(void **state) {
    shell("setxkbmap fr");
    start_game("sample-input", "Input");
    shell("xdotool key 24 11"); // the places of Q and 2
    wait_for_event("text \"a\"", NULL);
    wait_for_event("text \"é\"", NULL);
}

TEST_MAIN_WITH(start_desktop, stop_desktop, cmocka_unit_test(first_person_is_played_resized_and_minimised),
               cmocka_unit_test(a_french_keyboard_walks_with_the_same_keys),
               cmocka_unit_test(full_screen_takes_the_desktop_and_gives_it_back),
               cmocka_unit_test(a_game_suits_the_display_and_has_keys_for_full_screen),
               cmocka_unit_test(typed_text_arrives_in_the_users_layout))
