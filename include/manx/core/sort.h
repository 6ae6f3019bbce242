// Sorting that gives the same order on every platform.
#ifndef MANX_CORE_SORT_H
#define MANX_CORE_SORT_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// As qsort, but items that compare equal keep their order, where each C library's qsort has its own. It does not
// allocate, and takes time in proportion to n log n log n.
MX_API void mx_sort(void *items, int count, size_t item_size, int (*compare)(const void *a, const void *b));

MX_END_DECLS

#endif
