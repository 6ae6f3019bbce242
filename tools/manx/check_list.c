#include <manx/core.h>

#include "check.h"

#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 32
};

typedef struct Walk {
    CheckList *list;
    MxContentManager *content;
    CheckReport *report;
    const char *folder;
    int depth;
    bool has_project, failed;
} Walk;

// Takes the file's path, which may be NULL after a failure.
static bool add_file(CheckList *list, CheckFile file) {
    bool ok = file.path && MX_ARRAY_RESERVE(list->files, list->capacity, list->count + 1);
    if (ok) list->files[list->count++] = file;
    if (!ok) mx_free(file.path);
    return ok;
}

char *check_find_source(MxContentManager *content, const MxContentProject *project, const MxContentItem *item) {
    char *built = item->kind == MX_CONTENT_ITEM_KIND_COPY ? NULL : mx_string_format("%s.xnb", item->name);
    char *path = mx_content_find_file(content, item->path, NULL);
    if (!path && built) path = mx_content_find_file(content, built, NULL);
    if (!path) mx_error_set_at(project->path, item->line, "%s is missing", item->path);
    mx_free(built);
    return path;
}

static bool is_inside(const char *path, const char *folder) {
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (path[size] == '/' || folder[size - 1] == '/');
}

// What the walk will not come upon. A folder may hold a project that is out of use, so a missing file only warns.
static bool add_absent_items(const Walk *walk, const MxContentProject *project) {
    for (int i = 0; i < project->item_count; i++) {
        const MxContentItem *item = &project->items[i];
        char *path = check_find_source(walk->content, project, item);
        if (!path) check_report_line(walk->report, MX_LOG_LEVEL_WARNING, mx_error());
        if (!path || is_inside(path, walk->report->root)) {
            mx_free(path);
        } else if (!add_file(walk->list, (CheckFile){path, project, item})) {
            return false;
        }
    }
    return true;
}

static bool walk_folder(Walk walk);

static bool visit_project(const char *name, void *user) {
    Walk *walk = user;
    if (name[0] == '.' || !tool_is_project(name)) return true;
    walk->has_project = true;
    char *path = mx_path_join(walk->folder, name);
    const MxContentProject *project = path ? mx_content_use_project(walk->content, path) : NULL;
    if (!project) check_report_line(walk->report, MX_LOG_LEVEL_ERROR, mx_error());
    mx_free(path);
    walk->failed = project && !add_absent_items(walk, project);
    return !walk->failed;
}

static bool visit_entry(const char *name, void *user) {
    Walk *walk = user;
    // The content builder leaves its own copies beside the project.
    bool is_output = walk->has_project && (strcmp(name, "bin") == 0 || strcmp(name, "obj") == 0);
    if (name[0] == '.' || is_output || tool_is_project(name)) return true;
    char *path = mx_path_join(walk->folder, name);
    MxFileInfo info;
    if (path && mx_file_exists(path, &info) && info.is_directory) {
        walk->failed = !walk_folder((Walk){walk->list, walk->content, walk->report, path, .depth = walk->depth + 1});
        mx_free(path);
    } else {
        walk->failed = !add_file(walk->list, (CheckFile){.path = path});
    }
    return !walk->failed;
}

static bool walk_folder(Walk walk) {
    if (walk.depth > MAX_FOLDER_DEPTH)
        return mx_error_set_at(walk.folder, 0, "folders are nested more than %d deep", MAX_FOLDER_DEPTH);
    return mx_directory_list(walk.folder, visit_project, &walk) && !walk.failed &&
           mx_directory_list(walk.folder, visit_entry, &walk) && !walk.failed;
}

bool check_list_add(CheckList *list, const char *path, MxContentManager *content, CheckReport *report) {
    MxFileInfo info;
    if (mx_file_exists(path, &info) && info.is_directory)
        return walk_folder((Walk){list, content, report, .folder = path});
    if (!tool_is_project(path)) return add_file(list, (CheckFile){.path = mx_string_copy(path)});
    const MxContentProject *project = mx_content_use_project(content, path);
    for (int i = 0; project && i < project->item_count; i++) {
        const MxContentItem *item = &project->items[i];
        if (!add_file(list, (CheckFile){mx_string_copy(item->path), project, item})) return false;
    }
    return project != NULL;
}

void check_list_free(CheckList *list) {
    for (int i = 0; i < list->count; i++) mx_free(list->files[i].path);
    mx_free(list->files);
}
