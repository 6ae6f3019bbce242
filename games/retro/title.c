// The title menu, which is also the pause menu and the end of the level.
#include "app.h"

#include <string.h>

enum {
    ITEM_RESUME,
    ITEM_MAP,
    ITEM_OPEN_MAP,
    ITEM_TEMPLE,
    ITEM_QUIT,
    ITEM_FREEDOOM,
    MAX_ITEMS = ITEM_FREEDOOM + FREEDOOM_PHASES
};
enum {
    MENU_WIDTH = 170,
    HEADING_SCALE = 3
};

static const char *const freedoom_files[FREEDOOM_PHASES] = {"freedoom1.wad", "freedoom2.wad"};
static const char *const freedoom_labels[FREEDOOM_PHASES] = {"Explore Freedoom: Phase 1", "Explore Freedoom: Phase 2"};

bool title_create(App *app) {
    for (int i = 0; i < FREEDOOM_PHASES; i++) app->freedoom[i] = mx_wad_find_installed(freedoom_files[i]);
    app->menu = mx_menu_create(&(MxMenuDesc){.width = MENU_WIDTH});
    return app->menu;
}

void title_destroy(App *app) {
    for (int i = 0; i < FREEDOOM_PHASES; i++) mx_free(app->freedoom[i]);
    mx_free(app->map_names);
    mx_menu_destroy(app->menu);
}

static bool list_maps(App *app) {
    int count = mx_wad_map_count(app->wad);
    const char **names = mx_realloc(app->map_names, (size_t)count, sizeof *names);
    if (!names) return false;
    app->map_names = names;
    for (int i = 0; i < count; i++) {
        names[i] = mx_wad_map(app->wad, i)->name;
        if (strcmp(names[i], app->play->level->name) == 0) app->chosen_map = i;
    }
    return true;
}

bool title_show(App *app) {
    if (!list_maps(app)) return false;
    MxMenuItem items[MAX_ITEMS];
    int count = 0;
    if (app->play->outcome == OUTCOME_PLAYING)
        items[count++] = (MxMenuItem){.label = app->has_begun ? "Resume" : "Play", .id = ITEM_RESUME};
    if (app->play->is_exploring) {
        items[count++] = (MxMenuItem){MX_MENU_ITEM_TYPE_CHOICE,
                                      "Map",
                                      ITEM_MAP,
                                      .choice = &app->chosen_map,
                                      .choices = app->map_names,
                                      .choice_count = mx_wad_map_count(app->wad)};
        items[count++] = (MxMenuItem){.label = "Go to that map", .id = ITEM_OPEN_MAP};
    }
    if (app->has_begun)
        items[count++] =
            (MxMenuItem){.label = app->play->is_exploring ? "Play the temple" : "Start again", .id = ITEM_TEMPLE};
    for (int i = 0; i < FREEDOOM_PHASES; i++)
        if (app->freedoom[i]) items[count++] = (MxMenuItem){.label = freedoom_labels[i], .id = ITEM_FREEDOOM + i};
    items[count++] = (MxMenuItem){.label = "Quit", .id = ITEM_QUIT};
    if (!mx_menu_set_items(app->menu, items, count)) return false;
    mx_menu_select(app->menu, 0);
    app->is_in_menu = true;
    return true;
}

static MxRect menu_area(MxRect screen) {
    return (MxRect){0, screen.height * 2 / 5, screen.width, screen.height / 2};
}

// Before the game has begun, simply setting off begins it.
static bool sets_off(const App *app, const MxKeyboardState *keyboard) {
    static const MxKey keys[] = {MX_KEY_W, MX_KEY_A, MX_KEY_S, MX_KEY_D, MX_KEY_LEFT, MX_KEY_RIGHT, MX_KEY_TAB};
    for (int i = 0; i < MX_COUNT_OF(keys) && !app->has_begun; i++)
        if (mx_keyboard_was_physical_key_pressed(keyboard, keys[i])) return true;
    return false;
}

static bool carry_out(App *app, MxGame *game, int item) {
    switch (item) {
    case ITEM_RESUME: return true;
    case ITEM_OPEN_MAP: return app_open_map(app, game, app->map_names[app->chosen_map]);
    case ITEM_TEMPLE: return app_open_temple(app, game, NULL);
    default: return app_open_wads(app, game, (const char *[]){app->freedoom[item - ITEM_FREEDOOM]}, 1, NULL, true);
    }
}

// Returns whether this same update should go on to move the player.
bool title_update(App *app, MxGame *game, MxRect screen, float seconds) {
    bool is_setting_off = sets_off(app, mx_game_keyboard(game));
    MxMenuEvent event =
        mx_menu_update(app->menu, mx_game_input_state(game), menu_area(screen), mx_ui_scale(screen), seconds);
    bool is_chosen = event.type == MX_MENU_EVENT_TYPE_ACTIVATED;
    bool resumes = app->has_begun && app->play->outcome == OUTCOME_PLAYING &&
                   (event.type == MX_MENU_EVENT_TYPE_CANCELLED || mx_action_map_was_pressed(app->actions, "menu"));
    if (is_chosen && event.id == ITEM_QUIT) {
        mx_game_exit(game);
    } else if (is_chosen && !carry_out(app, game, event.id)) {
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        mx_soundboard_play(app->sounds, "thud", 1);
    } else if (is_chosen || resumes || is_setting_off) {
        app->is_in_menu = false;
        app->has_begun = true;
    }
    return is_setting_off;
}

static const char *heading(const App *app) {
    if (app->play->is_exploring) return app->play->level->name;
    if (app->play->outcome == OUTCOME_PLAYING) return "Temple at Dusk";
    return app->play->outcome == OUTCOME_WON ? "You escaped" : "You have fallen";
}

void title_draw(const App *app, MxRect screen) {
    int scale = mx_ui_scale(screen);
    MxRectF all = {0, 0, (float)screen.width, (float)screen.height};
    mx_sprite_batch_draw_rectangle(app->batch, all, mx_fill(mx_color(4, 2, 12, 90)));
    hud_draw_label(app->batch, heading(app), (MxRect){0, 0, screen.width, menu_area(screen).y},
                   MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE, mx_color_from_rgb(255, 230, 170),
                   scale * HEADING_SCALE);
    mx_menu_draw(app->menu, app->batch, menu_area(screen), scale);
    hud_draw_label(app->batch, "WASD walk    Mouse look and fire    E use    Shift run    Tab map",
                   (MxRect){0, 0, screen.width, screen.height - 8 * scale}, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM,
                   MX_COLOR_WHITE, scale);
}
