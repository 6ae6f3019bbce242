#include "name_table.h"

#include <manx/core/fnv.h>
#include <manx/core/memory.h>

#include <assert.h>
#include <string.h>

void mxi_retro_copy_name(char *to, size_t size, MxText name) {
    memset(to, 0, size);
    for (size_t i = 0; i < name.size && i + 1 < size && name.data[i]; i++) {
        char letter = name.data[i];
        to[i] = (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    }
}

static NameEntry make_key(int space, MxText name) {
    NameEntry key = {.space = space};
    mxi_retro_copy_name(key.name, sizeof key.name, name);
    return key;
}

// The slot that holds the key, or the empty one where it would go.
static int *find_slot(const NameTable *table, const NameEntry *key) {
    assert(table->count < table->slot_count); // or the search would not end
    uint64_t hash = mx_fnv_add_bytes(mx_fnv_add(MX_FNV_START, (uint64_t)key->space), key->name, strlen(key->name));
    for (hash ^= hash >> 32;; hash++) {
        int *slot = &table->slots[hash & (uint64_t)(table->slot_count - 1)];
        if (!*slot) return slot;
        const NameEntry *entry = &table->entries[*slot - 1];
        if (entry->space == key->space && memcmp(entry->name, key->name, sizeof key->name) == 0) return slot;
    }
}

bool mxi_retro_names_reserve(NameTable *table, int more) {
    int needed = table->count + more;
    if (!MX_ARRAY_RESERVE(table->entries, table->capacity, needed)) return false;
    if (needed * 2 < table->slot_count) return true;
    int slot_count = 64;
    while (slot_count <= needed * 2) slot_count *= 2;
    int *slots = mx_alloc((size_t)slot_count, sizeof *slots);
    if (!slots) return false;
    mx_free(table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (int i = 0; i < table->count; i++) *find_slot(table, &table->entries[i]) = i + 1;
    return true;
}

bool mxi_retro_names_set(NameTable *table, int space, MxText name, int value) {
    if (!mxi_retro_names_reserve(table, 1)) return false;
    NameEntry key = make_key(space, name);
    key.value = value;
    int *slot = find_slot(table, &key);
    if (!*slot) *slot = ++table->count;
    table->entries[*slot - 1] = key;
    return true;
}

int mxi_retro_names_index(const NameTable *table, int space, MxText name) {
    if (table->count == 0) return -1;
    NameEntry key = make_key(space, name);
    return *find_slot(table, &key) - 1;
}

int mxi_retro_names_get(const NameTable *table, int space, MxText name) {
    int index = mxi_retro_names_index(table, space, name);
    return index >= 0 ? table->entries[index].value : -1;
}

void mxi_retro_names_free(NameTable *table) {
    mx_free(table->entries);
    mx_free(table->slots);
    *table = (NameTable){0};
}
