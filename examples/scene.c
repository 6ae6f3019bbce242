// The scene kit: terrain, materials, a sun with shadows, lamps, fog and an animated model, from noon to dusk.
#include <manx/manx.h>
#include <manx/scene.h>

enum {
    SIDE = 97,
    TREE_COUNT = 260,
    BALL_COUNT = 7
};

typedef struct {
    MxScene *scene;
    MxTerrain *hills;
    MxAnimationPlayer *cat;
    float turn, dusk;
} Valley;

static bool load(MxGame *game, void *user) {
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        float x = (float)(i % SIDE) - SIDE / 2.0f, z = (float)row - SIDE / 2.0f;
        float folds = mx_math_sin(x * 0.21f + mx_math_sin(z * 0.17f) * 2) * mx_math_cos(z * 0.19f + x * 0.05f);
        heights[i] = mx_smooth_step(0, 0.7f + 0.3f * folds, (mx_math_hypot(x, z) - 5) / 45);
    }
    Valley *valley = user;
    MxTerrainDesc hills = {.heights = heights,
                           .columns = SIDE,
                           .rows = SIDE,
                           .size = {200, 17, 200},
                           .color = {112, 150, 72, 255},
                           .steep_color = {134, 122, 106, 255}};
    valley->hills = mx_terrain_create(mx_game_device(game), &hills);
    valley->scene = mx_scene_create(mx_game_device(game), NULL);
    MxModel *cat = mx_content_load_model(mx_game_content(game), "cat");
    valley->cat = cat ? mx_animation_player_create(cat) : NULL;
    return valley->hills && valley->scene && valley->cat &&
           mx_animation_player_play(valley->cat, mx_model_find_clip(cat, "walk"), true, 0) &&
           mx_scene_prepare(valley->scene, cat, NULL) && mx_scene_prepare(valley->scene, NULL, NULL);
}

static void unload(MxGame *game, void *user) {
    Valley *valley = user;
    mx_animation_player_destroy(valley->cat);
    mx_terrain_destroy(valley->hills);
    mx_scene_destroy(valley->scene);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Valley *valley = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_is_key_down(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    valley->turn += (0.05f + mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT)) * time.elapsed;
    valley->dusk =
        mx_clamp(valley->dusk + mx_keyboard_physical_axis(keys, MX_KEY_UP, MX_KEY_DOWN) * time.elapsed, 0, 1);
    mx_animation_player_update(valley->cat, time.elapsed);

    MxSceneEnvironment *sky = mx_scene_environment(valley->scene), noon = mx_scene_environment_default();
    sky->to_sun = mx_vec3_lerp(noon.to_sun, mx_vec3(-0.7f, 0.24f, -0.7f), valley->dusk);
    sky->sun_color = mx_color_lerp(noon.sun_color, mx_color_from_rgb(220, 130, 80), valley->dusk);
    sky->zenith = mx_color_lerp(noon.zenith, mx_color_from_rgb(44, 56, 112), valley->dusk);
    sky->horizon = mx_color_lerp(noon.horizon, mx_color_from_rgb(206, 134, 112), valley->dusk);
    sky->shadow_distance = 40;
    sky->fog_start = 15;
    sky->fog_density = 0.006f;
}

static MxVec3 on_circle(float angle, float radius, float height) {
    return mx_vec3(radius * mx_math_sin(angle), height, radius * mx_math_cos(angle));
}

static void draw_forest(const Valley *valley) {
    MxRandom random = mx_random(3);
    for (int i = 0; i < TREE_COUNT; i++) {
        MxVec3 foot = on_circle((float)i * 2.4f, mx_random_float(&random, 13, 70), 0);
        float height = mx_random_float(&random, 3, 6);
        foot.y = mx_terrain_height(valley->hills, foot.x, foot.z);
        MxVec3 skirt = {foot.x, foot.y + height / 6, foot.z}, top = {foot.x, foot.y + height, foot.z};
        mx_scene_draw_cylinder(valley->scene, foot, skirt, height / 24, MX_COLOR_SIENNA);
        mx_scene_draw_cone(valley->scene, skirt, top, height / 4, mx_color_from_rgb(44 + i % 5 * 9, 108, 66));
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    const Valley *valley = user;
    MxScene *scene = valley->scene;
    float aspect_ratio = mx_viewport_aspect_ratio(mx_device_viewport(mx_game_device(game)));
    mx_scene_begin(scene, mx_matrix_create_look_at(on_circle(valley->turn, 9, 3), mx_vec3(0, 1.4f, 0), MX_VEC3_UP),
                   mx_matrix_create_perspective_field_of_view(0.9f, aspect_ratio, 0.2f, 300));
    mx_scene_draw_model(scene, mx_terrain_model(valley->hills), MX_MATRIX_IDENTITY, NULL);
    mx_scene_draw_cylinder(scene, MX_VEC3_ZERO, mx_vec3(0, 0.1f, 0), 5, mx_color_from_rgb(196, 184, 164));
    draw_forest(valley);
    for (int i = 0; i < BALL_COUNT; i++) {
        float angle = 0.9f + (float)i * 0.75f;
        MxSceneMaterial ball = {.color = i % 2 ? MX_COLOR_CRIMSON : mx_color_from_rgb(255, 214, 140),
                                .metallic = (float)(1 - i % 2),
                                .smoothness = 0.9f - 0.07f * (float)i};
        mx_scene_draw_cube(scene, on_circle(angle, 4, 0.5f), mx_vec3(0.7f, 0.9f, 0.7f), MX_COLOR_LIGHT_GRAY);
        mx_scene_draw_shape(scene, MX_MESH_SHAPE_SPHERE, mx_matrix_create_translation(on_circle(angle, 4, 1.45f)),
                            &ball);
    }
    float lap = 0.5f * (float)time.total;
    MxQuat heading = mx_quat_create_from_yaw_pitch_roll(lap + MX_PI_OVER_2, 0, 0);
    mx_scene_draw_player(scene, valley->cat, mx_matrix_compose(mx_vec3_splat(1.5f), heading, on_circle(lap, 2, 0.1f)),
                         NULL);
    MxVec3 lamp = {0, 2.75f, 0};
    mx_scene_draw_shape(scene, MX_MESH_SHAPE_SPHERE, mx_matrix_compose(mx_vec3_splat(0.3f), MX_QUAT_IDENTITY, lamp),
                        &(MxSceneMaterial){.emissive = {8 * valley->dusk, 5 * valley->dusk, 0}, .no_shadow = true});
    mx_scene_add_light(scene, (MxSceneLight){.position = lamp,
                                             .color = MX_COLOR_NAVAJO_WHITE,
                                             .intensity = 24 * valley->dusk,
                                             .range = 12,
                                             .casts_shadows = true});
    mx_scene_draw_text(scene, (MxSpriteFont){0}, "Down for dusk", mx_vec3(0, 3.4f, 0), 0.45f, MX_COLOR_WHITE);
    mx_scene_end(scene);
}

int main(int argc, char **argv) {
    Valley valley = {0};
    MxGameDesc desc = {
        .title = "Scene",
        .description = "The left and right arrows turn, and up and down move the sun; Escape quits.",
        .mouse_visible = true,
        .user = &valley,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
