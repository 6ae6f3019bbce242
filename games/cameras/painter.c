#include "painter.h"

#define ISLAND_RADIUS 36.0f
#define ISLAND_DEPTH 26.0f
#define SOIL_DEPTH 1.5f
#define PLAZA_SIZE 20.0f
#define LAWN_DROP 0.03f // below the plaza
#define TEXTURE_SIZE 128
#define GLASS_TRANSPARENCY 0.6f

static const MxVec3 TO_SUN = {-0.55f, 0.68f, 0.48f};
static const MxVec3 PICKED_GLOW = {0.35f, 0.22f, 0.02f};
static const MxColor HORIZON = {240, 232, 212, 255}, ZENITH = {40, 132, 216, 255}, NADIR = {108, 160, 216, 255};
static const MxSceneMaterial PAINT = {.smoothness = 0.45f};
static const MxSceneMaterial ROCK = {
    .color = {158, 128, 107, 255}, .shading = MX_SCENE_SHADING_PLAIN, .no_shadow = true};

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

static MxSceneMaterial glass_of(MxSceneMaterial material) {
    material.transparency = GLASS_TRANSPARENCY;
    material.is_double_sided = true;
    return material;
}

static bool prepare(const Painter *painter) {
    const MxSceneMaterial materials[] = {PAINT, ROCK, painter->grass, glass_of(painter->paving)};
    for (int i = 0; i < MX_COUNT_OF(materials); i++)
        if (!mx_scene_prepare(painter->scene, NULL, &materials[i])) return false;
    return true;
}

bool painter_load(Painter *painter, MxDevice *device, const Scene *garden) {
    // Where the CPU draws, light at each pixel would more than double the time of a frame.
    MxSceneDesc desc = {0};
    if (mx_device_adapter(device).is_software) desc.quality = MX_SCENE_QUALITY_MINIMAL;
    *painter = (Painter){
        .scene = mx_scene_create(device, &desc),
        .lawn = mx_mesh_create(device,
                               &(MxMeshDesc){MX_MESH_SHAPE_CYLINDER, {2 * ISLAND_RADIUS, SOIL_DEPTH, 0}, 56, {16, 16}}),
        .grass = {.texture = paint_texture(device, grass_texel), .shading = MX_SCENE_SHADING_PLAIN, .no_shadow = true},
    };
    painter->paving = painter->grass;
    painter->paving.texture = paint_texture(device, paving_texel);
    painter->paving.texture_repeat = mx_vec2_splat(7);
    if (!painter->scene || !mx_mesh_is_valid(painter->lawn) || !mx_texture_is_valid(painter->grass.texture) ||
        !mx_texture_is_valid(painter->paving.texture))
        return false;
    for (int i = 0; i < SHAPE_COUNT; i++) {
        painter->shapes[i] = mx_mesh_create_from_data(device, &garden->shapes[i]);
        if (!mx_mesh_is_valid(painter->shapes[i])) return false;
    }
    MxSceneEnvironment *environment = mx_scene_environment(painter->scene);
    environment->to_sun = TO_SUN;
    environment->sun_color = mx_color_from_rgb(255, 236, 196);
    environment->sun_intensity = 3.8f;
    environment->sky_light = 1.1f;
    environment->shadow_distance = 45;
    environment->zenith = ZENITH;
    environment->horizon = HORIZON;
    environment->ground = NADIR;
    return prepare(painter);
}

void painter_unload(Painter *painter) {
    mx_scene_destroy(painter->scene);
}

static void draw_model(const Painter *painter, const Model *model, MxMatrix transform, MxVec3 glow) {
    for (const Part *part = model->parts; part < model->parts + model->part_count; part++) {
        MxSceneMaterial material = PAINT;
        material.color = mx_color_from_vec3(part->color);
        material.emissive = glow;
        mx_scene_draw_mesh(painter->scene, painter->shapes[part->shape], mx_matrix_multiply(part->transform, transform),
                           &material);
    }
}

// From underneath, the ground would hide the garden, so only a trace of the plaza is drawn.
static void draw_island(const Painter *painter, bool is_from_underneath) {
    MxSceneMaterial paving = is_from_underneath ? glass_of(painter->paving) : painter->paving;
    mx_scene_draw_shape(painter->scene, MX_MESH_SHAPE_PLANE, mx_matrix_create_uniform_scale(PLAZA_SIZE), &paving);
    if (is_from_underneath) return;
    mx_scene_draw_mesh(painter->scene, painter->lawn,
                       mx_matrix_create_translation(mx_vec3(0, -LAWN_DROP - SOIL_DEPTH / 2, 0)), &painter->grass);
    MxMatrix rock = mx_matrix_compose(mx_vec3(1.96f * ISLAND_RADIUS, ISLAND_DEPTH, 1.96f * ISLAND_RADIUS),
                                      mx_quat_create_from_axis_angle(MX_VEC3_RIGHT, MX_PI),
                                      mx_vec3(0, -SOIL_DEPTH - ISLAND_DEPTH / 2, 0));
    mx_scene_draw_shape(painter->scene, MX_MESH_SHAPE_CONE, rock, &ROCK);
}

void painter_draw(Painter *painter, const Tour *tour, const MxCameraView *view) {
    const Scene *garden = tour->scene;
    bool visible[MAX_PROPS];
    painter->drawn_count = mx_bounding_frustum_cull_boxes(view->frustum, garden->bounds, garden->prop_count, visible);

    // The scene is given what is out of view too, since its shadow may not be.
    mx_scene_begin(painter->scene, view->view, view->projection);
    for (const Prop *prop = garden->props; prop < garden->props + garden->prop_count; prop++)
        draw_model(painter, prop->model, prop->transform, prop == tour->picked ? PICKED_GLOW : MX_VEC3_ZERO);
    draw_model(painter, garden->cat, tour_cat_transform(tour), MX_VEC3_ZERO);
    draw_island(painter, tour->mode != MODE_2D && view->position.y < 0 &&
                             mx_math_hypot(view->position.x, view->position.z) < ISLAND_RADIUS);
    mx_scene_end(painter->scene);
}
