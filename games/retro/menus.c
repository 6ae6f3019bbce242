// The pages that are a menu: the title, pause, the options, and the ends of a level and of the game.
#include "app.h"

#include <stdio.h>
#include <string.h>

#define DEAF_SECONDS 0.8f // after a level ends, so that a key meant for the level does not close the page
#define HEADING_COLOR mx_color_from_rgb(255, 230, 170)

enum {
    ITEM_RESUME,
    ITEM_PLAY_LEVEL,
    ITEM_NEW_GAME,
    ITEM_TITLE,
    ITEM_OPTIONS,
    ITEM_MAP,
    ITEM_OPEN_MAP,
    ITEM_REOPEN_MAP,
    ITEM_BOSSES,
    ITEM_QUIT,
    ITEM_FREEDOOM,
    MAX_ITEMS = ITEM_FREEDOOM + FREEDOOM_PHASES
};

// In the UI's units.
enum {
    MENU_WIDTH = 170,
    HEADING_SCALE = 3,
    MARGIN = 6,
    FOOT_HEIGHT = 18,
    RESULT_MENU_HEIGHT = 36,
    STORY_WIDTH = 340,
    STORY_HEIGHT = 74
};

static const char *const freedoom_files[FREEDOOM_PHASES] = {"freedoom1.wad", "freedoom2.wad"};
static const char *const freedoom_labels[FREEDOOM_PHASES] = {"Explore Freedoom: Phase 1", "Explore Freedoom: Phase 2"};

bool menus_create(App *app) {
    for (int i = 0; i < FREEDOOM_PHASES; i++) app->freedoom[i] = mx_wad_find_installed(freedoom_files[i]);
    app->menu = mx_menu_create(&(MxMenuDesc){.width = MENU_WIDTH});
    return app->menu;
}

void menus_destroy(App *app) {
    for (int i = 0; i < FREEDOOM_PHASES; i++) mx_free(app->freedoom[i]);
    mx_free(app->map_names);
    mx_menu_destroy(app->menu);
}

static bool list_maps(App *app) {
    int count = mx_wad_map_count(app->wad);
    if (!MX_ARRAY_RESERVE(app->map_names, app->map_name_capacity, count)) return false;
    const char **names = app->map_names;
    app->chosen_map = 0;
    for (int i = 0; i < count; i++) {
        names[i] = mx_wad_map(app->wad, i)->name;
        if (strcmp(names[i], app->play->level->name) == 0) app->chosen_map = i;
    }
    return true;
}

typedef struct Items {
    MxMenuItem items[MAX_ITEMS];
    int count;
} Items;

static void add(Items *list, const char *label, int id) {
    list->items[list->count++] = (MxMenuItem){.label = label, .id = id};
}

static void add_last_items(const App *app, Items *list) {
    for (int i = 0; i < FREEDOOM_PHASES; i++)
        if (app->freedoom[i]) add(list, freedoom_labels[i], ITEM_FREEDOOM + i);
    add(list, "Options", ITEM_OPTIONS);
    add(list, "Quit", ITEM_QUIT);
}

static void add_explorers_items(App *app, Items *list) {
    const Play *play = app->play;
    if (play->outcome == OUTCOME_PLAYING) add(list, "Resume", ITEM_RESUME);
    if (play->outcome == OUTCOME_PLAYING && play->has_bosses) add(list, "Defeat the bosses", ITEM_BOSSES);
    if (play->outcome == OUTCOME_LOST) add(list, "Try again", ITEM_REOPEN_MAP);
    if (mx_wad_map_count(app->wad) > 0) { // an edit can leave none
        list->items[list->count++] = (MxMenuItem){
            .type = MX_MENU_ITEM_TYPE_CHOICE,
            .label = "Map",
            .id = ITEM_MAP,
            .choice = &app->chosen_map,
            .choices = app->map_names,
            .choice_count = mx_wad_map_count(app->wad),
        };
        add(list, "Go to that map", ITEM_OPEN_MAP);
    }
    add(list, "Temple at Dusk", ITEM_TITLE);
    add_last_items(app, list);
}

static void add_items(const App *app, Page page, Items *list) {
    switch (page) {
    case PAGE_TITLE:
        if (app->has_save) add(list, "Continue", ITEM_PLAY_LEVEL);
        add(list, "New game", ITEM_NEW_GAME);
        add_last_items(app, list);
        break;
    case PAGE_PAUSE:
        add(list, "Resume", ITEM_RESUME);
        add(list, "Options", ITEM_OPTIONS);
        add(list, "Restart the level", ITEM_PLAY_LEVEL);
        add(list, "Quit to title", ITEM_TITLE);
        break;
    case PAGE_FALLEN:
        add(list, "Try again", ITEM_PLAY_LEVEL);
        add(list, "Quit to title", ITEM_TITLE);
        break;
    case PAGE_CLEARED: add(list, "Go on", ITEM_PLAY_LEVEL); break;
    default: add(list, "The End", ITEM_TITLE); break;
    }
}

bool menus_show(App *app, Page page) {
    app->page = page;
    app->page_seconds = 0;
    if (page == PAGE_PLAY) {
        app->notice = NULL;
        return true;
    }
    app->is_trigger_blocked = true;
    if (!list_maps(app)) return false;
    Items list = {.count = 0};
    if (app->play->is_exploring)
        add_explorers_items(app, &list);
    else
        add_items(app, page, &list);
    if (!mx_menu_set_items(app->menu, list.items, list.count)) return false;
    mx_menu_select(app->menu, 0);
    return true;
}

static bool is_result(const App *app) {
    return app->page == PAGE_CLEARED || app->page == PAGE_ENDING;
}

static MxRect menu_area(const App *app, MxRect screen) {
    int scale = mx_ui_scale(screen), bottom = screen.height - FOOT_HEIGHT * scale;
    int top = is_result(app) ? bottom - RESULT_MENU_HEIGHT * scale : screen.height * 3 / 10;
    return (MxRect){0, top, screen.width, bottom - top};
}

// With no saved game to choose, simply setting off begins a new one.
static bool sets_off(const App *app) {
    static const MxKey keys[] = {MX_KEY_W, MX_KEY_A, MX_KEY_S, MX_KEY_D, MX_KEY_LEFT, MX_KEY_RIGHT, MX_KEY_TAB};
    for (int i = 0; i < MX_COUNT_OF(keys) && app->page == PAGE_TITLE && !app->has_save; i++)
        if (mx_keyboard_was_physical_key_pressed(mx_game_keyboard(app->game), keys[i])) return true;
    return false;
}

static bool carry_out(App *app, int item) {
    switch (item) {
    case ITEM_RESUME: return menus_show(app, PAGE_PLAY);
    case ITEM_NEW_GAME: app->progress = progress_at(&CHAPTERS[0]); return campaign_play(app);
    case ITEM_PLAY_LEVEL: return campaign_play(app);
    case ITEM_TITLE: return campaign_show_title(app);
    case ITEM_BOSSES: exploring_defeat_bosses(app->play); return menus_show(app, PAGE_PLAY);
    case ITEM_REOPEN_MAP: return explorer_open_map(app, app->play->level->name) && menus_show(app, PAGE_PLAY);
    case ITEM_OPEN_MAP: return explorer_open_map(app, app->map_names[app->chosen_map]) && menus_show(app, PAGE_PLAY);
    case ITEM_QUIT: mx_game_exit(app->game); return true;
    case ITEM_OPTIONS:
        app->page_under_options = app->page;
        app->page = PAGE_OPTIONS;
        mx_options_screen_open(app->options);
        return true;
    default:
        return app_open_wads(app, (const char *[]){app->freedoom[item - ITEM_FREEDOOM]}, 1, NULL, true) &&
               menus_show(app, PAGE_PLAY);
    }
}

static void update_options(App *app, MxRect screen, float seconds) {
    MxMenuEventType type = mx_options_screen_update(app->options, screen, mx_ui_scale(screen), seconds);
    if (type == MX_MENU_EVENT_TYPE_CHANGED) mx_soundboard_play(app->sounds, "switch", 1);
    if (type != MX_MENU_EVENT_TYPE_CANCELLED) return;
    if (mx_options_screen_has_failed_to_save(app->options)) app->notice = "The options could not be saved";
    app->page = app->page_under_options;
    mx_menu_select(app->menu, mx_menu_selected(app->menu));
}

bool menus_update(App *app, MxRect screen, float seconds) {
    app->page_seconds += seconds;
    if (is_result(app) && app->page_seconds < DEAF_SECONDS) return false;
    if (sets_off(app)) return menus_show(app, PAGE_PLAY);
    if (app->page == PAGE_OPTIONS) {
        update_options(app, screen, seconds);
        return false;
    }
    MxMenuEvent event =
        mx_menu_update(app->menu, mx_game_input_state(app->game), menu_area(app, screen), mx_ui_scale(screen), seconds);
    bool resumes = app->page == PAGE_PAUSE && app->play->outcome == OUTCOME_PLAYING &&
                   (event.type == MX_MENU_EVENT_TYPE_CANCELLED || mx_action_map_was_pressed(app->actions, "menu"));
    if ((resumes || event.type == MX_MENU_EVENT_TYPE_ACTIVATED) && !carry_out(app, resumes ? ITEM_RESUME : event.id)) {
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        mx_soundboard_play(app->sounds, "thud", 1);
        app->notice = "That level cannot be opened";
    }
    return false;
}

static const char *heading(const App *app) {
    switch (app->page) {
    case PAGE_TITLE: return "Temple at Dusk";
    case PAGE_FALLEN: return "You have fallen";
    case PAGE_ENDING: return "The lamp is lit";
    default: return play_title(app->play);
    }
}

// The story so far, and the tally of the level or, after the last, of the whole game.
static void draw_result(const App *app, MxRect screen, int scale) {
    MxUiTheme theme = mx_ui_theme_default();
    int width = mx_min_int(STORY_WIDTH * scale, screen.width), height = STORY_HEIGHT * scale;
    MxRect panel = {(screen.width - width) / 2, menu_area(app, screen).y - height, width, height};
    MxRect inside = mx_rect_inflate(panel, -MARGIN * scale, -MARGIN * scale);
    mx_ui_draw_panel(app->batch, &theme, panel, scale);
    hud_draw_label(app->batch, app->play->chapter->story, inside, MX_TEXT_ALIGN_CENTER, MX_COLOR_WHITE, scale);

    Tally tally = app->page == PAGE_ENDING ? app->progress.tally : play_tally(app->play);
    char text[128];
    snprintf(text, sizeof text, "Time %d:%02d      Keepers %d of %d      Secrets %d of %d", (int)tally.seconds / 60,
             (int)tally.seconds % 60, tally.kills, tally.enemies, tally.secrets_found, tally.secrets);
    hud_draw_label(app->batch, text, inside, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM, theme.accent, scale);
}

void menus_draw(const App *app, MxRect screen) {
    int scale = mx_ui_scale(screen);
    MxRectF all = {0, 0, (float)screen.width, (float)screen.height};
    if (app->page != PAGE_ENDING) mx_sprite_batch_draw_rectangle(app->batch, all, mx_fill(mx_color(4, 2, 12, 90)));
    if (app->page == PAGE_OPTIONS) {
        mx_options_screen_draw(app->options, app->batch, screen, scale);
        return;
    }
    MxRect top = {0, 0, screen.width, screen.height * (app->page == PAGE_ENDING ? 2 : 3) / 10};
    hud_draw_label(app->batch, heading(app), top, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE, HEADING_COLOR,
                   scale * HEADING_SCALE);
    if (app->play->is_exploring)
        hud_draw_label(app->batch, explorer_summary(app->play).string, top, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM,
                       HEADING_COLOR, scale);
    if (is_result(app)) draw_result(app, screen, scale);
    mx_menu_draw(app->menu, app->batch, menu_area(app, screen), scale);

    MxRect foot = mx_rect_inflate(screen, -MARGIN * scale, -MARGIN * scale);
    if (app->notice)
        hud_draw_label(app->batch, app->notice, foot, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM, MX_COLOR_ORANGE,
                       scale);
    else if (app->page == PAGE_TITLE || app->page == PAGE_PAUSE)
        hud_draw_controls(app, foot, scale);
}
