// The screen stack, and the kit's drawing as the menus example shows it.
#include "support/test.h"

#include <manx/graphics.h>
#include <manx/ui.h>

#include <stdlib.h>

static const uint32_t ACCENT = 0xFFB848FF, HIGHLIGHT = 0x2C364EFF;
static const char *calls;
static MxScreenStack *stack;

static void note(const char *what, const void *name) {
    calls = test_format("%s%s%s ", calls, what, (const char *)name);
}

static void activated(MxGame *game, void *user) {
    note("+", user);
}

static void deactivated(MxGame *game, void *user) {
    note("-", user);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    note("u", user);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    note("d", user);
}

static MxScreen screen(const char *name, bool is_overlay) {
    return (MxScreen){name, (void *)name, is_overlay, activated, deactivated, update, draw};
}

static void open_pause(MxGame *game, MxGameTime time, void *user) {
    MxScreen pause = screen("P", true);
    mx_screen_stack_push(stack, &pause);
}

static void frame(void) {
    mx_screen_stack_update(stack, (MxGameTime){0});
    mx_screen_stack_draw(stack, (MxGameTime){0});
}

static void the_top_screen_updates_and_overlays_show_what_is_below(void **state) {
    calls = "";
    stack = mx_screen_stack_create(NULL);
    MxScreen title = screen("T", false), game = screen("G", false);
    game.update = open_pause;
    frame();
    mx_screen_stack_push(stack, &title);
    mx_screen_stack_push(stack, &game);
    frame();
    frame();
    assert_string_equal(calls, "+T -T +G -G +P dG dP uP dG dP ");

    calls = "";
    assert_ok(mx_screen_stack_pop(stack));
    mx_screen_stack_replace(stack, &title);
    assert_int_equal(mx_screen_stack_count(stack), 2);
    mx_screen_stack_reset(stack, NULL);
    assert_string_equal(calls, "-P +G -G +T -T ");
    assert_null(mx_screen_stack_top(stack));
    assert_false(mx_screen_stack_pop(stack));

    for (int i = 0; i < MX_SCREEN_STACK_MAX_COUNT; i++) assert_ok(mx_screen_stack_push(stack, &title));
    assert_false(mx_screen_stack_push(stack, &game));
    assert_string_equal(mx_screen_stack_top(stack)->name, "T");
    mx_screen_stack_destroy(stack);
}

// A script that taps these keys, one a frame.
static const char *taps(const char *keys) {
    const char *script = "";
    MxText rest = mx_text(keys), key;
    for (int i = 0; mx_text_next_word(&rest, &key); i++) {
        script =
            test_format("%s%d key %.*s down\n%d key %.*s up\n", script, i, MX_TEXT_ARGS(key), i, MX_TEXT_ARGS(key));
    }
    return test_format("%s20 end\n", script);
}

static void a_slider_fills_with_its_value(void **state) {
    TestPlay before = TEST_PLAY(taps("Down Enter"), "example-menus");
    TestPlay after = TEST_PLAY(taps("Down Enter Right Right Right Right"), "example-menus");
    assert_string_equal(test_json_string(after.state, "screen"), "options");
    assert_true(test_count_pixels(before.picture, HIGHLIGHT, 0) > 10000);
    // A fifth of a 246-pixel travel, 4 pixels tall.
    assert_near(test_count_pixels(after.picture, ACCENT, 0) - test_count_pixels(before.picture, ACCENT, 0), 197, 4);
}

static void f3_shows_and_hides_the_overlay(void **state) {
    TestPicture plain = TEST_PLAY(taps(""), "example-menus").picture;
    assert_true(test_count_differences(plain, TEST_PLAY(taps("F3"), "example-menus").picture, 0) > 20000);
    assert_int_equal(test_count_differences(plain, TEST_PLAY(taps("F3 F3"), "example-menus").picture, 0), 0);
}

static void a_rebound_key_works_in_the_next_run(void **state) {
    setenv("MANX_STORAGE_DIR", test_temp_path("storage"), 1);
    TEST_PLAY(taps("Down Enter Down Down Down Enter I Escape"), "example-menus");
    TestPlay play = TEST_PLAY("0 key Enter down\n1 key I down\n31 end\n", "example-menus");
    unsetenv("MANX_STORAGE_DIR");
    assert_near(test_json_element(play.state, "position", 1), 250, 0.01);
}

static void a_textured_panel_keeps_its_corners(void **state) {
    MxDevice *device = mx_device_create(&(MxDeviceDesc){.width = 20, .height = 10});
    assert_ok(device);
    MxColor texels[9], pixels[10][20];
    for (int i = 0; i < 9; i++) texels[i] = mx_color(i * 30, 0, 0, 255);
    MxUiTheme theme = mx_ui_theme_default();
    theme.panel_texture = mx_texture_create(device, &(MxTextureDesc){.width = 3, .height = 3, .pixels = texels});
    theme.panel_corner = 1;
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.clamp_to_source = true});
    mx_ui_draw_panel(batch, &theme, mx_rect(0, 0, 20, 10), 2);
    assert_ok(mx_sprite_batch_end(batch) && mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
    for (int y = 0; y < 10; y++) {
        for (int x = 0; x < 20; x++)
            assert_int_equal(pixels[y][x].r, 30 * (((y >= 2) + (y >= 8)) * 3 + (x >= 2) + (x >= 18)));
    }
    mx_device_destroy(device);
}

TEST_MAIN(cmocka_unit_test(the_top_screen_updates_and_overlays_show_what_is_below),
          cmocka_unit_test(a_slider_fills_with_its_value), cmocka_unit_test(f3_shows_and_hides_the_overlay),
          cmocka_unit_test(a_rebound_key_works_in_the_next_run), cmocka_unit_test(a_textured_panel_keeps_its_corners))
