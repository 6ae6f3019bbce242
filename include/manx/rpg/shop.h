// Shops, which trade items for another item that serves as money.
#ifndef MANX_RPG_SHOP_H
#define MANX_RPG_SHOP_H

#include <manx/rpg/state.h>

MX_BEGIN_DECLS

// offer.ITEM = [PRICE] [if CONDITION]
typedef struct MxShopOffer {
    const MxItem *item;
    int price;
    const char *condition; // for mx_rpg_state_test: list the offer only while it holds
} MxShopOffer;

// A [shop id] record.
typedef struct MxShop {
    const char *id, *name;
    const MxItem *currency; // default the item "gold"
    int pays_percent;       // of an item's price, when the player sells it; default 50
    const MxShopOffer *offers;
    int offer_count;
    const MxRpgRecord *record;
} MxShop;

// The shop with this id, or NULL.
MX_API const MxShop *mx_rpg_data_shop(const MxRpgData *data, const char *id);

// What the shop pays for one of an item; 0 if it will not buy it.
MX_API int mx_shop_sale_price(const MxShop *shop, const MxItem *item);

// The player buys an offer, by its index, or sells an item. If it is refused, mx_error() says why and nothing changes.
MX_API bool mx_shop_buy(const MxShop *shop, MxRpgState *state, int offer, int quantity);
MX_API bool mx_shop_sell(const MxShop *shop, MxRpgState *state, const MxItem *item, int quantity);

MX_END_DECLS

#endif
