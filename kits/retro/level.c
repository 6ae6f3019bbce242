// A level's storage, its texture names, and finishing it.
#include "level.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// Doom has a sky for each episode, and its sequel one for each third of the game.
static const char *default_sky(const char *map) {
    static const char *const skies[] = {"SKY1", "SKY2", "SKY3", "SKY4"};
    int number;
    if (map[0] == 'E' && map[1] >= '1' && map[1] <= '4' && map[2] == 'M') return skies[map[1] - '1'];
    if (strncmp(map, "MAP", 3) == 0 && mx_text_parse_int(mx_text(map + 3), &number))
        return skies[(number > 11) + (number > 20)];
    return skies[0];
}

MxRetroLevel *mx_retro_level_create(const char *name) {
    MxRetroLevel *level = mx_alloc(1, sizeof *level);
    if (!level) return NULL;
    mxi_retro_copy_name(level->name, sizeof level->name, mx_text(name ? name : "LEVEL"));
    LevelInternal *internal = level->internal = mx_alloc(1, sizeof *internal);
    if (internal && mxi_retro_names_set(&internal->textures, 0, mx_text("-"), MX_RETRO_NO_TEXTURE) &&
        mxi_retro_names_set(&internal->textures, 0, mx_text(MX_RETRO_SKY), SKY_FLAT)) {
        snprintf(internal->place.string, sizeof internal->place.string, "%s", name ? name : level->name);
        level->sky_texture = mx_retro_level_texture(level, default_sky(level->name));
        if (level->sky_texture >= 0) return level;
    }
    mx_retro_level_destroy(level);
    return NULL;
}

void mx_retro_level_destroy(MxRetroLevel *level) {
    if (!level) return;
    if (level->internal) {
        mxi_retro_names_free(&level->internal->textures);
        mxi_retro_names_free(&level->internal->dropped);
        mxi_retro_tree_free(&level->internal->tree);
        mx_free(level->internal->looks);
        mx_free(level->internal->blend_tables);
    }
    mx_free(level->internal);
    mx_free(level->sectors);
    mx_free(level->lines);
    mx_free(level->things);
    mx_free(level);
}

int mxi_retro_level_texture(MxRetroLevel *level, MxText name) {
    if (name.size == 0 || name.data[0] == '\0') return MX_RETRO_NO_TEXTURE;
    NameTable *textures = &level->internal->textures;
    int texture = mxi_retro_names_get(textures, 0, name);
    if (texture >= 0) return texture;
    texture = textures->count;
    if (texture == MX_RETRO_MAX_RECORDS) {
        mx_error_set_at(level->internal->place.string, 0, "more than %d texture names", MX_RETRO_MAX_RECORDS);
        return -1;
    }
    return mxi_retro_names_set(textures, 0, name, texture) ? texture : -1;
}

int mx_retro_level_texture(MxRetroLevel *level, const char *name) {
    if (!MX_NOT_NULL(level)) return -1;
    if (mx_text(name).size <= MX_RETRO_MAX_NAME) return mxi_retro_level_texture(level, mx_text(name));
    mx_error_set("the texture name \"%s\" is longer than %d bytes", name, MX_RETRO_MAX_NAME);
    return -1;
}

const char *mx_retro_level_texture_name(const MxRetroLevel *level, int texture) {
    if (!MX_NOT_NULL(level)) return NULL;
    const NameTable *textures = &level->internal->textures;
    return textures->entries[texture > 0 && texture < textures->count ? texture : MX_RETRO_NO_TEXTURE].name;
}

static bool is_in_range(float a, float b) {
    return fabsf(a) <= MX_RETRO_MAX_COORDINATE && fabsf(b) <= MX_RETRO_MAX_COORDINATE;
}

static bool can_add(const MxRetroLevel *level, const char *kind, int count, bool in_range) {
    const char *place = level->internal->place.string;
    if (count >= MX_RETRO_MAX_RECORDS) return mx_error_set_at(place, 0, "more than %d %ss", count, kind);
    return in_range || mx_error_set_at(place, 0, "%s %d lies more than %d units from zero", kind, count,
                                       (int)MX_RETRO_MAX_COORDINATE);
}

static bool is_unfinished(const MxRetroLevel *level) {
    return !level->internal->serial || mx_error_misuse("a finished level takes no more lines or sectors");
}

int mxi_retro_level_append_sector(MxRetroLevel *level, const MxRetroSector *sector) {
    if (!is_unfinished(level) ||
        !can_add(level, "sector", level->sector_count, is_in_range(sector->floor, sector->ceiling)) ||
        !MX_ARRAY_RESERVE(level->sectors, level->internal->sector_capacity, level->sector_count + 1))
        return -1;
    level->sectors[level->sector_count] = *sector;
    return level->sector_count++;
}

int mx_retro_level_add_line(MxRetroLevel *level, const MxRetroLine *line) {
    if (!MX_NOT_NULL(level) || !MX_NOT_NULL(line)) return -1;
    MxRetroLine copy = *line; // it may be one of the level's own, which are about to move
    bool in_range = is_in_range(copy.from.x, copy.from.y) && is_in_range(copy.to.x, copy.to.y);
    for (int side = 0; side < 2; side++) in_range &= is_in_range(copy.sides[side].offset.x, copy.sides[side].offset.y);
    if (!is_unfinished(level) || !can_add(level, "line", level->line_count, in_range) ||
        !MX_ARRAY_RESERVE(level->lines, level->internal->line_capacity, level->line_count + 1))
        return -1;
    level->lines[level->line_count] = copy;
    return level->line_count++;
}

int mx_retro_level_add_thing(MxRetroLevel *level, const MxRetroThing *thing) {
    if (!MX_NOT_NULL(level) || !MX_NOT_NULL(thing)) return -1;
    MxRetroThing copy = *thing;
    if (!(copy.flags & MX_RETRO_THING_ALL_SKILLS)) copy.flags |= MX_RETRO_THING_ALL_SKILLS;
    bool in_range = is_in_range(copy.position.x, copy.position.y) && is_in_range(copy.height, copy.angle);
    if (!can_add(level, "thing", level->thing_count, in_range) ||
        !MX_ARRAY_RESERVE(level->things, level->internal->thing_capacity, level->thing_count + 1))
        return -1;
    level->things[level->thing_count] = copy;
    return level->thing_count++;
}

void mxi_retro_level_note(MxRetroLevel *level, Fault fault, int index) {
    if (level->internal->faults[fault].count++ == 0) level->internal->faults[fault].first = index;
}

static void log_faults(const LevelInternal *internal) {
    static const struct {
        const char *record, *fault, *repair;
    } messages[FAULT_COUNT] = {
        [FAULT_PARTIAL_RECORD] = {"lump", "ends in part of a record", "left that out"},
        [FAULT_NO_VERTEX] = {"line", "names a vertex that does not exist", "left it out"},
        [FAULT_ZERO_LENGTH] = {"line", "has zero length", "left it out"},
        [FAULT_NO_SECTOR] = {"line", "has a side with no sector", "gave it its neighbour's"},
        [FAULT_NO_FRONT] = {"line", "has no front side", "turned it around"},
        [FAULT_GAP] = {"sector", "is unclosed", "added a wall"},
        [FAULT_MIXED_OUTLINE] = {"sector", "is unclosed, as part of its outline names another sector", "drew both"},
        [FAULT_NO_TEXTURE] = {"line", "has a missing texture", "covered the gap"},
        [FAULT_NEVER_APPEARS] = {"thing", "has no flag for any skill", "it will not appear"},
    };
    for (int i = 0; i < FAULT_COUNT; i++) {
        int count = internal->faults[i].count;
        if (count == 0) continue;
        char others[48] = "";
        if (count > 1) snprintf(others, sizeof others, " (and %d more like it)", count - 1);
        mx_log(MX_LOG_LEVEL_WARNING, "%s: %s %d %s; %s%s", internal->place.string, messages[i].record,
               internal->faults[i].first, messages[i].fault, messages[i].repair, others);
    }
}

bool mx_retro_level_finish(MxRetroLevel *level) {
    if (!MX_NOT_NULL(level)) return false;
    static atomic_uint_fast64_t last_serial;
    LevelInternal *internal = level->internal;
    if (internal->serial) return true;
    if (level->sector_count == 0) return mx_error_set_at(internal->place.string, 0, "the map has no sectors");
    if (!mxi_retro_level_repair(level)) return false;
    if (level->line_count == 0) return mx_error_set_at(internal->place.string, 0, "the map has no usable lines");
    if (!mxi_retro_level_link(level, (LineTypes){0})) return false;
    if (!mxi_retro_tree_build(&internal->tree, level))
        return mx_error_set_at(internal->place.string, 0, "%s", mx_error());
    level->min = level->max = level->lines[0].from;
    for (int i = 0; i < level->line_count; i++) {
        const MxRetroLine *line = &level->lines[i];
        level->min = mx_vec2_min(level->min, mx_vec2_min(line->from, line->to));
        level->max = mx_vec2_max(level->max, mx_vec2_max(line->from, line->to));
    }
    log_faults(internal);
    internal->serial = atomic_fetch_add(&last_serial, 1) + 1;
    return true;
}

int mx_retro_level_sector_at(const MxRetroLevel *level, MxVec2 point) {
    if (!MX_NOT_NULL(level)) return MX_RETRO_NO_SECTOR;
    if (!level->internal->serial) return MX_RETRO_NO_SECTOR;
    const Segment *segment = mxi_retro_tree_nearest(&level->internal->tree, to_point(point), NULL);
    return level->lines[segment->line].sides[segment->side].sector;
}

bool mx_retro_level_contains(const MxRetroLevel *level, MxVec2 point) {
    if (!MX_NOT_NULL(level)) return false;
    bool is_inside = false;
    if (level->internal->serial) mxi_retro_tree_nearest(&level->internal->tree, to_point(point), &is_inside);
    return is_inside;
}
