// Counted, overflow-checked allocation. Manx and its kits allocate through nothing else.
#ifndef MANX_CORE_MEMORY_H
#define MANX_CORE_MEMORY_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// Zeroed memory for `count` elements of `size` bytes; release it with mx_free. NULL on failure, with mx_error() set.
// A count of 0 succeeds.
MX_API void *mx_alloc(size_t count, size_t size);

// Resizes `memory` (which may be NULL). Added bytes are not zeroed. On failure returns NULL and leaves it as it was.
MX_API void *mx_realloc(void *memory, size_t count, size_t size);

// Releases memory from this header's functions. NULL is allowed.
MX_API void mx_free(void *memory);

// A copy of a string, or "" for NULL; release it with mx_free. NULL on failure.
MX_API char *mx_string_copy(const char *string);

// A new string made as by printf; release it with mx_free. NULL on failure.
MX_API char *mx_string_format(const char *format, ...) MX_PRINTF(1, 2);

// Makes room for at least `needed` elements in a growing array, zeroing the new ones. `array` is the address of the
// array's pointer. On failure returns false and leaves the array and its capacity as they were.
MX_API bool mx_array_reserve(void *array, int *capacity, int needed, size_t element_size);

// mx_array_reserve for variables: MX_ARRAY_RESERVE(list->items, list->capacity, list->count + 1).
#define MX_ARRAY_RESERVE(items, capacity, needed) \
    mx_array_reserve(&(items), &(capacity), (needed), sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

// Where this header's functions get their memory. They may call it from any thread. The libraries that Manx uses (SDL,
// the decoders, the graphics driver) still allocate for themselves.
typedef struct MxAllocator {
    // As realloc: `memory` is NULL for a new block, `size` is never 0, and the result is aligned for any type.
    void *(*resize)(void *memory, size_t size, void *user);
    void (*release)(void *memory, void *user); // `memory` is never NULL
    void *user;
} MxAllocator;

// Replaces the C library's allocator with a copy of `allocator`; NULL restores it. Call it before starting threads.
// False while any block is allocated, since that block would go back to the wrong allocator.
MX_API bool mx_memory_set_allocator(const MxAllocator *allocator);

// The number of allocations and resizes since the program started, on all threads.
MX_API uint64_t mx_memory_allocation_count(void);

// The number of blocks that are allocated now.
MX_API int64_t mx_memory_live_count(void);

// For testing error paths: lets `successes` more allocations succeed, then fails one. A negative number cancels it.
MX_API void mx_memory_fail_after(int64_t successes);

MX_END_DECLS

#endif
