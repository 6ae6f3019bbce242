// The ui kit and action maps, in a headless game.
#include "property.h"

#include <manx/manx.h>
#include <manx/ui.h>

#include <stdio.h>

#define STEP (1.0f / 4)

static const MxRect AREA = {0, 0, 400, 90};
static const MxActionDesc ACTIONS[] = {{"jump", "Space, Pad A"}, {"duck", "C"}};
static const MxOptionsBinding BINDINGS[] = {{"Jump", "jump"}, {"Duck", "duck"}};
static const MxMenuItem ITEMS[12] = {{.label = "Play"}, {.label = "Continue", .is_disabled = true}, {.label = "Quit"}};
static const char *const SPEEDS[] = {"Slow", "Usual", "Fast"};

typedef struct Interface {
    MxActionMap *actions;
    MxMenu *menu;
    MxScreenStack *screens;
    MxOptionsScreen *options;
    int speed, activations;
} Interface;

static MxGame *game;
static int rebindings;

static void create(void *state) {
    Interface *ui = state;
    ui->actions = mx_action_map_create(mx_game_input_state(game), &(MxActionMapDesc){ACTIONS, MX_COUNT_OF(ACTIONS)});
    ui->menu = mx_menu_create(&(MxMenuDesc){"Title", ITEMS, 3});
    ui->screens = mx_screen_stack_create(game);
    MxOptionsItem item = {"speed", {MX_MENU_ITEM_TYPE_CHOICE, "Speed", .choice = &ui->speed, SPEEDS, 3}};
    ui->options = mx_options_screen_create(
        game,
        &(MxOptionsScreenDesc){.has_look = true, .items = &item, 1, ui->actions, BINDINGS, MX_COUNT_OF(BINDINGS)});
    assert_ok(ui->options);
}

static void destroy(void *state) {
    Interface *ui = state;
    mx_options_screen_destroy(ui->options);
    mx_screen_stack_destroy(ui->screens);
    mx_menu_destroy(ui->menu);
    mx_action_map_destroy(ui->actions);
}

static bool describe(MxSnapshot *snapshot, void *state) {
    Interface *ui = state;
    return MX_SNAPSHOT_FIELD(snapshot, ui->activations) && mx_menu_snapshot(ui->menu, snapshot) &&
           mx_screen_stack_snapshot(ui->screens, snapshot) && mx_options_screen_snapshot(ui->options, snapshot);
}

static void count_activation(MxGame *unused, void *state) {
    ((Interface *)state)->activations++;
}

static void change_screens(Interface *ui, MxRandom *random) {
    MxScreen screen = {SPEEDS[mx_random_int(random, 0, 3)], ui, one_in(random, 2), count_activation};
    if (one_in(random, 2) && mx_screen_stack_count(ui->screens) < MX_SCREEN_STACK_MAX_COUNT) {
        mx_screen_stack_push(ui->screens, &screen);
    } else if (mx_screen_stack_count(ui->screens) > 0) {
        observe_text(mx_screen_stack_top(ui->screens)->name);
        mx_screen_stack_pop(ui->screens);
    }
    OBSERVE(int, ui->activations);
}

static void observe_options(const Interface *ui) {
    MxOptions options = mx_options_screen_options(ui->options);
    OBSERVE(MxVec4, mx_vec4(options.sensitivity, options.effects_volume, options.invert, ui->speed));
    for (int i = 0; i < MX_COUNT_OF(ACTIONS); i++)
        OBSERVE(MxBinding, mx_action_map_binding(ui->actions, ACTIONS[i].name, 0));
    rebindings += mx_action_map_binding(ui->actions, "jump", 0).code != MX_KEY_SPACE;
}

// A key is held for a while and let go, so that no input is carried from one step to the next.
static void step(void *state, MxRandom *random) {
    static const char *const KEYS[] = {"Up", "Up", "Up", "Down", "Left", "Right", "Enter", "Enter", "Q"};
    Interface *ui = state;
    const char *key = KEYS[mx_random_int(random, 0, MX_COUNT_OF(KEYS))];
    for (int frames = mx_random_int(random, 1, 4), i = 0; i <= frames; i++) {
        char line[32];
        snprintf(line, sizeof line, "key %s %s", key, i == 0 ? "down" : "up");
        if (i == 0 || i == frames) assert_ok(mx_input_push_line(mx_game_input(game), line));
        mx_input_update(mx_game_input(game), STEP);
        OBSERVE(MxMenuEvent, mx_menu_update(ui->menu, mx_game_input_state(game), AREA, 1, STEP));
        OBSERVE(int, mx_options_screen_update(ui->options, AREA, 1, STEP));
    }
    if (one_in(random, 10)) mx_menu_set_items(ui->menu, ITEMS, mx_random_int(random, 0, MX_COUNT_OF(ITEMS)));
    OBSERVE(MxRect, mx_menu_item_bounds(ui->menu, 2, AREA, 1));
    change_screens(ui, random);
    observe_options(ui);
}

void menus_go_back(void **unused) {
    game = mx_game_create(&(MxGameDesc){.width = 16, .height = 16, .headless = true}, 0, NULL);
    assert_ok(game);
    check_snapshots(&(Subject){sizeof(Interface), create, destroy, step, describe, 6000});
    assert_true(rebindings > 0);
    mx_game_destroy(game);
}
