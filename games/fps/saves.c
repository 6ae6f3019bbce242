#include "saves.h"

#include <stdio.h>

static const char SETTINGS_FILE[] = "settings.json", PROGRESS_FILE[] = "progress.json";
static const MxSaveFormat SETTINGS_FORMAT = {.version = 1, .is_editable = true}, PROGRESS_FORMAT = {.version = 1};
static const int MAX_KILLS = 1000000;
static const float MAX_SECONDS = 1e7f;

static float read_number(const MxSaveData *data, const char *key, float fallback, float min, float max) {
    float value = mx_save_data_float(data, key, fallback);
    return value >= min && value <= max ? value : fallback;
}

Settings settings_load(const MxStorageContainer *storage, MxActionMap *actions) {
    MxSaveData *data = mx_storage_container_load(storage, SETTINGS_FILE, &SETTINGS_FORMAT, NULL);
    Settings settings = {
        .sensitivity = read_number(data, "sensitivity", 1, MIN_SENSITIVITY, MAX_SENSITIVITY),
        .invert = mx_save_data_bool(data, "invert", false),
        .field_of_view = read_number(data, "field_of_view", 65, MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW),
        .effects_volume = read_number(data, "effects_volume", 0.8f, 0, 1),
        .music_volume = read_number(data, "music_volume", 0.5f, 0, 1),
        .full_screen = mx_save_data_bool(data, "full_screen", false),
        .antialiasing = mx_save_data_bool(data, "antialiasing", false),
    };
    const char *bindings = mx_save_data_string(data, "bindings", NULL);
    if (bindings && !mx_action_map_load(actions, bindings, "the bindings in settings.json")) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    }
    mx_save_data_destroy(data);
    return settings;
}

bool settings_save(MxStorageContainer *storage, const Settings *settings, const MxActionMap *actions) {
    MxSaveData *data = mx_save_data_create();
    char *bindings = mx_action_map_save(actions);
    mx_save_data_set_float(data, "sensitivity", settings->sensitivity);
    mx_save_data_set_bool(data, "invert", settings->invert);
    mx_save_data_set_float(data, "field_of_view", settings->field_of_view);
    mx_save_data_set_float(data, "effects_volume", settings->effects_volume);
    mx_save_data_set_float(data, "music_volume", settings->music_volume);
    mx_save_data_set_bool(data, "full_screen", settings->full_screen);
    mx_save_data_set_bool(data, "antialiasing", settings->antialiasing);
    bool ok = bindings && mx_save_data_set_string(data, "bindings", bindings) &&
              mx_storage_container_save(storage, SETTINGS_FILE, &SETTINGS_FORMAT, data);
    mx_free(bindings);
    mx_save_data_destroy(data);
    return ok;
}

MxSaveStatus progress_load(const MxStorageContainer *storage, Progress *progress) {
    MxSaveStatus status;
    MxSaveData *data = mx_storage_container_load(storage, PROGRESS_FILE, &PROGRESS_FORMAT, &status);
    if (!data) return status;
    *progress = (Progress){.loadout = FIRST_LOADOUT,
                           .kills = mx_clamp_int(mx_save_data_int(data, "kills", 0), 0, MAX_KILLS),
                           .seconds = read_number(data, "seconds", 0, 0, MAX_SECONDS)};
    snprintf(progress->level, sizeof progress->level, "%s", mx_save_data_string(data, "level", ""));
    Loadout *loadout = &progress->loadout;
    loadout->health = read_number(data, "health", PLAYER_MAX_HEALTH, 1, PLAYER_MAX_HEALTH);
    for (WeaponId i = WEAPON_RIFLE; i < WEAPON_COUNT; i++) {
        const MxSaveData *weapon = mx_save_data_get(data, WEAPONS[i].name);
        loadout->has_weapon[i] |= mx_save_data_bool(weapon, "is_owned", false);
        loadout->ammo[i] = mx_clamp_int(mx_save_data_int(weapon, "ammo", 0), 0, WEAPONS[i].max_ammo);
        if (loadout->has_weapon[i] && mx_save_data_bool(weapon, "is_in_hand", false)) loadout->weapon = i;
    }
    mx_save_data_destroy(data);
    return status;
}

bool progress_save(MxStorageContainer *storage, const Progress *progress) {
    MxSaveData *data = mx_save_data_create();
    const Loadout *loadout = &progress->loadout;
    mx_save_data_set_string(data, "level", progress->level);
    mx_save_data_set_int(data, "kills", progress->kills);
    mx_save_data_set_float(data, "seconds", progress->seconds);
    mx_save_data_set_float(data, "health", loadout->health);
    for (WeaponId i = WEAPON_RIFLE; i < WEAPON_COUNT; i++) {
        MxSaveData *weapon = mx_save_data_set_object(data, WEAPONS[i].name);
        mx_save_data_set_bool(weapon, "is_owned", loadout->has_weapon[i]);
        mx_save_data_set_bool(weapon, "is_in_hand", loadout->weapon == i);
        mx_save_data_set_int(weapon, "ammo", loadout->ammo[i]);
    }
    bool ok = mx_storage_container_save(storage, PROGRESS_FILE, &PROGRESS_FORMAT, data);
    mx_save_data_destroy(data);
    return ok;
}
