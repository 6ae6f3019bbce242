// From an asset's name to the file and the settings that a content project gives it.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "content/project/project.h"

#include <string.h>

void mxi_project_destroy(MxiProject *project) {
    for (MxiProject *older; project; project = older) {
        older = project->older;
        mxi_name_index_free(&project->names);
        mxi_name_index_free(&project->paths);
        mx_arena_free(&project->arena);
        mx_free(project->items);
        mx_free(project);
    }
}

// A child that has been given another root no longer shares its parent's names.
static const MxContentManager *parent_with_same_root(const MxContentManager *content) {
    return content->parent && content->parent->root == content->root ? content->parent : NULL;
}

const MxiProject *mxi_content_project(const MxContentManager *content) {
    while (content && !content->project) content = parent_with_same_root(content);
    return content ? content->project : NULL;
}

const char *mxi_project_key(const MxContentManager *content, const char *path) {
    const char *name = mxi_content_name_in_layer(content, path, NULL);
    return name ? name : path;
}

static const MxContentItem *find_in(const MxiProject *project, const MxiNameIndex *index, const char *key) {
    MxiNameMatch match = mxi_name_index_find(index, mx_text(key));
    const MxiName *name = match.exact ? match.exact : match.any_case;
    return name ? &project->items[name->order] : NULL;
}

// The item that has this path as its name, or as its source.
static const MxContentItem *find_item(const MxContentManager *content, const char *path, bool by_name) {
    const char *key = mxi_project_key(content, path);
    for (; content; content = parent_with_same_root(content)) {
        for (const MxiProject *project = content->project; project; project = project->older) {
            const MxContentItem *item = find_in(project, by_name ? &project->names : &project->paths, key);
            if (item) return item;
        }
    }
    return NULL;
}

const MxContentItem *mx_content_find_item(const MxContentManager *content, const char *name) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(name)) return NULL;
    char *path = mx_path_join(content->root->path, name);
    const MxContentItem *item = path ? find_item(content, path, true) : NULL;
    if (path && !item) item = find_item(content, path, false);
    mx_free(path);
    return item;
}

static bool is_in_mount(const MxContentManager *content, const char *path) {
    const MxiLayer *layer = NULL;
    return mxi_content_name_in_layer(content, path, &layer) && layer != content->root;
}

static bool ran_out_of_memory(void) {
    return strstr(mx_error(), "out of memory") != NULL;
}

// A mod's file of the asset's name comes first, and then the item's source. With no source there may be the XNB that
// was built from it.
static char *find_file(const MxContentManager *content, const MxAssetType *type, const MxContentItem *item,
                       const char *named_path) {
    char *named = mxi_content_find(content, type, mx_text(""), named_path);
    if (named ? is_in_mount(content, named) : ran_out_of_memory()) return named;
    char *source = mxi_content_find(content, NULL, mx_text(""), item->path);
    if (!source && !ran_out_of_memory()) {
        if (!named) mx_error_set("%s \"%s\" of the content project: %s", type->name, item->name, mx_error());
        return named;
    }
    mx_free(named);
    return source;
}

char *mxi_project_find(const MxContentManager *content, const MxAssetType *type, MxText directory, const char *name,
                       const void **options) {
    if (!mxi_content_project(content)) return mxi_content_find(content, type, directory, name);
    char *named_path = mxi_join_texts(directory, mx_text(name));
    if (!named_path) return NULL;
    // A texture and a sound may have one name, if only one of them is in the project.
    const MxContentItem *item = find_item(content, named_path, true);
    if (item && !mxi_content_reads_extension(content, type, mx_path_extension(item->path))) item = NULL;
    char *path = item ? find_file(content, type, item, named_path) : mxi_content_find(content, type, directory, name);
    mx_free(named_path);
    if (!path || *options || !type->project_options) return path;

    if (!item) item = find_item(content, path, false);
    bool is_built = mx_text_equals_ignore_case(mx_text(mx_path_extension(path)), ".xnb");
    if (item && !is_built) *options = type->project_options(item);
    return path;
}
