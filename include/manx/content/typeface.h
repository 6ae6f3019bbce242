// A TrueType or OpenType font at one size, which turns characters into bitmaps. It needs no graphics device, and any
// thread may use it, one at a time. Games need only font_asset.h, which draws with it.
#ifndef MANX_CONTENT_TYPEFACE_H
#define MANX_CONTENT_TYPEFACE_H

#include <manx/graphics/sprite_font.h>

MX_BEGIN_DECLS

#define MX_FONT_DEFAULT_PIXEL_SIZE 24
#define MX_FONT_MAX_PIXEL_SIZE 1024

// Flags.
typedef enum MxFontStyle {
    MX_FONT_STYLE_BOLD = 1,   // thickens the strokes, unless the face is bold already
    MX_FONT_STYLE_ITALIC = 2, // slants them, likewise
    MX_FONT_STYLE_NO_KERNING = 4,
    MX_FONT_STYLE_NO_ANTIALIASING = 8, // for pixel fonts
} MxFontStyle;

typedef struct MxFontOptions {
    float pixel_size;           // of the em square, from 1 to MX_FONT_MAX_PIXEL_SIZE; 0 for the default
    unsigned style;             // MxFontStyle flags
    float spacing;              // extra pixels between characters
    uint32_t default_character; // drawn for one that the font lacks; 0 for the default, '?'
    int face_index;             // in a collection (.ttc)
    uint32_t first_character;   // in an image with magenta borders; 0 for a space
    bool straight_alpha;        // leave the pixels of such an image, or of a BMFont, as the file has them
} MxFontOptions;

typedef struct MxTypeface MxTypeface;

// Distances are in whole pixels.
typedef struct MxTypefaceInfo {
    const char *family, *style; // they last as long as the typeface
    int glyph_count;
    int line_spacing;
    int ascent; // from the top of a line down to the baseline
} MxTypefaceInfo;

// Whether the bytes begin as a TrueType, OpenType, collection or WOFF file does.
MX_API bool mx_typeface_is_recognized(MxBytes file);

// Opens a font file, which is copied. `name` is for errors, and `options` may be NULL. NULL on failure.
MX_API MxTypeface *mx_typeface_create(MxBytes file, const char *name, const MxFontOptions *options);

// NULL is allowed.
MX_API void mx_typeface_destroy(MxTypeface *typeface);

// Its names and its line's measurements.
MX_API MxTypefaceInfo mx_typeface_info(const MxTypeface *typeface);

// The font file, which lasts as long as the typeface, and the options that it was opened with.
MX_API MxBytes mx_typeface_file(const MxTypeface *typeface);
MX_API MxFontOptions mx_typeface_options(const MxTypeface *typeface);

// Whether the font has a glyph for this Unicode character.
MX_API bool mx_typeface_has_character(const MxTypeface *typeface, uint32_t character);

// Makes a character's bitmap. Fails if the font lacks it, or if its outline is damaged.
MX_API bool mx_typeface_render(MxTypeface *typeface, uint32_t character, MxGlyphBitmap *glyph);

// The pixels to add between two characters, from the font's GPOS or kern table; mostly 0 or negative.
MX_API int mx_typeface_kerning(MxTypeface *typeface, uint32_t first, uint32_t second);

MX_END_DECLS

#endif
