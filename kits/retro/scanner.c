#include "scanner.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    MAX_TEXT_SIZE = 96 << 20,
    MAX_SHOWN = 40
};

char *mxi_retro_decode_text(MxBytes bytes, const char *place) {
    if (bytes.size > MAX_TEXT_SIZE) {
        mx_error_set_at(place, 0, "more than %d bytes of text", MAX_TEXT_SIZE);
        return NULL;
    }
    // Some tools end the lump with a zero, as a C string. In UTF-16 a last zero is part of a character.
    while (bytes.size > 0 && bytes.data[bytes.size - 1] == 0 && bytes.data[0] < 0xFE) bytes.size--;
    return mx_text_decode(bytes, place);
}

static void advance(Scanner *scanner) {
    char passed = *scanner->next++;
    if (passed == '\n' || (passed == '\r' && *scanner->next != '\n')) scanner->line++;
}

static void skip_space(Scanner *scanner) {
    for (;;) {
        const char *at = scanner->next;
        if (*at && (unsigned char)*at <= ' ') {
            advance(scanner);
        } else if (strncmp(at, "\xC2\xA0", 2) == 0) { // a no-break space
            scanner->next += 2;
        } else if (at[0] == '/' && at[1] == '/') {
            scanner->next += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            scanner->next += 2;
            while (*scanner->next && (scanner->next[0] != '*' || scanner->next[1] != '/')) advance(scanner);
            if (*scanner->next) scanner->next += 2;
        } else {
            return;
        }
    }
}

static bool is_word_letter(char letter) {
    return (letter >= '0' && letter <= '9') || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') || letter == '_' ||
           letter == '.' || letter == '+' || letter == '-';
}

Token mxi_retro_next_token(Scanner *scanner) {
    skip_space(scanner);
    const char *start = scanner->next;
    if (!*start) return (Token){TOKEN_END, {start, 0}};
    scanner->next++;
    if (*start == '"') {
        for (; *scanner->next != '"'; advance(scanner)) {
            if (*scanner->next == '\\') scanner->next++;
            if (!*scanner->next) return (Token){TOKEN_END, {start, 0}};
        }
        return (Token){TOKEN_STRING, {start + 1, (size_t)(scanner->next++ - start - 1)}};
    }
    bool is_word = is_word_letter(*start);
    while (is_word ? is_word_letter(*scanner->next) : (*scanner->next & 0xC0) == 0x80) scanner->next++;
    return (Token){is_word ? TOKEN_WORD : TOKEN_MARK, {start, (size_t)(scanner->next - start)}};
}

static bool ends_keyword(const char *at) {
    return (unsigned char)*at <= ' ' || strchr("{}();\"'", *at) || strncmp(at, "//", 2) == 0 ||
           strncmp(at, "/*", 2) == 0 || strncmp(at, "\xC2\xA0", 2) == 0;
}

Token mxi_retro_next_value(Scanner *scanner) {
    skip_space(scanner);
    const char *start = scanner->next;
    while (!ends_keyword(scanner->next)) scanner->next++;
    size_t size = (size_t)(scanner->next - start);
    return size > 0 ? (Token){TOKEN_WORD, {start, size}} : mxi_retro_next_token(scanner);
}

bool mxi_retro_fail_expecting(const Scanner *scanner, const char *expected, Token found) {
    if (found.kind == TOKEN_END)
        return mx_error_set_at(scanner->place, scanner->line, "truncated: the text ends where %s should be", expected);
    if (found.text.size > MAX_SHOWN) found.text.size = MAX_SHOWN;
    return mx_error_set_at(scanner->place, scanner->line, "expected %s, not \"%.*s\"", expected,
                           MX_TEXT_ARGS(found.text));
}

void mxi_retro_copy_token(char *to, size_t size, Token token) {
    size_t length = 0, at = 0;
    for (; at < token.text.size && length + 1 < size; at++) {
        if (token.kind == TOKEN_STRING && token.text.data[at] == '\\') at++;
        to[length++] = token.text.data[at];
    }
    for (; length > 0 && at < token.text.size && (token.text.data[at] & 0xC0) == 0x80; at--) length--;
    to[length] = '\0';
}
