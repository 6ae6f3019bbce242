// XNA's font textures: each character is a rectangle in an image, in reading order, with magenta between them.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include "content/font/bitmap_font.h"

#include <string.h>

typedef struct Sheet {
    MxColor *pixels;
    int width, height;
    MxColor border;
    int *covered; // for each column, the first row below the cells that have been found in it
    MxGlyph *glyphs;
    int count, capacity;
} Sheet;

static MxColor *pixel_at(const Sheet *sheet, int x, int y) {
    return &sheet->pixels[(size_t)y * (size_t)sheet->width + (size_t)x];
}

static bool is_border(const Sheet *sheet, int x, int y) {
    return mx_color_equals(*pixel_at(sheet, x, y), sheet->border);
}

static bool is_free(const Sheet *sheet, int x, int y) {
    return y >= sheet->covered[x] && !is_border(sheet, x, y);
}

// (x, y) is the cell's top left. Magenta that is further inside it is part of the character.
static bool add_cell(Sheet *sheet, int x, int y) {
    if (sheet->count == MXI_MAX_BITMAP_GLYPHS)
        return mx_error_set("there are more than %d characters", MXI_MAX_BITMAP_GLYPHS);
    if (!MX_ARRAY_RESERVE(sheet->glyphs, sheet->capacity, sheet->count + 1)) return false;
    MxRect cell = {x, y, 1, 1};
    while (x + cell.width < sheet->width && is_free(sheet, x + cell.width, y)) cell.width++;
    while (y + cell.height < sheet->height && !is_border(sheet, x, y + cell.height)) cell.height++;
    for (int i = 0; i < cell.width; i++) sheet->covered[x + i] = y + cell.height;
    sheet->glyphs[sheet->count++].bounds = cell;
    return true;
}

// The border is cleared on the way, or filtering would blend it into the characters' edges.
static bool find_cells(Sheet *sheet) {
    bool has_border = false;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (is_free(sheet, x, y) && !add_cell(sheet, x, y)) return false;
            if (y < sheet->covered[x]) continue;
            *pixel_at(sheet, x, y) = (MxColor){0};
            has_border = true;
        }
    }
    if (has_border && sheet->count > 0) return true;
    return mx_error_set("not a bitmap font: it needs characters with magenta (255, 0, 255) between them");
}

static bool is_opaque(const Sheet *sheet) {
    for (size_t i = 0; i < (size_t)sheet->width * (size_t)sheet->height; i++) {
        if (sheet->pixels[i].a != 255) return false;
    }
    return true;
}

// In an image with no transparency the characters are white on black.
static void turn_brightness_to_alpha(const Sheet *sheet) {
    for (size_t i = 0; i < (size_t)sheet->width * (size_t)sheet->height; i++) {
        MxColor c = sheet->pixels[i];
        if (c.a != 0) sheet->pixels[i] = (MxColor){255, 255, 255, (uint8_t)((c.r + c.g + c.b) / 3)};
    }
}

// The part of a cell that is not transparent. Of an empty one XNA keeps the last pixel.
static MxRect crop(const Sheet *sheet, MxRect cell) {
    int left = cell.x + cell.width - 1, top = cell.y + cell.height - 1, right = -1, bottom = -1;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        for (int x = cell.x; x < cell.x + cell.width; x++) {
            if (pixel_at(sheet, x, y)->a == 0) continue;
            left = mx_min_int(left, x), top = mx_min_int(top, y);
            right = mx_max_int(right, x), bottom = mx_max_int(bottom, y);
        }
    }
    return mx_rect(left, top, mx_max_int(right - left + 1, 1), mx_max_int(bottom - top + 1, 1));
}

// As in XNA, lines are as far apart as the tallest character is high, whatever the height of the cells.
static bool finish(const Sheet *sheet, MxiBitmapFont *font, const MxFontOptions *options) {
    uint32_t character = options->first_character ? options->first_character : ' ';
    for (int i = 0; i < sheet->count; i++) {
        MxRect cell = sheet->glyphs[i].bounds, ink = crop(sheet, cell);
        sheet->glyphs[i] = (MxGlyph){.character = character++,
                                     .bounds = ink,
                                     .cropping = {ink.x - cell.x, ink.y - cell.y, cell.width, cell.height},
                                     .width = (float)cell.width};
        font->data.line_spacing = mx_max_int(font->data.line_spacing, ink.height);
    }
    return mxi_bitmap_font_finish(font, sheet->glyphs, sheet->count, options);
}

static bool read_sheet(MxiBitmapFont *font, const MxFontOptions *options) {
    MxImage *image = &font->atlas;
    if (image->kind != MX_TEXTURE_KIND_2D || image->level_count > 1)
        return mx_error_set("a bitmap font must be a 2D image with no mipmaps");
    if (!mx_image_convert_to_color(image)) return false;
    Sheet sheet = {.pixels = (MxColor *)image->pixels, .width = image->width, .height = image->height};
    // Some paint programs leave the border transparent.
    MxColor corner = sheet.pixels[0];
    sheet.border = corner.r == 255 && corner.g == 0 && corner.b == 255 ? corner : MX_COLOR_MAGENTA;
    sheet.covered = mx_alloc((size_t)sheet.width, sizeof *sheet.covered);
    bool was_opaque = is_opaque(&sheet), ok = sheet.covered && find_cells(&sheet);
    if (ok && was_opaque) turn_brightness_to_alpha(&sheet);
    ok = ok && finish(&sheet, font, options);
    mx_free(sheet.covered);
    mx_free(sheet.glyphs);
    return ok;
}

bool mxi_decode_bordered_font(const MxAssetSource *source, MxiBitmapFont *font) {
    if (!mx_image_decode(source->bytes, source->path, &font->atlas)) return false;
    return read_sheet(font, source->options) || mx_error_set_at(source->path, 0, "%s", mx_error());
}
