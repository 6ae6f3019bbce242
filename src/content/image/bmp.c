// Windows and OS/2 bitmaps: 1 to 32 bits a pixel, with palettes, channel masks and run-length coding.
#include "content/image/image.h"

enum {
    DATA_OFFSET_POSITION = 10,
    CORE_HEADER_SIZE = 12,
    SHORT_OS2_HEADER_SIZE = 16,
    INFO_HEADER_SIZE = 40,
    ALPHA_MASK_HEADER_SIZE = 56,
    PALETTE_SIZE = 256,
};

typedef enum Compression {
    COMPRESSION_NONE = 0,
    COMPRESSION_RLE8 = 1,
    COMPRESSION_RLE4 = 2,
    COMPRESSION_MASKS = 3,
    COMPRESSION_ALPHA_MASKS = 6,
} Compression;

typedef struct Bmp {
    MxByteReader *reader;
    MxImage *image;
    size_t header_offset, data_offset;
    uint32_t header_size, compression, color_count;
    int64_t width, height;
    bool is_top_down;
    unsigned bits;
    MxiPixelLayout layout;
    MxColor palette[PALETTE_SIZE];
} Bmp;

static bool read_header(Bmp *bmp) {
    MxByteReader *reader = bmp->reader;
    bmp->header_offset = reader->position;
    bmp->header_size = mx_byte_reader_u32(reader);
    bool is_core = bmp->header_size == CORE_HEADER_SIZE;
    if (!is_core && bmp->header_size != SHORT_OS2_HEADER_SIZE && bmp->header_size < INFO_HEADER_SIZE) {
        return mx_byte_reader_fail(reader, "a BMP header cannot be %u bytes long", bmp->header_size);
    }
    bmp->width = is_core ? mx_byte_reader_u16(reader) : mx_byte_reader_i32(reader);
    bmp->height = is_core ? mx_byte_reader_u16(reader) : mx_byte_reader_i32(reader);
    bmp->is_top_down = bmp->height < 0;
    if (bmp->is_top_down) bmp->height = -bmp->height;
    mx_byte_reader_u16(reader); // planes
    bmp->bits = mx_byte_reader_u16(reader);
    if (bmp->header_size >= INFO_HEADER_SIZE) {
        bmp->compression = mx_byte_reader_u32(reader);
        mx_byte_reader_bytes(reader, 12); // the data's size, and the resolution
        bmp->color_count = mx_byte_reader_u32(reader);
        mx_byte_reader_u32(reader); // important colours
    }
    return !reader->failed;
}

static bool check_format(const Bmp *bmp) {
    unsigned bits = bmp->bits;
    bool is_valid = false;
    switch (bmp->compression) {
    case COMPRESSION_NONE: is_valid = bits == 24 || (bits >= 1 && bits <= 32 && (bits & (bits - 1)) == 0); break;
    case COMPRESSION_RLE8: is_valid = bits == 8; break;
    case COMPRESSION_RLE4: is_valid = bits == 4; break;
    case COMPRESSION_MASKS:
    case COMPRESSION_ALPHA_MASKS: is_valid = bits == 16 || bits == 32; break;
    default: break;
    }
    return is_valid || mx_byte_reader_fail(bmp->reader, "BMP compression %u at %u bits a pixel is not supported",
                                           bmp->compression, bits);
}

static void read_layout(Bmp *bmp) {
    static const MxiPixelLayout bgr555 = {2, {0x7C00, 0x03E0, 0x001F, 0}};
    bmp->layout = bmp->bits == 16 ? bgr555 : bmp->bits == 24 ? MXI_BGR_LAYOUT : MXI_BGRA_LAYOUT;
    if (bmp->compression == COMPRESSION_NONE) return;
    bool has_alpha = bmp->compression == COMPRESSION_ALPHA_MASKS || bmp->header_size >= ALPHA_MASK_HEADER_SIZE;
    for (int i = 0; i < 4; i++) bmp->layout.masks[i] = i < 3 || has_alpha ? mx_byte_reader_u32(bmp->reader) : 0;
}

// Colours that the file leaves out are black.
static void read_palette(Bmp *bmp) {
    const MxiPixelLayout *layout = bmp->header_size == CORE_HEADER_SIZE ? &MXI_BGR_LAYOUT : &MXI_BGRX_LAYOUT;
    size_t start = bmp->header_offset + bmp->header_size;
    size_t room = bmp->data_offset > start ? (bmp->data_offset - start) / layout->size : 0;
    size_t count = (size_t)1 << bmp->bits;
    if (bmp->color_count > 0 && bmp->color_count < count) count = bmp->color_count;
    if (room < count) count = room;
    for (int i = 0; i < PALETTE_SIZE; i++) bmp->palette[i].a = 255;
    mx_byte_reader_seek(bmp->reader, start);
    MxBytes colors = mx_byte_reader_bytes(bmp->reader, count * layout->size);
    mxi_unpack_pixels(layout, colors.data, colors.size / layout->size, bmp->palette);
}

static MxColor *row_at(const Bmp *bmp, int64_t y) {
    return (MxColor *)bmp->image->pixels + (bmp->is_top_down ? y : bmp->height - 1 - y) * bmp->width;
}

// The colour of pixel `x` among indices that are packed from the top bit down.
static MxColor indexed_color(const Bmp *bmp, const uint8_t *indices, size_t x) {
    size_t bit = x * bmp->bits;
    return bmp->palette[(unsigned)indices[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1u << bmp->bits) - 1)];
}

static bool read_rows(Bmp *bmp) {
    size_t width = (size_t)bmp->width, row_size = (width * bmp->bits + 7) / 8;
    for (int64_t y = 0; y < bmp->height; y++) {
        if (y > 0) mx_byte_reader_bytes(bmp->reader, (4 - row_size % 4) % 4);
        const uint8_t *from = mx_byte_reader_bytes(bmp->reader, row_size).data;
        if (bmp->reader->failed) return false;
        MxColor *row = row_at(bmp, y);
        if (bmp->bits > 8) mxi_unpack_pixels(&bmp->layout, from, width, row);
        for (size_t x = 0; bmp->bits <= 8 && x < width; x++) row[x] = indexed_color(bmp, from, x);
    }
    return true;
}

// Pixels that the runs jump over stay transparent, as Windows leaves them undrawn.
static bool read_runs(Bmp *bmp) {
    enum {
        END_OF_LINE,
        END_OF_IMAGE,
        JUMP
    };
    MxByteReader *reader = bmp->reader;
    int64_t x = 0, y = 0;
    while (y < bmp->height && (x < bmp->width || y + 1 < bmp->height)) {
        size_t count = mx_byte_reader_u8(reader);
        uint8_t value = mx_byte_reader_u8(reader);
        if (reader->failed || (count == 0 && value == END_OF_IMAGE)) break;
        if (count == 0 && value == END_OF_LINE) {
            x = 0, y++;
        } else if (count == 0 && value == JUMP) {
            x += mx_byte_reader_u8(reader);
            y += mx_byte_reader_u8(reader);
        } else {
            bool is_literal = count == 0;
            if (is_literal) count = value;
            const uint8_t *from =
                is_literal ? mx_byte_reader_bytes(reader, (count * bmp->bits + 15) / 16 * 2).data : &value;
            for (size_t i = 0; i < count && x < bmp->width && !reader->failed; i++) {
                row_at(bmp, y)[x++] = indexed_color(bmp, from, is_literal ? i : i % (8 / bmp->bits));
            }
        }
    }
    return !reader->failed;
}

static bool read_pixels(Bmp *bmp) {
    (bmp->bits > 8 ? read_layout : read_palette)(bmp);
    mx_byte_reader_seek(bmp->reader, bmp->data_offset);
    bool has_runs = bmp->compression == COMPRESSION_RLE8 || bmp->compression == COMPRESSION_RLE4;
    size_t most_pixels_per_byte = has_runs ? 0 : (7 + bmp->bits) / bmp->bits;
    if (!mxi_image_allocate_color(bmp->image, bmp->reader, bmp->width, bmp->height, most_pixels_per_byte)) return false;
    return has_runs ? read_runs(bmp) : read_rows(bmp);
}

bool mxi_decode_bmp(MxByteReader *reader, MxImage *image) {
    mx_byte_reader_seek(reader, DATA_OFFSET_POSITION);
    Bmp bmp = {.reader = reader, .image = image, .data_offset = mx_byte_reader_u32(reader)};
    if (!read_header(&bmp) || !check_format(&bmp) || !read_pixels(&bmp)) return false;
    if (bmp.bits == 32 && bmp.compression == COMPRESSION_NONE) mxi_image_ignore_empty_alpha(image);
    return true;
}

static bool uses_alpha(const Bmp *bmp) {
    const MxColor *pixels = (const MxColor *)bmp->image->pixels;
    for (int64_t i = 0; bmp->bits == 32 && i < bmp->width * bmp->height; i++) {
        if (pixels[i].a != 0) return true;
    }
    return false;
}

// Rows of one bit a pixel follow an icon's colours. A set bit is transparent.
static bool read_icon_mask(const Bmp *bmp) {
    size_t width = (size_t)bmp->width;
    mx_byte_reader_seek(bmp->reader, bmp->data_offset + (width * bmp->bits + 31) / 32 * 4 * (size_t)bmp->height);
    for (int64_t y = 0; y < bmp->height; y++) {
        const uint8_t *bits = mx_byte_reader_bytes(bmp->reader, (width + 31) / 32 * 4).data;
        if (bmp->reader->failed) return false;
        for (size_t x = 0; x < width; x++) row_at(bmp, y)[x].a = bits[x / 8] & 0x80 >> x % 8 ? 0 : 255;
    }
    return true;
}

bool mxi_decode_icon_bitmap(MxByteReader *reader, MxImage *image) {
    Bmp bmp = {.reader = reader, .image = image};
    if (!read_header(&bmp) || !check_format(&bmp)) return false;
    if (bmp.compression != COMPRESSION_NONE || bmp.header_size != INFO_HEADER_SIZE || bmp.color_count > PALETTE_SIZE)
        return mx_byte_reader_fail(reader, "an icon's picture must be a PNG or a plain bitmap");
    bmp.height /= 2; // it counts the mask's rows too
    size_t color_count = bmp.color_count > 0 || bmp.bits > 8 ? bmp.color_count : (size_t)1 << bmp.bits;
    bmp.data_offset = reader->position + color_count * MXI_BGRX_LAYOUT.size;
    return read_pixels(&bmp) && (uses_alpha(&bmp) || read_icon_mask(&bmp));
}
