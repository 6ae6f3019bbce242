// Finds an installed family by opening the files in the system's font folders.
#include <manx/content/typeface.h>
#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "content/font/installed_font.h"
#include "core/letter_case.h"
#include "core/posix.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_SFNT_NAMES_H
#include FT_TRUETYPE_IDS_H
#include FT_TRUETYPE_TABLES_H

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 6,
    MAX_FACES = 64, // in a collection
    NORMAL_WIDTH = 5,
    // What each kind of difference from the wanted face costs; a step of weight costs 1.
    COST_OF_WIDTH = 1000,
    COST_OF_SLANT = 10000,
    COST_OF_FAMILY = 100000,
    COST_OF_PITCH = 10000000,
};

// What stands in for a family that is not installed, in order of choice; after them, any font. Those of the right pitch
// come before all others.
static const char *const SUBSTITUTES[] = {
    "Arial",    "Helvetica", "Liberation Sans", "DejaVu Sans",      "Noto Sans",
    "Consolas", "Menlo",     "Liberation Mono", "DejaVu Sans Mono", "Courier New"};

// How near a face's family is: it has the whole name, the name less its style, or is one of the substitutes.
enum {
    RANK_OF_NAME,
    RANK_OF_FAMILY,
    RANK_OF_SUBSTITUTES
};

// Those of Windows, macOS and Linux: the variable that has the start of the path, if any, and the rest.
static const char *const FOLDERS[][2] = {
    {"LOCALAPPDATA", "Microsoft/Windows/Fonts"},
    {"WINDIR", "Fonts"},
    {"HOME", "Library/Fonts"},
    {NULL, "/Library/Fonts"},
    {NULL, "/System/Library/Fonts"},
    {"XDG_DATA_HOME", "fonts"},
    {"HOME", ".local/share/fonts"},
    {"HOME", ".fonts"},
    {NULL, "/usr/local/share/fonts"},
    {NULL, "/usr/share/fonts"},
};

typedef struct Scan {
    FT_Library library;
    const char *name;
    MxiWantedFont as_named, wanted; // for a face of RANK_OF_NAME, and for any other
    const char *folder;
    int depth;
    char *best;
    int best_cost, best_face;
    bool failed;
} Scan;

static bool is_named(FT_SfntName name, const char *family) {
    char utf8[512];
    size_t size = 0;
    for (FT_UInt i = 0; i + 1 < name.string_len && size + 4 <= sizeof utf8; i += 2)
        size += (size_t)mx_utf8_encode((uint32_t)name.string[i] << 8 | name.string[i + 1], utf8 + size);
    return mxi_compare_names((MxText){utf8, size}, mx_text(family)) == 0;
}

// Windows also knows a family by its translated names, and by ones such as "Segoe UI Light".
static bool is_of_family(FT_Face face, const char *family) {
    for (FT_UInt i = 0; i < FT_Get_Sfnt_Name_Count(face); i++) {
        FT_SfntName name;
        if (!FT_Get_Sfnt_Name(face, i, &name) && name.platform_id == TT_PLATFORM_MICROSOFT &&
            name.name_id == TT_NAME_ID_FONT_FAMILY && is_named(name, family)) {
            return true;
        }
    }
    return mxi_compare_names(mx_text(face->family_name), mx_text(family)) == 0;
}

static int rank_of(const Scan *scan, FT_Face face) {
    if (is_of_family(face, scan->name)) return RANK_OF_NAME;
    if (is_of_family(face, scan->wanted.family)) return RANK_OF_FAMILY;
    int index = 0;
    while (index < MX_COUNT_OF(SUBSTITUTES) && !is_of_family(face, SUBSTITUTES[index])) index++;
    return RANK_OF_SUBSTITUTES + index;
}

static int cost_of(const Scan *scan, FT_Face face) {
    int rank = rank_of(scan, face);
    const MxiWantedFont *wanted = rank == RANK_OF_NAME ? &scan->as_named : &scan->wanted;
    const TT_OS2 *table = FT_Get_Sfnt_Table(face, FT_SFNT_OS2);
    int weight = face->style_flags & FT_STYLE_FLAG_BOLD ? MXI_BOLD_WEIGHT : MXI_REGULAR_WEIGHT;
    if (table) weight = table->usWeightClass;
    bool is_italic = face->style_flags & FT_STYLE_FLAG_ITALIC, is_fixed = FT_IS_FIXED_WIDTH(face);
    return (rank >= RANK_OF_SUBSTITUTES && is_fixed != wanted->is_fixed) * COST_OF_PITCH + rank * COST_OF_FAMILY +
           (is_italic != wanted->is_italic) * COST_OF_SLANT +
           (table && table->usWidthClass != NORMAL_WIDTH) * COST_OF_WIDTH + abs(weight - wanted->weight);
}

// FreeType's own files are opened by a narrow name, which on Windows is not UTF-8.
static unsigned long read_stream(FT_Stream stream, unsigned long offset, unsigned char *buffer, unsigned long count) {
    if (count == 0) return offset > stream->size;
    if (offset > stream->size) return 0;
    if (count > stream->size - offset) count = stream->size - offset;
    return mx_file_read_range(stream->descriptor.pointer, offset, buffer, count) ? count : 0;
}

static void consider_file(Scan *scan, char *path, uint64_t size) {
    for (int index = 0, count = 1; index < count && index < MAX_FACES && !scan->failed; index++) {
        FT_StreamRec stream = {.size = (unsigned long)size, .descriptor.pointer = path, .read = read_stream};
        FT_Face face;
        if (FT_Open_Face(scan->library, &(FT_Open_Args){FT_OPEN_STREAM, .stream = &stream}, index, &face)) return;
        count = (int)face->num_faces;
        int cost = cost_of(scan, face);
        if (FT_IS_SCALABLE(face) && (!scan->best || cost < scan->best_cost)) {
            mx_free(scan->best);
            scan->best = mx_string_copy(path);
            scan->failed = !scan->best;
            scan->best_cost = cost;
            scan->best_face = index;
        }
        FT_Done_Face(face);
    }
}

static bool is_done(const Scan *scan) {
    return scan->failed || (scan->best && scan->best_cost == 0);
}

static bool visit_entry(const char *name, void *user) {
    Scan *scan = user;
    const char *folder = scan->folder;
    char *path = mx_path_join(folder, name);
    MxText extension = mx_text(mx_path_extension(name));
    MxFileInfo info = {0};
    scan->failed = !path;
    if (path && mx_file_exists(path, &info) && info.is_directory && scan->depth < MAX_FOLDER_DEPTH) {
        scan->folder = path, scan->depth++;
        mx_directory_list(path, visit_entry, scan);
        scan->folder = folder, scan->depth--;
    } else if (info.size > 0 &&
               (mx_text_equals_ignore_case(extension, ".ttf") || mx_text_equals_ignore_case(extension, ".otf") ||
                mx_text_equals_ignore_case(extension, ".ttc"))) {
        consider_file(scan, path, info.size);
    }
    mx_free(path);
    return !is_done(scan);
}

char *mxi_scan_font_folders(const char *name, MxFontOptions *options) {
    Scan scan = {
        .name = name, .as_named = mxi_wanted_font("", options->style), .wanted = mxi_wanted_font(name, options->style)};
    if (FT_Init_FreeType(&scan.library)) {
        mx_error_set("FreeType did not start");
        return NULL;
    }
    for (int i = 0; i < MX_COUNT_OF(FOLDERS) && !is_done(&scan); i++) {
        scan.folder = FOLDERS[i][0] ? mxi_getenv(FOLDERS[i][0]) : "/";
        if (scan.folder && *scan.folder) visit_entry(FOLDERS[i][1], &scan);
    }
    FT_Done_FreeType(scan.library);
    if (scan.failed || !scan.best) {
        if (!scan.failed) mx_error_set("no fonts are installed; put the file of \"%s\" in the content folder", name);
        mx_free(scan.best);
        return NULL;
    }
    if (scan.best_cost >= RANK_OF_SUBSTITUTES * COST_OF_FAMILY) mxi_warn_of_substitute_font(name, scan.best);
    if (scan.best_cost >= RANK_OF_FAMILY * COST_OF_FAMILY) options->style |= mxi_wanted_font_style(&scan.wanted);
    options->face_index = scan.best_face;
    return scan.best;
}
