// Reads a text file a line at a time, and puts the file and the line's number in its errors.
#ifndef MANX_CORE_LINE_READER_H
#define MANX_CORE_LINE_READER_H

#include <manx/core/text.h>

MX_BEGIN_DECLS

// What a `#` means. With either kind of comment, lines are trimmed and blank ones are left out.
typedef enum MxLineComments {
    MX_LINE_COMMENTS_NONE,       // nothing: every line is given as it is
    MX_LINE_COMMENTS_WHOLE_LINE, // a line that starts with one is left out
    MX_LINE_COMMENTS_ANYWHERE,   // it and the rest of its line are left out
} MxLineComments;

// The first failure sets `failed` and mx_error() ("name:12: cause"), and no line is given after it.
typedef struct MxLineReader {
    const char *name;        // of the file, for errors; not copied, and may be NULL
    MxLineComments comments; // may be changed between lines
    int number;              // of the last line given, from 1
    bool failed;
    MxText rest;
    char *decoded; // what mx_line_reader_open has allocated
} MxLineReader;

// A reader of text that is UTF-8 already, and must outlast it.
MX_API MxLineReader mx_line_reader(MxText text, const char *name, MxLineComments comments);

// A reader of a file's bytes, which it decodes as mx_text_decode does; close it whatever happens. It starts out failed
// if they are not text, or are more than `max_size`.
MX_API MxLineReader mx_line_reader_open(MxBytes file, const char *name, size_t max_size, MxLineComments comments);

// Gives the next line, without its ending. It lasts until the reader is closed. False at the end, or after a failure.
MX_API bool mx_line_reader_next(MxLineReader *reader, MxText *line);

// Fails the reader at the last line given, unless it has already failed. mx_error() may be an argument. Returns false.
MX_API bool mx_line_reader_fail(MxLineReader *reader, const char *format, ...) MX_PRINTF(2, 3);

// Releases the text. False if the reader has failed.
MX_API bool mx_line_reader_close(MxLineReader *reader);

MX_END_DECLS

#endif
