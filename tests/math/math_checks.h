// Assertions on math values, and seeded values to test with.
#ifndef MANX_TESTS_MATH_CHECKS_H
#define MANX_TESTS_MATH_CHECKS_H

#include "support/test.h"

#include <manx/math.h>

#define assert_vec2_near(got, want, tolerance) assert_near(mx_vec2_distance(got, want), 0, tolerance)
#define assert_vec3_near(got, want, tolerance) assert_near(mx_vec3_distance(got, want), 0, tolerance)
#define assert_matrix_near(got, want, tolerance) assert_near(matrix_distance(got, want), 0, tolerance)

static inline double matrix_distance(MxMatrix a, MxMatrix b) {
    MxMatrix difference = mx_matrix_subtract(a, b);
    float elements[16];
    memcpy(elements, &difference, sizeof elements);
    double sum = 0;
    for (int i = 0; i < 16; i++) sum += elements[i] * elements[i];
    return sqrt(sum);
}

static inline MxVec3 random_vec3(MxRandom *random, float min, float max) {
    float x = mx_random_float(random, min, max), y = mx_random_float(random, min, max);
    return mx_vec3(x, y, mx_random_float(random, min, max));
}

static inline MxQuat random_rotation(MxRandom *random) {
    MxVec3 angles = random_vec3(random, -MX_PI, MX_PI);
    return mx_quat_create_from_yaw_pitch_roll(angles.x, angles.y, angles.z);
}

#endif
