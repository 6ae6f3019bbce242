// Fonts that are installed on the machine, by family name.
#ifndef MANX_SRC_CONTENT_FONT_INSTALLED_FONT_H
#define MANX_SRC_CONTENT_FONT_INSTALLED_FONT_H

#include "content/font/font_description.h"

enum {
    MXI_REGULAR_WEIGHT = 400,
    MXI_BOLD_WEIGHT = 700,
};

// What to look for when no family has the whole of a name, such as "Arial Bold" or "Segoe UI Mono".
typedef struct MxiWantedFont {
    char family[MXI_MAX_FONT_NAME]; // the name less the words of weight and slant at its end
    int weight;                     // as in OpenType: 100 to 900
    bool is_italic, is_fixed;
} MxiWantedFont;

MxiWantedFont mxi_wanted_font(const char *name, unsigned style);

// The MxFontStyle flags that make up for a face that is not as bold or as slanted as was wanted.
unsigned mxi_wanted_font_style(const MxiWantedFont *wanted);

// The path of the closest match for a name and the options' style, with a warning in the log if that is another family.
// It sets the options' face, and may add to their style. Release the path with mx_free. NULL, with the reason in
// mx_error(), if there is none.
char *mxi_find_installed_font(const char *name, MxFontOptions *options);

// The same, without Fontconfig.
char *mxi_scan_font_folders(const char *name, MxFontOptions *options);

void mxi_warn_of_substitute_font(const char *name, const char *path);

#endif
