// All that an update changes, for time travel. A level that has been left lasts as long as a snapshot has it.
#include "app.h"

static void retain_play(void *play) {
    ((Play *)play)->shares++;
}

static void release_play(void *play) {
    play_destroy(play);
}

static bool describe_play(Play *play, MxSnapshot *snapshot) {
    MX_SNAPSHOT_FIELD(snapshot, play->tags);
    MX_SNAPSHOT_FIELD(snapshot, play->seconds);
    MX_SNAPSHOT_FIELD(snapshot, play->secrets_found);
    MX_SNAPSHOT_FIELD(snapshot, play->outcome);
    MX_SNAPSHOT_FIELD(snapshot, play->took_secret_exit);
    MX_SNAPSHOT_FIELD(snapshot, play->pitch);
    MX_SNAPSHOT_FIELD(snapshot, play->health);
    MX_SNAPSHOT_FIELD(snapshot, play->charges);
    MX_SNAPSHOT_FIELD(snapshot, play->since_shot);
    MX_SNAPSHOT_FIELD(snapshot, play->since_hurt);
    MX_SNAPSHOT_FIELD(snapshot, play->since_pick_up);
    MX_SNAPSHOT_FIELD(snapshot, play->sunstone_left);
    MX_SNAPSHOT_FIELD(snapshot, play->stride);
    MX_SNAPSHOT_FIELD(snapshot, play->message);
    MX_SNAPSHOT_FIELD(snapshot, play->since_message);
    MX_SNAPSHOT_FIELD(snapshot, play->lamp);
    MX_SNAPSHOT_FIELD(snapshot, play->protection_left);
    MX_SNAPSHOT_FIELD(snapshot, play->has_bosses);
    for (int i = 0; i < play->mind_count; i++) mx_enemy_snapshot(&play->minds[i], snapshot);
    return (!play->grid || mx_nav_grid_snapshot(play->grid, snapshot)) &&
           mx_retro_world_snapshot(play->world, snapshot);
}

bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user) {
    App *app = user;
    MX_SNAPSHOT_FIELD(snapshot, app->view);
    MX_SNAPSHOT_FIELD(snapshot, app->progress);
    MX_SNAPSHOT_FIELD(snapshot, app->has_save);
    MX_SNAPSHOT_FIELD(snapshot, app->is_saving);
    MX_SNAPSHOT_FIELD(snapshot, app->last_map);
    MX_SNAPSHOT_FIELD(snapshot, app->since_watch);
    MX_SNAPSHOT_FIELD(snapshot, app->page);
    MX_SNAPSHOT_FIELD(snapshot, app->page_under_options);
    MX_SNAPSHOT_FIELD(snapshot, app->page_seconds);
    MX_SNAPSHOT_FIELD(snapshot, app->notice);
    MX_SNAPSHOT_FIELD(snapshot, app->chosen_map);
    MX_SNAPSHOT_FIELD(snapshot, app->is_trigger_blocked);
    return mx_snapshot_reference(snapshot, "app->play", &app->play, retain_play, release_play) &&
           describe_play(app->play, snapshot) && mx_menu_snapshot(app->menu, snapshot) &&
           mx_options_screen_snapshot(app->options, snapshot);
}
