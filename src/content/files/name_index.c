#include <manx/core/memory.h>

#include "content/files/name_index.h"
#include "core/letter_case.h"

#include <assert.h>
#include <stdlib.h>

const char *mxi_name_index_add(MxiNameIndex *index, MxText name) {
    if (!MX_ARRAY_RESERVE(index->names, index->capacity, index->count + 1)) return NULL;
    const char *copy = mx_arena_copy_text(&index->arena, name);
    if (!copy) return NULL;
    index->names[index->count] = (MxiName){{copy, name.size}, index->count};
    index->count++;
    return copy;
}

static int compare(const void *left, const void *right) {
    const MxiName *a = left, *b = right;
    int order = mxi_compare_names(a->text, b->text);
    return order != 0 ? order : a->order - b->order;
}

static int run_start(int end) {
    return end & (end - 1);
}

void mxi_name_index_sort(MxiNameIndex *index) {
    for (int end = index->count, start; end > index->sorted_count; end = start) {
        start = index->sorted_count == 0 ? 0 : run_start(end);
        qsort(index->names + start, (size_t)(end - start), sizeof *index->names, compare);
    }
    index->sorted_count = index->count;
}

static bool visit_matches(const MxiNameIndex *index, MxText key, bool is_prefix, MxiNameVisitor *visit, void *user) {
    assert(index->sorted_count == index->count);
    for (int end = index->count; end > 0; end = run_start(end)) {
        int low = run_start(end);
        for (int high = end; low < high;) {
            int middle = low + (high - low) / 2;
            if (mxi_compare_names(index->names[middle].text, key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < end; low++) {
            MxText text = index->names[low].text;
            if (is_prefix && text.size > key.size) text.size = key.size;
            if (mxi_compare_names(text, key) != 0) break;
            if (!visit(&index->names[low], user)) return false;
        }
    }
    return true;
}

typedef struct Search {
    MxText name;
    MxiNameMatch match;
} Search;

static void keep_newer(const MxiName **kept, const MxiName *name) {
    if (!*kept || name->order > (*kept)->order) *kept = name;
}

static bool note_match(const MxiName *name, void *user) {
    Search *search = user;
    MxiNameMatch *match = &search->match;
    match->has_other_spellings |= match->any_case && !mx_text_equals(match->any_case->text, name->text.data);
    keep_newer(&match->any_case, name);
    if (mx_text_equals(search->name, name->text.data)) keep_newer(&match->exact, name);
    return true;
}

MxiNameMatch mxi_name_index_find(const MxiNameIndex *index, MxText name) {
    Search search = {.name = name};
    visit_matches(index, name, false, note_match, &search);
    return search.match;
}

bool mxi_name_index_visit(const MxiNameIndex *index, MxText prefix, MxiNameVisitor *visit, void *user) {
    return visit_matches(index, prefix, true, visit, user);
}

void mxi_name_index_free(MxiNameIndex *index) {
    mx_free(index->names);
    mx_arena_free(&index->arena);
    *index = (MxiNameIndex){0};
}
