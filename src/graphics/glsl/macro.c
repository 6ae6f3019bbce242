// Macros, expanded as in C: an expansion is put back on the input and read again, but cannot name its own macro.
#include "graphics/glsl/preprocessor.h"

typedef struct MxiGlslMacro {
    MxiGlslTokens parameters, body;
    bool takes_arguments;
    bool is_expanding;
} MxiGlslMacro;

// What is still to be read, last token first. An omitted token marks where the expansion of its macro ends.
typedef struct Input {
    MxiGlslUnit *unit;
    MxiGlslTokens stack;
} Input;

void mxi_glsl_define(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count) {
    MxiGlslMacro *macro = count > 0 ? mxi_glsl_alloc(unit, 1, sizeof *macro) : NULL;
    if (!macro || tokens[0].word->kind != MXI_GLSL_NAME) return;
    int next = 1;
    macro->takes_arguments = count > 1 && mxi_glsl_is(&tokens[1], "(") && !tokens[1].follows_space;
    if (macro->takes_arguments) {
        for (; next < count && !mxi_glsl_is(&tokens[next], ")"); next++)
            if (tokens[next].word->kind == MXI_GLSL_NAME) mxi_glsl_push(unit, &macro->parameters, tokens[next]);
        next++;
    }
    for (; next < count; next++) mxi_glsl_push(unit, &macro->body, tokens[next]);
    tokens[0].word->macro = macro;
}

// The next token, or NULL at the end.
static const MxiGlslToken *peek(Input *input) {
    for (MxiGlslTokens *stack = &input->stack; stack->count > 0; stack->count--) {
        const MxiGlslToken *top = &stack->items[stack->count - 1];
        if (!top->is_omitted) return input->unit->has_failed ? NULL : top;
        top->word->macro->is_expanding = false;
    }
    return NULL;
}

static MxiGlslToken take(Input *input) {
    MxiGlslToken token = input->stack.items[--input->stack.count];
    token.is_final |= token.word->macro && token.word->macro->is_expanding;
    return token;
}

// Reads from the opening parenthesis to the closing one. NULL on failure.
static MxiGlslTokens *take_arguments(Input *input, const MxiGlslMacro *macro) {
    MxiGlslTokens *arguments = mxi_glsl_alloc(input->unit, (size_t)macro->parameters.count + 1, sizeof *arguments);
    take(input);
    for (int index = 0, depth = 0; arguments && peek(input);) {
        MxiGlslToken token = take(input);
        depth += mxi_glsl_is(&token, "(") - mxi_glsl_is(&token, ")");
        if (depth < 0) break;
        if (depth == 0 && mxi_glsl_is(&token, ",") && index < macro->parameters.count)
            index++;
        else
            mxi_glsl_push(input->unit, &arguments[index], token);
    }
    return arguments;
}

static const MxiGlslTokens *argument_for(MxiGlslUnit *unit, const MxiGlslMacro *macro, const MxiGlslTokens *arguments,
                                         const MxiGlslToken *token) {
    if (!arguments || !mxi_glsl_spend(unit, (size_t)macro->parameters.count / 8)) return NULL;
    for (int i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.items[i].word == token->word) return &arguments[i];
    return NULL;
}

// Joins the token at `seam` to the one before it.
static void paste(MxiGlslUnit *unit, MxiGlslTokens *tokens, int seam) {
    MxiGlslToken *left = &tokens->items[seam - 1];
    const char *joined = mxi_glsl_format(unit, "%s%s", left[0].word->text, left[1].word->text);
    *left = (MxiGlslToken){.word = mxi_glsl_word(unit, mx_text(joined))};
    tokens->count--;
    memmove(left + 1, left + 2, (size_t)(tokens->count - seam) * sizeof *left);
}

static MxiGlslWord *quote(MxiGlslUnit *unit, const MxiGlslTokens *tokens) {
    const char *text = "";
    for (int i = 0; i < tokens->count; i++)
        text = mxi_glsl_format(unit, i > 0 && tokens->items[i].follows_space ? "%s %s" : "%s%s", text,
                               tokens->items[i].word->text);
    return mxi_glsl_word(unit, mx_text(mxi_glsl_format(unit, "\"%s\"", text)));
}

static MxiGlslTokens substitute(MxiGlslUnit *unit, const MxiGlslMacro *macro, const MxiGlslTokens *arguments) {
    MxiGlslTokens result = {0};
    const MxiGlslToken *body = macro->body.items;
    for (int i = 0, left_start = 0; i < macro->body.count && mxi_glsl_spend(unit, 1); i++) {
        if (mxi_glsl_is(&body[i], "##")) continue;
        bool joins_left = i > 0 && mxi_glsl_is(&body[i - 1], "##");
        bool joins_right = i + 1 < macro->body.count && mxi_glsl_is(&body[i + 1], "##");
        const MxiGlslTokens *argument = argument_for(unit, macro, arguments, &body[i]);
        int start = result.count;
        if (!argument)
            mxi_glsl_push(unit, &result, body[i]);
        else if (unit->obey_for_file && i > 0 && start > 0 && mxi_glsl_is(&body[i - 1], "#"))
            result.items[start - 1].word = quote(unit, argument);
        else if (joins_left || joins_right)
            for (int k = 0; k < argument->count; k++) mxi_glsl_push(unit, &result, argument->items[k]);
        else
            mxi_glsl_expand(unit, argument->items, argument->count, &result);
        if (!joins_left) left_start = start;
        if (left_start < start && start < result.count) paste(unit, &result, start);
    }
    return result;
}

// False if the token is not the use of a macro.
static bool replace(Input *input, MxiGlslToken name) {
    MxiGlslMacro *macro = name.word->macro;
    if (!macro || name.is_final) return false;
    if (macro->takes_arguments && !(peek(input) && mxi_glsl_is(peek(input), "("))) return false;
    input->unit->line = name.line;
    MxiGlslTokens result = substitute(input->unit, macro, macro->takes_arguments ? take_arguments(input, macro) : NULL);
    macro->is_expanding = true;
    name.is_omitted = true;
    mxi_glsl_push(input->unit, &input->stack, name);
    for (int i = result.count - 1; i >= 0; i--) {
        result.items[i].line = name.line;
        mxi_glsl_push(input->unit, &input->stack, result.items[i]);
    }
    return true;
}

void mxi_glsl_expand(MxiGlslUnit *unit, const MxiGlslToken *tokens, int count, MxiGlslTokens *output) {
    if (!mxi_glsl_descend(unit)) return;
    int line = unit->line;
    Input input = {.unit = unit};
    for (int i = count - 1; i >= 0; i--) mxi_glsl_push(unit, &input.stack, tokens[i]);
    while (peek(&input)) {
        MxiGlslToken token = take(&input);
        if (!replace(&input, token)) mxi_glsl_push(unit, output, token);
    }
    if (!unit->has_failed) unit->line = line;
    unit->depth--;
}
