// A triangle as a record of a sprite batch.
#ifndef MANX_SRC_GRAPHICS_SPRITES_TRIANGLE_RECORD_H
#define MANX_SRC_GRAPHICS_SPRITES_TRIANGLE_RECORD_H

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_batch.h"

// In either winding: it is stored clockwise. `colors` has one colour, or for a gradient one for each corner.
static inline void mxi_sprite_batch_add_triangle(MxSpriteBatch *batch, MxVec2 a, MxVec2 b, MxVec2 c,
                                                 const MxColor *colors, bool is_gradient, float layer_depth) {
    MxiSpriteSpan span;
    if (!mxi_sprite_batch_reserve(batch, batch->resource.device->white_texture, &span)) return;
    float twice_area = mx_vec2_cross(mx_vec2_subtract(b, a), mx_vec2_subtract(c, a));
    bool is_clockwise = twice_area >= 0;
    MxiSpriteSource source = mxi_sprite_pack_source(mx_rect(0, 0, 1, 1), MXI_SPRITE_TRIANGLE | span.flags);
    if (is_gradient) {
        source.x_and_height_low = mx_color_packed_value(colors[is_clockwise ? 1 : 2]);
        source.y_and_height_high = mx_color_packed_value(colors[is_clockwise ? 2 : 1]);
        source.width_and_flags |= MXI_SPRITE_GRADIENT;
    }
    *span.records = (MxiSprite){a, is_clockwise ? b : c, is_clockwise ? c : b, 0, layer_depth, source, colors[0]};
    mxi_sprite_batch_commit(batch, 1, mx_vec2(twice_area, 0.5f), layer_depth);
}

#endif
