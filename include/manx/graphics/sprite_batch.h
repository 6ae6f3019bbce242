// Draws any number of sprites between a begin and an end. Positions are in pixels from the viewport's top left.
#ifndef MANX_GRAPHICS_SPRITE_BATCH_H
#define MANX_GRAPHICS_SPRITE_BATCH_H

#include <manx/graphics/effect.h>

MX_BEGIN_DECLS

typedef struct MxSpriteBatch MxSpriteBatch;

// Sorting is stable: sprites that compare equal are drawn in the order given.
typedef enum MxSpriteSortMode {
    MX_SPRITE_SORT_MODE_DEFERRED,      // at the end, in the order given
    MX_SPRITE_SORT_MODE_IMMEDIATE,     // each at once, with the device's states as they are then; slow
    MX_SPRITE_SORT_MODE_TEXTURE,       // at the end, grouped by texture
    MX_SPRITE_SORT_MODE_BACK_TO_FRONT, // at the end, the greatest layer depth first
    MX_SPRITE_SORT_MODE_FRONT_TO_BACK, // at the end, the least layer depth first
} MxSpriteSortMode;

// Flags.
typedef enum MxSpriteEffects {
    MX_SPRITE_EFFECTS_NONE = 0,
    MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY = 1,
    MX_SPRITE_EFFECTS_FLIP_VERTICALLY = 2,
} MxSpriteEffects;

// What the pointers refer to is copied. As in XNA, the states stay set on the device after the batch.
typedef struct MxSpriteBatchDesc {
    MxSpriteSortMode sort_mode;
    const MxBlendState *blend_state;                // default ALPHA_BLEND
    const MxSamplerState *sampler_state;            // default LINEAR_CLAMP
    const MxDepthStencilState *depth_stencil_state; // default NONE
    const MxRasterizerState *rasterizer_state;      // default CULL_COUNTER_CLOCKWISE
    // Each pass of its current technique draws the sprites, with their texture in slot 0. An effect with a vertex
    // shader of its own, such as a stock one, places them by its own matrices, and `transform_matrix` is not used.
    MxEffect effect;
    const MxMatrix *transform_matrix; // applied to every sprite, as a camera is; default the identity
    // Never sample outside a sprite's source rectangle, so that an atlas shows no seams at any zoom or filter.
    bool clamp_to_source;
} MxSpriteBatchDesc;

// A batch, which lasts until it or its device is destroyed. NULL on failure.
MX_API MxSpriteBatch *mx_sprite_batch_create(MxDevice *device);

// Destroys a batch. NULL is allowed.
MX_API void mx_sprite_batch_destroy(MxSpriteBatch *batch);

// The device that a batch draws on.
MX_API MxDevice *mx_sprite_batch_device(const MxSpriteBatch *batch);

// Compiles every shader that a batch with this description may need, so that none is compiled in play. It begins, draws
// the texture with no effect on any pixel, and ends, since a driver finishes a shader only then. `desc` may be NULL.
MX_API bool mx_sprite_batch_prepare(MxSpriteBatch *batch, const MxSpriteBatchDesc *desc, MxTexture texture);

// Starts a batch. Fails if it has already begun, or if the description is invalid.
MX_API bool mx_sprite_batch_begin(MxSpriteBatch *batch, const MxSpriteBatchDesc *desc);

// What the batch has begun with, with no field left to its default; zeroed if it has not begun. What the pointers refer
// to lasts until the next begin, which may be given them.
MX_API MxSpriteBatchDesc mx_sprite_batch_desc(const MxSpriteBatch *batch);

// Draws the sprites. False if the batch had not begun, or if any of its sprites was dropped; mx_error() says why.
MX_API bool mx_sprite_batch_end(MxSpriteBatch *batch);

// A whole 2D texture with its top left at `position`, multiplied by `color`.
MX_API void mx_sprite_batch_draw(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, MxColor color);

// A part of a texture. In all the forms, `source` is in texels, within a million of the origin, and NULL means all.
MX_API void mx_sprite_batch_draw_part(MxSpriteBatch *batch, MxTexture texture, MxVec2 position, const MxRect *source,
                                      MxColor color);

// A part of a texture stretched over a rectangle.
MX_API void mx_sprite_batch_draw_rect(MxSpriteBatch *batch, MxTexture texture, MxRect destination, const MxRect *source,
                                      MxColor color);

// XNA's long forms. The sprite is scaled and turned (clockwise, in radians) about `origin`, which is in texels from the
// source's top left and lands on the position. `effects` holds MxSpriteEffects. `layer_depth` is 0 (front) to 1 (back).
MX_API void mx_sprite_batch_draw_transformed(MxSpriteBatch *batch, MxTexture texture, MxVec2 position,
                                             const MxRect *source, MxColor color, float rotation, MxVec2 origin,
                                             MxVec2 scale, unsigned effects, float layer_depth);
MX_API void mx_sprite_batch_draw_rect_transformed(MxSpriteBatch *batch, MxTexture texture, MxRect destination,
                                                  const MxRect *source, MxColor color, float rotation, MxVec2 origin,
                                                  unsigned effects, float layer_depth);

// A triangle of one colour, in either winding, sorted with the sprites. Triangles that share corners meet exactly.
MX_API void mx_sprite_batch_draw_triangle(MxSpriteBatch *batch, MxVec2 a, MxVec2 b, MxVec2 c, MxColor color,
                                          float layer_depth);

MX_END_DECLS

#endif
