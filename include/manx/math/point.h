// XNA's Point.
#ifndef MANX_MATH_POINT_H
#define MANX_MATH_POINT_H

#include <manx/math/vec2.h>

MX_BEGIN_DECLS

// A position in whole units, such as a pixel or a tile.
typedef struct MxPoint {
    int x, y;
} MxPoint;

#define MX_POINT_ZERO (MX_LITERAL(MxPoint){0, 0})

// A point from its coordinates.
static inline MxPoint mx_point(int x, int y) {
    return MX_LITERAL(MxPoint){x, y};
}

// Whether both coordinates are equal.
static inline bool mx_point_equals(MxPoint a, MxPoint b) {
    return a.x == b.x && a.y == b.y;
}

// The point as a vector.
static inline MxVec2 mx_point_to_vec2(MxPoint point) {
    return mx_vec2((float)point.x, (float)point.y);
}

MX_END_DECLS

#endif
