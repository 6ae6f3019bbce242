// manx-retro: a small level of its own, and a way to walk through any Doom WAD.
#include "app.h"

#include <math.h>
#include <string.h>

#define FALLEN_SECONDS 1.5f // from dying to the menu

static MxRect screen_of(MxGame *game) {
    MxDevice *device = mx_game_device(game);
    return (MxRect){0, 0, mx_device_back_buffer_width(device), mx_device_back_buffer_height(device)};
}

static bool replace_play(App *app, Play *play) {
    if (!play) return false;
    play_destroy(app->play);
    app->play = play;
    app->view = VIEW_FIRST_PERSON;
    return true;
}

bool app_open_wads(App *app, MxGame *game, const char *const *paths, int count, const char *map, bool is_exploring) {
    MxWad *wad = mx_wad_load(paths, count);
    MxRetroArt *art = wad && mx_wad_find_map(wad, map) ? mx_retro_art_load(wad) : NULL;
    bool is_open = art && replace_play(app, play_create(wad, art, map, is_exploring, mx_game_seed(game)));
    mx_retro_art_destroy(is_open ? app->art : art);
    mx_wad_destroy(is_open ? app->wad : wad);
    if (!is_open) return false;
    app->wad = wad;
    app->art = art;
    return true;
}

bool app_open_temple(App *app, MxGame *game, const char *map) {
    char *path = mx_content_find_file(mx_game_content(game), "temple", (const char *[]){".wad", NULL});
    bool is_open = path && app_open_wads(app, game, (const char *[]){path}, 1, map, false);
    mx_free(path);
    return is_open;
}

bool app_open_map(App *app, MxGame *game, const char *map) {
    return replace_play(app, play_create(app->wad, app->art, map, true, mx_game_seed(game)));
}

// With a map's name alone, the WAD is whichever phase of Freedoom names its maps that way.
static bool open_first_level(App *app, MxGame *game, const char *const *paths, int count, const char *map) {
    app->has_begun = count > 0 || map;
    if (count > 0) return app_open_wads(app, game, paths, count, map, true);
    if (!map) return app_open_temple(app, game, NULL) && title_show(app);
    const char *freedoom = app->freedoom[map[0] != 'E' && map[0] != 'e'];
    if (!freedoom || mx_text_equals_ignore_case(mx_text(map), "temple")) return app_open_temple(app, game, map);
    return app_open_wads(app, game, &freedoom, 1, map, true);
}

typedef struct Arguments {
    const char **paths; // NULL when they are only being checked
    int path_count;
    const char *map;
} Arguments;

static bool read_arguments(MxGame *game, Arguments *arguments) {
    for (int i = 0; i < mx_game_argument_count(game); i++) {
        const char *argument = mx_game_argument(game, i);
        bool is_wad = strcmp(argument, "--wad") == 0, is_map = strcmp(argument, "--map") == 0;
        const char *value = is_wad || is_map ? mx_game_argument(game, ++i) : argument;
        if (!value) return mx_game_fail_usage(game, "%s needs a value", argument);
        if (!is_wad && !is_map && argument[0] == '-') return mx_game_fail_usage(game, "unknown option %s", argument);
        if (is_map)
            arguments->map = value;
        else if (arguments->paths)
            arguments->paths[arguments->path_count++] = value;
    }
    return true;
}

static bool check_arguments(MxGame *game, void *user) {
    return read_arguments(game, &(Arguments){0});
}

static bool follow_arguments(App *app, MxGame *game) {
    Arguments arguments = {.paths = mx_alloc((size_t)mx_game_argument_count(game), sizeof *arguments.paths)};
    bool is_open = arguments.paths && read_arguments(game, &arguments) &&
                   open_first_level(app, game, arguments.paths, arguments.path_count, arguments.map);
    mx_free(arguments.paths);
    return is_open;
}

static bool load(MxGame *game, void *user) {
    App *app = user;
    if (!title_create(app) || !follow_arguments(app, game)) return false;
    app->actions = controls_create(game);
    app->touch = app->actions ? controls_create_touch(game, app->actions) : NULL;
    app->renderer = mx_retro_renderer_create(NULL);
    app->screen = mx_retro_screen_create(mx_game_device(game));
    app->batch = mx_sprite_batch_create(mx_game_device(game));
    app->weapon = mx_content_load_texture(mx_game_content(game), "weapon");
    return app->touch && app->renderer && app->screen && app->batch && mx_texture_is_valid(app->weapon) &&
           sounds_load(app, mx_game_content(game));
}

static void unload(MxGame *game, void *user) {
    App *app = user;
    title_destroy(app);
    mx_action_map_destroy(app->actions);
    mx_retro_screen_destroy(app->screen);
    mx_retro_renderer_destroy(app->renderer);
    mx_soundboard_destroy(app->sounds);
    play_destroy(app->play);
    mx_retro_art_destroy(app->art);
    mx_wad_destroy(app->wad);
}

// An exit leads to the next map in the WAD, and a secret one to the map that Doom keeps for it.
static const char *next_map(const App *app) {
    const char *name = app->play->level->name;
    char secret[] = {'E', name[1], 'M', '9', '\0'};
    const char *wanted = name[0] == 'E' ? secret : strcmp(name, "MAP31") == 0 ? "MAP32" : "MAP31";
    const MxWadMap *map = app->play->took_secret_exit ? mx_wad_find_map(app->wad, wanted) : NULL;
    if (!map) map = mx_wad_map(app->wad, (int)(mx_wad_find_map(app->wad, name) - mx_wad_map(app->wad, 0)) + 1);
    return map ? map->name : NULL;
}

static bool update_play(App *app, MxGame *game, float seconds) {
    if (mx_action_map_was_pressed(app->actions, "menu")) return title_show(app);
    if (mx_action_map_was_pressed(app->actions, "view")) app->view = (app->view + 1) % VIEW_COUNT;
    Intent intent = controls_read(app->actions, seconds);
    if (!play_update(app->play, &intent, seconds)) return false;
    sounds_play(app);
    if (app->play->outcome == OUTCOME_LOST && app->play->since_hurt > FALLEN_SECONDS) return title_show(app);
    if (app->play->outcome != OUTCOME_WON) return true;
    const char *next = app->play->is_exploring ? next_map(app) : NULL;
    if (next && app_open_map(app, game, next)) return true;
    if (next) mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
    return title_show(app);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_stats_overlay_update(&app->stats, game);
    bool plays = !app->is_in_menu || title_update(app, game, screen_of(game), time.elapsed);
    if (plays && !update_play(app, game, time.elapsed)) mx_game_fail(game);
    mx_soundboard_update(app->sounds);
    if (mx_game_mouse(game)->is_relative == app->is_in_menu)
        mx_mouse_set_relative(mx_game_input(game), !app->is_in_menu);
    mx_touch_controls_set_enabled(app->touch, !app->is_in_menu);
}

static void pause_when_away(MxGame *game, void *user) {
    App *app = user;
    if (!app->is_in_menu && !title_show(app)) mx_game_fail(game);
}

static bool draw_view(App *app, MxRect screen) {
    if (!mx_retro_renderer_resize(app->renderer, screen.width, screen.height)) return false;
    MxRetroScene scene = mx_retro_world_scene(app->play->world);
    MxRetroCamera camera = play_camera(app->play);
    const MxRetroFrame *frame = mx_retro_renderer_draw(app->renderer, &scene, &camera);
    if (frame) app->undrawn_pixels = frame->undrawn_pixels;
    return mx_retro_screen_draw(app->screen, frame, NULL);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxRect screen = screen_of(game);
    app->undrawn_pixels = 0;
    if (app->view != VIEW_FIRST_PERSON)
        mx_device_clear(mx_game_device(game), mx_color_from_rgb(16, 14, 30));
    else if (!draw_view(app, screen))
        mx_game_fail(game);
    mx_sprite_batch_begin(app->batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    if (app->view != VIEW_FIRST_PERSON) map_view_draw(app->batch, app->play, screen, app->view == VIEW_TURNING_MAP);
    if (app->is_in_menu)
        title_draw(app, screen);
    else
        hud_draw(app, screen);
    mx_sprite_batch_end(app->batch);
    mx_stats_overlay_draw(&app->stats, game, app->batch);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    static const char *const outcomes[] = {"playing", "won", "lost"}, *const views[] = {"first-person", "world",
                                                                                        "player"};
    const App *app = user;
    const MxRetroActorState *player = play_player(app->play);
    mx_json_write_string(json, "map", app->play->level->name);
    mx_json_write_floats(json, "position", (float[]){player->position.x, player->position.y, player->position.z}, 3);
    mx_json_write_double(json, "angle",
                         fmod(round(mx_to_degrees(mx_wrap_angle(player->angle)) * 1000.0) + 360000, 360000) / 1000);
    mx_json_write_int(json, "undrawn_pixels", app->undrawn_pixels);
    mx_json_write_string(json, "view", views[app->view]);
    mx_json_write_bool(json, "in_menu", app->is_in_menu);
    mx_json_write_string(json, "outcome", outcomes[app->play->outcome]);
    mx_json_write_float(json, "health", app->play->health);
    mx_json_write_int(json, "charges", app->play->charges);
    mx_json_write_int(json, "keys", player->keys);
    mx_json_write_int(json, "enemies_alive", enemies_alive(app->play));
}

int main(int argc, char **argv) {
    App app = {0};
    MxGameDesc desc = {
        .title = "Temple at Dusk",
        .description = "A Doom-style level, and a way to explore any WAD.\n"
                       "WASD walks, Shift runs, the mouse or the arrows look, the left button or Control fires,\n"
                       "E or Space uses, Tab cycles the maps, and Escape opens the menu.",
        .usage = "[--wad FILE]... [--map NAME]",
        .width = 1280,
        .height = 720,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &app,
        .check_arguments = check_arguments,
        .load_content = load,
        .update = update,
        .draw = draw,
        .deactivated = pause_when_away,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
