#include <manx/collision/check.h>
#include <manx/core/error.h>
#include <manx/core/text.h>

#include <math.h>

bool mx_collision_check_size(float size, const char *what) {
    if (!MX_NOT_NULL(what)) return false;
    if (size >= 0 && size <= MX_COLLISION_MAX_COORDINATE) return true;
    return mx_error_misuse("%s must be a number from 0 to 1e9, not %s", what, mx_format_float(size).string);
}

bool mx_collision_check_vector(MxVec3 vector, const char *what) {
    if (!MX_NOT_NULL(what)) return false;
    const float most = MX_COLLISION_MAX_COORDINATE;
    if (fabsf(vector.x) <= most && fabsf(vector.y) <= most && fabsf(vector.z) <= most) return true;
    return mx_error_misuse("%s must be finite and within 1e9, not (%s; %s; %s)", what, mx_format_float(vector.x).string,
                           mx_format_float(vector.y).string, mx_format_float(vector.z).string);
}

bool mx_collision_check_rotation(MxQuat rotation, const char *what) {
    if (!MX_NOT_NULL(what)) return false;
    const float most = MX_COLLISION_MAX_COORDINATE;
    bool in_range = fabsf(rotation.x) <= most && fabsf(rotation.y) <= most && fabsf(rotation.z) <= most &&
                    fabsf(rotation.w) <= most;
    return in_range || mx_error_misuse("%s must be a finite quaternion", what);
}
