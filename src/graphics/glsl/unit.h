// The memory, words and tokens of one shader that is being read.
#ifndef MANX_SRC_GRAPHICS_GLSL_UNIT_H
#define MANX_SRC_GRAPHICS_GLSL_UNIT_H

#include <manx/core/arena.h>

#include <string.h>

enum {
    MXI_GLSL_MAX_DEPTH = 256,            // of conditionals, macro arguments, statements and expressions
    MXI_GLSL_MAX_WORK = 8 * 1024 * 1024, // tokens moved and numbers worked out, which macros can multiply without end
};

typedef enum MxiGlslWordKind {
    MXI_GLSL_END,
    MXI_GLSL_NAME,
    MXI_GLSL_NUMBER,
    MXI_GLSL_PUNCTUATION,
} MxiGlslWordKind;

// Each distinct spelling is kept once, with what it means at the place being read.
typedef struct MxiGlslWord {
    const char *text;
    const char *es_text; // NULL if it is the same in GLSL ES
    MxiGlslWordKind kind;
    struct MxiGlslMacro *macro;
    struct MxiGlslSymbol *symbol;
    struct MxiGlslWord *next; // in its hash bucket
} MxiGlslWord;

// The rewrite for GLSL ES is a set of edits to the tokens, so all that it does not touch comes out as it went in.
typedef struct MxiGlslToken {
    MxiGlslWord *word;
    int line;
    bool follows_space;
    bool is_final;                        // it named a macro inside that macro's expansion, and is never expanded
    bool is_omitted;                      // along with its edits
    const char *before, *instead, *after; // each may be NULL
} MxiGlslToken;

typedef struct MxiGlslTokens {
    MxiGlslToken *items;
    int count, capacity;
} MxiGlslTokens;

// Starts zeroed. A failure sticks, and makes every later step do nothing, so callers check only at the end.
typedef struct MxiGlslUnit {
    MxArena arena;
    MxiGlslWord **buckets, end;
    size_t work;
    int depth;
    int line; // the one being read
    bool has_failed;

    // For a language that has strings and files, as GLSL does not: it obeys #include and #pragma, given the tokens
    // after the "#". Each file numbers its lines from another `first_line`.
    void (*obey_for_file)(struct MxiGlslUnit *unit, const MxiGlslToken *tokens, int count, MxiGlslTokens *output);
    int first_line;
} MxiGlslUnit;

// Marks the unit as failed at the line being read, once mx_error() has the cause. Returns false.
bool mxi_glsl_fail(MxiGlslUnit *unit);

// Count against the limits. A descent that succeeds is undone with `unit->depth--`.
bool mxi_glsl_spend(MxiGlslUnit *unit, size_t work);
bool mxi_glsl_descend(MxiGlslUnit *unit);

// Zeroed memory that lasts as long as the unit. NULL on failure.
void *mxi_glsl_alloc(MxiGlslUnit *unit, size_t count, size_t size);

// A string made as by printf, which lasts as long as the unit. Empty on failure.
const char *mxi_glsl_format(MxiGlslUnit *unit, const char *format, ...) MX_PRINTF(2, 3);

// The word with that spelling, or on failure the one that ends a list of tokens, as empty text also gives.
MxiGlslWord *mxi_glsl_word(MxiGlslUnit *unit, MxText text);

bool mxi_glsl_push(MxiGlslUnit *unit, MxiGlslTokens *tokens, MxiGlslToken token);

static inline bool mxi_glsl_is(const MxiGlslToken *token, const char *text) {
    return token->word->text[0] == text[0] && strcmp(token->word->text, text) == 0;
}

// Whether the token is one of a list that ends in NULL.
bool mxi_glsl_is_any(const MxiGlslToken *token, const char *const *texts);

// Put text around a run of tokens, outside whatever is there already, and leave a run out.
void mxi_glsl_wrap(MxiGlslUnit *unit, MxiGlslToken *first, MxiGlslToken *last, const char *before, const char *after);
void mxi_glsl_omit(MxiGlslToken *first, const MxiGlslToken *last);

// The tokens with their edits, in a string that lasts as long as the unit; on one line unless `keeps_lines`.
const char *mxi_glsl_print(MxiGlslUnit *unit, const MxiGlslToken *first, const MxiGlslToken *last, bool keeps_lines);

#endif
