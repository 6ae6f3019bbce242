// A merge sort that needs no second array: it merges by rotating parts of the one that it has.
#include <manx/core/error.h>
#include <manx/core/sort.h>

#include <assert.h>

typedef struct Sort {
    unsigned char *bytes;
    size_t item_size;
    int (*compare)(const void *a, const void *b);
} Sort;

static unsigned char *item_at(const Sort *sort, int index) {
    return sort->bytes + (size_t)index * sort->item_size;
}

static bool is_before(const Sort *sort, int a, int b) {
    return sort->compare(item_at(sort, a), item_at(sort, b)) < 0;
}

static void reverse(const Sort *sort, int first, int end) {
    for (; first < --end; first++) {
        unsigned char *a = item_at(sort, first), *b = item_at(sort, end);
        for (size_t i = 0, size = sort->item_size; i < size; i++) {
            unsigned char kept = a[i];
            a[i] = b[i];
            b[i] = kept;
        }
    }
}

// Where in a sorted run the item at `pivot` belongs: after its equals if it comes from later in the array.
static int place_of(const Sort *sort, int pivot, int first, int end) {
    while (first < end) {
        int middle = first + (end - first) / 2;
        if (pivot > middle ? is_before(sort, pivot, middle) : !is_before(sort, middle, pivot))
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

// Halves the longer run, cuts the other at the same value, swaps the two inner pieces, and merges each side.
static void merge(const Sort *sort, int first, int middle, int end) {
    if (first == middle || middle == end || !is_before(sort, middle, middle - 1)) return;
    if (end - first == 2) {
        reverse(sort, first, end);
        return;
    }
    int left_cut = first + (middle - first) / 2, right_cut = middle + (end - middle) / 2;
    if (middle - first > end - middle)
        right_cut = place_of(sort, left_cut, middle, end);
    else
        left_cut = place_of(sort, right_cut, first, middle);
    assert(first <= left_cut && left_cut <= middle && middle <= right_cut && right_cut <= end);
    reverse(sort, left_cut, middle);
    reverse(sort, middle, right_cut);
    reverse(sort, left_cut, right_cut);
    int joint = left_cut + (right_cut - middle);
    merge(sort, first, left_cut, joint);
    merge(sort, joint, right_cut, end);
}

static void sort_range(const Sort *sort, int first, int end) {
    if (end - first < 2) return;
    int middle = first + (end - first) / 2;
    sort_range(sort, first, middle);
    sort_range(sort, middle, end);
    merge(sort, first, middle, end);
}

void mx_sort(void *items, int count, size_t item_size, int (*compare)(const void *a, const void *b)) {
    if (count < 2 || !MX_NOT_NULL(items) || !MX_NOT_NULL(compare)) return;
    sort_range(&(Sort){items, item_size, compare}, 0, count);
}
