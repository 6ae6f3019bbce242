// A map as both formats store it, with lines that name vertices and sides by index.
#ifndef MANX_KITS_RETRO_MAP_RECORDS_H
#define MANX_KITS_RETRO_MAP_RECORDS_H

#include "level.h"

typedef struct LineRecord {
    int from, to;
    int sides[2]; // negative for none
    unsigned flags;
    int special, tag;
} LineRecord;

typedef struct MapRecords {
    MxRetroLevel *level; // takes the sectors, things and texture names as they are read
    MxVec2 *vertices;
    MxRetroSide *sides;
    LineRecord *lines;
    MxWadMapCounts counts;
    int vertex_capacity, side_capacity, line_capacity;
    bool has_foreign_specials; // numbered as in Hexen, not as in Doom
} MapRecords;

// Each of these adds a record and counts it.
bool mxi_retro_records_add_vertex(MapRecords *records, MxVec2 vertex);
bool mxi_retro_records_add_side(MapRecords *records, MxRetroSide side);
bool mxi_retro_records_add_line(MapRecords *records, LineRecord line);
bool mxi_retro_records_add_sector(MapRecords *records, MxRetroSector sector);
bool mxi_retro_records_add_thing(MapRecords *records, MxRetroThing thing);

MxWadMapCounts mxi_retro_count_binary_map(const MxWad *wad, const MxWadMap *map);
bool mxi_retro_read_binary_map(MapRecords *records, const MxWad *wad, const MxWadMap *map);
bool mxi_retro_read_udmf(MapRecords *records, MxBytes bytes);

#endif
