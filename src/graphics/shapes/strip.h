// What the 2D shapes share: their checks, and a band of triangles between two edges.
#ifndef MANX_SRC_GRAPHICS_SHAPES_STRIP_H
#define MANX_SRC_GRAPHICS_SHAPES_STRIP_H

#include <manx/core/error.h>
#include <manx/graphics/shapes.h>

#include "graphics/sprites/triangle_record.h"

// A curve strays at most this many pixels from its true line, within the limits on the number of pieces.
#define MXI_CURVE_ERROR 0.1f

static inline bool mxi_shape_check_size(float size) {
    return (size >= 0 && isfinite(size)) ||
           mx_error_misuse("a shape's sizes must be finite and not negative, not %g", size);
}

static inline bool mxi_shape_check_point(MxVec2 point) {
    return mx_vec2_is_finite(point) || mx_error_misuse("a shape's positions and angles must be finite");
}

typedef struct MxiStrip {
    MxSpriteBatch *batch;
    MxShapeStyle style;
    MxVec2 left, right; // where its edges have got to
    bool has_begun;
} MxiStrip;

// Carries the two edges on to new points.
static inline void mxi_strip_extend(MxiStrip *strip, MxVec2 left, MxVec2 right) {
    MxShapeStyle style = strip->style;
    if (strip->has_begun && !mx_vec2_equals(left, strip->left))
        mxi_sprite_batch_add_triangle(strip->batch, strip->left, left, strip->right, &style.color, false,
                                      style.layer_depth);
    if (strip->has_begun && !mx_vec2_equals(right, strip->right))
        mxi_sprite_batch_add_triangle(strip->batch, left, right, strip->right, &style.color, false, style.layer_depth);
    strip->left = left;
    strip->right = right;
    strip->has_begun = true;
}

#endif
