// Pictures as plain data, from PNG, JPEG, BMP, TGA, GIF, WebP, ICO, DDS and XNB files. Only mx_image_create_texture
// needs a device; the rest is safe on any thread.
#ifndef MANX_CONTENT_IMAGE_H
#define MANX_CONTENT_IMAGE_H

#include <manx/content/xnb.h>
#include <manx/graphics/texture.h>
#include <manx/math/color.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused before anything is allocated for it.
#define MX_IMAGE_MAX_SIDE 16384             // pixels
#define MX_IMAGE_MAX_SIZE ((size_t)1 << 29) // bytes, once decoded

typedef enum MxImageFileType {
    MX_IMAGE_FILE_TYPE_UNKNOWN,
    MX_IMAGE_FILE_TYPE_PNG,
    MX_IMAGE_FILE_TYPE_JPEG,
    MX_IMAGE_FILE_TYPE_BMP,
    MX_IMAGE_FILE_TYPE_TGA,
    MX_IMAGE_FILE_TYPE_GIF,
    MX_IMAGE_FILE_TYPE_DDS,
    MX_IMAGE_FILE_TYPE_XNB,
    MX_IMAGE_FILE_TYPE_WEBP,
    MX_IMAGE_FILE_TYPE_ICO,
} MxImageFileType;

typedef struct MxImage {
    MxTextureKind kind;
    MxSurfaceFormat format; // COLOR for all but DDS and XNB
    int width, height;
    int depth; // 1 unless it is 3D
    int level_count;
    bool is_premultiplied;

    // Level 0 and then each smaller one. In a level, the slices or the six faces follow one another, top row first.
    uint8_t *pixels;
    size_t size;

    // From a DDS file or an MxXnb, and pointing into it: the first face of level 0, before any conversion.
    MxBytes stored;
} MxImage;

// What a file is, by its first bytes. TGA has no signature, so a plausible header counts.
MX_API MxImageFileType mx_image_file_type(MxBytes file);

// Decodes a file of any of those types (of a GIF, the first frame), with no gamma or profile correction and no
// premultiplying. `name` is for errors. Release it with mx_image_free. On failure the image is zeroed.
MX_API bool mx_image_decode(MxBytes file, const char *name, MxImage *image);

// A copy with pixels of its own, and no `stored`. Release it with mx_image_free.
MX_API bool mx_image_copy(const MxImage *image, MxImage *copy);

// Releases the pixels and zeroes the image.
MX_API void mx_image_free(MxImage *image);

// One face of a cube, or the whole of any other image (face 0), at a level. Empty if there is no such thing.
MX_API MxBytes mx_image_surface(const MxImage *image, int level, int face);

// Converts every level to MX_SURFACE_FORMAT_COLOR.
MX_API bool mx_image_convert_to_color(MxImage *image);

// Multiplies colour by alpha, as XNA's content build does, unless that is already so. A translucent image in Dxt3, Dxt5
// or a 16-bit format becomes COLOR; formats of more than 8 bits a channel hold data and are left alone.
MX_API bool mx_image_premultiply(MxImage *image);

// Converts to COLOR and makes each pixel that has the key's red, green and blue transparent black.
MX_API bool mx_image_apply_color_key(MxImage *image, MxColor key);

// A texture with the image's pixels as they are, which the caller owns. With `mipmaps`, an uncompressed image of one
// level is given a full chain. A null handle on failure.
MX_API MxTexture mx_image_create_texture(const MxImage *image, MxDevice *device, bool mipmaps);

// XNB readers whose value is an MxImage. The MxXnb owns it: copy it before converting it.
MX_API extern const MxXnbTypeReader MX_XNB_TEXTURE_2D, MX_XNB_TEXTURE_3D, MX_XNB_TEXTURE_CUBE;

MX_END_DECLS

#endif
