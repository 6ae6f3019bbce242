// What the image decoders share. Each decoder may leave pixels behind when it fails; mx_image_decode frees them.
#ifndef MANX_SRC_CONTENT_IMAGE_IMAGE_H
#define MANX_SRC_CONTENT_IMAGE_IMAGE_H

#include <manx/content/image.h>

enum {
    MXI_CUBE_FACES = 6
};

// Checks the image's sides against the limits, holds its level count to a full chain, and sets its size.
bool mxi_image_measure(MxImage *image, MxByteReader *reader);

// Allocates a flat COLOR image of one level. `most_pixels_per_byte` is the best that the format can compress: a header
// that claims more than the rest of the file could hold is refused. 0 means that there is no such bound.
bool mxi_image_allocate_color(MxImage *image, MxByteReader *reader, int64_t width, int64_t height,
                              size_t most_pixels_per_byte);

// Fails, as misuse, unless the fields of an image from a caller agree with each other.
bool mxi_image_check(const MxImage *image);

int mxi_image_face_count(const MxImage *image);

// The number of pixels in one face of a level.
size_t mxi_image_pixel_count(const MxImage *image, int level);

// For files whose alpha channel may be mere padding: makes the image opaque if it is transparent all over.
void mxi_image_ignore_empty_alpha(MxImage *image);

// Does what MxTextureOptions' `power_of_two` and `square` ask. An image that it changes is left with one COLOR level.
bool mxi_image_stretch(MxImage *image, bool power_of_two, bool square);

// Uncompressed pixels with a mask for each channel. A colour with no mask is 0, and alpha with no mask is opaque.
typedef struct MxiPixelLayout {
    size_t size;       // bytes: 1 to 4, little-endian
    uint32_t masks[4]; // red, green, blue, alpha
} MxiPixelLayout;

extern const MxiPixelLayout MXI_BGR_LAYOUT, MXI_BGRX_LAYOUT, MXI_BGRA_LAYOUT;

void mxi_unpack_pixels(const MxiPixelLayout *layout, const uint8_t *from, size_t count, MxColor *to);

bool mxi_decode_png(MxByteReader *reader, MxImage *image);
bool mxi_decode_jpeg(MxByteReader *reader, MxImage *image);
bool mxi_decode_bmp(MxByteReader *reader, MxImage *image);
bool mxi_decode_tga(MxByteReader *reader, MxImage *image);
bool mxi_decode_gif(MxByteReader *reader, MxImage *image);
bool mxi_decode_dds(MxByteReader *reader, MxImage *image);
bool mxi_decode_xnb_texture(MxByteReader *reader, MxImage *image);
bool mxi_decode_webp(MxByteReader *reader, MxImage *image);
bool mxi_decode_ico(MxByteReader *reader, MxImage *image);

// A bitmap with a mask and no file header, from the reader's position.
bool mxi_decode_icon_bitmap(MxByteReader *reader, MxImage *image);

// Whether Manx was built with libwebp.
extern const bool MXI_HAS_WEBP;

bool mxi_is_ico(MxBytes file);
bool mxi_could_be_tga(MxBytes file);

#endif
