#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/resources/texture.h"
#include "graphics/sprites/sprite.h"

enum {
    FIRST_CAPACITY = 16384,
    MAX_CAPACITY = 1 << 25,
    // A batch follows the one before it in the buffer, up to this place; past it, the buffer is discarded.
    LAST_START = FIRST_CAPACITY * 3 / 4,
};

MxiSpriteGroup *mxi_sprite_runs_add_group(MxiSpriteRuns *runs) {
    if (!MX_ARRAY_RESERVE(runs->groups, runs->group_capacity, runs->group_count + 1)) return NULL;
    MxiSpriteGroup *group = &runs->groups[runs->group_count++];
    group->first_run = runs->run_count;
    for (int slot = 0; slot < MXI_SPRITE_SLOTS; slot++) group->sheets[slot].texture.id = MXI_SPRITE_FREE_SLOT;
    return group;
}

void mxi_sprite_runs_free(MxiSpriteRuns *runs) {
    mx_free(runs->runs);
    mx_free(runs->groups);
}

void mxi_sprite_list_close(MxiSpriteList *list, MxDevice *device) {
    if (list->next) {
        int written = (int)(list->next - list->opened_at);
        if (!list->in_memory) mxi_gpu_buffer_unmap(device->gpu, list->buffer, (size_t)written * sizeof(MxiSprite));
        list->count += written;
    }
    list->next = list->limit = list->quick_limit = list->opened_at = NULL;
    list->textures.sprite_count = list->count;
}

void mxi_sprite_list_clear(MxiSpriteList *list, MxDevice *device) {
    if (!list->in_memory) list->start += list->count;
    if (list->start > LAST_START) {
        mxi_gpu_release_records(device->gpu, list->buffer);
        list->start = 0;
    }
    list->count = list->textures.run_count = list->textures.group_count = 0;
}

void mxi_sprite_list_free(MxiSpriteList *list, MxDevice *device) {
    mxi_sprite_list_close(list, device);
    mxi_gpu_buffer_destroy(device->gpu, list->buffer);
    mxi_sprite_runs_free(&list->textures);
    mx_free(list->memory);
    mx_free(list->depths);
}

static bool enlarge_buffer(MxiSpriteList *list, MxiGpu *gpu) {
    const MxiGpuCapabilities *capabilities = mxi_gpu_capabilities(gpu);
    int capacity = list->buffer ? 2 * list->buffer_capacity : FIRST_CAPACITY;
    MxiGpuBufferDesc desc = {MXI_GPU_RECORDS, (size_t)capacity * sizeof(MxiSprite), NULL, true};
    if (desc.size > capabilities->max_records_size)
        return mx_error_set("the %s driver cannot give a shader %zu bytes of sprites; end the batch sooner",
                            capabilities->api_name, desc.size);
    MxiGpuBuffer *larger = mxi_gpu_buffer_create(gpu, &desc);
    if (!larger) return false;
    if (list->buffer) mxi_gpu_copy_records(gpu, list->buffer, larger);
    mxi_gpu_buffer_destroy(gpu, list->buffer);
    list->buffer = larger;
    list->buffer_capacity = capacity;
    return true;
}

// Returns the room that there is, in sprites; 0 on failure.
static int map_buffer(MxiSpriteList *list, MxiGpu *gpu) {
    int used = list->start + list->count;
    if (used == list->buffer_capacity && !enlarge_buffer(list, gpu)) return 0;
    int room = list->buffer_capacity - used;
    list->next =
        mxi_gpu_buffer_map(gpu, list->buffer, (size_t)used * sizeof(MxiSprite), (size_t)room * sizeof(MxiSprite),
                           used == 0 ? MX_SET_DATA_OPTIONS_DISCARD : MX_SET_DATA_OPTIONS_NO_OVERWRITE);
    return list->next ? room : 0;
}

static int reserve_memory(MxiSpriteList *list) {
    if (!MX_ARRAY_RESERVE(list->memory, list->memory_capacity, list->count + 1)) return 0;
    list->next = list->memory + list->count;
    return list->memory_capacity - list->count;
}

// A full list grows and draws nothing yet, so that what is drawn or set before the batch ends still comes first.
static bool open_room(MxiSpriteList *list, MxDevice *device) {
    mxi_sprite_list_close(list, device);
    if (list->start + list->count >= MAX_CAPACITY)
        return mx_error_misuse("a batch holds at most %d sprites", MAX_CAPACITY - LAST_START);
    if (list->keeps_depths && !MX_ARRAY_RESERVE(list->depths, list->depth_capacity, list->count + FIRST_CAPACITY))
        return false;
    int room = list->in_memory ? reserve_memory(list) : map_buffer(list, device->gpu);
    if (room == 0) return false;
    list->opened_at = list->next;
    list->next_depth = list->keeps_depths ? list->depths + list->count : NULL;
    list->limit = list->next + (list->keeps_depths ? mx_clamp_int(room, 0, list->depth_capacity - list->count) : room);
    return true;
}

// The slot of the last group that has this id, or -1.
static int find_slot(const MxiSpriteList *list, uint64_t id) {
    for (int slot = 0; list->textures.group_count > 0 && slot < MXI_SPRITE_SLOTS; slot++)
        if (list->sheets[slot].texture.id == id) return slot;
    return -1;
}

// Gives a texture a slot in the last group, or in a new one if that is full. -1 on failure.
static int add_sheet(MxiSpriteList *list, MxDevice *device, MxTexture handle) {
    const MxiTexture *texture = mxi_resource_use(&MXI_TEXTURE, handle.id, device);
    if (!texture) return -1;
    if (texture->image.desc.kind != MX_TEXTURE_KIND_2D) {
        mx_error_misuse("a sprite needs a 2D texture, which %s is not", mxi_resource_label(&texture->resource));
        return -1;
    }
    int slot = find_slot(list, MXI_SPRITE_FREE_SLOT);
    if (slot < 0) {
        MxiSpriteGroup *group = mxi_sprite_runs_add_group(&list->textures);
        if (!group) return -1;
        list->sheets = group->sheets;
        slot = 0;
    }
    MxRect whole = {0, 0, texture->image.desc.width, texture->image.desc.height};
    list->sheets[slot] = (MxiSpriteSheet){handle,
                                          {(float)whole.width, (float)whole.height},
                                          mxi_sprite_pack_source(whole, (uint32_t)slot << MXI_SPRITE_SLOT_SHIFT),
                                          0};
    return slot;
}

static bool start_run(MxiSpriteList *list, MxDevice *device, MxTexture texture) {
    if (!MX_ARRAY_RESERVE(list->textures.runs, list->textures.run_capacity, list->textures.run_count + 1)) return false;
    int slot = find_slot(list, texture.id);
    if (slot < 0) slot = add_sheet(list, device, texture);
    if (slot < 0) return false;
    list->slot_hints[texture.id % MXI_SPRITE_HINTS] = (uint8_t)slot;
    mxi_sprite_list_start_run(list, slot);
    return true;
}

bool mxi_sprite_list_prepare(MxiSpriteList *list, MxDevice *device, MxTexture texture) {
    if (list->next == list->limit && !open_room(list, device)) return false;
    if ((list->textures.run_count > 0 && texture.id == list->texture.id) || start_run(list, device, texture))
        return true;
    mxi_sprite_list_close(list, device); // a list that has room must also have a run
    return false;
}
