// Has the shaders of a sprite batch compiled before play needs them.
#include <manx/graphics/shapes.h>

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_shader.h"

enum {
    MANY_RUNS = 64 // of one texture each: enough for the batch to draw them together
};

static const float OUT_OF_SIGHT = -1e5f; // pixels

// The batch chooses among these by what it is given, so that any frame may be the first to need one.
static bool compile_variants(MxDevice *device, bool clamps) {
    unsigned textures = 0;
    for (int slot_count = 1; slot_count <= MXI_SPRITE_SLOTS; slot_count *= 2) {
        if (!mxi_sprite_program(device, textures | (clamps ? MXI_SPRITE_CLAMP_TO_SOURCE : 0))) return false;
        textures = textures << 1 | MXI_SPRITE_SEVERAL_TEXTURES;
    }
    return true;
}

// The sprites have no area, because an effect may ignore the transform.
static bool rehearse(MxSpriteBatch *batch, MxSpriteBatchDesc desc, const MxTexture textures[2], int run_count,
                     bool has_circle) {
    MxMatrix away = mx_matrix_create_translation(mx_vec3(OUT_OF_SIGHT, OUT_OF_SIGHT, 0));
    desc.transform_matrix = &away;
    if (!mx_sprite_batch_begin(batch, &desc)) return false;
    for (int run = 0; run < run_count; run++)
        mx_sprite_batch_draw_rect(batch, textures[run % 2], mx_rect(0, 0, 0, 0), NULL, MX_COLOR_WHITE);
    if (has_circle) mx_sprite_batch_draw_circle(batch, MX_VEC2_ZERO, 1, mx_fill(MX_COLOR_WHITE));
    return mx_sprite_batch_end(batch);
}

// A driver finishes a shader only when it is drawn with, to suit the states and the textures. Those of a draw with many
// textures cannot be foreseen, but two are usual: text on plain panels.
bool mx_sprite_batch_prepare(MxSpriteBatch *batch, const MxSpriteBatchDesc *desc, MxTexture texture) {
    if (!MX_NOT_NULL(batch)) return false;
    MxSpriteBatchDesc wanted = desc ? *desc : (MxSpriteBatchDesc){0};
    MxDevice *device = mx_sprite_batch_device(batch);
    if (!rehearse(batch, wanted, (MxTexture[2]){texture}, 1, !wanted.effect.id)) return false;
    if (wanted.effect.id) return true;
    const MxTexture pair[2] = {device->white_texture,
                               mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1})};
    bool ok = pair[1].id && rehearse(batch, wanted, pair, 1, false) &&
              rehearse(batch, wanted, pair, MANY_RUNS, false) && rehearse(batch, wanted, pair, MANY_RUNS, true);
    mx_device_set_texture(device, 0, texture);
    mx_texture_destroy(pair[1]);
    return ok && compile_variants(device, wanted.clamp_to_source);
}
