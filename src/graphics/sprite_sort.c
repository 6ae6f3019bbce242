// A radix sort, which is stable and takes time in proportion to the number of sprites.
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include "graphics/sprite.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 3,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    PREFETCH_ITEMS = 8, // a cache line: a pass writes to more places at once than the processor can foresee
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
            MxiSortItem *to = &spare[start[digit(item.key, place)]++];
            *to = item;
            __builtin_prefetch(to + PREFETCH_ITEMS, 1);
        }
        MxiSortItem *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

static void find_sheets(const MxiSpriteRuns *runs, int *sheets) {
    for (int group = 0; group < runs->group_count; group++)
        for (int run = runs->groups[group].first_run; run < mxi_sprite_group_end(runs, group); run++)
            for (int i = runs->runs[run].first, end = mxi_sprite_run_end(runs, run); i < end; i++)
                sheets[i] = group * MXI_SPRITE_SLOTS + runs->runs[run].slot;
}

static const MxiSpriteSheet *sheet_at(const MxiSpriteRuns *runs, int number) {
    return &runs->groups[number / MXI_SPRITE_SLOTS].sheets[number % MXI_SPRITE_SLOTS];
}

// A record names its slot, so a texture keeps the one that it had, and a new group starts when another holds it.
static bool add_run(MxiSpriteRuns *runs, int first, int slot, const MxiSpriteSheet *sheet) {
    MxiSpriteGroup *group = runs->group_count > 0 ? &runs->groups[runs->group_count - 1] : NULL;
    if (!group ||
        (group->sheets[slot].texture.id != sheet->texture.id && group->sheets[slot].texture.id != MXI_SPRITE_FREE_SLOT))
        group = mxi_sprite_runs_add_group(runs);
    if (!group || (runs->run_count == runs->run_capacity &&
                   !MX_ARRAY_RESERVE(runs->runs, runs->run_capacity, runs->run_count + 1)))
        return false;
    group->sheets[slot] = *sheet;
    runs->runs[runs->run_count++] = (MxiSpriteRun){first, slot};
    return true;
}

static bool find_sorted_runs(MxiSpriteOrder *order, const MxiSpriteRuns *given) {
    MxiSpriteRuns *runs = &order->textures;
    runs->run_count = runs->group_count = 0;
    runs->sprite_count = given->sprite_count;
    if (given->run_count == 1) return add_run(runs, 0, 0, sheet_at(given, 0));
    for (int i = 0, last = -1; i < given->sprite_count; i++) {
        int number = order->sheets[order->sorted[i].index];
        if (number != last && !add_run(runs, i, number % MXI_SPRITE_SLOTS, sheet_at(given, number))) return false;
        last = number;
    }
    return true;
}

bool mxi_sprite_order_sort(MxiSpriteOrder *order, const MxiSpriteList *list, MxSpriteSortMode mode) {
    int count = list->count;
    if (!MX_ARRAY_RESERVE(order->items, order->item_capacity, count + PREFETCH_ITEMS) ||
        !MX_ARRAY_RESERVE(order->spare, order->spare_capacity, count + PREFETCH_ITEMS) ||
        !MX_ARRAY_RESERVE(order->sheets, order->sheet_capacity, count))
        return false;
    if (list->textures.run_count > 1 || mode == MX_SPRITE_SORT_MODE_TEXTURE)
        find_sheets(&list->textures, order->sheets);
    Histogram histogram = {{0}};
    MxiSortItem *items = order->items;
    if (mode == MX_SPRITE_SORT_MODE_TEXTURE) {
        for (int i = 0; i < count; i++)
            items[i] = count_item(histogram,
                                  (uint32_t)mx_pool_index(sheet_at(&list->textures, order->sheets[i])->texture.id), i);
    } else {
        uint32_t reversal = mode == MX_SPRITE_SORT_MODE_BACK_TO_FRONT ? UINT32_MAX : 0;
        const float *depths = list->depths;
        for (int i = 0; i < count; i++) items[i] = count_item(histogram, depth_key(depths[i]) ^ reversal, i);
    }
    order->sorted = radix_sort(items, order->spare, (uint32_t)count, histogram);
    return find_sorted_runs(order, &list->textures);
}

void mxi_sprite_order_free(MxiSpriteOrder *order) {
    mxi_sprite_runs_free(&order->textures);
    mx_free(order->items);
    mx_free(order->spare);
    mx_free(order->sheets);
}
