#include "graphics/sprites/sprite_shader.h"

#include "graphics/device/device.h"

static const unsigned char SOURCE[] = {
#include "shape.glsl.inc"
    +'\n', // in place of its closing zero
#include "sprite.glsl.inc"
};

static const char *const OPTIONS[] = {"CLAMP_TO_SOURCE", "MX_SHAPES", "SEVERAL_TEXTURES", "OVER_TWO_TEXTURES",
                                      "OVER_FOUR_TEXTURES"};

static const MxiGpuUniform UNIFORMS[] = {
    [MXI_SPRITE_UNIFORM] = MXI_VEC4_ARRAY("mx_sprites", sizeof(MxiSpriteUniform) / sizeof(MxVec4)),
    [MXI_SHAPE_UNIFORM] = MXI_VEC4_ARRAY("mx_shapes", 3),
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

static MxiProgram *find(MxDevice *device, unsigned variant) {
    bool has_nothing_to_clamp = variant == (MXI_SPRITE_SHAPES | MXI_SPRITE_CLAMP_TO_SOURCE);
    return mxi_program_built_in(device, &MXI_SPRITE_SHADER, has_nothing_to_clamp ? MXI_SPRITE_SHAPES : variant);
}

MxiProgram *mxi_sprite_program(MxDevice *device, unsigned variant) {
    const MxiProgram *newest = device->built_in_programs;
    MxiProgram *program = find(device, variant);
    if (device->built_in_programs != newest) find(device, variant ^ MXI_SPRITE_SHAPES); // tried again if it is needed
    return program;
}
