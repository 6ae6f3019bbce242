#include <manx/content/font_asset.h>
#include <manx/graphics/draw_string.h>
#include <manx/math.h>
#include <manx/text.h>

#include "content/damage.h"
#include "content/screen.h"
#include "content/system_fonts.h"

#define WHITE 0xFFFFFFFF
#define BLACK 0x000000FF
#define RED 0xFF0000FF
#define YELLOW 0xFFCC33FF
#define GREETINGS test_source_path("examples/content/languages/greetings.ttf")
#define EMOJI_FONT font_or_skip("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")

#define SHIN "ש"
#define VAV "ו"
#define SEEN "س"
#define LAM "ل"
#define ALEF "ا"
#define ACUTE "\xCC\x81"

static MxSpriteFont load_with(const char *path, MxFontOptions options) {
    MxSpriteFont font = {mx_content_load(content, &MX_ASSET_SCALABLE_FONT, path, &options).id};
    assert_ok(mx_sprite_font_is_valid(font));
    return font;
}

static MxSpriteFont load(const char *path, float size) {
    return load_with(path, (MxFontOptions){.pixel_size = size});
}

static int unload(void **state) {
    mx_content_unload(content);
    return 0;
}

static float width_of(MxSpriteFont font, const char *text) {
    return mx_sprite_font_measure_string(font, text).x;
}

static TestPicture draw_in(MxSpriteFont font, const char *text, float scale, MxColor color) {
    begin_sprites(NULL);
    mx_sprite_batch_draw_text(batch, font, mx_text(text), MX_VEC2_ZERO, color, scale);
    return end_sprites();
}

static TestPicture draw(MxSpriteFont font, const char *text, float scale) {
    return draw_in(font, text, scale, MX_COLOR_WHITE);
}

static MxRect ink_of(TestPicture picture) {
    MxRect ink = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        MxRect pixel = {i % WIDTH, i / WIDTH, 1, 1};
        if (picture.rgba[4 * i] > 127) ink = ink.width ? mx_rect_union(ink, pixel) : pixel;
    }
    return ink;
}

static int count_greys(TestPicture picture) {
    return WIDTH * HEIGHT - test_count_pixels(picture, WHITE, 16) - test_count_pixels(picture, BLACK, 16);
}

static void text_is_as_sharp_at_any_scale_as_a_font_of_that_size(void **state) {
    MxSpriteFont small = load(GREETINGS, 10);
    TestPicture large = draw(load(GREETINGS, 80), "Hel", 1);
    assert_int_equal(test_count_differences(draw(small, "Hel", 8), large, 0), 0);
    int greys = count_greys(large);
    MxRect ink = ink_of(large);
    assert_true(greys > 0 && count_greys(draw(mx_content_load_font(content, GREETINGS, 10), "Hel", 8)) > 4 * greys);

    MxMatrix zoom = mx_matrix_create_scale(mx_vec3(4.01f, 4.01f, 1));
    begin_sprites(&(MxSpriteBatchDesc){.transform_matrix = &zoom});
    mx_sprite_batch_draw_text(batch, small, mx_text("Hel"), MX_VEC2_ZERO, MX_COLOR_WHITE, 2);
    TestPicture zoomed = end_sprites();
    assert_true(count_greys(zoomed) < 2 * greys);
    assert_near(mx_rect_right(ink_of(zoomed)), mx_rect_right(ink), 1);
    assert_near(width_of(small, "Hel\r\nl"), 6.6 + 5.6 + 2.4, 0.05);
}

static void a_zoom_stays_within_its_textures_and_a_steady_frame_allocates_nothing(void **state) {
    MxSpriteFont font = load(GREETINGS, 40);
    MxRect ink = ink_of(draw(font, "Hello", 1));
    // Each of these sizes takes a quarter of the limit.
    for (int i = 0; i < 6; i++) draw(font, "O", 35 + (float)i);
    assert_true(mx_rect_equals(ink_of(draw(font, "Hello", 1)), ink));
    uint64_t allocations = mx_memory_allocation_count();
    draw(font, "Hello", 1);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    const float extremes[] = {0, 1e-20f, 1e20f, INFINITY, NAN, -1};
    for (int i = 0; i < MX_COUNT_OF(extremes); i++) draw(font, "l", extremes[i]);
    assert_string_equal(test_log(), "");
}

static void an_outline_scales_with_the_text(void **state) {
    MxSpriteFont font = load(GREETINGS, 20);
    TestPicture plain = draw(font, " l", 4);
    assert_ok(mx_sprite_font_set_outline(font, 1.5f, MX_COLOR_RED));
    TestPicture outlined = draw(font, " l", 4);
    assert_true(mx_rect_equals(ink_of(outlined), mx_rect_inflate(ink_of(plain), 6, 6)));
    assert_int_equal(test_count_pixels(outlined, WHITE, 0), test_count_pixels(plain, WHITE, 0));
    assert_true(test_count_pixels(outlined, RED, 0) > 600);
    assert_ok(mx_sprite_font_set_outline(font, 9, MX_COLOR_RED));
    assert_int_equal(test_pixel(draw(font, "o", 4), 23, 59), RED); // the middle of the letter
}

static void styles_and_spacing_apply(void **state) {
    MxRect upright = ink_of(draw(load(GREETINGS, 72), "l", 1));
    MxSpriteFont bold = load_with(GREETINGS, (MxFontOptions){72, MX_FONT_STYLE_BOLD, .spacing = 5});
    assert_int_equal(ink_of(draw(bold, "l", 1)).width, upright.width + 3);
    assert_near(width_of(bold, "ll"), 2 * (0.24 * 72 + 3) + 5, 0.05);
    MxSpriteFont hard = load_with(GREETINGS, (MxFontOptions){72, MX_FONT_STYLE_ITALIC | MX_FONT_STYLE_NO_ANTIALIASING});
    TestPicture slanted = draw(hard, "l", 1);
    assert_true(ink_of(slanted).width > upright.width + 8 && count_greys(slanted) == 0);
}

static void emoji_keep_their_colours_and_fade_with_the_text(void **state) {
    MxSpriteFont font = load(GREETINGS, 60);
    int face = test_count_pixels(draw_in(font, "🙂", 1, MX_COLOR_BLUE), YELLOW, 1);
    assert_in_range(face, 1400, 1900);
    assert_true(test_count_pixels(draw_in(font, "🙂", 1, mx_color(0, 0, 0, 128)), 0x80661AFF, 1) >= face);
}

static void fallbacks_fill_in_and_emoji_prefer_colour(void **state) {
    MxSpriteFont font = load(GREETINGS, 40);
    assert_near(width_of(font, "Z" ACUTE "\xFF\xE2\x80\x8B"), 2 * width_of(font, "?"), 0);
    MxSpriteFont pixels = mx_device_default_font(device);
    mx_sprite_font_set_fallback(font, pixels);
    assert_near(width_of(font, "Zl"), width_of(pixels, "Z") + width_of(font, "l"), 1);
    assert_int_equal(mx_rect_bottom(ink_of(draw(font, "Z", 1))), 40);

    MxSpriteFont latin = load(LATIN_FONT, 40); // which has a plain heart of its own
    mx_sprite_font_set_fallback(latin, font);
    assert_true(test_count_pixels(draw(latin, "❤", 1), WHITE, 0) > 300);
    assert_true(test_count_pixels(draw(latin, "❤\xEF\xB8\x8F", 1), 0xFF3366FF, 1) > 300);
}

static void a_font_of_colour_bitmaps_is_scaled(void **state) {
    MxSpriteFont font = load(EMOJI_FONT, 20);
    TestPicture small = draw(font, "🟥", 1);
    if (strstr(test_log(), "does not read PNG")) skip();
    assert_in_range(ink_of(small).width, 20, 25);
    assert_near(ink_of(draw(font, "🟥", 3)).width, 3 * ink_of(small).width, 3);
    assert_near(width_of(font, "🟥"), 25, 0.2);
    if (mx_scalable_font_can_shape()) assert_near(width_of(font, "👩\xE2\x80\x8D🚀👍🏽🇯🇵"), 3 * 25, 0.6);
}

// Whether a text looks like these pieces, drawn from left to right.
#define assert_looks_like(font, text, ...) \
    assert_int_equal(count_differences(font, text, (const char *[]){__VA_ARGS__, NULL}), 0)

static int count_differences(MxSpriteFont font, const char *text, const char *const *pieces) {
    TestPicture whole = draw(font, text, 1);
    begin_sprites(NULL);
    for (float x = 0; *pieces; x += roundf(width_of(font, *pieces++)))
        mx_sprite_batch_draw_string(batch, font, *pieces, mx_vec2(x, 0), MX_COLOR_WHITE);
    return test_count_differences(end_sprites(), whole, 0);
}

static void right_to_left_text_is_reordered(void **state) {
    MxSpriteFont font = load(GREETINGS, 50); // at which every advance is whole
    if (!mx_scalable_font_can_shape()) {
        assert_looks_like(font, SHIN VAV, SHIN, VAV);
        assert_contains(test_log(), "needs HarfBuzz");
        return;
    }
    assert_looks_like(font, SHIN VAV "!", "!", VAV, SHIN);
    assert_looks_like(font, "l" SHIN VAV "!", "l", VAV, SHIN, "!");
    assert_looks_like(font, SHIN "(le)" VAV, VAV, "(", "l", "e", ")", SHIN);

    // The second line has the direction of its paragraph, though it starts in Latin.
    begin_sprites(NULL);
    mx_sprite_batch_draw_string_aligned(batch, font, SHIN SHIN SHIN SHIN " He!", mx_rect(0, -65, WIDTH, 0),
                                        MX_COLOR_WHITE, 1, MX_TEXT_ALIGN_BY_DIRECTION);
    TestPicture wrapped = end_sprites();
    begin_sprites(NULL);
    mx_sprite_batch_draw_string(batch, font, "!He", mx_vec2(WIDTH - 74, 0), MX_COLOR_WHITE);
    assert_int_equal(test_count_differences(end_sprites(), wrapped, 0), 0);
}

static void letters_join_and_marks_find_their_places(void **state) {
    if (!mx_scalable_font_can_shape()) skip();
    MxSpriteFont font = load(GREETINGS, 50);
    assert_near(width_of(font, SEEN), 47, 0);
    assert_near(width_of(font, SEEN LAM ALEF), 30.5 + 26.5, 0); // a first form, and a ligature
    assert_near(width_of(font, SEEN "\xE2\x80\x8C" LAM), 47 + 28, 0);
    int over_small = ink_of(draw(font, "a" ACUTE, 1)).y;
    assert_near(ink_of(draw(font, "O" ACUTE, 1)).y, over_small - 10.5, 1);
}

static void lines_wrap_between_whole_letters(void **state) {
    MxSpriteFont font = load(GREETINGS, 50);
    const char *const lines[] = {"Hello", "a" ACUTE "a" ACUTE "a" ACUTE "a" ACUTE, "a" ACUTE " l", "", "O"};
    MxText rest = mx_text(test_format("Hello %s%s\r\n\nO", lines[1], lines[2])), line;
    for (int i = 0; i < MX_COUNT_OF(lines); i++)
        assert_true(mx_sprite_font_next_line(font, &rest, 120, &line) && mx_text_equals(line, lines[i]));
    assert_near(mx_sprite_font_measure_wrapped(font, "HO", 1).y, 2 * 65, 0);

    char long_word[1001] = "";
    rest = mx_text(memset(long_word, 'l', 1000));
    assert_true(mx_sprite_font_next_line(font, &rest, 700 * 12, &line));
    assert_int_equal(line.size, 700);
}

static void write_description(int points) {
    test_write_text("assets/title.spritefont", test_format("<XnaContent><Asset><FontName>own</FontName><Size>%d</Size>"
                                                           "</Asset></XnaContent>",
                                                           points));
}

static void a_description_is_read_and_reloaded(void **state) {
    MxBytes file;
    assert_ok(mx_file_read(GREETINGS, SIZE_MAX, &file));
    write_asset("own.ttf", file);
    mx_bytes_free(&file);
    write_description(75);
    MxSpriteFont font = mx_content_load_scalable_font(content, "title", 0);
    assert_near(width_of(font, "l"), 24, 0);
    write_description(150);
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_near(width_of(font, "l"), 48, 0);
    test_write_text("assets/broken.ttf", "OTTO and no more");
    assert_false(mx_sprite_font_is_valid(mx_content_load_scalable_font(content, "broken", 0)));
    assert_error_contains("broken.ttf: damaged font");
}

static bool attempt(MxBytes file) {
    MxSpriteFont font = mx_scalable_font_create(device, file, "damaged", NULL);
    if (font.id == 0) return false;
    mx_sprite_font_set_outline(font, 1, MX_COLOR_RED);
    assert_ok(mx_sprite_batch_begin(batch, NULL));
    mx_sprite_batch_draw_string(batch, font, "O" ACUTE "🙂" SEEN LAM ALEF, MX_VEC2_ZERO, MX_COLOR_WHITE);
    mx_sprite_batch_end(batch);
    mx_sprite_font_destroy(font);
    return true;
}

static void damage_and_failed_allocations_are_survived(void **state) {
    MxBytes file;
    assert_ok(mx_file_read(GREETINGS, SIZE_MAX, &file) && attempt(file));
    check_failed_allocations(attempt, file);
    check_damage(attempt, file, 40);
    mx_bytes_free(&file);
}

static void the_example_changes_language(void **state) {
    TestPlay first = TEST_PLAY("3 end\n", "example-languages");
    TestPlay second = TEST_PLAY("0 key Space down\n3 end\n", "example-languages");
    assert_true(test_count_pixels(first.picture, YELLOW, 1) > 5000);
    assert_true(test_count_pixels(second.picture, 0xFF3366FF, 1) > 5000);
}

static void the_tool_draws_a_scalable_sample(void **state) {
    const char *out = test_temp_path("sample.png");
    assert_int_equal(TEST_RUN("manx", "render", GREETINGS, out, "--scalable", "--text", "❤").status, 0);
    assert_true(test_count_pixels(test_read_png(out), 0xFF3366FF, 1) > 100);
}

#define TEST(function) cmocka_unit_test_teardown(function, unload)
TEST_MAIN_WITH(open_screen, close_screen, TEST(text_is_as_sharp_at_any_scale_as_a_font_of_that_size),
               TEST(a_zoom_stays_within_its_textures_and_a_steady_frame_allocates_nothing),
               TEST(an_outline_scales_with_the_text), TEST(styles_and_spacing_apply),
               TEST(emoji_keep_their_colours_and_fade_with_the_text), TEST(fallbacks_fill_in_and_emoji_prefer_colour),
               TEST(a_font_of_colour_bitmaps_is_scaled), TEST(right_to_left_text_is_reordered),
               TEST(letters_join_and_marks_find_their_places), TEST(lines_wrap_between_whole_letters),
               TEST(a_description_is_read_and_reloaded), TEST(damage_and_failed_allocations_are_survived),
               TEST(the_example_changes_language), TEST(the_tool_draws_a_scalable_sample))
