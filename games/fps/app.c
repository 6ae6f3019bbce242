#include "app.h"

#include <stdio.h>

#include "controls.h"

static const float CROSS_FADE_SECONDS = 1;

bool app_play_music(App *app, const char *name) {
    MxMediaPlayer *player = mx_game_media_player(app->game);
    if (!name) {
        mx_media_player_fade_out(player, CROSS_FADE_SECONDS);
        return true;
    }
    char path[256];
    snprintf(path, sizeof path, "music/%s", name);
    MxSong song = mx_content_load_song(mx_game_content(app->game), path);
    if (!song.id) return false;
    if (song.id == mx_media_queue_active_song(player).id && mx_media_player_state(player) == MX_MEDIA_STATE_PLAYING)
        return true;
    mx_media_player_set_repeating(player, true);
    return mx_media_player_cross_fade(player, song, CROSS_FADE_SECONDS);
}

static bool fit_screen(App *app) {
    MxRect screen = mx_viewport_bounds(mx_device_viewport(mx_game_device(app->game)));
    if (mx_rect_equals(screen, app->hud.screen)) return true;
    return hud_fit(&app->hud, mx_game_content(app->game), screen, 1) && hud_prepare(&app->hud, app->batch) &&
           menu_fit(app);
}

static bool check_arguments(MxGame *game, void *user) {
    App *app = user;
    app->game = game;
    return flags_read(app);
}

static bool load_content(MxGame *game, void *user) {
    App *app = user;
    MxContentManager *content = mx_game_content(game);
    MxAudioDevice *audio = mx_game_audio(game);
    app->actions = controls_create(mx_game_input_state(game));
    app->storage = mx_storage_device_open_container(mx_game_storage(game), "saves");
    app->screens = mx_screen_stack_create(game);
    app->batch = mx_sprite_batch_create(mx_game_device(game));
    app->logo = mx_content_load_texture_with(content, "textures/title", &(MxTextureOptions){.mipmaps = true});
    app->sounds = audio ? sounds_create(content, audio) : NULL;
    if (!app->sounds || !app->actions || !app->storage || !app->screens || !app->batch || !app->logo.id ||
        !renderer_load(&app->renderer, content) || !options_create(app) || !fit_screen(app)) {
        return false;
    }
    for (int i = 0; i < WORLD_MAX_PLAYERS; i++) {
        if (!feedback_load(&app->feedback[i], content)) return false;
    }
    app->touch = controls_create_touch(game, app->actions);
    if (!app->touch) return false;
    app->difficulty = DIFFICULTY_NORMAL;
    app->setup.bots = 1;
    if (app->plan.kind) return deathmatch_open_from_flags(app);
    if (app->own_level) {
        play_new_game(app);
    } else {
        play_show_title(app);
    }
    return mx_screen_stack_count(app->screens) > 0;
}

static void unload_content(MxGame *game, void *user) {
    App *app = user;
    match_close(&app->match);
    seats_unload(&app->seats);
    mx_menu_destroy(app->menu);
    mx_menu_destroy(app->match_button);
    mx_screen_stack_destroy(app->screens);
    mx_options_screen_destroy(app->options);
    mx_action_map_destroy(app->actions);
    mx_soundboard_destroy(app->sounds);
    renderer_unload(&app->renderer);
    for (int i = 0; i < WORLD_MAX_PLAYERS; i++) feedback_unload(&app->feedback[i]);
    scenery_destroy(app->scenery);
    worlds_unload(&app->worlds);
    mx_free(app->own_level);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    if (!fit_screen(app)) {
        mx_game_fail(game);
        return;
    }
    bool was_shared = match_is_shared(&app->match);
    mx_screen_stack_update(app->screens, time);
    if (was_shared || match_is_shared(&app->match)) mx_game_forget_history(game);
    mx_soundboard_update(app->sounds);
    mx_stats_overlay_update(&app->overlay, game);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    if (app->match.world) {
        deathmatch_draw(app);
    } else {
        play_draw(app);
    }
    mx_screen_stack_draw(app->screens, time);
    mx_stats_overlay_draw(&app->overlay, game, app->batch);
}

static void deactivated(MxGame *game, void *user) {
    play_pause(user);
}

static void exiting(MxGame *game, void *user) {
    if (!deathmatch_finish(user)) mx_game_fail(game);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    static const char *const OUTCOMES[] = {"playing", "won", "lost"};
    static const char *const LESSONS[LESSON_COUNT + 1] = {"look", "move", "fire", "door", "map", "weapons", "none"};
    App *app = user;
    if (!deathmatch_finish(app)) mx_game_fail(game);
    const World *world = app->world;
    const Player *player = &world->player;
    bool has_more_levels = world->outcome == OUTCOME_WON && world->level->next;
    MxVec3 feet = player_position(player);
    mx_json_write_string(json, "outcome", OUTCOMES[has_more_levels ? OUTCOME_PLAYING : world->outcome]);
    mx_json_write_string(json, "screen", mx_screen_stack_top(app->screens)->name);
    mx_json_write_string(json, "level", world->level->title);
    mx_json_write_floats(json, "position", (float[]){feet.x, feet.y, feet.z}, 3);
    mx_json_write_float(json, "yaw", player->camera.yaw);
    mx_json_write_float(json, "pitch", player->camera.pitch);
    mx_json_write_float(json, "health", player->loadout.health);
    mx_json_write_string(json, "weapon", WEAPONS[player->loadout.weapon].name);
    mx_json_write_int(json, "ammo", player->loadout.ammo[player->loadout.weapon]);
    mx_json_write_int(json, "enemies_alive", world->enemy_count - world->kills);
    mx_json_write_string(json, "difficulty", DIFFICULTY_NAMES[player->loadout.difficulty]);
    mx_json_write_string(json, "lesson", LESSONS[lessons_current(&app->lessons, world)]);
    if (app->match.world) deathmatch_write_state(app, json);
}

MxGameDesc app_desc(App *app) {
    return (MxGameDesc){
        .title = "Ringfall",
        .description =
            "A first-person shooter. Mouse: look and fire. WASD: move. Space: jump. Shift: sprint.\n"
            "1, 2, 3 or the wheel: weapons. Escape: pause. F3: frame times. F11: full screen. A pad works too.\n"
            "LEVEL is a level file, or a name such as levels/foundry, to play at once without saving.\n"
            "A deathmatch for 2 to 4 starts when --players N have joined. Without --host or --join they share the "
            "screen.\n"
            "--bots N of this machine's players are bots. --delay N is the Updates before an input takes effect.",
        .usage = FLAGS_HELP,
        .portable_math = true,
        .user = app,
        .width = 896,
        .height = 504,
        .device = {.usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS}, // one view stays while the next is drawn
        .fit_display = true,
        .full_screen_keys = true,
        .allow_user_resizing = true,
        .mouse_visible = true,
        .check_arguments = check_arguments,
        .load_content = load_content,
        .unload_content = unload_content,
        .update = update,
        .draw = draw,
        .deactivated = deactivated,
        .save_snapshot = app_snapshot,
        .restore_snapshot = app_snapshot,
        .time_travel = MX_IS_DEVELOPMENT_BUILD,
        .exiting = exiting,
        .write_state = write_state,
    };
}
