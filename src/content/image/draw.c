// Shapes, images and text on an image. A shape is a function that gives the distance to its edge, negative inside; a
// pixel is covered as far as its centre is within half a pixel of being inside.
#include "content/image/canvas.h"

#include <manx/math/planar.h>

#include <math.h>

typedef struct Shape Shape;
struct Shape {
    float (*distance)(const Shape *shape, MxVec2 point);
    MxVec2 min, max;      // its bounds
    float inner, outer;   // what is painted lies between these distances
    MxVec2 center, half;  // of a box or a circle
    MxVec2 axis;          // a box's own X
    const MxVec2 *points; // a polygon's
    int count;
};

static void blend(MxImage *image, int64_t x, int64_t y, MxVec4 color) {
    if (!mxi_canvas_contains(image, x, y) || mx_vec4_equals(color, MX_VEC4_ZERO)) return;
    MxVec4 under = mxi_canvas_read(image, (int)x, (int)y);
    mxi_canvas_write(image, (int)x, (int)y, mx_vec4_add_scaled(color, under, 1 - color.w));
}

static float coverage(float distance) {
    return mx_clamp(0.5f - distance, 0, 1);
}

static bool paint(MxImage *image, const Shape *shape, MxShapeStyle style) {
    if (!mx_vec2_is_finite(shape->min) || !mx_vec2_is_finite(shape->max) || !(shape->half.x >= 0) ||
        !(shape->half.y >= 0) || !(style.thickness >= 0) || !isfinite(style.thickness))
        return mx_error_misuse("a shape's positions and sizes must be finite, and its sizes not negative");
    if (!mxi_canvas_prepare(image)) return false;
    MxVec2 margin = mx_vec2_splat(shape->outer + 1), size = {(float)image->width, (float)image->height};
    MxVec2 from = mx_vec2_clamp(mx_vec2_subtract(shape->min, margin), MX_VEC2_ZERO, size);
    MxVec2 to = mx_vec2_clamp(mx_vec2_add(shape->max, margin), MX_VEC2_ZERO, size);
    for (int y = (int)from.y; y < (int)to.y; y++) {
        for (int x = (int)from.x; x < (int)to.x; x++) {
            float distance = shape->distance(shape, mx_vec2((float)x + 0.5f, (float)y + 0.5f));
            float covered = coverage(distance - shape->outer) - coverage(distance - shape->inner);
            if (covered > 0) blend(image, x, y, mx_vec4_scale(mx_color_to_vec4(style.color), covered));
            float clear = mx_max(distance - shape->outer, shape->inner - distance) - 1; // pixels that cannot be covered
            if (clear > 0) x += (int)mx_min(clear, size.x);
        }
    }
    return true;
}

static float inner_edge(MxShapeStyle style) {
    return style.thickness > 0 ? -style.thickness : -INFINITY;
}

static float box_distance(const Shape *box, MxVec2 point) {
    MxVec2 offset = mx_vec2_subtract(point, box->center);
    return mx_max(fabsf(mx_vec2_dot(box->axis, offset)) - box->half.x,
                  fabsf(mx_vec2_cross(box->axis, offset)) - box->half.y);
}

bool mx_image_draw_line(MxImage *image, MxVec2 from, MxVec2 to, MxShapeStyle style) {
    if (!mx_vec2_is_finite(from) || !mx_vec2_is_finite(to)) return mx_error_misuse("a line's ends must be finite");
    if (mx_vec2_equals(from, to)) return mxi_canvas_prepare(image);
    float half = style.thickness > 0 ? style.thickness / 2 : 0.5f;
    Shape box = {box_distance,
                 mx_vec2_subtract(mx_vec2_min(from, to), mx_vec2_splat(half)),
                 mx_vec2_add(mx_vec2_max(from, to), mx_vec2_splat(half)),
                 .inner = -INFINITY,
                 .center = mx_vec2_lerp(from, to, 0.5f),
                 .half = {mx_vec2_distance(from, to) / 2, half},
                 .axis = mx_vec2_normalize_safe(mx_vec2_subtract(to, from))};
    return paint(image, &box, style);
}

bool mx_image_draw_rectangle(MxImage *image, MxRectF rect, MxShapeStyle style) {
    if (rect.width == 0 || rect.height == 0) return mxi_canvas_prepare(image);
    Shape box = {box_distance,
                 mx_rectf_min(rect),
                 mx_rectf_max(rect),
                 .inner = inner_edge(style),
                 .center = mx_rectf_center(rect),
                 .half = {rect.width / 2, rect.height / 2},
                 .axis = MX_VEC2_UNIT_X};
    return paint(image, &box, style);
}

static float circle_distance(const Shape *circle, MxVec2 point) {
    return mx_vec2_distance(point, circle->center) - circle->half.x;
}

bool mx_image_draw_circle(MxImage *image, MxVec2 center, float radius, MxShapeStyle style) {
    if (radius == 0) return mxi_canvas_prepare(image);
    MxVec2 half = mx_vec2_splat(radius);
    Shape circle = {circle_distance,           mx_vec2_subtract(center, half),
                    mx_vec2_add(center, half), .inner = inner_edge(style),
                    .center = center,          .half = half};
    return paint(image, &circle, style);
}

static float polygon_distance(const Shape *polygon, MxVec2 point) {
    float least = INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        MxVec2 nearest = mx_segment_closest_point(polygon->points[i], polygon->points[(i + 1) % polygon->count], point);
        least = mx_min(least, mx_vec2_distance_squared(nearest, point));
    }
    return mx_polygon_contains(polygon->points, polygon->count, point) ? -sqrtf(least) : sqrtf(least);
}

bool mx_image_draw_polygon(MxImage *image, const MxVec2 *points, int count, MxShapeStyle style) {
    if (!points || count < 3 || count > MX_POLYGON_MAX_POINTS)
        return mx_error_misuse("a polygon needs from 3 to %d points", MX_POLYGON_MAX_POINTS);
    Shape polygon = {polygon_distance,    points[0],        points[0],     inner_edge(style) / 2,
                     style.thickness / 2, .points = points, .count = count};
    for (int i = 0; i < count; i++) {
        if (!mx_vec2_is_finite(points[i])) return mx_error_misuse("a polygon's points must be finite");
        polygon.min = mx_vec2_min(polygon.min, points[i]);
        polygon.max = mx_vec2_max(polygon.max, points[i]);
    }
    return paint(image, &polygon, style);
}

// Only the part is copied, where the format allows, so that stamping tiles from a large sheet is quick.
static bool copy_part(const MxImage *source, const MxRect *part, MxImage *copy) {
    if (!part || source->format != MX_SURFACE_FORMAT_COLOR || source->kind != MX_TEXTURE_KIND_2D)
        return mxi_canvas_copy(source, copy) && (!part || mx_image_crop(copy, *part));
    if (!mxi_canvas_create_like(source, part->width, part->height, copy)) return false;
    for (int y = 0; y < part->height; y++) {
        for (int x = 0; x < part->width; x++) {
            if (mxi_canvas_contains(source, (int64_t)part->x + x, (int64_t)part->y + y))
                *mxi_canvas_at(copy, x, y) = *mxi_canvas_at(source, part->x + x, part->y + y);
        }
    }
    return true;
}

bool mx_image_draw_image(MxImage *image, const MxImage *source, MxRect destination, const MxRect *part, MxColor color) {
    if (!mxi_canvas_prepare(image) || !mxi_image_check(source)) return false;
    MxImage stamp;
    bool is_ready = copy_part(source, part, &stamp) &&
                    mx_image_resize(&stamp, destination.width ? destination.width : stamp.width,
                                    destination.height ? destination.height : stamp.height, MX_IMAGE_FILTER_SMOOTH);
    for (int y = 0; is_ready && y < stamp.height; y++) {
        for (int x = 0; x < stamp.width; x++)
            blend(image, (int64_t)destination.x + x, (int64_t)destination.y + y,
                  mx_vec4_multiply(mxi_canvas_read(&stamp, x, y), mx_color_to_vec4(color)));
    }
    mx_image_free(&stamp);
    return is_ready;
}

bool mx_image_draw_string(MxImage *image, MxTypeface *typeface, const char *string, int x, int y, MxColor color) {
    if (!MX_NOT_NULL(typeface) || !MX_NOT_NULL(string) || !mxi_canvas_prepare(image)) return false;
    int64_t left = x, top = y;
    uint32_t character, last = 0;
    for (MxText rest = mx_text(string); mx_text_next_codepoint(&rest, &character);) {
        if (character == '\n') {
            top += mx_typeface_info(typeface).line_spacing;
            left = x;
            last = 0;
        }
        if (character == '\n' || character == '\r') continue;
        if (!mx_typeface_has_character(typeface, character)) character = '?';
        if (last) left += mx_typeface_kerning(typeface, last, character);
        MxGlyphBitmap glyph = {0};
        if (!mx_typeface_render(typeface, character, &glyph)) return false;
        for (int i = 0; glyph.coverage && i < glyph.width * glyph.height; i++)
            blend(image, left + glyph.x + i % glyph.width, top + glyph.y + i / glyph.width,
                  mx_vec4_scale(mx_color_to_vec4(color), (float)glyph.coverage[i] / UINT8_MAX));
        left += glyph.advance;
        last = character;
    }
    return true;
}
