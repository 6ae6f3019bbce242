// A hash table from short names, each in a numbered space and in any letter case, to ints.
#ifndef MANX_KITS_RETRO_NAME_TABLE_H
#define MANX_KITS_RETRO_NAME_TABLE_H

#include <manx/retro/level.h>

typedef struct NameEntry {
    char name[MX_RETRO_MAX_NAME + 1]; // in upper case
    int space, value;
} NameEntry;

// A zeroed table is empty. The entries are in the order in which they were added.
typedef struct NameTable {
    NameEntry *entries;
    int count, capacity;
    int *slots; // an entry's index + 1, or 0
    int slot_count;
} NameTable;

// Copies a name in upper case, up to its first zero byte or `size` - 1 bytes, and fills the rest with zeros.
void mxi_retro_copy_name(char *to, size_t size, MxText name);

// Makes room, so that the next `more` names are set without fail.
bool mxi_retro_names_reserve(NameTable *table, int more);

// Adds a name or replaces its value.
bool mxi_retro_names_set(NameTable *table, int space, MxText name, int value);

// The index of the name's entry, or -1.
int mxi_retro_names_index(const NameTable *table, int space, MxText name);

// The name's value, or -1.
int mxi_retro_names_get(const NameTable *table, int space, MxText name);

void mxi_retro_names_free(NameTable *table);

#endif
