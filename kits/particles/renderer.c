#include "system.h"

#include <manx/core.h>
#include <manx/graphics.h>
#include <manx/math.h>
#include <manx/particles/renderer.h>

static const unsigned char SHADER[] = {
#include "particles.glsl.inc"
};

enum {
    DOT_SIZE = 32
};

static const MxVertexDeclaration CORNER = {
    sizeof(MxVec2), 1, {{0, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_POSITION, 0}}};

static const MxVertexDeclaration BIRTH = {
    sizeof(Birth),
    5,
    {
        {offsetof(Birth, position), MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_POSITION, 1},
        {offsetof(Birth, velocity), MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0},
        {offsetof(Birth, size), MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0},
        {offsetof(Birth, normal), MX_VERTEX_ELEMENT_FORMAT_NORMALIZED_SHORT4, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0},
        {offsetof(Birth, tint), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0},
    },
};

struct MxParticleRenderer {
    MxDevice *device;
    MxEffect effect;
    MxTexture dot;
    MxVertexBuffer ribbon;
    MxIndexBuffer indices;
};

// What drawing changes on the device.
typedef struct States {
    MxDeviceStates device;
    MxTexture texture;
    MxIndexBuffer indices;
    MxVertexBufferBinding streams[MX_MAX_VERTEX_STREAMS];
    int stream_count;
} States;

static MxTexture create_dot(MxDevice *device) {
    MxColor pixels[DOT_SIZE][DOT_SIZE];
    MxVec2 center = mx_vec2_splat((DOT_SIZE - 1) / 2.0f);
    for (int y = 0; y < DOT_SIZE; y++) {
        for (int x = 0; x < DOT_SIZE; x++) {
            float inside = mx_max(0, 1 - mx_vec2_distance(mx_vec2((float)x, (float)y), center) / center.x);
            pixels[y][x] = mx_color_multiply(MX_COLOR_WHITE, mx_smooth_step(0, 1, inside));
        }
    }
    return mx_texture_create(device,
                             &(MxTextureDesc){.width = DOT_SIZE, .height = DOT_SIZE, .mipmap = true, .pixels = pixels});
}

// A square is the ribbon's first segment.
static bool create_ribbon(MxParticleRenderer *renderer) {
    static const int QUAD[] = {0, 1, 2, 2, 1, 3};
    MxVec2 corners[(MAX_TRAIL_SEGMENTS + 1) * 2];
    uint16_t indices[MAX_TRAIL_SEGMENTS * 6];
    for (int i = 0; i < MX_COUNT_OF(corners); i++) corners[i] = mx_vec2(i & 1 ? 1.0f : -1.0f, (float)(i >> 1));
    for (int i = 0; i < MX_COUNT_OF(indices); i++) indices[i] = (uint16_t)(i / 6 * 2 + QUAD[i % 6]);
    renderer->ribbon = mx_vertex_buffer_create(
        renderer->device,
        &(MxVertexBufferDesc){.declaration = &CORNER, .vertex_count = MX_COUNT_OF(corners), .vertices = corners});
    renderer->indices = mx_index_buffer_create(
        renderer->device, &(MxIndexBufferDesc){.index_count = MX_COUNT_OF(indices), .indices = indices});
    return renderer->ribbon.id && renderer->indices.id;
}

MxParticleRenderer *mx_particle_renderer_create(MxDevice *device) {
    if (!MX_NOT_NULL(device)) return NULL;
    if (mx_device_graphics_profile(device) != MX_GRAPHICS_PROFILE_HI_DEF) {
        mx_error_misuse("%s: particles need the HiDef profile", __func__);
        return NULL;
    }
    MxParticleRenderer *renderer = mx_alloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->device = device;
    renderer->effect =
        mx_effect_create(device, &(MxEffectDesc){.source = (const char *)SHADER, .file_name = "particles.glsl"});
    renderer->dot = create_dot(device);
    if (renderer->effect.id && renderer->dot.id && create_ribbon(renderer)) return renderer;
    mx_particle_renderer_destroy(renderer);
    return NULL;
}

void mx_particle_renderer_destroy(MxParticleRenderer *renderer) {
    if (!renderer) return;
    mx_effect_destroy(renderer->effect);
    mx_texture_destroy(renderer->dot);
    mx_vertex_buffer_destroy(renderer->ribbon);
    mx_index_buffer_destroy(renderer->indices);
    mx_free(renderer);
}

// Neighbouring places in a ring's array.
typedef struct Span {
    int start, count;
} Span;

// Where a ring's newest `count` births are: up to the array's end, and then from its start.
static void find_newest(const Ring *ring, int count, Span spans[2]) {
    int start = (ring->first + ring->count - count) % ring->capacity;
    spans[0] = (Span){start, mx_min_int(count, ring->capacity - start)};
    spans[1] = (Span){0, count - spans[0].count};
}

static bool send_births(MxDevice *device, Ring *ring) {
    if (ring->device != device || !mx_vertex_buffer_is_valid(ring->buffer)) {
        mx_vertex_buffer_destroy(ring->buffer);
        MxVertexBufferDesc desc = {.declaration = &BIRTH,
                                   .vertex_count = ring->capacity,
                                   .usage = MX_BUFFER_USAGE_WRITE_ONLY,
                                   .dynamic = true};
        ring->buffer = mx_vertex_buffer_create(device, &desc);
        ring->device = device;
        ring->unsent = ring->count;
        if (!ring->buffer.id) return false;
    }
    Span spans[2];
    find_newest(ring, mx_min_int(ring->unsent, ring->count), spans);
    for (int i = 0; i < MX_COUNT_OF(spans) && spans[i].count > 0; i++) {
        if (!mx_vertex_buffer_set_data(ring->buffer, spans[i].start, ring->births + spans[i].start,
                                       (size_t)spans[i].count * sizeof(Birth), MX_SET_DATA_OPTIONS_NONE))
            return false;
    }
    ring->unsent = 0;
    return true;
}

static void set_curve(MxEffect effect, const char *name, const LifeCurve *curve) {
    mx_effect_parameter_set_floats(effect, name, (const float *)curve->keys, MAX_KEYS * 4);
}

static bool apply_emitter(const MxParticleRenderer *renderer, const Emitter *emitter, int segments) {
    MxEffect effect = renderer->effect;
    MxTexture texture = emitter->texture;
    MxVec3 sheet = {(float)emitter->columns, (float)emitter->rows, (float)emitter->frames};
    if (!mx_texture_is_valid(texture)) {
        if (texture.id) mx_error_misuse("the texture of the emitter \"%s\" has been destroyed", emitter->name);
        texture = renderer->dot;
    }
    mx_effect_parameter_set_vec3(effect, "Gravity", emitter->gravity);
    mx_effect_parameter_set_float(effect, "Drag", emitter->drag);
    mx_effect_parameter_set_float(effect, "Trail", emitter->trail);
    mx_effect_parameter_set_int(effect, "Segments", segments);
    mx_effect_parameter_set_float(effect, "NearFade", emitter->near_fade);
    mx_effect_parameter_set_bool(effect, "Opacity", emitter->blend == BLEND_ALPHA);
    mx_effect_parameter_set_bool(effect, "FacesDirection", emitter->face == FACE_DIRECTION);
    mx_effect_parameter_set_vec3(effect, "Sheet", sheet);
    set_curve(effect, "Colors", &emitter->color);
    set_curve(effect, "Alphas", &emitter->alpha);
    set_curve(effect, "Growths", &emitter->growth);
    MxSamplerState sampler = MX_SAMPLER_STATE_LINEAR_CLAMP;
    sampler.filter = emitter->filter == FILTER_POINT ? MX_TEXTURE_FILTER_POINT : MX_TEXTURE_FILTER_LINEAR_MIP_POINT;
    return mx_effect_apply(effect) && mx_device_set_texture(renderer->device, 0, texture) &&
           mx_device_set_sampler_state(renderer->device, 0, &sampler);
}

static bool draw_ring(MxParticleRenderer *renderer, const Emitter *emitter, const Ring *ring) {
    int segments = emitter->trail > 0 ? emitter->trail_segments : 1;
    bool ok = apply_emitter(renderer, emitter, segments);
    Span spans[2];
    find_newest(ring, ring->count, spans);
    if (ring->count == 0) spans[0].count = 1; // a record of zeros, which is dead
    for (int i = 0; ok && i < MX_COUNT_OF(spans) && spans[i].count > 0; i++) {
        MxVertexBufferBinding streams[] = {
            {.vertex_buffer = renderer->ribbon},
            {.vertex_buffer = ring->buffer, .vertex_offset = spans[i].start, .instance_frequency = 1},
        };
        ok = mx_device_set_vertex_buffers(renderer->device, streams, MX_COUNT_OF(streams)) &&
             mx_device_draw_instanced_primitives(renderer->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, segments * 2,
                                                 spans[i].count);
    }
    return ok;
}

static States get_states(const MxDevice *device) {
    States states = {
        .device = mx_device_states(device),
        .texture = mx_device_texture(device, 0),
        .indices = mx_device_indices(device),
    };
    states.stream_count = mx_device_get_vertex_buffers(device, states.streams);
    return states;
}

static void set_states(MxDevice *device, const States *states) {
    mx_device_set_states(device, &states->device);
    mx_device_set_texture(device, 0, mx_texture_is_valid(states->texture) ? states->texture : (MxTexture){0});
    mx_device_set_indices(device, mx_index_buffer_is_valid(states->indices) ? states->indices : (MxIndexBuffer){0});
    int count = 0;
    while (count < states->stream_count && mx_vertex_buffer_is_valid(states->streams[count].vertex_buffer)) count++;
    mx_device_set_vertex_buffers(device, states->streams, count);
}

// `camera` is the camera's own transform.
static bool draw(MxParticleRenderer *renderer, const MxParticleSystem *system, MxMatrix view_projection,
                 MxMatrix camera, bool is_perspective, const MxDepthStencilState *depth) {
    MxEffect effect = renderer->effect;
    MxVec3 eye = is_perspective ? mx_matrix_translation(camera) : mx_matrix_backward(camera);
    mx_effect_parameter_set_matrix(effect, "ViewProjection", view_projection);
    mx_effect_parameter_set_vec3(effect, "Right", mx_vec3_normalize_safe(mx_matrix_right(camera)));
    mx_effect_parameter_set_vec3(effect, "Up", mx_vec3_normalize_safe(mx_matrix_up(camera)));
    mx_effect_parameter_set_vec4(effect, "Eye", mx_vec4_from_vec3(eye, is_perspective ? 1 : 0));
    mx_effect_parameter_set_float(effect, "Clock", mxi_particle_clock(system));

    States before = get_states(renderer->device), own = before;
    own.device.blend = MX_BLEND_STATE_ALPHA_BLEND;
    own.device.depth_stencil = *depth;
    own.device.rasterizer = MX_RASTERIZER_STATE_CULL_NONE;
    own.device.rasterizer.scissor_test_enable = before.device.rasterizer.scissor_test_enable;
    own.indices = renderer->indices;
    set_states(renderer->device, &own);
    bool ok = true;
    for (int i = 0; ok && i < system->ring_count; i++) {
        const Emitter *emitter = mxi_particle_ring_emitter(system, i);
        Ring *ring = &system->rings[i];
        // A new ring is drawn even if it is empty, so that neither its buffer nor the driver's own form of the shader
        // is made in the middle of play.
        if (emitter && (ring->count > 0 || !ring->device))
            ok = send_births(renderer->device, ring) && draw_ring(renderer, emitter, ring);
    }
    set_states(renderer->device, &before);
    return ok;
}

bool mx_particle_renderer_draw(MxParticleRenderer *renderer, const MxParticleSystem *system, MxMatrix view,
                               MxMatrix projection) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(system)) return false;
    return draw(renderer, system, mx_matrix_multiply(view, projection), mx_matrix_invert(view), projection.m34 != 0,
                &MX_DEPTH_STENCIL_STATE_DEPTH_READ);
}

bool mx_particle_renderer_draw_2d(MxParticleRenderer *renderer, const MxParticleSystem *system, MxMatrix transform) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(system)) return false;
    MxViewport viewport = mx_device_viewport(renderer->device);
    float shift = mx_device_presentation_parameters(renderer->device).no_half_pixel_shift ? 0 : 0.5f;
    MxMatrix projection = mx_matrix_create_orthographic_off_center(shift, (float)viewport.width + shift,
                                                                   (float)viewport.height + shift, shift, -1, 1);
    projection.m33 = 0;                                   // so that a 3D emitter is seen flat, and is not clipped
    MxMatrix camera = mx_matrix_create_rotation_x(MX_PI); // whose up is -y
    return draw(renderer, system, mx_matrix_multiply(transform, projection), camera, false,
                &MX_DEPTH_STENCIL_STATE_NONE);
}
