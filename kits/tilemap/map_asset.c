#include "cells.h"
#include "decoder.h"

#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/tilemap/map_asset.h>

#include <string.h>

// As far above a map as its project is looked for.
static const char PARENTS[] = "../../../../../../../../";

typedef struct ProjectSearch {
    const char *map_path;
    MxText parents;
    char *found;
    bool failed;
} ProjectSearch;

static bool read_beside(const char *name, MxBytes *bytes, void *source) {
    return mx_asset_source_read_file(source, name, bytes, NULL);
}

char *mxi_folder_of(const char *path) {
    char *absolute = mx_path_absolute(path);
    char *folder = absolute ? mx_path_beside(absolute, ".") : NULL;
    mx_free(absolute);
    return folder;
}

static bool take_project(const char *name, void *user) {
    ProjectSearch *search = user;
    if (search->found) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: its classes come from %s, and not from %s", search->map_path, search->found,
               name);
        return false;
    }
    search->found = mx_string_format("%.*s%s", MX_TEXT_ARGS(search->parents), name);
    search->failed = !search->found;
    return !search->failed;
}

bool mxi_find_tilemap_files(const MxAssetSource *source, MxTilemapFiles *files) {
    ProjectSearch search = {.map_path = source->path, .parents = {PARENTS, 0}};
    char *own = mxi_folder_of(source->path);
    search.failed = !own;
    for (bool is_top = false; !search.failed && !search.found && !is_top; search.parents.size += strlen("../")) {
        char *folder = mx_path_join(own, PARENTS + strlen(PARENTS) - search.parents.size);
        bool is_listed =
            folder && mx_content_list_files(source->content, folder, ".tiled-project", take_project, &search);
        // A folder that cannot be read ends the search, and not the load.
        search.failed |= !is_listed && strstr(mx_error(), "out of memory");
        is_top = !is_listed || search.parents.size == strlen(PARENTS) ||
                 strcmp(folder, mx_content_root_directory(source->content)) == 0;
        mx_free(folder);
    }
    mx_free(own);
    *files = (MxTilemapFiles){read_beside, (void *)source, search.found};
    return !search.failed;
}

static bool decode(const MxAssetSource *source, void *data) {
    MxTilemap **map = data;
    MxTilemapFiles files;
    if (mxi_find_tilemap_files(source, &files)) *map = mx_tilemap_decode_with(source->bytes, source->path, &files);
    mx_free((void *)files.project);
    return *map != NULL;
}

static void free_data(void *data) {
    mx_tilemap_destroy(*(MxTilemap **)data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    (void)source;
    MxTilemap **map = data;
    asset->pointer = *map;
    *map = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_tilemap_destroy(asset.pointer);
}

static bool has_same_layers(const MxTilemap *a, const MxTilemap *b) {
    bool is_same = a->layer_count == b->layer_count;
    for (int i = 0; is_same && i < a->layer_count; i++) is_same = mxi_is_same_layer(&a->layers[i], &b->layers[i]);
    return is_same;
}

// Puts a map's layers where those of its earlier self are, which the game and its collision code point to.
static void move_layers(MxTilemap *map, MxTileLayer *layers) {
    for (int i = 0; i < map->layer_count; i++) {
        layers[i] = map->layers[i];
        if (layers[i].group) layers[i].group = layers + (layers[i].group - map->layers);
    }
    map->layers = layers;
}

static bool swap(MxAsset asset, MxAsset fresh) {
    MxTilemap *map = asset.pointer, *loaded = fresh.pointer, *earlier = mx_alloc(1, sizeof *earlier);
    if (!earlier) return false;
    *earlier = *map;
    *map = *loaded;
    *loaded = (MxTilemap){0};
    map->earlier = earlier;
    map->revision = earlier->revision + 1;
    if (has_same_layers(map, earlier)) move_layers(map, earlier->layers);
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].cells) map->layers[i].cells->arena = &map->arena;
    }
    return true;
}

const MxAssetType MX_ASSET_TILEMAP = {
    .name = "map",
    .extensions = (const char *const[]){".tmx", ".tmj", ".json", NULL},
    .data_size = sizeof(MxTilemap *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

MxTilemap *mx_content_load_tilemap(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_TILEMAP, name, NULL).pointer;
}
