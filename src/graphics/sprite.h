// The insides of a sprite batch. sprite_batch.c writes records, sprite_store.c gives them a place, sprite_sort.c orders
// them, and sprite_render.c draws them.
#ifndef MANX_SRC_GRAPHICS_SPRITE_H
#define MANX_SRC_GRAPHICS_SPRITE_H

#include <manx/graphics/sprite_batch.h>

#include "graphics/gpu.h"
#include "graphics/resource.h"

enum {
    MXI_SPRITE_CHUNK = 16384, // sprites in one buffer: all that 16-bit indices reach
    MXI_SPRITE_SLOTS = 8,     // textures that one draw can choose among
    MXI_SPRITE_HINTS = 256,
    // The low bits of MxiSpriteSource.width_and_flags, after the two MxSpriteEffects.
    MXI_SPRITE_TRIANGLE = 4,
    MXI_SPRITE_SLOT_SHIFT = 3,
    MXI_SPRITE_SLOT_MASK = (MXI_SPRITE_SLOTS - 1) << MXI_SPRITE_SLOT_SHIFT,
    MXI_SPRITE_LOW_BITS = 11,
};

// A source rectangle as four signed 21-bit numbers. Three take the top of a word each; the height is split.
typedef struct MxiSpriteSource {
    uint32_t x_and_height_low, y_and_height_high, width_and_flags;
} MxiSpriteSource;

// 48 bytes, which sprite.glsl reads. A triangle keeps its three corners in position, size and origin.
typedef struct MxiSprite {
    MxVec2 position, size, origin; // pixels
    float rotation, depth;
    MxiSpriteSource source;
    MxColor color;
} MxiSprite;

static inline MxiSpriteSource mxi_sprite_pack_source(MxRect source, uint32_t flags) {
    const uint32_t low = (1 << MXI_SPRITE_LOW_BITS) - 1, height = (uint32_t)source.height;
    return (MxiSpriteSource){(uint32_t)source.x << MXI_SPRITE_LOW_BITS | (height & low),
                             (uint32_t)source.y << MXI_SPRITE_LOW_BITS | (height >> MXI_SPRITE_LOW_BITS & low),
                             (uint32_t)source.width << MXI_SPRITE_LOW_BITS | flags};
}

// A texture, with what drawing all of it needs worked out.
typedef struct MxiSpriteSheet {
    MxTexture texture;
    MxVec2 size;
    MxiSpriteSource whole; // its flags hold the slot
} MxiSpriteSheet;

// Consecutive sprites of one texture; it ends where the next starts.
typedef struct MxiSpriteRun {
    int first, slot;
} MxiSpriteRun;

// Consecutive runs that use at most MXI_SPRITE_SLOTS textures, and so can be drawn together.
typedef struct MxiSpriteGroup {
    int first_run, sheet_count;
    MxiSpriteSheet sheets[MXI_SPRITE_SLOTS];
} MxiSpriteGroup;

// Sprites in order, with their textures. Records go to `next` until that reaches `limit`.
typedef struct MxiSpriteList {
    MxiSprite *next, *limit;
    MxTexture texture;                    // of the last run
    const MxiSpriteSheet *sheet;          // its sheet
    MxiSpriteSheet *sheets;               // those of the last group
    uint8_t slot_hints[MXI_SPRITE_HINTS]; // by the low bits of a handle: where among them it probably is
    MxiSprite *base;                      // where the sprite numbered `base_index` is
    int base_index;
    MxiSpriteRun *runs;
    int run_count, run_capacity;
    MxiSpriteGroup *groups;
    int group_count, group_capacity;
    bool in_memory; // the records go to `memory`, to be sorted or expanded; otherwise straight to mapped chunks
    MxiSprite *memory;
    int memory_capacity;
    MxiGpuBuffer *chunks;
    int chunk_count, chunk_capacity;
} MxiSpriteList;

// The number that the next sprite will have.
static inline int mxi_sprite_list_end(const MxiSpriteList *list) {
    return list->base ? list->base_index + (int)(list->next - list->base) : list->base_index;
}

static inline int mxi_sprite_run_end(const MxiSpriteList *list, int run) {
    return run + 1 < list->run_count ? list->runs[run + 1].first : mxi_sprite_list_end(list);
}

static inline int mxi_sprite_group_end(const MxiSpriteList *list, int group) {
    return group + 1 < list->group_count ? list->groups[group + 1].first_run : list->run_count;
}

// Makes room for one more sprite of that texture.
bool mxi_sprite_list_prepare(MxiSpriteList *list, MxDevice *device, MxTexture texture);

// There must be room for the run.
static inline void mxi_sprite_list_start_run(MxiSpriteList *list, int slot) {
    list->runs[list->run_count++] = (MxiSpriteRun){list->base_index + (int)(list->next - list->base), slot};
    list->sheet = &list->sheets[slot];
    list->texture = list->sheet->texture;
}

// Does what mxi_sprite_list_prepare does in the cases that need no call. False in the others.
static inline bool mxi_sprite_list_try_prepare(MxiSpriteList *list, MxTexture texture) {
    if (list->next == list->limit) return false;
    if (texture.id == list->texture.id) return true;
    int slot = list->slot_hints[texture.id % MXI_SPRITE_HINTS];
    if (list->sheets[slot].texture.id != texture.id || list->run_count == list->run_capacity) return false;
    mxi_sprite_list_start_run(list, slot);
    return true;
}

// The place for the next sprite, with list->sheet set for its texture. NULL on failure.
static inline MxiSprite *mxi_sprite_list_add(MxiSpriteList *list, MxDevice *device, MxTexture texture) {
    return mxi_sprite_list_try_prepare(list, texture) || mxi_sprite_list_prepare(list, device, texture) ? list->next++
                                                                                                        : NULL;
}

// Ends the writing, so that the sprites can be drawn; and then empties the list.
void mxi_sprite_list_close(MxiSpriteList *list, MxDevice *device);
void mxi_sprite_list_clear(MxiSpriteList *list);
void mxi_sprite_list_free(MxiSpriteList *list, MxDevice *device);

typedef struct MxiSortItem {
    uint32_t key, index;
} MxiSortItem;

// Working memory that is kept from frame to frame.
typedef struct MxiSpriteSorter {
    MxiSortItem *items, *spare;
    MxTexture *textures;
    int item_capacity, spare_capacity, texture_capacity;
} MxiSpriteSorter;

// Adds the sprites of a list that is in memory to another list, in the mode's order.
bool mxi_sprite_sort(MxiSpriteSorter *sorter, MxDevice *device, MxSpriteSortMode mode, const MxiSpriteList *from,
                     MxiSpriteList *to);

typedef struct MxiSpriteStyle {
    MxEffect effect;
    MxMatrix transform;
    float mean_area; // of a sprite on the screen, in pixels
    bool clamp_to_source;
    bool keeps_applied_effect; // draw with the effect that the device has, as an Immediate batch may
} MxiSpriteStyle;

// Draws a closed list with the device's states. One in memory needs an effect with a vertex shader.
bool mxi_sprite_render(MxDevice *device, const MxiSpriteList *list, const MxiSpriteStyle *style);

#endif
