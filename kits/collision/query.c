// Queries on a world: the tree finds the colliders that might matter, and the narrow phase tests them.
#include <manx/core/error.h>

#include "narrow.h"
#include "world.h"

typedef struct Search {
    const MxCollisionWorld *world;
    const MxCollisionFilter *filter;
    TreeWalk walk;
} Search;

static void search_begin(Search *search, const MxCollisionWorld *world, const MxCollisionFilter *filter,
                         MxBoundingBox box, Precise direction) {
    static const MxCollisionFilter all_solids = {0};
    search->world = world;
    search->filter = filter ? filter : &all_solids;
    uint32_t mask = search->filter->mask ? search->filter->mask : MX_COLLISION_LAYER_ALL;
    mxi_tree_walk_begin(&search->walk, &world->tree, box, precise_round(direction), mask);
}

// The next collider that passes the filter; NULL at the end.
static const Collider *search_next(Search *search, double limit) {
    const MxCollisionFilter *filter = search->filter;
    for (int slot; (slot = mxi_tree_walk_next(&search->walk, (float)limit)) >= 0;) {
        const Collider *collider = mx_pool_at(&search->world->colliders, slot, NULL);
        if (collider->handle.id == filter->ignore.id || (collider->is_trigger && !filter->includes_triggers)) continue;
        if (!filter->accept || filter->accept(collider->handle, filter->user)) return collider;
    }
    return NULL;
}

// Casts a shape, or a ray if `moving` is NULL.
static bool cast_nearest(Search *search, const Convex *moving, Cast cast, MxHit *hit) {
    bool found = false;
    for (const Collider *collider; (collider = search_next(search, cast.limit)) != NULL;) {
        Touch touch;
        bool touches = moving ? mxi_shape_sweep(&collider->shape, moving, &cast, !hit, &touch)
                              : mxi_shape_ray_cast(&collider->shape, &cast, !hit, &touch);
        if (!touches || (found && touch.distance >= cast.limit)) continue;
        if (!hit) return true;
        found = true;
        cast.limit = touch.distance;
        *hit = mxi_hit_from_touch(&touch);
        hit->collider = collider->handle;
        hit->user = collider->user;
    }
    return found;
}

bool mx_collision_world_ray_cast(const MxCollisionWorld *world, MxRay ray, float max_distance,
                                 const MxCollisionFilter *filter, MxHit *hit) {
    if (!MX_NOT_NULL(world)) return false;
    Cast cast;
    if (!mxi_prepare_ray(ray, max_distance, &cast)) return false;
    Search search;
    search_begin(&search, world, filter, (MxBoundingBox){ray.position, ray.position}, cast.direction);
    return cast_nearest(&search, NULL, cast, hit);
}

bool mx_collision_world_sweep(const MxCollisionWorld *world, MxCollisionShape shape, MxVec3 motion,
                              const MxCollisionFilter *filter, MxHit *hit) {
    if (!MX_NOT_NULL(world)) return false;
    Convex moving;
    Cast cast;
    if (!mxi_prepare_convex(&shape, &moving) || !mxi_prepare_sweep(motion, &cast)) return false;
    Search search;
    search_begin(&search, world, filter, mxi_convex_bounds(&moving), cast.direction);
    return cast_nearest(&search, &moving, cast, hit);
}

static bool check_output(const void *array, int capacity) {
    if (capacity == 0 || (capacity > 0 && array)) return true;
    return mx_error_misuse("a query's array must not be NULL, nor its capacity negative");
}

int mx_collision_world_overlap(const MxCollisionWorld *world, MxCollisionShape shape, const MxCollisionFilter *filter,
                               MxCollider *colliders, int capacity) {
    if (!MX_NOT_NULL(world)) return 0;
    Convex convex;
    if (!mxi_prepare_convex(&shape, &convex) || !check_output(colliders, capacity)) return 0;
    Search search;
    search_begin(&search, world, filter, mxi_convex_bounds(&convex), (Precise){0});
    int count = 0;
    for (const Collider *collider; (collider = search_next(&search, 0)) != NULL;) {
        if (!mxi_shape_contacts(&collider->shape, &convex, NULL)) continue;
        if (count < capacity) colliders[count] = collider->handle;
        count++;
    }
    return count;
}

int mx_collision_world_contacts(const MxCollisionWorld *world, MxCollisionShape shape, const MxCollisionFilter *filter,
                                MxContact *contacts, int capacity) {
    if (!MX_NOT_NULL(world)) return 0;
    Convex convex;
    if (!mxi_prepare_convex(&shape, &convex) || !check_output(contacts, capacity)) return 0;
    Search search;
    search_begin(&search, world, filter, mxi_convex_bounds(&convex), (Precise){0});
    ContactSet set = {.contacts = contacts, .capacity = capacity};
    for (const Collider *collider; (collider = search_next(&search, 0)) != NULL;) {
        set.collider = collider->handle;
        set.user = collider->user;
        mxi_shape_contacts(&collider->shape, &convex, &set);
    }
    return set.count;
}
