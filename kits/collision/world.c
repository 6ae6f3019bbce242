#include "world.h"

#include <manx/collision/check.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#include "narrow.h"

#define DEFAULT_TRIGGER_OVERLAPS 1024
#define MAX_TRIGGER_OVERLAPS 1000000

MxCollisionWorld *mx_collision_world_create(const MxCollisionWorldDesc *desc) {
    int capacity = desc && desc->max_trigger_overlaps ? desc->max_trigger_overlaps : DEFAULT_TRIGGER_OVERLAPS;
    if (capacity < 0 || capacity > MAX_TRIGGER_OVERLAPS) {
        mx_error_misuse("max_trigger_overlaps must be from 0 to %d, not %d", MAX_TRIGGER_OVERLAPS, capacity);
        return NULL;
    }
    MxCollisionWorld *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    world->colliders = (MxPool){.item_size = sizeof(Collider), .has_own_ids = mx_math_is_portable()};
    world->triggers = (Triggers){.overlaps = mx_alloc((size_t)capacity, sizeof(MxTriggerEvent)),
                                 .next_overlaps = mx_alloc((size_t)capacity, sizeof(MxTriggerEvent)),
                                 .events = mx_alloc(2 * (size_t)capacity, sizeof(MxTriggerEvent)),
                                 .capacity = capacity};
    if (!world->triggers.overlaps || !world->triggers.next_overlaps || !world->triggers.events) {
        mx_collision_world_destroy(world);
        return NULL;
    }
    return world;
}

void mx_collision_world_destroy(MxCollisionWorld *world) {
    if (!world) return;
    for (int slot = 0; slot < world->colliders.slot_count; slot++) {
        const Collider *collider = mx_pool_at(&world->colliders, slot, NULL);
        if (collider) mx_collision_mesh_destroy(collider->shape.mesh);
    }
    for (int slot = 0; slot < world->characters.count; slot++) mx_free(world->characters.slots[slot]);
    mx_free(world->characters.slots);
    mx_pool_free(&world->colliders);
    mx_free(world->tree.nodes);
    mx_free(world->triggers.overlaps);
    mx_free(world->triggers.next_overlaps);
    mx_free(world->triggers.events);
    mx_free(world);
}

int mx_collision_world_collider_count(const MxCollisionWorld *world) {
    return MX_NOT_NULL(world) ? world->colliders.count : 0;
}

uint64_t mx_collision_world_revision(const MxCollisionWorld *world) {
    return MX_NOT_NULL(world) ? world->revision : 0;
}

// Checks a shape, and puts it in the form that a collider keeps.
static bool accept_shape(MxCollisionShape *shape, bool is_trigger) {
    if (!mx_collision_shape_validate(*shape)) return false;
    if (shape->type != MX_COLLISION_SHAPE_TYPE_MESH) shape->mesh = NULL;
    if (shape->mesh && is_trigger) return mx_error_misuse("a trigger cannot be a mesh, which has no inside");
    shape->rotation = mx_quat_normalize_safe(shape->rotation);
    return true;
}

MxCollider mx_collider_create(MxCollisionWorld *world, const MxColliderDesc *desc) {
    if (!MX_NOT_NULL(world)) return (MxCollider){0};
    MxColliderDesc wanted = desc ? *desc : (MxColliderDesc){0};
    if (!accept_shape(&wanted.shape, wanted.is_trigger)) return (MxCollider){0};
    MxCollider handle;
    Collider *collider = mx_pool_add(&world->colliders, &handle.id);
    if (!collider) return (MxCollider){0};
    *collider = (Collider){.handle = handle,
                           .shape = wanted.shape,
                           .layers = wanted.layers ? wanted.layers : MX_COLLISION_LAYER_DEFAULT,
                           .trigger_mask = wanted.trigger_mask ? wanted.trigger_mask : MX_COLLISION_LAYER_ALL,
                           .is_trigger = wanted.is_trigger,
                           .is_enabled = !wanted.is_disabled,
                           .user = wanted.user};
    collider->leaf =
        mxi_tree_add(&world->tree, mxi_shape_bounds(&wanted.shape), live_layers(collider), mx_pool_index(handle.id));
    if (!collider->leaf) {
        mx_pool_remove(&world->colliders, handle.id);
        return (MxCollider){0};
    }
    mx_collision_mesh_retain(wanted.shape.mesh);
    world->revision++;
    return handle;
}

static Collider *find(const MxCollisionWorld *world, MxCollider handle) {
    Collider *collider = world ? mx_pool_get(&world->colliders, handle.id) : NULL;
    if (!collider)
        mx_error_misuse("%s", world ? "the collider has been destroyed, or is not in this world"
                                    : "the collision world is NULL");
    return collider;
}

// For getters: a stale handle reads as a zeroed collider.
static const Collider *read_collider(const MxCollisionWorld *world, MxCollider handle) {
    static const Collider none = {0};
    const Collider *collider = find(world, handle);
    return collider ? collider : &none;
}

void mx_collider_destroy(MxCollisionWorld *world, MxCollider collider) {
    Collider *found = collider.id ? find(world, collider) : NULL;
    if (!found) return;
    mxi_tree_remove(&world->tree, found->leaf);
    mx_collision_mesh_destroy(found->shape.mesh);
    mx_pool_remove(&world->colliders, collider.id);
    world->revision++;
}

bool mx_collider_is_valid(const MxCollisionWorld *world, MxCollider collider) {
    return MX_NOT_NULL(world) && mx_pool_get(&world->colliders, collider.id) != NULL;
}

MxCollisionShape mx_collider_shape(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->shape;
}

MxVec3 mx_collider_position(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->shape.position;
}

MxQuat mx_collider_rotation(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->shape.rotation;
}

uint32_t mx_collider_layers(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->layers;
}

bool mx_collider_is_trigger(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->is_trigger;
}

bool mx_collider_is_enabled(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->is_enabled;
}

void *mx_collider_user(const MxCollisionWorld *world, MxCollider collider) {
    return read_collider(world, collider)->user;
}

static void refresh(MxCollisionWorld *world, const Collider *collider) {
    mxi_tree_update(&world->tree, collider->leaf, mxi_shape_bounds(&collider->shape), live_layers(collider));
    world->revision++;
}

bool mx_collider_set_shape(MxCollisionWorld *world, MxCollider collider, MxCollisionShape shape) {
    Collider *found = find(world, collider);
    if (!found || !accept_shape(&shape, found->is_trigger)) return false;
    mx_collision_mesh_retain(shape.mesh);
    mx_collision_mesh_destroy(found->shape.mesh);
    found->shape = shape;
    refresh(world, found);
    return true;
}

bool mx_collider_set_position(MxCollisionWorld *world, MxCollider collider, MxVec3 position) {
    Collider *found = find(world, collider);
    if (!found || !mx_collision_check_vector(position, "a collider's position")) return false;
    if (mx_vec3_equals(position, found->shape.position)) return true;
    found->shape.position = position;
    refresh(world, found);
    return true;
}

bool mx_collider_set_rotation(MxCollisionWorld *world, MxCollider collider, MxQuat rotation) {
    Collider *found = find(world, collider);
    if (!found || !mx_collision_check_rotation(rotation, "a collider's rotation")) return false;
    found->shape.rotation = mx_quat_normalize_safe(rotation);
    refresh(world, found);
    return true;
}

bool mx_collider_set_user(MxCollisionWorld *world, MxCollider collider, void *user) {
    Collider *found = find(world, collider);
    if (found) found->user = user;
    return found != NULL;
}

bool mx_collider_set_layers(MxCollisionWorld *world, MxCollider collider, uint32_t layers) {
    Collider *found = find(world, collider);
    if (!found) return false;
    found->layers = layers;
    refresh(world, found);
    return true;
}

bool mx_collider_set_enabled(MxCollisionWorld *world, MxCollider collider, bool is_enabled) {
    Collider *found = find(world, collider);
    if (!found) return false;
    if (found->is_enabled == is_enabled) return true;
    found->is_enabled = is_enabled;
    refresh(world, found);
    return true;
}
