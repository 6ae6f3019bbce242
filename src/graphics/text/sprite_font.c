// Fonts' lifetimes and properties.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/pool.h>

#include "graphics/device/device.h"
#include "graphics/text/font.h"

static MxPool fonts = {.item_size = sizeof(MxiFont)};

MxiFont *mxi_font(MxSpriteFont font) {
    MxiFont *found = mx_pool_get(&fonts, font.id);
    if (!found) mx_error_misuse("the font is null or has been destroyed");
    return found;
}

bool mx_sprite_font_is_valid(MxSpriteFont font) {
    return mx_pool_get(&fonts, font.id) != NULL;
}

static void release(MxiFont *font) {
    if (font->source.destroy) font->source.destroy(font->source.user);
    mxi_glyph_atlas_free(&font->atlas);
    mx_free(font->glyphs);
    mx_free(font->sorted);
    mx_free(font->kerning);
}

static bool check_desc(const MxDevice *device, const MxSpriteFontDesc *desc) {
    if (!device) return mx_error_misuse("mx_sprite_font_create: the device is NULL");
    if (!mxi_device_check_thread(device)) return false;
    bool is_fixed =
        mx_texture_is_valid(desc->texture) && (desc->glyphs || desc->glyph_count == 0) && desc->glyph_count >= 0;
    if (desc->source.render ? desc->texture.id == 0 && desc->glyph_count == 0 : is_fixed) return true;
    return mx_error_misuse("mx_sprite_font_create: give either a texture and its glyphs, or a glyph source");
}

// A flat-bottomed letter stands on the baseline.
static int estimate_ascent(MxiFont *font) {
    for (const char *letter = "HELxA1"; *letter; letter++) {
        const MxiGlyph *glyph = mxi_font_glyph(font, (uint32_t)*letter);
        if (glyph) return glyph->metrics.cropping.y + glyph->metrics.bounds.height;
    }
    return font->line_spacing - font->line_spacing / 5;
}

static bool check_default_character(MxiFont *font, uint32_t character) {
    if (character == 0 || mxi_font_glyph(font, character)) return true;
    return mxi_font_is_known_to_lack(font, character) &&
           mx_error_misuse("U+%04X cannot be the default character: the font lacks it", character);
}

// Destroys the fonts that are left on a device.
static void release_device(const MxDevice *device) {
    for (int i = 0; i < fonts.slot_count; i++) {
        MxSpriteFont handle;
        const MxiFont *font = mx_pool_at(&fonts, i, &handle.id);
        if (font && font->device == device) mx_sprite_font_destroy(handle);
    }
}

MxSpriteFont mx_sprite_font_create(MxDevice *device, const MxSpriteFontDesc *desc) {
    MxSpriteFontDesc given = desc ? *desc : (MxSpriteFontDesc){0};
    MxiFont font = {
        .device = device,
        .source = given.source,
        .atlas = {.pages = {given.texture}, .page_count = given.texture.id != 0},
        .line_spacing = given.line_spacing,
        .ascent = given.ascent,
        .spacing = given.spacing,
        .default_character = given.default_character,
        .texel_size = 1,
    };
    bool ok = check_desc(device, &given) && mxi_font_set_glyphs(&font, &given) &&
              check_default_character(&font, font.default_character);
    if (ok && font.ascent == 0) font.ascent = estimate_ascent(&font);
    MxSpriteFont handle = {0};
    MxiFont *slot = ok ? mx_pool_add(&fonts, &handle.id) : NULL;
    if (slot) {
        *slot = font;
        device->release_fonts = release_device;
        return handle;
    }
    release(&font);
    if (fonts.count == 0) mx_pool_free(&fonts);
    return (MxSpriteFont){0};
}

void mx_sprite_font_destroy(MxSpriteFont font) {
    MxiFont *found = mx_pool_get(&fonts, font.id);
    if (!found) return;
    release(found);
    mx_pool_remove(&fonts, font.id);
    if (fonts.count == 0) mx_pool_free(&fonts);
}

MxSpriteFont mxi_font_find_built_in(const MxDevice *device) {
    for (int i = 0; i < fonts.slot_count; i++) {
        MxSpriteFont handle;
        const MxiFont *font = mx_pool_at(&fonts, i, &handle.id);
        if (font && font->device == device && font->is_built_in) return handle;
    }
    return (MxSpriteFont){0};
}

bool mx_sprite_font_replace(MxSpriteFont font, MxSpriteFont replacement) {
    MxiFont *old = mxi_font(font), *fresh = mxi_font(replacement);
    if (!old || !fresh) return false;
    if (old == fresh || old->device != fresh->device) {
        return mx_error_misuse("mx_sprite_font_replace: needs two different fonts on one device");
    }
    MxiFont held = *old;
    *old = *fresh;
    old->fallback = held.fallback;
    old->outline_width = held.outline_width;
    old->outline_color = held.outline_color;
    *fresh = held;
    mx_sprite_font_destroy(replacement);
    return true;
}

int mx_sprite_font_line_spacing(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->line_spacing : 0;
}

void mx_sprite_font_set_line_spacing(MxSpriteFont font, int line_spacing) {
    MxiFont *found = mxi_font(font);
    if (found) found->line_spacing = line_spacing;
}

float mx_sprite_font_spacing(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->spacing : 0;
}

void mx_sprite_font_set_spacing(MxSpriteFont font, float spacing) {
    MxiFont *found = mxi_font(font);
    if (found) found->spacing = spacing;
}

uint32_t mx_sprite_font_default_character(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->default_character : 0;
}

bool mx_sprite_font_set_default_character(MxSpriteFont font, uint32_t character) {
    MxiFont *found = mxi_font(font);
    if (!found || !check_default_character(found, character)) return false;
    found->default_character = character;
    return true;
}

MxSpriteFont mx_sprite_font_fallback(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found && mx_sprite_font_is_valid(found->fallback) ? found->fallback : (MxSpriteFont){0};
}

bool mx_sprite_font_set_fallback(MxSpriteFont font, MxSpriteFont fallback) {
    MxiFont *found = mxi_font(font);
    if (!found || (fallback.id != 0 && !mxi_font(fallback))) return false;
    for (MxSpriteFont link = fallback; link.id != 0; link = mx_sprite_font_fallback(link)) {
        if (link.id == font.id) return mx_error_misuse("a font cannot be among its own fallbacks");
        if (mxi_font(link)->device != found->device) return mx_error_misuse("a fallback font is on another device");
    }
    found->fallback = fallback;
    return true;
}

float mx_sprite_font_outline_width(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->outline_width : 0;
}

MxColor mx_sprite_font_outline_color(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->outline_color : (MxColor){0};
}

bool mx_sprite_font_set_outline(MxSpriteFont font, float width, MxColor color) {
    MxiFont *found = mxi_font(font);
    if (!found) return false;
    if (!(width >= 0 && width <= MX_FONT_MAX_OUTLINE_WIDTH)) {
        return mx_error_misuse("an outline's width must be from 0 to %d pixels", MX_FONT_MAX_OUTLINE_WIDTH);
    }
    found->outline_width = width;
    found->outline_color = color;
    return true;
}

bool mx_sprite_font_has_character(MxSpriteFont font, uint32_t character) {
    MxiFont *found = mxi_font(font);
    return found && mxi_font_glyph(found, character);
}

int mx_sprite_font_character_count(MxSpriteFont font) {
    const MxiFont *found = mxi_font(font);
    return found ? found->glyph_count : 0;
}

uint32_t mx_sprite_font_character(MxSpriteFont font, int index) {
    const MxiFont *found = mxi_font(font);
    return found && index >= 0 && index < found->glyph_count ? found->glyphs[found->sorted[index]].metrics.character
                                                             : 0;
}
