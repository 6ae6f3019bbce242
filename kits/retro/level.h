// The parts of a level that only the kit sees.
#ifndef MANX_KITS_RETRO_LEVEL_H
#define MANX_KITS_RETRO_LEVEL_H

#include "name_table.h"
#include "tree.h"
#include "wad.h"

// The sector of a side whose own is not known yet.
enum {
    UNKNOWN_SECTOR = -2
};

// Texture numbers that every level has.
enum {
    SKY_FLAT = 1,
    FIRST_NAMED_TEXTURE
};

typedef enum Fault {
    FAULT_PARTIAL_RECORD,
    FAULT_NO_VERTEX,
    FAULT_ZERO_LENGTH,
    FAULT_NO_SECTOR,
    FAULT_NO_FRONT,
    FAULT_GAP,
    FAULT_MIXED_OUTLINE,
    FAULT_NO_TEXTURE,
    FAULT_FOREIGN_SPECIAL,
    FAULT_COUNT,
} Fault;

typedef struct MxRetroLevelInternal {
    Place place;        // for messages
    NameTable textures; // a texture's number is the index of its entry
    int sector_capacity, line_capacity, thing_capacity;
    struct {
        int count, first;
    } faults[FAULT_COUNT];
    Tree tree;
    uint64_t serial; // different for every finished level; 0 until then
} LevelInternal;

static inline bool is_two_sided(const MxRetroLine *line) {
    return line->sides[1].sector != MX_RETRO_NO_SECTOR;
}

// Counts a fault at the record with that index, for the warnings that finishing the level logs.
void mxi_retro_level_note(MxRetroLevel *level, Fault fault, int index);

int mxi_retro_level_texture(MxRetroLevel *level, MxText name);

// Adds a sector with no lines. Returns its index, or -1.
int mxi_retro_level_append_sector(MxRetroLevel *level, const MxRetroSector *sector);

// Leaves every line with a length, a front, and known sectors, and the solid walls with no gap.
bool mxi_retro_level_repair(MxRetroLevel *level);

#endif
