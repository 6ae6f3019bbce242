// Animation: each part's joint is a function of the pose.
#include <math.h>

#include <manx/core.h>
#include <manx/math/portable.h>

#include "shape.h"

static const float DEBRIS_GRAVITY = 14, DEBRIS_REST_HEIGHT = 0.16f;
static const float DEBRIS_SPEED = 2.2f, DEBRIS_LIFT = 4.5f, DEBRIS_SPIN = 7;
static const float SCUTTLE_LIFT = 0.07f;

MxMatrix shape_placement(MxVec3 position, MxVec3 facing) {
    return mx_matrix_create_world(position, mx_vec3_negate(facing), MX_VEC3_UP);
}

// Thrown from its pivot, tumbling until it lands.
static MxMatrix debris_matrix(const Part *part, int index, float seconds, MxVec3 *shift) {
    MxRandom random = mx_random((uint64_t)index);
    float bearing = mx_random_float(&random, 0, MX_TWO_PI), speed = mx_random_float(&random, 0.2f, 1) * DEBRIS_SPEED;
    float lift = mx_random_float(&random, 0.3f, 1) * DEBRIS_LIFT, drop = mx_max(0, part->pivot.y - DEBRIS_REST_HEIGHT);
    float t = mx_min(seconds, (lift + sqrtf(lift * lift + 2 * DEBRIS_GRAVITY * drop)) / DEBRIS_GRAVITY);
    *shift = mx_vec3(mx_math_sin(bearing) * speed * t, lift * t - DEBRIS_GRAVITY * t * t / 2,
                     mx_math_cos(bearing) * speed * t);
    return mx_matrix_create_from_axis_angle(mx_vec3(mx_math_cos(bearing), 0, -mx_math_sin(bearing)), DEBRIS_SPIN * t);
}

static MxMatrix joint_matrix(const Part *part, const Pose *pose, MxVec3 *shift) {
    float cycle = (pose->stride + part->phase) * MX_TWO_PI, swing = mx_math_sin(cycle) * pose->pace * part->amount;
    switch (part->motion) {
    case MOTION_BOB:
        shift->y = (mx_math_cos(cycle * 2) * pose->pace + mx_math_sin(pose->time * 2) * 0.3f) * part->amount;
        break;
    case MOTION_SWING: return mx_matrix_create_rotation_x(swing);
    case MOTION_SCUTTLE:
        shift->y = mx_max(0, -mx_math_cos(cycle)) * pose->pace * SCUTTLE_LIFT;
        return mx_matrix_create_rotation_y(swing);
    case MOTION_STRIKE:
        return mx_matrix_create_rotation_x((mx_max(pose->blows[0], pose->blows[1]) - pose->aim) * part->amount);
    case MOTION_SPIN: return mx_matrix_create_rotation_y(pose->time * part->amount);
    case MOTION_ROLL: return mx_matrix_create_rotation_z(pose->time * part->amount);
    case MOTION_AIM: return mx_matrix_create_rotation_x((1 - pose->aim) * part->amount);
    case MOTION_RECOIL: shift->z = -pose->blows[part->phase > 0] * part->amount; break;
    default: break;
    }
    return MX_MATRIX_IDENTITY;
}

MxMatrix part_matrix(const Shape *shape, int index, const Pose *pose) {
    const Part *part = &shape->parts[index];
    MxVec3 shift = MX_VEC3_ZERO;
    bool is_broken = pose->broken > 0;
    MxMatrix matrix = is_broken ? debris_matrix(part, index, pose->broken, &shift) : joint_matrix(part, pose, &shift);
    MxVec3 turned_pivot = mx_vec3_transform_normal(part->pivot, matrix);
    mx_matrix_set_translation(&matrix, mx_vec3_subtract(mx_vec3_add(part->pivot, shift), turned_pivot));
    return part->parent >= 0 && !is_broken ? mx_matrix_multiply(matrix, part_matrix(shape, part->parent, pose))
                                           : matrix;
}
