// Cropping, resizing, turning and flipping.
#include "content/image/canvas.h"

#include <manx/math/portable.h>

// An angle this near to a quarter turn is one: a float cannot hold pi.
static const double QUARTER_TOLERANCE = 1e-6;

// Where each new pixel's centre is in the old image: the corner's place, and a step to the right and one down.
typedef struct Mapping {
    int width, height;
    double x, y;
    double right_x, right_y, down_x, down_y;
} Mapping;

static MxVec4 sample_smoothly(const MxImage *image, double x, double y) {
    double left = floor(x - 0.5), top = floor(y - 0.5);
    MxVec4 sum = MX_VEC4_ZERO;
    for (int i = 0; i < 4; i++) {
        int column = (int)left + i % 2, row = (int)top + i / 2;
        double weight = (1 - fabs(column + 0.5 - x)) * (1 - fabs(row + 0.5 - y));
        if (mxi_canvas_contains(image, column, row))
            sum = mx_vec4_add_scaled(sum, mxi_canvas_read(image, column, row), (float)weight);
    }
    return sum;
}

// The image is prepared already.
static bool remap(MxImage *image, Mapping map, MxImageFilter filter) {
    MxImage canvas;
    if (!mxi_canvas_create_like(image, map.width, map.height, &canvas)) return false;
    for (int y = 0; y < map.height; y++) {
        for (int x = 0; x < map.width; x++) {
            double from_x = map.x + (x + 0.5) * map.right_x + (y + 0.5) * map.down_x;
            double from_y = map.y + (x + 0.5) * map.right_y + (y + 0.5) * map.down_y;
            if (filter == MX_IMAGE_FILTER_SMOOTH)
                mxi_canvas_write(&canvas, x, y, sample_smoothly(image, from_x, from_y));
            else if (from_x >= 0 && from_y >= 0 && from_x < image->width && from_y < image->height)
                *mxi_canvas_at(&canvas, x, y) = *mxi_canvas_at(image, (int)from_x, (int)from_y);
        }
    }
    return mxi_canvas_replace(image, &canvas);
}

static bool check_filter(MxImageFilter filter) {
    return (unsigned)filter <= MX_IMAGE_FILTER_NEAREST || mx_error_misuse("%d is not an image filter", (int)filter);
}

bool mx_image_crop(MxImage *image, MxRect rect) {
    return mxi_canvas_prepare(image) &&
           remap(image, (Mapping){rect.width, rect.height, rect.x, rect.y, 1, 0, 0, 1}, MX_IMAGE_FILTER_NEAREST);
}

bool mx_image_flip_horizontally(MxImage *image) {
    return mxi_canvas_prepare(image) &&
           remap(image, (Mapping){image->width, image->height, image->width, 0, -1, 0, 0, 1}, MX_IMAGE_FILTER_NEAREST);
}

bool mx_image_flip_vertically(MxImage *image) {
    return mxi_canvas_prepare(image) &&
           remap(image, (Mapping){image->width, image->height, 0, image->height, 1, 0, 0, -1}, MX_IMAGE_FILTER_NEAREST);
}

bool mx_image_resize(MxImage *image, int width, int height, MxImageFilter filter) {
    if (!check_filter(filter) || !mxi_canvas_prepare(image)) return false;
    if (width == image->width && height == image->height) return true;
    double across = (double)image->width / mx_max_int(width, 1), down = (double)image->height / mx_max_int(height, 1);
    if (filter == MX_IMAGE_FILTER_NEAREST)
        return remap(image, (Mapping){width, height, 0, 0, across, 0, 0, down}, filter);
    return mxi_canvas_resample(image, (MxiResampling){width, mx_max((float)across, 1), false},
                               (MxiResampling){height, mx_max((float)down, 1), false});
}

bool mx_image_rotate(MxImage *image, float radians, MxImageFilter filter) {
    if (!isfinite(radians)) return mx_error_misuse("an image cannot be turned by %g radians", radians);
    if (!check_filter(filter) || !mxi_canvas_prepare(image)) return false;
    double cosine = mx_math_cos_double(radians), sine = mx_math_sin_double(radians);
    if (fabs(cosine * sine) < QUARTER_TOLERANCE) {
        cosine = round(cosine);
        sine = round(sine);
        filter = MX_IMAGE_FILTER_NEAREST;
    }
    double width = ceil(fabs(cosine) * image->width + fabs(sine) * image->height);
    double height = ceil(fabs(sine) * image->width + fabs(cosine) * image->height);
    double x = (image->width - cosine * width - sine * height) / 2;
    double y = (image->height + sine * width - cosine * height) / 2;
    return remap(image, (Mapping){(int)width, (int)height, x, y, cosine, -sine, sine, cosine}, filter);
}
