// A batch, and how a record is added to it.
#ifndef MANX_SRC_GRAPHICS_SPRITES_SPRITE_BATCH_H
#define MANX_SRC_GRAPHICS_SPRITES_SPRITE_BATCH_H

#include "graphics/sprites/sprite.h"

struct MxSpriteBatch {
    MxiResource resource;
    MxiSpriteList list;
    bool has_begun;
    float total_area;   // on a software renderer: an estimate from some of the sprites
    int measured_count; // the sprites that it stands for
    bool dropped_sprites;
    MxSpriteSortMode sort_mode;
    MxBlendState blend;
    MxSamplerState sampler;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxiSpriteStyle style;
    MxiSpriteOrder order;
};

// Makes room for one more sprite of that texture, or reports why not. The batch may be NULL.
bool mxi_sprite_batch_prepare(MxSpriteBatch *batch, MxTexture texture);

// Follows the writing of records of about that area, where they have passed the list's quick limit.
void mxi_sprite_batch_catch_up(MxSpriteBatch *batch, float area);

static inline bool mxi_sprite_batch_is_ready(MxSpriteBatch *batch, MxTexture texture) {
    return batch && batch->list.next != batch->list.limit &&
           (texture.id == batch->list.texture.id || mxi_sprite_list_try_run(&batch->list, texture));
}

// The place for a sprite's record, or NULL. It may be mapped memory: write all of it, read none, and then call
// mxi_sprite_batch_added.
static inline MxiSprite *mxi_sprite_batch_add(MxSpriteBatch *batch, MxTexture texture) {
    return mxi_sprite_batch_is_ready(batch, texture) || mxi_sprite_batch_prepare(batch, texture) ? batch->list.next++
                                                                                                 : NULL;
}

static inline void mxi_sprite_batch_added(MxSpriteBatch *batch, MxVec2 size, float depth) {
    MxiSpriteList *list = &batch->list;
    if (list->next_depth) *list->next_depth++ = depth;
    if ((uintptr_t)list->next > (uintptr_t)list->quick_limit) mxi_sprite_batch_catch_up(batch, size.x * size.y);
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
    const MxiSpriteList *list = &batch->list;
    int room = batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE ? 1 : (int)(list->limit - list->next);
    *span = (MxiSpriteSpan){list->next, room, list->sheet->whole.width_and_flags & MXI_SPRITE_SLOT_MASK};
    return true;
}

// Keeps the span's first `count` records, which may be none. They all have that depth, and are of about that size.
static inline void mxi_sprite_batch_commit(MxSpriteBatch *batch, int count, MxVec2 size, float depth) {
    if (count == 0) return;
    MxiSpriteList *list = &batch->list;
    list->next += count;
    for (int i = 1; list->next_depth && i < count; i++) *list->next_depth++ = depth;
    mxi_sprite_batch_added(batch, size, depth);
}

#endif
