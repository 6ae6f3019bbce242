// What every part of the compiler uses: failure, memory, text, tokens, symbols and pieces.
#include "compiler.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MAX_WORK = 128 * 1024 * 1024,
    MAX_DEPTH = 100,
    MAX_MESSAGE = 400,
};

typedef struct MxiHlslHelper {
    const char *before, *name, *after;
    MxiHlslPiece *piece;
    struct MxiHlslHelper *next;
} MxiHlslHelper;

void mxi_hlsl_fail_at(MxiHlslCompiler *c, const MxShaderToken *token, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (c->formula_site) token = c->formula_site;
    mx_error_set_at(token->file_name, token->line, "%s", message);
    longjmp(c->escape, 1);
}

void mxi_hlsl_fail(MxiHlslCompiler *c, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    mxi_hlsl_fail_at(c, c->token - (!c->formula_site && c->token > c->first), "%s", message);
}

void mxi_hlsl_fail_expecting(MxiHlslCompiler *c, const char *what) {
    if (!*c->token->text) mxi_hlsl_fail(c, "expected %s, but the file ends", what);
    mxi_hlsl_fail_at(c, c->token, "expected %s, not \"%s\"", what, c->token->text);
}

void mxi_hlsl_spend(MxiHlslCompiler *c, size_t work) {
    if (work > MAX_WORK - c->work) mxi_hlsl_fail(c, "the effect is too large to compile");
    c->work += work;
}

void mxi_hlsl_descend(MxiHlslCompiler *c) {
    if (++c->depth > MAX_DEPTH) mxi_hlsl_fail(c, "this is nested more than %d deep", MAX_DEPTH);
}

static void *checked(MxiHlslCompiler *c, void *memory) {
    if (!memory) mxi_hlsl_fail(c, "%s", mx_error());
    return memory;
}

void *mxi_hlsl_alloc(MxiHlslCompiler *c, size_t count, size_t size) {
    mxi_hlsl_spend(c, count > MAX_WORK / size ? SIZE_MAX : count * size + sizeof(double));
    return checked(c, mx_arena_alloc(c->arena, count, size));
}

void *mxi_hlsl_append(MxiHlslCompiler *c, void *array, int *count, size_t size) {
    mxi_hlsl_spend(c, 3 * size);
    return checked(c, mx_arena_append(c->arena, array, count, size));
}

const char *mxi_hlsl_format(MxiHlslCompiler *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mxi_hlsl_alloc(c, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void mxi_hlsl_put(MxiHlslCompiler *c, MxiHlslText *text, const char *more) {
    size_t size = strlen(more);
    if (!text->data || text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 1;
        text->data = memcpy(mxi_hlsl_alloc(c, text->capacity, 1), mxi_hlsl_text(*text), text->size);
    }
    memcpy(text->data + text->size, more, size + 1);
    text->size += size;
}

void mxi_hlsl_put_item(MxiHlslCompiler *c, MxiHlslText *list, const char *item) {
    if (list->size > 0) mxi_hlsl_put(c, list, ", ");
    mxi_hlsl_put(c, list, item);
}

const char *mxi_hlsl_text(MxiHlslText text) {
    return text.data ? text.data : "";
}

const char *mxi_hlsl_new_name(MxiHlslCompiler *c, char letter) {
    return mxi_hlsl_format(c, "%c%d", letter, ++c->name_count);
}

bool mxi_hlsl_is(const MxShaderToken *token, const char *text) {
    return strcmp(token->text, text) == 0;
}

bool mxi_hlsl_is_name(const MxShaderToken *token) {
    char first = *token->text;
    return first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

bool mxi_hlsl_equals_any_case(const char *a, const char *b) {
    return mx_text_equals_ignore_case(mx_text(a), b);
}

bool mxi_hlsl_is_among(const char *word, const char *words) {
    for (MxText rest = mx_text(words), next; mx_text_next_word(&rest, &next);)
        if (mx_text_equals_ignore_case(next, word)) return true;
    return false;
}

const MxShaderToken *mxi_hlsl_take(MxiHlslCompiler *c) {
    if (!*c->token->text) mxi_hlsl_fail(c, "the file ends too soon");
    return c->token++;
}

const MxShaderToken *mxi_hlsl_take_name(MxiHlslCompiler *c) {
    if (!mxi_hlsl_is_name(c->token)) mxi_hlsl_fail_expecting(c, "a name");
    return c->token++;
}

bool mxi_hlsl_accept(MxiHlslCompiler *c, const char *text) {
    if (!mxi_hlsl_is(c->token, text)) return false;
    c->token++;
    return true;
}

void mxi_hlsl_expect(MxiHlslCompiler *c, const char *text) {
    if (!mxi_hlsl_accept(c, text)) mxi_hlsl_fail_expecting(c, mxi_hlsl_format(c, "\"%s\"", text));
}

void mxi_hlsl_skip_past(MxiHlslCompiler *c, const char *text) {
    while (!mxi_hlsl_accept(c, text)) mxi_hlsl_take(c);
}

MxiHlslSymbol *mxi_hlsl_declare(MxiHlslCompiler *c, const char *name, MxiHlslSymbolKind kind, MxiHlslValue value) {
    MxiHlslSymbol *symbol = mxi_hlsl_alloc(c, 1, sizeof *symbol);
    *symbol = (MxiHlslSymbol){.name = name, .kind = kind, .value = value, .previous = c->symbols};
    return c->symbols = symbol;
}

MxiHlslSymbol *mxi_hlsl_find(MxiHlslCompiler *c, const char *name) {
    for (MxiHlslSymbol *symbol = c->symbols; symbol; symbol = symbol->previous) {
        mxi_hlsl_spend(c, 1);
        if (symbol->kind != MXI_HLSL_SYMBOL_FUNCTION && strcmp(symbol->name, name) == 0) return symbol;
    }
    return NULL;
}

MxiHlslPiece *mxi_hlsl_new_piece(MxiHlslCompiler *c) {
    return mxi_hlsl_alloc(c, 1, sizeof(MxiHlslPiece));
}

void mxi_hlsl_use(MxiHlslCompiler *c, MxiHlslPiece *piece) {
    if (piece) *(MxiHlslPiece **)MXI_HLSL_APPEND(c, c->piece->uses, c->piece->use_count) = piece;
}

const char *mxi_hlsl_helper(MxiHlslCompiler *c, const char *before, const char *name, const char *after) {
    MxiHlslHelper *helper = c->helpers;
    for (; helper; helper = helper->next) {
        mxi_hlsl_spend(c, 1);
        if (strcmp(helper->after, after) == 0 && strcmp(helper->before, before) == 0 &&
            (!name || strcmp(helper->name, name) == 0))
            break;
    }
    if (!helper) {
        helper = mxi_hlsl_alloc(c, 1, sizeof *helper);
        *helper =
            (MxiHlslHelper){before, name ? name : mxi_hlsl_new_name(c, 'h'), after, mxi_hlsl_new_piece(c), c->helpers};
        helper->piece->text = mxi_hlsl_format(c, "%s %s%s\n", before, helper->name, after);
        c->helpers = helper;
    }
    mxi_hlsl_use(c, helper->piece);
    return helper->name;
}
