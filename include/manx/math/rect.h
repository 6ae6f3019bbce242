// XNA's Rectangle.
#ifndef MANX_MATH_RECT_H
#define MANX_MATH_RECT_H

#include <manx/math/point.h>

MX_BEGIN_DECLS

// A rectangle in whole units, y growing downward. It holds its left and top edges but not its right and bottom ones.
typedef struct MxRect {
    int x, y, width, height;
} MxRect;

#define MX_RECT_EMPTY (MX_LITERAL(MxRect){0, 0, 0, 0})

// A rectangle from its top-left corner and size.
static inline MxRect mx_rect(int x, int y, int width, int height) {
    return MX_LITERAL(MxRect){x, y, width, height};
}

// Whether all four fields are equal.
static inline bool mx_rect_equals(MxRect a, MxRect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

// Whether all four fields are 0, as in XNA.
static inline bool mx_rect_is_empty(MxRect rect) {
    return mx_rect_equals(rect, MX_RECT_EMPTY);
}

// The first column inside.
static inline int mx_rect_left(MxRect rect) {
    return rect.x;
}

// The first column past the rectangle.
static inline int mx_rect_right(MxRect rect) {
    return rect.x + rect.width;
}

// The first row inside.
static inline int mx_rect_top(MxRect rect) {
    return rect.y;
}

// The first row past the rectangle.
static inline int mx_rect_bottom(MxRect rect) {
    return rect.y + rect.height;
}

// The top-left corner.
static inline MxPoint mx_rect_location(MxRect rect) {
    return mx_point(rect.x, rect.y);
}

// The middle, rounded toward the top-left corner.
static inline MxPoint mx_rect_center(MxRect rect) {
    return mx_point(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

// The rectangle, moved.
static inline MxRect mx_rect_offset(MxRect rect, int x, int y) {
    return mx_rect(rect.x + x, rect.y + y, rect.width, rect.height);
}

// The rectangle, moved by a point.
static inline MxRect mx_rect_offset_point(MxRect rect, MxPoint amount) {
    return mx_rect_offset(rect, amount.x, amount.y);
}

// The rectangle with each edge pushed outward.
static inline MxRect mx_rect_inflate(MxRect rect, int horizontal, int vertical) {
    return mx_rect(rect.x - horizontal, rect.y - vertical, rect.width + 2 * horizontal, rect.height + 2 * vertical);
}

// Whether the position is inside.
static inline bool mx_rect_contains(MxRect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && (int64_t)x - rect.x < rect.width && (int64_t)y - rect.y < rect.height;
}

// Whether the point is inside.
static inline bool mx_rect_contains_point(MxRect rect, MxPoint point) {
    return mx_rect_contains(rect, point.x, point.y);
}

// Whether all of `inner` is inside. This and the next three do not overflow, whatever the fields hold.
MX_API bool mx_rect_contains_rect(MxRect rect, MxRect inner);

// Whether the two overlap. Sharing an edge is not overlapping.
MX_API bool mx_rect_intersects(MxRect a, MxRect b);

// The overlap, or MX_RECT_EMPTY.
MX_API MxRect mx_rect_intersect(MxRect a, MxRect b);

// The smallest rectangle that holds both, its size held within an int.
MX_API MxRect mx_rect_union(MxRect a, MxRect b);

MX_END_DECLS

#endif
