// The collision and physics kits, on bumpy ground with things strewn over it.
#include "golden.h"

#include <manx/collision.h>
#include <manx/physics.h>

enum {
    SIDE = 17, // vertices
    BODY_COUNT = 40
};

static void add_ground(MxCollisionWorld *world) {
    static const int CORNERS[] = {0, 1, SIDE, 1, SIDE + 1, SIDE};
    MxVec3 positions[SIDE * SIDE];
    uint32_t indices[(SIDE - 1) * (SIDE - 1) * 6];
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        float x = (float)(2 * column - SIDE + 1), z = (float)(2 * row - SIDE + 1);
        positions[i] = mx_vec3(x, (x * x + z * z) / 60 + any_float(0, 0.5f), z);
        for (int k = 0; k < 6 && row < SIDE - 1 && column < SIDE - 1; k++)
            indices[count++] = (uint32_t)(i + CORNERS[k]);
    }
    MxCollisionMesh *mesh = mx_collision_mesh_create(&(MxCollisionMeshDesc){
        .positions = positions, .vertex_count = SIDE * SIDE, .indices = indices, .index_count = count});
    require(mx_collider_create(world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh)}).id);
    mx_collision_mesh_destroy(mesh);
}

static MxCollisionShape any_shape(int kind) {
    MxVec3 place = mx_vec3_multiply(any_vec3(8), mx_vec3(1, 0.2f, 1)), angles = any_vec3(3);
    const MxCollisionShape shapes[] = {mx_collision_shape_box(place, mx_vec3(2, 1, 3)),
                                       mx_collision_shape_sphere(place, 1), mx_collision_shape_capsule(place, 0.5f, 3)};
    MxCollisionShape shape = shapes[kind % 3];
    shape.rotation = mx_quat_create_from_yaw_pitch_roll(angles.x, angles.y, angles.z);
    return shape;
}

static MxCollisionWorld *create_level(void) {
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    require(world);
    add_ground(world);
    for (int i = 0; i < 20; i++)
        require(mx_collider_create(world, &(MxColliderDesc){.shape = any_shape(i), .is_trigger = i % 2}).id);
    return world;
}

static void query(const MxCollisionWorld *world, int kind) {
    MxCollisionShape shape = any_shape(kind);
    MxVec3 motion = any_vec3(10);
    MxHit ray = {0}, sweep = {0};
    mx_collision_world_ray_cast(world, mx_ray(shape.position, motion), INFINITY, NULL, &ray);
    mx_collision_world_sweep(world, shape, motion, NULL, &sweep);
    HASH(MxVec3, ray.point, ray.normal, sweep.point, sweep.normal);
    HASH(MxCollider, ray.collider, sweep.collider);
    MxContact contacts[4];
    int count = mx_collision_world_contacts(world, shape, NULL, contacts, MX_COUNT_OF(contacts));
    for (int i = 0; i < count; i++)
        HASH(MxVec3, contacts[i].point, mx_vec3_scale(contacts[i].normal, contacts[i].depth));
}

void simulate_collision(void) {
    MxCollisionWorld *world = create_level();
    MxCharacterDesc desc = mx_character_desc_default();
    desc.position.y = 4;
    MxCharacter *character = mx_character_create(world, &desc);
    require(character);
    MxVec3 goal = MX_VEC3_ZERO;
    for (int i = 0; i < 900; i++) {
        if (i % 60 == 0) goal = any_vec3(10);
        if (i % 100 == 0) mx_character_jump(character, 5);
        mx_character_move(character, mx_vec3_subtract(goal, mx_character_position(character)), STEP);
        HASH(MxVec3, mx_character_position(character), mx_character_velocity(character));
        const MxTriggerEvent *events;
        int count = mx_collision_world_update_triggers(world, &events);
        for (int k = 0; k < count; k++) HASH(MxCollider, events[k].trigger, events[k].collider);
        query(world, i);
    }
    mx_character_destroy(character);
    mx_collision_world_destroy(world);
}

void simulate_physics(void) {
    MxCollisionWorld *level = create_level();
    MxPhysicsWorld *world = mx_physics_world_create(&(MxPhysicsWorldDesc){.level = level, .body_layers = 2});
    require(world);
    MxBody bodies[BODY_COUNT];
    for (int i = 0; i < BODY_COUNT; i++) {
        MxBodyDesc desc = {.height = i % 4 ? 0 : 2, .restitution = 0.5f, .friction = 0.4f, .is_upright = i % 8 == 0};
        desc.position = mx_vec3_add_scaled(any_vec3(4), MX_VEC3_UP, 8);
        desc.drag = any_float(0, 0.5f);
        if (i % 8 == 0) desc.gravity = mx_gravity_point(mx_vec3(0, -10, 0), 9, 10);
        bodies[i] = mx_body_create(world, &desc);
    }
    hash_bytes(bodies, sizeof bodies);
    for (int step = 0; step < 240; step++) {
        MxBody struck = bodies[step % BODY_COUNT];
        MxVec3 point = mx_vec3_add(mx_body_position(world, struck), any_vec3(0.3f));
        mx_body_apply_impulse_at(world, struck, any_vec3(2), point);
        mx_body_yaw(world, bodies[0], 0.05f);
        mx_body_walk(world, bodies[0], 2);
        mx_physics_world_step(world, STEP);
        for (int i = 0; i < BODY_COUNT; i++) HASH(MxMatrix, mx_body_matrix(world, bodies[i]));
    }
    mx_physics_world_destroy(world);
    mx_collision_world_destroy(level);
}
