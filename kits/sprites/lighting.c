// Draws 2D lights and their shadows into a texture, and that onto the scene. lighting_2d.glsl has the passes.
#include "lighting.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw.h>
#include <manx/graphics/render_target.h>
#include <manx/math/math_helper.h>
#include <manx/math/transform.h>

#include <assert.h>
#include <math.h>

#define SMALLEST_SOURCE 0.5f // pixels; it gives a hard shadow a smooth edge
#define WIDEST_WEDGE (MX_PI / 4)
#define WEDGE_MARGIN 0.02f // radians
#define CONE_CORE 0.75f    // the part of a spot light's angle that is at full strength
#define MARGIN 2.0f        // pixels

static const unsigned char SHADER[] = {
#include "lighting_2d.glsl.inc"
};

static const MxVertexDeclaration DECLARATION = {
    sizeof(LightVertex),
    2,
    {{offsetof(LightVertex, position), MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_POSITION, 0},
     {offsetof(LightVertex, from), MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0}},
};

MxLighting2D *mx_lighting_2d_create(MxDevice *device) {
    MxLighting2D *lighting = MX_NOT_NULL(device) ? mx_alloc(1, sizeof *lighting) : NULL;
    if (!lighting) return NULL;
    lighting->device = device;
    lighting->effect =
        mx_effect_create(device, &(MxEffectDesc){.source = (const char *)SHADER, .file_name = "lighting_2d.glsl"});
    if (lighting->effect.id != 0) return lighting;
    mx_free(lighting);
    return NULL;
}

void mx_lighting_2d_destroy(MxLighting2D *lighting) {
    if (!lighting) return;
    mx_effect_destroy(lighting->effect);
    mx_texture_destroy(lighting->target);
    mx_free(lighting->lights);
    mx_free(lighting->edges);
    mx_free(lighting);
}

MxTexture mx_lighting_2d_texture(const MxLighting2D *lighting) {
    return MX_NOT_NULL(lighting) ? lighting->target : MX_NO_TEXTURE;
}

typedef struct States {
    MxDeviceStates states;
    MxRect scissor;
} States;

// Sets the states that all the passes share, and gives the ones that they replace.
static States take_states(MxDevice *device, bool scissors) {
    States old = {mx_device_states(device), mx_device_scissor_rectangle(device)};
    MxRasterizerState rasterizer = MX_RASTERIZER_STATE_CULL_NONE;
    rasterizer.scissor_test_enable = scissors;
    mx_device_set_rasterizer_state(device, &rasterizer);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_NONE);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    return old;
}

static void restore_states(MxDevice *device, const States *old) {
    mx_device_set_states(device, &old->states);
    mx_device_set_scissor_rectangle(device, old->scissor);
    mx_device_set_texture(device, 0, MX_NO_TEXTURE);
}

static MxBlendState blending(MxBlend source, MxBlend destination, MxBlend source_alpha, MxBlend destination_alpha) {
    MxBlendState state = MX_BLEND_STATE_OPAQUE;
    state.color_source_blend = source, state.color_destination_blend = destination;
    state.alpha_source_blend = source_alpha, state.alpha_destination_blend = destination_alpha;
    return state;
}

// Draws the triangles that are waiting.
static bool flush(MxLighting2D *lighting, const char *technique, MxBlendState blend) {
    int count = lighting->vertex_count / 3;
    lighting->vertex_count = 0;
    return count == 0 || (mx_effect_set_current_technique(lighting->effect, technique) &&
                          mx_device_set_blend_state(lighting->device, &blend) && mx_effect_apply(lighting->effect) &&
                          mx_device_draw_user_primitives(lighting->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST,
                                                         lighting->vertices, count, &DECLARATION));
}

static bool flush_shadows(MxLighting2D *lighting) {
    return flush(lighting, "Shadow", blending(MX_BLEND_ONE, MX_BLEND_ONE, MX_BLEND_ONE, MX_BLEND_ONE));
}

static void add_quad(MxLighting2D *lighting, const MxVec2 corners[4], Edge edge) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    assert(lighting->vertex_count + MX_COUNT_OF(ORDER) <= MX_COUNT_OF(lighting->vertices));
    for (int i = 0; i < MX_COUNT_OF(ORDER); i++)
        lighting->vertices[lighting->vertex_count++] = (LightVertex){corners[ORDER[i]], edge.from, edge.to};
}

static void add_box(MxLighting2D *lighting, MxRectF box, Edge edge) {
    MxVec2 min = mx_rectf_min(box), max = mx_rectf_max(box);
    add_quad(lighting, (const MxVec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, edge);
}

static MxVec2 heading(float angle) {
    return mx_vec2(cosf(angle), sinf(angle));
}

// Covers all that the edge can shade with wedges about the light, which do not overlap; the shader does the rest.
static void add_shadow(MxLighting2D *lighting, const MxLight2D *light, MxRectF box, Edge edge) {
    MxVec2 a = mx_vec2_subtract(edge.from, light->position), b = mx_vec2_subtract(edge.to, light->position);
    MxVec2 side = mx_vec2_subtract(b, a);
    float length = mx_vec2_length(side), turn = a.x * b.y - a.y * b.x;
    if (!(length > 0) || turn < -light->source_size * length) return; // all of the light is on its outer side
    float along = mx_clamp(-mx_vec2_dot(a, side) / (length * length), 0, 1);
    float nearest = mx_vec2_length(mx_vec2_add_scaled(a, side, along)), blur = light->source_size + MARGIN;
    if (!(nearest < light->radius)) return;
    if (nearest <= blur) {
        add_box(lighting, box, edge);
        return;
    }
    float sweep = atan2f(turn, mx_vec2_dot(a, b)), spread = asinf(blur / nearest) + WEDGE_MARGIN;
    float start = atan2f(a.y, a.x) + mx_min(sweep, 0) - spread, span = mx_min(fabsf(sweep) + 2 * spread, 2 * MX_PI);
    int count = (int)ceilf(span / WIDEST_WEDGE);
    float inner = nearest - blur, outer = (light->radius + MARGIN) / cosf(WIDEST_WEDGE / 2);
    MxVec2 first = heading(start), center = light->position;
    for (int i = 1; i <= count; i++) {
        MxVec2 last = heading(start + span * (float)i / (float)count);
        const MxVec2 corners[] = {mx_vec2_add_scaled(center, first, inner), mx_vec2_add_scaled(center, first, outer),
                                  mx_vec2_add_scaled(center, last, outer), mx_vec2_add_scaled(center, last, inner)};
        add_quad(lighting, corners, edge);
        first = last;
    }
}

static bool draw_shadows(MxLighting2D *lighting, const MxLight2D *light, MxRectF box, MxMatrix view, bool is_dark) {
    enum {
        MOST_VERTICES_FOR_EDGE = 6 * 9
    };
    bool is_mirrored = view.m11 * view.m22 - view.m12 * view.m21 < 0, ok = true;
    for (int i = 0; ok && i < lighting->edge_count; i++) {
        // A shape's far edges cast its shadow; turned round, its near ones do. A wall has an edge each way.
        MxVec2 a = mx_vec2_transform(lighting->edges[i].from, view), b = mx_vec2_transform(lighting->edges[i].to, view);
        add_shadow(lighting, light, box, is_mirrored != is_dark ? (Edge){b, a} : (Edge){a, b});
        if (lighting->vertex_count + MOST_VERTICES_FOR_EDGE > MX_COUNT_OF(lighting->vertices))
            ok = flush_shadows(lighting);
    }
    return ok && flush_shadows(lighting);
}

static MxVec4 cone_of(const MxLight2D *light, MxMatrix view) {
    if (light->cone <= 0 || light->cone >= 2 * MX_PI) return (MxVec4){1, 0, -3, -2};
    MxVec2 direction = mx_vec2_normalize(mx_vec2_transform_normal(heading(light->direction), view));
    float rim = cosf(light->cone / 2);
    return (MxVec4){direction.x, direction.y, rim, mx_max(cosf(light->cone / 2 * CONE_CORE), rim + 1e-6f)};
}

static bool draw_light(MxLighting2D *lighting, MxLight2D light, const MxLighting2DDesc *desc, MxMatrix view) {
    float zoom = sqrtf(fabsf(view.m11 * view.m22 - view.m12 * view.m21));
    float height = (light.height > 0 ? light.height : light.radius / 4) * zoom;
    light.position = mx_vec2_transform(light.position, view);
    light.radius *= zoom;
    light.source_size = mx_max(light.source_size * zoom, SMALLEST_SOURCE);
    MxVec2 reach = {light.radius + 1, light.radius + 1};
    MxVec2 size = {(float)mx_texture_width(lighting->target), (float)mx_texture_height(lighting->target)};
    MxVec2 min = mx_vec2_max(mx_vec2_subtract(light.position, reach), MX_VEC2_ZERO);
    MxVec2 max = mx_vec2_min(mx_vec2_add(light.position, reach), size);
    if (!(light.radius > 0 && isfinite(light.radius) && min.x < max.x && min.y < max.y)) return true;
    MxRect scissor = {(int)min.x, (int)min.y, (int)max.x - (int)min.x, (int)max.y - (int)min.y};
    MxRectF box = mx_rectf_inflate(mx_rectf_from_corners(min, max), MARGIN, MARGIN);

    MxEffect effect = lighting->effect;
    MxVec3 tint = mx_vec3_scale(mx_color_to_vec3(light.color), (light.intensity > 0 ? light.intensity : 1) / 2);
    mx_effect_parameter_set_vec4(effect, "Source",
                                 (MxVec4){light.position.x, light.position.y, light.radius, light.source_size});
    mx_effect_parameter_set_vec3(effect, "Tint", tint);
    mx_effect_parameter_set_vec4(effect, "Cone", cone_of(&light, view));
    mx_effect_parameter_set_float(effect, "Height", desc->normals.id != 0 ? height : 0);
    mx_device_set_scissor_rectangle(lighting->device, scissor);
    if (!light.no_shadows && !draw_shadows(lighting, &light, box, view, desc->dark_shapes)) return false;
    add_box(lighting, box, (Edge){0});
    // This also takes the shadows away again, for the next light.
    return flush(lighting, "Light",
                 blending(MX_BLEND_INVERSE_DESTINATION_ALPHA, MX_BLEND_ONE, MX_BLEND_ZERO, MX_BLEND_ZERO));
}

static bool prepare(MxLighting2D *lighting, MxViewport viewport, MxTexture map) {
    return mx_effect_parameter_set_texture(lighting->effect, "Map", map) &&
           mx_effect_parameter_set_vec2(lighting->effect, "Size",
                                        mx_vec2((float)viewport.width, (float)viewport.height));
}

static bool fit_target(MxLighting2D *lighting, MxViewport viewport) {
    MxTexture target = lighting->target;
    if (target.id != 0 && mx_texture_width(target) == viewport.width && mx_texture_height(target) == viewport.height)
        return true;
    mx_texture_destroy(target);
    lighting->target = mx_render_target_create(
        lighting->device, &(MxRenderTargetDesc){.width = viewport.width,
                                                .height = viewport.height,
                                                .usage = MX_RENDER_TARGET_USAGE_PLATFORM_CONTENTS});
    return lighting->target.id != 0;
}

bool mx_lighting_2d_render(MxLighting2D *lighting, const MxLighting2DDesc *desc) {
    if (!MX_NOT_NULL(lighting) || !MX_NOT_NULL(desc)) return false;
    MxDevice *device = lighting->device;
    MxViewport viewport = mx_device_viewport(device);
    MxTexture normals = desc->normals.id != 0 ? desc->normals : mx_device_white_texture(device);
    if (!fit_target(lighting, viewport) || !prepare(lighting, viewport, normals)) return false;
    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int target_count = mx_device_get_render_targets(device, targets);
    States old = take_states(device, true);
    MxVec3 ambient = mx_vec3_scale(mx_color_to_vec3(desc->ambient), 0.5f);
    bool ok =
        mx_device_set_render_target(device, lighting->target) &&
        mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET, (MxVec4){ambient.x, ambient.y, ambient.z, 0}, 1, 0);
    MxMatrix view = desc->transform_matrix ? *desc->transform_matrix : MX_MATRIX_IDENTITY;
    for (int i = 0; ok && i < lighting->light_count; i++) ok = draw_light(lighting, lighting->lights[i], desc, view);
    ok &= mx_device_set_render_targets(device, targets, target_count) && mx_device_set_viewport(device, viewport);
    restore_states(device, &old);
    return ok;
}

bool mx_lighting_2d_apply(MxLighting2D *lighting) {
    if (!MX_NOT_NULL(lighting)) return false;
    if (lighting->target.id == 0) return mx_error_misuse("mx_lighting_2d_apply: call mx_lighting_2d_render first");
    MxViewport viewport = mx_device_viewport(lighting->device);
    if (!prepare(lighting, viewport, lighting->target)) return false;
    States old = take_states(lighting->device, false);
    MxRectF all = {0, 0, (float)viewport.width, (float)viewport.height};
    add_box(lighting, mx_rectf_inflate(all, MARGIN, MARGIN), (Edge){0});
    // Each of the two factors gives the scene times half of the light.
    bool ok = flush(lighting, "Apply",
                    blending(MX_BLEND_DESTINATION_COLOR, MX_BLEND_SOURCE_COLOR, MX_BLEND_ZERO, MX_BLEND_ONE));
    restore_states(lighting->device, &old);
    return ok;
}
