// The first frame of a GIF.
#include "content/image/image.h"

enum {
    BLOCK_EXTENSION = 0x21,
    BLOCK_FRAME = 0x2C,
    EXTENSION_GRAPHIC_CONTROL = 0xF9,
    HAS_PALETTE = 0x80,
    IS_INTERLACED = 0x40,
    MAX_CODE_BITS = 12,
    MAX_CODES = 1 << MAX_CODE_BITS,
    PALETTE_SIZE = 256,
};

typedef struct Gif {
    MxByteReader *reader;
    MxImage *image;
    MxColor palette[PALETTE_SIZE];
    int transparent_index;

    int left, top, width, height; // the frame
    bool is_interlaced;
    int x, y, pass; // the next pixel in it

    size_t block_remaining; // the codes are spread over blocks of up to 255 bytes
    uint32_t bits;
    int bit_count;
} Gif;

// Each LZW code past the colours stands for an earlier code's pixels and one more.
typedef struct Dictionary {
    uint16_t earlier[MAX_CODES];
    uint8_t first[MAX_CODES], last[MAX_CODES];
} Dictionary;

static void read_palette(Gif *gif, uint8_t flags) {
    static const MxiPixelLayout rgb = {3, {0xFF, 0xFF00, 0xFF0000, 0}};
    if (!(flags & HAS_PALETTE)) return;
    MxBytes colors = mx_byte_reader_bytes(gif->reader, rgb.size * (2u << (flags & 7)));
    mxi_unpack_pixels(&rgb, colors.data, colors.size / rgb.size, gif->palette);
}

static void read_extension(Gif *gif) {
    uint8_t label = mx_byte_reader_u8(gif->reader);
    for (MxBytes block; (block = mx_byte_reader_bytes(gif->reader, mx_byte_reader_u8(gif->reader))).size > 0;) {
        if (label != EXTENSION_GRAPHIC_CONTROL || block.size < 4) continue;
        gif->transparent_index = block.data[0] & 1 ? block.data[3] : -1;
    }
}

static int read_code(Gif *gif, int size) {
    for (; gif->bit_count < size; gif->bit_count += 8, gif->block_remaining--) {
        if (gif->block_remaining == 0) gif->block_remaining = mx_byte_reader_u8(gif->reader);
        if (gif->block_remaining == 0) return mx_byte_reader_fail(gif->reader, "the GIF's pixels end early");
        gif->bits |= (uint32_t)mx_byte_reader_u8(gif->reader) << gif->bit_count;
    }
    int code = (int)(gif->bits & ((1u << size) - 1));
    gif->bits >>= size;
    gif->bit_count -= size;
    return code;
}

static void put_pixel(Gif *gif, uint8_t index) {
    static const int first_rows[] = {0, 4, 2, 1}, row_steps[] = {8, 8, 4, 2};
    if (gif->y >= gif->height) return;
    MxColor *pixels = (MxColor *)gif->image->pixels;
    pixels[(gif->top + gif->y) * gif->image->width + gif->left + gif->x] = gif->palette[index];
    if (++gif->x < gif->width) return;
    gif->x = 0;
    gif->y += gif->is_interlaced ? row_steps[gif->pass] : 1;
    while (gif->is_interlaced && gif->y >= gif->height && gif->pass + 1 < MX_COUNT_OF(first_rows)) {
        gif->y = first_rows[++gif->pass];
    }
}

static void put_code(Gif *gif, const Dictionary *dictionary, int code, int color_count) {
    uint8_t backward[MAX_CODES];
    int count = 0;
    for (; code >= color_count; code = dictionary->earlier[code]) backward[count++] = dictionary->last[code];
    put_pixel(gif, (uint8_t)code);
    while (count > 0) put_pixel(gif, backward[--count]);
}

static bool read_pixels(Gif *gif) {
    int color_bits = mx_byte_reader_u8(gif->reader);
    if (color_bits < 1 || color_bits > 8) {
        return mx_byte_reader_fail(gif->reader, "a GIF cannot have %d bits a pixel", color_bits);
    }
    const int clear_code = 1 << color_bits, end_code = clear_code + 1;
    Dictionary dictionary;
    for (int i = 0; i < clear_code; i++) dictionary.first[i] = (uint8_t)i;
    int size = color_bits + 1, next = end_code + 1, previous = -1;
    while (gif->y < gif->height) {
        int code = read_code(gif, size);
        if (gif->reader->failed) return false;
        if (code == clear_code) {
            size = color_bits + 1, next = end_code + 1, previous = -1;
            continue;
        }
        if (code == end_code) return mx_byte_reader_fail(gif->reader, "the GIF's pixels end early");
        if (code > next || (code == next && previous < 0)) return mx_byte_reader_fail(gif->reader, "damaged GIF data");
        if (previous >= 0 && next < MAX_CODES) {
            dictionary.earlier[next] = (uint16_t)previous;
            dictionary.first[next] = dictionary.first[previous];
            dictionary.last[next++] = dictionary.first[code];
        }
        if (next >= 1 << size && size < MAX_CODE_BITS) size++;
        put_code(gif, &dictionary, code, clear_code);
        previous = code;
    }
    return true;
}

bool mxi_decode_gif(MxByteReader *reader, MxImage *image) {
    Gif gif = {.reader = reader, .image = image, .transparent_index = -1};
    for (int i = 0; i < PALETTE_SIZE; i++) gif.palette[i].a = 255;
    mx_byte_reader_seek(reader, 6);
    int width = mx_byte_reader_u16(reader);
    int height = mx_byte_reader_u16(reader);
    uint8_t flags = mx_byte_reader_u8(reader);
    mx_byte_reader_u16(reader); // the background colour and the pixels' shape
    read_palette(&gif, flags);

    uint8_t block;
    while ((block = mx_byte_reader_u8(reader)) == BLOCK_EXTENSION) read_extension(&gif);
    if (block != BLOCK_FRAME) return mx_byte_reader_fail(reader, "the GIF has no picture");
    gif.left = mx_byte_reader_u16(reader);
    gif.top = mx_byte_reader_u16(reader);
    gif.width = mx_byte_reader_u16(reader);
    gif.height = mx_byte_reader_u16(reader);
    flags = mx_byte_reader_u8(reader);
    gif.is_interlaced = flags & IS_INTERLACED;
    read_palette(&gif, flags);
    if (gif.width == 0 || gif.height == 0) return mx_byte_reader_fail(reader, "the GIF's first frame is empty");
    if (gif.transparent_index >= 0) gif.palette[gif.transparent_index].a = 0;

    // As in browsers, a frame that reaches beyond the declared size enlarges the picture.
    if (width < gif.left + gif.width) width = gif.left + gif.width;
    if (height < gif.top + gif.height) height = gif.top + gif.height;
    return mxi_image_allocate_color(image, reader, width, height, 0) && read_pixels(&gif);
}
