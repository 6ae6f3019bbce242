#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device.h"
#include "graphics/sprite.h"
#include "graphics/texture.h"

enum {
    MAX_SPRITES = 1 << 28,
    // A batch appends to the first chunk, after the batch before it, while this many sprites still fit there.
    MIN_ROOM_TO_APPEND = MXI_SPRITE_CHUNK / 4,
};

void mxi_sprite_list_close(MxiSpriteList *list, MxDevice *device) {
    if (!list->base) return;
    int end = mxi_sprite_list_end(list);
    if (!list->in_memory)
        mxi_gpu_buffer_unmap(device->gpu, &list->chunks[list->base_index / MXI_SPRITE_CHUNK],
                             (size_t)(end - list->base_index) * sizeof(MxiSprite));
    list->base_index = end;
    list->base = list->next = list->limit = NULL;
}

void mxi_sprite_list_clear(MxiSpriteList *list) {
    list->run_count = list->group_count = 0;
    list->texture = MX_NO_TEXTURE;
    if (list->in_memory || list->base_index > MXI_SPRITE_CHUNK - MIN_ROOM_TO_APPEND) list->base_index = 0;
}

void mxi_sprite_list_free(MxiSpriteList *list, MxDevice *device) {
    mxi_sprite_list_close(list, device);
    for (int i = 0; i < list->chunk_count; i++) mxi_gpu_buffer_destroy(device->gpu, &list->chunks[i]);
    mx_free(list->chunks);
    mx_free(list->memory);
    mx_free(list->runs);
    mx_free(list->groups);
}

static bool map_chunk(MxiSpriteList *list, MxDevice *device) {
    int chunk = list->base_index / MXI_SPRITE_CHUNK, used = list->base_index % MXI_SPRITE_CHUNK;
    if (chunk == list->chunk_count) {
        if (!MX_ARRAY_RESERVE(list->chunks, list->chunk_capacity, chunk + 1) ||
            !mxi_gpu_buffer_create(device->gpu, &list->chunks[chunk], MXI_GPU_BUFFER_RECORDS, NULL,
                                   MXI_SPRITE_CHUNK * sizeof(MxiSprite)))
            return false;
        list->chunk_count++;
    }
    size_t room = (size_t)(MXI_SPRITE_CHUNK - used);
    list->base = list->next = mxi_gpu_buffer_map(
        device->gpu, &list->chunks[chunk], (size_t)used * sizeof(MxiSprite), room * sizeof(MxiSprite),
        used == 0 ? MX_SET_DATA_OPTIONS_DISCARD : MX_SET_DATA_OPTIONS_NO_OVERWRITE);
    if (list->base) list->limit = list->base + room;
    return list->base != NULL;
}

// A full list grows and draws nothing yet, so that what is drawn or set before the batch ends still comes first.
static bool grow(MxiSpriteList *list, MxDevice *device) {
    mxi_sprite_list_close(list, device);
    if (list->base_index >= MAX_SPRITES) return mx_error_misuse("a batch holds at most %d sprites", MAX_SPRITES);
    if (!list->in_memory) return map_chunk(list, device);
    if (!MX_ARRAY_RESERVE(list->memory, list->memory_capacity, list->base_index + 1)) return false;
    list->base = list->next = list->memory + list->base_index;
    list->limit = list->memory + list->memory_capacity;
    return true;
}

// Gives a texture a slot in the last group, or in a new one if that is full. -1 on failure.
static int add_sheet(MxiSpriteList *list, MxDevice *device, MxTexture handle) {
    const MxiTexture *texture = mxi_resource_use(&MXI_TEXTURE, handle.id, device);
    if (!texture) return -1;
    if (texture->image.kind != MX_TEXTURE_KIND_2D) {
        mx_error_misuse("a sprite needs a 2D texture, which %s is not", mxi_resource_label(&texture->resource));
        return -1;
    }
    if (list->group_count == 0 || list->groups[list->group_count - 1].sheet_count == MXI_SPRITE_SLOTS) {
        if (!MX_ARRAY_RESERVE(list->groups, list->group_capacity, list->group_count + 1)) return -1;
        list->groups[list->group_count].first_run = list->run_count;
        list->groups[list->group_count].sheet_count = 0;
        list->sheets = list->groups[list->group_count++].sheets;
        // A free slot must match no handle, not even the null one.
        for (int slot = 0; slot < MXI_SPRITE_SLOTS; slot++) list->sheets[slot].texture.id = UINT64_MAX;
    }
    MxiSpriteGroup *group = &list->groups[list->group_count - 1];
    MxRect whole = {0, 0, texture->image.width, texture->image.height};
    group->sheets[group->sheet_count] =
        (MxiSpriteSheet){handle,
                         {(float)whole.width, (float)whole.height},
                         mxi_sprite_pack_source(whole, (uint32_t)group->sheet_count << MXI_SPRITE_SLOT_SHIFT)};
    return group->sheet_count++;
}

static int find_sheet(const MxiSpriteList *list, MxTexture texture) {
    if (list->group_count == 0) return -1;
    const MxiSpriteGroup *group = &list->groups[list->group_count - 1];
    for (int slot = 0; slot < group->sheet_count; slot++)
        if (group->sheets[slot].texture.id == texture.id) return slot;
    return -1;
}

static bool start_run(MxiSpriteList *list, MxDevice *device, MxTexture texture) {
    if (!MX_ARRAY_RESERVE(list->runs, list->run_capacity, list->run_count + 1)) return false;
    int slot = find_sheet(list, texture);
    if (slot < 0) slot = add_sheet(list, device, texture);
    if (slot < 0) return false;
    list->slot_hints[texture.id % MXI_SPRITE_HINTS] = (uint8_t)slot;
    mxi_sprite_list_start_run(list, slot);
    return true;
}

bool mxi_sprite_list_prepare(MxiSpriteList *list, MxDevice *device, MxTexture texture) {
    if (list->next == list->limit && !grow(list, device)) return false;
    if ((list->run_count > 0 && texture.id == list->texture.id) || start_run(list, device, texture)) return true;
    mxi_sprite_list_close(list, device); // a list that has room must also have a run
    return false;
}
