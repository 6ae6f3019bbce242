// Pictures that fill any rectangle and keep the shape of their corners: panels, buttons and speech bubbles.
#ifndef MANX_GRAPHICS_NINE_SLICE_H
#define MANX_GRAPHICS_NINE_SLICE_H

#include <manx/graphics/sprite_batch.h>
#include <manx/math/rectf.h>

MX_BEGIN_DECLS

// The most times that a tiled middle repeats along a side. Beyond that it is stretched.
#define MX_NINE_SLICE_MAX_REPEATS 256

typedef struct MxNineSlice {
    MxTexture texture;
    MxRect source;                // in texels; an empty one means the whole texture
    int left, top, right, bottom; // the borders' widths, in texels
    bool tile;                    // the edges and the middle repeat, and are not stretched
} MxNineSlice;

// Fills `bounds`, with each texel of the corners `scale` pixels wide. Borders that do not fit shrink to meet.
MX_API void mx_sprite_batch_draw_nine_slice(MxSpriteBatch *batch, const MxNineSlice *slice, MxRect bounds,
                                            MxColor color, float scale);

// Gives `visit` each piece that would be drawn. The texture may be null if there is a source. False if the borders do
// not fit in the source, or the scale is not above 0.
MX_API bool mx_nine_slice_visit(const MxNineSlice *slice, MxRect bounds, float scale,
                                void (*visit)(MxRect source, MxRectF area, void *user), void *user);

MX_END_DECLS

#endif
