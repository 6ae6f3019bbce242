// The screens that are a menu: title, pause, options, save slots, defeat and ending.
#include "app.h"

#include <stdio.h>
#include <string.h>

#define DIM 0.55f
#define TITLE_SWAY 70.0f // pixels
#define TITLE_SWAY_RATE 0.15

static const MxRect WHOLE = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
static const MxRect LOWER = {0, SCREEN_HEIGHT / 2, SCREEN_WIDTH, SCREEN_HEIGHT / 2 - LINE_HEIGHT};
static const MxRect FOOT = {0, SCREEN_HEIGHT - 4 * LINE_HEIGHT, SCREEN_WIDTH, 4 * LINE_HEIGHT};

typedef enum Command {
    COMMAND_BACK,
    COMMAND_NEW_GAME,
    COMMAND_CONTINUE,
    COMMAND_REVIVE,
    COMMAND_BAG,
    COMMAND_QUESTS,
    COMMAND_SAVE,
    COMMAND_LOAD,
    COMMAND_OPTIONS,
    COMMAND_TITLE,
    COMMAND_QUIT,
    COMMAND_FIRST_SLOT
} Command;

static bool is_on_top(const App *app, const char *name) {
    return strcmp(mx_screen_stack_top(app->screens)->name, name) == 0;
}

static void draw_hint(App *app, const char *hint) {
    MxRect line = {0, mx_rect_bottom(app->screen) - 3, SCREEN_WIDTH, 0};
    hud_text(app, hint, line, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM, COLOR_PAPER);
}

static void draw_controls(App *app) {
    if (mx_touch_controls_is_visible(app->touch)) return;
    char text[12 * sizeof(MxBindingName)];
    snprintf(text, sizeof text, "%s %s %s %s walk   %s talks   %s strikes   %s heals   %s bag   %s quests",
             hud_key(app, "up").string, hud_key(app, "left").string, hud_key(app, "down").string,
             hud_key(app, "right").string, hud_key(app, "use").string, hud_key(app, "attack").string,
             hud_key(app, "heal").string, hud_key(app, "bag").string, hud_key(app, "quests").string);
    draw_hint(app, text);
}

static void draw_overlay(App *app, const char *heading) {
    hud_dim(app, DIM);
    hud_heading(app, heading, LINE_HEIGHT + 4, 2);
    mx_menu_draw(app->menu, app->batch, WHOLE, 1);
}

// Options

static void show_options(MxGame *game, void *user) {
    App *app = user;
    mx_options_screen_open(app->options);
    mx_touch_controls_set_enabled(app->touch, false);
}

static void hide_options(MxGame *game, void *user) {
    mx_touch_controls_set_enabled(((App *)user)->touch, true);
}

static void update_options(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    int scale;
    MxRect area = app_to_back_buffer(app, WHOLE, &scale);
    MxMenuEventType type = mx_options_screen_update(app->options, area, scale, time.elapsed);
    if (type != MX_MENU_EVENT_TYPE_NONE) sounds_play(app, "select");
    if (type == MX_MENU_EVENT_TYPE_CANCELLED) mx_screen_stack_pop(app->screens);
}

static void draw_options(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    hud_dim(app, DIM);
    mx_options_screen_draw(app->options, app->batch, WHOLE, 1);
    if (mx_options_screen_has_failed_to_save(app->options)) draw_hint(app, "The options could not be saved.");
}

// Save slots

static void list_slots(App *app) {
    MxMenuItem items[SAVE_SLOTS + 1] = {[SAVE_SLOTS] = {.label = "Back"}};
    for (int i = 0; i < SAVE_SLOTS; i++) {
        MxSaveStatus status;
        MxSaveData *save = slot_read(app, i, &status);
        const char *absence = status == MX_SAVE_STATUS_MISSING ? "Empty"
                              : status == MX_SAVE_STATUS_NEWER ? "From a newer version"
                                                               : "Damaged";
        int seconds =
            (int)mx_math_fmin_double(mx_math_fmax_double(mx_save_data_double(save, "seconds", 0), 0), INT32_MAX);
        char *label = app->row_texts[i], *detail = app->row_texts[SAVE_SLOTS + i];
        snprintf(label, MX_RPG_NAME_SIZE, "%d  %s", i + 1, mx_save_data_string(save, "place", absence));
        snprintf(detail, MX_RPG_NAME_SIZE, save ? "%d:%02d" : " ", seconds / 60, seconds % 60);
        items[i] = (MxMenuItem){
            .label = label, .detail = detail, .id = COMMAND_FIRST_SLOT + i, .is_disabled = !save && !app->is_saving};
        mx_save_data_destroy(save);
    }
    app_show_menu(app, items, MX_COUNT_OF(items));
}

static void show_slots(MxGame *game, void *user) {
    App *app = user;
    app->message[0] = '\0';
    list_slots(app);
}

static void play(App *app) {
    MxScreen screen = play_screen(app);
    mx_screen_stack_reset(app->screens, &screen);
}

static void use_slot(App *app, int slot) {
    bool ok = app->is_saving ? slot_save(app, slot) : slot_load(app, slot);
    snprintf(app->message, sizeof app->message, "%s",
             ok               ? "Saved."
             : app->is_saving ? "That could not be saved."
                              : "That could not be loaded.");
    sounds_play(app, ok ? "item" : "refuse");
    if (ok && !app->is_saving) {
        play(app);
    } else {
        list_slots(app);
        mx_menu_select(app->menu, slot);
    }
}

static void continue_game(App *app) {
    int slot = slot_latest(app);
    if (slot != NO_SLOT && slot_load(app, slot)) {
        play(app);
        return;
    }
    snprintf(app->message, sizeof app->message, "That could not be loaded.");
    sounds_play(app, "refuse");
}

static void draw_slots(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    draw_overlay(app, app->is_saving ? "Save" : "Load");
    draw_hint(app, app->message);
}

// What the buttons do

static void update_overlay(MxGame *game, MxGameTime time, void *user);

static void obey(App *app, int command) {
    MxScreen next = {.user = app, .is_overlay = true};
    switch (command) {
    case COMMAND_BACK: mx_screen_stack_pop(app->screens); return;
    case COMMAND_QUIT: mx_game_exit(app->game); return;
    case COMMAND_CONTINUE: continue_game(app); return;
    case COMMAND_NEW_GAME:
    case COMMAND_REVIVE:
        if (app_require(app, (command == COMMAND_REVIVE ? adventure_revive : adventure_start)(&app->adventure)))
            play(app);
        return;
    case COMMAND_TITLE:
        next = title_screen(app);
        if (app_require(app, adventure_start(&app->adventure))) mx_screen_stack_reset(app->screens, &next);
        return;
    case COMMAND_BAG: next = bag_screen(app); break;
    case COMMAND_QUESTS: next = quest_screen(app); break;
    case COMMAND_OPTIONS:
        next = (MxScreen){"options", app, true, show_options, hide_options, update_options, draw_options};
        break;
    case COMMAND_SAVE:
    case COMMAND_LOAD:
        app->is_saving = command == COMMAND_SAVE;
        next = (MxScreen){"slots", app, true, show_slots, .update = update_overlay, .draw = draw_slots};
        break;
    default: use_slot(app, command - COMMAND_FIRST_SLOT); return;
    }
    mx_screen_stack_push(app->screens, &next);
}

static void update_overlay(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxMenuEvent event = app_run_menu(app, WHOLE, time);
    if (event.type == MX_MENU_EVENT_TYPE_ACTIVATED) {
        obey(app, event.id);
    } else if (event.type == MX_MENU_EVENT_TYPE_CANCELLED || mx_action_map_was_pressed(app->actions, "pause")) {
        obey(app, COMMAND_BACK);
    }
}

// For the screens at the bottom of the stack, which cannot be left by going back.
static void update_base(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    if (!is_on_top(app, "defeat"))
        app_require(
            app, mx_rpg_world_update(app->adventure.world, mx_vec2(0, 0), is_on_top(app, "title") ? time.elapsed : 0));
    MxMenuEvent event = app_run_menu(app, is_on_top(app, "ending") ? FOOT : LOWER, time);
    if (event.type == MX_MENU_EVENT_TYPE_ACTIVATED) obey(app, event.id);
}

// Pause

static void show_pause(MxGame *game, void *user) {
    static const MxMenuItem ITEMS[] = {
        {.label = "Resume", .id = COMMAND_BACK},         {.label = "Bag", .id = COMMAND_BAG},
        {.label = "Quest log", .id = COMMAND_QUESTS},    {.label = "Save", .id = COMMAND_SAVE},
        {.label = "Load", .id = COMMAND_LOAD},           {.label = "Options", .id = COMMAND_OPTIONS},
        {.label = "Quit to title", .id = COMMAND_TITLE},
    };
    app_show_menu(user, ITEMS, MX_COUNT_OF(ITEMS));
}

static void draw_pause(MxGame *game, MxGameTime time, void *user) {
    if (!is_on_top(user, "pause")) return;
    draw_overlay(user, "Paused");
    draw_controls(user);
}

MxScreen pause_screen(App *app) {
    return (MxScreen){"pause", app, true, show_pause, .update = update_overlay, .draw = draw_pause};
}

// Title

static void show_title(MxGame *game, void *user) {
    static const MxMenuItem NEW_GAME = {.label = "New game", .id = COMMAND_NEW_GAME},
                            CONTINUE = {.label = "Continue", .id = COMMAND_CONTINUE},
                            LOAD = {.label = "Load", .id = COMMAND_LOAD},
                            OPTIONS = {.label = "Options", .id = COMMAND_OPTIONS},
                            QUIT = {.label = "Quit", .id = COMMAND_QUIT};
    const MxMenuItem first_time[] = {NEW_GAME, LOAD, OPTIONS, QUIT},
                     later[] = {CONTINUE, LOAD, NEW_GAME, OPTIONS, QUIT};
    App *app = user;
    app->message[0] = '\0';
    if (slot_latest(app) == NO_SLOT)
        app_show_menu(app, first_time, MX_COUNT_OF(first_time));
    else
        app_show_menu(app, later, MX_COUNT_OF(later));
}

static void draw_title(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxVec2 focus = adventure_hero(&app->adventure)->position;
    view_draw(app, mx_vec2(focus.x + TITLE_SWAY * (float)mx_math_sin_double(app->clock * TITLE_SWAY_RATE),
                           focus.y - SCREEN_HEIGHT / 3.0f));
    if (!is_on_top(app, "title")) return;
    hud_dim(app, DIM / 2);
    hud_heading(app, "The Last Ember", 3 * LINE_HEIGHT, 4);
    mx_menu_draw(app->menu, app->batch, LOWER, 1);
    if (*app->message)
        draw_hint(app, app->message);
    else
        draw_controls(app);
}

MxScreen title_screen(App *app) {
    return (MxScreen){"title", app, false, show_title, .update = update_base, .draw = draw_title};
}

// Defeat

static void show_defeat(MxGame *game, void *user) {
    static const MxMenuItem ITEMS[] = {
        {.label = "Wake in the village", .id = COMMAND_REVIVE},
        {.label = "Load", .id = COMMAND_LOAD},
        {.label = "Quit to title", .id = COMMAND_TITLE},
    };
    App *app = user;
    app->adventure.shake_left = 0;
    app_show_menu(app, ITEMS, MX_COUNT_OF(ITEMS));
}

static void draw_defeat(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    view_draw(app, adventure_hero(&app->adventure)->position);
    if (!is_on_top(app, "defeat")) return;
    hud_dim(app, DIM);
    hud_heading(app, "The cold takes you", 4 * LINE_HEIGHT, 3);
    mx_menu_draw(app->menu, app->batch, LOWER, 1);
    draw_hint(app, "Waking in the village costs half of your gold.");
}

MxScreen defeat_screen(App *app) {
    return (MxScreen){"defeat", app, false, show_defeat, .update = update_base, .draw = draw_defeat};
}

// Ending

static void show_ending(MxGame *game, void *user) {
    app_show_menu(user, &(MxMenuItem){.label = "The End", .id = COMMAND_TITLE}, 1);
}

static void draw_ending(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    const MxRpgRecord *ending = app->adventure.ending;
    MxRect story = {2 * LINE_HEIGHT, FOOT.y - 5 * LINE_HEIGHT + LINE_HEIGHT / 2, SCREEN_WIDTH - 4 * LINE_HEIGHT,
                    5 * LINE_HEIGHT};
    view_draw(app, adventure_hero(&app->adventure)->position);
    hud_heading(app, mx_rpg_record_string(ending, "title", ""), LINE_HEIGHT / 2, 2);
    hud_panel(app, story);
    hud_text(app, mx_rpg_record_string(ending, "text", ""), mx_rect_inflate(story, -LINE_HEIGHT, 0),
             MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE, COLOR_PAPER);
    mx_menu_draw(app->menu, app->batch, FOOT, 1);
}

MxScreen ending_screen(App *app) {
    return (MxScreen){"ending", app, false, show_ending, .update = update_base, .draw = draw_ending};
}
