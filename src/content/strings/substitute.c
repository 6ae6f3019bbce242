#include <manx/content/string_table.h>
#include <manx/core.h>

#include <string.h>

// Takes a placeholder, a doubled brace or a run of plain text off the pattern, and gives what it stands for.
static MxText take_piece(const char **pattern, const char *const *values, int count) {
    const char *at = *pattern;
    size_t digits = at[0] == '{' ? strspn(at + 1, "0123456789") : 0;
    int index;
    if (digits > 0 && at[digits + 1] == '}' && mx_text_parse_int((MxText){at + 1, digits}, &index) && index < count) {
        *pattern += digits + 2;
        return mx_text(values[index]);
    }
    bool is_doubled = (at[0] == '{' || at[0] == '}') && at[1] == at[0];
    size_t size = is_doubled ? 1 : 1 + strcspn(at + 1, "{}");
    *pattern += size + is_doubled;
    return (MxText){at, size};
}

const char *mx_string_substitute(const char *pattern, const char *const *values, int count, char *buffer,
                                 size_t capacity) {
    if (!MX_NOT_NULL(pattern) || !MX_NOT_NULL(buffer)) return NULL;
    if (capacity == 0) return "";
    size_t used = 0;
    for (bool fits = true; fits && *pattern;) {
        MxText piece = take_piece(&pattern, values, count);
        fits = piece.size < capacity - used;
        if (!fits) piece.size = capacity - used - 1;
        while (!fits && piece.size > 0 && (piece.data[piece.size] & 0xC0) == 0x80) piece.size--;
        if (piece.size > 0) memcpy(buffer + used, piece.data, piece.size);
        used += piece.size;
    }
    buffer[used] = '\0';
    return buffer;
}
