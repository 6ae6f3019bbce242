// Finds what is in each trigger, and turns the difference from the last update into events.
#include <manx/core/error.h>

#include "narrow.h"
#include "world.h"

// By slot first, because the rest of an id may depend on what else the process has created.
static int compare_handles(MxCollider a, MxCollider b) {
    if (mx_pool_index(a.id) != mx_pool_index(b.id)) return mx_pool_index(a.id) < mx_pool_index(b.id) ? -1 : 1;
    return (a.id > b.id) - (a.id < b.id);
}

static int compare_overlaps(const MxTriggerEvent *a, const MxTriggerEvent *b) {
    int order = compare_handles(a->trigger, b->trigger);
    return order ? order : compare_handles(a->collider, b->collider);
}

// Adds one trigger's overlaps to `next_overlaps`, keeping them in order, and returns the new count.
static int add_overlaps(MxCollisionWorld *world, const Collider *trigger, int count) {
    MxTriggerEvent *overlaps = world->triggers.next_overlaps;
    Convex volume;
    mxi_convex_from_shape(&trigger->shape, &volume);
    TreeWalk walk;
    mxi_tree_walk_begin(&walk, &world->tree, mxi_convex_bounds(&volume), (MxVec3){0}, trigger->trigger_mask);
    for (int slot; (slot = mxi_tree_walk_next(&walk, 0)) >= 0;) {
        const Collider *other = mx_pool_at(&world->colliders, slot, NULL);
        if (other->is_trigger || other->shape.mesh || !mxi_shape_contacts(&other->shape, &volume, NULL)) continue;
        if (count == world->triggers.capacity) {
            mx_error_misuse("more than %d things are in triggers: raise max_trigger_overlaps", count);
            break;
        }
        MxTriggerEvent overlap = {MX_TRIGGER_EVENT_TYPE_ENTER, trigger->handle, other->handle, trigger->user,
                                  other->user};
        int place = count++;
        for (; place > 0 && compare_overlaps(&overlaps[place - 1], &overlap) > 0; place--) {
            overlaps[place] = overlaps[place - 1];
        }
        overlaps[place] = overlap;
    }
    return count;
}

int mx_collision_world_update_triggers(MxCollisionWorld *world, const MxTriggerEvent **events) {
    if (!MX_NOT_NULL(world)) return 0;
    int now_count = 0;
    for (int slot = 0; slot < world->colliders.slot_count; slot++) {
        const Collider *collider = mx_pool_at(&world->colliders, slot, NULL);
        if (collider && collider->is_trigger && live_layers(collider))
            now_count = add_overlaps(world, collider, now_count);
    }
    Triggers *triggers = &world->triggers;
    MxTriggerEvent *before = triggers->overlaps, *now = triggers->next_overlaps;
    int event_count = 0;
    for (int i = 0, j = 0; i < triggers->overlap_count || j < now_count;) {
        int order = i == triggers->overlap_count ? 1 : j == now_count ? -1 : compare_overlaps(&before[i], &now[j]);
        if (order < 0) {
            triggers->events[event_count] = before[i];
            triggers->events[event_count++].type = MX_TRIGGER_EVENT_TYPE_EXIT;
        } else if (order > 0) {
            triggers->events[event_count++] = now[j];
        }
        i += order <= 0;
        j += order >= 0;
    }
    triggers->overlaps = now;
    triggers->next_overlaps = before;
    triggers->overlap_count = now_count;
    if (events) *events = triggers->events;
    return event_count;
}
