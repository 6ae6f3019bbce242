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

// Plain memory.
MX_API bool mx_snapshot_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size);
#define MX_SNAPSHOT_FIELD(snapshot, variable) mx_snapshot_field(snapshot, #variable, &(variable), sizeof(variable))

// An array that grows by MX_ARRAY_RESERVE, with its count. `array` points to the pointer to its items.
MX_API bool mx_snapshot_array(MxSnapshot *snapshot, const char *name, void *array, int *count, int *capacity,
                              size_t element_size);
#define MX_SNAPSHOT_ARRAY(snapshot, items, count, capacity) \
    mx_snapshot_array(snapshot, #items, &(items), &(count), &(capacity), sizeof *(items))

// A pool of plain items, with their ids. Only one with `has_own_ids` gives the same new ids again after a restore.
MX_API bool mx_snapshot_pool(MxSnapshot *snapshot, const char *name, MxPool *pool);

MX_END_DECLS

#endif
