// Rectangles and round shapes. Each is a strip between its edge and an inner edge, which for a fill is its middle.
#include "graphics/shapes/strip.h"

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
    float shorter = mx_min(radii.x, radii.y), depth = depth_inward(style, shorter);
    int pieces = 4 * piece_count(mx_max(radii.x, radii.y), MX_PI_OVER_2);
    MxiStrip strip = {.batch = batch, .style = style};
    for (int i = 0; shorter > 0 && i <= pieces; i++) {
        MxVec2 out = heading(MX_TWO_PI * (float)(i % pieces) / (float)pieces);
        mxi_strip_extend(&strip, mx_vec2_add(center, mx_vec2_multiply(out, radii)),
                         depth < shorter ? mx_vec2_add(center, inside_ellipse(radii, out, depth)) : center);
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
    if (!MX_NOT_NULL(batch) || !mxi_shape_check_point(center) || !mxi_shape_check_size(radius)) return;
    int pieces = piece_count(radius, MX_TWO_PI);
    MxVec2 corners[] = {center, center, mx_vec2(center.x + radius, center.y)};
    for (int i = 1; i <= pieces; i++) {
        corners[1] = corners[2];
        corners[2] = mx_vec2_add_scaled(center, heading(MX_TWO_PI * (float)(i % pieces) / (float)pieces), radius);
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

void mx_sprite_batch_draw_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius, MxShapeStyle style) {
    if (!MX_NOT_NULL(batch)) return;
    static const MxVec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    if (!check_rect(rect) || !mxi_shape_check_size(radius) || !mxi_shape_check_size(style.thickness)) return;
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
