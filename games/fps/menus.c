// Every screen but the game's own: each is a page with one menu.
#include <stdio.h>

#include "app.h"

static const float MENU_TEXT = 10.5f;                                  // in the theme's units
static const float LOGO_WIDTH = 470;                                   // in the HUD's
static const int ROW_HEIGHT = 18, MENU_PADDING = 18, MENU_WIDTH = 150; // in the theme's

enum {
    CONTINUE = 1,
    NEW_GAME,
    RESUME,
    START_LEVEL,
    OPTIONS,
    BACK,
    TO_TITLE,
    QUIT
};

typedef struct PageLook {
    const char *name, *heading;
    MxColor veil; // over the world
    int rows;     // that its menu has room for; 0 for the whole screen
} PageLook;

static const PageLook PAGES[PAGE_COUNT] = {
    [PAGE_TITLE] = {"title", NULL, {0, 0, 0, 0}, 5},
    [PAGE_OPTIONS] = {"options", NULL, {1, 3, 8, 110}, 0},
    [PAGE_PAUSE] = {"pause", "Paused", {1, 3, 8, 130}, 4},
    [PAGE_DEATH] = {"death", "Signal lost", {50, 0, 0, 150}, 4},
    [PAGE_COMPLETE] = {"complete", "Sector cleared", {0, 14, 16, 150}, 4},
    [PAGE_VICTORY] = {"victory", "You escaped the station", {1, 3, 8, 120}, 5},
    [PAGE_DEATHMATCH] = {"deathmatch", "Deathmatch", {1, 3, 8, 130}, 6},
    [PAGE_JOIN] = {"join", "Join a match", {1, 3, 8, 130}, 4},
    [PAGE_LOBBY] = {"lobby", "Waiting for players", {1, 3, 8, 130}, 2},
    [PAGE_MATCH_PAUSE] = {"match pause", "Deathmatch", {1, 3, 8, 130}, 2},
};

static const MxMenuItem PAUSE_ITEMS[] = {
    {.label = "Resume", .id = RESUME},
    {.label = "Options", .id = OPTIONS},
    {.label = "Restart level", .id = START_LEVEL},
    {.label = "Quit to title", .id = TO_TITLE},
};

static const MxMenuItem DEATH_ITEMS[] = {{.label = "Try again", .id = START_LEVEL},
                                         {.label = "Quit to title", .id = TO_TITLE}};

static MxUiTheme fit_theme(const App *app) {
    int scale = mx_ui_scale(app->hud.screen);
    MxUiTheme theme = mx_ui_theme_default();
    theme.font = hud_load_font(&app->hud, MENU_TEXT * (float)scale);
    theme.font_scale = 1 / (float)scale;
    theme.panel = (MxColor){5, 11, 19, 215};
    theme.border = mx_color_multiply(HUD_ACCENT, 0.35f);
    theme.highlight = (MxColor){20, 58, 78, 255};
    theme.accent = HUD_ACCENT;
    return theme;
}

static MxMenu *create_menu(App *app, const MxMenuItem *items, int count) {
    MxUiTheme theme = fit_theme(app);
    return mx_menu_create(&(MxMenuDesc){NULL, items, count, app->actions, &theme, MENU_WIDTH});
}

// It stands apart from the title's menu, whose keys and rows recordings rely on.
static bool create_match_button(App *app) {
    static const MxMenuItem ITEM = {.label = "Deathmatch", .detail = "M or (Y)"};
    MxUiTheme theme = fit_theme(app);
    theme.highlight = (MxColor){0};
    mx_menu_destroy(app->match_button);
    app->match_button = mx_menu_create(&(MxMenuDesc){NULL, &ITEM, 1, NULL, &theme, MENU_WIDTH});
    return app->match_button != NULL;
}

static MxMenu *create_lobby(App *app) {
    MxMenuItem items[MENU_MAX_ITEMS];
    return create_menu(app, items, lobby_items(app, items));
}

static MxMenu *create_title(App *app) {
    MxSaveStatus status = progress_load(app->storage, &app->progress);
    if (status == MX_SAVE_STATUS_OK && !level_load(mx_game_content(app->game), app->progress.level)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
        status = MX_SAVE_STATUS_FAILED;
    }
    if (status == MX_SAVE_STATUS_DAMAGED) app->notice = "The saved game is damaged";
    if (status == MX_SAVE_STATUS_NEWER) app->notice = "The saved game is from a newer version";
    if (status == MX_SAVE_STATUS_FAILED) app->notice = "The saved game cannot be loaded";
    const MxMenuItem items[] = {
        {.label = "Continue", .id = CONTINUE},
        {.label = "New game", .id = NEW_GAME},
        {MX_MENU_ITEM_TYPE_CHOICE, "Skill", .choice = &app->difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT},
        {.label = "Options", .id = OPTIONS},
        {.label = "Quit", .id = QUIT},
    };
    int first = status == MX_SAVE_STATUS_OK ? 0 : 1;
    return create_menu(app, items + first, MX_COUNT_OF(items) - first);
}

// The score of the level or, after the last, of the whole game.
static MxMenu *create_result(App *app) {
    bool is_victory = app->page == PAGE_VICTORY;
    int seconds = (int)(is_victory ? app->progress.seconds : app->world->time);
    snprintf(app->details[0], sizeof app->details[0], "Time %d:%02d", seconds / 60, seconds % 60);
    if (is_victory) {
        snprintf(app->details[1], sizeof app->details[1], "Robots %d", app->progress.kills);
    } else {
        snprintf(app->details[1], sizeof app->details[1], "Robots %d of %d", app->world->kills,
                 app->world->enemy_count);
    }
    snprintf(app->details[2], sizeof app->details[2], "Skill %s", DIFFICULTY_NAMES[app->progress.loadout.difficulty]);
    const MxMenuItem items[] = {
        {MX_MENU_ITEM_TYPE_LABEL, .label = "Thank you for playing"},
        {MX_MENU_ITEM_TYPE_LABEL, .label = app->details[2]},
        {MX_MENU_ITEM_TYPE_LABEL, .label = app->details[0]},
        {MX_MENU_ITEM_TYPE_LABEL, .label = app->details[1]},
        {.label = is_victory ? "Title screen" : "Next sector", .id = is_victory ? TO_TITLE : START_LEVEL},
    };
    int first = is_victory ? 0 : 1;
    return create_menu(app, items + first, MX_COUNT_OF(items) - first);
}

static void open_page(App *app) {
    mx_menu_destroy(app->menu);
    switch (app->page) {
    case PAGE_TITLE: app->menu = create_title(app); break;
    case PAGE_OPTIONS: mx_options_screen_open(app->options); return;
    case PAGE_PAUSE: app->menu = create_menu(app, PAUSE_ITEMS, MX_COUNT_OF(PAUSE_ITEMS)); break;
    case PAGE_DEATH: app->menu = create_menu(app, DEATH_ITEMS, MX_COUNT_OF(DEATH_ITEMS)); break;
    case PAGE_COMPLETE:
    case PAGE_VICTORY: app->menu = create_result(app); break;
    default: app->menu = create_lobby(app); break;
    }
    if (app->menu) {
        mx_menu_select(app->menu, app->selections[app->page]);
    } else {
        mx_game_fail(app->game);
    }
}

bool menu_replace(App *app, Page page, bool has_menu) {
    mx_menu_destroy(app->menu);
    app->menu = NULL;
    app->page = page;
    if (has_menu) open_page(app);
    return app->menu || !has_menu;
}

bool menu_fit(App *app) {
    if (app->menu) {
        app->selections[app->page] = mx_menu_selected(app->menu);
        open_page(app);
    }
    MxUiTheme theme = fit_theme(app);
    return create_match_button(app) && mx_options_screen_set_theme(app->options, &theme);
}

static void activated(MxGame *game, void *user) {
    App *app = user;
    const char *name = mx_screen_stack_top(app->screens)->name;
    for (app->page = PAGE_TITLE; PAGES[app->page].name != name;) app->page++;
    if (app->page == PAGE_JOIN) mx_text_input_start(mx_game_input(game), app->hud.screen);
    open_page(app);
}

static void deactivated(MxGame *game, void *user) {
    App *app = user;
    if (app->page == PAGE_JOIN) mx_text_input_stop(mx_game_input(game));
    if (!app->menu) return;
    app->selections[app->page] = mx_menu_selected(app->menu);
    mx_menu_destroy(app->menu);
    app->menu = NULL;
}

static void choose(App *app, int id) {
    switch (id) {
    case NEW_GAME: play_new_game(app); break;
    case CONTINUE:
    case START_LEVEL: play_level(app); break;
    case OPTIONS: menu_show(app, PAGE_OPTIONS); break;
    case TO_TITLE: play_show_title(app); break;
    case QUIT: mx_game_exit(app->game); break;
    default: mx_screen_stack_pop(app->screens); break;
    }
}

static MxRect menu_area(const App *app) {
    MxRect area = app->hud.screen;
    if (!PAGES[app->page].rows) return area;
    int height =
        mx_max_int(area.height * 33 / 100, (PAGES[app->page].rows * ROW_HEIGHT + MENU_PADDING) * mx_ui_scale(area));
    return mx_rect(0, app->page == PAGE_TITLE ? area.height - height : area.height * 40 / 100, area.width, height);
}

static MxRect match_button_area(const App *app) {
    int scale = mx_ui_scale(app->hud.screen), height = (ROW_HEIGHT + MENU_PADDING) * scale;
    int top = mx_menu_item_bounds(app->menu, 0, menu_area(app), scale).y - MENU_PADDING / 3 * scale;
    return mx_rect(0, top - height, app->hud.screen.width, height);
}

// Its own menu would take Enter too, but the title's has answered that already.
static bool is_match_button_pressed(App *app, float seconds) {
    const MxInputState *input = mx_game_input_state(app->game);
    bool is_pressed = mx_keyboard_was_key_pressed(&input->keyboard, MX_KEY_M);
    for (int i = 0; i < MX_GAME_PAD_COUNT; i++)
        is_pressed |= mx_game_pad_was_button_pressed(&input->pads[i], MX_BUTTON_Y);
    MxMenuEvent event =
        mx_menu_update(app->match_button, input, match_button_area(app), mx_ui_scale(app->hud.screen), seconds);
    return is_pressed || event.type == MX_MENU_EVENT_TYPE_ACTIVATED;
}

static void answer(App *app, MxMenuEvent event) {
    bool is_pause = app->page == PAGE_PAUSE || app->page == PAGE_MATCH_PAUSE, is_options = app->page == PAGE_OPTIONS;
    bool is_lobby = app->page >= PAGE_DEATHMATCH;
    bool goes_back = (event.type == MX_MENU_EVENT_TYPE_CANCELLED && (is_pause || is_options || is_lobby)) ||
                     (is_pause && mx_action_map_was_pressed(app->actions, "pause"));
    if (goes_back || (event.type == MX_MENU_EVENT_TYPE_ACTIVATED && !is_options)) {
        mx_soundboard_play(app->sounds, "accept", 0.3f);
        if (is_lobby) {
            lobby_choose(app, goes_back ? 0 : event.id);
        } else {
            choose(app, goes_back ? BACK : event.id);
        }
    } else if (event.type != MX_MENU_EVENT_TYPE_NONE && event.type != MX_MENU_EVENT_TYPE_CANCELLED) {
        mx_soundboard_play(app->sounds, "select", 0.25f);
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    if (app->is_backdrop) app->time += time.elapsed;
    if (app->page == PAGE_VICTORY) play_step(app, (Command){0}, time.elapsed);
    if (ending_is_showing(app)) {
        ending_update(app);
        return;
    }
    if (app->page >= PAGE_DEATHMATCH && !lobby_update(app, time.elapsed)) return;
    MxRect area = menu_area(app);
    int scale = mx_ui_scale(app->hud.screen);
    bool is_options = app->page == PAGE_OPTIONS;
    MxMenuEvent event = is_options
                            ? (MxMenuEvent){.type = mx_options_screen_update(app->options, area, scale, time.elapsed)}
                            : mx_menu_update(app->menu, mx_game_input_state(game), area, scale, time.elapsed);
    if (mx_options_screen_has_failed_to_save(app->options)) app->notice = "The settings could not be saved";
    if (app->page == PAGE_TITLE && is_match_button_pressed(app, time.elapsed) &&
        event.type == MX_MENU_EVENT_TYPE_NONE) {
        mx_soundboard_play(app->sounds, "accept", 0.3f);
        menu_show(app, PAGE_DEATHMATCH);
    } else {
        answer(app, event);
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    const Hud *hud = &app->hud;
    const PageLook *look = &PAGES[app->page];
    MxRect screen = hud->screen, area = menu_area(app);
    mx_sprite_batch_begin(app->batch, NULL);
    if (ending_is_showing(app)) {
        ending_draw(app);
        mx_sprite_batch_end(app->batch);
        return;
    }
    if (look->veil.a)
        mx_sprite_batch_draw_rect(app->batch, mx_device_white_texture(mx_game_device(game)), screen, NULL, look->veil);
    if (app->page == PAGE_TITLE) {
        int width = (int)(LOGO_WIDTH * hud->unit),
            height = width * mx_texture_height(app->logo) / mx_texture_width(app->logo);
        mx_sprite_batch_draw_rect(app->batch, app->logo, mx_rect(0, height / 6, width, height), NULL, MX_COLOR_WHITE);
        mx_menu_draw(app->match_button, app->batch, match_button_area(app), mx_ui_scale(screen));
    } else if (look->heading) {
        mx_sprite_batch_draw_string_aligned(app->batch, hud->large_font, look->heading,
                                            mx_rect(0, 0, screen.width, area.y), HUD_TEXT, 1,
                                            MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM);
    }
    if (app->menu) {
        mx_menu_draw(app->menu, app->batch, area, mx_ui_scale(screen));
    } else {
        mx_options_screen_draw(app->options, app->batch, area, mx_ui_scale(screen));
    }
    if (app->page == PAGE_PAUSE) hud_draw_objective(hud, app->batch, app->world->level, 1, (MxRect){0});
    if (app->notice) {
        mx_sprite_batch_draw_string_aligned(app->batch, hud->small_font, app->notice,
                                            mx_rect_inflate(screen, 0, -screen.height / 80), HUD_WARNING, 1,
                                            MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM);
    }
    mx_sprite_batch_end(app->batch);
}

MxScreen menu_screen(App *app, Page page) {
    app->selections[page] = 0;
    return (MxScreen){PAGES[page].name, app,         .activated = activated, .deactivated = deactivated,
                      .update = update, .draw = draw};
}

void menu_show(App *app, Page page) {
    MxScreen screen = menu_screen(app, page);
    mx_screen_stack_push(app->screens, &screen);
}
