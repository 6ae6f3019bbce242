#include "support/test.h"

#include "platform/gl_context.h"

#include <manx/platform.h>

#include <stdlib.h>
#include <string.h>

static int setup(void **state) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("SDL_VIDEO_DRIVER");
    return 0;
}

static const char *version_of(MxiGlContext *context) {
    const unsigned gl_version = 0x1F02;
    assert_ok(context);
    return ((const char *(*)(unsigned))mxi_gl_context_function(context, "glGetString"))(gl_version);
}

static void a_window_takes_a_context_of_either_api(void **state) {
    MxWindow *window = mx_window_create(&(MxWindowDesc){.headless = true, .title = "Kept"});
    assert_ok(window);
    for (int round = 0; round < 2; round++) {
        MxiGlContext *core = mxi_gl_context_create(window, MXI_GL_API_CORE_33);
        assert_non_null(strstr(version_of(core), "Core Profile"));
        assert_null(mxi_gl_context_create(window, MXI_GL_API_ES_30));
        mxi_gl_context_destroy(core);

#ifndef _WIN32 // where only some drivers offer it
        MxiGlContext *es = mxi_gl_context_create(window, MXI_GL_API_ES_30);
        assert_non_null(strstr(version_of(es), "OpenGL ES 3"));
        mxi_gl_context_destroy(es);
#endif
    }
    assert_string_equal(mx_window_title(window), "Kept");
    mx_window_destroy(window);
}

static void a_headless_window_remembers_its_settings(void **state) {
    MxWindow *window = mx_window_create(&(MxWindowDesc){.headless = true, .title = "Été"});
    assert_ok(window);
    assert_string_equal(mx_window_title(window), "Été");
    assert_int_equal(mx_window_pixel_width(window), 800);
    assert_int_equal(mx_window_pixel_height(window), 480);
    assert_true(mx_window_is_vsync(window));

    mx_window_set_title(window, "Other");
    mx_window_set_vsync(window, false);
    mx_window_set_allow_user_resizing(window, true);
    assert_ok(mx_window_set_full_screen(window, true));
    assert_ok(mx_window_set_size(window, 320, 200));
    assert_false(mx_window_set_size(window, 0, 200));
    assert_error_contains("0x200");
    assert_string_equal(mx_window_title(window), "Other");
    assert_false(mx_window_is_vsync(window));
    assert_int_equal(mx_window_present_interval(window), MX_PRESENT_INTERVAL_IMMEDIATE);
    assert_ok(mx_window_set_present_interval(window, MX_PRESENT_INTERVAL_TWO));
    assert_false(mx_window_set_present_interval(window, (MxPresentInterval)9));
    assert_true(mx_window_is_vsync(window) && mx_window_present_interval(window) == MX_PRESENT_INTERVAL_TWO);
    assert_int_equal(mx_window_current_orientation(window), MX_DISPLAY_ORIENTATION_DEFAULT);
    assert_true(mx_window_allows_user_resizing(window) && mx_window_is_full_screen(window));
    assert_int_equal(mx_window_client_bounds(window).width, 320);

    MxDisplayMode mode;
    assert_int_equal(mx_display_count(), 1);
    assert_int_equal(mx_window_display(window), 0);
    assert_true(mx_display_modes(0, &mode, 1) >= 1);
    assert_true(mode.width > 0 && mode.width == mx_display_current_mode(0).width);
    assert_int_equal(mx_display_modes(1, &mode, 1), 0);
    assert_string_equal(mx_display_name(1), "");
    mx_window_destroy(window);
}

static void with_no_display_a_window_is_refused(void **state) {
#ifdef _WIN32
    skip(); // there is always one
#endif
    assert_null(mx_window_create(NULL));
    assert_error_contains("--headless");
}

typedef struct Counter {
    MxMutex *mutex;
    MxCondition *changed;
    int value;
} Counter;

static void count_up(void *user) {
    Counter *counter = user;
    for (int i = 0; i < 1000; i++) {
        mx_mutex_lock(counter->mutex);
        counter->value++;
        mx_condition_broadcast(counter->changed);
        mx_mutex_unlock(counter->mutex);
    }
}

static void threads_share_data_under_a_lock(void **state) {
    Counter counter = {mx_mutex_create(), mx_condition_create(), 0};
    MxThread *threads[4];
    mx_mutex_lock(counter.mutex);
    assert_false(mx_condition_wait_for(counter.changed, counter.mutex, 0.001));
    for (int i = 0; i < 4; i++) assert_ok(threads[i] = mx_thread_create("count", count_up, &counter));
    while (counter.value < 4000) mx_condition_wait(counter.changed, counter.mutex);
    mx_mutex_unlock(counter.mutex);
    for (int i = 0; i < 4; i++) mx_thread_join(threads[i]);
    assert_int_equal(counter.value, 4000);
    mx_condition_destroy(counter.changed);
    mx_mutex_destroy(counter.mutex);
}

static void the_clock_counts_a_sleep(void **state) {
    double start = mx_clock_now();
    mx_clock_sleep(0.005);
    assert_true(mx_clock_now() - start >= 0.0049);
}

static void assert_data_directory(const char *want) {
    char *directory = mx_user_data_directory();
    assert_string_equal(directory, want);
    mx_free(directory);
}

static void the_program_and_its_data_are_found(void **state) {
    char *path = mx_executable_path();
    assert_true((path[0] == '/' || path[1] == ':') && mx_file_exists(path, NULL));
    assert_string_equal(mx_path_file_name(path), "test-platform-platform" TEST_PROGRAM_SUFFIX);
    mx_free(path);

#ifdef _WIN32
    setenv("APPDATA", "C:\\Users\\José\\AppData\\Roaming", 1);
    assert_data_directory("C:/Users/José/AppData/Roaming");
#else
    setenv("HOME", "/home/zoë", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_data_directory("/data");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_data_directory("/home/zoë/.local/share");
    unsetenv("HOME");
    assert_null(mx_user_data_directory());
    assert_error_contains("HOME is not set");
#endif
}

TEST_MAIN_WITH(setup, NULL, cmocka_unit_test(a_window_takes_a_context_of_either_api),
               cmocka_unit_test(a_headless_window_remembers_its_settings),
               cmocka_unit_test(with_no_display_a_window_is_refused), cmocka_unit_test(threads_share_data_under_a_lock),
               cmocka_unit_test(the_clock_counts_a_sleep), cmocka_unit_test(the_program_and_its_data_are_found))
