#include "core/letter_case.h"
#include "core/posix.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static bool has_drive_letter(const char *path) {
    return (path[0] | 0x20) >= 'a' && (path[0] | 0x20) <= 'z' && path[1] == ':' && is_slash(path[2]);
}

size_t mxi_path_root_length(const char *path) {
    if (!is_slash(path[0])) return has_drive_letter(path) ? 3 : 0;
    if (!is_slash(path[1]) || is_slash(path[2]) || !path[2]) return 1;
    // Elsewhere the two slashes are kept as well, but what follows them is ordinary folders.
    size_t length = 2;
    for (int part = 0; MXI_HAS_WINDOWS_PATHS && part < 2 && path[length]; part++) {
        length += strcspn(path + length, "/\\");
        if (path[length]) length++;
    }
    return length;
}

const char *mx_path_file_name(const char *path) {
    if (!MX_NOT_NULL(path)) return "";
    const char *name = path;
    for (const char *c = path; *c; c++) {
        if (is_slash(*c)) name = c + 1;
    }
    return name;
}

const char *mx_path_extension(const char *path) {
    if (!MX_NOT_NULL(path)) return "";
    const char *name = mx_path_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

// Works in place: the result is never longer, except that an empty one becomes ".", for which there is room.
static void normalise(char *path) {
    size_t root = mxi_path_root_length(path);
    size_t length = root;
    int removable = 0;
    for (size_t i = 0; i < root; i++) {
        if (is_slash(path[i])) path[i] = '/';
    }
    for (const char *next = path + root; *next;) {
        MxText part = {next, strcspn(next, "/\\")};
        next += part.size + (next[part.size] ? 1 : 0);
        bool is_parent = mx_text_equals(part, "..");
        if (part.size == 0 || mx_text_equals(part, ".") || (is_parent && root && removable == 0)) continue;
        if (is_parent && removable > 0) {
            while (length > root && path[--length] != '/') continue;
            removable--;
            continue;
        }
        if (length > root) path[length++] = '/';
        memmove(path + length, part.data, part.size);
        length += part.size;
        if (!is_parent) removable++;
    }
    if (length == 0) path[length++] = '.';
    path[length] = '\0';
}

static char *join(MxText directory, const char *path) {
    bool stands_alone = directory.size == 0 || is_slash(path[0]) || has_drive_letter(path);
    const char *slash = stands_alone || is_slash(directory.data[directory.size - 1]) ? "" : "/";
    char *joined = stands_alone ? mx_string_copy(path[0] ? path : ".")
                                : mx_string_format("%.*s%s%s", MX_TEXT_ARGS(directory), slash, path);
    if (joined) normalise(joined);
    return joined;
}

char *mx_path_join(const char *directory, const char *path) {
    if (!MX_NOT_NULL(path)) return NULL;
    return join(mx_text(directory), path);
}

char *mx_path_beside(const char *file, const char *path) {
    if (!MX_NOT_NULL(file) || !MX_NOT_NULL(path)) return NULL;
    return join((MxText){file, (size_t)(mx_path_file_name(file) - file)}, path);
}

char *mx_path_absolute(const char *path) {
    if (!MX_NOT_NULL(path)) return NULL;
    char folder[PATH_MAX];
    return mx_path_join(getcwd(folder, sizeof folder), path);
}

typedef struct Search {
    char *part; // of the path being corrected; overwritten with the first match, which has the same length
    int matches;
} Search;

static bool match_entry(const char *name, void *user) {
    Search *search = user;
    MxText entry = mx_text(name);
    if (mxi_compare_names(entry, mx_text(search->part)) == 0 && search->matches++ == 0) {
        memcpy(search->part, entry.data, entry.size);
    }
    return true;
}

// Corrects the letter case of the last part of `path`, and returns the number of entries that it could mean.
static int correct_last_part(char *path) {
    if (mx_file_exists(path, NULL)) return 1;
    char *slash = strrchr(path, '/');
    Search search = {.part = slash ? slash + 1 : path};
    if (slash) *slash = '\0';
    mx_directory_list(!slash ? "." : slash == path ? "/" : path, match_entry, &search);
    if (slash) *slash = '/';
    return search.matches;
}

char *mx_path_find(const char *path) {
    if (!MX_NOT_NULL(path)) return NULL;
    if (mx_file_exists(path, NULL)) return mxi_take_stored_case(mx_string_copy(path));
    char *found = path[0] ? mx_path_join("", path) : NULL;
    if (path[0] && !found) return NULL;
    int matches = found ? 1 : 0;
    for (char *end = found ? found + mxi_path_root_length(found) : NULL; matches == 1 && *end;) {
        end += 1 + strcspn(end + 1, "/");
        char after = *end;
        *end = '\0';
        matches = correct_last_part(found);
        *end = after;
    }
    if (matches == 1) return mxi_take_stored_case(found);
    mx_error_set_at(path, 0,
                    matches == 0 ? "not found" : "ambiguous: several names differ from it only in letter case");
    mx_free(found);
    return NULL;
}
