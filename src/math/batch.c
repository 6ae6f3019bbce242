// Work on whole arrays, several elements at a time. What is left over goes through the one-element functions.
#include <manx/math/intersection.h>

static inline MxiLanes load(const void *floats, int offset) {
    MxiLanes lanes;
    memcpy(&lanes, (const char *)floats + (size_t)offset * sizeof(float), sizeof lanes);
    return lanes;
}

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
        MxiLanes pair = load(vectors + i, 0);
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
#define COMBINE_PAIR(four, at, j, k, rows)                                                          \
    combine(MXI_SWIZZLE(load(four, at), 0, j, k, 3), MXI_SWIZZLE(load(four, (at) + 1), 0, j, k, 3), \
            MXI_SWIZZLE(load(four, (at) + 2), 0, j, k, 3), rows)

// Four vectors fill three sets of lanes: xyzx, yzxy and zxyz.
void mx_vec3_transform_array(const MxVec3 *vectors, int count, MxMatrix m, MxVec3 *results) {
    MxiLanes xyzx[4], yzxy[4], zxyz[4];
    for (int row = 0; row < 4; row++) {
        MxiLanes lanes = load(&m, 4 * row);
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

void mx_vec4_transform_array(const MxVec4 *vectors, int count, MxMatrix m, MxVec4 *results) {
    MxiLanes rows[4];
    memcpy(rows, &m, sizeof m);
    int i = 0;
    for (; count - i >= 2; i += 2) {
        MxiLanes a = mxi_lanes_transform(load(vectors + i, 0), rows),
                 b = mxi_lanes_transform(load(vectors + i, 4), rows);
        memcpy(results + i, &a, sizeof a);
        memcpy(results + i + 1, &b, sizeof b);
    }
    if (i < count) results[i] = mx_vec4_transform(vectors[i], m);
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

#ifdef MXI_SIMD

// Spreads four boxes over min.x, min.y, min.z, max.x, max.y and max.z, a box in each lane.
static inline void spread_boxes(const MxBoundingBox *four, MxiLanes bounds[6]) {
    for (int half = 0; half < 2; half++) {
        MxiLanes a = load(four, 2 * half), b = load(four + 1, 2 * half), c = load(four + 2, 2 * half),
                 d = load(four + 3, 2 * half);
        MxiLanes ab = MXI_SHUFFLE(a, b, 2, 3, 2, 3), cd = MXI_SHUFFLE(c, d, 2, 3, 2, 3);
        bounds[2 + 2 * half] = MXI_SHUFFLE(ab, cd, 0, 2, 0, 2);
        bounds[3 + 2 * half] = MXI_SHUFFLE(ab, cd, 1, 3, 1, 3);
        if (half == 0) {
            ab = MXI_SHUFFLE(a, b, 0, 1, 0, 1);
            cd = MXI_SHUFFLE(c, d, 0, 1, 0, 1);
            bounds[0] = MXI_SHUFFLE(ab, cd, 0, 2, 0, 2);
            bounds[1] = MXI_SHUFFLE(ab, cd, 1, 3, 1, 3);
        }
    }
}

// Culls a multiple of four boxes.
static int cull_in_fours(const MxPlane planes[6], const MxBoundingBox *boxes, int count, bool *visible) {
    MxiLanes bounds[6], coefficients[6][4];
    const MxiLanes *rearmost[6][3]; // for each plane, the corner of a box that is furthest behind it
    for (int p = 0; p < 6; p++) {
        float values[4] = {planes[p].normal.x, planes[p].normal.y, planes[p].normal.z, planes[p].d};
        for (int k = 0; k < 4; k++) coefficients[p][k] = MXI_LANES(values[k], values[k], values[k], values[k]);
        for (int k = 0; k < 3; k++) rearmost[p][k] = &bounds[values[k] >= 0 ? k : k + 3];
    }
    MxiLaneBits totals = {0};
    for (int i = 0; i < count; i += 4) {
        spread_boxes(boxes + i, bounds);
        MxiLaneBits outside = {0};
#pragma GCC unroll 6
        for (int p = 0; p < 6; p++) {
            outside |= combine(*rearmost[p][0], *rearmost[p][1], *rearmost[p][2], coefficients[p]) > 0;
        }
        MxiLaneBits seen = outside + 1; // a comparison gives -1 for true
        totals += seen;
        for (int k = 0; k < 4; k++) visible[i + k] = seen[k];
    }
    return totals[0] + totals[1] + totals[2] + totals[3];
}

#endif

int mx_bounding_frustum_cull_boxes(MxBoundingFrustum frustum, const MxBoundingBox *boxes, int count, bool *visible) {
    int done = 0, total = 0;
#ifdef MXI_SIMD
    if (count >= 4) {
        done = count - count % 4;
        total = cull_in_fours(frustum.planes, boxes, done, visible);
    }
#endif
    for (int i = done; i < count; i++) {
        visible[i] = true;
        for (int p = 0; p < 6 && visible[i]; p++) {
            visible[i] = mx_plane_intersects_box(frustum.planes[p], boxes[i]) != MX_PLANE_INTERSECTION_TYPE_FRONT;
        }
        total += visible[i];
    }
    return total;
}
