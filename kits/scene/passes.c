// Draws the items: the opaque ones a batch at a time from the nearest, then the sky, then the rest from the farthest.
#include "sky.h"

#include <assert.h>
#include <math.h>

enum {
    EVERY_INSTANCE = 1 << 30 // a frequency at which a stream never moves on
};

static_assert(sizeof(SceneMaterialValues) == 18 * sizeof(MxVec4), "it is `Material` in surface.glsl");

static const float DECAL_SLOPE_BIAS = -2, DECAL_DEPTH_BIAS = -1e-6f;
static const float FLAT_CAMERA_SKY_DEPTH = 2; // an orthographic camera sees the sky as through a lens of this length

static bool upload_instances(MxScene *scene) {
    int count = scene->sorted_instances.count;
    if (!scene->instance_buffer.id || mx_vertex_buffer_vertex_count(scene->instance_buffer) < count) {
        static const MxVertexElementFormat FORMATS[] = {
            MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_FORMAT_VECTOR4,
            MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_FORMAT_VECTOR3};
        MxVertexDeclaration layout = {0};
        for (int i = 0; i < MX_COUNT_OF(FORMATS); i++)
            mx_vertex_declaration_add(&layout, FORMATS[i], MX_VERTEX_ELEMENT_USAGE_SAMPLE, i);
        mx_vertex_buffer_destroy(scene->instance_buffer);
        MxVertexBufferDesc desc = {&layout, scene->sorted_instances.capacity, .usage = MX_BUFFER_USAGE_WRITE_ONLY,
                                   .dynamic = true};
        scene->instance_buffer = mx_vertex_buffer_create(scene->device, &desc);
        if (!scene->instance_buffer.id) return false;
    }
    return mx_vertex_buffer_set_data(scene->instance_buffer, 0, scene->sorted_instances.items,
                                     (size_t)count * sizeof(SceneInstance), MX_SET_DATA_OPTIONS_DISCARD);
}

static void bind(MxScene *scene, int slot, MxTexture texture, const MxSamplerState *sampler) {
    if (!texture.id) return;
    mx_device_set_texture(scene->device, slot, texture);
    mx_device_set_sampler_state(scene->device, slot, sampler);
}

static bool apply_batch(MxScene *scene, const SceneBatch *batch, const MxMatrix *caster_matrix) {
    MxEffect effect = mxi_scene_batch_program(scene, batch, caster_matrix != NULL);
    if (!effect.id) return false;
    for (int slot = 0; slot < MX_MODEL_MAP_KIND_COUNT; slot++)
        bind(scene, slot, batch->maps[slot], &batch->samplers[slot]);
    bind(scene, SCENE_SLOT_LIGHT_MAP, batch->maps[SCENE_SLOT_LIGHT_MAP], &MX_SAMPLER_STATE_LINEAR_CLAMP);
    bind(scene, SCENE_SLOT_CUSTOM, batch->maps[SCENE_SLOT_CUSTOM], &MX_SAMPLER_STATE_LINEAR_WRAP);
    mx_effect_parameter_set_floats(effect, "Material", (const float *)&batch->values,
                                   (int)(sizeof batch->values / sizeof(float)));
    if (batch->key.joint_count > 0) {
        mx_effect_parameter_set_floats(effect, "Joints", (const float *)&scene->joints.items[batch->key.first_joint],
                                       3 * 4 * batch->key.joint_count);
    }
    if (caster_matrix) mx_effect_parameter_set_matrix(effect, "CasterMatrix", *caster_matrix);
    return mx_effect_apply(effect);
}

static void set_culling(MxScene *scene, const SceneBatch *batch) {
    MxRasterizerState state = batch->is_double_sided                    ? MX_RASTERIZER_STATE_CULL_NONE
                              : batch->key.flags & SCENE_BATCH_MIRRORED ? MX_RASTERIZER_STATE_CULL_CLOCKWISE
                                                                        : MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE;
    if (batch->is_decal) {
        state.slope_scale_depth_bias = DECAL_SLOPE_BIAS;
        state.depth_bias = DECAL_DEPTH_BIAS;
    }
    mx_device_set_rasterizer_state(scene->device, &state);
}

static bool draw_run(MxScene *scene, SceneRun run, const MxMatrix *caster_matrix) {
    const SceneBatch *batch = &scene->batches.items[run.batch];
    const SceneBatchKey *key = &batch->key;
    if (!caster_matrix) set_culling(scene, batch);
    const MxVertexBufferBinding streams[] = {{key->vertex_buffer, key->vertex_offset, 0},
                                             {scene->instance_buffer, run.first, 1},
                                             {scene->missing_elements, 0, EVERY_INSTANCE}};
    MxPrimitiveType type =
        key->flags & SCENE_BATCH_LINES ? MX_PRIMITIVE_TYPE_LINE_LIST : MX_PRIMITIVE_TYPE_TRIANGLE_LIST;
    return apply_batch(scene, batch, caster_matrix) &&
           mx_device_set_vertex_buffers(scene->device, streams, MX_COUNT_OF(streams)) &&
           mx_device_set_indices(scene->device, key->index_buffer) &&
           mx_device_draw_instanced_primitives(scene->device, type, 0, key->start_index, key->primitive_count,
                                               run.count);
}

static int compare_runs(const void *a, const void *b) {
    float first = ((const SceneRun *)a)->depth, second = ((const SceneRun *)b)->depth;
    return (first > second) - (first < second);
}

// A counting sort of one view's instances, by batch.
static bool gather_runs(MxScene *scene, unsigned view) {
    scene->runs.count = scene->sorted_instances.count = 0;
    if (!SCENE_RESERVE(scene->runs, scene->batches.count) ||
        !SCENE_RESERVE(scene->sorted_instances, scene->items.count))
        return false;
    SceneRun *runs = scene->runs.items;
    const SceneItem *items = scene->items.items;
    int item_count = scene->items.count, total = 0;
    for (int i = 0; i < scene->batches.count; i++) runs[i] = (SceneRun){i, 0, 0, scene->batches.items[i].depth};
    for (int i = 0; i < item_count; i++) runs[items[i].batch].first += (items[i].views & view) != 0;
    for (int i = 0; i < scene->batches.count; i++) {
        int count = runs[i].first;
        runs[i].first = total;
        total += count;
    }
    for (int i = 0; total > 0 && i < item_count; i++) {
        if (!(items[i].views & view)) continue;
        SceneRun *run = &runs[items[i].batch];
        scene->sorted_instances.items[run->first + run->count++] = scene->instances.items[i];
    }
    scene->sorted_instances.count = total;
    for (int i = 0; i < scene->batches.count; i++)
        if (runs[i].count > 0 && !scene->batches.items[i].is_translucent) runs[scene->runs.count++] = runs[i];
    return true;
}

bool mxi_scene_draw_opaque(MxScene *scene, unsigned view, const MxMatrix *caster_matrix) {
    if (!gather_runs(scene, view)) return false;
    if (scene->runs.count == 0) return true;
    if (!upload_instances(scene)) return false;
    if (!caster_matrix) mx_sort(scene->runs.items, scene->runs.count, sizeof(SceneRun), compare_runs);
    for (int i = 0; i < scene->runs.count; i++)
        mxi_scene_note(scene, draw_run(scene, scene->runs.items[i], caster_matrix));
    return true;
}

bool mxi_scene_cover_viewport(MxScene *scene) {
    // It overhangs on every side, whichever way the device shifts it.
    static const MxVertexPositionColor CORNERS[] = {
        {.position = {-3, -3, 0}}, {.position = {-3, 9, 0}}, {.position = {9, -3, 0}}};
    return mx_device_set_rasterizer_state(scene->device, &MX_RASTERIZER_STATE_CULL_NONE) &&
           mx_device_draw_user_primitives(scene->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, CORNERS, 1,
                                          &MX_VERTEX_POSITION_COLOR);
}

static MxMatrix sky_rays(const MxScene *scene) {
    MxMatrix lens = scene->projection;
    if (lens.m34 == 0) {
        float widening = fabsf(lens.m11 / lens.m22);
        lens = (MxMatrix){.m11 = widening * FLAT_CAMERA_SKY_DEPTH, .m22 = FLAT_CAMERA_SKY_DEPTH, .m34 = -1};
    }
    return mx_matrix_multiply(scene->view, lens);
}

static bool draw_sky_face(MxScene *scene, int face) {
    MxVertexPositionTexture corners[4];
    for (int i = 0; i < MX_COUNT_OF(corners); i++) {
        MxVec2 at = {(float)(i & 1), (float)(i >> 1)};
        MxVec3 ray = mxi_sky_direction(face, at.x, at.y);
        corners[i] = (MxVertexPositionTexture){{ray.x, ray.y, -ray.z}, at};
    }
    if (scene->shown.sky) bind(scene, 0, scene->shown.sky->faces[face], &MX_SAMPLER_STATE_LINEAR_CLAMP);
    return mx_device_draw_user_primitives(scene->device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, corners, 2,
                                          &MX_VERTEX_POSITION_TEXTURE);
}

static bool draw_sky(MxScene *scene) {
    const MxSceneEnvironment *e = &scene->shown;
    MxEffect effect = mxi_scene_fixed_program(scene, SCENE_SOURCE_SKY, e);
    if (!effect.id) return false;
    MxVec3 plain = mx_vec3_divide_scalar(mxi_scene_linear(e->background), e->exposure);
    if (scene->quality == MX_SCENE_QUALITY_MINIMAL && e->sky && e->sky->is_srgb)
        plain = mx_color_to_vec3(e->background);
    mx_effect_parameter_set_vec4(effect, "Plain", mx_vec4_from_vec3(plain, mx_color_packed_value(e->background) != 0));
    mx_effect_parameter_set_matrix(effect, "Rays", sky_rays(scene));
    bool ok = mx_effect_apply(effect) && mx_device_set_rasterizer_state(scene->device, &MX_RASTERIZER_STATE_CULL_NONE);
    for (int face = 0; ok && face < SKY_FACES; face++) ok = draw_sky_face(scene, face);
    return ok;
}

static int compare_layers(const void *a, const void *b) {
    float first = ((const SceneLayer *)a)->depth, second = ((const SceneLayer *)b)->depth;
    return (first < second) - (first > second);
}

static int batch_of_layer(const MxScene *scene, int index) {
    const SceneLayer *layer = &scene->layers.items[index];
    return layer->kind == SCENE_LAYER_ITEM ? scene->items.items[layer->first].batch : SCENE_NONE;
}

static bool draw_translucent(MxScene *scene) {
    if (scene->layers.count == 0) return true;
    mx_sort(scene->layers.items, scene->layers.count, sizeof(SceneLayer), compare_layers);
    scene->sorted_instances.count = 0;
    if (!SCENE_RESERVE(scene->sorted_instances, scene->items.count)) return false;
    for (int i = 0; i < scene->layers.count; i++) {
        if (scene->layers.items[i].kind != SCENE_LAYER_ITEM) continue;
        scene->sorted_instances.items[scene->sorted_instances.count++] =
            scene->instances.items[scene->layers.items[i].first];
    }
    if (scene->sorted_instances.count > 0 && !upload_instances(scene)) return false;
    mx_device_set_blend_state(scene->device, &MX_BLEND_STATE_ALPHA_BLEND);
    bool ok = true;
    for (int first = 0, instance = 0, count = 1; first < scene->layers.count; first += count) {
        int batch = batch_of_layer(scene, first);
        if (batch == SCENE_NONE) {
            ok &= mxi_scene_draw_flat_layers(scene, first, &count);
            continue;
        }
        for (count = 1; first + count < scene->layers.count && batch_of_layer(scene, first + count) == batch;) count++;
        ok &= draw_run(scene, (SceneRun){batch, instance, count, 0}, NULL);
        instance += count;
    }
    return ok;
}

// That is far cheaper than drawing it, even behind a picture that hides it. A clear takes no notice of the viewport.
static bool can_clear_background(const MxScene *scene) {
    const MxSceneEnvironment *e = &scene->shown;
    if (!mx_color_packed_value(e->background) || e->tone_mapping != MX_TONE_MAPPING_NONE || scene->is_hdr ||
        scene->is_rehearsal)
        return false;
    const MxDevice *device = scene->device;
    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int count = mx_device_get_render_targets(device, targets);
    MxRect whole = count > 0 ? mx_texture_bounds(targets[0].render_target)
                             : mx_rect(0, 0, mx_device_back_buffer_width(device), mx_device_back_buffer_height(device));
    return count <= 1 && mx_rect_equals(mx_viewport_bounds(mx_device_viewport(device)), whole);
}

// Depth and stencil share a word, so a driver clears both faster than it does one.
static bool has_stencil(const MxDevice *device) {
    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int count = mx_device_get_render_targets(device, targets);
    if (count == 0) return mx_device_presentation_parameters(device).depth_format == MX_DEPTH_FORMAT_DEPTH24_STENCIL8;
    return count == 1 &&
           mx_render_target_depth_stencil_format(targets[0].render_target) == MX_DEPTH_FORMAT_DEPTH24_STENCIL8;
}

bool mxi_scene_draw_picture(MxScene *scene) {
    MxDevice *device = scene->device;
    // Otherwise the sky covers whatever nothing else does.
    bool clears_color = can_clear_background(scene);
    unsigned buffers = MX_CLEAR_OPTIONS_DEPTH_BUFFER |
                       (scene->has_flat_shadows || has_stencil(device) ? MX_CLEAR_OPTIONS_STENCIL : 0u) |
                       (clears_color ? MX_CLEAR_OPTIONS_TARGET : 0u);
    MxVec4 background = mx_vec4_from_vec3(mx_color_to_vec3(scene->shown.background), 1);
    if (!scene->is_rehearsal && !mx_device_clear_buffers(device, buffers, background, 1, 0)) return false;
    mx_device_set_blend_state(device, NULL);
    mx_device_set_depth_stencil_state(device, NULL);
    if (scene->shown.sky) bind(scene, SCENE_SLOT_SKY, scene->shown.sky->reflections, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    bind(scene, SCENE_SLOT_SUN_SHADOWS, scene->sun_shadows, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    bind(scene, SCENE_SLOT_LAMP_SHADOWS, scene->lamp_shadows, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    bool ok = mxi_scene_draw_opaque(scene, SCENE_VIEW_CAMERA, NULL);
    if (scene->has_flat_shadows) ok &= mxi_scene_draw_flat_shadows(scene);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEPTH_READ);
    if (!clears_color) ok &= draw_sky(scene);
    return draw_translucent(scene) && ok;
}
