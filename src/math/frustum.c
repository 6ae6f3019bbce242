// The frustum, and its exact tests. Its six planes settle most cases; only a volume that straddles them, and so may be
// passing by an edge, needs its corners.
#include "math/outcome.h"

#include <float.h>

// As in XNA, a point this far outside is inside.
#define POINT_TOLERANCE 1e-5f

enum {
    PLANE_NEAR,
    PLANE_FAR,
    PLANE_LEFT,
    PLANE_RIGHT,
    PLANE_TOP,
    PLANE_BOTTOM,
    PLANE_COUNT,
};

#define CORNER_COUNT MX_BOUNDING_FRUSTUM_CORNER_COUNT
#define EDGE_COUNT 12

// The corners at the ends of each edge.
static const int EDGES[EDGE_COUNT][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6},
                                         {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};

MxBoundingFrustum mx_bounding_frustum(MxMatrix view_projection) {
    MxVec4 column[4];
    MxMatrix transposed = mx_matrix_transpose(view_projection);
    memcpy(column, &transposed, sizeof column);
    MxVec4 x = column[0], y = column[1], z = column[2], w = column[3];
    MxVec4 sides[PLANE_COUNT] = {
        [PLANE_NEAR] = mx_vec4_negate(z),
        [PLANE_FAR] = mx_vec4_subtract(z, w),
        [PLANE_LEFT] = mx_vec4_negate(mx_vec4_add(x, w)),
        [PLANE_RIGHT] = mx_vec4_subtract(x, w),
        [PLANE_TOP] = mx_vec4_subtract(y, w),
        [PLANE_BOTTOM] = mx_vec4_negate(mx_vec4_add(y, w)),
    };
    MxBoundingFrustum frustum = {.matrix = view_projection};
    for (int i = 0; i < PLANE_COUNT; i++) frustum.planes[i] = mx_plane_normalize(mx_plane_from_vec4(sides[i]));
    if (mx_vec3_equals(frustum.planes[PLANE_FAR].normal, MX_VEC3_ZERO))
        frustum.planes[PLANE_FAR].d = -FLT_MAX; // endless
    return frustum;
}

static MxVec3 meeting_point(MxPlane a, MxPlane b, MxPlane c) {
    MxVec3 bc = mx_vec3_cross(b.normal, c.normal);
    MxVec3 sum = mx_vec3_scale(bc, a.d);
    sum = mx_vec3_add_scaled(sum, mx_vec3_cross(c.normal, a.normal), b.d);
    sum = mx_vec3_add_scaled(sum, mx_vec3_cross(a.normal, b.normal), c.d);
    return mx_vec3_divide_scalar(sum, -mx_vec3_dot(a.normal, bc));
}

// False if a corner is at infinity.
static bool find_corners(const MxPlane planes[PLANE_COUNT], MxVec3 corners[CORNER_COUNT]) {
    bool is_finite = true;
    for (int i = 0; i < CORNER_COUNT; i++) {
        bool is_right = i % 4 == 1 || i % 4 == 2, is_top = i % 4 < 2;
        corners[i] = meeting_point(planes[i < 4 ? PLANE_NEAR : PLANE_FAR], planes[is_right ? PLANE_RIGHT : PLANE_LEFT],
                                   planes[is_top ? PLANE_TOP : PLANE_BOTTOM]);
        is_finite = is_finite && mx_vec3_is_finite(corners[i]);
    }
    return is_finite;
}

void mx_bounding_frustum_get_corners(MxBoundingFrustum frustum, MxVec3 corners[MX_BOUNDING_FRUSTUM_CORNER_COUNT]) {
    find_corners(frustum.planes, corners);
}

// Whether a point is behind every plane but the one numbered `ignored`.
static bool is_behind_planes(const MxPlane planes[PLANE_COUNT], MxVec3 point, int ignored) {
    for (int i = 0; i < PLANE_COUNT; i++) {
        if (i != ignored && !(mx_plane_dot_coordinate(planes[i], point) <= POINT_TOLERANCE)) return false;
    }
    return true;
}

typedef struct Interval {
    float least, most;
} Interval;

static Interval project_corners(const MxVec3 corners[CORNER_COUNT], MxVec3 axis) {
    Interval interval = {INFINITY, -INFINITY};
    for (int i = 0; i < CORNER_COUNT; i++) {
        float along = mx_vec3_dot(corners[i], axis);
        interval = (Interval){mx_min(along, interval.least), mx_max(along, interval.most)};
    }
    return interval;
}

static MxPlaneIntersectionType corners_side(MxPlane plane, const MxVec3 corners[CORNER_COUNT]) {
    Interval interval = project_corners(corners, plane.normal);
    return mxi_plane_side(interval.least + plane.d, interval.most + plane.d);
}

static MxVec3 edge_direction(const MxVec3 corners[CORNER_COUNT], int edge) {
    return mx_vec3_subtract(corners[EDGES[edge][1]], corners[EDGES[edge][0]]);
}

// Two convex solids that no face of either separates are apart only if a plane along an edge of each separates them.
static bool edges_separate(const MxVec3 a[CORNER_COUNT], const MxVec3 b[CORNER_COUNT], const MxVec3 *b_directions,
                           int b_direction_count) {
    for (int i = 0; i < EDGE_COUNT; i++) {
        for (int j = 0; j < b_direction_count; j++) {
            MxVec3 axis = mx_vec3_cross(edge_direction(a, i), b_directions[j]);
            Interval on_a = project_corners(a, axis), on_b = project_corners(b, axis);
            if (on_a.most < on_b.least || on_b.most < on_a.least) return true;
        }
    }
    return false;
}

// What the planes alone say, given a volume's side of each.
static MxContainmentType judge_sides(const MxPlaneIntersectionType sides[PLANE_COUNT]) {
    bool meets = true, holds = true;
    for (int i = 0; i < PLANE_COUNT; i++) {
        meets = meets && sides[i] != MX_PLANE_INTERSECTION_TYPE_FRONT;
        holds = holds && sides[i] == MX_PLANE_INTERSECTION_TYPE_BACK;
    }
    return mxi_containment(meets, holds);
}

static MxContainmentType judge_corners(const MxPlane planes[PLANE_COUNT], const MxVec3 corners[CORNER_COUNT]) {
    MxPlaneIntersectionType sides[PLANE_COUNT];
    for (int i = 0; i < PLANE_COUNT; i++) sides[i] = corners_side(planes[i], corners);
    return judge_sides(sides);
}

MxContainmentType mx_bounding_frustum_contains_point(MxBoundingFrustum frustum, MxVec3 point) {
    return mxi_containment(is_behind_planes(frustum.planes, point, -1), true);
}

MxContainmentType mx_bounding_frustum_contains_box(MxBoundingFrustum frustum, MxBoundingBox box) {
    MxPlaneIntersectionType sides[PLANE_COUNT];
    for (int i = 0; i < PLANE_COUNT; i++) {
        sides[i] = mx_plane_intersects_box(frustum.planes[i], box);
        if (sides[i] == MX_PLANE_INTERSECTION_TYPE_FRONT) return MX_CONTAINMENT_TYPE_DISJOINT;
    }
    MxContainmentType rough = judge_sides(sides);
    if (rough != MX_CONTAINMENT_TYPE_INTERSECTS) return rough;

    MxVec3 corners[CORNER_COUNT], box_corners[CORNER_COUNT];
    mx_bounding_box_get_corners(box, box_corners);
    for (int i = 0; i < CORNER_COUNT; i++) {
        if (is_behind_planes(frustum.planes, box_corners[i], -1)) return rough;
    }
    if (!find_corners(frustum.planes, corners)) return rough;
    const MxVec3 axes[] = {MX_VEC3_UNIT_X, MX_VEC3_UNIT_Y, MX_VEC3_UNIT_Z};
    bool meets = mx_bounding_box_intersects_box(box, mx_bounding_box_create_from_points(corners, CORNER_COUNT)) &&
                 !edges_separate(corners, box_corners, axes, MX_COUNT_OF(axes));
    return mxi_containment(meets, false);
}

// For a sphere that is in front of no plane: the frustum's nearest point is its centre, or on a face, or on an edge.
static bool sphere_reaches(const MxPlane planes[PLANE_COUNT], MxBoundingSphere sphere) {
    if (is_behind_planes(planes, sphere.center, -1)) return true;
    for (int i = 0; i < PLANE_COUNT; i++) {
        float height = mx_plane_dot_coordinate(planes[i], sphere.center);
        if (height > 0 && is_behind_planes(planes, mx_vec3_add_scaled(sphere.center, planes[i].normal, -height), i))
            return true;
    }
    MxVec3 corners[CORNER_COUNT];
    if (!find_corners(planes, corners)) return true;
    for (int i = 0; i < EDGE_COUNT; i++) {
        MxVec3 edge = edge_direction(corners, i), to_center = mx_vec3_subtract(sphere.center, corners[EDGES[i][0]]);
        float along = mx_clamp(mx_vec3_dot(to_center, edge) / mx_vec3_length_squared(edge), 0, 1);
        if (mx_vec3_distance(to_center, mx_vec3_scale(edge, along)) <= sphere.radius) return true;
    }
    return false;
}

MxContainmentType mx_bounding_frustum_contains_sphere(MxBoundingFrustum frustum, MxBoundingSphere sphere) {
    MxPlaneIntersectionType sides[PLANE_COUNT];
    for (int i = 0; i < PLANE_COUNT; i++) sides[i] = mx_plane_intersects_sphere(frustum.planes[i], sphere);
    MxContainmentType rough = judge_sides(sides);
    return rough == MX_CONTAINMENT_TYPE_INTERSECTS ? mxi_containment(sphere_reaches(frustum.planes, sphere), false)
                                                   : rough;
}

MxContainmentType mx_bounding_frustum_contains_frustum(MxBoundingFrustum frustum, MxBoundingFrustum other) {
    if (mx_matrix_equals(frustum.matrix, other.matrix)) return MX_CONTAINMENT_TYPE_CONTAINS;
    MxVec3 corners[CORNER_COUNT], other_corners[CORNER_COUNT], directions[EDGE_COUNT];
    bool is_finite = find_corners(frustum.planes, corners), other_is_finite = find_corners(other.planes, other_corners);
    MxContainmentType rough =
        other_is_finite ? judge_corners(frustum.planes, other_corners) : MX_CONTAINMENT_TYPE_INTERSECTS;
    if (rough != MX_CONTAINMENT_TYPE_INTERSECTS || !is_finite) return rough;
    if (judge_corners(other.planes, corners) == MX_CONTAINMENT_TYPE_DISJOINT) return MX_CONTAINMENT_TYPE_DISJOINT;
    if (!other_is_finite) return rough;
    for (int i = 0; i < EDGE_COUNT; i++) directions[i] = edge_direction(other_corners, i);
    return mxi_containment(!edges_separate(corners, other_corners, directions, EDGE_COUNT), false);
}

MxContainmentType mx_bounding_box_contains_frustum(MxBoundingBox box, MxBoundingFrustum frustum) {
    MxVec3 corners[CORNER_COUNT];
    bool holds = find_corners(frustum.planes, corners);
    for (int i = 0; i < CORNER_COUNT; i++) {
        holds = holds && mx_bounding_box_contains_point(box, corners[i]) == MX_CONTAINMENT_TYPE_CONTAINS;
    }
    return mxi_containment(holds || mx_bounding_frustum_intersects_box(frustum, box), holds);
}

MxContainmentType mx_bounding_sphere_contains_frustum(MxBoundingSphere sphere, MxBoundingFrustum frustum) {
    MxVec3 corners[CORNER_COUNT];
    bool holds = find_corners(frustum.planes, corners);
    for (int i = 0; i < CORNER_COUNT; i++)
        holds = holds && mx_vec3_distance(sphere.center, corners[i]) <= sphere.radius;
    return mxi_containment(holds || mx_bounding_frustum_intersects_sphere(frustum, sphere), holds);
}

bool mx_bounding_frustum_intersects_box(MxBoundingFrustum frustum, MxBoundingBox box) {
    return mx_bounding_frustum_contains_box(frustum, box) != MX_CONTAINMENT_TYPE_DISJOINT;
}

bool mx_bounding_frustum_intersects_sphere(MxBoundingFrustum frustum, MxBoundingSphere sphere) {
    return mx_bounding_frustum_contains_sphere(frustum, sphere) != MX_CONTAINMENT_TYPE_DISJOINT;
}

bool mx_bounding_frustum_intersects_frustum(MxBoundingFrustum frustum, MxBoundingFrustum other) {
    return mx_bounding_frustum_contains_frustum(frustum, other) != MX_CONTAINMENT_TYPE_DISJOINT;
}

bool mx_bounding_box_intersects_frustum(MxBoundingBox box, MxBoundingFrustum frustum) {
    return mx_bounding_frustum_intersects_box(frustum, box);
}

bool mx_bounding_sphere_intersects_frustum(MxBoundingSphere sphere, MxBoundingFrustum frustum) {
    return mx_bounding_frustum_intersects_sphere(frustum, sphere);
}

MxPlaneIntersectionType mx_plane_intersects_frustum(MxPlane plane, MxBoundingFrustum frustum) {
    MxVec3 corners[CORNER_COUNT];
    return find_corners(frustum.planes, corners) ? corners_side(plane, corners)
                                                 : MX_PLANE_INTERSECTION_TYPE_INTERSECTING;
}

MxPlaneIntersectionType mx_bounding_frustum_intersects_plane(MxBoundingFrustum frustum, MxPlane plane) {
    return mx_plane_intersects_frustum(plane, frustum);
}

bool mx_ray_intersects_frustum(MxRay ray, MxBoundingFrustum frustum, float *distance) {
    float enter = 0, leave = INFINITY;
    for (int i = 0; i < PLANE_COUNT; i++) {
        MxPlane plane = frustum.planes[i];
        if (!mxi_clip_ray(mx_plane_dot_coordinate(plane, ray.position), mx_plane_dot_normal(plane, ray.direction),
                          &enter, &leave)) {
            return false;
        }
    }
    return mxi_ray_hit(enter, distance);
}

bool mx_bounding_frustum_intersects_ray(MxBoundingFrustum frustum, MxRay ray, float *distance) {
    return mx_ray_intersects_frustum(ray, frustum, distance);
}
