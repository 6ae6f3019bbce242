// The arithmetic of mx_quat_slerp and mx_matrix_compose, inline, for code that repeats it for every bone.
#ifndef MANX_SRC_MATH_ROTATION_H
#define MANX_SRC_MATH_ROTATION_H

#include <manx/math/matrix.h>
#include <manx/math/portable.h>

// Above this cosine the arc is so short that a straight line is more accurate than dividing by its sine.
#define MXI_SLERP_LINEAR_COSINE 0.999999f

static inline MxQuat mxi_quat_blend_short_way(MxQuat a, float weight_a, MxQuat b, float weight_b) {
    return mx_quat_add(mx_quat_scale(a, weight_a), mx_quat_scale(b, mx_quat_dot(a, b) < 0 ? -weight_b : weight_b));
}

MXI_INLINE MxQuat mxi_quat_slerp(MxQuat a, MxQuat b, float amount) {
    float cosine = fabsf(mx_quat_dot(a, b));
    if (cosine > MXI_SLERP_LINEAR_COSINE) return mxi_quat_blend_short_way(a, 1 - amount, b, amount);
    float angle = mx_math_acos(cosine), sine = mx_math_sin(angle);
    return mxi_quat_blend_short_way(a, mx_math_sin((1 - amount) * angle) / sine, b, mx_math_sin(amount * angle) / sine);
}

// A row of a rotation's matrix, scaled. Its sum of products is a + b * signs. That is doubled, and on the diagonal is
// then taken from 1: `factors` has -2 there and `bases` 1. Adding -0 changes nothing, not even the sign of a zero.
MXI_INLINE MxiLanes mxi_rotation_row(MxiLanes a, MxiLanes b, MxiLanes signs, MxiLanes factors, MxiLanes bases,
                                     float scale) {
    MxiLanes row = MXI_ADD(MXI_MULTIPLY(MXI_ADD(a, MXI_MULTIPLY(b, signs)), factors), bases);
    row = MXI_MULTIPLY(row, MXI_LANES(scale, scale, scale, scale));
    MxiLanes end = MXI_SHUFFLE(row, MXI_LANES(0, 0, 0, 0), 2, 2, 0, 0);
    return MXI_SHUFFLE(row, end, 0, 1, 0, 2);
}

// Three products of a quaternion's components, such as (q[i] * q[l], q[j] * q[m], q[k] * q[n]).
#define MXI_PRODUCTS(q, i, j, k, l, m, n) MXI_MULTIPLY(MXI_SWIZZLE(q, i, j, k, 3), MXI_SWIZZLE(q, l, m, n, 3))

// Whole rows are made at once, since a product that read rows written a float at a time would wait for the writes.
MXI_INLINE MxMatrix mxi_matrix_compose(MxVec3 scale, MxQuat rotation, MxVec3 translation) {
    enum {
        X,
        Y,
        Z,
        W
    };
    MxiLanes q = MXI_LANES(rotation.x, rotation.y, rotation.z, rotation.w);
    MxiLanes rows[4] = {
        mxi_rotation_row(MXI_PRODUCTS(q, Y, X, X, Y, Y, Z), MXI_PRODUCTS(q, Z, Z, Y, Z, W, W), MXI_LANES(1, 1, -1, 0),
                         MXI_LANES(-2, 2, 2, 0), MXI_LANES(1, -0.0f, -0.0f, 0), scale.x),
        mxi_rotation_row(MXI_PRODUCTS(q, X, X, Y, Y, X, Z), MXI_PRODUCTS(q, Z, Z, X, W, Z, W), MXI_LANES(-1, 1, 1, 0),
                         MXI_LANES(2, -2, 2, 0), MXI_LANES(-0.0f, 1, -0.0f, 0), scale.y),
        mxi_rotation_row(MXI_PRODUCTS(q, X, Y, X, Z, Z, X), MXI_PRODUCTS(q, Y, X, Y, W, W, Y), MXI_LANES(1, -1, 1, 0),
                         MXI_LANES(2, 2, -2, 0), MXI_LANES(-0.0f, -0.0f, 1, 0), scale.z),
        MXI_LANES(translation.x, translation.y, translation.z, 1),
    };
    MxMatrix matrix;
    memcpy(&matrix, rows, sizeof matrix);
    return matrix;
}

#endif
