// Texture2D, Texture3D and TextureCube in XNB files.
#include "content/image/image.h"
#include "content/xnb/xnb.h"

#include <string.h>

enum {
    MAX_LEVELS = 32
};

// A format number that is not simply XNA 4.0's.
typedef struct OtherFormat {
    int number;
    MxSurfaceFormat format;
    const MxiPixelLayout *unpack;
    const char *refused_name;
} OtherFormat;

static const MxiPixelLayout RGBX_LAYOUT = {4, {0xFF, 0xFF00, 0xFF0000, 0}};

static const OtherFormat XNA_3_1_FORMATS[] = {
    {.number = 1, .unpack = &MXI_BGRA_LAYOUT},
    {.number = 2, .unpack = &MXI_BGRX_LAYOUT},
    {.number = 4, .format = MX_SURFACE_FORMAT_COLOR},
    {.number = 5, .unpack = &RGBX_LAYOUT},
    {.number = 9, .format = MX_SURFACE_FORMAT_BGR565},
    {.number = 10, .format = MX_SURFACE_FORMAT_BGRA5551},
    {.number = 12, .format = MX_SURFACE_FORMAT_BGRA4444},
    {.number = 28, .format = MX_SURFACE_FORMAT_DXT1},
    {.number = 30, .format = MX_SURFACE_FORMAT_DXT3},
    {.number = 32, .format = MX_SURFACE_FORMAT_DXT5},
    {0},
};

// The sRGB ones, from 30 to 35, are taken as their plain twins.
static const OtherFormat MONOGAME_FORMATS[] = {
    {.number = 20, .unpack = &MXI_BGRX_LAYOUT},
    {.number = 21, .unpack = &MXI_BGRA_LAYOUT},
    {.number = 30, .format = MX_SURFACE_FORMAT_COLOR},
    {.number = 31, .unpack = &MXI_BGRX_LAYOUT},
    {.number = 32, .unpack = &MXI_BGRA_LAYOUT},
    {.number = 33, .format = MX_SURFACE_FORMAT_DXT1},
    {.number = 34, .format = MX_SURFACE_FORMAT_DXT3},
    {.number = 35, .format = MX_SURFACE_FORMAT_DXT5},
    {.number = 50, .refused_name = "PVRTC (RgbPvrtc2Bpp)"},
    {.number = 51, .refused_name = "PVRTC (RgbPvrtc4Bpp)"},
    {.number = 52, .refused_name = "PVRTC (RgbaPvrtc2Bpp)"},
    {.number = 53, .refused_name = "PVRTC (RgbaPvrtc4Bpp)"},
    {.number = 60, .refused_name = "ETC1 (RgbEtc1)"},
    {.number = 70, .format = MX_SURFACE_FORMAT_DXT1},
    {.number = 80, .refused_name = "ATC (RgbaAtcExplicitAlpha)"},
    {.number = 81, .refused_name = "ATC (RgbaAtcInterpolatedAlpha)"},
    {.number = 90, .refused_name = "ETC2 (Rgb8Etc2)"},
    {.number = 91, .refused_name = "ETC2 (Srgb8Etc2)"},
    {.number = 92, .refused_name = "ETC2 (Rgb8A1Etc2)"},
    {.number = 93, .refused_name = "ETC2 (Srgb8A1Etc2)"},
    {.number = 94, .refused_name = "ETC2 (Rgba8Etc2)"},
    {.number = 95, .refused_name = "ETC2 (SRgb8A8Etc2)"},
    {.number = 96, .refused_name = "ASTC (Astc4X4Rgba)"},
    {0},
};

static OtherFormat read_format(MxXnbReader *reader) {
    int number = mx_byte_reader_i32(&reader->bytes);
    bool is_old = reader->header.version <= MXI_XNB_VERSION_XNA_3_1;
    if (!is_old && number >= 0 && number < MX_SURFACE_FORMAT_COUNT) {
        return (OtherFormat){.number = number, .format = (MxSurfaceFormat)number};
    }
    const OtherFormat *other = is_old ? XNA_3_1_FORMATS : MONOGAME_FORMATS;
    while (other->number != 0 && other->number != number) other++;
    if (other->refused_name) {
        mx_byte_reader_fail(&reader->bytes, "the texture is compressed as %s, which is not supported",
                            other->refused_name);
    } else if (other->number == 0) {
        mx_byte_reader_fail(&reader->bytes, "%sSurfaceFormat %d is not supported", is_old ? "XNA 3.1 " : "", number);
    }
    return *other;
}

// The Xbox 360 stores each packed pixel, float, or 16-bit word of a compressed block big-endian.
static size_t xbox_word_size(MxSurfaceFormat format) {
    if (mx_surface_format_is_compressed(format)) return 2;
    if (format == MX_SURFACE_FORMAT_VECTOR2 || format == MX_SURFACE_FORMAT_VECTOR4) return sizeof(float);
    return mx_surface_format_size(format, 1, 1);
}

static void copy_surface(const MxXnbReader *reader, const OtherFormat *format, const uint8_t *from, MxBytes surface) {
    uint8_t *to = (uint8_t *)surface.data;
    bool is_big_endian = reader->header.platform == 'x';
    if (format->unpack) {
        MxiPixelLayout layout = *format->unpack;
        for (int i = 0; is_big_endian && i < MX_COUNT_OF(layout.masks); i++) {
            uint32_t mask = layout.masks[i];
            layout.masks[i] = mask >> 24 | (mask >> 8 & 0xFF00) | (mask << 8 & 0xFF0000) | mask << 24;
        }
        mxi_unpack_pixels(&layout, from, surface.size / sizeof(MxColor), (MxColor *)to);
    } else if (is_big_endian) {
        size_t mirror = xbox_word_size(format->format) - 1;
        for (size_t i = 0; i < surface.size; i++) to[i] = from[i ^ mirror];
    } else {
        memcpy(to, from, surface.size);
    }
}

// Old MonoGame builds wrote the smallest compressed levels short. The chain ends before such a level.
static void read_surfaces(MxXnbReader *reader, const OtherFormat *format, MxImage *image, int stored_levels) {
    int whole_levels = image->level_count;
    for (int face = 0; face < mxi_image_face_count(image); face++) {
        for (int level = 0; level < stored_levels && !mx_xnb_failed(reader); level++) {
            MxBytes from = mx_byte_reader_bytes(&reader->bytes, mx_byte_reader_u32(&reader->bytes));
            MxBytes to = mx_image_surface(image, level, face);
            if (face == 0 && level == 0) image->stored = from;
            if (from.size < to.size && level < whole_levels) whole_levels = level;
            if (from.size >= to.size && to.size > 0) copy_surface(reader, format, from.data, to);
            if (whole_levels == 0) {
                mx_byte_reader_fail(&reader->bytes, "a %dx%d %s texture needs %zu bytes, but has %zu", image->width,
                                    image->height, mx_surface_format_name(image->format), to.size, from.size);
            }
        }
    }
    image->level_count = whole_levels;
    mxi_image_measure(image, &reader->bytes);
}

static void read_texture(MxXnbReader *reader, MxImage *image, MxTextureKind kind) {
    MxByteReader *bytes = &reader->bytes;
    OtherFormat format = read_format(reader);
    *image = (MxImage){.kind = kind, .format = format.format};
    image->is_premultiplied = reader->header.version > MXI_XNB_VERSION_XNA_3_1;
    image->width = mx_byte_reader_i32(bytes);
    image->height = kind == MX_TEXTURE_KIND_CUBE ? image->width : mx_byte_reader_i32(bytes);
    image->depth = kind == MX_TEXTURE_KIND_3D ? mx_byte_reader_i32(bytes) : 1;
    int stored_levels = image->level_count = mx_byte_reader_i32(bytes);
    if (stored_levels < 1 || stored_levels > MAX_LEVELS) {
        mx_byte_reader_fail(bytes, "a texture cannot have %d mipmap levels", stored_levels);
    }
    MxImage top = *image;
    top.level_count = 1;
    if (!mxi_image_measure(image, bytes) || !mxi_image_measure(&top, bytes)) return;
    if (top.size > mx_byte_reader_remaining(bytes)) {
        mx_byte_reader_fail(bytes, "a %dx%d %s texture needs %zu bytes, but only %zu are left", image->width,
                            image->height, mx_surface_format_name(image->format), top.size,
                            mx_byte_reader_remaining(bytes));
    }
    image->pixels = mx_xnb_alloc(reader, image->size, 1);
    if (image->pixels) read_surfaces(reader, &format, image, stored_levels);
}

static void read_2d(MxXnbReader *reader, void *value) {
    read_texture(reader, value, MX_TEXTURE_KIND_2D);
}

static void read_3d(MxXnbReader *reader, void *value) {
    read_texture(reader, value, MX_TEXTURE_KIND_3D);
}

static void read_cube(MxXnbReader *reader, void *value) {
    read_texture(reader, value, MX_TEXTURE_KIND_CUBE);
}

#define TEXTURE_TYPE(name, read) \
    { MXI_XNA_CONTENT name "Reader", "Microsoft.Xna.Framework.Graphics." name, false, sizeof(MxImage), read }

const MxXnbTypeReader MX_XNB_TEXTURE_2D = TEXTURE_TYPE("Texture2D", read_2d);
const MxXnbTypeReader MX_XNB_TEXTURE_3D = TEXTURE_TYPE("Texture3D", read_3d);
const MxXnbTypeReader MX_XNB_TEXTURE_CUBE = TEXTURE_TYPE("TextureCube", read_cube);

bool mxi_decode_xnb_texture(MxByteReader *reader, MxImage *image) {
    static const MxXnbTypeReader *const kinds[] = {&MX_XNB_TEXTURE_2D, &MX_XNB_TEXTURE_3D, &MX_XNB_TEXTURE_CUBE, NULL};
    MxXnb *xnb = mxi_xnb_decode_one_of(reader->bytes, &(MxXnbDesc){.name = reader->name, .readers = kinds}, kinds);
    bool ok = xnb && mx_image_copy(mx_xnb_root(xnb).value, image);
    mx_xnb_destroy(xnb);
    return ok;
}
