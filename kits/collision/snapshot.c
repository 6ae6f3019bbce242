// Saves and restores a world. Meshes never change, so a snapshot shares them.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "world.h"

typedef struct Counts {
    int colliders, last_node, characters, overlaps;
} Counts;

// Everything that can fail comes first, so that a restore changes all or nothing.
static bool make_room(MxCollisionWorld *world, Counts counts) {
    if (counts.overlaps > world->triggers.capacity)
        return mx_error_set("the snapshot has more trigger overlaps than this world's max_trigger_overlaps");
    return mx_pool_reserve(&world->colliders, counts.colliders) &&
           MX_ARRAY_RESERVE(world->tree.nodes, world->tree.capacity, counts.last_node + 1) &&
           mxi_characters_reserve(world, counts.characters);
}

static void retain_mesh(void *mesh) {
    mx_collision_mesh_retain(mesh);
}

static void release_mesh(void *mesh) {
    mx_collision_mesh_destroy(mesh);
}

static void describe_colliders(MxCollisionWorld *world, MxSnapshot *snapshot) {
    MxPool *pool = &world->colliders;
    for (int slot = mx_snapshot_is_restoring(snapshot) ? pool->slot_count : 0; slot-- > 0;) {
        const Collider *collider = mx_pool_at(pool, slot, NULL);
        if (collider) mx_collision_mesh_destroy(collider->shape.mesh);
    }
    mx_snapshot_pool(snapshot, "collision world's colliders", pool);
    Collider *copies = mx_snapshot_last_copy(snapshot);
    for (int slot = 0; copies && slot < pool->slot_count; slot++) {
        MX_CLEAR_PADDING(copies[slot].shape, size, mesh);
        MX_CLEAR_PADDING(copies[slot], is_enabled, leaf);
        MX_CLEAR_PADDING(copies[slot], leaf, user);
        MX_CLEAR_END_PADDING(copies[slot], user);
        copies[slot].shape.mesh = NULL;
    }
    for (int slot = 0; slot < pool->slot_count; slot++) {
        Collider *collider = mx_pool_at(pool, slot, NULL);
        if (collider && collider->shape.type == MX_COLLISION_SHAPE_TYPE_MESH)
            mx_snapshot_reference(snapshot, "collider's mesh", &collider->shape.mesh, retain_mesh, release_mesh);
    }
}

static void describe_tree(Tree *tree, MxSnapshot *snapshot) {
    MX_SNAPSHOT_FIELD(snapshot, tree->first_free);
    MX_SNAPSHOT_FIELD(snapshot, tree->leaf_count);
    MX_SNAPSHOT_FIELD(snapshot, tree->root);
    mx_snapshot_field(snapshot, "collision world's tree", tree->nodes + 1, (size_t)tree->last_used * sizeof(TreeNode));
}

static void describe_overlaps(Triggers *triggers, MxSnapshot *snapshot) {
    mx_snapshot_field(snapshot, "collision world's trigger overlaps", triggers->overlaps,
                      (size_t)triggers->overlap_count * sizeof(MxTriggerEvent));
    MxTriggerEvent *copies = mx_snapshot_last_copy(snapshot);
    for (int i = 0; copies && i < triggers->overlap_count; i++) MX_CLEAR_PADDING(copies[i], type, trigger);
}

bool mx_collision_world_snapshot(MxCollisionWorld *world, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(snapshot)) return false;
    Counts counts = {world->colliders.slot_count, world->tree.last_used, world->characters.used_count,
                     world->triggers.overlap_count};
    if (!mx_snapshot_field(snapshot, "collision world's counts", &counts, sizeof counts)) return false;
    if (!make_room(world, counts)) return mx_snapshot_fail(snapshot);
    world->tree.last_used = counts.last_node;
    world->characters.used_count = counts.characters;
    world->triggers.overlap_count = counts.overlaps;
    mxi_characters_snapshot(world, snapshot);
    describe_colliders(world, snapshot);
    describe_tree(&world->tree, snapshot);
    describe_overlaps(&world->triggers, snapshot);
    return mx_snapshot_field(snapshot, "collision world's revision", &world->revision, sizeof world->revision);
}
