// nftw belongs to POSIX's X/Open extensions.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "storage/storage_device.h"

#include "storage/names.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/platform/system.h>

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    MAX_OPEN_FOLDERS = 16
};

bool mxi_storage_failure(const char *path, const char *action) {
    return mx_error_set_at(path, 0, "cannot %s: %s", action, strerror(errno));
}

static int delete_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

// Deletes symbolic links, never what they point to.
static bool delete_tree(const char *path) {
    return nftw(path, delete_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           mxi_storage_failure(path, "delete");
}

static const char *unless_empty(const char *text, const char *fallback) {
    return text && *text ? text : fallback;
}

// The game may change its working directory later.
static char *make_absolute(const char *path) {
    char folder[PATH_MAX];
    return path[0] == '/' || !getcwd(folder, sizeof folder) ? mx_string_copy(path)
                                                            : mx_string_format("%s/%s", folder, path);
}

static char *create_throwaway_root(void) {
    char *pattern = mx_string_format("%s/manx-storage-XXXXXX", unless_empty(getenv("TMPDIR"), "/tmp"));
    char *root = pattern ? make_absolute(pattern) : NULL;
    mx_free(pattern);
    if (!root || mkdtemp(root)) return root;
    mxi_storage_failure(root, "create the folder");
    mx_free(root);
    return NULL;
}

static char *user_root(const char *title) {
    char *folder = mx_user_data_directory();
    char *name = folder ? mxi_storage_name_from_title(unless_empty(title, "Manx")) : NULL;
    char *root = name ? mx_string_format("%s/%s", folder, name) : NULL;
    mx_free(name);
    mx_free(folder);
    return root;
}

MxStorageDevice *mx_storage_device_create(const MxStorageDeviceDesc *desc) {
    static const MxStorageDeviceDesc defaults;
    if (!desc) desc = &defaults;
    MxStorageDevice *storage = mx_alloc(1, sizeof *storage);
    if (!storage) return NULL;
    const char *chosen = unless_empty(desc->root, unless_empty(getenv("MANX_STORAGE_DIR"), NULL));
    storage->is_throwaway = !chosen && desc->is_throwaway;
    storage->root = chosen               ? make_absolute(chosen)
                    : desc->is_throwaway ? create_throwaway_root()
                                         : user_root(desc->name);
    if (storage->root) return storage;
    mx_free(storage);
    return NULL;
}

void mx_storage_device_destroy(MxStorageDevice *storage) {
    if (!storage) return;
    while (storage->containers) mx_storage_container_destroy(storage->containers);
    if (storage->is_throwaway) delete_tree(storage->root);
    mx_free(storage->root);
    mx_free(storage);
}

const char *mx_storage_device_root(const MxStorageDevice *storage) {
    return storage ? storage->root : "";
}

// The root or, until that is made, its nearest parent.
static bool find_existing_folder(const MxStorageDevice *storage, char path[PATH_MAX]) {
    if (!storage || snprintf(path, PATH_MAX, "%s", storage->root) >= PATH_MAX) return false;
    MxFileInfo info;
    while (!mx_file_exists(path, &info)) {
        char *slash = strrchr(path, '/');
        if (!slash || strcmp(path, "/") == 0) return false;
        slash[slash == path] = '\0';
    }
    return info.is_directory;
}

bool mx_storage_device_is_connected(const MxStorageDevice *storage) {
    char path[PATH_MAX];
    return find_existing_folder(storage, path) && access(path, W_OK | X_OK) == 0;
}

static struct statvfs disk_of(const MxStorageDevice *storage) {
    char path[PATH_MAX];
    struct statvfs disk;
    return find_existing_folder(storage, path) && statvfs(path, &disk) == 0 ? disk : (struct statvfs){0};
}

uint64_t mx_storage_device_free_space(const MxStorageDevice *storage) {
    struct statvfs disk = disk_of(storage);
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

uint64_t mx_storage_device_total_space(const MxStorageDevice *storage) {
    struct statvfs disk = disk_of(storage);
    return (uint64_t)disk.f_blocks * disk.f_frsize;
}

char *mxi_storage_device_locate(const MxStorageDevice *storage, const char *name) {
    const char *fault = storage ? mxi_storage_name_fault(mx_text(name)) : "the storage device is NULL";
    if (!fault) return mx_string_format("%s/%s", storage->root, name);
    mx_error_set("\"%s\" cannot name a container: %s", name ? name : "", fault);
    return NULL;
}

bool mx_storage_device_delete_container(MxStorageDevice *storage, const char *name) {
    char *folder = mxi_storage_device_locate(storage, name);
    bool ok = folder && delete_tree(folder);
    mx_free(folder);
    return ok;
}
