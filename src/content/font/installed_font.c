#include <manx/content/typeface.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include "content/font/installed_font.h"

void mxi_warn_of_substitute_font(const char *name, const char *path) {
    mx_log(MX_LOG_LEVEL_WARNING, "the font \"%s\" is not installed; using %s", name, path);
}

#ifdef MANX_HAVE_FONTCONFIG

#include <fontconfig/fontconfig.h>

static FcPattern *match_font(FcConfig *config, const char *family, const MxiWantedFont *font) {
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, FC_OUTLINE, FcTypeBool, FcTrue, FC_WEIGHT,
                                       FcTypeInteger, FcWeightFromOpenType(font->weight), FC_SLANT, FcTypeInteger,
                                       font->is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, NULL);
    if (!wanted) return NULL;
    if (font->is_fixed) FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)"monospace");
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

// The family that has the whole name, or else the nearest to what the name describes.
static FcPattern *find_font(FcConfig *config, const char *name, MxFontOptions *options, bool *is_substitute) {
    MxiWantedFont wanted = mxi_wanted_font("", options->style);
    FcPattern *match = match_font(config, name, &wanted);
    if (!match || is_of_family(match, name)) return match;
    FcPatternDestroy(match);
    wanted = mxi_wanted_font(name, options->style);
    options->style |= mxi_wanted_font_style(&wanted);
    match = match_font(config, wanted.family, &wanted);
    *is_substitute = match && !is_of_family(match, wanted.family);
    return match;
}

char *mxi_find_installed_font(const char *name, MxFontOptions *options) {
    // A configuration of its own leaves alone any that the program has.
    FcConfig *config = FcInitLoadConfigAndFonts();
    bool is_substitute = false;
    FcPattern *match = config ? find_font(config, name, options, &is_substitute) : NULL;
    FcChar8 *file;
    char *path = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, &options->face_index);
        path = mx_string_copy((const char *)file);
        if (is_substitute) mxi_warn_of_substitute_font(name, (const char *)file);
    } else {
        path = mxi_scan_font_folders(name, options);
    }
    if (match) FcPatternDestroy(match);
    if (config) FcConfigDestroy(config);
    return path;
}

#else

char *mxi_find_installed_font(const char *name, MxFontOptions *options) {
    return mxi_scan_font_folders(name, options);
}

#endif
