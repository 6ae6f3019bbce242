// Gathers an effect's files into one text, and remembers where each line came from.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include "graphics/effects/glsl_effect.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXT = 1024 * 1024,
    MAX_INCLUDES = 256,
};

typedef struct Gatherer {
    MxiEffectData *data;
    const MxEffectDesc *desc;
    char *text;
    int size, capacity, line_count, include_count;
    size_t bytes_read;
} Gatherer;

typedef struct File {
    const char *name;      // relative to the effect's own file
    const char *full_name; // for errors
    int line;
    const struct File *includer;
} File;

static bool add_file(Gatherer *gatherer, File *file, MxBytes bytes);

// Copies the text with line feeds for line ends and spaces for comments, which may hold characters that GLSL forbids.
// The copy is never ahead of the original, so the two may be one.
static void copy_without_comments(const char *from, char *to) {
    bool in_line_comment = false, in_block_comment = false;
    for (; *from; from++) {
        if (from[0] == '\r' && from[1] == '\n') continue;
        if (*from == '\r' || *from == '\n') {
            in_line_comment = false;
            *to++ = '\n';
        } else if (in_block_comment) {
            in_block_comment = !(from[0] == '*' && from[1] == '/');
            from += !in_block_comment;
        } else if (!in_line_comment && from[0] == '/' && (from[1] == '/' || from[1] == '*')) {
            *(*++from == '/' ? &in_line_comment : &in_block_comment) = true;
            *to++ = ' ';
        } else if (!in_line_comment) {
            bool is_no_break_space = from[0] == '\xC2' && from[1] == '\xA0';
            *to++ = (char)(is_no_break_space ? ' ' : *from);
            from += is_no_break_space;
        }
    }
    *to = '\0';
}

static bool add_line(Gatherer *gatherer, MxText line) {
    if (!MX_ARRAY_RESERVE(gatherer->text, gatherer->capacity, gatherer->size + (int)line.size + 1)) return false;
    memcpy(gatherer->text + gatherer->size, line.data, line.size);
    gatherer->size += (int)line.size;
    gatherer->text[gatherer->size++] = '\n';
    gatherer->line_count++;
    return true;
}

// Says that the lines to come follow the one that the file is at.
static bool resume(Gatherer *gatherer, const File *file) {
    MxiSourceSpan *span = mx_arena_alloc(&gatherer->data->arena, 1, sizeof *span);
    if (!span) return false;
    *span = (MxiSourceSpan){gatherer->line_count + 1, file->full_name, file->line + 1, gatherer->data->last_span};
    gatherer->data->last_span = span;
    return true;
}

// If the line is that directive, gives the rest of it.
static bool is_directive(MxText line, const char *name, MxText *rest) {
    line = mx_text_trim(line);
    if (line.size == 0 || line.data[0] != '#') return false;
    line = mx_text_trim((MxText){line.data + 1, line.size - 1});
    if (!mx_text_starts_with(line, name)) return false;
    size_t length = strlen(name);
    *rest = mx_text_trim((MxText){line.data + length, line.size - length});
    return true;
}

// A path in the data's arena. NULL on failure.
static const char *path_beside(MxiEffectData *data, const char *file, MxText name) {
    const char *relative = mx_arena_copy_text(&data->arena, name);
    char *path = relative ? mx_path_beside(file, relative) : NULL;
    const char *copy = path ? mx_arena_copy_text(&data->arena, mx_text(path)) : NULL;
    mx_free(path);
    return copy;
}

// The conditionals around an #include are the compiler's business, so every one is read. One that names a file from
// inside that file is skipped, as its guard would have it.
static bool include(Gatherer *gatherer, const File *includer, MxText quoted) {
    const char *at = includer->full_name;
    if (quoted.size < 3 || quoted.data[0] != '"' || quoted.data[quoted.size - 1] != '"')
        return mx_error_set_at(at, includer->line, "expected #include \"FILE\"");
    if (++gatherer->include_count > MAX_INCLUDES)
        return mx_error_set_at(at, includer->line, "an effect includes at most %d files", MAX_INCLUDES);
    MxText name = {quoted.data + 1, quoted.size - 2};
    File file = {path_beside(gatherer->data, includer->name, name), path_beside(gatherer->data, at, name), 0, includer};
    if (!file.name || !file.full_name) return false;
    for (const File *open = includer; open; open = open->includer)
        if (strcmp(open->name, file.name) == 0) return resume(gatherer, includer);
    const MxEffectDesc *desc = gatherer->desc;
    MxBytes bytes = {0};
    mx_error_clear();
    if (!desc->include || !desc->include(file.name, &bytes, desc->user))
        return mx_error_set_at(at, includer->line, "cannot include \"%.*s\": %s", MX_TEXT_ARGS(name),
                               *mx_error() ? mx_error() : "the effect's description has no way to read it");
    return add_file(gatherer, &file, bytes) && resume(gatherer, includer);
}

// "#pragma once" becomes a guard, named for the first of the file's spans.
static bool open_guard(Gatherer *gatherer, const File *file) {
    int number = 0;
    for (const MxiSourceSpan *span = gatherer->data->last_span; span; span = span->previous)
        if (strcmp(span->file_name, file->full_name) == 0) number = span->first_line;
    char test[64], definition[64];
    snprintf(test, sizeof test, "#ifndef mx_once%d", number);
    snprintf(definition, sizeof definition, "#define mx_once%d", number);
    return add_line(gatherer, mx_text(test)) && add_line(gatherer, mx_text(definition)) && resume(gatherer, file);
}

static bool add_lines(Gatherer *gatherer, File *file, MxText rest) {
    bool added = resume(gatherer, file), is_guarded = false;
    for (MxText line, argument; added && mx_text_next_line(&rest, &line);) {
        file->line++;
        if (is_directive(line, "include", &argument))
            added = include(gatherer, file, argument);
        else if (file->includer && !is_guarded && is_directive(line, "pragma", &argument) &&
                 mx_text_equals(argument, "once"))
            added = is_guarded = open_guard(gatherer, file);
        else
            added = add_line(gatherer, line);
    }
    return added && (!is_guarded || add_line(gatherer, mx_text("#endif")));
}

static bool add_file(Gatherer *gatherer, File *file, MxBytes bytes) {
    if (bytes.size > MAX_TEXT - gatherer->bytes_read)
        return mx_error_set_at(gatherer->data->file_name, 0, "an effect's text is limited to 1 MiB");
    gatherer->bytes_read += bytes.size;
    char *text = mx_text_decode(bytes, file->full_name);
    if (!text) return false;
    copy_without_comments(text, text);
    bool added = add_lines(gatherer, file, mx_text(text));
    mx_free(text);
    return added;
}

char *mxi_glsl_effect_text(MxiEffectData *data, const MxEffectDesc *desc) {
    Gatherer gatherer = {.data = data, .desc = desc};
    File file = {.name = mx_path_file_name(data->file_name), .full_name = data->file_name};
    bool added = add_file(&gatherer, &file, mx_bytes(desc->source, strlen(desc->source)));
    // The last line keeps no ending, so that a mistake at the end of the text is reported on it.
    size_t size = gatherer.size > 0 ? (size_t)gatherer.size - 1 : 0;
    char *text = added ? mx_arena_copy_text(&data->arena, (MxText){gatherer.text, size}) : NULL;
    mx_free(gatherer.text);
    return text;
}
