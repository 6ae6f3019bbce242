// Fonts that are installed on the machine, by family name.
#ifndef MANX_SRC_CONTENT_FONT_INSTALLED_FONT_H
#define MANX_SRC_CONTENT_FONT_INSTALLED_FONT_H

#include <manx/core/api.h>

// The path of the closest match for a family and its MxFontStyle flags, with a warning in the log if that is another
// family. Release it with mx_free. NULL, with the reason in mx_error(), if there is none.
char *mxi_find_installed_font(const char *family, unsigned style, int *face_index);

// The same, without Fontconfig.
char *mxi_scan_font_folders(const char *family, unsigned style, int *face_index);

void mxi_warn_of_substitute_font(const char *family, const char *path);

#endif
