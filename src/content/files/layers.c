#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/platform/system.h>

#include "content/manager.h"

#include <string.h>

MxiFileTree *mxi_file_tree_create(void) {
    MxiFileTree *tree = mx_alloc(1, sizeof *tree);
    if (!tree) return NULL;
    tree->mutex = mx_mutex_create();
    if (tree->mutex) return tree;
    mx_free(tree);
    return NULL;
}

static void destroy_layers(MxiLayer *layer) {
    for (MxiLayer *older; layer; layer = older) {
        older = layer->older;
        mx_archive_destroy(layer->archive);
        mx_free(layer->path);
        mx_free(layer);
    }
}

void mxi_file_tree_destroy(MxiFileTree *tree) {
    if (!tree) return;
    mxi_file_tree_drop_shared(tree, true);
    destroy_layers(tree->mounts);
    destroy_layers(tree->roots);
    mxi_name_index_free(&tree->added);
    mx_free(tree->added_bytes);
    mx_mutex_destroy(tree->mutex);
    mx_free(tree);
}

// Takes `path`, which may be NULL after a failure.
static MxiLayer *open_layer(char *path, bool may_be_archive) {
    MxiLayer *layer = path ? mx_alloc(1, sizeof *layer) : NULL;
    if (!layer) {
        mx_free(path);
        return NULL;
    }
    layer->path = path;
    MxFileInfo info;
    if (!may_be_archive || !mx_file_exists(path, &info) || info.is_directory) return layer;
    layer->archive = mx_archive_open(path);
    if (layer->archive) return layer;
    destroy_layers(layer);
    return NULL;
}

static bool is_zip_name(const char *path) {
    return mx_text_equals_ignore_case(mx_text(mx_path_extension(path)), ".zip");
}

// Sets `found` to the folder or zip file at `path`, in its real letter case so that "Content" and "content" both work.
static bool look_for(const char *path, const char *suffix, char **found) {
    char *wanted = mx_string_format("%s%s", path, suffix);
    if (!wanted) return false;
    char *real = mx_path_find(wanted);
    mx_free(wanted);
    if (!real) return !strstr(mx_error(), "out of memory");
    MxFileInfo info;
    if (mx_file_exists(real, &info) && (info.is_directory ? !*suffix : is_zip_name(real))) {
        *found = real;
    } else {
        mx_free(real);
    }
    return true;
}

static bool look_for_folder_or_zip(const char *path, char **found) {
    return look_for(path, "", found) && (*found || look_for(path, ".zip", found));
}

static char *resolve_root(const char *root) {
    char *executable = mx_executable_path();
    char *given = executable ? mx_path_beside(executable, root ? root : "content") : NULL, *found = NULL;
    bool ok = given != NULL;
    if (ok && !root) {
        char *extension = (char *)mx_path_extension(executable);
        if (mx_text_equals_ignore_case(mx_text(extension), ".exe")) *extension = '\0';
        char *own = mx_path_join(given, mx_path_file_name(executable));
        ok = own && look_for_folder_or_zip(own, &found);
        mx_free(own);
    }
    ok = ok && (found || look_for_folder_or_zip(given, &found));
    mx_free(executable);
    if (ok && !found) return given;
    mx_free(given);
    return found;
}

const MxiLayer *mxi_file_tree_open_root(MxiFileTree *tree, const char *root) {
    char *path = resolve_root(root);
    MxiLayer *layer = open_layer(path, path && is_zip_name(path));
    if (!layer) return NULL;
    layer->older = tree->roots;
    return tree->roots = layer;
}

bool mx_content_mount(MxContentManager *content, const char *path) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(path)) return false;
    char *executable = mx_executable_path();
    char *given = executable ? mx_path_beside(executable, path) : NULL;
    MxiLayer *layer = given ? open_layer(mx_path_find(given), true) : NULL;
    mx_free(given);
    mx_free(executable);
    if (!layer) return false;
    layer->older = content->files->mounts;
    content->files->mounts = layer;
    return true;
}

bool mx_content_add_file(MxContentManager *content, const char *name, MxBytes bytes) {
    if (!content || !name || !name[0] || (!bytes.data && bytes.size > 0)) {
        return mx_error_misuse("mx_content_add_file: needs a content manager, a name and bytes");
    }
    MxiFileTree *tree = content->files;
    char *clean = mx_path_join("", name);
    mx_mutex_lock(tree->mutex);
    bool ok = clean && MX_ARRAY_RESERVE(tree->added_bytes, tree->added_capacity, tree->added.count + 1) &&
              mxi_name_index_add(&tree->added, mx_text(clean));
    if (ok) tree->added_bytes[tree->added.count - 1] = bytes;
    mx_mutex_unlock(tree->mutex);
    mx_free(clean);
    return ok;
}

const MxiLayer *mxi_content_next_layer(const MxContentManager *content, const MxiLayer *layer) {
    if (layer == content->root) return NULL;
    const MxiLayer *next = layer ? layer->older : content->files->mounts;
    return next ? next : content->root;
}

const char *mxi_content_name_in_layer(const MxContentManager *content, const char *path, const MxiLayer **layer) {
    const char *name = NULL;
    // A mod may lie inside the root's folder, so the longest match counts.
    for (const MxiLayer *each = NULL; (each = mxi_content_next_layer(content, each));) {
        size_t size = strlen(each->path);
        if (strncmp(path, each->path, size) != 0 || path[size] != '/' || (name && path + size < name)) continue;
        name = path + size + 1;
        if (layer) *layer = each;
    }
    return name;
}

MxiFileOrigin mxi_content_locate(const MxContentManager *content, const char *path) {
    MxiFileTree *tree = content->files;
    const MxiLayer *layer = NULL;
    const char *name = mxi_content_name_in_layer(content, path, &layer);
    mx_mutex_lock(tree->mutex);
    mxi_name_index_sort(&tree->added);
    const MxiName *added = mxi_name_index_find(&tree->added, mx_text(name ? name : path)).any_case;
    MxiFileOrigin origin = {.is_in_memory = added, .bytes = added ? tree->added_bytes[added->order] : (MxBytes){0}};
    mx_mutex_unlock(tree->mutex);
    if (origin.is_in_memory) return origin;
    origin.entry = layer && layer->archive ? mx_archive_find(layer->archive, name) : -1;
    if (layer && origin.entry >= 0) {
        origin.archive = layer->archive;
        origin.info.size = mx_archive_entry(layer->archive, origin.entry).size;
    } else {
        mx_file_exists(path, &origin.info);
    }
    return origin;
}

bool mxi_file_origin_read(const MxiFileOrigin *origin, const char *path, MxBytes *bytes) {
    if (origin->archive) return mx_archive_read(origin->archive, origin->entry, MX_CONTENT_MAX_FILE_SIZE, bytes);
    if (!origin->is_in_memory) return mx_file_read(path, MX_CONTENT_MAX_FILE_SIZE, bytes);
    uint8_t *copy = mx_alloc(origin->bytes.size, 1);
    if (copy && origin->bytes.size > 0) memcpy(copy, origin->bytes.data, origin->bytes.size);
    *bytes = mx_bytes(copy, copy ? origin->bytes.size : 0);
    return copy != NULL;
}

bool mx_content_read_file(const MxContentManager *content, const char *name, MxBytes *bytes) {
    if (!MX_NOT_NULL(bytes)) return false;
    *bytes = (MxBytes){0};
    char *path = mx_content_find_file(content, name, NULL);
    if (!path) return false;
    MxiFileOrigin origin = mxi_content_locate(content, path);
    bool ok = mxi_file_origin_read(&origin, path, bytes);
    mx_free(path);
    return ok;
}
