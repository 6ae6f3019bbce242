// Lines through points, and the polygons that they enclose.
#include "graphics/shapes/strip.h"

#include <string.h>

// A mitre longer than this many half thicknesses is cut off.
#define MITRE_LIMIT 4.0f

// A turn of up to a right angle is mitred even between lines too short for their inner edges to meet.
#define GENTLE_COSINE 0.7f

enum {
    MAX_DASHES = 65536,
    MIN_STEPS_A_PIECE = 8, // of a spline; it stays smooth when the batch's transform enlarges it
    MAX_STEPS_A_PIECE = 256
};

static bool check_points(const MxVec2 *points, int count, MxShapeStyle style) {
    if (count < 0 || (count > 0 && !points))
        return mx_error_misuse("a shape counts %d points but does not give them", count);
    for (int i = 0; i < count; i++) {
        if (!mxi_shape_check_point(points[i])) return false;
    }
    return mxi_shape_check_size(style.thickness);
}

// The unit vector across the line from one point to another.
static MxVec2 across(MxVec2 from, MxVec2 to) {
    return mx_vec2_normalize_safe(mx_vec2(from.y - to.y, to.x - from.x));
}

static void extend_across(MxiStrip *strip, MxVec2 point, MxVec2 offset) {
    mxi_strip_extend(strip, mx_vec2_add(point, offset), mx_vec2_subtract(point, offset));
}

// Carries a strip round the corner at `point`. A strip that has not begun starts on the corner's far side.
static void turn_corner(MxiStrip *strip, MxVec2 before, MxVec2 point, MxVec2 after, float half) {
    MxVec2 in = mx_vec2_scale(across(before, point), half), out = mx_vec2_scale(across(point, after), half);
    float cosine = mx_vec2_length(mx_vec2_add(in, out)) / (2 * half); // of half the turn
    MxVec2 mitre = mx_vec2_scale(mx_vec2_normalize_safe(mx_vec2_add(in, out)), half / cosine);
    float shorter = mx_min(mx_vec2_distance(before, point), mx_vec2_distance(point, after));
    bool inner_edges_meet = mx_vec2_distance(mitre, in) <= shorter;
    if (cosine * MITRE_LIMIT >= 1 && (inner_edges_meet || cosine > GENTLE_COSINE)) {
        extend_across(strip, point, mitre);
        return;
    }
    float inward = mx_vec2_cross(in, out) > 0 ? 1 : -1;
    for (int side = strip->has_begun ? 0 : 1; side < 2; side++) {
        MxVec2 offset = side ? out : in;
        MxVec2 left = inner_edges_meet && inward > 0 ? mitre : offset,
               right = inner_edges_meet && inward < 0 ? mitre : offset;
        mxi_strip_extend(strip, mx_vec2_add(point, left), mx_vec2_subtract(point, right));
    }
}

// The first point after `index` that is somewhere else, or `count`.
static int next_distinct(const MxVec2 *points, int count, int index) {
    int next = index + 1;
    while (next < count && mx_vec2_equals(points[next], points[index])) next++;
    return next;
}

static float half_thickness(MxShapeStyle style) {
    return style.thickness > 0 ? style.thickness / 2 : 0.5f;
}

static void stroke(MxSpriteBatch *batch, const MxVec2 *points, int count, bool is_closed, MxShapeStyle style) {
    while (is_closed && count > 1 && mx_vec2_equals(points[count - 1], points[0])) count--;
    int second = next_distinct(points, count, 0);
    if (second >= count) return;
    is_closed = is_closed && next_distinct(points, count, second) < count;
    float half = half_thickness(style);
    MxiStrip strip = {.batch = batch, .style = style};
    if (is_closed) {
        turn_corner(&strip, points[count - 1], points[0], points[second], half);
    } else {
        extend_across(&strip, points[0], mx_vec2_scale(across(points[0], points[second]), half));
    }
    for (int i = second, next; i < count; i = next) {
        next = next_distinct(points, count, i);
        if (next < count || is_closed) {
            turn_corner(&strip, points[i - 1], points[i], points[next % count], half);
        } else {
            extend_across(&strip, points[i], mx_vec2_scale(across(points[i - 1], points[i]), half));
        }
    }
    if (is_closed) turn_corner(&strip, points[count - 1], points[0], points[second], half);
}

void mx_sprite_batch_draw_polyline(MxSpriteBatch *batch, const MxVec2 *points, int count, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    if (check_points(points, count, style)) stroke(batch, points, count, false, style);
}

void mx_sprite_batch_draw_line(MxSpriteBatch *batch, MxVec2 from, MxVec2 to, MxShapeStyle style) {
    mx_sprite_batch_draw_polyline(batch, (MxVec2[]){from, to}, 2, style);
}

void mx_sprite_batch_draw_dashed_line(MxSpriteBatch *batch, MxVec2 from, MxVec2 to, float dash, float gap,
                                      MxShapeStyle style) {
    if (!MX_NOT_NULL(batch) || !check_points((MxVec2[]){from, to}, 2, style) || !mxi_shape_check_size(dash) ||
        !mxi_shape_check_size(gap))
        return;
    float length = mx_vec2_distance(from, to), stride = dash + gap;
    if (!(length / MAX_DASHES <= stride)) {
        mx_error_misuse("a dashed line may have %d dashes", MAX_DASHES);
        return;
    }
    for (int i = 0; i < MAX_DASHES && (float)i * stride < length; i++) {
        float start = (float)i * stride, end = mx_min(start + dash, length);
        mx_sprite_batch_draw_line(batch, mx_vec2_lerp(from, to, start / length), mx_vec2_lerp(from, to, end / length),
                                  style);
    }
}

// A line through points that come one at a time. A point is joined on once the next one shows how the line turns there.
typedef struct Pen {
    MxiStrip strip;
    MxVec2 before, point;
    float half;
} Pen;

static void move_pen(Pen *pen, MxVec2 next) {
    if (mx_vec2_equals(next, pen->point)) return;
    if (mx_vec2_equals(pen->before, pen->point))
        extend_across(&pen->strip, pen->point, mx_vec2_scale(across(pen->point, next), pen->half));
    else
        turn_corner(&pen->strip, pen->before, pen->point, next, pen->half);
    pen->before = pen->point;
    pen->point = next;
}

static MxVec2 spline_point(MxSpline2D spline, int piece, float along) {
    return mx_spline_2d_point(spline, ((float)piece + along) / (float)mx_spline_2d_piece_count(spline));
}

// A chord strays from a curve by an eighth of its second derivative. The second differences of thirds are a ninth of
// that derivative, which may be three times as large at a cubic's ends.
static int step_count(MxSpline2D spline, int piece) {
    if (spline.kind == MX_SPLINE_KIND_LINEAR) return 1;
    MxVec2 thirds[4];
    for (int i = 0; i < 4; i++) thirds[i] = spline_point(spline, piece, (float)i / 3);
    float bend = 0;
    for (int i = 1; i < 3; i++)
        bend = mx_max(bend, mx_vec2_distance(mx_vec2_add(thirds[i - 1], thirds[i + 1]), mx_vec2_scale(thirds[i], 2)));
    float steps = ceilf(sqrtf(27 * bend / (8 * MXI_CURVE_ERROR)));
    return steps < MAX_STEPS_A_PIECE ? mx_max_int((int)steps, MIN_STEPS_A_PIECE) : MAX_STEPS_A_PIECE;
}

void mx_sprite_batch_draw_spline(MxSpriteBatch *batch, MxSpline2D spline, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch) || !check_points(spline.points, spline.count, style)) return;
    int pieces = mx_spline_2d_piece_count(spline);
    if (pieces == 0) return;
    MxVec2 start = spline_point(spline, 0, 0);
    Pen pen = {{.batch = batch, .style = style}, start, start, half_thickness(style)};
    if (spline.is_closed) pen.before = spline_point(spline, pieces - 1, 1 - 1 / (float)step_count(spline, pieces - 1));
    for (int piece = 0; piece < pieces; piece++) {
        int steps = step_count(spline, piece);
        for (int i = 1; i <= steps; i++) move_pen(&pen, spline_point(spline, piece, (float)i / (float)steps));
    }
    if (spline.is_closed)
        move_pen(&pen, spline_point(spline, 0, 1 / (float)step_count(spline, 0)));
    else if (pen.strip.has_begun)
        extend_across(&pen.strip, pen.point, mx_vec2_scale(across(pen.before, pen.point), pen.half));
}

// Twice a triangle's signed area.
static double area(MxVec2 a, MxVec2 b, MxVec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

// Whether no other corner lies in or on the triangle abc, which has the given winding.
static bool is_empty(const MxVec2 *corners, int count, MxVec2 a, MxVec2 b, MxVec2 c, double winding) {
    for (int i = 0; i < count; i++) {
        MxVec2 p = corners[i];
        if (area(c, a, p) * winding < 0 || area(a, b, p) * winding < 0 || area(b, c, p) * winding < 0) continue;
        if (!mx_vec2_equals(p, a) && !mx_vec2_equals(p, b) && !mx_vec2_equals(p, c)) return false;
    }
    return true;
}

// Cuts off ears until nothing is left. Going all the way round without finding one means that it crosses itself.
static void fill(MxSpriteBatch *batch, const MxVec2 *points, int count, MxShapeStyle style) {
    MxVec2 corners[MX_POLYGON_MAX_POINTS];
    memcpy(corners, points, (size_t)count * sizeof *points);
    double winding = 0;
    for (int i = 2; i < count; i++) winding += area(points[0], points[i - 1], points[i]);
    winding = copysign(1, winding);
    for (int i = 0, tried = 0; count >= 3; i %= count) {
        MxVec2 a = corners[(i + count - 1) % count], b = corners[i], c = corners[(i + 1) % count];
        double size = area(a, b, c) * winding;
        if (size == 0 || (size > 0 && is_empty(corners, count, a, b, c, winding))) {
            if (size > 0) mx_sprite_batch_draw_triangle(batch, a, b, c, style.color, style.layer_depth);
            memmove(corners + i, corners + i + 1, (size_t)(--count - i) * sizeof *corners);
            tried = 0;
        } else if (++tried < count) {
            i++;
        } else {
            mx_error_misuse("a filled polygon must not cross itself");
            return;
        }
    }
}

void mx_sprite_batch_draw_polygon(MxSpriteBatch *batch, const MxVec2 *points, int count, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    if (!check_points(points, count, style)) return;
    if (style.thickness > 0) {
        stroke(batch, points, count, true, style);
    } else if (count > MX_POLYGON_MAX_POINTS) {
        mx_error_misuse("a filled polygon may have %d points, not %d", MX_POLYGON_MAX_POINTS, count);
    } else if (count >= 3) {
        fill(batch, points, count, style);
    }
}
