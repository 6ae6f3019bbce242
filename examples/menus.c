// A title screen, a game and an options screen, on the ui kit. The controls can be rebound, and settings are saved.
#include <manx/manx.h>
#include <manx/ui.h>

#include <math.h>

enum {
    PLAY = 1,
    OPTIONS,
    QUIT,
    BACK,
    STAR_COUNT = 160
};

static const MxActionDesc ACTIONS[] = {
    {"up", "W, Up, Pad LeftThumbstickUp"},
    {"down", "S, Down, Pad LeftThumbstickDown"},
    {"left", "A, Left, Pad LeftThumbstickLeft"},
    {"right", "D, Right, Pad LeftThumbstickRight"},
    {"pause", "Escape, Pad Start"},
};
static const MxActionAxisDesc AXES[] = {{"x", "left", "right"}, {"y", "up", "down"}};
static const char *const PAINT_NAMES[] = {"Gold", "Coral", "Aqua"};
static const MxColor PAINTS[] = {{255, 200, 70, 255}, {255, 120, 100, 255}, {90, 230, 220, 255}};
static const MxSaveFormat SETTINGS_FORMAT = {.version = 1, .is_editable = true};

typedef struct {
    MxSpriteBatch *sprites;
    MxActionMap *actions;
    MxStorageContainer *storage;
    MxScreenStack *screens;
    MxScreen title, play, options;
    MxMenu *title_menu, *options_menu;
    MxStatsOverlay overlay;
    MxVec2 ship;
    float speed;
    bool stars;
    int paint;
} App;

static MxRect screen_bounds(MxGame *game) {
    return mx_viewport_bounds(mx_device_viewport(mx_game_device(game)));
}

static MxMenuEvent update_menu(MxGame *game, MxMenu *menu, MxGameTime time) {
    MxRect screen = screen_bounds(game);
    return mx_menu_update(menu, mx_game_input_state(game), screen, mx_ui_scale(screen), time.elapsed);
}

static void load_settings(App *app) {
    MxSaveData *data = mx_storage_container_load(app->storage, "settings.json", &SETTINGS_FORMAT, NULL);
    app->speed = mx_save_data_float(data, "speed", 300);
    app->stars = mx_save_data_bool(data, "stars", true);
    app->paint = mx_clamp_int(mx_save_data_int(data, "paint", 0), 0, MX_COUNT_OF(PAINTS) - 1);
    const char *bindings = mx_save_data_string(data, "bindings", NULL);
    if (bindings && !mx_action_map_load(app->actions, bindings, "bindings"))
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    mx_save_data_destroy(data);
}

static void save_settings(MxGame *game, void *user) {
    App *app = user;
    MxSaveData *data = mx_save_data_create();
    char *bindings = mx_action_map_save(app->actions);
    mx_save_data_set_float(data, "speed", app->speed);
    mx_save_data_set_bool(data, "stars", app->stars);
    mx_save_data_set_int(data, "paint", app->paint);
    mx_save_data_set_string(data, "bindings", bindings);
    if (!mx_storage_container_save(app->storage, "settings.json", &SETTINGS_FORMAT, data)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    }
    mx_free(bindings);
    mx_save_data_destroy(data);
}

static void update_title(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxMenuEvent event = update_menu(game, app->title_menu, time);
    if (event.type != MX_MENU_EVENT_TYPE_ACTIVATED) return;
    if (event.id == PLAY) mx_screen_stack_push(app->screens, &app->play);
    if (event.id == OPTIONS) mx_screen_stack_push(app->screens, &app->options);
    if (event.id == QUIT) mx_game_exit(game);
}

static void draw_title(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_menu_draw(app->title_menu, app->sprites, screen_bounds(game), mx_ui_scale(screen_bounds(game)));
}

static void update_play(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxVec2 direction = mx_action_map_vector(app->actions, "x", "y");
    app->ship = mx_vec2_add_scaled(app->ship, direction, app->speed * time.elapsed);
    app->ship = mx_vec2_clamp(app->ship, mx_vec2(20, 20), mx_vec2(780, 580));
    if (mx_action_map_was_pressed(app->actions, "pause")) mx_screen_stack_pop(app->screens);
}

static void draw_play(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    float x = app->ship.x, y = app->ship.y, flame = 20 + 4 * mx_math_sin((float)time.total * 30);
    const MxVec2 hull[] = {{x, y - 22}, {x + 17, y + 18}, {x, y + 9}, {x - 17, y + 18}};
    mx_sprite_batch_draw_triangle(app->sprites, mx_vec2(x - 6, y + 9), mx_vec2(x + 6, y + 9), mx_vec2(x, y + 6 + flame),
                                  MX_COLOR_ORANGE_RED, 0);
    mx_sprite_batch_draw_polygon(app->sprites, hull, MX_COUNT_OF(hull), mx_fill(PAINTS[app->paint]));
    mx_sprite_batch_draw_text(app->sprites, mx_device_default_font(mx_game_device(game)),
                              mx_text("Escape: menu    F3: frame times"), mx_vec2(12, 568), MX_COLOR_SILVER, 2);
}

static void update_options(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxMenuEvent event = update_menu(game, app->options_menu, time);
    if (event.type == MX_MENU_EVENT_TYPE_CANCELLED ||
        (event.type == MX_MENU_EVENT_TYPE_ACTIVATED && event.id == BACK)) {
        mx_screen_stack_pop(app->screens);
    }
}

static void draw_options(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_menu_draw(app->options_menu, app->sprites, screen_bounds(game), mx_ui_scale(screen_bounds(game)));
}

static bool create_menus(App *app) {
    const MxMenuItem title[] = {
        {.label = "Play", .id = PLAY}, {.label = "Options", .id = OPTIONS}, {.label = "Quit", .id = QUIT}};
    const MxMenuItem options[] = {
        {MX_MENU_ITEM_TYPE_SLIDER, "Speed", .value = &app->speed, .min = 100, .max = 500},
        {MX_MENU_ITEM_TYPE_TOGGLE, "Stars", .is_on = &app->stars},
        {MX_MENU_ITEM_TYPE_CHOICE, "Paint", .choice = &app->paint, .choices = PAINT_NAMES, .choice_count = 3},
        {MX_MENU_ITEM_TYPE_BINDING, "Up", .action = "up"},
        {MX_MENU_ITEM_TYPE_BINDING, "Down", .action = "down"},
        {MX_MENU_ITEM_TYPE_BINDING, "Left", .action = "left"},
        {MX_MENU_ITEM_TYPE_BINDING, "Right", .action = "right"},
        {MX_MENU_ITEM_TYPE_BUTTON, "Back", .id = BACK},
    };
    app->title_menu = mx_menu_create(&(MxMenuDesc){"Star Drifter", title, .item_count = MX_COUNT_OF(title)});
    app->options_menu =
        mx_menu_create(&(MxMenuDesc){"Options", options, MX_COUNT_OF(options), .actions = app->actions});
    return app->title_menu && app->options_menu;
}

static bool load(MxGame *game, void *user) {
    App *app = user;
    MxActionMapDesc controls = {ACTIONS, MX_COUNT_OF(ACTIONS), AXES, MX_COUNT_OF(AXES), MX_PLAYER_INDEX_ONE};
    app->actions = mx_action_map_create(mx_game_input_state(game), &controls);
    app->sprites = mx_sprite_batch_create(mx_game_device(game));
    app->storage = mx_storage_device_open_container(mx_game_storage(game), "settings");
    app->screens = mx_screen_stack_create(game);
    if (!app->actions || !app->sprites || !app->storage || !app->screens || !create_menus(app)) return false;
    load_settings(app);
    app->title = (MxScreen){"title", app, .update = update_title, .draw = draw_title};
    app->play = (MxScreen){"play", app, .update = update_play, .draw = draw_play};
    app->options =
        (MxScreen){"options", app, .deactivated = save_settings, .update = update_options, .draw = draw_options};
    return mx_screen_stack_push(app->screens, &app->title);
}

static void unload(MxGame *game, void *user) {
    App *app = user;
    mx_screen_stack_destroy(app->screens);
    mx_menu_destroy(app->title_menu);
    mx_menu_destroy(app->options_menu);
    mx_action_map_destroy(app->actions);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_screen_stack_update(app->screens, time);
    mx_stats_overlay_update(&app->overlay, game);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_device_clear(mx_game_device(game), mx_color(22, 20, 48, 255));
    mx_sprite_batch_begin(app->sprites, NULL);
    MxRandom random = mx_random(1);
    for (int i = 0; app->stars && i < STAR_COUNT; i++) {
        float nearness = mx_random_float(&random, 0.3f, 1), x = mx_random_float(&random, 0, 800);
        float y = fmodf(mx_random_float(&random, 0, 600) + (float)time.total * 90 * nearness, 600);
        mx_sprite_batch_draw_rectangle(app->sprites, mx_rectf(x, y, 2, 2 + 3 * nearness),
                                       mx_fill(mx_color_multiply(MX_COLOR_LAVENDER, nearness)));
    }
    mx_screen_stack_draw(app->screens, time);
    mx_sprite_batch_end(app->sprites);
    mx_stats_overlay_draw(&app->overlay, game, app->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    App *app = user;
    mx_json_write_string(json, "screen", mx_screen_stack_top(app->screens)->name);
    mx_json_write_floats(json, "position", (float[]){app->ship.x, app->ship.y}, 2);
}

int main(int argc, char **argv) {
    App app = {.ship = {400, 400}};
    MxGameDesc desc = {
        .title = "Manx menus",
        .description = "Menus by mouse, keyboard or pad. F3 shows frame times.",
        .portable_math = true,
        .user = &app,
        .width = 800,
        .height = 600,
        .keep_back_buffer_size = true,
        .mouse_visible = true,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
