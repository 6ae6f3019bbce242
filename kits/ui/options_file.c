// The options in their file.
#include "options_screen.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

static const char BINDINGS_KEY[] = "bindings";

static void read_item(const MxSaveData *data, const char *key, const MxMenuItem *item) {
    if (item->type == MX_MENU_ITEM_TYPE_TOGGLE) {
        *item->is_on = mx_save_data_bool(data, key, *item->is_on);
    } else if (item->type == MX_MENU_ITEM_TYPE_SLIDER) {
        float value = mx_save_data_float(data, key, *item->value);
        if (value >= item->min && value <= item->max) *item->value = value;
    } else {
        int choice = mx_save_data_int(data, key, *item->choice);
        if (choice >= 0 && choice < item->choice_count) *item->choice = choice;
    }
}

static void write_item(MxSaveData *data, const char *key, const MxMenuItem *item) {
    if (item->type == MX_MENU_ITEM_TYPE_TOGGLE)
        mx_save_data_set_bool(data, key, *item->is_on);
    else if (item->type == MX_MENU_ITEM_TYPE_SLIDER)
        mx_save_data_set_float(data, key, *item->value);
    else
        mx_save_data_set_int(data, key, *item->choice);
}

void mxi_options_load(MxOptionsScreen *screen) {
    if (!screen->container) return;
    MxSaveData *data = mx_storage_container_load(screen->container, screen->path, &screen->format, NULL);
    for (int i = 0; i < screen->item_count; i++) read_item(data, screen->items[i].key, &screen->items[i].item);
    const char *bindings = screen->actions ? mx_save_data_string(data, BINDINGS_KEY, NULL) : NULL;
    if (bindings && !mx_action_map_load(screen->actions, bindings, BINDINGS_KEY))
        mx_log(MX_LOG_LEVEL_WARNING, "%s: %s", screen->path, mx_error());
    mx_save_data_destroy(data);
}

static bool write_bindings(MxSaveData *data, const MxActionMap *actions) {
    char *bindings = mx_action_map_save(actions);
    bool is_written = bindings && mx_save_data_set_string(data, BINDINGS_KEY, bindings);
    mx_free(bindings);
    return is_written;
}

// The file is read again first, so that whatever else the game keeps in it stays.
bool mxi_options_save(const MxOptionsScreen *screen) {
    if (!screen->container) return true;
    MxSaveStatus status;
    MxSaveData *data = mx_storage_container_load(screen->container, screen->path, &screen->format, &status);
    if (status == MX_SAVE_STATUS_MISSING || status == MX_SAVE_STATUS_DAMAGED) data = mx_save_data_create();
    if (!data) return false;
    for (int i = 0; i < screen->item_count; i++) write_item(data, screen->items[i].key, &screen->items[i].item);
    bool is_saved = (!screen->actions || write_bindings(data, screen->actions)) &&
                    mx_storage_container_save(screen->container, screen->path, &screen->format, data);
    mx_save_data_destroy(data);
    return is_saved;
}
