// The code of docs/storage.md: counts its own runs in a throwaway folder, or in MANX_STORAGE_DIR.
#include <manx/core.h>
#include <manx/storage.h>

#include <stdio.h>

// Version 1 called the gold "coins".
static bool migrate(MxSaveData *data, int version, void *user) {
    return version != 1 || mx_save_data_move(data, "coins", data, "gold");
}

static const MxSaveFormat SAVE_FORMAT = {.version = 2, .migrate = migrate};

static bool save_game(MxStorageContainer *saves, int gold) {
    MxSaveData *data = mx_save_data_create();
    mx_save_data_set_int(data, "gold", gold);
    MxSaveData *inventory = mx_save_data_set_list(data, "inventory");
    mx_save_data_set_string(inventory, NULL, "lantern");
    bool ok = mx_storage_container_save(saves, "slot-1.save", &SAVE_FORMAT, data);
    mx_save_data_destroy(data);
    return ok;
}

static int load_game(const MxStorageContainer *saves) {
    MxSaveStatus status;
    MxSaveData *data = mx_storage_container_load(saves, "slot-1.save", &SAVE_FORMAT, &status);
    if (status == MX_SAVE_STATUS_NEWER) puts("This save needs a newer version of the game.");
    int gold = mx_save_data_int(data, "gold", 0);
    const MxSaveData *inventory = mx_save_data_get(data, "inventory");
    for (int i = 0; i < mx_save_data_count(inventory); i++)
        puts(mx_save_data_string(mx_save_data_at(inventory, i), NULL, "?"));
    mx_save_data_destroy(data);
    return gold;
}

int main(void) {
    MxStorageDevice *storage = mx_storage_device_create(&(MxStorageDeviceDesc){.is_throwaway = true});
    MxStorageContainer *saves = mx_storage_device_open_container(storage, "saves");
    bool ok = saves && save_game(saves, load_game(saves) + 1);
    if (!ok) fprintf(stderr, "%s\n", mx_error());
    mx_storage_device_destroy(storage);
    return ok ? 0 : 1;
}
