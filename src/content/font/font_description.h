// XNA's .spritefont files: XML that names a typeface and says how to draw it.
#ifndef MANX_SRC_CONTENT_FONT_FONT_DESCRIPTION_H
#define MANX_SRC_CONTENT_FONT_FONT_DESCRIPTION_H

#include <manx/content/typeface.h>

enum {
    MXI_MAX_FONT_NAME = 1024
};

typedef struct MxiFontDescription {
    char font_name[MXI_MAX_FONT_NAME]; // a file, or an installed family
    int font_name_line;
    MxFontOptions options;
} MxiFontDescription;

bool mxi_font_description_parse(MxBytes file, const char *name, MxiFontDescription *description);

#endif
