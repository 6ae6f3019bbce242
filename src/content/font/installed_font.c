#include <manx/content/typeface.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include "content/font/installed_font.h"

void mxi_warn_of_substitute_font(const char *family, const char *path) {
    mx_log(MX_LOG_LEVEL_WARNING, "the font \"%s\" is not installed; using %s", family, path);
}

#ifdef MANX_HAVE_FONTCONFIG

#include <fontconfig/fontconfig.h>

static FcPattern *match_font(FcConfig *config, const char *family, unsigned style) {
    FcPattern *wanted =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_OUTLINE, FcTypeBool, FcTrue, FC_WEIGHT, FcTypeInteger,
                       style & MX_FONT_STYLE_BOLD ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, FC_SLANT, FcTypeInteger,
                       style & MX_FONT_STYLE_ITALIC ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, NULL);
    if (!wanted) return NULL;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    FcPatternDestroy(wanted);
    return match;
}

static bool is_of_family(const FcPattern *font, const char *family) {
    FcChar8 *name;
    for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &name) == FcResultMatch; i++) {
        if (FcStrCmpIgnoreCase(name, (const FcChar8 *)family) == 0) return true;
    }
    return false;
}

char *mxi_find_installed_font(const char *family, unsigned style, int *face_index) {
    // A configuration of its own leaves alone any that the program has.
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *match = config ? match_font(config, family, style) : NULL;
    FcChar8 *file;
    char *path = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, face_index);
        path = mx_string_copy((const char *)file);
        if (!is_of_family(match, family)) mxi_warn_of_substitute_font(family, (const char *)file);
    } else {
        path = mxi_scan_font_folders(family, style, face_index);
    }
    if (match) FcPatternDestroy(match);
    if (config) FcConfigDestroy(config);
    return path;
}

#else

char *mxi_find_installed_font(const char *family, unsigned style, int *face_index) {
    return mxi_scan_font_folders(family, style, face_index);
}

#endif
