// A rectangle of floats, which XNA lacks: for hit boxes and views.
#ifndef MANX_MATH_RECTF_H
#define MANX_MATH_RECTF_H

#include <manx/math/vec2.h>

MX_BEGIN_DECLS

// As MxRect, y grows downward, and it holds its left and top edges but not its right and bottom ones.
typedef struct MxRectF {
    float x, y, width, height;
} MxRectF;

// A rectangle from its top-left corner and size.
static inline MxRectF mx_rectf(float x, float y, float width, float height) {
    return MX_LITERAL(MxRectF){x, y, width, height};
}

// A rectangle from its top-left and bottom-right corners.
static inline MxRectF mx_rectf_from_corners(MxVec2 min, MxVec2 max) {
    return mx_rectf(min.x, min.y, max.x - min.x, max.y - min.y);
}

// The top-left corner, the bottom-right corner and the middle.
static inline MxVec2 mx_rectf_min(MxRectF rect) {
    return mx_vec2(rect.x, rect.y);
}
static inline MxVec2 mx_rectf_max(MxRectF rect) {
    return mx_vec2(rect.x + rect.width, rect.y + rect.height);
}
static inline MxVec2 mx_rectf_center(MxRectF rect) {
    return mx_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

// The rectangle, moved.
static inline MxRectF mx_rectf_offset(MxRectF rect, MxVec2 amount) {
    return mx_rectf(rect.x + amount.x, rect.y + amount.y, rect.width, rect.height);
}

// The rectangle with each edge pushed outward.
static inline MxRectF mx_rectf_inflate(MxRectF rect, float horizontal, float vertical) {
    return mx_rectf(rect.x - horizontal, rect.y - vertical, rect.width + 2 * horizontal, rect.height + 2 * vertical);
}

// Whether the point is inside.
static inline bool mx_rectf_contains(MxRectF rect, MxVec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

// Whether the two overlap. Sharing an edge is not overlapping.
static inline bool mx_rectf_intersects(MxRectF a, MxRectF b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// The smallest rectangle that holds both.
static inline MxRectF mx_rectf_union(MxRectF a, MxRectF b) {
    return mx_rectf_from_corners(mx_vec2_min(mx_rectf_min(a), mx_rectf_min(b)),
                                 mx_vec2_max(mx_rectf_max(a), mx_rectf_max(b)));
}

MX_END_DECLS

#endif
