// Arithmetic on matrices, and taking them apart.
#include <manx/math/matrix.h>

#include "math/basis.h"

// How far from a right angle, as a cosine, two axes may be before the matrix counts as sheared.
#define SHEAR_TOLERANCE 1e-3f

typedef union Elements {
    MxMatrix matrix;
    float at[16];
} Elements;

void mx_matrix_set_right(MxMatrix *m, MxVec3 value) {
    m->m11 = value.x;
    m->m12 = value.y;
    m->m13 = value.z;
}

void mx_matrix_set_left(MxMatrix *m, MxVec3 value) {
    mx_matrix_set_right(m, mx_vec3_negate(value));
}

void mx_matrix_set_up(MxMatrix *m, MxVec3 value) {
    m->m21 = value.x;
    m->m22 = value.y;
    m->m23 = value.z;
}

void mx_matrix_set_down(MxMatrix *m, MxVec3 value) {
    mx_matrix_set_up(m, mx_vec3_negate(value));
}

void mx_matrix_set_backward(MxMatrix *m, MxVec3 value) {
    m->m31 = value.x;
    m->m32 = value.y;
    m->m33 = value.z;
}

void mx_matrix_set_forward(MxMatrix *m, MxVec3 value) {
    mx_matrix_set_backward(m, mx_vec3_negate(value));
}

void mx_matrix_set_translation(MxMatrix *m, MxVec3 value) {
    m->m41 = value.x;
    m->m42 = value.y;
    m->m43 = value.z;
}

bool mx_matrix_equals(MxMatrix a, MxMatrix b) {
    Elements left = {a}, right = {b};
    for (int i = 0; i < 16; i++) {
        if (left.at[i] != right.at[i]) return false;
    }
    return true;
}

bool mx_matrix_is_finite(MxMatrix m) {
    Elements elements = {m};
    for (int i = 0; i < 16; i++) {
        if (!isfinite(elements.at[i])) return false;
    }
    return true;
}

MxMatrix mx_matrix_add(MxMatrix a, MxMatrix b) {
    Elements sum = {a}, right = {b};
    for (int i = 0; i < 16; i++) sum.at[i] += right.at[i];
    return sum.matrix;
}

MxMatrix mx_matrix_subtract(MxMatrix a, MxMatrix b) {
    return mx_matrix_add(a, mx_matrix_negate(b));
}

MxMatrix mx_matrix_divide(MxMatrix a, MxMatrix b) {
    Elements quotient = {a}, right = {b};
    for (int i = 0; i < 16; i++) quotient.at[i] /= right.at[i];
    return quotient.matrix;
}

MxMatrix mx_matrix_scale(MxMatrix m, float scale) {
    Elements product = {m};
    for (int i = 0; i < 16; i++) product.at[i] *= scale;
    return product.matrix;
}

MxMatrix mx_matrix_divide_scalar(MxMatrix m, float divisor) {
    return mx_matrix_scale(m, 1 / divisor);
}

MxMatrix mx_matrix_negate(MxMatrix m) {
    return mx_matrix_scale(m, -1);
}

MxMatrix mx_matrix_lerp(MxMatrix a, MxMatrix b, float amount) {
    return mx_matrix_add(a, mx_matrix_scale(mx_matrix_subtract(b, a), amount));
}

MxMatrix mx_matrix_transpose(MxMatrix m) {
    return (MxMatrix){m.m11, m.m21, m.m31, m.m41, m.m12, m.m22, m.m32, m.m42,
                      m.m13, m.m23, m.m33, m.m43, m.m14, m.m24, m.m34, m.m44};
}

// The determinant of the first three columns of three rows.
static float volume(MxVec3 a, MxVec3 b, MxVec3 c) {
    return mx_vec3_dot(a, mx_vec3_cross(b, c));
}

float mx_matrix_determinant(MxMatrix m) {
    MxVec3 a = mx_matrix_right(m), b = mx_matrix_up(m), c = mx_matrix_backward(m), d = mx_matrix_translation(m);
    return m.m44 * volume(a, b, c) - m.m34 * volume(a, b, d) + m.m24 * volume(a, c, d) - m.m14 * volume(b, c, d);
}

bool mx_matrix_try_invert(MxMatrix m, MxMatrix *inverse) {
    MxMatrix result = mx_matrix_invert(m);
    if (!mx_matrix_is_finite(result)) return false;
    *inverse = result;
    return true;
}

MxMatrix mx_matrix_transform(MxMatrix m, MxQuat rotation) {
    return mx_matrix_multiply(m, mx_matrix_create_from_quat(rotation));
}

MxQuat mx_quat_create_from_rotation_matrix(MxMatrix m) {
    // Each candidate is the answer times four times one of its components; a large component loses the least.
    MxQuat q;
    if (m.m11 + m.m22 + m.m33 > 0) {
        q = mx_quat(m.m23 - m.m32, m.m31 - m.m13, m.m12 - m.m21, 1 + m.m11 + m.m22 + m.m33);
    } else if (m.m11 >= m.m22 && m.m11 >= m.m33) {
        q = mx_quat(1 + m.m11 - m.m22 - m.m33, m.m12 + m.m21, m.m13 + m.m31, m.m23 - m.m32);
    } else if (m.m22 > m.m33) {
        q = mx_quat(m.m12 + m.m21, 1 + m.m22 - m.m11 - m.m33, m.m23 + m.m32, m.m31 - m.m13);
    } else {
        q = mx_quat(m.m13 + m.m31, m.m23 + m.m32, 1 + m.m33 - m.m11 - m.m22, m.m12 - m.m21);
    }
    return mx_quat_normalize(q);
}

// Replaces the zero vectors among three otherwise unit axes with ones that make a right-handed set.
static void fill_flat_axes(MxVec3 axes[3]) {
    for (int i = 0; i < 3; i++) {
        if (!mx_vec3_equals(axes[i], MX_VEC3_ZERO)) continue;
        MxVec3 next = axes[(i + 1) % 3], last = axes[(i + 2) % 3];
        if (!mx_vec3_equals(last, MX_VEC3_ZERO)) {
            axes[i] = mxi_vec3_across(next, last);
        } else {
            axes[i] = mx_vec3_equals(next, MX_VEC3_ZERO) ? MX_VEC3_UNIT_X : mxi_vec3_perpendicular(next);
        }
    }
}

bool mx_matrix_decompose(MxMatrix m, MxVec3 *scale, MxQuat *rotation, MxVec3 *translation) {
    MxVec3 rows[3] = {mx_matrix_right(m), mx_matrix_up(m), mx_matrix_backward(m)}, axes[3];
    for (int i = 0; i < 3; i++) axes[i] = mx_vec3_normalize_safe(rows[i]);
    fill_flat_axes(axes);

    if (volume(axes[0], axes[1], axes[2]) < 0) {
        // Flipping the axis that points most against its own direction leaves the smallest rotation.
        int flipped = axes[0].x <= axes[1].y && axes[0].x <= axes[2].z ? 0 : axes[1].y <= axes[2].z ? 1 : 2;
        axes[flipped] = mx_vec3_negate(axes[flipped]);
    }
    *scale = mx_vec3(mx_vec3_dot(rows[0], axes[0]), mx_vec3_dot(rows[1], axes[1]), mx_vec3_dot(rows[2], axes[2]));
    *translation = mx_matrix_translation(m);
    *rotation = MX_QUAT_IDENTITY;
    if (!mx_matrix_is_finite(m)) return false;
    for (int i = 0; i < 3; i++) {
        if (fabsf(mx_vec3_dot(axes[i], axes[(i + 1) % 3])) > SHEAR_TOLERANCE) return false;
    }
    mx_matrix_set_right(&m, axes[0]);
    mx_matrix_set_up(&m, axes[1]);
    mx_matrix_set_backward(&m, axes[2]);
    *rotation = mx_quat_create_from_rotation_matrix(m);
    return true;
}
