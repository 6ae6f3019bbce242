// A batch's life, and its Begin and End.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/effects/effect.h"
#include "graphics/sprites/sprite_batch.h"

enum {
    MEASURING_PERIOD = 7 // sprites; a prime, so as not to keep step with a pattern of them
};

static void release(void *resource) {
    MxSpriteBatch *batch = resource;
    mxi_sprite_list_free(&batch->list, batch->resource.device);
    mxi_sprite_order_free(&batch->order);
}

static const MxiResourceType SPRITE_BATCH = {"sprite batch", sizeof(MxSpriteBatch), release};

MxSpriteBatch *mx_sprite_batch_create(MxDevice *device) {
    return mxi_resource_create(&SPRITE_BATCH, device);
}

void mx_sprite_batch_destroy(MxSpriteBatch *batch) {
    mxi_resource_destroy(batch);
}

MxDevice *mx_sprite_batch_device(const MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch)) return NULL;
    return batch->resource.device;
}

MxSpriteBatchDesc mx_sprite_batch_desc(const MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch) || !batch->has_begun) return (MxSpriteBatchDesc){0};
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
    if (batch->has_begun) return mx_error_misuse("a sprite batch cannot begin again until it has ended");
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
    batch->list.in_memory = desc->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE || needs_vertices(batch);
    batch->list.keeps_depths = desc->sort_mode >= MX_SPRITE_SORT_MODE_BACK_TO_FRONT;
    batch->has_begun = true;
    return true;
}

static void flush(MxSpriteBatch *batch, bool can_draw) {
    MxiSpriteList *list = &batch->list;
    MxDevice *device = batch->resource.device;
    mxi_sprite_list_close(list, device);
    if (can_draw && list->count > 0) {
        const MxMatrix *m = &batch->style.transform;
        batch->style.mean_area =
            batch->total_area * fabsf(m->m11 * m->m22 - m->m12 * m->m21) / (float)mx_max_int(batch->measured_count, 1);
        MxiSpriteOrder *order = batch->sort_mode >= MX_SPRITE_SORT_MODE_TEXTURE ? &batch->order : NULL;
        can_draw = (!order || mxi_sprite_order_sort(order, list, batch->sort_mode)) &&
                   mxi_sprite_render(device, list, order, &batch->style);
    }
    if (!can_draw) batch->dropped_sprites = true;
    batch->style.has_shapes = false;
    mxi_sprite_list_clear(list, device);
    batch->total_area = 0;
    batch->measured_count = 0;
}

// Draws the one sprite that is in memory.
static void draw_immediately(MxSpriteBatch *batch) {
    MxiSpriteList *list = &batch->list;
    if (needs_vertices(batch)) {
        flush(batch, true);
        return;
    }
    mxi_sprite_list_close(list, batch->resource.device);
    mxi_sprite_list_clear(list, batch->resource.device);
    list->in_memory = false;
    bool has_room = mxi_sprite_list_prepare(list, batch->resource.device, list->texture);
    if (has_room) *list->next++ = list->memory[0];
    flush(batch, has_room);
    list->in_memory = true;
}

void mxi_sprite_batch_catch_up(MxSpriteBatch *batch, float area) {
    MxiSpriteList *list = &batch->list;
    if (batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE) {
        draw_immediately(batch);
    } else if (batch->resource.device->capabilities->adapter.is_software) {
        int length = mxi_sprite_list_length(list);
        batch->total_area += fabsf(area) * (float)(length - batch->measured_count);
        batch->measured_count = length;
        list->quick_limit = list->next + mx_min_int((int)(list->limit - list->next), MEASURING_PERIOD - 1);
    } else {
        list->quick_limit = list->limit;
    }
}

bool mx_sprite_batch_end(MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(batch) || !mxi_device_check_thread(batch->resource.device)) return false;
    if (!batch->has_begun) return mx_error_misuse("a sprite batch must begin before it ends");
    flush(batch, batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE || set_states(batch));
    batch->has_begun = false;
    return !batch->dropped_sprites;
}

// Only this path reaches the driver, so only it checks the thread.
bool mxi_sprite_batch_prepare(MxSpriteBatch *batch, MxTexture texture) {
    if (!batch) return mx_error_misuse("cannot draw a sprite: the batch is NULL");
    if (!mxi_device_check_thread(batch->resource.device)) return false;
    bool prepared = batch->has_begun ? mxi_sprite_list_prepare(&batch->list, batch->resource.device, texture)
                                     : mx_error_misuse("a sprite batch must begin before sprites are drawn");
    if (!prepared) batch->dropped_sprites = true;
    return prepared;
}
