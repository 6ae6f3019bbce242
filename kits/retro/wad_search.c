// Finds an installed IWAD for PWADs that come without one.
#include <manx/retro/wad.h>

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <stdlib.h>

char *mx_wad_find_installed(const char *file_name) {
    if (!MX_NOT_NULL(file_name)) return NULL;
    const char *folders[] = {getenv("DOOMWADDIR"), "/usr/local/share/games/doom", "/usr/share/games/doom",
                             "/usr/local/share/doom", "/usr/share/doom"};
    for (int i = 0; i < MX_COUNT_OF(folders); i++) {
        if (!folders[i] || !folders[i][0]) continue;
        char *path = mx_path_join(folders[i], file_name);
        if (!path || mx_file_exists(path, NULL)) return path;
        mx_free(path);
    }
    mx_error_set("%s is not installed (looked in $DOOMWADDIR and /usr/share/games/doom)", file_name);
    return NULL;
}

static MxWad *load_over(const char *base, const char *const *paths, int count) {
    MxWad *wad = mx_wad_create();
    bool is_loaded = wad && (!base || mx_wad_add_file(wad, base));
    for (int i = 0; i < count && is_loaded; i++) is_loaded = mx_wad_add_file(wad, paths[i]);
    if (is_loaded) return wad;
    mx_wad_destroy(wad);
    return NULL;
}

MxWad *mx_wad_load(const char *const *paths, int count) {
    MxWad *wad = load_over(NULL, paths, count);
    if (!wad || mx_wad_map_count(wad) == 0 || mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "PLAYPAL")) return wad;
    const char *map = mx_wad_find_map(wad, NULL)->name;
    char *base = mx_wad_find_installed(map[0] == 'E' && map[2] == 'M' ? "freedoom1.wad" : "freedoom2.wad");
    if (!base) return wad;
    mx_wad_destroy(wad);
    wad = load_over(base, paths, count);
    if (wad) mx_log(MX_LOG_LEVEL_DEBUG, "%s has no palette, so its art comes from %s", paths[0], base);
    mx_free(base);
    return wad;
}
