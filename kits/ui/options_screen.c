// The options screen's two pages, and what its options do.
#include "options_screen.h"

#include "menu.h"

#include <manx/audio/sound_effect.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

static const float DEFAULT_EFFECTS_VOLUME = 0.8f, DEFAULT_MUSIC_VOLUME = 0.5f;
static const float MIN_SENSITIVITY = 0.2f, MAX_SENSITIVITY = 3, SENSITIVITY_STEP = 0.1f;
// A slider that is dragged changes in every Update, and is saved once it has rested for this long.
static const float SAVE_DELAY_SECONDS = 0.5f;

enum {
    PAGE_WIDTH = 320,
    BUTTONS_A_PAGE = 2
};

enum {
    BUTTON_DONE,
    BUTTON_CONTROLS,
    BUTTON_RESTORE
};

static void save(MxOptionsScreen *screen) {
    if (!screen->is_unsaved) return;
    screen->is_unsaved = false;
    screen->has_failed_to_save = !mxi_options_save(screen);
    if (screen->has_failed_to_save) mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
}

static void apply_volumes(const MxOptionsScreen *screen) {
    mx_sound_effect_set_master_volume(mx_game_audio(screen->game), screen->options.effects_volume);
    mx_media_player_set_volume(mx_game_media_player(screen->game), screen->options.music_volume);
}

static void apply(MxOptionsScreen *screen) {
    MxOptions *options = &screen->options;
    MxWindow *window = mx_game_window(screen->game);
    apply_volumes(screen);
    if (mx_window_is_vsync(window) != options->vsync) mx_window_set_vsync(window, options->vsync);
    if (mx_window_is_full_screen(window) != options->full_screen &&
        !mx_window_set_full_screen(window, options->full_screen)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
        options->full_screen = !options->full_screen;
    }
}

static void follow_window(MxOptionsScreen *screen) {
    bool full_screen = mx_window_is_full_screen(mx_game_window(screen->game));
    if (full_screen == screen->options.full_screen) return;
    screen->options.full_screen = full_screen;
    screen->is_unsaved = true;
    screen->until_save = 0;
}

static void update_component(MxGame *game, MxGameTime time, void *user) {
    (void)game;
    MxOptionsScreen *screen = user;
    follow_window(screen);
    screen->until_save -= time.elapsed;
    if (screen->until_save <= 0) save(screen);
}

static void unload(MxGame *game, void *user) {
    (void)game;
    MxOptionsScreen *screen = user;
    mx_menu_destroy(screen->first_page);
    mx_menu_destroy(screen->controls_page);
    mx_free(screen);
}

static void add_toggle(MxOptionsScreen *screen, const char *key, const char *label, bool *is_on) {
    screen->items[screen->item_count++] = (MxOptionsItem){key, {MX_MENU_ITEM_TYPE_TOGGLE, label, .is_on = is_on}};
}

static void add_volume(MxOptionsScreen *screen, const char *key, const char *label, float *volume) {
    screen->items[screen->item_count++] =
        (MxOptionsItem){key, {MX_MENU_ITEM_TYPE_SLIDER, label, .value = volume, .max = 1, .is_percentage = true}};
}

static void list_items(MxOptionsScreen *screen, const MxOptionsScreenDesc *desc) {
    MxOptions *options = &screen->options;
    if (desc->has_look) {
        screen->items[screen->item_count++] =
            (MxOptionsItem){"sensitivity",
                            {MX_MENU_ITEM_TYPE_SLIDER, "Sensitivity", .value = &options->sensitivity,
                             .min = MIN_SENSITIVITY, .max = MAX_SENSITIVITY, .step = SENSITIVITY_STEP}};
        add_toggle(screen, "invert", "Invert look", &options->invert);
    }
    if (!desc->no_music) add_volume(screen, "music_volume", "Music volume", &options->music_volume);
    add_volume(screen, "effects_volume", "Effects volume", &options->effects_volume);
    add_toggle(screen, "full_screen", "Full screen", &options->full_screen);
    add_toggle(screen, "vsync", "Vertical sync", &options->vsync);
    for (int i = 0; i < desc->item_count; i++) screen->items[screen->item_count++] = desc->items[i];
}

static MxMenu *create_first_page(const MxOptionsScreen *screen, const MxOptionsScreenDesc *desc) {
    MxMenuItem rows[MXI_OPTIONS_MAX_ITEMS + BUTTONS_A_PAGE];
    int count = 0;
    for (; count < screen->item_count; count++) rows[count] = screen->items[count].item;
    if (desc->binding_count > 0) rows[count++] = (MxMenuItem){.label = "Controls", .id = BUTTON_CONTROLS};
    rows[count++] = (MxMenuItem){.label = "Done", .id = BUTTON_DONE};
    return mx_menu_create(&(MxMenuDesc){"Options", rows, count, NULL, desc->theme, PAGE_WIDTH});
}

static MxMenu *create_controls_page(const MxOptionsScreenDesc *desc) {
    MxMenuItem rows[MX_OPTIONS_SCREEN_MAX_BINDINGS + BUTTONS_A_PAGE];
    int count = 0;
    for (; count < desc->binding_count; count++) {
        const MxOptionsBinding *binding = &desc->bindings[count];
        rows[count] = (MxMenuItem){MX_MENU_ITEM_TYPE_BINDING, binding->label, .action = binding->action};
    }
    rows[count++] = (MxMenuItem){.label = "Restore defaults", .id = BUTTON_RESTORE};
    rows[count++] = (MxMenuItem){.label = "Done", .id = BUTTON_DONE};
    return mx_menu_create(&(MxMenuDesc){"Controls", rows, count, desc->actions, desc->theme, PAGE_WIDTH});
}

static bool check_list(const void *list, int count, int most, const char *name) {
    return (count >= 0 && count <= most && (count == 0 || list)) ||
           mx_error_misuse("an options screen needs a count from 0 to %d that matches its %s", most, name);
}

static bool check_desc(const MxOptionsScreenDesc *desc) {
    if (!check_list(desc->items, desc->item_count, MX_OPTIONS_SCREEN_MAX_ITEMS, "items") ||
        !check_list(desc->bindings, desc->binding_count, MX_OPTIONS_SCREEN_MAX_BINDINGS, "bindings"))
        return false;
    for (int i = 0; i < desc->item_count; i++) {
        MxMenuItemType type = desc->items[i].item.type;
        bool has_value =
            type == MX_MENU_ITEM_TYPE_TOGGLE || type == MX_MENU_ITEM_TYPE_SLIDER || type == MX_MENU_ITEM_TYPE_CHOICE;
        if (!desc->items[i].key || !has_value)
            return mx_error_misuse("item %d of an options screen must be a toggle, slider or choice, with a key", i);
    }
    return true;
}

MxOptionsScreen *mx_options_screen_create(MxGame *game, const MxOptionsScreenDesc *desc) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(desc) || !check_desc(desc) || !mx_game_audio(game)) return NULL;
    MxOptionsScreen *screen = mx_alloc(1, sizeof *screen);
    if (!screen) return NULL;
    const MxWindow *window = mx_game_window(game);
    *screen = (MxOptionsScreen){
        .game = game,
        .container = desc->container,
        .path = desc->path ? desc->path : "settings.json",
        .format = desc->format ? *desc->format : (MxSaveFormat){.is_editable = true},
        .actions = desc->actions,
        .options = {mx_window_is_full_screen(window), mx_window_is_vsync(window), DEFAULT_EFFECTS_VOLUME,
                    DEFAULT_MUSIC_VOLUME, .sensitivity = 1},
    };
    list_items(screen, desc);
    screen->page = screen->first_page = create_first_page(screen, desc);
    screen->controls_page = screen->page ? create_controls_page(desc) : NULL;
    if (screen->controls_page) {
        screen->component = mx_game_component_create(
            game, &(MxGameComponentDesc){.user = screen, .update = update_component, .unload_content = unload});
    }
    if (!screen->component) {
        unload(game, screen);
        return NULL;
    }
    mxi_options_load(screen);
    apply(screen);
    return screen;
}

void mx_options_screen_destroy(MxOptionsScreen *screen) {
    if (screen) mx_game_component_destroy(screen->component);
}

MxOptions mx_options_screen_options(const MxOptionsScreen *screen) {
    return MX_NOT_NULL(screen) ? screen->options : (MxOptions){0};
}

bool mx_options_screen_has_failed_to_save(const MxOptionsScreen *screen) {
    return MX_NOT_NULL(screen) && screen->has_failed_to_save;
}

bool mx_options_screen_set_theme(MxOptionsScreen *screen, const MxUiTheme *theme) {
    if (!MX_NOT_NULL(screen) || !MX_NOT_NULL(theme) || !mxi_menu_check_theme(theme)) return false;
    screen->first_page->theme = screen->controls_page->theme = *theme;
    return true;
}

void mx_options_screen_open(MxOptionsScreen *screen) {
    if (!MX_NOT_NULL(screen)) return;
    screen->page = screen->first_page;
    mx_menu_select(screen->page, 0);
}

static MxMenuEventType note_change(MxOptionsScreen *screen) {
    apply(screen);
    screen->is_unsaved = true;
    screen->until_save = SAVE_DELAY_SECONDS;
    return MX_MENU_EVENT_TYPE_CHANGED;
}

static MxMenuEventType press(MxOptionsScreen *screen, int button) {
    if (button == BUTTON_RESTORE) {
        mx_action_map_reset(screen->actions);
        return note_change(screen);
    }
    save(screen);
    if (button == BUTTON_DONE && screen->page == screen->first_page) return MX_MENU_EVENT_TYPE_CANCELLED;
    screen->page = button == BUTTON_CONTROLS ? screen->controls_page : screen->first_page;
    mx_menu_select(screen->page, button == BUTTON_CONTROLS ? 0 : mx_menu_selected(screen->page));
    return MX_MENU_EVENT_TYPE_ACTIVATED;
}

MxMenuEventType mx_options_screen_update(MxOptionsScreen *screen, MxRect area, int scale, float elapsed) {
    if (!MX_NOT_NULL(screen)) return MX_MENU_EVENT_TYPE_NONE;
    follow_window(screen);
    MxMenuEvent event = mx_menu_update(screen->page, mx_game_input_state(screen->game), area, scale, elapsed);
    switch (event.type) {
    case MX_MENU_EVENT_TYPE_CHANGED: return note_change(screen);
    case MX_MENU_EVENT_TYPE_ACTIVATED: return press(screen, event.id);
    case MX_MENU_EVENT_TYPE_CANCELLED: return press(screen, BUTTON_DONE);
    default: return event.type;
    }
}

void mx_options_screen_draw(const MxOptionsScreen *screen, MxSpriteBatch *batch, MxRect area, int scale) {
    if (MX_NOT_NULL(screen)) mx_menu_draw(screen->page, batch, area, scale);
}

static void describe_value(MxOptionsScreen *screen, const MxOptionsItem *option, MxSnapshot *snapshot) {
    const MxMenuItem *item = &option->item;
    if (item->type == MX_MENU_ITEM_TYPE_SLIDER) {
        mx_snapshot_field(snapshot, option->key, item->value, sizeof *item->value);
    } else if (item->type == MX_MENU_ITEM_TYPE_CHOICE) {
        mx_snapshot_field(snapshot, option->key, item->choice, sizeof *item->choice);
    } else if (item->is_on != &screen->options.full_screen && item->is_on != &screen->options.vsync) {
        mx_snapshot_field(snapshot, option->key, item->is_on, sizeof *item->is_on);
    }
}

bool mx_options_screen_snapshot(MxOptionsScreen *screen, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(screen) || !MX_NOT_NULL(snapshot)) return false;
    MxOptions before = screen->options;
    for (int i = 0; i < screen->item_count; i++) describe_value(screen, &screen->items[i], snapshot);
    if (screen->options.effects_volume != before.effects_volume || screen->options.music_volume != before.music_volume)
        apply_volumes(screen);
    if (screen->actions) mx_action_map_snapshot(screen->actions, snapshot);
    bool shows_controls = screen->page == screen->controls_page;
    mx_snapshot_field(snapshot, "options screen's page", &shows_controls, sizeof shows_controls);
    screen->page = shows_controls ? screen->controls_page : screen->first_page;
    MX_SNAPSHOT_FIELD(snapshot, screen->is_unsaved);
    MX_SNAPSHOT_FIELD(snapshot, screen->until_save);
    return mx_menu_snapshot(screen->first_page, snapshot) && mx_menu_snapshot(screen->controls_page, snapshot);
}
