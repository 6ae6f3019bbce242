// Builds Aseprite files a chunk at a time.
#ifndef MANX_TESTS_KITS_SPRITES_ASE_WRITER_H
#define MANX_TESTS_KITS_SPRITES_ASE_WRITER_H

#include "content/builder.h"

#include <zlib.h>

enum {
    HIDDEN = 0,
    VISIBLE = 1,
    IMAGE = 0,
    GROUP = 1,
    TILEMAP = 2,
};

static Builder ase;
static size_t frame_start, chunk_start;
static int chunk_count;

static void put_zeros(int count) {
    while (count-- > 0) PUT8(&ase, 0);
}

static void put_name(const char *name) {
    PUT16(&ase, strlen(name));
    put_bytes(&ase, name, strlen(name));
}

static void put_deflated(const void *data, size_t size) {
    uLongf made = sizeof ase.data - ase.size;
    assert_int_equal(compress(ase.data + ase.size, &made, data, size), Z_OK);
    ase.size += made;
}

// Brings every size up to date.
static MxBytes ase_bytes(void) {
    if (chunk_start) set32(&ase, chunk_start, (uint32_t)(ase.size - chunk_start));
    if (frame_start) set32(&ase, frame_start, (uint32_t)(ase.size - frame_start));
    if (frame_start) set32(&ase, frame_start + 12, (uint32_t)chunk_count);
    set32(&ase, 0, (uint32_t)ase.size);
    return built(&ase);
}

static void begin_frame(int milliseconds) {
    ase_bytes();
    ase.data[6]++;
    frame_start = ase.size, chunk_start = 0, chunk_count = 0;
    PUT32(&ase, 0), PUT16(&ase, 0xF1FA, 0, milliseconds, 0), PUT32(&ase, 0);
}

// Its first frame lasts 100 ms.
static void begin_ase(int width, int height, int bits, int flags) {
    ase.size = frame_start = chunk_start = 0;
    PUT32(&ase, 0), PUT16(&ase, 0xA5E0, 0, width, height, bits), PUT32(&ase, flags);
    put_zeros(128 - (int)ase.size);
    begin_frame(100);
}

static void begin_chunk(int type) {
    ase_bytes();
    chunk_start = ase.size, chunk_count++;
    PUT32(&ase, 0), PUT16(&ase, type);
}

static void put_layer(const char *name, int flags, int type, int depth, int blend_mode, int opacity) {
    begin_chunk(0x2004);
    PUT16(&ase, flags, type, depth, 0, 0, blend_mode), PUT32(&ase, opacity), put_name(name);
    if (type == TILEMAP) PUT32(&ase, 0);
}

static void begin_cel(int layer, int x, int type, int z_index) {
    begin_chunk(0x2005);
    PUT16(&ase, layer, x, 0), PUT8(&ase, 255), PUT16(&ase, type, z_index), put_zeros(5);
}

// One pixel on the top row.
static void put_dot(int layer, int x, MxColor color, int z_index) {
    begin_cel(layer, x, 2, z_index);
    PUT16(&ase, 1, 1), put_deflated(&color, sizeof color);
}

static void put_tag(const char *name, int from, int to, int direction, int repeats) {
    begin_chunk(0x2018);
    PUT16(&ase, 1), put_zeros(8), PUT16(&ase, from, to), PUT8(&ase, direction), PUT16(&ase, repeats), put_zeros(10);
    put_name(name);
}

static void put_user_text(const char *text) {
    begin_chunk(0x2020);
    PUT32(&ase, 1), put_name(text);
}

#endif
