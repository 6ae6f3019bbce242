#include <manx/rpg/inventory.h>

#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include <limits.h>

MxInventory mx_inventory(int slot_count) {
    return (MxInventory){.slot_count = mx_clamp_int(slot_count, 0, MX_INVENTORY_MAX_SLOTS)};
}

int mx_inventory_count(const MxInventory *inventory, const MxItem *item) {
    if (!MX_NOT_NULL(inventory)) return 0;
    int64_t count = 0;
    for (int i = 0; item && i < inventory->slot_count; i++) {
        if (inventory->slots[i].item == item) count += inventory->slots[i].count;
    }
    return count < INT_MAX ? (int)count : INT_MAX;
}

static int room_in(MxItemStack slot, const MxItem *item) {
    return !slot.item || slot.item == item ? mx_max_int(item->stack - slot.count, 0) : 0;
}

int mx_inventory_room(const MxInventory *inventory, const MxItem *item) {
    if (!MX_NOT_NULL(inventory)) return 0;
    int64_t room = 0;
    for (int i = 0; item && i < inventory->slot_count; i++) room += room_in(inventory->slots[i], item);
    int countable = INT_MAX - mx_inventory_count(inventory, item);
    return room < countable ? (int)room : countable;
}

static bool check_request(const MxItem *item, int quantity) {
    if (!item) return mx_error_set("there is no such item");
    return quantity > 0 || mx_error_set("%d is not a quantity of %s", quantity, item->name);
}

bool mx_inventory_add(MxInventory *inventory, const MxItem *item, int quantity) {
    if (!MX_NOT_NULL(inventory)) return false;
    if (!check_request(item, quantity)) return false;
    if (quantity > mx_inventory_room(inventory, item)) return mx_error_set("no room for %s", item->name);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < inventory->slot_count && quantity > 0; i++) {
            MxItemStack *slot = &inventory->slots[i];
            if (slot->item != (pass == 0 ? item : NULL)) continue;
            int added = mx_min_int(quantity, room_in(*slot, item));
            *slot = (MxItemStack){item, slot->count + added};
            quantity -= added;
        }
    }
    return true;
}

static void take_from(MxItemStack *slot, int quantity) {
    slot->count -= quantity;
    if (slot->count == 0) slot->item = NULL;
}

bool mx_inventory_remove(MxInventory *inventory, const MxItem *item, int quantity) {
    if (!MX_NOT_NULL(inventory)) return false;
    if (!check_request(item, quantity)) return false;
    if (quantity > mx_inventory_count(inventory, item)) return mx_error_set("not enough %s", item->name);
    for (int i = inventory->slot_count - 1; quantity > 0; i--) {
        if (inventory->slots[i].item != item) continue;
        int taken = mx_min_int(quantity, inventory->slots[i].count);
        take_from(&inventory->slots[i], taken);
        quantity -= taken;
    }
    return true;
}

bool mx_inventory_move(MxInventory *inventory, int from, int to) {
    if (!MX_NOT_NULL(inventory)) return false;
    if (from < 0 || from >= inventory->slot_count || to < 0 || to >= inventory->slot_count) {
        return mx_error_misuse("mx_inventory_move: the slots are 0 to %d, not %d and %d", inventory->slot_count - 1,
                               from, to);
    }
    MxItemStack *source = &inventory->slots[from], *target = &inventory->slots[to], displaced = *target;
    if (from != to && source->item && source->item == target->item) {
        int moved = mx_min_int(source->count, room_in(*target, source->item));
        target->count += moved;
        take_from(source, moved);
    } else {
        *target = *source;
        *source = displaced;
    }
    return true;
}
