// Rays against spheres, capsules and boxes. Each test works in the shape's own frame.
#include "narrow.h"

// Where the ray enters a ball at the origin, or INFINITY. It must start outside; `direction` may have any length.
static double enter_ball(Precise origin, Precise direction, double radius) {
    double closing = -precise_dot(origin, direction), speed_squared = precise_dot(direction, direction);
    if (closing <= 0) return INFINITY;
    double nearest_at = closing / speed_squared;
    Precise nearest = precise_along(origin, direction, nearest_at);
    double half_chord_squared = radius * radius - precise_dot(nearest, nearest);
    return half_chord_squared < 0 ? INFINITY : precise_max(nearest_at - sqrt(half_chord_squared / speed_squared), 0);
}

static Precise from_axis(Precise point, double half_length) {
    point.y -= precise_max(-half_length, precise_min(point.y, half_length));
    return point;
}

static double enter_capsule(Precise origin, Precise direction, double radius, double half_length, Precise *normal) {
    if (precise_length(from_axis(origin, half_length)) <= radius) return 0;
    double distance = INFINITY;
    for (int end = half_length > 0 ? -1 : 1; end <= 1; end += 2) {
        Precise from_end = {origin.x, origin.y - end * half_length, origin.z};
        distance = precise_min(distance, enter_ball(from_end, direction, radius));
    }
    Precise flat_origin = {origin.x, 0, origin.z};
    if (half_length > 0 && precise_length(flat_origin) > radius) {
        double side = enter_ball(flat_origin, (Precise){direction.x, 0, direction.z}, radius);
        if (side < distance && fabs(origin.y + direction.y * side) <= half_length) distance = side;
    }
    if (distance < INFINITY) {
        Precise outward = from_axis(precise_along(origin, direction, distance), half_length);
        if (precise_length(outward) > 0) *normal = precise_normalize(outward);
    }
    return distance;
}

static double enter_box(Precise origin, Precise direction, MxVec3 size, Precise *normal) {
    const double from[] = {origin.x, origin.y, origin.z}, step[] = {direction.x, direction.y, direction.z};
    const double half[] = {size.x / 2.0, size.y / 2.0, size.z / 2.0};
    double entry = 0, leaving = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (step[axis] == 0) {
            if (fabs(from[axis]) > half[axis]) return INFINITY;
            continue;
        }
        double side = step[axis] > 0 ? -1 : 1;
        double in = (side * half[axis] - from[axis]) / step[axis];
        if (in >= entry) {
            entry = in;
            *normal = (Precise){axis == 0 ? side : 0, axis == 1 ? side : 0, axis == 2 ? side : 0};
        }
        leaving = precise_min(leaving, (-side * half[axis] - from[axis]) / step[axis]);
    }
    return entry <= leaving ? entry : INFINITY;
}

bool mxi_solid_ray_cast(const MxCollisionShape *shape, const Cast *ray, Touch *touch) {
    Frame frame = frame_at(shape->position, shape->rotation);
    Precise origin = frame_point_in(&frame, ray->origin), direction = frame_direction_in(&frame, ray->direction);
    Precise normal = precise_scale(direction, -1);
    double distance;
    if (shape->type == MX_COLLISION_SHAPE_TYPE_BOX) {
        distance = enter_box(origin, direction, shape->size, &normal);
    } else {
        double half_length = shape->type == MX_COLLISION_SHAPE_TYPE_CAPSULE ? shape->height / 2.0 - shape->radius : 0;
        distance = enter_capsule(origin, direction, shape->radius, half_length, &normal);
    }
    if (distance > ray->limit) return false;
    *touch = (Touch){distance, precise_along(ray->origin, ray->direction, distance),
                     frame_direction_out(&frame, normal), -1};
    return true;
}
