// The insides of a storage device and its containers.
#ifndef MANX_SRC_STORAGE_STORAGE_DEVICE_H
#define MANX_SRC_STORAGE_STORAGE_DEVICE_H

#include <manx/storage/storage_container.h>

// Told of a folder, when `file` is NULL, or of a file. `path` is from the root, so it starts with a container's name.
typedef void MxiStorageWitness(const char *path, const MxBytes *file, void *user);

typedef struct MxiPathList {
    char **paths;
    int count, capacity;
} MxiPathList;

struct MxStorageDevice {
    char *root;
    bool is_throwaway;
    bool is_resimulating; // changes succeed without being made
    bool was_used;        // a path in a container has been asked for since this was cleared
    MxiPathList swept;    // the containers that have been cleared of temporary files
    MxiPathList unread;   // the files that the witness knows only by name
    MxiStorageWitness *witness;
    void *witness_user;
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

// A throwaway device, whatever MANX_STORAGE_DIR says. NULL on failure.
MxStorageDevice *mxi_storage_device_create_empty(void);

// Call it after each change to `path`. False if the change cannot be made to last, and has been undone.
bool mxi_storage_device_commit(const MxStorageDevice *storage, const char *path);

// Sets mx_error() from errno, as "path: cannot action: cause". Returns false.
bool mxi_storage_failure(const char *path, const char *action);

#endif
