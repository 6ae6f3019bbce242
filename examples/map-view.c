// A map at a low resolution, seen as a fixed world or from the player: the first step toward a 3D view.
#include <manx/manx.h>

#include <math.h>

#define WALK_SPEED 60.0f
#define TURN_DEGREES_PER_SECOND 180.0f
enum {
    WIDTH = 160,
    HEIGHT = 120,
    GRID_SPACING = 10,
    GRID_REACH = 11
};

typedef struct {
    MxVec2 position; // y grows upward
    float angle;     // degrees clockwise from up
    bool follows_player;
    MxVirtualResolution *screen;
    MxSpriteBatch *sprites;
} Map;

static bool load(MxGame *game, void *user) {
    Map *map = user;
    map->screen = mx_virtual_resolution_create(
        mx_game_device(game), &(MxVirtualResolutionDesc){WIDTH, HEIGHT, .scaling_mode = MX_SCALING_MODE_WHOLE_PIXELS});
    map->sprites = mx_sprite_batch_create(mx_game_device(game));
    return map->screen && map->sprites;
}

static void unload(MxGame *game, void *user) {
    mx_virtual_resolution_destroy(((Map *)user)->screen);
}

// From the player's own space, in which y is ahead, to the world.
static MxMatrix player_to_world(const Map *map) {
    return mx_matrix_multiply(mx_matrix_create_rotation_z(-mx_to_radians(map->angle)),
                              mx_matrix_create_translation(mx_vec3(map->position.x, map->position.y, 0)));
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Map *map = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_TAB)) map->follows_player = !map->follows_player;

    float turn = mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT) * TURN_DEGREES_PER_SECOND * time.elapsed;
    MxVec2 wish = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                   mx_keyboard_physical_axis(keys, MX_KEY_S, MX_KEY_W)};
    // Walking along the heading at the middle of the turn keeps a curve in the same place at any frame rate.
    MxMatrix heading = mx_matrix_create_rotation_z(-mx_to_radians(map->angle + turn / 2));
    MxVec2 direction = mx_vec2_transform_normal(mx_vec2_normalize_safe(wish), heading);
    map->position = mx_vec2_add_scaled(map->position, direction, WALK_SPEED * time.elapsed);
    map->angle = fmodf(fmodf(map->angle + turn, 360) + 360, 360);
}

// A square of pixels around a point of the view, whose origin is in the middle.
static void plot(const Map *map, MxVec2 point, int size, MxColor color) {
    if (fabsf(point.x) > WIDTH || fabsf(point.y) > HEIGHT) return;
    MxRect square = {WIDTH / 2 + (int)lroundf(point.x) - size / 2, HEIGHT / 2 - (int)lroundf(point.y) - size / 2, size,
                     size};
    mx_sprite_batch_draw_rect(map->sprites, mx_device_white_texture(mx_sprite_batch_device(map->sprites)), square, NULL,
                              color);
}

static void plot_line(const Map *map, MxVec2 from, MxVec2 to, MxColor color) {
    int steps = (int)mx_max(roundf(mx_max(fabsf(to.x - from.x), fabsf(to.y - from.y))), 1);
    for (int i = 0; i <= steps; i++) plot(map, mx_vec2_lerp(from, to, (float)i / (float)steps), 1, color);
}

static void draw_map(const Map *map) {
    MxMatrix world_to_view = map->follows_player ? mx_matrix_invert(player_to_world(map)) : MX_MATRIX_IDENTITY;
    MxMatrix player_to_view = map->follows_player ? MX_MATRIX_IDENTITY : player_to_world(map);

    MxVec2 middle = map->follows_player ? mx_vec2_divide_scalar(map->position, GRID_SPACING) : MX_VEC2_ZERO;
    for (int row = -GRID_REACH; row <= GRID_REACH; row++) {
        for (int column = -GRID_REACH; column <= GRID_REACH; column++) {
            MxVec2 dot = {(roundf(middle.x) + (float)column) * GRID_SPACING,
                          (roundf(middle.y) + (float)row) * GRID_SPACING};
            plot(map, mx_vec2_transform(dot, world_to_view), 1, mx_color(28, 32, 56, 255));
        }
    }
    plot_line(map, mx_vec2_transform(mx_vec2(-40, 30), world_to_view),
              mx_vec2_transform(mx_vec2(40, 30), world_to_view), MX_COLOR_RED);
    plot(map, mx_vec2_transform(mx_vec2(0, 5), player_to_view), 1, MX_COLOR_LIME);
    plot(map, mx_vec2_transform(MX_VEC2_ZERO, player_to_view), 3, MX_COLOR_WHITE);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Map *map = user;
    mx_virtual_resolution_begin(map->screen);
    mx_device_clear(mx_game_device(game), MX_COLOR_BLACK);
    mx_sprite_batch_begin(map->sprites, NULL);
    draw_map(map);
    mx_sprite_batch_end(map->sprites);
    mx_virtual_resolution_end(map->screen);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Map *map = user;
    mx_json_write_floats(json, "position", (float[]){map->position.x, map->position.y}, 2);
    mx_json_write_float(json, "angle", map->angle);
    mx_json_write_string(json, "view", map->follows_player ? "player" : "world");
}

int main(int argc, char **argv) {
    Map map = {0};
    MxGameDesc desc = {
        .title = "Map view",
        .description = "WASD walks, the left and right arrows turn, Tab switches the view, and Escape quits.",
        .width = 5 * WIDTH,
        .height = 5 * HEIGHT,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &map,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
