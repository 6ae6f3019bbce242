// Round shapes as records of a sprite batch, which shape.glsl cuts out of a quad.
#ifndef MANX_SRC_GRAPHICS_SPRITES_SHAPE_RECORD_H
#define MANX_SRC_GRAPHICS_SPRITES_SHAPE_RECORD_H

#include <manx/graphics/shapes.h>

// An ellipse or, if its radii are equal, a circle, a ring or a slice of either.
typedef struct MxiRoundShape {
    MxVec2 center, radii;
    float inner;        // the radius of the hole
    float start, sweep; // from -pi to pi; and at most a turn either way
    MxColor center_color, color;
    float layer_depth;
} MxiRoundShape;

// Whether the batch, which may not have begun, can take a shape that is `reach` from its centre to its furthest side.
// If not, only triangles give the right result. It never depends on a style or an angle, so that a fill and its
// outline, or the slices of one circle, have the very same edge.
bool mxi_sprite_batch_cuts_shapes(const MxSpriteBatch *batch, float reach);

// These need a batch that cuts shapes, and radii above zero. `depth` is an outline's thickness; for a fill it is half
// of the shorter side.
void mxi_sprite_batch_add_round(MxSpriteBatch *batch, const MxiRoundShape *shape);
void mxi_sprite_batch_add_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius, float depth,
                                            MxShapeStyle style);

// Gives the applied program, a variant with MXI_SPRITE_SHAPES, what it needs to draw with that transform.
void mxi_sprite_set_shape_uniform(MxDevice *device, const MxMatrix *transform);

#endif
