// Reading text the way people save it: lines, words, numbers in any locale, and UTF-8.
#ifndef MANX_CORE_TEXT_H
#define MANX_CORE_TEXT_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// A view of UTF-8 text that need not end in a zero byte.
typedef struct MxText {
    const char *data;
    size_t size;
} MxText;

// The arguments for printing an MxText with "%.*s".
#define MX_TEXT_ARGS(text) (int)(text).size, (text).data

// A view of a string. NULL gives an empty one.
MX_API MxText mx_text(const char *string);

// Whether the text is exactly `string`.
MX_API bool mx_text_equals(MxText text, const char *string);

// Whether the text is `string`, ignoring the case of ASCII letters.
MX_API bool mx_text_equals_ignore_case(MxText text, const char *string);

// Whether the text begins with `prefix`.
MX_API bool mx_text_starts_with(MxText text, const char *prefix);

// The text without white space (no-break spaces included) at either end.
MX_API MxText mx_text_trim(MxText text);

// Takes the next line off the front of `rest`, without its ending (LF, CRLF or CR). False when none is left.
MX_API bool mx_text_next_line(MxText *rest, MxText *line);

// Takes the next run of characters other than white space off the front of `rest`. False when none is left.
MX_API bool mx_text_next_word(MxText *rest, MxText *word);

// Splits at the first `separator`; either output may be NULL. If there is none, returns false with all of the text
// `before` and nothing `after`.
MX_API bool mx_text_split(MxText text, char separator, MxText *before, MxText *after);

// Parse the whole text as a decimal number, with a point for fractions whatever the locale. They return false, and set
// neither `value` nor mx_error(), if it is anything else or is out of range; infinities and NaN are refused.
MX_API bool mx_text_parse_int(MxText text, int *value);
MX_API bool mx_text_parse_int64(MxText text, int64_t *value);
MX_API bool mx_text_parse_uint64(MxText text, uint64_t *value);
MX_API bool mx_text_parse_float(MxText text, float *value);
MX_API bool mx_text_parse_double(MxText text, double *value);

// The value of a hexadecimal digit in either letter case, from 0 to 15; -1 for any other character.
MX_API int mx_hex_digit_value(char digit);

// A number as a string, returned by value.
typedef struct MxNumberString {
    char string[32];
} MxNumberString;

// A short decimal form that parses back to exactly `value`, with a point whatever the locale.
MX_API MxNumberString mx_format_float(float value);
MX_API MxNumberString mx_format_double(double value);

// Turns a text file's bytes into a zero-terminated UTF-8 string; release it with mx_free. Drops a byte-order mark and
// converts UTF-16. Other text that is not valid UTF-8 is read as Windows-1252, with a warning that gives `name` (which
// may be NULL) and the line. Returns NULL, with an error that begins with `name`, for binary data.
MX_API char *mx_text_decode(MxBytes bytes, const char *name);

typedef enum MxLetterCase {
    MX_LETTER_CASE_LOWER,
    MX_LETTER_CASE_UPPER,
    MX_LETTER_CASE_SNAKE,  // max_speed. Words begin after a space, an underscore or a hyphen, and at a capital
    MX_LETTER_CASE_CAMEL,  // maxSpeed
    MX_LETTER_CASE_PASCAL, // MaxSpeed
} MxLetterCase;

// A copy in another case, whatever the locale; release it with mx_free. NULL on failure. It knows the letters of
// Latin-1, Latin Extended-A (but for Turkish's two), Romanian, modern Greek and Slavic Cyrillic, and copies any others.
MX_API char *mx_text_convert_case(MxText text, MxLetterCase letter_case);

// What an invalid UTF-8 sequence decodes to.
#define MX_REPLACEMENT_CHARACTER 0xFFFDu

// Takes the next character off the front of `rest`. False when none is left.
MX_API bool mx_text_next_codepoint(MxText *rest, uint32_t *codepoint);

// Whether the text is well-formed UTF-8.
MX_API bool mx_text_is_utf8(MxText text);

// Writes a character as UTF-8, with no zero after it, and returns its length: 1 to 4.
MX_API int mx_utf8_encode(uint32_t codepoint, char bytes[4]);

MX_END_DECLS

#endif
