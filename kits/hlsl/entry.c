// Writes a shader's main function, which joins the entry point's parameters and result to what their semantics name.
#include "compiler.h"

#include <manx/graphics/states.h>

enum {
    MAX_SEMANTIC_INDEX = 255
};

typedef struct Entry {
    MxiHlslCompiler *c;
    const MxShaderToken *name;
    bool is_vertex_shader, has_position;
    bool clamps_colors; // as a vertex shader before version 3 does
    MxiHlslText body;
} Entry;

// A matrix, an array or a struct takes the indices that follow its own.
typedef struct Semantic {
    const char *name; // in capitals, with no index; NULL if there is none
    int index;
    const MxShaderToken *owner;
} Semantic;

static Semantic semantic_of(MxiHlslCompiler *c, const MxiHlslField *field) {
    static const char *const SYNONYMS[][2] = {{"SV_POSITION", "POSITION"}, {"POSITIONT", "POSITION"},
                                              {"SV_TARGET", "COLOR"},      {"SV_DEPTH", "DEPTH"},
                                              {"DIFFUSE", "COLOR"},        {"SPECULAR", "COLOR"}};
    Semantic semantic = {.owner = field->name};
    if (!field->semantic) return semantic;
    char *name = mxi_hlsl_alloc(c, strlen(field->semantic) + 1, 1), *end = name;
    for (const char *from = field->semantic; *from; from++)
        *end++ = (char)(*from >= 'a' && *from <= 'z' ? *from - 'a' + 'A' : *from);
    char *suffix = strstr(name, "_CENTROID");
    if (suffix && suffix > name) *(end = suffix) = '\0';
    while (end[-1] >= '0' && end[-1] <= '9') end--;
    if (*end && (!mx_text_parse_int(mx_text(end), &semantic.index) || semantic.index > MAX_SEMANTIC_INDEX))
        mxi_hlsl_fail_at(c, field->name, "the index of %s is too large", field->semantic);
    *end = '\0';
    semantic.name = name;
    semantic.index += strcmp(name, "SPECULAR") == 0;
    for (int i = 0; i < MX_COUNT_OF(SYNONYMS); i++)
        if (strcmp(name, SYNONYMS[i][0]) == 0) semantic.name = SYNONYMS[i][1];
    return semantic;
}

static bool is(Semantic semantic, const char *name) {
    return strcmp(semantic.name, name) == 0;
}

static Semantic take_next(const Entry *entry, Semantic *semantic) {
    if (!semantic->name)
        mxi_hlsl_fail_at(entry->c, semantic->owner, "\"%s\" needs a semantic, for the shader %s", semantic->owner->text,
                         entry->name->text);
    Semantic taken = *semantic;
    semantic->index++;
    return taken;
}

static const char *varying(MxiHlslCompiler *c, Semantic semantic) {
    return mxi_hlsl_format(c, "mx_io_%s%d", semantic.name, semantic.index);
}

static const char *vertex_input(MxiHlslCompiler *c, Semantic semantic) {
    static const char *const USAGES[][2] = {{"POSITION", "Position"},
                                            {"COLOR", "Color"},
                                            {"TEXCOORD", "TextureCoordinate"},
                                            {"NORMAL", "Normal"},
                                            {"BINORMAL", "Binormal"},
                                            {"TANGENT", "Tangent"},
                                            {"BLENDINDICES", "BlendIndices"},
                                            {"BLENDWEIGHT", "BlendWeight"},
                                            {"DEPTH", "Depth"},
                                            {"FOG", "Fog"},
                                            {"PSIZE", "PointSize"},
                                            {"SAMPLE", "Sample"},
                                            {"TESSFACTOR", "TessellateFactor"}};
    if (is(semantic, "SV_VERTEXID")) return "vec4(gl_VertexID)";
    if (is(semantic, "SV_INSTANCEID")) return "vec4(gl_InstanceID)";
    for (int i = 0; i < MX_COUNT_OF(USAGES); i++)
        if (is(semantic, USAGES[i][0]))
            return mxi_hlsl_helper(c, "in vec4", mxi_hlsl_format(c, "%s%d", USAGES[i][1], semantic.index), ";");
    mxi_hlsl_fail_at(c, semantic.owner, "a vertex has no usage %s", semantic.name);
}

// Direct3D 9's pixel centres are at whole numbers.
static const char *pixel_input(MxiHlslCompiler *c, Semantic semantic) {
    if (is(semantic, "VPOS")) return "(gl_FragCoord - vec4(0.5, 0.5, 0.0, 0.0))";
    if (is(semantic, "POSITION") && semantic.index == 0) return "vec4(gl_FragCoord.xyz, 1.0 / gl_FragCoord.w)";
    if (is(semantic, "VFACE")) return "vec4(gl_FrontFacing ? 1.0 : -1.0)";
    return is(semantic, "SV_ISFRONTFACE") ? "vec4(gl_FrontFacing)" : varying(c, semantic);
}

// A member has its own semantic, unless the whole struct has one.
static Semantic *part_semantic(MxiHlslCompiler *c, MxiHlslType type, int index, Semantic *whole, Semantic *own) {
    if (whole->name || type.length > 0 || !type.structure) return whole;
    *own = semantic_of(c, &type.structure->members[index]);
    return own;
}

// A matrix comes and goes column by column.
static MxiHlslValue read_input(Entry *entry, MxiHlslType type, Semantic *semantic) {
    MxiHlslCompiler *c = entry->c;
    if (mxi_hlsl_is_numeric(type) && type.rows == 1) {
        Semantic next = take_next(entry, semantic);
        MxiHlslValue whole = {.type = mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 4),
                              .text = entry->is_vertex_shader ? vertex_input(c, next) : pixel_input(c, next)};
        return mxi_hlsl_convert(c, whole, type);
    }
    bool is_matrix = mxi_hlsl_is_numeric(type);
    if (is_matrix) type = mxi_hlsl_type(MXI_HLSL_FLOAT, type.columns, type.rows);
    MxiHlslValue *parts = mxi_hlsl_alloc(c, (size_t)mxi_hlsl_part_count(type), sizeof *parts);
    for (int i = 0; i < mxi_hlsl_part_count(type); i++)
        parts[i] = read_input(entry, mxi_hlsl_part_type(type, i), part_semantic(c, type, i, semantic, &(Semantic){0}));
    MxiHlslValue value = mxi_hlsl_assemble(c, type, parts);
    return is_matrix ? mxi_hlsl_transpose(c, value) : value;
}

static void write_vector(Entry *entry, MxiHlslValue value, Semantic semantic) {
    static const char *const PADDING[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    MxiHlslCompiler *c = entry->c;
    const char *text = mxi_hlsl_format(c, "vec4(%s%s)", value.text, PADDING[value.type.columns - 1]), *target;
    if (entry->is_vertex_shader) {
        bool is_position = is(semantic, "POSITION") && semantic.index == 0;
        entry->has_position |= is_position;
        target = is_position ? "gl_Position" : varying(c, semantic);
        if (entry->clamps_colors && is(semantic, "COLOR")) text = mxi_hlsl_format(c, "clamp(%s, 0.0, 1.0)", text);
    } else if (is(semantic, "DEPTH")) {
        target = "gl_FragDepth";
        text = mxi_hlsl_format(c, "%s.x", text);
    } else if (is(semantic, "COLOR") && semantic.index < MX_MAX_RENDER_TARGETS) {
        target = mxi_hlsl_helper(c, mxi_hlsl_format(c, "layout(location = %d) out vec4", semantic.index),
                                 mxi_hlsl_format(c, "target%d", semantic.index), ";");
    } else {
        mxi_hlsl_fail_at(c, semantic.owner, "a pixel shader cannot write %s%d", semantic.name, semantic.index);
    }
    MXI_HLSL_PUT(c, &entry->body, "%s = %s;\n", target, text);
}

static void write_output(Entry *entry, MxiHlslValue value, Semantic *semantic) {
    MxiHlslCompiler *c = entry->c;
    if (mxi_hlsl_is_numeric(value.type) && value.type.rows == 1) {
        write_vector(entry, value, take_next(entry, semantic));
        return;
    }
    if (mxi_hlsl_is_numeric(value.type)) value = mxi_hlsl_transpose(c, value);
    for (int i = 0; i < mxi_hlsl_part_count(value.type); i++)
        write_output(entry, mxi_hlsl_part(c, value, i), part_semantic(c, value.type, i, semantic, &(Semantic){0}));
}

static MxiHlslValue keep(Entry *entry, MxiHlslValue value, const char *name) {
    MXI_HLSL_PUT(entry->c, &entry->body, "%s = %s;\n", mxi_hlsl_glsl_declaration(entry->c, value.type, name),
                 value.text);
    return (MxiHlslValue){.type = value.type, .text = name, .is_assignable = true};
}

static bool takes_argument(const MxiHlslField *parameter) {
    return parameter->is_uniform || (!parameter->semantic && !parameter->type.structure && !parameter->is_output);
}

static MxiHlslValue prepare_argument(Entry *entry, const MxiHlslField *parameter, int index) {
    MxiHlslCompiler *c = entry->c;
    Semantic semantic = semantic_of(c, parameter);
    MxiHlslValue value =
        parameter->is_input ? read_input(entry, parameter->type, &semantic) : mxi_hlsl_zero(c, parameter->type);
    return keep(entry, value, mxi_hlsl_format(c, "argument%d", index));
}

static void write_call(Entry *entry, const MxiHlslFunction *function, const MxiHlslValue *uniforms, int uniform_count) {
    MxiHlslCompiler *c = entry->c;
    MxiHlslValue *arguments = mxi_hlsl_alloc(c, MXI_HLSL_MAX_ARGUMENTS, sizeof *arguments);
    int used = 0;
    for (int i = 0; i < function->parameter_count; i++) {
        const MxiHlslField *parameter = &function->parameters[i];
        arguments[i] = !takes_argument(parameter) ? prepare_argument(entry, parameter, i)
                       : used < uniform_count     ? uniforms[used++]
                                                  : parameter->initial;
        if (!arguments[i].text)
            mxi_hlsl_fail(c, "\"%s\" of %s needs an argument here, or a semantic", parameter->name->text,
                          entry->name->text);
        if (parameter->variable.object) mxi_hlsl_convert(c, arguments[i], parameter->type);
    }
    if (used < uniform_count) mxi_hlsl_fail(c, "%s has only %d uniform parameters", entry->name->text, used);
    MxiHlslValue result = mxi_hlsl_call_function(c, function, arguments, function->parameter_count);
    Semantic semantic = semantic_of(c, &function->result);
    if (result.type.base == MXI_HLSL_VOID)
        MXI_HLSL_PUT(c, &entry->body, "%s;\n", result.text);
    else
        write_output(entry, keep(entry, result, "result"), &semantic);
    for (int i = 0; i < function->parameter_count; i++) {
        semantic = semantic_of(c, &function->parameters[i]);
        if (function->parameters[i].is_output && !takes_argument(&function->parameters[i]))
            write_output(entry, arguments[i], &semantic);
    }
}

static const MxiHlslFunction *find_entry_point(MxiHlslCompiler *c, const char *name) {
    for (const MxiHlslSymbol *symbol = c->symbols; symbol; symbol = symbol->previous) {
        mxi_hlsl_spend(c, 1);
        if (symbol->kind == MXI_HLSL_SYMBOL_FUNCTION && strcmp(symbol->name, name) == 0) return symbol->function;
    }
    mxi_hlsl_fail(c, "there is no function \"%s\"", name);
}

int mxi_hlsl_read_compile(MxiHlslCompiler *c) {
    const char *profile = c->token->text;
    MxText stage = {profile, strcspn(profile, "_")};
    Entry entry = {.c = c, .is_vertex_shader = mx_text_equals_ignore_case(stage, "vs")};
    if ((!entry.is_vertex_shader && !mx_text_equals_ignore_case(stage, "ps")) || !profile[stage.size])
        mxi_hlsl_fail_expecting(c, "a profile such as vs_3_0 or ps_3_0");
    c->token++;
    entry.clamps_colors = profile[stage.size + 1] < '3';
    entry.name = mxi_hlsl_take_name(c);
    const MxiHlslFunction *function = find_entry_point(c, entry.name->text);
    MxiHlslPiece *outer = c->piece, *piece = c->piece = mxi_hlsl_new_piece(c);
    MxiHlslValue *uniforms = mxi_hlsl_alloc(c, MXI_HLSL_MAX_ARGUMENTS, sizeof *uniforms);
    int uniform_count = mxi_hlsl_read_arguments(c, uniforms);
    write_call(&entry, function, uniforms, uniform_count);
    c->piece = outer;
    const MxShaderToken *place = function->result.name;
    if (entry.is_vertex_shader && !entry.has_position)
        mxi_hlsl_fail_at(c, place, "the vertex shader %s has no POSITION output", place->text);
    // A translated effect is shipped, so it holds none of the author's folders.
    const char *file_name = strcmp(place->file_name, c->file_name) == 0 ? NULL : mx_path_file_name(place->file_name);
    MxEffectShader shader = {.is_vertex_shader = entry.is_vertex_shader, .file_name = file_name, .line = place->line};
    return mxi_hlsl_add_shader(c, shader, piece, mxi_hlsl_text(entry.body));
}
