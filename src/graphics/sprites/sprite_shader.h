// sprite.glsl, whose vertex stage also serves the custom effects that have none.
#ifndef MANX_SRC_GRAPHICS_SPRITES_SPRITE_SHADER_H
#define MANX_SRC_GRAPHICS_SPRITES_SPRITE_SHADER_H

#include "graphics/device/program.h"

enum {
    MXI_SPRITE_SLOTS = 8,   // textures that one draw can choose among
    MXI_SPRITE_UNIFORM = 0, // the place of MxiSpriteUniform among the uniforms of any program that expands sprites
    MXI_SHAPE_UNIFORM = 1,  // and of shape.glsl's, in the built-in programs
};

// The flags of a variant.
enum {
    MXI_SPRITE_CLAMP_TO_SOURCE = 1 << 0,
    MXI_SPRITE_SHAPES = 1 << 1,           // by itself, it samples no texture: they are all white
    MXI_SPRITE_SEVERAL_TEXTURES = 1 << 2, // each of the next two doubles their number
};

typedef struct MxiSpriteUniform {
    MxMatrix to_clip;
    // Each texture's size in texels. The first also has the record that vertex 0 belongs to, as z * 4096 + w: a float
    // cannot hold all of it, and not every driver counts a base vertex in gl_VertexID.
    MxVec4 textures[MXI_SPRITE_SLOTS];
} MxiSpriteUniform;

extern const MxiBuiltInShader MXI_SPRITE_SHADER;

// The device's program for a variant; NULL on failure. The variants with and without shapes are compiled together, so
// that a game's first circle is no pause.
MxiProgram *mxi_sprite_program(MxDevice *device, unsigned variant);

#endif
