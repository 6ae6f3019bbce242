// The Draw calls, each of which writes one record.
#include <manx/core/error.h>
#include <manx/graphics/shapes.h>

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_batch.h"
#include "graphics/sprites/triangle_record.h"

#define FLIPS (MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY | MX_SPRITE_EFFECTS_FLIP_VERTICALLY)

static inline MxVec2 size_of(const MxSpriteBatch *batch, const MxRect *source) {
    return source ? mx_vec2((float)source->width, (float)source->height) : batch->list->sheet->size;
}

static inline MxiSpriteSource pack(const MxSpriteBatch *batch, const MxRect *source, unsigned flags) {
    MxiSpriteSource whole = batch->list->sheet->whole;
    if (source) return mxi_sprite_pack_source(*source, (whole.width_and_flags & MXI_SPRITE_SLOT_MASK) | flags);
    whole.width_and_flags |= flags;
    return whole;
}

// The two functions that prepare are kept apart so that the usual case makes no call, around which the arguments would
// have to be saved.
MX_NOINLINE static void prepare_and_draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position,
                                              const MxRect *source, MxColor color) {
    if (mxi_sprite_batch_prepare(batch, texture)) mx_sprite_batch_draw_part(batch, texture, position, source, color);
}

static inline void draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                             MxColor color) {
    if (!mxi_sprite_batch_is_ready(batch, texture)) {
        prepare_and_draw_part(batch, texture, position, source, color);
        return;
    }
    MxVec2 size = size_of(batch, source);
    MxiSpriteSource packed = pack(batch, source, 0);
    *mxi_sprite_list_take(batch->list) = (MxiSprite){position, size, {0, 0}, 0, 0, packed, color};
    mxi_sprite_batch_added(batch, size, 0);
}

void mx_sprite_batch_draw(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, MxColor color) {
    draw_part(batch, texture, position, NULL, color);
}

void mx_sprite_batch_draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                               MxColor color) {
    draw_part(batch, texture, position, source, color);
}

MX_NOINLINE static void prepare_and_draw_transformed(MxSpriteBatch *batch, MxTexture texture, MxVec2 position,
                                                     const MxRect *source, MxColor color, float rotation, MxVec2 origin,
                                                     MxVec2 scale, unsigned effects, float layer_depth) {
    if (mxi_sprite_batch_prepare(batch, texture))
        mx_sprite_batch_draw_transformed(batch, texture, position, source, color, rotation, origin, scale, effects,
                                         layer_depth);
}

void mx_sprite_batch_draw_transformed(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                                      MxColor color, float rotation, MxVec2 origin, MxVec2 scale, unsigned effects,
                                      float layer_depth) {
    if (!mxi_sprite_batch_is_ready(batch, texture)) {
        prepare_and_draw_transformed(batch, texture, position, source, color, rotation, origin, scale, effects,
                                     layer_depth);
        return;
    }
    MxVec2 size = mx_vec2_multiply(size_of(batch, source), scale);
    MxiSpriteSource packed = pack(batch, source, effects & FLIPS);
    *mxi_sprite_list_take(batch->list) =
        (MxiSprite){position, size, mx_vec2_multiply(origin, scale), rotation, layer_depth, packed, color};
    mxi_sprite_batch_added(batch, size, layer_depth);
}

void mx_sprite_batch_draw_rect_transformed(MxSpriteBatch *batch, MxTexture texture, MxRect destination,
                                           const MxRect *source, MxColor color, float rotation, MxVec2 origin,
                                           unsigned effects, float layer_depth) {
    MxiSprite *place = mxi_sprite_batch_add(batch, texture);
    if (!place) return;
    MxVec2 position = {(float)destination.x, (float)destination.y},
           size = {(float)destination.width, (float)destination.height};
    MxVec2 texels = size_of(batch, source);
    MxVec2 pivot = {texels.x != 0 ? origin.x * size.x / texels.x : 0, texels.y != 0 ? origin.y * size.y / texels.y : 0};
    *place = (MxiSprite){position, size, pivot, rotation, layer_depth, pack(batch, source, effects & FLIPS), color};
    mxi_sprite_batch_added(batch, size, layer_depth);
}

void mx_sprite_batch_draw_rect(MxSpriteBatch *batch, MxTexture texture, MxRect destination, const MxRect *source,
                               MxColor color) {
    MxiSprite *place = mxi_sprite_batch_add(batch, texture);
    if (!place) return;
    MxVec2 position = {(float)destination.x, (float)destination.y},
           size = {(float)destination.width, (float)destination.height};
    *place = (MxiSprite){position, size, {0, 0}, 0, 0, pack(batch, source, 0), color};
    mxi_sprite_batch_added(batch, size, 0);
}

void mx_sprite_batch_draw_triangle(MxSpriteBatch *batch, MxVec2 a, MxVec2 b, MxVec2 c, MxColor color,
                                   float layer_depth) {
    if (MX_NOT_NULL(batch)) mxi_sprite_batch_add_triangle(batch, a, b, c, &color, false, layer_depth);
}

void mx_sprite_batch_draw_gradient_triangle(MxSpriteBatch *batch, const MxVec2 corners[3], const MxColor colors[3],
                                            float layer_depth) {
    if (MX_NOT_NULL(batch))
        mxi_sprite_batch_add_triangle(batch, corners[0], corners[1], corners[2], colors, true, layer_depth);
}
