// GIF, as browsers show it: the first frame as an image, or all of them in turn.
#include <manx/content/gif.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "content/image/image.h"

#include <assert.h>
#include <string.h>

enum {
    BLOCK_EXTENSION = 0x21,
    BLOCK_FRAME = 0x2C,
    BLOCK_TRAILER = 0x3B,
    EXTENSION_GRAPHIC_CONTROL = 0xF9,
    EXTENSION_APPLICATION = 0xFF,
    DISPOSAL_CLEAR = 2,
    DISPOSAL_RESTORE = 3,
    SHORTEST_DELAY = 2,
    USUAL_DELAY = 10,
    HAS_PALETTE = 0x80,
    IS_INTERLACED = 0x40,
    MAX_CODE_BITS = 12,
    MAX_CODES = 1 << MAX_CODE_BITS,
    PALETTE_SIZE = 256,
};

typedef struct Gif {
    MxByteReader *reader;
    MxImage *image;
    MxColor shared_palette[PALETTE_SIZE], palette[PALETTE_SIZE];
    int play_count;
    bool is_first_frame;
    int transparent_index, disposal, delay; // of the next frame; the delay is in hundredths of a second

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

static void read_palette(Gif *gif, uint8_t flags, MxColor *palette) {
    static const MxiPixelLayout rgb = {3, {0xFF, 0xFF00, 0xFF0000, 0}};
    if (!(flags & HAS_PALETTE)) return;
    MxBytes colors = mx_byte_reader_bytes(gif->reader, rgb.size * (2u << (flags & 7)));
    mxi_unpack_pixels(&rgb, colors.data, colors.size / rgb.size, palette);
}

static MxBytes read_block(Gif *gif) {
    return mx_byte_reader_bytes(gif->reader, mx_byte_reader_u8(gif->reader));
}

static void read_extension(Gif *gif) {
    uint8_t label = mx_byte_reader_u8(gif->reader);
    bool is_looping = false;
    for (MxBytes block; (block = read_block(gif)).size > 0;) {
        if (label == EXTENSION_GRAPHIC_CONTROL && block.size >= 4) {
            gif->transparent_index = block.data[0] & 1 ? block.data[3] : -1;
            gif->disposal = block.data[0] >> 2 & 7;
            gif->delay = block.data[1] | block.data[2] << 8;
        } else if (is_looping && block.size >= 3 && block.data[0] == 1) {
            int repeats = block.data[1] | block.data[2] << 8;
            gif->play_count = repeats > 0 ? repeats + 1 : 0;
        } else if (label == EXTENSION_APPLICATION) {
            MxText name = {(const char *)block.data, block.size};
            is_looping |= mx_text_equals(name, "NETSCAPE2.0") || mx_text_equals(name, "ANIMEXTS1.0");
        }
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
    int x = gif->left + gif->x, y = gif->top + gif->y;
    if (x < gif->image->width && y < gif->image->height && (gif->is_first_frame || index != gif->transparent_index)) {
        pixels[y * gif->image->width + x] = gif->palette[index];
    }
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
        assert(code < next && next <= MAX_CODES); // so its chain of earlier codes is defined, and ends
        put_code(gif, &dictionary, code, clear_code);
        previous = code;
    }
    return true;
}

static bool fail_size(Gif *gif) {
    return mx_byte_reader_fail(gif->reader, "the GIF's frames are beyond the limit of %d pixels in all",
                               MX_GIF_MAX_PIXELS);
}

// Reads on from the byte that starts a frame to its pixels.
static void read_frame_header(Gif *gif) {
    gif->left = mx_byte_reader_u16(gif->reader);
    gif->top = mx_byte_reader_u16(gif->reader);
    gif->width = mx_byte_reader_u16(gif->reader);
    gif->height = mx_byte_reader_u16(gif->reader);
    uint8_t flags = mx_byte_reader_u8(gif->reader);
    gif->is_interlaced = flags & IS_INTERLACED;
    memcpy(gif->palette, gif->shared_palette, sizeof gif->palette);
    read_palette(gif, flags, gif->palette);
    if (gif->transparent_index >= 0) gif->palette[gif->transparent_index].a = 0;
    gif->x = gif->pass = gif->bit_count = 0;
    gif->y = gif->width > 0 ? 0 : gif->height;
    gif->bits = 0;
    gif->block_remaining = 0;
}

// Reads as far as the first frame's pixels, and makes the picture.
static bool start(Gif *gif, int64_t most_pixels) {
    MxByteReader *reader = gif->reader;
    gif->transparent_index = -1;
    gif->play_count = 1;
    gif->is_first_frame = true;
    for (int i = 0; i < PALETTE_SIZE; i++) gif->shared_palette[i].a = 255;
    mx_byte_reader_seek(reader, 6);
    int width = mx_byte_reader_u16(reader);
    int height = mx_byte_reader_u16(reader);
    uint8_t flags = mx_byte_reader_u8(reader);
    mx_byte_reader_u16(reader); // the background colour and the pixels' shape
    read_palette(gif, flags, gif->shared_palette);

    uint8_t block;
    while ((block = mx_byte_reader_u8(reader)) == BLOCK_EXTENSION) read_extension(gif);
    if (block != BLOCK_FRAME) return mx_byte_reader_fail(reader, "the GIF has no picture");
    read_frame_header(gif);
    if (gif->width == 0 || gif->height == 0) return mx_byte_reader_fail(reader, "the GIF's first frame is empty");

    // As in browsers, a first frame that reaches beyond the declared size enlarges the picture.
    if (width < gif->left + gif->width) width = gif->left + gif->width;
    if (height < gif->top + gif->height) height = gif->top + gif->height;
    if ((int64_t)width * height > most_pixels) return fail_size(gif);
    return mxi_image_allocate_color(gif->image, reader, width, height, 0);
}

bool mxi_decode_gif(MxByteReader *reader, MxImage *image) {
    Gif gif = {.reader = reader, .image = image};
    return start(&gif, INT64_MAX) && read_pixels(&gif);
}

// Puts the frame's part of the picture back as it is in `earlier`, or with NULL makes it transparent.
static void dispose(Gif *gif, const uint8_t *earlier) {
    MxImage *image = gif->image;
    MxRect area = mx_rect_intersect(mx_rect(gif->left, gif->top, gif->width, gif->height),
                                    mx_rect(0, 0, image->width, image->height));
    size_t size = (size_t)area.width * sizeof(MxColor);
    for (int y = area.y; y < area.y + area.height; y++) {
        size_t at = (size_t)(y * image->width + area.x) * sizeof(MxColor);
        if (earlier) {
            memcpy(image->pixels + at, earlier + at, size);
        } else {
            memset(image->pixels + at, 0, size);
        }
    }
}

// Goes from the last of a frame's pixels to the first of the next one's. False if there is none.
static bool find_next_frame(Gif *gif) {
    MxByteReader *reader = gif->reader;
    gif->is_first_frame = false;
    gif->transparent_index = -1;
    gif->disposal = gif->delay = 0;
    mx_byte_reader_bytes(reader, gif->block_remaining);
    while (read_block(gif).size > 0) continue;
    // Some writers leave out the trailer, or pad between blocks with zeros.
    while (mx_byte_reader_remaining(reader) > 0) {
        uint8_t block = mx_byte_reader_u8(reader);
        if (block == BLOCK_EXTENSION) {
            read_extension(gif);
        } else if (block == BLOCK_FRAME) {
            read_frame_header(gif);
            return !reader->failed;
        } else if (block != 0) {
            if (block != BLOCK_TRAILER) {
                mx_log(MX_LOG_LEVEL_WARNING, "%s: byte %zu: what follows is not part of a GIF, and is left out",
                       reader->name, reader->position - 1);
            }
            break;
        }
    }
    return false;
}

static bool read_frames(Gif *gif, uint8_t **earlier, bool (*visit)(const MxGifFrame *frame, void *user), void *user) {
    const MxImage *image = gif->image;
    int64_t pixels = 0;
    do {
        int64_t shown = (int64_t)image->width * image->height, stored = (int64_t)gif->width * gif->height;
        pixels += shown > stored ? shown : stored;
        if (pixels > MX_GIF_MAX_PIXELS) return fail_size(gif);
        // Some writers number "restore" 4, and browsers accept it.
        bool restores = gif->disposal == DISPOSAL_RESTORE || gif->disposal == DISPOSAL_RESTORE + 1;
        if (restores) {
            if (!*earlier) *earlier = mx_alloc(image->size, 1);
            if (!*earlier) return false;
            memcpy(*earlier, image->pixels, image->size);
        }
        float duration = (float)(gif->delay < SHORTEST_DELAY ? USUAL_DELAY : gif->delay) / 100;
        if (!read_pixels(gif) || !visit(&(MxGifFrame){image, duration, gif->play_count}, user)) return false;
        if (restores || gif->disposal == DISPOSAL_CLEAR) dispose(gif, restores ? *earlier : NULL);
    } while (find_next_frame(gif));
    return !gif->reader->failed;
}

bool mx_gif_read_frames(MxBytes file, const char *name, bool (*visit)(const MxGifFrame *frame, void *user),
                        void *user) {
    if (!MX_NOT_NULL(visit)) return false;
    MxByteReader reader = mx_byte_reader(file, name ? name : "image");
    if (mx_image_file_type(file) != MX_IMAGE_FILE_TYPE_GIF) return mx_error_set_at(reader.name, 0, "not a GIF");
    MxImage image = {0};
    Gif gif = {.reader = &reader, .image = &image};
    uint8_t *earlier = NULL;
    bool ok = start(&gif, MX_GIF_MAX_PIXELS) && read_frames(&gif, &earlier, visit, user);
    mx_free(earlier);
    mx_image_free(&image);
    return ok;
}
