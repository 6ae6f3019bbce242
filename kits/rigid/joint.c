#include <manx/core/error.h>

#include "state.h"

static bool has_axis(MxRigidJointType type) {
    return type == MX_RIGID_JOINT_TYPE_HINGE || type == MX_RIGID_JOINT_TYPE_SLIDER;
}

static bool check_desc(const MxRigidWorld *world, const MxRigidJointDesc *desc) {
    const RigidBody *body = mxi_rigid_body_find(world, desc->body);
    if (!body || (desc->other.id && !mxi_rigid_body_find(world, desc->other))) return false;
    if (!body->body) return mx_error_misuse("a joint's first body must be one that can move");
    if (desc->body.id == desc->other.id) return mx_error_misuse("a joint's two bodies must be different");
    if ((unsigned)desc->type > MX_RIGID_JOINT_TYPE_FIXED)
        return mx_error_misuse("%d is not a type of joint", (int)desc->type);
    if (!mx_collision_check_vector(desc->anchor, "a joint's anchor")) return false;
    if (!has_axis(desc->type))
        return !desc->is_limited || mx_error_misuse("a limited joint must be a hinge or a slider");
    if (mx_vec3_equals(mx_vec3_normalize_safe(desc->axis), MX_VEC3_ZERO)) {
        return mx_error_misuse("a joint's axis must be finite and not zero");
    }
    float most = desc->type == MX_RIGID_JOINT_TYPE_HINGE ? MX_PI : MX_COLLISION_MAX_COORDINATE;
    return !desc->is_limited || (-most <= desc->min && desc->min <= desc->max && desc->max <= most) ||
           mx_error_misuse("a joint's limits must be finite and in order, and a hinge's from -pi to pi");
}

static void set_parameter(dJointID joint, int parameter, float value) {
    (dJointGetType(joint) == dJointTypeHinge ? dJointSetHingeParam : dJointSetSliderParam)(joint, parameter, value);
}

static dJointID make_joint(dWorldID dynamics, const MxRigidJointDesc *desc, dBodyID body, dBodyID other) {
    static dJointID (*const creators[])(dWorldID, dJointGroupID) = {[MX_RIGID_JOINT_TYPE_BALL] = dJointCreateBall,
                                                                    [MX_RIGID_JOINT_TYPE_HINGE] = dJointCreateHinge,
                                                                    [MX_RIGID_JOINT_TYPE_SLIDER] = dJointCreateSlider,
                                                                    [MX_RIGID_JOINT_TYPE_FIXED] = dJointCreateFixed};
    dJointID joint = creators[desc->type](dynamics, NULL);
    dJointAttach(joint, body, other);
    MxVec3 anchor = desc->anchor, axis = mx_vec3_normalize_safe(desc->axis);
    switch (desc->type) {
    case MX_RIGID_JOINT_TYPE_BALL: dJointSetBallAnchor(joint, anchor.x, anchor.y, anchor.z); break;
    case MX_RIGID_JOINT_TYPE_HINGE:
        dJointSetHingeAnchor(joint, anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(joint, axis.x, axis.y, axis.z);
        break;
    case MX_RIGID_JOINT_TYPE_SLIDER: dJointSetSliderAxis(joint, axis.x, axis.y, axis.z); break;
    case MX_RIGID_JOINT_TYPE_FIXED: dJointSetFixed(joint); break;
    }
    if (desc->is_limited) {
        set_parameter(joint, dParamLoStop, desc->min);
        set_parameter(joint, dParamHiStop, desc->max);
    }
    return joint;
}

static void wake_bodies(dJointID joint) {
    for (int i = 0; i < 2; i++) {
        if (dJointGetBody(joint, i)) dBodyEnable(dJointGetBody(joint, i));
    }
}

MxRigidJoint mx_rigid_joint_create(MxRigidWorld *world, const MxRigidJointDesc *desc) {
    if (!MX_NOT_NULL(world)) return (MxRigidJoint){0};
    static const MxRigidJointDesc no_body = {0};
    if (!desc) desc = &no_body;
    MxRigidJoint handle = {0};
    RigidJoint *joint = check_desc(world, desc) ? mx_pool_add(&world->joints, &handle.id) : NULL;
    if (!joint) return (MxRigidJoint){0};
    dBodyID body = mxi_rigid_body_find(world, desc->body)->body;
    dBodyID other = desc->other.id ? mxi_rigid_body_find(world, desc->other)->body : NULL;
    *joint = (RigidJoint){make_joint(world->dynamics, desc, body, other), desc->body, desc->other};
    wake_bodies(joint->joint);
    return handle;
}

static dJointID find(const MxRigidWorld *world, MxRigidJoint handle) {
    const RigidJoint *joint = world ? mx_pool_get(&world->joints, handle.id) : NULL;
    if (!joint)
        mx_error_misuse("%s",
                        world ? "the joint has been destroyed, or is not in this world" : "the rigid world is NULL");
    return joint ? joint->joint : NULL;
}

static dJointID find_with_axis(const MxRigidWorld *world, MxRigidJoint handle) {
    dJointID joint = find(world, handle);
    if (!joint || dJointGetType(joint) == dJointTypeHinge || dJointGetType(joint) == dJointTypeSlider) return joint;
    mx_error_misuse("only a hinge or a slider has a position and a motor");
    return NULL;
}

void mx_rigid_joint_destroy(MxRigidWorld *world, MxRigidJoint joint) {
    dJointID found = joint.id ? find(world, joint) : NULL;
    if (!found) return;
    wake_bodies(found);
    dJointDestroy(found);
    mx_pool_remove(&world->joints, joint.id);
}

bool mx_rigid_joint_is_valid(const MxRigidWorld *world, MxRigidJoint joint) {
    return MX_NOT_NULL(world) && mx_pool_get(&world->joints, joint.id) != NULL;
}

float mx_rigid_joint_position(const MxRigidWorld *world, MxRigidJoint joint) {
    dJointID found = find_with_axis(world, joint);
    if (!found) return 0;
    return (float)(dJointGetType(found) == dJointTypeHinge ? dJointGetHingeAngle(found)
                                                           : dJointGetSliderPosition(found));
}

bool mx_rigid_joint_set_motor(MxRigidWorld *world, MxRigidJoint joint, float speed, float strength) {
    dJointID found = find_with_axis(world, joint);
    if (!found || !mx_collision_check_size(fabsf(speed), "a motor's speed")) return false;
    if (!mx_collision_check_size(strength, "a motor's strength")) return false;
    set_parameter(found, dParamVel, speed);
    set_parameter(found, dParamFMax, strength);
    wake_bodies(found);
    return true;
}
