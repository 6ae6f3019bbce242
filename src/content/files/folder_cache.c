#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>

#include "content/files/folder_cache.h"
#include "core/posix.h"

#include <string.h>

#define SECOND INT64_C(1000000000)

// A folder's time moves in steps, so it does not show a change made in the same step as the one before.
static const int64_t FINE_TIME_STEP = SECOND / 50, COARSE_TIME_STEP = 2 * SECOND;

typedef struct MxiListedFolder {
    MxiNameIndex names;
    int64_t modified;
    bool is_settled; // the next change will show in `modified`
    bool failed;
} MxiListedFolder;

static const MxiNameIndex NO_NAMES;

bool mxi_refuse_ambiguous(const char *path) {
    return mx_error_set_at(path, 0, "ambiguous: several names differ from it only in letter case");
}

static bool is_settled(int64_t modified) {
    int64_t now = mxi_time_of_day();
    int64_t step = modified % SECOND == 0 ? COARSE_TIME_STEP : FINE_TIME_STEP;
    return modified < now - step || modified > now + step;
}

static bool add_name(const char *name, void *user) {
    MxiListedFolder *folder = user;
    folder->failed = !mxi_name_index_add(&folder->names, mx_text(name));
    return !folder->failed;
}

static MxiListedFolder *entry_for(MxiFolderCache *cache, const char *path) {
    mxi_name_index_sort(&cache->paths);
    const MxiName *known = mxi_name_index_find(&cache->paths, mx_text(path)).exact;
    if (known) return &cache->folders[known->order];
    bool ok = MX_ARRAY_RESERVE(cache->folders, cache->capacity, cache->paths.count + 1) &&
              mxi_name_index_add(&cache->paths, mx_text(path));
    return ok ? &cache->folders[cache->paths.count - 1] : NULL;
}

static const MxiNameIndex *list_existing(MxiFolderCache *cache, const char *path) {
    MxFileInfo info;
    if (!mx_file_exists(path, &info) || !info.is_directory) return &NO_NAMES;
    MxiListedFolder *folder = entry_for(cache, path);
    if (!folder) return NULL;
    if (folder->is_settled && folder->modified == info.modified) return &folder->names;
    mxi_name_index_free(&folder->names);
    *folder = (MxiListedFolder){.modified = info.modified, .is_settled = is_settled(info.modified)};
    bool ok = mx_directory_list(path, add_name, folder) && !folder->failed;
    mxi_name_index_sort(&folder->names);
    folder->is_settled &= ok;
    return ok ? &folder->names : NULL;
}

// `folder` ends at the name in `part`, whose parent has these names.
static const MxiNameIndex *descend(MxiFolderCache *cache, const MxiNameIndex *names, const char *folder, char *part) {
    MxiNameMatch match = mxi_name_index_find(names, mx_text(part));
    if (!match.any_case) return &NO_NAMES;
    if (!match.exact && match.has_other_spellings) {
        mxi_refuse_ambiguous(folder);
        return NULL;
    }
    if (!match.exact) memcpy(part, match.any_case->text.data, match.any_case->text.size);
    return list_existing(cache, folder);
}

const MxiNameIndex *mxi_folder_cache_list(MxiFolderCache *cache, char *folder) {
    // Goes up to the nearest folder that exists as it is spelt, and then down again a name at a time.
    char *end = folder + strlen(folder), *slash = NULL;
    bool exists;
    while (!(exists = *folder && mx_file_exists(folder, NULL)) && (slash = strrchr(folder, '/'))) *slash = '\0';
    if (exists) mxi_take_stored_case(folder);
    const MxiNameIndex *names = list_existing(cache, exists ? folder : *folder ? "." : "/");
    if (names && !exists && *folder) names = descend(cache, names, folder, folder);
    for (slash = folder + strlen(folder); slash < end; slash += strlen(slash)) {
        *slash = '/';
        if (names) names = descend(cache, names, folder, slash + 1);
    }
    return names;
}

void mxi_folder_cache_free(MxiFolderCache *cache) {
    for (int i = 0; i < cache->paths.count; i++) mxi_name_index_free(&cache->folders[i].names);
    mxi_name_index_free(&cache->paths);
    mx_free(cache->folders);
    *cache = (MxiFolderCache){0};
}
