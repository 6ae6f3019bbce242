// In content/level.glb, the node "start" is where the cat begins, and each "ring..." is a ring. Every mesh is solid.
#include <manx/camera.h>
#include <manx/collision.h>
#include <manx/manx.h>
#include <manx/particles.h>
#include <manx/scene.h>

#include <string.h>

#define MAX_RINGS 256
static const float RUN_SPEED = 4.5f, JUMP_SPEED = 5, TURN_RATE = 12, REACH = 0.8f, ABYSS = -20;
static const MxSceneMaterial GOLD = {{255, 170, 20, 255}, .emissive = {0.2f, 0.1f, 0}, .smoothness = 0.7f};

typedef struct {
    MxModel *level, *cat;
    MxAnimationPlayer *animation;
    MxCollisionWorld *world;
    MxCharacter *player;
    MxFollowCamera camera;
    MxQuat facing;
    MxVec3 start, rings[MAX_RINGS];
    int ring_count;
    MxScene *scene;
    MxParticleSystem *sparks;
    MxParticleRenderer *spark_renderer;
    MxSpriteBatch *sprites;
} Game;

static float cast_at_level(MxRay ray, float radius, float max_distance, void *user) {
    const Game *self = user;
    MxCollisionFilter filter = {.ignore = mx_character_collider(self->player)};
    MxCollisionShape ball = mx_collision_shape_sphere(ray.position, radius);
    MxVec3 path = mx_vec3_scale(ray.direction, max_distance);
    MxHit hit;
    return mx_collision_world_sweep(self->world, ball, path, &filter, &hit) ? hit.distance : max_distance;
}

static bool load(MxGame *game, void *user) {
    Game *self = user;
    MxContentManager *content = mx_game_content(game);
    MxParticleEffect *sparks = mx_content_load_particle_effect(content, "sparks");
    self->level = mx_content_load_model(content, "level");
    self->cat = mx_content_load_model(content, "cat");
    self->world = mx_collision_world_create(NULL);
    if (!sparks || !self->level || !self->cat || !self->world) return false;

    const MxMatrix *pose = mx_model_pose(self->level);
    for (int i = 0; i < self->level->bone_count; i++) {
        const char *name = self->level->bones[i].name;
        if (strcmp(name, "start") == 0) self->start = mx_matrix_translation(pose[i]);
        if (strncmp(name, "ring", 4) != 0) continue;
        if (self->ring_count == MAX_RINGS) return mx_error_set("the level has more than %d rings", MAX_RINGS);
        self->rings[self->ring_count++] = mx_matrix_translation(pose[i]);
    }
    MxCharacterDesc body = {self->start, .height = 1, .step_height = 0.35f, .max_slope = 0.9f, .gravity = 9.8f};
    self->player = mx_character_create(self->world, &body);
    self->animation = mx_animation_player_create(self->cat);
    self->scene = mx_scene_create(mx_game_device(game), NULL);
    self->sparks = mx_particle_system_create(sparks, mx_game_seed(game));
    self->spark_renderer = mx_particle_renderer_create(mx_game_device(game));
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    self->camera = mx_follow_camera();
    self->camera.cast = cast_at_level;
    self->camera.user = self;
    mx_mouse_set_relative(mx_game_input(game), true);
    return self->player && self->animation && self->scene && self->sparks && self->spark_renderer && self->sprites &&
           mx_collider_create_from_model(self->world, self->level, MX_MATRIX_IDENTITY).id;
}

static void unload(MxGame *game, void *user) {
    Game *self = user;
    mx_particle_renderer_destroy(self->spark_renderer);
    mx_particle_system_destroy(self->sparks);
    mx_scene_destroy(self->scene);
    mx_animation_player_destroy(self->animation);
    mx_character_destroy(self->player);
    mx_collision_world_destroy(self->world);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) mx_character_jump(self->player, JUMP_SPEED);
    MxVec2 input = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                    mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W)};
    MxVec3 heading = mx_follow_camera_heading(&self->camera, input);
    mx_character_move(self->player, mx_vec3_scale(heading, RUN_SPEED), time.elapsed);
    if (mx_character_position(self->player).y < ABYSS) mx_character_set_position(self->player, self->start);
    MxVec3 chest = mx_vec3_add_scaled(mx_character_position(self->player), MX_VEC3_UP, 0.6f);
    mx_follow_camera_look(&self->camera, mx_game_mouse(game)->movement);
    mx_follow_camera_update(&self->camera, chest, time.elapsed);

    bool is_moving = mx_vec3_length(heading) > 0, is_running = is_moving && mx_character_is_grounded(self->player);
    MxQuat toward = mx_quat_create_from_axis_angle(MX_VEC3_UP, mx_math_atan2(heading.x, heading.z));
    if (is_moving) self->facing = mx_quat_slerp(self->facing, toward, mx_min(1, TURN_RATE * time.elapsed));
    const char *clip = is_running ? "walk" : mx_character_is_grounded(self->player) ? "idle" : "pounce";
    mx_animation_player_play(self->animation, mx_model_find_clip(self->cat, clip), true, 0.15f);
    mx_animation_player_set_speed(self->animation, is_running ? 2.6f : 1);
    mx_animation_player_update(self->animation, time.elapsed);

    mx_particle_system_update(self->sparks, time.elapsed);
    for (int i = self->ring_count - 1; i >= 0; i--) {
        if (mx_vec3_distance(self->rings[i], chest) > REACH) continue;
        mx_particle_system_burst(self->sparks, "ring", (MxParticleSource){.position = self->rings[i]});
        self->rings[i] = self->rings[--self->ring_count];
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxCameraView view = mx_follow_camera_view(&self->camera, mx_device_viewport(mx_game_device(game)));
    MxMatrix cat = mx_matrix_compose(MX_VEC3_ONE, self->facing, mx_character_position(self->player));
    MxQuat spin = mx_quat_create_from_yaw_pitch_roll(2 * (float)time.total, MX_PI / 2, 0);
    mx_scene_environment(self->scene)->ground = MX_COLOR_LIGHT_SKY_BLUE; // below the horizon
    mx_scene_begin(self->scene, view.view, view.projection);
    mx_scene_draw_model(self->scene, self->level, MX_MATRIX_IDENTITY, NULL);
    mx_scene_add_model_lights(self->scene, self->level, MX_MATRIX_IDENTITY, 1);
    mx_scene_draw_player(self->scene, self->animation, cat, NULL);
    for (const MxVec3 *ring = self->rings; ring < self->rings + self->ring_count; ring++)
        mx_scene_draw_shape(self->scene, MX_MESH_SHAPE_TORUS, mx_matrix_compose(MX_VEC3_ONE, spin, *ring), &GOLD);
    mx_scene_end(self->scene);
    mx_particle_renderer_draw(self->spark_renderer, self->sparks, view.view, view.projection);
    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw_format(self->sprites, mx_device_default_font(mx_game_device(game)), mx_vec2(16, 16),
                                MX_COLOR_WHITE, 2, "Rings left: %d", self->ring_count);
    mx_sprite_batch_end(self->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "rings_left", ((const Game *)user)->ring_count); // what the replay test checks
}

int main(int argc, char **argv) {
    Game self = {.facing = {0, 1, 0, 0}}; // away from the camera
    MxGameDesc desc = {
        .description = "WASD runs, Space jumps, the mouse looks, and Escape quits.",
        .allow_user_resizing = true,
        .portable_math = true, // recordings replay to the same bits on every platform
        .user = &self,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
