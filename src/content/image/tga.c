// Truevision TGA: colour-mapped, true-colour and grey, plain or run-length coded, from any corner.
#include <manx/core/memory.h>

#include "content/image/image.h"

enum {
    HEADER_SIZE = 18,
    TYPE_MAPPED = 1,
    TYPE_TRUE_COLOR = 2,
    TYPE_GREY = 3,
    TYPE_HAS_RUNS = 8,
    ALPHA_BITS = 0x0F,
    FROM_RIGHT = 0x10,
    FROM_TOP = 0x20,
    LONGEST_PACKET = 128,
};

typedef struct Tga {
    uint8_t id_size, has_map, type, map_bits, bits, flags;
    bool has_runs;
    uint16_t first_color, color_count, width, height;
    MxiPixelLayout layout; // of the pixels, or of the map's colours
    MxColor *map;
} Tga;

static Tga read_header(MxByteReader *reader) {
    Tga tga = {0};
    tga.id_size = mx_byte_reader_u8(reader);
    tga.has_map = mx_byte_reader_u8(reader);
    uint8_t type = mx_byte_reader_u8(reader);
    tga.has_runs = type & TYPE_HAS_RUNS;
    tga.type = type & (uint8_t)~TYPE_HAS_RUNS;
    tga.first_color = mx_byte_reader_u16(reader);
    tga.color_count = mx_byte_reader_u16(reader);
    tga.map_bits = mx_byte_reader_u8(reader);
    mx_byte_reader_u32(reader); // the place on the screen
    tga.width = mx_byte_reader_u16(reader);
    tga.height = mx_byte_reader_u16(reader);
    tga.bits = mx_byte_reader_u8(reader);
    tga.flags = mx_byte_reader_u8(reader);
    return tga;
}

static bool is_color_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool mxi_could_be_tga(MxBytes file) {
    if (file.size < HEADER_SIZE) return false;
    MxByteReader reader = mx_byte_reader(file, "");
    Tga tga = read_header(&reader);
    if (tga.has_map > 1 || (tga.has_map && !is_color_depth(tga.map_bits))) return false;
    if (tga.type == TYPE_TRUE_COLOR) return is_color_depth(tga.bits);
    return (tga.type == TYPE_GREY || (tga.type == TYPE_MAPPED && tga.has_map)) && (tga.bits == 8 || tga.bits == 16);
}

static MxiPixelLayout choose_layout(const Tga *tga) {
    int bits = tga->type == TYPE_MAPPED ? tga->map_bits : tga->bits;
    if (tga->type == TYPE_GREY) return (MxiPixelLayout){(size_t)bits / 8, {0xFF, 0xFF, 0xFF, bits == 16 ? 0xFF00 : 0}};
    if (bits > 16) return bits == 24 ? MXI_BGR_LAYOUT : MXI_BGRA_LAYOUT;
    return (MxiPixelLayout){2, {0x7C00, 0x03E0, 0x001F, bits == 16 && tga->flags & ALPHA_BITS ? 0x8000 : 0}};
}

static bool read_map(Tga *tga, MxByteReader *reader) {
    MxBytes colors = mx_byte_reader_bytes(reader, tga->has_map ? tga->color_count * ((tga->map_bits + 7u) / 8) : 0);
    if (reader->failed || tga->type != TYPE_MAPPED) return !reader->failed;
    tga->map = mx_alloc(tga->color_count, sizeof *tga->map);
    if (tga->map) mxi_unpack_pixels(&tga->layout, colors.data, tga->color_count, tga->map);
    return tga->map != NULL;
}

static bool read_pixels(const Tga *tga, MxByteReader *reader, size_t count, MxColor *to) {
    if (!tga->map) {
        MxBytes bytes = mx_byte_reader_bytes(reader, count * tga->layout.size);
        if (!reader->failed) mxi_unpack_pixels(&tga->layout, bytes.data, count, to);
    }
    for (size_t i = 0; tga->map && i < count && !reader->failed; i++) {
        int index = (tga->bits == 8 ? mx_byte_reader_u8(reader) : mx_byte_reader_u16(reader)) - tga->first_color;
        if (index < 0 || index >= tga->color_count) {
            return mx_byte_reader_fail(reader, "colour %d is not in the TGA's colour map", index + tga->first_color);
        }
        to[i] = tga->map[index];
    }
    return !reader->failed;
}

static bool read_packets(const Tga *tga, MxByteReader *reader, size_t total, MxColor *to) {
    for (size_t done = 0, count; done < total; done += count) {
        uint8_t packet = mx_byte_reader_u8(reader);
        bool is_run = packet >= LONGEST_PACKET;
        count = packet % LONGEST_PACKET + 1u;
        if (count > total - done) count = total - done;
        if (!read_pixels(tga, reader, is_run ? 1 : count, to + done)) return false;
        for (size_t i = 1; is_run && i < count; i++) to[done + i] = to[done];
    }
    return true;
}

static void start_from_top_left(const Tga *tga, MxColor *pixels) {
    size_t width = tga->width, height = tga->height;
    for (size_t y = 0; y < height; y++) {
        MxColor *row = pixels + y * width;
        MxColor *other_row = tga->flags & FROM_TOP ? row : pixels + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            MxColor *other = other_row + (tga->flags & FROM_RIGHT ? width - 1 - x : x);
            if (other <= row + x) continue;
            MxColor held = *other;
            *other = row[x];
            row[x] = held;
        }
    }
}

bool mxi_decode_tga(MxByteReader *reader, MxImage *image) {
    Tga tga = read_header(reader);
    tga.layout = choose_layout(&tga);
    mx_byte_reader_bytes(reader, tga.id_size);
    bool ok = read_map(&tga, reader) &&
              mxi_image_allocate_color(image, reader, tga.width, tga.height, tga.has_runs ? LONGEST_PACKET / 2 : 1) &&
              (tga.has_runs ? read_packets : read_pixels)(&tga, reader, (size_t)tga.width * tga.height,
                                                          (MxColor *)image->pixels);
    mx_free(tga.map);
    if (!ok) return false;
    start_from_top_left(&tga, (MxColor *)image->pixels);
    if (tga.layout.size == 2 || !(tga.flags & ALPHA_BITS)) mxi_image_ignore_empty_alpha(image);
    return true;
}
