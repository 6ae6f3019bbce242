// The state machine.
#include <manx/ai/enemy.h>

#include <manx/core/error.h>
#include <manx/math/portable.h>

#include "grid.h"
#include "steering.h"

// Keeps the count within an int, whatever the step and the interval.
#define MAX_BLOWS_A_STEP 1e6f

// A blow due this near the end of a step, as a fraction of it, belongs to the next: sums of steps are not exact.
#define BLOW_TOLERANCE 0.01f

MxEnemyTuning mx_enemy_tuning_default(void) {
    return (MxEnemyTuning){
        .max_health = 100,
        .alert_range = 10,
        .give_up_range = 20,
        .chase_speed = 3,
        .attack_range = 1.5f,
        .resume_range = 2,
        .attack_interval = 1,
        .memory = INFINITY,
        .field_of_view = MX_TWO_PI,
        .eye_height = 1,
        .radius = 0.4f,
        .replan_interval = 0.5f,
    };
}

MxEnemy mx_enemy(MxVec3 position, const MxEnemyTuning *tuning) {
    MxEnemy enemy = {
        .tuning = tuning ? *tuning : mx_enemy_tuning_default(), .position = position, .facing = MX_VEC3_FORWARD};
    enemy.health = enemy.tuning.max_health;
    return enemy;
}

static bool check_range(float value, const char *name) {
    return value >= 0 || mx_error_misuse("an enemy's %s must not be negative or NaN, but is %g", name, value);
}

static bool check_amount(float value, const char *name) {
    return check_range(value, name) && (isfinite(value) || mx_error_misuse("an enemy's %s must be finite", name));
}

static bool check_tuning(const MxEnemyTuning *tuning) {
    return check_amount(tuning->max_health, "max_health") && check_range(tuning->alert_range, "alert_range") &&
           check_range(tuning->give_up_range, "give_up_range") && check_amount(tuning->chase_speed, "chase_speed") &&
           check_range(tuning->attack_range, "attack_range") && check_range(tuning->resume_range, "resume_range") &&
           check_amount(tuning->attack_interval, "attack_interval") && check_amount(tuning->windup, "windup") &&
           check_range(tuning->memory, "memory") && check_amount(tuning->field_of_view, "field_of_view") &&
           check_amount(tuning->eye_height, "eye_height") && check_amount(tuning->radius, "radius") &&
           check_amount(tuning->replan_interval, "replan_interval") &&
           (tuning->attack_interval > 0 || mx_error_misuse("an enemy's attack_interval must be above 0"));
}

static bool check_step(const MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    if (!check_amount(seconds, "time step") || !check_tuning(&enemy->tuning)) return false;
    if (!mx_vec3_is_finite(mx_vec3_subtract(world->target, enemy->position))) {
        return mx_error_misuse("an enemy's position and its target must be finite");
    }
    if (world->crowd_count < 0 || (world->crowd_count > 0 && !world->crowd) ||
        (world->crowd_stride > 0 && world->crowd_stride < sizeof *enemy)) {
        return mx_error_misuse(
            "a crowd needs its enemies, a count that is not negative, and a stride of at least one enemy");
    }
    return !world->grid || mxi_nav_check(world->grid, enemy->position, world->target, enemy->tuning.radius);
}

static void enter(MxEnemy *enemy, MxEnemyState state) {
    if (state == enemy->state) return;
    if (state == MX_ENEMY_STATE_ATTACK) enemy->cooldown = mx_max(enemy->cooldown, enemy->tuning.windup);
    enemy->state = state;
    enemy->state_time = 0;
    enemy->velocity = MX_VEC3_ZERO;
    enemy->blows = 0;
    enemy->route = (MxEnemyRoute){0};
}

// A line of sight is the dearest part of a step, so it is asked for only when the answer matters.
static bool looks_for_target(const MxEnemy *enemy, const MxEnemyWorld *world, float distance) {
    if (world->is_target_gone || enemy->state == MX_ENEMY_STATE_DEAD) return false;
    if (enemy->state != MX_ENEMY_STATE_IDLE) return true;
    if (distance > mx_min(enemy->tuning.alert_range, enemy->tuning.give_up_range)) return false;
    MxVec3 direction = mx_vec3_normalize_or(mxi_level_offset(enemy->position, world->target), enemy->facing);
    return mx_math_acos(mx_clamp(mx_vec3_dot(direction, enemy->facing), -1, 1)) <= enemy->tuning.field_of_view / 2;
}

static bool has_line_of_sight(const MxEnemy *enemy, const MxEnemyWorld *world) {
    MxVec3 eye = mx_vec3_add_scaled(enemy->position, MX_VEC3_UP, enemy->tuning.eye_height);
    MxVec3 target = mx_vec3_add_scaled(world->target, MX_VEC3_UP, enemy->tuning.eye_height);
    if (mx_vec3_equals(eye, target)) return true;
    if (world->can_see) return world->can_see(eye, target, world->user);
    return !world->grid || mx_nav_grid_has_line_of_sight(world->grid, eye, target);
}

static MxEnemyState next_state(const MxEnemy *enemy, const MxEnemyWorld *world, float distance) {
    const MxEnemyTuning *tuning = &enemy->tuning;
    if (enemy->state == MX_ENEMY_STATE_DEAD || enemy->health <= 0) return MX_ENEMY_STATE_DEAD;
    if (world->is_target_gone) return MX_ENEMY_STATE_IDLE;
    switch (enemy->state) {
    case MX_ENEMY_STATE_CHASE:
        if (distance > tuning->give_up_range || enemy->unseen_time > tuning->memory) return MX_ENEMY_STATE_IDLE;
        return enemy->sees_target && distance <= tuning->attack_range ? MX_ENEMY_STATE_ATTACK : MX_ENEMY_STATE_CHASE;
    case MX_ENEMY_STATE_ATTACK:
        return enemy->sees_target && distance <= mx_max(tuning->resume_range, tuning->attack_range)
                   ? MX_ENEMY_STATE_ATTACK
                   : MX_ENEMY_STATE_CHASE;
    default: return enemy->sees_target ? MX_ENEMY_STATE_CHASE : MX_ENEMY_STATE_IDLE;
    }
}

// The cooldown runs in every state, so that stepping out of range and back earns no early blow.
static void strike(MxEnemy *enemy, float seconds) {
    float interval = enemy->tuning.attack_interval, blows = 0;
    float window = seconds - BLOW_TOLERANCE * mx_min(seconds, interval);
    if (enemy->state == MX_ENEMY_STATE_ATTACK && enemy->cooldown < window) {
        blows = mx_min(ceilf((window - enemy->cooldown) / interval), MAX_BLOWS_A_STEP);
    }
    enemy->blows = (int)blows;
    enemy->cooldown = mx_max(enemy->cooldown + blows * interval - seconds, 0);
}

bool mx_enemy_think(MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    if (!MX_NOT_NULL(enemy) || !MX_NOT_NULL(world)) return false;
    if (!check_step(enemy, world, seconds)) return false;
    if (world->grid) mxi_enemy_check_in(enemy, world->grid);
    float distance = mx_vec3_distance(enemy->position, world->target);
    enemy->sees_target = looks_for_target(enemy, world, distance) && has_line_of_sight(enemy, world);
    enemy->unseen_time = enemy->sees_target ? 0 : enemy->unseen_time + seconds;
    enter(enemy, next_state(enemy, world, distance));
    enemy->state_time += seconds;
    strike(enemy, seconds);
    if (enemy->state == MX_ENEMY_STATE_DEAD) return true;

    MxVec3 wanted = enemy->state == MX_ENEMY_STATE_CHASE ? mxi_enemy_pursue(enemy, world, seconds) : MX_VEC3_ZERO;
    MxVec3 facing = enemy->state == MX_ENEMY_STATE_ATTACK ? mxi_level_offset(enemy->position, world->target) : wanted;
    enemy->facing = mx_vec3_normalize_or(facing, enemy->facing);
    enemy->velocity = mxi_enemy_separate(enemy, world, wanted, seconds);
    return true;
}

bool mx_enemy_update(MxEnemy *enemy, const MxEnemyWorld *world, float seconds) {
    if (!mx_enemy_think(enemy, world, seconds)) return false;
    MxVec3 movement = mx_vec3_scale(enemy->velocity, seconds);
    enemy->position = world->grid ? mx_nav_grid_move(world->grid, enemy->position, movement, enemy->tuning.radius)
                                  : mx_vec3_add(enemy->position, movement);
    return true;
}

bool mx_enemy_damage(MxEnemy *enemy, float amount) {
    if (!MX_NOT_NULL(enemy)) return false;
    if (!check_amount(amount, "damage")) return false;
    enemy->health = mx_max(enemy->health - amount, 0);
    if (enemy->health == 0) enter(enemy, MX_ENEMY_STATE_DEAD);
    mx_enemy_alert(enemy);
    return true;
}

void mx_enemy_alert(MxEnemy *enemy) {
    if (!MX_NOT_NULL(enemy)) return;
    enemy->unseen_time = 0;
    if (enemy->state == MX_ENEMY_STATE_IDLE) enter(enemy, MX_ENEMY_STATE_CHASE);
}

void mx_enemy_clear_padding(MxEnemy *enemy) {
    if (!MX_NOT_NULL(enemy)) return;
    MX_CLEAR_PADDING(*enemy, sees_target, cooldown);
    MX_CLEAR_END_PADDING(enemy->route.path, is_cut_short);
    MX_CLEAR_END_PADDING(enemy->route, is_put_off);
}

bool mx_enemy_snapshot(MxEnemy *enemy, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(enemy) || !MX_NOT_NULL(snapshot)) return false;
    mx_enemy_clear_padding(enemy);
    return mx_snapshot_field(snapshot, "enemy", enemy, sizeof *enemy);
}

const char *mx_enemy_state_name(MxEnemyState state) {
    static const char *const names[] = {"idle", "chase", "attack", "dead"};
    return (unsigned)state < (unsigned)MX_COUNT_OF(names) ? names[state] : "unknown";
}
