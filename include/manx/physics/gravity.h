// Gravity: the same everywhere, or toward a point.
#ifndef MANX_PHYSICS_GRAVITY_H
#define MANX_PHYSICS_GRAVITY_H

#include <manx/math/vec3.h>

MX_BEGIN_DECLS

typedef enum MxGravityType {
    MX_GRAVITY_TYPE_DEFAULT, // for a world, 9.8 down -Y; for a body, its world's
    MX_GRAVITY_TYPE_UNIFORM,
    MX_GRAVITY_TYPE_POINT,
} MxGravityType;

// Accelerations are in units a second squared.
typedef struct MxGravity {
    MxGravityType type;
    MxVec3 acceleration; // of uniform gravity
    MxVec3 center;       // these three are point gravity's
    float strength;
    float radius;
} MxGravity;

// The same acceleration everywhere. MX_VEC3_ZERO is weightlessness.
MX_API MxGravity mx_gravity_uniform(MxVec3 acceleration);

// A pull toward `center`, of `strength` out to `radius` and falling with the square of the distance beyond it, as a
// planet's does. With a radius of 0 it is equally strong at any distance.
MX_API MxGravity mx_gravity_point(MxVec3 center, float strength, float radius);

// The acceleration at a position; zero at the very centre of point gravity.
MX_API MxVec3 mx_gravity_at(MxGravity gravity, MxVec3 position);

MX_END_DECLS

#endif
