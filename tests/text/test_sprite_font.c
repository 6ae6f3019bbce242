#include <manx/graphics/draw_string.h>
#include <manx/math/math_helper.h>

#include "content/damage.h"
#include "content/screen.h"

#define WHITE 0xFFFFFFFF
#define BLACK 0x000000FF

#define assert_size(size, width, height) (assert_near((size).x, width, 0), assert_near((size).y, height, 0))

// 'a' is a 2x2 block that overhangs on both sides; 'b' is a 3x1 bar with room on both. Lines are 10 apart.
static MxSpriteFont create_fixed_font(void) {
    static const MxGlyph glyphs[] = {{'b', {0, 0, 3, 1}, {0, 7, 3, 12}, 1, 3, 2},
                                     {'a', {0, 0, 2, 2}, {0, 4, 2, 10}, -1, 2, -1}};
    uint32_t texels[3 * 2];
    memset(texels, 0xFF, sizeof texels);
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){.width = 3, .height = 2, .pixels = texels});
    return mx_sprite_font_create(
        device, &(MxSpriteFontDesc){texture, glyphs, 2, .line_spacing = 10, .ascent = 8, .spacing = 3});
}

typedef struct Blocks {
    int side, rendered, destroyed;
} Blocks;

// Every character but '#' is a block, one pixel narrower than its advance; a space has no picture.
static bool render_block(void *user, uint32_t character, MxGlyphBitmap *bitmap) {
    static uint8_t coverage[90 * 90];
    Blocks *blocks = user;
    blocks->rendered++;
    memset(coverage, character < 0x100 ? 255 : (int)(character & 0xFF), sizeof coverage);
    int side = character == ' ' ? 0 : blocks->side;
    *bitmap = (MxGlyphBitmap){.width = side, .height = side, .advance = blocks->side + 1, .coverage = coverage};
    return character != '#';
}

static int kern_blocks(void *user, uint32_t first, uint32_t second) {
    return first == 'A' && second == 'V' ? -4 : 0;
}

static void destroy_blocks(void *user) {
    ((Blocks *)user)->destroyed++;
}

static MxSpriteFont create_block_font(Blocks *blocks) {
    MxGlyphSource source = {blocks, render_block, kern_blocks, destroy_blocks};
    return mx_sprite_font_create(
        device, &(MxSpriteFontDesc){.source = source, .line_spacing = blocks->side + 1, .ascent = blocks->side});
}

static void an_outline_surrounds_a_bitmap_glyph(void **state) {
    MxSpriteFont font = create_fixed_font();
    assert_false(mx_sprite_font_set_outline(font, MX_FONT_MAX_OUTLINE_WIDTH + 1, MX_COLOR_RED));
    assert_ok(mx_sprite_font_set_outline(font, 1, MX_COLOR_RED));
    begin_sprites(&(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    mx_sprite_batch_draw_text(batch, font, mx_text("a"), mx_vec2(10, 10), MX_COLOR_WHITE, 2);
    TestPicture picture = end_sprites();
    assert_int_equal(test_count_pixels(picture, WHITE, 0), 4 * 4);
    assert_int_equal(test_count_pixels(picture, 0xFF0000FF, 0), 8 * 8 - 4 * 4);
    assert_size(mx_sprite_font_measure_string(font, "a"), 2, 10);
}

static void text_is_measured_as_in_xna(void **state) {
    MxSpriteFont font = create_fixed_font();
    assert_size(mx_sprite_font_measure_string(font, ""), 0, 0);
    assert_size(mx_sprite_font_measure_string(font, "a"), 2, 10); // overhangs at the ends do not count
    assert_size(mx_sprite_font_measure_string(font, "b"), 6, 12);
    assert_size(mx_sprite_font_measure_string(font, "aba"), 2 - 1 + 3 + 6 + 3 - 1 + 2, 12);
    assert_size(mx_sprite_font_measure_string(font, "b\r\na\n"), 6, 30);
    assert_size(mx_sprite_font_measure_string(font, "\xEF\xBB\xBF"
                                                    "a"),
                2, 10);
    mx_sprite_font_set_spacing(font, 0.5f);
    mx_sprite_font_set_line_spacing(font, 20);
    assert_size(mx_sprite_font_measure_string(font, "bb\nb"), 12.5, 40);
    assert_int_equal(mx_sprite_font_character_count(font), 2);
    assert_int_equal(mx_sprite_font_character(font, 0), 'a');
    mx_sprite_font_destroy(font);
}

static void a_missing_character_is_reported_or_replaced(void **state) {
    MxSpriteFont font = create_fixed_font();
    assert_size(mx_sprite_font_measure_string(font, "aé"), 2, 10);
    assert_contains(test_log(), "no glyph for U+00E9");
    assert_false(mx_sprite_font_set_default_character(font, 'z'));
    assert_ok(mx_sprite_font_set_default_character(font, 'b'));
    assert_size(mx_sprite_font_measure_string(font, "\xFF"), 6, 12);
    mx_sprite_font_destroy(font);
    assert_size(mx_sprite_font_measure_string(font, "a"), 0, 0);
    assert_error_contains("destroyed");
    assert_false(mx_sprite_font_is_valid(mx_sprite_font_create(device, NULL)));
}

static TestPicture draw_transformed(MxSpriteFont font, float rotation, unsigned effects) {
    begin_sprites(&(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    MxVec2 middle = mx_vec2_scale(mx_sprite_font_measure_string(font, "ab\nba"), 0.5f);
    mx_sprite_batch_draw_string_transformed(batch, font, "ab\nba", mx_vec2(WIDTH / 2.0f, HEIGHT / 2.0f), MX_COLOR_WHITE,
                                            rotation, middle, mx_vec2(4, 2), effects, 0);
    return end_sprites();
}

static void glyphs_land_on_their_pixels_and_flips_mirror_the_whole(void **state) {
    MxSpriteFont font = create_fixed_font();
    begin_sprites(NULL);
    mx_sprite_batch_draw_string(batch, font, "ab\nb", mx_vec2(10, 20), MX_COLOR_WHITE);
    TestPicture picture = end_sprites();
    assert_int_equal(test_count_pixels(picture, WHITE, 0), 4 + 3 + 3);
    const int corners[][2] = {{10, 24}, {11, 25}, {15, 27}, {17, 27}, {11, 37}, {13, 37}};
    for (int i = 0; i < MX_COUNT_OF(corners); i++)
        assert_int_equal(test_pixel(picture, corners[i][0], corners[i][1]), WHITE);

    for (unsigned effects = 1; effects <= 3; effects++) {
        TestPicture plain = draw_transformed(font, 0, 0), flipped = draw_transformed(font, 0, effects);
        assert_int_equal(test_count_pixels(plain, WHITE, 0), 8 * 14);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                assert_int_equal(test_pixel(flipped, x, y),
                                 test_pixel(plain, effects & 1 ? WIDTH - 1 - x : x, effects & 2 ? HEIGHT - 1 - y : y));
            }
        }
    }
    assert_int_equal(test_count_differences(draw_transformed(font, MX_PI, 0), draw_transformed(font, 0, 3), 0), 0);
    mx_sprite_font_destroy(font);
}

static void a_source_is_asked_once_and_pages_are_added_in_mid_batch(void **state) {
    Blocks blocks = {.side = 90};
    MxSpriteFont font = create_block_font(&blocks);
    for (int round = 0; round < 2; round++) {
        begin_sprites(NULL);
        for (uint32_t i = 255; i > 255 - WIDTH; i--) {
            char text[8] = "#";
            mx_utf8_encode(0x4E00 + i, text + 1);
            mx_sprite_batch_draw_string(batch, font, text, mx_vec2((float)(255 - i), 0), MX_COLOR_WHITE);
        }
        TestPicture picture = end_sprites();
        assert_int_equal(test_pixel(picture, 0, 89), WHITE);
        assert_int_equal(test_pixel(picture, 0, 90), BLACK);
        assert_int_equal(blocks.rendered, WIDTH + 1);
    }
    begin_sprites(NULL);
    mx_sprite_batch_draw_string(batch, font, "\xE4\xB9\xA0", MX_VEC2_ZERO, MX_COLOR_WHITE); // the last, U+4E60
    assert_int_equal(test_count_pixels(end_sprites(), 0x606060FF, 0), 90 * 90);
    assert_size(mx_sprite_font_measure_string(font, "AVA"), 3 * 91 - 4, 91);
    mx_sprite_font_destroy(font);
    assert_int_equal(blocks.destroyed, 1);
}

static void a_fallback_stands_on_the_same_baseline(void **state) {
    Blocks blocks = {.side = 3};
    MxSpriteFont font = create_fixed_font(), fallback = create_block_font(&blocks);
    assert_ok(mx_sprite_font_set_fallback(font, fallback));
    assert_false(mx_sprite_font_set_fallback(fallback, font));
    assert_false(mx_sprite_font_has_character(font, 'z'));
    begin_sprites(NULL);
    mx_sprite_batch_draw_string(batch, font, "z", MX_VEC2_ZERO, MX_COLOR_WHITE);
    TestPicture picture = end_sprites();
    assert_int_equal(test_pixel(picture, 0, 7), WHITE);
    assert_int_equal(test_pixel(picture, 0, 8), BLACK);
    mx_sprite_font_destroy(fallback);
    assert_size(mx_sprite_font_measure_string(font, "z"), 0, 10);
    mx_sprite_font_destroy(font);
}

static int kern_every_pair(void *user, uint32_t first, uint32_t second) {
    return first == 'W' ? (int)second + 20 : (int)((first * 7 + second) % 3) - 1;
}

// More characters than kerning is kept for, of every length, some of which share their low bits.
static uint32_t varied_character(int i) {
    static const uint32_t FIRST[] = {'$', 0x424, 0x824, 0x1F024};
    return FIRST[i % 4] + (uint32_t)(i * 5 % 89);
}

static void a_line_is_the_same_however_much_the_font_remembers(void **state) {
    Blocks blocks = {.side = 2};
    MxSpriteFont font = mx_sprite_font_create(
        device,
        &(MxSpriteFontDesc){.source = {&blocks, render_block, kern_every_pair}, .line_spacing = 3, .ascent = 2});
    char text[4 * 800 + 1] = "", *end = text;
    int width = 0;
    for (int i = 0; i < 800; i++) {
        end += mx_utf8_encode(varied_character(i), end);
        width += 3 + (i ? kern_every_pair(NULL, varied_character(i - 1), varied_character(i)) : 0);
    }
    for (int round = 0; round < 2; round++) {
        assert_size(mx_sprite_font_measure_string(font, text), width, 3);
        assert_size(mx_sprite_font_measure_string(font, "WkWl"), 4 * 3 + 127 + kern_every_pair(NULL, 'k', 'W') + 128,
                    3);
    }
    assert_int_equal(blocks.rendered, 4 * 89);
    for (int i = 1; i < mx_sprite_font_character_count(font); i++)
        assert_true(mx_sprite_font_character(font, i - 1) < mx_sprite_font_character(font, i));
    // Having a glyph does not make a character visible, and bytes that are not UTF-8 are not Latin-1.
    assert_true(mx_sprite_font_has_character(font, '\r') && mx_sprite_font_has_character(font, '\n'));
    assert_size(mx_sprite_font_measure_string(font, "a\r\na"), 3, 6);
    MxVec2 replaced = mx_sprite_font_measure_string(font, "W\xEF\xBF\xBD");
    assert_true(mx_sprite_font_measure_string(font, "W\xC3\xA9").x < replaced.x);
    assert_size(mx_sprite_font_measure_string(font, "W\xE9"), replaced.x, 3);
    mx_sprite_font_destroy(font);
}

static void a_long_line_crosses_pages_and_fonts_in_every_sort_mode(void **state) {
    Blocks blocks = {.side = 80}; // nine to the first page, whose size follows the line spacing
    MxSpriteFont font = create_fixed_font();
    MxSpriteFont fallback = mx_sprite_font_create(
        device, &(MxSpriteFontDesc){.source = {&blocks, render_block}, .line_spacing = 1, .ascent = 80});
    char text[400] = "";
    for (int i = 0; i < 399; i++) text[i] = i % 200 == 150 ? 'b' : i % 7 == 6 ? ' ' : (char)('c' + i % 20);
    assert_ok(mx_sprite_font_set_fallback(font, fallback));
    mx_sprite_font_set_spacing(font, -1);
    for (MxSpriteSortMode mode = 0; mode <= MX_SPRITE_SORT_MODE_FRONT_TO_BACK; mode++) {
        // Each block is a pixel, and each row shows the next part of the line.
        begin_sprites(&(MxSpriteBatchDesc){.sort_mode = mode, .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
        for (int row = 0; row < 3; row++)
            mx_sprite_batch_draw_text(batch, font, mx_text(text), mx_vec2(-row * WIDTH, row + 1), MX_COLOR_WHITE,
                                      1 / 80.0f);
        TestPicture picture = end_sprites();
        for (int i = 0, x = 0; i < 399; i++) {
            if (text[i] == 'b') continue; // it is too small to move the others by half a pixel
            assert_int_equal(test_pixel(picture, x % WIDTH, x / WIDTH), text[i] == ' ' ? BLACK : WHITE);
            x++;
        }
    }
    mx_sprite_font_destroy(fallback);
    mx_sprite_font_destroy(font);
}

static void lines_wrap_where_a_reader_expects(void **state) {
    const char *const cases[][2] = {
        {"one two three", "one|two|three|"},
        {"ab cd   ef", "ab cd|ef|"},
        {"  ab\r\n\ncd\n", "  ab||cd|"},
        {"abcdefghijkl m", "abcde|fghij|kl m|"},
        {"re-enter", "re-|enter|"},
        {"x 10-20", "x|10-20|"},
        {"ab c\xC2\xA0"
         "de",
         "ab|c\xC2\xA0"
         "de|"},
        {"吾輩は猫だ。名前", "吾輩は猫|だ。名前|"},
        {"あいうえ「お」", "あいうえ|「お」|"},
    };
    Blocks blocks = {.side = 9};
    MxSpriteFont font = create_block_font(&blocks);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const char *joined = "";
        for (MxText rest = mx_text(cases[i][0]), line; mx_sprite_font_next_line(font, &rest, 50, &line);) {
            joined = test_format("%s%.*s|", joined, MX_TEXT_ARGS(line));
        }
        assert_string_equal(joined, cases[i][1]);
    }
    assert_size(mx_sprite_font_measure_wrapped(font, "abc", 1), 10, 30);
    assert_size(mx_sprite_font_measure_wrapped(font, "abc de\nf", 0), 60, 20);

    begin_sprites(NULL);
    mx_sprite_batch_draw_string_aligned(batch, font, "abc d", mx_rect(10, 10, 70, 80), MX_COLOR_WHITE, 2,
                                        MX_TEXT_ALIGN_RIGHT | MX_TEXT_ALIGN_MIDDLE);
    TestPicture aligned = end_sprites();
    begin_sprites(NULL);
    mx_sprite_batch_draw_text(batch, font, mx_text("abc"), mx_vec2(20, 30), MX_COLOR_WHITE, 2);
    mx_sprite_batch_draw_format(batch, font, mx_vec2(60, 50), MX_COLOR_WHITE, 2, "%c", 'd');
    assert_int_equal(test_count_differences(aligned, end_sprites(), 0), 0);
    mx_sprite_font_destroy(font);
}

static void the_built_in_font_has_latin_1_and_is_crisp(void **state) {
    MxSpriteFont font = mx_device_default_font(device);
    assert_int_equal(mx_device_default_font(device).id, font.id);
    const char *others = "←↑→↓‘’“”–—…€�";
    uint32_t character;
    for (MxText rest = mx_text(others); mx_text_next_codepoint(&rest, &character);) {
        assert_true(mx_sprite_font_has_character(font, character));
    }
    for (character = ' '; character <= 0xFF; character++) {
        bool is_printable = character < 0x7F || (character > 0xA0 && character != 0xAD);
        assert_int_equal(mx_sprite_font_has_character(font, character), is_printable);
    }
    for (int i = 1; i < mx_sprite_font_character_count(font); i++) {
        char text[5] = "";
        mx_utf8_encode(mx_sprite_font_character(font, i), text);
        begin_sprites(NULL);
        mx_sprite_batch_draw_string(batch, font, text, MX_VEC2_ZERO, MX_COLOR_WHITE);
        assert_true(test_count_pixels(end_sprites(), WHITE, 0) > 0);
    }
    for (int scale = 1; scale <= 8; scale++) {
        begin_sprites(NULL);
        mx_sprite_batch_draw_text(batch, font, mx_text("TÉ"), mx_vec2(3, 0), MX_COLOR_WHITE, (float)scale);
        TestPicture picture = end_sprites();
        assert_int_equal(test_count_pixels(picture, WHITE, 0), (11 + 18 + 2) * scale * scale);
        assert_int_equal(test_count_pixels(picture, WHITE, 0) + test_count_pixels(picture, BLACK, 0), WIDTH * HEIGHT);
    }
}

static void formatted_text_of_any_length_is_drawn(void **state) {
    MxSpriteFont font = mx_device_default_font(device);
    for (int round = 0; round < 3; round++) {
        uint64_t allocations = mx_memory_allocation_count();
        begin_sprites(NULL);
        mx_sprite_batch_draw_format(batch, font, MX_VEC2_ZERO, MX_COLOR_WHITE, 1, "%*s\nT", round == 2 ? 3000 : 1, "");
        assert_int_equal(test_count_pixels(end_sprites(), WHITE, 0), 11);
        if (round == 1) assert_int_equal(mx_memory_allocation_count(), allocations);
    }
}

static bool attempt_creation(MxBytes unused) {
    Blocks blocks = {.side = 3};
    MxSpriteFont font = create_block_font(&blocks);
    mx_sprite_font_destroy(font);
    assert_int_equal(blocks.destroyed, 1);
    return font.id != 0;
}

static void a_failed_creation_still_releases_the_source(void **state) {
    check_failed_allocations(attempt_creation, (MxBytes){0});
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(text_is_measured_as_in_xna),
               cmocka_unit_test(an_outline_surrounds_a_bitmap_glyph),
               cmocka_unit_test(a_missing_character_is_reported_or_replaced),
               cmocka_unit_test(glyphs_land_on_their_pixels_and_flips_mirror_the_whole),
               cmocka_unit_test(a_source_is_asked_once_and_pages_are_added_in_mid_batch),
               cmocka_unit_test(a_fallback_stands_on_the_same_baseline),
               cmocka_unit_test(a_line_is_the_same_however_much_the_font_remembers),
               cmocka_unit_test(a_long_line_crosses_pages_and_fonts_in_every_sort_mode),
               cmocka_unit_test(lines_wrap_where_a_reader_expects),
               cmocka_unit_test(the_built_in_font_has_latin_1_and_is_crisp),
               cmocka_unit_test(formatted_text_of_any_length_is_drawn),
               cmocka_unit_test(a_failed_creation_still_releases_the_source))
