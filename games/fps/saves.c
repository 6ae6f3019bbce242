#include "saves.h"

#include <stdio.h>
#include <string.h>

static const char PROGRESS_FILE[] = "progress.json";
static const MxSaveFormat PROGRESS_FORMAT = {.version = 2}; // version 1 has no difficulty
static const int MAX_KILLS = 1000000;
static const float MAX_SECONDS = 1e7f;

static float read_number(const MxSaveData *data, const char *key, float fallback, float min, float max) {
    float value = mx_save_data_float(data, key, fallback);
    return value >= min && value <= max ? value : fallback;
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
    for (DifficultyId i = DIFFICULTY_EASY; i < DIFFICULTY_COUNT; i++)
        if (strcmp(mx_save_data_string(data, "difficulty", ""), DIFFICULTY_NAMES[i]) == 0) loadout->difficulty = i;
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
    mx_save_data_set_string(data, "difficulty", DIFFICULTY_NAMES[loadout->difficulty]);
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
