// Writes one effect as XNA would have built it, and as MonoGame would:
//
//   float4 Tint : COLOR <string UIName = "Colour";> = {1, 1, 0, 1};
//   float Amount = 0.25;
//   float4x4 World;
//   texture Picture;
//   sampler Reader = sampler_state { Texture = <Picture>; AddressU = Mirror; };
//   technique Sprite { pass Only { PixelShader = ...; } }
//   technique Mesh { pass Only { VertexShader = ...; PixelShader = ...; CullMode = None; } }
//
// The pixel is the texel times Tint, with its colour times 2 * Amount.
#ifndef MANX_TESTS_KITS_HLSL_EFFECT_WRITER_H
#define MANX_TESTS_KITS_HLSL_EFFECT_WRITER_H

#include "content/builder.h"

// Direct3D's numbers.
enum {
    SCALAR,
    VECTOR,
    ROWS,
    COLUMNS,
    OBJECT
};
enum {
    INT_TYPE = 2,
    FLOAT_TYPE,
    STRING_TYPE,
    TEXTURE_TYPE,
    SAMPLER_TYPE = 10,
    PIXEL_TYPE = 15,
    VERTEX_TYPE
};
enum {
    TEMP,
    INPUT,
    CONSTANT,
    TEXCOORD,
    POSITION_OUT,
    TEXCOORD_OUT = 6,
    COLOR_OUT = 8,
    SAMPLER = 10
};
enum {
    MOV = 1,
    MUL = 5,
    M4X4 = 20,
    DCL = 31,
    TEXLD = 66,
    COMMENT = 0xFFFE,
    END = 0xFFFF
};

#define REGISTER(type, number) (0x80000000 | ((type)&7) << 28 | ((type)&0x18) << 8 | (number))
#define TO(type, number) (REGISTER(type, number) | 0xF0000)
#define FROM(type, number) (REGISTER(type, number) | 0xE40000)
#define OP(opcode, length) ((opcode) | (length) << 24)

typedef struct Constant {
    const char *name;
    int set, first_register, class, type, rows, columns;
} Constant;

static inline void put_padded(Builder *file, const char *text) {
    put_bytes(file, text, strlen(text) + 1);
    while (file->size % 4) PUT8(file, 0);
}

static inline size_t begin_comment(Builder *file, const char *tag) {
    PUT32(file, 0);
    put_bytes(file, tag, 4);
    return file->size;
}

static inline void end_comment(Builder *file, size_t start) {
    set32(file, start - 8, COMMENT | (uint32_t)((file->size - start) / 4 + 1) << 16);
}

static inline void put_constant_table(Builder *file, const Constant *constants, int count) {
    size_t start = begin_comment(file, "CTAB");
    PUT32(file, 28, 0, 0, count, 28, 0, 0);
    for (int i = 0; i < count; i++) {
        PUT32(file, 0);
        PUT16(file, constants[i].set, constants[i].first_register, constants[i].rows, 0);
        PUT32(file, 0, 0);
    }
    for (int i = 0; i < count; i++) {
        set32(file, start + 28 + 20 * i + 12, (uint32_t)(file->size - start));
        PUT16(file, constants[i].class, constants[i].type, constants[i].rows, constants[i].columns, 1, 0, 0, 0);
        set32(file, start + 28 + 20 * i, (uint32_t)(file->size - start));
        put_padded(file, constants[i].name);
    }
    end_comment(file, start);
}

// c1.x = Amount * 2
static inline void put_preshader(Builder *file) {
    size_t whole = begin_comment(file, "PRES");
    PUT32(file, 0x46580200);
    put_constant_table(file, &(Constant){"Amount", 2, 0, SCALAR, FLOAT_TYPE, 1, 1}, 1);
    size_t section = begin_comment(file, "CLIT");
    PUT32(file, 1);
    put_bytes(file, &(double){2}, sizeof(double));
    end_comment(file, section);
    section = begin_comment(file, "FXLC");
    PUT32(file, 1, 0x20500001, 2, 0, 2, 0, 0, 1, 0, 0, 4, 4);
    end_comment(file, section);
    PUT32(file, END);
    end_comment(file, whole);
}

static inline void put_pixel_shader(Builder *file) {
    PUT32(file, 0xFFFF0200);
    put_constant_table(file, (Constant[]){{"Tint", 2, 0, VECTOR, FLOAT_TYPE, 1, 4}, {"Reader", 3, 0, OBJECT, 12, 1, 1}},
                       2);
    put_preshader(file);
    PUT32(file, OP(DCL, 2), 0x80000000, TO(TEXCOORD, 0), OP(DCL, 2), 0x90000000, TO(SAMPLER, 0));
    PUT32(file, OP(TEXLD, 3), TO(TEMP, 0), FROM(TEXCOORD, 0), FROM(SAMPLER, 0));
    PUT32(file, OP(MUL, 3), TO(TEMP, 0), FROM(TEMP, 0), FROM(CONSTANT, 0));
    PUT32(file, OP(MUL, 3), REGISTER(TEMP, 0) | 0x70000, FROM(TEMP, 0), REGISTER(CONSTANT, 1));
    PUT32(file, OP(MOV, 2), TO(COLOR_OUT, 0), FROM(TEMP, 0), END);
}

static inline void put_vertex_shader(Builder *file) {
    PUT32(file, 0xFFFE0101);
    put_constant_table(file, &(Constant){"World", 2, 0, COLUMNS, FLOAT_TYPE, 4, 4}, 1);
    PUT32(file, DCL, 0x80000000, TO(INPUT, 0), DCL, 0x80000005, TO(INPUT, 1));
    PUT32(file, M4X4, TO(POSITION_OUT, 0), FROM(INPUT, 0), FROM(CONSTANT, 0));
    PUT32(file, MOV, TO(TEXCOORD_OUT, 0), FROM(INPUT, 1), END);
}

// Names, types and values go in a pool after the first two words. Each of these gives the offset of what it adds.
static inline int here(const Builder *file) {
    return (int)file->size - 8;
}

static inline int pool_text(Builder *file, const char *text) {
    int offset = here(file);
    PUT32(file, strlen(text) + 1);
    put_padded(file, text);
    return offset;
}

static inline int pool_word(Builder *file, int word) {
    PUT32(file, word);
    return here(file) - 4;
}

static inline int pool_floats(Builder *file, const float *values, int count) {
    put_bytes(file, values, count * sizeof *values);
    return here(file) - 4 * count;
}

static inline int pool_type(Builder *file, int type, int class, const char *name, const char *semantic, int rows,
                            int columns) {
    int names[] = {pool_text(file, name), 0};
    names[1] = pool_text(file, semantic);
    int offset = here(file);
    PUT32(file, type, class, names[0], names[1], 0);
    if (class != OBJECT) PUT32(file, class == VECTOR ? columns : rows, class == VECTOR ? rows : columns);
    return offset;
}

static inline void put_resource(Builder *file, int technique, int index, int state, void (*put)(Builder *)) {
    PUT32(file, technique, index, -1, state, 0, 0);
    size_t start = file->size;
    put(file);
    set32(file, start - 4, (uint32_t)(file->size - start));
}

static inline MxBytes build_direct3d_effect(Builder *file) {
    file->size = 0;
    PUT32(file, 0xFEFF0901, 0, 0);
    int tint = pool_type(file, FLOAT_TYPE, VECTOR, "Tint", "COLOR", 1, 4),
        yellow = pool_floats(file, (float[]){1, 1, 0, 1}, 4);
    int amount = pool_type(file, FLOAT_TYPE, SCALAR, "Amount", "", 1, 1),
        quarter = pool_floats(file, &(float){0.25f}, 1);
    int world = pool_type(file, FLOAT_TYPE, ROWS, "World", "", 4, 4), zeros = pool_floats(file, (float[16]){0}, 16);
    int label = pool_type(file, STRING_TYPE, OBJECT, "UIName", "", 0, 0),
        picture = pool_type(file, TEXTURE_TYPE, OBJECT, "Picture", "", 0, 0);
    int pixel = pool_type(file, PIXEL_TYPE, OBJECT, "", "", 0, 0),
        vertex = pool_type(file, VERTEX_TYPE, OBJECT, "", "", 0, 0);
    int number = pool_type(file, INT_TYPE, SCALAR, "", "", 1, 1), one = pool_word(file, 1), two = pool_word(file, 2);
    int reader = pool_type(file, SAMPLER_TYPE, OBJECT, "Reader", "", 0, 0), states = here(file);
    PUT32(file, 2, 164, 0, picture, two, 165, 0, number, two);
    int sprite = pool_text(file, "Sprite"), mesh = pool_text(file, "Mesh"), only = pool_text(file, "Only");
    set32(file, 4, (uint32_t)here(file));

    PUT32(file, 5, 2, 0, 3);
    PUT32(file, tint, yellow, 0, 1, label, one, amount, quarter, 0, 0, world, zeros, 0, 0, picture, two, 0, 0, reader,
          states, 0, 0);
    PUT32(file, sprite, 0, 1, only, 0, 1, 147, 0, pixel, two);
    PUT32(file, mesh, 0, 1, only, 0, 3, 146, 0, vertex, two, 147, 0, pixel, two, 8, 0, number, one);
    PUT32(file, 1, 4, 1);
    pool_text(file, "Colour");
    PUT32(file, -1, 4, 0, 0, 1);
    pool_text(file, "Picture");
    put_resource(file, 0, 0, 0, put_pixel_shader);
    put_resource(file, 1, 0, 0, put_vertex_shader);
    put_resource(file, 1, 0, 1, put_pixel_shader);
    return built(file);
}

// Counts were bytes before version 10.
static inline void put_count(Builder *file, int version, int count) {
    PUT_WORDS(file, version >= 10 ? 4 : 1, count);
}

static inline void put_glsl(Builder *file, int version, bool is_vertex_shader, const char *text) {
    PUT8(file, is_vertex_shader);
    if (version >= 11) PUT8(file, 0, 0);
    PUT_WORDS(file, version >= 5 ? 4 : 2, strlen(text));
    put_bytes(file, text, strlen(text));
}

static inline void put_mgfx_shaders(Builder *file, int version) {
    put_count(file, version, 2);
    put_glsl(
        file, version, false,
        "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec4 ps_uniforms_vec4[2];\nuniform sampler2D ps_s0;\n"
        "varying vec4 vTexCoord0;\nvoid main()\n{\ngl_FragColor = texture2D(ps_s0, vTexCoord0.xy) * "
        "ps_uniforms_vec4[0];\n"
        "gl_FragColor.xyz *= 2.0 * ps_uniforms_vec4[1].x;\n}\n");
    PUT8(file, 1, 0, 0); // one sampler: mirrored across, clamped, and point
    if (version >= 4) PUT8(file, 0);
    PUT8(file, 1, 2, 1, 1);
    if (version >= 7) PUT32(file, 0);
    PUT8(file, 1);
    PUT32(file, 4, 0, 0);
    put_string(file, "ps_s0");
    PUT8(file, 3, 1, 0, 0);
    put_glsl(file, version, true,
             "uniform vec4 vs_uniforms_vec4[4];\nuniform vec4 posFixup;\nattribute vec4 vs_v0;\nattribute vec4 vs_v1;\n"
             "varying vec4 vTexCoord0;\nvoid main()\n{\nfor (int i = 0; i < 4; i++) gl_Position[i] = dot(vs_v0, "
             "vs_uniforms_vec4[i]);\n"
             "vTexCoord0 = vs_v1;\ngl_Position.y = gl_Position.y * posFixup.y;\n}\n");
    PUT8(file, 0, 1, 1, 2);
    for (int i = 0; i < 2; i++) {
        put_string(file, i ? "vs_v1" : "vs_v0");
        PUT8(file, 2 * i, 0, 0, 0);
    }
}

static inline void put_mgfx_parameter(Builder *file, int version, Constant shape, const char *semantic,
                                      const float *values) {
    PUT8(file, shape.class, shape.type);
    put_string(file, shape.name);
    put_string(file, semantic);
    put_count(file, version, 0);
    PUT8(file, shape.rows, shape.columns);
    for (int i = 0; i < 2; i++) put_count(file, version, 0);
    if (values) put_bytes(file, values, shape.rows * shape.columns * sizeof *values);
}

static inline void put_mgfx_buffer(Builder *file, int version, const char *name, int size, int first, int count) {
    put_string(file, name);
    PUT16(file, size);
    put_count(file, version, count);
    for (int i = 0; i < count; i++) {
        put_count(file, version, first + i);
        PUT16(file, 16 * i);
    }
}

static inline MxBytes build_monogame_effect(Builder *file, int version) {
    file->size = 0;
    PUT8(file, 'M', 'G', 'F', 'X', version, 0);
    if (version >= 6) PUT8(file, 1, 2, 3, 4);
    put_count(file, version, 2);
    put_mgfx_buffer(file, version, "ps_uniforms_vec4", 32, 0, 2);
    put_mgfx_buffer(file, version, "vs_uniforms_vec4", 64, 2, 1);
    put_mgfx_shaders(file, version);
    put_count(file, version, 4);
    put_mgfx_parameter(file, version, (Constant){"Tint", 0, 0, VECTOR, FLOAT_TYPE, 1, 4}, "COLOR",
                       (float[]){1, 1, 0, 1});
    put_mgfx_parameter(file, version, (Constant){"Amount", 0, 0, SCALAR, FLOAT_TYPE, 1, 1}, "", &(float){0.25f});
    put_mgfx_parameter(file, version, (Constant){"World", 0, 0, ROWS, FLOAT_TYPE, 4, 4}, "", (float[16]){0});
    put_mgfx_parameter(file, version, (Constant){"Picture", 0, 0, 3, 7, 0, 0}, "", NULL);
    put_count(file, version, 2);
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        put_string(file, is_mesh ? "Mesh" : "Sprite");
        put_count(file, version, 0);
        put_count(file, version, 1);
        put_string(file, "Only");
        put_count(file, version, 0);
        put_count(file, version, is_mesh ? 1 : -1);
        put_count(file, version, 0);
        PUT8(file, 0, 0, is_mesh);
        if (is_mesh) PUT8(file, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0); // a rasterizer state that culls nothing
    }
    return built(file);
}

#endif
