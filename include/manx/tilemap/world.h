// Tiled's .world files, which lay maps out side by side. The maps themselves are loaded when they are asked for.
#ifndef MANX_TILEMAP_WORLD_H
#define MANX_TILEMAP_WORLD_H

#include <manx/content/asset_type.h>
#include <manx/tilemap/map.h>

MX_BEGIN_DECLS

#define MX_TILE_WORLD_MAX_MAPS 65536
#define MX_TILE_WORLD_MAX_PATTERNS 64

typedef struct MxTileWorldMap {
    const char *path; // relative to the world's file
    MxRectF bounds;   // in pixels. Its top left is the map's MxTilemapView.origin; an old file gives no size
} MxTileWorldMap;

typedef struct MxTileWorld {
    const char *path;
    MxTileWorldMap *maps; // those that the file lists, and then those that its patterns match
    int map_count;
    MxTileProperties properties;
    MxArena arena;
} MxTileWorld;

// An asset whose pointer is an MxTileWorld.
MX_API extern const MxAssetType MX_ASSET_TILE_WORLD;

// Loads a world, which the manager owns. NULL on failure.
MX_API const MxTileWorld *mx_content_load_tile_world(MxContentManager *content, const char *name);

// Loads one of its maps, which `content` owns: give a child manager, to unload the maps that are far away. NULL on
// failure.
MX_API MxTilemap *mx_tile_world_load_map(const MxTileWorld *world, int index, MxContentManager *content);

// The index of the next map, from `first` on, whose bounds touch an area; -1 if there is none.
MX_API int mx_tile_world_find_map(const MxTileWorld *world, MxRectF area, int first);

MX_END_DECLS

#endif
