// Instant shots, bolts and blasts. Each is a ray in the collision world, so the nearest thing takes it.
#include "rules.h"

static const float INSTANT_RANGE = 120, BOLT_SECONDS = 6;
static const float SELF_DAMAGE = 0.35f;    // the share of a blast that a player takes from their own
static const float BLAST_STAND_OFF = 0.1f; // from the surface hit, which would otherwise hide everything from it

static bool cast(const World *world, MxRay ray, float distance, int owner, MxHit *hit) {
    MxCollisionFilter filter = {.mask = LAYERS_OPAQUE | LAYER_BARREL | LAYER_PLAYER};
    if (owner != NOBODY) {
        filter.mask |= LAYER_ENEMY;
        filter.ignore = mx_character_collider(world->players[owner].body);
    }
    return mx_collision_world_ray_cast(world->collision, ray, distance, &filter, hit);
}

static float blast_damage(const World *world, const Shot *shot, MxVec3 center, MxVec3 target, float radius) {
    float distance = mx_max(0, mx_vec3_distance(center, target) - radius);
    if (distance >= shot->blast || !world_can_see(world, center, target)) return 0;
    return shot->damage * (1 - distance / shot->blast);
}

static void damage_barrel(Barrel *barrel, float damage, int owner) {
    if (damage > 0 && barrel->health > 0) barrel->blame = owner;
    barrel->health -= damage;
}

void shot_explode(World *world, const Shot *shot, MxVec3 center, int owner) {
    world_emit(world, (Event){.type = EVENT_BLAST, .position = center, .color = shot->color, .player = owner});
    for (Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++) {
        float damage = blast_damage(world, shot, center, enemy_center(enemy), ENEMIES[enemy->kind].radius);
        if (damage > 0) enemy_hurt(world, enemy, damage, enemy_center(enemy));
    }
    for (Barrel *barrel = world->barrels; barrel < world->barrels + world->barrel_count; barrel++) {
        MxVec3 middle = mx_collider_position(world->collision, barrel->collider);
        damage_barrel(barrel, blast_damage(world, shot, center, middle, 0), owner);
    }
    for (int i = 0; i < world->player_count; i++) {
        float damage = blast_damage(world, shot, center, world->players[i].camera.position, 0);
        float share = world_is_match(world) && i != owner ? 1 : SELF_DAMAGE;
        if (damage > 0) player_hurt(world, &world->players[i], damage * share, center, owner);
    }
}

static void land(World *world, const Shot *shot, MxRay ray, const MxHit *hit, int owner) {
    if (shot->blast > 0) {
        shot_explode(world, shot, mx_vec3_add_scaled(hit->point, hit->normal, BLAST_STAND_OFF), owner);
        return;
    }
    uint32_t layer = mx_collider_layers(world->collision, hit->collider);
    if (layer == LAYER_ENEMY) {
        enemy_hurt(world, hit->user, shot->damage, hit->point);
    } else if (layer == LAYER_PLAYER) {
        player_hurt(world, hit->user, shot->damage, mx_ray_point_at(ray, -CELL_SIZE), owner);
    } else {
        if (layer == LAYER_BARREL) damage_barrel(hit->user, shot->damage, owner);
        world_emit(world, (Event){EVENT_IMPACT, (int)layer, hit->point, hit->normal, shot->color, owner});
    }
}

static MxVec3 scatter(World *world, MxVec3 direction, float spread) {
    direction.x += mx_random_float(&world->random, -spread, spread);
    direction.y += mx_random_float(&world->random, -spread, spread);
    direction.z += mx_random_float(&world->random, -spread, spread);
    return mx_vec3_normalize(direction);
}

void shot_fire(World *world, const Shot *shot, MxRay ray, int owner) {
    for (int i = 0; i < shot->pellets; i++) {
        MxRay path = {ray.position, scatter(world, ray.direction, shot->spread)};
        if (shot->speed > 0) {
            if (world->bolt_count == WORLD_MAX_BOLTS) return;
            world->bolts[world->bolt_count++] = (Bolt){shot, path.position, path.direction, BOLT_SECONDS, owner};
            continue;
        }
        MxHit hit;
        bool has_hit = cast(world, path, INSTANT_RANGE, owner, &hit);
        MxVec3 end = has_hit ? hit.point : mx_ray_point_at(path, INSTANT_RANGE);
        world_emit(world, (Event){EVENT_TRACER, 0, end, path.direction, shot->color, owner});
        if (has_hit) land(world, shot, path, &hit, owner);
    }
}

void bolts_step(World *world, float seconds) {
    for (int i = world->bolt_count - 1; i >= 0; i--) {
        Bolt *bolt = &world->bolts[i];
        MxRay ray = {bolt->position, bolt->direction};
        float distance = bolt->shot->speed * seconds;
        MxHit hit;
        bool has_hit = cast(world, ray, distance, bolt->owner, &hit);
        if (has_hit) land(world, bolt->shot, ray, &hit, bolt->owner);
        bolt->position = mx_ray_point_at(ray, distance);
        bolt->life -= seconds;
        if (has_hit || bolt->life <= 0) *bolt = world->bolts[--world->bolt_count];
    }
}
