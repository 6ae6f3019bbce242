// Fonts from XNB and BMFont files, from images with magenta borders, and from .spritefont, TTF, OTF and TTC files. The
// last four make each glyph when it is first used.
#ifndef MANX_CONTENT_FONT_ASSET_H
#define MANX_CONTENT_FONT_ASSET_H

#include <manx/content/content_manager.h>
#include <manx/content/typeface.h>
#include <manx/graphics/sprite_font.h>

MX_BEGIN_DECLS

// Its options are MxFontOptions, and MxAsset.id is an MxSpriteFont's.
MX_API extern const MxAssetType MX_ASSET_SPRITE_FONT;

// A font that the manager owns, at the size in its file; a bare TTF or OTF gets MX_FONT_DEFAULT_PIXEL_SIZE. A null
// handle on failure.
MX_API MxSpriteFont mx_content_load_sprite_font(MxContentManager *content, const char *name);

// The same, at a size in pixels. Each size is a font of its own. A font with an atlas has only the size of that.
MX_API MxSpriteFont mx_content_load_font(MxContentManager *content, const char *name, float pixel_size);

// The same, with options, which may be NULL. Those that are not zero override a .spritefont's, and styles add to its.
MX_API MxSpriteFont mx_content_load_font_with(MxContentManager *content, const char *name,
                                              const MxFontOptions *options);

// The typeface that a .spritefont, TTF, OTF or TTC file means, with no device. MxAsset.pointer is an MxTypeface.
MX_API extern const MxAssetType MX_ASSET_TYPEFACE;

MX_END_DECLS

#endif
