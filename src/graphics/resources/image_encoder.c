#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>

#include "graphics/resources/image_encoder.h"

#include <png.h>

enum {
    MAX_SIDE = 65500, // JPEG's limit
};

bool mxi_check_image_to_encode(const void *rgba, int width, int height) {
    if (!rgba) return mx_error_misuse("an image to encode needs pixels");
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE)
        return mx_error_misuse("an image to encode must be 1 to %d pixels a side, not %dx%d", MAX_SIDE, width, height);
    return true;
}

bool mx_png_encode(const void *rgba, int width, int height, MxBytes *png) {
    if (!MX_NOT_NULL(png)) return false;
    *png = (MxBytes){0};
    if (!mxi_check_image_to_encode(rgba, width, height)) return false;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *data = mx_realloc(NULL, size, 1);
    if (!data) return false;
    if (!png_image_write_to_memory(&image, data, &size, 0, rgba, 0, NULL)) {
        mx_free(data);
        return mx_error_set("cannot encode a PNG: %s", image.message);
    }
    *png = mx_bytes(data, size);
    return true;
}

bool mxi_write_and_free(const char *path, MxBytes bytes) {
    bool written = mx_file_write(path, bytes);
    mx_bytes_free(&bytes);
    return written;
}

bool mx_png_save(const char *path, const void *rgba, int width, int height) {
    MxBytes png;
    return MX_NOT_NULL(path) && mx_png_encode(rgba, width, height, &png) && mxi_write_and_free(path, png);
}
