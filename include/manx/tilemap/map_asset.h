// Tiled maps through the content manager.
#ifndef MANX_TILEMAP_MAP_ASSET_H
#define MANX_TILEMAP_MAP_ASSET_H

#include <manx/content/asset_type.h>
#include <manx/tilemap/map.h>

MX_BEGIN_DECLS

// An asset whose pointer is an MxTilemap, from .tmx, .tmj or .json. It loads no image, so it needs no device.
// Classes have the defaults of the .tiled-project beside the map, or in the nearest folder above it within the root.
// Hot reload replaces the map in place, with what the game has changed in it, and adds one to its `revision`. Pointers
// to its layers follow unless layers were added, removed or moved; other pointers go on showing the old contents.
MX_API extern const MxAssetType MX_ASSET_TILEMAP;

// Loads a map, which the manager owns. NULL on failure.
MX_API MxTilemap *mx_content_load_tilemap(MxContentManager *content, const char *name);

MX_END_DECLS

#endif
