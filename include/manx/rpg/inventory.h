// Items, and slots that hold stacks of them.
#ifndef MANX_RPG_INVENTORY_H
#define MANX_RPG_INVENTORY_H

#include <manx/rpg/data.h>

MX_BEGIN_DECLS

#define MX_INVENTORY_MAX_SLOTS 256

// An [item id] record.
typedef struct MxItem {
    const char *id, *name, *description;
    int stack;                 // the most in one slot; default 99
    int price;                 // default 0, which no shop pays for
    int icon;                  // a number for the game to draw it by; default 0
    const char *use, *use_if;  // its effects, and the condition for them; "" if there are none
    const MxRpgRecord *record; // for the game's own keys
} MxItem;

typedef struct MxItemStack {
    const MxItem *item; // NULL in an empty slot
    int count;
} MxItemStack;

// A plain value: copy it to try a change out.
typedef struct MxInventory {
    int slot_count;
    MxItemStack slots[MX_INVENTORY_MAX_SLOTS];
} MxInventory;

// The item with this id, or NULL.
MX_API const MxItem *mx_rpg_data_item(const MxRpgData *data, const char *id);

// An empty inventory; the number of slots is held to 0..MX_INVENTORY_MAX_SLOTS.
MX_API MxInventory mx_inventory(int slot_count);

// How many of an item it holds, and how many more would fit.
MX_API int mx_inventory_count(const MxInventory *inventory, const MxItem *item);
MX_API int mx_inventory_room(const MxInventory *inventory, const MxItem *item);

// Add, filling stacks before empty slots, and remove, from the last stack first. A quantity that is not positive, does
// not fit or is not there is refused with mx_error() set, and nothing changes.
MX_API bool mx_inventory_add(MxInventory *inventory, const MxItem *item, int quantity);
MX_API bool mx_inventory_remove(MxInventory *inventory, const MxItem *item, int quantity);

// Moves a stack to another slot, joining as much as fits onto the same item, or else changing places.
MX_API bool mx_inventory_move(MxInventory *inventory, int from, int to);

MX_END_DECLS

#endif
