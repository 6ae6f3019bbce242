// Turns the records of either map format into a finished level.
#include "map_records.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

static bool has_room(const MapRecords *records, int count, const char *kind) {
    return count < MX_RETRO_MAX_RECORDS ||
           mx_error_set_at(records->level->internal->place.string, 0, "more than %d %s", MX_RETRO_MAX_RECORDS, kind);
}

bool mxi_retro_records_add_vertex(MapRecords *records, MxVec2 vertex) {
    int count = records->counts.vertices;
    if (!has_room(records, count, "vertices") ||
        !MX_ARRAY_RESERVE(records->vertices, records->vertex_capacity, count + 1))
        return false;
    records->vertices[records->counts.vertices++] = vertex;
    return true;
}

bool mxi_retro_records_add_side(MapRecords *records, MxRetroSide side) {
    int count = records->counts.sides;
    if (side.upper < 0 || side.middle < 0 || side.lower < 0 || !has_room(records, count, "sides") ||
        !MX_ARRAY_RESERVE(records->sides, records->side_capacity, count + 1))
        return false;
    records->sides[records->counts.sides++] = side;
    return true;
}

bool mxi_retro_records_add_line(MapRecords *records, LineRecord line) {
    int count = records->counts.lines;
    if (!has_room(records, count, "lines") || !MX_ARRAY_RESERVE(records->lines, records->line_capacity, count + 1))
        return false;
    records->lines[records->counts.lines++] = line;
    return true;
}

bool mxi_retro_records_add_sector(MapRecords *records, MxRetroSector sector) {
    records->counts.sectors++;
    sector.light = mx_clamp_int(sector.light, 0, UINT8_MAX);
    return sector.floor_texture >= 0 && sector.ceiling_texture >= 0 &&
           mxi_retro_level_append_sector(records->level, &sector) >= 0;
}

bool mxi_retro_records_add_thing(MapRecords *records, MxRetroThing thing) {
    records->counts.things++;
    int index = mx_retro_level_add_thing(records->level, &thing);
    if (index >= 0) records->level->things[index].flags = thing.flags; // in a file, no skill means none
    return index >= 0;
}

static MxRetroSide resolve_side(const MapRecords *records, int index) {
    if (index < 0) return (MxRetroSide){.sector = MX_RETRO_NO_SECTOR};
    if (index >= records->counts.sides) return (MxRetroSide){.sector = UNKNOWN_SECTOR};
    MxRetroSide side = records->sides[index];
    if (side.sector < 0) side.sector = UNKNOWN_SECTOR;
    return side;
}

// Lines keep their indices until the repair, so that its warnings give the numbers that an editor shows.
static bool add_lines(const MapRecords *records) {
    for (int i = 0; i < records->counts.lines; i++) {
        const LineRecord *record = &records->lines[i];
        MxRetroLine line = record->own;
        int vertex_count = records->counts.vertices;
        if (record->from >= 0 && record->from < vertex_count && record->to >= 0 && record->to < vertex_count) {
            line.from = records->vertices[record->from];
            line.to = records->vertices[record->to];
            for (int side = 0; side < 2; side++) line.sides[side] = resolve_side(records, record->sides[side]);
        } else {
            mxi_retro_level_note(records->level, FAULT_NO_VERTEX, i);
            line.sides[0].sector = line.sides[1].sector = MX_RETRO_NO_SECTOR;
        }
        if (mx_retro_level_add_line(records->level, &line) < 0) return false;
    }
    records->level->internal->has_unreported_file = true;
    return mxi_retro_translate(records->level, records->dialect);
}

static void free_records(MapRecords *records) {
    mx_retro_level_destroy(records->level);
    mx_free(records->vertices);
    mx_free(records->sides);
    mx_free(records->lines);
}

// Frees the records, and returns their level if they were read and it can be finished.
static MxRetroLevel *take_level(MapRecords *records, bool were_read) {
    MxRetroLevel *level = NULL;
    if (were_read && add_lines(records) && mx_retro_level_finish(records->level)) {
        level = records->level;
        records->level = NULL;
    }
    free_records(records);
    return level;
}

static bool read_map(MapRecords *records, const MxWad *wad, const MxWadMap *map) {
    records->level = mx_retro_level_create(map->name);
    if (!records->level) return false;
    const MxWadLump *first = mx_wad_lump(wad, map->first_lump);
    records->level->internal->place = mxi_wad_place(first->file, map->name);
    return map->format == MX_WAD_MAP_FORMAT_UDMF ? mxi_retro_read_udmf(records, first->bytes)
                                                 : mxi_retro_read_binary_map(records, wad, map);
}

MxRetroLevel *mx_retro_level_load(const MxWad *wad, const char *map) {
    if (!MX_NOT_NULL(wad)) return NULL;
    const MxWadMap *found = mx_wad_find_map(wad, map);
    MapRecords records = {0};
    return take_level(&records, found && read_map(&records, wad, found) && mxi_retro_read_map_info(records.level, wad));
}

MxRetroLevel *mx_retro_level_decode_udmf(MxBytes bytes, const char *name) {
    MapRecords records = {.level = mx_retro_level_create(name)};
    if (records.level && name) {
        MxText stem;
        mx_text_split(mx_text(mx_path_file_name(name)), '.', &stem, NULL);
        mxi_retro_copy_name(records.level->name, sizeof records.level->name, stem);
    }
    return take_level(&records, records.level && mxi_retro_read_udmf(&records, bytes));
}

bool mx_wad_count_map(const MxWad *wad, const MxWadMap *map, MxWadMapCounts *counts) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(map)) return false;
    if (map->format != MX_WAD_MAP_FORMAT_UDMF) {
        *counts = mxi_retro_count_binary_map(wad, map);
        return true;
    }
    MapRecords records = {0};
    bool was_read = read_map(&records, wad, map);
    *counts = records.counts;
    free_records(&records);
    return was_read;
}

int mx_wad_list_ignored(const MxWad *wad, const MxWadMap *map, MxRetroIgnored *list, int capacity) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(map) || (capacity > 0 && !MX_NOT_NULL(list))) return -1;
    MapRecords records = {0};
    NameTable counts = {0};
    bool is_counted = read_map(&records, wad, map) && mxi_retro_read_map_info(records.level, wad) &&
                      add_lines(&records) &&
                      mxi_retro_count_ignored(&(MxRetroWorldDesc){.level = records.level}, &counts);
    int count = is_counted ? counts.count : -1;
    for (int i = 0; i < count && i < capacity; i++) {
        list[i] = (MxRetroIgnored){(MxRetroIgnoredKind)counts.entries[i].space, "", counts.entries[i].value};
        memcpy(list[i].name, counts.entries[i].name, sizeof list[i].name);
    }
    mxi_retro_names_free(&counts);
    free_records(&records);
    return count;
}
