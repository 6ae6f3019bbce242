#include <manx/math/planar.h>

#include <manx/math/portable.h>

MxVec2 mx_vec2_from_angle(float radians) {
    return mx_vec2(mx_math_cos(radians), mx_math_sin(radians));
}

float mx_vec2_angle(MxVec2 v) {
    return mx_math_atan2(v.y, v.x);
}

MxVec2 mx_vec2_rotate(MxVec2 v, float radians) {
    MxVec2 turn = mx_vec2_from_angle(radians);
    return mx_vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

MxRectF mx_rectf_intersect(MxRectF a, MxRectF b) {
    if (!mx_rectf_intersects(a, b)) return (MxRectF){0};
    return mx_rectf_from_corners(mx_vec2_max(mx_rectf_min(a), mx_rectf_min(b)),
                                 mx_vec2_min(mx_rectf_max(a), mx_rectf_max(b)));
}

bool mx_circle_contains(MxVec2 center, float radius, MxVec2 point) {
    return radius >= 0 && mx_vec2_distance_squared(center, point) <= radius * radius;
}

bool mx_circle_intersects_circle(MxVec2 center, float radius, MxVec2 other_center, float other_radius) {
    return mx_circle_contains(center, radius + other_radius, other_center);
}

bool mx_circle_intersects_rectf(MxVec2 center, float radius, MxRectF rect) {
    return mx_circle_contains(center, radius, mx_vec2_clamp(center, mx_rectf_min(rect), mx_rectf_max(rect)));
}

MxVec2 mx_segment_closest_point(MxVec2 a, MxVec2 b, MxVec2 point) {
    MxVec2 along = mx_vec2_subtract(b, a);
    float reach = mx_vec2_dot(mx_vec2_subtract(point, a), along), length_squared = mx_vec2_length_squared(along);
    return reach <= 0 ? a : reach >= length_squared ? b : mx_vec2_add_scaled(a, along, reach / length_squared);
}

// Twice the signed area of the triangle abc: which side of ab the point c is on.
static double side(MxVec2 a, MxVec2 b, MxVec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool is_in_box(MxVec2 a, MxVec2 b, MxVec2 point) {
    return mx_vec2_equals(point, mx_vec2_clamp(point, mx_vec2_min(a, b), mx_vec2_max(a, b)));
}

bool mx_segment_intersects_segment(MxVec2 a, MxVec2 b, MxVec2 c, MxVec2 d, MxVec2 *point) {
    double from = side(c, d, a), to = side(c, d, b);
    if (!(from * to <= 0 && side(a, b, c) * side(a, b, d) <= 0)) return false;
    MxVec2 place;
    if (from != to) {
        place = mx_vec2_lerp(a, b, (float)(from / (from - to)));
    } else { // all four are in line
        place = mx_vec2_clamp(a, mx_vec2_min(c, d), mx_vec2_max(c, d));
        if (!is_in_box(a, b, place)) return false;
    }
    if (point) *point = place;
    return true;
}

bool mx_polygon_contains(const MxVec2 *corners, int count, MxVec2 point) {
    bool is_inside = false;
    for (int i = 0; i < count; i++) {
        MxVec2 a = corners[i], b = corners[(i + 1) % count];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        if ((a.y < b.y ? side(a, b, point) : side(b, a, point)) > 0) is_inside = !is_inside;
    }
    return is_inside;
}
