#include <manx/core/memory.h>

#include "content/files/layers.h"

#include <string.h>

MxiSharedFile *mxi_shared_file_create(const char *path, MxBytes bytes) {
    size_t path_size = strlen(path) + 1;
    MxiSharedFile *file = mx_realloc(NULL, 1, sizeof *file + bytes.size + path_size);
    if (!file) return NULL;
    uint8_t *data = (uint8_t *)(file + 1);
    *file = (MxiSharedFile){.holder_count = 1, .bytes = {data, bytes.size}};
    if (bytes.size > 0) memcpy(data, bytes.data, bytes.size);
    file->path = memcpy(data + bytes.size, path, path_size);
    return file;
}

void mxi_shared_file_release(MxiSharedFile *file) {
    if (file && atomic_fetch_sub(&file->holder_count, 1) == 1) mx_free(file);
}

static bool has_bytes(const MxiSharedFile *file, MxBytes bytes) {
    return file->bytes.size == bytes.size &&
           (file->bytes.data == bytes.data || bytes.size == 0 || memcmp(file->bytes.data, bytes.data, bytes.size) == 0);
}

MxiSharedFile *mxi_file_tree_share(MxiFileTree *tree, const char *path, MxFileInfo info, MxBytes bytes) {
    mx_mutex_lock(tree->mutex);
    MxiSharedFile *file = tree->shared;
    while (file && !(strcmp(file->path, path) == 0 && has_bytes(file, bytes))) file = file->next;
    if (!file) {
        file = mxi_shared_file_create(path, bytes);
        if (file) file->next = tree->shared, tree->shared = file;
    }
    if (file) {
        file->holder_count++;
        file->info = info;
    }
    mxi_file_tree_drop_shared(tree, false);
    mx_mutex_unlock(tree->mutex);
    return file;
}

static bool is_current(const MxiSharedFile *file, const char *path, MxFileInfo info) {
    return info.size > 0 && file->info.size == info.size && file->info.modified == info.modified &&
           strcmp(file->path, path) == 0;
}

MxiSharedFile *mxi_file_tree_find_shared(MxiFileTree *tree, const char *path, MxFileInfo info) {
    mx_mutex_lock(tree->mutex);
    MxiSharedFile *file = tree->shared;
    while (file && !is_current(file, path, info)) file = file->next;
    if (file) file->holder_count++;
    mx_mutex_unlock(tree->mutex);
    return file;
}

void mxi_file_tree_drop_shared(MxiFileTree *tree, bool all) {
    mx_mutex_lock(tree->mutex);
    for (MxiSharedFile **link = &tree->shared; *link;) {
        MxiSharedFile *file = *link;
        if (all || file->holder_count == 1) {
            *link = file->next;
            mxi_shared_file_release(file);
        } else {
            link = &file->next;
        }
    }
    mx_mutex_unlock(tree->mutex);
}
