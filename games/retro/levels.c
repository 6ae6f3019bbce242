// Opening WADs and their maps: from the command line, and from the menu.
#include "app.h"

#include <string.h>

bool app_replace_play(App *app, Play *play) {
    if (!play) return false;
    mx_game_mark_unrepeatable(app->game);
    play_destroy(app->play);
    app->play = play;
    app->view = VIEW_FIRST_PERSON;
    app->last_map = (Summary){""};
    return true;
}

bool app_open_wads(App *app, const char *const *paths, int count, const char *map, bool is_exploring) {
    MxWad *wad = mx_wad_load(paths, count);
    MxRetroArt *art = wad && mx_wad_find_map(wad, map) ? mx_retro_art_load(wad) : NULL;
    bool is_open = art && app_replace_play(app, play_create(wad, art, map, is_exploring, mx_game_seed(app->game)));
    mx_retro_art_destroy(is_open ? app->art : art);
    mx_wad_destroy(is_open ? app->wad : wad);
    if (!is_open) return false;
    mx_game_forget_history(app->game);
    app->wad = wad;
    app->art = art;
    sounds_follow_wad(app);
    return true;
}

bool app_open_temple(App *app, const char *map) {
    if (app->play && !app->play->is_exploring) // its WAD is the one that is open
        return app_replace_play(app, play_create(app->wad, app->art, map, false, mx_game_seed(app->game)));
    char *path = mx_content_find_file(mx_game_content(app->game), "temple", (const char *[]){".wad", NULL});
    bool is_open = path && app_open_wads(app, (const char *[]){path}, 1, map, false);
    mx_free(path);
    return is_open;
}

// With a map's name alone, the WAD is the game's own, or whichever phase of Freedoom names its maps that way.
static bool open_first_level(App *app, const char *const *paths, int count, const char *map) {
    if (count > 0) return app_open_wads(app, paths, count, map, true);
    if (!map) return campaign_show_title(app);
    if (chapter_find(map)) {
        app->progress = progress_at(chapter_find(map));
        return campaign_play(app);
    }
    const char *freedoom = app->freedoom[map[0] != 'E' && map[0] != 'e'];
    // Without Freedoom this fails, and the error lists the maps that there are.
    return freedoom ? app_open_wads(app, &freedoom, 1, map, true) : app_open_temple(app, map);
}

typedef struct Arguments {
    const char **paths; // NULL when they are only being checked
    int path_count;
    const char *map;
} Arguments;

static bool read_arguments(MxGame *game, Arguments *arguments) {
    for (int i = 0; i < mx_game_argument_count(game); i++) {
        const char *argument = mx_game_argument(game, i);
        bool is_wad = strcmp(argument, "--wad") == 0, is_map = strcmp(argument, "--map") == 0;
        const char *value = is_wad || is_map ? mx_game_argument(game, ++i) : argument;
        if (!value) return mx_game_fail_usage(game, "%s needs a value", argument);
        if (!is_wad && !is_map && argument[0] == '-') return mx_game_fail_usage(game, "unknown option %s", argument);
        if (is_map)
            arguments->map = value;
        else if (arguments->paths)
            arguments->paths[arguments->path_count++] = value;
    }
    return true;
}

bool app_check_arguments(MxGame *game, void *user) {
    return read_arguments(game, &(Arguments){0});
}

bool app_follow_arguments(App *app) {
    MxGame *game = app->game;
    Arguments arguments = {.paths = mx_alloc((size_t)mx_game_argument_count(game), sizeof *arguments.paths)};
    bool is_open = arguments.paths && read_arguments(game, &arguments) &&
                   open_first_level(app, arguments.paths, arguments.path_count, arguments.map);
    mx_free(arguments.paths);
    return is_open;
}
