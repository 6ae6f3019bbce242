#include <manx/core/error.h>
#include <manx/core/json_writer.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_DEPTH = 32
};

struct MxJsonWriter {
    char *text;
    int length, capacity;
    bool is_array[MAX_DEPTH + 1];
    int depth; // 0 in the outer object
    bool needs_comma, finished;
    char failure[128]; // the first one, kept because a state callback goes on after it
};

static void fail(MxJsonWriter *writer, const char *cause) {
    if (!writer->failure[0]) snprintf(writer->failure, sizeof writer->failure, "%s", cause);
}

static void append(MxJsonWriter *writer, const char *text) {
    int length = (int)strlen(text);
    if (!MX_ARRAY_RESERVE(writer->text, writer->capacity, writer->length + length + 1)) {
        fail(writer, mx_error());
        return;
    }
    memcpy(writer->text + writer->length, text, (size_t)length + 1);
    writer->length += length;
}

static void append_quoted(MxJsonWriter *writer, const char *string) {
    append(writer, "\"");
    MxText rest = mx_text(string);
    for (uint32_t codepoint; mx_text_next_codepoint(&rest, &codepoint);) {
        char piece[8] = {0};
        if (codepoint == '"' || codepoint == '\\') {
            snprintf(piece, sizeof piece, "\\%c", (char)codepoint);
        } else if (codepoint < 0x20) {
            snprintf(piece, sizeof piece, "\\u%04x", (unsigned)codepoint);
        } else {
            mx_utf8_encode(codepoint, piece);
        }
        append(writer, piece);
    }
    append(writer, "\"");
}

// Writes what comes before a value, then `text`, which is the value or its start.
static void add(MxJsonWriter *writer, const char *key, const char *text) {
    if (writer->finished) fail(writer, "a value was added after mx_json_writer_finish");
    if (writer->is_array[writer->depth] && key) fail(writer, "a value in an array takes no key");
    if (!writer->is_array[writer->depth] && !key) fail(writer, "a value in an object needs a key");
    if (writer->needs_comma) append(writer, ", ");
    if (key) {
        append_quoted(writer, key);
        append(writer, ": ");
    }
    append(writer, text);
    writer->needs_comma = true;
}

static void begin(MxJsonWriter *writer, const char *key, bool is_array) {
    if (writer->depth == MAX_DEPTH) {
        fail(writer, "nested more than 32 deep");
        return;
    }
    add(writer, key, is_array ? "[" : "{");
    writer->is_array[++writer->depth] = is_array;
    writer->needs_comma = false;
}

MxJsonWriter *mx_json_writer_create(void) {
    MxJsonWriter *writer = mx_alloc(1, sizeof *writer);
    if (writer) append(writer, "{");
    return writer;
}

void mx_json_writer_destroy(MxJsonWriter *writer) {
    if (writer) mx_free(writer->text);
    mx_free(writer);
}

const char *mx_json_writer_finish(MxJsonWriter *writer) {
    if (!MX_NOT_NULL(writer)) return NULL;
    if (writer->depth > 0) fail(writer, "an object or array lacks its mx_json_end");
    if (!writer->finished) append(writer, "}\n");
    writer->finished = true;
    if (!writer->failure[0]) return writer->text;
    mx_error_set("writing JSON: %s", writer->failure);
    return NULL;
}

void mx_json_write_bool(MxJsonWriter *writer, const char *key, bool value) {
    if (!MX_NOT_NULL(writer)) return;
    add(writer, key, value ? "true" : "false");
}

void mx_json_write_int(MxJsonWriter *writer, const char *key, int64_t value) {
    if (!MX_NOT_NULL(writer)) return;
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    add(writer, key, text);
}

void mx_json_write_float(MxJsonWriter *writer, const char *key, float value) {
    if (!MX_NOT_NULL(writer)) return;
    MxNumberString number = mx_format_float(value);
    add(writer, key, isfinite(value) ? number.string : "null");
}

void mx_json_write_double(MxJsonWriter *writer, const char *key, double value) {
    if (!MX_NOT_NULL(writer)) return;
    MxNumberString number = mx_format_double(value);
    add(writer, key, isfinite(value) ? number.string : "null");
}

void mx_json_write_string(MxJsonWriter *writer, const char *key, const char *value) {
    if (!MX_NOT_NULL(writer)) return;
    add(writer, key, value ? "" : "null");
    if (value) append_quoted(writer, value);
}

void mx_json_write_floats(MxJsonWriter *writer, const char *key, const float *values, int count) {
    if (!MX_NOT_NULL(writer)) return;
    mx_json_begin_array(writer, key);
    for (int i = 0; i < count; i++) mx_json_write_float(writer, NULL, values[i]);
    mx_json_end(writer);
}

void mx_json_begin_object(MxJsonWriter *writer, const char *key) {
    if (!MX_NOT_NULL(writer)) return;
    begin(writer, key, false);
}

void mx_json_begin_array(MxJsonWriter *writer, const char *key) {
    if (!MX_NOT_NULL(writer)) return;
    begin(writer, key, true);
}

void mx_json_end(MxJsonWriter *writer) {
    if (!MX_NOT_NULL(writer)) return;
    if (writer->depth == 0) {
        fail(writer, "mx_json_end with no object or array open");
        return;
    }
    append(writer, writer->is_array[writer->depth--] ? "]" : "}");
    writer->needs_comma = true;
}
