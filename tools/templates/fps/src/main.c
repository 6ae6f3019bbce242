// content/level.txt is a grid: # is a wall, c a crate, t a target, p the player, and . the bare floor.
#include <manx/camera.h>
#include <manx/collision.h>
#include <manx/manx.h>

#define CELL 2.0f // metres
#define EYE_HEIGHT 1.6f
#define JUMP_SPEED 5.0f

typedef struct {
    MxVec3 center, size;
    MxColor color;
    MxCollider collider;
    bool is_target;
} Block;

typedef struct {
    MxCollisionWorld *world;
    MxCharacter *player;
    MxFirstPersonCamera camera;
    Block *blocks;
    int block_count, block_capacity, targets_left;
    MxMesh cube;
    MxEffect effect;
    MxSpriteBatch *sprites;
} Game;

static bool add_block(Game *self, MxVec3 center, MxVec3 size, MxColor color, bool is_target) {
    if (!MX_ARRAY_RESERVE(self->blocks, self->block_capacity, self->block_count + 1)) return false;
    MxCollider collider =
        mx_collider_create(self->world, &(MxColliderDesc){.shape = mx_collision_shape_box(center, size)});
    self->blocks[self->block_count++] = (Block){center, size, color, collider, is_target};
    self->targets_left += is_target;
    return mx_collider_is_valid(self->world, collider);
}

static bool add_cell(Game *self, char cell, int column, int row) {
    float x = (float)column * CELL;
    float z = (float)row * CELL;
    MxColor floor = (column + row) % 2 ? MX_COLOR_GRAY : MX_COLOR_DARK_GRAY;
    if (!add_block(self, mx_vec3(x, -0.5f, z), mx_vec3(CELL, 1, CELL), floor, false)) return false;
    switch (cell) {
    case '#': return add_block(self, mx_vec3(x, 1.5f, z), mx_vec3(CELL, 3, CELL), MX_COLOR_LIGHT_STEEL_BLUE, false);
    case 'c': return add_block(self, mx_vec3(x, 0.45f, z), mx_vec3_splat(0.9f), MX_COLOR_PERU, false);
    case 't': return add_block(self, mx_vec3(x, EYE_HEIGHT, z), mx_vec3_splat(0.7f), MX_COLOR_RED, true);
    case 'p': return mx_character_set_position(self->player, mx_vec3(x, 0, z));
    case '.': return true;
    default: return mx_error_set_at("level.txt", row + 1, "column %d is not one of # c t p .", column + 1);
    }
}

static bool load_level(MxGame *game, Game *self) {
    MxBytes bytes;
    if (!mx_content_read_file(mx_game_content(game), "level.txt", &bytes)) return false;
    MxLineReader lines = mx_line_reader_open(bytes, "level.txt", MX_CONTENT_MAX_FILE_SIZE, MX_LINE_COMMENTS_NONE);
    mx_bytes_free(&bytes);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        line = mx_text_trim(line);
        for (int column = 0; !lines.failed && column < (int)line.size; column++)
            lines.failed = !add_cell(self, line.data[column], column, lines.number - 1);
    }
    return mx_line_reader_close(&lines);
}

static bool load(MxGame *game, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    self->cube = mx_mesh_create(device, NULL);
    self->effect = mx_basic_effect_create(device);
    self->sprites = mx_sprite_batch_create(device);
    self->world = mx_collision_world_create(NULL);
    self->player = self->world ? mx_character_create(self->world, NULL) : NULL;
    if (!mx_mesh_is_valid(self->cube) || !mx_effect_is_valid(self->effect) || !self->sprites || !self->player)
        return false;

    mx_effect_enable_default_lighting(self->effect);
    mx_effect_set_specular_color(self->effect, MX_VEC3_ZERO);
    mx_effect_set_ambient_light_color(self->effect, mx_vec3_splat(0.3f));
    self->camera = mx_first_person_camera(MX_VEC3_ZERO);
    mx_mouse_set_relative(mx_game_input(game), true);
    return load_level(game, self);
}

static void unload(MxGame *game, void *user) {
    Game *self = user;
    mx_character_destroy(self->player);
    mx_collision_world_destroy(self->world);
    mx_free(self->blocks);
}

// The nearest thing takes the shot, so walls block it.
static void shoot(Game *self) {
    MxRay ray = {self->camera.position, mx_first_person_camera_forward(&self->camera)};
    MxCollisionFilter filter = {.ignore = mx_character_collider(self->player)};
    MxHit hit;
    if (!mx_collision_world_ray_cast(self->world, ray, 100, &filter, &hit)) return;
    for (int i = 0; i < self->block_count; i++) {
        if (!self->blocks[i].is_target || self->blocks[i].collider.id != hit.collider.id) continue;
        mx_collider_destroy(self->world, hit.collider);
        self->blocks[i] = self->blocks[--self->block_count];
        self->targets_left--;
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) mx_character_jump(self->player, JUMP_SPEED);

    MxVec3 walk = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D), 0,
                   mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W)};
    mx_first_person_camera_look(&self->camera, mx_game_mouse(game)->movement);
    mx_character_move(self->player, mx_first_person_camera_velocity(&self->camera, walk), time.elapsed);
    self->camera.position = mx_vec3_add(mx_character_position(self->player), mx_vec3(0, EYE_HEIGHT, 0));
    if (mx_mouse_was_button_pressed(mx_game_mouse(game), MX_MOUSE_BUTTON_LEFT)) shoot(self);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    MxViewport screen = mx_device_viewport(device);
    MxCameraView view = mx_first_person_camera_view(&self->camera, screen);
    mx_device_clear(device, MX_COLOR_CORNFLOWER_BLUE);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEFAULT); // a sprite batch leaves it off
    mx_effect_set_view(self->effect, view.view);
    mx_effect_set_projection(self->effect, view.projection);
    for (const Block *block = self->blocks; block < self->blocks + self->block_count; block++) {
        mx_effect_set_diffuse_color(self->effect, mx_color_to_vec3(block->color));
        mx_mesh_draw(self->cube, self->effect, mx_matrix_compose(block->size, MX_QUAT_IDENTITY, block->center));
    }

    MxVec2 middle = {(float)screen.width / 2, (float)screen.height / 2};
    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw_circle(self->sprites, middle, 6, mx_stroke(MX_COLOR_WHITE, 2));
    mx_sprite_batch_draw_format(self->sprites, mx_device_default_font(device), mx_vec2(16, 16), MX_COLOR_WHITE, 2,
                                "Targets left: %d", self->targets_left);
    mx_sprite_batch_end(self->sprites);
}

// What the replay test checks.
static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "targets_left", ((const Game *)user)->targets_left);
}

int main(int argc, char **argv) {
    Game self = {0};
    MxGameDesc desc = {
        .description = "WASD walks, Space jumps, the mouse looks and shoots, and Escape quits.",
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
