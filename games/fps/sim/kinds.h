// The weapons, enemies, pickups and difficulties that there are. Their tuning is in the tables of kinds.c.
#ifndef FPS_SIM_KINDS_H
#define FPS_SIM_KINDS_H

#include <manx/ai.h>
#include <manx/math.h>

typedef enum WeaponId {
    WEAPON_RIFLE,
    WEAPON_SCATTERGUN,
    WEAPON_LAUNCHER,
    WEAPON_COUNT
} WeaponId;
typedef enum EnemyId {
    ENEMY_SKITTER,
    ENEMY_DRONE,
    ENEMY_WARDEN,
    ENEMY_COUNT
} EnemyId;
typedef enum KeyId {
    KEY_NONE,
    KEY_RED,
    KEY_BLUE,
    KEY_COUNT
} KeyId;
typedef enum DifficultyId {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT
} DifficultyId;
enum {
    PICKUP_COUNT = 8
};

// What a weapon or an enemy sends out.
typedef struct Shot {
    float damage; // of each pellet
    int pellets;
    float spread; // radians each way
    float speed;  // metres a second; 0 hits at once
    float blast;  // the radius within which it also hurts; 0 for none
    MxVec3 color;
} Shot;

typedef struct WeaponKind {
    const char *name; // of its model and its sound too
    const char *title;
    Shot shot;
    float interval; // seconds between shots
    float kick;     // radians that a shot throws the aim up
    int max_ammo;
} WeaponKind;

typedef struct EnemyKind {
    const char *name; // in level files, and of its model
    float health, speed;
    float scan;                    // radians a second that it turns while idle
    float range, interval, windup; // of its attack
    float radius, height, hover;   // of its body, which floats `hover` above the floor
    MxVec3 muzzle;                 // where its shots start: right, up and forward of its feet. It alternates sides
    Shot shot;                     // with no speed, a bite
} EnemyKind;

typedef struct PickupKind {
    const char *name; // in level files, and of its model
    const char *title;
    float health;
    WeaponId weapon; // that `ammo` is for
    int ammo;
    bool is_weapon;
    KeyId key;
    MxVec3 color;
} PickupKind;

typedef struct KeyKind {
    const char *name;
    MxVec3 color;
} KeyKind;

// What tells a deathmatch's players apart.
typedef struct Suit {
    const char *name;
    MxVec3 color;
} Suit;

// Each number is a factor.
typedef struct Difficulty {
    float damage;                   // that the player takes
    float enemy_health, enemy_rest; // the second is the time before and between attacks
} Difficulty;

extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];
extern const Difficulty DIFFICULTIES[DIFFICULTY_COUNT];
extern const WeaponKind WEAPONS[WEAPON_COUNT];
extern const EnemyKind ENEMIES[ENEMY_COUNT];
extern const PickupKind PICKUPS[PICKUP_COUNT];
extern const KeyKind KEYS[KEY_COUNT];
extern const Suit SUITS[4];
extern const Shot BARREL_BLAST;

#endif
