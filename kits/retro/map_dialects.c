// Other games and ports give the same numbers other meanings. These become Doom's where it has the same thing.
#include "map_records.h"
#include "sector_types.h"

enum {
    ZDOOM_FIRST_DOOM_SECTOR_TYPE = 64,
    ZDOOM_SECTOR_FLAG_SHIFT = 3, // its flags are Boom's, this much higher
    ZDOOM_SECTOR_FLAGS = 0x1F00,
    HERETIC_LAST_SHARED_LINE_TYPE = 98,
};

Dialect mxi_retro_dialect_named(MxText udmf_namespace) {
    static const struct {
        const char *name;
        Dialect dialect;
    } names[] = {{"doom", DIALECT_DOOM},   {"zdoomtranslated", DIALECT_DOOM}, {"woof", DIALECT_DOOM},
                 {"hexen", DIALECT_HEXEN}, {"heretic", DIALECT_HERETIC},      {"strife", DIALECT_STRIFE}};
    for (int i = 0; i < MX_COUNT_OF(names); i++)
        if (mx_text_equals_ignore_case(udmf_namespace, names[i].name)) return names[i].dialect;
    return DIALECT_ZDOOM;
}

bool mxi_retro_has_hexen_specials(Dialect dialect) {
    return dialect == DIALECT_ZDOOM || dialect == DIALECT_HEXEN;
}

// These return 0 for a type that Doom lacks.

static int heretic_line_type(int special) {
    if (special == 99) return 85;   // scrolls to the right
    if (special == 105) return 124; // the secret exit
    bool is_shared = special > 0 && special <= HERETIC_LAST_SHARED_LINE_TYPE;
    return is_shared && special != 49 && special != 78 && special != 85 ? special : 0;
}

static int heretic_sector_type(int special) {
    bool is_shared = special > 0 && special <= SECTOR_OPENS_LATER && special != 4 && special != 6 && special != 11;
    return is_shared ? special : 0;
}

static int zdoom_sector_type(int special) {
    int type = (special & UINT8_MAX) - ZDOOM_FIRST_DOOM_SECTOR_TYPE;
    return type > 0 && type <= SECTOR_FLICKERS && type != SECTOR_SECRET ? type : 0;
}

// Once a flag is set, Boom takes damage only from its own two bits.
static int add_zdoom_flags(int type, int special) {
    int flags = (special & ZDOOM_SECTOR_FLAGS) >> ZDOOM_SECTOR_FLAG_SHIFT;
    bool hurts_much = type == SECTOR_HURTS_MUCH || type == SECTOR_BLINKS_FAST_AND_HURTS;
    int damage = hurts_much ? 3 : type == SECTOR_HURTS ? 2 : type == SECTOR_HURTS_LITTLE;
    bool has_own_damage = flags >> SECTOR_DAMAGE_SHIFT & 3;
    return flags ? type | flags | (has_own_damage ? 0 : damage << SECTOR_DAMAGE_SHIFT) : type;
}

static bool translate_line(MxRetroLine *line, Dialect dialect, NameTable *dropped) {
    int special = line->special;
    if (special == 0) return true;
    bool fits = special > 0 && special < MX_RETRO_HEXEN_SPECIAL;
    if (fits && mxi_retro_has_hexen_specials(dialect)) {
        line->special += MX_RETRO_HEXEN_SPECIAL;
        mxi_retro_aim_hexen_line(line);
        return true;
    }
    line->special = dialect == DIALECT_HERETIC ? heretic_line_type(special) : 0;
    return line->special || mxi_retro_note_ignored_type(dropped, MX_RETRO_IGNORED_KIND_LINE_TYPE, special);
}

static bool translate_sector(MxRetroSector *sector, Dialect dialect, NameTable *dropped) {
    int special = sector->special, type = dialect == DIALECT_ZDOOM     ? zdoom_sector_type(special)
                                          : dialect == DIALECT_HERETIC ? heretic_sector_type(special)
                                                                       : 0;
    sector->special = dialect == DIALECT_ZDOOM ? add_zdoom_flags(type, special) : type;
    if (dialect == DIALECT_ZDOOM) special &= ~ZDOOM_SECTOR_FLAGS;
    return type || !special || mxi_retro_note_ignored_type(dropped, MX_RETRO_IGNORED_KIND_SECTOR_TYPE, special);
}

// Heretic's green key opens what Doom's red one does.
static void translate_thing(MxRetroThing *thing, Dialect dialect) {
    static const int heretic_keys[][2] = {{73, 13}, {79, 5}, {80, 6}};
    for (int i = 0; i < MX_COUNT_OF(heretic_keys) && dialect == DIALECT_HERETIC; i++) {
        if (thing->type != heretic_keys[i][0]) continue;
        thing->type = heretic_keys[i][1];
        return;
    }
    if (dialect != DIALECT_ZDOOM) thing->flags |= MX_RETRO_THING_FOREIGN;
}

bool mxi_retro_translate(MxRetroLevel *level, Dialect dialect) {
    NameTable *dropped = &level->internal->dropped;
    if (dialect == DIALECT_DOOM) return true;
    for (int i = 0; i < level->line_count; i++)
        if (!translate_line(&level->lines[i], dialect, dropped)) return false;
    for (int i = 0; i < level->sector_count; i++)
        if (!translate_sector(&level->sectors[i], dialect, dropped)) return false;
    for (int i = 0; i < level->thing_count; i++) translate_thing(&level->things[i], dialect);
    return true;
}
