// Draws a map through a SpriteBatch, at a cost that depends on what is in view and not on the map's size.
#ifndef MANX_TILEMAP_RENDERER_H
#define MANX_TILEMAP_RENDERER_H

#include <manx/content/asset_type.h>
#include <manx/graphics/sprite_batch.h>
#include <manx/tilemap/map.h>

MX_BEGIN_DECLS

typedef struct MxTilemapRenderer MxTilemapRenderer;

// What is looked at, and when.
typedef struct MxTilemapView {
    MxRectF area; // of the world; its top left is drawn at the viewport's
    float zoom;   // screen pixels to a world pixel; 0 means 1
    double time;  // seconds, for animated tiles
    bool ignore_parallax;
    MxVec2 origin; // where the map's own (0, 0) lies, among others in an MxTileWorld
} MxTilemapView;

// One tile, tile object or image, as the arguments of mx_sprite_batch_draw_transformed.
typedef struct MxTileSprite {
    MxTexture texture;
    MxRect source;
    MxVec2 position, origin, scale;
    float rotation;
    unsigned effects; // MxSpriteEffects
    MxColor color;    // premultiplied
    float foot;       // the world y where it stands: its cell's or object's bottom, plus its `foot` property in pixels
    const MxTileObject *object; // or NULL
} MxTileSprite;

// Loads a map's images through `content`, which owns them. The map must outlive the renderer, and changes to it show at
// once. NULL on failure.
MX_API MxTilemapRenderer *mx_tilemap_renderer_create(MxContentManager *content, const MxTilemap *map);

// NULL is allowed.
MX_API void mx_tilemap_renderer_destroy(MxTilemapRenderer *renderer);

// The transform from the world to the screen, moved onto whole screen pixels so that scrolling does not shimmer.
MX_API MxMatrix mx_tilemap_view_matrix(const MxTilemapView *view);

// Begins a batch for drawing in the world: with that transform, point sampling, and no seams between tiles.
MX_API bool mx_tilemap_begin(MxSpriteBatch *batch, const MxTilemapView *view);

// Draw the visible layers, or just one, into a batch that has begun. An object layer draws its tile objects.
// For a layer with a blend mode, the batch is ended and then begun again as it was.
MX_API void mx_tilemap_draw(MxTilemapRenderer *renderer, MxSpriteBatch *batch, const MxTilemapView *view);
MX_API void mx_tilemap_draw_layer(MxTilemapRenderer *renderer, MxSpriteBatch *batch, const MxTileLayer *layer,
                                  const MxTilemapView *view);

// Gives each sprite that mx_tilemap_draw_layer would draw, in order, to `visit`: to sort them among a game's own.
MX_API void mx_tilemap_visit_layer(MxTilemapRenderer *renderer, const MxTileLayer *layer, const MxTilemapView *view,
                                   void (*visit)(const MxTileSprite *sprite, void *user), void *user);

// The sprite for a gid with its unturned top left at (0, 0), as for an icon. False if the tile has no image.
MX_API bool mx_tilemap_tile_sprite(MxTilemapRenderer *renderer, uint32_t gid, double time, MxTileSprite *sprite);

// Draws one sprite.
MX_API void mx_tile_sprite_draw(const MxTileSprite *sprite, MxSpriteBatch *batch);

// Outlines the visible objects of a layer that are not tiles, and writes text in the built-in font: for debugging.
MX_API void mx_tilemap_draw_shapes(const MxTilemap *map, MxSpriteBatch *batch, const MxTileLayer *layer,
                                   const MxTilemapView *view, MxColor color);

MX_END_DECLS

#endif
