#include "core/posix.h"
#include "storage/save_data.h"
#include "storage/save_json.h"
#include "storage/snapshot.h"
#include "storage/storage_device.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <errno.h>

static MxSaveFormat with_defaults(const MxSaveFormat *format) {
    MxSaveFormat complete = format ? *format : (MxSaveFormat){0};
    if (complete.version < 1) complete.version = 1;
    return complete;
}

static bool check_whole(const MxSaveData *root, const char *name) {
    return !root->has_failed ||
           mx_error_set_at(name, 0, "a change to the data failed: %s", root->string ? root->string : "out of memory");
}

static MxSaveStatus migrate(MxSaveData *root, int version, const MxSaveFormat *format, const char *name) {
    for (; format->migrate && version < format->version; version++) {
        bool is_migrated = format->migrate(root, version, format->user);
        if (!check_whole(root, name)) return MX_SAVE_STATUS_FAILED;
        if (is_migrated) continue;
        mx_error_set_at(name, 0, "damaged: its data of version %d could not be brought up to date", version);
        return MX_SAVE_STATUS_DAMAGED;
    }
    return MX_SAVE_STATUS_OK;
}

static MxSaveStatus load(const MxStorageContainer *container, const char *full_path, const MxSaveFormat *format,
                         MxSaveData **root) {
    *root = NULL;
    mxi_storage_note_read(container->storage, full_path);
    struct stat info;
    if (stat(full_path, &info) != 0) {
        if (errno == ENOENT) return MX_SAVE_STATUS_MISSING;
        mxi_storage_failure(full_path, "open");
        return MX_SAVE_STATUS_FAILED;
    }
    if (!S_ISREG(info.st_mode)) {
        mx_error_set_at(full_path, 0, "not a file");
        return MX_SAVE_STATUS_FAILED;
    }
    MxBytes file;
    if (!mx_file_read(full_path, MX_SAVE_MAX_SIZE, &file))
        return (uint64_t)info.st_size > MX_SAVE_MAX_SIZE ? MX_SAVE_STATUS_DAMAGED : MX_SAVE_STATUS_FAILED;
    int version = 0;
    MxSaveStatus status = mxi_save_decode(file, format, full_path, root, &version);
    mx_bytes_free(&file);
    if (status == MX_SAVE_STATUS_OK) status = migrate(*root, version, format, full_path);
    if (status == MX_SAVE_STATUS_OK) return status;
    mx_save_data_destroy(*root);
    *root = NULL;
    return status;
}

MxSaveData *mx_storage_container_load(const MxStorageContainer *container, const char *path, const MxSaveFormat *format,
                                      MxSaveStatus *status) {
    MxSaveFormat complete = with_defaults(format);
    MxSaveData *root = NULL;
    char *full_path = mxi_storage_container_locate(container, path);
    MxSaveStatus result = full_path ? load(container, full_path, &complete, &root) : MX_SAVE_STATUS_FAILED;
    mx_free(full_path);
    if (!root && result != MX_SAVE_STATUS_MISSING) mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    if (status) *status = result;
    return root;
}

// What is there now is judged just as a load would judge it, so nothing that the game could not read is written over.
static bool make_way(MxStorageContainer *container, const char *path, const char *full_path,
                     const MxSaveFormat *format) {
    MxSaveData *earlier;
    MxSaveStatus status = load(container, full_path, format, &earlier);
    mx_save_data_destroy(earlier);
    if (status == MX_SAVE_STATUS_OK || status == MX_SAVE_STATUS_MISSING) return true;
    if (status != MX_SAVE_STATUS_DAMAGED) return mx_error_set("%s; it was not replaced", mx_error());
    mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    return mx_storage_container_set_aside(container, path);
}

bool mx_storage_container_save(MxStorageContainer *container, const char *path, const MxSaveFormat *format,
                               const MxSaveData *root) {
    if (!root || root->parent) return mx_error_misuse("%s needs the root of a save data tree", __func__);
    MxSaveFormat complete = with_defaults(format);
    MxBytes file = {0};
    char *full_path = mxi_storage_container_locate(container, path);
    bool ok = full_path && check_whole(root, full_path) && mxi_save_encode(root, &complete, full_path, &file) &&
              make_way(container, path, full_path, &complete) && mx_storage_container_write_file(container, path, file);
    mx_bytes_free(&file);
    mx_free(full_path);
    return ok;
}
