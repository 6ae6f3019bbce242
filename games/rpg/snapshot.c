// All that an update changes, for time travel.
#include "app.h"

#include <string.h>

static bool describe_adventure(Adventure *adventure, MxSnapshot *snapshot) {
    MX_SNAPSHOT_FIELD(snapshot, adventure->random);
    MX_SNAPSHOT_FIELD(snapshot, adventure->outcome);
    MX_SNAPSHOT_FIELD(snapshot, adventure->seconds);
    MX_SNAPSHOT_FIELD(snapshot, adventure->seconds_in_map);
    MX_SNAPSHOT_FIELD(snapshot, adventure->foe_count);
    mx_snapshot_field(snapshot, "adventure->foes", adventure->foes, (size_t)adventure->foe_count * sizeof(Foe));
    MX_SNAPSHOT_FIELD(snapshot, adventure->motes);
    MX_SNAPSHOT_FIELD(snapshot, adventure->slash);
    MX_SNAPSHOT_FIELD(snapshot, adventure->swing_left);
    MX_SNAPSHOT_FIELD(snapshot, adventure->safe_left);
    MX_SNAPSHOT_FIELD(snapshot, adventure->shake_left);
    MX_SNAPSHOT_FIELD(snapshot, adventure->wants_swing);
    MX_SNAPSHOT_FIELD(snapshot, adventure->knock);
    MX_SNAPSHOT_FIELD(snapshot, adventure->notice_count);
    mx_snapshot_field(snapshot, "adventure->notices", adventure->notices,
                      (size_t)adventure->notice_count * sizeof(Notice));
    mx_snapshot_field(snapshot, "adventure->shop", &adventure->shop, sizeof(void *));
    mx_snapshot_field(snapshot, "adventure->ending", &adventure->ending, sizeof(void *));
    return mx_rpg_world_snapshot(adventure->world, snapshot);
}

bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user) {
    App *app = user;
    MX_SNAPSHOT_FIELD(snapshot, app->saved_map);
    MX_SNAPSHOT_FIELD(snapshot, app->glance);
    MX_SNAPSHOT_FIELD(snapshot, app->clock);
    MX_SNAPSHOT_FIELD(snapshot, app->navigator);
    MX_SNAPSHOT_FIELD(snapshot, app->cursor);
    MX_SNAPSHOT_FIELD(snapshot, app->is_saving);
    MX_SNAPSHOT_FIELD(snapshot, app->is_selling);
    MX_SNAPSHOT_FIELD(snapshot, app->row_items);
    MX_SNAPSHOT_FIELD(snapshot, app->row_texts);
    MX_SNAPSHOT_FIELD(snapshot, app->message);
    if (!describe_adventure(&app->adventure, snapshot) || !mx_screen_stack_snapshot(app->screens, snapshot) ||
        !mx_menu_snapshot(app->menu, snapshot) || !mx_options_screen_snapshot(app->options, snapshot))
        return false;
    if (mx_snapshot_is_restoring(snapshot))
        mx_touch_controls_set_enabled(app->touch, strcmp(mx_screen_stack_top(app->screens)->name, "options") != 0);
    return true;
}
