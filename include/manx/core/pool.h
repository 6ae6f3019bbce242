// A table of same-sized items behind generation-checked ids, so that a stale id is noticed.
// Advanced: for a kit that gives out handles of its own.
#ifndef MANX_CORE_POOL_H
#define MANX_CORE_POOL_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// Set `item_size` and leave the rest zeroed: MxPool pool = {.item_size = sizeof(Enemy)}. Id 0 is never given out.
typedef struct MxPool {
    size_t item_size;
    int count;      // items in use
    int slot_count; // slots ever used: the bound for mx_pool_at
    int capacity;
    int first_free; // slot index + 1, or 0
    struct MxPoolSlot *slots;
    unsigned char *items;
    // Ids are unique in the process, unless this is set before the first is given out. Then they depend only on what
    // this pool has done, as a simulation's should, and an id from another pool may name an item in this one.
    bool has_own_ids;
    uint32_t last_generation;
} MxPool;

// Makes room for `capacity` items, so that adding up to that many does not allocate.
MX_API bool mx_pool_reserve(MxPool *pool, int capacity);

// Adds a zeroed item and gives its id. NULL on failure. Adding may move the items, so keep ids, not pointers.
MX_API void *mx_pool_add(MxPool *pool, uint64_t *id);

// The item with this id, or NULL if it has been removed or never was. Does not set mx_error().
MX_API void *mx_pool_get(const MxPool *pool, uint64_t id);

// For iteration: the item in slot `index` and, unless `id` is NULL, its id. NULL if the slot is free.
MX_API void *mx_pool_at(const MxPool *pool, int index, uint64_t *id);

// The slot that an id refers to.
static inline int mx_pool_index(uint64_t id) {
    return (int)(id & INT32_MAX);
}

// Removes an item. False if the id is stale.
MX_API bool mx_pool_remove(MxPool *pool, uint64_t id);

// Releases the pool's memory and leaves it empty. Its old ids stay stale.
MX_API void mx_pool_free(MxPool *pool);

MX_END_DECLS

#endif
