// A sheet's frames in a sprite batch, between its begin and its end. Trimming and turning are undone.
#ifndef MANX_SPRITES_DRAW_H
#define MANX_SPRITES_DRAW_H

#include <manx/graphics/sprite_batch.h>
#include <manx/sprites/animator.h>

MX_BEGIN_DECLS

// A frame with its origin at `position`.
MX_API void mx_sprite_batch_draw_frame(MxSpriteBatch *batch, const MxSpriteFrame *frame, MxVec2 position,
                                       MxColor color);

// As mx_sprite_batch_draw_transformed, except that a flip mirrors the frame about `origin`, so that feet stay in place.
MX_API void mx_sprite_batch_draw_frame_transformed(MxSpriteBatch *batch, const MxSpriteFrame *frame, MxVec2 position,
                                                   MxColor color, float rotation, MxVec2 origin, MxVec2 scale,
                                                   unsigned effects, float layer_depth);

// The frame that an animator shows, mirrored if its `flip` is set, with its origin at `position`.
MX_API void mx_sprite_batch_draw_animator(MxSpriteBatch *batch, const MxSpriteAnimator *animator, MxVec2 position,
                                          MxColor color);

// The part of its frame that a slice marks, over `bounds`: as a nine-slice, with each texel of the corners `scale`
// pixels wide, or stretched if it has no centre.
MX_API void mx_sprite_batch_draw_slice(MxSpriteBatch *batch, const MxSpriteSheet *sheet, const MxSpriteSlice *slice,
                                       MxRect bounds, MxColor color, float scale);

MX_END_DECLS

#endif
