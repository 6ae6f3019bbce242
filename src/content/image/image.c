// An image's layout in memory, and what can be done to its pixels.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/image/image.h"

#include <string.h>

int mxi_image_face_count(const MxImage *image) {
    return image->kind == MX_TEXTURE_KIND_CUBE ? MXI_CUBE_FACES : 1;
}

size_t mxi_image_pixel_count(const MxImage *image, int level) {
    return (size_t)mx_mipmap_size(image->width, level) * (size_t)mx_mipmap_size(image->height, level) *
           (size_t)mx_mipmap_size(image->depth, level);
}

static size_t slice_size(const MxImage *image, int level) {
    return mx_surface_format_size(image->format, mx_mipmap_size(image->width, level),
                                  mx_mipmap_size(image->height, level));
}

static uint64_t face_size(const MxImage *image, int level) {
    return (uint64_t)slice_size(image, level) * (uint64_t)mx_mipmap_size(image->depth, level);
}

static uint64_t level_offset(const MxImage *image, int level) {
    uint64_t offset = 0;
    for (int i = 0; i < level; i++) offset += face_size(image, i) * (uint64_t)mxi_image_face_count(image);
    return offset;
}

MxBytes mx_image_surface(const MxImage *image, int level, int face) {
    if (!MX_NOT_NULL(image)) return (MxBytes){0};
    if (!image->pixels || level < 0 || level >= image->level_count) return (MxBytes){0};
    if (face < 0 || face >= mxi_image_face_count(image)) return (MxBytes){0};
    uint64_t size = face_size(image, level);
    return mx_bytes(image->pixels + level_offset(image, level) + size * (uint64_t)face, (size_t)size);
}

static bool check_sides(MxByteReader *reader, int64_t width, int64_t height) {
    if (width >= 1 && height >= 1 && width <= MX_IMAGE_MAX_SIDE && height <= MX_IMAGE_MAX_SIDE) return !reader->failed;
    return mx_byte_reader_fail(reader, "the image is %lldx%lld; each side must be from 1 to the limit of %d",
                               (long long)width, (long long)height, MX_IMAGE_MAX_SIDE);
}

bool mxi_image_measure(MxImage *image, MxByteReader *reader) {
    if (!check_sides(reader, image->width, image->height)) return false;
    if (image->depth < 1 || image->depth > MX_IMAGE_MAX_SIDE) {
        return mx_byte_reader_fail(reader, "the image is %d deep; it must be from 1 to the limit of %d", image->depth,
                                   MX_IMAGE_MAX_SIDE);
    }
    int longest_other_side = image->height > image->depth ? image->height : image->depth;
    image->level_count = mx_clamp_int(image->level_count, 1, mx_mipmap_level_count(image->width, longest_other_side));
    uint64_t size = level_offset(image, image->level_count);
    if (size == 0 || size > MX_IMAGE_MAX_SIZE) {
        return mx_byte_reader_fail(reader, "the image needs %llu bytes, beyond the limit of %zu",
                                   (unsigned long long)size, MX_IMAGE_MAX_SIZE);
    }
    image->size = (size_t)size;
    return true;
}

bool mxi_image_allocate_color(MxImage *image, MxByteReader *reader, int64_t width, int64_t height,
                              size_t most_pixels_per_byte) {
    if (!check_sides(reader, width, height)) return false;
    *image = (MxImage){.width = (int)width, .height = (int)height, .depth = 1, .level_count = 1};
    if (!mxi_image_measure(image, reader)) return false;
    if (most_pixels_per_byte > 0 &&
        (size_t)(width * height) / most_pixels_per_byte > mx_byte_reader_remaining(reader)) {
        return mx_byte_reader_fail(reader, "the file is too short for a %dx%d image", image->width, image->height);
    }
    image->pixels = mx_alloc(image->size, 1);
    return image->pixels != NULL;
}

void mx_image_free(MxImage *image) {
    if (!image) return;
    mx_free(image->pixels);
    *image = (MxImage){0};
}

bool mxi_image_check(const MxImage *image) {
    bool is_whole = image && image->pixels && image->width > 0 && image->height > 0 && image->depth > 0 &&
                    image->level_count > 0 && image->size > 0 && image->size == level_offset(image, image->level_count);
    return is_whole || mx_error_misuse("the image is empty, or its size does not match its sides, levels and format");
}

bool mx_image_copy(const MxImage *image, MxImage *copy) {
    if (!MX_NOT_NULL(copy)) return false;
    *copy = (MxImage){0};
    uint8_t *pixels = mxi_image_check(image) ? mx_alloc(image->size, 1) : NULL;
    if (!pixels) return false;
    *copy = *image;
    copy->pixels = memcpy(pixels, image->pixels, image->size);
    copy->stored = (MxBytes){0};
    return true;
}

static bool copy_as_color(const MxImage *image, MxImage *copy) {
    *copy = *image;
    copy->format = MX_SURFACE_FORMAT_COLOR;
    uint64_t size = level_offset(copy, copy->level_count);
    if (size > MX_IMAGE_MAX_SIZE) {
        return mx_error_set("as Color the image needs %llu bytes, beyond the limit of %zu", (unsigned long long)size,
                            MX_IMAGE_MAX_SIZE);
    }
    copy->size = (size_t)size;
    uint8_t *to = copy->pixels = mx_alloc(copy->size, 1);
    const uint8_t *from = image->pixels;
    for (int level = 0; to && level < image->level_count; level++) {
        for (int i = 0; i < mxi_image_face_count(image) * mx_mipmap_size(image->depth, level); i++) {
            mx_surface_format_to_rgba(image->format, mx_bytes(from, slice_size(image, level)),
                                      mx_mipmap_size(image->width, level), mx_mipmap_size(image->height, level), to);
            from += slice_size(image, level);
            to += slice_size(copy, level);
        }
    }
    return copy->pixels != NULL;
}

bool mx_image_convert_to_color(MxImage *image) {
    if (!mxi_image_check(image)) return false;
    if (image->format == MX_SURFACE_FORMAT_COLOR) return true;
    MxImage converted;
    if (!copy_as_color(image, &converted)) return false;
    mx_free(image->pixels);
    *image = converted;
    return true;
}

// Returns whether any pixel was not opaque. It rounds down, as XNA does.
static bool premultiply_colors(MxImage *image) {
    bool is_translucent = false;
    for (MxColor *pixel = (MxColor *)image->pixels, *end = pixel + image->size / sizeof *pixel; pixel < end; pixel++) {
        unsigned alpha = pixel->a;
        if (alpha == 255) continue;
        is_translucent = true;
        pixel->r = (uint8_t)(pixel->r * alpha / 255);
        pixel->g = (uint8_t)(pixel->g * alpha / 255);
        pixel->b = (uint8_t)(pixel->b * alpha / 255);
    }
    return is_translucent;
}

bool mx_image_premultiply(MxImage *image) {
    if (!mxi_image_check(image)) return false;
    if (image->is_premultiplied) return true;
    MxImage converted;
    switch (image->format) {
    case MX_SURFACE_FORMAT_COLOR: premultiply_colors(image); break;
    case MX_SURFACE_FORMAT_DXT3:
    case MX_SURFACE_FORMAT_DXT5:
    case MX_SURFACE_FORMAT_BGRA4444:
    case MX_SURFACE_FORMAT_BGRA5551:
        if (!copy_as_color(image, &converted)) return false;
        if (premultiply_colors(&converted)) {
            mx_free(image->pixels);
            *image = converted;
        } else {
            mx_free(converted.pixels);
        }
        break;
    default: break;
    }
    image->is_premultiplied = true;
    return true;
}

bool mx_image_apply_color_key(MxImage *image, MxColor key) {
    if (!mx_image_convert_to_color(image)) return false;
    for (MxColor *pixel = (MxColor *)image->pixels, *end = pixel + image->size / sizeof *pixel; pixel < end; pixel++) {
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b) *pixel = (MxColor){0};
    }
    return true;
}

void mxi_image_ignore_empty_alpha(MxImage *image) {
    MxColor *pixels = (MxColor *)image->pixels;
    size_t count = image->size / sizeof *pixels;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a != 0) return;
    }
    for (size_t i = 0; i < count; i++) pixels[i].a = 255;
}
