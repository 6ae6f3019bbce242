// What is kept between runs: the settings, and the saved games.
#include "app.h"

#include <stdio.h>

static const MxOptionsBinding BINDINGS[] = {
    {"Up", "up"},         {"Down", "down"}, {"Left", "left"}, {"Right", "right"},      {"Talk or use", "use"},
    {"Strike", "attack"}, {"Heal", "heal"}, {"Bag", "bag"},   {"Quest log", "quests"},
};

// Version 1 has only the two volumes, under names of its own.
static bool migrate_settings(MxSaveData *data, int version, void *user) {
    return mx_save_data_move(data, "music", data, "music_volume") &&
           mx_save_data_move(data, "sounds", data, "effects_volume");
}

MxOptionsScreen *settings_create(App *app) {
    static const MxSaveFormat FORMAT = {.version = 2, .is_editable = true, .migrate = migrate_settings};
    return mx_options_screen_create(app->game, &(MxOptionsScreenDesc){
                                                   .container = app->saves,
                                                   .format = &FORMAT,
                                                   .actions = app->actions,
                                                   .bindings = BINDINGS,
                                                   .binding_count = MX_COUNT_OF(BINDINGS),
                                                   .theme = &app->theme,
                                               });
}

typedef struct SlotPath {
    char string[32];
} SlotPath;

static SlotPath slot_path(int slot) {
    SlotPath path = {"automatic.save"};
    if (slot != AUTOMATIC_SLOT) snprintf(path.string, sizeof path.string, "slot-%d.save", slot + 1);
    return path;
}

MxSaveData *slot_read(const App *app, int slot, MxSaveStatus *status) {
    return mx_storage_container_load(app->saves, slot_path(slot).string, NULL, status);
}

// Saves are numbered as they are made, since a clock would not replay. Among those without a number, the one with the
// most time played counts as the latest.
static int find_latest(const App *app, int *number) {
    int latest = NO_SLOT;
    double most_seconds = 0;
    *number = 0;
    for (int slot = 0; slot <= AUTOMATIC_SLOT; slot++) {
        MxSaveData *save = slot_read(app, slot, NULL);
        int own_number = mx_clamp_int(mx_save_data_int(save, "number", 0), 0, INT32_MAX - 1);
        double seconds = mx_save_data_double(save, "seconds", 0);
        if (save && (latest == NO_SLOT || own_number > *number || (own_number == *number && seconds > most_seconds))) {
            latest = slot;
            *number = own_number;
            most_seconds = seconds;
        }
        mx_save_data_destroy(save);
    }
    return latest;
}

int slot_latest(const App *app) {
    int number;
    return find_latest(app, &number);
}

static bool finish(MxSaveData *save, bool ok) {
    mx_save_data_destroy(save);
    if (!ok) mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    return ok;
}

bool slot_save(App *app, int slot) {
    int number;
    find_latest(app, &number);
    MxSaveData *save = mx_save_data_create();
    return finish(save, mx_save_data_set_int(save, "number", number + 1) && adventure_write(&app->adventure, save) &&
                            mx_storage_container_save(app->saves, slot_path(slot).string, NULL, save));
}

bool slot_load(App *app, int slot) {
    MxSaveData *save = slot_read(app, slot, NULL);
    return finish(save, save && adventure_read(&app->adventure, save));
}
