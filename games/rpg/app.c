#include "app.h"

enum {
    WINDOW_SCALE = 2,
    PANEL_CORNER = 8,
    MENU_WIDTH = 176,
    MENU_ROW_HEIGHT = 16
};

static const MxActionDesc ACTIONS[] = {
    {"up", "W, Up, Pad LeftThumbstickUp, Pad DPadUp"},
    {"down", "S, Down, Pad LeftThumbstickDown, Pad DPadDown"},
    {"left", "A, Left, Pad LeftThumbstickLeft, Pad DPadLeft"},
    {"right", "D, Right, Pad LeftThumbstickRight, Pad DPadRight"},
    {"use", "Space, Enter, E, Pad A"},
    {"attack", "J, X, Pad X"},
    {"heal", "Q, Pad RightShoulder"},
    {"bag", "I, Tab, Pad Y"},
    {"quests", "L, Pad LeftShoulder"},
    {"pause", "Escape, Pad Start"},
    {"back", "Pad B"}, // for the touch controls to press
};

static const MxActionAxisDesc AXES[] = {{"x", "left", "right"}, {"y", "up", "down"}};

// The pad's buttons work the menus as well as the hero.
static const MxTouchControlsDesc TOUCH_CONTROLS = {
    .up = "up",
    .down = "down",
    .left = "left",
    .right = "right",
    .buttons = {{"Use", "use"}, {"Strike", "attack"}, {"Heal", "heal"}, {"Back", "back"}},
    .shortcuts = {{"Bag", "bag"}, {"Log", "quests"}, {"Menu", "pause"}},
};

bool app_require(App *app, bool ok) {
    return ok || mx_game_fail(app->game);
}

void app_show_menu(App *app, const MxMenuItem *items, int count) {
    app_require(app, mx_menu_set_items(app->menu, items, count));
    mx_menu_select(app->menu, 0);
}

MxRect app_to_back_buffer(const App *app, MxRect area, int *scale) {
    MxVec2 corner = {(float)(area.x - app->screen.x), (float)(area.y - app->screen.y)};
    MxVec2 end = {corner.x + (float)area.width, corner.y + (float)area.height};
    corner = mx_virtual_resolution_to_back_buffer(app->resolution, corner);
    end = mx_virtual_resolution_to_back_buffer(app->resolution, end);
    // A menu has whole pixels to a unit. In a window too small for that, the area keeps its size about its middle.
    *scale = mx_max_int(mx_virtual_resolution_destination(app->resolution).width / app->screen.width, 1);
    int width = area.width * *scale, height = area.height * *scale;
    return mx_rect(((int)(corner.x + end.x) - width) / 2, ((int)(corner.y + end.y) - height) / 2, width, height);
}

MxMenuEvent app_run_menu(App *app, MxRect area, MxGameTime time) {
    int scale;
    area = app_to_back_buffer(app, area, &scale);
    MxMenuEvent event = mx_menu_update(app->menu, mx_game_input_state(app->game), area, scale, time.elapsed);
    if (event.type != MX_MENU_EVENT_TYPE_NONE) sounds_play(app, "select");
    return event;
}

static bool prepare_shaders(const App *app) {
    MxSpriteBatchDesc page = {.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP}, map = page;
    map.clamp_to_source = true; // as mx_tilemap_begin has it
    return mx_sprite_batch_prepare(app->batch, &page, app->icons) &&
           mx_sprite_batch_prepare(app->batch, &map, app->icons);
}

static bool load_pictures(App *app, MxDevice *device, MxContentManager *content) {
    app->theme = mx_ui_theme_default();
    app->theme.font = mx_device_default_font(device);
    app->theme.panel_texture = mx_content_load_texture(content, "art/panel");
    app->theme.panel_corner = PANEL_CORNER;
    app->theme.row_height = MENU_ROW_HEIGHT;
    app->theme.highlight = COLOR_SLATE;
    app->theme.track = COLOR_INK;
    app->theme.text = COLOR_PAPER;
    app->theme.selected_text = COLOR_YELLOW;
    app->theme.disabled_text = COLOR_STONE;
    app->theme.accent = COLOR_AMBER;
    app->icons = mx_content_load_texture(content, "art/icons");
    app->glow = mx_content_load_texture(content, "art/glow");
    app->batch = mx_sprite_batch_create(device);
    app->scene = mx_rpg_scene_create(content, app->adventure.data);
    app->resolution = mx_virtual_resolution_create(device, &(MxVirtualResolutionDesc){
                                                               .width = SCREEN_WIDTH,
                                                               .height = SCREEN_HEIGHT,
                                                               .scaling_mode = MX_SCALING_MODE_EXPAND,
                                                               .point_sampling = true,
                                                               .no_depth_buffer = true,
                                                           });
    return app->batch && app->scene && app->resolution && mx_texture_is_valid(app->theme.panel_texture) &&
           mx_texture_is_valid(app->icons) && mx_texture_is_valid(app->glow) && prepare_shaders(app);
}

static bool load(MxGame *game, void *user) {
    App *app = user;
    app->game = game;
    MxContentManager *content = mx_game_content(game);
    if (!adventure_create(&app->adventure, content, mx_game_seed(game)) ||
        !load_pictures(app, mx_game_device(game), content) || !sounds_load(app))
        return false;
    MxActionMapDesc actions = {
        .actions = ACTIONS, .action_count = MX_COUNT_OF(ACTIONS), .axes = AXES, .axis_count = MX_COUNT_OF(AXES)};
    app->actions = mx_action_map_create(mx_game_input_state(game), &actions);
    app->menu = mx_menu_create(&(MxMenuDesc){.theme = &app->theme, .width = MENU_WIDTH});
    app->saves = mx_storage_device_open_container(mx_game_storage(game), "saves");
    app->screens = mx_screen_stack_create(game);
    if (!app->actions || !app->menu || !app->saves || !app->screens) return false;
    MxTouchControlsDesc touch = TOUCH_CONTROLS;
    touch.actions = app->actions;
    app->touch = mx_touch_controls_create(game, &touch);
    app->options = settings_create(app);
    if (!app->touch || !app->options) return false;
    MxScreen title = title_screen(app);
    return mx_screen_stack_push(app->screens, &title);
}

static void fit_screen(App *app) {
    MxPoint size = mx_virtual_resolution_size(app->resolution);
    app->screen = mx_rect((SCREEN_WIDTH - size.x) / 2, (SCREEN_HEIGHT - size.y) / 2, size.x, size.y);
    MxVec2 below_shortcuts = {0, (float)mx_rect_bottom(mx_touch_controls_shortcut_bounds(app->touch))};
    app->clear_top = app->screen.y + (int)mx_virtual_resolution_to_virtual(app->resolution, below_shortcuts).y;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    app->clock += time.elapsed;
    fit_screen(app);
    mx_stats_overlay_update(&app->overlay, game);
    const MxTilemap *map = mx_rpg_world_map(app->adventure.world);
    mx_screen_stack_update(app->screens, time);
    if (mx_rpg_world_map(app->adventure.world) != map) mx_game_mark_unrepeatable(game); // it has been loaded
    sounds_update(app);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    fit_screen(app);
    if (!app_require(app, mx_virtual_resolution_begin(app->resolution))) return;
    mx_device_clear(mx_game_device(game), COLOR_INK);
    view_begin_screen(app);
    mx_screen_stack_draw(app->screens, time);
    mx_sprite_batch_end(app->batch);
    mx_virtual_resolution_end(app->resolution);
    mx_stats_overlay_draw(&app->overlay, game, app->batch);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    App *app = user;
    mx_json_write_string(json, "screen", mx_screen_stack_top(app->screens)->name);
    adventure_report(&app->adventure, json);
}

static void unload(MxGame *game, void *user) {
    App *app = user;
    mx_screen_stack_destroy(app->screens);
    mx_menu_destroy(app->menu);
    mx_action_map_destroy(app->actions);
    mx_virtual_resolution_destroy(app->resolution);
    mx_soundboard_destroy(app->sounds);
    mx_rpg_scene_destroy(app->scene);
    adventure_destroy(&app->adventure);
}

MxGameDesc app_describe(App *app) {
    return (MxGameDesc){
        .title = "The Last Ember",
        .description = "A top-down adventure. Arrows or WASD walk, Space talks or strikes, J strikes, Q heals,\n"
                       "I opens the bag, L the quest log, F11 fills the screen, and Escape pauses. A pad works too.",
        .portable_math = true,
        .user = app,
        .width = SCREEN_WIDTH * WINDOW_SCALE,
        .height = SCREEN_HEIGHT * WINDOW_SCALE,
        .allow_user_resizing = true,
        .fit_display = true,
        .full_screen_keys = true,
        .high_dpi = true,
        .mouse_visible = true,
        .device.no_depth_buffer = true,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
        .save_snapshot = app_snapshot,
        .restore_snapshot = app_snapshot,
        .time_travel = MX_IS_DEVELOPMENT_BUILD,
        .unload_content = unload,
    };
}
