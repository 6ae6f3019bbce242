#include "pool_slot.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/snapshot.h>

#include <string.h>

typedef struct Field {
    const char *name;
    int start, size;
} Field;

typedef enum Mode {
    MODE_IDLE,
    MODE_SAVING,
    MODE_RESTORING,
    MODE_FAILED
} Mode;

struct MxSnapshot {
    Mode mode;
    Field *fields;
    int field_count, field_capacity, next_field;
    unsigned char *bytes;
    int size, capacity;
};

MxSnapshot *mx_snapshot_create(void) {
    return mx_alloc(1, sizeof(MxSnapshot));
}

void mx_snapshot_destroy(MxSnapshot *snapshot) {
    if (!snapshot) return;
    mx_free(snapshot->fields);
    mx_free(snapshot->bytes);
    mx_free(snapshot);
}

static bool run(MxSnapshot *snapshot, Mode mode, MxSnapshotFunction *describe, void *user) {
    snapshot->mode = mode;
    snapshot->next_field = 0;
    bool ok = describe(snapshot, user) && snapshot->mode == mode;
    snapshot->mode = MODE_IDLE;
    return ok;
}

bool mx_snapshot_save(MxSnapshot *snapshot, MxSnapshotFunction *describe, void *user) {
    if (!MX_NOT_NULL(snapshot) || !MX_NOT_NULL(describe)) return false;
    snapshot->field_count = snapshot->size = 0;
    if (run(snapshot, MODE_SAVING, describe, user)) return true;
    snapshot->field_count = snapshot->size = 0;
    return false;
}

bool mx_snapshot_restore(MxSnapshot *snapshot, MxSnapshotFunction *describe, void *user) {
    if (!MX_NOT_NULL(snapshot) || !MX_NOT_NULL(describe) || !run(snapshot, MODE_RESTORING, describe, user))
        return false;
    return snapshot->next_field == snapshot->field_count ||
           mx_error_set("the snapshot's field \"%s\" was not restored", snapshot->fields[snapshot->next_field].name);
}

size_t mx_snapshot_size(const MxSnapshot *snapshot) {
    return MX_NOT_NULL(snapshot) ? (size_t)snapshot->size : 0;
}

const char *mx_snapshot_first_difference(const MxSnapshot *a, const MxSnapshot *b, size_t *offset) {
    if (offset) *offset = 0;
    if (!MX_NOT_NULL(a) || !MX_NOT_NULL(b)) return NULL;
    for (int i = 0; i < a->field_count || i < b->field_count; i++) {
        if (i == a->field_count || i == b->field_count) return (i == a->field_count ? b : a)->fields[i].name;
        Field first = a->fields[i], second = b->fields[i];
        if (first.size != second.size || strcmp(first.name, second.name) != 0) return first.name;
        if (first.size == 0 || memcmp(a->bytes + first.start, b->bytes + second.start, (size_t)first.size) == 0)
            continue;
        int same = 0;
        while (a->bytes[first.start + same] == b->bytes[second.start + same]) same++;
        if (offset) *offset = (size_t)same;
        return first.name;
    }
    return NULL;
}

bool mx_snapshot_is_restoring(const MxSnapshot *snapshot) {
    return MX_NOT_NULL(snapshot) && snapshot->mode == MODE_RESTORING;
}

static bool save_field(MxSnapshot *snapshot, const char *name, const void *memory, size_t size) {
    if (size > MX_SNAPSHOT_MAX_SIZE - (size_t)snapshot->size)
        return mx_error_set("the field \"%s\" takes a snapshot over %zu MiB", name, MX_SNAPSHOT_MAX_SIZE >> 20);
    if (!MX_ARRAY_RESERVE(snapshot->fields, snapshot->field_capacity, snapshot->field_count + 1) ||
        !MX_ARRAY_RESERVE(snapshot->bytes, snapshot->capacity, snapshot->size + (int)size))
        return false;
    snapshot->fields[snapshot->field_count++] = (Field){name, snapshot->size, (int)size};
    if (size > 0) memcpy(snapshot->bytes + snapshot->size, memory, size);
    snapshot->size += (int)size;
    return true;
}

static bool restore_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size) {
    if (snapshot->next_field == snapshot->field_count) return mx_error_set("the snapshot has no field \"%s\"", name);
    Field field = snapshot->fields[snapshot->next_field++];
    if ((size_t)field.size != size || (field.name != name && strcmp(field.name, name) != 0))
        return mx_error_set("the snapshot has \"%s\" of %d bytes where \"%s\" of %zu is asked for", field.name,
                            field.size, name, size);
    if (size > 0) memcpy(memory, snapshot->bytes + field.start, size);
    return true;
}

static bool keep_going(MxSnapshot *snapshot, bool ok) {
    if (!ok) snapshot->mode = MODE_FAILED;
    return ok;
}

bool mx_snapshot_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size) {
    if (!MX_NOT_NULL(snapshot) || snapshot->mode == MODE_FAILED) return false;
    if (snapshot->mode == MODE_IDLE) return mx_error_set("a snapshot takes fields only while it saves or restores");
    if (!MX_NOT_NULL(name)) return keep_going(snapshot, false);
    return keep_going(snapshot, snapshot->mode == MODE_SAVING ? save_field(snapshot, name, memory, size)
                                                              : restore_field(snapshot, name, memory, size));
}

bool mx_snapshot_array(MxSnapshot *snapshot, const char *name, void *array, int *count, int *capacity,
                       size_t element_size) {
    if (!MX_NOT_NULL(snapshot)) return false;
    int kept = *count;
    if (!mx_snapshot_field(snapshot, name, &kept, sizeof kept) ||
        !keep_going(snapshot, mx_array_reserve(array, capacity, kept, element_size)))
        return false;
    *count = kept;
    void *items;
    memcpy(&items, array, sizeof items);
    return mx_snapshot_field(snapshot, name, items, (size_t)kept * element_size);
}

bool mx_snapshot_pool(MxSnapshot *snapshot, const char *name, MxPool *pool) {
    if (!MX_NOT_NULL(snapshot) || !MX_NOT_NULL(pool)) return false;
    struct {
        int count, slot_count, first_free;
        uint32_t last_generation;
    } kept = {pool->count, pool->slot_count, pool->first_free, pool->last_generation};
    if (!mx_snapshot_field(snapshot, name, &kept, sizeof kept) ||
        !keep_going(snapshot, mx_pool_reserve(pool, kept.slot_count)))
        return false;
    pool->count = kept.count;
    pool->slot_count = kept.slot_count;
    pool->first_free = kept.first_free;
    pool->last_generation = kept.last_generation;
    return mx_snapshot_field(snapshot, name, pool->slots, (size_t)pool->slot_count * sizeof *pool->slots) &&
           mx_snapshot_field(snapshot, name, pool->items, (size_t)pool->slot_count * pool->item_size);
}
