// Radix sorts, which are stable and take time in proportion to the number of sprites.
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include "graphics/sprites/sprite.h"

#include <float.h>
#include <string.h>

enum {
    MAX_DIGIT_BITS = 11,
    MAX_DIGIT_VALUES = 1 << MAX_DIGIT_BITS,
    SPARSENESS_BITS = 5, // there are 32 coarse keys to a sprite, so that few sprites share one
    MOST_BY_INSERTION = 16,
    LANES = 8, // values that a loop takes side by side, so that the compiler can use vectors
};

#define GOLDEN_RATIO 0x9E3779B1u // of 2^32, for Fibonacci hashing

static int bit_length(uint32_t value) {
    int length = 0;
    for (; value; value >>= 1) length++;
    return length;
}

// Turns how many items have each value of a digit into where the first of them goes.
static void find_starts(uint32_t *counts, int digit_bits) {
    for (uint32_t value = 0, total = 0; value < 1u << digit_bits; value++) {
        uint32_t share = counts[value];
        counts[value] = total;
        total += share;
    }
}

static void insertion_sort(uint32_t *sprites, int count, const uint32_t *keys) {
    for (int i = 1; i < count; i++) {
        uint32_t sprite = sprites[i];
        int to = i;
        for (; to > 0 && keys[sprites[to - 1]] > keys[sprite]; to--) sprites[to] = sprites[to - 1];
        sprites[to] = sprite;
    }
}

// Orders sprite numbers by their keys, of which it looks only at the bits that vary.
static void sort_by_keys(uint32_t *sprites, int count, const uint32_t *keys, uint32_t varying, uint32_t *spare) {
    if (count <= MOST_BY_INSERTION) {
        insertion_sort(sprites, count, keys);
        return;
    }
    int bits = mx_min_int(bit_length((uint32_t)count), MAX_DIGIT_BITS), length = bit_length(varying);
    uint32_t starts[MAX_DIGIT_VALUES], mask = (1u << bits) - 1;
    for (int shift = 0; shift < length; shift += bits) {
        while (!(varying >> shift & 1)) shift++;
        memset(starts, 0, sizeof *starts << bits);
        for (int i = 0; i < count; i++) starts[keys[sprites[i]] >> shift & mask]++;
        find_starts(starts, bits);
        for (int i = 0; i < count; i++) spare[starts[keys[sprites[i]] >> shift & mask]++] = sprites[i];
        memcpy(sprites, spare, (size_t)count * sizeof *sprites);
    }
}

// A number that orders as the float does.
static uint32_t exact_key(float depth) {
    depth += 0.0f; // -0 becomes 0
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

// One sort by depth. Two passes order the sprites by a coarse key of two digits, which tells nearly all of them apart.
// An item is a sprite's number, shifted up to make room for one digit.
typedef struct DepthSort {
    MxiSpriteOrder *order;
    const float *depths;
    int count, digit_bits;
    uint32_t reversal; // all ones for the greatest depth first
} DepthSort;

// The least and the greatest depth, in x and y.
static MxVec2 find_range(const float *depths, int count) {
    float least[LANES], most[LANES];
    for (int lane = 0; lane < LANES; lane++) least[lane] = FLT_MAX, most[lane] = -FLT_MAX;
    int i = 0;
    for (; i + LANES <= count; i += LANES)
        for (int lane = 0; lane < LANES; lane++) {
            least[lane] = least[lane] < depths[i + lane] ? least[lane] : depths[i + lane];
            most[lane] = most[lane] > depths[i + lane] ? most[lane] : depths[i + lane];
        }
    MxVec2 range = {FLT_MAX, -FLT_MAX};
    for (; i < count; i++) range = mx_vec2(mx_min(range.x, depths[i]), mx_max(range.y, depths[i]));
    for (int lane = 0; lane < LANES; lane++) range = mx_vec2(mx_min(range.x, least[lane]), mx_max(range.y, most[lane]));
    return range;
}

// Any range gives keys that are in the order of their depths, even one that is not finite.
static void make_coarse_keys(const DepthSort *sort, uint32_t *restrict keys) {
    uint32_t largest = (1u << 2 * sort->digit_bits) - 1, reversal = sort->reversal & largest;
    MxVec2 range = find_range(sort->depths, sort->count);
    float top = (float)largest, scale = range.y > range.x ? top / (range.y - range.x) : 0;
    for (int i = 0, count = sort->count; i < count; i++) {
        float key = (sort->depths[i] - range.x) * scale;
        key = key > 0 ? key : 0;
        keys[i] = (uint32_t)(int)(key < top ? key : top) ^ reversal;
    }
}

// Leaves the items in `order->sprites`, each with a hash of its key for a digit.
static void sort_coarsely(const DepthSort *sort) {
    int bits = sort->digit_bits;
    uint32_t *keys = sort->order->sprites, *halfway = sort->order->spare, *sorted = keys;
    uint32_t low[MAX_DIGIT_VALUES], high[MAX_DIGIT_VALUES], mask = (1u << bits) - 1, count = (uint32_t)sort->count;
    make_coarse_keys(sort, keys);
    memset(low, 0, sizeof *low << bits);
    memset(high, 0, sizeof *high << bits);
    for (uint32_t i = 0; i < count; i++) low[keys[i] & mask]++, high[keys[i] >> bits]++;
    memset(halfway, 0, count * sizeof *halfway); // fetches it into the cache faster than scattered writes would
    find_starts(low, bits);
    find_starts(high, bits);
    for (uint32_t i = 0; i < count; i++) halfway[low[keys[i] & mask]++] = i << bits | keys[i] >> bits;
    for (uint32_t digit = 0, i = 0; digit <= mask; digit++) {
        uint32_t hash = digit * GOLDEN_RATIO >> (32 - bits);
        for (uint32_t end = low[digit]; i < end; i++) sorted[high[halfway[i] & mask]++] = halfway[i] ^ hash;
    }
}

// Orders by exact depth some sprites that the coarse key may not have told apart. They are usually two, or all equal.
static void settle_tie(const DepthSort *sort, uint32_t *sprites, int count) {
    const float *depths = sort->depths;
    uint32_t first = exact_key(depths[sprites[0]]), varying = 0, *keys = sort->order->keys;
    if (count == 2) {
        uint32_t pair[] = {sprites[0], sprites[1]};
        bool swaps = (first ^ sort->reversal) > (exact_key(depths[pair[1]]) ^ sort->reversal);
        sprites[0] = pair[swaps];
        sprites[1] = pair[!swaps];
        return;
    }
    for (int i = 1; i < count; i++) varying |= exact_key(depths[sprites[i]]) ^ first;
    if (!varying) return;
    for (int i = 0; i < count; i++) keys[sprites[i]] = exact_key(depths[sprites[i]]) ^ sort->reversal;
    sort_by_keys(sprites, count, keys, varying, sort->order->spare);
}

// Turns the items into sprite numbers. Neighbours with the same coarse key have the same digit, as few others do.
static void settle_ties(const DepthSort *sort) {
    int bits = sort->digit_bits;
    uint32_t *restrict items = sort->order->sprites, mask = (1u << bits) - 1;
    uint8_t *restrict ties = sort->order->ties; // 1 for each item that ties with the next
    size_t count = (size_t)sort->count;
    items[count] = ~items[count - 1];
    for (size_t i = 0; i < count; i++) {
        ties[i] = !((items[i] ^ items[i + 1]) & mask);
        items[i] >>= bits;
    }
    for (const uint8_t *first, *last = ties; (first = memchr(last, 1, count - (size_t)(last - ties)));) {
        last = first[1] ? memchr(first, 0, count - (size_t)(first - ties)) : first + 1; // the last item has no tie
        settle_tie(sort, &items[first - ties], (int)(last - first) + 1);
    }
}

static void sort_by_depth(MxiSpriteOrder *order, const float *depths, int count, uint32_t reversal) {
    int number_bits = bit_length((uint32_t)count);
    int bits = mx_min_int(mx_min_int((number_bits + SPARSENESS_BITS) / 2, MAX_DIGIT_BITS), 32 - number_bits);
    DepthSort sort = {order, depths, count, bits, reversal};
    sort_coarsely(&sort);
    settle_ties(&sort);
}

static void find_sheets(const MxiSpriteRuns *runs, int *restrict sheets) {
    for (int group = 0; group < runs->group_count; group++)
        for (int run = runs->groups[group].first_run; run < mxi_sprite_group_end(runs, group); run++)
            for (int i = runs->runs[run].first, end = mxi_sprite_run_end(runs, run); i < end; i++)
                sheets[i] = group * MXI_SPRITE_SLOTS + runs->runs[run].slot;
}

static const MxiSpriteSheet *sheet_at(const MxiSpriteRuns *runs, int number) {
    return &runs->groups[number / MXI_SPRITE_SLOTS].sheets[number % MXI_SPRITE_SLOTS];
}

static void sort_by_texture(MxiSpriteOrder *order, const MxiSpriteRuns *runs) {
    uint32_t varying = 0;
    for (int i = 0; i < runs->sprite_count; i++) {
        order->sprites[i] = (uint32_t)i;
        order->keys[i] = (uint32_t)mx_pool_index(sheet_at(runs, order->sheets[i])->texture.id);
        varying |= order->keys[i] ^ order->keys[0];
    }
    sort_by_keys(order->sprites, runs->sprite_count, order->keys, varying, order->spare);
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

// With one group no slot is contested, and the runs are found without a branch that the CPU would have to guess.
static bool find_runs_in_one_group(MxiSpriteOrder *order, const MxiSpriteRuns *given) {
    MxiSpriteRuns *runs = &order->textures;
    MxiSpriteGroup *group = mxi_sprite_runs_add_group(runs);
    if (!group || !MX_ARRAY_RESERVE(runs->runs, runs->run_capacity, given->sprite_count)) return false;
    *group = given->groups[0];
    MxiSpriteRun *next = runs->runs;
    for (int i = 0, last = -1, count = given->sprite_count; i < count; i++) {
        int slot = order->sheets[order->sprites[i]];
        *next = (MxiSpriteRun){i, slot};
        next += slot != last;
        last = slot;
    }
    runs->run_count = (int)(next - runs->runs);
    return true;
}

static bool find_sorted_runs(MxiSpriteOrder *order, const MxiSpriteRuns *given) {
    MxiSpriteRuns *runs = &order->textures;
    runs->run_count = runs->group_count = 0;
    runs->sprite_count = given->sprite_count;
    if (given->run_count == 1) return add_run(runs, 0, 0, sheet_at(given, 0));
    if (given->group_count == 1) return find_runs_in_one_group(order, given);
    for (int i = 0, last = -1; i < given->sprite_count; i++) {
        int number = order->sheets[order->sprites[i]];
        if (number != last && !add_run(runs, i, number % MXI_SPRITE_SLOTS, sheet_at(given, number))) return false;
        last = number;
    }
    return true;
}

bool mxi_sprite_order_sort(MxiSpriteOrder *order, const MxiSpriteList *list, MxSpriteSortMode mode) {
    int count = list->count;
    if (!MX_ARRAY_RESERVE(order->sprites, order->sprite_capacity, count + 1) ||
        !MX_ARRAY_RESERVE(order->spare, order->spare_capacity, count) ||
        !MX_ARRAY_RESERVE(order->keys, order->key_capacity, count) ||
        !MX_ARRAY_RESERVE(order->ties, order->tie_capacity, count) ||
        !MX_ARRAY_RESERVE(order->sheets, order->sheet_capacity, count))
        return false;
    if (list->textures.run_count > 1 || mode == MX_SPRITE_SORT_MODE_TEXTURE)
        find_sheets(&list->textures, order->sheets);
    if (mode == MX_SPRITE_SORT_MODE_TEXTURE)
        sort_by_texture(order, &list->textures);
    else
        sort_by_depth(order, list->depths, count, mode == MX_SPRITE_SORT_MODE_BACK_TO_FRONT ? UINT32_MAX : 0);
    return find_sorted_runs(order, &list->textures);
}

void mxi_sprite_order_free(MxiSpriteOrder *order) {
    mxi_sprite_runs_free(&order->textures);
    mx_free(order->sprites);
    mx_free(order->keys);
    mx_free(order->ties);
    mx_free(order->spare);
    mx_free(order->sheets);
}
