#include "graphics/glsl/unit.h"

#include <manx/core/error.h>
#include <manx/core/fnv.h>

#include <stdarg.h>
#include <stdio.h>

enum {
    BUCKET_COUNT = 2048,
    BYTES_PER_WORK = 32,
};

bool mxi_glsl_fail(MxiGlslUnit *unit) {
    unit->has_failed = true;
    return false;
}

bool mxi_glsl_spend(MxiGlslUnit *unit, size_t work) {
    if (unit->has_failed) return false;
    unit->work += work;
    if (unit->work <= MXI_GLSL_MAX_WORK) return true;
    mx_error_set("the shader is too large once its macros and constants are expanded");
    return mxi_glsl_fail(unit);
}

bool mxi_glsl_descend(MxiGlslUnit *unit) {
    if (unit->has_failed) return false;
    if (unit->depth < MXI_GLSL_MAX_DEPTH) {
        unit->depth++;
        return true;
    }
    mx_error_set("a shader's blocks, expressions and macros nest at most %d deep", MXI_GLSL_MAX_DEPTH);
    return mxi_glsl_fail(unit);
}

void *mxi_glsl_alloc(MxiGlslUnit *unit, size_t count, size_t size) {
    if (!mxi_glsl_spend(unit, count * size / BYTES_PER_WORK)) return NULL;
    void *memory = mx_arena_alloc(&unit->arena, count, size);
    if (!memory) mxi_glsl_fail(unit);
    return memory;
}

const char *mxi_glsl_format(MxiGlslUnit *unit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mxi_glsl_alloc(unit, size, 1);
    if (!text) return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static MxiGlslWordKind kind_of(MxText text) {
    char first = text.data[0], digit = text.data[first == '.' && text.size > 1];
    if (digit >= '0' && digit <= '9') return MXI_GLSL_NUMBER;
    bool is_letter = first == '_' || (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
    return is_letter ? MXI_GLSL_NAME : MXI_GLSL_PUNCTUATION;
}

MxiGlslWord *mxi_glsl_word(MxiGlslUnit *unit, MxText text) {
    unit->end.text = "";
    if (!unit->buckets) unit->buckets = mxi_glsl_alloc(unit, BUCKET_COUNT, sizeof(MxiGlslWord *));
    if (!unit->buckets || text.size == 0) return &unit->end;
    uint64_t hash = mx_fnv_add_bytes(MX_FNV_START, text.data, text.size);
    MxiGlslWord **bucket = &unit->buckets[hash % BUCKET_COUNT];
    for (MxiGlslWord *word = *bucket; word; word = word->next)
        if (mx_text_equals(text, word->text)) return word;
    MxiGlslWord *word = mxi_glsl_alloc(unit, 1, sizeof *word + text.size + 1);
    if (!word) return &unit->end;
    *word = (MxiGlslWord){.text = memcpy(word + 1, text.data, text.size), .kind = kind_of(text), .next = *bucket};
    *bucket = word;
    return word;
}

bool mxi_glsl_push(MxiGlslUnit *unit, MxiGlslTokens *tokens, MxiGlslToken token) {
    if (!mxi_glsl_spend(unit, 1)) return false;
    if (tokens->count == tokens->capacity) {
        int capacity = tokens->capacity ? 2 * tokens->capacity : 8;
        MxiGlslToken *items = mxi_glsl_alloc(unit, (size_t)capacity, sizeof *items);
        if (!items) return false;
        if (tokens->count > 0) memcpy(items, tokens->items, (size_t)tokens->count * sizeof *items);
        tokens->items = items;
        tokens->capacity = capacity;
    }
    tokens->items[tokens->count++] = token;
    return true;
}

bool mxi_glsl_is_any(const MxiGlslToken *token, const char *const *texts) {
    while (*texts && !mxi_glsl_is(token, *texts)) texts++;
    return *texts != NULL;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

void mxi_glsl_wrap(MxiGlslUnit *unit, MxiGlslToken *first, MxiGlslToken *last, const char *before, const char *after) {
    if (*before) first->before = first->before ? mxi_glsl_format(unit, "%s%s", before, first->before) : before;
    if (*after) last->after = last->after ? mxi_glsl_format(unit, "%s%s", last->after, after) : after;
}

void mxi_glsl_omit(MxiGlslToken *first, const MxiGlslToken *last) {
    for (; first <= last; first++) first->is_omitted = true;
}

// With NULL for `text`, these only measure.
static size_t append(char *text, size_t size, const char *more) {
    size_t length = strlen(more);
    if (text) memcpy(text + size, more, length + 1);
    return size + length;
}

static size_t print(char *text, const MxiGlslToken *first, const MxiGlslToken *last, bool keeps_lines) {
    size_t size = 0;
    int line = -1;
    for (const MxiGlslToken *token = first; token <= last; token++) {
        if (token->is_omitted) continue;
        char gap[sizeof "\n#line -2147483648\n"] = " ";
        if (keeps_lines && token->line - 1 == line)
            gap[0] = '\n';
        else if (keeps_lines && token->line != line)
            snprintf(gap, sizeof gap, "\n#line %d\n", token->line);
        line = token->line;
        const char *spelling = token->word->es_text ? token->word->es_text : token->word->text;
        size = append(text, size, gap);
        size = append(text, size, or_empty(token->before));
        size = append(text, size, token->instead ? token->instead : spelling);
        size = append(text, size, or_empty(token->after));
        if (size / BYTES_PER_WORK > MXI_GLSL_MAX_WORK) break; // the allocation will be refused
    }
    return size;
}

const char *mxi_glsl_print(MxiGlslUnit *unit, const MxiGlslToken *first, const MxiGlslToken *last, bool keeps_lines) {
    char *text = mxi_glsl_alloc(unit, print(NULL, first, last, keeps_lines) + 1, 1);
    if (text) print(text, first, last, keeps_lines);
    return or_empty(text);
}
