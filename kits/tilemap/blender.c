#include "blender.h"

#include <manx/graphics/render_target.h>

static const unsigned char SHADER[] = {
#include "blend.glsl.inc"
};

static MxBlendState factors(MxBlend source, MxBlend destination, MxBlend source_alpha, MxBlend destination_alpha) {
    MxBlendState state = MX_BLEND_STATE_ALPHA_BLEND;
    state.color_source_blend = source;
    state.color_destination_blend = destination;
    state.alpha_source_blend = source_alpha;
    state.alpha_destination_blend = destination_alpha;
    return state;
}

// The passes by which the GPU's own blending gives a mode exactly; 0 if it cannot.
static int list_passes(MxTileBlendMode mode, MxBlendState passes[2]) {
    const MxBlend one = MX_BLEND_ONE, inverse_alpha = MX_BLEND_INVERSE_SOURCE_ALPHA;
    switch (mode) {
    case MX_TILE_BLEND_MODE_ADD: passes[0] = factors(one, one, one, one); return 1;
    case MX_TILE_BLEND_MODE_SCREEN:
        passes[0] = factors(one, MX_BLEND_INVERSE_SOURCE_COLOR, one, inverse_alpha);
        return 1;
    case MX_TILE_BLEND_MODE_EXCLUSION:
        passes[0] = factors(MX_BLEND_INVERSE_DESTINATION_COLOR, MX_BLEND_INVERSE_SOURCE_COLOR, one, inverse_alpha);
        return 1;
    case MX_TILE_BLEND_MODE_MULTIPLY:
        // The second pass shows the layer itself where there is nothing behind it.
        passes[0] = factors(MX_BLEND_DESTINATION_COLOR, inverse_alpha, MX_BLEND_ZERO, one);
        passes[1] = factors(MX_BLEND_INVERSE_DESTINATION_ALPHA, one, one, inverse_alpha);
        return 2;
    default: return 0;
    }
}

static bool copy_backdrop(Blender *blender, MxDevice *device) {
    MxDeviceDesc back_buffer = mx_device_presentation_parameters(device);
    MxRenderTargetDesc wanted = {
        .width = back_buffer.width, .height = back_buffer.height, .format = back_buffer.format};
    MxRenderTargetBinding bindings[MX_MAX_RENDER_TARGETS];
    if (mx_device_get_render_targets(device, bindings) > 0) {
        wanted.width = mx_texture_width(bindings[0].render_target);
        wanted.height = mx_texture_height(bindings[0].render_target);
        wanted.format = mx_texture_format(bindings[0].render_target);
    }
    MxTexture kept = blender->backdrop;
    if (!mx_texture_is_valid(kept) || mx_texture_width(kept) != wanted.width ||
        mx_texture_height(kept) != wanted.height || mx_texture_format(kept) != wanted.format) {
        mx_texture_destroy(kept);
        blender->backdrop = mx_render_target_create(device, &wanted);
    }
    return blender->backdrop.id != 0 && mx_device_copy_target(device, blender->backdrop);
}

static bool prepare_effect(Blender *blender, MxDevice *device, MxTileBlendMode mode) {
    if (!mx_effect_is_valid(blender->effect))
        blender->effect =
            mx_effect_create(device, &(MxEffectDesc){.source = (const char *)SHADER, .file_name = "blend.glsl"});
    return blender->effect.id != 0 && copy_backdrop(blender, device) &&
           mx_effect_parameter_set_texture(blender->effect, "Backdrop", blender->backdrop) &&
           mx_effect_parameter_set_sampler_state(blender->effect, "Backdrop", &MX_SAMPLER_STATE_POINT_CLAMP) &&
           mx_effect_parameter_set_int(blender->effect, "Mode", (int)mode);
}

void mxi_blender_draw(Blender *blender, MxSpriteBatch *batch, MxTileBlendMode mode, void (*draw)(void *user),
                      void *user) {
    MxSpriteBatchDesc outer = mx_sprite_batch_desc(batch), inner = outer;
    if (!outer.blend_state) {
        draw(user); // the batch has not begun, which it reports
        return;
    }
    MxBlendState outer_blend = *outer.blend_state, passes[2] = {MX_BLEND_STATE_ALPHA_BLEND};
    outer.blend_state = &outer_blend;
    mx_sprite_batch_end(batch);
    int count = list_passes(mode, passes);
    if (count == 0 && prepare_effect(blender, mx_sprite_batch_device(batch), mode)) inner.effect = blender->effect;
    for (int i = 0; i == 0 || i < count; i++) {
        inner.blend_state = &passes[i];
        if (!mx_sprite_batch_begin(batch, &inner)) continue;
        draw(user);
        mx_sprite_batch_end(batch);
    }
    mx_sprite_batch_begin(batch, &outer);
}

void mxi_blender_free(Blender *blender) {
    mx_effect_destroy(blender->effect);
    mx_texture_destroy(blender->backdrop);
}
