#include "kinds.h"

// clang-format off
const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT] = {"Easy", "Normal", "Hard"};

const Difficulty DIFFICULTIES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {.damage = 0.5f, .enemy_health = 0.75f, .enemy_rest = 1.4f},
    [DIFFICULTY_NORMAL] = {.damage = 1, .enemy_health = 1, .enemy_rest = 1},
    [DIFFICULTY_HARD] = {.damage = 1.5f, .enemy_health = 1.25f, .enemy_rest = 0.75f},
};

const WeaponKind WEAPONS[WEAPON_COUNT] = {
    [WEAPON_RIFLE] = {"rifle", "Pulse rifle", .interval = 0.12f, .kick = 0.011f, .max_ammo = 240,
        .shot = {.damage = 10, .pellets = 1, .spread = 0.008f, .color = {0.35f, 0.85f, 1}}},
    [WEAPON_SCATTERGUN] = {"scattergun", "Scattergun", .interval = 0.8f, .kick = 0.06f, .max_ammo = 40,
        .shot = {.damage = 11, .pellets = 9, .spread = 0.065f, .color = {1, 0.62f, 0.22f}}},
    [WEAPON_LAUNCHER] = {"launcher", "Plasma launcher", .interval = 0.9f, .kick = 0.045f, .max_ammo = 20,
        .shot = {.damage = 130, .pellets = 1, .speed = 22, .blast = 4, .color = {0.45f, 1, 0.4f}}},
};

const EnemyKind ENEMIES[ENEMY_COUNT] = {
    [ENEMY_SKITTER] = {"skitter", .health = 40, .speed = 4.4f, .range = 1.7f, .interval = 0.8f, .windup = 0.3f,
        .radius = 0.55f, .height = 1.1f, .muzzle = {0, 0.6f, 0.6f},
        .shot = {.damage = 8, .color = {1, 0.3f, 0.1f}}},
    [ENEMY_DRONE] = {"drone", .health = 50, .speed = 3, .scan = 0.2f, .range = 11, .interval = 1.4f, .windup = 0.6f,
        .radius = 0.55f, .height = 1.1f, .hover = 1.3f, .muzzle = {0.3f, 1.5f, 0.5f},
        .shot = {.damage = 7, .pellets = 1, .spread = 0.02f, .speed = 13, .color = {1, 0.2f, 0.35f}}},
    [ENEMY_WARDEN] = {"warden", .health = 240, .speed = 1.9f, .range = 13, .interval = 0.65f, .windup = 0.8f,
        .radius = 0.7f, .height = 2.6f, .muzzle = {0.8f, 1.65f, 1},
        .shot = {.damage = 11, .pellets = 1, .spread = 0.04f, .speed = 15, .color = {1, 0.45f, 0.1f}}},
};

const PickupKind PICKUPS[PICKUP_COUNT] = {
    {"health", "Repair kit", .health = 30, .color = {0.3f, 1, 0.6f}},
    {"cells", "Rifle cells", .weapon = WEAPON_RIFLE, .ammo = 40, .color = {0.35f, 0.85f, 1}},
    {"shells", "Shells", .weapon = WEAPON_SCATTERGUN, .ammo = 8, .color = {1, 0.62f, 0.22f}},
    {"plasma", "Plasma", .weapon = WEAPON_LAUNCHER, .ammo = 4, .color = {0.45f, 1, 0.4f}},
    {"scattergun", "Scattergun", .weapon = WEAPON_SCATTERGUN, .ammo = 10, .is_weapon = true,
        .color = {1, 0.62f, 0.22f}},
    {"launcher", "Plasma launcher", .weapon = WEAPON_LAUNCHER, .ammo = 5, .is_weapon = true,
        .color = {0.45f, 1, 0.4f}},
    {"red_key", "Red key", .key = KEY_RED, .color = {1, 0.18f, 0.15f}},
    {"blue_key", "Blue key", .key = KEY_BLUE, .color = {0.2f, 0.45f, 1}},
};

const KeyKind KEYS[KEY_COUNT] = {
    [KEY_NONE] = {"none", {0.4f, 1, 0.8f}},
    [KEY_RED] = {"red", {1, 0.18f, 0.15f}},
    [KEY_BLUE] = {"blue", {0.2f, 0.45f, 1}},
};

const Suit SUITS[4] = {
    {"Blue", {0.3f, 0.62f, 1}}, {"Red", {1, 0.3f, 0.25f}}, {"Green", {0.35f, 1, 0.4f}}, {"Gold", {1, 0.82f, 0.2f}},
};

const Shot BARREL_BLAST = {.damage = 140, .blast = 4.5f, .color = {1, 0.55f, 0.2f}};
// clang-format on
