#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_ARRAY_CAPACITY = 8
};

static _Atomic uint64_t allocation_count;
static _Atomic int64_t live_count;
static _Atomic int64_t successes_before_failure = -1;
static MxAllocator hook;

static bool is_injected_failure(void) {
    return atomic_load(&successes_before_failure) >= 0 && atomic_fetch_sub(&successes_before_failure, 1) == 0;
}

static void *obtain(void *memory, size_t bytes, bool zeroed) {
    if (!hook.resize) return zeroed ? calloc(1, bytes) : realloc(memory, bytes);
    void *result = hook.resize(memory, bytes, hook.user);
    return result && zeroed ? memset(result, 0, bytes) : result;
}

static void *allocate(void *memory, size_t count, size_t size, bool zeroed) {
    bool is_new = !memory;
    void *result = NULL;
    if ((size == 0 || count <= PTRDIFF_MAX / size) && !is_injected_failure()) {
        result = obtain(memory, count * size > 0 ? count * size : 1, zeroed);
    }
    if (!result) {
        mx_error_set("out of memory (asked for %zu x %zu bytes)", count, size);
        return NULL;
    }
    allocation_count++;
    if (is_new) live_count++;
    return result;
}

void *mx_alloc(size_t count, size_t size) {
    return allocate(NULL, count, size, true);
}

void *mx_realloc(void *memory, size_t count, size_t size) {
    return allocate(memory, count, size, false);
}

void mx_free(void *memory) {
    if (!memory) return;
    live_count--;
    if (hook.release) {
        hook.release(memory, hook.user);
    } else {
        free(memory);
    }
}

bool mx_memory_set_allocator(const MxAllocator *allocator) {
    if (allocator && (!MX_NOT_NULL(allocator->resize) || !MX_NOT_NULL(allocator->release))) return false;
    if (live_count != 0)
        return mx_error_misuse("mx_memory_set_allocator: %lld blocks are still allocated", (long long)live_count);
    hook = allocator ? *allocator : (MxAllocator){0};
    return true;
}

char *mx_string_copy(const char *string) {
    return mx_string_format("%s", string ? string : "");
}

char *mx_string_format(const char *format, ...) {
    if (!MX_NOT_NULL(format)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) {
        mx_error_set("a string is too long to format");
        return NULL;
    }
    char *string = mx_alloc((size_t)length + 1, 1);
    if (!string) return NULL;
    va_start(arguments, format);
    vsnprintf(string, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return string;
}

bool mx_array_reserve(void *array, int *capacity, int needed, size_t element_size) {
    if (!MX_NOT_NULL(array) || !MX_NOT_NULL(capacity)) return false;
    if (needed < 0) return mx_error_set("an array cannot have %d elements", needed);
    if (needed <= *capacity) return true;
    int grown = *capacity > INT_MAX / 2 ? INT_MAX : *capacity * 2;
    if (grown < needed) grown = needed;
    if (grown < MIN_ARRAY_CAPACITY) grown = MIN_ARRAY_CAPACITY;

    // The caller's pointer has its own type, so it is copied as bytes and not written through a void **.
    unsigned char *items;
    memcpy(&items, array, sizeof items);
    items = mx_realloc(items, (size_t)grown, element_size);
    if (!items) return false;
    memset(items + (size_t)*capacity * element_size, 0, (size_t)(grown - *capacity) * element_size);
    memcpy(array, &items, sizeof items);
    *capacity = grown;
    return true;
}

uint64_t mx_memory_allocation_count(void) {
    return allocation_count;
}

int64_t mx_memory_live_count(void) {
    return live_count;
}

void mx_memory_fail_after(int64_t successes) {
    successes_before_failure = successes < 0 ? -1 : successes;
}
