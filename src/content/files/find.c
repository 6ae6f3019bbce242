// From an asset's name to its file, in whichever layer has it.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/manager.h"
#include "core/letter_case.h"
#include "core/posix.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_EXTENSIONS = 64,
    MAX_NEIGHBOURS = 32 // that a failed search looks at for a hint
};

// What is put after a name, in the order to try it; "" stands for the name as it is.
typedef struct Suffixes {
    const char *items[MAX_EXTENSIONS + 1];
    int count;
} Suffixes;

// The names in one folder of one layer. Those of an archive or of memory begin with their folder's.
typedef struct Listing {
    const MxiNameIndex *names;
    const char *path; // that the names are inside
    MxText folder;    // what they begin with: empty, or ending in a slash
    bool is_on_disk, is_in_memory;
} Listing;

// Returns false to stop.
typedef bool ListingVisitor(const Listing *listing, void *user);

typedef struct Search {
    const MxContentManager *content;
    const MxAssetType *type;
    Suffixes suffixes;
    const char *stem, *leaf; // the whole path less its suffix, and its last part
    char *found;
    bool failed;
    const Listing *listing; // while looking for a hint
    int neighbour_count;
    const char *remedy;
} Search;

MxText mxi_directory_of(const char *path) {
    return (MxText){path, (size_t)(mx_path_file_name(path) - path)};
}

char *mxi_join_texts(MxText directory, MxText name) {
    char *folder = mx_string_format("%.*s", MX_TEXT_ARGS(directory)),
         *rest = mx_string_format("%.*s", MX_TEXT_ARGS(name));
    char *path = folder && rest ? mx_path_join(folder, rest) : NULL;
    mx_free(folder);
    mx_free(rest);
    return path;
}

static bool visit_disk(const MxContentManager *content, const char *layer, MxText folder, ListingVisitor *visit,
                       void *user) {
    char *path = mxi_join_texts(mx_text(layer), folder);
    if (!path) return false;
    const MxiNameIndex *names = mxi_folder_cache_list((MxiFolderCache *)&content->folders, path);
    bool goes_on = names && visit(&(Listing){names, path, mx_text(""), .is_on_disk = true}, user);
    mx_free(path);
    return goes_on;
}

// Visits the folder that holds `path` in each layer, from the top. False if that fails, or `visit` stops it.
static bool visit_listings(const MxContentManager *content, const char *path, ListingVisitor *visit, void *user) {
    MxiFileTree *tree = content->files;
    const char *name = mxi_content_name_in_layer(content, path, NULL);
    MxText folder = mxi_directory_of(name ? name : path);
    mx_mutex_lock(tree->mutex);
    mxi_name_index_sort(&tree->added);
    bool goes_on = visit(&(Listing){&tree->added, content->root->path, folder, .is_in_memory = true}, user);
    if (goes_on && !name) goes_on = visit_disk(content, "", folder, visit, user);
    for (const MxiLayer *layer = NULL; goes_on && name && (layer = mxi_content_next_layer(content, layer));) {
        goes_on = layer->archive ? visit(&(Listing){&layer->archive->names, layer->path, .folder = folder}, user)
                                 : visit_disk(content, layer->path, folder, visit, user);
    }
    mx_mutex_unlock(tree->mutex);
    return goes_on;
}

static bool is_file(const char *path) {
    MxFileInfo info;
    return mx_file_exists(path, &info) && !info.is_directory;
}

// Sets `path` unless the name is a folder's. False on failure.
static bool path_of(const Listing *listing, const char *name, char **path) {
    *path = mx_path_join(listing->path, name);
    if (!*path) return false;
    if (listing->is_on_disk && !is_file(*path)) {
        mx_free(*path);
        *path = NULL;
    }
    return true;
}

static void try_suffix(Search *search, const Listing *listing, const char *suffix, bool any_case) {
    char *key = mx_string_format("%.*s%s%s", MX_TEXT_ARGS(listing->folder), search->leaf, suffix);
    MxiNameMatch match = key ? mxi_name_index_find(listing->names, mx_text(key)) : (MxiNameMatch){0};
    const MxiName *name = any_case || listing->is_in_memory ? match.any_case : match.exact;
    search->failed = !key;
    if (name && !match.exact && match.has_other_spellings && !listing->is_in_memory) {
        search->failed = true;
        char *path = mx_path_join(listing->path, key);
        if (path) mxi_refuse_ambiguous(path);
        mx_free(path);
    } else if (name) {
        search->failed = !path_of(listing, name->text.data, &search->found);
    }
    mx_free(key);
}

static bool look_in_listing(const Listing *listing, void *user) {
    Search *search = user;
    int count = listing->names->count > 0 ? search->suffixes.count : 0;
    for (int i = 0; i < 2 * count && !search->found && !search->failed; i++)
        try_suffix(search, listing, search->suffixes.items[i % count], i >= count);
    return !search->found && !search->failed;
}

// With nothing layered over it, a file that is spelt exactly needs no listing of its folder.
static void look_on_disk(Search *search) {
    const MxContentManager *content = search->content;
    mx_mutex_lock(content->files->mutex);
    bool has_added = content->files->added.count > 0;
    mx_mutex_unlock(content->files->mutex);
    if (has_added || (content->files->mounts && mxi_content_name_in_layer(content, search->stem, NULL))) return;
    for (int i = 0; i < search->suffixes.count && !search->found && !search->failed; i++) {
        char *path = mx_string_format("%s%s", search->stem, search->suffixes.items[i]);
        search->failed = !path;
        if (path && is_file(path)) {
            search->found = mxi_take_stored_case(path);
        } else {
            mx_free(path);
        }
    }
}

static bool consider_neighbour(const MxiName *name, void *user) {
    Search *search = user;
    if (strchr(name->text.data + search->listing->folder.size, '/')) return true;
    const MxAssetType *type = search->type;
    const char *remedy = type && type->remedy ? type->remedy(mx_path_extension(name->text.data)) : NULL;
    char *path = NULL;
    if ((remedy || !search->found) && path_of(search->listing, name->text.data, &path) && path) {
        mx_free(search->found);
        search->found = path;
        search->remedy = remedy;
    }
    return !search->remedy && ++search->neighbour_count < MAX_NEIGHBOURS;
}

// Looks for the same name with another extension.
static bool look_for_neighbour(const Listing *listing, void *user) {
    Search *search = user;
    bool has_extension = search->type && !search->suffixes.items[0][0];
    int size = (int)(strlen(search->leaf) - (has_extension ? strlen(mx_path_extension(search->leaf)) : 0));
    char *prefix = mx_string_format("%.*s%.*s.", MX_TEXT_ARGS(listing->folder), size, search->leaf);
    search->listing = listing;
    bool goes_on = prefix && mxi_name_index_visit(listing->names, mx_text(prefix), consider_neighbour, search);
    mx_free(prefix);
    return goes_on;
}

// Zipping a folder, rather than what is in it, puts every name inside that folder. Returns such an archive's path.
static const char *archive_with_outer_folder(const Search *search) {
    const char *name = mxi_content_name_in_layer(search->content, search->stem, NULL);
    for (const MxiLayer *layer = NULL; name && (layer = mxi_content_next_layer(search->content, layer));) {
        MxText outer;
        if (!layer->archive || !mx_text_split(mx_text(mx_archive_entry(layer->archive, 0).name), '/', &outer, NULL))
            continue;
        for (int i = 0; i < search->suffixes.count; i++) {
            char inner[MX_ARCHIVE_MAX_NAME_SIZE];
            snprintf(inner, sizeof inner, "%.*s/%s%s", MX_TEXT_ARGS(outer), name, search->suffixes.items[i]);
            if (mx_archive_find(layer->archive, inner) >= 0) return layer->path;
        }
    }
    return NULL;
}

static void report_missing(Search *search, const char *name) {
    const char *what = search->type ? search->type->name : "file", *stem = search->stem, *leaf = search->leaf;
    visit_listings(search->content, stem, look_for_neighbour, search);
    if (search->remedy) {
        mx_error_set("%s \"%s\": %s cannot be read: %s", what, name, search->found, search->remedy);
        return;
    }
    char tried[512] = "";
    size_t size = 0;
    int count = search->suffixes.items[0][0] ? search->suffixes.count : 1;
    for (int i = 0; i < count && size < sizeof tried; i++) {
        const char *suffix = search->suffixes.items[i];
        size += (size_t)snprintf(tried + size, sizeof tried - size, "%s%s%s", i ? ", " : "", leaf, suffix);
    }
    MxText folder = leaf - stem > 1 ? (MxText){stem, (size_t)(leaf - stem - 1)} : mx_text(leaf > stem ? "/" : ".");
    mx_error_set("%s \"%s\" not found (looked in %.*s for %s)", what, name, MX_TEXT_ARGS(folder), tried);
    const char *archive = archive_with_outer_folder(search);
    if (archive) {
        mx_error_set("%s; %s has it inside a folder: zip what is in that folder instead", mx_error(), archive);
    } else if (search->found) {
        mx_error_set("%s; there is a %s, with another extension", mx_error(), mx_path_file_name(search->found));
    }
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
static void add_bare_name(Suffixes *suffixes, const char *name) {
    bool has_extension = false;
    for (int i = 0; i < suffixes->count; i++) {
        has_extension |= mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), suffixes->items[i]);
    }
    int at = has_extension ? 0 : suffixes->count;
    memmove(&suffixes->items[at + 1], &suffixes->items[at], (size_t)(suffixes->count - at) * sizeof(const char *));
    suffixes->items[at] = "";
    suffixes->count++;
}

static char *find(Search *search, MxText directory, const char *name) {
    add_bare_name(&search->suffixes, name);
    char *stem = mxi_join_texts(directory, mx_text(name));
    if (!stem) return NULL;
    search->stem = stem;
    search->leaf = mx_path_file_name(stem);
    look_on_disk(search);
    bool is_missing =
        !search->found && !search->failed && visit_listings(search->content, stem, look_in_listing, search);
    if (is_missing) {
        report_missing(search, name);
        mx_free(search->found);
    }
    mx_free(stem);
    return is_missing ? NULL : search->found;
}

char *mxi_content_find(const MxContentManager *content, const MxAssetType *type, MxText directory, const char *name) {
    Search search = {.content = content, .type = type, .suffixes = list_suffixes(type ? type->extensions : NULL)};
    for (const MxiAddition *added = mxi_content_additions(content); type && added; added = added->next) {
        if (added->type == type) add_suffix(&search.suffixes, added->extension);
    }
    return find(&search, directory, name);
}

char *mx_content_find_file(const MxContentManager *content, const char *name, const char *const *extensions) {
    if (!content || !name || !name[0]) {
        mx_error_misuse("finding a content file needs a content manager and a name");
        return NULL;
    }
    Search search = {.content = content, .suffixes = list_suffixes(extensions)};
    return find(&search, mx_text(content->root->path), name);
}

typedef struct Collection {
    const Listing *listing;
    const char *extension;
    MxiNameIndex names;
} Collection;

static bool collect_name(const MxiName *name, void *user) {
    Collection *collection = user;
    const char *leaf = name->text.data + collection->listing->folder.size;
    char *path = NULL;
    if (strchr(leaf, '/')) return true;
    if (collection->extension && !mx_text_equals_ignore_case(mx_text(mx_path_extension(leaf)), collection->extension))
        return true;
    bool ok = path_of(collection->listing, name->text.data, &path) &&
              (!path || mxi_name_index_add(&collection->names, mx_text(leaf)));
    mx_free(path);
    return ok;
}

static bool collect_listing(const Listing *listing, void *user) {
    ((Collection *)user)->listing = listing;
    return mxi_name_index_visit(listing->names, listing->folder, collect_name, user);
}

bool mx_content_list_files(const MxContentManager *content, const char *folder, const char *extension,
                           bool (*visit)(const char *name, void *user), void *user) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(folder) || !MX_NOT_NULL(visit)) return false;
    Collection collection = {.extension = extension};
    char *path = mx_path_join(content->root->path, folder);
    char *inside = path ? mx_path_join(path, "*") : NULL;
    bool ok = inside && visit_listings(content, inside, collect_listing, &collection);
    mxi_name_index_sort(&collection.names);
    const MxiName *names = collection.names.names;
    for (int i = 0; ok && i < collection.names.count; i++) {
        bool is_hidden = i > 0 && mxi_compare_names(names[i - 1].text, names[i].text) == 0;
        if (!is_hidden && !visit(names[i].text.data, user)) break;
    }
    mxi_name_index_free(&collection.names);
    mx_free(inside);
    mx_free(path);
    return ok;
}
