#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#include "state.h"

MxPhysicsWorld *mx_physics_world_create(const MxPhysicsWorldDesc *desc) {
    MxPhysicsWorldDesc wanted = desc ? *desc : (MxPhysicsWorldDesc){0};
    if (!mxi_gravity_check(wanted.gravity)) return NULL;
    if (wanted.body_layers && !wanted.level) {
        mx_error_misuse("a physics world with body_layers needs a level to put the colliders in");
        return NULL;
    }
    MxPhysicsWorld *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    world->bodies = (MxPool){.item_size = sizeof(Body), .has_own_ids = mx_math_is_portable()};
    world->gravity = wanted.gravity;
    world->level = wanted.level;
    world->body_layers = wanted.body_layers;
    return world;
}

void mx_physics_world_destroy(MxPhysicsWorld *world) {
    if (!world) return;
    for (int slot = 0; slot < world->bodies.slot_count; slot++) {
        const Body *body = body_at(world, slot);
        if (body) mx_collider_destroy(world->level, body->collider);
    }
    mx_pool_free(&world->bodies);
    mxi_grid_free(&world->grid);
    mx_free(world->pairs);
    mx_free(world->contacts);
    mx_free(world->touching);
    mx_free(world);
}

MxGravity mx_physics_world_gravity(const MxPhysicsWorld *world) {
    return MX_NOT_NULL(world) ? world->gravity : (MxGravity){0};
}

bool mx_physics_world_set_gravity(MxPhysicsWorld *world, MxGravity gravity) {
    if (!MX_NOT_NULL(world)) return false;
    if (!mxi_gravity_check(gravity)) return false;
    world->gravity = gravity;
    for (int slot = 0; slot < world->bodies.slot_count; slot++) {
        Body *body = body_at(world, slot);
        if (body && body->gravity.type == MX_GRAVITY_TYPE_DEFAULT) mxi_body_wake(world, body);
    }
    return true;
}

int mx_physics_world_body_count(const MxPhysicsWorld *world) {
    return MX_NOT_NULL(world) ? world->bodies.count : 0;
}

int mx_physics_world_awake_count(const MxPhysicsWorld *world) {
    return MX_NOT_NULL(world) ? world->awake_count : 0;
}

bool mxi_world_reserve(MxPhysicsWorld *world, Capacities capacities) {
    if (!mxi_grid_reserve(&world->grid, capacities.bodies) ||
        !MX_ARRAY_RESERVE(world->touching, world->touching_capacity, capacities.bodies) ||
        !MX_ARRAY_RESERVE(world->pairs, world->pair_capacity, capacities.pairs) ||
        !MX_ARRAY_RESERVE(world->contacts, world->contact_capacity, capacities.contacts))
        return false;
    world->pair_limit = capacities.pairs;
    world->contact_limit = capacities.contacts;
    return true;
}

bool mx_physics_world_snapshot(MxPhysicsWorld *world, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(snapshot)) return false;
    Capacities capacities = {world->bodies.count, world->pair_limit, world->contact_limit};
    if (!mx_snapshot_field(snapshot, "physics world's counts", &capacities, sizeof capacities)) return false;
    if (!mxi_world_reserve(world, capacities)) return mx_snapshot_fail(snapshot);
    mx_snapshot_pool(snapshot, "physics world's bodies", &world->bodies);
    Body *copies = mx_snapshot_last_copy(snapshot);
    for (int slot = 0; copies && slot < world->bodies.slot_count; slot++) {
        MX_CLEAR_PADDING(copies[slot], gravity, collider);
        MX_CLEAR_PADDING(copies[slot], is_touching, neighbours);
        MX_CLEAR_PADDING(copies[slot], was_just_struck, next_impact);
        MX_CLEAR_END_PADDING(copies[slot], next_impact);
    }
    MX_SNAPSHOT_FIELD(snapshot, world->gravity);
    MX_SNAPSHOT_FIELD(snapshot, world->level_revision);
    MX_SNAPSHOT_FIELD(snapshot, world->awake_count);
    return MX_SNAPSHOT_FIELD(snapshot, world->has_lost_body);
}
