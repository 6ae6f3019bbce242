// Fonts whose glyphs are made at the size that they have on the screen. Each is an MxSpriteFont, so every call that
// measures, wraps or draws text takes it. Its fallbacks should be scalable too, since others are not shaped or
// outlined.
#ifndef MANX_TEXT_SCALABLE_FONT_H
#define MANX_TEXT_SCALABLE_FONT_H

#include <manx/content/asset_type.h>
#include <manx/content/typeface.h>

MX_BEGIN_DECLS

// The most texels in one font's textures. Beyond it, those that have gone unused the longest are released.
#define MX_SCALABLE_FONT_MAX_TEXELS (1 << 24)

// From .spritefont, .ttf, .otf or .ttc. Its options are MxFontOptions, and MxAsset.id is an MxSpriteFont's.
MX_API extern const MxAssetType MX_ASSET_SCALABLE_FONT;

// A font that the manager owns. `pixel_size` is its size at a scale of 1; 0 for the file's or the default. A null
// handle on failure.
MX_API MxSpriteFont mx_content_load_scalable_font(MxContentManager *content, const char *name, float pixel_size);

// The same from a font file's bytes, which are copied. `name` is for errors, and `options` may be NULL. Release it with
// mx_sprite_font_destroy.
MX_API MxSpriteFont mx_scalable_font_create(MxDevice *device, MxBytes file, const char *name,
                                            const MxFontOptions *options);

// Whether this build has HarfBuzz and FriBidi. Without them each character is one glyph, placed left to right.
MX_API bool mx_scalable_font_can_shape(void);

MX_END_DECLS

#endif
