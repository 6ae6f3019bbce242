// XNA's and MonoGame's content projects.
#include <manx/content/content_project.h>
#include <manx/core.h>

#include "kind.h"

#include <string.h>

static bool recognise(const ToolInput *input) {
    return tool_is_project(input->path);
}

static void write_item(MxJsonWriter *json, const MxContentItem *item, MxText folder) {
    mx_json_begin_object(json, NULL);
    mx_json_write_string(json, "name", item->name);
    mx_json_write_string(json, "file", item->path + (strncmp(item->path, folder.data, folder.size) ? 0 : folder.size));
    mx_json_write_bool(json, "copied", item->kind == MX_CONTENT_ITEM_KIND_COPY);
    mx_json_write_string(json, "processor", item->processor);
    mx_json_write_bool(json, "custom", item->has_custom_processor);
    mx_json_begin_object(json, "parameters");
    for (const char *const *at = item->parameters; *at; at += 2) mx_json_write_string(json, at[0], at[1]);
    mx_json_end(json);
    mx_json_end(json);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    char *path = mx_path_absolute(input->path);
    const MxContentProject *project = path ? mx_content_use_project(input->content, path) : NULL;
    mx_free(path);
    if (!project) return false;
    MxText folder = {project->path, (size_t)(mx_path_file_name(project->path) - project->path)};
    mx_json_write_string(json, "kind", "content_project");
    mx_json_begin_array(json, "items");
    for (int i = 0; i < project->item_count; i++) write_item(json, &project->items[i], folder);
    mx_json_end(json);
    return true;
}

const ToolKind tool_kind_content_project = {
    .formats = "Content projects: .contentproj, .mgcb",
    .recognise = recognise,
    .inspect = inspect,
};
