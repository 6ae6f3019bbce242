// Making, changing and drawing on images.
#include "support/test.h"

#include <manx/content.h>

#include <math.h>
#include <string.h>

static MxImage image;

static uint32_t at(int x, int y) {
    return test_pixel((TestPicture){image.width, image.height, image.pixels}, x, y);
}

static void start(int width, int height, MxColor color) {
    mx_image_free(&image);
    assert_ok(mx_image_create(width, height, color, &image));
}

static int finish(void **state) {
    mx_image_free(&image);
    return 0;
}

// The area that is covered, in pixels.
static double ink(void) {
    double sum = 0;
    for (size_t i = 3; i < image.size; i += 4) sum += image.pixels[i] / 255.0;
    return sum;
}

// Each pixel of this 3x2 image has its number, from 1, as its red.
static void start_numbered(void) {
    start(3, 2, MX_COLOR_BLACK);
    for (int i = 0; i < 6; i++) mx_image_set_pixel(&image, i % 3, i / 3, mx_color_from_rgb(i + 1, 0, 0));
}

static const char *numbers(void) {
    const char *text = "";
    for (int i = 0; i < image.width * image.height; i++)
        text = test_format("%s%s%d", text, i > 0 && i % image.width == 0 ? "/" : "", image.pixels[4 * i]);
    return text;
}

#define assert_gives(want, call) (start_numbered(), assert_ok(call), assert_string_equal(numbers(), want))

static void pixels_move_without_changing(void **state) {
    assert_gives("321/654", mx_image_flip_horizontally(&image));
    assert_gives("456/123", mx_image_flip_vertically(&image));
    assert_gives("41/52/63", mx_image_rotate(&image, MX_PI_OVER_2, MX_IMAGE_FILTER_SMOOTH));
    assert_gives("654/321", mx_image_rotate(&image, -MX_PI, MX_IMAGE_FILTER_SMOOTH));
    assert_gives("000/230", mx_image_crop(&image, mx_rect(1, -1, 3, 2)));
    assert_gives("0", mx_image_crop(&image, mx_rect(INT32_MAX, INT32_MIN, 1, 1)));
    assert_gives("112233/445566", mx_image_resize(&image, 6, 2, MX_IMAGE_FILTER_NEAREST));
    assert_gives("112/445", mx_image_draw_image(&image, &image, mx_rect(1, 0, 0, 0), NULL, MX_COLOR_WHITE));
    assert_gives("663/456",
                 mx_image_draw_image(&image, &image, mx_rect(0, 0, 2, 1), &(MxRect){2, 1, 1, 1}, MX_COLOR_WHITE));
    assert_gives("233/566", mx_image_convolve(&image, (float[9]){[5] = 1}, 3));
}

static void filters_keep_the_ink_and_make_no_fringe(void **state) {
    start(64, 64, MX_COLOR_BLACK);
    assert_ok(mx_image_fill_checks(&image, 1, MX_COLOR_BLACK, MX_COLOR_WHITE));
    assert_ok(mx_image_resize(&image, 7, 5, MX_IMAGE_FILTER_SMOOTH));
    assert_int_equal(test_count_pixels((TestPicture){7, 5, image.pixels}, 0x808080FF, 1), 35);

    start(61, 61, mx_color(0, 255, 0, 0)); // as an editor leaves hidden colour in a PNG
    image.is_premultiplied = false;
    assert_ok(mx_image_draw_rectangle(&image, mx_rectf(20, 0, 21, 61), mx_fill(MX_COLOR_RED)));
    assert_ok(mx_image_blur(&image, 2));
    assert_near(at(18, 30) & 0xFF, 255 * 0.2266, 2); // the normal distribution, 0.75 deviations out
    assert_ok(mx_image_rotate(&image, 0.5f, MX_IMAGE_FILTER_SMOOTH));
    assert_ok(mx_image_resize(&image, 2 * image.width, image.height, MX_IMAGE_FILTER_SMOOTH));
    assert_near(ink(), 2 * 21 * 61, 5);
    for (size_t i = 0; i < image.size; i += 4)
        assert_true(!image.pixels[i + 3] || memcmp(image.pixels + i, "\xFF\0", 3) == 0);
}

#define INK(shape, ...) \
    (start(100, 100, MX_COLOR_TRANSPARENT), assert_ok(mx_image_draw_##shape(&image, __VA_ARGS__)), ink())

static void shapes_have_their_areas(void **state) {
    MxColor white = MX_COLOR_WHITE;
    assert_near(INK(rectangle, mx_rectf(90, -5, 30, 25), mx_fill(white)), 200, 0);
    assert_near(INK(rectangle, mx_rectf(10, 20, 30, 40), mx_stroke(white, 2)), 1200 - 26 * 36, 0);
    assert_near(INK(circle, mx_vec2(50, 50), 30, mx_stroke(white, 10)), MX_PI * 500, 2);
    assert_near(INK(line, mx_vec2(10, 10), mx_vec2(70, 90), mx_stroke(white, 4)), 400, 2);
    assert_near(INK(line, mx_vec2(10, 5.5f), mx_vec2(50, 5.5f), mx_fill(white)), 40, 0);
    const MxVec2 corner[] = {{10, 10}, {50, 10}, {50, 20}, {20, 20}, {20, 50}, {10, 50}};
    assert_near(INK(polygon, corner, 6, mx_fill(white)), 700, 0);
    assert_near(INK(circle, mx_vec2(0, 0), 1e30f, mx_fill(white)), 10000, 0);
    assert_ok(mx_image_draw_rectangle(&image, mx_rectf(0, 0, 1, 1), mx_fill(mx_color(0, 0, 128, 128))));
    assert_int_equal(at(0, 0), 0x7F7FFFFF);
    assert_false(mx_image_draw_circle(&image, mx_vec2(NAN, 0), 1, mx_fill(white)));
    assert_false(mx_image_draw_rectangle(&image, mx_rectf(0, 0, -1, 1), mx_fill(white)));
}

static void text_is_drawn_a_line_at_a_time(void **state) {
    MxBytes file;
    assert_ok(mx_file_read(test_source_path("games/fps/content/ringfall.ttf"), 1 << 24, &file));
    MxTypeface *face = mx_typeface_create(file, "font", NULL);
    mx_bytes_free(&file);
    double one = INK(string, face, "H", 5, 5, MX_COLOR_WHITE);
    assert_true(one > 30);
    assert_near(INK(string, face, "H H\r\nH", 5, 5, MX_COLOR_WHITE), 3 * one, 0.01);
    assert_near(INK(string, face, "H", INT32_MAX, 5, MX_COLOR_WHITE), 0, 0);
    mx_typeface_destroy(face);
}

static void patterns_and_colour_changes(void **state) {
    start(11, 11, MX_COLOR_BLACK);
    MxVec2 middle = {5.5f, 5.5f}, edge = {10.5f, 5.5f};
    const uint32_t want[] = {0x990000FF, 0xFF0000FF, 0xCC0000FF};
    for (MxGradientShape shape = 0; shape <= MX_GRADIENT_SHAPE_SQUARE; shape++) {
        assert_ok(mx_image_fill_gradient(&image, shape, middle, edge, MX_COLOR_BLACK, MX_COLOR_RED));
        assert_int_equal(at(8, 9), want[shape]);
    }
    MxNoise noise = {.seed = 4, .cell_size = 5};
    assert_ok(mx_image_fill_noise(&image, noise, MX_COLOR_TRANSPARENT, MX_COLOR_WHITE));
    assert_near(mx_image_pixel(&image, 3, 7).a, 127.5 * (1 + mx_noise_2d(noise, 3, 7)), 0.51);

    start(1, 1, mx_color(100, 0, 0, 100));
    assert_ok(mx_image_adjust(&image, (MxImageAdjustment){.invert = true}));
    assert_int_equal(at(0, 0), 0x00646464);
    assert_ok(mx_image_adjust(&image, (MxImageAdjustment){.saturation = -1, .contrast = -0.5f, .brightness = 0.1f}));
    assert_int_equal(at(0, 0), 0x4A4A4A64);
    MxImage mask;
    assert_ok(mx_image_extract_channel(&image, 3, &mask) && mx_image_fill(&image, MX_COLOR_WHITE));
    assert_ok(mx_image_tint(&image, MX_COLOR_YELLOW) && mx_image_apply_mask(&image, &mask));
    assert_int_equal(at(0, 0), 0x64640064);
    mx_image_free(&mask);
}

static void images_go_through_files_and_textures(void **state) {
    start(5, 3, mx_color(100, 20, 0, 100));
    const char *path = test_write_text("art/Tile.png", "");
    assert_ok(mx_image_save(&image, path) && mx_image_save(&image, test_temp_path("a.JPG")));
    assert_int_equal(test_pixel(test_read_png(path), 4, 2), 0xFF330064);
    assert_false(mx_image_save(&image, test_temp_path("a.tiff")));
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("art")});
    mx_image_free(&image);
    assert_ok(mx_content_read_image(content, "tile", &image));
    assert_true(mx_color_equals(mx_image_pixel(&image, 4, 2), mx_color(100, 20, 0, 100)));
    mx_content_destroy(content);
    mx_image_free(&image);
    assert_ok(mx_image_load(test_temp_path("a.JPG"), &image));
    assert_near(mx_image_pixel(&image, 0, 0).r, 100, 2);

    MxDevice *device = mx_device_create(NULL);
    start_numbered();
    MxTexture texture = mx_image_create_texture(&image, device, true);
    mx_image_free(&image);
    assert_ok(mx_image_from_texture(texture, &image));
    assert_string_equal(numbers(), "123/456");
    mx_device_destroy(device);
}

static bool change(int which) {
    switch (which) {
    case 0: return mx_image_resize(&image, 9, 9, MX_IMAGE_FILTER_SMOOTH);
    case 1: return mx_image_rotate(&image, 1, MX_IMAGE_FILTER_NEAREST);
    case 2: return mx_image_convolve(&image, &(float){2}, 1);
    case 3: return mx_image_apply_mask(&image, &image);
    default: return mx_image_draw_image(&image, &image, mx_rect(0, 0, 2, 2), &(MxRect){0, 0, 1, 1}, MX_COLOR_WHITE);
    }
}

static void a_failure_leaves_the_image_whole(void **state) {
    for (int which = 0; which < 5; which++) {
        start_numbered();
        int successes = 0;
        for (; mx_memory_fail_after(successes), !change(which); successes++) assert_string_equal(numbers(), "123/456");
        mx_memory_fail_after(-1);
        assert_true(successes > 0);
    }
    start_numbered();
    assert_false(mx_image_resize(&image, 16384, 16384, MX_IMAGE_FILTER_SMOOTH));
    assert_false(mx_image_crop(&image, mx_rect(0, 0, 0, 4)) || mx_image_blur(&image, NAN));
    assert_string_equal(numbers(), "123/456");
}

static MxColor cube_pixel(const MxImage *cube, int face, int x, int y) {
    return ((const MxColor *)mx_image_surface(cube, 0, face).data)[y * cube->width + x];
}

static void crosses_strips_and_panoramas_become_cubes(void **state) {
    // The size in faces, and the pixels that +X and -Z begin with.
    const int layouts[][6] = {{4, 3, 4, 2, 6, 2}, {3, 4, 4, 2, 3, 7}, {6, 1, 0, 0, 10, 0}, {1, 6, 0, 0, 0, 10}};
    MxImage sky;
    for (int i = 0; i < MX_COUNT_OF(layouts); i++) {
        const int *layout = layouts[i];
        assert_ok(mx_image_create(2 * layout[0], 2 * layout[1], MX_COLOR_BLACK, &sky));
        mx_image_set_pixel(&sky, layout[2], layout[3], MX_COLOR_RED);
        mx_image_set_pixel(&sky, layout[4], layout[5], MX_COLOR_BLUE);
        assert_ok(mx_image_convert_to_cube(&sky));
        assert_true(sky.kind == MX_TEXTURE_KIND_CUBE && sky.width == 2 && sky.height == 2);
        assert_true(cube_pixel(&sky, 0, 0, 0).r == 255 && cube_pixel(&sky, 5, 0, 0).b == 255);
        mx_image_free(&sky);
    }
    assert_ok(mx_image_create(128, 64, MX_COLOR_BLACK, &sky));
    for (int i = 0; i < 128 * 64; i++)
        mx_image_set_pixel(&sky, i % 128, i / 128, mx_color(i % 128 * 2, i / 128 * 4, 0, 255));
    assert_ok(mx_image_convert_to_cube(&sky));
    assert_near(cube_pixel(&sky, 5, 16, 16).r, 128, 3);
    assert_near(cube_pixel(&sky, 0, 16, 16).r, 192, 3);
    assert_near(cube_pixel(&sky, 0, 16, 0).g, 64, 3);
    assert_true(cube_pixel(&sky, 2, 16, 16).g < 8 && cube_pixel(&sky, 3, 16, 16).g > 247);
    mx_image_free(&sky);
    assert_ok(mx_image_create(5, 5, MX_COLOR_BLACK, &sky));
    assert_false(mx_image_convert_to_cube(&sky));
    assert_error_contains("a 5x5 image is not");
    mx_image_free(&sky);
}

TEST_MAIN_WITH(NULL, finish, cmocka_unit_test(pixels_move_without_changing),
               cmocka_unit_test(filters_keep_the_ink_and_make_no_fringe), cmocka_unit_test(shapes_have_their_areas),
               cmocka_unit_test(text_is_drawn_a_line_at_a_time), cmocka_unit_test(patterns_and_colour_changes),
               cmocka_unit_test(images_go_through_files_and_textures),
               cmocka_unit_test(a_failure_leaves_the_image_whole),
               cmocka_unit_test(crosses_strips_and_panoramas_become_cubes))
