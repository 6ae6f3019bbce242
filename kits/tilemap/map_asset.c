#include <manx/tilemap/map_asset.h>

#include <manx/content/content_manager.h>

static bool read_beside(const char *name, MxBytes *bytes, void *source) {
    return mx_asset_source_read_file(source, name, bytes, NULL);
}

static bool decode(const MxAssetSource *source, void *data) {
    MxTilemap **map = data;
    *map = mx_tilemap_decode(source->bytes, source->path, read_beside, (void *)source);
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

const MxAssetType MX_ASSET_TILEMAP = {
    .name = "map",
    .extensions = (const char *const[]){".tmx", ".tmj", ".json", NULL},
    .data_size = sizeof(MxTilemap *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
};

MxTilemap *mx_content_load_tilemap(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_TILEMAP, name, NULL).pointer;
}
