#include "convex.h"

#include <float.h>

#define SWEEP_ITERATIONS 40
#define SWEEP_TOLERANCE 1e-7 // a gap this small is a touch
#define SHARP_CLEARANCE 1e-6 // shapes with no radius stop this far apart, where the normal is still defined
#define GRAZING_SINE 1e-5    // motion along a touching surface may point into it by this much, from rounding,
#define GRAZING_DEPTH 1e-4   // provided that it ends no deeper than this
#define PARALLEL 1e-12       // squared sine of the angle between edges that give no axis

void mxi_convex_from_shape(const MxCollisionShape *shape, Convex *convex) {
    convex->radius = shape->type == MX_COLLISION_SHAPE_TYPE_BOX ? 0 : shape->radius;
    if (shape->type == MX_COLLISION_SHAPE_TYPE_SPHERE) {
        convex->count = CORE_POINT;
        convex->corners[0] = precise(shape->position);
        return;
    }
    Frame frame = frame_at(shape->position, shape->rotation);
    if (shape->type == MX_COLLISION_SHAPE_TYPE_CAPSULE) {
        double half_length = shape->height / 2.0 - shape->radius;
        convex->count = half_length > 0 ? CORE_SEGMENT : CORE_POINT;
        convex->corners[0] = precise_along(frame.origin, frame.axes[1], -half_length);
        convex->corners[1] = precise_along(frame.origin, frame.axes[1], half_length);
        return;
    }
    convex->count = CORE_BOX;
    Precise half = precise_scale(precise(shape->size), 0.5);
    for (int i = 0; i < CORE_BOX; i++) {
        Precise corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        convex->corners[i] = frame_point_out(&frame, corner);
    }
    for (int i = 0; i < 3; i++) convex->faces[i] = frame.axes[i];
}

static float round_down(double value) {
    return (float)(value - fabs(value) * FLT_EPSILON);
}

MxBoundingBox mxi_convex_bounds(const Convex *convex) {
    Precise low = convex->corners[0], high = low;
    for (int i = 1; i < convex->count; i++) {
        Precise p = convex->corners[i];
        low = (Precise){precise_min(low.x, p.x), precise_min(low.y, p.y), precise_min(low.z, p.z)};
        high = (Precise){precise_max(high.x, p.x), precise_max(high.y, p.y), precise_max(high.z, p.z)};
    }
    double r = convex->radius;
    return (MxBoundingBox){{round_down(low.x - r), round_down(low.y - r), round_down(low.z - r)},
                           {-round_down(-high.x - r), -round_down(-high.y - r), -round_down(-high.z - r)}};
}

typedef struct Interval {
    double low, high;
} Interval;

// The core's shadow on an axis through `origin`.
static Interval project(const Convex *convex, Precise origin, Precise axis) {
    Interval interval = {INFINITY, -INFINITY};
    for (int i = 0; i < convex->count; i++) {
        double along = precise_dot(precise_subtract(convex->corners[i], origin), axis);
        interval = (Interval){precise_min(interval.low, along), precise_max(interval.high, along)};
    }
    return interval;
}

// The directions of a point's, segment's or box's edges.
static int edge_directions(const Convex *convex, Precise edges[3]) {
    if (convex->count == CORE_SEGMENT) {
        Precise edge = precise_subtract(convex->corners[1], convex->corners[0]);
        if (precise_dot(edge, edge) == 0) return 0;
        edges[0] = precise_normalize(edge);
        return 1;
    }
    if (convex->count != CORE_BOX) return 0;
    for (int i = 0; i < 3; i++) edges[i] = convex->faces[i];
    return 3;
}

// The directions along which two meeting cores might be parted by the shortest move.
static int parting_axes(const Convex *a, const Convex *b, Precise axes[15]) {
    // A triangle's edges mostly join other triangles, so pushing out past one would only push into the next.
    if (b->count == CORE_TRIANGLE) {
        axes[0] = b->faces[0];
        return 1;
    }
    Precise a_edges[3], b_edges[3];
    int a_count = edge_directions(a, a_edges), b_count = edge_directions(b, b_edges), count = 0;
    for (int i = 0; i < 3; i++) {
        if (b->count == CORE_BOX) axes[count++] = b->faces[i];
        if (a->count == CORE_BOX) axes[count++] = a->faces[i];
    }
    for (int i = 0; i < a_count; i++) {
        for (int j = 0; j < b_count; j++) {
            Precise across = precise_cross(a_edges[i], b_edges[j]);
            if (precise_dot(across, across) > PARALLEL) axes[count++] = precise_normalize(across);
        }
    }
    if (count > 0) return count;
    // The cores lie on one line, so any direction across it will do.
    Precise line = a_count ? a_edges[0] : b_count ? b_edges[0] : (Precise){1, 0, 0};
    axes[0] = precise_normalize(precise_cross(fabs(line.z) < 0.5 ? (Precise){0, 0, 1} : (Precise){1, 0, 0}, line));
    return 1;
}

static Separation separate_meeting_cores(const Convex *a, Precise offset, const Convex *b, Precise shared_point) {
    Precise axes[15];
    int count = parting_axes(a, b, axes);
    double least = INFINITY, to_surface = 0;
    Precise normal = axes[0];
    for (int i = 0; i < count; i++) {
        Interval on_a = project(a, precise_subtract(shared_point, offset), axes[i]);
        Interval on_b = project(b, shared_point, axes[i]);
        if (on_b.high - on_a.low < least) {
            least = on_b.high - on_a.low;
            normal = axes[i];
            to_surface = on_b.high;
        }
        if (on_a.high - on_b.low < least) {
            least = on_a.high - on_b.low;
            normal = precise_scale(axes[i], -1);
            to_surface = -on_b.low;
        }
    }
    return (Separation){-precise_max(least, 0) - a->radius - b->radius, normal,
                        precise_along(shared_point, normal, to_surface + b->radius)};
}

// The common case, which needs no search: the core is on one side, and its nearest corner is over the triangle.
static bool separate_from_face(const Convex *a, Precise offset, const Convex *triangle, Separation *separation) {
    Precise normal = triangle->faces[0], origin = precise_subtract(triangle->corners[0], offset);
    double nearest = precise_dot(precise_subtract(a->corners[0], origin), normal);
    int nearest_corner = 0;
    for (int i = 1; i < a->count; i++) {
        double height = precise_dot(precise_subtract(a->corners[i], origin), normal);
        if (height * nearest <= 0) return false;
        if (fabs(height) < fabs(nearest)) {
            nearest = height;
            nearest_corner = i;
        }
    }
    Precise foot = precise_along(precise_along(a->corners[nearest_corner], offset, 1), normal, -nearest);
    for (int i = 0; i < 3; i++) {
        Precise from = triangle->corners[i], edge = precise_subtract(triangle->corners[(i + 1) % 3], from);
        if (precise_dot(precise_cross(edge, precise_subtract(foot, from)), normal) < 0) return false;
    }
    *separation = (Separation){fabs(nearest) - a->radius, precise_scale(normal, nearest < 0 ? -1 : 1), foot};
    return true;
}

Separation mxi_convex_separation(const Convex *a, Precise offset, const Convex *b) {
    Separation separation;
    if (b->count == CORE_TRIANGLE && separate_from_face(a, offset, b, &separation)) return separation;
    Precise on_b;
    Precise between = mxi_gjk(a, offset, b, &on_b);
    double distance = precise_length(between);
    if (distance == 0) return separate_meeting_cores(a, offset, b, on_b);
    Precise normal = precise_scale(between, 1 / distance);
    return (Separation){distance - a->radius - b->radius, normal, precise_along(on_b, normal, b->radius)};
}

bool mxi_convex_is_off_plane(const Convex *convex, const Convex *triangle) {
    Interval heights = project(convex, triangle->corners[0], triangle->faces[0]);
    return heights.low > convex->radius || heights.high < -convex->radius;
}

// Whether the whole sweep stays on one side of the triangle's plane, at most sliding along it.
static bool stays_off_plane(const Convex *moving, const Cast *cast, const Convex *triangle) {
    Interval start = project(moving, triangle->corners[0], triangle->faces[0]);
    double rise = precise_dot(cast->direction, triangle->faces[0]) * cast->limit;
    double clearance = moving->radius - SWEEP_TOLERANCE;
    return start.low + precise_min(rise, 0) >= clearance || start.high + precise_max(rise, 0) <= -clearance;
}

// The gap is a convex function of the distance moved, so Newton's method approaches its first zero from before and
// never passes it: no speed or thinness can make a shape tunnel.
bool mxi_convex_sweep(const Convex *moving, const Cast *cast, const Convex *still, Touch *touch) {
    if (still->count == CORE_TRIANGLE && stays_off_plane(moving, cast, still)) return false;
    double clearance = moving->radius + still->radius < SHARP_CLEARANCE ? SHARP_CLEARANCE : 0;
    double distance = 0;
    for (int i = 0;; i++) {
        Separation now = mxi_convex_separation(moving, precise_scale(cast->direction, distance), still);
        double gap = now.gap - clearance, closing = -precise_dot(now.normal, cast->direction);
        if (gap <= SWEEP_TOLERANCE || i == SWEEP_ITERATIONS) {
            if (i == 0 && closing <= GRAZING_SINE && closing * cast->limit <= GRAZING_DEPTH) return false;
            *touch = (Touch){distance, now.point, now.normal, -1};
            return true;
        }
        if (gap > closing * (cast->limit - distance)) return false;
        distance += gap / closing;
    }
}
