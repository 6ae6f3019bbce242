// What a physics world holds, and the stages of a step. step.c has their order.
#ifndef MANX_KITS_PHYSICS_STATE_H
#define MANX_KITS_PHYSICS_STATE_H

#include <manx/collision/check.h>
#include <manx/core/pool.h>
#include <manx/physics/body.h>

#include "grid.h"

#define SKIN 0.01f                                 // in radii: surfaces this close are touching
#define MAX_LEVEL_CONTACTS 6                       // of one body
#define PAIRS_PER_BODY 16                          // room for nearby pairs; packed spheres have about 9 each
#define CONTACTS_PER_BODY 10                       // room for contacts; packed spheres have 6 each
#define FARTHEST (MX_COLLISION_MAX_COORDINATE / 4) // positions, speeds and moves stop here, so sums stay in range

// The exact effect, over some time, of drag and a steady acceleration a:
// velocity' = velocity * keep + a * gain, and position' = position + velocity * gain + a * reach.
typedef struct Flight {
    float keep, gain, reach;
} Flight;

typedef struct Body {
    MxVec3 position, velocity;
    MxQuat rotation;
    MxVec3 angular_velocity;
    MxVec3 force, walk; // for the next step
    float mass, radius, height, drag, restitution, friction;
    float decay; // drag as a rate: velocity goes as exp(-decay * time)
    uint32_t mask;
    MxGravity gravity;
    MxCollider collider;
    void *user;
    bool is_upright, is_ghost, is_grounded, is_sleeping;
    MxVec3 ground_normal;

    // Sleep
    MxVec3 rest_position; // which it has stayed close to for rest_time
    float rest_time;
    float rest_level; // mxi_level_fingerprint when it fell asleep
    int rest_neighbours;

    // These last for one step.
    bool is_touching;
    int neighbours; // bodies that it touches
    Flight flight;
    MxVec3 pull;         // gravity
    MxVec3 acceleration; // gravity, forces and, once they are solved, contacts
    MxVec3 shift;        // movement that is not momentum: walking, and being eased out of overlaps
    MxVec3 rewind;       // takes back the part of an impact's effect that would come before `struck_at`
    MxVec3 unknown;      // what the solver is adjusting
    float struck_at;     // the time of its last impact with another body; negative if none
    bool was_just_struck;
    const struct Pair *next_impact; // its earliest still to come
} Body;

// Two bodies whose paths come near each other in this step.
typedef struct Pair {
    Body *a, *b;
    bool is_touching; // at the start of the step
    bool is_due;      // its impact is the next for both
    float impact_at;  // negative if there is none
    MxVec3 normal;    // of the impact, toward a
} Pair;

typedef struct Contact {
    Body *a, *b;   // b is NULL for the level
    MxVec3 normal; // toward a
    float gap;     // negative for an overlap
    float share;   // a's part of any change between them, by mass; b has the rest
    float friction;

    // For the solver. Pushes are changes in the difference between the bodies' unknowns.
    float target;
    float push;
    MxVec3 rub;
} Contact;

struct MxPhysicsWorld {
    MxPool bodies;
    MxGravity gravity;
    MxCollisionWorld *level;
    uint32_t body_layers;
    uint64_t level_revision; // as the last step left it
    int awake_count;
    bool has_lost_body;
    Grid grid;
    Pair *pairs;
    Contact *contacts;
    Body **touching; // those with a contact
    int pair_count, pair_capacity, contact_count, contact_capacity, touching_count, touching_capacity;
    int pair_limit, contact_limit; // unlike the capacities, these go back with a snapshot
};

static inline Body *body_at(const MxPhysicsWorld *world, int slot) {
    return mx_pool_at(&world->bodies, slot, NULL);
}

static inline MxVec3 keep_in_range(MxVec3 v) {
    return mx_vec3_clamp(v, mx_vec3_splat(-FARTHEST), mx_vec3_splat(FARTHEST));
}

static inline MxVec3 flight_velocity(Flight flight, MxVec3 velocity, MxVec3 acceleration) {
    return mx_vec3_add_scaled(mx_vec3_scale(velocity, flight.keep), acceleration, flight.gain);
}

static inline MxVec3 flight_motion(Flight flight, MxVec3 velocity, MxVec3 acceleration) {
    return mx_vec3_add_scaled(mx_vec3_scale(velocity, flight.gain), acceleration, flight.reach);
}

// How far the body will move in this step if nothing more happens to it.
static inline MxVec3 body_motion(const Body *body) {
    if (body->is_sleeping) return MX_VEC3_ZERO;
    return keep_in_range(mx_vec3_add(flight_motion(body->flight, body->velocity, body->acceleration), body->shift));
}

// world.c

typedef struct Capacities {
    int bodies, pairs, contacts;
} Capacities;

// Makes room for a step, and sets the limits.
bool mxi_world_reserve(MxPhysicsWorld *world, Capacities capacities);

// body.c

// The body's shape, with `margin` added all round.
MxCollisionShape mxi_body_shape(const Body *body, float margin);

void mxi_body_wake(MxPhysicsWorld *world, Body *body);

// Brings its collider, if it has one, to where it is.
void mxi_body_place_collider(const MxPhysicsWorld *world, const Body *body);

// gravity.c

bool mxi_gravity_check(MxGravity gravity);
MxVec3 mxi_body_gravity(const MxPhysicsWorld *world, const Body *body);

// contacts.c

// Lists the pairs and contacts among the boxes in the grid, and wakes the sleepers that they disturb.
void mxi_find_body_contacts(MxPhysicsWorld *world);

void mxi_find_level_contacts(MxPhysicsWorld *world, Body *body);

// A number that changes when the body's contacts with the level do.
float mxi_level_fingerprint(const MxPhysicsWorld *world, const Body *body);

// False if there is nothing in the level for the body to hit.
bool mxi_level_filter(const MxPhysicsWorld *world, const Body *body, MxCollisionFilter *filter);

// solver.c

// Changes the bodies' velocities, accelerations and shifts so that their contacts hold throughout the step.
void mxi_solve_contacts(MxPhysicsWorld *world, float elapsed);

// The speed at which `a` leaves `b` (or the level, if that is NULL) after meeting it at `approach`.
float mxi_rebound_speed(const Body *a, const Body *b, MxVec3 normal, float approach, float elapsed);

// The change in a relative velocity that adds `push` along the normal, with as much friction as `grip` allows.
MxVec3 mxi_push_with_friction(MxVec3 velocity, MxVec3 normal, float push, float grip);

// Notes that something is holding the body, in the direction `normal`.
void mxi_body_support(Body *body, MxVec3 normal);

// impacts.c

// Bounces the bodies that meet part of the way through the step.
void mxi_resolve_impacts(MxPhysicsWorld *world, float elapsed);

// flight.c

Flight mxi_flight(float decay, float time);

// The fraction of `motion` that the body can make before the level stops it; below 1 it gives the normal there.
float mxi_level_clearance(const MxPhysicsWorld *world, const Body *body, MxVec3 motion, MxVec3 *normal);

// Moves the body through the step, bouncing off the level.
void mxi_body_fly(const MxPhysicsWorld *world, Body *body, float elapsed);

#endif
