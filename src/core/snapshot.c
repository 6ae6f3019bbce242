#include "pool_slot.h"
#include "snapshot_fields.h"

#include <manx/core/error.h>
#include <manx/core/fnv.h>
#include <manx/core/memory.h>
#include <manx/core/snapshot.h>

#include <assert.h>
#include <string.h>

#define PAGE_BYTES ((size_t)256)
#define MAX_ALIGNMENT 16

typedef struct Field {
    const char *name;
    int start, size;
    bool is_compared;
} Field;

typedef struct Share {
    void *object;
    MxSnapshotOwnerFunction *release;
} Share;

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
    Share *shares;
    int share_count, share_capacity;
};

static void clear(MxSnapshot *snapshot) {
    while (snapshot->share_count > 0) {
        Share share = snapshot->shares[--snapshot->share_count];
        share.release(share.object);
    }
    snapshot->field_count = snapshot->size = 0;
}

static bool is_idle(const MxSnapshot *snapshot) {
    return snapshot->mode == MODE_IDLE || mx_error_misuse("the snapshot is already saving or restoring");
}

MxSnapshot *mx_snapshot_create(void) {
    return mx_alloc(1, sizeof(MxSnapshot));
}

void mx_snapshot_destroy(MxSnapshot *snapshot) {
    if (!snapshot) return;
    clear(snapshot);
    mx_free(snapshot->shares);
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
    if (!MX_NOT_NULL(snapshot) || !MX_NOT_NULL(describe) || !is_idle(snapshot)) return false;
    clear(snapshot);
    if (run(snapshot, MODE_SAVING, describe, user)) return true;
    clear(snapshot);
    return false;
}

bool mx_snapshot_restore(MxSnapshot *snapshot, MxSnapshotFunction *describe, void *user) {
    if (!MX_NOT_NULL(snapshot) || !MX_NOT_NULL(describe) || !is_idle(snapshot) ||
        !run(snapshot, MODE_RESTORING, describe, user))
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
        if (!first.is_compared || first.size == 0 ||
            memcmp(a->bytes + first.start, b->bytes + second.start, (size_t)first.size) == 0)
            continue;
        int same = 0;
        while (a->bytes[first.start + same] == b->bytes[second.start + same]) same++;
        if (offset) *offset = (size_t)same;
        return first.name;
    }
    return NULL;
}

const char *mxi_snapshot_field_at(const MxSnapshot *snapshot, int index, MxBytes *bytes) {
    *bytes = (MxBytes){0};
    if (index >= snapshot->field_count) return NULL;
    Field field = snapshot->fields[index];
    if (field.is_compared && field.size > 0) *bytes = mx_bytes(snapshot->bytes + field.start, (size_t)field.size);
    return field.name;
}

bool mx_snapshot_is_restoring(const MxSnapshot *snapshot) {
    return MX_NOT_NULL(snapshot) && snapshot->mode == MODE_RESTORING;
}

static bool save_field(MxSnapshot *snapshot, const char *name, const void *memory, size_t size) {
    // A type's alignment divides its size, so the copy is aligned for whatever it holds.
    size_t alignment = size % MAX_ALIGNMENT == 0 ? MAX_ALIGNMENT : size & (0 - size);
    size_t start = ((size_t)snapshot->size + alignment - 1) & (0 - alignment);
    assert(start <= MX_SNAPSHOT_MAX_SIZE);
    if (size > MX_SNAPSHOT_MAX_SIZE - start)
        return mx_error_set("the field \"%s\" takes a snapshot over %zu MiB", name, MX_SNAPSHOT_MAX_SIZE >> 20);
    int end = (int)(start + size);
    if ((snapshot->field_count == snapshot->field_capacity &&
         !MX_ARRAY_RESERVE(snapshot->fields, snapshot->field_capacity, snapshot->field_count + 1)) ||
        (end > snapshot->capacity && !MX_ARRAY_RESERVE(snapshot->bytes, snapshot->capacity, end)))
        return false;
    snapshot->fields[snapshot->field_count++] = (Field){name, (int)start, (int)size, true};
    if (size > 0) memcpy(snapshot->bytes + start, memory, size);
    snapshot->size = end;
    return true;
}

static bool restore_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size) {
    if (snapshot->next_field == snapshot->field_count) return mx_error_set("the snapshot has no field \"%s\"", name);
    Field field = snapshot->fields[snapshot->next_field++];
    if ((size_t)field.size != size || (field.name != name && strcmp(field.name, name) != 0))
        return mx_error_set("the snapshot has \"%s\" of %d bytes where \"%s\" of %zu is asked for", field.name,
                            field.size, name, size);
    assert(field.start + field.size <= snapshot->size);
    if (size > 0) memcpy(memory, snapshot->bytes + field.start, size);
    return true;
}

static bool keep_going(MxSnapshot *snapshot, bool ok) {
    if (!ok && snapshot->mode != MODE_IDLE) snapshot->mode = MODE_FAILED;
    return ok;
}

static bool report_idle(void) {
    return mx_error_set("a snapshot takes fields only while it saves or restores");
}

bool mx_snapshot_fail(MxSnapshot *snapshot) {
    return MX_NOT_NULL(snapshot) && keep_going(snapshot, false);
}

bool mx_snapshot_field(MxSnapshot *snapshot, const char *name, void *memory, size_t size) {
    if (!MX_NOT_NULL(snapshot) || snapshot->mode == MODE_FAILED) return false;
    if (snapshot->mode == MODE_IDLE) return report_idle();
    if (!MX_NOT_NULL(name) || (size > 0 && !MX_NOT_NULL(memory))) return keep_going(snapshot, false);
    return keep_going(snapshot, snapshot->mode == MODE_SAVING ? save_field(snapshot, name, memory, size)
                                                              : restore_field(snapshot, name, memory, size));
}

bool mx_snapshot_array(MxSnapshot *snapshot, const char *name, void *array, int *count, int *capacity,
                       size_t element_size) {
    if (!MX_NOT_NULL(snapshot)) return false;
    if (!keep_going(snapshot, MX_NOT_NULL(array) && MX_NOT_NULL(count) && MX_NOT_NULL(capacity))) return false;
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
    if (!MX_NOT_NULL(snapshot) || !keep_going(snapshot, MX_NOT_NULL(pool))) return false;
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
    pool->has_own_ids = true;
    if (!mx_snapshot_field(snapshot, name, pool->slots, (size_t)pool->slot_count * sizeof *pool->slots) ||
        !mx_snapshot_field(snapshot, name, pool->items, (size_t)pool->slot_count * pool->item_size))
        return false;
    unsigned char *copy = mx_snapshot_last_copy(snapshot);
    for (int next = pool->first_free; copy && next; next = pool->slots[next - 1].next_free)
        memset(copy + (size_t)(next - 1) * pool->item_size, 0, pool->item_size);
    return true;
}

void *mx_snapshot_last_copy(MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(snapshot) || snapshot->mode != MODE_SAVING || !snapshot->bytes || snapshot->field_count == 0)
        return NULL;
    return snapshot->bytes + snapshot->fields[snapshot->field_count - 1].start;
}

void mx_snapshot_skip_comparison(MxSnapshot *snapshot) {
    if (MX_NOT_NULL(snapshot) && snapshot->mode == MODE_SAVING && snapshot->field_count > 0)
        snapshot->fields[snapshot->field_count - 1].is_compared = false;
}

bool mx_snapshot_reference(MxSnapshot *snapshot, const char *name, void *pointer, MxSnapshotOwnerFunction *retain,
                           MxSnapshotOwnerFunction *release) {
    if (!MX_NOT_NULL(snapshot) || !keep_going(snapshot, MX_NOT_NULL(pointer))) return false;
    if (!retain != !release)
        return keep_going(snapshot, mx_error_misuse("a reference needs both retain and release, or neither"));
    void *before, *object;
    memcpy(&before, pointer, sizeof before);
    if (!mx_snapshot_field(snapshot, name, pointer, sizeof object)) return false;
    memcpy(&object, pointer, sizeof object);
    if (snapshot->mode == MODE_RESTORING) {
        if (retain && object) retain(object);
        if (release && before) release(before);
        return true;
    }
    mx_snapshot_skip_comparison(snapshot);
    if (!retain || !object) return true;
    if (!keep_going(snapshot, MX_ARRAY_RESERVE(snapshot->shares, snapshot->share_capacity, snapshot->share_count + 1)))
        return false;
    retain(object);
    snapshot->shares[snapshot->share_count++] = (Share){object, release};
    return true;
}

// Changes to a block are kept as the number and the bytes of each page that differs, and then the number of pages.

static size_t page_count(size_t size) {
    return (size + PAGE_BYTES - 1) / PAGE_BYTES;
}

static size_t page_size(const MxSnapshotBaseline *baseline, size_t page) {
    assert(page < page_count(baseline->size));
    size_t left = baseline->size - page * PAGE_BYTES;
    return left < PAGE_BYTES ? left : PAGE_BYTES;
}

static size_t next_touched_page(const MxSnapshotBaseline *baseline, size_t from) {
    size_t count = page_count(baseline->size);
    const unsigned char *found = memchr(baseline->touched_pages + from, 1, count - from);
    return found ? (size_t)(found - baseline->touched_pages) : count;
}

bool mx_snapshot_baseline_take(MxSnapshotBaseline *baseline, const void *memory, size_t size) {
    if (!MX_NOT_NULL(baseline) || (size > 0 && !MX_NOT_NULL(memory))) return false;
    if (baseline->bytes) return size == baseline->size || mx_error_misuse("a block is not the size of its baseline");
    unsigned char *bytes = mx_alloc(size + page_count(size), 1);
    if (!bytes) return false;
    if (size > 0) memcpy(bytes, memory, size);
    uint64_t hash = mx_fnv_add_bytes(size, bytes, size);
    *baseline = (MxSnapshotBaseline){bytes, bytes + size, size, hash};
    return true;
}

static bool save_changes(MxSnapshot *snapshot, const char *name, unsigned char *memory, MxSnapshotBaseline *baseline) {
    size_t end = page_count(baseline->size);
    for (size_t page = next_touched_page(baseline, 0); page < end; page = next_touched_page(baseline, page + 1)) {
        size_t start = page * PAGE_BYTES, size = page_size(baseline, page);
        baseline->touched_pages[page] = memcmp(memory + start, baseline->bytes + start, size) != 0;
        if (!baseline->touched_pages[page]) continue;
        mx_snapshot_field(snapshot, name, &page, sizeof page);
        mx_snapshot_field(snapshot, name, memory + start, size);
    }
    return mx_snapshot_field(snapshot, name, &end, sizeof end);
}

static bool restore_changes(MxSnapshot *snapshot, const char *name, unsigned char *memory,
                            MxSnapshotBaseline *baseline) {
    size_t end = page_count(baseline->size), page;
    for (page = next_touched_page(baseline, 0); page < end; page = next_touched_page(baseline, page + 1)) {
        memcpy(memory + page * PAGE_BYTES, baseline->bytes + page * PAGE_BYTES, page_size(baseline, page));
        baseline->touched_pages[page] = 0;
    }
    while (mx_snapshot_field(snapshot, name, &page, sizeof page)) {
        if (page >= end) return true;
        baseline->touched_pages[page] = 1;
        mx_snapshot_field(snapshot, name, memory + page * PAGE_BYTES, page_size(baseline, page));
    }
    return false;
}

bool mx_snapshot_changes(MxSnapshot *snapshot, const char *name, void *memory, size_t size,
                         MxSnapshotBaseline *baseline) {
    if (!MX_NOT_NULL(snapshot) || snapshot->mode == MODE_FAILED) return false;
    if (snapshot->mode == MODE_IDLE) return report_idle();
    if (!keep_going(snapshot, mx_snapshot_baseline_take(baseline, memory, size))) return false;
    uint64_t hash = baseline->hash;
    if (!mx_snapshot_field(snapshot, name, &hash, sizeof hash)) return false;
    if (hash != baseline->hash)
        return keep_going(snapshot, mx_error_set("the snapshot's \"%s\" began with other contents", name));
    return (snapshot->mode == MODE_SAVING ? save_changes : restore_changes)(snapshot, name, memory, baseline);
}

void mx_snapshot_baseline_touch(MxSnapshotBaseline *baseline, size_t offset, size_t size) {
    if (!MX_NOT_NULL(baseline) || offset >= baseline->size || size == 0) return;
    size_t end = size < baseline->size - offset ? offset + size : baseline->size;
    memset(baseline->touched_pages + offset / PAGE_BYTES, 1, page_count(end) - offset / PAGE_BYTES);
}

void mx_snapshot_baseline_free(MxSnapshotBaseline *baseline) {
    if (!baseline) return;
    mx_free(baseline->bytes);
    *baseline = (MxSnapshotBaseline){0};
}
