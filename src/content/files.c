// From an asset's name to its file, on disk or added from memory, and from a file to its decoder.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_EXTENSIONS = 64
};

// What is put after a name, in the order to try it; "" stands for the name as it is.
typedef struct Suffixes {
    const char *items[MAX_EXTENSIONS + 1];
    int count;
} Suffixes;

MxText mxi_directory_of(const char *path) {
    return (MxText){path, (size_t)(mx_path_file_name(path) - path)};
}

static MxContentManager *eldest(const MxContentManager *content) {
    while (content->parent) content = content->parent;
    return (MxContentManager *)content;
}

const MxiAddition *mxi_content_additions(const MxContentManager *content) {
    return atomic_load(&eldest(content)->additions);
}

bool mxi_content_add(MxContentManager *content, MxiAddition addition) {
    MxiAddition *copy = mx_alloc(1, sizeof *copy);
    if (!copy) {
        mx_free(addition.name);
        return false;
    }
    *copy = addition;
    copy->next = mxi_content_additions(content);
    atomic_store(&eldest(content)->additions, copy);
    return true;
}

bool mx_content_add_file(MxContentManager *content, const char *name, MxBytes bytes) {
    if (!content || !name || !name[0] || (!bytes.data && bytes.size > 0)) {
        return mx_error_misuse("mx_content_add_file: needs a content manager, a name and bytes");
    }
    char *clean = mx_path_join("", name);
    return clean && mxi_content_add(content, (MxiAddition){.kind = MXI_ADDED_FILE, .name = clean, .bytes = bytes});
}

static const MxiAddition *added_format(const MxContentManager *content, const MxAssetType *type,
                                       const char *extension) {
    for (const MxiAddition *added = mxi_content_additions(content); added; added = added->next) {
        if (added->type == type && mx_text_equals_ignore_case(mx_text(extension), added->name)) return added;
    }
    return NULL;
}

bool mx_content_add_format(MxContentManager *content, const MxAssetType *type, const char *extension,
                           MxAssetDecoder *decode) {
    if (!content || !type || !decode || !extension || extension[0] != '.') {
        return mx_error_misuse("mx_content_add_format: needs a type, a decoder and an extension such as \".fbx\"");
    }
    const MxiAddition *earlier = added_format(content, type, extension);
    if (earlier && earlier->decode == decode) return true;
    char *name = mx_string_copy(extension);
    return name && mxi_content_add(
                       content, (MxiAddition){.kind = MXI_ADDED_FORMAT, .name = name, .type = type, .decode = decode});
}

MxAssetDecoder *mxi_content_decoder(const MxContentManager *content, const MxAssetType *type, const char *path) {
    const MxiAddition *added = added_format(content, type, mx_path_extension(path));
    return added ? added->decode : type->decode;
}

static const MxiAddition *added_file(const MxContentManager *content, const char *path) {
    size_t root_size = strlen(content->root);
    bool is_in_root = strncmp(path, content->root, root_size) == 0 && path[root_size] == '/';
    MxText name = mx_text(is_in_root ? path + root_size + 1 : path);
    for (const MxiAddition *added = mxi_content_additions(content); added; added = added->next) {
        if (added->kind == MXI_ADDED_FILE && mx_text_equals_ignore_case(name, added->name)) return added;
    }
    return NULL;
}

const MxBytes *mxi_content_added_file(const MxContentManager *content, const char *path) {
    const MxiAddition *added = added_file(content, path);
    return added ? &added->bytes : NULL;
}

static void add_suffix(Suffixes *suffixes, const char *suffix) {
    if (suffixes->count < MAX_EXTENSIONS) suffixes->items[suffixes->count++] = suffix;
}

static Suffixes list_suffixes(const char *const *extensions) {
    Suffixes suffixes = {0};
    for (; extensions && *extensions; extensions++) add_suffix(&suffixes, *extensions);
    return suffixes;
}

// A name that has one of the extensions is tried as it is first; any other, last.
static bool add_bare_name(Suffixes *suffixes, const char *name) {
    bool has_extension = suffixes->count == 0;
    for (int i = 0; i < suffixes->count; i++) {
        has_extension |= mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), suffixes->items[i]);
    }
    int at = has_extension ? 0 : suffixes->count;
    memmove(&suffixes->items[at + 1], &suffixes->items[at], (size_t)(suffixes->count - at) * sizeof(const char *));
    suffixes->items[at] = "";
    suffixes->count++;
    return has_extension;
}

static bool is_file(const char *path) {
    MxFileInfo info;
    return mx_file_exists(path, &info) && !info.is_directory;
}

static bool error_is_not_found(void) {
    const char *cause = strrchr(mx_error(), ':');
    return cause && strcmp(cause, ": not found") == 0;
}

// Ways to look for one path. Each returns false on an error; a file that is simply absent leaves `found` NULL.
typedef bool Lookup(const MxContentManager *content, const char *path, char **found);

static bool look_in_memory(const MxContentManager *content, const char *path, char **found) {
    const MxiAddition *added = added_file(content, path);
    return !added || (*found = mx_path_join(content->root, added->name)) != NULL;
}

static bool look_exactly(const MxContentManager *content, const char *path, char **found) {
    (void)content;
    return !is_file(path) || (*found = mx_string_copy(path)) != NULL;
}

static bool look_in_any_case(const MxContentManager *content, const char *path, char **found) {
    char *corrected = mx_path_find(path);
    bool ok = corrected ? look_exactly(content, corrected, found) : error_is_not_found();
    mx_free(corrected);
    return ok;
}

static void report_missing(const char *what, const char *name, const char *stem, const Suffixes *suffixes, int count) {
    const char *file = mx_path_file_name(stem);
    char tried[512] = "";
    size_t size = 0;
    for (int i = 0; i < count && size < sizeof tried; i++) {
        size += (size_t)snprintf(tried + size, sizeof tried - size, "%s%s%s", i ? ", " : "", file, suffixes->items[i]);
    }
    MxText folder = file - stem > 1 ? (MxText){stem, (size_t)(file - stem - 1)} : mx_text(file > stem ? "/" : ".");
    mx_error_set("%s \"%s\" not found (looked in %.*s for %s)", what, name, MX_TEXT_ARGS(folder), tried);
}

static char *find(const MxContentManager *content, const char *what, MxText directory, const char *name,
                  Suffixes *suffixes) {
    static Lookup *const lookups[] = {look_in_memory, look_exactly, look_in_any_case};
    bool has_extension = add_bare_name(suffixes, name);
    char *folder = mx_string_format("%.*s", MX_TEXT_ARGS(directory));
    char *stem = folder ? mx_path_join(folder, name) : NULL;
    char *found = NULL;
    bool ok = stem != NULL;
    for (int way = 0; way < MX_COUNT_OF(lookups); way++) {
        for (int i = 0; ok && !found && i < suffixes->count; i++) {
            char *path = mx_string_format("%s%s", stem, suffixes->items[i]);
            ok = path && lookups[way](content, path, &found);
            mx_free(path);
        }
    }
    if (ok && !found) report_missing(what, name, stem, suffixes, has_extension ? 1 : suffixes->count);
    mx_free(folder);
    mx_free(stem);
    return found;
}

char *mxi_content_find(const MxContentManager *content, const MxAssetType *type, MxText directory, const char *name) {
    Suffixes suffixes = list_suffixes(type ? type->extensions : NULL);
    for (const MxiAddition *added = mxi_content_additions(content); type && added; added = added->next) {
        if (added->type == type) add_suffix(&suffixes, added->name);
    }
    return find(content, type ? type->name : "file", directory, name, &suffixes);
}

char *mx_content_find_file(const MxContentManager *content, const char *name, const char *const *extensions) {
    if (!content || !name || !name[0]) {
        mx_error_misuse("finding a content file needs a content manager and a name");
        return NULL;
    }
    Suffixes suffixes = list_suffixes(extensions);
    return find(content, "file", mx_text(content->root), name, &suffixes);
}

bool mx_content_read_file(const MxContentManager *content, const char *name, MxBytes *bytes) {
    if (!bytes) return mx_error_misuse("mx_content_read_file: bytes is NULL");
    *bytes = (MxBytes){0};
    char *path = mx_content_find_file(content, name, NULL);
    if (!path) return false;
    const MxBytes *added = mxi_content_added_file(content, path);
    bool ok = !added && mx_file_read(path, MX_CONTENT_MAX_FILE_SIZE, bytes);
    mx_free(path);
    uint8_t *copy = added ? mx_alloc(added->size, 1) : NULL;
    if (!copy) return ok;
    if (added->size > 0) memcpy(copy, added->data, added->size);
    *bytes = mx_bytes(copy, added->size);
    return true;
}
