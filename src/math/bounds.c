// Making boxes and spheres.
#include <manx/math/bounds.h>

#include <manx/core/error.h>

static bool check_points(const MxVec3 *points, int count) {
    return (points && count > 0) || mx_error_misuse("a bounding volume needs at least one point");
}

MxBoundingBox mx_bounding_box_create_from_points(const MxVec3 *points, int count) {
    if (!check_points(points, count)) return (MxBoundingBox){0};
    MxBoundingBox box = {points[0], points[0]};
    for (int i = 1; i < count; i++) box = mx_bounding_box_create_merged(box, mx_bounding_box(points[i], points[i]));
    return box;
}

MxBoundingBox mx_bounding_box_transform(MxBoundingBox box, MxMatrix m) {
    MxVec3 rows[3] = {mx_matrix_right(m), mx_matrix_up(m), mx_matrix_backward(m)};
    float min[3] = {box.min.x, box.min.y, box.min.z}, max[3] = {box.max.x, box.max.y, box.max.z};
    MxBoundingBox result = {mx_matrix_translation(m), mx_matrix_translation(m)};
    for (int i = 0; i < 3; i++) {
        MxVec3 a = mx_vec3_scale(rows[i], min[i]), b = mx_vec3_scale(rows[i], max[i]);
        result.min = mx_vec3_add(result.min, mx_vec3_min(a, b));
        result.max = mx_vec3_add(result.max, mx_vec3_max(a, b));
    }
    return result;
}

void mx_bounding_box_get_corners(MxBoundingBox box, MxVec3 corners[MX_BOUNDING_BOX_CORNER_COUNT]) {
    for (int i = 0; i < MX_BOUNDING_BOX_CORNER_COUNT; i++) {
        bool is_right = i % 4 == 1 || i % 4 == 2, is_top = i % 4 < 2;
        corners[i] =
            mx_vec3(is_right ? box.max.x : box.min.x, is_top ? box.max.y : box.min.y, i < 4 ? box.max.z : box.min.z);
    }
}

static MxVec3 furthest_point(const MxVec3 *points, int count, MxVec3 from) {
    MxVec3 furthest = from;
    float most = 0;
    for (int i = 0; i < count; i++) {
        float distance = mx_vec3_distance_squared(points[i], from);
        if (distance > most) {
            most = distance;
            furthest = points[i];
        }
    }
    return furthest;
}

// Ritter's method: span two distant points, then grow over those left outside.
MxBoundingSphere mx_bounding_sphere_create_from_points(const MxVec3 *points, int count) {
    if (!check_points(points, count)) return (MxBoundingSphere){0};
    MxVec3 a = furthest_point(points, count, points[0]), b = furthest_point(points, count, a);
    MxBoundingSphere sphere = {mx_vec3_lerp(a, b, 0.5f), mx_vec3_distance(a, b) / 2};
    for (int i = 0; i < count; i++) {
        if (mx_vec3_distance(sphere.center, points[i]) <= sphere.radius) continue;
        sphere = mx_bounding_sphere_create_merged(sphere, mx_bounding_sphere(points[i], 0));
    }
    // Growing leaves slack, and rounding can leave a point just outside.
    sphere.radius = mx_vec3_distance(furthest_point(points, count, sphere.center), sphere.center);
    return sphere;
}

MxBoundingSphere mx_bounding_sphere_create_from_bounding_box(MxBoundingBox box) {
    return mx_bounding_sphere(mx_bounding_box_center(box), mx_vec3_distance(box.min, box.max) / 2);
}

MxBoundingSphere mx_bounding_sphere_create_from_frustum(MxBoundingFrustum frustum) {
    MxVec3 corners[MX_BOUNDING_FRUSTUM_CORNER_COUNT];
    mx_bounding_frustum_get_corners(frustum, corners);
    return mx_bounding_sphere_create_from_points(corners, MX_COUNT_OF(corners));
}

MxBoundingSphere mx_bounding_sphere_create_merged(MxBoundingSphere a, MxBoundingSphere b) {
    float distance = mx_vec3_distance(a.center, b.center);
    if (distance + b.radius <= a.radius) return a;
    if (distance + a.radius <= b.radius) return b;
    float radius = (distance + a.radius + b.radius) / 2;
    return mx_bounding_sphere(mx_vec3_lerp(a.center, b.center, (radius - a.radius) / distance), radius);
}

MxBoundingSphere mx_bounding_sphere_transform(MxBoundingSphere sphere, MxMatrix m) {
    float scale = mx_max(mx_vec3_length(mx_matrix_right(m)),
                         mx_max(mx_vec3_length(mx_matrix_up(m)), mx_vec3_length(mx_matrix_backward(m))));
    return mx_bounding_sphere(mx_vec3_transform(sphere.center, m), sphere.radius * scale);
}
