#include "graphics/sprites/sprite_shader.h"

static const unsigned char SOURCE[] = {
#include "sprite.glsl.inc"
};

static const char *const OPTIONS[] = {"CLAMP_TO_SOURCE", "SEVERAL_TEXTURES", "OVER_TWO_TEXTURES", "OVER_FOUR_TEXTURES"};

static const MxiGpuUniform UNIFORMS[] = {
    [MXI_SPRITE_UNIFORM] = MXI_VEC4_ARRAY("mx_sprites", sizeof(MxiSpriteUniform) / sizeof(MxVec4)),
    MXI_SAMPLER("mx_texture0", 2D, 0),
    MXI_SAMPLER("mx_texture1", 2D, 1),
    MXI_SAMPLER("mx_texture2", 2D, 2),
    MXI_SAMPLER("mx_texture3", 2D, 3),
    MXI_SAMPLER("mx_texture4", 2D, 4),
    MXI_SAMPLER("mx_texture5", 2D, 5),
    MXI_SAMPLER("mx_texture6", 2D, 6),
    MXI_SAMPLER("mx_texture7", 2D, 7),
};

const MxiBuiltInShader MXI_SPRITE_SHADER = {"sprite.glsl", SOURCE, OPTIONS, UNIFORMS, MX_COUNT_OF(UNIFORMS), true};
