// The screen on which a deathmatch is played, from its lobby to its end.
#include <inttypes.h>
#include <stdio.h>

#include <manx/platform.h>

#include "../app.h"

static const char ARENA[] = "levels/arena";
static const double NAP_SECONDS = 0.001, SETTLE_SECONDS = 10;
static const double LOBBY_SECONDS = 120; // that a headless host waits for its players
static const double SEARCH_SECONDS = 20; // that a guest tries for, since the host may still be loading
static const float RUMBLE_SECONDS = 0.12f;

static const char *arena(const App *app) {
    return app->uses_own_level ? app->own_level : ARENA;
}

static int human_count(const Match *match) {
    return match->replay ? 0 : match->local_count - match->plan.bots;
}

int deathmatch_view_count(const App *app) {
    const Match *match = &app->match;
    if (!match->world) return 1;
    return human_count(match) ? human_count(match) : match->local_count;
}

static void activated(MxGame *game, void *user) {
    App *app = user;
    app->is_trigger_blocked = true;
    mx_touch_controls_set_enabled(app->touch, true);
    mx_mouse_set_relative(mx_game_input(game), human_count(&app->match) > 0);
    if (!seats_bind(&app->seats, app->actions)) mx_game_fail(game);
}

static void deactivated(MxGame *game, void *user) {
    const App *app = user;
    mx_touch_controls_set_enabled(app->touch, false);
    mx_mouse_set_relative(mx_game_input(game), false);
    for (int pad = 0; pad < MX_GAME_PAD_COUNT; pad++)
        mx_game_pad_set_vibration(mx_game_input(game), (MxPlayerIndex)pad, 0, 0);
}

// With no window to keep alive, it waits. Each Update is then one step, so --frames and --input mean the same on every
// machine.
static bool step_world(App *app, const Command *commands) {
    Match *match = &app->match;
    int steps = app->world->steps;
    bool ok = match_update(match, commands);
    while (ok && match->session && mx_game_is_headless(app->game) && app->world->steps == steps) {
        mx_clock_sleep(NAP_SECONDS);
        ok = match_update(match, &(Command){0});
    }
    return ok;
}

static void check_agreement(App *app) {
    if (app->notice || !match_has_diverged(&app->match)) return;
    if (mx_game_is_headless(app->game)) {
        mx_game_fail(app->game);
    } else {
        app->notice = "This match is out of step";
    }
}

void deathmatch_step(App *app, const Command *commands, float seconds) {
    if (!step_world(app, commands)) {
        mx_game_fail(app->game);
        return;
    }
    for (int i = 0; i < deathmatch_view_count(app); i++) {
        feedback_update(&app->feedback[i], app->world, commands[i].turn, seconds);
        sounds_play(app->sounds, app->world, app->feedback[i].viewer);
    }
    app->time += seconds;
    check_agreement(app);
    if (match_is_over(&app->match)) mx_game_exit(app->game);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    Command commands[WORLD_MAX_PLAYERS] = {0};
    bool pauses = mx_action_map_was_pressed(app->actions, "pause");
    for (int i = 0; i < human_count(&app->match); i++) {
        seats_select(&app->seats, mx_game_input_state(game), app->first_pad, i);
        commands[i] = controls_read(app->seats.actions, mx_options_screen_options(app->options), time.elapsed);
        pauses |= mx_action_map_was_pressed(app->seats.actions, "pause");
        if (app->first_pad + i < 0) continue;
        mx_game_pad_set_vibration(mx_game_input(game), (MxPlayerIndex)(app->first_pad + i), app->feedback[i].shake,
                                  feedback_pulse(&app->feedback[i], EVENT_FIRE, RUMBLE_SECONDS) / 2);
    }
    app->is_trigger_blocked &= commands[0].fire && !mx_action_map_was_pressed(app->actions, "fire");
    commands[0].fire &= !app->is_trigger_blocked;
    deathmatch_step(app, commands, time.elapsed);
    if (pauses) menu_show(app, PAGE_MATCH_PAUSE);
}

bool deathmatch_is_active(const App *app) {
    const MxScreen *top = mx_screen_stack_top(app->screens);
    return top && top->update == update;
}

static bool begin(App *app) {
    Match *match = &app->match;
    if (!play_open(app, arena(app), (WorldKey){.players = match->info.player_count, .seed = match->info.seed}) ||
        !match_begin(match, app->world)) {
        return false;
    }
    for (int i = 0; i < deathmatch_view_count(app); i++)
        feedback_reset(&app->feedback[i], app->world, match->first_local + i);
    app->first_pad = seats_first_pad(mx_game_input_state(app->game), human_count(match));
    app->is_backdrop = false;
    MxScreen screen = {"match", app, .activated = activated, .deactivated = deactivated, .update = update};
    mx_screen_stack_reset(app->screens, &screen);
    return play_level_music(app);
}

static bool is_still_searching(const App *app) {
    const MxNetworkSession *session = app->match.session;
    return session && mx_network_session_end_reason(session) == MX_NETWORK_SESSION_END_REASON_SESSION_NOT_FOUND &&
           mx_clock_now() < app->lobby_opened + SEARCH_SECONDS;
}

bool deathmatch_gather(App *app) {
    Lobby lobby = match_gather(&app->match);
    if (lobby != LOBBY_FAILED) return lobby == LOBBY_WAITING || begin(app);
    if (!is_still_searching(app)) return false;
    MatchPlan plan = app->match.plan;
    match_close(&app->match);
    return match_open(&app->match, &plan, app->world->level, mx_game_seed(app->game));
}

bool deathmatch_open(App *app, MatchPlan plan) {
    bool is_online = plan.kind == MATCH_HOST || plan.kind == MATCH_JOIN;
    plan.game = app->game;
    plan.desync_folder = mx_storage_device_root(mx_game_storage(app->game));
    app->notice = NULL;
    app->is_backdrop = true;
    // Light is baked first: a machine that stopped for that later would be dropped.
    int players = plan.kind == MATCH_LOCAL || plan.kind == MATCH_HOST ? plan.players : 2;
    if (!play_open(app, arena(app), (WorldKey){.players = players, .seed = mx_game_seed(app->game)}) ||
        (is_online && !play_prepare(app)) ||
        !match_open(&app->match, &plan, app->world->level, mx_game_seed(app->game))) {
        return false;
    }
    app->lobby_opened = mx_clock_now();
    if (!is_online) return deathmatch_gather(app);
    menu_show(app, PAGE_LOBBY);
    return true;
}

bool deathmatch_open_from_flags(App *app) {
    if (!deathmatch_open(app, app->plan)) return false;
    if (app->plan.kind == MATCH_HOST) {
        printf("Hosting on port %d\n", mx_network_session_port(app->match.session));
        fflush(stdout);
    }
    while (mx_game_is_headless(app->game) && !app->match.world) {
        if (mx_clock_now() > app->lobby_opened + LOBBY_SECONDS)
            return mx_error_set("not all of the players had joined after %d seconds", (int)LOBBY_SECONDS);
        if (!deathmatch_gather(app)) return false;
        mx_clock_sleep(NAP_SECONDS);
    }
    return true;
}

bool deathmatch_finish(App *app) {
    Match *match = &app->match;
    if (!match->rollback || match->replay) return true;
    double end = mx_clock_now() + SETTLE_SECONDS;
    while (match->session && mx_game_is_headless(app->game) && !mx_rollback_status(match->rollback).settled) {
        if (mx_clock_now() > end) return mx_error_set("the other players' last Updates did not arrive");
        if (!mx_rollback_poll(match->rollback)) return false;
        mx_clock_sleep(NAP_SECONDS);
    }
    return !match->plan.recording || mx_rollback_save_recording(match->rollback, match->plan.recording);
}

void deathmatch_write_state(const App *app, MxJsonWriter *json) {
    const World *world = app->world;
    char checksum[24];
    snprintf(checksum, sizeof checksum, "%016" PRIx64, world_checksum(world));
    mx_json_write_int(json, "steps", world->steps);
    mx_json_write_string(json, "checksum", checksum);
    mx_json_begin_array(json, "players");
    for (const Player *player = world->players; player < world->players + world->player_count; player++) {
        MxVec3 feet = player_position(player);
        mx_json_begin_object(json, NULL);
        mx_json_write_floats(json, "position", (float[]){feet.x, feet.y, feet.z}, 3);
        mx_json_write_float(json, "yaw", player->camera.yaw);
        mx_json_write_float(json, "health", player->loadout.health);
        mx_json_write_int(json, "frags", player->frags);
        mx_json_write_int(json, "deaths", player->deaths);
        mx_json_write_int(json, "rounds_won", player->rounds_won);
        mx_json_write_bool(json, "has_left", player->has_left);
        mx_json_end(json);
    }
    mx_json_end(json);
}
