#include <manx/rpg/shop.h>

#include <manx/core/error.h>

#include <limits.h>

int mx_shop_sale_price(const MxShop *shop, const MxItem *item) {
    return shop && item && item != shop->currency ? (int)((int64_t)item->price * shop->pays_percent / 100) : 0;
}

// What is paid leaves first, so that its slot can take what is got.
static bool trade(MxRpgState *state, const MxItem *paid, int64_t paid_count, const MxItem *got, int64_t got_count) {
    if (paid_count > INT_MAX) return mx_error_set("not enough %s", paid->name);
    if (got_count > INT_MAX) return mx_error_set("no room for %s", got->name);
    MxInventory after = *mx_rpg_state_inventory(state);
    if (paid_count > 0 && !mx_inventory_remove(&after, paid, (int)paid_count)) return false;
    if (!mx_inventory_add(&after, got, (int)got_count)) return false;
    *mx_rpg_state_inventory(state) = after;
    return true;
}

bool mx_shop_buy(const MxShop *shop, MxRpgState *state, int offer, int quantity) {
    if (!MX_NOT_NULL(state)) return false;
    if (!shop || offer < 0 || offer >= shop->offer_count) return mx_error_set("the shop has no offer %d", offer);
    const MxShopOffer *wanted = &shop->offers[offer];
    if (quantity <= 0) return mx_error_set("%d is not a quantity to buy", quantity);
    if (!mx_rpg_state_test(state, wanted->condition)) return mx_error_set("%s is not for sale", wanted->item->name);
    return trade(state, shop->currency, (int64_t)wanted->price * quantity, wanted->item, quantity);
}

bool mx_shop_sell(const MxShop *shop, MxRpgState *state, const MxItem *item, int quantity) {
    if (!MX_NOT_NULL(state)) return false;
    int price = mx_shop_sale_price(shop, item);
    if (quantity <= 0) return mx_error_set("%d is not a quantity to sell", quantity);
    if (price == 0) return mx_error_set("the shop does not buy %s", item ? item->name : "that");
    return trade(state, item, quantity, shop->currency, (int64_t)price * quantity);
}
