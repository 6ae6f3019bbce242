// Textures, effects and fonts, from files through the content manager to the screen.
#include <manx/content.h>
#include <manx/graphics.h>

#include "builder.h"
#include "damage.h"
#include "system_fonts.h"

enum {
    WIDTH = 160,
    HEIGHT = 96
};

static MxDevice *device;
static MxSpriteBatch *batch;
static MxContentManager *content;
static Builder file;

static int open_device(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = WIDTH, .height = HEIGHT});
    assert_ok(device);
    batch = mx_sprite_batch_create(device);
    test_write_text("assets/.keep", "");
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("assets"), .device = device});
    return batch && content ? 0 : -1;
}

static int close_device(void **state) {
    mx_content_destroy(content);
    mx_device_destroy(device);
    return 0;
}

static void write_png(const char *name, const MxColor *pixels, int width, int height) {
    assert_ok(mx_png_save(test_temp_path(test_format("assets/%s", name)), pixels, width, height));
}

static void write_asset(const char *name, MxBytes bytes) {
    test_write_bytes(test_format("assets/%s", name), bytes.data, bytes.size);
}

static void begin(MxEffect effect) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = effect}));
}

// The picture lasts until the next one.
static TestPicture end(void) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    assert_ok(mx_sprite_batch_end(batch));
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
    return (TestPicture){WIDTH, HEIGHT, pixels};
}

static uint32_t drawn_color(MxTexture texture, MxEffect effect) {
    assert_ok(mx_texture_is_valid(texture));
    begin(effect);
    mx_sprite_batch_draw(batch, texture, MX_VEC2_ZERO, MX_COLOR_WHITE);
    return test_pixel(end(), 0, 0);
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
    assert_error_contains("bloom.xnb: an XNB effect is a compiled shader");
}

static void the_manuals_sample_loads_its_own_types(void **state) {
    test_write_text("own/intro.credits", "By us");
    BEGIN_XNB(&file, 0, XNA "ReflectiveReader`1[[MyGame.Monster, MyGame]]", XNA "StringReader");
    PUT8(&file, 2), put_string(&file, "Goblin"), PUT32(&file, 12), PUT_FLOATS(&file, 1, 2);
    test_write_bytes("own/goblin.xnb", file.data, end_xnb(&file).size);
    assert_string_equal(TEST_RUN("sample-content-types", test_temp_path("own")).output,
                        "By us\nGoblin has 12 health\n");
}

// FONTS

TEST_MAIN_WITH(open_device, close_device, cmocka_unit_test(a_translucent_png_draws_as_its_xnb),
               cmocka_unit_test(options_add_a_colour_key_and_mipmaps),
               cmocka_unit_test(every_face_slice_and_level_reaches_the_device),
               cmocka_unit_test(a_texture_reloads_behind_its_handle),
               cmocka_unit_test(an_effect_reloads_and_keeps_its_values),
               cmocka_unit_test(the_manuals_sample_loads_its_own_types))
