// A door on a hinge, pushed open by a blow at its far edge.
#include <manx/core.h>
#include <manx/rigid.h>

#include <stdio.h>

static bool open_door(MxRigidWorld *world) {
    MxCollisionShape slab = mx_collision_shape_box(mx_vec3(0.5f, 1, 0), mx_vec3(1, 2, 0.1f));
    MxRigidBody door = mx_rigid_body_create(world, &(MxRigidBodyDesc){.shape = slab, .mass = 20, .drag = 0.5f});
    MxRigidJointDesc desc = {MX_RIGID_JOINT_TYPE_HINGE, door, .axis = MX_VEC3_UP, .is_limited = true,
                             .max = MX_PI_OVER_2};
    MxRigidJoint hinge = mx_rigid_joint_create(world, &desc);
    if (!hinge.id) return false;
    mx_rigid_body_apply_impulse_at(world, door, mx_vec3(0, 0, -8), mx_vec3(1, 1, 0));
    for (int frame = 0; frame < 60; frame++) mx_rigid_world_step(world, 1.0f / 60);
    printf("open by %.0f degrees\n", mx_to_degrees(mx_rigid_joint_position(world, hinge)));
    return true;
}

int main(void) {
    MxRigidWorld *world = mx_rigid_world_create(NULL);
    bool opened = world && open_door(world);
    if (!opened) fprintf(stderr, "%s\n", mx_error());
    mx_rigid_world_destroy(world);
    return opened ? 0 : 1;
}
