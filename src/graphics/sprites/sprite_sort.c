// A radix sort, which is stable and takes time in proportion to the number of sprites.
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include "graphics/sprites/sprite.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_COUNT = 3,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    COARSE_DIGIT_COUNT = 2,
    LARGEST_COARSE_KEY = (1 << COARSE_DIGIT_COUNT * DIGIT_BITS) - 1,
    PREFETCH_ITEMS = 8, // a cache line: a pass writes to more places at once than the CPU can foresee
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

static inline MxiSortItem count_item(Histogram histogram, int digit_count, uint32_t key, int index) {
    for (int place = 0; place < digit_count; place++) histogram[place][digit(key, place)]++;
    return (MxiSortItem){key, (uint32_t)index};
}

// Returns whichever of the two arrays holds the result.
static MxiSortItem *radix_sort(MxiSortItem *items, MxiSortItem *spare, uint32_t count, Histogram histogram,
                               int digit_count) {
    for (int place = 0; place < digit_count; place++) {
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
#ifdef __GNUC__
            __builtin_prefetch(to + PREFETCH_ITEMS, 1);
#endif
        }
        MxiSortItem *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

// Orders by exact depth the sprites whose coarse keys are equal. Gives up, with false, if that is much work.
static bool settle_ties(MxiSortItem *items, int count, const float *depths, uint32_t reversal) {
    int moves_left = count;
    for (int i = 1; i < count && moves_left >= 0; i++) {
        if (items[i].key != items[i - 1].key) continue;
        MxiSortItem item = items[i];
        uint32_t exact = depth_key(depths[item.index]) ^ reversal;
        int to = i;
        for (; to > 0 && items[to - 1].key == item.key && (depth_key(depths[items[to - 1].index]) ^ reversal) > exact;
             to--)
            items[to] = items[to - 1];
        items[to] = item;
        moves_left -= i - to;
    }
    return moves_left >= 0;
}

// Depths that are spread from 0 to 1 are nearly all told apart by two digits, which saves the third pass.
static const MxiSortItem *sort_by_depth(MxiSpriteOrder *order, const float *depths, int count, uint32_t reversal) {
    MxiSortItem *items = order->items;
    Histogram histogram = {{0}};
    for (int i = 0; i < count; i++) {
        float depth = depths[i] > 0 ? depths[i] : 0;
        uint32_t key = (uint32_t)(int)((depth < 1 ? depth : 1) * LARGEST_COARSE_KEY);
        items[i] = count_item(histogram, COARSE_DIGIT_COUNT, (key ^ reversal) & LARGEST_COARSE_KEY, i);
    }
    MxiSortItem *sorted = radix_sort(items, order->spare, (uint32_t)count, histogram, COARSE_DIGIT_COUNT);
    if (settle_ties(sorted, count, depths, reversal)) return sorted;
    memset(histogram, 0, sizeof histogram);
    for (int i = 0; i < count; i++) items[i] = count_item(histogram, DIGIT_COUNT, depth_key(depths[i]) ^ reversal, i);
    return radix_sort(items, order->spare, (uint32_t)count, histogram, DIGIT_COUNT);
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

static const MxiSortItem *sort_by_texture(MxiSpriteOrder *order, const MxiSpriteRuns *runs) {
    Histogram histogram = {{0}};
    for (int i = 0; i < runs->sprite_count; i++)
        order->items[i] = count_item(histogram, DIGIT_COUNT,
                                     (uint32_t)mx_pool_index(sheet_at(runs, order->sheets[i])->texture.id), i);
    return radix_sort(order->items, order->spare, (uint32_t)runs->sprite_count, histogram, DIGIT_COUNT);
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
    if (mode == MX_SPRITE_SORT_MODE_TEXTURE)
        order->sorted = sort_by_texture(order, &list->textures);
    else
        order->sorted =
            sort_by_depth(order, list->depths, count, mode == MX_SPRITE_SORT_MODE_BACK_TO_FRONT ? UINT32_MAX : 0);
    return find_sorted_runs(order, &list->textures);
}

void mxi_sprite_order_free(MxiSpriteOrder *order) {
    mxi_sprite_runs_free(&order->textures);
    mx_free(order->items);
    mx_free(order->spare);
    mx_free(order->sheets);
}
