// An ASCII FBX file. A record is "Type: value, value" and perhaps braces around its children; its values may go on for
// many lines, so it ends only where the next begins.
#include "content/model/fbx/fbx.h"

#include <string.h>

typedef struct Parser {
    MxiRecordWriter writer;
    size_t line;
    bool is_in_values; // of a record that has no brace yet
} Parser;

static void end_values(Parser *parser) {
    if (parser->is_in_values) mxi_records_close(&parser->writer, parser->line);
    parser->is_in_values = false;
}

static void refuse(const Parser *parser, MxText text) {
    enum {
        MOST_SHOWN = 40
    };
    if (text.size > MOST_SHOWN) text.size = MOST_SHOWN;
    mxi_source_fail(parser->writer.source, parser->line, "\"%.*s\" does not belong here in an FBX file",
                    MX_TEXT_ARGS(text));
}

// Version 7 writes an array as "Type: *3 { a: 1,2,3 }". Its numbers go to the outer record, as in a binary file.
static void on_type(Parser *parser, MxText type) {
    end_values(parser);
    if (mx_text_equals(type, "a") && parser->writer.depth > 0) return;
    mxi_records_open(&parser->writer, type, mx_text(""), parser->line);
    parser->is_in_values = true;
}

// A lone letter is a flag, which a binary file holds as its code.
static void on_value(Parser *parser, MxText word) {
    char first = word.data[0];
    bool is_letter = (first >= 'A' && first <= 'Z') || (first >= 'a' && first <= 'z');
    if (parser->writer.depth == 0) {
        refuse(parser, word);
    } else if (is_letter && word.size == 1) {
        mxi_records_add_number(&parser->writer, first);
    } else if (first != '*' && !mxi_records_add_word(&parser->writer, word)) {
        if (!is_letter) refuse(parser, word);
        mxi_records_add_string(&parser->writer, word);
    }
}

static const char *read_word(Parser *parser, const char *start) {
    MxText word = {start, 1 + strcspn(start + 1, " \t\r\n{},:;\"")};
    const char *end = start + word.size + strspn(start + word.size, " \t");
    (*end == ':' ? on_type : on_value)(parser, word);
    return end + (*end == ':');
}

static const char *read_quoted(Parser *parser, const char *start) {
    size_t size = strcspn(start, "\"");
    if (!start[size]) mxi_source_fail(parser->writer.source, parser->line, "a string has no closing quote");
    for (size_t i = 0; i < size; i++) parser->line += start[i] == '\n';
    mxi_records_add_string(&parser->writer, (MxText){start, size});
    return start + size + (start[size] != 0);
}

static void on_punctuation(Parser *parser, const char *at) {
    if (*at == '{') {
        if (!parser->is_in_values) refuse(parser, mx_text("{"));
        parser->is_in_values = false;
    } else if (*at == '}') {
        end_values(parser);
        mxi_records_close(&parser->writer, parser->line);
    }
    parser->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
}

const MxiSourceRecord *mxi_fbx_parse_ascii(MxiSource *source, MxBytes file) {
    const char END_OF_DOS_FILE = 0x1A;
    Parser parser = {.line = 1};
    const char *at = mxi_records_decode_text(source, file);
    if (!at || !mxi_records_begin(&parser.writer, source)) return NULL;
    while (*at && *at != END_OF_DOS_FILE && !source->failed) {
        if (*at == ';') {
            at += strcspn(at, "\r\n");
        } else if (*at == '"') {
            at = read_quoted(&parser, at + 1);
        } else if (strchr(", \t\r\n{}", *at)) {
            on_punctuation(&parser, at++);
        } else {
            at = read_word(&parser, at);
        }
    }
    end_values(&parser);
    return mxi_records_end(&parser.writer, parser.line);
}
