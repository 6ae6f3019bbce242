// Joins two rigid bodies, or one to the world, as they are placed when the joint is made.
#ifndef MANX_RIGID_JOINT_H
#define MANX_RIGID_JOINT_H

#include <manx/rigid/body.h>

MX_BEGIN_DECLS

typedef struct MxRigidJoint {
    uint64_t id;
} MxRigidJoint;

typedef enum MxRigidJointType {
    MX_RIGID_JOINT_TYPE_BALL,   // turns any way about the anchor
    MX_RIGID_JOINT_TYPE_HINGE,  // turns about the axis through the anchor
    MX_RIGID_JOINT_TYPE_SLIDER, // slides along the axis
    MX_RIGID_JOINT_TYPE_FIXED,
} MxRigidJointType;

typedef struct MxRigidJointDesc {
    MxRigidJointType type;
    MxRigidBody body;    // one that can move
    MxRigidBody other;   // null, or a static body: the world. Joined moving bodies do not collide with each other
    MxVec3 anchor, axis; // in the world
    bool is_limited;     // a hinge's or slider's position stays from `min` to `max`; for a hinge, within -pi to pi
    float min, max;
} MxRigidJointDesc;

// Adds a joint. A null handle on failure.
MX_API MxRigidJoint mx_rigid_joint_create(MxRigidWorld *world, const MxRigidJointDesc *desc);

// Removes a joint and wakes its bodies. A null handle is allowed.
MX_API void mx_rigid_joint_destroy(MxRigidWorld *world, MxRigidJoint joint);

// Whether the handle names a joint that is in this world now.
MX_API bool mx_rigid_joint_is_valid(const MxRigidWorld *world, MxRigidJoint joint);

// How far `body` has turned (in radians, counter-clockwise) or slid on the axis, relative to `other`, since the joint
// was made. 0, with mx_error() set, unless it is a hinge or a slider.
MX_API float mx_rigid_joint_position(const MxRigidWorld *world, MxRigidJoint joint);

// Drives a hinge or a slider at `speed`, with at most that torque or force; a strength of 0 lets it run free. Fails
// for another kind of joint or a bad value.
MX_API bool mx_rigid_joint_set_motor(MxRigidWorld *world, MxRigidJoint joint, float speed, float strength);

MX_END_DECLS

#endif
