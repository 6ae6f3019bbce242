#include "graphics/effects/effect_source.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

typedef struct Scanner {
    MxiEffectSource *source;
    char *next;
    int line;
    MxText foreign_input; // the first `in` variable that a sprite batch does not supply
    int foreign_input_line;
} Scanner;

// Copies the text with line feeds for line ends and spaces for comments, which may hold characters that GLSL forbids.
static void copy_without_comments(const char *from, char *to) {
    bool in_line_comment = false, in_block_comment = false;
    for (; *from; from++) {
        if (from[0] == '\r' && from[1] == '\n') continue;
        if (*from == '\r' || *from == '\n') {
            in_line_comment = false;
            *to++ = '\n';
        } else if (in_block_comment) {
            in_block_comment = !(from[0] == '*' && from[1] == '/');
            from += !in_block_comment;
        } else if (!in_line_comment && from[0] == '/' && (from[1] == '/' || from[1] == '*')) {
            *(*++from == '/' ? &in_line_comment : &in_block_comment) = true;
            *to++ = ' ';
        } else if (!in_line_comment) {
            bool is_no_break_space = from[0] == '\xC2' && from[1] == '\xA0';
            *to++ = (char)(is_no_break_space ? ' ' : *from);
            from += is_no_break_space;
        }
    }
}

static bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_name(MxText token) {
    return token.size > 0 && token.size < MXI_GPU_MAX_NAME && is_word_character(token.data[0]);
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

static bool add_pass(MxiEffectSource *source, MxText name, int line) {
    if (!is_name(name))
        return mx_error_set_at(source->file_name, line, "\"%.*s\" is not a name for a pass", MX_TEXT_ARGS(name));
    if (source->pass_count == MXI_EFFECT_MAX_PASSES)
        return mx_error_set_at(source->file_name, line, "an effect has at most %d passes", MXI_EFFECT_MAX_PASSES);
    source->techniques[source->technique_count - 1].pass_count++;
    source->pass_names[source->pass_count] = mx_arena_copy_text(&source->arena, name);
    return source->pass_names[source->pass_count++] != NULL;
}

static bool add_technique(MxiEffectSource *source, MxText name, int line) {
    if (!is_name(name))
        return mx_error_set_at(source->file_name, line, "expected \"#pragma technique NAME [PASS...]\"");
    if (source->technique_count == MXI_EFFECT_MAX_PASSES)
        return mx_error_set_at(source->file_name, line, "an effect has at most %d techniques", MXI_EFFECT_MAX_PASSES);
    for (int i = 0; i < source->technique_count; i++)
        if (mx_text_equals(name, source->techniques[i].name))
            return mx_error_set_at(source->file_name, line, "there is already a technique \"%.*s\"",
                                   MX_TEXT_ARGS(name));
    MxiTechnique technique = {mx_arena_copy_text(&source->arena, name), source->pass_count, 0};
    source->techniques[source->technique_count++] = technique;
    return technique.name != NULL;
}

static bool read_technique(Scanner *scanner) {
    if (!add_technique(scanner->source, next_token(scanner, true), scanner->line)) return false;
    MxText pass = next_token(scanner, true);
    if (pass.size == 0) pass = mx_text("Default");
    for (; pass.size > 0; pass = next_token(scanner, true))
        if (!add_pass(scanner->source, pass, scanner->line)) return false;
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
        if (mx_text_equals(word, "VERTEX_SHADER")) scanner->source->has_vertex_shader = true;
    }
    if (blank) memset(start, ' ', (size_t)(scanner->next - start));
    return true;
}

static MxiGpuType parse_type(MxText word) {
    static const struct {
        const char *scalar, *prefix;
        MxEffectParameterType base;
    } TYPES[] = {
        {"float", "vec", MX_EFFECT_PARAMETER_TYPE_SINGLE},
        {"", "mat", MX_EFFECT_PARAMETER_TYPE_SINGLE},
        {"int", "ivec", MX_EFFECT_PARAMETER_TYPE_INT32},
        {"bool", "bvec", MX_EFFECT_PARAMETER_TYPE_BOOL},
        {"sampler2D", NULL, MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D},
        {"sampler3D", NULL, MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D},
        {"samplerCube", NULL, MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE},
    };
    for (int i = 0; i < MX_COUNT_OF(TYPES) && word.size > 0; i++) {
        if (mx_text_equals(word, TYPES[i].scalar)) return (MxiGpuType){TYPES[i].base, 1, 1};
        int side = word.data[word.size - 1] - '0';
        if (TYPES[i].prefix && side >= 2 && side <= 4 &&
            mx_text_equals((MxText){word.data, word.size - 1}, TYPES[i].prefix))
            return (MxiGpuType){TYPES[i].base, word.data[0] == 'm' ? side : 1, side};
    }
    return (MxiGpuType){MX_EFFECT_PARAMETER_TYPE_VOID, 0, 0};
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

// What this cannot follow, such as a struct or a macro, is left to the compiler to report.
static bool read_uniform(Scanner *scanner) {
    MxText word = next_token(scanner, false);
    if (mx_text_equals(word, "lowp") || mx_text_equals(word, "mediump") || mx_text_equals(word, "highp"))
        word = next_token(scanner, false);
    MxiGpuType type = parse_type(word);
    for (bool more = type.base != MX_EFFECT_PARAMETER_TYPE_VOID; more;) {
        MxText name = next_token(scanner, false);
        if (!is_name(name)) break;
        MxiUniform *uniform = mxi_effect_source_add(scanner->source, name);
        if (!uniform) return false;
        *uniform = (MxiUniform){.name = uniform->name, .type = type, .element_count = 1, .line = scanner->line};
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

bool mxi_effect_source_read(MxiEffectSource *source, const char *text, const char *file_name) {
    size_t size = strlen(text);
    if (size > MXI_EFFECT_MAX_SOURCE) return mx_error_set_at(file_name, 0, "an effect's text is limited to 1 MiB");
    source->file_name = mx_arena_copy_text(&source->arena, mx_text(file_name));
    char *decoded = source->file_name ? mx_text_decode(mx_bytes(text, size), file_name) : NULL;
    source->text = decoded ? mx_arena_alloc(&source->arena, strlen(decoded) + 1, 1) : NULL;
    if (source->text) copy_without_comments(decoded, source->text);
    mx_free(decoded);
    if (!source->text) return false;
    Scanner scanner = {.source = source, .next = source->text, .line = 1};
    int parentheses = 0;
    for (MxText token = next_token(&scanner, false); token.size > 0; token = next_token(&scanner, false)) {
        if (token.data[0] == '#' && !read_directive(&scanner)) return false;
        if (mx_text_equals(token, "uniform") && !read_uniform(&scanner)) return false;
        parentheses += (token.data[0] == '(') - (token.data[0] == ')');
        if (parentheses == 0 && mx_text_equals(token, "in")) read_input(&scanner);
    }
    if (!source->has_vertex_shader && scanner.foreign_input.size > 0)
        return mx_error_set_at(file_name, scanner.foreign_input_line,
                               "with no \"#ifdef VERTEX_SHADER\" part this is a sprite effect, whose inputs are Color, "
                               "TextureCoordinate and SourceBounds, not \"%.*s\"",
                               MX_TEXT_ARGS(scanner.foreign_input));
    return source->technique_count > 0 ||
           (add_technique(source, mx_text("Default"), 0) && add_pass(source, mx_text("Default"), 0));
}

void mxi_effect_source_free(MxiEffectSource *source) {
    mx_free(source->uniforms);
    mx_arena_free(&source->arena);
}

int mxi_effect_source_find(const MxiEffectSource *source, const char *name) {
    for (int i = 0; name && i < source->uniform_count; i++)
        if (source->uniforms[i].name[0] == name[0] && strcmp(source->uniforms[i].name, name) == 0) return i;
    return -1;
}

MxiUniform *mxi_effect_source_add(MxiEffectSource *source, MxText name) {
    for (int i = 0; i < source->uniform_count; i++)
        if (mx_text_equals(name, source->uniforms[i].name)) return &source->uniforms[i];
    if (source->uniform_count == MXI_EFFECT_MAX_PARAMETERS) {
        mx_error_set_at(source->file_name, 0, "an effect has at most %d parameters", MXI_EFFECT_MAX_PARAMETERS);
        return NULL;
    }
    const char *copy = mx_arena_copy_text(&source->arena, name);
    if (!copy || !MX_ARRAY_RESERVE(source->uniforms, source->uniform_capacity, source->uniform_count + 1)) return NULL;
    source->uniforms[source->uniform_count].name = copy;
    return &source->uniforms[source->uniform_count++];
}
