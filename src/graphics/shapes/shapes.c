// Rectangles and round shapes. Where the batch's shader cannot cut one out, it is a strip of triangles between its edge
// and an inner edge, which for a fill is its middle.
#include "graphics/shapes/strip.h"
#include "graphics/sprites/shape_record.h"

// The lower limit keeps a small circle round when the batch's transform enlarges it.
#define MIN_PIECES_A_TURN 32.0f
#define MAX_PIECES_A_TURN 512.0f

static int piece_count(float radius, float sweep) {
    float a_turn = mx_clamp(MX_PI * sqrtf(radius / (2 * MXI_CURVE_ERROR)), MIN_PIECES_A_TURN, MAX_PIECES_A_TURN);
    return radius > 0 ? (int)ceilf(a_turn * fabsf(sweep) / MX_TWO_PI) : 0;
}

static MxVec2 heading(float angle) {
    return mx_vec2(cosf(angle), sinf(angle));
}

// A direction that turns in equal steps. Doubles keep it as true as a sine and a cosine for each step would.
typedef struct Hand {
    double x, y, step_x, step_y;
} Hand;

static Hand start_hand(MxVec2 from, float sweep, int steps) {
    double step = (double)sweep / steps;
    return (Hand){from.x, from.y, cos(step), sin(step)};
}

static MxVec2 advance(Hand *hand) {
    double x = hand->x * hand->step_x - hand->y * hand->step_y;
    hand->y = hand->x * hand->step_y + hand->y * hand->step_x;
    hand->x = x;
    return mx_vec2((float)hand->x, (float)hand->y);
}

static float depth_inward(MxShapeStyle style, float limit) {
    return style.thickness > 0 ? mx_min(style.thickness, limit) : limit;
}

static MxiRoundShape round_shape(MxVec2 center, MxVec2 radii, MxShapeStyle style) {
    return (MxiRoundShape){center, radii, 0, 0, MX_TWO_PI, style.color, style.color, style.layer_depth};
}

static void draw_arc_triangles(MxSpriteBatch *batch, const MxiRoundShape *arc, MxShapeStyle style) {
    int pieces = piece_count(arc->radii.x, arc->sweep);
    if (pieces == 0) return;
    MxVec2 first = heading(arc->start);
    MxVec2 last = fabsf(arc->sweep) == MX_TWO_PI ? first : heading(arc->start + arc->sweep);
    Hand hand = start_hand(first, arc->sweep, pieces);
    MxiStrip strip = {.batch = batch, .style = style};
    for (int i = 0; i <= pieces; i++) {
        MxVec2 out = i == 0 ? first : i == pieces ? last : advance(&hand);
        mxi_strip_extend(&strip, mx_vec2_add_scaled(arc->center, out, arc->radii.x),
                         mx_vec2_add_scaled(arc->center, out, arc->inner));
    }
}

void mx_sprite_batch_draw_arc(MxSpriteBatch *batch, MxVec2 center, float radius, float start, float sweep,
                              MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    if (!mxi_shape_check_point(center) || !mxi_shape_check_point(mx_vec2(start, sweep)) ||
        !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness) || radius == 0 || sweep == 0)
        return;
    MxiRoundShape arc = round_shape(center, mx_vec2_splat(radius), style);
    arc.inner = radius - depth_inward(style, radius);
    arc.start = fabsf(start) < MX_PI ? start : mx_wrap_angle(start); // which is slow
    arc.sweep = mx_clamp(sweep, -MX_TWO_PI, MX_TWO_PI);
    if (mxi_sprite_batch_cuts_shapes(batch, radius))
        mxi_sprite_batch_add_round(batch, &arc);
    else
        draw_arc_triangles(batch, &arc, style);
}

void mx_sprite_batch_draw_circle(MxSpriteBatch *batch, MxVec2 center, float radius, MxShapeStyle style) {
    mx_sprite_batch_draw_arc(batch, center, radius, 0, MX_TWO_PI, style);
}

// The point `along` from the centre toward an ellipse's edge, less `depth` along the normal there. Where the ellipse is
// too sharp for that, the point stops on the long axis, so that the outline is not drawn over itself.
static MxVec2 inside_ellipse(MxVec2 radii, MxVec2 along, float depth) {
    MxVec2 normal = mx_vec2(along.x * radii.y, along.y * radii.x);
    float length = mx_vec2_length(normal), to_axis = mx_min(radii.x / radii.y, radii.y / radii.x);
    return mx_vec2_add_scaled(mx_vec2_multiply(along, radii), normal, -mx_min(depth / length, to_axis));
}

void mx_sprite_batch_draw_ellipse(MxSpriteBatch *batch, MxVec2 center, MxVec2 radii, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch) || !mxi_shape_check_point(center) || !mxi_shape_check_size(radii.x) ||
        !mxi_shape_check_size(radii.y) || !mxi_shape_check_size(style.thickness))
        return;
    float shorter = mx_min(radii.x, radii.y), longer = mx_max(radii.x, radii.y), depth = depth_inward(style, shorter);
    if (shorter == 0) return;
    bool is_cut = mxi_sprite_batch_cuts_shapes(batch, longer);
    if (is_cut && (depth == shorter || shorter == longer)) {
        MxiRoundShape shape = round_shape(center, radii, style);
        shape.inner = shorter - depth;
        mxi_sprite_batch_add_round(batch, &shape);
        return;
    }
    // An outline's inner edge is no ellipse, so it stays a strip. That goes round the true edge if a fill would have
    // it.
    int pieces = 4 * piece_count(longer, MX_PI_OVER_2);
    MxVec2 outer = is_cut ? mx_vec2_scale(radii, 1 / cosf(MX_PI / (float)pieces)) : radii;
    Hand hand = start_hand(MX_VEC2_UNIT_X, MX_TWO_PI, pieces);
    MxiStrip strip = {.batch = batch, .style = style};
    for (int i = 0; i <= pieces; i++) {
        MxVec2 out = i == 0 || i == pieces ? MX_VEC2_UNIT_X : advance(&hand);
        mxi_strip_extend(&strip, mx_vec2_add(center, mx_vec2_multiply(out, outer)),
                         depth < shorter ? mx_vec2_add(center, inside_ellipse(outer, out, depth)) : center);
    }
}

void mx_sprite_batch_draw_regular_polygon(MxSpriteBatch *batch, MxVec2 center, float radius, int sides, float rotation,
                                          MxShapeStyle style) {
    if (!MX_NOT_NULL(batch) || !mxi_shape_check_point(center) || !mxi_shape_check_point(mx_vec2(rotation, 0)) ||
        !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness))
        return;
    if (sides < 3 || sides > MX_POLYGON_MAX_POINTS) {
        mx_error_misuse("a regular polygon has from 3 to %d sides, not %d", MX_POLYGON_MAX_POINTS, sides);
        return;
    }
    MxiStrip strip = {.batch = batch, .style = style};
    style.thickness /= cosf(MX_PI / (float)sides); // as measured at a corner
    float inner = radius - depth_inward(style, radius);
    for (int i = 0; i <= sides; i++) {
        MxVec2 out = heading(rotation + MX_TWO_PI * (float)(i % sides) / (float)sides);
        mxi_strip_extend(&strip, mx_vec2_add_scaled(center, out, radius), mx_vec2_add_scaled(center, out, inner));
    }
}

void mx_sprite_batch_draw_gradient_circle(MxSpriteBatch *batch, MxVec2 center, float radius, MxColor inner,
                                          MxColor outer, float layer_depth) {
    if (!MX_NOT_NULL(batch) || !mxi_shape_check_point(center) || !mxi_shape_check_size(radius) || radius == 0) return;
    if (mxi_sprite_batch_cuts_shapes(batch, radius)) {
        MxiRoundShape shape = round_shape(center, mx_vec2_splat(radius), (MxShapeStyle){outer, 0, layer_depth});
        shape.center_color = inner;
        mxi_sprite_batch_add_round(batch, &shape);
        return;
    }
    int pieces = piece_count(radius, MX_TWO_PI);
    Hand hand = start_hand(MX_VEC2_UNIT_X, MX_TWO_PI, pieces);
    MxVec2 corners[] = {center, center, mx_vec2(center.x + radius, center.y)};
    for (int i = 1; i <= pieces; i++) {
        corners[1] = corners[2];
        corners[2] = mx_vec2_add_scaled(center, i == pieces ? MX_VEC2_UNIT_X : advance(&hand), radius);
        mx_sprite_batch_draw_gradient_triangle(batch, corners, (MxColor[]){inner, outer, outer}, layer_depth);
    }
}

static bool check_rect(MxRectF rect) {
    return mxi_shape_check_point(mx_rectf_min(rect)) && mxi_shape_check_size(rect.width) &&
           mxi_shape_check_size(rect.height);
}

// The point `inset` inside one of a rectangle's corners, which are numbered clockwise from the bottom right.
static MxVec2 corner_point(MxRectF rect, int corner, float inset) {
    return mx_vec2(rect.x + (corner == 0 || corner == 3 ? rect.width - inset : inset),
                   rect.y + (corner < 2 ? rect.height - inset : inset));
}

static void draw_rounded_triangles(MxiStrip *strip, MxRectF rect, float radius, float depth) {
    static const MxVec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    int pieces = piece_count(radius, MX_PI_OVER_2);
    Hand hand = pieces > 0 ? start_hand(quarters[0], MX_PI_OVER_2, pieces) : (Hand){0};
    for (int i = 0; i <= 4; i++) { // the fifth closes it
        int corner = i % 4;
        MxVec2 outer = corner_point(rect, corner, radius), inner = corner_point(rect, corner, mx_max(radius, depth));
        hand.x = quarters[corner].x;
        hand.y = quarters[corner].y;
        for (int piece = 0; piece <= (i < 4 ? pieces : 0); piece++) {
            MxVec2 out = piece == 0 || piece == pieces ? quarters[corner + (piece > 0)] : advance(&hand);
            mxi_strip_extend(strip, mx_vec2_add_scaled(outer, out, radius),
                             mx_vec2_add_scaled(inner, out, mx_max(radius - depth, 0)));
        }
    }
}

void mx_sprite_batch_draw_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    if (!check_rect(rect) || !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness)) return;
    MxiStrip strip = {.batch = batch, .style = style};
    float half = mx_min(rect.width, rect.height) / 2, depth = depth_inward(style, half);
    radius = mx_min(radius, half);
    if (radius > 0 && mxi_sprite_batch_cuts_shapes(batch, mx_max(rect.width, rect.height) / 2)) {
        mxi_sprite_batch_add_rounded_rectangle(batch, rect, radius, depth, style);
    } else if (radius == 0 && depth == half) {
        mxi_strip_extend(&strip, corner_point(rect, 2, 0), corner_point(rect, 1, 0));
        mxi_strip_extend(&strip, corner_point(rect, 3, 0), corner_point(rect, 0, 0));
    } else {
        draw_rounded_triangles(&strip, rect, radius, depth);
    }
}

void mx_sprite_batch_draw_rectangle(MxSpriteBatch *batch, MxRectF rect, MxShapeStyle style) {
    mx_sprite_batch_draw_rounded_rectangle(batch, rect, 0, style);
}

// Four triangles round the centre show no diagonal where two would.
void mx_sprite_batch_draw_gradient_rectangle(MxSpriteBatch *batch, MxRectF rect, MxCornerColors colors,
                                             float layer_depth) {
    if (!MX_NOT_NULL(batch) || !check_rect(rect)) return;
    const MxColor rim[] = {colors.bottom_right, colors.bottom_left, colors.top_left, colors.top_right};
    MxVec4 mean = MX_VEC4_ZERO;
    for (int i = 0; i < 4; i++) mean = mx_vec4_add(mean, mx_vec4_scale(mx_color_to_vec4(rim[i]), 0.25f));
    for (int i = 0; i < 4; i++) {
        MxVec2 corners[] = {mx_rectf_center(rect), corner_point(rect, i, 0), corner_point(rect, (i + 1) % 4, 0)};
        MxColor tints[] = {mx_color_from_vec4(mean), rim[i], rim[(i + 1) % 4]};
        mx_sprite_batch_draw_gradient_triangle(batch, corners, tints, layer_depth);
    }
}
