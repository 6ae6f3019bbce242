// Types, and their names in both languages. A row of an HLSL matrix is a column of the GLSL one, so that indexing and
// constructors agree, and products are written the other way round.
#include "compiler.h"

MxiHlslType mxi_hlsl_type(MxiHlslBase base, int rows, int columns) {
    if (columns == 1) return (MxiHlslType){.base = base, .rows = 1, .columns = rows};
    return (MxiHlslType){
        .base = rows > 1 ? MXI_HLSL_FLOAT : base, .rows = rows, .columns = columns}; // GLSL's are all float
}

bool mxi_hlsl_is_numeric(MxiHlslType type) {
    return type.base >= MXI_HLSL_BOOL && type.base <= MXI_HLSL_FLOAT && type.length == 0;
}

bool mxi_hlsl_is_scalar(MxiHlslType type) {
    return mxi_hlsl_is_numeric(type) && type.columns == 1;
}

bool mxi_hlsl_is_object(MxiHlslType type) {
    return type.base == MXI_HLSL_TEXTURE || type.base == MXI_HLSL_SAMPLER;
}

bool mxi_hlsl_types_equal(MxiHlslType a, MxiHlslType b) {
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns && a.length == b.length &&
           a.structure == b.structure;
}

int mxi_hlsl_number_count(MxiHlslType type) {
    if (type.base == MXI_HLSL_VOID || type.base > MXI_HLSL_STRUCT) return 0;
    return (type.structure ? type.structure->number_count : type.rows * type.columns) *
           (type.length > 0 ? type.length : 1);
}

int mxi_hlsl_part_count(MxiHlslType type) {
    if (type.length > 0) return type.length;
    if (type.structure) return type.structure->member_count;
    return type.rows > 1 ? type.rows : type.columns;
}

MxiHlslType mxi_hlsl_part_type(MxiHlslType type, int index) {
    if (type.length == 0)
        return type.structure ? type.structure->members[index].type
                              : mxi_hlsl_type(type.base, 1, type.rows > 1 ? type.columns : 1);
    type.length = type.inner_length = 0;
    return type;
}

static const char *with_length(MxiHlslCompiler *c, const char *text, MxiHlslType type) {
    return type.length > 0 ? mxi_hlsl_format(c, "%s[%d]", text, type.length) : text;
}

const char *mxi_hlsl_type_name(MxiHlslCompiler *c, MxiHlslType type) {
    static const char *const BASES[] = {"void",   "bool",    "int",     "float", "struct",
                                        "string", "texture", "sampler", "shader"};
    const char *name = type.structure ? type.structure->name : BASES[type.base];
    if (type.rows > 1) name = mxi_hlsl_format(c, "%s%dx", name, type.rows);
    return with_length(c, type.columns > 1 ? mxi_hlsl_format(c, "%s%d", name, type.columns) : name, type);
}

static const char *element_type(MxiHlslCompiler *c, MxiHlslType type) {
    static const char *const NAMES[][4] = {[MXI_HLSL_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
                                           [MXI_HLSL_INT] = {"int", "ivec2", "ivec3", "ivec4"},
                                           [MXI_HLSL_FLOAT] = {"float", "vec2", "vec3", "vec4"}};
    static const char *const MATRICES[][3] = {
        {"mat2", "mat2x3", "mat2x4"}, {"mat3x2", "mat3", "mat3x4"}, {"mat4x2", "mat4x3", "mat4"}};
    if (type.structure) {
        mxi_hlsl_use(c, type.structure->piece);
        return type.structure->glsl_name;
    }
    if (type.base == MXI_HLSL_VOID || type.base > MXI_HLSL_FLOAT)
        mxi_hlsl_fail(c, "the type %s cannot be used here", mxi_hlsl_type_name(c, type));
    return type.rows > 1 ? MATRICES[type.rows - 2][type.columns - 2] : NAMES[type.base][type.columns - 1];
}

const char *mxi_hlsl_glsl_type(MxiHlslCompiler *c, MxiHlslType type) {
    return with_length(c, element_type(c, type), type);
}

const char *mxi_hlsl_glsl_declaration(MxiHlslCompiler *c, MxiHlslType type, const char *name) {
    if (type.length == MXI_HLSL_UNSIZED) mxi_hlsl_fail(c, "the array needs a length");
    return with_length(c, mxi_hlsl_format(c, "%s %s", element_type(c, type), name), type);
}
