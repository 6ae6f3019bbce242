// Draws one glyph at any size: its shape, its outline, its coloured layers, or its bitmap.
#include "face.h"

#include <manx/content/image_edit.h>
#include <manx/core.h>
#include <manx/math/math_helper.h>

#include FT_COLOR_H
#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <math.h>
#include <string.h>

#define STYLE_GROWTH 1.3f // more than bold, italic and hinting can add to a glyph's size
#define DIAGONAL 1.4143f

enum {
    FIXED_ONE = 0x10000,
    ITALIC_SLANT = 0x366A, // 12 degrees
    MAX_LAYERS = 1024,
};

// `texel` is in the font's pixels.
static bool copy_bitmap(Face *face, const FT_Bitmap *bitmap, MxPoint corner, float texel, Raster *raster) {
    bool is_colored = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA;
    if (bitmap->width == 0 || bitmap->rows == 0) return true;
    if (bitmap->width > MAX_GLYPH_SIDE || bitmap->rows > MAX_GLYPH_SIDE || bitmap->pitch < 0) return false;
    int width = (int)bitmap->width, height = (int)bitmap->rows;
    if (!is_colored && bitmap->pixel_mode != FT_PIXEL_MODE_GRAY) return false;
    if (!MX_ARRAY_RESERVE(face->pixels, face->pixel_capacity, width * height)) return false;
    bool is_hard = face->options.style & MX_FONT_STYLE_NO_ANTIALIASING;
    MxColor *to = face->pixels;
    for (int y = 0; y < height; y++) {
        const uint8_t *from = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < width; x++, from += is_colored ? 4 : 1) {
            uint8_t grey = !is_hard ? *from : *from > UINT8_MAX / 2 ? UINT8_MAX : 0;
            *to++ = is_colored ? (MxColor){from[2], from[1], from[0], from[3]} : (MxColor){grey, grey, grey, grey};
        }
    }
    MxRectF area = {(float)corner.x * texel, (float)-corner.y * texel, (float)width * texel, (float)height * texel};
    *raster = (Raster){face->pixels, width, height, area, is_colored};
    return true;
}

static bool copy_slot(Face *face, float texel, Raster *raster) {
    FT_GlyphSlot slot = face->glyphs->glyph;
    return copy_bitmap(face, &slot->bitmap, mx_point(slot->bitmap_left, slot->bitmap_top), texel, raster);
}

// A texture's filter would skip most of a large bitmap's texels.
static bool shrink(Raster *raster, float factor) {
    MxImage image;
    int width = mx_max_int((int)lroundf((float)raster->width * factor), 1);
    int height = mx_max_int((int)lroundf((float)raster->height * factor), 1);
    if (!mx_image_create(raster->width, raster->height, (MxColor){0}, &image)) return false;
    memcpy(image.pixels, raster->pixels, image.size);
    bool ok = mx_image_resize(&image, width, height, MX_IMAGE_FILTER_SMOOTH);
    if (ok) {
        memcpy(raster->pixels, image.pixels, image.size);
        raster->width = width, raster->height = height;
    }
    mx_image_free(&image);
    return ok;
}

// From the smallest strike that is large enough, or else the largest.
static bool draw_bitmap(Face *face, GlyphKey key, Raster *raster) {
    const FT_Bitmap_Size *strikes = face->glyphs->available_sizes;
    int best = 0;
    for (int i = 1; i < face->glyphs->num_fixed_sizes; i++) {
        FT_Pos size = strikes[i].y_ppem, chosen = strikes[best].y_ppem;
        if (chosen < key.size ? size > chosen : size >= key.size && size < chosen) best = i;
    }
    float size = (float)strikes[best].y_ppem;
    return size > 0 && !FT_Select_Size(face->glyphs, best) && !FT_Load_Glyph(face->glyphs, key.glyph, FT_LOAD_COLOR) &&
           copy_slot(face, face->options.pixel_size * SUBPIXELS / size, raster) &&
           (raster->width == 0 || size <= (float)key.size || shrink(raster, (float)key.size / size));
}

// Grows a box, in the font's units, to hold a glyph.
static bool include_glyph(const Face *face, uint32_t glyph, FT_BBox *box) {
    FT_BBox own;
    if (FT_Load_Glyph(face->glyphs, glyph, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM)) return false;
    FT_Outline_Get_CBox(&face->glyphs->glyph->outline, &own);
    *box = (FT_BBox){own.xMin < box->xMin ? own.xMin : box->xMin, own.yMin < box->yMin ? own.yMin : box->yMin,
                     own.xMax > box->xMax ? own.xMax : box->xMax, own.yMax > box->yMax ? own.yMax : box->yMax};
    return true;
}

// Gives the longer side of a glyph with all its layers, in ems.
static bool measure_layers(const Face *face, uint32_t glyph, int *layer_count, float *extent) {
    FT_BBox box = {0};
    FT_LayerIterator layers = {0};
    bool ok = include_glyph(face, glyph, &box);
    for (FT_UInt layer, color; ok && FT_Get_Color_Glyph_Layer(face->glyphs, glyph, &layer, &color, &layers);)
        ok = ++*layer_count <= MAX_LAYERS && include_glyph(face, layer, &box);
    *extent = fmaxf((float)box.xMax - (float)box.xMin, (float)box.yMax - (float)box.yMin) / face->glyphs->units_per_EM;
    return ok;
}

// Carries distances from each texel to its later neighbours, going forwards or backwards. They come out up to 8% too
// long, and never too short.
static void spread_distances(float *distances, int width, int height, int step) {
    for (int y = step > 0 ? 1 : height - 2; y > 0 && y < height - 1; y += step) {
        for (int x = step > 0 ? 1 : width - 2; x > 0 && x < width - 1; x += step) {
            float *here = distances + (ptrdiff_t)y * width + x, *row_before = here - (ptrdiff_t)step * width;
            float straight = mx_min(here[-step], *row_before), diagonal = mx_min(row_before[-1], row_before[1]);
            *here = mx_min(*here, mx_min(straight + 1, diagonal + DIAGONAL));
        }
    }
}

// A stroke that is wider than the eye of an "e" turns inside out there and leaves a hole. This covers all that is
// surely within the radius of the slot's glyph.
static bool fill_holes(FT_GlyphSlot slot, MxPoint corner, float radius, Raster *raster) {
    int width = raster->width, count = width * raster->height;
    if (count == 0 || radius <= 1) return true;
    float *distances = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) ? NULL : mx_alloc((size_t)count, sizeof(float));
    if (!distances) return false;
    for (int i = 0; i < count; i++) {
        unsigned x = (unsigned)(i % width + corner.x - slot->bitmap_left);
        unsigned y = (unsigned)(i / width - corner.y + slot->bitmap_top);
        bool is_inside = x < slot->bitmap.width && y < slot->bitmap.rows &&
                         slot->bitmap.buffer[(ptrdiff_t)y * slot->bitmap.pitch + (ptrdiff_t)x] > UINT8_MAX / 2;
        distances[i] = is_inside ? 0 : radius;
    }
    spread_distances(distances, width, raster->height, 1);
    spread_distances(distances, width, raster->height, -1);
    for (int i = 0; i < count; i++) {
        if (distances[i] <= radius - 1) raster->pixels[i] = MX_COLOR_WHITE;
    }
    mx_free(distances);
    return true;
}

// `radius` is in 64ths of a texel.
static bool draw_outline(Face *face, FT_Fixed radius, float texel, Raster *raster) {
    FT_Stroker stroker = NULL;
    FT_Glyph glyph = NULL;
    bool ok = !FT_Stroker_New(face->library, &stroker) && !FT_Get_Glyph(face->glyphs->glyph, &glyph);
    if (ok) {
        FT_Stroker_Set(stroker, radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        ok = !FT_Glyph_StrokeBorder(&glyph, stroker, false, true) &&
             !FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, true);
    }
    FT_BitmapGlyph drawn = (FT_BitmapGlyph)glyph;
    ok = ok && copy_bitmap(face, &drawn->bitmap, mx_point(drawn->left, drawn->top), texel, raster) &&
         fill_holes(face->glyphs->glyph, mx_point(drawn->left, drawn->top), (float)radius / SUBPIXELS, raster);
    FT_Done_Glyph(glyph);
    FT_Stroker_Done(stroker);
    return ok;
}

static bool draw_shape(Face *face, GlyphKey key, Raster *raster) {
    int layer_count = 0;
    float extent, em = face->options.pixel_size, outline = (float)key.outline / SUBPIXELS;
    if (!measure_layers(face, key.glyph, &layer_count, &extent)) return false;
    if (extent == 0 || (layer_count > 0 && outline > 0)) return true;
    float size = fminf((float)key.size / SUBPIXELS, MAX_GLYPH_SIDE / (extent + 2 * outline / em) / STYLE_GROWTH);
    if (size < 1 || FT_Set_Char_Size(face->glyphs, 0, lroundf(size * SUBPIXELS), 72, 72)) return false;

    unsigned style = face->options.style;
    FT_Matrix slant = {FIXED_ONE, style & MX_FONT_STYLE_ITALIC ? ITALIC_SLANT : 0, 0, FIXED_ONE};
    FT_Set_Transform(face->glyphs, &slant, &(FT_Vector){key.phase * (int)SUBPIXELS / PHASES, 0});
    // Light hinting moves only heights, but would move each layer differently.
    FT_Int32 hinting = key.is_true && layer_count == 0 ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    FT_GlyphSlot slot = face->glyphs->glyph;
    if (FT_Load_Glyph(face->glyphs, key.glyph, FT_LOAD_NO_BITMAP | hinting | (layer_count > 0 ? FT_LOAD_COLOR : 0)))
        return false;
    if (style & MX_FONT_STYLE_BOLD) FT_Outline_EmboldenXY(&slot->outline, lroundf(size * BOLD_STRENGTH * SUBPIXELS), 0);
    if (outline > 0) return draw_outline(face, lroundf(outline * size / em * SUBPIXELS), em / size, raster);
    return !FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) && copy_slot(face, em / size, raster);
}

Raster mxi_face_raster(Face *face, GlyphKey key) {
    Raster raster = {0};
    if (face->typeface ? draw_shape(face, key, &raster) : key.outline > 0 || draw_bitmap(face, key, &raster))
        return raster;
    if (!face->has_warned) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: glyph %u is left out: it is damaged%s", face->name, (unsigned)key.glyph,
               face->typeface ? " or too large" : ", or this build's FreeType does not read PNG");
    }
    face->has_warned = true;
    return (Raster){0};
}
