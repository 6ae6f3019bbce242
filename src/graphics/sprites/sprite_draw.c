// The Draw calls, each of which writes one record.
#include <manx/core/error.h>
#include <manx/graphics/shapes.h>
#include <manx/math/lanes.h>

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_batch.h"
#include "graphics/sprites/triangle_record.h"

#include <stddef.h>
#include <string.h>

#define FLIPS (MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY | MX_SPRITE_EFFECTS_FLIP_VERTICALLY)

// Says which way a test goes, so that the usual case takes no jump.
#ifdef __GNUC__
#define USUALLY(condition) __builtin_expect((condition), true)
#else
#define USUALLY(condition) (condition)
#endif

// A Pair is an MxVec2 that stays in the vector register in which it arrives, where GCC would take a struct apart.
#if defined(MXI_SIMD) && !defined(__i386__)
#define HAS_VECTORS
typedef float Pair __attribute__((vector_size(sizeof(MxVec2))));
typedef uint64_t Halves __attribute__((vector_size(sizeof(MxiLanes))));
#else
typedef MxVec2 Pair;
#endif

static inline Pair to_pair(MxVec2 vector) {
    Pair pair;
    memcpy(&pair, &vector, sizeof pair);
    return pair;
}

static inline MxVec2 to_vec2(Pair pair) {
    MxVec2 vector;
    memcpy(&vector, &pair, sizeof vector);
    return vector;
}

static inline MxVec2 size_of(const MxSpriteBatch *batch, const MxRect *source) {
    return source ? mx_vec2((float)source->width, (float)source->height) : batch->list.sheet->size;
}

static inline MxiSpriteSource pack(const MxSpriteBatch *batch, const MxRect *source, unsigned flags) {
    MxiSpriteSource whole = batch->list.sheet->whole;
    if (source) return mxi_sprite_pack_source(*source, (whole.width_and_flags & MXI_SPRITE_SLOT_MASK) | flags);
    whole.width_and_flags |= flags;
    return whole;
}

// The arguments of the longest form, which the shorter ones share.
#define PARAMETERS                                                                                                 \
    Pair position, const MxRect *source, MxColor color, float rotation, Pair origin, Pair scale, unsigned effects, \
        float depth
#define ARGUMENTS position, source, color, rotation, origin, scale, effects, depth

#ifdef HAS_VECTORS
// In three stores, where the plain C below takes seven.
MXI_INLINE void write_record(MxiSprite *record, const MxSpriteBatch *batch, PARAMETERS) {
    const MxiSpriteSheet *sheet = batch->list.sheet;
    uint32_t tint;
    memcpy(&tint, &color, sizeof tint);
    uint64_t last = (uint64_t)tint << 32 | (effects & FLIPS);
    Pair size;
    Halves look;
    if (source) {
        MxiSpriteSource packed = pack(batch, source, 0);
        size = to_pair(size_of(batch, source));
        look = (Halves){mxi_sprite_pack_corner(*source), packed.width_and_flags | last};
    } else {
        size = to_pair(sheet->size);
        memcpy(&look, (const char *)sheet + offsetof(MxiSpriteSheet, whole), sizeof look);
        look |= (Halves){0, last};
    }
    MxiLanes place = __builtin_shufflevector(position, size * scale, 0, 1, 2, 3);
    MxiLanes turn = __builtin_shufflevector(origin * scale, (Pair){rotation, depth}, 0, 1, 2, 3);
    memcpy((char *)record + offsetof(MxiSprite, position), &place, sizeof place);
    memcpy((char *)record + offsetof(MxiSprite, origin), &turn, sizeof turn);
    memcpy((char *)record + offsetof(MxiSprite, source), &look, sizeof look);
}
#else
MXI_INLINE void write_record(MxiSprite *record, const MxSpriteBatch *batch, PARAMETERS) {
    MxVec2 size = mx_vec2_multiply(size_of(batch, source), scale), pivot = mx_vec2_multiply(origin, scale);
    *record = (MxiSprite){position, size, pivot, rotation, depth, pack(batch, source, effects & FLIPS), color};
}
#endif

// Kept out of its callers, which then make no call but in their last step, and so have no registers to save.
MX_NOINLINE static void draw_in_any_case(MxSpriteBatch *batch, MxTexture texture, PARAMETERS) {
    MxiSprite *record = mxi_sprite_batch_add(batch, texture);
    if (!record) return;
    write_record(record, batch, ARGUMENTS);
    mxi_sprite_batch_added(batch, mx_vec2_multiply(size_of(batch, source), to_vec2(scale)), depth);
}

MXI_INLINE bool has_quick_room(const MxSpriteBatch *batch) {
    return USUALLY(batch != NULL) && USUALLY((uintptr_t)batch->list.next < (uintptr_t)batch->list.quick_limit);
}

MXI_INLINE void draw_quickly(MxSpriteBatch *batch, PARAMETERS) {
    write_record(batch->list.next++, batch, ARGUMENTS);
    if (!USUALLY(!batch->list.next_depth)) *batch->list.next_depth++ = depth;
}

MXI_INLINE void draw(MxSpriteBatch *batch, MxTexture texture, PARAMETERS) {
    if (has_quick_room(batch) &&
        (USUALLY(texture.id == batch->list.texture.id) || USUALLY(mxi_sprite_list_try_run(&batch->list, texture))))
        draw_quickly(batch, ARGUMENTS);
    else
        draw_in_any_case(batch, texture, ARGUMENTS);
}

MX_NOINLINE static void draw_apart(MxSpriteBatch *batch, MxTexture texture, PARAMETERS) {
    draw(batch, texture, ARGUMENTS);
}

void mx_sprite_batch_draw(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, MxColor color) {
    draw(batch, texture, to_pair(position), NULL, color, 0, (Pair){0, 0}, (Pair){1, 1}, 0, 0);
}

void mx_sprite_batch_draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                               MxColor color) {
    draw(batch, texture, to_pair(position), source, color, 0, (Pair){0, 0}, (Pair){1, 1}, 0, 0);
}

// With so many arguments there are no registers to spare even for a new run, so that is left to a call.
void mx_sprite_batch_draw_transformed(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                                      MxColor color, float rotation, MxVec2 origin, MxVec2 scale, unsigned effects,
                                      float layer_depth) {
    Pair place = to_pair(position), pivot = to_pair(origin), factors = to_pair(scale);
    if (!has_quick_room(batch) || !USUALLY(texture.id == batch->list.texture.id))
        draw_apart(batch, texture, place, source, color, rotation, pivot, factors, effects, layer_depth);
    else if (USUALLY(!source))
        draw_quickly(batch, place, NULL, color, rotation, pivot, factors, effects, layer_depth);
    else
        draw_quickly(batch, place, source, color, rotation, pivot, factors, effects, layer_depth);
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
