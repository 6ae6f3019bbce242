// All that Ringfall's Updates change, for going back in time.
#include <stddef.h>

#include "app.h"

static bool check_match(const App *app, MxSnapshot *snapshot) {
    bool is_shared = match_is_shared(&app->match), was_shared = is_shared;
    MX_SNAPSHOT_FIELD(snapshot, was_shared);
    if (!mx_snapshot_is_restoring(snapshot) || !(is_shared || was_shared)) return true;
    mx_error_set("a match that is on a network, recorded or replayed cannot go back in time");
    return mx_snapshot_fail(snapshot);
}

static void describe_match(App *app, MxSnapshot *snapshot) {
    Match *match = &app->match;
    mx_snapshot_reference(snapshot, "match->world", &match->world, NULL, NULL);
    MX_SNAPSHOT_FIELD(snapshot, match->plan.kind);
    if (!match->world) return;
    MX_SNAPSHOT_FIELD(snapshot, match->plan.bots);
    MX_SNAPSHOT_FIELD(snapshot, match->local_count);
    MX_SNAPSHOT_FIELD(snapshot, match->bots);
    MX_SNAPSHOT_FIELD(snapshot, app->first_pad);
}

// A menu is made anew for each page, so the page's is made before its state is put back.
static void describe_menus(App *app, MxSnapshot *snapshot) {
    Page page = app->page;
    bool has_menu = app->menu != NULL;
    MX_SNAPSHOT_FIELD(snapshot, page);
    MX_SNAPSHOT_FIELD(snapshot, has_menu);
    if ((page != app->page || has_menu != (app->menu != NULL)) && !menu_replace(app, page, has_menu))
        mx_snapshot_fail(snapshot);
    mx_screen_stack_snapshot(app->screens, snapshot);
    mx_options_screen_snapshot(app->options, snapshot);
    MX_SNAPSHOT_FIELD(snapshot, app->selections);
    mx_snapshot_reference(snapshot, "app->notice", &app->notice, NULL, NULL);
    if (!app->menu) return;
    mx_menu_snapshot(app->menu, snapshot);
    if (app->page == PAGE_TITLE) mx_menu_snapshot(app->match_button, snapshot);
    MX_SNAPSHOT_FIELD(snapshot, app->details);
    MX_SNAPSHOT_FIELD(snapshot, app->setup);
}

static void describe_play(App *app, MxSnapshot *snapshot) {
    MX_CLEAR_PADDING(app->progress.loadout, has_weapon, ammo);
    MX_SNAPSHOT_FIELD(snapshot, app->progress);
    MX_SNAPSHOT_FIELD(snapshot, app->lessons);
    MX_SNAPSHOT_FIELD(snapshot, app->time);
    MX_SNAPSHOT_FIELD(snapshot, app->difficulty);
    MX_SNAPSHOT_FIELD(snapshot, app->is_backdrop);
    MX_SNAPSHOT_FIELD(snapshot, app->is_trigger_blocked);
    MX_SNAPSHOT_FIELD(snapshot, app->has_skipped_ending);
    MX_SNAPSHOT_FIELD(snapshot, app->uses_own_level);
    size_t size = offsetof(Feedback, gaits) + (size_t)app->world->enemy_count * sizeof(Gait);
    for (int i = 0; i < deathmatch_view_count(app); i++) {
        mx_snapshot_field(snapshot, "app->feedback", &app->feedback[i], size);
        mx_particle_system_snapshot(app->feedback[i].particles, snapshot);
    }
}

bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user) {
    App *app = user;
    if (!check_match(app, snapshot)) return false;
    bool was_playing = play_is_active(app) || deathmatch_is_active(app);
    mx_snapshot_reference(snapshot, "app->world", &app->world, NULL, NULL);
    if (!world_snapshot(app->world, snapshot)) return false;
    describe_match(app, snapshot);
    describe_menus(app, snapshot);
    describe_play(app, snapshot);
    bool is_playing = play_is_active(app) || deathmatch_is_active(app);
    if (is_playing != was_playing) {
        mx_touch_controls_set_enabled(app->touch, is_playing);
        mx_mouse_set_relative(mx_game_input(game), is_playing);
    }
    return true;
}
