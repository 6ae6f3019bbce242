// The HDR target, its bloom, and the pass that puts both on the screen.
#include "state.h"

enum {
    PASS_SHRINK,
    PASS_GROW,
    PASS_FINISH,
    SAMPLES = 4,
};

void mxi_scene_free_hdr(MxScene *scene) {
    mx_texture_destroy(scene->color);
    mx_texture_destroy(scene->depth);
    for (int i = 0; i < SCENE_BLOOM_LEVELS; i++) mx_texture_destroy(scene->bloom[i]);
    scene->color = MX_NO_TEXTURE;
}

static bool create_targets(MxScene *scene, int width, int height) {
    MxRenderTargetDesc desc = {.width = width,
                               .height = height,
                               .format = MX_SURFACE_FORMAT_HALF_VECTOR4,
                               .multi_sample_count = scene->quality == MX_SCENE_QUALITY_HIGH ? SAMPLES : 0,
                               .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS};
    scene->color = mx_render_target_create(scene->device, &desc);
    if (!scene->color.id) return false;
    desc.multi_sample_count = mx_render_target_multi_sample_count(scene->color);
    desc.depth_only = true;
    scene->depth = mx_render_target_create(scene->device, &desc);
    bool ok = scene->depth.id != 0;
    desc.depth_only = false;
    desc.multi_sample_count = 0;
    for (int i = 0; ok && i < SCENE_BLOOM_LEVELS; i++) {
        desc.width = mx_mipmap_size(width, i + 1);
        desc.height = mx_mipmap_size(height, i + 1);
        scene->bloom[i] = mx_render_target_create(scene->device, &desc);
        ok = scene->bloom[i].id != 0;
    }
    return ok;
}

bool mxi_scene_begin_hdr(MxScene *scene, MxViewport viewport) {
    if (!scene->color.id || mx_texture_width(scene->color) != viewport.width ||
        mx_texture_height(scene->color) != viewport.height) {
        mxi_scene_free_hdr(scene);
        if (!create_targets(scene, viewport.width, viewport.height)) {
            mxi_scene_free_hdr(scene);
            return false;
        }
    }
    const MxRenderTargetBinding targets[] = {{.render_target = scene->color}, {.render_target = scene->depth}};
    MxViewport whole = {0, 0, viewport.width, viewport.height, viewport.min_depth, viewport.max_depth};
    return mx_device_set_render_targets(scene->device, targets, MX_COUNT_OF(targets)) &&
           mx_device_set_viewport(scene->device, whole);
}

static bool run_pass(MxScene *scene, int pass, MxTexture source) {
    MxEffect effect = mxi_scene_fixed_program(scene, SCENE_SOURCE_POST, &scene->shown);
    if (!effect.id) return false;
    MxViewport area = mx_device_viewport(scene->device);
    mx_effect_parameter_set_vec4(effect, "Area",
                                 mx_vec4((float)area.x, (float)area.y, 1 / (float)area.width, 1 / (float)area.height));
    mx_effect_parameter_set_vec4(effect, "Options",
                                 mx_vec4(1 / (float)mx_texture_width(source), 1 / (float)mx_texture_height(source),
                                         source.id == scene->color.id,
                                         mx_max(scene->shown.bloom, 0) / SCENE_BLOOM_LEVELS));
    return mx_device_set_texture(scene->device, 0, source) &&
           mx_device_set_sampler_state(scene->device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP) &&
           mx_effect_apply_pass(effect, pass) && mxi_scene_cover_viewport(scene);
}

// Each level is half the size of the last; on the way back, each is blurred and added to the one above.
bool mxi_scene_make_bloom(MxScene *scene) {
    MxDevice *device = scene->device;
    if (scene->shown.bloom <= 0) return true;
    bool ok = mx_device_set_blend_state(device, NULL) &&
              mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_NONE);
    for (int i = 0; ok && i < SCENE_BLOOM_LEVELS; i++) {
        ok = mx_device_set_render_target(device, scene->bloom[i]) &&
             run_pass(scene, PASS_SHRINK, i == 0 ? scene->color : scene->bloom[i - 1]);
    }
    ok = ok && mx_device_set_blend_state(device, &MX_BLEND_STATE_ALPHA_BLEND);
    for (int i = SCENE_BLOOM_LEVELS - 1; ok && i > 0; i--)
        ok = mx_device_set_render_target(device, scene->bloom[i - 1]) && run_pass(scene, PASS_GROW, scene->bloom[i]);
    return ok;
}

bool mxi_scene_finish_hdr(MxScene *scene) {
    MxDevice *device = scene->device;
    MxDepthStencilState replace = MX_DEPTH_STENCIL_STATE_DEFAULT;
    replace.depth_buffer_function = MX_COMPARE_FUNCTION_ALWAYS;
    return mx_device_set_blend_state(device, NULL) && mx_device_set_depth_stencil_state(device, &replace) &&
           mx_device_set_texture(device, 1, scene->bloom[0]) &&
           mx_device_set_sampler_state(device, 1, &MX_SAMPLER_STATE_LINEAR_CLAMP) &&
           mx_device_set_texture(device, 2, scene->depth) &&
           mx_device_set_sampler_state(device, 2, &MX_SAMPLER_STATE_POINT_CLAMP) &&
           run_pass(scene, PASS_FINISH, scene->color);
}
