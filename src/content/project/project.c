// Gives a manager a content project.
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "content/project/project.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_WARNINGS = 64
};

static bool index_items(MxiProject *project, const MxContentManager *content) {
    for (int i = 0; i < project->view.item_count; i++) {
        const MxContentItem *item = &project->items[i];
        if (!mxi_name_index_add(&project->names, mx_text(item->name)) ||
            !mxi_name_index_add(&project->paths, mx_text(mxi_project_key(content, item->path)))) {
            return false;
        }
    }
    mxi_name_index_sort(&project->names);
    mxi_name_index_sort(&project->paths);
    project->view.items = project->items;
    return true;
}

// One line for each processor, however many items have it.
static void warn_of_custom_processors(const MxContentProject *project) {
    struct {
        const MxContentItem *first;
        int others;
    } found[MAX_WARNINGS];
    int count = 0;
    for (int i = 0; i < project->item_count; i++) {
        const MxContentItem *item = &project->items[i];
        if (!item->has_custom_processor) continue;
        int at = 0;
        while (at < count && strcmp(found[at].first->processor, item->processor) != 0) at++;
        if (at < count) {
            found[at].others++;
        } else if (count < MAX_WARNINGS) {
            found[count].first = item;
            found[count++].others = 0;
        }
    }
    for (int i = 0; i < count; i++) {
        const MxContentItem *item = found[i].first;
        char others[32] = "";
        if (found[i].others > 0) snprintf(others, sizeof others, " and %d more", found[i].others);
        mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: the custom processor %s is not run, so \"%s\"%s will lack what it does",
               project->path, item->line, item->processor, item->name, others);
    }
}

static bool read_project(MxiProject *project, const MxContentManager *content, const char *path) {
    project->view.path = mx_arena_copy_text(&project->arena, mx_text(path));
    MxText extension = mx_text(mx_path_extension(path));
    bool is_mgcb = mx_text_equals_ignore_case(extension, ".mgcb");
    if (!is_mgcb && !mx_text_equals_ignore_case(extension, ".contentproj"))
        return mx_error_set_at(path, 0, "a content project is a .contentproj or an .mgcb file");
    MxBytes file;
    if (!project->view.path || !mx_content_read_file(content, path, &file)) return false;
    bool ok = is_mgcb ? mxi_project_read_mgcb(project, content, file) : mxi_project_read_contentproj(project, file);
    mx_bytes_free(&file);
    return ok && index_items(project, content);
}

const MxContentProject *mx_content_use_project(MxContentManager *content, const char *name) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(name)) return NULL;
    char *path = mx_content_find_file(content, name, (const char *const[]){".mgcb", ".contentproj", NULL});
    MxiProject *project = path ? mx_alloc(1, sizeof *project) : NULL;
    bool ok = project && read_project(project, content, path);
    mx_free(path);
    if (!ok) {
        mxi_project_destroy(project);
        return NULL;
    }
    warn_of_custom_processors(&project->view);
    project->older = content->project;
    content->project = project;
    return &project->view;
}
