// Lines, curves, rectangles, circles and polygons, drawn in a sprite batch and sorted with its sprites. A shape is not
// drawn over itself, so a translucent one is even, unless a line crosses or doubles back on itself. A shape with a
// negative size or a number that is not finite is reported as misuse and left out.
#ifndef MANX_GRAPHICS_SHAPES_H
#define MANX_GRAPHICS_SHAPES_H

#include <manx/graphics/sprite_batch.h>
#include <manx/math/rectf.h>
#include <manx/math/spline.h>

MX_BEGIN_DECLS

// How a shape is drawn.
typedef struct MxShapeStyle {
    MxColor color;
    float thickness;   // of its outline; 0 fills it, and makes a line 1 thick
    float layer_depth; // as for a sprite
} MxShapeStyle;

// A style that fills.
static inline MxShapeStyle mx_fill(MxColor color) {
    return MX_LITERAL(MxShapeStyle){color, 0, 0};
}

// A style for lines and outlines.
static inline MxShapeStyle mx_stroke(MxColor color, float thickness) {
    return MX_LITERAL(MxShapeStyle){color, thickness, 0};
}

#define MX_POLYGON_MAX_POINTS 1024

// A line with square ends that stop at its points. Pixel (x, y) is the square from there to (x + 1, y + 1).
MX_API void mx_sprite_batch_draw_line(MxSpriteBatch *batch, MxVec2 from, MxVec2 to, MxShapeStyle style);

// Joined lines through any number of points, with mitred corners; very sharp corners are cut off.
MX_API void mx_sprite_batch_draw_polyline(MxSpriteBatch *batch, const MxVec2 *points, int count, MxShapeStyle style);

// A rectangle. Its outline, like those of the next three, lies inside its edge.
MX_API void mx_sprite_batch_draw_rectangle(MxSpriteBatch *batch, MxRectF rect, MxShapeStyle style);

// A rectangle whose corners have a radius, of at most half its shorter side.
MX_API void mx_sprite_batch_draw_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius,
                                                   MxShapeStyle style);

// A circle.
MX_API void mx_sprite_batch_draw_circle(MxSpriteBatch *batch, MxVec2 center, float radius, MxShapeStyle style);

// A slice of a circle, or of its outline, from `start` through `sweep` radians. Angles run clockwise from +X.
MX_API void mx_sprite_batch_draw_arc(MxSpriteBatch *batch, MxVec2 center, float radius, float start, float sweep,
                                     MxShapeStyle style);

// A polygon in either winding. It may be concave but, if filled, must not cross itself or have more than
// MX_POLYGON_MAX_POINTS. Its outline is centred on its edge.
MX_API void mx_sprite_batch_draw_polygon(MxSpriteBatch *batch, const MxVec2 *points, int count, MxShapeStyle style);

// An ellipse with these half width and half height. Its outline lies inside its edge.
MX_API void mx_sprite_batch_draw_ellipse(MxSpriteBatch *batch, MxVec2 center, MxVec2 radii, MxShapeStyle style);

// A polygon of 3 to MX_POLYGON_MAX_POINTS equal sides, with a corner `radius` away at the angle `rotation`. Its outline
// lies inside its edge.
MX_API void mx_sprite_batch_draw_regular_polygon(MxSpriteBatch *batch, MxVec2 center, float radius, int sides,
                                                 float rotation, MxShapeStyle style);

// A line of dashes, which starts with one. There may be up to 65,536 of them.
MX_API void mx_sprite_batch_draw_dashed_line(MxSpriteBatch *batch, MxVec2 from, MxVec2 to, float dash, float gap,
                                             MxShapeStyle style);

// A line along a spline. It is never filled.
MX_API void mx_sprite_batch_draw_spline(MxSpriteBatch *batch, MxSpline2D spline, MxShapeStyle style);

// A triangle, in either winding, whose colour blends between those of its corners.
MX_API void mx_sprite_batch_draw_gradient_triangle(MxSpriteBatch *batch, const MxVec2 corners[3],
                                                   const MxColor colors[3], float layer_depth);

// The colours of a rectangle's corners.
typedef struct MxCornerColors {
    MxColor top_left, top_right, bottom_left, bottom_right;
} MxCornerColors;

static inline MxCornerColors mx_gradient_across(MxColor left, MxColor right) {
    return MX_LITERAL(MxCornerColors){left, right, left, right};
}

static inline MxCornerColors mx_gradient_down(MxColor top, MxColor bottom) {
    return MX_LITERAL(MxCornerColors){top, top, bottom, bottom};
}

// A rectangle that blends between its corners' colours, and a circle that blends from its centre to its edge.
MX_API void mx_sprite_batch_draw_gradient_rectangle(MxSpriteBatch *batch, MxRectF rect, MxCornerColors colors,
                                                    float layer_depth);
MX_API void mx_sprite_batch_draw_gradient_circle(MxSpriteBatch *batch, MxVec2 center, float radius, MxColor inner,
                                                 MxColor outer, float layer_depth);

MX_END_DECLS

#endif
