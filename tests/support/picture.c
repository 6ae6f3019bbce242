#include "support/keep.h"
#include "support/test.h"

#include <png.h>
#include <stdlib.h>

TestPicture test_read_png(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) test_fail(__FILE__, __LINE__, "%s: %s", path, image.message);
    image.format = PNG_FORMAT_RGBA;
    uint8_t *rgba = test_keep(calloc((size_t)image.width * image.height, 4), free);
    if (!png_image_finish_read(&image, NULL, rgba, 0, NULL))
        test_fail(__FILE__, __LINE__, "%s: %s", path, image.message);
    return (TestPicture){(int)image.width, (int)image.height, rgba};
}

uint32_t test_pixel(TestPicture picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) {
        test_fail(__FILE__, __LINE__, "(%d, %d) is outside a %dx%d picture", x, y, picture.width, picture.height);
    }
    const uint8_t *pixel = picture.rgba + 4 * ((size_t)y * picture.width + x);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

static bool is_near(const uint8_t *a, const uint8_t *b, int tolerance) {
    for (int channel = 0; channel < 4; channel++) {
        if (abs(a[channel] - b[channel]) > tolerance) return false;
    }
    return true;
}

int test_count_pixels(TestPicture picture, uint32_t rgba, int tolerance) {
    const uint8_t color[4] = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++) count += is_near(&picture.rgba[4 * i], color, tolerance);
    return count;
}

int test_count_differences(TestPicture a, TestPicture b, int tolerance) {
    if (a.width != b.width || a.height != b.height) {
        test_fail(__FILE__, __LINE__, "sizes differ: %dx%d and %dx%d", a.width, a.height, b.width, b.height);
    }
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) count += !is_near(&a.rgba[4 * i], &b.rgba[4 * i], tolerance);
    return count;
}
