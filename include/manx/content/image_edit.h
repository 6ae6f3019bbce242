// Making images, and changing them whole. A call that changes one needs it to be 2D, and first makes it COLOR with one
// level. On failure it is still whole, and one that was being made is zeroed. Colours that are passed or returned are
// premultiplied, as everywhere, whether or not the image is; filters weigh pixels by their alpha.
#ifndef MANX_CONTENT_IMAGE_EDIT_H
#define MANX_CONTENT_IMAGE_EDIT_H

#include <manx/content/content_manager.h>
#include <manx/content/image.h>
#include <manx/math/noise.h>

MX_BEGIN_DECLS

// A premultiplied image of one colour. An image is a plain struct: release it, and those from the next four, with
// mx_image_free.
MX_API bool mx_image_create(int width, int height, MxColor color, MxImage *image);

// Decodes the file at a path, as mx_image_decode does.
MX_API bool mx_image_load(const char *path, MxImage *image);

// The same for a texture's file, found by name as the manager finds it. Nothing is cached.
MX_API bool mx_content_read_image(MxContentManager *content, const char *name, MxImage *image);

// A copy of a 2D texture's first level, which is taken to be premultiplied. It waits for the GPU.
MX_API bool mx_image_from_texture(MxTexture texture, MxImage *image);

// A grey, opaque image of one channel: 0 for red, 1 for green, 2 for blue or 3 for alpha.
MX_API bool mx_image_extract_channel(const MxImage *source, int channel, MxImage *image);

// Saves a 2D image as .png, with straight alpha, or as .jpg or .jpeg, over black.
MX_API bool mx_image_save(const MxImage *image, const char *path);

// Each of these fills the whole image, replacing what was there.

MX_API bool mx_image_fill(MxImage *image, MxColor color);

// Squares of `size` pixels, with `first` at the top left.
MX_API bool mx_image_fill_checks(MxImage *image, int size, MxColor first, MxColor second);

typedef enum MxGradientShape {
    MX_GRADIENT_SHAPE_LINEAR,
    MX_GRADIENT_SHAPE_RADIAL, // circles round `from`
    MX_GRADIENT_SHAPE_SQUARE, // squares round `from`
} MxGradientShape;

// A blend from `first` at one place to `second` at another, in pixels.
MX_API bool mx_image_fill_gradient(MxImage *image, MxGradientShape shape, MxVec2 from, MxVec2 to, MxColor first,
                                   MxColor second);

// Noise whose coordinates are pixels, from `low` at -1 to `high` at 1.
MX_API bool mx_image_fill_noise(MxImage *image, MxNoise noise, MxColor low, MxColor high);

// Keeps a rectangle. Any part of it outside the image is transparent, so this also adds a margin.
MX_API bool mx_image_crop(MxImage *image, MxRect rect);

typedef enum MxImageFilter {
    MX_IMAGE_FILTER_SMOOTH,  // linear, over every pixel that the new one covers
    MX_IMAGE_FILTER_NEAREST, // for pixel art
} MxImageFilter;

MX_API bool mx_image_resize(MxImage *image, int width, int height, MxImageFilter filter);

// Turns it clockwise, and makes it as large as that needs. Quarter turns lose nothing.
MX_API bool mx_image_rotate(MxImage *image, float radians, MxImageFilter filter);

MX_API bool mx_image_flip_horizontally(MxImage *image);
MX_API bool mx_image_flip_vertically(MxImage *image);

// Makes it a cube map, by its proportions. 4:3 is a cross whose middle row is -X, +Z, +X, -Z, and 3:4 one with -Z
// upside down at the foot. 6:1 and 1:6 are strips of +X, -X, +Y, -Y, +Z, -Z. 2:1 is a panorama whose middle is toward
// -Z.
MX_API bool mx_image_convert_to_cube(MxImage *image);

#define MX_IMAGE_MAX_BLUR 256
#define MX_IMAGE_MAX_KERNEL_SIDE 31

// A Gaussian blur with this standard deviation in pixels, from 0 to MX_IMAGE_MAX_BLUR.
MX_API bool mx_image_blur(MxImage *image, float deviation);

// Makes each pixel's colour the weighted sum of a square of pixels round it, and keeps its alpha. `side` is odd, and
// the weights are in rows, top first. The edge pixels stand in for those beyond.
MX_API bool mx_image_convolve(MxImage *image, const float *weights, int side);

// Applied in this order. Zeroed fields change nothing.
typedef struct MxImageAdjustment {
    float saturation; // -1 is grey; 1 doubles it
    float contrast;   // -1 is flat; 1 doubles it
    float brightness; // added to each channel: -1 is black and 1 white
    bool invert;
} MxImageAdjustment;

MX_API bool mx_image_adjust(MxImage *image, MxImageAdjustment adjustment);

// Multiplies each pixel by a colour, as a sprite batch does.
MX_API bool mx_image_tint(MxImage *image, MxColor color);

// Fades each pixel as far as the same pixel of `mask`, which has the same size, is dark or transparent.
MX_API bool mx_image_apply_mask(MxImage *image, const MxImage *mask);

MX_END_DECLS

#endif
