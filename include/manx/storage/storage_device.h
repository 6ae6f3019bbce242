// The folder in which a game keeps one user's files. That folder is made when something is first written.
#ifndef MANX_STORAGE_STORAGE_DEVICE_H
#define MANX_STORAGE_STORAGE_DEVICE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxStorageDevice MxStorageDevice;

// The first of these that is set gives the root: `root`, the MANX_STORAGE_DIR variable, `is_throwaway`, `name`.
typedef struct MxStorageDeviceDesc {
    const char *name;  // the game's, any text: names its folder among the user's data. NULL means "Manx"
    const char *root;  // a folder of the game's own choosing, as for a portable install
    bool is_throwaway; // a temporary folder, deleted with the device: for headless and scripted runs
} MxStorageDeviceDesc;

// A device; `desc` may be NULL. NULL on failure.
MX_API MxStorageDevice *mx_storage_device_create(const MxStorageDeviceDesc *desc);

// Releases the device and the containers that are still open. NULL is allowed.
MX_API void mx_storage_device_destroy(MxStorageDevice *storage);

// The folder that holds the containers, owned by the device.
MX_API const char *mx_storage_device_root(const MxStorageDevice *storage);

// Whether the root can be written to, or made.
MX_API bool mx_storage_device_is_connected(const MxStorageDevice *storage);

// The bytes that the user may still write on the root's disk, and its whole size; 0 if they cannot be found.
MX_API uint64_t mx_storage_device_free_space(const MxStorageDevice *storage);
MX_API uint64_t mx_storage_device_total_space(const MxStorageDevice *storage);

// Deletes a container with all that is in it. Succeeds if there is none.
MX_API bool mx_storage_device_delete_container(MxStorageDevice *storage, const char *name);

MX_END_DECLS

#endif
