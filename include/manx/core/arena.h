// Many small allocations that are released together, such as the parts of one loaded file.
#ifndef MANX_CORE_ARENA_H
#define MANX_CORE_ARENA_H

#include <manx/core/text.h>

MX_BEGIN_DECLS

// A zeroed MxArena is an empty one.
typedef struct MxArena {
    struct MxArenaBlock *blocks;
} MxArena;

// Zeroed memory, aligned for any type, that stays in place until the arena is freed. NULL on failure.
MX_API void *mx_arena_alloc(MxArena *arena, size_t count, size_t size);

// A zero-terminated copy of `text` in the arena. NULL on failure.
MX_API char *mx_arena_copy_text(MxArena *arena, MxText text);

// Adds a zeroed element to the end of an array, and returns it; NULL on failure. `array` is the address of the array's
// pointer. The array must have started empty and have grown only by this call, which may move it.
MX_API void *mx_arena_append(MxArena *arena, void *array, int *count, size_t element_size);

// mx_arena_append for variables: MX_ARENA_APPEND(arena, list->items, list->count).
#define MX_ARENA_APPEND(arena, items, count) \
    mx_arena_append(arena, &(items), &(count), sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

// Releases everything in the arena and leaves it empty.
MX_API void mx_arena_free(MxArena *arena);

MX_END_DECLS

#endif
