// What a family's name says about the font that should stand in for it.
#include <manx/content/typeface.h>

#include "content/font/installed_font.h"
#include "content/manager.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *words;
    int weight;
} WEIGHTS[] = {
    {"Thin Hairline", 100},
    {"ExtraLight UltraLight", 200},
    {"Light SemiLight", 300},
    {"Regular Normal Book", MXI_REGULAR_WEIGHT},
    {"Medium", 500},
    {"SemiBold DemiBold Demi", 600},
    {"Bold BoldItalic BoldOblique", MXI_BOLD_WEIGHT},
    {"ExtraBold UltraBold", 800},
    {"Black Heavy", 900},
};

static const char SLANTED_WORDS[] = "Italic Oblique BoldItalic BoldOblique";

// Words that mark a fixed pitch, and families of one word that have it.
static const char FIXED_WORDS[] = "Mono Monospace Monospaced Console Code Typewriter Terminal Fixed Fixedsys Courier "
                                  "Consolas Inconsolata Menlo Monaco Cousine Hack OCR OCRA OCRB";

static int weight_of(const char *word) {
    for (int i = 0; i < MX_COUNT_OF(WEIGHTS); i++) {
        if (mxi_is_extension_among(word, WEIGHTS[i].words)) return WEIGHTS[i].weight;
    }
    return 0;
}

MxiWantedFont mxi_wanted_font(const char *name, unsigned style) {
    MxiWantedFont wanted = {.weight = MXI_REGULAR_WEIGHT, .is_italic = style & MX_FONT_STYLE_ITALIC};
    size_t family_size = 0;
    // PostScript names have hyphens for spaces, as in "Roboto-Bold".
    for (size_t start = 0, size; name[start]; start += size + (name[start + size] != '\0')) {
        size = strcspn(name + start, " -");
        char word[32];
        snprintf(word, sizeof word, "%.*s", (int)size, name + start);
        int weight = start > 0 ? weight_of(word) : 0;
        bool is_slanted = start > 0 && mxi_is_extension_among(word, SLANTED_WORDS);
        if (weight) wanted.weight = weight;
        wanted.is_italic |= is_slanted;
        wanted.is_fixed |= mxi_is_extension_among(word, FIXED_WORDS);
        if (!weight && !is_slanted && size > 0) family_size = start + size;
    }
    if (style & MX_FONT_STYLE_BOLD && wanted.weight < MXI_BOLD_WEIGHT) wanted.weight = MXI_BOLD_WEIGHT;
    snprintf(wanted.family, sizeof wanted.family, "%.*s", (int)family_size, name);
    return wanted;
}

unsigned mxi_wanted_font_style(const MxiWantedFont *wanted) {
    return (wanted->weight >= MXI_BOLD_WEIGHT ? MX_FONT_STYLE_BOLD : 0u) |
           (wanted->is_italic ? MX_FONT_STYLE_ITALIC : 0u);
}
