// Where a content manager's files are. From the top: those added from memory, the mounts, and the root. A file's path
// is its layer's and then its name, whether the layer is a folder or an archive.
#ifndef MANX_SRC_CONTENT_FILES_LAYERS_H
#define MANX_SRC_CONTENT_FILES_LAYERS_H

#include <manx/content/content_manager.h>
#include <manx/platform/thread.h>

#include "content/files/archive.h"
#include "content/files/folder_cache.h"
#include "content/files/shared_file.h"

// It does not change once made, and lasts as long as its tree.
typedef struct MxiLayer {
    char *path;
    MxArchive *archive; // NULL for a folder
    struct MxiLayer *older;
} MxiLayer;

// What a manager shares with its children. Workers use it too.
struct MxiFileTree {
    _Atomic(MxiLayer *) mounts; // newest first
    MxiLayer *roots;            // all that its managers have had
    MxMutex *mutex;             // guards the rest, and each manager's folder cache
    MxiNameIndex added;
    MxBytes *added_bytes; // in the order of `added`
    int added_capacity;
    MxiSharedFile *shared;
};

// Where a path that has been found leads.
typedef struct MxiFileOrigin {
    bool is_in_memory;
    MxBytes bytes;            // if it is
    const MxArchive *archive; // if it is in one
    int entry;
    MxFileInfo info;
} MxiFileOrigin;

// layers.c

MxiFileTree *mxi_file_tree_create(void);
void mxi_file_tree_destroy(MxiFileTree *tree);

// The layer for MxContentDesc.root_directory. NULL on failure.
const MxiLayer *mxi_file_tree_open_root(MxiFileTree *tree, const char *root);

// The layer below `layer`, or the top one if that is NULL. NULL after the root.
const MxiLayer *mxi_content_next_layer(const MxContentManager *content, const MxiLayer *layer);

// The part of a path that is inside the layer that holds it; `layer`, unless NULL, gets that. NULL if none does.
const char *mxi_content_name_in_layer(const MxContentManager *content, const char *path, const MxiLayer **layer);

MxiFileOrigin mxi_content_locate(const MxContentManager *content, const char *path);

// Reads a copy that the caller owns.
bool mxi_file_origin_read(const MxiFileOrigin *origin, const char *path, MxBytes *bytes);

// find.c

// The start of a path, up to and including its last slash.
MxText mxi_directory_of(const char *path);

// As mx_path_join, for a folder or a name that is a piece of a path.
char *mxi_join_texts(MxText directory, MxText name);

// The path that `name` means from `directory`, with the type's extensions if it is not NULL. Release it with mx_free.
char *mxi_content_find(const MxContentManager *content, const MxAssetType *type, MxText directory, const char *name);

#endif
