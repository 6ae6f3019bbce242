// The directories of a stack of WAD files: namespaces, maps, and which lump replaces which.
#include "wad.h"

#include "name_table.h"

#include <manx/content/archive.h>
#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <stdio.h>
#include <string.h>

enum {
    MAP_INDEX_SPACE = MX_WAD_NAMESPACE_COLOR_MAPS + 1
};

typedef struct WadFile {
    MxBytes bytes;
    char *name;
    uint64_t stamp; // 0 if it is not watched
} WadFile;

struct MxWad {
    WadFile *files;
    MxWadLump *lumps;
    MxWadMap *maps;
    int file_count, file_capacity, lump_count, lump_capacity, map_count, map_capacity;

    int default_map;
    NameTable names; // lump indices by namespace, and map indices in MAP_INDEX_SPACE
};

MxWad *mx_wad_create(void) {
    return mx_alloc(1, sizeof(MxWad));
}

static void free_file(WadFile *file) {
    mx_bytes_free(&file->bytes);
    mx_free(file->name);
}

void mx_wad_destroy(MxWad *wad) {
    if (!wad) return;
    for (int i = 0; i < wad->file_count; i++) free_file(&wad->files[i]);
    mxi_retro_names_free(&wad->names);
    mx_free(wad->files);
    mx_free(wad->lumps);
    mx_free(wad->maps);
    mx_free(wad);
}

Place mxi_wad_place(const char *file, const char *name) {
    Place place;
    size_t length = strlen(file), room = sizeof place.string - MX_RETRO_MAX_NAME - 4;
    snprintf(place.string, sizeof place.string, "%s: %.31s", file + (length > room ? length - room : 0), name);
    return place;
}

static bool is_named(const MxWadLump *lump, const char *name) {
    return strcmp(lump->name, name) == 0;
}

bool mxi_wad_read_directory(MxBytes bytes, const char *name, MxWadLump **lumps, int first, int *capacity, int *count) {
    if (!mx_bytes_starts_with(bytes, "IWAD") && !mx_bytes_starts_with(bytes, "PWAD"))
        return mx_error_set_at(name, 0, "not a WAD file: it does not begin with IWAD or PWAD");
    MxByteReader reader = mx_byte_reader(bytes, name);
    mx_byte_reader_seek(&reader, 4);
    uint32_t declared = mx_byte_reader_u32(&reader), start = mx_byte_reader_u32(&reader);
    if (reader.failed) return mx_error_set_at(name, 0, "truncated: the header is incomplete");
    if (declared > (uint32_t)(MX_WAD_MAX_LUMPS - first))
        return mx_error_set_at(name, 0, "%u lumps are too many (the limit is %d)", declared, MX_WAD_MAX_LUMPS);
    if (start > bytes.size || declared > (bytes.size - start) / DIRECTORY_ENTRY_SIZE)
        return mx_error_set_at(name, 0, "truncated: the directory of %u lumps at byte %u ends after its %zu bytes",
                               declared, start, bytes.size);
    *count = (int)declared;
    if (!mx_array_reserve(lumps, capacity, first + *count + 1, sizeof **lumps)) return false;
    mx_byte_reader_seek(&reader, start);
    for (int i = 0; i < *count; i++) {
        uint32_t position = mx_byte_reader_u32(&reader), size = mx_byte_reader_u32(&reader);
        MxWadLump lump = {.file = name};
        mxi_retro_copy_name(lump.name, sizeof lump.name, read_lump_name(&reader));
        if (size == 0) position = 0; // markers often have a meaningless one
        if (position > bytes.size || size > bytes.size - position)
            return mx_error_set_at(name, 0, "truncated: lump %d (%s) ends after its %zu bytes", i, lump.name,
                                   bytes.size);
        lump.bytes = mx_bytes(bytes.data + position, size);
        (*lumps)[first + i] = lump;
    }
    return true;
}

// Whether the lump opens or closes a namespace; if so, gives the one that follows it.
static bool is_namespace_marker(const MxWadLump *lump, MxWadNamespace *space) {
    static const struct {
        const char *prefix;
        MxWadNamespace space;
    } markers[] = {
        {"P", MX_WAD_NAMESPACE_PATCHES},    {"PP", MX_WAD_NAMESPACE_PATCHES},
        {"F", MX_WAD_NAMESPACE_FLATS},      {"FF", MX_WAD_NAMESPACE_FLATS},
        {"S", MX_WAD_NAMESPACE_SPRITES},    {"SS", MX_WAD_NAMESPACE_SPRITES},
        {"TX", MX_WAD_NAMESPACE_TEXTURES},  {"HI", MX_WAD_NAMESPACE_HIGH_RESOLUTION},
        {"C", MX_WAD_NAMESPACE_COLOR_MAPS}, {"CC", MX_WAD_NAMESPACE_COLOR_MAPS},
    };
    MxText prefix, suffix;
    if (!mx_text_split(mx_text(lump->name), '_', &prefix, &suffix)) return false;
    bool opens = mx_text_equals(suffix, "START");
    if (!opens && !mx_text_equals(suffix, "END")) return false;
    for (int i = 0; i < MX_COUNT_OF(markers); i++)
        if (mx_text_equals(prefix, markers[i].prefix)) *space = opens ? markers[i].space : MX_WAD_NAMESPACE_GLOBAL;
    return true; // others, such as F1_START, only divide a namespace
}

static bool is_binary_map_lump(const MxWadLump *lump) {
    static const char *const names[] = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",     "SSECTORS",
                                        "NODES",  "SECTORS",  "REJECT",   "BLOCKMAP", "BEHAVIOR", "SCRIPTS"};
    for (int i = 0; i < MX_COUNT_OF(names); i++)
        if (is_named(lump, names[i])) return true;
    return false;
}

// The map that the lump at `marker` names; it has no lumps if there is none.
static MxWadMap map_at(const MxWad *wad, int marker, int end) {
    MxWadMap map = {.first_lump = marker + 1};
    memcpy(map.name, wad->lumps[marker].name, sizeof map.name);
    int next = map.first_lump;
    if (next < end && is_named(&wad->lumps[next], "TEXTMAP")) {
        map.format = MX_WAD_MAP_FORMAT_UDMF;
        do next++;
        while (next < end && !is_named(&wad->lumps[next], "ENDMAP") && !is_named(&wad->lumps[next], "TEXTMAP"));
        bool is_closed = next < end && is_named(&wad->lumps[next], "ENDMAP");
        map.lump_count = is_closed ? next + 1 - map.first_lump : 1;
        return map;
    }
    if (is_binary_map_lump(&wad->lumps[marker])) return map;
    bool has_geometry = false;
    for (; next < end && is_binary_map_lump(&wad->lumps[next]); next++) {
        has_geometry |= is_named(&wad->lumps[next], "THINGS") || is_named(&wad->lumps[next], "LINEDEFS");
        if (is_named(&wad->lumps[next], "BEHAVIOR")) map.format = MX_WAD_MAP_FORMAT_HEXEN;
    }
    map.lump_count = has_geometry ? next - map.first_lump : 0;
    return map;
}

// Room for all of this has been reserved.
static void index_lumps(MxWad *wad, int first, int end) {
    MxWadNamespace space = MX_WAD_NAMESPACE_GLOBAL;
    bool has_map = false;
    for (int i = first; i < end; i++) {
        MxWadLump *lump = &wad->lumps[i];
        MxWadMap map = map_at(wad, i, end);
        if (map.lump_count > 0) {
            lump->space = MX_WAD_NAMESPACE_MAPS;
            int index = mxi_retro_names_get(&wad->names, MAP_INDEX_SPACE, mx_text(map.name));
            if (index < 0) index = wad->map_count++;
            wad->maps[index] = map;
            if (!has_map) wad->default_map = index;
            has_map = true;
            mxi_retro_names_set(&wad->names, MAP_INDEX_SPACE, mx_text(map.name), index);
        } else if (!is_namespace_marker(lump, &space)) {
            lump->space = space;
        }
        mxi_retro_names_set(&wad->names, (int)lump->space, mx_text(lump->name), i);
        for (int k = 0; k < map.lump_count; k++) wad->lumps[++i].space = MX_WAD_NAMESPACE_MAP_DATA;
    }
}

// Takes ownership of `bytes`.
static bool add_owned(MxWad *wad, MxBytes bytes, const char *name, uint64_t stamp) {
    if (mx_archive_is_recognized(bytes)) {
        MxBytes zip = bytes;
        bool is_unpacked = mxi_wad_from_archive(zip, name, &bytes);
        mx_bytes_free(&zip);
        if (!is_unpacked) return false;
    }
    WadFile file = {bytes, mx_string_copy(name), stamp};
    int count = 0;
    if (!file.name ||
        !mxi_wad_read_directory(bytes, file.name, &wad->lumps, wad->lump_count, &wad->lump_capacity, &count) ||
        !MX_ARRAY_RESERVE(wad->files, wad->file_capacity, wad->file_count + 1) ||
        !MX_ARRAY_RESERVE(wad->maps, wad->map_capacity, wad->map_count + count / 2) ||
        !mxi_retro_names_reserve(&wad->names, count + 1)) {
        free_file(&file);
        return false;
    }
    wad->files[wad->file_count++] = file;
    index_lumps(wad, wad->lump_count, wad->lump_count + count);
    wad->lump_count += count;
    return true;
}

bool mx_wad_add_file(MxWad *wad, const char *path) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(path)) return false;
    MxBytes bytes;
    MxFileInfo info;
    uint64_t stamp = mxi_wad_stamp(path);
    bool is_folder = mx_file_exists(path, &info) && info.is_directory;
    if (is_folder && !stamp) return false;
    return (is_folder ? mxi_wad_from_folder(path, &bytes) : mx_archive_read_path(path, MX_WAD_MAX_FILE_SIZE, &bytes)) &&
           add_owned(wad, bytes, path, stamp);
}

bool mx_wad_add_bytes(MxWad *wad, MxBytes bytes, const char *name) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(name)) return false;
    if (bytes.size > MX_WAD_MAX_FILE_SIZE)
        return mx_error_set_at(name, 0, "larger than the limit of %zu bytes", MX_WAD_MAX_FILE_SIZE);
    uint8_t *copy = mx_alloc(bytes.size, 1);
    if (!copy) return false;
    if (bytes.size > 0) memcpy(copy, bytes.data, bytes.size);
    return add_owned(wad, mx_bytes(copy, bytes.size), name, 0);
}

// A file that is missing, as for a moment while an editor saves it, has not changed yet.
static bool take_changes(MxWad *wad) {
    bool has_changed = false;
    for (int i = 0; i < wad->file_count; i++) {
        WadFile *file = &wad->files[i];
        uint64_t stamp = file->stamp ? mxi_wad_stamp(file->name) : 0;
        if (!stamp || stamp == file->stamp) continue;
        file->stamp = stamp;
        has_changed = true;
    }
    return has_changed;
}

bool mx_wad_reload_changed(MxWad *wad) {
    if (!MX_NOT_NULL(wad) || !take_changes(wad)) return false;
    MxWad *fresh = mx_wad_create();
    bool is_read = fresh != NULL;
    for (int i = 0; i < wad->file_count && is_read; i++) {
        const WadFile *file = &wad->files[i];
        is_read = file->stamp ? mx_wad_add_file(fresh, file->name) : mx_wad_add_bytes(fresh, file->bytes, file->name);
    }
    if (is_read) {
        MxWad old = *wad;
        *wad = *fresh;
        *fresh = old;
    } else {
        mx_log(MX_LOG_LEVEL_WARNING, "%s; kept what was loaded before", mx_error());
    }
    mx_wad_destroy(fresh);
    return is_read;
}

int mx_wad_lump_count(const MxWad *wad) {
    return MX_NOT_NULL(wad) ? wad->lump_count : 0;
}

const MxWadLump *mx_wad_lump(const MxWad *wad, int index) {
    if (!MX_NOT_NULL(wad)) return NULL;
    return index >= 0 && index < wad->lump_count ? &wad->lumps[index] : NULL;
}

const MxWadLump *mx_wad_find_lump(const MxWad *wad, MxWadNamespace space, const char *name) {
    if (!MX_NOT_NULL(wad) || !MX_NOT_NULL(name)) return NULL;
    return mx_wad_lump(wad, mxi_retro_names_get(&wad->names, (int)space, mx_text(name)));
}

int mx_wad_map_count(const MxWad *wad) {
    return MX_NOT_NULL(wad) ? wad->map_count : 0;
}

const MxWadMap *mx_wad_map(const MxWad *wad, int index) {
    if (!MX_NOT_NULL(wad)) return NULL;
    return index >= 0 && index < wad->map_count ? &wad->maps[index] : NULL;
}

const MxWadMap *mx_wad_find_map(const MxWad *wad, const char *name) {
    if (!MX_NOT_NULL(wad)) return NULL;
    const MxWadMap *map =
        mx_wad_map(wad, name ? mxi_retro_names_get(&wad->names, MAP_INDEX_SPACE, mx_text(name)) : wad->default_map);
    if (map) return map;
    const char *file = wad->file_count > 0 ? wad->files[wad->file_count - 1].name : "an empty WAD";
    if (wad->map_count == 0)
        mx_error_set_at(file, 0, "it has no maps");
    else if (wad->map_count == 1)
        mx_error_set_at(file, 0, "no map is named \"%s\" (there is only %s)", name, wad->maps[0].name);
    else
        mx_error_set_at(file, 0, "no map is named \"%s\" (there are %d, from %s to %s)", name, wad->map_count,
                        wad->maps[0].name, wad->maps[wad->map_count - 1].name);
    return NULL;
}

const MxWadLump *mxi_wad_map_lump(const MxWad *wad, const MxWadMap *map, const char *name) {
    for (int i = map->first_lump; i < map->first_lump + map->lump_count; i++)
        if (is_named(&wad->lumps[i], name)) return &wad->lumps[i];
    return NULL;
}
