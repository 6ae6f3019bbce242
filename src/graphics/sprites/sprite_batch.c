// A batch's life, and its Begin and End.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/effects/effect.h"
#include "graphics/sprites/sprite_batch.h"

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
    batch->style.has_shapes = false;
    mxi_sprite_list_clear(list);
    batch->total_area = 0;
}

void mxi_sprite_batch_draw_immediately(MxSpriteBatch *batch) {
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

// Only this path reaches the driver, so only it checks the thread.
bool mxi_sprite_batch_prepare(MxSpriteBatch *batch, MxTexture texture) {
    if (!batch) return mx_error_misuse("cannot draw a sprite: the batch is NULL");
    if (!mxi_device_check_thread(batch->resource.device)) return false;
    bool prepared = batch->list ? mxi_sprite_list_prepare(batch->list, batch->resource.device, texture)
                                : mx_error_misuse("a sprite batch must begin before sprites are drawn");
    if (!prepared) batch->dropped_sprites = true;
    return prepared;
}
