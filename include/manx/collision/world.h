// A world of colliders, and the queries on it. Only the functions that create something allocate.
// Queries change nothing, so several threads may make them at once.
#ifndef MANX_COLLISION_WORLD_H
#define MANX_COLLISION_WORLD_H

#include <manx/collision/shape.h>
#include <manx/core/snapshot.h>

MX_BEGIN_DECLS

// Layers are the 32 bits of a mask, and mean what the game wants.
#define MX_COLLISION_LAYER_DEFAULT 1u
#define MX_COLLISION_LAYER_ALL 0xFFFFFFFFu

typedef struct MxCollisionWorld MxCollisionWorld;

typedef struct MxCollisionWorldDesc {
    int max_trigger_overlaps; // pairs of a trigger and something in it, at one time; 0: 1024
} MxCollisionWorldDesc;

// An empty world. `desc` may be NULL. NULL on failure.
MX_API MxCollisionWorld *mx_collision_world_create(const MxCollisionWorldDesc *desc);

// Releases the world and its colliders. Destroy its characters first. NULL is allowed.
MX_API void mx_collision_world_destroy(MxCollisionWorld *world);

// The number of colliders, triggers included.
MX_API int mx_collision_world_collider_count(const MxCollisionWorld *world);

// A number that changes whenever a collider is added, removed, moved or otherwise changed.
MX_API uint64_t mx_collision_world_revision(const MxCollisionWorld *world);

// Saves or restores the colliders, the characters, what is in the triggers, and the revision. Handles and pointers to
// characters mean again what they did: those destroyed since are back, and those created since are gone. Meshes are
// shared, not copied.
MX_API bool mx_collision_world_snapshot(MxCollisionWorld *world, MxSnapshot *snapshot);

// Colliders

typedef struct MxColliderDesc {
    MxCollisionShape shape;
    uint32_t layers;       // that it is on; 0: MX_COLLISION_LAYER_DEFAULT
    bool is_trigger;       // blocks nothing, and reports what enters and leaves it; cannot be a mesh
    uint32_t trigger_mask; // the layers that a trigger notices; 0: all
    void *user;            // given back in hits, contacts and events
    bool is_disabled;      // until mx_collider_set_enabled
} MxColliderDesc;

// Adds a collider. A null handle on failure.
MX_API MxCollider mx_collider_create(MxCollisionWorld *world, const MxColliderDesc *desc);

// Removes a collider. A null handle is allowed.
MX_API void mx_collider_destroy(MxCollisionWorld *world, MxCollider collider);

// Whether the handle names a collider that is in this world now.
MX_API bool mx_collider_is_valid(const MxCollisionWorld *world, MxCollider collider);

// A collider's properties; zero, with mx_error() set, for a stale handle.
MX_API MxCollisionShape mx_collider_shape(const MxCollisionWorld *world, MxCollider collider);
MX_API MxVec3 mx_collider_position(const MxCollisionWorld *world, MxCollider collider);
MX_API MxQuat mx_collider_rotation(const MxCollisionWorld *world, MxCollider collider);
MX_API uint32_t mx_collider_layers(const MxCollisionWorld *world, MxCollider collider);
MX_API bool mx_collider_is_trigger(const MxCollisionWorld *world, MxCollider collider);
MX_API void *mx_collider_user(const MxCollisionWorld *world, MxCollider collider);

// These take effect at once. They fail, changing nothing, for a stale handle or a bad value.
MX_API bool mx_collider_set_shape(MxCollisionWorld *world, MxCollider collider, MxCollisionShape shape);
MX_API bool mx_collider_set_position(MxCollisionWorld *world, MxCollider collider, MxVec3 position);
MX_API bool mx_collider_set_rotation(MxCollisionWorld *world, MxCollider collider, MxQuat rotation);
MX_API bool mx_collider_set_user(MxCollisionWorld *world, MxCollider collider, void *user);

// As above. Here 0 means no layer, so that nothing finds the collider.
MX_API bool mx_collider_set_layers(MxCollisionWorld *world, MxCollider collider, uint32_t layers);

// A disabled collider keeps its layers, and can be moved and changed, but no query or trigger finds it, and as a
// trigger it notices nothing. Disabling counts as leaving, and enabling as entering.
MX_API bool mx_collider_is_enabled(const MxCollisionWorld *world, MxCollider collider);
MX_API bool mx_collider_set_enabled(MxCollisionWorld *world, MxCollider collider, bool is_enabled);

// Queries. Bad input gives a miss and sets mx_error(). The rules for each kind are those in shape.h.

// Which colliders a query sees. NULL or zeroed: all but the triggers.
typedef struct MxCollisionFilter {
    uint32_t mask;     // those on any of these layers; 0: all
    MxCollider ignore; // but not this one, such as the shooter's own
    bool includes_triggers;
    bool (*accept)(MxCollider collider, void *user); // a last test, or NULL; must not change the world
    void *user;
} MxCollisionFilter;

// The nearest hit along a ray. `hit` may be NULL, which is quicker when only "is anything in the way?" matters.
MX_API bool mx_collision_world_ray_cast(const MxCollisionWorld *world, MxRay ray, float max_distance,
                                        const MxCollisionFilter *filter, MxHit *hit);

// The first hit as a sphere, capsule or box moves by `motion`. `hit` may be NULL.
MX_API bool mx_collision_world_sweep(const MxCollisionWorld *world, MxCollisionShape shape, MxVec3 motion,
                                     const MxCollisionFilter *filter, MxHit *hit);

// Counts the colliders that a sphere, capsule or box touches, and stores the first `capacity` of them.
MX_API int mx_collision_world_overlap(const MxCollisionWorld *world, MxCollisionShape shape,
                                      const MxCollisionFilter *filter, MxCollider *colliders, int capacity);

// Stores where a sphere, capsule or box touches the world, deepest first, and returns how many: at most `capacity`.
// A flat surface gives one contact, however many triangles or colliders it is made of.
MX_API int mx_collision_world_contacts(const MxCollisionWorld *world, MxCollisionShape shape,
                                       const MxCollisionFilter *filter, MxContact *contacts, int capacity);

// Triggers

typedef enum MxTriggerEventType {
    MX_TRIGGER_EVENT_TYPE_ENTER,
    MX_TRIGGER_EVENT_TYPE_EXIT,
} MxTriggerEventType;

// After an exit either handle may be stale: destroying a collider counts as leaving.
typedef struct MxTriggerEvent {
    MxTriggerEventType type;
    MxCollider trigger, collider;
    void *trigger_user, *collider_user;
} MxTriggerEvent;

// Finds the spheres, capsules and boxes (other than triggers) that have entered or left a trigger since the last
// call, and returns the number of events. They belong to the world and last until the next call; colliders may be
// created and destroyed while they are read. Overlaps beyond the world's limit are left out, with mx_error() set.
MX_API int mx_collision_world_update_triggers(MxCollisionWorld *world, const MxTriggerEvent **events);

MX_END_DECLS

#endif
