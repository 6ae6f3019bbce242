// Rectangles and round shapes. Each is a strip between its edge and an inner edge, which for a fill is its middle.
#include "graphics/shapes/strip.h"

// A curve strays at most this many pixels from its true line, within the limits on the number of pieces. The lower
// limit keeps a small circle round when the batch's transform enlarges it.
#define CURVE_ERROR 0.1f
#define MIN_PIECES_A_TURN 32.0f
#define MAX_PIECES_A_TURN 512.0f

static int piece_count(float radius, float sweep) {
    float a_turn = mx_clamp(MX_PI * sqrtf(radius / (2 * CURVE_ERROR)), MIN_PIECES_A_TURN, MAX_PIECES_A_TURN);
    return radius > 0 ? (int)ceilf(a_turn * fabsf(sweep) / MX_TWO_PI) : 0;
}

static MxVec2 heading(float angle) {
    return mx_vec2(cosf(angle), sinf(angle));
}

static float depth_inward(MxShapeStyle style, float limit) {
    return style.thickness > 0 ? mx_min(style.thickness, limit) : limit;
}

void mx_sprite_batch_draw_arc(MxSpriteBatch *batch, MxVec2 center, float radius, float start, float sweep,
                              MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    if (!mxi_shape_check_point(center) || !mxi_shape_check_point(mx_vec2(start, sweep)) ||
        !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness))
        return;
    sweep = mx_clamp(sweep, -MX_TWO_PI, MX_TWO_PI);
    start = mx_wrap_angle(start);
    int pieces = piece_count(radius, sweep);
    float inner = radius - depth_inward(style, radius);
    MxiStrip strip = {.batch = batch, .style = style};
    for (int i = 0; pieces > 0 && i <= pieces; i++) {
        bool closes = i == pieces && fabsf(sweep) == MX_TWO_PI;
        MxVec2 out = heading(closes ? start : start + sweep * (float)i / (float)pieces);
        mxi_strip_extend(&strip, mx_vec2_add_scaled(center, out, radius), mx_vec2_add_scaled(center, out, inner));
    }
}

void mx_sprite_batch_draw_circle(MxSpriteBatch *batch, MxVec2 center, float radius, MxShapeStyle style) {
    mx_sprite_batch_draw_arc(batch, center, radius, 0, MX_TWO_PI, style);
}

// The point `inset` inside one of a rectangle's corners, which are numbered clockwise from the bottom right.
static MxVec2 corner_point(MxRectF rect, int corner, float inset) {
    return mx_vec2(rect.x + (corner == 0 || corner == 3 ? rect.width - inset : inset),
                   rect.y + (corner < 2 ? rect.height - inset : inset));
}

void mx_sprite_batch_draw_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    static const MxVec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    if (!mxi_shape_check_point(mx_rectf_min(rect)) || !mxi_shape_check_size(rect.width) ||
        !mxi_shape_check_size(rect.height) || !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness))
        return;
    MxiStrip strip = {.batch = batch, .style = style};
    float half = mx_min(rect.width, rect.height) / 2, depth = depth_inward(style, half);
    radius = mx_min(radius, half);
    if (radius == 0 && depth == half) {
        mxi_strip_extend(&strip, corner_point(rect, 2, 0), corner_point(rect, 1, 0));
        mxi_strip_extend(&strip, corner_point(rect, 3, 0), corner_point(rect, 0, 0));
        return;
    }
    int pieces = piece_count(radius, MX_PI_OVER_2);
    for (int i = 0; i <= 4 * (pieces + 1); i++) {
        int corner = i / (pieces + 1) % 4, piece = i % (pieces + 1);
        MxVec2 out = piece == 0 || piece == pieces
                         ? quarters[corner + (piece > 0)]
                         : heading(MX_PI_OVER_2 * ((float)corner + (float)piece / (float)pieces));
        mxi_strip_extend(
            &strip, mx_vec2_add_scaled(corner_point(rect, corner, radius), out, radius),
            mx_vec2_add_scaled(corner_point(rect, corner, mx_max(radius, depth)), out, mx_max(radius - depth, 0)));
    }
}

void mx_sprite_batch_draw_rectangle(MxSpriteBatch *batch, MxRectF rect, MxShapeStyle style) {
    mx_sprite_batch_draw_rounded_rectangle(batch, rect, 0, style);
}
