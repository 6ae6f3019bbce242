// A player in a walled field of tiles, under a camera that follows.
#include <manx/camera.h>
#include <manx/manx.h>

#include <math.h>

#define SPEED 120.0f
enum {
    TILE = 48,
    COLUMNS = 20,
    ROWS = 15,
    PLAYER_WIDTH = 24,
    PLAYER_HEIGHT = 28
};
static const MxColor MORTAR = {62, 66, 80, 255}, STONE = {124, 131, 148, 255}, DARK_STONE = {108, 115, 132, 255};
static const MxColor GRASS = {90, 158, 75, 255}, DARK_GRASS = {84, 150, 70, 255}, TUFT = {114, 184, 94, 255};

typedef struct {
    MxVec2 position; // of the player's top-left corner
    MxVec2 facing;
    MxCamera2D camera;
    MxSpriteBatch *sprites;
} Field;

static bool is_wall(int column, int row) {
    return column <= 0 || row <= 0 || column >= COLUMNS - 1 || row >= ROWS - 1;
}

static bool overlaps_wall(MxVec2 corner) {
    for (int row = (int)floorf(corner.y / TILE); (float)(row * TILE) < corner.y + PLAYER_HEIGHT; row++)
        for (int column = (int)floorf(corner.x / TILE); (float)(column * TILE) < corner.x + PLAYER_WIDTH; column++)
            if (is_wall(column, row)) return true;
    return false;
}

// Moves along one axis, so that a wall across the other does not stop it. Short steps cannot jump over a wall.
static void slide(Field *field, float *coordinate, float size, float distance) {
    int steps = (int)ceilf(fabsf(distance) / size);
    for (int i = 0; i < steps; i++) {
        *coordinate += distance / (float)steps;
        if (!overlaps_wall(field->position)) continue;
        *coordinate =
            distance > 0 ? floorf((*coordinate + size) / TILE) * TILE - size : ceilf(*coordinate / TILE) * TILE;
        return;
    }
}

static void follow_player(MxGame *game, Field *field) {
    MxVec2 center = mx_vec2_add(field->position, mx_vec2(PLAYER_WIDTH / 2.0f, PLAYER_HEIGHT / 2.0f));
    mx_camera_2d_follow(&field->camera, center, mx_device_viewport(mx_game_device(game)), 0);
}

static bool load(MxGame *game, void *user) {
    Field *field = user;
    field->camera = mx_camera_2d(field->position);
    field->camera.world_min = MX_VEC2_ZERO;
    field->camera.world_max = mx_vec2(COLUMNS * TILE, ROWS * TILE);
    follow_player(game, field);
    field->sprites = mx_sprite_batch_create(mx_game_device(game));
    return field->sprites != NULL;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Field *field = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);

    MxVec2 letters = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                      mx_keyboard_physical_axis(keys, MX_KEY_W, MX_KEY_S)};
    MxVec2 arrows = {mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT),
                     mx_keyboard_physical_axis(keys, MX_KEY_UP, MX_KEY_DOWN)};
    MxVec2 held = mx_vec2_clamp(mx_vec2_add(letters, arrows), mx_vec2_splat(-1), mx_vec2_splat(1));
    MxVec2 step = mx_vec2_scale(mx_vec2_normalize_safe(held), SPEED * time.elapsed);
    if (held.x != 0 || held.y != 0) field->facing = held;
    slide(field, &field->position.x, PLAYER_WIDTH, step.x);
    slide(field, &field->position.y, PLAYER_HEIGHT, step.y);
    follow_player(game, field);
}

// A rectangle whose place is counted from `corner`.
static void paint(MxSpriteBatch *sprites, MxVec2 corner, MxRect part, MxColor color) {
    mx_sprite_batch_draw_transformed(sprites, mx_device_white_texture(mx_sprite_batch_device(sprites)),
                                     mx_vec2(corner.x + (float)part.x, corner.y + (float)part.y), NULL, color, 0,
                                     MX_VEC2_ZERO, mx_vec2((float)part.width, (float)part.height),
                                     MX_SPRITE_EFFECTS_NONE, 0);
}

static void draw_tile(MxSpriteBatch *sprites, int column, int row) {
    MxVec2 corner = {(float)(column * TILE), (float)(row * TILE)};
    if (is_wall(column, row)) {
        paint(sprites, corner, (MxRect){0, 0, TILE, TILE}, MORTAR);
        paint(sprites, corner, (MxRect){1, 1, 46, 22}, STONE);
        paint(sprites, corner, (MxRect){0, 25, 23, 22}, DARK_STONE);
        paint(sprites, corner, (MxRect){25, 25, 23, 22}, DARK_STONE);
        return;
    }
    paint(sprites, corner, (MxRect){0, 0, TILE, TILE}, (column + row) % 2 ? GRASS : DARK_GRASS);
    MxRandom random = mx_random((uint64_t)row * COLUMNS + (uint64_t)column);
    for (int i = 0; i < 3; i++) {
        int x = mx_random_int(&random, 2, TILE - 4);
        int y = mx_random_int(&random, 2, TILE - 8);
        paint(sprites, corner, (MxRect){x, y, 2, 5}, TUFT);
    }
}

static void draw_player(MxSpriteBatch *sprites, const Field *field) {
    MxVec2 gaze = mx_vec2_add_scaled(field->position, field->facing, 2);
    paint(sprites, field->position, (MxRect){0, 0, PLAYER_WIDTH, PLAYER_HEIGHT}, MX_COLOR_ROYAL_BLUE);
    paint(sprites, field->position, (MxRect){2, 2, 20, 14}, MX_COLOR_PEACH_PUFF);
    paint(sprites, field->position, (MxRect){0, 21, PLAYER_WIDTH, 2}, MX_COLOR_GOLD);
    paint(sprites, gaze, (MxRect){7, 7, 3, 4}, MX_COLOR_BLACK);
    paint(sprites, gaze, (MxRect){14, 7, 3, 4}, MX_COLOR_BLACK);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Field *field = user;
    MxDevice *device = mx_game_device(game);
    MxMatrix transform = mx_camera_2d_transform(&field->camera, mx_device_viewport(device));
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_sprite_batch_begin(field->sprites, &(MxSpriteBatchDesc){.transform_matrix = &transform});
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) draw_tile(field->sprites, column, row);
    draw_player(field->sprites, field);
    mx_sprite_batch_end(field->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Field *field = user;
    MxRectF seen = mx_camera_2d_visible_bounds(&field->camera, mx_device_viewport(mx_game_device(game)));
    mx_json_write_floats(json, "position", (float[]){field->position.x, field->position.y}, 2);
    mx_json_write_floats(json, "camera", (float[]){seen.x, seen.y}, 2);
}

int main(int argc, char **argv) {
    Field field = {.position = {144, 144}, .facing = {0, 1}};
    MxGameDesc desc = {
        .title = "Top down",
        .description = "WASD or the arrows walk, and Escape quits.",
        .width = 800,
        .height = 600,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &field,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
