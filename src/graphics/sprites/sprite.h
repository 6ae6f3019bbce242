// The insides of a sprite batch. sprite_draw.c writes records, sprite_store.c gives them a place, sprite_sort.c orders
// them, and sprite_render.c draws them.
#ifndef MANX_SRC_GRAPHICS_SPRITES_SPRITE_H
#define MANX_SRC_GRAPHICS_SPRITES_SPRITE_H

#include <manx/graphics/sprite_batch.h>

#include "graphics/resources/resource.h"
#include "graphics/sprites/sprite_shader.h"

enum {
    MXI_SPRITE_HINTS = 256,
    // The low bits of MxiSpriteSource.width_and_flags, after the two MxSpriteEffects.
    MXI_SPRITE_TRIANGLE = 4,
    MXI_SPRITE_SLOT_SHIFT = 3,
    MXI_SPRITE_SLOT_MASK = (MXI_SPRITE_SLOTS - 1) << MXI_SPRITE_SLOT_SHIFT,
    MXI_SPRITE_GRADIENT = 64, // a triangle whose first two source words are its second and third corners' colours
    MXI_SPRITE_SHAPE = 128,   // a round shape: see shape_record.c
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

// The first two words of a source, worked out side by side; the first is the low half.
static inline uint64_t mxi_sprite_pack_corner(MxRect source) {
    const uint64_t low = (1 << MXI_SPRITE_LOW_BITS) - 1, lows = low << 32 | low, height = (uint32_t)source.height;
    uint64_t corner = (uint64_t)(uint32_t)source.y << 32 | (uint32_t)source.x;
    return (corner << MXI_SPRITE_LOW_BITS & ~lows) | ((height << (32 - MXI_SPRITE_LOW_BITS) | height) & lows);
}

static inline MxiSpriteSource mxi_sprite_pack_source(MxRect source, uint32_t flags) {
    uint64_t corner = mxi_sprite_pack_corner(source);
    return (MxiSpriteSource){(uint32_t)corner, (uint32_t)(corner >> 32),
                             (uint32_t)source.width << MXI_SPRITE_LOW_BITS | flags};
}

// A texture, with what drawing all of it needs worked out.
typedef struct MxiSpriteSheet {
    MxTexture texture;
    MxVec2 size;
    MxiSpriteSource whole; // its flags hold the slot
    uint32_t no_color;     // 0, so that with `whole` it is the last third of a record
} MxiSpriteSheet;

// Consecutive sprites of one texture; it ends where the next starts.
typedef struct MxiSpriteRun {
    int first, slot;
} MxiSpriteRun;

// Consecutive runs whose textures fit the slots, and so can be drawn together.
typedef struct MxiSpriteGroup {
    int first_run;
    MxiSpriteSheet sheets[MXI_SPRITE_SLOTS];
} MxiSpriteGroup;

// The texture of a slot that is free. No handle has it, not even the null one.
#define MXI_SPRITE_FREE_SLOT UINT64_MAX

// Which texture each sprite of a sequence has.
typedef struct MxiSpriteRuns {
    MxiSpriteRun *runs;
    int run_count, run_capacity;
    MxiSpriteGroup *groups;
    int group_count, group_capacity;
    int sprite_count; // once the sequence is complete
} MxiSpriteRuns;

static inline int mxi_sprite_run_end(const MxiSpriteRuns *runs, int run) {
    return run + 1 < runs->run_count ? runs->runs[run + 1].first : runs->sprite_count;
}

static inline int mxi_sprite_group_end(const MxiSpriteRuns *runs, int group) {
    return group + 1 < runs->group_count ? runs->groups[group + 1].first_run : runs->run_count;
}

// Starts a group, with every slot free, at the next run. NULL on failure.
MxiSpriteGroup *mxi_sprite_runs_add_group(MxiSpriteRuns *runs);
void mxi_sprite_runs_free(MxiSpriteRuns *runs);

// Sprites in the order given. Records go to `next` until that reaches `limit`.
typedef struct MxiSpriteList {
    MxiSprite *next, *limit;
    MxiSprite *quick_limit;      // up to here, a Draw call need only write its record and its depth
    float *next_depth;           // in `depths`, or NULL if they are not kept
    MxTexture texture;           // of the last run
    const MxiSpriteSheet *sheet; // its sheet
    MxiSprite *opened_at;        // where `next` was when this room was opened
    int count;                   // of the sprites before that, which once the list is closed are all of them
    MxiSpriteSheet *sheets;      // those of the last group
    MxiSpriteRuns textures;
    uint8_t slot_hints[MXI_SPRITE_HINTS]; // by the low bits of a handle: where among the sheets it probably is
    float *depths; // of each sprite, if `keeps_depths`: mapped records cannot be read back for sorting
    int depth_capacity;
    bool keeps_depths;

    bool in_memory; // the records go to `memory`, for the CPU to expand; otherwise straight to the buffer
    MxiSprite *memory;
    int memory_capacity;
    MxiGpuBuffer *buffer;
    int buffer_capacity;
    int start; // the first sprite's place in the buffer
} MxiSpriteList;

// Makes room for one more sprite of that texture.
bool mxi_sprite_list_prepare(MxiSpriteList *list, MxDevice *device, MxTexture texture);

static inline int mxi_sprite_list_length(const MxiSpriteList *list) {
    return list->count + (int)(list->next - list->opened_at);
}

// There must be room for the run.
static inline void mxi_sprite_list_start_run(MxiSpriteList *list, int slot) {
    list->textures.runs[list->textures.run_count++] = (MxiSpriteRun){mxi_sprite_list_length(list), slot};
    list->sheet = &list->sheets[slot];
    list->texture = list->sheet->texture;
}

// Starts a run of another texture, if that needs no call. The list must have room.
static inline bool mxi_sprite_list_try_run(MxiSpriteList *list, MxTexture texture) {
    int slot = list->slot_hints[texture.id % MXI_SPRITE_HINTS];
    if (list->sheets[slot].texture.id != texture.id || list->textures.run_count == list->textures.run_capacity)
        return false;
    mxi_sprite_list_start_run(list, slot);
    return true;
}

// Ends the writing, so that the sprites can be drawn; and then empties the list.
void mxi_sprite_list_close(MxiSpriteList *list, MxDevice *device);
void mxi_sprite_list_clear(MxiSpriteList *list, MxDevice *device);
void mxi_sprite_list_free(MxiSpriteList *list, MxDevice *device);

// An order for a list's sprites. The records stay where they are, and are drawn through indices.
typedef struct MxiSpriteOrder {
    uint32_t *sprites;      // their numbers in the list, sorted
    MxiSpriteRuns textures; // in the sorted order
    uint32_t *spare, *keys; // working space, as are the rest
    uint8_t *ties;
    int *sheets; // for each sprite of the list: its group * MXI_SPRITE_SLOTS + its slot
    int sprite_capacity, spare_capacity, key_capacity, tie_capacity, sheet_capacity;
} MxiSpriteOrder;

// Orders a closed list that is not empty, in one of the modes that sort.
bool mxi_sprite_order_sort(MxiSpriteOrder *order, const MxiSpriteList *list, MxSpriteSortMode mode);
void mxi_sprite_order_free(MxiSpriteOrder *order);

typedef struct MxiSpriteStyle {
    MxEffect effect;
    MxMatrix transform;
    float mean_area; // of a sprite on the screen, in pixels
    bool clamp_to_source;
    bool has_shapes;           // some of the white texture's records are shapes
    bool keeps_applied_effect; // draw with the effect that the device has, as an Immediate batch may
} MxiSpriteStyle;

// Draws a closed list with the device's states; `order` may be NULL. A list in memory needs an effect with a vertex
// shader.
bool mxi_sprite_render(MxDevice *device, const MxiSpriteList *list, const MxiSpriteOrder *order,
                       const MxiSpriteStyle *style);

#endif
