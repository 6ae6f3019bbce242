// The game from one level to the next, and its saved progress.
#include "app.h"

// What a level starts with at least, however the last one ended.
#define LEAST_HEALTH 75.0f
#define MAX_SECONDS 1e7f

enum {
    MAX_COUNT = 100000
};

static const char PROGRESS_FILE[] = "progress.json";
static const MxSaveFormat PROGRESS_FORMAT = {.version = 1};

Progress progress_at(const Chapter *chapter) {
    return (Progress){.chapter = chapter, .health = MAX_HEALTH, .charges = STARTING_CHARGES};
}

static int read_count(const MxSaveData *data, const char *key) {
    return mx_clamp_int(mx_save_data_int(data, key, 0), 0, MAX_COUNT);
}

// `progress` is set only if the result is MX_SAVE_STATUS_OK.
static MxSaveStatus load_progress(const MxStorageContainer *storage, Progress *progress) {
    MxSaveStatus status;
    MxSaveData *data = mx_storage_container_load(storage, PROGRESS_FILE, &PROGRESS_FORMAT, &status);
    if (!data) return status;
    Progress saved = {
        .chapter = chapter_find(mx_save_data_string(data, "map", "")),
        .health = mx_clamp(mx_save_data_float(data, "health", MAX_HEALTH), LEAST_HEALTH, MAX_HEALTH),
        .charges = mx_clamp_int(mx_save_data_int(data, "charges", 0), STARTING_CHARGES, MAX_CHARGES),
        .tally = {mx_clamp(mx_save_data_float(data, "seconds", 0), 0, MAX_SECONDS), read_count(data, "kills"),
                  read_count(data, "enemies"), read_count(data, "secrets_found"), read_count(data, "secrets")},
    };
    mx_save_data_destroy(data);
    if (!saved.chapter) return MX_SAVE_STATUS_DAMAGED;
    *progress = saved;
    return MX_SAVE_STATUS_OK;
}

static bool save_progress(MxStorageContainer *storage, const Progress *progress) {
    MxSaveData *data = mx_save_data_create();
    mx_save_data_set_string(data, "map", progress->chapter->map);
    mx_save_data_set_float(data, "health", progress->health);
    mx_save_data_set_int(data, "charges", progress->charges);
    mx_save_data_set_float(data, "seconds", progress->tally.seconds);
    mx_save_data_set_int(data, "kills", progress->tally.kills);
    mx_save_data_set_int(data, "enemies", progress->tally.enemies);
    mx_save_data_set_int(data, "secrets_found", progress->tally.secrets_found);
    mx_save_data_set_int(data, "secrets", progress->tally.secrets);
    bool is_saved = mx_storage_container_save(storage, PROGRESS_FILE, &PROGRESS_FORMAT, data);
    mx_save_data_destroy(data);
    return is_saved;
}

bool campaign_show_title(App *app) {
    static const char *const NOTICES[] = {
        [MX_SAVE_STATUS_DAMAGED] = "The saved game is damaged",
        [MX_SAVE_STATUS_NEWER] = "The saved game is from a newer version",
        [MX_SAVE_STATUS_FAILED] = "The saved game cannot be loaded",
    };
    if (!app_open_temple(app, CHAPTERS[0].map)) return false;
    app->progress = progress_at(&CHAPTERS[0]);
    MxSaveStatus status = load_progress(app->storage, &app->progress);
    app->has_save = status == MX_SAVE_STATUS_OK;
    app->notice = NOTICES[status];
    app->is_saving = true;
    return menus_show(app, PAGE_TITLE);
}

bool campaign_play(App *app) {
    if (!app_open_temple(app, app->progress.chapter->map)) return false;
    app->play->health = app->progress.health;
    app->play->charges = app->progress.charges;
    return menus_show(app, PAGE_PLAY);
}

bool campaign_finish_level(App *app) {
    const Play *play = app->play;
    Progress *progress = &app->progress;
    Tally level = play_tally(play), *all = &progress->tally;
    *all = (Tally){all->seconds + level.seconds, all->kills + level.kills, all->enemies + level.enemies,
                   all->secrets_found + level.secrets_found, all->secrets + level.secrets};
    if (!chapter_next(play->chapter)) return menus_show(app, PAGE_ENDING);

    progress->chapter = chapter_next(play->chapter);
    progress->health = mx_max(play->health, LEAST_HEALTH);
    progress->charges = mx_max_int(play->charges, STARTING_CHARGES);
    if (app->is_saving && !save_progress(app->storage, progress)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
        app->notice = "The game could not be saved";
    }
    return menus_show(app, PAGE_CLEARED);
}
