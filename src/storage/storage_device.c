#include "storage/storage_device.h"

#include "core/posix.h"
#include "platform/host.h"
#include "storage/names.h"
#include "storage/tree.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/platform/system.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mxi_storage_failure(const char *path, const char *action) {
    return mx_error_set_at(path, 0, "cannot %s: %s", action, strerror(errno));
}

// Deletes symbolic links, never what they point to. `path` is lent for building its entries' paths. On failure errno
// says why.
static bool delete_entry(char path[PATH_MAX]) {
    struct stat status;
    if (lstat(path, &status) != 0) return errno == ENOENT;
    if (!S_ISDIR(status.st_mode)) return unlink(path) == 0 || (S_ISLNK(status.st_mode) && rmdir(path) == 0);

    DIR *folder = opendir(path);
    size_t length = strlen(path);
    bool ok = folder != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        errno = ENAMETOOLONG;
        ok = (size_t)snprintf(path + length, PATH_MAX - length, "/%s", entry->d_name) < PATH_MAX - length &&
             delete_entry(path);
        path[length] = '\0';
    }
    int cause = errno;
    if (folder) closedir(folder);
    errno = cause;
    return ok && rmdir(path) == 0;
}

static bool delete_tree(const char *path) {
    char room[PATH_MAX];
    errno = ENAMETOOLONG;
    return (snprintf(room, sizeof room, "%s", path) < PATH_MAX && delete_entry(room)) ||
           mxi_storage_failure(path, "delete");
}

static const char *unless_empty(const char *text, const char *fallback) {
    return text && *text ? text : fallback;
}

static char *throwaway_pattern(void) {
    char *pattern = mx_string_format("%s/manx-storage-XXXXXX", mxi_temporary_directory());
    char *absolute = pattern ? mx_path_absolute(pattern) : NULL;
    mx_free(pattern);
    return absolute;
}

static char *user_root(const char *title) {
    char *folder = mx_user_data_directory();
    char *name = folder ? mxi_storage_name_from_title(title) : NULL;
    char *root = name ? mx_string_format("%s/%s", folder, name) : NULL;
    mx_free(name);
    mx_free(folder);
    return root;
}

// Takes `root`, which is NULL after a failure.
static MxStorageDevice *create_at(char *root) {
    MxStorageDevice *storage = root ? mx_alloc(1, sizeof *storage) : NULL;
    if (storage)
        storage->root = root;
    else
        mx_free(root);
    return storage;
}

MxStorageDevice *mxi_storage_device_create_empty(void) {
    MxStorageDevice *storage = create_at(throwaway_pattern());
    if (!storage) return NULL;
    storage->is_throwaway = mkdtemp(storage->root) != NULL;
    if (storage->is_throwaway) return storage;
    mxi_storage_failure(storage->root, "create the folder");
    mx_storage_device_destroy(storage);
    return NULL;
}

MxStorageDevice *mx_storage_device_create(const MxStorageDeviceDesc *desc) {
    static const MxStorageDeviceDesc defaults;
    if (!desc) desc = &defaults;
    const char *chosen = unless_empty(desc->root, unless_empty(mxi_getenv("MANX_STORAGE_DIR"), NULL));
    if (!chosen && desc->is_throwaway) return mxi_storage_device_create_empty();
    const char *name = unless_empty(desc->name, "Manx");
    MxStorageDevice *storage = create_at(chosen ? mx_path_absolute(chosen) : user_root(name));
    if (storage) mxi_host_restore_folder(storage->root, name);
    return storage;
}

void mx_storage_device_destroy(MxStorageDevice *storage) {
    if (!storage) return;
    while (storage->containers) mx_storage_container_destroy(storage->containers);
    if (storage->is_throwaway) delete_tree(storage->root);
    mxi_path_list_free(&storage->swept);
    mxi_path_list_free(&storage->unread);
    mx_free(storage->root);
    mx_free(storage);
}

bool mxi_storage_device_commit(const MxStorageDevice *storage, const char *path) {
    if (storage->is_throwaway || mxi_host_commit_folder(storage->root)) return true;
    return mx_error_set_at(path, 0, "cannot store the change: %s", mx_error());
}

const char *mx_storage_device_root(const MxStorageDevice *storage) {
    return MX_NOT_NULL(storage) ? storage->root : "";
}

// The root or, until that is made, its nearest parent.
static bool find_existing_folder(const MxStorageDevice *storage, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%s", storage->root) >= PATH_MAX) return false;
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
    return MX_NOT_NULL(storage) && find_existing_folder(storage, path) && access(path, W_OK | X_OK) == 0;
}

static struct statvfs disk_of(const MxStorageDevice *storage) {
    char path[PATH_MAX];
    struct statvfs disk;
    return find_existing_folder(storage, path) && statvfs(path, &disk) == 0 ? disk : (struct statvfs){0};
}

uint64_t mx_storage_device_free_space(const MxStorageDevice *storage) {
    if (!MX_NOT_NULL(storage)) return 0;
    struct statvfs disk = disk_of(storage);
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

uint64_t mx_storage_device_total_space(const MxStorageDevice *storage) {
    if (!MX_NOT_NULL(storage)) return 0;
    struct statvfs disk = disk_of(storage);
    return (uint64_t)disk.f_blocks * disk.f_frsize;
}

char *mxi_storage_device_locate(const MxStorageDevice *storage, const char *name) {
    const char *fault = mxi_storage_name_fault(mx_text(name));
    if (!fault) return mx_string_format("%s/%s", storage->root, name);
    mx_error_set("\"%s\" cannot name a container: %s", name, fault);
    return NULL;
}

bool mx_storage_device_delete_container(MxStorageDevice *storage, const char *name) {
    if (!MX_NOT_NULL(storage) || !MX_NOT_NULL(name)) return false;
    char *folder = mxi_storage_device_locate(storage, name);
    bool ok =
        folder && (storage->is_resimulating || (delete_tree(folder) && mxi_storage_device_commit(storage, folder)));
    mx_free(folder);
    return ok;
}
