// Contains and Intersects, between points, rays, planes and bounding volumes. Touching counts as meeting.
#ifndef MANX_MATH_INTERSECTION_H
#define MANX_MATH_INTERSECTION_H

#include <manx/math/bounds.h>
#include <manx/math/ray.h>

MX_BEGIN_DECLS

// How much of the second thing is inside the first.
typedef enum MxContainmentType {
    MX_CONTAINMENT_TYPE_DISJOINT,
    MX_CONTAINMENT_TYPE_CONTAINS,
    MX_CONTAINMENT_TYPE_INTERSECTS,
} MxContainmentType;

// Which side of a plane a volume is on.
typedef enum MxPlaneIntersectionType {
    MX_PLANE_INTERSECTION_TYPE_FRONT,
    MX_PLANE_INTERSECTION_TYPE_BACK,
    MX_PLANE_INTERSECTION_TYPE_INTERSECTING,
} MxPlaneIntersectionType;

// Whether a box holds all, part or none of something.
MX_API MxContainmentType mx_bounding_box_contains_point(MxBoundingBox box, MxVec3 point);
MX_API MxContainmentType mx_bounding_box_contains_box(MxBoundingBox box, MxBoundingBox other);
MX_API MxContainmentType mx_bounding_box_contains_sphere(MxBoundingBox box, MxBoundingSphere sphere);
MX_API MxContainmentType mx_bounding_box_contains_frustum(MxBoundingBox box, MxBoundingFrustum frustum);

// Whether a sphere holds all, part or none of something.
MX_API MxContainmentType mx_bounding_sphere_contains_point(MxBoundingSphere sphere, MxVec3 point);
MX_API MxContainmentType mx_bounding_sphere_contains_box(MxBoundingSphere sphere, MxBoundingBox box);
MX_API MxContainmentType mx_bounding_sphere_contains_sphere(MxBoundingSphere sphere, MxBoundingSphere other);
MX_API MxContainmentType mx_bounding_sphere_contains_frustum(MxBoundingSphere sphere, MxBoundingFrustum frustum);

// Whether a frustum holds all, part or none of something.
MX_API MxContainmentType mx_bounding_frustum_contains_point(MxBoundingFrustum frustum, MxVec3 point);
MX_API MxContainmentType mx_bounding_frustum_contains_box(MxBoundingFrustum frustum, MxBoundingBox box);
MX_API MxContainmentType mx_bounding_frustum_contains_sphere(MxBoundingFrustum frustum, MxBoundingSphere sphere);
MX_API MxContainmentType mx_bounding_frustum_contains_frustum(MxBoundingFrustum frustum, MxBoundingFrustum other);

// Whether two boxes share a point.
static inline bool mx_bounding_box_intersects_box(MxBoundingBox box, MxBoundingBox other) {
    return box.min.x <= other.max.x && other.min.x <= box.max.x && box.min.y <= other.max.y &&
           other.min.y <= box.max.y && box.min.z <= other.max.z && other.min.z <= box.max.z;
}

// Whether two volumes share a point.
MX_API bool mx_bounding_box_intersects_sphere(MxBoundingBox box, MxBoundingSphere sphere);
MX_API bool mx_bounding_box_intersects_frustum(MxBoundingBox box, MxBoundingFrustum frustum);
MX_API bool mx_bounding_sphere_intersects_box(MxBoundingSphere sphere, MxBoundingBox box);
MX_API bool mx_bounding_sphere_intersects_sphere(MxBoundingSphere sphere, MxBoundingSphere other);
MX_API bool mx_bounding_sphere_intersects_frustum(MxBoundingSphere sphere, MxBoundingFrustum frustum);
MX_API bool mx_bounding_frustum_intersects_box(MxBoundingFrustum frustum, MxBoundingBox box);
MX_API bool mx_bounding_frustum_intersects_sphere(MxBoundingFrustum frustum, MxBoundingSphere sphere);
MX_API bool mx_bounding_frustum_intersects_frustum(MxBoundingFrustum frustum, MxBoundingFrustum other);

// Which side of a plane a volume is on. The plane must be normalised for a sphere.
MX_API MxPlaneIntersectionType mx_plane_intersects_box(MxPlane plane, MxBoundingBox box);
MX_API MxPlaneIntersectionType mx_plane_intersects_sphere(MxPlane plane, MxBoundingSphere sphere);
MX_API MxPlaneIntersectionType mx_plane_intersects_frustum(MxPlane plane, MxBoundingFrustum frustum);
MX_API MxPlaneIntersectionType mx_bounding_box_intersects_plane(MxBoundingBox box, MxPlane plane);
MX_API MxPlaneIntersectionType mx_bounding_sphere_intersects_plane(MxBoundingSphere sphere, MxPlane plane);
MX_API MxPlaneIntersectionType mx_bounding_frustum_intersects_plane(MxBoundingFrustum frustum, MxPlane plane);

// Whether a ray meets something. If it does, `distance` (which may be NULL) is set to how far along: 0 for a ray that
// starts inside a volume. A ray parallel to a plane misses it.
MX_API bool mx_ray_intersects_plane(MxRay ray, MxPlane plane, float *distance);
MX_API bool mx_ray_intersects_box(MxRay ray, MxBoundingBox box, float *distance);
MX_API bool mx_ray_intersects_sphere(MxRay ray, MxBoundingSphere sphere, float *distance);
MX_API bool mx_ray_intersects_frustum(MxRay ray, MxBoundingFrustum frustum, float *distance);
MX_API bool mx_bounding_box_intersects_ray(MxBoundingBox box, MxRay ray, float *distance);
MX_API bool mx_bounding_sphere_intersects_ray(MxBoundingSphere sphere, MxRay ray, float *distance);
MX_API bool mx_bounding_frustum_intersects_ray(MxBoundingFrustum frustum, MxRay ray, float *distance);

// Culls many boxes: sets visible[i] to false where a box lies wholly outside one of the frustum's planes, and returns
// the number left visible. Far cheaper than mx_bounding_frustum_intersects_box, but keeps a box that just misses an
// edge.
MX_API int mx_bounding_frustum_cull_boxes(MxBoundingFrustum frustum, const MxBoundingBox *boxes, int count,
                                          bool *visible);

MX_END_DECLS

#endif
