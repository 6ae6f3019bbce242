// XNA's BoundingBox, BoundingSphere and BoundingFrustum. The tests between them are in intersection.h.
#ifndef MANX_MATH_BOUNDS_H
#define MANX_MATH_BOUNDS_H

#include <manx/math/plane.h>

MX_BEGIN_DECLS

// A box along the axes.
typedef struct MxBoundingBox {
    MxVec3 min, max;
} MxBoundingBox;

// A solid ball.
typedef struct MxBoundingSphere {
    MxVec3 center;
    float radius;
} MxBoundingSphere;

// What a camera sees. Make one with mx_bounding_frustum; the fields are for reading.
typedef struct MxBoundingFrustum {
    MxMatrix matrix;
    MxPlane planes[6]; // near, far, left, right, top, bottom: normalised, facing outward
} MxBoundingFrustum;

#define MX_BOUNDING_BOX_CORNER_COUNT 8
#define MX_BOUNDING_FRUSTUM_CORNER_COUNT 8

// A box from its least and greatest corners.
static inline MxBoundingBox mx_bounding_box(MxVec3 min, MxVec3 max) {
    return MX_LITERAL(MxBoundingBox){min, max};
}

// A box from its middle and its full size.
static inline MxBoundingBox mx_bounding_box_create_from_center(MxVec3 center, MxVec3 size) {
    return mx_bounding_box(mx_vec3_add_scaled(center, size, -0.5f), mx_vec3_add_scaled(center, size, 0.5f));
}

// The smallest box that holds a sphere.
static inline MxBoundingBox mx_bounding_box_create_from_sphere(MxBoundingSphere sphere) {
    return mx_bounding_box_create_from_center(sphere.center, mx_vec3_splat(2 * sphere.radius));
}

// The smallest box that holds both.
static inline MxBoundingBox mx_bounding_box_create_merged(MxBoundingBox a, MxBoundingBox b) {
    return mx_bounding_box(mx_vec3_min(a.min, b.min), mx_vec3_max(a.max, b.max));
}

// The middle of a box.
static inline MxVec3 mx_bounding_box_center(MxBoundingBox box) {
    return mx_vec3_scale(mx_vec3_add(box.min, box.max), 0.5f);
}

// Its full width, height and depth.
static inline MxVec3 mx_bounding_box_size(MxBoundingBox box) {
    return mx_vec3_subtract(box.max, box.min);
}

// The smallest box that holds the points. No points is a misuse, and gives a zero box.
MX_API MxBoundingBox mx_bounding_box_create_from_points(const MxVec3 *points, int count);

// The smallest box that holds a box after a transform (not a projection).
MX_API MxBoundingBox mx_bounding_box_transform(MxBoundingBox box, MxMatrix m);

// The face at max.z, then the face at min.z, each as top left, top right, bottom right, bottom left.
MX_API void mx_bounding_box_get_corners(MxBoundingBox box, MxVec3 corners[MX_BOUNDING_BOX_CORNER_COUNT]);

// A sphere from its centre and radius.
static inline MxBoundingSphere mx_bounding_sphere(MxVec3 center, float radius) {
    return MX_LITERAL(MxBoundingSphere){center, radius};
}

// A sphere, close to the smallest, that holds the points. No points is a misuse, and gives a zero sphere.
MX_API MxBoundingSphere mx_bounding_sphere_create_from_points(const MxVec3 *points, int count);

// The smallest sphere that holds a box.
MX_API MxBoundingSphere mx_bounding_sphere_create_from_bounding_box(MxBoundingBox box);

// A sphere that holds a frustum.
MX_API MxBoundingSphere mx_bounding_sphere_create_from_frustum(MxBoundingFrustum frustum);

// The smallest sphere that holds both.
MX_API MxBoundingSphere mx_bounding_sphere_create_merged(MxBoundingSphere a, MxBoundingSphere b);

// The sphere moved by a matrix, its radius grown by the largest scale of the matrix's three axes.
MX_API MxBoundingSphere mx_bounding_sphere_transform(MxBoundingSphere sphere, MxMatrix m);

// The frustum of a view matrix multiplied by a projection.
MX_API MxBoundingFrustum mx_bounding_frustum(MxMatrix view_projection);

// The near face, then the far face, each as top left, top right, bottom right, bottom left.
MX_API void mx_bounding_frustum_get_corners(MxBoundingFrustum frustum,
                                            MxVec3 corners[MX_BOUNDING_FRUSTUM_CORNER_COUNT]);

// The near plane, facing outward.
static inline MxPlane mx_bounding_frustum_near(MxBoundingFrustum frustum) {
    return frustum.planes[0];
}

// The far plane, facing outward.
static inline MxPlane mx_bounding_frustum_far(MxBoundingFrustum frustum) {
    return frustum.planes[1];
}

// The left plane, facing outward.
static inline MxPlane mx_bounding_frustum_left(MxBoundingFrustum frustum) {
    return frustum.planes[2];
}

// The right plane, facing outward.
static inline MxPlane mx_bounding_frustum_right(MxBoundingFrustum frustum) {
    return frustum.planes[3];
}

// The top plane, facing outward.
static inline MxPlane mx_bounding_frustum_top(MxBoundingFrustum frustum) {
    return frustum.planes[4];
}

// The bottom plane, facing outward.
static inline MxPlane mx_bounding_frustum_bottom(MxBoundingFrustum frustum) {
    return frustum.planes[5];
}

MX_END_DECLS

#endif
