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

// Room for consecutive records of one texture, which may be mapped memory: write all of each, and read none.
typedef struct MxiSpriteSpan {
    MxiSprite *records;
    int room;       // at least 1
    uint32_t flags; // to be or-ed into each record's source.width_and_flags
} MxiSpriteSpan;

// Nothing else may be done with the batch until the span is committed.
static inline bool mxi_sprite_batch_reserve(MxSpriteBatch *batch, MxTexture texture, MxiSpriteSpan *span) {
    if (!mxi_sprite_batch_is_ready(batch, texture) && !mxi_sprite_batch_prepare(batch, texture)) return false;
    const MxiSpriteList *list = batch->list;
    int room = batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE ? 1 : (int)(list->limit - list->next);
    *span = (MxiSpriteSpan){list->next, room, list->sheet->whole.width_and_flags & MXI_SPRITE_SLOT_MASK};
    return true;
}

// Keeps the span's first `count` records, which may be none. They all have that depth, and are of about that size.
static inline void mxi_sprite_batch_commit(MxSpriteBatch *batch, int count, MxVec2 size, float depth) {
    MxiSpriteList *list = batch->list;
    for (int i = 0; list->keeps_depths && i < count; i++) list->depths[list->count + i] = depth;
    list->next += count;
    list->count += count;
    batch->total_area += fabsf(size.x * size.y) * (float)count;
    if (count > 0 && batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE) mxi_sprite_batch_draw_immediately(batch);
}

#endif
