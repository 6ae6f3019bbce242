// Save data in a container, as versioned JSON files that are checked for damage.
#ifndef MANX_STORAGE_SAVE_FILE_H
#define MANX_STORAGE_SAVE_FILE_H

#include <manx/storage/save_data.h>
#include <manx/storage/storage_container.h>

MX_BEGIN_DECLS

// The most bytes, and the most values, in one file of save data.
#define MX_SAVE_MAX_SIZE ((size_t)16 * 1024 * 1024)
#define MX_SAVE_MAX_VALUES 500000

// One kind of file that a game stores. NULL means version 1, with a checksum.
typedef struct MxSaveFormat {
    int version;      // the one that this build of the game writes; 0 means 1
    bool is_editable; // no checksum, so that players can edit the file: for settings
    // Changes data of `version` into that of `version` + 1; called for each step from an older file's version.
    // Returning false makes the file count as damaged. With NULL, older data is loaded as it is.
    bool (*migrate)(MxSaveData *data, int version, void *user);
    void *user;
} MxSaveFormat;

typedef enum MxSaveStatus {
    MX_SAVE_STATUS_OK,
    MX_SAVE_STATUS_MISSING,
    MX_SAVE_STATUS_DAMAGED, // cut short, changed, or not a save
    MX_SAVE_STATUS_NEWER,   // written by a later version of the game
    MX_SAVE_STATUS_FAILED,  // a bad path, no permission, or no memory
} MxSaveStatus;

// Loads a file, migrated to the format's version; release it with mx_save_data_destroy. Otherwise returns NULL, which
// reads as all fallbacks and, unless the file is just missing, sets mx_error() and logs it. `status` may be NULL.
MX_API MxSaveData *mx_storage_container_load(const MxStorageContainer *container, const char *path,
                                             const MxSaveFormat *format, MxSaveStatus *status);

// Saves a tree atomically. A damaged file in its place is first kept as by mx_storage_container_set_aside. A newer or
// unreadable one is left alone and the call fails: set it aside or delete it if the player agrees.
MX_API bool mx_storage_container_save(MxStorageContainer *container, const char *path, const MxSaveFormat *format,
                                      const MxSaveData *root);

MX_END_DECLS

#endif
