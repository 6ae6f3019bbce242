#include <manx/core/error.h>
#include <manx/core/text.h>

#include <string.h>

static MxText skip(MxText text, size_t count) {
    return count > 0 ? (MxText){text.data + count, text.size - count} : text;
}

// The length of the white-space character that the text starts with, or 0.
static size_t leading_space(MxText text) {
    if (text.size == 0) return 0;
    if (text.data[0] == ' ' || (text.data[0] >= '\t' && text.data[0] <= '\r')) return 1;
    return text.size >= 2 && memcmp(text.data, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static size_t trailing_space(MxText text) {
    for (size_t length = 1; length <= 2 && length <= text.size; length++) {
        if (leading_space(skip(text, text.size - length)) == length) return length;
    }
    return 0;
}

static MxText trim_start(MxText text) {
    for (size_t length; (length = leading_space(text)) > 0;) text = skip(text, length);
    return text;
}

static int ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

MxText mx_text(const char *string) {
    return string ? (MxText){string, strlen(string)} : (MxText){"", 0};
}

bool mx_text_equals(MxText text, const char *string) {
    if (!MX_NOT_NULL(string)) return false;
    return strlen(string) == text.size && (text.size == 0 || memcmp(text.data, string, text.size) == 0);
}

bool mx_text_equals_ignore_case(MxText text, const char *string) {
    if (!MX_NOT_NULL(string)) return false;
    for (size_t i = 0; i < text.size; i++) {
        if (!string[i] || ascii_lower(text.data[i]) != ascii_lower(string[i])) return false;
    }
    return string[text.size] == '\0';
}

bool mx_text_starts_with(MxText text, const char *prefix) {
    return MX_NOT_NULL(prefix) && mx_bytes_starts_with(mx_bytes(text.data, text.size), prefix);
}

MxText mx_text_trim(MxText text) {
    text = trim_start(text);
    for (size_t length; (length = trailing_space(text)) > 0;) text.size -= length;
    return text;
}

bool mx_text_next_line(MxText *rest, MxText *line) {
    if (!MX_NOT_NULL(rest)) return false;
    if (rest->size == 0) return false;
    size_t end = 0;
    while (end < rest->size && rest->data[end] != '\n' && rest->data[end] != '\r') end++;
    *line = (MxText){rest->data, end};
    if (end < rest->size && rest->data[end] == '\r') end++;
    if (end < rest->size && rest->data[end] == '\n') end++;
    *rest = skip(*rest, end);
    return true;
}

bool mx_text_next_word(MxText *rest, MxText *word) {
    if (!MX_NOT_NULL(rest)) return false;
    *rest = trim_start(*rest);
    *word = (MxText){rest->data, 0};
    while (rest->size > 0 && leading_space(*rest) == 0) {
        *rest = skip(*rest, 1);
        word->size++;
    }
    return word->size > 0;
}

bool mx_text_split(MxText text, char separator, MxText *before, MxText *after) {
    const char *found = text.size > 0 ? memchr(text.data, separator, text.size) : NULL;
    size_t length = found ? (size_t)(found - text.data) : text.size;
    if (before) *before = (MxText){text.data, length};
    if (after) *after = skip(text, found ? length + 1 : length);
    return found != NULL;
}
