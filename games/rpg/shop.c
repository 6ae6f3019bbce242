// Buying and selling.
#include "app.h"

#include <stdio.h>

#define DIM 0.55f

enum {
    ROW_SWITCH = -1,
    ROW_LEAVE = -2,
    MAX_WARES = MAX_MENU_ROWS / 2 - 2
};

static const MxRect LIST = {0, 40, SCREEN_WIDTH, SCREEN_HEIGHT - 84};
static const MxRect ABOUT = {60, SCREEN_HEIGHT - 42, SCREEN_WIDTH - 120, 32};

typedef struct Rows {
    MxMenuItem items[MAX_WARES + 2];
    int count;
} Rows;

static void add_ware(App *app, Rows *rows, const MxItem *item, int price, int id) {
    if (rows->count == MAX_WARES) return;
    char *label = app->row_texts[2 * rows->count], *detail = app->row_texts[2 * rows->count + 1];
    int held = mx_inventory_count(mx_rpg_state_inventory(app->adventure.state), item);
    snprintf(label, MX_RPG_NAME_SIZE, held ? "      %s (%d)" : "      %s", item->name, held); // after room for the icon
    snprintf(detail, MX_RPG_NAME_SIZE, "%d", price);
    app->row_items[rows->count] = item;
    rows->items[rows->count++] = (MxMenuItem){.label = label, .detail = detail, .id = id};
}

static void list_wares(App *app) {
    const MxShop *shop = app->adventure.shop;
    const MxInventory *bag = mx_rpg_state_inventory(app->adventure.state);
    Rows rows = {.count = 0};
    for (int i = 0; i < MAX_MENU_ROWS; i++) app->row_items[i] = NULL;
    for (int i = 0; i < (app->is_selling ? bag->slot_count : shop->offer_count); i++) {
        if (app->is_selling) {
            int price = mx_shop_sale_price(shop, bag->slots[i].item);
            if (price > 0) add_ware(app, &rows, bag->slots[i].item, price, i);
        } else if (mx_rpg_state_test(app->adventure.state, shop->offers[i].condition)) {
            add_ware(app, &rows, shop->offers[i].item, shop->offers[i].price, i);
        }
    }
    rows.items[rows.count++] =
        (MxMenuItem){.label = app->is_selling ? "Buy instead" : "Sell instead", .id = ROW_SWITCH};
    rows.items[rows.count++] = (MxMenuItem){.label = "Leave", .id = ROW_LEAVE};
    app_show_menu(app, rows.items, rows.count);
}

static void show(MxGame *game, void *user) {
    App *app = user;
    app->is_selling = false;
    app->message[0] = '\0';
    list_wares(app);
}

static void trade(App *app, MxMenuEvent event) {
    Adventure *adventure = &app->adventure;
    bool ok = app->is_selling ? mx_shop_sell(adventure->shop, adventure->state, app->row_items[event.index], 1)
                              : mx_shop_buy(adventure->shop, adventure->state, event.id, 1);
    snprintf(app->message, sizeof app->message, ok ? "Thank you!" : "Sorry: %s.", mx_error());
    sounds_play(app, ok ? "coin" : "refuse");
    list_wares(app);
    mx_menu_select(app->menu, event.index);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxMenuEvent event = app_run_menu(app, LIST, time);
    bool is_pressed = event.type == MX_MENU_EVENT_TYPE_ACTIVATED;
    if (event.type != MX_MENU_EVENT_TYPE_NONE) app->message[0] = '\0';
    if (event.type == MX_MENU_EVENT_TYPE_CANCELLED || (is_pressed && event.id == ROW_LEAVE)) {
        app->adventure.shop = NULL;
        mx_screen_stack_pop(app->screens);
    } else if (is_pressed && event.id == ROW_SWITCH) {
        app->is_selling = !app->is_selling;
        list_wares(app);
    } else if (is_pressed) {
        trade(app, event);
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    hud_dim(app, DIM);
    hud_status(app);
    hud_heading(app, app->adventure.shop->name, LINE_HEIGHT + 4, 2);
    mx_menu_draw(app->menu, app->batch, LIST, 1);
    for (int i = 0; app->row_items[i]; i++) {
        MxRect row = mx_menu_item_bounds(app->menu, i, LIST, 1);
        if (row.height > 0) hud_icon(app, app->row_items[i]->icon, row.x + 4, row.y);
    }
    const MxItem *item = app->row_items[mx_max_int(mx_menu_selected(app->menu), 0)];
    const char *about = *app->message     ? app->message
                        : item            ? item->description
                        : app->is_selling ? "What have you got?"
                                          : "See anything you like?";
    hud_panel(app, ABOUT);
    hud_text(app, about, ABOUT, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE,
             *app->message ? COLOR_YELLOW : COLOR_PAPER);
}

MxScreen shop_screen(App *app) {
    return (MxScreen){"shop", app, true, show, .update = update, .draw = draw};
}
