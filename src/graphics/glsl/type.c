#include "graphics/glsl/type.h"

static const struct {
    const char *name;
    MxEffectParameterType base;
    bool compares;
} SAMPLERS[] = {
    {"sampler2D", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, false},
    {"sampler3D", MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D, false},
    {"samplerCube", MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE, false},
    {"sampler2DArray", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY, false},
    {"sampler2DShadow", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, true},
    {"samplerCubeShadow", MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE, true},
    {"sampler2DArrayShadow", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY, true},
};

// The size from 2 to 4 that ends a name, which is taken off it; otherwise 0.
static int take_size(MxText *name) {
    int size = name->size > 0 ? name->data[name->size - 1] - '0' : 0;
    if (size < 2 || size > 4) return 0;
    name->size--;
    return size;
}

MxiGlslType mxi_glsl_built_in_type(MxText name) {
    static const char *const SCALARS[] = {"bool", "int", "uint", "float"};
    static const char *const VECTORS[] = {"bvec", "ivec", "uvec", "vec"};
    for (int i = 0; name.size > 0 && name.data[0] == 's' && i < MX_COUNT_OF(SAMPLERS); i++)
        if (mx_text_equals(name, SAMPLERS[i].name))
            return (MxiGlslType){.base = MXI_GLSL_SAMPLER, .rows = 1, .columns = 1, .sampler = i};
    int rows = take_size(&name), columns = rows;
    for (int i = 0; i < MX_COUNT_OF(SCALARS); i++)
        if (mx_text_equals(name, rows ? VECTORS[i] : SCALARS[i]))
            return mxi_glsl_vector((MxiGlslBase)(MXI_GLSL_BOOL + i), rows ? rows : 1);
    if (rows && name.size > 0 && name.data[name.size - 1] == 'x') {
        name.size--;
        columns = take_size(&name);
    }
    if (!columns || !mx_text_equals(name, "mat")) return (MxiGlslType){0};
    return (MxiGlslType){.base = MXI_GLSL_FLOAT, .rows = rows, .columns = columns};
}

bool mxi_glsl_type_equals(MxiGlslType a, MxiGlslType b) {
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns && a.length == b.length &&
           a.sampler == b.sampler && a.structure == b.structure;
}

int mxi_glsl_number_count(MxiGlslType type) {
    int64_t count = type.structure ? type.structure->number_count : type.rows * type.columns;
    count = (count > 1 ? count : 1) * (type.length > 1 ? type.length : 1);
    return count < MXI_GLSL_MAX_NUMBERS ? (int)count : MXI_GLSL_MAX_NUMBERS;
}

MxiShaderType mxi_glsl_shader_type(MxiGlslType type) {
    MxiShaderType result = {.rows = type.columns, .columns = type.rows};
    if (type.base == MXI_GLSL_BOOL) result.base = MX_EFFECT_PARAMETER_TYPE_BOOL;
    if (type.base == MXI_GLSL_INT) result.base = MX_EFFECT_PARAMETER_TYPE_INT32;
    if (type.base == MXI_GLSL_FLOAT && (type.columns == 1 || type.columns == type.rows))
        result.base = MX_EFFECT_PARAMETER_TYPE_SINGLE;
    if (type.base == MXI_GLSL_SAMPLER) {
        result.base = SAMPLERS[type.sampler].base;
        result.compares = SAMPLERS[type.sampler].compares;
    }
    return result;
}
