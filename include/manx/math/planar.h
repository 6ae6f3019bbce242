// Angles and overlap tests in the plane. Shapes that only touch count as overlapping, except for two rectangles.
#ifndef MANX_MATH_PLANAR_H
#define MANX_MATH_PLANAR_H

#include <manx/math/rectf.h>

MX_BEGIN_DECLS

// The unit vector at an angle, and a vector's angle, from -pi to pi. Angles turn from +X toward +Y, which is clockwise
// on the screen.
MX_API MxVec2 mx_vec2_from_angle(float radians);
MX_API float mx_vec2_angle(MxVec2 v);

// A vector turned about the origin.
MX_API MxVec2 mx_vec2_rotate(MxVec2 v, float radians);

// What two rectangles share; zeroed if that is nothing.
MX_API MxRectF mx_rectf_intersect(MxRectF a, MxRectF b);

MX_API bool mx_circle_contains(MxVec2 center, float radius, MxVec2 point);
MX_API bool mx_circle_intersects_circle(MxVec2 center, float radius, MxVec2 other_center, float other_radius);
MX_API bool mx_circle_intersects_rectf(MxVec2 center, float radius, MxRectF rect);

// The point of the segment from `a` to `b` that is nearest to `point`.
MX_API MxVec2 mx_segment_closest_point(MxVec2 a, MxVec2 b, MxVec2 point);

// Whether the segments ab and cd meet. If so, `point`, unless it is NULL, gets the place nearest to `a` where they do.
MX_API bool mx_segment_intersects_segment(MxVec2 a, MxVec2 b, MxVec2 c, MxVec2 d, MxVec2 *point);

// Whether a point is inside a polygon of any winding, by the even-odd rule. A point on an edge that two polygons share
// is in just one of them.
MX_API bool mx_polygon_contains(const MxVec2 *corners, int count, MxVec2 point);

MX_END_DECLS

#endif
