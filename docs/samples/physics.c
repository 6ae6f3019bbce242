// A ball that is thrown along a floor, and runs until it is at rest.
#include <manx/core.h>
#include <manx/physics.h>

#include <stdio.h>

static bool throw_ball(MxCollisionWorld *level, MxPhysicsWorld *world) {
    MxCollisionShape floor = mx_collision_shape_box(mx_vec3(0, -1, 0), mx_vec3(100, 2, 100));
    if (!mx_collider_create(level, &(MxColliderDesc){.shape = floor}).id) return false;

    MxBodyDesc desc = {.position = {0, 5, 0}, .mass = 2, .drag = 0.1f, .restitution = 0.6f, .friction = 0.3f};
    MxBody ball = mx_body_create(world, &desc);
    if (!ball.id) return false;
    mx_body_apply_impulse(world, ball, mx_vec3(12, 0, 0));
    while (!mx_body_is_sleeping(world, ball)) mx_physics_world_step(world, 1.0f / 60);
    printf("at rest %.2f along\n", mx_body_position(world, ball).x);
    return true;
}

int main(void) {
    MxCollisionWorld *level = mx_collision_world_create(NULL);
    MxPhysicsWorld *world = mx_physics_world_create(&(MxPhysicsWorldDesc){.level = level});
    bool thrown = level && world && throw_ball(level, world);
    if (!thrown) fprintf(stderr, "%s\n", mx_error());
    mx_physics_world_destroy(world);
    mx_collision_world_destroy(level);
    return thrown ? 0 : 1;
}
