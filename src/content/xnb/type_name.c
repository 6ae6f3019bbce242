// .NET type names: Name, Name[], Name`2[[Argument, Assembly], Argument], each perhaps followed by ", Assembly, ...".
#include "content/xnb/xnb.h"

#include <string.h>

enum {
    MAX_NESTING = 16
};

typedef struct Parser {
    const char *next, *end;
    char *out;
} Parser;

static char peek(const Parser *parser, ptrdiff_t ahead) {
    return parser->end - parser->next > ahead ? parser->next[ahead] : '\0';
}

static bool take(Parser *parser, char c) {
    while (peek(parser, 0) == ' ') parser->next++;
    if (peek(parser, 0) != c) return false;
    parser->next++;
    return true;
}

static bool is_at_array_suffix(const Parser *parser) {
    return peek(parser, 0) == '[' && (peek(parser, 1) == ']' || peek(parser, 1) == ',');
}

static bool parse_type(Parser *parser, bool may_have_assembly, int depth);

static bool parse_arguments(Parser *parser, int depth) {
    char separator = '<';
    do {
        *parser->out++ = separator;
        separator = ',';
        bool is_bracketed = take(parser, '[');
        if (!parse_type(parser, is_bracketed, depth + 1) || (is_bracketed && !take(parser, ']'))) return false;
    } while (take(parser, ','));
    if (!take(parser, ']')) return false;
    *parser->out++ = '>';
    return true;
}

static bool parse_type(Parser *parser, bool may_have_assembly, int depth) {
    const char *start = parser->out;
    for (char c; (c = peek(parser, 0)) != '\0' && !strchr("[],<>", c); parser->next++) {
        if (c != ' ') *parser->out++ = c;
    }
    if (parser->out == start || depth > MAX_NESTING) return false;
    if (!is_at_array_suffix(parser) && take(parser, '[') && !parse_arguments(parser, depth)) return false;
    while (is_at_array_suffix(parser)) {
        do *parser->out++ = *parser->next++;
        while (peek(parser, 0) == ',');
        if (!take(parser, ']')) return false;
        *parser->out++ = ']';
    }
    if (may_have_assembly && take(parser, ',')) {
        while (parser->next < parser->end && (depth == 0 || *parser->next != ']')) parser->next++;
    }
    return true;
}

bool mxi_xnb_plain_type_name(MxText name, char *plain) {
    Parser parser = {name.data, name.data + name.size, plain};
    bool ok = parse_type(&parser, true, 0) && parser.next == parser.end;
    *parser.out = '\0';
    return ok;
}

MxText mxi_xnb_short_name(const char *name) {
    MxText text = {name, strcspn(name, "`<")};
    while (mx_text_split(text, '.', NULL, NULL)) mx_text_split(text, '.', NULL, &text);
    const size_t suffix = sizeof "Reader" - 1;
    if (text.size > suffix && memcmp(text.data + text.size - suffix, "Reader", suffix) == 0) text.size -= suffix;
    if (text.size > 1 && text.data[text.size - 1] == '+') text.size--; // a reader nested in its type
    return text;
}
