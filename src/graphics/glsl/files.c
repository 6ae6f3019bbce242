// The preprocessor for a front end: #include as C has it, and tokens that know their files.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/graphics/shader_preprocessor.h>

#include "graphics/glsl/preprocessor.h"

enum {
    MAX_TEXT = 1024 * 1024,
    MAX_INCLUDES = 256,
    LINES_IN_FILE = 2 * MAX_TEXT, // a token's line, divided by this, is the place of its file
};

typedef struct File {
    const char *name;      // relative to the effect's own file
    const char *full_name; // for errors
    bool is_once;
} File;

typedef struct Reader {
    MxiGlslUnit unit; // first, so that its address is the reader's
    const MxEffectDesc *desc;
    File files[MAX_INCLUDES + 1];
    int file_count;
    size_t bytes_read;
} Reader;

static File *file_of(Reader *reader, int line) {
    return &reader->files[line / LINES_IN_FILE < reader->file_count ? line / LINES_IN_FILE : 0];
}

// Leaves line feeds for line ends, and no space before them, where it would spoil a continuation.
static void tidy(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_no_break_space = from[0] == '\xC2' && from[1] == '\xA0';
        from += is_no_break_space || (from[0] == '\r' && from[1] == '\n');
        char c = (char)(is_no_break_space ? ' ' : *from == '\r' ? '\n' : *from);
        while (c == '\n' && to > text && (to[-1] == ' ' || to[-1] == '\t')) to--;
        *to++ = c;
    }
    *to = '\0';
}

static void read_file(Reader *reader, File file, MxBytes bytes, MxiGlslTokens *output) {
    MxiGlslUnit *unit = &reader->unit;
    char *text = NULL;
    if (bytes.size > MAX_TEXT - reader->bytes_read)
        mx_error_set("an effect's text is limited to 1 MiB");
    else
        text = mx_text_decode(bytes, file.full_name);
    if (!text) mxi_glsl_fail(unit);
    if (mxi_glsl_descend(unit) && text) {
        int line = unit->line, first_line = unit->first_line;
        reader->bytes_read += bytes.size;
        unit->first_line = reader->file_count * LINES_IN_FILE;
        reader->files[reader->file_count++] = file;
        tidy(text);
        mxi_glsl_preprocess(unit, text, true, output);
        if (!unit->has_failed && unit->first_line > 0) unit->line = line;
        unit->first_line = first_line;
        unit->depth--;
    }
    mx_free(text);
}

static const char *path_beside(MxiGlslUnit *unit, const char *file, const char *name) {
    char *path = unit->has_failed ? NULL : mx_path_beside(file, name);
    if (!path) mxi_glsl_fail(unit);
    const char *copy = mxi_glsl_format(unit, "%s", path ? path : "");
    mx_free(path);
    return copy;
}

// The name between the quotes or the angle brackets; empty if the tokens are neither.
static const char *included_name(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count) {
    const char *text = "";
    for (int i = 0; i < count; i++) text = mxi_glsl_format(unit, "%s%s", text, tokens[i].word->text);
    size_t length = strlen(text);
    if (length < 3 || text[length - 1] != (text[0] == '<' ? '>' : '"') || !strchr("<\"", text[0])) return "";
    return mxi_glsl_format(unit, "%.*s", (int)length - 2, text + 1);
}

static bool was_once(const Reader *reader, const char *name) {
    for (int i = 0; i < reader->file_count; i++)
        if (reader->files[i].is_once && mx_text_equals_ignore_case(mx_text(name), reader->files[i].name)) return true;
    return false;
}

// False, with mx_error() set, if it is not beside that file.
static bool include_beside(Reader *reader, const File *neighbour, const char *name, MxiGlslTokens *output) {
    MxiGlslUnit *unit = &reader->unit;
    File file = {path_beside(unit, neighbour->name, name), path_beside(unit, neighbour->full_name, name), false};
    if (unit->has_failed || was_once(reader, file.name)) return true;
    MxBytes bytes = {0};
    mx_error_set("the effect's description has no way to read it");
    if (!reader->desc->include || !reader->desc->include(file.name, &bytes, reader->desc->user)) return false;
    mx_error_clear();
    read_file(reader, file, bytes, output);
    return true;
}

static void obey(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count, MxiGlslTokens *output) {
    Reader *reader = (Reader *)unit;
    File *file = file_of(reader, unit->first_line);
    if (mxi_glsl_is(tokens, "pragma")) {
        file->is_once |= count > 1 && mxi_glsl_is(&tokens[1], "once");
        return;
    }
    const char *name = included_name(unit, tokens + 1, count - 1);
    if (unit->has_failed) return;
    if (!*name)
        mx_error_set("expected #include \"FILE\"");
    else if (reader->file_count > MAX_INCLUDES)
        mx_error_set("an effect includes at most %d files", MAX_INCLUDES);
    else if (include_beside(reader, file, name, output) ||
             (file != reader->files && include_beside(reader, reader->files, name, output)))
        return;
    else
        mx_error_set("cannot include \"%s\": %s", name, mx_error());
    mxi_glsl_fail(unit);
}

static void define_all(MxiGlslUnit *unit, const char *defines) {
    for (MxText rest = mx_text(defines), entry, name, value; rest.size > 0;) {
        mx_text_split(rest, ';', &entry, &rest);
        if (!mx_text_split(entry, '=', &name, &value)) value = mx_text("1");
        const char *line = mxi_glsl_format(unit, "%.*s %.*s", MX_TEXT_ARGS(name), MX_TEXT_ARGS(value));
        MxiGlslTokens tokens = {0};
        mxi_glsl_read_line(unit, &line, &tokens);
        mxi_glsl_define(unit, tokens.items, tokens.count);
    }
    unit->line = 0;
}

static const MxShaderToken *list_tokens(Reader *reader, const MxiGlslTokens *tokens) {
    MxiGlslUnit *unit = &reader->unit;
    MxShaderToken *listed = mxi_glsl_alloc(unit, (size_t)tokens->count + 1, sizeof *listed);
    for (int i = 0; listed && i <= tokens->count; i++) {
        int line = i < tokens->count ? tokens->items[i].line : unit->line;
        listed[i] = (MxShaderToken){i < tokens->count ? tokens->items[i].word->text : "",
                                    file_of(reader, line)->full_name, line % LINES_IN_FILE};
    }
    return listed;
}

const MxShaderToken *mx_shader_preprocess(const MxEffectDesc *desc, const char *defines, MxArena *arena) {
    if (!MX_NOT_NULL(desc) || !MX_NOT_NULL(desc->source) || !MX_NOT_NULL(arena)) return NULL;
    const char *file_name = desc->file_name ? desc->file_name : "effect";
    Reader reader = {.unit = {.arena = *arena, .obey_for_file = obey}, .desc = desc, .files[0].full_name = file_name};
    const char *copy = mxi_glsl_format(&reader.unit, "%s", file_name);
    MxiGlslTokens tokens = {0};
    define_all(&reader.unit, defines);
    read_file(&reader, (File){mx_path_file_name(copy), copy, false}, mx_bytes(desc->source, strlen(desc->source)),
              &tokens);
    const MxShaderToken *listed = list_tokens(&reader, &tokens);
    *arena = reader.unit.arena;
    if (!listed)
        mx_error_set_at(file_of(&reader, reader.unit.line)->full_name, reader.unit.line % LINES_IN_FILE, "%s",
                        mx_error());
    return listed;
}
