#include <manx/core/arena.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <assert.h>
#include <stdalign.h>
#include <string.h>

#if defined(_MSC_VER) && !defined(__clang__)
typedef double max_align_t; // Microsoft's compiler declares it only for C++
#endif

enum {
    BLOCK_SIZE = 16 * 1024,
    ALIGNMENT = alignof(max_align_t)
};

typedef struct MxArenaBlock {
    struct MxArenaBlock *next;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
} MxArenaBlock;

static MxArenaBlock *add_block(MxArena *arena, size_t needed) {
    // A large request gets a block to itself, behind the current one, whose free space stays in use.
    bool is_large = needed > BLOCK_SIZE / 4;
    size_t capacity = is_large ? needed : BLOCK_SIZE;
    MxArenaBlock *block = mx_alloc(1, sizeof *block + capacity);
    if (!block) return NULL;
    block->capacity = capacity;
    MxArenaBlock **link = is_large && arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block;
}

void *mx_arena_alloc(MxArena *arena, size_t count, size_t size) {
    if (!MX_NOT_NULL(arena)) return NULL;
    if (size != 0 && count > PTRDIFF_MAX / size) {
        mx_error_set("out of memory (asked for %zu x %zu bytes)", count, size);
        return NULL;
    }
    size_t needed = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    MxArenaBlock *block = arena->blocks;
    if (!block || block->capacity - block->used < needed) block = add_block(arena, needed);
    if (!block) return NULL;
    assert(block->used % ALIGNMENT == 0 && needed <= block->capacity - block->used);
    void *memory = block->bytes + block->used;
    block->used += needed;
    return memory;
}

char *mx_arena_copy_text(MxArena *arena, MxText text) {
    char *copy = mx_arena_alloc(arena, text.size + 1, 1);
    if (copy && text.size > 0) memcpy(copy, text.data, text.size);
    return copy;
}

void *mx_arena_append(MxArena *arena, void *array, int *count, size_t element_size) {
    if (!MX_NOT_NULL(arena)) return NULL;
    char *items;
    memcpy(&items, array, sizeof items);
    size_t used = (size_t)*count;
    // The room doubles each time, so the array is full when its count is a power of two.
    if ((used & (used - 1)) == 0) {
        char *larger = mx_arena_alloc(arena, used > 0 ? 2 * used : 1, element_size);
        if (!larger) return NULL;
        if (used > 0) memcpy(larger, items, used * element_size);
        items = larger;
        memcpy(array, &items, sizeof items);
    }
    ++*count;
    return items + used * element_size;
}

void mx_arena_free(MxArena *arena) {
    if (!arena) return;
    // The arena itself may live in one of its blocks.
    MxArenaBlock *block = arena->blocks;
    arena->blocks = NULL;
    while (block) {
        MxArenaBlock *next = block->next;
        mx_free(block);
        block = next;
    }
}
