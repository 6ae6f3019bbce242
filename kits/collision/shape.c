#include <manx/collision/check.h>
#include <manx/core/error.h>

#include "mesh.h"
#include "narrow.h"

// Further than any two things can be apart. It stands in for INFINITY, which the tests use to mean a miss.
#define LONGEST_RAY (16.0 * MX_COLLISION_MAX_COORDINATE)

MxCollisionShape mx_collision_shape_sphere(MxVec3 center, float radius) {
    return (MxCollisionShape){MX_COLLISION_SHAPE_TYPE_SPHERE, center, {0, 0, 0, 1}, .radius = radius};
}

MxCollisionShape mx_collision_shape_capsule(MxVec3 center, float radius, float height) {
    return (MxCollisionShape){
        MX_COLLISION_SHAPE_TYPE_CAPSULE, center, {0, 0, 0, 1}, .radius = radius, .height = height};
}

MxCollisionShape mx_collision_shape_box(MxVec3 center, MxVec3 size) {
    return (MxCollisionShape){MX_COLLISION_SHAPE_TYPE_BOX, center, {0, 0, 0, 1}, .size = size};
}

MxCollisionShape mx_collision_shape_mesh(MxCollisionMesh *mesh) {
    (void)MX_NOT_NULL(mesh); // a zeroed shape would be a valid sphere, whereas every use of this one fails
    return (MxCollisionShape){MX_COLLISION_SHAPE_TYPE_MESH, .rotation = {0, 0, 0, 1}, .mesh = mesh};
}

static bool check_shape(const MxCollisionShape *shape) {
    if (!mx_collision_check_vector(shape->position, "a shape's position")) return false;
    if (!mx_collision_check_rotation(shape->rotation, "a shape's rotation")) return false;
    switch (shape->type) {
    case MX_COLLISION_SHAPE_TYPE_SPHERE: return mx_collision_check_size(shape->radius, "a sphere's radius");
    case MX_COLLISION_SHAPE_TYPE_CAPSULE:
        return mx_collision_check_size(shape->radius, "a capsule's radius") &&
               mx_collision_check_size(shape->height, "a capsule's height") &&
               (shape->height >= 2 * shape->radius ||
                mx_error_misuse("a capsule's height must be at least twice its radius"));
    case MX_COLLISION_SHAPE_TYPE_BOX:
        return mx_collision_check_size(shape->size.x, "a box's width") &&
               mx_collision_check_size(shape->size.y, "a box's height") &&
               mx_collision_check_size(shape->size.z, "a box's depth");
    case MX_COLLISION_SHAPE_TYPE_MESH: return shape->mesh || mx_error_misuse("a mesh shape's mesh is NULL");
    }
    return mx_error_misuse("%d is not a type of collision shape", (int)shape->type);
}

bool mx_collision_shape_validate(MxCollisionShape shape) {
    return check_shape(&shape);
}

bool mxi_prepare_convex(const MxCollisionShape *shape, Convex *convex) {
    if (!check_shape(shape)) return false;
    if (shape->type == MX_COLLISION_SHAPE_TYPE_MESH) {
        mx_error_misuse("only a sphere, capsule or box can be swept or tested for overlap, not a mesh");
        return false;
    }
    mxi_convex_from_shape(shape, convex);
    return true;
}

bool mxi_prepare_ray(MxRay ray, float max_distance, Cast *cast) {
    if (!mx_collision_check_vector(ray.position, "a ray's position")) return false;
    Precise direction = precise(ray.direction);
    double length = precise_length(direction);
    *cast = (Cast){precise(ray.position), precise_scale(direction, 1 / length), precise_min(max_distance, LONGEST_RAY)};
    if (!(length > 0 && length < INFINITY)) return mx_error_misuse("a ray's direction must be finite and not zero");
    return max_distance >= 0 || mx_error_misuse("a ray's greatest distance must not be negative or NaN");
}

bool mxi_prepare_sweep(MxVec3 motion, Cast *cast) {
    if (!mx_collision_check_vector(motion, "a sweep's motion")) return false;
    double length = precise_length(precise(motion));
    if (length == 0) return false;
    *cast = (Cast){.direction = precise_scale(precise(motion), 1 / length), .limit = length};
    return true;
}

MxHit mxi_hit_from_touch(const Touch *touch) {
    return (MxHit){.point = precise_round(touch->point),
                   .normal = precise_round(touch->normal),
                   .distance = (float)touch->distance,
                   .triangle = touch->triangle};
}

MxBoundingBox mxi_shape_bounds(const MxCollisionShape *shape) {
    Convex convex;
    if (shape->type != MX_COLLISION_SHAPE_TYPE_MESH) {
        mxi_convex_from_shape(shape, &convex);
        return mxi_convex_bounds(&convex);
    }
    Frame frame = frame_at(shape->position, shape->rotation);
    MxVec3 low = shape->mesh->bvh.bounds.min, high = shape->mesh->bvh.bounds.max;
    convex.count = CORE_BOX;
    convex.radius = 0;
    for (int i = 0; i < CORE_BOX; i++) {
        Precise corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        convex.corners[i] = frame_point_out(&frame, corner);
    }
    return mxi_convex_bounds(&convex);
}

bool mxi_shape_ray_cast(const MxCollisionShape *shape, const Cast *ray, bool any, Touch *touch) {
    if (shape->type == MX_COLLISION_SHAPE_TYPE_MESH) return mxi_mesh_ray_cast(shape, ray, any, touch);
    return mxi_solid_ray_cast(shape, ray, touch);
}

bool mxi_shape_sweep(const MxCollisionShape *shape, const Convex *moving, const Cast *cast, bool any, Touch *touch) {
    if (shape->type == MX_COLLISION_SHAPE_TYPE_MESH) return mxi_mesh_sweep(shape, moving, cast, any, touch);
    Convex still;
    mxi_convex_from_shape(shape, &still);
    return mxi_convex_sweep(moving, cast, &still, touch);
}

bool mxi_shape_contacts(const MxCollisionShape *shape, const Convex *convex, ContactSet *set) {
    if (shape->type == MX_COLLISION_SHAPE_TYPE_MESH) return mxi_mesh_contacts(shape, convex, set);
    Convex other;
    mxi_convex_from_shape(shape, &other);
    Separation separation = mxi_convex_separation(convex, (Precise){0}, &other);
    if (separation.gap > 0) return false;
    if (set) mxi_contact_set_add(set, separation, -1);
    return true;
}

MxBoundingBox mx_collision_shape_bounds(MxCollisionShape shape) {
    return check_shape(&shape) ? mxi_shape_bounds(&shape) : (MxBoundingBox){0};
}

bool mx_collision_shape_ray_cast(MxCollisionShape shape, MxRay ray, float max_distance, MxHit *hit) {
    Cast cast;
    Touch touch;
    if (!check_shape(&shape) || !mxi_prepare_ray(ray, max_distance, &cast)) return false;
    if (!mxi_shape_ray_cast(&shape, &cast, !hit, &touch)) return false;
    if (hit) *hit = mxi_hit_from_touch(&touch);
    return true;
}

bool mx_collision_shape_sweep(MxCollisionShape shape, MxVec3 motion, MxCollisionShape other, MxHit *hit) {
    Convex moving;
    Cast cast;
    Touch touch;
    if (!mxi_prepare_convex(&shape, &moving) || !check_shape(&other) || !mxi_prepare_sweep(motion, &cast)) return false;
    if (!mxi_shape_sweep(&other, &moving, &cast, !hit, &touch)) return false;
    if (hit) *hit = mxi_hit_from_touch(&touch);
    return true;
}

bool mx_collision_shape_contact(MxCollisionShape shape, MxCollisionShape other, MxContact *contact) {
    Convex convex;
    ContactSet deepest = {.contacts = contact, .capacity = 1};
    return mxi_prepare_convex(&shape, &convex) && check_shape(&other) &&
           mxi_shape_contacts(&other, &convex, contact ? &deepest : NULL);
}
