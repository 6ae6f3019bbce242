#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#include "state.h"

#define DEFAULT_ITERATIONS 30
#define MAX_ITERATIONS 1000
#define PARTS_PER_SECOND 120.0
#define PART_TOLERANCE 1e-3 // a step of 1/60 that has been rounded up is still two parts
#define MAX_CONTACTS 12     // of one pair

// Bodies that are created at one point all overlap each other, and the solver's work would grow as the square of their
// number. So once two are each deep inside several others, they ignore each other until the crowd has thinned.
#define CROWD 4
#define DEEP 0.25f // of the thinner body's thickness

#define SOFTNESS 1e-6         // ODE's constraint force mixing
#define CORRECTION 0.3        // the fraction of an overlap that each part of a step removes,
#define CORRECTION_SPEED 3.0  // at no more than this speed,
#define ALLOWED_OVERLAP 0.001 // down to this depth, so that resting contacts do not come and go
#define LEAST_BOUNCE_SPEED 0.5
#define REST_SPEED 0.05 // a body slower than this,
#define REST_SPIN 0.08  // and turning more slowly than this,
#define REST_TIME 0.4   // for this long, falls asleep

MxRigidWorldDesc mx_rigid_world_desc_default(void) {
    return (MxRigidWorldDesc){.gravity = {0, -9.8f, 0}, .iterations = DEFAULT_ITERATIONS};
}

static void tune(dWorldID dynamics, const MxRigidWorldDesc *desc) {
    dWorldSetGravity(dynamics, desc->gravity.x, desc->gravity.y, desc->gravity.z);
    dWorldSetQuickStepNumIterations(dynamics, desc->iterations ? desc->iterations : DEFAULT_ITERATIONS);
    dWorldSetCFM(dynamics, (dReal)SOFTNESS);
    dWorldSetERP(dynamics, (dReal)CORRECTION);
    dWorldSetContactMaxCorrectingVel(dynamics, (dReal)CORRECTION_SPEED);
    dWorldSetContactSurfaceLayer(dynamics, (dReal)ALLOWED_OVERLAP);
    dWorldSetMaxAngularSpeed(dynamics, MAX_SPIN);
    dWorldSetAutoDisableFlag(dynamics, 1);
    dWorldSetAutoDisableLinearThreshold(dynamics, (dReal)REST_SPEED);
    dWorldSetAutoDisableAngularThreshold(dynamics, (dReal)REST_SPIN);
    dWorldSetAutoDisableTime(dynamics, (dReal)REST_TIME);
}

MxRigidWorld *mx_rigid_world_create(const MxRigidWorldDesc *desc) {
    MxRigidWorldDesc wanted = desc ? *desc : mx_rigid_world_desc_default();
    if (!mx_collision_check_vector(wanted.gravity, "gravity")) return NULL;
    if (wanted.iterations < 0 || wanted.iterations > MAX_ITERATIONS) {
        mx_error_misuse("a rigid world's iterations must be from 0 to %d", MAX_ITERATIONS);
        return NULL;
    }
    MxRigidWorld *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    // ODE counts these calls, and shuts down when the last is matched by dCloseODE.
    bool started = dInitODE2(0);
    if (!started || !dAllocateODEDataForThread((unsigned)dAllocateMaskAll)) {
        if (started) dCloseODE();
        mx_free(world);
        mx_error_set("the Open Dynamics Engine could not start");
        return NULL;
    }
    world->bodies = (MxPool){.item_size = sizeof(RigidBody), .has_own_ids = mx_math_is_portable()};
    world->joints = (MxPool){.item_size = sizeof(RigidJoint), .has_own_ids = mx_math_is_portable()};
    world->dynamics = dWorldCreate();
    world->contacts = dJointGroupCreate(0);
    tune(world->dynamics, &wanted);
    return world;
}

void mx_rigid_world_destroy(MxRigidWorld *world) {
    if (!world) return;
    for (int slot = 0; slot < world->bodies.slot_count; slot++) {
        RigidBody *body = mx_pool_at(&world->bodies, slot, NULL);
        if (body) mxi_rigid_body_release(body);
    }
    dJointGroupDestroy(world->contacts);
    dWorldDestroy(world->dynamics); // and its joints
    dCloseODE();
    mx_pool_free(&world->bodies);
    mx_pool_free(&world->joints);
    mx_free(world->extents);
    mx_free(world);
}

static bool is_awake(const RigidBody *body) {
    return body && body->body && dBodyIsEnabled(body->body);
}

// ODE looks through all the contacts of the first body that it is given, so that is the one likely to have fewer.
static bool are_jointed(const RigidBody *a, const RigidBody *b) {
    bool a_first = a->buried_count <= b->buried_count;
    return dAreConnectedExcluding(a_first ? a->body : b->body, a_first ? b->body : a->body, dJointTypeContact);
}

static float thickness(const RigidBody *body) {
    MxVec3 size = body->shape.size;
    return body->shape.type == MX_COLLISION_SHAPE_TYPE_BOX ? mx_min(size.x, mx_min(size.y, size.z))
                                                           : 2 * body->shape.radius;
}

static bool are_buried(const RigidBody *a, const RigidBody *b, const dContactGeom *touches, int count) {
    float deep = DEEP * mx_min(thickness(a), thickness(b));
    for (int i = 0; i < count && a->body && b->body; i++) {
        if (touches[i].depth > deep) return true;
    }
    return false;
}

static void make_contacts(MxRigidWorld *world, RigidBody *a, RigidBody *b) {
    // Sleepers need their contacts too: those are how a knock wakes a whole stack, and what then holds it up.
    if (!a->body && !b->body) return;
    if (a->buried_count >= CROWD && b->buried_count >= CROWD) return;
    if (a->body && b->body && are_jointed(a, b)) return;
    dContactGeom touches[MAX_CONTACTS];
    int count = dCollide(a->geom, b->geom, MAX_CONTACTS, touches, sizeof *touches);
    if (are_buried(a, b, touches, count)) {
        a->buried_count++;
        b->buried_count++;
    } else if (a->was_crowded && b->was_crowded) {
        return;
    }
    dContact contact = {.surface = {.mode = dContactApprox1 | dContactBounce,
                                    .mu = !a->body   ? b->friction
                                          : !b->body ? a->friction
                                                     : sqrtf(a->friction * b->friction),
                                    .bounce = mx_max(a->restitution, b->restitution),
                                    .bounce_vel = (dReal)LEAST_BOUNCE_SPEED}};
    for (int i = 0; i < count; i++) {
        contact.geom = touches[i];
        if (!(dCalcVectorLengthSquare3(contact.geom.normal) > 0.5)) continue; // ODE would abort on it
        dJointAttach(dJointCreateContact(world->dynamics, world->contacts, &contact), a->body, b->body);
    }
}

// Sweep and prune, which ODE's own spaces do with an allocation every time. The order changes little from one step to
// the next, so an insertion sort is quick.
static void find_contacts(MxRigidWorld *world) {
    RigidExtent *extents = world->extents;
    int count = world->bodies.count;
    for (int i = 0; i < count; i++) {
        RigidExtent extent = extents[i];
        RigidBody *body = mx_pool_at(&world->bodies, extent.slot, NULL);
        body->was_crowded = body->buried_count >= CROWD;
        body->buried_count = 0;
        dGeomGetAABB(body->geom, extent.sides);
        int place = i;
        for (; place > 0 && extents[place - 1].sides[0] > extent.sides[0]; place--) extents[place] = extents[place - 1];
        extents[place] = extent;
    }
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && extents[j].sides[0] <= extents[i].sides[1]; j++) {
            const dReal *a = extents[i].sides, *b = extents[j].sides;
            if (a[2] > b[3] || b[2] > a[3] || a[4] > b[5] || b[4] > a[5]) continue;
            make_contacts(world, mx_pool_at(&world->bodies, extents[i].slot, NULL),
                          mx_pool_at(&world->bodies, extents[j].slot, NULL));
        }
    }
}

// ODE forgets forces after each part of a step, and its own damping depends on how long the parts are.
static void push_bodies(MxRigidWorld *world, float elapsed, bool is_last_part) {
    for (int slot = 0; slot < world->bodies.slot_count; slot++) {
        RigidBody *body = mx_pool_at(&world->bodies, slot, NULL);
        if (!is_awake(body)) continue;
        dBodySetForce(body->body, body->force.x, body->force.y, body->force.z);
        dBodySetTorque(body->body, body->torque.x, body->torque.y, body->torque.z);
        dBodySetDamping(body->body, 1 - mx_math_pow(1 - body->drag, elapsed),
                        1 - mx_math_pow(1 - body->angular_drag, elapsed));
        mxi_rigid_body_limit(body->body);
        if (is_last_part) body->force = body->torque = MX_VEC3_ZERO;
    }
}

bool mx_rigid_world_step(MxRigidWorld *world, float elapsed) {
    if (!MX_NOT_NULL(world)) return false;
    if (!(elapsed >= 0 && elapsed <= MX_RIGID_MAX_STEP)) {
        return mx_error_misuse("a rigid world's time step must be a number of seconds from 0 to 1");
    }
    int parts = (int)ceil(elapsed * PARTS_PER_SECOND - PART_TOLERANCE);
    bool stepped = true;
    unsigned long others_seed = dRandGetSeed();
    dRandSetSeed(world->seed);
    for (int part = 0; stepped && part < parts && mx_rigid_world_awake_count(world) > 0; part++) {
        push_bodies(world, elapsed / (float)parts, part == parts - 1);
        find_contacts(world);
        stepped = dWorldQuickStep(world->dynamics, (dReal)elapsed / parts);
        dJointGroupEmpty(world->contacts);
    }
    world->seed = dRandGetSeed();
    dRandSetSeed(others_seed);
    return stepped || mx_error_set("out of memory in a rigid world's step");
}

MxVec3 mx_rigid_world_gravity(const MxRigidWorld *world) {
    if (!MX_NOT_NULL(world)) return MX_VEC3_ZERO;
    dVector3 gravity;
    dWorldGetGravity(world->dynamics, gravity);
    return vec3_from_ode(gravity);
}

void mxi_rigid_world_wake_all(MxRigidWorld *world) {
    for (int slot = 0; slot < world->bodies.slot_count; slot++) {
        const RigidBody *body = mx_pool_at(&world->bodies, slot, NULL);
        if (body && body->body) dBodyEnable(body->body);
    }
}

bool mx_rigid_world_set_gravity(MxRigidWorld *world, MxVec3 gravity) {
    if (!MX_NOT_NULL(world)) return false;
    if (!mx_collision_check_vector(gravity, "gravity")) return false;
    dWorldSetGravity(world->dynamics, gravity.x, gravity.y, gravity.z);
    mxi_rigid_world_wake_all(world);
    return true;
}

int mx_rigid_world_body_count(const MxRigidWorld *world) {
    return MX_NOT_NULL(world) ? world->bodies.count : 0;
}

int mx_rigid_world_awake_count(const MxRigidWorld *world) {
    if (!MX_NOT_NULL(world)) return 0;
    int count = 0;
    for (int slot = 0; slot < world->bodies.slot_count; slot++)
        count += is_awake(mx_pool_at(&world->bodies, slot, NULL));
    return count;
}
