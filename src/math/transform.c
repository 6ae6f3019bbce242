// Transforms of whole arrays, several elements at a time. What is left over goes through the one-element functions.
#include <manx/math/transform.h>

#include "math/avx.h"

// Adding -0 changes no number, not even a zero's sign, so directions can share the code for positions.
static MxMatrix without_translation(MxMatrix m) {
    m.m41 = m.m42 = m.m43 = -0.0f;
    return m;
}

void mx_vec2_transform_array(const MxVec2 *vectors, int count, MxMatrix m, MxVec2 *results) {
    MxiLanes by_x = MXI_LANES(m.m11, m.m12, m.m11, m.m12), by_y = MXI_LANES(m.m21, m.m22, m.m21, m.m22);
    MxiLanes move = MXI_LANES(m.m41, m.m42, m.m41, m.m42);
    int i = 0;
    for (; count - i >= 2; i += 2) {
        MxiLanes pair = mxi_lanes_load(vectors + i, 0);
        MxiLanes sum = MXI_ADD(MXI_MULTIPLY(MXI_SWIZZLE(pair, 0, 0, 2, 2), by_x),
                               MXI_MULTIPLY(MXI_SWIZZLE(pair, 1, 1, 3, 3), by_y));
        sum = MXI_ADD(sum, move);
        memcpy(results + i, &sum, sizeof sum);
    }
    if (i < count) results[i] = mx_vec2_transform(vectors[i], m);
}

void mx_vec2_transform_normal_array(const MxVec2 *vectors, int count, MxMatrix m, MxVec2 *results) {
    mx_vec2_transform_array(vectors, count, without_translation(m), results);
}

static inline MxiLanes combine(MxiLanes x, MxiLanes y, MxiLanes z, const MxiLanes rows[4]) {
    MxiLanes sum = MXI_ADD(MXI_MULTIPLY(x, rows[0]), MXI_MULTIPLY(y, rows[1]));
    return MXI_ADD(MXI_ADD(sum, MXI_MULTIPLY(z, rows[2])), rows[3]);
}

// Four results, from the two vectors that start at float `at`: lanes 0 and 3 of each load are one component of each.
#define COMBINE_PAIR(four, at, j, k, rows)                           \
    combine(MXI_SWIZZLE(mxi_lanes_load(four, at), 0, j, k, 3),       \
            MXI_SWIZZLE(mxi_lanes_load(four, (at) + 1), 0, j, k, 3), \
            MXI_SWIZZLE(mxi_lanes_load(four, (at) + 2), 0, j, k, 3), rows)

// Four vectors fill three sets of lanes: xyzx, yzxy and zxyz.
void mx_vec3_transform_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results) {
    MxiLanes xyzx[4], yzxy[4], zxyz[4];
    for (int row = 0; row < 4; row++) {
        MxiLanes lanes = mxi_lanes_load(&m, 4 * row);
        xyzx[row] = MXI_SWIZZLE(lanes, 0, 1, 2, 0);
        yzxy[row] = MXI_SWIZZLE(lanes, 1, 2, 0, 1);
        zxyz[row] = MXI_SWIZZLE(lanes, 2, 0, 1, 2);
    }
    int i = 0;
    for (; count - i >= 4; i += 4) {
        const MxVec3 *four = vectors + i;
        MxiLanes a = COMBINE_PAIR(four, 0, 0, 0, xyzx), b = COMBINE_PAIR(four, 3, 0, 3, yzxy),
                 c = COMBINE_PAIR(four, 6, 3, 3, zxyz);
        char *out = (char *)(results + i);
        memcpy(out, &a, sizeof a);
        memcpy(out + sizeof a, &b, sizeof b);
        memcpy(out + 2 * sizeof a, &c, sizeof c);
    }
    for (; i < count; i++) results[i] = mx_vec3_transform(vectors[i], m);
}

void mx_vec3_transform_normal_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results) {
    mx_vec3_transform_array(vectors, count, without_translation(m), results);
}

#ifdef MXI_AVX_PATH
// Transforms two vectors at a time, and returns how many that made.
MXI_AVX_FUNCTION static int transform_pairs(const MxVec4 *vectors, int count, const MxiLanes rows[4], MxVec4 *results) {
    __m256 by_x = _mm256_set_m128(rows[0], rows[0]), by_y = _mm256_set_m128(rows[1], rows[1]);
    __m256 by_z = _mm256_set_m128(rows[2], rows[2]), by_w = _mm256_set_m128(rows[3], rows[3]);
    int i = 0;
    for (; count - i >= 2; i += 2) {
        __m256 pair = _mm256_loadu_ps(&vectors[i].x);
        __m256 sum = _mm256_permute_ps(pair, 0x00) * by_x + _mm256_permute_ps(pair, 0x55) * by_y;
        _mm256_storeu_ps(&results[i].x,
                         sum + _mm256_permute_ps(pair, 0xAA) * by_z + _mm256_permute_ps(pair, 0xFF) * by_w);
    }
    return i;
}
#endif

void mx_vec4_transform_array(const MxVec4 *vectors, int count, MxMatrix m, MxVec4 *results) {
    MxiLanes rows[4];
    memcpy(rows, &m, sizeof m);
    int i = 0;
#ifdef MXI_AVX_PATH
    if (mxi_has_avx()) i = transform_pairs(vectors, count, rows, results);
#endif
    for (; i < count; i++) {
        MxiLanes result = mxi_lanes_transform(mxi_lanes_load(vectors + i, 0), rows);
        memcpy(results + i, &result, sizeof result);
    }
}

void mx_vec2_transform_quat_array(const MxVec2 *vectors, int count, MxQuat q, MxVec2 *results) {
    for (int i = 0; i < count; i++) results[i] = mx_vec2_transform_quat(vectors[i], q);
}

void mx_vec3_transform_quat_array(const MxVec3 *vectors, int count, MxQuat q, MxVec3 *results) {
    for (int i = 0; i < count; i++) results[i] = mx_vec3_transform_quat(vectors[i], q);
}

void mx_vec4_transform_quat_array(const MxVec4 *vectors, int count, MxQuat q, MxVec4 *results) {
    for (int i = 0; i < count; i++) results[i] = mx_vec4_transform_quat(vectors[i], q);
}
