// Puts small WADs together.
#ifndef MANX_TESTS_RETRO_WAD_WRITER_H
#define MANX_TESTS_RETRO_WAD_WRITER_H

#include "rooms.h"

typedef struct Writer {
    uint8_t bytes[32768], directory[1024];
    size_t size;
    int count;
} Writer;

static inline void add_lump(Writer *writer, const char *name, const void *data, size_t size) {
    if (writer->size == 0) writer->size = 12;
    int32_t place[] = {(int32_t)writer->size, (int32_t)size};
    memcpy(writer->directory + 16 * writer->count, place, 8);
    memcpy(writer->directory + 16 * writer->count++ + 8, name, strlen(name));
    if (size) memcpy(writer->bytes + writer->size, data, size);
    writer->size += size;
}

#define ADD(writer, name, array) add_lump(writer, name, array, sizeof(array))

static inline MxBytes finish(Writer *writer) {
    int32_t header[] = {writer->count, (int32_t)writer->size};
    memcpy(writer->bytes, "PWAD", 4);
    memcpy(writer->bytes + 4, header, 8);
    memcpy(writer->bytes + writer->size, writer->directory, 16 * (size_t)writer->count);
    return mx_bytes(writer->bytes, writer->size + 16 * (size_t)writer->count);
}

static inline MxWad *open_wad(Writer *writer) {
    MxWad *wad = mx_wad_create();
    assert_ok(mx_wad_add_bytes(wad, finish(writer), "test.wad"));
    return wad;
}

// Two rooms of 128 by 128 side by side, the eastern one a step higher.
typedef struct Map {
    int16_t things[1][5], vertices[6][2], lines[8][7];
    int line_count;
    struct {
        int16_t x, y;
        char upper[8], lower[8], middle[8];
        int16_t sector;
    } sides[4];
    struct {
        int16_t floor, ceiling;
        char flats[2][8];
        int16_t light, special, tag;
    } sectors[2];
} Map;

static const Map two_rooms = {
    .things = {{64, 64, 90, 1, 7}},
    .vertices = {{0, 0}, {0, 128}, {128, 128}, {256, 128}, {256, 0}, {128, 0}},
    .lines = {{0, 1, 1, 0, 0, 0, -1},
              {1, 2, 1, 0, 0, 0, -1},
              {2, 3, 1, 0, 0, 1, -1},
              {3, 4, 1, 0, 0, 1, -1},
              {4, 5, 1, 0, 0, 1, -1},
              {5, 0, 1, 0, 0, 0, -1},
              {2, 5, 4, 88, 9, 2, 3}},
    .line_count = 7,
    .sides = {{3, -4, "-", "-", "wall", 0},
              {0, 0, "-", "-", "WALL", 1},
              {0, 0, "-", "WALL", "-", 0},
              {0, 0, "-", "-", "-", 1}},
    .sectors = {{0, 128, {"FLOOR", "FLOOR"}, 160, 0, 0}, {16, 128, {"FLOOR", "F_SKY1"}, 300, 1, 9}},
};

static inline void add_map(Writer *writer, const char *name, const Map *map) {
    add_lump(writer, name, NULL, 0);
    ADD(writer, "THINGS", map->things);
    add_lump(writer, "LINEDEFS", map->lines, sizeof map->lines[0] * (size_t)map->line_count);
    ADD(writer, "SIDEDEFS", map->sides);
    ADD(writer, "VERTEXES", map->vertices);
    ADD(writer, "NODES", "of a kind that nobody knows");
    ADD(writer, "SECTORS", map->sectors);
}

static inline MxRetroLevel *load_map(const Map *map) {
    Writer writer = {0};
    add_map(&writer, "MAP12", map);
    MxWad *wad = open_wad(&writer);
    MxRetroLevel *level = mx_retro_level_load(wad, "map12");
    mx_wad_destroy(wad);
    assert_ok(level);
    return level;
}

// A patch of 2 by 4 whose second column has a hole in its middle.
static const uint8_t patch[] = {2, 0,  4,  0,  1,  0, 3,   0, 16, 0, 0,  0, 25, 0, 0, 0,  0, 4,
                                0, 11, 12, 13, 14, 0, 255, 0, 1,  0, 21, 0, 3,  1, 0, 24, 0, 255};

static inline void add_art(Writer *writer) {
    static uint8_t palette[768], flat[4096];
    for (int i = 0; i < 768; i++) palette[i] = (uint8_t)(i / 3);
    for (int i = 0; i < 4096; i++) flat[i] = (uint8_t)(i % 64 + i / 64 * 2);
    static const int16_t textures[] = {
        1, 0, 8, 0, 'W' | 'A' << 8, 'L' | 'L' << 8, 0, 0, 0, 0, 3, 4, 0, 0, 2, 0, 0, 0, 0, 0, 1, -1, 0, 0, 0};
    ADD(writer, "PLAYPAL", palette);
    ADD(writer, "PNAMES", "\1\0\0\0same\0\0\0");
    ADD(writer, "TEXTURE1", textures);
    const char *names[] = {"P_START", "SAME", "P_END", "SS_START", "GUYSA2A8", "S_END"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) add_lump(writer, names[i], patch, i % 3 == 1 ? sizeof patch : 0);
    add_lump(writer, "F_START", NULL, 0);
    add_lump(writer, "F1_START", NULL, 0);
    ADD(writer, "SAME", flat);
    add_lump(writer, "F_END", NULL, 0);
}

#endif
