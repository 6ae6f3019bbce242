// The range of numbers that the collision and physics kits accept.
// Advanced: for a kit that is built on those.
#ifndef MANX_COLLISION_CHECK_H
#define MANX_COLLISION_CHECK_H

#include <manx/math/quat.h>

MX_BEGIN_DECLS

// The largest coordinate, size, speed or mass. Products of such numbers still fit in a float.
#define MX_COLLISION_MAX_COORDINATE 1e9f

// Each of these is false for a NaN or a number beyond that limit, with an mx_error() that begins with `what`.
// A size must also not be negative.
MX_API bool mx_collision_check_size(float size, const char *what);
MX_API bool mx_collision_check_vector(MxVec3 vector, const char *what);
MX_API bool mx_collision_check_rotation(MxQuat rotation, const char *what);

MX_END_DECLS

#endif
