// The AI kit decides where enemies go and when they strike. This gives them bodies and weapons.
#include "rules.h"

static const float SIGHT_RANGE = 20, GIVE_UP_RANGE = 45, FIELD_OF_VIEW = 4.2f, MEMORY_SECONDS = 10;
static const float RESUME_FACTOR = 1.2f; // of its attack range, past which it chases again
static const float EYE_HEIGHT = 1.4f;
static const float HEARING_RANGE = 24; // for a shot that it has a line of sight to
static const float CLIMB_SPEED = 5;    // metres a second, up and down stairs
static const float STAGGER_SECONDS = 0.15f, STAGGER_SPEED = 0.3f;
static const float LONG_AGO = 100;

MxVec3 enemy_center(const Enemy *enemy) {
    const EnemyKind *kind = &ENEMIES[enemy->kind];
    return mx_vec3_add_scaled(enemy->mind.position, MX_VEC3_UP, kind->hover + kind->height / 2);
}

bool enemy_is_alive(const Enemy *enemy) {
    return enemy->mind.state != MX_ENEMY_STATE_DEAD;
}

bool enemy_spawn(World *world, const Thing *thing) {
    const EnemyKind *kind = &ENEMIES[thing->kind];
    const Difficulty *difficulty = &DIFFICULTIES[world->player.loadout.difficulty];
    MxEnemyTuning tuning = mx_enemy_tuning_default();
    tuning.max_health = kind->health * difficulty->enemy_health;
    tuning.alert_range = SIGHT_RANGE;
    tuning.give_up_range = GIVE_UP_RANGE;
    tuning.chase_speed = kind->speed;
    tuning.attack_range = kind->range;
    tuning.resume_range = kind->range * RESUME_FACTOR;
    tuning.attack_interval = kind->interval * difficulty->enemy_rest;
    tuning.windup = kind->windup * difficulty->enemy_rest;
    tuning.memory = MEMORY_SECONDS;
    tuning.field_of_view = FIELD_OF_VIEW;
    tuning.eye_height = EYE_HEIGHT;
    tuning.radius = kind->radius;

    Enemy *enemy = &world->enemies[world->enemy_count++];
    *enemy = (Enemy){mx_enemy(thing->position, &tuning), (EnemyId)thing->kind, .since_hit = LONG_AGO,
                     .since_blow = LONG_AGO};
    enemy->mind.facing = direction_vector((Direction)thing->facing);
    MxCollisionShape body = mx_collision_shape_capsule(enemy_center(enemy), kind->radius, kind->height);
    enemy->collider =
        mx_collider_create(world->collision, &(MxColliderDesc){.shape = body, .layers = LAYER_ENEMY, .user = enemy});
    return enemy->collider.id != 0;
}

static void emit(World *world, const Enemy *enemy, EventType type, MxVec3 position) {
    world_emit(world,
               (Event){type, (int)enemy->kind, position, enemy->mind.facing, .color = ENEMIES[enemy->kind].shot.color});
}

static void strike(World *world, Enemy *enemy) {
    const EnemyKind *kind = &ENEMIES[enemy->kind];
    MxVec3 offset = kind->muzzle;
    if (enemy->blows++ % 2) offset.x = -offset.x;
    MxVec3 muzzle = point_on_body(enemy->mind.position, enemy->mind.facing, offset);
    if (!world_can_see(world, enemy_center(enemy), muzzle)) muzzle = enemy_center(enemy); // its gun is in a wall
    enemy->since_blow = 0;
    emit(world, enemy, EVENT_ATTACK, muzzle);
    if (kind->shot.speed == 0) {
        player_hurt(world, &world->player, kind->shot.damage, enemy->mind.position, NOBODY);
        return;
    }
    MxVec3 target = player_chest(&world->player);
    MxVec3 direction = mx_vec3_normalize_or(mx_vec3_subtract(target, muzzle), enemy->mind.facing);
    shot_fire(world, &kind->shot, mx_ray(muzzle, direction), NOBODY);
}

static void walk(World *world, Enemy *enemy, float seconds) {
    MxEnemy *mind = &enemy->mind;
    float pace = enemy->since_hit < STAGGER_SECONDS ? STAGGER_SPEED : 1;
    MxVec3 from = mind->position, movement = mx_vec3_scale(mind->velocity, seconds * pace);
    MxVec3 to = mx_nav_grid_move(world->grid, from, movement, mind->tuning.radius);
    to.y = mx_move_toward(from.y, level_floor_at(world->level, to), CLIMB_SPEED * seconds);
    if (mx_vec3_equals(from, to)) return;
    mind->position = to;
    enemy->walked += mx_vec3_distance(from, to);
    mx_collider_set_position(world->collision, enemy->collider, enemy_center(enemy));
}

static void look_around(Enemy *enemy, float seconds) {
    MxVec3 aside = {ENEMIES[enemy->kind].scan * seconds, 0, 1};
    enemy->mind.facing = mx_vec3_normalize(point_on_body(MX_VEC3_ZERO, enemy->mind.facing, aside));
}

static bool can_see(MxVec3 from, MxVec3 to, void *world) {
    return world_can_see(world, from, to);
}

void enemies_step(World *world, float seconds) {
    MxEnemyWorld known = {
        .target = player_position(&world->player),
        .is_target_gone = world->outcome != OUTCOME_PLAYING || world->is_truce,
        .grid = world->grid,
        .can_see = can_see,
        .user = world,
        .crowd = &world->enemies[0].mind,
        .crowd_count = world->enemy_count,
        .crowd_stride = sizeof(Enemy),
    };
    for (Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        enemy->since_hit += seconds;
        enemy->since_blow += seconds;
        bool was_idle = enemy->mind.state == MX_ENEMY_STATE_IDLE;
        mx_enemy_think(&enemy->mind, &known, seconds);
        if (enemy->mind.state == MX_ENEMY_STATE_IDLE) look_around(enemy, seconds);
        if (!enemy_is_alive(enemy) || enemy->mind.state == MX_ENEMY_STATE_IDLE) continue;
        if (was_idle) emit(world, enemy, EVENT_NOTICE, enemy_center(enemy));
        walk(world, enemy, seconds);
        for (int i = 0; i < enemy->mind.blows; i++) strike(world, enemy);
    }
}

void enemies_hear(World *world, MxVec3 noise) {
    world->is_truce = false;
    for (Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        MxVec3 center = enemy_center(enemy);
        if (enemy->mind.state != MX_ENEMY_STATE_IDLE || mx_vec3_distance(center, noise) > HEARING_RANGE) continue;
        if (!world_can_see(world, center, noise)) continue;
        mx_enemy_alert(&enemy->mind);
        emit(world, enemy, EVENT_NOTICE, center);
    }
}

void enemy_hurt(World *world, Enemy *enemy, float damage, MxVec3 point) {
    if (!enemy_is_alive(enemy)) return;
    mx_enemy_damage(&enemy->mind, damage);
    enemy->since_hit = 0;
    emit(world, enemy, EVENT_HIT, point);
    if (enemy_is_alive(enemy)) return;
    mx_collider_set_enabled(world->collision, enemy->collider, false);
    world->kills++;
    emit(world, enemy, EVENT_KILL, enemy_center(enemy));
}
