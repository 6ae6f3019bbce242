// The binary map formats of Doom and Hexen.
#include "map_records.h"

#include <manx/core/error.h>
#include <manx/math/math_helper.h>

enum {
    NO_SIDE = 0xFFFF,
    HEXEN_SINGLE_PLAYER = 0x100,
    DOOM_LINE_FLAGS = 0x1FF,
    RESERVED_LINE_FLAG = 0x800, // an old editor set every bit that it did not know
    HEXEN_REPEATS = 0x200,
    HEXEN_ACTIVATION_SHIFT = 10,
    HEXEN_PASSES_USE = 6, // an activation
    ZDOOM_ENEMIES_TOO = 0x2000,
    ZDOOM_BLOCKS_PLAYERS = 0x4000,
    ZDOOM_BLOCKS_ALL = 0x8000,
};

static int read_texture(MapRecords *records, MxByteReader *reader) {
    return mxi_retro_level_texture(records->level, read_lump_name(reader));
}

static MxVec2 read_point(MxByteReader *reader) {
    MxVec2 point;
    point.x = mx_byte_reader_i16(reader);
    point.y = mx_byte_reader_i16(reader);
    return point;
}

static bool read_vertex(MapRecords *records, MxByteReader *reader, bool is_hexen) {
    (void)is_hexen;
    return mxi_retro_records_add_vertex(records, read_point(reader));
}

static void read_hexen_special(MxByteReader *reader, unsigned flags, MxRetroLine *line) {
    static const unsigned ways[8] = {MX_RETRO_ACTIVATION_PLAYER_WALKS, MX_RETRO_ACTIVATION_PLAYER_USES,
                                     MX_RETRO_ACTIVATION_ENEMY_WALKS,  MX_RETRO_ACTIVATION_SHOT,
                                     MX_RETRO_ACTIVATION_PLAYER_USES,  MX_RETRO_ACTIVATION_SHOT,
                                     MX_RETRO_ACTIVATION_PLAYER_USES,  MX_RETRO_ACTIVATION_SHOT};
    unsigned way = flags >> HEXEN_ACTIVATION_SHIFT & 7;
    *line = (MxRetroLine){.flags = flags & DOOM_LINE_FLAGS, .id = -1, .activation = ways[way]};
    if (way == HEXEN_PASSES_USE) line->flags |= MX_RETRO_LINE_PASSES_USE;
    if (flags & ZDOOM_BLOCKS_PLAYERS) line->flags |= MX_RETRO_LINE_BLOCKS_PLAYERS;
    if (flags & ZDOOM_BLOCKS_ALL) line->flags |= MX_RETRO_LINE_BLOCKS;
    if (flags & HEXEN_REPEATS) line->activation |= MX_RETRO_ACTIVATION_REPEATS;
    if (flags & ZDOOM_ENEMIES_TOO && ways[way] == MX_RETRO_ACTIVATION_PLAYER_WALKS)
        line->activation |= MX_RETRO_ACTIVATION_ENEMY_WALKS;
    if (flags & ZDOOM_ENEMIES_TOO && ways[way] == MX_RETRO_ACTIVATION_PLAYER_USES)
        line->activation |= MX_RETRO_ACTIVATION_ENEMY_USES;
    line->special = mx_byte_reader_u8(reader);
    for (int i = 0; i < MX_COUNT_OF(line->arguments); i++) line->arguments[i] = mx_byte_reader_u8(reader);
}

static bool read_line(MapRecords *records, MxByteReader *reader, bool is_hexen) {
    LineRecord line = {0};
    line.from = mx_byte_reader_u16(reader);
    line.to = mx_byte_reader_u16(reader);
    unsigned flags = mx_byte_reader_u16(reader);
    if (is_hexen) {
        read_hexen_special(reader, flags, &line.own);
    } else {
        line.own.flags = flags & RESERVED_LINE_FLAG ? flags & DOOM_LINE_FLAGS : flags;
        line.own.special = mx_byte_reader_u16(reader);
        line.own.tag = mx_byte_reader_u16(reader);
    }
    for (int side = 0; side < 2; side++) {
        int index = mx_byte_reader_u16(reader);
        line.sides[side] = index == NO_SIDE ? -1 : index;
    }
    return mxi_retro_records_add_line(records, line);
}

static bool read_side(MapRecords *records, MxByteReader *reader, bool is_hexen) {
    (void)is_hexen;
    MxRetroSide side = {.offset = read_point(reader)};
    side.upper = read_texture(records, reader);
    side.lower = read_texture(records, reader);
    side.middle = read_texture(records, reader);
    side.sector = mx_byte_reader_u16(reader);
    return mxi_retro_records_add_side(records, side);
}

static bool read_sector(MapRecords *records, MxByteReader *reader, bool is_hexen) {
    (void)is_hexen;
    MxRetroSector sector = {0};
    sector.floor = mx_byte_reader_i16(reader);
    sector.ceiling = mx_byte_reader_i16(reader);
    sector.floor_texture = read_texture(records, reader);
    sector.ceiling_texture = read_texture(records, reader);
    sector.light = mx_byte_reader_i16(reader);
    sector.special = mx_byte_reader_u16(reader);
    sector.tag = mx_byte_reader_u16(reader);
    return mxi_retro_records_add_sector(records, sector);
}

static bool read_thing(MapRecords *records, MxByteReader *reader, bool is_hexen) {
    MxRetroThing thing = {0};
    if (is_hexen) thing.id = mx_byte_reader_u16(reader);
    thing.position = read_point(reader);
    if (is_hexen) thing.height = mx_byte_reader_i16(reader);
    thing.angle = mx_to_radians(mx_byte_reader_i16(reader));
    thing.type = mx_byte_reader_u16(reader);
    unsigned flags = mx_byte_reader_u16(reader);
    thing.flags = flags & (MX_RETRO_THING_ALL_SKILLS | MX_RETRO_THING_AMBUSH);
    if (is_hexen ? !(flags & HEXEN_SINGLE_PLAYER) : flags & MX_RETRO_THING_MULTIPLAYER_ONLY)
        thing.flags |= MX_RETRO_THING_MULTIPLAYER_ONLY;
    return mxi_retro_records_add_thing(records, thing);
}

typedef struct Table {
    const char *lump;
    size_t doom_size, hexen_size; // of a record
    bool (*read)(MapRecords *records, MxByteReader *reader, bool is_hexen);
} Table;

enum {
    VERTICES,
    LINES,
    SIDES,
    SECTORS,
    THINGS,
    TABLE_COUNT
};

static const Table tables[TABLE_COUNT] = {
    [VERTICES] = {"VERTEXES", 4, 4, read_vertex}, [LINES] = {"LINEDEFS", 14, 16, read_line},
    [SIDES] = {"SIDEDEFS", 30, 30, read_side},    [SECTORS] = {"SECTORS", 26, 26, read_sector},
    [THINGS] = {"THINGS", 10, 20, read_thing},
};

static size_t record_size(const Table *table, const MxWadMap *map) {
    return map->format == MX_WAD_MAP_FORMAT_HEXEN ? table->hexen_size : table->doom_size;
}

MxWadMapCounts mxi_retro_count_binary_map(const MxWad *wad, const MxWadMap *map) {
    int counts[TABLE_COUNT];
    for (int i = 0; i < TABLE_COUNT; i++) {
        const MxWadLump *lump = mxi_wad_map_lump(wad, map, tables[i].lump);
        counts[i] = lump ? (int)(lump->bytes.size / record_size(&tables[i], map)) : 0;
    }
    return (MxWadMapCounts){counts[VERTICES], counts[LINES], counts[SIDES], counts[SECTORS], counts[THINGS]};
}

bool mxi_retro_read_binary_map(MapRecords *records, const MxWad *wad, const MxWadMap *map) {
    const char *place = records->level->internal->place.string;
    bool is_hexen = map->format == MX_WAD_MAP_FORMAT_HEXEN;
    // Most maps in Hexen's format are for Doom. Hexen's own IWAD is known by a lump that only it has.
    if (is_hexen)
        records->dialect = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "WINNOWR") ? DIALECT_HEXEN : DIALECT_ZDOOM;
    for (int i = 0; i < TABLE_COUNT; i++) {
        const MxWadLump *lump = mxi_wad_map_lump(wad, map, tables[i].lump);
        if (!lump && i == THINGS) continue;
        if (!lump) return mx_error_set_at(place, 0, "the map has no %s lump", tables[i].lump);
        MxByteReader reader = mx_byte_reader(lump->bytes, place);
        size_t size = record_size(&tables[i], map);
        while (mx_byte_reader_remaining(&reader) >= size) {
            MxByteReader record = mx_byte_reader(mx_byte_reader_bytes(&reader, size), place);
            if (!tables[i].read(records, &record, is_hexen)) return false;
        }
        if (mx_byte_reader_remaining(&reader) > 0)
            mxi_retro_level_note(records->level, FAULT_PARTIAL_RECORD, (int)(lump - mx_wad_lump(wad, 0)));
    }
    return true;
}
