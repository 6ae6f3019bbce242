// Finds in an effect's text what GLSL's compiler does not report: its techniques, and its uniforms in the order
// declared, used or not.
#ifndef MANX_SRC_GRAPHICS_EFFECTS_EFFECT_SOURCE_H
#define MANX_SRC_GRAPHICS_EFFECTS_EFFECT_SOURCE_H

#include <manx/core/arena.h>

#include "graphics/gpu.h"

enum {
    MXI_EFFECT_MAX_SOURCE = 1024 * 1024,
    MXI_EFFECT_MAX_PASSES = 64, // in all techniques together
    MXI_EFFECT_MAX_PARAMETERS = 1024,
    MXI_EFFECT_MAX_ELEMENTS = 4096,
};

typedef struct MxiTechnique {
    const char *name;
    int first_pass, pass_count;
} MxiTechnique;

typedef struct MxiUniform {
    const char *name;
    MxiGpuType type;
    int element_count;
    int line;     // 0 if only the compiler found it
    bool is_used; // by some pass
    int slot;     // of a texture; otherwise -1
    int offset;   // of its first number among the effect's
} MxiUniform;

// Release it with mxi_effect_source_free, even after a failure.
typedef struct MxiEffectSource {
    MxArena arena;
    const char *file_name;
    char *text; // ready for the compiler
    bool has_vertex_shader;
    MxiTechnique techniques[MXI_EFFECT_MAX_PASSES];
    const char *pass_names[MXI_EFFECT_MAX_PASSES];
    int technique_count, pass_count;
    MxiUniform *uniforms;
    int uniform_count, uniform_capacity;
} MxiEffectSource;

// Fills in a zeroed `source`.
bool mxi_effect_source_read(MxiEffectSource *source, const char *text, const char *file_name);
void mxi_effect_source_free(MxiEffectSource *source);

// The uniform's index, or -1.
int mxi_effect_source_find(const MxiEffectSource *source, const char *name);

// The uniform of that name, added zeroed if it is new. NULL on failure.
MxiUniform *mxi_effect_source_add(MxiEffectSource *source, MxText name);

static inline bool mxi_uniform_is_texture(const MxiUniform *uniform) {
    return uniform->type.base >= MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D;
}

// The floats or ints in the whole uniform.
static inline int mxi_uniform_number_count(const MxiUniform *uniform) {
    return mxi_uniform_is_texture(uniform) ? 0 : uniform->type.rows * uniform->type.columns * uniform->element_count;
}

#endif
