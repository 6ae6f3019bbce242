// A scene's life, and the start and end of its frames.
#include "state.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>

static_assert(sizeof(SceneUniforms) <= MX_MAX_UNIFORM_BUFFER_SIZE, "the frame's values must fit in one block");

static const int SEGMENTS[SCENE_DETAILS] = {12, 28, 64};

// What a shader reads where the vertices have no such element. An element that they do have takes its place, since
// these come in a later stream.
static MxVertexBuffer create_missing_elements(MxDevice *device) {
    const struct {
        MxVec4 tangent;
        MxVec3 normal;
        MxVec2 coordinates[2];
        MxColor colors[3];
    } vertex = {.colors = {MX_COLOR_WHITE, MX_COLOR_WHITE, {128, 128, 128, 0}}};
    MxVertexDeclaration layout = {0};
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0);
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0);
    for (int i = 0; i < 2; i++) {
        mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
                                  i);
    }
    for (int i = 0; i < MX_COUNT_OF(vertex.colors); i++)
        mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, i);
    return mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){.declaration = &layout, .vertex_count = 1, .vertices = &vertex});
}

// With room for a small game from the start, the lists do not grow step by step during its first minutes.
static bool reserve_lists(MxScene *scene) {
    const int objects = 1024, batches = 128;
    return SCENE_RESERVE(scene->items, objects) && SCENE_RESERVE(scene->instances, objects) &&
           SCENE_RESERVE(scene->sorted_instances, objects) && SCENE_RESERVE(scene->layers, objects) &&
           SCENE_RESERVE(scene->looks, batches) && SCENE_RESERVE(scene->batches, batches) &&
           SCENE_RESERVE(scene->runs, batches);
}

static bool create_resources(MxScene *scene) {
    if (!reserve_lists(scene)) return false;
    for (int shape = 0; shape < SCENE_SHAPES; shape++) {
        for (int detail = 0; detail < SCENE_DETAILS; detail++) {
            MxMeshDesc desc = {.shape = (MxMeshShape)shape, .segments = SEGMENTS[detail]};
            scene->shapes[shape][detail] = mx_mesh_create(scene->device, &desc);
            if (!mx_mesh_is_valid(scene->shapes[shape][detail])) return false;
        }
    }
    scene->missing_elements = create_missing_elements(scene->device);
    scene->uniform_buffer =
        mx_uniform_buffer_create(scene->device, &(MxUniformBufferDesc){.size = sizeof scene->uniforms});
    scene->sprites = mx_sprite_batch_create(scene->device);
    return scene->missing_elements.id && scene->uniform_buffer.id && scene->sprites;
}

MxScene *mx_scene_create(MxDevice *device, const MxSceneDesc *desc) {
    if (!MX_NOT_NULL(device)) return NULL;
    MxSceneDesc wanted = desc ? *desc : (MxSceneDesc){0};
    if ((unsigned)wanted.quality > MX_SCENE_QUALITY_HIGH) {
        mx_error_misuse("%d is not a scene's quality", (int)wanted.quality);
        return NULL;
    }
    if (mx_device_graphics_profile(device) != MX_GRAPHICS_PROFILE_HI_DEF) {
        mx_error_misuse("a scene needs the HiDef profile");
        return NULL;
    }
    MxScene *scene = mx_alloc(1, sizeof *scene);
    if (!scene) return NULL;
    scene->device = device;
    scene->is_software = mx_device_adapter(device).is_software;
    scene->quality = wanted.quality       ? wanted.quality
                     : scene->is_software ? MX_SCENE_QUALITY_LOW
                                          : MX_SCENE_QUALITY_HIGH;
    MxSurfaceFormat format = MX_SURFACE_FORMAT_HALF_VECTOR4;
    scene->is_hdr =
        scene->quality >= MX_SCENE_QUALITY_MEDIUM && mx_device_query_render_target_format(device, &format, &(int){0});
    scene->pixel_shift = mx_device_presentation_parameters(device).no_half_pixel_shift ? 0 : 0.5f;
    scene->environment = mx_scene_environment_default();
    scene->has_flat_shadows = wanted.flat_shadows && !wanted.no_shadows && scene->quality < MX_SCENE_QUALITY_MEDIUM;
    if (create_resources(scene) && (wanted.no_shadows || scene->has_flat_shadows || mxi_scene_create_shadows(scene)))
        return scene;
    mx_scene_destroy(scene);
    return NULL;
}

void mx_scene_destroy(MxScene *scene) {
    if (!scene) return;
    mxi_scene_free_programs(scene);
    mxi_scene_free_hdr(scene);
    for (int shape = 0; shape < SCENE_SHAPES; shape++)
        for (int detail = 0; detail < SCENE_DETAILS; detail++) mx_mesh_destroy(scene->shapes[shape][detail]);
    for (int i = 0; i < scene->morph_buffers.count; i++) mx_vertex_buffer_destroy(scene->morph_buffers.items[i].buffer);
    mx_vertex_buffer_destroy(scene->instance_buffer);
    mx_vertex_buffer_destroy(scene->missing_elements);
    mx_uniform_buffer_destroy(scene->uniform_buffer);
    mx_texture_destroy(scene->sun_shadows);
    mx_texture_destroy(scene->lamp_shadows);
    mx_sprite_batch_destroy(scene->sprites);
    void *arrays[] = {scene->morph_buffers.items, scene->looks.items,
                      scene->batches.items,       scene->look_table.slots,
                      scene->batch_table.slots,   scene->items.items,
                      scene->instances.items,     scene->joints.items,
                      scene->lamps.items,         scene->layers.items,
                      scene->vertices.items,      scene->texts.items,
                      scene->characters.items,    scene->sorted_instances.items,
                      scene->runs.items,          scene->sorted_vertices.items,
                      scene->morphed.items};
    for (int i = 0; i < MX_COUNT_OF(arrays); i++) mx_free(arrays[i]);
    mx_free(scene);
}

MxSceneQuality mx_scene_quality(const MxScene *scene) {
    return MX_NOT_NULL(scene) ? scene->quality : MX_SCENE_QUALITY_AUTOMATIC;
}

MxSceneEnvironment *mx_scene_environment(MxScene *scene) {
    return MX_NOT_NULL(scene) ? &scene->environment : NULL;
}

MxSceneStats mx_scene_stats(const MxScene *scene) {
    return MX_NOT_NULL(scene) ? scene->stats : (MxSceneStats){0};
}

void mxi_scene_find_planes(MxMatrix view_projection, MxPlane planes[6]) {
    MxBoundingFrustum frustum = mx_bounding_frustum(view_projection);
    for (int i = 0; i < 6; i++) planes[i] = frustum.planes[i];
}

bool mxi_scene_refuse_not_finite(MxScene *scene) {
    return mxi_scene_note(scene, mx_error_misuse("something in a scene has a place or size that is not finite, and is "
                                                 "left out"));
}

MxTexture mxi_scene_texture_or_white(MxScene *scene, MxTexture texture) {
    if (mx_texture_is_valid(texture) && mx_texture_kind(texture) == MX_TEXTURE_KIND_2D) return texture;
    if (texture.id) mx_error_misuse("a texture in a scene has been destroyed, or is not 2D, and is drawn white");
    return mx_device_white_texture(scene->device);
}

static bool set_camera(MxScene *scene, MxMatrix view, MxMatrix projection) {
    if (!mx_matrix_is_finite(view) || !mx_matrix_is_finite(projection) ||
        !mx_matrix_try_invert(view, &scene->camera_world) || !mx_matrix_try_invert(projection, &scene->unproject))
        return mx_error_misuse("a scene's view and projection must be finite, and have inverses");
    scene->view = view;
    scene->projection = projection;
    SceneUniforms *uniforms = &scene->uniforms;
    uniforms->camera = mx_matrix_multiply(view, projection);
    uniforms->depth_plane = mx_vec4(-view.m13, -view.m23, -view.m33, -view.m43);
    uniforms->eye = projection.m34 != 0 ? mx_vec4_from_vec3(mx_matrix_translation(scene->camera_world), 1)
                                        : mx_vec4_from_vec3(mx_matrix_backward(scene->camera_world), 0);
    mxi_scene_find_planes(uniforms->camera, scene->frustum);
    return true;
}

bool mx_scene_begin(MxScene *scene, MxMatrix view, MxMatrix projection) {
    if (!MX_NOT_NULL(scene)) return false;
    if (scene->has_begun) return mx_error_misuse("a scene cannot begin again before mx_scene_end");
    if (!set_camera(scene, view, projection)) return false;
    scene->items.count = scene->instances.count = scene->joints.count = scene->lamps.count = 0;
    scene->layers.count = scene->vertices.count = scene->texts.count = scene->characters.count = 0;
    for (int i = 0; i < scene->morph_buffers.count; i++) scene->morph_buffers.items[i].is_used = false;
    mxi_scene_clear_batches(scene);
    scene->has_begun = scene->is_whole = true;
    scene->is_rehearsal = false;
    mxi_scene_set_environment(scene);
    mxi_scene_fit_cascades(scene);
    return true;
}

typedef struct DeviceState {
    MxDeviceStates states;
    MxSamplerState samplers[SCENE_SLOT_COUNT];
    MxTexture textures[SCENE_SLOT_COUNT];
    MxVertexBufferBinding streams[MX_MAX_VERTEX_STREAMS];
    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int stream_count, target_count;
    MxIndexBuffer indices;
    MxViewport viewport;
    MxRect scissor;
} DeviceState;

static void save_state(const MxDevice *device, DeviceState *state) {
    state->states = mx_device_states(device);
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        state->samplers[slot] = mx_device_sampler_state(device, slot);
        state->textures[slot] = mx_device_texture(device, slot);
    }
    state->stream_count = mx_device_get_vertex_buffers(device, state->streams);
    state->target_count = mx_device_get_render_targets(device, state->targets);
    state->indices = mx_device_indices(device);
    state->viewport = mx_device_viewport(device);
    state->scissor = mx_device_scissor_rectangle(device);
}

static bool restore_target(MxDevice *device, const DeviceState *state) {
    return mx_device_set_render_targets(device, state->targets, state->target_count) &&
           mx_device_set_viewport(device, state->viewport) && mx_device_set_scissor_rectangle(device, state->scissor);
}

static bool can_bind(const DeviceState *state, MxTexture texture) {
    for (int i = 0; i < state->target_count; i++)
        if (state->targets[i].render_target.id == texture.id) return false;
    return mx_texture_is_valid(texture);
}

// What has been destroyed since it was bound cannot be bound again, and leaves its place empty.
static void restore_state(MxDevice *device, const DeviceState *state) {
    mx_device_set_states(device, &state->states);
    for (int slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        mx_device_set_sampler_state(device, slot, &state->samplers[slot]);
        mx_device_set_texture(device, slot,
                              can_bind(state, state->textures[slot]) ? state->textures[slot] : MX_NO_TEXTURE);
    }
    int alive = 0;
    while (alive < state->stream_count && mx_vertex_buffer_is_valid(state->streams[alive].vertex_buffer)) alive++;
    mx_device_set_vertex_buffers(device, state->streams, alive);
    mx_device_set_indices(device, mx_index_buffer_is_valid(state->indices) ? state->indices : (MxIndexBuffer){0});
}

static bool draw_frame(MxScene *scene, const DeviceState *state) {
    mxi_scene_gather_lamps(scene);
    bool ok = mxi_scene_draw_shadows(scene);
    if (!scene->is_hdr) return restore_target(scene->device, state) && mxi_scene_draw_picture(scene) && ok;
    bool has_target = mxi_scene_begin_hdr(scene, state->viewport);
    if (has_target) {
        ok &= mxi_scene_draw_picture(scene);
        ok &= mxi_scene_make_bloom(scene);
    }
    return restore_target(scene->device, state) && has_target && (scene->is_rehearsal || mxi_scene_finish_hdr(scene)) &&
           ok;
}

bool mx_scene_end(MxScene *scene) {
    if (!SCENE_IS_OPEN(scene)) return false;
    scene->has_begun = false;
    DeviceState state;
    save_state(scene->device, &state);
    int calls_before = mx_device_draw_call_count(scene->device);
    bool ok = draw_frame(scene, &state);
    restore_state(scene->device, &state);

    scene->stats.draw_call_count = mx_device_draw_call_count(scene->device) - calls_before;
    scene->stats.object_count = scene->items.count;
    scene->stats.light_count = scene->lamps.count;
    scene->stats.visible_count = 0;
    for (int i = 0; i < scene->items.count; i++)
        scene->stats.visible_count += (scene->items.items[i].views & SCENE_VIEW_CAMERA) != 0;
    return ok && scene->is_whole;
}
