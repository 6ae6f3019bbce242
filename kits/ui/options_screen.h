// What the options screen's pages and its file share.
#ifndef MANX_KITS_UI_OPTIONS_SCREEN_H
#define MANX_KITS_UI_OPTIONS_SCREEN_H

#include <manx/game/component.h>
#include <manx/ui/options_screen.h>

enum {
    MXI_OPTIONS_OWN_ITEMS = 6, // a row for each field of MxOptions
    MXI_OPTIONS_MAX_ITEMS = MXI_OPTIONS_OWN_ITEMS + MX_OPTIONS_SCREEN_MAX_ITEMS
};

struct MxOptionsScreen {
    MxGame *game;
    MxGameComponent *component;
    MxStorageContainer *container;
    const char *path;
    MxSaveFormat format;
    MxActionMap *actions;

    MxOptions options;
    MxOptionsItem items[MXI_OPTIONS_MAX_ITEMS]; // all that are shown and saved, the game's included
    int item_count;

    MxMenu *first_page, *controls_page, *page;
    bool is_unsaved, has_failed_to_save;
    float until_save; // seconds
};

void mxi_options_load(MxOptionsScreen *screen);
bool mxi_options_save(const MxOptionsScreen *screen);

#endif
