#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/graphics/device.h>

#include "content/manager.h"
#include "content/project/project.h"

#include <stdio.h>
#include <string.h>

static bool open_root(MxContentManager *content, const char *root_directory) {
    const MxiLayer *root = mxi_file_tree_open_root(content->files, root_directory);
    if (!root) return false;
    mxi_project_destroy(content->project);
    content->project = NULL;
    content->root = root;
    content->desc.root_directory = root->path;
    return true;
}

MxContentManager *mx_content_create(const MxContentDesc *desc) {
    MxContentManager *content = mx_alloc(1, sizeof *content);
    if (!content) return NULL;
    if (desc) content->desc = *desc;
    content->files = mxi_file_tree_create();
    if (content->files && open_root(content, content->desc.root_directory)) return content;
    mxi_file_tree_destroy(content->files);
    mx_free(content);
    return NULL;
}

MxContentManager *mx_content_create_child(MxContentManager *parent) {
    if (!parent) {
        mx_error_misuse("mx_content_create_child: the parent is NULL");
        return NULL;
    }
    MxContentManager *child = mx_alloc(1, sizeof *child);
    if (!child) return NULL;
    child->desc = parent->desc;
    child->files = parent->files;
    child->root = parent->root;
    child->parent = parent;
    child->next_sibling = parent->first_child;
    parent->first_child = child;
    return child;
}

void mx_content_unload(MxContentManager *content) {
    if (!MX_NOT_NULL(content)) return;
    if (content->depth > 0) {
        mx_error_misuse("mx_content_unload: called while an asset is being created");
        return;
    }
    mxi_cache_free(&content->cache);
    mxi_queue_stop(content);
    content->next_watch = NULL;
    while (content->loaded) {
        MxiRecord *record = content->loaded;
        content->loaded = record->next;
        mxi_record_destroy(record);
    }
    mxi_file_tree_drop_shared(content->files, false);
    mx_mutex_lock(content->files->mutex);
    mxi_folder_cache_free(&content->folders);
    mx_mutex_unlock(content->files->mutex);
}

void mx_content_destroy(MxContentManager *content) {
    if (!content) return;
    while (content->first_child) mx_content_destroy(content->first_child);
    mx_content_unload(content);
    if (content->parent) {
        MxContentManager **link = &content->parent->first_child;
        while (*link != content) link = &(*link)->next_sibling;
        *link = content->next_sibling;
    }
    for (const MxiAddition *added = atomic_load(&content->additions), *next; added; added = next) {
        next = added->next;
        mx_free(added->extension);
        mx_free((void *)added);
    }
    mxi_project_destroy(content->project);
    if (!content->parent) mxi_file_tree_destroy(content->files);
    mx_free(content);
}

const char *mx_content_root_directory(const MxContentManager *content) {
    return MX_NOT_NULL(content) ? content->root->path : "";
}

bool mx_content_set_root_directory(MxContentManager *content, const char *root_directory) {
    if (!content) return mx_error_misuse("mx_content_set_root_directory: the content manager is NULL");
    if (content->loaded || content->cache.count > 0) {
        return mx_error_misuse("mx_content_set_root_directory: assets are loaded; call mx_content_unload first");
    }
    return open_root(content, root_directory);
}

static bool is_wrong_thread(const MxContentManager *content) {
    return content->desc.device && !mx_device_is_own_thread(content->desc.device);
}

MxDevice *mx_content_device(const MxContentManager *content) {
    if (!content || !content->desc.device) {
        mx_error_misuse("the content manager has no graphics device");
    } else if (is_wrong_thread(content)) {
        mx_error_misuse("only the thread that created the graphics device can load this; use mx_content_queue");
    } else {
        return content->desc.device;
    }
    return NULL;
}

void *mx_content_service(const MxContentManager *content, const char *name) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(name)) return NULL;
    void *service = content->desc.get_service ? content->desc.get_service(name, content->desc.user) : NULL;
    if (!service) mx_error_set("the content manager has no service \"%s\"", name);
    return service;
}

static bool check_request(const MxContentManager *content, const MxAssetType *type, const char *name) {
    if (!content) return mx_error_misuse("loading an asset: the content manager is NULL");
    if (!type || !type->name || !type->decode) {
        return mx_error_misuse("loading an asset: its type needs a name and a decode function");
    }
    return (name && name[0]) || mx_error_misuse("loading a %s: the name is empty", type->name);
}

void mxi_content_forget(MxContentManager *content, MxiRecord *record) {
    mxi_cache_remove(&content->cache, record);
    mxi_record_destroy(record);
}

// A record whose asset the program has destroyed is dropped, so that the file is loaded again.
static MxiRecord *find_record(MxContentManager *content, MxiCacheKey key) {
    MxiRecord *record = mxi_cache_find(&content->cache, key);
    if (!record || record->is_queued || !mxi_record_is_dead(record)) return record;
    MxiRecord **link = &content->loaded;
    while (*link != record) link = &(*link)->next;
    *link = record->next;
    if (content->next_watch == record) content->next_watch = record->next;
    mxi_content_forget(content, record);
    return NULL;
}

MxiRecord *mxi_content_record(MxContentManager *content, const MxAssetType *type, MxText directory, const char *name,
                              const void *options) {
    if (!check_request(content, type, name)) return NULL;
    MxiCacheKey as_asked = {type, options, directory, mx_text(name), !options && mxi_content_project(content)};
    MxiRecord *record = find_record(content, as_asked);
    if (record) return record;

    char *path = mxi_project_find(content, type, directory, name, &options);
    if (!path) return NULL;
    MxiCacheKey by_path = {type, options, mx_text(""), mx_text(path), false};
    record = find_record(content, by_path);
    bool is_new = !record;
    if (is_new) record = mxi_record_create(content, type, path, options);
    bool ok = record && (!is_new || mxi_cache_add(&content->cache, by_path, record)) &&
              mxi_cache_add(&content->cache, as_asked, record);
    if (!ok && is_new && record) mxi_content_forget(content, record);
    mx_free(path);
    return ok ? record : NULL;
}

bool mxi_content_adopt(MxContentManager *content, MxiRecord *record) {
    if (record->failed || !mxi_record_create_asset(record)) {
        mxi_content_forget(content, record);
        return false;
    }
    record->next = content->loaded;
    content->loaded = record;
    return true;
}

static bool load_record(MxContentManager *content, MxiRecord *record, const MxBytes *bytes) {
    if (record->is_queued) return mxi_queue_finish_record(content, record);
    if (record->state == MXI_RECORD_LOADED) return true;
    if (record->state != MXI_RECORD_NEW) return mx_error_set_at(record->source.path, 0, "the asset refers to itself");
    record->state = MXI_RECORD_DECODING;
    record->failed = !mxi_record_decode(record, bytes);
    return mxi_content_adopt(content, record);
}

// It is logged only if the game goes on, since one that ends prints it anyway.
static void remember_failure(MxContentManager *content) {
    size_t size = sizeof content->last_failure;
    if (content->depth > 0 || content->must_log_failure || strncmp(content->last_failure, mx_error(), size - 1) == 0)
        return;
    snprintf(content->last_failure, size, "%s", mx_error());
    content->must_log_failure = true;
}

static MxAsset load(MxContentManager *content, const MxAssetType *type, MxText directory, const char *name,
                    const void *options) {
    MxiRecord *record = mxi_content_record(content, type, directory, name, options);
    if (record && load_record(content, record, NULL)) return record->asset;
    if (content && !is_wrong_thread(content)) remember_failure(content);
    return (MxAsset){0};
}

MxAsset mx_content_load(MxContentManager *content, const MxAssetType *type, const char *name, const void *options) {
    return load(content, type, mx_text(content ? content->root->path : NULL), name, options);
}

MxAsset mx_content_load_beside(MxContentManager *content, const MxAssetType *type, const char *file, const char *name,
                               const void *options) {
    if (!file) return mx_content_load(content, type, name, options);
    return load(content, type, mxi_directory_of(file), name, options);
}

MxAsset mx_content_load_memory(MxContentManager *content, const MxAssetType *type, const char *name, MxBytes bytes,
                               const void *options) {
    if (!check_request(content, type, name)) return (MxAsset){0};
    char *path = mx_path_join(content->root->path, name);
    MxiRecord *record = path ? mxi_record_create(content, type, path, options) : NULL;
    mx_free(path);
    if (!record || !load_record(content, record, &bytes)) return (MxAsset){0};
    record->is_from_memory = true;
    return record->asset;
}

MxAsset mx_content_read_asset(MxContentManager *content, const MxAssetType *type, const char *name,
                              const void *options) {
    if (!check_request(content, type, name)) return (MxAsset){0};
    char *path = mxi_project_find(content, type, mx_text(content->root->path), name, &options);
    MxiRecord *record = path ? mxi_record_create(content, type, path, options) : NULL;
    mx_free(path);
    MxAsset asset = {0};
    if (record && mxi_record_decode(record, NULL) && mxi_record_create_asset(record)) {
        asset = record->asset;
        record->asset = (MxAsset){0};
    }
    mxi_record_destroy(record);
    return asset;
}

void mx_content_update(MxContentManager *content) {
    if (!MX_NOT_NULL(content)) return;
    if (content->must_log_failure) mx_log(MX_LOG_LEVEL_WARNING, "%s", content->last_failure);
    content->must_log_failure = false;
    mxi_queue_update(content);
    if (content->desc.hot_reload) mxi_hot_reload_update(content);
    for (MxContentManager *child = content->first_child; child; child = child->next_sibling) mx_content_update(child);
}
