// The profiler's tree. No test here depends on how long anything takes.
#include "support/test.h"

#include <manx/platform/profile.h>

// Each zone as depth, name and calls.
static const char *tree(void) {
    const char *text = "";
    for (int i = 0; i < mx_profile_zone_count(); i++) {
        MxProfileZone zone = mx_profile_zone(i);
        text = test_format("%s%d%s%d ", text, zone.depth, zone.name, zone.calls);
    }
    return text;
}

static void restart(void) {
    mx_profile_set_enabled(false);
    mx_profile_set_enabled(true);
    mx_profile_end_frame();
}

static void leave_early(void) {
    MX_PROFILE("left") return;
}

static void zones_nest_and_add_up(void **state) {
    mx_profile_set_enabled(true);
    MX_PROFILE("too soon") mx_profile_end_frame();
    MX_PROFILE("a") {
        for (int i = 0; i < 3; i++) MX_PROFILE("b") MX_PROFILE("a") continue;
    }
    MX_PROFILE("c") leave_early();
    int zone = mx_profile_begin("a");
    mx_profile_begin("d");
    mx_profile_end(zone);
    mx_profile_end(zone);
    mx_profile_end(-5);
    mx_profile_begin("open");
    mx_profile_end_frame();
    assert_string_equal(tree(), "0a2 1b3 2a3 1d1 0c1 1left1 0open1 ");
    MxProfileZone outer = mx_profile_zone(0);
    float ms = outer.ms[MX_PROFILE_HISTORY - 1];
    assert_true(ms >= mx_profile_zone(1).peak_ms && outer.mean_ms == ms && outer.peak_ms == ms);

    mx_profile_end_frame();
    outer = mx_profile_zone(0);
    assert_true(outer.calls == 0 && outer.ms[MX_PROFILE_HISTORY - 2] == ms && outer.mean_ms == ms / 2);
    mx_profile_set_enabled(false);
    assert_string_equal(tree(), "");
}

static void names_and_zones_are_limited(void **state) {
    restart();
    for (int i = 0; i < 2; i++) mx_profile_end(mx_profile_begin("012345678901234567890123456789é"));
    mx_profile_end_frame();
    assert_string_equal(tree(), "00123456789012345678901234567892 ");
    restart();
    for (int i = 0; i < 100; i++) mx_profile_begin("deep");
    mx_profile_end_frame();
    assert_int_equal(mx_profile_zone_count(), MX_PROFILE_MAX_ZONES);
    assert_int_equal(mx_profile_zone(MX_PROFILE_MAX_ZONES - 1).depth, MX_PROFILE_MAX_ZONES - 1);
    mx_profile_set_enabled(false);
}

TEST_MAIN(cmocka_unit_test(zones_nest_and_add_up), cmocka_unit_test(names_and_zones_are_limited))
