// The insides of a storage device and its containers.
#ifndef MANX_SRC_STORAGE_STORAGE_DEVICE_H
#define MANX_SRC_STORAGE_STORAGE_DEVICE_H

#include <manx/storage/storage_container.h>

struct MxStorageDevice {
    char *root;
    bool is_throwaway;
    MxStorageContainer *containers;
};

struct MxStorageContainer {
    MxStorageDevice *storage;
    MxStorageContainer *next;
    char *folder;
};

// Where a container of this name is on disk. Release it with mx_free. NULL if the name is not allowed.
char *mxi_storage_device_locate(const MxStorageDevice *storage, const char *name);

// Where a path in a container is on disk. Release it with mx_free. NULL if the path is not allowed.
char *mxi_storage_container_locate(const MxStorageContainer *container, const char *path);

// Sets mx_error() from errno, as "path: cannot action: cause". Returns false.
bool mxi_storage_failure(const char *path, const char *action);

#endif
