// Assets on a device: which thread makes them, in how many steps, what they share, and what if they are destroyed.
#include <manx/content.h>
#include <manx/graphics.h>
#include <manx/platform/thread.h>

#include "content/font/installed_font.h"
#include "screen.h"
#include "system_fonts.h"

#include <stdlib.h>
#include <string.h>

static void load_on_thread(void *error) {
    if (mx_content_load_texture(content, "red").id == 0) *(char **)error = mx_string_copy(mx_error());
}

static void a_load_from_another_thread_is_refused(void **state) {
    if (!mx_thread_is_supported()) skip();
    write_png("red.png", &MX_COLOR_RED, 1, 1);
    char *error = NULL;
    mx_thread_join(mx_thread_create("loader", load_on_thread, &error));
    assert_non_null(error);
    assert_contains(error, "red.png: only the thread that created the graphics device");
    mx_free(error);
    assert_ok(mx_texture_is_valid(mx_content_load_texture(content, "red")));
}

static void a_destroyed_asset_is_loaded_again(void **state) {
    write_png("blue.png", &MX_COLOR_BLUE, 1, 1);
    mx_texture_destroy(mx_content_load_texture(content, "blue"));
    MxTexture again = mx_content_load_texture(content, "BLUE.png");
    MxColor pixel;
    assert_ok(mx_texture_get_data(again, &pixel, sizeof pixel) && pixel.b == 255);
    assert_int_equal(mx_content_load_texture(content, "blue").id, again.id);
    mx_texture_destroy(again);
    assert_ok(mx_content_queue(content, &MX_ASSET_TEXTURE, "blue", NULL) && mx_content_is_loading(content));
    assert_ok(mx_texture_is_valid(mx_content_load_texture(content, "blue")));
    mx_sprite_font_destroy(mx_content_load_font(content, LATIN_FONT, 10));
    assert_ok(mx_sprite_font_is_valid(mx_content_load_font(content, LATIN_FONT, 10)));
    assert_string_equal(test_log(), "");
}

static void options_are_compared_by_what_they_mean(void **state) {
    write_png("key.png", &MX_COLOR_RED, 1, 1);
    MxTextureOptions dirty;
    memset(&dirty, 0xAB, sizeof dirty);
    dirty.straight_alpha = dirty.mipmaps = dirty.has_color_key = dirty.srgb = false;
    dirty.power_of_two = dirty.square = dirty.color_key_has_alpha = false;
    uint64_t id = mx_content_load_texture_with(content, "key", &dirty).id;
    assert_int_equal(mx_content_load_texture(content, "key").id, id);
    assert_true(mx_texture_is_srgb(mx_content_load_texture_with(content, "key", &(MxTextureOptions){.srgb = true})));
    dirty.has_color_key = true;
    assert_int_not_equal(mx_content_load_texture_with(content, "key", &dirty).id, id);
}

static int part_count;

static MxAssetPart count_part(const MxAssetSource *source, void *data, MxAsset *asset, size_t *position) {
    part_count++;
    return MX_ASSET_TEXTURE.create_part(source, data, asset, position);
}

static void check_large_texture(void) {
    enum {
        WIDE = 1031,
        TALL = 1022
    };
    static MxColor pixels[WIDE * TALL], got[WIDE * TALL];
    for (int i = 0; i < WIDE * TALL; i++)
        pixels[i] = (MxColor){(uint8_t)i, (uint8_t)(i / WIDE), (uint8_t)(i >> 18), 255};
    write_png("large.png", pixels, WIDE, TALL);
    static MxAssetType type;
    type = MX_ASSET_TEXTURE;
    type.create_part = count_part;
    part_count = 0;
    MxTextureOptions options = {.mipmaps = true};
    mx_content_unload(content);
    assert_ok(mx_content_queue(content, &type, "large", &options));
    while (mx_content_is_loading(content)) mx_content_update(content);
    assert_in_range(part_count, 6, 8);
    MxTexture texture = {mx_content_load(content, &type, "large", &options).id};
    assert_ok(mx_texture_get_data(texture, got, sizeof got));
    assert_memory_equal(got, pixels, sizeof got);
    MxColor smallest[2];
    MxTexture both[] = {texture, mx_content_load_texture_with(content, "large", &options)};
    for (int i = 0; i < 2; i++)
        assert_ok(mx_texture_get_data_region(both[i], &(MxTextureRegion){.level = 10}, &smallest[i], sizeof(MxColor)));
    assert_memory_equal(&smallest[0], &smallest[1], sizeof(MxColor));
}

static void a_large_queued_texture_is_uploaded_in_parts(void **state) {
    check_large_texture();
}

static void a_reserved_texture_is_like_any_other(void **state) {
    MxDevice *device = mx_content_device(content);
    MxTextureDesc desc = {.width = 2, .height = 2, .mipmap = true, .uninitialized = true}, other = desc;
    other.width = 4;
    bool is_ready = mx_texture_reserve(device, &other);
    while (!is_ready) is_ready = mx_texture_reserve(device, &other);
    for (int round = 0; round < 2; round++) { // the first meets a reservation that was abandoned
        while (!mx_texture_reserve(device, &desc)) continue;
        MxTexture texture = mx_texture_create(device, &desc);
        MxColor pixels[] = {{200, 0, 0, 255}, {200, 0, 0, 255}, {0, 0, 100, 255}, {0, 0, 100, 255}}, mean;
        assert_ok(mx_texture_set_data(texture, pixels, sizeof pixels) && mx_texture_generate_mipmaps(texture));
        assert_ok(mx_texture_get_data_region(texture, &(MxTextureRegion){.level = 1}, &mean, sizeof mean));
        assert_true(mx_color_equals(mean, (MxColor){100, 0, 50, 255}));
        mx_texture_destroy(texture);
    }
    mx_texture_reserve(device, &other); // which the device must wait for and release
}

static void the_queue_works_with_no_threads(void **state) {
    mx_content_unload(content);
    setenv("MANX_NO_THREADS", "1", 1);
    check_large_texture();
    write_asset("bad.png", mx_bytes("?", 1));
    assert_ok(mx_content_queue(content, &MX_ASSET_TEXTURE, "bad", NULL));
    while (mx_content_is_loading(content)) mx_content_update(content);
    unsetenv("MANX_NO_THREADS");
    assert_false(mx_content_finish(content));
    assert_error_contains("bad.png: not a PNG");
    mx_content_unload(content);
}

// A DXT1 cube of two levels, in which every byte depends on its place.
static bool decode_cube(const MxAssetSource *source, void *data) {
    MxImage *image = data;
    *image = (MxImage){.kind = MX_TEXTURE_KIND_CUBE,
                       .format = MX_SURFACE_FORMAT_DXT1,
                       .width = 2048,
                       .height = 2048,
                       .depth = 1,
                       .level_count = 2,
                       .size = (size_t)6 * (2048 * 2048 + 1024 * 1024) / 2};
    uint8_t *bytes = mx_alloc(image->size, 1);
    for (size_t i = 0; bytes && i < image->size; i++) bytes[i] = (uint8_t)(i % 251);
    image->pixels = bytes;
    return bytes != NULL;
}

static void parts_reach_every_face_and_level(void **state) {
    static uint8_t got[2][1024 * 1024 / 2];
    write_asset("sky.cube", mx_bytes("", 0));
    assert_ok(mx_content_add_format(content, &MX_ASSET_TEXTURE, ".cube", decode_cube));
    assert_ok(mx_content_queue(content, &MX_ASSET_TEXTURE, "sky", NULL));
    while (mx_content_is_loading(content)) mx_content_update(content);
    MxTexture both[] = {mx_content_load_texture(content, "sky"),
                        {mx_content_read_asset(content, &MX_ASSET_TEXTURE, "sky", NULL).id}};
    for (int surface = 0; surface < 12; surface++) {
        int level = surface / 6, corner = level ? 0 : 1024;
        MxTextureRegion region = {level, (MxCubeMapFace)(surface % 6), corner, corner};
        for (int i = 0; i < 2; i++) assert_ok(mx_texture_get_data_region(both[i], &region, got[i], sizeof got[i]));
        assert_memory_equal(got[0], got[1], sizeof got[0]);
    }
    mx_texture_destroy(both[1]);
}

static void the_sizes_of_a_font_share_its_file(void **state) {
    MxBytes font;
    assert_ok(mx_file_read(LATIN_FONT, SIZE_MAX, &font));
    write_asset("face.ttf", font);
    MxContentManager *child = mx_content_create_child(content);
    MxAsset own = mx_content_read_asset(child, &MX_ASSET_TYPEFACE, "face", NULL);
    int64_t blocks[3];
    for (int i = 0; i < 3; i++) {
        if (i == 2) write_asset("other.ttf", font);
        blocks[i] = -mx_memory_live_count();
        MxAsset size = mx_content_read_asset(child, &MX_ASSET_TYPEFACE, i == 2 ? "other" : "face",
                                             &(MxFontOptions){.pixel_size = 10 + (float)i});
        blocks[i] += mx_memory_live_count();
        mx_asset_destroy(&MX_ASSET_TYPEFACE, size);
    }
    assert_int_equal(blocks[0], blocks[1]);
    assert_int_equal(blocks[2], blocks[0] + 1); // only another file is a block more
    mx_bytes_free(&font);
    mx_content_destroy(child);
    assert_ok(mx_typeface_render(own.pointer, 'A', &(MxGlyphBitmap){0}));
    mx_asset_destroy(&MX_ASSET_TYPEFACE, own);
}

static void check_scan(const char *family, unsigned style, const char *file, int face) {
    MxFontOptions options = {.style = style, .face_index = -1};
    char *path = mxi_scan_font_folders(family, &options);
    assert_ok(path);
    assert_string_equal(mx_path_file_name(path), file);
    assert_int_equal(options.face_index, face);
    mx_free(path);
}

static void a_family_is_found_in_the_font_folders(void **state) {
    check_scan("dejavu sans", 0, mx_path_file_name(LATIN_FONT), 0);
    check_scan("DejaVu Sans", MX_FONT_STYLE_BOLD, "DejaVuSans-Bold.ttf", 0);
    check_scan("WenQuanYi Micro Hei Mono", 0, mx_path_file_name(CJK_FONT), 1);
    check_scan("文泉驿微米黑", 0, mx_path_file_name(CJK_FONT), 0);
    check_scan("DejaVu Sans Bold", 0, "DejaVuSans-Bold.ttf", 0);
    assert_string_equal(test_log(), "");
    char *fixed = mxi_scan_font_folders("No Such Mono Bold", &(MxFontOptions){0});
    assert_contains(fixed, "Mono-Bold");
    mx_free(fixed);
    char *substitute = mxi_scan_font_folders("No Such Family", &(MxFontOptions){0});
    assert_contains(test_log(), test_format("\"No Such Family\" is not installed; using %s", substitute));
    mx_free(substitute);
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(a_load_from_another_thread_is_refused),
               cmocka_unit_test(a_destroyed_asset_is_loaded_again),
               cmocka_unit_test(options_are_compared_by_what_they_mean),
               cmocka_unit_test(a_large_queued_texture_is_uploaded_in_parts),
               cmocka_unit_test(a_reserved_texture_is_like_any_other),
               cmocka_unit_test(the_queue_works_with_no_threads), cmocka_unit_test(parts_reach_every_face_and_level),
               cmocka_unit_test(the_sizes_of_a_font_share_its_file),
               cmocka_unit_test(a_family_is_found_in_the_font_folders))
