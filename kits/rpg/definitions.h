// Records, and the items, quests, shops and sheets that are made from them.
#ifndef MANX_KITS_RPG_DEFINITIONS_H
#define MANX_KITS_RPG_DEFINITIONS_H

#include <manx/core/arena.h>
#include <manx/rpg/data.h>

typedef struct Entry {
    MxRpgRecord record;
    void *definition; // an MxItem, MxQuest, MxShop or MxSpriteSheet, by the record's kind
} Entry;

struct MxRpgData {
    Entry *entries;
    int count, capacity;
    Entry **sorted; // by kind and id
    MxArena arena;
};

// The record's definition; NULL if there is no such record or it has not been made yet.
const void *mxi_rpg_data_definition(const MxRpgData *data, const char *kind, MxText id);

// The field with this key, or NULL.
const MxRpgField *mxi_rpg_record_field(const MxRpgRecord *record, const char *key);

// Makes the definitions.
bool mxi_rpg_data_define(MxRpgData *data);

#endif
