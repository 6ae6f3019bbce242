// The smallest parts of a game: callbacks, a component, and a loop driven from outside.
#include <manx/manx.h>

#include <string.h>

typedef struct {
    MxSpriteBatch *sprites;
    MxVec2 position, previous_position;
} Hello;

static bool load(MxGame *game, void *user) {
    Hello *hello = user;
    hello->sprites = mx_sprite_batch_create(mx_game_device(game));
    return hello->sprites != NULL; // false ends the game with mx_error()
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Hello *hello = user;
    hello->previous_position = hello->position;
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_D)) hello->position.x += 120 * time.elapsed;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Hello *hello = user;
    MxVec2 shown = mx_vec2_lerp(hello->previous_position, hello->position, time.fraction);
    MxRect box = {(int)shown.x, (int)shown.y, 32, 32};
    mx_device_clear(mx_game_device(game), MX_COLOR_CORNFLOWER_BLUE);
    mx_sprite_batch_begin(hello->sprites, NULL);
    mx_sprite_batch_draw_rect(hello->sprites, mx_device_white_texture(mx_game_device(game)), box, NULL, MX_COLOR_WHITE);
    mx_sprite_batch_end(hello->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Hello *hello = user;
    mx_json_write_floats(json, "position", (float[]){hello->position.x, hello->position.y}, 2);
}

static void toggle_full_screen(MxGame *game, MxGameTime time, void *user) {
    MxWindow *window = mx_game_window(game);
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_F11))
        mx_window_set_full_screen(window, !mx_window_is_full_screen(window));
}

static bool initialize(MxGame *game, void *user) {
    return mx_game_component_create(game, &(MxGameComponentDesc){.update = toggle_full_screen}) != NULL;
}

static int play_by_bot(const MxGameDesc *desc, const Hello *hello, int argc, char **argv) {
    int status;
    MxGame *game = mx_game_start(desc, argc, argv, &status);
    if (!game) return status;
    mx_input_push_line(mx_game_input(game), "key D down");
    while (mx_game_tick(game))
        if (hello->position.x > 300) mx_game_exit(game);
    return mx_game_end(game);
}

int main(int argc, char **argv) {
    Hello hello = {0};
    MxGameDesc desc = {
        .title = "Hello",
        .usage = "[bot]",
        .interpolate = true,
        .user = &hello,
        .initialize = initialize,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    if (argc > 1 && strcmp(argv[1], "bot") == 0) return play_by_bot(&desc, &hello, argc, argv);
    return mx_game_run(&desc, argc, argv);
}
