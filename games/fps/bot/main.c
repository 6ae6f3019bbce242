// Plays the real game from its title screen with the keyboard and mouse. With --record it writes the playthrough.
#include "../app.h"
#include "../controls.h"
#include "bot.h"

enum {
    MENU_WAIT = 45,
    MAX_LEVEL_STEPS = 20000
};

static App app;
static MxGameDesc game_desc;
static Bot bot;
static int menu_steps;

// Each of these pushes an event only if it changes something, as a real device would.

static void set_key(MxGame *game, MxKey key, bool down) {
    if (mx_keyboard_is_physical_key_down(mx_game_keyboard(game), key) == down) return;
    mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_KEY, .down = down, .key = key});
}

static void set_trigger(MxGame *game, bool down) {
    if (mx_mouse_is_button_down(mx_game_mouse(game), MX_MOUSE_BUTTON_LEFT) == down) return;
    mx_input_push(mx_game_input(game),
                  (MxInputEvent){MX_INPUT_EVENT_TYPE_MOUSE_BUTTON, .down = down, .mouse_button = MX_MOUSE_BUTTON_LEFT});
}

static void move_mouse(MxGame *game, MxVec2 turn) {
    float scale = controls_mouse_scale(mx_options_screen_options(app.options));
    MxVec2 pixels = {(float)(int)(turn.x / scale), (float)(int)(turn.y / scale)};
    if (mx_vec2_equals(pixels, MX_VEC2_ZERO)) return;
    mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_MOUSE_MOVE, .vector = pixels});
}

static void press(MxGame *game, Command command) {
    set_key(game, MX_KEY_W, command.move.y > 0);
    set_key(game, MX_KEY_S, command.move.y < 0);
    set_key(game, MX_KEY_D, command.move.x > 0);
    set_key(game, MX_KEY_A, command.move.x < 0);
    for (int i = 0; i < WEAPON_COUNT; i++) set_key(game, (MxKey)(MX_KEY_D1 + i), command.choose == i + 1);
    set_trigger(game, command.fire);
    move_mouse(game, command.turn);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    game_desc.update(game, time, user);
    const World *world = app.world;
    if (world->outcome == OUTCOME_LOST || bot.steps > MAX_LEVEL_STEPS) {
        MxPoint cell = level_cell_at(player_position(&world->player));
        mx_error_set("the bot %s in \"%s\", in row %d at cell %d", world->outcome == OUTCOME_LOST ? "died" : "is stuck",
                     world->level->title, cell.y + 1, cell.x + 1);
        mx_game_fail(game);
        return;
    }
    menu_steps = app.menu ? menu_steps + 1 : 0;
    if (app.menu) bot = (Bot){0};
    press(game, app.menu ? (Command){0} : bot_decide(&bot, world));
    if (menu_steps == MENU_WAIT && app.page == PAGE_VICTORY) {
        mx_game_exit(game);
    } else {
        set_key(game, MX_KEY_ENTER, menu_steps == MENU_WAIT);
    }
}

int main(int argc, char **argv) {
    game_desc = app_desc(&app);
    MxGameDesc desc = game_desc;
    desc.description = "A bot that plays manx-fps, or one LEVEL of it. It fails if it dies or is stuck.";
    desc.content_root = "content/manx-fps";
    desc.update = update;
    return mx_game_run(&desc, argc, argv);
}
