// Tests between points, rays, planes, boxes and spheres. Those with a frustum are in frustum.c.
#include "math/outcome.h"

// As in XNA, a ray that starts this far past a plane still meets it, and one whose direction has a smaller cosine
// with the normal is parallel.
#define PLANE_TOLERANCE 1e-5f

static bool box_holds(MxBoundingBox box, MxBoundingBox inner) {
    // With its corners swapped, a box "overlaps" only those that it is inside.
    return mx_bounding_box_intersects_box(box, mx_bounding_box(inner.max, inner.min));
}

static bool sphere_holds(MxBoundingSphere sphere, MxVec3 point) {
    return mx_vec3_distance(sphere.center, point) <= sphere.radius;
}

MxContainmentType mx_bounding_box_contains_point(MxBoundingBox box, MxVec3 point) {
    return mxi_containment(box_holds(box, mx_bounding_box(point, point)), true);
}

MxContainmentType mx_bounding_box_contains_box(MxBoundingBox box, MxBoundingBox other) {
    return mxi_containment(mx_bounding_box_intersects_box(box, other), box_holds(box, other));
}

MxContainmentType mx_bounding_box_contains_sphere(MxBoundingBox box, MxBoundingSphere sphere) {
    return mxi_containment(mx_bounding_box_intersects_sphere(box, sphere),
                           box_holds(box, mx_bounding_box_create_from_sphere(sphere)));
}

MxContainmentType mx_bounding_sphere_contains_point(MxBoundingSphere sphere, MxVec3 point) {
    return mxi_containment(sphere_holds(sphere, point), true);
}

MxContainmentType mx_bounding_sphere_contains_box(MxBoundingSphere sphere, MxBoundingBox box) {
    MxVec3 reach = mx_vec3_max(mx_vec3_subtract(sphere.center, box.min), mx_vec3_subtract(box.max, sphere.center));
    return mxi_containment(mx_bounding_box_intersects_sphere(box, sphere), mx_vec3_length(reach) <= sphere.radius);
}

MxContainmentType mx_bounding_sphere_contains_sphere(MxBoundingSphere sphere, MxBoundingSphere other) {
    float distance = mx_vec3_distance(sphere.center, other.center);
    return mxi_containment(distance <= sphere.radius + other.radius, distance + other.radius <= sphere.radius);
}

bool mx_bounding_box_intersects_sphere(MxBoundingBox box, MxBoundingSphere sphere) {
    return sphere_holds(sphere, mx_vec3_clamp(sphere.center, box.min, box.max));
}

bool mx_bounding_sphere_intersects_box(MxBoundingSphere sphere, MxBoundingBox box) {
    return mx_bounding_box_intersects_sphere(box, sphere);
}

bool mx_bounding_sphere_intersects_sphere(MxBoundingSphere sphere, MxBoundingSphere other) {
    return mx_bounding_sphere_contains_sphere(sphere, other) != MX_CONTAINMENT_TYPE_DISJOINT;
}

// The corner of a box that is furthest against a direction.
static MxVec3 rearmost_corner(MxVec3 min, MxVec3 max, MxVec3 direction) {
    return mx_vec3(direction.x >= 0 ? min.x : max.x, direction.y >= 0 ? min.y : max.y,
                   direction.z >= 0 ? min.z : max.z);
}

MxPlaneIntersectionType mx_plane_intersects_box(MxPlane plane, MxBoundingBox box) {
    return mxi_plane_side(mx_plane_dot_coordinate(plane, rearmost_corner(box.min, box.max, plane.normal)),
                          mx_plane_dot_coordinate(plane, rearmost_corner(box.max, box.min, plane.normal)));
}

MxPlaneIntersectionType mx_plane_intersects_sphere(MxPlane plane, MxBoundingSphere sphere) {
    float height = mx_plane_dot_coordinate(plane, sphere.center);
    return mxi_plane_side(height - sphere.radius, height + sphere.radius);
}

MxPlaneIntersectionType mx_bounding_box_intersects_plane(MxBoundingBox box, MxPlane plane) {
    return mx_plane_intersects_box(plane, box);
}

MxPlaneIntersectionType mx_bounding_sphere_intersects_plane(MxBoundingSphere sphere, MxPlane plane) {
    return mx_plane_intersects_sphere(plane, sphere);
}

bool mx_ray_intersects_plane(MxRay ray, MxPlane plane, float *distance) {
    float rate = mx_plane_dot_normal(plane, ray.direction);
    if (fabsf(rate) <= PLANE_TOLERANCE * mx_vec3_length(plane.normal) * mx_vec3_length(ray.direction)) return false;
    float at = -mx_plane_dot_coordinate(plane, ray.position) / rate;
    return at >= -PLANE_TOLERANCE && mxi_ray_hit(at, distance);
}

static bool clip_to_slab(float start, float rate, float min, float max, float *enter, float *leave) {
    return mxi_clip_ray(start - max, rate, enter, leave) && mxi_clip_ray(min - start, -rate, enter, leave);
}

bool mx_ray_intersects_box(MxRay ray, MxBoundingBox box, float *distance) {
    float enter = 0, leave = INFINITY;
    return clip_to_slab(ray.position.x, ray.direction.x, box.min.x, box.max.x, &enter, &leave) &&
           clip_to_slab(ray.position.y, ray.direction.y, box.min.y, box.max.y, &enter, &leave) &&
           clip_to_slab(ray.position.z, ray.direction.z, box.min.z, box.max.z, &enter, &leave) &&
           mxi_ray_hit(enter, distance);
}

bool mx_ray_intersects_sphere(MxRay ray, MxBoundingSphere sphere, float *distance) {
    if (sphere_holds(sphere, ray.position)) return mxi_ray_hit(0, distance);
    MxVec3 to_center = mx_vec3_subtract(sphere.center, ray.position);
    float speed_squared = mx_vec3_length_squared(ray.direction);
    float nearest = mx_vec3_dot(to_center, ray.direction) / speed_squared;
    // Measuring the miss directly keeps a small, distant sphere accurate, where the quadratic's terms would cancel.
    float miss_squared = mx_vec3_length_squared(mx_vec3_add_scaled(to_center, ray.direction, -nearest));
    float depth_squared = sphere.radius * sphere.radius - miss_squared;
    return nearest >= 0 && depth_squared >= 0 && mxi_ray_hit(nearest - sqrtf(depth_squared / speed_squared), distance);
}

bool mx_bounding_box_intersects_ray(MxBoundingBox box, MxRay ray, float *distance) {
    return mx_ray_intersects_box(ray, box, distance);
}

bool mx_bounding_sphere_intersects_ray(MxBoundingSphere sphere, MxRay ray, float *distance) {
    return mx_ray_intersects_sphere(ray, sphere, distance);
}
