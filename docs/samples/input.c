// Reads each device, and shows typed text in the window's title.
#include <manx/manx.h>

#include <string.h>

typedef struct {
    MxVec2 position, view;
    int jumps;
    char name[2 * MX_TEXT_INPUT_CAPACITY];
} Player;

static bool initialize(MxGame *game, void *user) {
    mx_touch_panel_set_enabled_gestures(mx_game_input(game), MX_GESTURE_TYPE_TAP | MX_GESTURE_TYPE_FREE_DRAG);
    mx_text_input_start(mx_game_input(game), (MxRect){100, 100, 300, 24});
    return true;
}

static void read_keyboard(MxGame *game, MxGameTime time, Player *player) {
    const MxKeyboardState *keys = mx_game_keyboard(game);
    player->position.x += mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D) * 120 * time.elapsed;
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) player->jumps++;
}

static void read_pad(MxGame *game, MxGameTime time, Player *player) {
    const MxGamePadState *pad = mx_game_pad(game, MX_PLAYER_INDEX_ONE);
    MxVec2 stick = mx_game_pad_left_stick(pad, MX_GAME_PAD_DEAD_ZONE_CIRCULAR);
    player->position = mx_vec2_add_scaled(player->position, stick, 120 * time.elapsed);
    if (mx_game_pad_was_button_pressed(pad, MX_BUTTON_A)) player->jumps++;
    mx_game_pad_set_vibration(mx_game_input(game), MX_PLAYER_INDEX_ONE, pad->left_trigger, pad->right_trigger);
}

static void read_gestures(MxGame *game, Player *player) {
    MxGestureSample gesture;
    while (mx_touch_panel_read_gesture(mx_game_input(game), &gesture)) {
        if (gesture.type == MX_GESTURE_TYPE_TAP) player->position = gesture.position;
        if (gesture.type == MX_GESTURE_TYPE_FREE_DRAG) player->view = mx_vec2_add(player->view, gesture.delta);
    }
}

static void read_text(MxGame *game, Player *player) {
    const char *typed = mx_game_text_input(game)->text;
    size_t used = strlen(player->name);
    if (used + strlen(typed) < sizeof player->name) memcpy(player->name + used, typed, strlen(typed) + 1);
    if (*typed) mx_window_set_title(mx_game_window(game), player->name);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    read_keyboard(game, time, user);
    read_pad(game, time, user);
    read_gestures(game, user);
    read_text(game, user);
}

int main(int argc, char **argv) {
    Player player = {0};
    MxGameDesc desc = {
        .title = "Input", .mouse_visible = true, .user = &player, .initialize = initialize, .update = update};
    return mx_game_run(&desc, argc, argv);
}
