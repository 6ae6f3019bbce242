// The names in folders on disk, each read again only when its folder has changed. One thread may use it at a time.
#ifndef MANX_SRC_CONTENT_FILES_FOLDER_CACHE_H
#define MANX_SRC_CONTENT_FILES_FOLDER_CACHE_H

#include "content/files/name_index.h"

// A zeroed MxiFolderCache is an empty one.
typedef struct MxiFolderCache {
    MxiNameIndex paths;
    struct MxiListedFolder *folders; // in the order of `paths`
    int capacity;
} MxiFolderCache;

// Corrects the letter case of `folder`, as mx_path_join gives it, and gives the names in it, which last until the next
// call. There are none if it does not exist. NULL on failure.
const MxiNameIndex *mxi_folder_cache_list(MxiFolderCache *cache, char *folder);

// Fails with the error for a path that several names could mean.
bool mxi_refuse_ambiguous(const char *path);

void mxi_folder_cache_free(MxiFolderCache *cache);

#endif
