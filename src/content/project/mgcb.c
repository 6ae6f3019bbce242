// MonoGame's .mgcb files: the content builder's options, one a line. A processor and its parameters hold for every
// /build that follows them.
#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include "content/manager.h"
#include "content/project/project.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_INCLUDES = 16,
    MAX_PROPERTIES = 64,
};

// They say where and how to write XNB files, of which there are none.
static const char IGNORED_OPTIONS[] =
    "outputDir o intermediateDir n platform t config configuration profile g compress "
    "reference f rebuild r clean c incremental I quiet q launchdebugger d";

typedef struct Parser {
    MxiProject *project;
    const MxContentManager *content;
    MxArena arena; // for whatever outlives its line
    MxiItemText item;
    MxText properties[MAX_PROPERTIES][2];
    int property_count, include_count;
    int depth, skipped_depth; // of $if; the second counts from the outermost that is false
} Parser;

static bool read_lines(Parser *parser, const char *path, MxBytes file);

static bool keep(Parser *parser, MxText text, MxText *kept) {
    *kept = (MxText){mx_arena_copy_text(&parser->arena, text), text.size};
    return kept->data != NULL;
}

// Splits at the first colon or equals sign.
static void split_option(MxText text, MxText *name, MxText *value) {
    size_t size = 0;
    while (size < text.size && text.data[size] != ':' && text.data[size] != '=') size++;
    size_t start = size < text.size ? size + 1 : size;
    *name = mx_text_trim((MxText){text.data, size});
    *value = mx_text_trim((MxText){text.data + start, text.size - start});
}

static MxText *find_property(Parser *parser, MxText name) {
    for (int i = 0; i < parser->property_count; i++) {
        if (mx_text_equals(name, parser->properties[i][0].data)) return parser->properties[i];
    }
    return NULL;
}

static bool set_property(Parser *parser, MxText text) {
    MxText name, value;
    split_option(text, &name, &value);
    MxText *property = find_property(parser, name);
    if (!property && parser->property_count == MAX_PROPERTIES)
        return mx_error_set_at(parser->item.project, parser->item.line, "more than %d properties", MAX_PROPERTIES);
    if (!property) property = parser->properties[parser->property_count++];
    return keep(parser, name, &property[0]) && keep(parser, value, &property[1]);
}

static bool is_true(Parser *parser, MxText condition) {
    MxText name, value;
    split_option(condition, &name, &value);
    const MxText *property = find_property(parser, name);
    return property && (value.size == 0 || mx_text_equals(value, property[1].data));
}

static bool read_directive(Parser *parser, MxText line) {
    MxText word;
    mx_text_next_word(&line, &word);
    if (mx_text_equals(word, "$set")) return parser->skipped_depth > 0 || set_property(parser, line);
    if (mx_text_equals(word, "$if")) {
        parser->depth++;
        parser->skipped_depth += parser->skipped_depth > 0 || !is_true(parser, line);
        return true;
    }
    if (!mx_text_equals(word, "$endif") || parser->depth == 0)
        return mx_error_set_at(parser->item.project, parser->item.line, "unexpected %.*s", MX_TEXT_ARGS(word));
    parser->depth--;
    parser->skipped_depth -= parser->skipped_depth > 0;
    return true;
}

// "source", or "source;name" for a file that goes by another name.
static bool add_item(Parser *parser, MxText value, bool is_copied) {
    MxiItemText copied = {.project = parser->item.project, .line = parser->item.line, .is_copied = true};
    MxiItemText *item = is_copied ? &copied : &parser->item;
    MxText link;
    mx_text_split(value, ';', &item->file, &link);
    if (link.size == 0) link = item->file;
    item->name = is_copied ? link : mxi_item_stem(link);
    return mxi_project_add_item(parser->project, item);
}

static bool include(Parser *parser, MxText name) {
    const char *outer = parser->item.project;
    if (++parser->include_count > MAX_INCLUDES)
        return mx_error_set_at(outer, parser->item.line, "more than %d files are included", MAX_INCLUDES);
    char *path = mxi_join_texts(mxi_directory_of(outer), name);
    MxBytes file = {0};
    bool ok = path && (mx_content_read_file(parser->content, path, &file) ||
                       mx_error_set_at(outer, parser->item.line, "%s", mx_error()));
    ok = ok && read_lines(parser, path, file);
    parser->item.project = outer;
    mx_bytes_free(&file);
    mx_free(path);
    return ok;
}

// The one-letter forms differ by their case.
static bool is_option(MxText name, const char *option, const char *letter) {
    return mx_text_equals_ignore_case(name, option) || mx_text_equals(name, letter);
}

static bool read_option(Parser *parser, MxText line) {
    MxiItemText *item = &parser->item;
    size_t prefix = line.size > 1 && line.data[0] == '-' && line.data[1] == '-' ? 2 : 1;
    MxText name, value;
    split_option((MxText){line.data + prefix, line.size - prefix}, &name, &value);
    if (is_option(name, "build", "b")) return add_item(parser, value, false);
    if (is_option(name, "copy", "copy")) return add_item(parser, value, true);
    if (is_option(name, "importer", "i")) return keep(parser, value, &item->importer);
    if (is_option(name, "define", "define")) return set_property(parser, value);
    if (is_option(name, "@", "@")) return include(parser, value);
    if (is_option(name, "processor", "p")) {
        item->parameter_count = 0;
        return keep(parser, value, &item->processor);
    }
    if (is_option(name, "processorParam", "P")) {
        if (!keep(parser, value, &value)) return false;
        split_option(value, &name, &value);
        return mxi_item_set_parameter(item, name, value);
    }
    if (!keep(parser, name, &name)) return false;
    if (!mxi_is_extension_among(name.data, IGNORED_OPTIONS))
        mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: the option /%s is ignored", item->project, item->line, name.data);
    return true;
}

static bool read_line(Parser *parser, MxText line) {
    if (line.data[0] == '$') return read_directive(parser, line);
    if (parser->skipped_depth > 0) return true;
    if (line.data[0] == '/' || line.data[0] == '-') return read_option(parser, line);
    return mx_error_set_at(parser->item.project, parser->item.line, "expected an option, such as /build:FILE");
}

static bool read_lines(Parser *parser, const char *path, MxBytes file) {
    MxLineReader reader = mx_line_reader_open(file, path, MAX_FILE_SIZE, MX_LINE_COMMENTS_WHOLE_LINE);
    parser->item.project = path;
    bool ok = true;
    for (MxText line; ok && mx_line_reader_next(&reader, &line);) {
        parser->item.line = reader.number;
        ok = read_line(parser, line);
    }
    return mx_line_reader_close(&reader) && ok;
}

bool mxi_project_read_mgcb(MxiProject *project, const MxContentManager *content, MxBytes file) {
    Parser parser = {.project = project, .content = content};
    bool ok = read_lines(&parser, project->view.path, file);
    mx_arena_free(&parser.arena);
    return ok && (parser.depth == 0 || mx_error_set_at(project->view.path, 0, "an $if has no $endif"));
}
