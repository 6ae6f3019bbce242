// Shadow maps: the sun's cascades in one atlas, and the lamps' tiles in another. Or else flat shadows.
#include "state.h"

#include <math.h>

enum {
    BORDER = 4 // texels round a tile that only the filter reaches
};

static const struct {
    int cascades, cascade_size, lamp_tile_size;
} PRESETS[] = {[MX_SCENE_QUALITY_MINIMAL] = {1, 1024, 0},
               [MX_SCENE_QUALITY_LOW] = {2, 1024, 256},
               [MX_SCENE_QUALITY_MEDIUM] = {4, 1024, 512},
               [MX_SCENE_QUALITY_HIGH] = {4, 2048, 512}};

static const float SPLIT_RATIO = 2.8f; // of each cascade's reach to the last one's
static const float FARTHEST_CASTER = 2000;
static const float SLOPE_BIAS = 1.5f, DEPTH_BIAS = 2e-6f;
static const float WIDEST_SPOT = 1.35f, LAMP_NEAR_PLANE = 0.005f; // radians from its axis, and a part of its range

static const float LOWEST_FLAT_SUN = 0.05f; // the sine of its height
static const float FLAT_SLOPE_BIAS = -1, FLAT_DEPTH_BIAS = -2e-6f;

static MxTexture create_map(MxScene *scene, int width, int height) {
    MxRenderTargetDesc desc = {
        .width = width, .height = height, .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS, .depth_only = true};
    return mx_render_target_create(scene->device, &desc);
}

bool mxi_scene_create_shadows(MxScene *scene) {
    int count = scene->cascade_count = PRESETS[scene->quality].cascades;
    int size = scene->cascade_size =
        mx_min_int(PRESETS[scene->quality].cascade_size, mx_device_adapter(scene->device).max_texture_size / 2);
    scene->sun_shadows = create_map(scene, size * mx_min_int(count, 2), size * ((count + 1) / 2));
    scene->lamp_tile_size = PRESETS[scene->quality].lamp_tile_size;
    int side = scene->lamp_tile_size * SCENE_LAMP_TILES_ACROSS;
    if (side > 0) scene->lamp_shadows = create_map(scene, side, side);
    return scene->sun_shadows.id && (side == 0 || scene->lamp_shadows.id);
}

static MxVec3 unproject(const MxScene *scene, float x, float y, float z) {
    MxVec4 point = mx_vec4_transform(mx_vec4(x, y, z, 1), scene->unproject);
    return mx_vec3_divide_scalar(mx_vec4_xyz(point), point.w);
}

// It is found in the camera's own space, so its radius stays the same however the camera turns.
static MxBoundingSphere bound_slice(const MxScene *scene, float from, float to) {
    MxVec3 corners[8], ends[2] = {MX_VEC3_ZERO, MX_VEC3_ZERO};
    for (int i = 0; i < 8; i++) {
        float x = i & 1 ? 1 : -1, y = i & 2 ? 1 : -1;
        MxVec3 a = unproject(scene, x, y, 0), b = unproject(scene, x, y, 0.9f);
        corners[i] = mx_vec3_lerp(a, b, (-(i < 4 ? from : to) - a.z) / (b.z - a.z));
        ends[i / 4] = mx_vec3_add_scaled(ends[i / 4], corners[i], 0.25f);
    }
    float length = mx_vec3_distance_squared(ends[0], ends[1]);
    float widening = mx_vec3_distance_squared(corners[4], ends[1]) - mx_vec3_distance_squared(corners[0], ends[0]);
    MxBoundingSphere sphere = {mx_vec3_lerp(ends[0], ends[1], mx_clamp(0.5f + widening / (2 * length), 0, 1)), 0};
    for (int i = 0; i < 8; i++) sphere.radius = mx_max(sphere.radius, mx_vec3_distance(corners[i], sphere.center));
    return sphere;
}

// A cascade moves only by whole texels, so that the edges of shadows do not crawl.
static void fit_cascade(MxScene *scene, int index, float from, float to) {
    MxBoundingSphere slice = bound_slice(scene, from, to);
    float size = (float)scene->cascade_size, radius = slice.radius * size / (size - 2 * BORDER);
    float texel = 2 * radius / size;
    MxVec3 at = mx_vec3_transform_normal(mx_vec3_transform(slice.center, scene->camera_world), scene->sun_view);
    MxVec2 center = {roundf(at.x / texel) * texel, roundf(at.y / texel) * texel};
    scene->cascades[index] = (SceneCascade){center, radius, radius - at.z};
    scene->nearest_caster = mx_min(scene->nearest_caster, -at.z - radius);

    MxVec4 atlas = scene->uniforms.sun_shadow;
    int column = index % 2, row = index / 2;
    MxVec2 middle = {((float)column + 0.5f) * size + scene->pixel_shift,
                     ((float)row + 0.5f) * size + scene->pixel_shift};
    for (int i = index; i < SCENE_MAX_CASCADES; i++) {
        scene->uniforms.cascades[i] = mx_vec4(atlas.x / texel, (middle.x - center.x / texel) * atlas.x,
                                              (middle.y + center.y / texel) * atlas.y, texel);
        scene->uniforms.splits[i] = to;
    }
}

void mxi_scene_fit_cascades(MxScene *scene) {
    const MxSceneEnvironment *e = &scene->shown;
    float near_depth = -unproject(scene, 0, 0, 0).z, far_depth = -unproject(scene, 0, 0, 1).z;
    float reach = far_depth > near_depth ? mx_min(e->shadow_distance, far_depth) : e->shadow_distance;
    scene->active_cascades = e->sun_intensity > 0 && reach > mx_max(near_depth, 0) ? scene->cascade_count : 0;
    scene->nearest_caster = INFINITY;
    // With no cascades, the shadows have faded away at any depth.
    scene->uniforms.sun_shadow = mx_vec4(0, 0, 0, 1e9f);
    if (scene->active_cascades == 0) return;

    float width = (float)mx_texture_width(scene->sun_shadows), height = (float)mx_texture_height(scene->sun_shadows);
    scene->uniforms.sun_shadow = mx_vec4(1 / width, 1 / height, width / height, 1 / e->shadow_distance);
    scene->sun_view = mx_matrix_create_look_at(MX_VEC3_ZERO, mx_vec3_negate(e->to_sun),
                                               fabsf(e->to_sun.y) < 0.99f ? MX_VEC3_UP : MX_VEC3_FORWARD);
    float from = near_depth;
    for (int i = 0; i < scene->active_cascades; i++) {
        // An orthographic camera shows far things as large as near ones.
        float part = scene->projection.m34 == 0 ? (float)(i + 1) / (float)scene->active_cascades
                                                : powf(SPLIT_RATIO, (float)(i + 1 - scene->active_cascades));
        float to = mx_lerp(near_depth, reach, part);
        fit_cascade(scene, i, from, to);
        from = to;
    }
}

void mxi_scene_give_lamp_shadows(MxScene *scene, int index) {
    static const MxVec3 FACES[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const MxSceneLight *light = &scene->lamps.items[index].light;
    bool is_point = light->kind == MX_SCENE_LIGHT_KIND_POINT;
    int count = is_point ? MX_COUNT_OF(FACES) : 1;
    if (!light->casts_shadows || light->kind == MX_SCENE_LIGHT_KIND_DIRECTIONAL || !scene->lamp_shadows.id ||
        scene->lamp_tile_count + count > SCENE_LAMP_TILES)
        return;
    float size = (float)scene->lamp_tile_size, texel = 1 / (size * SCENE_LAMP_TILES_ACROSS);
    float slope = (is_point ? 1 : tanf(mx_min(light->outer_cone_angle, WIDEST_SPOT))) * size / (size - 2 * BORDER);
    float near_plane = light->range * LAMP_NEAR_PLANE, side = 2 * slope * near_plane;
    if (!(side > 0)) return;
    MxMatrix projection = mx_matrix_create_perspective(side, side, near_plane, light->range);
    SceneUniforms *u = &scene->uniforms;
    u->lamps[index][1].w = (float)scene->lamp_tile_count;
    u->lamps[index][3].w = 2 * slope / size;
    u->clusters.w = texel;
    for (int face = 0; face < count; face++) {
        MxVec3 axis = is_point ? FACES[face] : light->direction;
        MxMatrix view = mx_matrix_create_look_at(light->position, mx_vec3_add(light->position, axis),
                                                 fabsf(axis.y) < 0.9f ? MX_VEC3_UP : MX_VEC3_FORWARD);
        int tile = scene->lamp_tile_count++;
        int column = tile % SCENE_LAMP_TILES_ACROSS, row = tile / SCENE_LAMP_TILES_ACROSS;
        MxMatrix to_tile = mx_matrix_create_scale(mx_vec3(size * texel / 2, -size * texel / 2, 1));
        to_tile.m41 = (((float)column + 0.5f) * size + scene->pixel_shift) * texel;
        to_tile.m42 = (((float)row + 0.5f) * size + scene->pixel_shift) * texel;
        scene->lamp_views[tile] = mx_matrix_multiply(view, projection);
        u->lamp_shadows[tile] = mx_matrix_multiply(scene->lamp_views[tile], to_tile);
    }
}

static bool begin_map(MxScene *scene, MxTexture map) {
    // Both sides cast, so that a wall or a roof need not be closed.
    MxRasterizerState rasterizer = MX_RASTERIZER_STATE_CULL_NONE;
    rasterizer.slope_scale_depth_bias = SLOPE_BIAS;
    rasterizer.depth_bias = DEPTH_BIAS;
    MxDevice *device = scene->device;
    return mx_device_set_render_target(device, map) &&
           mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_DEPTH_BUFFER, MX_VEC4_ZERO, 1, 0) &&
           mx_device_set_blend_state(device, NULL) && mx_device_set_depth_stencil_state(device, NULL) &&
           mx_device_set_rasterizer_state(device, &rasterizer);
}

static bool draw_tile(MxScene *scene, int tile, int across, int size, unsigned view, MxMatrix matrix) {
    return mx_device_set_viewport(scene->device, mx_viewport(tile % across * size, tile / across * size, size, size)) &&
           mxi_scene_draw_opaque(scene, view, &matrix);
}

static bool draw_lamp_tiles(MxScene *scene) {
    bool ok = begin_map(scene, scene->lamp_shadows);
    for (int tile = 0; ok && tile < scene->lamp_tile_count; tile++) {
        MxPlane planes[6];
        mxi_scene_find_planes(scene->lamp_views[tile], planes);
        for (int i = 0; i < scene->items.count; i++) {
            SceneItem *item = &scene->items.items[i];
            item->views &= ~(unsigned)SCENE_VIEW_LAMP;
            if ((item->views & SCENE_VIEW_CASTS) && mxi_scene_planes_hold(planes, item->bounds))
                item->views |= SCENE_VIEW_LAMP;
        }
        ok = draw_tile(scene, tile, SCENE_LAMP_TILES_ACROSS, scene->lamp_tile_size, SCENE_VIEW_LAMP,
                       scene->lamp_views[tile]);
    }
    return ok;
}

// The cascades share one range of depth, from the caster that is nearest the sun.
static void set_sun_depths(MxScene *scene) {
    float far_depth = -INFINITY, radius = 0;
    for (int i = 0; i < scene->active_cascades; i++) {
        far_depth = mx_max(far_depth, scene->cascades[i].far_depth);
        radius = mx_max(radius, scene->cascades[i].radius);
    }
    float near_depth = mx_max(scene->nearest_caster, far_depth - 2 * radius - FARTHEST_CASTER);
    scene->uniforms.sun_matrix =
        mx_matrix_multiply(scene->sun_view, mx_matrix_create_orthographic(2, 2, near_depth, far_depth));
}

static bool draw_cascades(MxScene *scene) {
    bool ok = begin_map(scene, scene->sun_shadows);
    for (int i = 0; ok && i < scene->active_cascades; i++) {
        const SceneCascade *cascade = &scene->cascades[i];
        MxMatrix fit = mx_matrix_create_scale(mx_vec3(1 / cascade->radius, 1 / cascade->radius, 1));
        fit.m41 = -cascade->center.x / cascade->radius;
        fit.m42 = -cascade->center.y / cascade->radius;
        ok = draw_tile(scene, i, 2, scene->cascade_size, 1u << i, mx_matrix_multiply(scene->uniforms.sun_matrix, fit));
    }
    return ok;
}

bool mxi_scene_draw_shadows(MxScene *scene) {
    if (scene->active_cascades > 0) set_sun_depths(scene);
    return mx_uniform_buffer_set_data(scene->uniform_buffer, 0, &scene->uniforms, sizeof scene->uniforms,
                                      MX_SET_DATA_OPTIONS_DISCARD) &&
           (scene->active_cascades == 0 || draw_cascades(scene)) &&
           (scene->lamp_tile_count == 0 || draw_lamp_tiles(scene));
}

// What is left of the colour of level ground without the sun.
static MxColor shade_of_floor(const MxScene *scene) {
    const SceneUniforms *u = &scene->uniforms;
    MxVec4 upward = mx_vec4_add_scaled(mx_vec4_add(u->harmonics[0], u->harmonics[1]), u->harmonics[2], 2);
    MxVec3 sky = mx_vec4_xyz(upward), lit = mx_vec3_add_scaled(sky, mx_vec4_xyz(u->sun_color), u->to_sun.y / MX_PI);
    return mx_color_from_vec3(mx_srgb_from_linear(mx_vec3_divide(sky, mx_vec3_max(lit, mx_vec3_splat(1e-6f)))));
}

// The casters are flattened on to the floor, and the stencil lets each pixel be darkened only once.
bool mxi_scene_draw_flat_shadows(MxScene *scene) {
    const MxSceneEnvironment *e = &scene->shown;
    if (e->sun_intensity <= 0 || e->shadow_distance <= 0 || e->to_sun.y < LOWEST_FLAT_SUN) return true;
    MxMatrix flatten = MX_MATRIX_IDENTITY;
    MxVec3 slide = mx_vec3_divide_scalar(e->to_sun, e->to_sun.y);
    mx_matrix_set_up(&flatten, mx_vec3_subtract(MX_VEC3_UP, slide));
    mx_matrix_set_translation(&flatten, mx_vec3_scale(slide, e->floor_height));
    for (SceneItem *item = scene->items.items; item < scene->items.items + scene->items.count; item++) {
        MxBoundingSphere shadow = {mx_vec3_transform(item->bounds.center, flatten), item->bounds.radius / e->to_sun.y};
        if ((item->views & SCENE_VIEW_CASTS) && item->bounds.center.y > e->floor_height &&
            mxi_scene_planes_hold(scene->frustum, shadow))
            item->views |= SCENE_VIEW_LAMP;
    }
    MxBlendState darken = MX_BLEND_STATE_OPAQUE;
    darken.color_source_blend = darken.alpha_source_blend = MX_BLEND_ZERO;
    darken.color_destination_blend = darken.alpha_destination_blend = MX_BLEND_BLEND_FACTOR;
    darken.blend_factor = shade_of_floor(scene);
    MxDepthStencilState once = MX_DEPTH_STENCIL_STATE_DEPTH_READ;
    once.stencil_enable = true;
    once.stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    once.stencil_pass = MX_STENCIL_OPERATION_INCREMENT;
    MxRasterizerState rasterizer = MX_RASTERIZER_STATE_CULL_NONE;
    rasterizer.slope_scale_depth_bias = FLAT_SLOPE_BIAS;
    rasterizer.depth_bias = FLAT_DEPTH_BIAS;
    MxDevice *device = scene->device;
    MxMatrix matrix = mx_matrix_multiply(flatten, scene->uniforms.camera);
    bool ok = mx_device_set_blend_state(device, &darken) && mx_device_set_depth_stencil_state(device, &once) &&
              mx_device_set_rasterizer_state(device, &rasterizer) &&
              mxi_scene_draw_opaque(scene, SCENE_VIEW_LAMP, &matrix);
    return mx_device_set_blend_state(device, NULL) && ok;
}
