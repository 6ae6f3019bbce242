// A moving box against upright boxes and line segments, by separating axes.
//
// The box is tested as if it were smaller by a skin, and is then put exactly against what it met. So a box that rests
// on a surface, give or take rounding, does not catch on the joins between the tiles that make it up.
#include "geometry.h"

#include <manx/math/portable.h>
#include <manx/tilemap/collision.h>

#include <float.h>
#include <math.h>

#define MIN_SKIN 0.001 // pixels
#define MAX_SLIDES 4
#define CELLS_PER_PIECE 4   // a long path is searched in pieces, so that a diagonal one does not cover an area
#define CORNER_PENALTY 1e-9 // makes a face win over a corner that is met at the same moment
#define FAR_AWAY 1e12

// Doubles keep the arithmetic finer than the skin, far from the origin too.
typedef struct Pair {
    double x, y;
} Pair;

// What a shape covers along a unit direction.
typedef struct Axis {
    Pair direction;
    double min, max;
} Axis;

typedef struct Contact {
    double order; // when the smaller box meets it, as a part of the motion; INFINITY if it never does
    double time;  // when the real box does
    Pair normal;
    double plane; // where the box's centre lies along the normal when they touch
} Contact;

typedef struct Sweep {
    const MxTilemap *map;
    const MxTileObstacles *obstacles;
    Pair center, half, motion;
    double skin;
    bool is_escaping; // it began with its centre in something solid, so what it overlaps does not hold it
    bool is_one_way;  // the shape that is being tested
    bool overlaps;
    MxRectF area;
    Contact contact;
} Sweep;

static double dot(Pair a, Pair b) {
    return a.x * b.x + a.y * b.y;
}

static Pair add_scaled(Pair a, Pair b, double scale) {
    return (Pair){a.x + b.x * scale, a.y + b.y * scale};
}

static double radius(Pair half, Pair direction) {
    return half.x * fabs(direction.x) + half.y * fabs(direction.y);
}

// The contact with one end of an axis: side is 1 for its max, -1 for its min.
static Contact face(const Sweep *sweep, const Axis *axis, double side) {
    Contact contact = {.normal = {axis->direction.x * side, axis->direction.y * side}};
    contact.plane = (side > 0 ? axis->max : -axis->min) + radius(sweep->half, axis->direction);
    return contact;
}

static double depth(const Sweep *sweep, const Contact *contact) {
    return contact->plane - dot(sweep->center, contact->normal);
}

// A box that already overlaps a shape may go anywhere but deeper.
static void hold_back(Sweep *sweep, const Axis *axes, int count) {
    sweep->overlaps = true;
    if (sweep->is_escaping) return;
    Contact nearest = face(sweep, axes, 1);
    for (int i = 1; i < 2 * count; i++) {
        Contact other = face(sweep, &axes[i / 2], i % 2 ? -1 : 1);
        if (depth(sweep, &other) < depth(sweep, &nearest)) nearest = other;
    }
    if (dot(sweep->motion, nearest.normal) < -FLT_EPSILON && sweep->contact.order > 0) sweep->contact = nearest;
}

static void test_shape(Sweep *sweep, const Axis *axes, int count) {
    Pair smaller = {mx_math_fmax_double(sweep->half.x - sweep->skin, sweep->skin / 2),
                    mx_math_fmax_double(sweep->half.y - sweep->skin, sweep->skin / 2)};
    double enter = -INFINITY, leave = INFINITY;
    const Axis *last = NULL;
    bool is_corner = false;
    for (int i = 0; i < count; i++) {
        double at = dot(sweep->center, axes[i].direction), speed = dot(sweep->motion, axes[i].direction);
        double reach = radius(smaller, axes[i].direction);
        double low = axes[i].min - reach - at, high = axes[i].max + reach - at;
        if (speed == 0) {
            if (low >= 0 || high <= 0) return;
            continue;
        }
        double begin = (speed > 0 ? low : high) / speed;
        leave = mx_math_fmin_double(leave, (speed > 0 ? high : low) / speed);
        if (begin < enter) continue;
        is_corner = last && begin == enter && fabs(dot(axes[i].direction, last->direction)) < 1;
        enter = begin;
        last = &axes[i];
    }
    if (enter >= leave || leave <= 0) return;
    if (enter < 0 || !last) {
        if (!sweep->is_one_way) hold_back(sweep, axes, count);
        return;
    }
    Contact contact = face(sweep, last, dot(sweep->motion, last->direction) > 0 ? -1 : 1);
    if (sweep->is_one_way && contact.normal.y > -fabs(contact.normal.x)) return;
    contact.order = enter + (is_corner ? CORNER_PENALTY : 0);
    contact.time = mx_math_fmax_double(depth(sweep, &contact) / dot(sweep->motion, contact.normal), 0);
    if (contact.time < 1 && contact.order < sweep->contact.order) sweep->contact = contact;
}

static void test_box(Sweep *sweep, Pair min, Pair max) {
    test_shape(sweep, (Axis[]){{{1, 0}, min.x, max.x}, {{0, 1}, min.y, max.y}}, 2);
}

static void test_segment(Sweep *sweep, Pair a, Pair b) {
    Axis axes[3] = {{{1, 0}, mx_math_fmin_double(a.x, b.x), mx_math_fmax_double(a.x, b.x)},
                    {{0, 1}, mx_math_fmin_double(a.y, b.y), mx_math_fmax_double(a.y, b.y)}};
    bool is_sloped = a.x != b.x && a.y != b.y;
    if (is_sloped) {
        Pair normal = {b.y - a.y, a.x - b.x};
        normal = add_scaled((Pair){0, 0}, normal, 1 / sqrt(dot(normal, normal)));
        axes[2] = (Axis){normal, dot(a, normal), dot(a, normal)};
    }
    test_shape(sweep, axes, 2 + is_sloped);
}

static Pair point_of(const Outline *outline, int index) {
    MxVec2 point = mxi_outline_point(outline, index);
    return (Pair){point.x, point.y};
}

static bool is_upright_box(const Outline *outline) {
    if (outline->count != 4 || !outline->closed) return false;
    Pair a = point_of(outline, 0), b = point_of(outline, 1), c = point_of(outline, 2), d = point_of(outline, 3);
    return (a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x) ||
           (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y);
}

// Positive if the outline runs clockwise on the screen, so that the edges on its top run to the right.
static double winding_of(const Outline *outline) {
    double sum = 0;
    for (int i = 0; i < outline->count; i++) {
        Pair a = point_of(outline, i), b = point_of(outline, i + 1);
        sum += (a.x - b.x) * (a.y + b.y);
    }
    return sum;
}

static void test_edges(Sweep *sweep, const Outline *outline) {
    double winding = sweep->is_one_way && outline->closed ? winding_of(outline) : 0;
    bool is_inside = false;
    Pair at = sweep->center;
    for (int i = 0; i < outline->count - !outline->closed; i++) {
        Pair a = point_of(outline, i), b = point_of(outline, i + 1);
        if (winding == 0 || winding * (b.x - a.x) > 0) test_segment(sweep, a, b);
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x))
            is_inside = !is_inside;
    }
    sweep->overlaps |= is_inside && outline->closed && !sweep->is_one_way;
}

static void test_outline(const Outline *outline, bool is_one_way, void *user) {
    Sweep *sweep = user;
    if (is_one_way && sweep->obstacles && sweep->obstacles->drops_through) return;
    if (!mx_rectf_intersects(mxi_outline_bounds(outline), sweep->area)) return;
    sweep->is_one_way = is_one_way;
    if (is_upright_box(outline)) {
        Pair a = point_of(outline, 0), c = point_of(outline, 2);
        test_box(sweep, (Pair){mx_math_fmin_double(a.x, c.x), mx_math_fmin_double(a.y, c.y)},
                 (Pair){mx_math_fmax_double(a.x, c.x), mx_math_fmax_double(a.y, c.y)});
    } else {
        test_edges(sweep, outline);
    }
    sweep->is_one_way = false;
}

// Tests a layer against the part of the path between two times.
static void test_piece(Sweep *sweep, const MxTileLayer *layer, double from, double to) {
    Pair a = add_scaled(sweep->center, sweep->motion, from), b = add_scaled(sweep->center, sweep->motion, to);
    double margin = 1 + 4 * FLT_EPSILON * (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y));
    Pair half = {sweep->half.x + margin, sweep->half.y + margin};
    sweep->area =
        mx_rectf((float)(mx_math_fmin_double(a.x, b.x) - half.x), (float)(mx_math_fmin_double(a.y, b.y) - half.y),
                 (float)(fabs(a.x - b.x) + 2 * half.x), (float)(fabs(a.y - b.y) + 2 * half.y));
    mxi_tilemap_visit_solids(sweep->map, layer, sweep->area, test_outline, sweep);
}

// Narrows [from, to] to the times when `start + speed * time` is from `min` to `max`.
static void clip(double start, double speed, double min, double max, double *from, double *to) {
    if (speed == 0) {
        if (start < min || start > max) *to = -1;
        return;
    }
    *from = mx_math_fmax_double(*from, ((speed > 0 ? min : max) - start) / speed);
    *to = mx_math_fmin_double(*to, ((speed > 0 ? max : min) - start) / speed);
}

static void test_layer(Sweep *sweep, const MxTileLayer *layer) {
    const MxTilemap *map = sweep->map;
    double length = sqrt(dot(sweep->motion, sweep->motion));
    double piece = CELLS_PER_PIECE * mx_math_fmax_double(map->tile_width, map->tile_height) +
                   mx_math_fmax_double(sweep->half.x, sweep->half.y) + map->shape_reach;
    if (!layer->cells || length <= piece) {
        test_piece(sweep, layer, 0, 1);
        return;
    }
    MxRectF used = mxi_tilemap_area_bounds(map, mx_tile_layer_used_cells(layer));
    used = mx_rectf_inflate(mx_rectf_offset(used, mx_tile_layer_effective_style(layer).offset), (float)piece,
                            (float)piece);
    double from = 0, to = 1, step = piece / length;
    clip(sweep->center.x, sweep->motion.x, used.x, (double)used.x + used.width, &from, &to);
    clip(sweep->center.y, sweep->motion.y, used.y, (double)used.y + used.height, &from, &to);
    for (int i = 0; from + i * step <= mx_math_fmin_double(to, sweep->contact.order); i++) {
        test_piece(sweep, layer, from + i * step, mx_math_fmin_double(from + (i + 1) * step, 1));
    }
}

static void find_contact(Sweep *sweep) {
    sweep->contact = (Contact){.order = INFINITY};
    const MxTileObstacles *obstacles = sweep->obstacles;
    for (int i = 0; obstacles && i < obstacles->box_count; i++) {
        MxVec2 min = mx_rectf_min(obstacles->boxes[i]), max = mx_rectf_max(obstacles->boxes[i]);
        if (max.x > min.x && max.y > min.y) test_box(sweep, (Pair){min.x, min.y}, (Pair){max.x, max.y});
    }
    if (!sweep->map) return;
    if (obstacles && obstacles->map_edges) {
        MxRectF bounds = mx_tilemap_bounds(sweep->map);
        test_box(sweep, (Pair){-FAR_AWAY, -FAR_AWAY}, (Pair){bounds.x, FAR_AWAY});
        test_box(sweep, (Pair){-FAR_AWAY, -FAR_AWAY}, (Pair){FAR_AWAY, bounds.y});
        test_box(sweep, (Pair){bounds.x + bounds.width, -FAR_AWAY}, (Pair){FAR_AWAY, FAR_AWAY});
        test_box(sweep, (Pair){-FAR_AWAY, bounds.y + bounds.height}, (Pair){FAR_AWAY, FAR_AWAY});
    }
    for (int i = 0; i < sweep->map->layer_count; i++) test_layer(sweep, &sweep->map->layers[i]);
}

static bool begin_sweep(Sweep *sweep, const MxTilemap *map, MxRectF box, const MxTileObstacles *obstacles) {
    Pair half = {mx_math_fmax_double(box.width, 0) / 2, mx_math_fmax_double(box.height, 0) / 2};
    *sweep = (Sweep){.map = map, .obstacles = obstacles, .half = half, .center = {box.x + half.x, box.y + half.y}};
    sweep->skin = MIN_SKIN +
                  2 * FLT_EPSILON * mx_math_fmax_double(fabs(sweep->center.x) + half.x, fabs(sweep->center.y) + half.y);
    return mx_vec2_is_finite(mx_rectf_min(box)) && mx_vec2_is_finite(mx_rectf_max(box));
}

bool mx_tilemap_is_blocked(const MxTilemap *map, MxRectF box, const MxTileObstacles *obstacles) {
    Sweep sweep;
    if (begin_sweep(&sweep, map, box, obstacles)) find_contact(&sweep);
    return sweep.overlaps;
}

static void record_hit(MxTileMove *move, Pair normal) {
    if (!move->hit) move->normal = mx_vec2((float)normal.x + 0, (float)normal.y + 0); // adding 0 turns -0 into 0
    move->hit = true;
    bool is_wall = fabs(normal.x) > fabs(normal.y);
    *(is_wall ? (normal.x > 0 ? &move->left : &move->right) : (normal.y > 0 ? &move->top : &move->bottom)) = true;
}

static MxTileMove move_box(const MxTilemap *map, MxRectF box, MxVec2 motion, const MxTileObstacles *obstacles,
                           int slides) {
    MxTileMove move = {.position = {box.x, box.y}};
    Sweep sweep;
    if (!begin_sweep(&sweep, map, box, obstacles) || !mx_vec2_is_finite(motion)) return move;
    const Pair wish =
        add_scaled((Pair){0, 0}, (Pair){motion.x, motion.y},
                   mx_math_fmin_double(1, FAR_AWAY / mx_math_hypot_double((double)motion.x, (double)motion.y)));
    Pair previous = {0, 0};
    sweep.motion = wish;
    for (int slide = 0; slide < slides && dot(sweep.motion, wish) > 0; slide++) {
        find_contact(&sweep);
        if (slide == 0 && sweep.overlaps) {
            MxVec2 center = mx_rectf_center(box);
            sweep.is_escaping = mx_tilemap_is_blocked(map, mx_rectf(center.x, center.y, 0, 0), obstacles) &&
                                mx_math_fmin_double(sweep.half.x, sweep.half.y) > 2 * sweep.skin;
            if (sweep.is_escaping) find_contact(&sweep);
        }
        Contact contact = sweep.contact;
        sweep.center = add_scaled(sweep.center, sweep.motion, isinf(contact.order) ? 1 : contact.time);
        if (isinf(contact.order)) break;
        double error = depth(&sweep, &contact);
        if (fabs(error) <= 4 * sweep.skin) sweep.center = add_scaled(sweep.center, contact.normal, error);
        record_hit(&move, contact.normal);
        Pair rest = add_scaled((Pair){0, 0}, sweep.motion, 1 - contact.time);
        sweep.motion = add_scaled(rest, contact.normal, -dot(rest, contact.normal));
        if (dot(sweep.motion, previous) < -FLT_EPSILON) break; // wedged between two surfaces
        previous = contact.normal;
    }
    move.position = mx_vec2((float)(sweep.center.x - sweep.half.x), (float)(sweep.center.y - sweep.half.y));
    return move;
}

MxTileMove mx_tilemap_move_box(const MxTilemap *map, MxRectF box, MxVec2 motion, const MxTileObstacles *obstacles) {
    return move_box(map, box, motion, obstacles, MAX_SLIDES);
}

MxTileMove mx_tilemap_sweep_box(const MxTilemap *map, MxRectF box, MxVec2 motion, const MxTileObstacles *obstacles) {
    return move_box(map, box, motion, obstacles, 1);
}
