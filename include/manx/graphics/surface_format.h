// How pixels are laid out in memory. Nothing here needs a graphics device.
#ifndef MANX_GRAPHICS_SURFACE_FORMAT_H
#define MANX_GRAPHICS_SURFACE_FORMAT_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// Each has the layout of the packed vector of that name. COLOR is the bytes R, G, B, A.
typedef enum MxSurfaceFormat {
    MX_SURFACE_FORMAT_COLOR,
    MX_SURFACE_FORMAT_BGR565,
    MX_SURFACE_FORMAT_BGRA5551,
    MX_SURFACE_FORMAT_BGRA4444,
    MX_SURFACE_FORMAT_DXT1,
    MX_SURFACE_FORMAT_DXT3,
    MX_SURFACE_FORMAT_DXT5,
    MX_SURFACE_FORMAT_NORMALIZED_BYTE2,
    MX_SURFACE_FORMAT_NORMALIZED_BYTE4,
    MX_SURFACE_FORMAT_RGBA1010102,
    MX_SURFACE_FORMAT_RG32,
    MX_SURFACE_FORMAT_RGBA64,
    MX_SURFACE_FORMAT_ALPHA8,
    MX_SURFACE_FORMAT_SINGLE,
    MX_SURFACE_FORMAT_VECTOR2,
    MX_SURFACE_FORMAT_VECTOR4,
    MX_SURFACE_FORMAT_HALF_SINGLE,
    MX_SURFACE_FORMAT_HALF_VECTOR2,
    MX_SURFACE_FORMAT_HALF_VECTOR4,
    MX_SURFACE_FORMAT_HDR_BLENDABLE, // laid out as HALF_VECTOR4
} MxSurfaceFormat;

#define MX_SURFACE_FORMAT_COUNT 20

typedef enum MxDepthFormat {
    MX_DEPTH_FORMAT_NONE,
    MX_DEPTH_FORMAT_DEPTH16,
    MX_DEPTH_FORMAT_DEPTH24,
    MX_DEPTH_FORMAT_DEPTH24_STENCIL8,
} MxDepthFormat;

// XNA's name for a format, such as "Dxt5"; NULL if the number is not a format.
MX_API const char *mx_surface_format_name(MxSurfaceFormat format);

// Whether pixels are stored in blocks of 4x4.
MX_API bool mx_surface_format_is_compressed(MxSurfaceFormat format);

// The bytes that an image takes, with no padding between rows. 0 for an unknown format, a side below 1, or overflow.
MX_API size_t mx_surface_format_size(MxSurfaceFormat format, int width, int height);

// Converts an image to width * height * 4 bytes of R, G, B, A: what a shader would sample, clamped to 0..1. As in XNA,
// a channel that the format lacks is 1, except that ALPHA8 is black. Fails if `pixels` is too short.
MX_API bool mx_surface_format_to_rgba(MxSurfaceFormat format, MxBytes pixels, int width, int height, uint8_t *rgba);

// The number of levels in a full mipmap chain, down to 1x1.
MX_API int mx_mipmap_level_count(int width, int height);

// The length of a side at a mipmap level: halved each level, rounding down, and at least 1.
static inline int mx_mipmap_size(int size, int level) {
    return level >= 0 && level < 31 && size >> level > 1 ? size >> level : 1;
}

MX_END_DECLS

#endif
