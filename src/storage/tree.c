#include "storage/tree.h"

#include "core/posix.h"
#include "platform/host.h"
#include "storage/names.h"

#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>
#include <time.h>

// No write takes this long, so an older file's process id has been given to another program.
enum {
    LONGEST_WRITE_SECONDS = 3600
};

#define NANOSECONDS 1000000000

bool mxi_path_list_add(MxiPathList *list, const char *path) {
    char *copy = MX_ARRAY_RESERVE(list->paths, list->capacity, list->count + 1) ? mx_string_copy(path) : NULL;
    if (copy) list->paths[list->count++] = copy;
    return copy != NULL;
}

void mxi_path_list_free(MxiPathList *list) {
    for (int i = 0; i < list->count; i++) mx_free(list->paths[i]);
    mx_free(list->paths);
    *list = (MxiPathList){0};
}

typedef struct Walk {
    const char *folder;
    MxiStorageVisitor *visit;
    void *user;
    bool failed;
} Walk;

static bool walk_entry(const char *name, void *user) {
    Walk *walk = user;
    char *path = mx_string_format("%s/%s", walk->folder, name);
    struct stat status;
    if (!path) {
        walk->failed = true;
    } else if (lstat(path, &status) == 0 && (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) {
        bool goes_inside = walk->visit(path, S_ISDIR(status.st_mode), walk->user) && S_ISDIR(status.st_mode);
        if (goes_inside && !mxi_storage_walk(path, walk->visit, walk->user)) walk->failed = true;
    }
    mx_free(path);
    return true;
}

bool mxi_storage_walk(const char *folder, MxiStorageVisitor *visit, void *user) {
    Walk walk = {folder, visit, user, false};
    return !mx_file_exists(folder, NULL) || (mx_directory_list(folder, walk_entry, &walk) && !walk.failed);
}

static bool delete_if_abandoned(const char *path, bool is_folder, void *user) {
    (void)user;
    int writer;
    MxFileInfo info;
    if (is_folder || !mxi_storage_name_writer(mx_text(mx_path_file_name(path)), &writer)) return true;
    bool is_old = mx_file_exists(path, &info) && time(NULL) - info.modified / NANOSECONDS > LONGEST_WRITE_SECONDS;
    if (is_old || !mxi_host_has_process(writer)) unlink(path);
    return true;
}

// A failure leaves only litter, and the next opening tries again.
void mxi_storage_sweep(MxStorageDevice *storage, const char *folder) {
    for (int i = 0; i < storage->swept.count; i++)
        if (strcmp(storage->swept.paths[i], folder) == 0) return;
    if (mx_file_exists(folder, NULL) && mxi_storage_walk(folder, delete_if_abandoned, NULL))
        mxi_path_list_add(&storage->swept, folder);
}
