// The game's callbacks.
#include "app.h"

#include <math.h>

#define FALLEN_SECONDS 1.5f // from dying to the menu

static MxRect screen_of(MxGame *game) {
    MxDevice *device = mx_game_device(game);
    return (MxRect){0, 0, mx_device_back_buffer_width(device), mx_device_back_buffer_height(device)};
}

static bool load(MxGame *game, void *user) {
    App *app = user;
    app->game = game;
    app->storage = mx_storage_device_open_container(mx_game_storage(game), "saves");
    if (!app->storage || !menus_create(app) || !controls_create(app) || !sounds_load(app, mx_game_content(game)) ||
        !app_follow_arguments(app))
        return false;
    app->renderer = mx_retro_renderer_create(NULL);
    app->screen = mx_retro_screen_create(mx_game_device(game));
    app->batch = mx_sprite_batch_create(mx_game_device(game));
    app->weapon = mx_content_load_texture(mx_game_content(game), "weapon");
    MxSpriteBatchDesc crisp = {.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP};
    return app->renderer && app->screen && app->batch && mx_texture_is_valid(app->weapon) &&
           mx_sprite_batch_prepare(app->batch, &crisp, app->weapon);
}

static void unload(MxGame *game, void *user) {
    App *app = user;
    menus_destroy(app);
    mx_action_map_destroy(app->actions);
    mx_retro_screen_destroy(app->screen);
    mx_retro_renderer_destroy(app->renderer);
    mx_soundboard_destroy(app->sounds);
    play_destroy(app->play);
    mx_retro_art_destroy(app->art);
    mx_wad_destroy(app->wad);
}

static bool update_play(App *app, float seconds) {
    if (mx_action_map_was_pressed(app->actions, "menu") && app->play->outcome == OUTCOME_PLAYING)
        return menus_show(app, PAGE_PAUSE);
    if (mx_action_map_was_pressed(app->actions, "view")) app->view = (app->view + 1) % VIEW_COUNT;
    Intent intent = controls_read(app, seconds);
    if (!play_update(app->play, &intent, seconds)) return false;
    sounds_play(app);
    if (app->play->outcome == OUTCOME_PLAYING) return true;
    app->view = VIEW_FIRST_PERSON;
    if (app->play->outcome == OUTCOME_LOST)
        return app->play->since_hurt < FALLEN_SECONDS || menus_show(app, PAGE_FALLEN);
    return app->play->is_exploring ? explorer_go_on(app) : campaign_finish_level(app);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    mx_stats_overlay_update(&app->stats, game);
    bool ok = app->page != PAGE_ENDING || play_update(app->play, &(Intent){0}, time.elapsed); // the lamp burns on
    ok = ok && explorer_watch_files(app, time.elapsed);
    bool plays = app->page == PAGE_PLAY || menus_update(app, screen_of(game), time.elapsed);
    if (!ok || (plays && !update_play(app, time.elapsed)) || !sounds_update(app)) mx_game_fail(game);
    bool is_playing = app->page == PAGE_PLAY;
    if (mx_game_mouse(game)->is_relative != is_playing) mx_mouse_set_relative(mx_game_input(game), is_playing);
    mx_touch_controls_set_enabled(app->touch, is_playing);
}

static void pause_when_away(MxGame *game, void *user) {
    App *app = user;
    if (app->page == PAGE_PLAY && app->play->outcome == OUTCOME_PLAYING && !menus_show(app, PAGE_PAUSE))
        mx_game_fail(game);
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
    if (app->page != PAGE_PLAY)
        menus_draw(app, screen);
    else
        hud_draw(app, screen);
    mx_sprite_batch_end(app->batch);
    mx_stats_overlay_draw(&app->stats, game, app->batch);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    static const char *const outcomes[] = {"playing", "won", "lost"}, *const views[] = {"first-person", "world",
                                                                                        "player"};
    static const char *const pages[PAGE_COUNT] = {"play", "title", "pause", "options", "fallen", "cleared", "ending"};
    const App *app = user;
    const MxRetroActorState *player = play_player(app->play);
    mx_json_write_string(json, "map", app->play->level->name);
    mx_json_write_floats(json, "position", (float[]){player->position.x, player->position.y, player->position.z}, 3);
    mx_json_write_double(json, "angle",
                         fmod(round(mx_to_degrees(mx_wrap_angle(player->angle)) * 1000.0) + 360000, 360000) / 1000);
    mx_json_write_int(json, "undrawn_pixels", app->undrawn_pixels);
    mx_json_write_string(json, "view", views[app->view]);
    mx_json_write_bool(json, "in_menu", app->page != PAGE_PLAY);
    mx_json_write_string(json, "screen", pages[app->page]);
    mx_json_write_string(json, "outcome", outcomes[app->page == PAGE_CLEARED ? OUTCOME_PLAYING : app->play->outcome]);
    mx_json_write_float(json, "health", app->play->health);
    mx_json_write_int(json, "charges", app->play->charges);
    mx_json_write_int(json, "keys", player->keys);
    mx_json_write_int(json, "enemies_alive", enemies_alive(app->play));
    mx_json_write_int(json, "secrets_found", app->play->secrets_found);
}

MxGameDesc app_describe(App *app) {
    return (MxGameDesc){
        .title = "Temple at Dusk",
        .description = "A Doom-style game of three levels, and a way to explore any WAD.\n"
                       "WASD walks, Shift runs, the mouse or the arrows look, the left button or Control fires,\n"
                       "E or Space uses, Tab cycles the maps, F11 fills the screen, and Escape opens the menu.\n"
                       "In a WAD, K defeats the bosses, and a map that an editor saves is reloaded.",
        .usage = "[--wad FILE]... [--map NAME]",
        .width = 1280,
        .height = 720,
        .allow_user_resizing = true,
        .fit_display = true,
        .full_screen_keys = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = app,
        .check_arguments = app_check_arguments,
        .load_content = load,
        .update = update,
        .draw = draw,
        .deactivated = pause_when_away,
        .unload_content = unload,
        .write_state = write_state,
        .save_snapshot = app_snapshot,
        .restore_snapshot = app_snapshot,
        .time_travel = MX_IS_DEVELOPMENT_BUILD,
    };
}
