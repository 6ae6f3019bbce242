// Real fonts, from Debian's fonts-dejavu-core and fonts-wqy-microhei. A test that needs one is skipped without it.
#ifndef MANX_TESTS_CONTENT_SYSTEM_FONTS_H
#define MANX_TESTS_CONTENT_SYSTEM_FONTS_H

#include "support/test.h"

static inline const char *font_or_skip(const char *path) {
    if (!mx_file_exists(path, NULL)) skip();
    return path;
}

#define LATIN_FONT font_or_skip("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
#define CJK_FONT font_or_skip("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")

#endif
