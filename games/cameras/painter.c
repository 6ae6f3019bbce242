#include "painter.h"

#define ISLAND_RADIUS 36.0f
#define ISLAND_DEPTH 26.0f
#define SOIL_DEPTH 1.5f
#define PLAZA_SIZE 20.0f
#define SKY_SIZE 100.0f
#define TEXTURE_SIZE 128
#define GLASS_ALPHA 0.4f
#define SHADOW_ALPHA 0.36f

static const MxVec3 TO_SUN = {-0.55f, 0.68f, 0.48f};
static const MxVec3 SHADOW_COLOR = {0.08f, 0.12f, 0.26f};
static const MxVec3 ROCK_COLOR = {0.62f, 0.5f, 0.42f};
static const MxVec3 PICKED_GLOW = {0.34f, 0.27f, 0.06f};
static const MxColor HORIZON = {252, 228, 200, 255}, ZENITH = {58, 122, 214, 255}, NADIR = {108, 160, 216, 255};

static MxColor grass_texel(MxVec2 at, float noise) {
    MxColor stripe = at.x < 0.5f ? mx_color_from_rgb(122, 172, 84) : mx_color_from_rgb(112, 162, 78);
    return mx_color_lerp(stripe, mx_color_from_rgb(74, 128, 62), noise * 0.3f);
}

// Two by two slabs.
static MxColor paving_texel(MxVec2 at, float noise) {
    bool is_joint = fmodf(at.x, 0.5f) < 0.012f || fmodf(at.y, 0.5f) < 0.012f;
    MxColor slab = (at.x < 0.5f) == (at.y < 0.5f) ? mx_color_from_rgb(232, 214, 184) : mx_color_from_rgb(212, 186, 152);
    return mx_color_lerp(slab, mx_color_from_rgb(150, 126, 104), is_joint ? 0.7f : noise * 0.12f);
}

static MxColor sky_texel(MxVec2 at, float noise) {
    return mx_color_lerp(HORIZON, at.y < 0.5f ? ZENITH : NADIR, -mx_math_expm1(-9 * fabsf(at.y - 0.5f)));
}

static MxTexture paint_texture(MxDevice *device, MxColor (*texel)(MxVec2 at, float noise)) {
    MxColor pixels[TEXTURE_SIZE * TEXTURE_SIZE];
    MxRandom random = mx_random(0);
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            MxVec2 at = mx_vec2_divide_scalar(mx_vec2((float)x + 0.5f, (float)y + 0.5f), TEXTURE_SIZE);
            pixels[y * TEXTURE_SIZE + x] = texel(at, mx_random_float(&random, 0, 1));
        }
    }
    return mx_texture_create(
        device, &(MxTextureDesc){.width = TEXTURE_SIZE, .height = TEXTURE_SIZE, .mipmap = true, .pixels = pixels});
}

static void set_lights(MxEffect effect) {
    MxDirectionalLight sun = {true, mx_vec3_normalize(mx_vec3_negate(TO_SUN)), {0.68f, 0.6f, 0.46f}, {1, 0.9f, 0.7f}};
    MxDirectionalLight sky = {true, mx_vec3_normalize(mx_vec3(-0.7f, -0.6f, 0.2f)), {0.14f, 0.19f, 0.28f}, {0, 0, 0}};
    MxDirectionalLight bounce = {true, MX_VEC3_UP, {0.2f, 0.17f, 0.1f}, {0, 0, 0}};
    mx_effect_set_lighting_enabled(effect, true);
    mx_effect_set_ambient_light_color(effect, mx_vec3(0.52f, 0.52f, 0.56f));
    mx_effect_set_directional_light(effect, 0, sun);
    mx_effect_set_directional_light(effect, 1, sky);
    mx_effect_set_directional_light(effect, 2, bounce);
}

bool painter_load(Painter *painter, MxDevice *device, const Scene *scene) {
    *painter = (Painter){
        .device = device,
        .lit = mx_basic_effect_create(device),
        .unlit = mx_basic_effect_create(device),
        .lawn = mx_mesh_create(device,
                               &(MxMeshDesc){MX_MESH_SHAPE_CYLINDER, {2 * ISLAND_RADIUS, SOIL_DEPTH, 0}, 56, {16, 16}}),
        .plaza = mx_mesh_create(device, &(MxMeshDesc){MX_MESH_SHAPE_PLANE, {PLAZA_SIZE, 0, 0}, 0, {7, 7}}),
        .sky = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_SPHERE, .size = {SKY_SIZE, 0, 0}}),
        .grass = paint_texture(device, grass_texel),
        .paving = paint_texture(device, paving_texel),
        .gradient = paint_texture(device, sky_texel),
    };
    for (int i = 0; i < SHAPE_COUNT; i++) {
        painter->shapes[i] = mx_mesh_create_from_data(device, &scene->shapes[i]);
        if (!mx_mesh_is_valid(painter->shapes[i])) return false;
    }
    if (!mx_effect_is_valid(painter->lit) || !mx_effect_is_valid(painter->unlit)) return false;
    set_lights(painter->lit);
    return mx_mesh_is_valid(painter->lawn) && mx_mesh_is_valid(painter->plaza) && mx_mesh_is_valid(painter->sky) &&
           mx_texture_is_valid(painter->grass) && mx_texture_is_valid(painter->paving) &&
           mx_texture_is_valid(painter->gradient);
}

static void draw_textured(Painter *painter, MxMesh mesh, MxTexture texture, MxVec3 position, float alpha) {
    mx_effect_set_diffuse_color(painter->unlit, MX_VEC3_ONE);
    mx_effect_set_alpha(painter->unlit, alpha);
    mx_basic_effect_set_texture_enabled(painter->unlit, true);
    mx_effect_set_texture(painter->unlit, texture);
    mx_mesh_draw(mesh, painter->unlit, mx_matrix_create_translation(position));
}

static void draw_sky(Painter *painter, MxVec3 eye) {
    mx_device_set_depth_stencil_state(painter->device, &MX_DEPTH_STENCIL_STATE_NONE);
    mx_device_set_rasterizer_state(painter->device, &MX_RASTERIZER_STATE_CULL_CLOCKWISE);
    mx_device_set_sampler_state(painter->device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    draw_textured(painter, painter->sky, painter->gradient, eye, 1);
}

// Marks the ground's pixels with a 1 in the stencil buffer.
static void draw_ground(Painter *painter) {
    MxDepthStencilState marking = MX_DEPTH_STENCIL_STATE_DEFAULT;
    marking.stencil_enable = true;
    marking.stencil_pass = MX_STENCIL_OPERATION_REPLACE;
    marking.reference_stencil = 1;
    mx_device_set_depth_stencil_state(painter->device, &marking);
    mx_device_set_rasterizer_state(painter->device, &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    mx_device_set_sampler_state(painter->device, 0, &MX_SAMPLER_STATE_LINEAR_WRAP);
    draw_textured(painter, painter->lawn, painter->grass, mx_vec3(0, -SOIL_DEPTH / 2, 0), 1);
    mx_device_set_depth_stencil_state(painter->device, &MX_DEPTH_STENCIL_STATE_NONE);
    draw_textured(painter, painter->plaza, painter->paving, MX_VEC3_ZERO, 1);
}

static void draw_model(const Painter *painter, const Model *model, MxMatrix transform, bool is_lit) {
    for (int i = 0; i < model->part_count; i++) {
        const Part *part = &model->parts[i];
        if (is_lit) mx_effect_set_diffuse_color(painter->lit, part->color);
        mx_mesh_draw(painter->shapes[part->shape], is_lit ? painter->lit : painter->unlit,
                     mx_matrix_multiply(part->transform, transform));
    }
}

// Flattens every model onto the ground. Shading a pixel clears its mark, so overlapping shadows are no darker.
static void draw_shadows(Painter *painter, const Tour *tour) {
    MxDepthStencilState once = MX_DEPTH_STENCIL_STATE_NONE;
    once.stencil_enable = true;
    once.stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    once.stencil_pass = MX_STENCIL_OPERATION_ZERO;
    once.reference_stencil = 1;
    mx_device_set_depth_stencil_state(painter->device, &once);
    mx_device_set_blend_state(painter->device, &MX_BLEND_STATE_ALPHA_BLEND);
    mx_basic_effect_set_texture_enabled(painter->unlit, false);
    mx_effect_set_diffuse_color(painter->unlit, SHADOW_COLOR);
    mx_effect_set_alpha(painter->unlit, SHADOW_ALPHA);

    const Scene *scene = tour->scene;
    MxMatrix flatten = mx_matrix_create_shadow(TO_SUN, mx_plane(MX_VEC3_UP, 0));
    for (int i = 0; i < scene->prop_count; i++) {
        draw_model(painter, scene->props[i].model, mx_matrix_multiply(scene->props[i].transform, flatten), false);
    }
    draw_model(painter, scene->cat, mx_matrix_multiply(tour_cat_transform(tour), flatten), false);
}

static void draw_solids(Painter *painter, const Tour *tour, MxBoundingFrustum frustum) {
    const Scene *scene = tour->scene;
    mx_device_set_depth_stencil_state(painter->device, &MX_DEPTH_STENCIL_STATE_DEFAULT);
    mx_device_set_blend_state(painter->device, &MX_BLEND_STATE_OPAQUE);
    mx_device_set_rasterizer_state(painter->device, &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE);
    // The 2D camera has no eye to see a highlight from.
    mx_effect_set_specular_color(painter->lit, mx_vec3_splat(tour->mode == MODE_2D ? 0 : 0.12f));

    bool visible[MAX_PROPS];
    painter->drawn_count = mx_bounding_frustum_cull_boxes(frustum, scene->bounds, scene->prop_count, visible);
    for (int i = 0; i < scene->prop_count; i++) {
        if (!visible[i]) continue;
        mx_effect_set_emissive_color(painter->lit, &scene->props[i] == tour->picked ? PICKED_GLOW : MX_VEC3_ZERO);
        draw_model(painter, scene->props[i].model, scene->props[i].transform, true);
    }
    mx_effect_set_emissive_color(painter->lit, MX_VEC3_ZERO);
    draw_model(painter, scene->cat, tour_cat_transform(tour), true);
}

// The rock under the island.
static void draw_rock(Painter *painter) {
    MxVec3 size = mx_vec3(1.96f * ISLAND_RADIUS, ISLAND_DEPTH, 1.96f * ISLAND_RADIUS);
    mx_effect_set_diffuse_color(painter->lit, ROCK_COLOR);
    mx_mesh_draw(painter->shapes[MX_MESH_SHAPE_CONE], painter->lit,
                 mx_matrix_compose(size, mx_quat_create_from_axis_angle(MX_VEC3_RIGHT, MX_PI),
                                   mx_vec3(0, -SOIL_DEPTH - ISLAND_DEPTH / 2, 0)));
}

// From underneath, the ground would hide the garden, so only a trace of the plaza is drawn.
static void draw_glass_floor(Painter *painter) {
    mx_device_set_blend_state(painter->device, &MX_BLEND_STATE_ALPHA_BLEND);
    mx_device_set_depth_stencil_state(painter->device, &MX_DEPTH_STENCIL_STATE_NONE);
    mx_device_set_rasterizer_state(painter->device, &MX_RASTERIZER_STATE_CULL_NONE);
    mx_device_set_sampler_state(painter->device, 0, &MX_SAMPLER_STATE_LINEAR_WRAP);
    draw_textured(painter, painter->plaza, painter->paving, MX_VEC3_ZERO, GLASS_ALPHA);
}

void painter_draw(Painter *painter, const Tour *tour, const MxCameraView *view) {
    mx_effect_set_view(painter->lit, view->view);
    mx_effect_set_view(painter->unlit, view->view);
    mx_effect_set_projection(painter->lit, view->projection);
    mx_effect_set_projection(painter->unlit, view->projection);
    mx_device_set_blend_state(painter->device, &MX_BLEND_STATE_OPAQUE);
    mx_device_clear(painter->device, NADIR);

    bool is_flat = tour->mode == MODE_2D;
    if (!is_flat) draw_sky(painter, view->position);
    if (!is_flat && view->position.y < 0 && mx_math_hypot(view->position.x, view->position.z) < ISLAND_RADIUS) {
        draw_solids(painter, tour, view->frustum);
        draw_glass_floor(painter);
        return;
    }
    draw_ground(painter);
    if (is_flat || view->position.y > 0) draw_shadows(painter, tour);
    draw_solids(painter, tour, view->frustum);
    draw_rock(painter);
}
