// DirectDraw surfaces: flat, cube and volume, with mipmaps. A layout that XNA has no format for becomes Color.
#include <manx/core/memory.h>

#include "content/image/image.h"

#include <string.h>

#define FOURCC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

enum {
    HEADER_SIZE = 124,
    PIXELS_HAVE_ALPHA = 0x1,
    PIXELS_ARE_ALPHA = 0x2,
    PIXELS_HAVE_FOURCC = 0x4,
    PIXELS_ARE_RGB = 0x40,
    PIXELS_ARE_LUMINANCE = 0x20000,
    PIXELS_ARE_SIGNED = 0x80000,
    CAPS_CUBE = 0x200,
    CAPS_ALL_FACES = 0xFC00,
    CAPS_VOLUME = 0x200000,
    DX10_VOLUME = 4,
    DX10_CUBE = 0x4,
    DX10_PREMULTIPLIED = 2,
};

// A format's names: its FourCC or Direct3D 9 number, its DXGI numbers (plain and sRGB), and its masks.
typedef struct Format {
    MxSurfaceFormat format;
    uint32_t fourcc, dxgi, dxgi_srgb;
    MxiPixelLayout layout;
} Format;

static const Format FORMATS[] = {
    {MX_SURFACE_FORMAT_COLOR, 0, 28, 29, {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {MX_SURFACE_FORMAT_BGR565, 0, 85, 0, {2, {0xF800, 0x7E0, 0x1F, 0}}},
    {MX_SURFACE_FORMAT_BGRA5551, 0, 86, 0, {2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {MX_SURFACE_FORMAT_BGRA4444, 0, 115, 0, {2, {0xF00, 0xF0, 0xF, 0xF000}}},
    {MX_SURFACE_FORMAT_DXT1, FOURCC('D', 'X', 'T', '1'), 71, 72, {0}},
    {MX_SURFACE_FORMAT_DXT3, FOURCC('D', 'X', 'T', '2'), 0, 0, {0}},
    {MX_SURFACE_FORMAT_DXT3, FOURCC('D', 'X', 'T', '3'), 74, 75, {0}},
    {MX_SURFACE_FORMAT_DXT5, FOURCC('D', 'X', 'T', '4'), 0, 0, {0}},
    {MX_SURFACE_FORMAT_DXT5, FOURCC('D', 'X', 'T', '5'), 77, 78, {0}},
    {MX_SURFACE_FORMAT_NORMALIZED_BYTE2, 60, 51, 0, {0}},
    {MX_SURFACE_FORMAT_NORMALIZED_BYTE4, 63, 31, 0, {0}},
    {MX_SURFACE_FORMAT_RGBA1010102, 0, 24, 0, {4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
    {MX_SURFACE_FORMAT_RG32, 0, 35, 0, {4, {0xFFFF, 0xFFFF0000, 0, 0}}},
    {MX_SURFACE_FORMAT_RGBA64, 36, 11, 0, {0}},
    {MX_SURFACE_FORMAT_ALPHA8, 0, 65, 0, {1, {0, 0, 0, 0xFF}}},
    {MX_SURFACE_FORMAT_SINGLE, 114, 41, 0, {0}},
    {MX_SURFACE_FORMAT_VECTOR2, 115, 16, 0, {0}},
    {MX_SURFACE_FORMAT_VECTOR4, 116, 2, 0, {0}},
    {MX_SURFACE_FORMAT_HALF_SINGLE, 111, 54, 0, {0}},
    {MX_SURFACE_FORMAT_HALF_VECTOR2, 112, 34, 0, {0}},
    {MX_SURFACE_FORMAT_HALF_VECTOR4, 113, 10, 0, {0}},
};

typedef struct Dds {
    MxByteReader *reader;
    MxImage *image;
    MxiPixelLayout unpack; // size 0 if the pixels are kept as they are
} Dds;

static bool use_fourcc(Dds *dds, uint32_t fourcc) {
    dds->image->is_premultiplied = fourcc == FOURCC('D', 'X', 'T', '2') || fourcc == FOURCC('D', 'X', 'T', '4');
    for (int i = 0; i < MX_COUNT_OF(FORMATS) && fourcc != 0; i++) {
        dds->image->format = FORMATS[i].format;
        if (FORMATS[i].fourcc == fourcc) return true;
    }
    char name[5] = "";
    for (int i = 0; i < 4; i++) {
        uint32_t c = fourcc >> 8 * i & 0xFF;
        name[i] = (char)(c >= ' ' && c <= '~' ? c : '?');
    }
    return mx_byte_reader_fail(dds->reader, "DDS format \"%s\" (%u) is not supported", name, fourcc);
}

static bool read_dx10_header(Dds *dds) {
    enum {
        BGRA = 87,
        BGRX = 88,
        BGRA_SRGB = 91,
        BGRX_SRGB = 93,
        R8 = 61,
        BC4 = 79,
        BC6 = 94,
        BC7 = 97
    };
    uint32_t dxgi = mx_byte_reader_u32(dds->reader);
    if (mx_byte_reader_u32(dds->reader) == DX10_VOLUME) dds->image->kind = MX_TEXTURE_KIND_3D;
    if (mx_byte_reader_u32(dds->reader) & DX10_CUBE) dds->image->kind = MX_TEXTURE_KIND_CUBE;
    if (mx_byte_reader_u32(dds->reader) > 1) return mx_byte_reader_fail(dds->reader, "DDS arrays are not supported");
    dds->image->is_premultiplied = (mx_byte_reader_u32(dds->reader) & 7) == DX10_PREMULTIPLIED;

    if (dxgi == BGRA || dxgi == BGRA_SRGB) dds->unpack = MXI_BGRA_LAYOUT;
    if (dxgi == BGRX || dxgi == BGRX_SRGB) dds->unpack = MXI_BGRX_LAYOUT;
    if (dxgi == R8) dds->unpack = (MxiPixelLayout){1, {0xFF, 0xFF, 0xFF, 0}};
    if (dds->unpack.size > 0) return true;
    for (int i = 0; i < MX_COUNT_OF(FORMATS) && dxgi != 0; i++) {
        dds->image->format = FORMATS[i].format;
        if (FORMATS[i].dxgi == dxgi || FORMATS[i].dxgi_srgb == dxgi) return true;
    }
    const char *name = dxgi >= BC4 && dxgi < BC4 + 6   ? " (BC4 or BC5)"
                       : dxgi >= BC6 && dxgi < BC7 + 3 ? " (BC6H or BC7)"
                                                       : "";
    return mx_byte_reader_fail(dds->reader, "DXGI format %u%s is not supported", dxgi, name);
}

static bool use_masks(Dds *dds, uint32_t flags, uint32_t bits, MxiPixelLayout layout) {
    if (flags & PIXELS_ARE_SIGNED && layout.masks[0] == 0xFF && (bits == 16 || (bits == 32 && layout.masks[3]))) {
        dds->image->format = bits == 16 ? MX_SURFACE_FORMAT_NORMALIZED_BYTE2 : MX_SURFACE_FORMAT_NORMALIZED_BYTE4;
        return true;
    }
    if (!(flags & (PIXELS_ARE_RGB | PIXELS_ARE_LUMINANCE | PIXELS_ARE_ALPHA)) || bits % 8 || bits < 8 || bits > 32) {
        return mx_byte_reader_fail(dds->reader, "DDS pixels of %u bits with flags 0x%X are not supported", bits, flags);
    }
    layout.size = bits / 8;
    if (!(flags & (PIXELS_HAVE_ALPHA | PIXELS_ARE_ALPHA))) layout.masks[3] = 0;
    if (flags & PIXELS_ARE_LUMINANCE) {
        // Some writers leave a colour image's masks on a grey one.
        if (bits <= 16 && layout.masks[0] >> bits)
            layout = (MxiPixelLayout){layout.size, {0xFF, 0, 0, bits == 16 ? 0xFF00 : 0}};
        layout.masks[1] = layout.masks[2] = layout.masks[0];
    }
    for (int i = 0; i < MX_COUNT_OF(FORMATS); i++) {
        const MxiPixelLayout *known = &FORMATS[i].layout;
        if (known->size != layout.size || memcmp(known->masks, layout.masks, sizeof layout.masks) != 0) continue;
        dds->image->format = FORMATS[i].format;
        return true;
    }
    dds->unpack = layout;
    return true;
}

static bool read_header(Dds *dds) {
    MxByteReader *reader = dds->reader;
    MxImage *image = dds->image;
    mx_byte_reader_seek(reader, 4);
    if (mx_byte_reader_u32(reader) != HEADER_SIZE) return mx_byte_reader_fail(reader, "damaged DDS header");
    mx_byte_reader_u32(reader); // flags, which writers often get wrong
    image->height = mx_byte_reader_i32(reader);
    image->width = mx_byte_reader_i32(reader);
    mx_byte_reader_u32(reader); // pitch, likewise
    int depth = mx_byte_reader_i32(reader);
    image->level_count = mx_byte_reader_i32(reader);
    mx_byte_reader_bytes(reader, 48); // reserved, and the size of the pixel format

    uint32_t flags = mx_byte_reader_u32(reader);
    uint32_t fourcc = mx_byte_reader_u32(reader);
    uint32_t bits = mx_byte_reader_u32(reader);
    MxiPixelLayout layout = {0};
    for (int i = 0; i < MX_COUNT_OF(layout.masks); i++) layout.masks[i] = mx_byte_reader_u32(reader);
    mx_byte_reader_u32(reader);
    uint32_t caps = mx_byte_reader_u32(reader);
    mx_byte_reader_bytes(reader, 12);

    image->kind = caps & CAPS_CUBE     ? MX_TEXTURE_KIND_CUBE
                  : caps & CAPS_VOLUME ? MX_TEXTURE_KIND_3D
                                       : MX_TEXTURE_KIND_2D;
    bool ok = !(flags & PIXELS_HAVE_FOURCC)          ? use_masks(dds, flags, bits, layout)
              : fourcc == FOURCC('D', 'X', '1', '0') ? read_dx10_header(dds)
                                                     : use_fourcc(dds, fourcc);
    image->depth = image->kind == MX_TEXTURE_KIND_3D ? depth : 1;
    bool lacks_faces = caps & CAPS_CUBE && (caps & CAPS_ALL_FACES) != CAPS_ALL_FACES;
    if (image->kind == MX_TEXTURE_KIND_CUBE && (lacks_faces || image->width != image->height)) {
        return mx_byte_reader_fail(reader, "a cube map needs six square faces");
    }
    return ok && mxi_image_measure(image, reader);
}

bool mxi_decode_dds(MxByteReader *reader, MxImage *image) {
    Dds dds = {.reader = reader, .image = image};
    if (!read_header(&dds)) return false;
    size_t pixel_size = dds.unpack.size;
    if (!mx_byte_reader_require(reader, pixel_size ? image->size / sizeof(MxColor) * pixel_size : image->size, 1)) {
        return false;
    }
    image->pixels = mx_alloc(image->size, 1);
    if (!image->pixels) return false;
    for (int face = 0; face < mxi_image_face_count(image); face++) {
        for (int level = 0; level < image->level_count; level++) {
            MxBytes to = mx_image_surface(image, level, face);
            size_t count = mxi_image_pixel_count(image, level);
            MxBytes from = mx_byte_reader_bytes(reader, pixel_size ? count * pixel_size : to.size);
            if (face == 0 && level == 0) image->stored = from;
            if (pixel_size) {
                mxi_unpack_pixels(&dds.unpack, from.data, count, (MxColor *)to.data);
            } else {
                memcpy((uint8_t *)to.data, from.data, to.size);
            }
        }
    }
    return true;
}
