// Textures, effects and fonts, from files through the content manager to the screen.
#include <manx/content.h>
#include <manx/graphics.h>

#include "builder.h"
#include "damage.h"
#include "screen.h"
#include "system_fonts.h"

static Builder file;

static uint32_t drawn_color(MxTexture texture, MxEffect effect) {
    assert_ok(mx_texture_is_valid(texture));
    begin_sprites(&(MxSpriteBatchDesc){.effect = effect});
    mx_sprite_batch_draw(batch, texture, MX_VEC2_ZERO, MX_COLOR_WHITE);
    return test_pixel(end_sprites(), 0, 0);
}

static uint32_t drawn_plainly(MxTexture texture) {
    return drawn_color(texture, (MxEffect){0});
}

static void a_translucent_png_draws_as_its_xnb(void **state) {
    write_png("glass.png", &(MxColor){200, 100, 50, 128}, 1, 1);
    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, 0, 1, 1, 1, 4), PUT8(&file, 100, 50, 25, 128);
    write_asset("built.xnb", end_xnb(&file));
    assert_int_equal(drawn_plainly(mx_content_load_texture(content, "glass")), 0x643219FF);
    assert_int_equal(drawn_plainly(mx_content_load_texture(content, "built")), 0x643219FF);
    MxTextureOptions straight = {.straight_alpha = true};
    assert_int_equal(drawn_plainly(mx_content_load_texture_with(content, "glass", &straight)), 0xC86432FF);

    MxBytes png;
    assert_ok(mx_content_read_file(content, "glass.png", &png));
    assert_int_equal(drawn_plainly(mx_texture_from_stream(device, png, NULL)), 0x643219FF);
    mx_bytes_free(&png);
}

static void options_add_a_colour_key_and_mipmaps(void **state) {
    write_png("sheet.png", (MxColor[]){MX_COLOR_MAGENTA, MX_COLOR_WHITE}, 2, 1);
    MxTextureOptions options = {.mipmaps = true, .has_color_key = true, .color_key = MX_COLOR_MAGENTA};
    MxTexture keyed =
        mx_content_load_texture_beside(content, test_temp_path("assets/maps/town.tmx"), "..\\Sheet.PNG", &options);
    assert_int_equal(drawn_plainly(keyed), 0x000000FF);
    assert_int_equal(mx_texture_level_count(keyed), 2);
    assert_int_equal(mx_content_load_texture_with(content, "sheet", &options).id, keyed.id);
    assert_int_equal(drawn_plainly(mx_content_load_texture(content, "sheet")), 0xFF00FFFF);
    mx_content_unload(content);
    assert_false(mx_texture_is_valid(keyed));
}

static uint32_t texel(MxTexture texture, MxTextureRegion region) {
    uint32_t value;
    region.width = region.height = region.depth = 1;
    assert_ok(mx_texture_get_data_region(texture, &region, &value, sizeof value));
    return value;
}

static void every_face_slice_and_level_reaches_the_device(void **state) {
    BEGIN_XNB(&file, 0, XNA "TextureCubeReader");
    PUT32(&file, 0, 2, 2);
    for (int face = 0; face < 6; face++) PUT32(&file, 16, 0, 0, 0, 10 + face, 4, 20 + face);
    MxTexture cube = {mx_content_load_memory(content, &MX_ASSET_TEXTURE, "cube", end_xnb(&file), NULL).id};
    for (int face = 0; face < 6; face++) {
        assert_int_equal(texel(cube, (MxTextureRegion){.face = face, .x = 1, .y = 1}), 10 + face);
        assert_int_equal(texel(cube, (MxTextureRegion){.face = face, .level = 1}), 20 + face);
    }
    BEGIN_XNB(&file, 0, XNA "Texture3DReader");
    PUT32(&file, 0, 1, 1, 4, 3, 16, 1, 2, 3, 4, 8, 5, 6, 4, 7);
    MxTexture volume = {mx_content_load_memory(content, &MX_ASSET_TEXTURE, "volume", end_xnb(&file), NULL).id};
    assert_ok(mx_texture_is_valid(volume));
    assert_int_equal(texel(volume, (MxTextureRegion){.z = 3}), 4);
    assert_int_equal(texel(volume, (MxTextureRegion){.z = 1, .level = 1}), 6);
    assert_int_equal(texel(volume, (MxTextureRegion){.level = 2}), 7);
}

static void a_texture_reloads_behind_its_handle(void **state) {
    write_png("hero.png", &MX_COLOR_RED, 1, 1);
    assert_ok(mx_content_queue(content, &MX_ASSET_TEXTURE, "hero", NULL));
    MxTexture hero = mx_content_load_texture(content, "hero");
    test_write_text("assets/hero.png", "\x89PNG, half saved");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "keeping the old texture");
    assert_int_equal(drawn_plainly(hero), 0xFF0000FF);
    write_png("hero.png", (MxColor[]){MX_COLOR_BLUE, MX_COLOR_BLUE}, 2, 1);
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(drawn_plainly(hero), 0x0000FFFF);
    assert_int_equal(mx_texture_width(hero), 2);
    assert_string_equal(mx_graphics_resource_name(hero.id), test_temp_path("assets/hero.png"));
}

static void write_effect(const char *color) {
    test_write_text("assets/tint.glsl", test_format("\xEF\xBB\xBFuniform float Amount;\r\nout vec4 Result;\r\n"
                                                    "void main() { Result = %s; }\r\n",
                                                    color));
}

static void an_effect_reloads_and_keeps_its_values(void **state) {
    write_effect("vec4(Amount, 0, 0, 1)");
    MxEffect tint = mx_content_load_effect(content, "tint");
    assert_ok(mx_effect_parameter_set_float(tint, "Amount", 1));
    assert_contains(mx_graphics_resource_name(tint.id), "tint.glsl");
    write_effect("misspelt");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "tint.glsl:3: ");
    assert_int_equal(drawn_color(mx_device_white_texture(device), tint), 0xFF0000FF);
    write_effect("vec4(0, Amount, 0, 1)");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(drawn_color(mx_device_white_texture(device), tint), 0x00FF00FF);

    BEGIN_XNB(&file, 0, XNA "EffectReader");
    write_asset("bloom.xnb", end_xnb(&file));
    assert_false(mx_effect_is_valid(mx_content_load_effect(content, "bloom")));
    assert_error_contains("bloom.xnb: ");
}

static void the_manuals_sample_loads_its_own_types(void **state) {
    test_write_text("own/intro.credits", "By us");
    BEGIN_XNB(&file, 0, XNA "ReflectiveReader`1[[MyGame.Monster, MyGame]]", XNA "StringReader");
    PUT8(&file, 2), put_string(&file, "Goblin"), PUT32(&file, 12), PUT_FLOATS(&file, 1, 2);
    test_write_bytes("own/goblin.xnb", file.data, end_xnb(&file).size);
    assert_string_equal(TEST_RUN("sample-content-types", test_temp_path("own")).output,
                        "By us\nGoblin has 12 health\n");
}

static int ink(MxSpriteFont font, const char *text) {
    begin_sprites(NULL);
    mx_sprite_batch_draw_string(batch, font, text, MX_VEC2_ZERO, MX_COLOR_WHITE);
    return WIDTH * HEIGHT - test_count_pixels(end_sprites(), 0x000000FF, 127);
}

static float width_of(MxSpriteFont font, const char *text) {
    assert_ok(mx_sprite_font_is_valid(font));
    return mx_sprite_font_measure_string(font, text).x;
}

static void an_xnb_font_keeps_its_metrics_and_default_character(void **state) {
    write_asset("tiny.xnb", build_xnb_font(&file));
    MxSpriteFont font = mx_content_load_sprite_font(content, "tiny");
    assert_near(width_of(font, "Aé"), 6, 0);
    assert_int_equal(mx_sprite_font_default_character(font), 'A');
    assert_int_equal(ink(font, "Aé?"), 12);
    assert_false(mx_texture_is_valid(mx_content_load_texture(content, "tiny")));
    assert_error_contains("tiny.xnb: holds SpriteFont");
}

static void a_true_type_font_is_kerned_at_any_size_and_falls_back(void **state) {
    MxSpriteFont large = mx_content_load_font(content, LATIN_FONT, 64),
                 small = mx_content_load_font(content, LATIN_FONT, 16);
    assert_near(width_of(large, "HHHH"), 4 * width_of(small, "HHHH"), 4);
    MxFontOptions unkerned = {.pixel_size = 64, .style = MX_FONT_STYLE_NO_KERNING};
    assert_near(width_of(mx_content_load_font_with(content, LATIN_FONT, &unkerned), "AV"), width_of(large, "AV") + 4,
                0);

    assert_int_equal(ink(large, "日"), ink(large, "?"));
    MxSpriteFont cjk = mx_content_load_font(content, CJK_FONT, 64);
    assert_ok(mx_sprite_font_set_fallback(large, cjk));
    assert_near(width_of(large, "日本"), 128, 0);
    assert_int_equal(ink(large, "日本"), ink(cjk, "日本"));
    assert_true(mx_sprite_font_character_count(cjk) < 5);
}

static void write_description(const char *font_name, int size) {
    test_write_text("assets/fonts/menu.spritefont",
                    test_format("<XnaContent><Asset>\n<FontName>%s</FontName><Size>%d</Size><Spacing>2</Spacing>"
                                "<DefaultCharacter>*</DefaultCharacter></Asset></XnaContent>",
                                font_name, size));
}

static void a_description_finds_its_font_and_reloads(void **state) {
    MxBytes ttf;
    assert_ok(mx_file_read(LATIN_FONT, SIZE_MAX, &ttf));
    write_asset("fonts/Own Face.TTF", ttf);
    mx_bytes_free(&ttf);
    write_description("absent.ttf", 9);
    assert_false(mx_sprite_font_is_valid(mx_content_load_sprite_font(content, "fonts/menu")));
    assert_error_contains("menu.spritefont:2: font \"absent.ttf\" not found (looked in ");

    write_description("own face", 9);
    MxSpriteFont menu = mx_content_load_sprite_font(content, "fonts/menu");
    assert_near(width_of(menu, "HH"), width_of(mx_content_load_font(content, LATIN_FONT, 12), "HH") + 2, 0);
    assert_int_equal(mx_sprite_font_default_character(menu), '*');
    assert_ok(mx_sprite_font_set_fallback(menu, mx_device_default_font(device)));
    write_description("own face", 75);
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(mx_sprite_font_line_spacing(menu), 116);
    assert_int_equal(mx_sprite_font_fallback(menu).id, mx_device_default_font(device).id);
}

static void a_description_may_name_an_installed_family(void **state) {
    mx_content_unload(content);
    font_or_skip(LATIN_FONT);
    write_description("DejaVu Sans", 12);
    const MxTypeface *typeface = mx_content_load(content, &MX_ASSET_TYPEFACE, "fonts/menu", NULL).pointer;
    assert_string_equal(mx_typeface_info(typeface).family, "DejaVu Sans");
    assert_string_equal(test_log(), "");
    write_description("No Such Family", 12);
    assert_ok(mx_sprite_font_is_valid(mx_content_load_sprite_font(content, "fonts/menu")));
    assert_contains(test_log(), "\"No Such Family\" is not installed; using ");
}

static bool load_one_of_each(MxBytes font) {
    MxContentManager *child = mx_content_create_child(content);
    bool ok = child && mx_content_load_memory(child, &MX_ASSET_SPRITE_FONT, "font", font, NULL).id &&
              mx_content_load_texture(child, "glass").id && mx_content_load_font(child, LATIN_FONT, 12).id;
    mx_content_destroy(child);
    return ok;
}

static void failed_allocations_leak_nothing(void **state) {
    write_png("glass.png", &MX_COLOR_RED, 1, 1);
    check_failed_allocations(load_one_of_each, build_xnb_font(&file));
}

static void the_examples_draw_their_scenes(void **state) {
    const uint32_t space = 0x0B0D18FF, accent = 0x78B8FFFF;
    assert_int_equal(test_pixel(TEST_PLAY("30 end\n", "example-loading-screen").picture, 300, 266), accent);
    TestPicture loaded = TEST_PLAY("90 end\n", "example-loading-screen").picture;
    assert_int_equal(test_pixel(loaded, 390, 266), space);
    assert_int_not_equal(test_pixel(loaded, 664, 320), space);
    assert_true(test_count_pixels(TEST_PLAY("2 end\n", "example-sprites-and-text").picture, 0xFFD682FF, 0) > 3000);
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(a_translucent_png_draws_as_its_xnb),
               cmocka_unit_test(options_add_a_colour_key_and_mipmaps),
               cmocka_unit_test(every_face_slice_and_level_reaches_the_device),
               cmocka_unit_test(a_texture_reloads_behind_its_handle),
               cmocka_unit_test(an_effect_reloads_and_keeps_its_values),
               cmocka_unit_test(the_manuals_sample_loads_its_own_types),
               cmocka_unit_test(an_xnb_font_keeps_its_metrics_and_default_character),
               cmocka_unit_test(a_true_type_font_is_kerned_at_any_size_and_falls_back),
               cmocka_unit_test(a_description_finds_its_font_and_reloads),
               cmocka_unit_test(a_description_may_name_an_installed_family),
               cmocka_unit_test(failed_allocations_leak_nothing), cmocka_unit_test(the_examples_draw_their_scenes))
