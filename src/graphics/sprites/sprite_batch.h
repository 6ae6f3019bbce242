// A batch, and how a record is added to it.
#ifndef MANX_SRC_GRAPHICS_SPRITES_SPRITE_BATCH_H
#define MANX_SRC_GRAPHICS_SPRITES_SPRITE_BATCH_H

#include "graphics/sprites/sprite.h"

struct MxSpriteBatch {
    MxiResource resource;
    MxiSpriteList *list; // the one that sprites are added to: `mapped` or `in_memory`; NULL until the batch begins
    float total_area;
    bool dropped_sprites;
    MxSpriteSortMode sort_mode;
    MxBlendState blend;
    MxSamplerState sampler;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxiSpriteStyle style;
    MxiSpriteList mapped, in_memory;
    MxiSpriteOrder order;
};

// Makes room for one more sprite of that texture, or reports why not. The batch may be NULL.
bool mxi_sprite_batch_prepare(MxSpriteBatch *batch, MxTexture texture);

// Draws the one sprite that an Immediate batch holds.
void mxi_sprite_batch_draw_immediately(MxSpriteBatch *batch);

static inline bool mxi_sprite_batch_is_ready(MxSpriteBatch *batch, MxTexture texture) {
    return batch && batch->list && mxi_sprite_list_try_prepare(batch->list, texture);
}

// The place for a sprite's record, or NULL. Write all of it, and then call mxi_sprite_batch_added.
static inline MxiSprite *mxi_sprite_batch_add(MxSpriteBatch *batch, MxTexture texture) {
    return mxi_sprite_batch_is_ready(batch, texture) || mxi_sprite_batch_prepare(batch, texture)
               ? mxi_sprite_list_take(batch->list)
               : NULL;
}

static inline void mxi_sprite_batch_added(MxSpriteBatch *batch, MxVec2 size, float depth) {
    batch->total_area += fabsf(size.x * size.y);
    if (batch->sort_mode == MX_SPRITE_SORT_MODE_DEFERRED) return;
    if (batch->list->keeps_depths) batch->list->depths[batch->list->count - 1] = depth;
    if (batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE) mxi_sprite_batch_draw_immediately(batch);
}

#endif
