#include "graphics/glsl/preprocessor.h"

#include <manx/core/error.h>

#include "graphics/glsl/expression.h"

enum {
    MAX_LINE = 1 << 28 // that #line may name, which leaves room to count on
};

typedef enum Branch {
    READING, // this one is taken
    SEEKING, // none has been, so a later one may be
    DONE,    // an earlier one was, or the whole conditional is skipped
} Branch;

typedef struct Preprocessor {
    MxiGlslUnit *unit;
    bool is_strict;
    MxiGlslTokens *output;
    uint8_t branches[MXI_GLSL_MAX_DEPTH + 1]; // the first is for the text outside all conditionals
    int depth;
} Preprocessor;

static void complain(const Preprocessor *preprocessor, const char *cause) {
    if (!preprocessor->is_strict || preprocessor->unit->has_failed) return;
    mx_error_set("%s", cause);
    mxi_glsl_fail(preprocessor->unit);
}

// The value of a directive's expression, in which a name that is not a macro is 0.
static double evaluate(const Preprocessor *preprocessor, const MxiGlslToken *tokens, int count) {
    MxiGlslUnit *unit = preprocessor->unit;
    MxiGlslWord *truths[] = {mxi_glsl_word(unit, mx_text("0")), mxi_glsl_word(unit, mx_text("1"))};
    MxiGlslTokens tested = {0}, expanded = {0};
    for (int i = 0; i < count; i++) {
        MxiGlslToken token = tokens[i];
        int parentheses = i + 1 < count && mxi_glsl_is(&tokens[i + 1], "(");
        if (mxi_glsl_is(&token, "defined") && i + 1 + parentheses < count) {
            token.word = truths[tokens[i + 1 + parentheses].word->macro != NULL];
            i += 1 + 2 * parentheses;
        }
        mxi_glsl_push(unit, &tested, token);
    }
    mxi_glsl_expand(unit, tested.items, tested.count, &expanded);
    for (int i = 0; i < expanded.count; i++)
        if (expanded.items[i].word->kind == MXI_GLSL_NAME) expanded.items[i].word = truths[0];
    int line = unit->line;
    MxiGlslParser parser = mxi_glsl_parser(unit, &expanded);
    MxiGlslValue value = unit->has_failed ? (MxiGlslValue){0} : mxi_glsl_assignment(&parser);
    unit->line = line;
    if (!value.numbers) complain(preprocessor, "the directive needs a whole-number expression");
    return value.numbers ? value.numbers[0] : 0;
}

static Branch choose(const Preprocessor *preprocessor, const MxiGlslToken *tokens, int count) {
    bool is_defined = count > 1 && tokens[1].word->macro, is_taken;
    if (mxi_glsl_is(tokens, "ifdef"))
        is_taken = is_defined;
    else if (mxi_glsl_is(tokens, "ifndef"))
        is_taken = !is_defined;
    else
        is_taken = mxi_glsl_is(tokens, "else") || evaluate(preprocessor, tokens + 1, count - 1) != 0;
    return is_taken ? READING : SEEKING;
}

// False if the directive is of another kind.
static bool obey_conditional(Preprocessor *preprocessor, const MxiGlslToken *tokens, int count) {
    uint8_t *branch = &preprocessor->branches[preprocessor->depth];
    if (mxi_glsl_is_any(tokens, (const char *const[]){"if", "ifdef", "ifndef", NULL})) {
        if (!mxi_glsl_descend(preprocessor->unit)) return true;
        preprocessor->depth++;
        branch[1] = (uint8_t)(*branch == READING ? choose(preprocessor, tokens, count) : DONE);
    } else if (!mxi_glsl_is_any(tokens, (const char *const[]){"elif", "else", "endif", NULL})) {
        return false;
    } else if (preprocessor->depth == 0) {
        complain(preprocessor, "#elif, #else or #endif without #if");
    } else if (mxi_glsl_is(tokens, "endif")) {
        preprocessor->depth--;
        preprocessor->unit->depth--;
    } else {
        *branch = (uint8_t)(*branch == SEEKING ? choose(preprocessor, tokens, count) : DONE);
    }
    return true;
}

// The tokens are those after the "#". Pragmas and extensions are for desktop compilers, and are dropped.
static void obey(Preprocessor *preprocessor, const MxiGlslToken *tokens, int count) {
    MxiGlslUnit *unit = preprocessor->unit;
    if (count == 0 || obey_conditional(preprocessor, tokens, count)) return;
    if (preprocessor->branches[preprocessor->depth] != READING) return;
    if (mxi_glsl_is(tokens, "define")) {
        mxi_glsl_define(unit, tokens + 1, count - 1);
    } else if (mxi_glsl_is(tokens, "undef") && count > 1) {
        tokens[1].word->macro = NULL;
    } else if (mxi_glsl_is(tokens, "line")) {
        double line = evaluate(preprocessor, tokens + 1, count - 1);
        if (line >= 0 && line <= MAX_LINE) unit->line = unit->first_line + (int)line - 1;
    } else if (unit->obey_for_file && (mxi_glsl_is(tokens, "include") || mxi_glsl_is(tokens, "pragma"))) {
        unit->obey_for_file(unit, tokens, count, preprocessor->output);
    } else if (!mxi_glsl_is_any(tokens, (const char *const[]){"pragma", "extension", "version", NULL})) {
        complain(preprocessor, mxi_glsl_format(unit, "#%s%s%s", tokens->word->text,
                                               mxi_glsl_print(unit, tokens + 1, tokens + count - 1, false),
                                               mxi_glsl_is(tokens, "error") ? "" : " is not a directive"));
    }
}

void mxi_glsl_preprocess(MxiGlslUnit *unit, const char *text, bool is_strict, MxiGlslTokens *output) {
    Preprocessor preprocessor = {.unit = unit, .is_strict = is_strict, .output = output};
    // Lines wait here until the next directive, since a macro's arguments may run over several.
    MxiGlslTokens waiting = {0};
    if (!unit->has_failed) unit->line = unit->first_line;
    while (*text && !unit->has_failed) {
        int start = waiting.count;
        mxi_glsl_read_line(unit, &text, &waiting);
        if (waiting.count > start && mxi_glsl_is(&waiting.items[start], "#")) {
            mxi_glsl_expand(unit, waiting.items, start, output);
            obey(&preprocessor, waiting.items + start + 1, waiting.count - start - 1);
            waiting.count = 0;
        } else if (preprocessor.branches[preprocessor.depth] != READING) {
            waiting.count = start;
        }
    }
    mxi_glsl_expand(unit, waiting.items, waiting.count, output);
    if (preprocessor.depth > 0) complain(&preprocessor, "#if without #endif");
    unit->depth -= preprocessor.depth;
}
