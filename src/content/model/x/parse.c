// The four encodings of an X file: text or binary tokens, either of which may be compressed.
#include "content/model/x/x.h"

#include <string.h>

enum {
    HEADER_SIZE = 16,
    FORMAT_OFFSET = 8,
    FLOAT_SIZE_OFFSET = 12,
    GUID_SIZE = 16,
};

typedef enum Token {
    TOKEN_NAME = 1,
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_GUID = 5,
    TOKEN_INTEGER_LIST = 6,
    TOKEN_FLOAT_LIST = 7,
    TOKEN_OPENING_BRACE = 10,
    TOKEN_CLOSING_BRACE = 11,
    TOKEN_TEMPLATE = 31,
    TOKEN_LAST = 52,
} Token;

// What the two kinds of token have in common. Commas and semicolons say nothing that a record's type does not, and
// exporters disagree about them, so they are ignored.
typedef struct Parser {
    MxiRecordWriter writer;
    size_t place;
    MxText type, name; // of the record whose brace is awaited
    bool is_in_template;
} Parser;

static bool is_in_reference(const Parser *parser) {
    return parser->writer.depth > 0 && parser->writer.current->type.size == 0;
}

// Some exporters write names with spaces in them.
static void on_name(Parser *parser, MxText word) {
    if (parser->is_in_template) return;
    MxText *name = is_in_reference(parser) ? &parser->writer.current->name
                   : parser->type.size > 0 ? &parser->name
                                           : &parser->type;
    bool is_joined = name->size > 0 && parser->writer.source->is_text;
    *name = is_joined ? (MxText){name->data, (size_t)(word.data + word.size - name->data)} : word;
}

static void on_opening_brace(Parser *parser) {
    if (mx_text_equals_ignore_case(parser->type, "template")) parser->is_in_template = true;
    if (!parser->is_in_template) mxi_records_open(&parser->writer, parser->type, parser->name, parser->place);
    parser->type = parser->name = mx_text("");
}

static void refuse_stray_name(const Parser *parser) {
    enum {
        MOST_SHOWN = 40
    };
    MxText word = {parser->type.data, parser->type.size < MOST_SHOWN ? parser->type.size : MOST_SHOWN};
    if (word.size == 0) return;
    mxi_source_fail(parser->writer.source, parser->place, "\"%.*s\" is not a number, and no brace follows it",
                    MX_TEXT_ARGS(word));
}

// Exporters that write one brace too many at the end are common, and Direct3D accepts their files.
static void on_closing_brace(Parser *parser) {
    refuse_stray_name(parser);
    if (!parser->is_in_template && parser->writer.depth > 0) mxi_records_close(&parser->writer, parser->place);
    parser->is_in_template = false;
}

static const char *read_quoted(Parser *parser, const char *start) {
    size_t size = strcspn(start, "\"\r\n");
    char *string = mxi_source_scratch(parser->writer.source, size, 1), *to = string;
    if (start[size] != '"') mxi_source_fail(parser->writer.source, parser->place, "a string has no closing quote");
    if (parser->writer.source->failed) return start;
    for (size_t i = 0; i < size; i++) {
        *to++ = start[i];
        i += start[i] == '\\' && start[i + 1] == '\\';
    }
    mxi_records_add_string(&parser->writer, (MxText){string, (size_t)(to - string)});
    return start + size + 1;
}

static const char *read_word(Parser *parser, const char *start) {
    MxText word = {start, strcspn(start, " \t\r\n{};,\"<")};
    for (size_t i = 1; i + 1 < word.size; i++) {
        if (start[i] == '/' && start[i + 1] == '/') word.size = i;
    }
    bool may_be_number = !parser->is_in_template && parser->type.size == 0 && !is_in_reference(parser);
    if (!may_be_number || !mxi_records_add_word(&parser->writer, word)) on_name(parser, word);
    return start + word.size;
}

static void parse_text(Parser *parser, const char *at) {
    const char END_OF_DOS_FILE = 0x1A;
    parser->place = 1;
    while (!parser->writer.source->failed && *at && *at != END_OF_DOS_FILE) {
        if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
            at += strcspn(at, "\r\n");
        } else if (*at == '<') {
            at += strcspn(at, ">\r\n");
            at += *at == '>';
        } else if (*at == '"') {
            at = read_quoted(parser, at + 1);
        } else if (!strchr(" \t\r\n{};,", *at)) {
            at = read_word(parser, at);
        } else {
            if (*at == '{') on_opening_brace(parser);
            if (*at == '}') on_closing_brace(parser);
            if (*at == ';') refuse_stray_name(parser);
            parser->place += *at == '\n' || (*at == '\r' && at[1] != '\n');
            at++;
        }
    }
}

static MxText read_counted_text(MxByteReader *reader) {
    MxBytes bytes = mx_byte_reader_bytes(reader, mx_byte_reader_u32(reader));
    return (MxText){(const char *)bytes.data, bytes.size};
}

static void read_list(Parser *parser, MxByteReader *reader, uint32_t count, size_t float_size) {
    if (!mx_byte_reader_require(reader, count, float_size ? float_size : sizeof(uint32_t))) return;
    for (uint32_t i = 0; i < count && !parser->writer.source->failed; i++) {
        double number = float_size == 0               ? (double)mx_byte_reader_u32(reader)
                        : float_size == sizeof(float) ? (double)mx_byte_reader_f32(reader)
                                                      : mx_byte_reader_f64(reader);
        if (!parser->is_in_template) mxi_records_add_number(&parser->writer, number);
    }
}

static void parse_binary(Parser *parser, MxBytes bytes, size_t float_size) {
    MxiSource *source = parser->writer.source;
    MxByteReader reader = mx_byte_reader(bytes, source->path);
    mx_byte_reader_seek(&reader, HEADER_SIZE);
    while (!source->failed && mx_byte_reader_remaining(&reader) >= sizeof(uint16_t)) {
        parser->place = reader.position;
        uint16_t token = mx_byte_reader_u16(&reader);
        switch (token) {
        case TOKEN_NAME: on_name(parser, read_counted_text(&reader)); break;
        case TOKEN_STRING: mxi_records_add_string(&parser->writer, read_counted_text(&reader)); break;
        case TOKEN_INTEGER: read_list(parser, &reader, 1, 0); break;
        case TOKEN_GUID: mx_byte_reader_bytes(&reader, GUID_SIZE); break;
        case TOKEN_INTEGER_LIST: read_list(parser, &reader, mx_byte_reader_u32(&reader), 0); break;
        case TOKEN_FLOAT_LIST: read_list(parser, &reader, mx_byte_reader_u32(&reader), float_size); break;
        case TOKEN_OPENING_BRACE: on_opening_brace(parser); break;
        case TOKEN_CLOSING_BRACE: on_closing_brace(parser); break;
        case TOKEN_TEMPLATE: parser->is_in_template = true; break;
        default:
            if (token > TOKEN_LAST) mxi_source_fail(source, parser->place, "%u is not a token", token);
        }
    }
    source->failed |= reader.failed;
}

// MSZIP: blocks of deflated data, each of which may refer to those before it. The result has the header too.
static MxBytes expand(MxiSource *source, MxBytes file) {
    const uint16_t SIGNATURE = 'C' | 'K' << 8;
    MxByteReader reader = mx_byte_reader(file, source->path);
    mx_byte_reader_seek(&reader, HEADER_SIZE);
    size_t size = mx_byte_reader_u32(&reader), done = HEADER_SIZE;
    uint8_t *bytes = reader.failed ? NULL : mxi_source_scratch(source, size > done ? size : done, 1);
    if (bytes) memcpy(bytes, file.data, HEADER_SIZE);
    while (bytes && done < size && !reader.failed && !source->failed) {
        size_t place = reader.position, expanded = mx_byte_reader_u16(&reader), packed = mx_byte_reader_u16(&reader);
        if (mx_byte_reader_u16(&reader) != SIGNATURE || packed < sizeof SIGNATURE || expanded == 0 ||
            expanded > size - done) {
            mx_byte_reader_fail(&reader, "a compressed block has a damaged header");
        }
        MxBytes block = mx_byte_reader_bytes(&reader, packed - sizeof SIGNATURE);
        if (!reader.failed) mxi_records_inflate(source, place, block, true, bytes + done, expanded, done - HEADER_SIZE);
        done += expanded;
    }
    source->failed |= reader.failed;
    return mx_bytes(bytes, done);
}

static bool has_field(MxBytes file, size_t offset, const char *text) {
    return file.size >= HEADER_SIZE && memcmp(file.data + offset, text, strlen(text)) == 0;
}

static void parse_as_text(Parser *parser, MxBytes file) {
    MxiSource *source = parser->writer.source;
    while (has_field(file, 0, "xof ") && file.size > HEADER_SIZE && file.data[file.size - 1] == 0) file.size--;
    const char *text = mxi_records_decode_text(source, file);
    if (!text) return;
    file = mx_bytes(text, strlen(text));
    if (!has_field(file, 0, "xof ")) {
        mxi_source_fail(source, 0, "not an X file: it does not begin with \"xof \"");
    } else if (!has_field(file, FORMAT_OFFSET, "txt") && !has_field(file, FORMAT_OFFSET, "tzip")) {
        mxi_source_fail(source, 0, "its encoding is not txt, bin, tzip or bzip");
    } else {
        parse_text(parser, text + HEADER_SIZE);
    }
}

const MxiSourceRecord *mxi_x_parse(MxiSource *source, MxBytes file) {
    Parser parser = {.type = mx_text(""), .name = mx_text("")};
    bool is_binary = has_field(file, FORMAT_OFFSET, "bin") || has_field(file, FORMAT_OFFSET, "bzip");
    if (has_field(file, FORMAT_OFFSET + 1, "zip")) file = expand(source, file);
    if (!mxi_records_begin(&parser.writer, source)) return NULL;
    if (is_binary) {
        parse_binary(&parser, file, has_field(file, FLOAT_SIZE_OFFSET, "0064") ? sizeof(double) : sizeof(float));
    } else {
        parse_as_text(&parser, file);
    }
    refuse_stray_name(&parser);
    return mxi_records_end(&parser.writer, parser.place);
}
