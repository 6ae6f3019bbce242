#include <manx/content/image.h>
#include <manx/graphics/image_encoder.h>

#include "builder.h"
#include "damage.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include <jpeglib.h> // needs stdio.h first

// Colours are 0xRRGGBBAA.
#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF
#define WHITE 0xFFFFFFFF
#define BLACK 0x000000FF

static Builder file;
static MxImage image;

static int release_image(void **state) {
    mx_image_free(&image);
    return 0;
}

static bool attempt(MxBytes bytes) {
    MxImage damaged;
    bool ok = mx_image_decode(bytes, "damaged", &damaged);
    if (ok) assert_true(mx_image_surface(&damaged, damaged.level_count - 1, 0).size > 0);
    mx_image_free(&damaged);
    return ok;
}

// Every sound file that a test makes is also tried damaged, and short of memory.
static void decode(MxBytes bytes) {
    mx_image_free(&image);
    check_damage(attempt, bytes, 150);
    check_failed_allocations(attempt, bytes);
    assert_ok(mx_image_decode(bytes, "test", &image));
}

static void refuse(MxBytes bytes, const char *cause) {
    mx_image_free(&image);
    assert_false(mx_image_decode(bytes, "test", &image));
    assert_error_contains("test: ");
    assert_error_contains(cause);
    assert_null(image.pixels);
}

static void check_colors(MxBytes surface, const uint32_t *colors, size_t size) {
    assert_int_equal(surface.size, size);
    for (int i = 0; i < (int)(size / 4); i++) {
        assert_int_equal(test_pixel((TestPicture){(int)size / 4, 1, surface.data}, i, 0), colors[i]);
    }
}

#define CHECK_SURFACE(level, face, ...)                                                  \
    check_colors(mx_image_surface(&image, level, face), (const uint32_t[]){__VA_ARGS__}, \
                 sizeof((const uint32_t[]){__VA_ARGS__}))
#define CHECK_PIXELS(...) CHECK_SURFACE(0, 0, __VA_ARGS__)

static MxBytes build_png(uint32_t format, int width, const void *pixels, const void *palette) {
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = 1, .format = format, .colormap_entries = 2};
    png_alloc_size_t size = sizeof file.data;
    assert_true(png_image_write_to_memory(&png, file.data, &size, 0, pixels, 0, palette));
    file.size = size;
    return built(&file);
}

static void png_of_each_colour_type_becomes_straight_rgba(void **state) {
    decode(build_png(PNG_FORMAT_RGBA, 2, (uint8_t[]){1, 2, 3, 0, 200, 100, 50, 128}, NULL));
    CHECK_PIXELS(0x01020300, 0xC8643280);
    assert_false(image.is_premultiplied);
    decode(build_png(PNG_FORMAT_GA, 1, (uint8_t[]){9, 7}, NULL));
    CHECK_PIXELS(0x09090907);
    decode(build_png(PNG_FORMAT_RGBA_COLORMAP, 3, (uint8_t[]){1, 0, 1}, (uint8_t[]){1, 2, 3, 4, 255, 0, 0, 255}));
    CHECK_PIXELS(RED, 0x01020304, RED);
    decode(build_png(PNG_FORMAT_LINEAR_RGB, 1, (uint16_t[]){0xFFFF, 0x4040, 0x00FF}, NULL)); // its gamma is ignored
    CHECK_PIXELS(0xFF4001FF);
    refuse(mx_bytes(file.data, file.size - 20), "byte");
}

static void jpeg_is_close_and_not_padded_out_when_cut_short(void **state) {
    MxColor pixels[64 * 64];
    for (int i = 0; i < MX_COUNT_OF(pixels); i++) pixels[i] = mx_color(i % 64 * 4, i / 64 * 4, 128, 255);
    MxBytes jpeg;
    assert_ok(mx_jpeg_encode(pixels, 64, 64, 95, &jpeg));
    decode(jpeg);
    TestPicture original = {64, 64, (uint8_t *)pixels};
    assert_int_equal(test_count_differences((TestPicture){image.width, image.height, image.pixels}, original, 8), 0);
    refuse(mx_bytes(jpeg.data, jpeg.size - 100), "premature end");
    decode(mx_bytes(jpeg.data, jpeg.size - 2)); // only the end marker is lost
    mx_bytes_free(&jpeg);
}

// `extra` is the size of the masks or the palette, which come next.
static void begin_bmp(int width, int height, int bits, int compression, int extra) {
    file.size = 0;
    PUT8(&file, 'B', 'M');
    PUT32(&file, 0, 0, 54 + extra, 40, width, height, 1 | bits << 16, compression, 0, 0, 0, 0, 0);
}

static void bmp_rows_palettes_and_masks(void **state) {
    begin_bmp(1, 2, 24, 0, 0);
    PUT8(&file, 0, 0, 255, 0, 255, 0, 0); // the last row's padding is often left out
    decode(built(&file));
    CHECK_PIXELS(BLUE, RED);

    begin_bmp(3, -1, 1, 0, 8);
    PUT32(&file, 0xFF0000, 0x00FF00, 0xA0);
    decode(built(&file));
    CHECK_PIXELS(GREEN, RED, GREEN);

    begin_bmp(2, -1, 16, 3, 12);
    PUT32(&file, 0xF800, 0x07E0, 0x001F), PUT16(&file, 0x07E0, 0x8010);
    decode(built(&file));
    CHECK_PIXELS(GREEN, 0x840084FF);

    begin_bmp(2, 1, 32, 0, 0);
    PUT32(&file, 0xFF0000, 0xFF);
    decode(built(&file));
    CHECK_PIXELS(RED, BLUE);
    file.data[file.size - 1] = 9;
    decode(built(&file));
    CHECK_PIXELS(0xFF000000, 0x0000FF09);

    file.size = 0;
    PUT8(&file, 'B', 'M'), PUT32(&file, 0, 0, 32, 12), PUT16(&file, 2, 1, 1, 4),
        PUT8(&file, 255, 0, 0, 0, 0, 255, 0x15);
    decode(built(&file));
    CHECK_PIXELS(RED, BLACK);

    begin_bmp(1, 1, 24, 5, 0);
    refuse(built(&file), "BMP compression 5");
}

static void bmp_runs(void **state) {
    begin_bmp(4, 3, 4, 2, 12);
    PUT32(&file, 0xFF0000, 0x00FF00, 0x0000FF);
    PUT8(&file, 4, 0x01, 0, 0, /* literal */ 0, 3, 0x21, 0x00, /* jump */ 0, 2, 0, 1, 9, 0x22, 0, 1);
    decode(built(&file));
    CHECK_PIXELS(0, 0, 0, BLUE, BLUE, GREEN, RED, 0, RED, GREEN, RED, GREEN);

    begin_bmp(4, 1, 8, 1, 8);
    PUT32(&file, 0xFF0000, 0x00FF00);
    PUT8(&file, 0, 3, 1, 0, 1, 0, 1, 0, 0, 1);
    decode(built(&file));
    CHECK_PIXELS(GREEN, RED, GREEN, RED);
}

// The directory begins with a smaller picture, which is not there.
static void begin_ico(int picture_size) {
    file.size = 0;
    PUT16(&file, 0, 1, 2);
    PUT8(&file, 1, 1, 0, 0), PUT16(&file, 1, 32), PUT32(&file, 9, 9999);
    PUT8(&file, 2, 1, 0, 0), PUT16(&file, 1, 0), PUT32(&file, picture_size, 38);
}

static void an_icon_gives_its_largest_picture_with_its_mask_or_its_alpha(void **state) {
    begin_ico(56);
    PUT32(&file, 40, 2, 2, 1 | 1 << 16, 0, 0, 0, 0, 0, 0, /* palette */ 0xFF0000, 0x00FF00, 0x80, /* mask */ 0x40);
    decode(built(&file));
    CHECK_PIXELS(GREEN, 0xFF000000);

    begin_ico(52);
    PUT32(&file, 40, 2, 2, 1 | 32 << 16, 0, 0, 0, 0, 0, 0, 0xFF0000, 0x0000FF, /* mask */ 0x80);
    decode(built(&file));
    CHECK_PIXELS(0xFF000000, BLUE);
    file.data[file.size - 9] = 9;
    decode(built(&file));
    CHECK_PIXELS(0xFF000009, 0x0000FF00);

    MxBytes png;
    assert_ok(mx_png_encode((const MxColor[]){{255, 0, 0, 255}, {0, 0, 255, 7}}, 2, 1, &png));
    begin_ico((int)png.size);
    put_bytes(&file, png.data, png.size);
    mx_bytes_free(&png);
    decode(built(&file));
    CHECK_PIXELS(RED, 0x0000FF07);
}

static void begin_tga(int type, int width, int height, int bits, int flags) {
    file.size = 0;
    bool is_mapped = type % 8 == 1;
    PUT8(&file, 2, is_mapped, type), PUT16(&file, 5, is_mapped ? 2 : 0), PUT8(&file, is_mapped ? 24 : 0);
    PUT16(&file, 0, 0, width, height), PUT8(&file, bits, flags, 'i', 'd');
}

static void tga_from_each_corner_and_of_each_type(void **state) {
    const uint32_t corners[4][4] = {
        {BLUE, WHITE, RED, GREEN}, {WHITE, BLUE, GREEN, RED}, {RED, GREEN, BLUE, WHITE}, {GREEN, RED, WHITE, BLUE}};
    for (int corner = 0; corner < 4; corner++) {
        begin_tga(2, 2, 2, 16, corner << 4);
        PUT16(&file, 0x7C00, 0x03E0, 0x001F, 0x7FFF);
        decode(built(&file));
        check_colors(mx_image_surface(&image, 0, 0), corners[corner], sizeof corners[corner]);
    }
    begin_tga(10, 2, 2, 32, 0x28);
    PUT8(&file, 0x82, 3, 2, 1, 4, 0x00, 0, 0, 255, 255); // the run goes on into the second row
    decode(built(&file));
    CHECK_PIXELS(0x01020304, 0x01020304, 0x01020304, RED);

    begin_tga(3, 1, 1, 16, 8);
    PUT8(&file, 9, 7);
    decode(built(&file));
    CHECK_PIXELS(0x09090907);

    begin_tga(1, 2, 1, 8, 0);
    PUT8(&file, 255, 0, 0, 0, 255, 0, 6, 5);
    decode(built(&file));
    CHECK_PIXELS(GREEN, BLUE);
    file.data[file.size - 1] = 4;
    refuse(built(&file), "colour 4 is not in the TGA's colour map");
}

static void gif_first_frame_is_placed_on_its_screen(void **state) {
    file.size = 0;
    put_bytes(&file, "GIF89a", 6), PUT16(&file, 2, 5), PUT8(&file, 0x81, 0, 0);
    PUT8(&file, 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255);
    PUT8(&file, 0x21, 0xFE, 2, 'h', 'i', 0, 0x21, 0xF9, 4, 1, 0, 0, 2, 0);
    PUT8(&file, 0x2C), PUT16(&file, 1, 0, 1, 5), PUT8(&file, 0x40, 2);
    // Clear, 1, the code being defined (1 1), 2, and then in four bits 0: for rows 0, 4, 2, 1 and 3.
    int codes = 4 | 1 << 3 | 6 << 6 | 2 << 9 | 0 << 12;
    PUT8(&file, 1, codes, 1, codes >> 8, 0, 0x3B);
    decode(built(&file));
    CHECK_PIXELS(0, GREEN, 0, 0x0000FF00, 0, GREEN, 0, RED, 0, GREEN);
    file.data[file.size - 4] = 0;
    refuse(built(&file), "end early");
}

typedef struct DdsDesc {
    int width, height, depth, levels;
    uint32_t flags, fourcc, bits, masks[4], caps;
} DdsDesc;

static void begin_dds(DdsDesc dds) {
    file.size = 0;
    put_bytes(&file, "DDS ", 4);
    PUT32(&file, 124, 0, dds.height, dds.width, 0, dds.depth, dds.levels, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32);
    PUT32(&file, dds.fourcc ? 4 : dds.flags, dds.fourcc, dds.bits, dds.masks[0], dds.masks[1], dds.masks[2],
          dds.masks[3]);
    PUT32(&file, 0, dds.caps, 0, 0, 0);
}

enum {
    DXT2 = 0x32545844,
    DXT3 = 0x33545844,
    DX10 = 0x30315844,
    ATI2 = 0x32495441
};

static void dds_cubes_volumes_and_layouts(void **state) {
    begin_dds((DdsDesc){2, 2, 0, 2, 0x40, 0, 24, {0xFF0000, 0xFF00, 0xFF}, .caps = 0xFE00});
    for (int pixel = 0; pixel < 6 * 5; pixel++) PUT8(&file, pixel, 0, 255);
    decode(built(&file));
    assert_int_equal(image.kind, MX_TEXTURE_KIND_CUBE);
    assert_int_equal(image.stored.size, 12);
    CHECK_SURFACE(0, 1, 0xFF0005FF, 0xFF0006FF, 0xFF0007FF, 0xFF0008FF);
    CHECK_SURFACE(1, 5, 0xFF001DFF);
    assert_null(mx_image_surface(&image, 2, 0).data);

    begin_dds((DdsDesc){1, 1, 2, 2, 0x40, 0, 16, {0xF800, 0x7E0, 0x1F}, .caps = 0x200000});
    PUT16(&file, 0xF800, 0x07E0, 0x001F);
    decode(built(&file));
    assert_int_equal(image.format, MX_SURFACE_FORMAT_BGR565);
    assert_ok(mx_image_convert_to_color(&image));
    CHECK_SURFACE(0, 0, RED, GREEN);
    CHECK_SURFACE(1, 0, BLUE);

    begin_dds((DdsDesc){1, 1, .flags = 0x20001, .bits = 16, .masks = {0xFF, 0, 0, 0xFF00}});
    PUT8(&file, 9, 7);
    decode(built(&file));
    CHECK_PIXELS(0x09090907);

    begin_dds((DdsDesc){1, 1, .fourcc = DX10});
    PUT32(&file, 87, 3, 0, 1, 2, 0x04010203);
    decode(built(&file));
    CHECK_PIXELS(0x01020304);
    assert_true(image.is_premultiplied);
    set32(&file, 128, 98);
    refuse(built(&file), "BC7");
    begin_dds((DdsDesc){4, 4, .fourcc = ATI2});
    refuse(built(&file), "\"ATI2\"");
    begin_dds((DdsDesc){4, 4, .fourcc = DXT3, .caps = 0x0600});
    refuse(built(&file), "six square faces");
}

static MxBytes build_white_dxt3(uint32_t fourcc, int64_t alphas) {
    begin_dds((DdsDesc){1, 1, .fourcc = fourcc});
    PUT64(&file, alphas, 0xFFFF);
    return built(&file);
}

static void premultiplying_rounds_down_and_decompresses_only_if_it_must(void **state) {
    decode(build_png(PNG_FORMAT_RGBA, 3, (uint8_t[]){255, 0, 255, 255, 255, 1, 101, 128, 9, 9, 9, 0}, NULL));
    assert_ok(mx_image_apply_color_key(&image, MX_COLOR_MAGENTA));
    for (int twice = 0; twice < 2; twice++) assert_ok(mx_image_premultiply(&image));
    CHECK_PIXELS(0, 0x80003280, 0);

    decode(build_white_dxt3(DXT3, 8));
    assert_ok(mx_image_premultiply(&image));
    CHECK_PIXELS(0x88888888);
    for (int is_opaque = 0; is_opaque < 2; is_opaque++) {
        decode(is_opaque ? build_white_dxt3(DXT3, -1) : build_white_dxt3(DXT2, 8));
        assert_ok(mx_image_premultiply(&image));
        assert_int_equal(image.format, MX_SURFACE_FORMAT_DXT3);
    }
    assert_false(mx_image_premultiply(&(MxImage){0}));
}

static void xnb_textures_of_three_kinds(void **state) {
    BEGIN_XNB(&file, 0, XNA "Texture3DReader");
    PUT32(&file, 0, 1, 1, 2, 2, 8, 0xFF0000FF, 0xFF00FF00, 4, 0xFFFF0000);
    decode(end_xnb(&file));
    assert_int_equal(image.depth, 2);
    assert_true(image.is_premultiplied);
    CHECK_SURFACE(0, 0, RED, GREEN);
    CHECK_SURFACE(1, 0, BLUE);

    BEGIN_XNB(&file, 0, XNA "TextureCubeReader");
    PUT32(&file, 0, 2, 2);
    for (int face = 0; face < 6; face++) PUT32(&file, 16, 0, 0, 0, 0, 4, face);
    decode(end_xnb(&file));
    CHECK_SURFACE(1, 4, 0x04000000);

    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, MX_SURFACE_FORMAT_DXT1, 4, 4, 3, 8, 0, 0, 8, 0, 0, 4, 0); // the last level is short
    decode(end_xnb(&file));
    assert_int_equal(image.level_count, 2);
    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, MX_SURFACE_FORMAT_DXT5, 4, 4, 1, 8, 0, 0, 0, 0);
    refuse(end_xnb(&file), "a 4x4 Dxt5 texture needs 16 bytes, but has 8");
    refuse(build_xnb_font(&file), "holds SpriteFont, not Texture2D");
}

static void xnb_pixels_are_reordered_for_xbox_xna_3_and_monogame(void **state) {
    const struct {
        char platform;
        int version, format;
        uint32_t color;
    } cases[] = {{'w', 5, 0, 0x01020304}, {'x', 5, 0, 0x04030201},  {'w', 4, 1, 0x03020104},
                 {'x', 4, 1, 0x02030401}, {'d', 5, 20, 0x030201FF}, {'d', 5, 30, 0x01020304}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        BEGIN_XNB(&file, 0, XNA "Texture2DReader");
        PUT32(&file, cases[i].format, 1, 1, 1, 4), PUT8(&file, 1, 2, 3, 4);
        file.data[XNB_PLATFORM_OFFSET] = cases[i].platform;
        file.data[XNB_VERSION_OFFSET] = cases[i].version;
        decode(end_xnb(&file));
        CHECK_PIXELS(cases[i].color);
        assert_int_equal(image.is_premultiplied, cases[i].version == 5);
    }
}

static void refuse_without_allocating(const char *cause) {
    for (int i = 0; i < 32; i++) PUT8(&file, 0);
    uint64_t allocations = mx_memory_allocation_count();
    refuse(built(&file), cause);
    assert_int_equal(mx_memory_allocation_count(), allocations);
}

// These two libraries allocate a little of their own before they give the size.
static void huge_png_and_jpeg_claims_are_refused(void **state) {
    enum {
        PNG_CHUNK = 12,
        PNG_SIZE = 16,
        PNG_CRC = 29,
        JPEG_FRAME = 0xC0,
        JPEG_SIZE = 5
    };
    for (int is_plausible = 0; is_plausible < 2; is_plausible++) {
        uint8_t side = is_plausible ? 40 : 240; // times 256
        const char *cause = is_plausible ? "too short" : "limit";
        build_png(PNG_FORMAT_RGBA, 1, "RGBA", NULL);
        memcpy(file.data + PNG_SIZE, (uint8_t[]){0, 0, side, 0, 0, 0, side, 0}, 8);
        uint32_t crc = (uint32_t)crc32(0, file.data + PNG_CHUNK, PNG_CRC - PNG_CHUNK);
        for (int i = 0; i < 4; i++) file.data[PNG_CRC + i] = (uint8_t)(crc >> (24 - 8 * i));
        refuse(built(&file), cause);

        MxBytes jpeg;
        assert_ok(mx_jpeg_encode("RGBA", 1, 1, 0, &jpeg));
        uint8_t *marker = (uint8_t *)jpeg.data;
        while (marker[0] != 0xFF || marker[1] != JPEG_FRAME) marker++;
        memcpy(marker + JPEG_SIZE, (uint8_t[]){side, 0, side, 0}, 4);
        refuse(jpeg, cause);
        mx_bytes_free(&jpeg);
    }
}

static void huge_claims_are_refused_before_allocating(void **state) {
    for (int side = 10000; side <= 60000; side += side == 10000 ? 6000 : 44000) {
        const char *cause = side == 10000 ? "too short" : "limit";
        begin_bmp(side, side, 24, 0, 0);
        refuse_without_allocating(cause);
        begin_tga(10, side, side, 32, 0);
        refuse_without_allocating(cause);
        begin_dds((DdsDesc){side, side, .fourcc = 116});
        refuse_without_allocating("limit");
    }
    begin_bmp(1, INT32_MIN, 24, 0, 0);
    refuse_without_allocating("limit");
    file.size = 0;
    put_bytes(&file, "GIF87a", 6), PUT16(&file, 65535, 65535), PUT8(&file, 0, 0, 0, 0x2C), PUT16(&file, 0, 0, 1, 1);
    refuse_without_allocating("limit");
    BEGIN_XNB(&file, 0, XNA "Texture3DReader");
    PUT32(&file, 0, 16384, 16384, 16384, 1, 4, 0);
    refuse(end_xnb(&file), "limit");
    refuse(mx_bytes("", 0), "empty");
    refuse(mx_bytes("<html>this is not a picture</html>", 34), "not a PNG, JPEG");
}

// Photoshop's files are YCCK, with each ink inverted.
static void cmyk_jpegs_become_rgb(void **state) {
    for (int is_ycck = 0; is_ycck < 2; is_ycck++) {
        struct jpeg_error_mgr errors;
        struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
        uint8_t *data = NULL, inks[] = {255, 128, 0, 128};
        unsigned long size = 0;
        jpeg_create_compress(&jpeg);
        jpeg_mem_dest(&jpeg, &data, &size);
        jpeg.image_width = jpeg.image_height = 1;
        jpeg.input_components = 4;
        jpeg.in_color_space = JCS_CMYK;
        jpeg_set_defaults(&jpeg);
        if (is_ycck) jpeg_set_colorspace(&jpeg, JCS_YCCK);
        jpeg_set_quality(&jpeg, 100, TRUE);
        jpeg_start_compress(&jpeg, TRUE);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){inks}, 1);
        jpeg_finish_compress(&jpeg);
        jpeg_destroy_compress(&jpeg);
        decode(mx_bytes(data, size));
        free(data);
        assert_int_equal(test_count_pixels((TestPicture){1, 1, image.pixels}, 0x804000FF, 1), 1);
    }
}

TEST_MAIN_WITH(NULL, release_image, cmocka_unit_test(png_of_each_colour_type_becomes_straight_rgba),
               cmocka_unit_test(jpeg_is_close_and_not_padded_out_when_cut_short),
               cmocka_unit_test(bmp_rows_palettes_and_masks), cmocka_unit_test(bmp_runs),
               cmocka_unit_test(an_icon_gives_its_largest_picture_with_its_mask_or_its_alpha),
               cmocka_unit_test(tga_from_each_corner_and_of_each_type),
               cmocka_unit_test(gif_first_frame_is_placed_on_its_screen),
               cmocka_unit_test(dds_cubes_volumes_and_layouts),
               cmocka_unit_test(premultiplying_rounds_down_and_decompresses_only_if_it_must),
               cmocka_unit_test(xnb_textures_of_three_kinds),
               cmocka_unit_test(xnb_pixels_are_reordered_for_xbox_xna_3_and_monogame),
               cmocka_unit_test(huge_png_and_jpeg_claims_are_refused),
               cmocka_unit_test(huge_claims_are_refused_before_allocating), cmocka_unit_test(cmyk_jpegs_become_rgb))
