// Fonts whose glyphs are pictures in an image: XNA's, with magenta borders, and BMFont's.
#ifndef MANX_SRC_CONTENT_FONT_BITMAP_FONT_H
#define MANX_SRC_CONTENT_FONT_BITMAP_FONT_H

#include <manx/content/content_project.h>
#include <manx/content/font_data.h>
#include <manx/core/arena.h>

#define MXI_BITMAP_FONT_EXTENSIONS ".fnt", ".png", ".bmp", ".tga", ".dds", ".gif"

enum {
    MXI_MAX_BITMAP_GLYPHS = 1 << 17,
    MXI_MAX_GLYPH_DISTANCE = 1 << 16, // pixels: so that adding up a long text's sizes cannot overflow
};

// Any font with a fixed atlas. Release it with mxi_bitmap_font_free, even after a failure.
typedef struct MxiBitmapFont {
    MxSpriteFontData data; // first, since MxAsset.pointer is documented as pointing to it
    MxImage atlas;         // ready to upload
    MxArena arena;
    MxXnb *xnb; // if that is what it came from
} MxiBitmapFont;

// bitmap_font.c

void mxi_bitmap_font_free(MxiBitmapFont *font);

// Gives the font these glyphs, premultiplies its atlas and applies the options.
bool mxi_bitmap_font_finish(MxiBitmapFont *font, const MxGlyph *glyphs, int count, const MxFontOptions *options);

// Whether the file is for one of the decoders here, rather than a typeface or its description.
bool mxi_is_bitmap_font(const MxAssetSource *source);

// An MxAssetDecoder, whose data is an MxiBitmapFont.
bool mxi_bitmap_font_decode(const MxAssetSource *source, void *data);

MxSpriteFont mxi_bitmap_font_create(const MxiBitmapFont *font, MxDevice *device);

// For every MxAssetType whose options are MxFontOptions.
bool mxi_font_options_equal(const void *left, const void *right);
const void *mxi_font_project_options(const MxContentItem *item);

// bordered_font.c

bool mxi_decode_bordered_font(const MxAssetSource *source, MxiBitmapFont *font);

// bmfont.c

bool mxi_decode_bmfont(const MxAssetSource *source, MxiBitmapFont *font);

#endif
