// A copy of a simulation's state, from which it can go on again. One function describes the state as named fields, and
// serves both to save and to restore it. A snapshot holds memory as it is, pointers too, so it is for this process
// only.
#ifndef MANX_CORE_SNAPSHOT_H
#define MANX_CORE_SNAPSHOT_H

#include <manx/core/pool.h>

MX_BEGIN_DECLS

#define MX_SNAPSHOT_MAX_SIZE ((size_t)1 << 30)

typedef struct MxSnapshot MxSnapshot;

// Describes a state to a snapshot. Returns false, with mx_error() set, on failure.
typedef bool MxSnapshotFunction(MxSnapshot *snapshot, void *user);

// An empty snapshot. NULL on failure.
MX_API MxSnapshot *mx_snapshot_create(void);

// NULL is allowed.
MX_API void mx_snapshot_destroy(MxSnapshot *snapshot);

// Replaces what it holds with the fields that `describe` gives. It allocates only to hold more than it ever has.
// On failure it is empty.
MX_API bool mx_snapshot_save(MxSnapshot *snapshot, MxSnapshotFunction *describe, void *user);

// Copies the fields back. Fails if `describe` gives other names or sizes than were saved; the state is then in part
// restored.
MX_API bool mx_snapshot_restore(MxSnapshot *snapshot, MxSnapshotFunction *describe, void *user);

// The bytes that it holds.
MX_API size_t mx_snapshot_size(const MxSnapshot *snapshot);

// The name of the first field in which two snapshots differ, or NULL if none does. `offset`, which may be NULL, gets
// the first byte of it that differs.
MX_API const char *mx_snapshot_first_difference(const MxSnapshot *a, const MxSnapshot *b, size_t *offset);

// For a function that describes a state. Once one of these calls has failed the rest do nothing, and the whole fails.
// A name must last as long as the snapshot, as a string literal does.

MX_API bool mx_snapshot_is_restoring(const MxSnapshot *snapshot);

// Makes the whole fail, with the error that is set, and returns false.
MX_API bool mx_snapshot_fail(MxSnapshot *snapshot);

// Plain memory.
MX_API bool mx_snapshot_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size);
#define MX_SNAPSHOT_FIELD(snapshot, variable) mx_snapshot_field(snapshot, #variable, &(variable), sizeof(variable))

// An array that grows by MX_ARRAY_RESERVE, with its count. `array` points to the pointer to its items.
MX_API bool mx_snapshot_array(MxSnapshot *snapshot, const char *name, void *array, int *count, int *capacity,
                              size_t element_size);
#define MX_SNAPSHOT_ARRAY(snapshot, items, count, capacity) \
    mx_snapshot_array(snapshot, #items, &(items), &(count), &(capacity), sizeof *(items))

// A pool of plain items, with their ids. It gets `has_own_ids`, so that it gives the same new ids after a restore.
MX_API bool mx_snapshot_pool(MxSnapshot *snapshot, const char *name, MxPool *pool);

typedef void MxSnapshotOwnerFunction(void *object);

// A variable that points to an object and owns a share of it; `pointer` is its address. The snapshot takes a share too,
// until it is saved to again or destroyed, so the object is still there to come back to. Restoring gives up the
// variable's share and takes one of the saved object. Both functions may be NULL, for a pointer that owns nothing, and
// neither is called with NULL. Addresses are not compared.
MX_API bool mx_snapshot_reference(MxSnapshot *snapshot, const char *name, void *pointer,
                                  MxSnapshotOwnerFunction *retain, MxSnapshotOwnerFunction *release);

// What a large block that seldom changes held at its first snapshot. Start with it zeroed.
typedef struct MxSnapshotBaseline {
    unsigned char *bytes, *touched_pages;
    size_t size;
    uint64_t hash;
} MxSnapshotBaseline;

// Takes the baseline now, as when a level has been loaded, unless it has been taken already.
MX_API bool mx_snapshot_baseline_take(MxSnapshotBaseline *baseline, const void *memory, size_t size);

// Such a block, of which only the parts that differ from the baseline are kept. Restoring fails with another baseline.
MX_API bool mx_snapshot_changes(MxSnapshot *snapshot, const char *name, void *memory, size_t size,
                                MxSnapshotBaseline *baseline);

// Call this for every write to the block.
MX_API void mx_snapshot_baseline_touch(MxSnapshotBaseline *baseline, size_t offset, size_t size);

// NULL is allowed.
MX_API void mx_snapshot_baseline_free(MxSnapshotBaseline *baseline);

// While saving, the snapshot's copy of the memory, array items or pool slots just given, in which to zero whatever
// should not be compared. It lasts until the next field. NULL while restoring, and after a failure.
MX_API void *mx_snapshot_last_copy(MxSnapshot *snapshot);

// Leaves the field just given out of comparisons, as one that holds addresses should be. It is still restored.
MX_API void mx_snapshot_skip_comparison(MxSnapshot *snapshot);

// Zero a struct's padding between two members, or after its last, which C leaves as it finds it.
#define MX_CLEAR_PADDING(object, before, after) mx_clear_padding(&(object).before + 1, &(object).after)
#define MX_CLEAR_END_PADDING(object, last) mx_clear_padding(&(object).last + 1, &(object) + 1)

static inline void mx_clear_padding(void *start, const void *end) {
    for (unsigned char *byte = (unsigned char *)start; byte && byte < (const unsigned char *)end; byte++) *byte = 0;
}

MX_END_DECLS

#endif
