// What an AngelCode BMFont file says, in any of its three forms. Its pictures are in other files, the pages.
#ifndef MANX_SRC_CONTENT_FONT_BMFONT_H
#define MANX_SRC_CONTENT_FONT_BMFONT_H

#include <manx/content/font_data.h>
#include <manx/core/arena.h>

enum {
    MXI_MAX_BMFONT_PAGES = 256,
    MXI_MAX_KERNING_PAIRS = 1 << 20,
};

typedef struct MxiBmChar {
    int id; // -1 for the picture of a missing character
    int x, y, width, height;
    int x_offset, y_offset, advance;
    int page;
    int channel; // in a packed font: 1 blue, 2 green, 4 red, 8 alpha
    int line;
} MxiBmChar;

// A zeroed one is empty. Release it with mxi_bmfont_free, even after a failure.
typedef struct MxiBmFont {
    const char *name; // of the file, for errors
    bool has_common;
    int line_height, base, outline;
    int is_packed;     // each channel of a page holds characters of its own
    int alpha_content; // 2 if a character and its outline share a channel
    const char *pages[MXI_MAX_BMFONT_PAGES];
    MxiBmChar *chars;
    int char_count, char_capacity;
    MxKerningPair *pairs;
    int pair_count, pair_capacity;
    MxArena arena;
} MxiBmFont;

bool mxi_is_binary_bmfont(MxBytes file);
bool mxi_bmfont_parse(MxBytes file, const char *name, MxiBmFont *font);
void mxi_bmfont_free(MxiBmFont *font);

// The order of MxSpriteFontData.kerning_pairs, for sorting and searching.
int mxi_compare_kerning_pairs(const void *left, const void *right);

#endif
