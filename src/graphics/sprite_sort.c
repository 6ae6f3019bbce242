// A radix sort, which is stable and takes time in proportion to the number of sprites.
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include "graphics/sprite.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 3,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    PREFETCH_DISTANCE = 40,
};

// A number that orders as the float does.
static uint32_t depth_key(float depth) {
    depth += 0.0f; // -0 becomes 0
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

static uint32_t digit(uint32_t key, int place) {
    return key >> place * DIGIT_BITS & (DIGIT_VALUES - 1);
}

// How many keys have each value of each digit.
typedef uint32_t Histogram[DIGIT_COUNT][DIGIT_VALUES];

static inline MxiSortItem count_item(Histogram histogram, uint32_t key, int index) {
    histogram[0][digit(key, 0)]++;
    histogram[1][digit(key, 1)]++;
    histogram[2][digit(key, 2)]++;
    return (MxiSortItem){key, (uint32_t)index};
}

// Returns whichever of the two arrays holds the result.
static const MxiSortItem *radix_sort(MxiSortItem *items, MxiSortItem *spare, uint32_t count, Histogram histogram) {
    for (int place = 0; place < DIGIT_COUNT; place++) {
        uint32_t *start = histogram[place];
        if (start[digit(items[0].key, place)] == count) continue;
        for (uint32_t value = 0, total = 0; value < DIGIT_VALUES; value++) {
            uint32_t share = start[value];
            start[value] = total;
            total += share;
        }
        for (uint32_t i = 0; i < count; i++) {
            MxiSortItem item = items[i];
            spare[start[digit(item.key, place)]++] = item;
        }
        MxiSortItem *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

static void find_textures(const MxiSpriteList *list, MxTexture *textures) {
    for (int group = 0; group < list->group_count; group++) {
        for (int run = list->groups[group].first_run; run < mxi_sprite_group_end(list, group); run++) {
            MxTexture texture = list->groups[group].sheets[list->runs[run].slot].texture;
            for (int i = list->runs[run].first, end = mxi_sprite_run_end(list, run); i < end; i++)
                textures[i] = texture;
        }
    }
}

static const MxiSortItem *find_order(MxiSpriteSorter *sorter, MxSpriteSortMode mode, const MxiSpriteList *from,
                                     int count) {
    MxiSortItem *items = sorter->items;
    if (mode < MX_SPRITE_SORT_MODE_TEXTURE || (mode == MX_SPRITE_SORT_MODE_TEXTURE && from->run_count == 1)) {
        for (int i = 0; i < count; i++) items[i] = (MxiSortItem){0, (uint32_t)i};
        return items;
    }
    Histogram histogram = {{0}};
    if (mode == MX_SPRITE_SORT_MODE_TEXTURE) {
        for (int i = 0; i < count; i++)
            items[i] = count_item(histogram, (uint32_t)mx_pool_index(sorter->textures[i].id), i);
    } else {
        uint32_t reversal = mode == MX_SPRITE_SORT_MODE_BACK_TO_FRONT ? UINT32_MAX : 0;
        const MxiSprite *sprites = from->memory;
        for (int i = 0; i < count; i++) items[i] = count_item(histogram, depth_key(sprites[i].depth) ^ reversal, i);
    }
    return radix_sort(items, sorter->spare, (uint32_t)count, histogram);
}

static inline const MxiSprite *fetch(const MxiSprite *sprites, const MxiSortItem *order, int index, int count) {
    if (index + PREFETCH_DISTANCE < count) {
        const MxiSprite *soon = &sprites[order[index + PREFETCH_DISTANCE].index];
        __builtin_prefetch(&soon->position);
        __builtin_prefetch(&soon->color);
    }
    return &sprites[order[index].index];
}

// The texture has slot 0 in both lists, so the records need no change.
static bool copy_of_one_texture(MxDevice *device, const MxiSpriteList *from, const MxiSortItem *order, int count,
                                MxiSpriteList *to) {
    const MxiSprite *sprites = from->memory;
    for (int i = 0; i < count;) {
        if (!mxi_sprite_list_prepare(to, device, from->texture)) return false;
        MxiSprite *place = to->next;
        for (int end = i + mx_clamp_int((int)(to->limit - place), 0, count - i); i < end; i++)
            *place++ = *fetch(sprites, order, i, count);
        to->next = place;
    }
    return true;
}

static bool copy_with_textures(MxDevice *device, const MxiSpriteList *from, const MxTexture *textures,
                               const MxiSortItem *order, int count, MxiSpriteList *to) {
    bool complete = true;
    for (int i = 0; i < count; i++) {
        MxiSprite sprite = *fetch(from->memory, order, i, count),
                  *place = mxi_sprite_list_add(to, device, textures[order[i].index]);
        complete &= place != NULL;
        if (!place) continue;
        sprite.source.width_and_flags &= ~(uint32_t)MXI_SPRITE_SLOT_MASK;
        sprite.source.width_and_flags |= to->sheet->whole.width_and_flags & MXI_SPRITE_SLOT_MASK;
        *place = sprite;
    }
    return complete;
}

bool mxi_sprite_sort(MxiSpriteSorter *sorter, MxDevice *device, MxSpriteSortMode mode, const MxiSpriteList *from,
                     MxiSpriteList *to) {
    int count = mxi_sprite_list_end(from);
    if (count == 0) return true;
    if (!MX_ARRAY_RESERVE(sorter->items, sorter->item_capacity, count) ||
        !MX_ARRAY_RESERVE(sorter->spare, sorter->spare_capacity, count) ||
        !MX_ARRAY_RESERVE(sorter->textures, sorter->texture_capacity, count))
        return false;
    if (from->run_count > 1) find_textures(from, sorter->textures);
    const MxiSortItem *order = find_order(sorter, mode, from, count);
    if (from->run_count == 1) return copy_of_one_texture(device, from, order, count, to);
    return copy_with_textures(device, from, sorter->textures, order, count, to);
}
