#include <manx/manx.h>

#include <math.h>

#define SPEED 240.0f // pixels a second

typedef struct {
    MxSpriteBatch *sprites;
    MxTexture ship;
    MxVec2 position;
} Game;

static bool load(MxGame *game, void *user) {
    Game *self = user;
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    self->ship = mx_content_load_texture(mx_game_content(game), "ship");
    return self->sprites && mx_texture_is_valid(self->ship); // false ends the game with mx_error()
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    MxVec2 direction = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                        mx_keyboard_physical_axis(keys, MX_KEY_W, MX_KEY_S)};
    self->position = mx_vec2_add_scaled(self->position, mx_vec2_normalize_safe(direction), SPEED * time.elapsed);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    mx_device_clear(device, MX_COLOR_CORNFLOWER_BLUE);
    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw(self->sprites, self->ship, self->position, MX_COLOR_WHITE);
    mx_sprite_batch_draw_format(self->sprites, mx_device_default_font(device), mx_vec2(16, 16), MX_COLOR_WHITE, 2,
                                "WASD moves");
    mx_sprite_batch_end(self->sprites);
}

// What the replay test checks.
static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Game *self = user;
    mx_json_write_int(json, "x", lroundf(self->position.x));
    mx_json_write_int(json, "y", lroundf(self->position.y));
}

int main(int argc, char **argv) {
    Game self = {.position = {368, 208}};
    MxGameDesc desc = {
        .description = "WASD moves, and Escape quits.",
        .allow_user_resizing = true,
        .mouse_visible = true,
        .hot_reload = true,
        .portable_math = true, // recordings replay to the same bits on every platform
        .user = &self,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
