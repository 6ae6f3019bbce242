// Scans an effect's text without preprocessing it, since what this finds is the same for every pass and stage.
#include <manx/core/error.h>

#include "graphics/effects/glsl_effect.h"
#include "graphics/glsl/type.h"

#include <string.h>

typedef struct Scanner {
    MxiEffectData *data;
    char *next;
    int line;
    bool has_vertex_shader;
    MxText foreign_input; // the first `in` variable that a sprite batch does not supply
    int foreign_input_line;
} Scanner;

static bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_name(MxText token) {
    return token.size > 0 && token.size < MXI_MAX_SHADER_NAME && is_word_character(token.data[0]);
}

// The next word or other character; empty at the end of the text, or with `within_line` of the line.
static MxText next_token(Scanner *scanner, bool within_line) {
    for (; *scanner->next && (unsigned char)*scanner->next <= ' '; scanner->next++) {
        if (*scanner->next != '\n') continue;
        if (within_line) return (MxText){scanner->next, 0};
        scanner->line++;
    }
    const char *start = scanner->next;
    while (is_word_character(*scanner->next)) scanner->next++;
    if (scanner->next == start && *start) scanner->next++;
    return (MxText){start, (size_t)(scanner->next - start)};
}

static bool add_pass(MxiEffectData *data, MxText name, int line) {
    if (!is_name(name))
        return mxi_effect_data_fail(data, line, "\"%.*s\" is not a name for a pass", MX_TEXT_ARGS(name));
    if (data->pass_count == MXI_EFFECT_MAX_PASSES)
        return mxi_effect_data_fail(data, line, "an effect has at most %d passes", MXI_EFFECT_MAX_PASSES);
    data->techniques[data->technique_count - 1].pass_count++;
    data->passes[data->pass_count].name = mx_arena_copy_text(&data->arena, name);
    return data->passes[data->pass_count++].name != NULL;
}

static bool add_technique(MxiEffectData *data, MxText name, int line) {
    if (!is_name(name)) return mxi_effect_data_fail(data, line, "expected \"#pragma technique NAME [PASS...]\"");
    if (data->technique_count == MXI_EFFECT_MAX_PASSES)
        return mxi_effect_data_fail(data, line, "an effect has at most %d techniques", MXI_EFFECT_MAX_PASSES);
    for (int i = 0; i < data->technique_count; i++)
        if (mx_text_equals(name, data->techniques[i].name))
            return mxi_effect_data_fail(data, line, "there is already a technique \"%.*s\"", MX_TEXT_ARGS(name));
    MxiTechniqueData technique = {.name = mx_arena_copy_text(&data->arena, name), .first_pass = data->pass_count};
    data->techniques[data->technique_count++] = technique;
    return technique.name != NULL;
}

static bool read_technique(Scanner *scanner) {
    if (!add_technique(scanner->data, next_token(scanner, true), scanner->line)) return false;
    MxText pass = next_token(scanner, true);
    if (pass.size == 0) pass = mx_text("Default");
    for (; pass.size > 0; pass = next_token(scanner, true))
        if (!add_pass(scanner->data, pass, scanner->line)) return false;
    return true;
}

// Manx gives the version itself, and blanks its own pragma so that no compiler warns of it.
static bool read_directive(Scanner *scanner) {
    char *start = scanner->next - 1;
    MxText word = next_token(scanner, true);
    bool blank = mx_text_equals(word, "version");
    if (mx_text_equals(word, "pragma") && mx_text_equals(next_token(scanner, true), "technique")) {
        if (!read_technique(scanner)) return false;
        blank = true;
    }
    while (word.size > 0) {
        word = next_token(scanner, true);
        if (mx_text_equals(word, "VERTEX_SHADER")) scanner->has_vertex_shader = true;
    }
    if (blank) memset(start, ' ', (size_t)(scanner->next - start));
    return true;
}

static MxiShaderType parse_type(MxText word) {
    return mxi_glsl_shader_type(mxi_glsl_built_in_type(word));
}

// Reads the rest of one name's declaration, taking its length if that is a plain number. False after the last name.
static bool read_declarator_end(Scanner *scanner, int *element_count) {
    MxText token = next_token(scanner, false);
    if (mx_text_equals(token, "[")) {
        mx_text_parse_int(next_token(scanner, false), element_count);
        *element_count = mx_clamp_int(*element_count, 1, MXI_EFFECT_MAX_ELEMENTS);
    }
    for (int depth = 0; token.size > 0 && token.data[0] != ';'; token = next_token(scanner, false)) {
        depth += (token.data[0] == '(') - (token.data[0] == ')');
        if (depth == 0 && token.data[0] == ',') return true;
    }
    return false;
}

// What this cannot follow, such as a struct or a macro, is found when each pass is read.
static bool read_uniform(Scanner *scanner) {
    MxText word = next_token(scanner, false);
    if (mx_text_equals(word, "lowp") || mx_text_equals(word, "mediump") || mx_text_equals(word, "highp"))
        word = next_token(scanner, false);
    MxiShaderType type = parse_type(word);
    for (bool more = type.base != MX_EFFECT_PARAMETER_TYPE_VOID; more;) {
        MxText name = next_token(scanner, false);
        if (!is_name(name)) break;
        MxiParameterData *uniform = mxi_effect_data_add(scanner->data, name);
        if (!uniform) return mxi_effect_data_fail(scanner->data, scanner->line, "%s", mx_error());
        *uniform = (MxiParameterData){.name = uniform->name, .type = type, .element_count = 1, .line = scanner->line};
        more = read_declarator_end(scanner, &uniform->element_count);
    }
    return true;
}

// Some drivers link a pixel shader whose input nothing writes, and draw black.
static void read_input(Scanner *scanner) {
    next_token(scanner, false);
    MxText name = next_token(scanner, false);
    if (parse_type(name).columns > 0) name = next_token(scanner, false); // after a precision
    if (scanner->foreign_input.size > 0 || mx_text_equals(name, "Color") || mx_text_equals(name, "TextureCoordinate") ||
        mx_text_equals(name, "SourceBounds"))
        return;
    scanner->foreign_input = name;
    scanner->foreign_input_line = scanner->line;
}

bool mxi_glsl_effect_outline(MxiEffectData *data, char *text, bool *has_vertex_shader) {
    data->techniques = mx_arena_alloc(&data->arena, MXI_EFFECT_MAX_PASSES, sizeof *data->techniques);
    data->passes = mx_arena_alloc(&data->arena, MXI_EFFECT_MAX_PASSES, sizeof *data->passes);
    if (!data->techniques || !data->passes) return false;
    Scanner scanner = {.data = data, .next = text, .line = 1};
    int parentheses = 0;
    for (MxText token = next_token(&scanner, false); token.size > 0; token = next_token(&scanner, false)) {
        if (token.data[0] == '#' && !read_directive(&scanner)) return false;
        if (mx_text_equals(token, "uniform") && !read_uniform(&scanner)) return false;
        parentheses += (token.data[0] == '(') - (token.data[0] == ')');
        if (parentheses == 0 && mx_text_equals(token, "in")) read_input(&scanner);
    }
    *has_vertex_shader = scanner.has_vertex_shader;
    if (!scanner.has_vertex_shader && scanner.foreign_input.size > 0)
        return mxi_effect_data_fail(data, scanner.foreign_input_line,
                                    "with no \"#ifdef VERTEX_SHADER\" part this is a sprite effect, whose inputs are "
                                    "Color, TextureCoordinate and SourceBounds, not \"%.*s\"",
                                    MX_TEXT_ARGS(scanner.foreign_input));
    return data->technique_count > 0 ||
           (add_technique(data, mx_text("Default"), 0) && add_pass(data, mx_text("Default"), 0));
}
