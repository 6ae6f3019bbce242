#include "content/image/canvas.h"

static bool check_flat(const MxImage *image) {
    if (!mxi_image_check(image)) return false;
    return (image->kind == MX_TEXTURE_KIND_2D && image->depth == 1) || mx_error_misuse("only a 2D image can be edited");
}

bool mxi_canvas_prepare(MxImage *image) {
    if (!check_flat(image) || !mx_image_convert_to_color(image)) return false;
    image->level_count = 1;
    image->size = mxi_image_pixel_count(image, 0) * sizeof(MxColor);
    return true;
}

bool mxi_canvas_copy(const MxImage *image, MxImage *copy) {
    if (mx_image_copy(image, copy) && mxi_canvas_prepare(copy)) return true;
    mx_image_free(copy);
    return false;
}

bool mxi_canvas_create_like(const MxImage *like, int width, int height, MxImage *canvas) {
    *canvas = (MxImage){0};
    if (width < 1 || height < 1 || width > MX_IMAGE_MAX_SIDE || height > MX_IMAGE_MAX_SIDE ||
        (size_t)width * (size_t)height > MX_IMAGE_MAX_SIZE / sizeof(MxColor))
        return mx_error_misuse(
            "an image cannot be %dx%d: each side must be from 1 to %d, and the whole at most %zu MiB", width, height,
            MX_IMAGE_MAX_SIDE, MX_IMAGE_MAX_SIZE >> 20);
    MxByteReader no_file = {0};
    if (!mxi_image_allocate_color(canvas, &no_file, width, height, 0)) {
        *canvas = (MxImage){0};
        return false;
    }
    canvas->is_premultiplied = like->is_premultiplied;
    return true;
}

bool mxi_canvas_replace(MxImage *image, MxImage *canvas) {
    mx_image_free(image);
    *image = *canvas;
    return true;
}

bool mxi_canvas_map(MxImage *image, MxiPixelFunction *function, const void *user) {
    if (!mxi_canvas_prepare(image)) return false;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            mxi_canvas_write(image, x, y, function(mxi_canvas_read(image, x, y), x, y, user));
    }
    return true;
}

MxColor mx_image_pixel(const MxImage *image, int x, int y) {
    if (!check_flat(image)) return MX_COLOR_TRANSPARENT;
    if (image->format != MX_SURFACE_FORMAT_COLOR) {
        mx_error_misuse("an image's pixels can be read only after mx_image_convert_to_color");
        return MX_COLOR_TRANSPARENT;
    }
    return mxi_canvas_contains(image, x, y) ? mx_color_from_vec4(mxi_canvas_read(image, x, y)) : MX_COLOR_TRANSPARENT;
}

bool mx_image_set_pixel(MxImage *image, int x, int y, MxColor color) {
    if (!mxi_canvas_prepare(image)) return false;
    if (mxi_canvas_contains(image, x, y)) mxi_canvas_write(image, x, y, mx_color_to_vec4(color));
    return true;
}
