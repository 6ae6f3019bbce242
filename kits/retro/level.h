// The parts of a level that only the kit sees.
#ifndef MANX_KITS_RETRO_LEVEL_H
#define MANX_KITS_RETRO_LEVEL_H

#include "name_table.h"
#include "tree.h"
#include "wad.h"

#include <manx/retro/world.h>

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
    FAULT_NEVER_APPEARS,
    FAULT_COUNT,
} Fault;

#define SKY_OFFSET_AROUND 65536.0f // of its line's texture, to turn a transferred sky once

// What other parts of the level lend to a sector's picture: sectors and lines by their indices, or -1.
typedef struct Look {
    int floor_light, ceiling_light; // sectors
    int heights_line, sky_line;
    bool is_sky_mirrored;
} Look;

// The line type that is set off, on a tag, when the last thing of a type dies.
typedef struct BossAction {
    int thing_type, special, tag;
} BossAction;

enum {
    MAX_BOSS_ACTIONS = 64
};

// A game's own line types.
typedef struct LineTypes {
    const MxRetroLineType *items;
    int count;
} LineTypes;

typedef struct MxRetroLevelInternal {
    Place place;        // for messages
    NameTable textures; // a texture's number is the index of its entry
    int sector_capacity, line_capacity, thing_capacity;
    struct {
        int count, first;
    } faults[FAULT_COUNT];
    Tree tree;
    uint64_t serial;          // different for every finished level; 0 until then
    Look *looks;              // for each sector; NULL where no line transfers anything
    int *blend_tables;        // for each line, the texture number that names its own; NULL where none is translucent
    NameTable dropped;        // counts of what the readers left out, in the space of its MxRetroIgnoredKind
    bool has_unreported_file; // whose ignored parts the first world warns of
    BossAction boss_actions[MAX_BOSS_ACTIONS];
    int boss_action_count;
} LevelInternal;

static inline bool is_two_sided(const MxRetroLine *line) {
    return line->sides[1].sector != MX_RETRO_NO_SECTOR;
}

static inline bool has_hexen_special(const MxRetroLine *line) {
    return line->special > MX_RETRO_HEXEN_SPECIAL;
}

// Tag 0 names nothing.
static inline bool line_has_id(const MxRetroLine *line, int id) {
    return id > 0 && (line->id ? line->id : line->tag) == id;
}

// Counts a fault at the record with that index, for the warnings that finishing the level logs.
void mxi_retro_level_note(MxRetroLevel *level, Fault fault, int index);

int mxi_retro_level_texture(MxRetroLevel *level, MxText name);

// Adds a sector with no lines. Returns its index, or -1.
int mxi_retro_level_append_sector(MxRetroLevel *level, const MxRetroSector *sector);

// Leaves every line with a length, a front, and known sectors, and the solid walls with no gap.
bool mxi_retro_level_repair(MxRetroLevel *level);

// The game's line type of that number, or NULL.
const MxRetroLineType *mxi_retro_own_line_type(LineTypes own, int special);

// A line's type. A Hexen special may have several triggers, and then gets `preferred` if that is one of them.
bool mxi_retro_line_type(LineTypes own, const MxRetroLine *line, MxRetroTrigger preferred, MxRetroLineType *type);

bool mxi_retro_generalized_line_type(int special, MxRetroLineType *type);
bool mxi_retro_hexen_line_type(const MxRetroLine *line, MxRetroTrigger preferred, MxRetroLineType *type);

// Sets a line's tag and id from the arguments of its Hexen special.
void mxi_retro_aim_hexen_line(MxRetroLine *line);

// Works out the looks and the translucent lines. It fails for a level with so many lines that always act that
// finding what they act on would take seconds.
bool mxi_retro_level_link(MxRetroLevel *level, LineTypes own);

// Fills in the title, sky, next maps and boss actions.
bool mxi_retro_read_map_info(MxRetroLevel *level, const MxWad *wad);

bool mxi_retro_note_ignored(NameTable *counts, MxRetroIgnoredKind kind, MxText name);
bool mxi_retro_note_ignored_type(NameTable *counts, MxRetroIgnoredKind kind, int type);

// Adds to `counts` what a world of that description does not act on.
bool mxi_retro_count_ignored(const MxRetroWorldDesc *desc, NameTable *counts);
bool mxi_retro_warn_of_ignored(const MxRetroWorldDesc *desc);

// Whether things of a type only mark a place, such as a start.
bool mxi_retro_is_marker(int type);

// The game's or else Doom's kind for a thing, or NULL.
const MxRetroThingKind *mxi_retro_thing_kind(const MxRetroWorldDesc *desc, const MxRetroThing *thing);

#endif
