// Reading textures: by tex2D and its kin, or by a texture's methods. GLSL's samplers have kinds, which an HLSL sampler
// need not have, so each takes the kind that it is used as.
#include "compiler.h"

typedef struct Dimension {
    const char *function, *glsl;
    MxEffectParameterType kind;
    int coordinate_count;
} Dimension;

static const Dimension DIMENSIONS[] = {
    {"tex2D", "sampler2D", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, 2},
    {"tex1D", "sampler2D", MX_EFFECT_PARAMETER_TYPE_TEXTURE_1D, 1},
    {"tex3D", "sampler3D", MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D, 3},
    {"texCUBE", "samplerCube", MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE, 3},
    {NULL, "sampler2DArray", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY, 3},
};

static const Dimension *dimension_of(MxEffectParameterType kind) {
    for (int i = 0; i < MX_COUNT_OF(DIMENSIONS); i++)
        if (DIMENSIONS[i].kind == kind) return &DIMENSIONS[i];
    return DIMENSIONS;
}

MxiHlslObject *mxi_hlsl_new_object(MxiHlslCompiler *c, MxiHlslType type, bool is_global) {
    MxiHlslObject *object = mxi_hlsl_alloc(c, 1, sizeof *object);
    *object = (MxiHlslObject){.name = mxi_hlsl_new_name(c, 's'), .kind = type.kind, .slot = -1};
    object->order = c->name_count;
    object->original = object;
    if (!is_global) return object;
    object->piece = mxi_hlsl_new_piece(c);
    *object->piece = (MxiHlslPiece){.text = "", .object = object};
    return object;
}

const char *mxi_hlsl_object_declaration(MxiHlslCompiler *c, const MxiHlslObject *object) {
    return mxi_hlsl_format(c, "%s%s %s", dimension_of(object->kind)->glsl, object->compares ? "Shadow" : "",
                           object->name);
}

// A texture that is a function's parameter is paired by each call instead.
MxiHlslObject *mxi_hlsl_combine(MxiHlslCompiler *c, MxiHlslObject *texture, MxiHlslObject *sampler) {
    if (!texture->piece) {
        texture->partner = sampler;
        return texture;
    }
    if (sampler && !sampler->piece) sampler = NULL;
    MxiHlslObject **link = &texture->combined;
    for (; *link; link = &(*link)->combined) {
        mxi_hlsl_spend(c, 1);
        if ((*link)->partner == sampler) return *link;
    }
    MxiHlslObject *pair = *link = mxi_hlsl_new_object(c, (MxiHlslType){.kind = texture->kind}, true);
    pair->order = texture->order;
    pair->partner = sampler;
    pair->texture = texture->texture;
    pair->slot = texture->slot < 0 && sampler ? sampler->slot : texture->slot;
    if (sampler) pair->states = sampler->states;
    return pair;
}

static MxiHlslObject *next_variant(MxiHlslCompiler *c, MxiHlslObject *object) {
    if (!object->piece) mxi_hlsl_fail(c, "this parameter has already been used for another kind of texture");
    if (object->variant) return object->variant;
    object->variant = mxi_hlsl_new_object(c, (MxiHlslType){0}, true);
    object->variant->original = object->original;
    return object->variant;
}

const char *mxi_hlsl_use_object(MxiHlslCompiler *c, MxiHlslObject *object, MxEffectParameterType kind, bool compares) {
    if (kind == MX_EFFECT_PARAMETER_TYPE_TEXTURE_1D || kind == MX_EFFECT_PARAMETER_TYPE_TEXTURE)
        kind = MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D;
    while (object->is_sampled && (object->kind != kind || object->compares != compares))
        object = next_variant(c, object);
    object->is_sampled = true;
    object->kind = kind;
    object->compares = compares;
    mxi_hlsl_use(c, object->piece);
    return object->name;
}

static const char *floats(MxiHlslCompiler *c, MxiHlslValue value, int count) {
    return mxi_hlsl_convert(c, value, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, count)).text;
}

// A one-dimensional texture is a row of a 2D one.
static const char *coordinates(MxiHlslCompiler *c, const Dimension *dimension, MxiHlslValue value, const char *second) {
    const char *text = floats(c, value, dimension->coordinate_count);
    return dimension->coordinate_count == 1 ? mxi_hlsl_format(c, "vec2(%s, %s)", text, second) : text;
}

static MxiHlslValue texel(MxiHlslCompiler *c, const char *function, const char *sampler, const char *place,
                          const char *rest) {
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 4),
                          mxi_hlsl_format(c, "%s(%s, %s%s)", function, sampler, place, rest), NULL);
}

static const char *gradients(MxiHlslCompiler *c, const Dimension *dimension, const MxiHlslValue *pair) {
    if (dimension->kind == MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY) dimension = DIMENSIONS;
    const char *across = coordinates(c, dimension, pair[0], "0.0");
    return mxi_hlsl_format(c, ", %s, %s", across, coordinates(c, dimension, pair[1], "0.0"));
}

static const Dimension *dimension_named(const char *function) {
    for (const Dimension *dimension = DIMENSIONS; dimension->function; dimension++) {
        size_t length = strlen(dimension->function);
        if (strncmp(function, dimension->function, length) == 0 &&
            (!function[length] || mxi_hlsl_is_among(function + length, "lod bias proj grad")))
            return dimension;
    }
    return NULL;
}

bool mxi_hlsl_is_sampling(const char *function) {
    return dimension_named(function) != NULL;
}

MxiHlslValue mxi_hlsl_sample(MxiHlslCompiler *c, const char *function, const MxiHlslValue *arguments, int count) {
    const Dimension *dimension = dimension_named(function);
    char form = function[strlen(dimension->function)];
    bool has_gradients = form == 'g' || (!form && count == 4);
    if (count != (has_gradients ? 4 : 2) || arguments[0].type.base != MXI_HLSL_SAMPLER)
        mxi_hlsl_fail(c, "%s takes a sampler and a place%s", function, has_gradients ? ", and then two gradients" : "");
    const char *sampler = mxi_hlsl_use_object(c, arguments[0].object, dimension->kind, false);
    if (!form || has_gradients) {
        const char *place = coordinates(c, dimension, arguments[1], "0.5");
        return has_gradients ? texel(c, "textureGrad", sampler, place, gradients(c, dimension, arguments + 2))
                             : texel(c, "texture", sampler, place, "");
    }
    MxiHlslValue place = mxi_hlsl_convert(c, arguments[1], mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 4));
    if (form == 'p')
        return texel(c, "texture", sampler,
                     coordinates(c, dimension, mxi_hlsl_evaluate(c, "a / a.w", &place, 1), "0.5"), "");
    const char *level = mxi_hlsl_format(c, ", %s", mxi_hlsl_member(c, place, "w").text);
    return texel(c, form == 'l' ? "textureLod" : "texture", sampler, coordinates(c, dimension, place, "0.5"), level);
}

// For a method that takes no sampler: the texture as it is already paired, so that it needs no second slot.
static const char *use_alone(MxiHlslCompiler *c, const Dimension *dimension, MxiHlslObject *texture) {
    MxiHlslObject *partner = texture->combined ? texture->combined->partner : texture->partner;
    return mxi_hlsl_use_object(c, mxi_hlsl_combine(c, texture, partner), dimension->kind, false);
}

static MxiHlslValue load(MxiHlslCompiler *c, const Dimension *dimension, MxiHlslObject *texture, MxiHlslValue place) {
    int count = dimension->coordinate_count;
    if (count == 1 || dimension->kind == MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE)
        mxi_hlsl_fail(c, "this kind of texture has no Load");
    const char *sampler = use_alone(c, dimension, texture);
    place = mxi_hlsl_convert(c, place, mxi_hlsl_type(MXI_HLSL_INT, 1, count + 1));
    const char *level = mxi_hlsl_format(c, ", %s", mxi_hlsl_part(c, place, count).text);
    return texel(c, "texelFetch", sampler, mxi_hlsl_convert(c, place, mxi_hlsl_type(MXI_HLSL_INT, 1, count)).text,
                 level);
}

static MxiHlslValue get_dimensions(MxiHlslCompiler *c, const Dimension *dimension, MxiHlslObject *texture,
                                   const MxiHlslValue *outputs) {
    MxiHlslValue size = {.type = mxi_hlsl_type(MXI_HLSL_INT, 1, 2),
                         .text = mxi_hlsl_format(c, "textureSize(%s, 0)", use_alone(c, dimension, texture))};
    return mxi_hlsl_evaluate(c, "(b = a.x, c = a.y)", (MxiHlslValue[]){size, outputs[0], outputs[1]}, 3);
}

// Each may have an offset in texels after its arguments.
typedef struct Method {
    const char *name, *glsl;
    int argument_count;
    bool compares;
} Method;

static const Method *find_method(MxiHlslCompiler *c, const char *name, const MxiHlslValue *arguments, int count) {
    static const Method METHODS[] = {
        {"Sample", "texture", 2, false},         {"SampleBias", "texture", 3, false},
        {"SampleLevel", "textureLod", 3, false}, {"SampleGrad", "textureGrad", 4, false},
        {"SampleCmp", "texture", 3, true},       {"SampleCmpLevelZero", "texture", 3, true}};
    for (const Method *method = METHODS; method < METHODS + MX_COUNT_OF(METHODS); method++)
        if (strcmp(method->name, name) == 0 &&
            (count == method->argument_count || count == method->argument_count + 1) &&
            arguments[0].type.base == MXI_HLSL_SAMPLER)
            return method;
    mxi_hlsl_fail(c, "a texture has no method %s that takes these %d arguments", name, count);
}

// GLSL's offsets must be constants, where HLSL's may come from a loop that is unrolled, so the place is moved instead.
static const char *with_offset(MxiHlslCompiler *c, const Dimension *dimension, const char *sampler, const char *place,
                               MxiHlslValue offset) {
    if (dimension->coordinate_count != 2) mxi_hlsl_fail(c, "only a 2D texture takes an offset");
    return mxi_hlsl_format(c, "(%s + %s / vec2(textureSize(%s, 0)))", place, floats(c, offset, 2), sampler);
}

MxiHlslValue mxi_hlsl_sample_method(MxiHlslCompiler *c, MxiHlslValue texture, const char *name,
                                    const MxiHlslValue *arguments, int count) {
    const Dimension *dimension = dimension_of(texture.type.kind);
    if (strcmp(name, "Load") == 0 && count == 1) return load(c, dimension, texture.object, arguments[0]);
    if (strcmp(name, "GetDimensions") == 0 && count == 2)
        return get_dimensions(c, dimension, texture.object, arguments);
    const Method *method = find_method(c, name, arguments, count);
    const char *sampler = mxi_hlsl_use_object(c, mxi_hlsl_combine(c, texture.object, arguments[0].object),
                                              dimension->kind, method->compares);
    const char *place = coordinates(c, dimension, arguments[1], "0.5");
    if (count > method->argument_count) place = with_offset(c, dimension, sampler, place, arguments[count - 1]);
    if (method->argument_count == 2) return texel(c, method->glsl, sampler, place, "");
    if (method->argument_count == 4)
        return texel(c, method->glsl, sampler, place, gradients(c, dimension, arguments + 2));
    const char *last = floats(c, arguments[2], 1);
    if (!method->compares) return texel(c, method->glsl, sampler, place, mxi_hlsl_format(c, ", %s", last));
    if (dimension->kind == MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D) mxi_hlsl_fail(c, "a 3D texture cannot be compared");
    const char *text = mxi_hlsl_format(c, "texture(%s, vec%d(%s, %s))", sampler,
                                       dimension->coordinate_count == 3 ? 4 : 3, place, last);
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 1), text, NULL);
}
