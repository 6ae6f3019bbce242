// Rays, sweeps and contacts against a mesh. The query is moved into the mesh's frame, and the answer back out.
#include "mesh.h"
#include "narrow.h"

#define EDGE_ON 1e-9 // sine of the angle at which a ray counts as lying in a triangle's plane

static Precise corner_of(const BvhTriangle *triangle, int corner) {
    const float *position = triangle->corners[corner];
    return (Precise){position[0], position[1], position[2]};
}

static Precise normal_of(const BvhTriangle *triangle) {
    Precise a = corner_of(triangle, 0);
    return precise_normalize(
        precise_cross(precise_subtract(corner_of(triangle, 1), a), precise_subtract(corner_of(triangle, 2), a)));
}

// The shear that turns a ray into the Z axis. Neighbouring triangles then compute exactly opposite values for the
// edge that they share, so no ray slips between them.
typedef struct Shear {
    int x, y, z; // which axis plays each part
    double origin_x, origin_y, origin_z;
    double slope_x, slope_y, scale_z;
} Shear;

static Shear shear_along(Precise origin, Precise direction) {
    const double from[] = {origin.x, origin.y, origin.z}, step[] = {direction.x, direction.y, direction.z};
    int z = fabs(step[0]) > fabs(step[1]) ? 0 : 1;
    if (fabs(step[2]) > fabs(step[z])) z = 2;
    int x = (z + 1) % 3, y = (z + 2) % 3;
    double scale = 1 / step[z];
    return (Shear){x, y, z, from[x], from[y], from[z], step[x] * scale, step[y] * scale, scale};
}

static inline Precise shear_point(const Shear *shear, const float *point) {
    double z = point[shear->z] - shear->origin_z;
    return (Precise){point[shear->x] - shear->origin_x - shear->slope_x * z,
                     point[shear->y] - shear->origin_y - shear->slope_y * z, z};
}

// The distance along the ray's line to the triangle; negative if it is behind or missed.
static inline double ray_to_triangle(const Shear *shear, const BvhTriangle *triangle) {
    Precise a = shear_point(shear, triangle->corners[0]), b = shear_point(shear, triangle->corners[1]);
    Precise c = shear_point(shear, triangle->corners[2]);
    double u = c.x * b.y - c.y * b.x, v = a.x * c.y - a.y * c.x, w = b.x * a.y - b.y * a.x;
    double least = precise_min(u, precise_min(v, w)), most = precise_max(u, precise_max(v, w));
    if (least * most < 0 || u + v + w == 0) return -1;
    return (u * a.z + v * b.z + w * c.z) * shear->scale_z / (u + v + w);
}

bool mxi_mesh_ray_cast(const MxCollisionShape *shape, const Cast *ray, bool any, Touch *touch) {
    Frame frame = frame_at(shape->position, shape->rotation);
    Precise origin = frame_point_in(&frame, ray->origin), direction = frame_direction_in(&frame, ray->direction);
    Shear shear = shear_along(origin, direction);
    BvhWalk walk;
    bvh_walk_begin(&walk, &shape->mesh->bvh, (MxBoundingBox){precise_round(origin), precise_round(origin)},
                   precise_round(direction));
    Touch nearest = {.distance = ray->limit, .triangle = -1};
    const BvhTriangle *leaf;
    for (int count; (count = bvh_walk_next(&walk, (float)nearest.distance, &leaf)) > 0;) {
        for (int i = 0; i < count; i++) {
            double distance = ray_to_triangle(&shear, &leaf[i]);
            if (distance < 0 || distance > nearest.distance) continue;
            Precise normal = normal_of(&leaf[i]);
            double facing = precise_dot(normal, direction);
            if (fabs(facing) < EDGE_ON) continue;
            nearest.distance = distance;
            nearest.normal = precise_scale(normal, -copysign(1, facing));
            nearest.triangle = leaf[i].number;
        }
        if (any && nearest.triangle >= 0) break;
    }
    if (nearest.triangle < 0) return false;
    *touch = (Touch){nearest.distance, precise_along(ray->origin, ray->direction, nearest.distance),
                     frame_direction_out(&frame, nearest.normal), nearest.triangle};
    return true;
}

static void move_into_frame(const Frame *frame, const Convex *convex, Convex *local) {
    local->count = convex->count;
    local->radius = convex->radius;
    for (int i = 0; i < convex->count; i++) local->corners[i] = frame_point_in(frame, convex->corners[i]);
    for (int i = 0; i < 3 && convex->count == CORE_BOX; i++) {
        local->faces[i] = frame_direction_in(frame, convex->faces[i]);
    }
}

// Makes a triangle ready for the narrow phase, unless the probe does not even meet the box around it.
static bool load_triangle(const BvhTriangle *triangle, const Probe *probe, double limit, Convex *convex) {
    const float(*p)[3] = triangle->corners;
    MxVec3 a = {p[0][0], p[0][1], p[0][2]}, b = {p[1][0], p[1][1], p[1][2]}, c = {p[2][0], p[2][1], p[2][2]};
    MxBoundingBox box = {mx_vec3_min(a, mx_vec3_min(b, c)), mx_vec3_max(a, mx_vec3_max(b, c))};
    if (probe_entry(probe, box, (float)limit) == INFINITY) return false;
    convex->count = CORE_TRIANGLE;
    convex->radius = 0;
    for (int i = 0; i < 3; i++) convex->corners[i] = corner_of(triangle, i);
    convex->faces[0] = normal_of(triangle);
    return true;
}

bool mxi_mesh_sweep(const MxCollisionShape *shape, const Convex *moving, const Cast *cast, bool any, Touch *touch) {
    Frame frame = frame_at(shape->position, shape->rotation);
    Convex local, triangle;
    move_into_frame(&frame, moving, &local);
    Cast path = {.direction = frame_direction_in(&frame, cast->direction), .limit = cast->limit};
    BvhWalk walk;
    bvh_walk_begin(&walk, &shape->mesh->bvh, mxi_convex_bounds(&local), precise_round(path.direction));
    Touch nearest = {.triangle = -1}, next;
    const BvhTriangle *leaf;
    for (int count; (count = bvh_walk_next(&walk, (float)path.limit, &leaf)) > 0;) {
        for (int i = 0; i < count; i++) {
            if (!load_triangle(&leaf[i], &walk.probe, path.limit, &triangle)) continue;
            if (!mxi_convex_sweep(&local, &path, &triangle, &next)) continue;
            if (nearest.triangle >= 0 && next.distance >= nearest.distance) continue;
            nearest = next;
            nearest.triangle = leaf[i].number;
            path.limit = nearest.distance;
        }
        if (any && nearest.triangle >= 0) break;
    }
    if (nearest.triangle < 0) return false;
    *touch = (Touch){nearest.distance, frame_point_out(&frame, nearest.point),
                     frame_direction_out(&frame, nearest.normal), nearest.triangle};
    return true;
}

bool mxi_mesh_contacts(const MxCollisionShape *shape, const Convex *convex, ContactSet *set) {
    Frame frame = frame_at(shape->position, shape->rotation);
    Convex local, triangle;
    move_into_frame(&frame, convex, &local);
    BvhWalk walk;
    bvh_walk_begin(&walk, &shape->mesh->bvh, mxi_convex_bounds(&local), (MxVec3){0});
    bool touches = false;
    const BvhTriangle *leaf;
    for (int count; (count = bvh_walk_next(&walk, 0, &leaf)) > 0;) {
        for (int i = 0; i < count; i++) {
            if (!load_triangle(&leaf[i], &walk.probe, 0, &triangle)) continue;
            if (mxi_convex_is_off_plane(&local, &triangle)) continue;
            Separation separation = mxi_convex_separation(&local, (Precise){0}, &triangle);
            if (separation.gap > 0) continue;
            if (!set) return true;
            touches = true;
            separation.point = frame_point_out(&frame, separation.point);
            separation.normal = frame_direction_out(&frame, separation.normal);
            mxi_contact_set_add(set, separation, leaf[i].number);
        }
    }
    return touches;
}
