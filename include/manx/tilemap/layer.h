// A map's layers: tiles, objects, images and groups.
#ifndef MANX_TILEMAP_LAYER_H
#define MANX_TILEMAP_LAYER_H

#include <manx/tilemap/tileset.h>

MX_BEGIN_DECLS

// Cells lie within this distance of (0, 0) on each axis.
#define MX_TILEMAP_MAX_COORDINATE (1 << 20)

typedef enum MxTileLayerKind {
    MX_TILE_LAYER_KIND_TILES,
    MX_TILE_LAYER_KIND_OBJECTS,
    MX_TILE_LAYER_KIND_IMAGE,
    MX_TILE_LAYER_KIND_GROUP,
} MxTileLayerKind;

// How a layer's colours combine with what has been drawn before it.
typedef enum MxTileBlendMode {
    MX_TILE_BLEND_MODE_NORMAL,
    MX_TILE_BLEND_MODE_ADD,
    MX_TILE_BLEND_MODE_MULTIPLY,
    MX_TILE_BLEND_MODE_SCREEN,
    MX_TILE_BLEND_MODE_OVERLAY,
    MX_TILE_BLEND_MODE_DARKEN,
    MX_TILE_BLEND_MODE_LIGHTEN,
    MX_TILE_BLEND_MODE_COLOR_DODGE,
    MX_TILE_BLEND_MODE_COLOR_BURN,
    MX_TILE_BLEND_MODE_HARD_LIGHT,
    MX_TILE_BLEND_MODE_SOFT_LIGHT,
    MX_TILE_BLEND_MODE_DIFFERENCE,
    MX_TILE_BLEND_MODE_EXCLUSION,
} MxTileBlendMode;

// What a group passes on to the layers in it.
typedef struct MxTileLayerStyle {
    bool visible;
    float opacity;
    MxColor tint;    // straight alpha
    MxVec2 offset;   // pixels
    MxVec2 parallax; // 1 moves with the map, 0 stays with the view
    MxTileSolidity solidity;
} MxTileLayerStyle;

typedef struct MxTileLayer {
    MxTileLayerKind kind;
    int id;
    const char *name, *class_name;
    const struct MxTileLayer *group; // that holds it, or NULL
    MxTileLayerStyle style;          // its own, which a game may change
    MxTileProperties properties;

    struct MxTileCells *cells; // of a tile layer: see the functions below

    MxTileObject *objects; // of an object layer, in the file's order
    int object_count;
    bool draws_top_down; // its objects are drawn in order of y, not of index

    MxTileImage image; // of an image layer
    bool repeat_x, repeat_y;

    MxTileBlendMode blend_mode; // a game may change it. As in Tiled, a group's does nothing
} MxTileLayer;

// The layer's style combined with that of each group around it.
MX_API MxTileLayerStyle mx_tile_layer_effective_style(const MxTileLayer *layer);

// The three calls that read cells take a NULL layer as an empty one.

// A cell's gid, with its flags; 0 if it is empty, is outside the map, or this is not a tile layer.
MX_API uint32_t mx_tile_layer_cell(const MxTileLayer *layer, int x, int y);

// Changes a cell of a tile layer. It allocates only for the first tile in a block of 16x16 cells and, once
// the map has had a snapshot, for the first change to a block.
MX_API bool mx_tile_layer_set_cell(MxTileLayer *layer, int x, int y, uint32_t gid);

// The number of cells that hold a tile.
MX_API int mx_tile_layer_tile_count(const MxTileLayer *layer);

// The cells of all the 16x16 blocks that have ever held a tile; empty if there are none.
MX_API MxRect mx_tile_layer_used_cells(const MxTileLayer *layer);

MX_END_DECLS

#endif
