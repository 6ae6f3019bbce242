// Rays against a terrain, in Manx and in ODE; and a box of bouncing balls.
#include "contenders.h"
#include "workload.h"

#include <manx/collision.h>
#include <manx/physics.h>

#ifdef BENCH_HAS_ODE
#include <ode/ode.h>
#endif

enum {
    SIDE = 224, // squares: 100,352 triangles
    VERTEX_COUNT = (SIDE + 1) * (SIDE + 1),
    INDEX_COUNT = 6 * SIDE * SIDE,
    RAY_COUNT = 20000,
    BODY_STEPS_A_ROUND = 20000, // shared among the bodies, so that rounds are equally long
    SETTLING_STEPS = 20,
};

#define RAY_LENGTH 500.0f
#define ROOM_A_BODY 12.0f // cubic units, for a ball 1 across
#define STEP_SECONDS (1.0f / 60)

static MxVec3 vertices[VERTEX_COUNT];
static uint32_t indices[INDEX_COUNT];
static MxRay rays[RAY_COUNT];
static float distances[RAY_COUNT];
static MxCollisionWorld *level;

// Rolling hills, looked at from a little above them, so that most rays travel far.
static void make_terrain(void) {
    for (int i = 0; i < VERTEX_COUNT; i++) {
        int row = i / (SIDE + 1);
        float x = (float)(i % (SIDE + 1)), z = (float)row;
        vertices[i] =
            mx_vec3(x - SIDE / 2.0f, 6 * sinf(x * 0.1f) * cosf(z * 0.13f) + sinf(x * 0.9f + z * 0.7f), z - SIDE / 2.0f);
    }
    static const int corners[] = {0, SIDE + 1, 1, 1, SIDE + 1, SIDE + 2};
    for (int i = 0; i < INDEX_COUNT; i++) indices[i] = (uint32_t)(i / 6 + i / 6 / SIDE + corners[i % 6]);
    for (int i = 0; i < RAY_COUNT; i++) {
        MxVec3 from = workload_random_vec3(100), to = workload_random_vec3(100);
        from.y = workload_random(9, 15);
        to.y = 0;
        rays[i] = mx_ray(from, mx_vec3_normalize(mx_vec3_subtract(to, from)));
    }
}

static bool add_to_level(MxCollisionShape shape) {
    if (!level) level = mx_collision_world_create(NULL);
    return level && mx_collider_is_valid(level, mx_collider_create(level, &(MxColliderDesc){.shape = shape}));
}

static bool prepare_rays(int variant) {
    make_terrain();
    MxCollisionMesh *mesh = mx_collision_mesh_create(&(MxCollisionMeshDesc){
        .positions = vertices, .vertex_count = VERTEX_COUNT, .indices = indices, .index_count = INDEX_COUNT});
    return mesh && add_to_level(mx_collision_shape_mesh(mesh));
}

static bool rays_round(double *cost) {
    double start = worker_now();
    for (int i = 0; i < RAY_COUNT; i++) {
        MxHit hit;
        distances[i] = mx_collision_world_ray_cast(level, rays[i], RAY_LENGTH, NULL, &hit) ? hit.distance : 0;
    }
    *cost = (worker_now() - start) / RAY_COUNT;
    return true;
}

static int rays_evidence(float values[MAX_EVIDENCE]) {
    memcpy(values, distances, sizeof distances);
    return RAY_COUNT;
}

#ifdef BENCH_HAS_ODE
static dGeomID ode_mesh, ode_ray;

static bool prepare_ode(int variant) {
    make_terrain();
    if (!dInitODE2(0) || !dAllocateODEDataForThread((unsigned)dAllocateMaskAll)) return false;
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(data, vertices, sizeof *vertices, VERTEX_COUNT, indices, INDEX_COUNT,
                                3 * sizeof *indices);
    ode_mesh = dCreateTriMesh(NULL, data, NULL, NULL, NULL);
    ode_ray = dCreateRay(NULL, RAY_LENGTH);
    dGeomRaySetClosestHit(ode_ray, 1);
    dGeomRaySetBackfaceCull(ode_ray, 0);
    return true;
}

static bool ode_round(double *cost) {
    double start = worker_now();
    for (int i = 0; i < RAY_COUNT; i++) {
        MxVec3 from = rays[i].position, along = rays[i].direction;
        dContactGeom contact;
        dGeomRaySet(ode_ray, from.x, from.y, from.z, along.x, along.y, along.z);
        distances[i] = dCollide(ode_ray, ode_mesh, 1, &contact, sizeof contact) ? (float)contact.depth : 0;
    }
    *cost = (worker_now() - start) / RAY_COUNT;
    return true;
}
#endif

static MxPhysicsWorld *physics;
static int steps_a_round;

static bool step(int count) {
    for (int i = 0; i < count; i++) {
        if (!mx_physics_world_step(physics, STEP_SECONDS)) return false;
    }
    return true;
}

// With no gravity and perfect bounces, none ever sleeps.
static bool prepare_bodies(int count) {
    float half = cbrtf((float)count * ROOM_A_BODY) / 2, wall = 2 * half + 1;
    const MxVec3 sides[] = {MX_VEC3_LEFT, MX_VEC3_RIGHT, MX_VEC3_DOWN, MX_VEC3_UP, MX_VEC3_FORWARD, MX_VEC3_BACKWARD};
    for (int i = 0; i < MX_COUNT_OF(sides); i++) {
        if (!add_to_level(mx_collision_shape_box(mx_vec3_scale(sides[i], wall), mx_vec3_splat(wall)))) return false;
    }
    physics =
        mx_physics_world_create(&(MxPhysicsWorldDesc){.gravity = mx_gravity_uniform(MX_VEC3_ZERO), .level = level});
    for (int i = 0; physics && i < count; i++) {
        MxBodyDesc desc = {.position = workload_random_vec3(half), .restitution = 1};
        desc.velocity = workload_random_vec3(3);
        if (!mx_body_is_valid(physics, mx_body_create(physics, &desc))) return false;
    }
    steps_a_round = BODY_STEPS_A_ROUND / count;
    return physics && step(SETTLING_STEPS);
}

static bool bodies_round(double *cost) {
    double start = worker_now();
    bool ok = step(steps_a_round);
    *cost = (worker_now() - start) / 1e6 / steps_a_round;
    return ok;
}

const Contender SIMULATION_CONTENDERS[] = {
    {"rays", 0, prepare_rays, rays_round, rays_evidence},
#ifdef BENCH_HAS_ODE
    {"ode-rays", 0, prepare_ode, ode_round, rays_evidence},
#endif
    {"bodies-many", 10000, prepare_bodies, bodies_round, NULL},
    {"bodies-few", 1000, prepare_bodies, bodies_round, NULL},
    {0},
};
