// Exploring a WAD: from one map to the next, and again when an editor has saved it.
#include "app.h"

#include <stdio.h>

#define WATCH_SECONDS 0.5f // between looks at the files

bool explorer_open_map(App *app, const char *map) {
    return app_replace_play(app, play_create(app->wad, app->art, map, true, mx_game_seed(app->game)));
}

Summary explorer_summary(const Play *play) {
    Summary summary;
    Tally tally = play_tally(play);
    snprintf(summary.string, sizeof summary.string, "%s%s   Time %d:%02d   Secrets %d of %d", play->level->name,
             play->outcome == OUTCOME_WON ? " is finished" : "", (int)tally.seconds / 60, (int)tally.seconds % 60,
             tally.secrets_found, tally.secrets);
    return summary;
}

bool explorer_go_on(App *app) {
    Summary summary = explorer_summary(app->play);
    const char *next = app->play->took_secret_exit ? app->play->level->secret_map : app->play->level->next_map;
    if (*next && explorer_open_map(app, next)) {
        app->last_map = summary;
        return true;
    }
    if (*next) {
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        app->notice = "The next map cannot be opened";
    }
    return menus_show(app, PAGE_PAUSE);
}

static bool reload_map(App *app) {
    MxRetroArt *art = mx_retro_art_load(app->wad);
    Play *play = art ? play_create(app->wad, art, app->play->level->name, true, mx_game_seed(app->game)) : NULL;
    if (!play) {
        mx_retro_art_destroy(art);
        return false;
    }
    if (app->play->outcome == OUTCOME_PLAYING) exploring_take_over(play, app->play);
    play_say(play, "The map has been reloaded");
    View view = app->view;
    app_replace_play(app, play);
    app->view = view;
    mx_retro_art_destroy(app->art);
    app->art = art;
    return true;
}

// The menu under the options names the WAD's maps, so a change waits until they are left.
bool explorer_watch_files(App *app, float seconds) {
    app->since_watch += seconds;
    if (!app->play->is_exploring || app->page == PAGE_OPTIONS || app->since_watch < WATCH_SECONDS) return true;
    app->since_watch = 0;
    if (mx_game_is_resimulating(app->game) || !mx_wad_reload_changed(app->wad)) return true;
    mx_game_forget_history(app->game);
    sounds_follow_wad(app);
    bool is_reloaded = reload_map(app);
    if (!is_reloaded) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s; kept the map as it was", mx_error());
        play_say(app->play, "The changed map cannot be opened");
    }
    if (app->page == PAGE_PLAY) return true;
    app->notice = app->play->message;
    return menus_show(app, is_reloaded ? PAGE_PAUSE : app->page);
}
