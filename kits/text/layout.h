// Turns a line of text into placed glyphs. Distances are in the pixels of the font that the line is in.
#ifndef MANX_KITS_TEXT_LAYOUT_H
#define MANX_KITS_TEXT_LAYOUT_H

#include "glyph_cache.h"

typedef struct Font Font;

typedef struct Character {
    size_t offset;       // in the text
    int cluster;         // the first character of the letter or emoji that this is part of
    MxSpriteFont handle; // of the font that draws it
    uint32_t script;
    int level; // of bidirectional nesting: odd for right to left

    bool starts_glyph; // a line may end before it
    float advance;     // of the glyphs that it starts
} Character;

// Characters with one font, script and level.
typedef struct Run {
    int start, end, level;
} Run;

typedef struct Glyph {
    MxSpriteFont handle;
    uint32_t index;  // in the face; in a font that is not scalable, the character
    int character;   // the first that it stands for
    MxVec2 position; // of the pen, from the start of the baseline
} Glyph;

// It is used again for each line, so that a steady frame allocates nothing.
typedef struct Layout {
    uint32_t *codes;
    Character *characters;
    Run *runs;
    Glyph *glyphs;     // from left to right
    uint32_t *scratch; // the shaper's own
    int code_capacity, character_capacity, run_capacity, glyph_capacity, scratch_capacity;
    int count, run_count, glyph_count;
    float spacing, width;
} Layout;

struct Font {
    Face face;
    GlyphCache cache;
    Layout layout;
};

// font.c

// NULL for a font that is not scalable.
Font *mxi_scalable_font(MxSpriteFont handle);

// Gives a font with an open face its handle, which takes it even on failure.
MxSpriteFont mxi_scalable_font_publish(Font *font, MxDevice *device);
void mxi_scalable_font_destroy(void *user);

// layout.c. Those that return a bool fail only for want of memory.

bool mxi_lay_out(Layout *layout, MxSpriteFont handle, MxText line, bool is_right_to_left);
void mxi_layout_free(Layout *layout);

// Puts a glyph at an offset from the pen, and moves the pen.
bool mxi_layout_add_glyph(Layout *layout, int character, uint32_t index, MxVec2 offset, float advance);

// Places a run's characters as one glyph each.
bool mxi_layout_add_plain_run(Layout *layout, Run run);

// shaping.c, or shaping_absent.c

bool mxi_is_mark(uint32_t code);
bool mxi_is_right_to_left(MxText paragraph);

// Gives each character its level and its script.
bool mxi_classify(Layout *layout, bool is_right_to_left);

// Adds a run's glyphs.
bool mxi_shape(Layout *layout, Face *face, Run run);

// Releases the face's engine.
void mxi_shaping_close(Face *face);

#endif
