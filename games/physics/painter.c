#include "painter.h"

#define TILE_REPEAT 2.0f // the size of the tile texture in the world
#define RING_THICKNESS 0.09f
#define STARS 900
#define STAR_DISTANCE 800.0f
#define DOT_SIZE 0.2f
#define GLOW 0.5f
#define FILL_LIGHT 1.1f // from the camera, so that the night side of a planet can still be played on

static const MxVec3 TO_SUN = {-0.55f, 0.75f, 0.4f};
static const MxColor HORIZON = {0xD6, 0xE8, 0xF5, 255};
static const MxSceneMaterial DOT = {.shading = MX_SCENE_SHADING_UNLIT, .no_shadow = true};
static const MxSceneMaterial MARKER = {.color = {12, 20, 64, 255}, .transparency = 0.7f, .no_shadow = true};

static bool load_materials(MxSceneMaterial *materials, MxContentManager *content) {
    static const char *const TEXTURES[SURFACE_COUNT] = {
        [SURFACE_TILES] = "tiles", [SURFACE_CRATE] = "crate", [SURFACE_PLANET] = "planet", [SURFACE_ROCK] = "rock"};
    for (int i = 0; i < SURFACE_COUNT; i++) {
        materials[i].shading = i == SURFACE_GLOSS ? MX_SCENE_SHADING_PBR : MX_SCENE_SHADING_PLAIN;
        if (!TEXTURES[i]) continue;
        materials[i].texture = mx_content_load_texture_with(content, TEXTURES[i], &(MxTextureOptions){.mipmaps = true});
        if (!mx_texture_is_valid(materials[i].texture)) return false;
    }
    materials[SURFACE_GLOSS].smoothness = 0.7f;
    materials[SURFACE_TILES].tile_size = TILE_REPEAT;
    return true;
}

static bool load_skies(Painter *painter, MxContentManager *content) {
    painter->day = mx_scene_environment_default();
    painter->day.to_sun = TO_SUN;
    painter->space = painter->day;
    painter->day.sky = mx_content_load_sky(content, "sky");
    painter->day.sky_light = 0.6f;
    painter->day.sun_color = mx_color_from_rgb(255, 234, 196);
    painter->day.sun_intensity = 3.6f;
    painter->day.fog_color = HORIZON;
    painter->day.fog_start = 45;
    painter->day.fog_density = 0.008f;
    painter->space.sky = mx_content_load_sky(content, "space");
    painter->space.sky_light = 3;
    if (mx_scene_quality(painter->scene) == MX_SCENE_QUALITY_MINIMAL)
        painter->space.shadow_distance = 0;             // it has no floor
    painter->space.tone_mapping = MX_TONE_MAPPING_NONE; // which keeps the dark nebula as it was painted
    return painter->day.sky && painter->space.sky;
}

static bool prepare(const Painter *painter, const MxSceneEnvironment *environment) {
    *mx_scene_environment(painter->scene) = *environment;
    for (int i = 0; i < SURFACE_COUNT; i++)
        if (!mx_scene_prepare(painter->scene, NULL, &painter->materials[i])) return false;
    return mx_scene_prepare(painter->scene, NULL, &DOT) && mx_scene_prepare(painter->scene, NULL, &MARKER);
}

bool painter_load(Painter *painter, MxDevice *device, MxContentManager *content) {
    // Where the CPU draws, light at each pixel or a shadow map would more than double the time of a frame.
    MxSceneDesc desc = {0};
    if (mx_device_adapter(device).is_software) desc = (MxSceneDesc){MX_SCENE_QUALITY_MINIMAL, .flat_shadows = true};
    painter->scene = mx_scene_create(device, &desc);
    painter->sprites = mx_sprite_batch_create(device);
    painter->ring = mx_mesh_create(device, &(MxMeshDesc){MX_MESH_SHAPE_TORUS, .size = {1, RING_THICKNESS, 1}});
    if (!painter->scene || !painter->sprites || !mx_mesh_is_valid(painter->ring) ||
        !load_materials(painter->materials, content) || !load_skies(painter, content))
        return false;
    return prepare(painter, &painter->day) && prepare(painter, &painter->space) &&
           mx_sprite_batch_prepare(painter->sprites, NULL, mx_device_white_texture(device));
}

void painter_unload(Painter *painter) {
    mx_sprite_batch_destroy(painter->sprites);
    mx_scene_destroy(painter->scene);
}

static void draw_stars(MxScene *scene, MxVec3 eye) {
    MxRandom random = mx_random(1); // the same stars every frame
    for (int i = 0; i < STARS; i++) {
        float y = mx_random_float(&random, -1, 1), angle = mx_random_float(&random, 0, MX_TWO_PI);
        float brightness = mx_math_pow(mx_random_float(&random, 0.5f, 1), 3), level = sqrtf(1 - y * y);
        MxVec3 direction = {level * mx_math_cos(angle), y, level * mx_math_sin(angle)};
        mx_scene_draw_billboard(scene, MX_NO_TEXTURE, mx_vec3_add_scaled(eye, direction, STAR_DISTANCE),
                                mx_vec2_splat(1.3f + 1.3f * brightness), mx_color_multiply(CHALK, brightness));
    }
}

static MxMatrix fit(MxVec3 size, float lift, MxMatrix place) {
    return mx_matrix_multiply(mx_matrix_compose(size, MX_QUAT_IDENTITY, mx_vec3(0, lift, 0)), place);
}

static void draw_prop(const Painter *painter, const Prop *prop) {
    static const MxMeshShape SHAPES[FORM_COUNT] = {[FORM_BOX] = MX_MESH_SHAPE_CUBE,
                                                   [FORM_SPHERE] = MX_MESH_SHAPE_SPHERE,
                                                   [FORM_CAPSULE] = MX_MESH_SHAPE_CYLINDER,
                                                   [FORM_CYLINDER] = MX_MESH_SHAPE_CYLINDER,
                                                   [FORM_CONE] = MX_MESH_SHAPE_CONE};
    MxSceneMaterial material = painter->materials[prop->surface];
    material.color = prop->color;
    if (prop->surface == SURFACE_GLOW)
        material.emissive = mx_vec3_scale(mx_srgb_to_linear(mx_color_to_vec3(prop->color)), GLOW);
    MxMatrix place = prop_place(prop);
    MxVec3 size = prop->size;
    if (prop->form == FORM_CAPSULE) {
        size.y -= size.x;
        for (int end = -1; end <= 1; end += 2)
            mx_scene_draw_shape(painter->scene, MX_MESH_SHAPE_SPHERE,
                                fit(mx_vec3_splat(size.x), (float)end * size.y / 2, place), &material);
    }
    if (prop->form == FORM_RING) {
        mx_scene_draw_mesh(painter->scene, painter->ring, fit(size, 0, place), &material);
    } else {
        mx_scene_draw_shape(painter->scene, SHAPES[prop->form], fit(size, 0, place), &material);
    }
}

// A disc straight under the player, to judge jumps by.
static void draw_marker(MxScene *scene, const Stage *stage) {
    const Prop *player = stage->player;
    MxRay down = {player->position, mx_vec3_transform_quat(MX_VEC3_DOWN, player->rotation)};
    MxHit hit;
    if (!mx_collision_world_ray_cast(stage->collision, down, INFINITY, &(MxCollisionFilter){.mask = LAYER_SCENERY},
                                     &hit))
        return;
    MxVec3 size = {player->size.x, 0.02f, player->size.x};
    mx_scene_draw_shape(scene, MX_MESH_SHAPE_CYLINDER,
                        mx_matrix_compose(size, mx_quat_create_from_to(MX_VEC3_UP, hit.normal), hit.point), &MARKER);
}

static void draw_trail(MxScene *scene, const Trail *trail) {
    MxSceneMaterial material = DOT;
    material.color = trail->color;
    for (int age = 0; age < mx_min_int(trail->count, TRAIL_LENGTH); age++) {
        MxVec3 size = mx_vec3_splat(DOT_SIZE * sqrtf(1 - (float)age / TRAIL_LENGTH));
        MxVec3 position = trail->dots[(trail->count - 1 - age) % TRAIL_LENGTH];
        mx_scene_draw_shape(scene, MX_MESH_SHAPE_SPHERE, mx_matrix_compose(size, MX_QUAT_IDENTITY, position),
                            &material);
    }
}

void painter_draw(const Painter *painter, const Stage *stage) {
    MxScene *scene = painter->scene;
    *mx_scene_environment(scene) = stage->scene->is_in_space ? painter->space : painter->day;
    mx_scene_begin(scene, stage->view.view, stage->view.projection);
    if (stage->scene->is_in_space) {
        draw_stars(scene, stage->view.position);
        mx_scene_add_light(scene, (MxSceneLight){MX_SCENE_LIGHT_KIND_DIRECTIONAL, .direction = stage->view.forward,
                                                 .intensity = FILL_LIGHT});
    }
    for (int i = 0; i < stage->prop_count; i++)
        if (!stage->props[i].is_hidden) draw_prop(painter, &stage->props[i]);
    for (int i = 0; i < MAX_TRAILS; i++) draw_trail(scene, &stage->trails[i]);
    if (stage->player) draw_marker(scene, stage);
    mx_scene_end(scene);
}
