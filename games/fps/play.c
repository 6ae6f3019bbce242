// The screen on which the game is played, and the way from one level to the next.
#include <math.h>
#include <stdio.h>

#include "app.h"
#include "controls.h"

static const char FIRST_LEVEL[] = "levels/dock", TITLE_MUSIC[] = "title";
static const float DYING_SECONDS = 1.2f;
static const float LEAST_STARTING_HEALTH = 60; // so that no save is a hopeless one
static const float RUMBLE_SECONDS = 0.12f;

// The title screen's view, from the first level's start: radians, and seconds for a sweep there and back.
static const float BACKDROP_PITCH = -0.27f, BACKDROP_SWEEP = -0.08f, BACKDROP_PERIOD = 50;

static void finish_level(App *app) {
    const World *world = app->world;
    Progress *progress = &app->progress;
    progress->kills += world->kills;
    progress->seconds += world->time;
    if (!world->level->next) {
        if (!app_play_music(app, TITLE_MUSIC)) mx_game_fail(app->game);
        app->has_skipped_ending = false;
        menu_show(app, PAGE_VICTORY);
        return;
    }
    progress->loadout = world->player.loadout;
    progress->loadout.health = mx_max(progress->loadout.health, LEAST_STARTING_HEALTH);
    snprintf(progress->level, sizeof progress->level, "%s", world->level->levels.items[world->level->next].name);
    if (!app->uses_own_level && !progress_save(app->storage, progress)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
        app->notice = "Your progress could not be saved";
    }
    menu_show(app, PAGE_COMPLETE);
}

static void activated(MxGame *game, void *user) {
    App *app = user;
    app->is_trigger_blocked = true;
    mx_touch_controls_set_enabled(app->touch, true);
    mx_mouse_set_relative(mx_game_input(game), true);
}

static void deactivated(MxGame *game, void *user) {
    const App *app = user;
    mx_touch_controls_set_enabled(app->touch, false);
    mx_mouse_set_relative(mx_game_input(game), false);
    mx_game_pad_set_vibration(mx_game_input(game), MX_PLAYER_INDEX_ONE, 0, 0);
}

void play_step(App *app, Command command, float seconds) {
    world_step(app->world, command, seconds);
    feedback_update(app->feedback, app->world, command.turn, seconds);
    sounds_play(app->sounds, app->world, 0);
    lessons_update(&app->lessons, app->world, command, seconds);
    app->time += seconds;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    Command command = controls_read(app->actions, mx_options_screen_options(app->options), time.elapsed);
    app->is_trigger_blocked &= command.fire && !mx_action_map_was_pressed(app->actions, "fire");
    command.fire &= !app->is_trigger_blocked;

    play_step(app, command, time.elapsed);
    mx_game_pad_set_vibration(mx_game_input(game), MX_PLAYER_INDEX_ONE, app->feedback->shake,
                              feedback_pulse(app->feedback, EVENT_FIRE, RUMBLE_SECONDS) / 2);

    if (app->world->outcome == OUTCOME_WON) {
        finish_level(app);
    } else if (app->world->outcome == OUTCOME_LOST) {
        if (app->feedback->since[EVENT_DEATH] > DYING_SECONDS) menu_show(app, PAGE_DEATH);
    } else if (mx_action_map_was_pressed(app->actions, "pause")) {
        play_pause(app);
    }
}

bool play_is_active(const App *app) {
    const MxScreen *top = mx_screen_stack_top(app->screens);
    return top && top->update == update;
}

void play_pause(App *app) {
    if (play_is_active(app) && app->world->outcome == OUTCOME_PLAYING) menu_show(app, PAGE_PAUSE);
    if (deathmatch_is_active(app) && app->match.plan.kind == MATCH_LOCAL) menu_show(app, PAGE_MATCH_PAUSE);
}

static bool load_scenery(App *app, const Level *level) {
    if (app->scenery && app->scenery->level == level) return true;
    Scenery *scenery = scenery_load(mx_game_content(app->game), level);
    if (!scenery) return false;
    scenery_destroy(app->scenery);
    app->scenery = scenery;
    return true;
}

bool play_open(App *app, const char *name, WorldKey key) {
    const Level *level = level_load(mx_game_content(app->game), name);
    if (!level || !load_scenery(app, level)) return false;
    World *world = worlds_start(&app->worlds, level, key);
    if (!world) return mx_error_set_at(name, 0, "%s", mx_error());
    app->world = world;
    feedback_reset(app->feedback, world, 0);
    mx_game_reset_elapsed_time(app->game);
    return true;
}

static bool open_level(App *app, const char *name, Loadout loadout) {
    if (!play_open(app, name, (WorldKey){1, loadout.difficulty, mx_game_seed(app->game)})) return false;
    app->world->player.loadout = loadout;
    return true;
}

bool play_level_music(App *app) {
    const Level *level = app->world->level;
    AssetName song = level->songs.items[level->music];
    return app_play_music(app, song.name) || mx_error_set_at(song.file, song.line, "%s", mx_error());
}

void play_level(App *app) {
    const char *name = app->progress.level[0] || !app->uses_own_level ? app->progress.level : app->own_level;
    if (!open_level(app, name, app->progress.loadout) || !play_level_music(app)) {
        mx_game_fail(app->game);
        return;
    }
    app->is_backdrop = false;
    app->notice = NULL;
    MxScreen screen = {"play", app, .activated = activated, .deactivated = deactivated, .update = update};
    mx_screen_stack_reset(app->screens, &screen);
}

void play_new_game(App *app) {
    app->progress = (Progress){.loadout = FIRST_LOADOUT};
    app->progress.loadout.difficulty = (DifficultyId)app->difficulty;
    app->lessons = (Lessons){0};
    if (!app->uses_own_level) snprintf(app->progress.level, sizeof app->progress.level, "%s", FIRST_LEVEL);
    play_level(app);
}

void play_show_title(App *app) {
    match_close(&app->match);
    app->plan.kind = MATCH_NONE;
    if (!open_level(app, FIRST_LEVEL, FIRST_LOADOUT) || !app_play_music(app, TITLE_MUSIC)) {
        mx_game_fail(app->game);
        return;
    }
    app->is_backdrop = true;
    app->uses_own_level = false;
    MxScreen screen = menu_screen(app, PAGE_TITLE);
    mx_screen_stack_reset(app->screens, &screen);
}

// A change of graphics waits until the options are closed, since it may take a second or two.
bool play_prepare(App *app) {
    if (!load_scenery(app, app->world->level)) return false; // a snapshot may have brought back another level
    MxSceneQuality quality =
        app->page == PAGE_OPTIONS && app->renderer.scene ? app->renderer.quality : options_quality(app);
    if (renderer_is_ready(&app->renderer, app->scenery, quality)) return true;
    bool ok = renderer_prepare(&app->renderer, app->scenery, quality);
    mx_game_reset_elapsed_time(app->game);
    return ok;
}

void play_draw(App *app) {
    if (!play_prepare(app)) {
        mx_game_fail(app->game);
        return;
    }
    const World *world = app->world;
    if (play_is_active(app)) minimap_render(&app->hud, app->batch, world, &world->player);

    MxFirstPersonCamera camera = world->escape_time > 0 ? escape_camera(world) : player_aim(&world->player);
    camera.lens.field_of_view = mx_to_radians(app->field_of_view);
    if (app->is_backdrop) {
        mx_first_person_camera_turn(&camera, mx_math_sin(app->time * MX_TWO_PI / BACKDROP_PERIOD) * BACKDROP_SWEEP,
                                    BACKDROP_PITCH);
    }
    Frame frame = {
        .world = world,
        .scenery = app->scenery,
        .feedback = app->feedback,
        .view = renderer_view(camera, world, app->feedback, mx_device_viewport(mx_game_device(app->game))),
        .time = app->time,
        .shows_weapon = !app->is_backdrop && world->outcome == OUTCOME_PLAYING,
    };
    renderer_draw(&app->renderer, &frame);
    if (!play_is_active(app)) return;
    Prompt prompt = lesson_prompt(lessons_current(&app->lessons, world), app->actions, mx_game_input_state(app->game),
                                  mx_touch_controls_is_visible(app->touch));
    hud_draw(&app->hud, app->batch, world, app->feedback, prompt.text, mx_touch_controls_shortcut_bounds(app->touch));
}
