// The parts of the game layer that need no device: the script reader, the step timer and the frame times.
#include "support/test.h"

#include "game/frame_stats.h"
#include "game/script.h"
#include "game/step_timer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define STEP (1.0 / 60)

static MxiScript load(const char *text) {
    MxiScript script;
    assert_ok(mxi_script_load(&script, test_write_text("a.input", text)));
    return script;
}

static void lines_are_read_as_people_save_them(void **state) {
    MxiScript script =
        load("\xEF\xBB\xBF# walk\r\n60\tKEY w Up\r\n\r\n  0 key W down#go\r\n0 key A down\r\n90 END\r\n");
    assert_true(script.count == 3 && script.length == 90);
    assert_true(script.cues[0].event.key == MX_KEY_W && script.cues[0].event.down);
    assert_true(script.cues[1].event.key == MX_KEY_A && script.cues[2].frame == 60);
    mxi_script_free(&script);

    script = load("7 wheel 120\n2 frametime 1/30");
    assert_true(script.length == 8 && script.cues[0].number == 1.0 / 30);
    mxi_script_free(&script);
}

static void a_bad_line_is_reported_by_number(void **state) {
    static const char *const cases[][2] = {
        {"key W down", "the number of an Update"},
        {"-1 end", "from 0 to"},
        {"99999999999 end", "of an Update"},
        {"5", "an event"},
        {"5 key Q sideways", "\"sideways\""},
        {"5 end now", "the end of the line"},
        {"0 version 3", "only up to version 2"},
        {"0 math fast", "\"portable\" or \"system\""},
        {"0 file", "a path"},
        {"0 file saves/a 50%", "two hexadecimal digits"},
        {"0 file saves/a %4g", "two hexadecimal digits"},
        {"0 file saves/a%00b", "zero byte"},
        {"0 folder saves x", "the end of the line"},
        {"2 file saves/a", "must be 0"},
        {"3 seed 1", "must be 0"},
        {"0 seed -1", "whole number"},
        {"1 resize 0 5", "from 1 to 16384"},
        {"1 frametime 1/0", "seconds"},
        {"1 frametime -1", "seconds"},
        {"1 draw 2", "fraction"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxiScript script;
        assert_false(mxi_script_parse(&script, mx_text(test_format("0 text \"a\"\n\n%s\n", cases[i][0])), "a.input"));
        assert_error_contains("a.input:3: ");
        assert_error_contains(cases[i][1]);
    }
}

static void a_long_script_in_any_order_is_sorted(void **state) {
    enum {
        FRAMES = 100000
    };
    char *text = mx_alloc(FRAMES, 64), *end = text;
    for (int i = 0; i < FRAMES; i++) {
        int frame = (int)(i * 7919LL % FRAMES);
        end += sprintf(end, "%d key Space down\n%d key Space up\n", frame, frame);
    }
    MxiScript script;
    assert_ok(mxi_script_parse(&script, mx_text(text), "long"));
    assert_true(script.length == FRAMES && script.count == 2 * FRAMES);
    for (int i = 0; i < script.count; i++)
        assert_true(script.cues[i].frame == i / 2 && script.cues[i].event.down == (i % 2 == 0));
    mxi_script_free(&script);
    mx_free(text);
}

static void damaged_scripts_and_failed_allocations_leak_nothing(void **state) {
    const char *sample = test_read_text(test_source_path("tests/game/data/version-2.input"));
    MxiScript script;
    int failures = 0;
    for (bool parsed = false; !parsed; failures += !parsed) {
        mx_memory_fail_after(failures);
        parsed = mxi_script_parse(&script, mx_text(sample), "sample");
        mx_memory_fail_after(-1);
        mxi_script_free(&script);
    }
    assert_true(failures >= 2);

    MxRandom random = mx_random(1);
    for (int round = 0; round < 3000; round++) {
        char *text = mx_string_copy(sample);
        int size = mx_random_int(&random, 1, (int)strlen(text));
        text[mx_random_int(&random, 0, size)] = "\"\\#/-9e% \n\xE3"[mx_random_int(&random, 0, 11)];
        if (!mxi_script_parse(&script, (MxText){text, (size_t)size}, "damaged")) assert_error_contains("damaged:");
        mxi_script_free(&script);
        mx_free(text);
    }
}

static double seconds;

static double read_seconds(void *user) {
    return seconds;
}

// Like a real system, it wakes late.
static void sleep_late(double time, void *user) {
    seconds += time + 0.0007;
}

static const MxGameClock CLOCK = {read_seconds, sleep_late, NULL};

static int take_frame(MxiStepTimer *timer) {
    mxi_step_timer_wait(timer, STEP);
    return mxi_step_timer_take_steps(timer, STEP, false);
}

static void a_display_near_the_step_gets_one_update_a_frame(void **state) {
    const double rates[] = {59.94, 59.5, 60};
    for (int i = 0; i < MX_COUNT_OF(rates); i++) {
        MxRandom random = mx_random(3);
        MxiStepTimer timer = mxi_step_timer(&CLOCK);
        seconds = 0;
        for (int frame = 1; frame <= 20000; frame++) {
            assert_int_equal(take_frame(&timer), 1);
            seconds += 0.004;
            assert_true(seconds < frame / rates[i]); // no refresh is missed
            seconds = frame / rates[i] + mx_random_float(&random, 0, 0.001f);
        }
    }
}

static void other_displays_keep_real_time(void **state) {
    const double rates[] = {1e6, 144, 75, 50, 30};
    for (int i = 0; i < MX_COUNT_OF(rates); i++) {
        MxiStepTimer timer = mxi_step_timer(&CLOCK);
        int updates = 0;
        seconds = 0;
        while (seconds < 100) {
            updates += take_frame(&timer);
            seconds = ceil((seconds + 0.002) * rates[i]) / rates[i];
        }
        assert_near(updates, 6000, 2);
    }
}

// The caller cannot sleep, and a browser rounds the moments of its frames to a millisecond.
static void a_hosts_frames_get_steady_steps(void **state) {
    const double rates[] = {59.94, 60, 120, 144, 165, 240, 75, 30};
    for (int i = 0; i < MX_COUNT_OF(rates); i++) {
        MxiStepTimer timer = mxi_step_timer(&CLOCK);
        int updates = 0, frames = (int)(rates[i] * 100);
        for (int frame = 0; frame < frames; frame++) {
            seconds = floor(frame / rates[i] * 1000) / 1000;
            int steps = mxi_step_timer_is_due(&timer, STEP) ? mxi_step_timer_take_steps(&timer, STEP, false) : 0;
            if (i < 2) assert_int_equal(steps, 1);
            if (rates[i] == 120) assert_int_equal(steps, frame % 2 == 0);
            if (rates[i] > 60) assert_true(steps <= 1);
            updates += steps;
        }
        assert_near(updates, 6000, 6000 / 64.0);
    }
}

static void quantiles_are_right_to_a_quarter_percent(void **state) {
    static MxiFrameTimes times;
    assert_true(mxi_frame_times_quantile(&times, 0.5) == 0);
    for (int i = 1000; i >= 1; i--) mxi_frame_times_add(&times, i / 10.0);
    assert_near(mxi_frame_times_quantile(&times, 0.5), 50, 50 * 0.0025);
    assert_near(mxi_frame_times_quantile(&times, 0.99), 99, 99 * 0.0025);
}

TEST_MAIN(cmocka_unit_test(lines_are_read_as_people_save_them), cmocka_unit_test(a_bad_line_is_reported_by_number),
          cmocka_unit_test(a_long_script_in_any_order_is_sorted),
          cmocka_unit_test(damaged_scripts_and_failed_allocations_leak_nothing),
          cmocka_unit_test(a_display_near_the_step_gets_one_update_a_frame),
          cmocka_unit_test(other_displays_keep_real_time), cmocka_unit_test(a_hosts_frames_get_steady_steps),
          cmocka_unit_test(quantiles_are_right_to_a_quarter_percent))
