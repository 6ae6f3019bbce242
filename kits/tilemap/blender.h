// Draws a layer in one of Tiled's blend modes, in the middle of a batch.
#ifndef MANX_KITS_TILEMAP_BLENDER_H
#define MANX_KITS_TILEMAP_BLENDER_H

#include <manx/graphics/sprite_batch.h>
#include <manx/tilemap/layer.h>

// A zeroed one is ready. Its resources are made when a mode first needs them.
typedef struct Blender {
    MxEffect effect;
    MxTexture backdrop;
} Blender;

// Ends the batch, calls `draw` in one or two of its own, and begins it again as it was.
void mxi_blender_draw(Blender *blender, MxSpriteBatch *batch, MxTileBlendMode mode, void (*draw)(void *user),
                      void *user);

void mxi_blender_free(Blender *blender);

#endif
