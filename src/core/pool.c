#include "pool_slot.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

// Pools share one sequence unless they ask for their own, so that an id given to the wrong pool is stale there too.
static uint32_t next_generation(MxPool *pool) {
    static _Atomic uint32_t last;
    uint32_t generation;
    do generation = pool->has_own_ids ? ++pool->last_generation : ++last;
    while (generation == 0);
    pool->last_generation = generation;
    return generation;
}

static uint64_t make_id(const MxPool *pool, int index) {
    return (uint64_t)pool->slots[index].generation << 32 | (uint64_t)index;
}

bool mx_pool_reserve(MxPool *pool, int capacity) {
    if (!MX_NOT_NULL(pool)) return false;
    int slot_capacity = pool->capacity;
    return MX_ARRAY_RESERVE(pool->slots, slot_capacity, capacity) &&
           mx_array_reserve(&pool->items, &pool->capacity, capacity, pool->item_size);
}

void *mx_pool_add(MxPool *pool, uint64_t *id) {
    if (!MX_NOT_NULL(pool)) return NULL;
    *id = 0;
    int index = pool->first_free - 1;
    if (index >= 0) {
        assert(index < pool->slot_count && pool->slots[index].generation == 0);
        pool->first_free = pool->slots[index].next_free;
    } else {
        if (!mx_pool_reserve(pool, pool->slot_count + 1)) return NULL;
        index = pool->slot_count++;
    }
    pool->slots[index] = (MxPoolSlot){.generation = next_generation(pool)};
    assert(pool->count < pool->slot_count);
    pool->count++;
    *id = make_id(pool, index);
    return memset(pool->items + (size_t)index * pool->item_size, 0, pool->item_size);
}

void *mx_pool_at(const MxPool *pool, int index, uint64_t *id) {
    if (!MX_NOT_NULL(pool)) return NULL;
    if (index < 0 || index >= pool->slot_count || pool->slots[index].generation == 0) return NULL;
    if (id) *id = make_id(pool, index);
    return pool->items + (size_t)index * pool->item_size;
}

void *mx_pool_get(const MxPool *pool, uint64_t id) {
    if (!MX_NOT_NULL(pool)) return NULL;
    int index = mx_pool_index(id);
    if (index >= pool->slot_count || id >> 32 == 0 || make_id(pool, index) != id) return NULL;
    return pool->items + (size_t)index * pool->item_size;
}

bool mx_pool_remove(MxPool *pool, uint64_t id) {
    if (!mx_pool_get(pool, id)) return false;
    int index = mx_pool_index(id);
    pool->slots[index] = (MxPoolSlot){.next_free = pool->first_free};
    pool->first_free = index + 1;
    pool->count--;
    return true;
}

void mx_pool_free(MxPool *pool) {
    if (!pool) return;
    mx_free(pool->slots);
    mx_free(pool->items);
    *pool = (MxPool){
        .item_size = pool->item_size, .has_own_ids = pool->has_own_ids, .last_generation = pool->last_generation};
}
