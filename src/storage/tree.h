// Work on all that is inside a storage folder.
#ifndef MANX_SRC_STORAGE_TREE_H
#define MANX_SRC_STORAGE_TREE_H

#include "storage/storage_device.h"

bool mxi_path_list_add(MxiPathList *list, const char *path);
void mxi_path_list_free(MxiPathList *list);

// Returns whether to go inside, for a folder.
typedef bool MxiStorageVisitor(const char *path, bool is_folder, void *user);

// Visits the files and folders in `folder`, each folder before what it holds, and leaves out symbolic links. A missing
// folder is empty. False if anything could not be listed.
bool mxi_storage_walk(const char *folder, MxiStorageVisitor *visit, void *user);

// Deletes the temporary files of writes that were killed, the first time that a device opens a container's folder.
void mxi_storage_sweep(MxStorageDevice *storage, const char *folder);

#endif
