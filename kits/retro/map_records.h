// A map as both formats store it, with lines that name vertices and sides by index.
#ifndef MANX_KITS_RETRO_MAP_RECORDS_H
#define MANX_KITS_RETRO_MAP_RECORDS_H

#include "level.h"

typedef struct LineRecord {
    int from, to;
    int sides[2];    // negative for none
    MxRetroLine own; // all but its ends and sides
} LineRecord;

// Whose numbers a map's types are.
typedef enum Dialect {
    DIALECT_DOOM,
    DIALECT_ZDOOM, // Hexen's kind of specials, with Doom's things
    DIALECT_HEXEN,
    DIALECT_HERETIC,
    DIALECT_STRIFE,
} Dialect;

typedef struct MapRecords {
    MxRetroLevel *level; // takes the sectors, things and texture names as they are read
    MxVec2 *vertices;
    MxRetroSide *sides;
    LineRecord *lines;
    MxWadMapCounts counts;
    int vertex_capacity, side_capacity, line_capacity;
    Dialect dialect;
} MapRecords;

// Each of these adds a record and counts it.
bool mxi_retro_records_add_vertex(MapRecords *records, MxVec2 vertex);
bool mxi_retro_records_add_side(MapRecords *records, MxRetroSide side);
bool mxi_retro_records_add_line(MapRecords *records, LineRecord line);
bool mxi_retro_records_add_sector(MapRecords *records, MxRetroSector sector);
bool mxi_retro_records_add_thing(MapRecords *records, MxRetroThing thing);

Dialect mxi_retro_dialect_named(MxText udmf_namespace);
bool mxi_retro_has_hexen_specials(Dialect dialect);

// Gives the level's lines, sectors and things the numbers that the kit acts on, and counts those that it drops.
bool mxi_retro_translate(MxRetroLevel *level, Dialect dialect);

MxWadMapCounts mxi_retro_count_binary_map(const MxWad *wad, const MxWadMap *map);
bool mxi_retro_read_binary_map(MapRecords *records, const MxWad *wad, const MxWadMap *map);
bool mxi_retro_read_udmf(MapRecords *records, MxBytes bytes);

#endif
