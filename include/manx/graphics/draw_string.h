// Text in a sprite batch, between its begin and its end. Each character is one sprite.
#ifndef MANX_GRAPHICS_DRAW_STRING_H
#define MANX_GRAPHICS_DRAW_STRING_H

#include <manx/graphics/sprite_batch.h>
#include <manx/graphics/sprite_font.h>

MX_BEGIN_DECLS

// A string with its top left at `position`.
MX_API void mx_sprite_batch_draw_string(MxSpriteBatch *batch, MxSpriteFont font, const char *string, MxVec2 position,
                                        MxColor color);

// XNA's long form. `origin` is in pixels from the text's top left; the rest is as for mx_sprite_batch_draw_transformed.
// A flip mirrors the whole text within its measured size.
MX_API void mx_sprite_batch_draw_string_transformed(MxSpriteBatch *batch, MxSpriteFont font, const char *string,
                                                    MxVec2 position, MxColor color, float rotation, MxVec2 origin,
                                                    MxVec2 scale, unsigned effects, float layer_depth);

// Part of a string, such as a line from mx_sprite_font_next_line, at a scale.
MX_API void mx_sprite_batch_draw_text(MxSpriteBatch *batch, MxSpriteFont font, MxText text, MxVec2 position,
                                      MxColor color, float scale);

// A string made as by printf, at a scale. It allocates only for one of 1024 bytes or more.
MX_API void mx_sprite_batch_draw_format(MxSpriteBatch *batch, MxSpriteFont font, MxVec2 position, MxColor color,
                                        float scale, const char *format, ...) MX_PRINTF(6, 7);

// Flags: at most one across and one down.
typedef enum MxTextAlign {
    MX_TEXT_ALIGN_LEFT = 0,
    MX_TEXT_ALIGN_CENTER = 1,
    MX_TEXT_ALIGN_RIGHT = 2,
    MX_TEXT_ALIGN_TOP = 0,
    MX_TEXT_ALIGN_MIDDLE = 4,
    MX_TEXT_ALIGN_BOTTOM = 8,
    MX_TEXT_ALIGN_BY_DIRECTION = 16, // as well: left and right change places in a right-to-left paragraph
} MxTextAlign;

// A string wrapped to the box's width and aligned in it by MxTextAlign flags, each line on whole pixels. It is not
// clipped. A box with no width does not wrap, so mx_rect(x, y, 0, 0) aligns the text about that point.
MX_API void mx_sprite_batch_draw_string_aligned(MxSpriteBatch *batch, MxSpriteFont font, const char *string, MxRect box,
                                                MxColor color, float scale, unsigned align);

MX_END_DECLS

#endif
