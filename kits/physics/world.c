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
