// An enemy that idles, chases, attacks and dies. It is a plain struct to keep inside your own; nothing allocates.
#ifndef MANX_AI_ENEMY_H
#define MANX_AI_ENEMY_H

#include <manx/ai/nav_grid.h>

MX_BEGIN_DECLS

typedef enum MxEnemyState {
    MX_ENEMY_STATE_IDLE,
    MX_ENEMY_STATE_CHASE,
    MX_ENEMY_STATE_ATTACK,
    MX_ENEMY_STATE_DEAD,
} MxEnemyState;

// What makes one kind of enemy. None may be negative or NaN; those marked * may be INFINITY.
typedef struct MxEnemyTuning {
    float max_health;      // 100
    float alert_range;     // * it notices a target in sight this near; 10
    float give_up_range;   // * and stops chasing one further than this; 20
    float chase_speed;     // units a second; 3
    float attack_range;    // * it stands and attacks a target in sight this near; 1.5
    float resume_range;    // * and chases again one further than this; 2
    float attack_interval; // seconds between blows, above 0; 1
    float windup;          // seconds from starting an attack to its first blow; 0
    float memory;          // * seconds that it goes on chasing a target out of sight; INFINITY
    float field_of_view;   // radians, about `facing`, in which it notices a target; 2 pi
    float eye_height;      // lines of sight run this far above it and the target; 1
    float radius;          // kept from walls and from other enemies' radii; 0.4
    float replan_interval; // seconds between searches for a path; 0.5
} MxEnemyTuning;

// The defaults above.
MX_API MxEnemyTuning mx_enemy_tuning_default(void);

#define MX_ENEMY_ROUTE_CAPACITY 8

// An enemy's plan, which it keeps for itself. Zero it to make the enemy plan afresh.
typedef struct MxEnemyRoute {
    MxVec3 points[MX_ENEMY_ROUTE_CAPACITY];
    MxPath path;
    int next;        // the point that it is walking to
    float life;      // seconds until it plans again
    float remaining; // the distance left; in a crowd, the enemy with less goes first
    bool is_put_off; // its search found the grid's budget spent, and waits until `life` runs out
} MxEnemyRoute;

typedef struct MxEnemy {
    MxEnemyTuning tuning;
    MxVec3 position; // of its feet
    MxVec3 facing;   // level, and 1 long
    float health;
    MxEnemyState state;
    float state_time; // seconds in that state, for animation

    // What it decided in its last step.
    MxVec3 velocity; // level
    int blows;       // the number struck, for you to turn into damage or shots
    bool sees_target;

    float cooldown;    // seconds until it can strike
    float unseen_time; // seconds since it saw the target, or was alerted
    MxEnemyRoute route;
    uint32_t grid_update; // the Update, by its grid's count, in which it was last stepped
} MxEnemy;

// What an enemy knows in a step. Only `target` is needed.
typedef struct MxEnemyWorld {
    MxVec3 target;       // its feet
    bool is_target_gone; // dead or hidden: enemies go idle
    MxNavGrid *grid;     // to find a way round walls; without one they walk straight
    // Whether one eye can see the other. If NULL the grid is asked, and with no grid they always can.
    bool (*can_see)(MxVec3 from, MxVec3 to, void *user);
    void *user;
    // Enemies to keep apart from, which may include the one being stepped.
    const MxEnemy *crowd;
    int crowd_count;
    size_t crowd_stride; // bytes from one to the next, when each is inside a larger struct; 0 for a plain array
} MxEnemyWorld;

// An idle enemy in full health, facing -Z. NULL means the default tuning.
MX_API MxEnemy mx_enemy(MxVec3 position, const MxEnemyTuning *tuning);

// One step of its mind: changes state at most once, and sets `velocity` and `blows`. Moving it is left to you and your
// collision code. A bad time step, position or tuning fails, and leaves the enemy as it was.
MX_API bool mx_enemy_think(MxEnemy *enemy, const MxEnemyWorld *world, float seconds);

// mx_enemy_think, then moves it: through mx_nav_grid_move if there is a grid.
MX_API bool mx_enemy_update(MxEnemy *enemy, const MxEnemyWorld *world, float seconds);

// Takes health away, which alerts it or, at 0, kills it. Fails on an amount that is negative or not finite.
MX_API bool mx_enemy_damage(MxEnemy *enemy, float amount);

// Makes an idle enemy chase, as when it hears a shot.
MX_API void mx_enemy_alert(MxEnemy *enemy);

// Saves or restores an enemy. It is plain memory, so a field does as well, but this leaves its padding out.
MX_API bool mx_enemy_snapshot(MxEnemy *enemy, MxSnapshot *snapshot);

// Zeroes its padding, for an enemy that is saved as part of a larger field.
MX_API void mx_enemy_clear_padding(MxEnemy *enemy);

// "idle", "chase", "attack" or "dead".
MX_API const char *mx_enemy_state_name(MxEnemyState state);

MX_END_DECLS

#endif
