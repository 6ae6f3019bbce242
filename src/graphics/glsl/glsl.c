#include "graphics/glsl/glsl.h"

#include <manx/core/memory.h>

#include "graphics/glsl/declaration.h"
#include "graphics/glsl/preprocessor.h"

// What the language declares by itself. A shader sees the macros of GLSL 3.30 wherever it runs.
static const char PRELUDE[] =
    "#define __VERSION__ 330\n#define GL_core_profile 1\n"
    "vec4 gl_Position, gl_FragCoord, gl_FragColor, gl_FragData[4]; vec2 gl_PointCoord; bool gl_FrontFacing;"
    "float gl_PointSize, gl_FragDepth; int gl_VertexID, gl_InstanceID, __LINE__, __FILE__;"
    "struct { float near, far, diff; } gl_DepthRange;";

// Precision means nothing on the desktop, so everything has the highest, whatever the shader asks for.
static const char ES_HEADING[] =
    "#version 300 es\n"
    "precision highp float; precision highp int; precision highp sampler2D; precision highp sampler3D;"
    "precision highp samplerCube; precision highp sampler2DArray; precision highp sampler2DShadow;"
    "precision highp samplerCubeShadow; precision highp sampler2DArrayShadow; precision highp usampler2D;\n"
    "vec4 mx_swizzle(vec4 texel, vec4 sampling) {"
    " return sampling.w != 0.0 ? vec4(0.0, 0.0, 0.0, texel.r) : texel + vec4(0.0, sampling.yz, 0.0); }\n";

static void respell(MxiGlslUnit *unit, const char *text, const char *es_text) {
    MxiGlslWord *word = mxi_glsl_word(unit, mx_text(text));
    if (!unit->has_failed) word->es_text = es_text;
}

// Desktop drivers accept the deprecated words in a core profile, and leave free some that GLSL ES reserves.
static void respell_words(MxiGlslUnit *unit, bool is_vertex_shader) {
    static const char *const DEPRECATED[][2] = {
        {"attribute", "in"},
        {"gl_FragColor", "mx_color"},
        {"gl_FragData", "mx_colors"},
        {"texture2D", "texture"},
        {"texture3D", "texture"},
        {"textureCube", "texture"},
        {"texture2DProj", "textureProj"},
        {"texture3DProj", "textureProj"},
        {"texture2DLod", "textureLod"},
        {"texture3DLod", "textureLod"},
        {"textureCubeLod", "textureLod"},
        {"texture2DProjLod", "textureProjLod"},
        {"texture3DProjLod", "textureProjLod"},
    };
    static const char *const RESERVED[] = {"sample",   "patch",     "subroutine", "coherent",   "restrict",
                                           "readonly", "writeonly", "resource",   "atomic_uint"};
    for (int i = 0; i < MX_COUNT_OF(DEPRECATED); i++) respell(unit, DEPRECATED[i][0], DEPRECATED[i][1]);
    respell(unit, "varying", is_vertex_shader ? "out" : "in");
    for (int i = 0; i < MX_COUNT_OF(RESERVED); i++)
        respell(unit, RESERVED[i], mxi_glsl_format(unit, MXI_GLSL_RESERVED_PREFIX "%s", RESERVED[i]));
}

static void remove_precisions(MxiGlslTokens *tokens) {
    static const char *const PRECISIONS[] = {"lowp", "mediump", "highp", NULL};
    int kept = 0;
    bool in_statement = false;
    for (int i = 0; i < tokens->count; i++) {
        const MxiGlslToken *token = &tokens->items[i];
        in_statement |= mxi_glsl_is(token, "precision");
        if (!in_statement && !mxi_glsl_is_any(token, PRECISIONS)) tokens->items[kept++] = *token;
        in_statement &= !mxi_glsl_is(token, ";");
    }
    tokens->count = kept;
}

// Returns the first of the shader's own tokens, or NULL on failure.
static const MxiGlslToken *parse(MxiGlslUnit *unit, const MxiGlslShader *shader, bool is_strict,
                                 MxiGlslParser *parser) {
    MxiGlslTokens tokens = {0};
    respell_words(unit, shader->is_vertex_shader);
    mxi_glsl_preprocess(unit, PRELUDE, true, &tokens);
    int prelude_count = tokens.count;
    for (int i = 0; i < shader->part_count; i++) mxi_glsl_preprocess(unit, shader->parts[i], is_strict, &tokens);
    remove_precisions(&tokens);
    *parser = mxi_glsl_parser(unit, &tokens);
    if (unit->has_failed) return NULL;
    parser->is_vertex_shader = shader->is_vertex_shader;
    mxi_glsl_statements(parser);
    return unit->has_failed ? NULL : tokens.items + prelude_count;
}

typedef struct Walk {
    MxiGlslUnit *unit;
    MxiGlslVisitor *visit;
    void *user;
} Walk;

static void walk_variable(const Walk *walk, const char *name, MxiGlslType type, const double *values);

static void walk_members(const Walk *walk, const char *name, const MxiGlslSymbol *structure, const double *values) {
    for (const MxiGlslSymbol *member = structure->members; member; member = member->next) {
        walk_variable(walk, mxi_glsl_format(walk->unit, "%s.%s", name, member->name->word->text), member->type, values);
        if (values) values += mxi_glsl_number_count(member->type);
    }
}

static void walk_variable(const Walk *walk, const char *name, MxiGlslType type, const double *values) {
    MxiGlslUnit *unit = walk->unit;
    if (!mxi_glsl_spend(unit, 1) || !mxi_glsl_descend(unit)) return;
    MxiGlslUniform uniform = {name, mxi_glsl_shader_type(type), type.length > 0 ? type.length : 1, unit->line, values};
    if (type.structure && type.length == 0) {
        walk_members(walk, name, type.structure, values);
    } else if (type.structure) {
        type.length = 0;
        for (int i = 0; i < uniform.element_count && !unit->has_failed; i++)
            walk_variable(walk, mxi_glsl_format(unit, "%s[%d]", name, i), type,
                          values ? values + (size_t)i * (size_t)mxi_glsl_number_count(type) : NULL);
    } else if (uniform.type.base != MX_EFFECT_PARAMETER_TYPE_VOID && !walk->visit(&uniform, walk->user)) {
        mxi_glsl_fail(unit);
    }
    unit->depth--;
}

static bool finish(MxiGlslUnit *unit, int *error_line) {
    *error_line = unit->has_failed ? unit->line : 0;
    mx_arena_free(&unit->arena);
    return !unit->has_failed;
}

bool mxi_glsl_visit_uniforms(const MxiGlslShader *shader, MxiGlslVisitor *visit, void *user, int *error_line) {
    MxiGlslUnit unit = {0};
    MxiGlslParser parser;
    parse(&unit, shader, false, &parser);
    for (const MxiGlslSymbol *symbol = parser.uniforms.members; symbol && !unit.has_failed; symbol = symbol->next) {
        unit.line = symbol->name->line;
        const char *name = symbol->name->word->text;
        MxiGlslUniform block = {name, {MX_EFFECT_PARAMETER_TYPE_UNIFORM_BLOCK, 1, 1, false}, 1, unit.line, NULL};
        if (symbol->kind == MXI_GLSL_VARIABLE)
            walk_variable(&(Walk){&unit, visit, user}, name, symbol->type, symbol->numbers);
        else if (!visit(&block, user))
            mxi_glsl_fail(&unit);
    }
    return finish(&unit, error_line);
}

static bool is_used(MxiGlslUnit *unit, const char *name) {
    const MxiGlslSymbol *symbol = mxi_glsl_word(unit, mx_text(name))->symbol;
    return symbol && symbol->is_used;
}

static const char *declare_deprecated_outputs(MxiGlslUnit *unit, unsigned *outputs) {
    if (is_used(unit, "gl_FragData")) {
        *outputs = (1 << MX_MAX_RENDER_TARGETS) - 1;
        return "layout(location = 0) out vec4 mx_colors[4];";
    }
    if (!is_used(unit, "gl_FragColor")) return "";
    *outputs = 1;
    return "layout(location = 0) out vec4 mx_color;";
}

char *mxi_glsl_to_es(const MxiGlslShader *shader, unsigned *outputs, int *error_line) {
    MxiGlslUnit unit = {0};
    MxiGlslParser parser;
    const MxiGlslToken *first = parse(&unit, shader, true, &parser);
    *outputs = parser.outputs;
    const char *declarations = declare_deprecated_outputs(&unit, outputs);
    const char *body = first ? mxi_glsl_print(&unit, first, parser.end, true) : "";
    char *text = unit.has_failed ? NULL : mx_string_format("%s%s%s", ES_HEADING, declarations, body);
    finish(&unit, error_line);
    return text;
}
