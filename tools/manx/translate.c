// manx translate: turns effects into the form that needs neither the hlsl kit nor MojoShader.
#include <manx/content/content_project.h>
#include <manx/core.h>
#include <manx/hlsl.h>

#include "tool.h"

enum {
    MAX_FOLDER_DEPTH = 64
};

typedef struct Walk {
    MxContentManager *content;
    const char *from, *to;
    int depth;
    bool has_failed;
} Walk;

static bool translate_bytes(const MxAssetSource *source, void *file) {
    if (!mx_effect_is_compiled(source->bytes)) return mx_hlsl_compile_asset(source, file);
    MxArena arena = {0};
    const MxEffectDefinition *definition = mx_effect_definition_decode(source->bytes, source->path, &arena);
    bool ok = definition && mx_effect_definition_encode(definition, file);
    mx_arena_free(&arena);
    return ok;
}

static void free_translation(void *file) {
    mx_bytes_free(file);
}

static const void *project_options(const MxContentItem *item) {
    return &item->effect;
}

// It goes through a content manager so that includes and defines are found as they are in a game.
static const MxAssetType TRANSLATION = {
    .name = "effect",
    .extensions = (const char *const[]){".fx", ".xnb", ".fxb", ".fxo", ".mgfxo", ".mgfx", NULL},
    .data_size = sizeof(MxBytes),
    .decode = translate_bytes,
    .free_data = free_translation,
    .options_size = sizeof(MxEffectOptions),
    .project_options = project_options};

static const MxBytes *translate(MxContentManager *content, const char *path) {
    return mx_content_load_beside(content, &TRANSLATION, "", path, NULL).pointer;
}

// A .fx file with no technique is only there to be included.
static bool is_effect(const char *path) {
    const char *const *extension = TRANSLATION.extensions;
    while (*extension && !mx_text_equals_ignore_case(mx_text(mx_path_extension(path)), *extension)) extension++;
    MxBytes bytes = {0};
    if (!*extension || !mx_file_read(path, MX_EFFECT_MAX_FILE_SIZE, &bytes)) return false;
    bool found = mx_effect_is_compiled(bytes) || (extension == TRANSLATION.extensions && tool_is_whole_effect(bytes));
    mx_bytes_free(&bytes);
    return found;
}

static bool visit(const char *name, void *user);

// An effect that cannot be translated may be one that the game never loads.
static bool translate_entry(const Walk *folder, const char *from, const char *to) {
    MxFileInfo info;
    if (mx_file_exists(from, &info) && info.is_directory) {
        if (folder->depth == MAX_FOLDER_DEPTH) return mx_error_set_at(from, 0, "folders are nested too deeply");
        Walk walk = {folder->content, from, to, folder->depth + 1, false};
        return mx_directory_list(from, visit, &walk) && !walk.has_failed;
    }
    if (!is_effect(from)) return true;
    const MxBytes *file = translate(folder->content, from);
    if (!file) mx_log(MX_LOG_LEVEL_WARNING, "not translated: %s", mx_error());
    return !file || (mx_directory_create(folder->to) && mx_file_write(to, *file));
}

static bool visit(const char *name, void *user) {
    Walk *walk = user;
    if (*name == '.') return true;
    char *from = mx_path_join(walk->from, name), *to = mx_path_join(walk->to, name);
    walk->has_failed = !from || !to || !translate_entry(walk, from, to);
    mx_free(from);
    mx_free(to);
    return !walk->has_failed;
}

static bool use_project(const char *name, void *content) {
    if (tool_is_project(name) && !mx_content_use_project(content, name)) mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    return true;
}

static bool translate_folder(MxContentManager *content, const char *from, const char *to) {
    char *root = mx_path_absolute(from);
    bool ok = root && mx_content_set_root_directory(content, root) && mx_directory_list(from, use_project, content) &&
              translate_entry(&(Walk){.content = content}, root, to);
    mx_free(root);
    return ok;
}

static bool translate_file(MxContentManager *content, const char *from, const char *to) {
    const MxBytes *file = translate(content, from);
    return file && mx_file_write(to, *file);
}

bool tool_translate(const char *from, const char *to) {
    MxContentManager *content = mx_content_create(NULL);
    MxFileInfo info;
    bool is_folder = mx_file_exists(from, &info) && info.is_directory;
    bool ok = content && (is_folder ? translate_folder : translate_file)(content, from, to);
    mx_content_destroy(content);
    return ok;
}
