// What Manx works out from GLSL 3.30 by itself: a shader's uniforms, and the same shader in GLSL ES 3.00. This is not a
// validator. What it cannot follow it leaves as it is, for the driver to report.
#ifndef MANX_SRC_GRAPHICS_GLSL_GLSL_H
#define MANX_SRC_GRAPHICS_GLSL_GLSL_H

#include "graphics/shader_type.h"

// The parts are read one after another, and each counts its lines from 1.
typedef struct MxiGlslShader {
    const char *const *parts;
    int part_count;
    bool is_vertex_shader;
} MxiGlslShader;

// A member of a struct comes by itself, with a name such as "Lights[1].color".
typedef struct MxiGlslUniform {
    const char *name;
    MxiShaderType type;
    int element_count, line;
    const double *values; // of its initialiser, a matrix column by column; NULL if it has none
} MxiGlslUniform;

typedef bool MxiGlslVisitor(const MxiGlslUniform *uniform, void *user);

// Visits the uniforms and uniform blocks whose types effects can use, in the order declared. On failure, its own or the
// visitor's, mx_error() has the cause and `error_line` the place, or 0.
bool mxi_glsl_visit_uniforms(const MxiGlslShader *shader, MxiGlslVisitor *visit, void *user, int *error_line);

// WebGL has no texture swizzle and no level-of-detail bias, so the shader applies them. Each sampler S gains a vec4
// uniform, named with this prefix before S: the bias, what to add to green and to blue, and whether red is alpha.
#define MXI_GLSL_SAMPLING_PREFIX "mx_for"

// Goes before a name that only GLSL ES reserves.
#define MXI_GLSL_RESERVED_PREFIX "mx_word_"

// The shader as GLSL ES 3.00, with its lines numbered as before and no uniform initialisers; release it with mx_free.
// `outputs` gets a bit for each target that a pixel shader writes. NULL on failure, reported as above.
char *mxi_glsl_to_es(const MxiGlslShader *shader, unsigned *outputs, int *error_line);

#endif
