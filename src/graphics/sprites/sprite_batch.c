#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/shapes.h>

#include "graphics/device/device.h"
#include "graphics/effects/effect.h"
#include "graphics/sprites/sprite.h"

#define FLIPS (MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY | MX_SPRITE_EFFECTS_FLIP_VERTICALLY)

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

static void release(void *resource) {
    MxSpriteBatch *batch = resource;
    mxi_sprite_list_free(&batch->mapped, batch->resource.device);
    mxi_sprite_list_free(&batch->in_memory, batch->resource.device);
    mxi_sprite_order_free(&batch->order);
}

static const MxiResourceType SPRITE_BATCH = {"sprite batch", sizeof(MxSpriteBatch), release};

MxSpriteBatch *mx_sprite_batch_create(MxDevice *device) {
    MxSpriteBatch *batch = mxi_resource_create(&SPRITE_BATCH, device);
    if (batch) batch->in_memory.in_memory = true;
    return batch;
}

void mx_sprite_batch_destroy(MxSpriteBatch *batch) {
    mxi_resource_destroy(batch);
}

MxDevice *mx_sprite_batch_device(const MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch)) return NULL;
    return batch->resource.device;
}

MxSpriteBatchDesc mx_sprite_batch_desc(const MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch) || !batch->list) return (MxSpriteBatchDesc){0};
    return (MxSpriteBatchDesc){.sort_mode = batch->sort_mode,
                               .blend_state = &batch->blend,
                               .sampler_state = &batch->sampler,
                               .depth_stencil_state = &batch->depth_stencil,
                               .rasterizer_state = &batch->rasterizer,
                               .effect = batch->style.effect,
                               .transform_matrix = &batch->style.transform,
                               .clamp_to_source = batch->style.clamp_to_source};
}

static bool set_states(const MxSpriteBatch *batch) {
    MxDevice *device = batch->resource.device;
    return mx_device_set_blend_state(device, &batch->blend) &&
           mx_device_set_sampler_state(device, 0, &batch->sampler) &&
           mx_device_set_depth_stencil_state(device, &batch->depth_stencil) &&
           mx_device_set_rasterizer_state(device, &batch->rasterizer);
}

// An Immediate batch with no effect of its own draws with any that has been applied since it began, as in XNA.
static bool needs_vertices(MxSpriteBatch *batch) {
    MxEffect effect = batch->style.effect;
    if (!effect.id && batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE)
        effect.id = batch->resource.device->applied_effect;
    batch->style.keeps_applied_effect = effect.id != batch->style.effect.id;
    return effect.id && !mxi_effect_expands_sprites(effect);
}

bool mx_sprite_batch_begin(MxSpriteBatch *batch, const MxSpriteBatchDesc *desc) {
    static const MxSpriteBatchDesc DEFAULTS;
    if (!MX_NOT_NULL(batch) || !mxi_device_check_thread(batch->resource.device)) return false;
    if (!desc) desc = &DEFAULTS;
    if (batch->list) return mx_error_misuse("a sprite batch cannot begin again until it has ended");
    if ((unsigned)desc->sort_mode > MX_SPRITE_SORT_MODE_FRONT_TO_BACK)
        return mx_error_misuse("%d is not a sprite sort mode", (int)desc->sort_mode);
    if (desc->effect.id && !mxi_resource_use(&MXI_EFFECT, desc->effect.id, batch->resource.device)) return false;
    batch->sort_mode = desc->sort_mode;
    batch->blend = desc->blend_state ? *desc->blend_state : MX_BLEND_STATE_ALPHA_BLEND;
    batch->sampler = desc->sampler_state ? *desc->sampler_state : MX_SAMPLER_STATE_LINEAR_CLAMP;
    batch->depth_stencil = desc->depth_stencil_state ? *desc->depth_stencil_state : MX_DEPTH_STENCIL_STATE_NONE;
    batch->rasterizer = desc->rasterizer_state ? *desc->rasterizer_state : MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE;
    batch->style = (MxiSpriteStyle){.effect = desc->effect,
                                    .transform = desc->transform_matrix ? *desc->transform_matrix : MX_MATRIX_IDENTITY,
                                    .clamp_to_source = desc->clamp_to_source};
    if (desc->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE) {
        if (!set_states(batch)) return false;
        mxi_program_use(batch->resource.device, NULL);
    }
    batch->dropped_sprites = false;
    // An Immediate batch cannot know until each draw which kind of effect it will have.
    batch->list =
        desc->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE || needs_vertices(batch) ? &batch->in_memory : &batch->mapped;
    batch->list->keeps_depths = desc->sort_mode >= MX_SPRITE_SORT_MODE_BACK_TO_FRONT;
    return true;
}

static void flush(MxSpriteBatch *batch, MxiSpriteList *list, bool can_draw) {
    MxDevice *device = batch->resource.device;
    mxi_sprite_list_close(list, device);
    if (can_draw && list->count > 0) {
        const MxMatrix *m = &batch->style.transform;
        batch->style.mean_area = batch->total_area * fabsf(m->m11 * m->m22 - m->m12 * m->m21) / (float)list->count;
        MxiSpriteOrder *order = batch->sort_mode >= MX_SPRITE_SORT_MODE_TEXTURE ? &batch->order : NULL;
        can_draw = (!order || mxi_sprite_order_sort(order, list, batch->sort_mode)) &&
                   mxi_sprite_render(device, list, order, &batch->style);
    }
    if (!can_draw) batch->dropped_sprites = true;
    mxi_sprite_list_clear(list);
    batch->total_area = 0;
}

// Draws the one sprite that is in memory.
static void draw_immediately(MxSpriteBatch *batch) {
    MxiSpriteList *list = &batch->in_memory;
    if (needs_vertices(batch)) {
        flush(batch, list, true);
        return;
    }
    bool has_room = mxi_sprite_list_prepare(&batch->mapped, batch->resource.device, list->texture);
    if (has_room) *mxi_sprite_list_take(&batch->mapped) = list->memory[0];
    mxi_sprite_list_close(list, batch->resource.device);
    mxi_sprite_list_clear(list);
    flush(batch, &batch->mapped, has_room);
}

bool mx_sprite_batch_end(MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch) || !mxi_device_check_thread(batch->resource.device)) return false;
    if (!batch->list) return mx_error_misuse("a sprite batch must begin before it ends");
    flush(batch, batch->list, batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE || set_states(batch));
    batch->list = NULL;
    return !batch->dropped_sprites;
}

static inline bool is_ready(MxSpriteBatch *batch, MxTexture texture) {
    return batch && batch->list && mxi_sprite_list_try_prepare(batch->list, texture);
}

// Only this path reaches the driver, so only it checks the thread.
static bool prepare(MxSpriteBatch *batch, MxTexture texture) {
    if (!batch) return mx_error_misuse("cannot draw a sprite: the batch is NULL");
    if (!mxi_device_check_thread(batch->resource.device)) return false;
    bool prepared = batch->list ? mxi_sprite_list_prepare(batch->list, batch->resource.device, texture)
                                : mx_error_misuse("a sprite batch must begin before sprites are drawn");
    if (!prepared) batch->dropped_sprites = true;
    return prepared;
}

// The place for a sprite's record, or NULL.
static inline MxiSprite *add(MxSpriteBatch *batch, MxTexture texture) {
    return is_ready(batch, texture) || prepare(batch, texture) ? mxi_sprite_list_take(batch->list) : NULL;
}

static inline void added(MxSpriteBatch *batch, MxVec2 size, float depth) {
    batch->total_area += fabsf(size.x * size.y);
    if (batch->sort_mode == MX_SPRITE_SORT_MODE_DEFERRED) return;
    if (batch->list->keeps_depths) batch->list->depths[batch->list->count - 1] = depth;
    if (batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE) draw_immediately(batch);
}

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
    if (prepare(batch, texture)) mx_sprite_batch_draw_part(batch, texture, position, source, color);
}

static inline void draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                             MxColor color) {
    if (!is_ready(batch, texture)) {
        prepare_and_draw_part(batch, texture, position, source, color);
        return;
    }
    MxVec2 size = size_of(batch, source);
    MxiSpriteSource packed = pack(batch, source, 0);
    *mxi_sprite_list_take(batch->list) = (MxiSprite){position, size, {0, 0}, 0, 0, packed, color};
    added(batch, size, 0);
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
    if (prepare(batch, texture))
        mx_sprite_batch_draw_transformed(batch, texture, position, source, color, rotation, origin, scale, effects,
                                         layer_depth);
}

void mx_sprite_batch_draw_transformed(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                                      MxColor color, float rotation, MxVec2 origin, MxVec2 scale, unsigned effects,
                                      float layer_depth) {
    if (!is_ready(batch, texture)) {
        prepare_and_draw_transformed(batch, texture, position, source, color, rotation, origin, scale, effects,
                                     layer_depth);
        return;
    }
    MxVec2 size = mx_vec2_multiply(size_of(batch, source), scale);
    MxiSpriteSource packed = pack(batch, source, effects & FLIPS);
    *mxi_sprite_list_take(batch->list) =
        (MxiSprite){position, size, mx_vec2_multiply(origin, scale), rotation, layer_depth, packed, color};
    added(batch, size, layer_depth);
}

void mx_sprite_batch_draw_rect_transformed(MxSpriteBatch *batch, MxTexture texture, MxRect destination,
                                           const MxRect *source, MxColor color, float rotation, MxVec2 origin,
                                           unsigned effects, float layer_depth) {
    MxiSprite *place = add(batch, texture);
    if (!place) return;
    MxVec2 position = {(float)destination.x, (float)destination.y},
           size = {(float)destination.width, (float)destination.height};
    MxVec2 texels = size_of(batch, source);
    MxVec2 pivot = {texels.x != 0 ? origin.x * size.x / texels.x : 0, texels.y != 0 ? origin.y * size.y / texels.y : 0};
    *place = (MxiSprite){position, size, pivot, rotation, layer_depth, pack(batch, source, effects & FLIPS), color};
    added(batch, size, layer_depth);
}

void mx_sprite_batch_draw_rect(MxSpriteBatch *batch, MxTexture texture, MxRect destination, const MxRect *source,
                               MxColor color) {
    MxiSprite *place = add(batch, texture);
    if (!place) return;
    MxVec2 position = {(float)destination.x, (float)destination.y},
           size = {(float)destination.width, (float)destination.height};
    *place = (MxiSprite){position, size, {0, 0}, 0, 0, pack(batch, source, 0), color};
    added(batch, size, 0);
}

// `colors` has one colour, or one for each corner if `flags` has MXI_SPRITE_GRADIENT.
static inline void draw_triangle(MxSpriteBatch *batch, const MxVec2 corners[3], const MxColor *colors, unsigned flags,
                                 float layer_depth) {
    MxiSprite *place = add(batch, batch->resource.device->white_texture);
    if (!place) return;
    float twice_area =
        mx_vec2_cross(mx_vec2_subtract(corners[1], corners[0]), mx_vec2_subtract(corners[2], corners[0]));
    int second = twice_area >= 0 ? 1 : 2, third = 3 - second;
    MxiSpriteSource source = pack(batch, NULL, MXI_SPRITE_TRIANGLE | flags);
    if (flags & MXI_SPRITE_GRADIENT) {
        source.x_and_height_low = mx_color_packed_value(colors[second]);
        source.y_and_height_high = mx_color_packed_value(colors[third]);
    }
    *place = (MxiSprite){corners[0], corners[second], corners[third], 0, layer_depth, source, colors[0]};
    added(batch, mx_vec2(twice_area, 0.5f), layer_depth);
}

void mx_sprite_batch_draw_triangle(MxSpriteBatch *batch, MxVec2 a, MxVec2 b, MxVec2 c, MxColor color,
                                   float layer_depth) {
    if (MX_NOT_NULL(batch)) draw_triangle(batch, (MxVec2[]){a, b, c}, &color, 0, layer_depth);
}

void mx_sprite_batch_draw_gradient_triangle(MxSpriteBatch *batch, const MxVec2 corners[3], const MxColor colors[3],
                                            float layer_depth) {
    if (MX_NOT_NULL(batch)) draw_triangle(batch, corners, colors, MXI_SPRITE_GRADIENT, layer_depth);
}
