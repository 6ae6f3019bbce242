// One font file at one size, and its glyphs as pictures. Distances are in the font's pixels, with y down.
#ifndef MANX_KITS_TEXT_FACE_H
#define MANX_KITS_TEXT_FACE_H

#include <manx/content/image.h>
#include <manx/content/typeface.h>
#include <manx/math/rectf.h>

#include <ft2build.h>
#include FT_FREETYPE_H

#define SUBPIXELS 64.0f          // the unit of FreeType and HarfBuzz
#define BOLD_STRENGTH (1 / 24.f) // in ems

enum {
    PHASES = 4,            // the places within a pixel at which a glyph can start
    MAX_GLYPH_SIDE = 2046, // texels
};

typedef struct Face {
    char *name;
    MxTypeface *typeface; // which holds the file; NULL for a font that has only colour bitmaps
    MxBytes own_file;     // of such a font
    MxFontOptions options;
    int line_spacing, ascent;
    FT_Library library;
    FT_Face glyphs;
    void *engine; // the shaper's own
    MxColor *pixels;
    int pixel_capacity;
    bool has_warned;
} Face;

// Which picture of a glyph is wanted.
typedef struct GlyphKey {
    uint32_t glyph;
    int size;     // of the em, in 64ths of a texel
    int outline;  // in 64ths of the font's pixel
    int phase;    // below PHASES
    bool is_true; // a texel will be a pixel, so hinting helps
} GlyphKey;

typedef struct Raster {
    MxColor *pixels; // premultiplied; they last until the face's next raster
    int width, height;
    MxRectF area; // from the pen
    bool is_colored;
} Raster;

// Both fail with mx_error() set. The second takes the typeface. Close the face in any case.
bool mxi_face_open(Face *face, MxBytes file, const char *name, const MxFontOptions *options);
bool mxi_face_open_typeface(Face *face, MxTypeface *typeface, const char *name);
void mxi_face_close(Face *face);

// 0 if the face lacks the character.
uint32_t mxi_face_glyph(const Face *face, uint32_t character);

// How far a glyph moves the pen, with no kerning.
float mxi_face_advance(const Face *face, uint32_t glyph);

// What a bold style adds to that.
float mxi_face_bold_advance(const Face *face);

// raster.c. A glyph that cannot be drawn is empty, with a warning.
Raster mxi_face_raster(Face *face, GlyphKey key);

#endif
