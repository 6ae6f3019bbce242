// What the editing functions share. They work on premultiplied channels from 0 to 1, whatever the image holds.
#ifndef MANX_SRC_CONTENT_IMAGE_CANVAS_H
#define MANX_SRC_CONTENT_IMAGE_CANVAS_H

#include <manx/content/image_draw.h>
#include <manx/content/image_edit.h>
#include <manx/core/error.h>

#include "content/image/image.h"

// Checks that an image is 2D, and makes it COLOR with one level.
bool mxi_canvas_prepare(MxImage *image);

// A prepared copy, for an image that must not change.
bool mxi_canvas_copy(const MxImage *image, MxImage *copy);

// A transparent image that is premultiplied or not as `like` is; and the end of an edit, where it takes that one's
// place.
bool mxi_canvas_create_like(const MxImage *like, int width, int height, MxImage *canvas);
bool mxi_canvas_replace(MxImage *image, MxImage *canvas);

static inline MxColor *mxi_canvas_at(const MxImage *image, int x, int y) {
    return (MxColor *)image->pixels + (size_t)y * (size_t)image->width + (size_t)x;
}

static inline bool mxi_canvas_contains(const MxImage *image, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static inline MxVec4 mxi_premultiplied(MxVec4 straight) {
    return mx_vec4(straight.x * straight.w, straight.y * straight.w, straight.z * straight.w, straight.w);
}

static inline MxVec4 mxi_straight(MxVec4 color) {
    return color.w > 0 ? mx_vec4(color.x / color.w, color.y / color.w, color.z / color.w, color.w) : MX_VEC4_ZERO;
}

static inline MxVec4 mxi_canvas_read(const MxImage *image, int x, int y) {
    MxVec4 color = mx_color_to_vec4(*mxi_canvas_at(image, x, y));
    return image->is_premultiplied ? color : mxi_premultiplied(color);
}

static inline void mxi_canvas_write(MxImage *image, int x, int y, MxVec4 color) {
    *mxi_canvas_at(image, x, y) = mx_color_from_vec4(image->is_premultiplied ? color : mxi_straight(color));
}

// How bright a colour looks, by Rec. 709's weights.
static inline float mxi_luma(MxVec4 color) {
    return 0.2126f * color.x + 0.7152f * color.y + 0.0722f * color.z;
}

// Gives a pixel's new colour.
typedef MxVec4 MxiPixelFunction(MxVec4 old, int x, int y, const void *user);

// Prepares the image, and puts each of its pixels through a function.
bool mxi_canvas_map(MxImage *image, MxiPixelFunction *function, const void *user);

// Resamples along one axis with a bell of this radius, in pixels of the source: a tent, or a Gaussian cut off at three
// deviations. The image is prepared already.
typedef struct MxiResampling {
    int size;
    float radius;
    bool is_gaussian;
} MxiResampling;

bool mxi_canvas_resample(MxImage *image, MxiResampling across, MxiResampling down);

#endif
