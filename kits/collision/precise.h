// Double-precision vectors. The narrow phase subtracts nearly equal positions to find normals, which floats far from
// the origin cannot do.
#ifndef MANX_KITS_COLLISION_PRECISE_H
#define MANX_KITS_COLLISION_PRECISE_H

#include <manx/math/quat.h>

#include <math.h>

typedef struct Precise {
    double x, y, z;
} Precise;

static inline Precise precise(MxVec3 v) {
    return (Precise){v.x, v.y, v.z};
}

static inline MxVec3 precise_round(Precise v) {
    return (MxVec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Precise precise_subtract(Precise a, Precise b) {
    return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Precise precise_scale(Precise v, double scale) {
    return (Precise){v.x * scale, v.y * scale, v.z * scale};
}

// from + direction * distance
static inline Precise precise_along(Precise from, Precise direction, double distance) {
    return (Precise){from.x + direction.x * distance, from.y + direction.y * distance, from.z + direction.z * distance};
}

static inline double precise_dot(Precise a, Precise b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise precise_cross(Precise a, Precise b) {
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double precise_length(Precise v) {
    return sqrt(precise_dot(v, v));
}

static inline Precise precise_normalize(Precise v) {
    return precise_scale(v, 1 / precise_length(v));
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double precise_min(double a, double b) {
    return a < b ? a : b;
}

static inline double precise_max(double a, double b) {
    return a > b ? a : b;
}

// A position and three perpendicular unit axes.
typedef struct Frame {
    Precise origin, axes[3];
} Frame;

// `rotation` may have any length; all zeros is no rotation.
static inline Frame frame_at(MxVec3 position, MxQuat rotation) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    if (x == 0 && y == 0 && z == 0) return (Frame){precise(position), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (Frame){precise(position),
                   {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                    {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                    {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
}

static inline Precise frame_direction_in(const Frame *frame, Precise v) {
    return (Precise){precise_dot(v, frame->axes[0]), precise_dot(v, frame->axes[1]), precise_dot(v, frame->axes[2])};
}

static inline Precise frame_point_in(const Frame *frame, Precise point) {
    return frame_direction_in(frame, precise_subtract(point, frame->origin));
}

static inline Precise frame_direction_out(const Frame *frame, Precise v) {
    return precise_along(precise_along(precise_scale(frame->axes[0], v.x), frame->axes[1], v.y), frame->axes[2], v.z);
}

static inline Precise frame_point_out(const Frame *frame, Precise point) {
    return precise_along(frame->origin, frame_direction_out(frame, point), 1);
}

#endif
