#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/manager.h"

#include <string.h>

enum {
    MAX_LOAD_DEPTH = 32,
    MAX_FILES_PER_ASSET = 4096
};

bool mxi_options_equal(const MxAssetType *type, const void *a, const void *b) {
    return type->options_equal ? type->options_equal(a, b) : memcmp(a, b, type->options_size) == 0;
}

MxiRecord *mxi_record_create(MxContentManager *content, const MxAssetType *type, const char *path,
                             const void *options) {
    MxiRecord *record = mx_alloc(1, sizeof *record);
    if (!record) return NULL;
    void *options_copy = mx_alloc(1, type->options_size);
    record->type = type;
    record->source = (MxAssetSource){.content = content, .path = mx_string_copy(path), .options = options_copy};
    if (!options_copy || !record->source.path) {
        mxi_record_destroy(record);
        return NULL;
    }
    record->has_zeroed_options = !options || mxi_options_equal(type, options_copy, options);
    if (options) memcpy(options_copy, options, type->options_size);
    return record;
}

static void free_data(const MxAssetType *type, void *data) {
    if (data && type->free_data) type->free_data(data);
    mx_free(data);
}

static void release_inputs(MxiRecord *record) {
    free_data(record->type, record->data);
    record->data = NULL;
    record->source.bytes = (MxBytes){0};
    for (int i = 0; i < record->file_count; i++) {
        MxiRecordFile *file = &record->files[i];
        if (file->owns_bytes) mx_bytes_free(&file->bytes);
        mxi_shared_file_release(file->shared);
        file->shared = NULL;
    }
}

void mx_asset_destroy(const MxAssetType *type, MxAsset asset) {
    if (!type || !mx_asset_is_valid(asset)) return;
    if (!type->create) {
        free_data(type, asset.pointer);
    } else if (type->destroy) {
        type->destroy(asset);
    }
}

bool mxi_record_is_dead(const MxiRecord *record) {
    return record->state == MXI_RECORD_LOADED && record->type->is_alive && !record->type->is_alive(record->asset);
}

void mxi_record_destroy(MxiRecord *record) {
    if (!record) return;
    if (!mxi_record_is_dead(record)) mx_asset_destroy(record->type, record->asset);
    release_inputs(record);
    for (int i = 0; i < record->file_count; i++) mx_free(record->files[i].path);
    mx_free(record->files);
    mx_free(record->error);
    mx_free((void *)record->source.path);
    mx_free((void *)record->source.options);
    mx_free(record);
}

static bool fetch(const MxContentManager *content, MxiRecordFile *file) {
    MxiFileOrigin origin = mxi_content_locate(content, file->path);
    file->info = origin.info;
    file->is_on_disk = !origin.is_in_memory && !origin.archive;
    file->shared = mxi_file_tree_find_shared(content->files, file->path, origin.info);
    file->bytes = file->shared ? file->shared->bytes : origin.bytes;
    file->owns_bytes = !file->shared && !origin.is_in_memory;
    return !file->owns_bytes || mxi_file_origin_read(&origin, file->path, &file->bytes);
}

// Takes `path`, which may be NULL after a failure. A file that is asked for twice is read once.
static const MxiRecordFile *read_file(MxiRecord *record, char *path) {
    if (!path) return NULL;
    for (int i = 0; i < record->file_count; i++) {
        if (strcmp(record->files[i].path, path) != 0) continue;
        mx_free(path);
        return &record->files[i];
    }
    MxiRecordFile file = {.path = path};
    bool ok = record->file_count < MAX_FILES_PER_ASSET ||
              mx_error_set_at(record->source.path, 0, "refers to more than %d files", MAX_FILES_PER_ASSET);
    ok = ok && MX_ARRAY_RESERVE(record->files, record->file_capacity, record->file_count + 1);
    if (!ok || !fetch(record->source.content, &file)) {
        mx_free(path);
        return NULL;
    }
    record->files[record->file_count] = file;
    return &record->files[record->file_count++];
}

bool mx_asset_source_read_file(const MxAssetSource *source, const char *name, MxBytes *bytes, const char **found) {
    if (!source || !name || !bytes) return mx_error_misuse("mx_asset_source_read_file: an argument is NULL");
    MxText directory = mxi_directory_of(source->path);
    const MxiRecordFile *file =
        read_file((MxiRecord *)source, mxi_content_find(source->content, NULL, directory, name));
    *bytes = file ? file->bytes : (MxBytes){0};
    if (!file) return mx_error_set_at(source->path, 0, "%s", mx_error());
    if (found) *found = file->path;
    return true;
}

bool mxi_asset_source_read_path(const MxAssetSource *source, const char *path, MxBytes *bytes) {
    const MxiRecordFile *file = read_file((MxiRecord *)source, mx_string_copy(path));
    if (file) *bytes = file->bytes;
    return file != NULL;
}

bool mxi_asset_source_decode_instead(const MxAssetSource *source, const char *path, MxBytes bytes, void *data) {
    // The main thread may be reading the record's own path, so another record borrows its files.
    MxiRecord *record = (MxiRecord *)source;
    MxiRecord other = {.source = {source->content, path, bytes, source->options},
                       .type = record->type,
                       .files = record->files,
                       .file_count = record->file_count,
                       .file_capacity = record->file_capacity};
    bool ok = mxi_content_decoder(source->content, record->type, path)(&other.source, data);
    record->files = other.files;
    record->file_count = other.file_count;
    record->file_capacity = other.file_capacity;
    return ok;
}

MxiSharedFile *mxi_asset_source_share(const MxAssetSource *source, const char *path, MxBytes bytes) {
    if (!source->content) return mxi_shared_file_create(path, bytes);
    const MxiRecord *record = (const MxiRecord *)source;
    MxFileInfo info = {0};
    for (int i = 0; i < record->file_count; i++) {
        if (record->files[i].bytes.data == bytes.data) info = record->files[i].info;
    }
    return mxi_file_tree_share(source->content->files, path, info, bytes);
}

bool mxi_record_decode(MxiRecord *record, const MxBytes *bytes) {
    MxAssetSource *source = &record->source;
    if (bytes) source->bytes = *bytes;
    if (!bytes && !mxi_asset_source_read_path(source, source->path, &source->bytes)) return false;
    record->data = mx_alloc(1, record->type->data_size);
    return record->data && mxi_content_decoder(source->content, record->type, source->path)(source, record->data);
}

bool mxi_record_create_part(MxiRecord *record) {
    if (!record->type->create_part || (record->has_parts && record->part != MX_ASSET_PART_UNFINISHED)) return false;
    MxContentManager *content = record->source.content;
    record->has_parts = true;
    content->depth++;
    record->part = record->type->create_part(&record->source, record->data, &record->asset, &record->position);
    content->depth--;
    return record->part == MX_ASSET_PART_UNFINISHED;
}

bool mxi_record_create_asset(MxiRecord *record) {
    MxContentManager *content = record->source.content;
    if (content->depth >= MAX_LOAD_DEPTH) {
        return mx_error_set_at(record->source.path, 0, "assets refer to each other more than %d deep", MAX_LOAD_DEPTH);
    }
    MxAsset asset = {0};
    record->state = MXI_RECORD_CREATING;
    if (record->has_parts) {
        while (mxi_record_create_part(record)) continue;
        if (record->part == MX_ASSET_PART_FAILED) return false;
        asset = record->asset;
    } else if (record->type->create) {
        content->depth++;
        bool created = record->type->create(&record->source, record->data, &asset);
        content->depth--;
        if (!created) return false;
    } else {
        asset.pointer = record->data;
        record->data = NULL;
    }
    record->asset = asset;
    record->state = MXI_RECORD_LOADED;
    release_inputs(record);
    return true;
}
