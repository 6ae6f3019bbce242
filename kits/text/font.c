// Puts a face, its layout and its glyphs behind an MxSpriteFont.
#include "layout.h"

#include <manx/core.h>
#include <manx/math/math_helper.h>

#include <math.h>

#define SIZES_PER_DOUBLING 4.0f // at which glyphs are made for a scale that is not a round one
#define ROUND_SCALES 8.0f       // to a whole one
#define LARGEST_SIZE 2048.0f    // of the em, in texels
#define LARGEST_PHASED_SIZE 48.0f

enum {
    FIRST_FITTED_BYTES = 256,
    FITTING_CONTEXT = 32, // bytes that may change the shapes of the letters before them
};

static float measure(MxSpriteFont handle, MxText line) {
    Layout *layout = &mxi_scalable_font(handle)->layout;
    return mxi_lay_out(layout, handle, line, mxi_is_right_to_left(line)) ? layout->width : 0;
}

// The offset of the first character that does not fit, or SIZE_MAX.
static size_t find_overflow(const Layout *layout, float width) {
    float used = -layout->spacing;
    for (int i = 0, fitted = 0; i < layout->count; i++) {
        const Character *character = &layout->characters[i];
        if (!character->starts_glyph) continue;
        used += layout->spacing + character->advance;
        if (fitted++ > 0 && used > width + 1 / SUBPIXELS) return character->offset;
    }
    return SIZE_MAX;
}

// Only as much of a long paragraph is laid out as is needed.
static size_t fit(MxSpriteFont handle, MxText text, float width) {
    Layout *layout = &mxi_scalable_font(handle)->layout;
    for (size_t size = FIRST_FITTED_BYTES;; size *= 2) {
        MxText part = {text.data, size < text.size ? size : text.size};
        bool is_all = mx_text_split(part, '\n', &part, NULL) || size >= text.size;
        if (!mxi_lay_out(layout, handle, part, mxi_is_right_to_left(part))) return text.size;
        size_t end = find_overflow(layout, width);
        if (is_all || end < size - FITTING_CONTEXT) return end < part.size ? end : part.size;
    }
}

// At a round scale a texel is a pixel. At others the glyphs are a little larger than needed and not on the pixel grid,
// so that a zoom is smooth and makes few of them.
static MxGlyphSprite find_sprite(Font *font, const Glyph *glyph, const MxShaperLine *line, float baseline) {
    float scale = line->scale, round_scale = roundf(scale * ROUND_SCALES) / ROUND_SCALES;
    GlyphKey key = {glyph->index, .outline = (int)ceilf(line->outline_width * SUBPIXELS)};
    key.is_true = fabsf(scale - round_scale) < scale * 1e-4f;
    scale = key.is_true ? round_scale : exp2f(ceilf(log2f(scale) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING);
    float size = mx_clamp(font->face.options.pixel_size * scale, 1, LARGEST_SIZE);
    key.size = (int)lroundf(size * SUBPIXELS);
    MxVec2 pen = {glyph->position.x, glyph->position.y + baseline};
    if (key.is_true) {
        bool is_phased = size <= LARGEST_PHASED_SIZE && font->face.typeface &&
                         !(font->face.options.style & MX_FONT_STYLE_NO_ANTIALIASING);
        float x = is_phased ? roundf(pen.x * scale * PHASES) / PHASES : roundf(pen.x * scale);
        key.phase = is_phased ? (int)((x - floorf(x)) * PHASES) : 0;
        pen = mx_vec2(floorf(x) / scale, roundf(pen.y * scale) / scale);
    }
    MxGlyphSprite sprite = mxi_glyph_cache_get(&font->cache, &font->face, key);
    sprite.area = mx_rectf_offset(sprite.area, pen);
    return sprite;
}

static void draw(MxSpriteFont handle, const MxShaperLine *line) {
    Font *first = mxi_scalable_font(handle);
    Layout *layout = &first->layout;
    if (!isfinite(line->scale) || !mxi_lay_out(layout, handle, line->text, mxi_is_right_to_left(line->paragraph)))
        return;
    float baseline = (float)first->face.ascent, advance;
    for (int i = 0; i < layout->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[i];
        Font *font = mxi_scalable_font(glyph->handle);
        MxGlyphSprite sprite = {0};
        if (font) {
            sprite = find_sprite(font, glyph, line, baseline);
        } else if (line->outline_width == 0 &&
                   mx_sprite_font_glyph_sprite(glyph->handle, glyph->index, &sprite, &advance)) {
            sprite.area = mx_rectf_offset(sprite.area, mx_vec2(roundf(glyph->position.x), baseline));
        }
        line->draw(&sprite, line->user);
    }
}

static bool is_right_to_left(MxSpriteFont handle, MxText paragraph) {
    (void)handle;
    return mxi_is_right_to_left(paragraph);
}

static const MxTextShaper SHAPER = {measure, fit, draw, is_right_to_left};

Font *mxi_scalable_font(MxSpriteFont handle) {
    return mx_sprite_font_shaper_data(handle, &SHAPER);
}

// For the ordinary fonts that fall back on this one.
static bool render_character(void *user, uint32_t character, MxGlyphBitmap *bitmap) {
    Face *face = &((Font *)user)->face;
    GlyphKey key = {mxi_face_glyph(face, character), (int)lroundf(face->options.pixel_size * SUBPIXELS),
                    .is_true = true};
    if (key.glyph == 0) return false;
    Raster raster = mxi_face_raster(face, key);
    uint8_t *coverage = (uint8_t *)raster.pixels;
    for (int i = 0; i < raster.width * raster.height; i++) coverage[i] = raster.pixels[i].a;
    *bitmap = (MxGlyphBitmap){.width = raster.width,
                              .height = raster.height,
                              .x = (int)lroundf(raster.area.x),
                              .y = face->ascent + (int)lroundf(raster.area.y),
                              .advance = (int)lroundf(mxi_face_advance(face, key.glyph) + mxi_face_bold_advance(face)),
                              .coverage = coverage};
    return true;
}

void mxi_scalable_font_destroy(void *user) {
    Font *font = user;
    if (!font) return;
    mxi_layout_free(&font->layout);
    mxi_glyph_cache_free(&font->cache);
    mxi_shaping_close(&font->face);
    mxi_face_close(&font->face);
    mx_free(font);
}

MxSpriteFont mxi_scalable_font_publish(Font *font, MxDevice *device) {
    const Face *face = &font->face;
    font->cache.device = device;
    MxSpriteFontDesc desc = {.source = {font, render_character, NULL, mxi_scalable_font_destroy},
                             .line_spacing = face->line_spacing,
                             .ascent = face->ascent,
                             .spacing = face->options.spacing,
                             .default_character = face->options.default_character};
    if (desc.default_character == 0 && mxi_face_glyph(face, '?')) desc.default_character = '?';
    MxSpriteFont handle = mx_sprite_font_create(device, &desc);
    if (handle.id != 0) mx_sprite_font_set_shaper(handle, &SHAPER);
    return handle;
}

MxSpriteFont mx_scalable_font_create(MxDevice *device, MxBytes file, const char *name, const MxFontOptions *options) {
    Font *font = MX_NOT_NULL(device) && MX_NOT_NULL(name) ? mx_alloc(1, sizeof *font) : NULL;
    if (font && mxi_face_open(&font->face, file, name, options)) return mxi_scalable_font_publish(font, device);
    mxi_scalable_font_destroy(font);
    return (MxSpriteFont){0};
}
