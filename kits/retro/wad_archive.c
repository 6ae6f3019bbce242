// A PK3 archive, or a folder laid out as one, becomes the WAD that holds the same things: its folders turn into
// markers, and its own WADs are spliced in.
#include "name_table.h"
#include "wad.h"

#include <manx/content/archive.h>
#include <manx/core/arena.h>
#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/fnv.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 16, // of folders
    HEADER_SIZE = 12,
};

// A file goes by the first folder in its path. The WADs at the top come last, and so replace the rest.
static const struct {
    const char *folder, *start, *end;
} groups[] = {
    {"", NULL, NULL},
    {"graphics", NULL, NULL},
    {"sounds", NULL, NULL},
    {"patches", "P_START", "P_END"},
    {"textures", "TX_START", "TX_END"},
    {"flats", "F_START", "F_END"},
    {"sprites", "S_START", "S_END"},
    {"hires", "HI_START", "HI_END"},
    {"colormaps", "C_START", "C_END"},
    {"maps", NULL, NULL},
};

enum {
    MAPS_GROUP = MX_COUNT_OF(groups) - 1,
    WADS_GROUP,
    NO_GROUP
};

typedef struct Member {
    const char *name; // from the top, with forward slashes
    uint64_t size;
    int64_t modified;
    int index, group; // its index is in the archive
} Member;

typedef struct Builder {
    const char *path;
    MxArchive *archive; // NULL for a folder
    MxArena names;
    Member *members;
    int member_count, member_capacity, visited_count;
    uint8_t *data, *directory;
    int data_size, data_capacity, directory_size, directory_capacity;
} Builder;

static bool is_wad_name(const char *name) {
    return mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), ".wad");
}

static int group_of(const char *name) {
    MxText folder;
    if (!mx_text_split(mx_text(name), '/', &folder, NULL)) return is_wad_name(name) ? WADS_GROUP : 0;
    for (int i = 1; i < MX_COUNT_OF(groups); i++)
        if (mx_text_equals_ignore_case(folder, groups[i].folder))
            return i != MAPS_GROUP || is_wad_name(name) ? i : NO_GROUP;
    return NO_GROUP;
}

// Hidden files, and the copies that editors keep of a map, are nobody's loss.
static bool add_member(Builder *builder, Member member) {
    const char *file = mx_path_file_name(member.name), *extension = mx_path_extension(file);
    if (file[0] == '.' || strncmp(extension, ".backup", 7) == 0 || strcmp(extension, ".bak") == 0 ||
        strcmp(extension, ".dbs") == 0)
        return true;
    member.group = group_of(member.name);
    if (!MX_ARRAY_RESERVE(builder->members, builder->member_capacity, builder->member_count + 1)) return false;
    builder->members[builder->member_count++] = member;
    return true;
}

typedef struct Walk {
    Builder *builder;
    const char *folder; // from the top, ending in a slash unless it is empty
    int depth;
    bool has_failed;
} Walk;

static bool list_folder(Builder *builder, const char *folder, int depth);

static bool visit_name(const char *file, void *user) {
    Walk *walk = user;
    Builder *builder = walk->builder;
    if (file[0] == '.') return true;
    char *name = mx_string_format("%s%s/", walk->folder, file);
    const char *kept = name ? mx_arena_copy_text(&builder->names, (MxText){name, strlen(name) - 1}) : NULL;
    char *path = kept ? mx_path_join(builder->path, kept) : NULL;
    MxFileInfo info;
    bool ok = path != NULL;
    if (ok && (++builder->visited_count > MX_ARCHIVE_MAX_ENTRIES || walk->depth > MAX_DEPTH))
        ok = mx_error_set_at(builder->path, 0, "more than %d files, or folders more than %d deep",
                             MX_ARCHIVE_MAX_ENTRIES, MAX_DEPTH);
    if (ok && mx_file_exists(path, &info))
        ok = info.is_directory
                 ? list_folder(builder, name, walk->depth + 1)
                 : add_member(builder, (Member){.name = kept, .size = info.size, .modified = info.modified});
    mx_free(path);
    mx_free(name);
    walk->has_failed = !ok;
    return ok;
}

static bool list_folder(Builder *builder, const char *folder, int depth) {
    Walk walk = {builder, folder, depth, false};
    char *path = mx_path_join(builder->path, folder);
    bool is_listed = path && mx_directory_list(path, visit_name, &walk) && !walk.has_failed;
    mx_free(path);
    return is_listed;
}

static bool list_archive(Builder *builder) {
    for (int i = 0; i < mx_archive_entry_count(builder->archive); i++) {
        MxArchiveEntry entry = mx_archive_entry(builder->archive, i);
        if (!add_member(builder, (Member){.name = entry.name, .size = entry.size, .index = i})) return false;
    }
    return true;
}

// Animations go by the order of the lumps, which in a PK3 is that of their names in any letter case.
static int compare_members(const void *first, const void *second) {
    const Member *a = first, *b = second;
    if (a->group != b->group) return a->group - b->group;
    for (size_t i = 0; a->name[i] || b->name[i]; i++) {
        int order =
            (a->name[i] ? (unsigned char)a->name[i] | ' ' : 0) - (b->name[i] ? (unsigned char)b->name[i] | ' ' : 0);
        if (order) return order;
    }
    return a->index != b->index ? a->index - b->index : strcmp(a->name, b->name);
}

static void put_u32(uint8_t *at, size_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static bool add_entry(Builder *builder, MxText name, size_t position, size_t size) {
    if (builder->directory_size / DIRECTORY_ENTRY_SIZE >= MX_WAD_MAX_LUMPS)
        return mx_error_set_at(builder->path, 0, "more than %d lumps", MX_WAD_MAX_LUMPS);
    if (!MX_ARRAY_RESERVE(builder->directory, builder->directory_capacity,
                          builder->directory_size + DIRECTORY_ENTRY_SIZE))
        return false;
    uint8_t *entry = builder->directory + builder->directory_size;
    builder->directory_size += DIRECTORY_ENTRY_SIZE;
    put_u32(entry, position);
    put_u32(entry + 4, size);
    char letters[9];
    mxi_retro_copy_name(letters, sizeof letters, name);
    for (int i = 0; i < 8; i++) entry[8 + i] = (uint8_t)(letters[i] == '^' ? '\\' : letters[i]); // no file may have it
    return true;
}

static bool add_marker(Builder *builder, const char *name) {
    return !name || add_entry(builder, mx_text(name), 0, 0);
}

// A WAD in maps/ holds one map, which takes the file's name.
static bool splice_wad(Builder *builder, const Member *member, MxText stem, MxBytes bytes) {
    char *place = mx_string_format("%s/%s", builder->path, member->name);
    MxWadLump *lumps = NULL;
    int count = 0, capacity = 0;
    bool ok = place && mxi_wad_read_directory(bytes, place, &lumps, 0, &capacity, &count);
    for (int i = 0; i < count && ok; i++)
        ok = add_entry(builder, i == 0 && member->group == MAPS_GROUP ? stem : mx_text(lumps[i].name),
                       (size_t)builder->data_size + (size_t)(lumps[i].bytes.data - bytes.data), lumps[i].bytes.size);
    mx_free(lumps);
    mx_free(place);
    return ok && add_marker(builder, "P_END"); // for a namespace that it left open
}

static bool read_member(const Builder *builder, const Member *member, MxBytes *bytes) {
    if (builder->archive) return mx_archive_read(builder->archive, member->index, (size_t)member->size, bytes);
    char *path = mx_path_join(builder->path, member->name);
    bool was_read = path && mx_file_read(path, (size_t)member->size, bytes);
    mx_free(path);
    return was_read;
}

static bool copy_member(Builder *builder, const Member *member) {
    MxBytes bytes;
    if (!read_member(builder, member, &bytes)) return false;
    MxText stem;
    mx_text_split(mx_text(mx_path_file_name(member->name)), '.', &stem, NULL);
    bool ok = member->group >= MAPS_GROUP ? splice_wad(builder, member, stem, bytes)
                                          : add_entry(builder, stem, (size_t)builder->data_size, bytes.size);
    ok = ok && MX_ARRAY_RESERVE(builder->data, builder->data_capacity, builder->data_size + (int)bytes.size);
    if (ok && bytes.size > 0) memcpy(builder->data + builder->data_size, bytes.data, bytes.size);
    if (ok) builder->data_size += (int)bytes.size;
    mx_bytes_free(&bytes);
    return ok;
}

// Drops the members that are of no use, and checks the size of the rest before any is read.
static bool choose_members(Builder *builder, size_t stored_size) {
    if (builder->member_count > 0)
        qsort(builder->members, (size_t)builder->member_count, sizeof(Member), compare_members);
    int count = 0;
    uint64_t size = 0, limit = MX_WAD_MAX_FILE_SIZE - (uint64_t)MX_WAD_MAX_LUMPS * DIRECTORY_ENTRY_SIZE - HEADER_SIZE;
    if (builder->archive && stored_size < limit / MX_ARCHIVE_BOMB_RATIO)
        limit = stored_size * MX_ARCHIVE_BOMB_RATIO > MX_ARCHIVE_BOMB_SIZE ? stored_size * MX_ARCHIVE_BOMB_RATIO
                                                                           : MX_ARCHIVE_BOMB_SIZE;
    for (; count < builder->member_count && builder->members[count].group != NO_GROUP; count++) {
        if (builder->members[count].size > limit - size)
            return mx_error_set_at(builder->path, 0, "its files come to more than %d MB", (int)(limit >> 20));
        size += builder->members[count].size;
    }
    if (count < builder->member_count)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: left out %d files that are not maps, pictures or sounds, such as %s",
               builder->path, builder->member_count - count, builder->members[count].name);
    builder->member_count = count;
    return true;
}

static bool build(Builder *builder, size_t stored_size, MxBytes *wad) {
    builder->data_size = HEADER_SIZE;
    if (!choose_members(builder, stored_size)) return false;
    for (int i = 0; i < builder->member_count; i++) {
        const Member *member = &builder->members[i];
        bool has_markers = member->group < MAPS_GROUP, opens = i == 0 || member[-1].group != member->group,
             closes = i + 1 == builder->member_count || member[1].group != member->group;
        if ((has_markers && opens && !add_marker(builder, groups[member->group].start)) ||
            !copy_member(builder, member) || (has_markers && closes && !add_marker(builder, groups[member->group].end)))
            return false;
    }
    int size = builder->data_size + builder->directory_size;
    if (!MX_ARRAY_RESERVE(builder->data, builder->data_capacity, size)) return false;
    memcpy(builder->data, (const uint8_t[]){'P', 'W', 'A', 'D'}, 4);
    put_u32(builder->data + 4, (size_t)builder->directory_size / DIRECTORY_ENTRY_SIZE);
    put_u32(builder->data + 8, (size_t)builder->data_size);
    if (builder->directory)
        memcpy(builder->data + builder->data_size, builder->directory, (size_t)builder->directory_size);
    *wad = mx_bytes(builder->data, (size_t)size);
    builder->data = NULL;
    return true;
}

static void free_builder(Builder *builder) {
    mx_archive_destroy(builder->archive);
    mx_arena_free(&builder->names);
    mx_free(builder->members);
    mx_free(builder->data);
    mx_free(builder->directory);
}

bool mxi_wad_from_archive(MxBytes zip, const char *name, MxBytes *wad) {
    Builder builder = {.path = name, .archive = mx_archive_open_memory(zip, name)};
    bool is_built = builder.archive && list_archive(&builder) && build(&builder, zip.size, wad);
    free_builder(&builder);
    return is_built;
}

bool mxi_wad_from_folder(const char *path, MxBytes *wad) {
    Builder builder = {.path = path};
    bool is_built = list_folder(&builder, "", 0) && build(&builder, 0, wad);
    free_builder(&builder);
    return is_built;
}

#define SET ((uint64_t)1 << 63) // so that no stamp is 0

uint64_t mxi_wad_stamp(const char *path) {
    MxFileInfo info;
    if (!mx_file_exists(path, &info)) return 0;
    if (!info.is_directory) return mx_fnv_add(mx_fnv_add(MX_FNV_START, info.size), (uint64_t)info.modified) | SET;
    Builder builder = {.path = path};
    bool is_listed = list_folder(&builder, "", 0);
    uint64_t stamp = MX_FNV_START;
    for (int i = 0; i < builder.member_count; i++) {
        stamp = mx_fnv_add(mx_fnv_add(stamp, builder.members[i].size), (uint64_t)builder.members[i].modified);
        stamp = mx_fnv_add_bytes(stamp, builder.members[i].name, strlen(builder.members[i].name));
    }
    free_builder(&builder);
    return is_listed ? stamp | SET : 0;
}
