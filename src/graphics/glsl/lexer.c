#include "graphics/glsl/preprocessor.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c) {
    return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static size_t number_length(const char *text) {
    bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    size_t length = 1;
    for (;; length++) {
        char c = text[length], previous = text[length - 1];
        bool is_exponents_sign = (c == '+' || c == '-') && (previous == 'e' || previous == 'E') && !is_hexadecimal;
        if (!is_name_character(c) && c != '.' && !is_exponents_sign) return length;
    }
}

// One that is not closed ends with its line.
static size_t string_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '\n' && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
    return length + (text[length] == '"');
}

static size_t token_length(const char *text) {
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) return number_length(text);
    size_t length = 0;
    while (is_name_character(text[length])) length++;
    if (length > 0) return length;
    bool is_doubled = text[1] == text[0] && strchr("<>+-&|^#", text[0]);
    if (is_doubled) return (text[0] == '<' || text[0] == '>') && text[2] == '=' ? 3 : 2;
    return text[1] == '=' && strchr("<>=!+-*/%&|^", text[0]) ? 2 : 1;
}

// Stops at a token, or at the end of the line.
static const char *skip_space(MxiGlslUnit *unit, const char *text) {
    for (;;) {
        if (text[0] == '\\' && text[1] == '\n') {
            unit->line++;
            text += 2;
        } else if (text[0] == '/' && text[1] == '/') {
            text += strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*') {
            for (text += 2; *text && !(text[0] == '*' && text[1] == '/'); text++) unit->line += *text == '\n';
            if (*text) text += 2;
        } else if (*text && *text != '\n' && (unsigned char)*text <= ' ') {
            text++;
        } else {
            return text;
        }
    }
}

void mxi_glsl_read_line(MxiGlslUnit *unit, const char **rest, MxiGlslTokens *tokens) {
    const char *text = *rest;
    unit->line++;
    while (!unit->has_failed) {
        const char *start = skip_space(unit, text);
        bool follows_space = start != text;
        text = start;
        if (*text == '\0' || *text == '\n') break;
        text += *text == '"' && unit->obey_for_file ? string_length(text) : token_length(text);
        MxiGlslWord *word = mxi_glsl_word(unit, (MxText){start, (size_t)(text - start)});
        mxi_glsl_push(unit, tokens, (MxiGlslToken){.word = word, .line = unit->line, .follows_space = follows_space});
    }
    *rest = text + (*text == '\n');
}
