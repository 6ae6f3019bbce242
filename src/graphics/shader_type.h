// The type of a shader's uniform, as effects, the GLSL reader and the back end all describe it.
#ifndef MANX_SRC_GRAPHICS_SHADER_TYPE_H
#define MANX_SRC_GRAPHICS_SHADER_TYPE_H

#include <manx/graphics/effect.h>

enum {
    MXI_MAX_SHADER_NAME = 128
};

typedef struct MxiShaderType {
    MxEffectParameterType base; // VOID for a type that effects cannot use
    int rows, columns;
    bool compares; // of a sampler: it compares depths, as sampler2DShadow does
} MxiShaderType;

static inline bool mxi_shader_type_is_numeric(MxiShaderType type) {
    return type.base >= MX_EFFECT_PARAMETER_TYPE_BOOL && type.base <= MX_EFFECT_PARAMETER_TYPE_SINGLE;
}

static inline bool mxi_shader_type_is_sampler(MxiShaderType type) {
    return type.base >= MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D && type.base <= MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY;
}

// Of a parameter, which need not say what kind of texture it takes.
static inline bool mxi_shader_type_is_texture(MxiShaderType type) {
    return type.base >= MX_EFFECT_PARAMETER_TYPE_TEXTURE && type.base <= MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D_ARRAY;
}

static inline bool mxi_shader_type_is_block(MxiShaderType type) {
    return type.base == MX_EFFECT_PARAMETER_TYPE_UNIFORM_BLOCK;
}

static inline MxTextureKind mxi_shader_type_texture_kind(MxiShaderType type) {
    return (MxTextureKind)(type.base - MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D);
}

static inline bool mxi_shader_type_equals(MxiShaderType a, MxiShaderType b) {
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns && a.compares == b.compares;
}

// The floats or ints in that many elements.
static inline int mxi_shader_type_number_count(MxiShaderType type, int element_count) {
    return mxi_shader_type_is_numeric(type) ? type.rows * type.columns * element_count : 0;
}

#endif
