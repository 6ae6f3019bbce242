// The simulation: one level being played. It takes a Command each step, and needs no window, graphics or sound.
#ifndef FPS_SIM_WORLD_H
#define FPS_SIM_WORLD_H

#include <manx/camera.h>
#include <manx/collision.h>

#include "level.h"

#define PLAYER_MAX_HEALTH 100.0f
#define NOBODY (-1)      // in place of a player's number: a robot, or the level itself
#define WINNING_FRAGS 10 // of a round of a deathmatch

enum {
    WORLD_MAX_PLAYERS = 4,
    WORLD_MAX_BOLTS = 64,
    WORLD_MAX_EVENTS = 96
};

enum {
    LAYER_LEVEL = 1,
    LAYER_FENCE = 2,
    LAYER_DOOR = 4,
    LAYER_PLAYER = 8,
    LAYER_ENEMY = 16,
    LAYER_BARREL = 32,
    LAYERS_OPAQUE = LAYER_LEVEL | LAYER_DOOR,
};

// What the player asks for in one step.
typedef struct Command {
    MxVec2 move; // right and forward, each -1 to 1
    MxVec2 turn; // radians right and down
    bool fire, jump, sprint;
    int choose; // a weapon's number from 1; 0 for no change
    int cycle;  // 1 for the next weapon, -1 for the one before
} Command;

// What the player takes from one level to the next.
typedef struct Loadout {
    float health;
    bool has_weapon[WEAPON_COUNT];
    int ammo[WEAPON_COUNT];
    WeaponId weapon;
    DifficultyId difficulty;
} Loadout;

typedef struct Player {
    MxCharacter *body;
    MxFirstPersonCamera camera;
    Loadout loadout;
    bool has_key[KEY_COUNT];
    MxVec3 velocity;
    float kick;       // radians that recoil has raised the aim
    float cooldown;   // seconds until the weapon can fire
    float raising;    // from 1 to 0 as a new weapon comes up
    float walked;     // metres
    float burn_timer; // seconds until a harmful floor hurts again
    float recharge;   // seconds toward the next of an empty rifle's free rounds

    // In a deathmatch.
    int frags, deaths, rounds_won;
    int killer;                   // at the last death
    float since_death, since_hit; // seconds
    float shield;                 // seconds for which a new arrival cannot be hurt
    bool has_left;
} Player;

typedef struct Enemy {
    MxEnemy mind;
    EnemyId kind;
    MxCollider collider;
    float walked;                // metres
    float since_hit, since_blow; // seconds
    int blows;
} Enemy;

typedef struct Door {
    const Thing *thing;
    MxCollider leaves[2];
    float open; // 0 to 1
    bool is_opening, is_locked, has_refused;
} Door;

typedef struct Pickup {
    const Thing *thing;
    bool is_taken;
    float absence; // seconds since it was taken, in a deathmatch
} Pickup;

typedef struct Barrel {
    MxVec3 position;
    MxCollider collider;
    float health;
    float fuse; // seconds from its last health to its blast
    bool is_gone;
    int blame;     // the player who last damaged it
    float absence; // as a pickup's
} Barrel;

// A shot in flight.
typedef struct Bolt {
    const Shot *shot;
    MxVec3 position, direction;
    float life; // seconds
    int owner;  // the player who fired it
} Bolt;

typedef enum EventType {
    EVENT_FIRE,   // kind: the weapon
    EVENT_TRACER, // `position` is where an instant shot ended
    EVENT_IMPACT, // on a wall; `direction` is its normal
    EVENT_BLAST,
    EVENT_DRY_FIRE,
    EVENT_SWITCH,
    EVENT_STEP,
    EVENT_JUMP,
    EVENT_HURT, // `position` is where it came from
    EVENT_DEATH,
    EVENT_NOTICE, // kind, here and in the next three: the enemy
    EVENT_ATTACK,
    EVENT_HIT,
    EVENT_KILL,
    EVENT_PICKUP, // kind: the pickup
    EVENT_DOOR,
    EVENT_LOCKED, // kind: the key
    EVENT_EXIT,
    EVENT_FRAG, // kind: the player who died
    EVENT_SPAWN,
    EVENT_TYPE_COUNT,
} EventType;

// Something that happened in the last step, for the eyes and ears.
typedef struct Event {
    EventType type;
    int kind;
    MxVec3 position, direction, color;
    int player; // who did it, or was hurt
} Event;

typedef enum Outcome {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_LOST
} Outcome;

typedef struct World {
    const Level *level;
    MxCollisionWorld *collision;
    MxNavGrid *grid;
    MxRandom random;
    Outcome outcome;
    float time;
    int kills;
    bool is_truce;                         // the robots ignore the player: see Level.safe
    const Thing *start, *ship, *viewpoint; // the last two are the ending's, and may be NULL
    float escape_time;                     // seconds since the ship's engines started

    // A deathmatch has several players and no robots, and goes on from round to round.
    int player_count;
    int steps, winner;  // the second is NOBODY until the round is won
    float intermission; // seconds from then to the next round

    union {
        Player player; // the only one, outside a deathmatch
        Player players[WORLD_MAX_PLAYERS];
    };
    Enemy enemies[LEVEL_MAX_OF_A_TYPE];
    Door doors[LEVEL_MAX_OF_A_TYPE];
    Pickup pickups[LEVEL_MAX_OF_A_TYPE];
    Barrel barrels[LEVEL_MAX_OF_A_TYPE];
    Bolt bolts[WORLD_MAX_BOLTS];
    Event events[WORLD_MAX_EVENTS];
    int enemy_count, door_count, pickup_count, barrel_count, bolt_count, event_count;
} World;

// What a new game starts with.
extern const Loadout FIRST_LOADOUT;

// The start of a level, which must outlive the world. NULL on failure.
World *world_create(const Level *level, Loadout loadout, uint64_t seed);
World *world_create_match(const Level *level, int player_count, uint64_t seed);
void world_destroy(World *world);

// Advances the world, and replaces its events. It does not allocate.
void world_step(World *world, Command command, float seconds);

// The same for a deathmatch, with a command for each player.
void world_step_match(World *world, const Command *commands, float seconds);
bool world_is_match(const World *world);

// Takes a player out of a deathmatch for good.
void world_remove_player(World *world, int number);

// Saves or restores everything that a step reads. Once the snapshot has grown to fit, it does not allocate.
bool world_snapshot(World *world, MxSnapshot *snapshot);

// A hash of the players, shots and supplies, which is the same on every platform.
uint64_t world_checksum(const World *world);

// The same of a level's shape and things, and of the weapons and pickups.
uint64_t rules_checksum(const Level *level);

// Whether no wall or door lies between two points.
bool world_can_see(const World *world, MxVec3 from, MxVec3 to);

MxVec3 player_position(const Player *player);
MxVec3 player_chest(const Player *player);
bool player_is_alive(const Player *player);

// The camera with its recoil: what is seen, and where shots go.
MxFirstPersonCamera player_aim(const Player *player);

MxVec3 enemy_center(const Enemy *enemy);
bool enemy_is_alive(const Enemy *enemy);

// Where the world's ship is, and the view of it in the ending.
MxMatrix escape_ship_placement(const World *world);
MxFirstPersonCamera escape_camera(const World *world);

// The middle of the foot of one of a door's two leaves.
MxVec3 door_leaf_position(const Door *door, int leaf);

#endif
