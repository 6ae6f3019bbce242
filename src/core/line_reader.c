#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/memory.h>

#include <stdarg.h>
#include <stdio.h>

MxLineReader mx_line_reader(MxText text, const char *name, MxLineComments comments) {
    return (MxLineReader){.name = name, .comments = comments, .rest = text};
}

MxLineReader mx_line_reader_open(MxBytes file, const char *name, size_t max_size, MxLineComments comments) {
    char *text = file.size <= max_size ? mx_text_decode(file, name) : NULL;
    if (file.size > max_size) mx_error_set_at(name, 0, "larger than the limit of %zu bytes", max_size);
    return (MxLineReader){.name = name, .comments = comments, .failed = !text, .rest = mx_text(text), .decoded = text};
}

bool mx_line_reader_next(MxLineReader *reader, MxText *line) {
    if (!MX_NOT_NULL(reader)) return false;
    while (!reader->failed && mx_text_next_line(&reader->rest, line)) {
        reader->number++;
        if (reader->comments == MX_LINE_COMMENTS_NONE) return true;
        if (reader->comments == MX_LINE_COMMENTS_ANYWHERE) mx_text_split(*line, '#', line, NULL);
        *line = mx_text_trim(*line);
        if (line->size > 0 && line->data[0] != '#') return true;
    }
    return false;
}

bool mx_line_reader_fail(MxLineReader *reader, const char *format, ...) {
    if (!MX_NOT_NULL(reader) || !MX_NOT_NULL(format) || reader->failed) return false;
    reader->failed = true;
    char cause[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mx_error_set_at(reader->name, reader->number, "%s", cause);
}

bool mx_line_reader_close(MxLineReader *reader) {
    if (!MX_NOT_NULL(reader)) return false;
    mx_free(reader->decoded);
    reader->decoded = NULL;
    reader->rest = (MxText){0};
    return !reader->failed;
}
