// File names, searched without regard to letter case in logarithmic time.
#ifndef MANX_SRC_CONTENT_FILES_NAME_INDEX_H
#define MANX_SRC_CONTENT_FILES_NAME_INDEX_H

#include <manx/core/arena.h>

typedef struct MxiName {
    MxText text; // ends in a zero byte
    int order;   // 0 for the first that was added
} MxiName;

// A zeroed MxiNameIndex is an empty one. Its names lie in sorted runs, one for each bit of the count, so that adding
// and searching by turns never sorts them all again.
typedef struct MxiNameIndex {
    MxiName *names;
    int count, capacity, sorted_count;
    MxArena arena;
} MxiNameIndex;

typedef struct MxiNameMatch {
    const MxiName *exact, *any_case; // the newest of each kind, or NULL
    bool has_other_spellings;        // than that of `any_case`
} MxiNameMatch;

typedef bool MxiNameVisitor(const MxiName *name, void *user);

// Returns the index's own copy. NULL on failure.
const char *mxi_name_index_add(MxiNameIndex *index, MxText name);

// Call it between adding and searching. The first call sorts `names` as a whole.
void mxi_name_index_sort(MxiNameIndex *index);

MxiNameMatch mxi_name_index_find(const MxiNameIndex *index, MxText name);

// Visits each name that begins with `prefix` in any letter case. Stops, and returns false, when `visit` does.
bool mxi_name_index_visit(const MxiNameIndex *index, MxText prefix, MxiNameVisitor *visit, void *user);

void mxi_name_index_free(MxiNameIndex *index);

#endif
