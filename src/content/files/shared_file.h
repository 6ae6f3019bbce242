// One copy of a file for all the assets that go on using its bytes, as each size of a font does.
#ifndef MANX_SRC_CONTENT_FILES_SHARED_FILE_H
#define MANX_SRC_CONTENT_FILES_SHARED_FILE_H

#include <manx/core/file.h>

#include <stdatomic.h>

typedef struct MxiFileTree MxiFileTree;

// It is released when its last holder lets go, on whichever thread.
typedef struct MxiSharedFile {
    atomic_int holder_count;
    MxBytes bytes;
    char *path;
    MxFileInfo info;            // from before it was read; zeroed if it came from memory
    struct MxiSharedFile *next; // in its tree's list
} MxiSharedFile;

// A copy of `bytes`, which the caller holds. NULL on failure.
MxiSharedFile *mxi_shared_file_create(const char *path, MxBytes bytes);

// NULL is allowed.
void mxi_shared_file_release(MxiSharedFile *file);

// The tree's copy of these bytes, which is made if it has none, for the caller to hold. NULL on failure.
MxiSharedFile *mxi_file_tree_share(MxiFileTree *tree, const char *path, MxFileInfo info, MxBytes bytes);

// The tree's copy of a file, if it has one that is up to date, for the caller to hold; or NULL.
MxiSharedFile *mxi_file_tree_find_shared(MxiFileTree *tree, const char *path, MxFileInfo info);

// Lets go of the copies that only the tree holds, or of all of them.
void mxi_file_tree_drop_shared(MxiFileTree *tree, bool all);

#endif
