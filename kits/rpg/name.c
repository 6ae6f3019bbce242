#include "name.h"

#include <manx/core/error.h>

#include <string.h>

bool mxi_name_fold(MxText text, Name *name) {
    if (text.size == 0 || text.size >= sizeof name->string) return false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        name->string[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    name->string[text.size] = '\0';
    return true;
}

bool mxi_name_parse(MxText text, const char *what, Name *name) {
    text = mx_text_trim(text);
    if (text.size == 0) return mx_error_set("the %s is missing", what);
    if (!mxi_name_fold(text, name)) return mx_error_set("the %s is longer than %d bytes", what, MX_RPG_NAME_SIZE - 1);
    for (const char *c = name->string; *c; c++) {
        if ((unsigned char)*c >= 0x80 || (*c >= 'a' && *c <= 'z') || strchr("0123456789_-./#", *c)) continue;
        return mx_error_set("the %s \"%.*s\" should be one word of letters, digits and _ - .", what,
                            MX_TEXT_ARGS(text));
    }
    return true;
}

bool mxi_take_keyword(MxText *rest, const char *keyword) {
    MxText after = *rest, word;
    if (!mx_text_next_word(&after, &word) || !mx_text_equals_ignore_case(word, keyword)) return false;
    *rest = after;
    return true;
}

MxText mxi_text_after(MxText text, size_t count) {
    return mx_text_trim((MxText){text.data + count, text.size - count});
}

bool mxi_error_place(const char *file, int line) {
    return mx_error_set_at(file, line, "%s", mx_error());
}
