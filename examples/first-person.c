// A first-person scene: mouse look, walking, enemies that chase, shooting with a ray, and a minimap in a render target.
#include <manx/camera.h>
#include <manx/manx.h>

#include <math.h>

#define FLOOR_SIZE 20.0f
#define ENEMY_SPEED 1.5f
#define ENEMY_STOP_DISTANCE 2.0f
enum {
    ENEMY_LIMIT = 3,
    MINIMAP_SIZE = 128,
    MINIMAP_MARGIN = 10
};

typedef struct {
    MxFirstPersonCamera camera;
    MxVec3 enemies[ENEMY_LIMIT];
    int enemies_alive;
    MxEffect effect;
    MxSpriteBatch *sprites;
    MxTexture minimap;
    MxTexture tiles;
    MxMesh floor, cube;
} Scene;

static bool load(MxGame *game, void *user) {
    Scene *scene = user;
    MxDevice *device = mx_game_device(game);
    scene->camera = mx_first_person_camera(mx_vec3(0, 1.7f, 0));
    scene->camera.speed = 5;
    scene->camera.sensitivity = 0.002f;
    scene->camera.lens = (MxLens){mx_to_radians(75), 0.1f, 100};
    mx_mouse_set_relative(mx_game_input(game), true);

    const MxColor greys[] = {MX_COLOR_GRAY, {116, 116, 116, 255}, {116, 116, 116, 255}, MX_COLOR_GRAY};
    scene->tiles = mx_texture_create(device, &(MxTextureDesc){.width = 2, .height = 2, .pixels = greys});
    scene->floor =
        mx_mesh_create(device, &(MxMeshDesc){MX_MESH_SHAPE_PLANE, .size.x = FLOOR_SIZE, .texture_repeat = {5, 5}});
    scene->cube = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CUBE});
    scene->effect = mx_basic_effect_create(device);
    scene->sprites = mx_sprite_batch_create(device);
    scene->minimap =
        mx_render_target_create(device, &(MxRenderTargetDesc){.width = MINIMAP_SIZE, .height = MINIMAP_SIZE});
    return mx_texture_is_valid(scene->tiles) && mx_mesh_is_valid(scene->floor) && mx_mesh_is_valid(scene->cube) &&
           mx_effect_is_valid(scene->effect) && scene->sprites && mx_texture_is_valid(scene->minimap);
}

static void shoot(Scene *scene) {
    MxRay ray = {scene->camera.position, mx_first_person_camera_forward(&scene->camera)};
    int nearest = -1;
    float nearest_distance = INFINITY;
    for (int i = 0; i < scene->enemies_alive; i++) {
        MxVec3 half = mx_vec3_splat(0.5f);
        MxBoundingBox box = {mx_vec3_subtract(scene->enemies[i], half), mx_vec3_add(scene->enemies[i], half)};
        float distance;
        if (mx_ray_intersects_box(ray, box, &distance) && distance < nearest_distance) {
            nearest = i;
            nearest_distance = distance;
        }
    }
    if (nearest >= 0) scene->enemies[nearest] = scene->enemies[--scene->enemies_alive];
}

static void chase(MxVec3 *enemy, MxVec3 player, float seconds) {
    MxVec3 offset = {player.x - enemy->x, 0, player.z - enemy->z};
    float step = mx_min(ENEMY_SPEED * seconds, mx_vec3_length(offset) - ENEMY_STOP_DISTANCE);
    if (step > 0) *enemy = mx_vec3_add_scaled(*enemy, mx_vec3_normalize(offset), step);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Scene *scene = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    const MxMouseState *mouse = mx_game_mouse(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);

    MxVec3 walk = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D), 0,
                   mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W)};
    mx_first_person_camera_look(&scene->camera, mouse->movement);
    mx_first_person_camera_move(&scene->camera, walk, time.elapsed);
    for (int i = 0; i < mx_mouse_press_count(mouse, MX_MOUSE_BUTTON_LEFT); i++) shoot(scene);
    for (int i = 0; i < scene->enemies_alive; i++) chase(&scene->enemies[i], scene->camera.position, time.elapsed);
}

static void draw_box(MxSpriteBatch *sprites, MxRect box, MxColor color) {
    mx_sprite_batch_draw_rect(sprites, mx_device_white_texture(mx_sprite_batch_device(sprites)), box, NULL, color);
}

// The map shows the floor from above. What is beyond the floor waits at the map's edge.
static void draw_marker(MxSpriteBatch *sprites, MxVec3 position, int size, MxColor color) {
    MxVec2 pixel = mx_vec2_add_scaled(mx_vec2_splat(MINIMAP_SIZE / 2.0f), mx_vec2(position.x, position.z),
                                      MINIMAP_SIZE / FLOOR_SIZE);
    pixel = mx_vec2_clamp(pixel, mx_vec2_splat(3), mx_vec2_splat(MINIMAP_SIZE - 3));
    draw_box(sprites, (MxRect){(int)pixel.x - size / 2, (int)pixel.y - size / 2, size, size}, color);
}

static void draw_minimap(MxDevice *device, const Scene *scene) {
    MxVec3 eye = scene->camera.position;
    MxVec3 ahead = {eye.x + mx_math_sin(scene->camera.yaw), 0, eye.z - mx_math_cos(scene->camera.yaw)};
    mx_device_set_render_target(device, scene->minimap);
    mx_device_clear(device, mx_color(24, 28, 36, 255));
    mx_sprite_batch_begin(scene->sprites, NULL);
    for (int i = 0; i < scene->enemies_alive; i++) draw_marker(scene->sprites, scene->enemies[i], 6, MX_COLOR_RED);
    draw_marker(scene->sprites, ahead, 2, MX_COLOR_LIGHT_GRAY);
    draw_marker(scene->sprites, eye, 6, MX_COLOR_YELLOW);
    mx_sprite_batch_end(scene->sprites);
    mx_device_set_render_target(device, (MxTexture){0});
}

static void draw_world(const Scene *scene, MxCameraView view) {
    MxEffect effect = scene->effect;
    mx_effect_set_view(effect, view.view);
    mx_effect_set_projection(effect, view.projection);

    mx_effect_set_lighting_enabled(effect, false);
    mx_basic_effect_set_texture_enabled(effect, true);
    mx_effect_set_texture(effect, scene->tiles);
    mx_effect_set_diffuse_color(effect, MX_VEC3_ONE);
    mx_mesh_draw(scene->floor, effect, MX_MATRIX_IDENTITY);

    mx_effect_set_lighting_enabled(effect, true);
    mx_effect_set_directional_light(
        effect, 0, (MxDirectionalLight){true, {-0.36f, -0.8f, -0.48f}, .diffuse_color = mx_vec3_splat(0.5f)});
    mx_effect_set_ambient_light_color(effect, mx_vec3_splat(0.6f));
    mx_basic_effect_set_texture_enabled(effect, false);
    mx_effect_set_diffuse_color(effect, mx_vec3(1, 0.1f, 0.1f));
    for (int i = 0; i < scene->enemies_alive; i++)
        mx_mesh_draw(scene->cube, effect, mx_matrix_create_translation(scene->enemies[i]));
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Scene *scene = user;
    MxDevice *device = mx_game_device(game);
    draw_minimap(device, scene); // first, because changing the target clears the back buffer

    // A sprite batch leaves its own states set.
    mx_device_set_blend_state(device, &MX_BLEND_STATE_OPAQUE);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEFAULT);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_POINT_WRAP);
    mx_device_clear(device, MX_COLOR_CORNFLOWER_BLUE);
    MxViewport screen = mx_device_viewport(device);
    draw_world(scene, mx_first_person_camera_view(&scene->camera, screen));

    MxRect map = {screen.width - MINIMAP_SIZE - MINIMAP_MARGIN, MINIMAP_MARGIN, MINIMAP_SIZE, MINIMAP_SIZE};
    mx_sprite_batch_begin(scene->sprites, NULL);
    draw_box(scene->sprites, (MxRect){screen.width / 2 - 10, screen.height / 2 - 1, 20, 2}, MX_COLOR_WHITE);
    draw_box(scene->sprites, (MxRect){screen.width / 2 - 1, screen.height / 2 - 10, 2, 20}, MX_COLOR_WHITE);
    draw_box(scene->sprites, (MxRect){map.x - 2, map.y - 2, map.width + 4, map.height + 4}, MX_COLOR_LIGHT_GRAY);
    mx_sprite_batch_draw_rect(scene->sprites, scene->minimap, map, NULL, MX_COLOR_WHITE);
    mx_sprite_batch_end(scene->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Scene *scene = user;
    MxVec3 eye = scene->camera.position;
    mx_json_write_floats(json, "position", (float[]){eye.x, eye.y, eye.z}, 3);
    mx_json_write_float(json, "yaw", scene->camera.yaw);
    mx_json_write_float(json, "pitch", scene->camera.pitch);
    mx_json_write_int(json, "enemies_alive", scene->enemies_alive);
    mx_json_begin_array(json, "enemies");
    for (const MxVec3 *enemy = scene->enemies; enemy < scene->enemies + scene->enemies_alive; enemy++)
        mx_json_write_floats(json, NULL, (float[]){enemy->x, enemy->y, enemy->z}, 3);
    mx_json_end(json);
}

int main(int argc, char **argv) {
    Scene scene = {.enemies = {{3, 0.5f, -5}, {-4, 0.5f, -7}, {0, 0.5f, -9}}, .enemies_alive = ENEMY_LIMIT};
    MxGameDesc desc = {
        .title = "First person",
        .description = "WASD walks, the mouse looks, a left click shoots, and Escape quits.",
        .width = 800,
        .height = 600,
        .allow_user_resizing = true,
        .portable_math = true,
        .user = &scene,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
