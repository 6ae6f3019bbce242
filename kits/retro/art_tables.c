// A WAD's lists and tables: animations, switches, colour maps and translucency.
#include "art.h"
#include "units.h"
#include "wad.h"

#include <manx/core/log.h>
#include <manx/core/memory.h>

enum {
    ANIMATION_RECORD_SIZE = 23,
    END_OF_ANIMATIONS = 0xFF,
    ANIMATION_TICS = 8,
    SWITCH_RECORD_SIZE = 20,
    MAX_SWITCHES = 1 << 16,
    MAX_TABLES = 512,
    TABLE_PADDING = 32, // which a vector instruction may read
};

// A WAD need not have the pictures for an animation, so none of them has to succeed.
static void add_doom_animations(MxRetroArt *art) {
    static const char *const flats[][2] = {
        {"NUKAGE1", "NUKAGE3"}, {"FWATER1", "FWATER4"}, {"SWATER1", "SWATER4"},
        {"LAVA1", "LAVA4"},     {"BLOOD1", "BLOOD3"},   {"RROCK05", "RROCK08"},
        {"SLIME01", "SLIME04"}, {"SLIME05", "SLIME08"}, {"SLIME09", "SLIME12"},
    };
    static const char *const textures[][2] = {
        {"BFALL1", "BFALL4"},     {"BLODGR1", "BLODGR4"},   {"BLODRIP1", "BLODRIP4"}, {"DBRAIN1", "DBRAIN4"},
        {"FIREBLU1", "FIREBLU2"}, {"FIRELAV3", "FIRELAVA"}, {"FIREMAG1", "FIREMAG3"}, {"FIREWALA", "FIREWALL"},
        {"GSTFONT1", "GSTFONT3"}, {"ROCKRED1", "ROCKRED3"}, {"SFALL1", "SFALL4"},     {"SLADRIP1", "SLADRIP3"},
        {"WFALL1", "WFALL4"},
    };
    for (int i = 0; i < MX_COUNT_OF(flats); i++)
        mx_retro_art_add_animation(art, MX_RETRO_PICTURE_KIND_FLAT, flats[i][0], flats[i][1], ANIMATION_TICS * TIC);
    for (int i = 0; i < MX_COUNT_OF(textures); i++)
        mx_retro_art_add_animation(art, MX_RETRO_PICTURE_KIND_TEXTURE, textures[i][0], textures[i][1],
                                   ANIMATION_TICS * TIC);
}

static void add_listed_animations(MxRetroArt *art, const MxWadLump *lump) {
    MxByteReader reader = mx_byte_reader(lump->bytes, lump->name);
    while (mx_byte_reader_remaining(&reader) >= ANIMATION_RECORD_SIZE && art->work <= MAX_ART_WORK) {
        int type = mx_byte_reader_u8(&reader);
        if (type == END_OF_ANIMATIONS) break;
        char names[2][9];
        for (int i = 1; i >= 0; i--) { // the last frame comes first
            mxi_retro_copy_name(names[i], sizeof names[i], read_lump_name(&reader));
            mx_byte_reader_u8(&reader);
        }
        float seconds = (float)mx_max_int(mx_byte_reader_i32(&reader), 1) * TIC;
        mx_retro_art_add_animation(art, type % 2 ? MX_RETRO_PICTURE_KIND_TEXTURE : MX_RETRO_PICTURE_KIND_FLAT, names[0],
                                   names[1], seconds);
        art->work += LUMP_WORK;
    }
}

static bool has_texture(const MxRetroArt *art, const char *name) {
    return mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, name) != NULL;
}

// As in Boom, a pair of which either is missing is no switch, and a texture's first pair counts.
static bool add_switches(MxRetroArt *art, const MxWadLump *lump) {
    art->lists_switches = true;
    MxByteReader reader = mx_byte_reader(lump->bytes, lump->name);
    for (int count = 0; count < MAX_SWITCHES && mx_byte_reader_remaining(&reader) >= SWITCH_RECORD_SIZE; count++) {
        char names[2][9];
        for (int i = 0; i < 2; i++) {
            mxi_retro_copy_name(names[i], sizeof names[i], read_lump_name(&reader));
            mx_byte_reader_u8(&reader);
        }
        if (mx_byte_reader_u16(&reader) == 0) break;
        if (!has_texture(art, names[0]) || !has_texture(art, names[1])) continue;
        for (int i = 0; i < 2; i++) {
            int partner = mxi_retro_names_index(&art->names, MX_RETRO_PICTURE_KIND_TEXTURE, mx_text(names[!i]));
            if (mxi_retro_names_get(&art->names, SWITCH_SPACE, mx_text(names[i])) < 0 &&
                !mxi_retro_names_set(&art->names, SWITCH_SPACE, mx_text(names[i]), partner))
                return false;
        }
    }
    return true;
}

bool mxi_retro_art_flip_switch(const MxRetroArt *art, char name[MX_RETRO_MAX_NAME + 1]) {
    if (art && art->lists_switches) {
        int partner = mxi_retro_names_get(&art->names, SWITCH_SPACE, mx_text(name));
        if (partner >= 0) memcpy(name, art->names.entries[partner].name, MX_RETRO_MAX_NAME + 1);
        return partner >= 0;
    }
    if (strncmp(name, "SW1", 3) != 0 && strncmp(name, "SW2", 3) != 0) return false;
    bool is_known = art && has_texture(art, name);
    name[2] = name[2] == '1' ? '2' : '1';
    return !is_known || has_texture(art, name);
}

// Returns the room for its bytes, or NULL.
static uint8_t *add_table(MxRetroArt *art, int space, const char *name, size_t size) {
    uint8_t *table = mx_arena_alloc(&art->arena, 1, size + TABLE_PADDING);
    if (!table || !MX_ARRAY_RESERVE(art->tables, art->table_capacity, art->table_count + 1) ||
        !mxi_retro_names_set(&art->names, space, mx_text(name), art->table_count))
        return NULL;
    art->tables[art->table_count++] = table;
    return table;
}

// Boom has a blue-green colour map of its own, for under water.
static bool add_water_shades(MxRetroArt *art) {
    uint8_t *shades = add_table(art, SHADES_SPACE, "WATERMAP", SHADES_SIZE);
    for (int i = 0; i < MX_RETRO_PALETTE_SIZE && shades; i++) {
        MxColor color = art->palette[i];
        int grey = (color.r + color.g + color.b) / 3;
        uint8_t tinted = mxi_retro_art_nearest_color(
            art, mx_color_from_rgb(color.r / 2, (color.g + grey) / 2, (color.b + grey) / 2));
        for (int row = 0; row < SHADES_SIZE; row += MX_RETRO_PALETTE_SIZE) shades[row + i] = art->shades[row + tinted];
    }
    return shades != NULL;
}

static bool add_lump_tables(MxRetroArt *art, const MxWad *wad) {
    for (int i = 0; i < mx_wad_lump_count(wad); i++) {
        const MxWadLump *lump = mx_wad_lump(wad, i);
        bool is_shades = lump->space == MX_WAD_NAMESPACE_COLOR_MAPS || is_global_lump(lump, "COLORMAP") ||
                         is_global_lump(lump, "WATERMAP");
        size_t size = is_shades ? SHADES_SIZE : BLEND_TABLE_SIZE;
        if (is_shades ? lump->bytes.size < size : lump->bytes.size != size || lump->space != MX_WAD_NAMESPACE_GLOBAL)
            continue;
        if (art->table_count == MAX_TABLES)
            return mx_error_set_at(lump->file, 0, "more than %d colour maps and translucency tables", MAX_TABLES);
        uint8_t *table = add_table(art, is_shades ? SHADES_SPACE : BLEND_TABLE_SPACE, lump->name, size);
        if (!table) return false;
        memcpy(table, lump->bytes.data, size);
    }
    return true;
}

const uint8_t *mxi_retro_art_table(const MxRetroArt *art, int space, const char *name) {
    int index = mxi_retro_names_get(&art->names, space, mx_text(name));
    return index >= 0 ? art->tables[index] : NULL;
}

// As in Boom, ANIMATED and SWITCHES replace Doom's lists, and do not add to them.
bool mxi_retro_art_load_tables(MxRetroArt *art, const MxWad *wad) {
    static const char *const unread[] = {"TEXTURES", "ANIMDEFS"};
    for (int i = 0; i < MX_COUNT_OF(unread); i++) {
        const MxWadLump *lump = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, unread[i]);
        if (lump) mx_log(MX_LOG_LEVEL_WARNING, "%s: ZDoom's %s lump is not read", lump->file, lump->name);
    }
    const MxWadLump *animated = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "ANIMATED");
    const MxWadLump *switches = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "SWITCHES");
    if (animated)
        add_listed_animations(art, animated);
    else
        add_doom_animations(art);
    return (!switches || add_switches(art, switches)) && add_water_shades(art) && add_lump_tables(art, wad);
}
