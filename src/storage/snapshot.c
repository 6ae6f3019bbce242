#include "storage/snapshot.h"

#include "storage/names.h"
#include "storage/tree.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

typedef struct Listing {
    MxStorageDevice *storage;
    bool failed;
} Listing;

static const char *from_root(const MxStorageDevice *storage, const char *full_path) {
    return full_path + strlen(storage->root) + 1;
}

// Leaves out what no container can reach: a name that is not allowed, or a file beside the containers.
static bool list_entry(const char *full_path, bool is_folder, void *user) {
    Listing *listing = user;
    MxStorageDevice *storage = listing->storage;
    const char *path = from_root(storage, full_path);
    if (mxi_storage_name_fault(mx_text(mx_path_file_name(path))) || strchr(path, '\\')) return false;
    if (!is_folder && !strchr(path, '/')) return false;
    storage->witness(path, is_folder ? NULL : &(MxBytes){0}, storage->witness_user);
    if (!is_folder && !mxi_path_list_add(&storage->unread, full_path)) listing->failed = true;
    return true;
}

bool mxi_storage_watch(MxStorageDevice *storage, MxiStorageWitness *witness, void *user) {
    storage->witness = witness;
    storage->witness_user = user;
    Listing listing = {storage, false};
    return mxi_storage_walk(storage->root, list_entry, &listing) && !listing.failed;
}

// If the game has replaced the file already, so will a replay, and which bytes it starts with does not matter.
static void tell_bytes(const MxStorageDevice *storage, const char *full_path) {
    MxBytes file;
    if (!mx_file_exists(full_path, NULL)) return;
    if (mx_file_read(full_path, MX_STORAGE_MAX_FILE_SIZE, &file))
        storage->witness(from_root(storage, full_path), &file, storage->witness_user);
    else
        mx_log(MX_LOG_LEVEL_WARNING, "the recording has this file as an empty one: %s", mx_error());
    mx_bytes_free(&file);
}

void mxi_storage_note_read(MxStorageDevice *storage, const char *full_path) {
    MxiPathList *unread = &storage->unread;
    for (int i = unread->count - 1; i >= 0; i--) {
        // Some file systems find a name in any letter case.
        if (!mx_text_equals_ignore_case(mx_text(unread->paths[i]), full_path)) continue;
        tell_bytes(storage, unread->paths[i]);
        mx_free(unread->paths[i]);
        unread->paths[i] = unread->paths[--unread->count];
    }
}

bool mxi_storage_put(MxStorageDevice *storage, const char *path, const MxBytes *file) {
    const char *slash = strchr(path, '/');
    if (!slash && file) return mx_error_set("the file \"%s\" is not in a container", path);
    char *name = mx_string_format("%.*s", (int)(slash ? (size_t)(slash - path) : strlen(path)), path);
    MxStorageContainer *container = name ? mx_storage_device_open_container(storage, name) : NULL;
    bool ok = container && (!slash ? mx_directory_create(container->folder)
                            : file ? mx_storage_container_write_file(container, slash + 1, *file)
                                   : mx_storage_container_create_directory(container, slash + 1));
    mx_storage_container_destroy(container);
    mx_free(name);
    return ok;
}
