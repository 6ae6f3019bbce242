// Notices changed files by their size and time, and swaps a fresh asset in behind the old one's handle.
#include <manx/core/error.h>
#include <manx/core/log.h>

#include "content/manager.h"

// Each costs a system call or two, so an update takes only a few and the next one goes on from there.
enum {
    ASSETS_WATCHED_PER_UPDATE = 8
};

// Notes the files' new times as well, so that a broken edit is reported once. An editor that saves by renaming leaves
// the file absent for a moment, which is not a change.
static bool take_changes(MxiRecord *record) {
    bool changed = false;
    for (int i = 0; i < record->file_count; i++) {
        MxiRecordFile *file = &record->files[i];
        MxFileInfo now;
        if (!file->is_on_disk || !mx_file_exists(file->path, &now)) continue;
        changed |= now.modified != file->info.modified || now.size != file->info.size;
        file->info = now;
    }
    return changed;
}

static void exchange_files(MxiRecord *a, MxiRecord *b) {
    MxiRecord was = *a;
    a->files = b->files, a->file_count = b->file_count, a->file_capacity = b->file_capacity;
    b->files = was.files, b->file_count = was.file_count, b->file_capacity = was.file_capacity;
}

static bool reload_if_changed(MxiRecord *record) {
    if (!record->type->swap || record->is_from_memory || mxi_record_is_dead(record) || !take_changes(record))
        return false;
    const MxAssetSource *source = &record->source;
    MxiRecord *fresh = mxi_record_create(source->content, record->type, source->path, source->options);
    bool reloaded = fresh && mxi_record_decode(fresh, NULL) && mxi_record_create_asset(fresh) &&
                    record->type->swap(record->asset, fresh->asset);
    if (reloaded) {
        exchange_files(record, fresh);
        mx_log(MX_LOG_LEVEL_INFO, "reloaded %s", source->path);
    } else {
        mx_log(MX_LOG_LEVEL_WARNING, "keeping the old %s: %s", record->type->name, mx_error());
    }
    mxi_record_destroy(fresh);
    return reloaded;
}

void mxi_hot_reload_update(MxContentManager *content) {
    if (!content->next_watch) content->next_watch = content->loaded;
    for (int i = 0; i < ASSETS_WATCHED_PER_UPDATE && content->next_watch; i++) {
        reload_if_changed(content->next_watch);
        content->next_watch = content->next_watch->next;
    }
}

int mx_content_reload_changed(MxContentManager *content) {
    if (!MX_NOT_NULL(content)) return 0;
    int count = 0;
    for (MxiRecord *record = content->loaded; record; record = record->next) count += reload_if_changed(record);
    for (MxContentManager *child = content->first_child; child; child = child->next_sibling) {
        count += mx_content_reload_changed(child);
    }
    return count;
}

bool mx_content_is_hot_reload_enabled(const MxContentManager *content) {
    return MX_NOT_NULL(content) && content->desc.hot_reload;
}

void mx_content_set_hot_reload_enabled(MxContentManager *content, bool enabled) {
    if (MX_NOT_NULL(content)) content->desc.hot_reload = enabled;
}
