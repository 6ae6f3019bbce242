#include "storage/storage_device.h"

#include "core/posix.h"
#include "storage/names.h"
#include "storage/snapshot.h"
#include "storage/tree.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

MxStorageContainer *mx_storage_device_open_container(MxStorageDevice *storage, const char *name) {
    if (!MX_NOT_NULL(storage) || !MX_NOT_NULL(name)) return NULL;
    char *folder = mxi_storage_device_locate(storage, name);
    MxStorageContainer *container = folder ? mx_alloc(1, sizeof *container) : NULL;
    if (!container) {
        mx_free(folder);
        return NULL;
    }
    *container = (MxStorageContainer){.storage = storage, .next = storage->containers, .folder = folder};
    storage->containers = container;
    mxi_storage_sweep(storage, folder);
    return container;
}

void mx_storage_container_destroy(MxStorageContainer *container) {
    if (!container) return;
    MxStorageContainer **link = &container->storage->containers;
    while (*link != container) link = &(*link)->next;
    *link = container->next;
    mx_free(container->folder);
    mx_free(container);
}

const char *mx_storage_container_display_name(const MxStorageContainer *container) {
    return MX_NOT_NULL(container) ? mx_path_file_name(container->folder) : "";
}

MxStorageDevice *mx_storage_container_storage_device(const MxStorageContainer *container) {
    return MX_NOT_NULL(container) ? container->storage : NULL;
}

// Checks each part of `path` from `part` on, turning backslashes into slashes.
static const char *path_fault(char *path, char *part) {
    for (;;) {
        size_t size = strcspn(part, "/\\");
        const char *fault = mxi_storage_name_fault((MxText){part, size});
        if (fault) return fault;
        bool is_last = part[size] == '\0';
        part[size] = '\0';
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)) return "it leads through a symbolic link";
        if (is_last) return NULL;
        part[size] = '/';
        part += size + 1;
    }
}

char *mxi_storage_container_locate(const MxStorageContainer *container, const char *path) {
    if (!container || !path) {
        mx_error_misuse("a storage container or a path in it is NULL");
        return NULL;
    }
    container->storage->was_used = true;
    char *full = mx_string_format("%s/%s", container->folder, path);
    const char *fault = full ? path_fault(full, full + strlen(container->folder) + 1) : NULL;
    if (!fault) return full;
    mx_error_set("\"%s\" cannot be a path in the container \"%s\": %s", path,
                 mx_storage_container_display_name(container), fault);
    mx_free(full);
    return NULL;
}

static bool create_parent(char *path) {
    char *slash = strrchr(path, '/');
    *slash = '\0';
    bool ok = mx_directory_create(path);
    *slash = '/';
    return ok;
}

bool mx_storage_container_write_file(MxStorageContainer *container, const char *path, MxBytes bytes) {
    char *full = mxi_storage_container_locate(container, path);
    bool ok = full != NULL;
    if (ok && bytes.size > MX_STORAGE_MAX_FILE_SIZE)
        ok = mx_error_set_at(full, 0, "larger than the limit of %zu bytes", MX_STORAGE_MAX_FILE_SIZE);
    if (ok && !container->storage->is_resimulating)
        ok = create_parent(full) && mx_file_write(full, bytes) && mxi_storage_device_commit(container->storage, full);
    mx_free(full);
    return ok;
}

bool mx_storage_container_read_file(const MxStorageContainer *container, const char *path, MxBytes *bytes) {
    if (!MX_NOT_NULL(bytes)) return false;
    *bytes = (MxBytes){0};
    char *full = mxi_storage_container_locate(container, path);
    if (full) mxi_storage_note_read(container->storage, full);
    bool ok = full && mx_file_read(full, MX_STORAGE_MAX_FILE_SIZE, bytes);
    mx_free(full);
    return ok;
}

static bool exists(const MxStorageContainer *container, const char *path, bool is_directory) {
    char *full = mxi_storage_container_locate(container, path);
    MxFileInfo info;
    bool found = full && mx_file_exists(full, &info) && info.is_directory == is_directory;
    mx_free(full);
    return found;
}

bool mx_storage_container_file_exists(const MxStorageContainer *container, const char *path) {
    return exists(container, path, false);
}

bool mx_storage_container_directory_exists(const MxStorageContainer *container, const char *path) {
    return exists(container, path, true);
}

bool mx_storage_container_create_directory(MxStorageContainer *container, const char *path) {
    char *full = mxi_storage_container_locate(container, path);
    bool ok = full && (container->storage->is_resimulating ||
                       (mx_directory_create(full) && mxi_storage_device_commit(container->storage, full)));
    mx_free(full);
    return ok;
}

static bool delete_with(int (*erase)(const char *), const MxStorageContainer *container, const char *path) {
    char *full = mxi_storage_container_locate(container, path);
    bool ok = full != NULL;
    if (ok && !container->storage->is_resimulating)
        ok = (erase(full) == 0 || errno == ENOENT || mxi_storage_failure(full, "delete")) &&
             mxi_storage_device_commit(container->storage, full);
    mx_free(full);
    return ok;
}

bool mx_storage_container_delete_file(MxStorageContainer *container, const char *path) {
    return delete_with(unlink, container, path);
}

bool mx_storage_container_delete_directory(MxStorageContainer *container, const char *path) {
    return delete_with(rmdir, container, path);
}

static char *free_name_for(const char *path) {
    for (int number = 1;; number++) {
        char *name = mx_string_format("%s.kept-%d", path, number);
        if (!name || !mx_file_exists(name, NULL)) return name;
        mx_free(name);
    }
}

bool mx_storage_container_set_aside(MxStorageContainer *container, const char *path) {
    char *full = mxi_storage_container_locate(container, path);
    if (full && container->storage->is_resimulating) {
        mx_free(full);
        return true;
    }
    char *kept = full ? free_name_for(full) : NULL;
    if (kept) mxi_storage_note_read(container->storage, full); // the game may read it under its new name
    bool ok = kept && (rename(full, kept) == 0 || mxi_storage_failure(full, "set it aside"));
    ok = ok && mxi_storage_device_commit(container->storage, full);
    if (ok) mx_log(MX_LOG_LEVEL_WARNING, "%s: kept as %s", full, mx_path_file_name(kept));
    mx_free(kept);
    mx_free(full);
    return ok;
}

typedef struct Search {
    const char *folder, *pattern;
    bool wants_directories, failed;
    MxStorageNames *found;
    int capacity;
} Search;

// Leaves out what no path could reach, such as the temporary file of a save that was killed.
static bool consider(const char *name, void *user) {
    Search *search = user;
    if (mxi_storage_name_fault(mx_text(name)) || !mxi_storage_name_matches(mx_text(name), mx_text(search->pattern)))
        return true;
    char *path = mx_string_format("%s/%s", search->folder, name);
    struct stat status;
    search->failed = !path;
    if (path && lstat(path, &status) == 0 &&
        (search->wants_directories ? S_ISDIR(status.st_mode) : S_ISREG(status.st_mode))) {
        MxStorageNames *found = search->found;
        char *copy = MX_ARRAY_RESERVE(found->names, search->capacity, found->count + 1) ? mx_string_copy(name) : NULL;
        if (copy) found->names[found->count++] = copy;
        search->failed = !copy;
    }
    mx_free(path);
    return !search->failed;
}

// Where the folder is that a pattern searches, found by way of a file that could be in it.
static char *locate_folder_of(const MxStorageContainer *container, const char *pattern) {
    char *member = mx_string_format("%.*sname", (int)(mx_path_file_name(pattern) - pattern), pattern);
    char *full = member ? mxi_storage_container_locate(container, member) : NULL;
    if (full) *strrchr(full, '/') = '\0';
    mx_free(member);
    return full;
}

static bool list(const MxStorageContainer *container, const char *pattern, bool directories, MxStorageNames *names) {
    if (!MX_NOT_NULL(names)) return false;
    *names = (MxStorageNames){0};
    if (!pattern) pattern = "*";
    char *folder = locate_folder_of(container, pattern);
    Search search = {folder, mx_path_file_name(pattern), .wants_directories = directories, .found = names};
    bool ok =
        folder && (!mx_file_exists(folder, NULL) || mx_directory_list(folder, consider, &search)) && !search.failed;
    if (!ok) mx_storage_names_free(names);
    mx_free(folder);
    return ok;
}

bool mx_storage_container_get_file_names(const MxStorageContainer *container, const char *pattern,
                                         MxStorageNames *names) {
    return list(container, pattern, false, names);
}

bool mx_storage_container_get_directory_names(const MxStorageContainer *container, const char *pattern,
                                              MxStorageNames *names) {
    return list(container, pattern, true, names);
}

void mx_storage_names_free(MxStorageNames *names) {
    if (!names) return;
    for (int i = 0; i < names->count; i++) mx_free(names->names[i]);
    mx_free(names->names);
    *names = (MxStorageNames){0};
}
