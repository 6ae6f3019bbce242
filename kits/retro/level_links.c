// The lines that change how other parts of a level look: transferred light, heights and skies, and translucency.
#include "level.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#define MAX_LINK_WORK 500000000 // lines that always act, times the records that each is compared with

static bool transfer(MxRetroLevel *level, int index, const MxRetroEffect *effect) {
    LevelInternal *internal = level->internal;
    if (!internal->looks) {
        internal->looks = mx_alloc((size_t)level->sector_count, sizeof *internal->looks);
        if (!internal->looks) return false;
        for (int i = 0; i < level->sector_count; i++) internal->looks[i] = (Look){-1, -1, -1, -1, false};
    }
    const MxRetroLine *line = &level->lines[index];
    for (int i = 0; i < level->sector_count && line->tag != 0; i++) {
        if (level->sectors[i].tag != line->tag) continue;
        Look *look = &internal->looks[i];
        if (effect->action == MX_RETRO_ACTION_TRANSFER_FLOOR_LIGHT) look->floor_light = line->sides[0].sector;
        if (effect->action == MX_RETRO_ACTION_TRANSFER_CEILING_LIGHT) look->ceiling_light = line->sides[0].sector;
        if (effect->action == MX_RETRO_ACTION_TRANSFER_HEIGHTS) look->heights_line = index;
        if (effect->action != MX_RETRO_ACTION_TRANSFER_SKY) continue;
        look->sky_line = index;
        look->is_sky_mirrored = effect->flags & MX_RETRO_EFFECT_REVERSES;
    }
    return true;
}

static bool has_blend_tables(MxRetroLevel *level) {
    LevelInternal *internal = level->internal;
    if (!internal->blend_tables) internal->blend_tables = mx_alloc((size_t)level->line_count, sizeof(int));
    return internal->blend_tables != NULL;
}

// The line's own middle texture may be the name of a table to blend with.
static bool make_translucent(MxRetroLevel *level, const MxRetroLine *source, float transparency) {
    if (!has_blend_tables(level)) return false;
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLine *line = &level->lines[i];
        if (source->tag ? !line_has_id(line, source->tag) : line != source) continue;
        line->transparency = transparency;
        level->internal->blend_tables[i] = source->sides[0].middle;
    }
    return true;
}

// A game's own line types may replace those that an earlier call followed.
static void unlink_level(MxRetroLevel *level) {
    mx_free(level->internal->looks);
    level->internal->looks = NULL;
}

bool mxi_retro_level_link(MxRetroLevel *level, LineTypes own) {
    unlink_level(level);
    int64_t work = 0;
    for (int i = 0; i < level->line_count; i++) {
        const MxRetroLine *line = &level->lines[i];
        if (line->transparency > 0 && !has_blend_tables(level)) return false;
        MxRetroLineType type;
        if (!mxi_retro_line_type(own, line, MX_RETRO_TRIGGER_ALWAYS, &type)) continue;
        MxRetroAction action = type.effect.action;
        if (action < MX_RETRO_ACTION_SCROLL_CEILING || action == MX_RETRO_ACTION_SCROLL_BY_OFFSET) continue;
        work += level->line_count + level->sector_count + level->thing_count;
        if (work > MAX_LINK_WORK)
            return mx_error_set_at(level->internal->place.string, 0,
                                   "too many scrolling and transferring lines for a map of its size");
        if (action < MX_RETRO_ACTION_TRANSFER_FLOOR_LIGHT) continue;
        if (action == MX_RETRO_ACTION_TRANSLUCENT ? !make_translucent(level, line, type.effect.offset)
                                                  : !transfer(level, i, &type.effect))
            return false;
    }
    return true;
}
