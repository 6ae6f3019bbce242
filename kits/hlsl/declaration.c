// What all declarations are made of: modifiers, types, dimensions, semantics and initialisers.
#include "compiler.h"

enum {
    MAX_STRUCT_DEPTH = 8,
    MAX_NUMBERS = 65536, // in one variable
};

static const struct {
    const char *names;
    MxiHlslBase base;
    MxEffectParameterType kind;
} OBJECTS[] = {
    {"void", MXI_HLSL_VOID, 0},
    {"string", MXI_HLSL_STRING, 0},
    {"vertexshader pixelshader", MXI_HLSL_SHADER, 0},
    {"texture", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE},
    {"texture1D", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_1D},
    {"texture2D", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D},
    {"texture3D", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D},
    {"textureCube", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE},
    {"texture2DArray", MXI_HLSL_TEXTURE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY},
    {"sampler sampler1D sampler2D sampler3D samplerCube SamplerState SamplerComparisonState", MXI_HLSL_SAMPLER,
     MX_EFFECT_PARAMETER_TYPE_TEXTURE},
};

static const struct {
    const char *name;
    MxiHlslBase base;
} SCALARS[] = {{"float", MXI_HLSL_FLOAT},      {"half", MXI_HLSL_FLOAT},   {"double", MXI_HLSL_FLOAT},
               {"min16float", MXI_HLSL_FLOAT}, {"int", MXI_HLSL_INT},      {"uint", MXI_HLSL_INT},
               {"dword", MXI_HLSL_INT},        {"min16int", MXI_HLSL_INT}, {"bool", MXI_HLSL_BOOL},
               {"FLOAT", MXI_HLSL_FLOAT},      {"DWORD", MXI_HLSL_INT}};

static bool is_size(char digit) {
    return digit >= '1' && digit <= '4';
}

// Such as "half" or "float4x3".
static bool find_numeric(const char *name, MxiHlslType *type) {
    for (int i = 0; i < MX_COUNT_OF(SCALARS); i++) {
        size_t length = strlen(SCALARS[i].name);
        if (strncmp(name, SCALARS[i].name, length) != 0) continue;
        const char *size = name + length;
        bool is_matrix = is_size(size[0]) && size[1] == 'x' && is_size(size[2]) && !size[3];
        if (*size && !is_matrix && (!is_size(size[0]) || size[1])) return false;
        *type = mxi_hlsl_type(SCALARS[i].base, *size ? size[0] - '0' : 1, is_matrix ? size[2] - '0' : 1);
        return true;
    }
    return false;
}

// A variable may have a name such as Texture, which is then a type only if another name follows.
static bool find_type(MxiHlslCompiler *c, const MxShaderToken *token, MxiHlslType *type) {
    if (!mxi_hlsl_is_name(token)) return false;
    if (find_numeric(token->text, type)) return true;
    const MxiHlslSymbol *symbol = mxi_hlsl_find(c, token->text);
    if (symbol) *type = symbol->value.type;
    if (symbol && (symbol->kind == MXI_HLSL_SYMBOL_TYPE || !mxi_hlsl_is_name(token + 1)))
        return symbol->kind == MXI_HLSL_SYMBOL_TYPE;
    *type = mxi_hlsl_type(MXI_HLSL_FLOAT, mxi_hlsl_equals_any_case(token->text, "matrix") ? 4 : 1, 4);
    for (int i = 0; i < MX_COUNT_OF(OBJECTS); i++) {
        if (!mxi_hlsl_is_among(token->text, OBJECTS[i].names)) continue;
        *type = (MxiHlslType){.base = OBJECTS[i].base, .rows = 1, .columns = 1, .kind = OBJECTS[i].kind};
        return true;
    }
    return mxi_hlsl_is_among(token->text, "vector matrix");
}

// Several are not reserved words, so each is a modifier only before another name.
static bool is_modifier(const MxShaderToken *token) {
    static const char WORDS[] =
        "static const uniform in out inout extern shared volatile inline row_major column_major "
        "precise linear centroid nointerpolation unsigned";
    return *token->text >= 'a' && mxi_hlsl_is_among(token->text, WORDS) && mxi_hlsl_is_name(token + 1);
}

bool mxi_hlsl_starts_type(MxiHlslCompiler *c, const MxShaderToken *token) {
    return is_modifier(token) || mxi_hlsl_is(token, "struct") || find_type(c, token, &(MxiHlslType){0});
}

MxiHlslModifiers mxi_hlsl_read_modifiers(MxiHlslCompiler *c) {
    MxiHlslModifiers modifiers = {0};
    for (; is_modifier(c->token); c->token++) {
        modifiers.is_static |= mxi_hlsl_is(c->token, "static");
        modifiers.is_const |= mxi_hlsl_is(c->token, "const");
        modifiers.is_uniform |= mxi_hlsl_is(c->token, "uniform");
        modifiers.is_input |= mxi_hlsl_is_among(c->token->text, "in inout");
        modifiers.is_output |= mxi_hlsl_is_among(c->token->text, "out inout");
    }
    return modifiers;
}

static void check_size(MxiHlslCompiler *c, int64_t number_count) {
    if (number_count > MAX_NUMBERS) mxi_hlsl_fail(c, "a variable holds at most %d numbers", MAX_NUMBERS);
}

static void read_members(MxiHlslCompiler *c, MxiHlslStruct *structure, MxiHlslText *text) {
    mxi_hlsl_read_modifiers(c);
    MxiHlslType type = mxi_hlsl_read_type(c);
    if (type.structure && type.structure->depth >= structure->depth) structure->depth = type.structure->depth + 1;
    if (structure->depth >= MAX_STRUCT_DEPTH) mxi_hlsl_fail(c, "structs are nested at most %d deep", MAX_STRUCT_DEPTH);
    do {
        MxiHlslField member = mxi_hlsl_read_field(c, type, NULL);
        MXI_HLSL_PUT(c, text, " %s;",
                     mxi_hlsl_glsl_declaration(c, member.type, mxi_hlsl_format(c, "m%d", structure->member_count)));
        check_size(c, structure->number_count += mxi_hlsl_number_count(member.type));
        *(MxiHlslField *)MXI_HLSL_APPEND(c, structure->members, structure->member_count) = member;
    } while (mxi_hlsl_accept(c, ","));
    mxi_hlsl_expect(c, ";");
}

static MxiHlslType read_struct(MxiHlslCompiler *c) {
    if (mxi_hlsl_is_name(c->token) && !mxi_hlsl_is(c->token + 1, "{")) return mxi_hlsl_read_type(c);
    MxiHlslStruct *structure = mxi_hlsl_alloc(c, 1, sizeof *structure);
    structure->name = mxi_hlsl_is_name(c->token) ? mxi_hlsl_take(c)->text : "struct";
    structure->glsl_name = mxi_hlsl_new_name(c, 'S');
    MxiHlslPiece *outer = c->piece;
    c->piece = structure->piece = mxi_hlsl_new_piece(c);
    MxiHlslText members = {0};
    mxi_hlsl_expect(c, "{");
    while (!mxi_hlsl_accept(c, "}")) read_members(c, structure, &members);
    // GLSL has no empty struct.
    structure->piece->text =
        mxi_hlsl_format(c, "struct %s {%s };\n", structure->glsl_name, members.data ? members.data : " int none;");
    c->piece = outer;
    MxiHlslType type = {.base = MXI_HLSL_STRUCT, .rows = 1, .columns = 1, .structure = structure};
    mxi_hlsl_declare(c, structure->name, MXI_HLSL_SYMBOL_TYPE, (MxiHlslValue){.type = type});
    return type;
}

// What follows the '<' of `matrix<float, 4, 3>` or `Texture2D<float4>`.
static MxiHlslType read_template(MxiHlslCompiler *c, MxiHlslType type) {
    MxiHlslType element = mxi_hlsl_read_type(c);
    int sizes[] = {1, 1};
    bool ends_at_angle = c->ends_at_angle;
    c->ends_at_angle = true;
    for (int i = 0; i < MX_COUNT_OF(sizes) && mxi_hlsl_accept(c, ","); i++) sizes[i] = mxi_hlsl_read_count(c, 4);
    c->ends_at_angle = ends_at_angle;
    mxi_hlsl_expect(c, ">");
    if (!mxi_hlsl_is_numeric(element)) mxi_hlsl_fail(c, "expected a type of number in the angle brackets");
    return type.base == MXI_HLSL_TEXTURE ? type : mxi_hlsl_type(element.base, sizes[0], sizes[1]);
}

MxiHlslType mxi_hlsl_read_type(MxiHlslCompiler *c) {
    MxiHlslType type;
    mxi_hlsl_descend(c);
    if (mxi_hlsl_accept(c, "struct")) {
        type = read_struct(c);
    } else {
        if (!find_type(c, c->token, &type)) mxi_hlsl_fail_expecting(c, "a type");
        c->token++;
        if (mxi_hlsl_accept(c, "<")) type = read_template(c, type);
    }
    c->depth--;
    return type;
}

MxiHlslType mxi_hlsl_read_dimensions(MxiHlslCompiler *c, MxiHlslType type) {
    int length = 0, inner_length = type.length;
    for (bool is_first = true; mxi_hlsl_accept(c, "["); is_first = false) {
        if (type.inner_length || inner_length < 0 || (!is_first && inner_length))
            mxi_hlsl_fail(c, "an array has at most two dimensions");
        if (is_first)
            length = mxi_hlsl_is(c->token, "]") ? MXI_HLSL_UNSIZED : mxi_hlsl_read_count(c, MX_EFFECT_MAX_ELEMENTS);
        else
            inner_length = mxi_hlsl_read_count(c, MX_EFFECT_MAX_ELEMENTS);
        mxi_hlsl_expect(c, "]");
    }
    if (length == 0) return type;
    if (mxi_hlsl_is_object(type)) mxi_hlsl_fail(c, "arrays of textures and samplers are not supported");
    type.length = 0;
    if (length > 0 && inner_length > 0) length *= inner_length;
    check_size(c, (int64_t)length * (mxi_hlsl_number_count(type) > 0 ? mxi_hlsl_number_count(type) : 1));
    type.length = length;
    type.inner_length = inner_length;
    return type;
}

// Only a sampler's or a texture's register matters, and the last one is taken if there is one for each profile.
const char *mxi_hlsl_read_semantic(MxiHlslCompiler *c, int *slot) {
    const char *semantic = NULL;
    while (mxi_hlsl_accept(c, ":")) {
        const char *name = mxi_hlsl_take_name(c)->text;
        if (!mxi_hlsl_accept(c, "(")) {
            semantic = name;
            continue;
        }
        while (!mxi_hlsl_accept(c, ")")) {
            const char *word = mxi_hlsl_take(c)->text;
            if (slot && strchr("sStT", *word)) mx_text_parse_int(mx_text(word + 1), slot);
        }
    }
    return semantic;
}

MxiHlslField mxi_hlsl_read_field(MxiHlslCompiler *c, MxiHlslType type, int *slot) {
    MxiHlslField field = {.name = mxi_hlsl_take_name(c)};
    field.type = mxi_hlsl_read_dimensions(c, type);
    field.semantic = mxi_hlsl_read_semantic(c, slot);
    return field;
}

// Inner braces mean nothing in HLSL.
MxiHlslValue mxi_hlsl_read_initializer(MxiHlslCompiler *c, MxiHlslType type) {
    if (!mxi_hlsl_accept(c, "{")) {
        MxiHlslValue value = mxi_hlsl_read_assignment(c);
        return type.length == MXI_HLSL_UNSIZED ? mxi_hlsl_construct(c, type, &value, 1)
                                               : mxi_hlsl_convert(c, value, type);
    }
    MxiHlslValue *items = NULL;
    int count = 0;
    for (int open = 1; open > 0;) {
        if (mxi_hlsl_accept(c, "{")) {
            open++;
            continue;
        }
        if (mxi_hlsl_accept(c, "}")) {
            open--;
        } else {
            MxiHlslValue item = mxi_hlsl_read_assignment(c);
            *(MxiHlslValue *)MXI_HLSL_APPEND(c, items, count) = item;
        }
        if (open > 0 && !mxi_hlsl_is(c->token, "}")) mxi_hlsl_expect(c, ",");
    }
    return mxi_hlsl_construct(c, type, items, count);
}

bool mxi_hlsl_accept_typedef(MxiHlslCompiler *c) {
    if (!mxi_hlsl_accept(c, "typedef")) return false;
    mxi_hlsl_read_modifiers(c);
    MxiHlslType type = mxi_hlsl_read_type(c);
    do {
        MxiHlslField field = mxi_hlsl_read_field(c, type, NULL);
        if (field.type.length == MXI_HLSL_UNSIZED) mxi_hlsl_fail(c, "the array needs a length");
        mxi_hlsl_declare(c, field.name->text, MXI_HLSL_SYMBOL_TYPE, (MxiHlslValue){.type = field.type});
    } while (mxi_hlsl_accept(c, ","));
    mxi_hlsl_expect(c, ";");
    return true;
}
