#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw_string.h>

#include "graphics/text/font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    SHORT_STRING_SIZE = 1024
};

typedef struct Placement {
    MxVec2 position, origin, scale;
    MxColor color;
    float rotation, layer_depth;
    unsigned effects;
} Placement;

// The top left of the pen's last glyph, in the text's own pixels. `size` is needed only for a flip.
static MxVec2 glyph_corner(const MxiPen *pen, float line_top, MxVec2 size, unsigned effects) {
    const MxGlyph *glyph = &pen->glyph.metrics;
    MxVec2 corner = {pen->x, line_top + pen->drop + (float)glyph->cropping.y};
    if (effects & MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY) corner.x = size.x - corner.x - (float)glyph->cropping.width;
    if (effects & MX_SPRITE_EFFECTS_FLIP_VERTICALLY) {
        corner.y = size.y - corner.y - (float)glyph->bounds.height * pen->last_font->texel_size;
    }
    corner.x += (float)glyph->cropping.x;
    return corner;
}

static void draw(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    MxiPen pen = {.font = mxi_font(font)};
    if (!pen.font) return;
    MxVec2 size = at->effects ? mx_sprite_font_measure_text(font, text) : MX_VEC2_ZERO;
    float cosine = cosf(at->rotation), sine = sinf(at->rotation), line_top = 0;
    for (uint32_t character; mx_text_next_codepoint(&text, &character);) {
        if (character == '\n') {
            line_top += (float)pen.font->line_spacing;
            pen = (MxiPen){.font = pen.font};
        } else if (mxi_pen_advance(&pen, character) && pen.glyph.texture.id != 0) {
            MxVec2 offset = mx_vec2_subtract(glyph_corner(&pen, line_top, size, at->effects), at->origin);
            offset = mx_vec2(offset.x * at->scale.x, offset.y * at->scale.y);
            MxVec2 turned = {offset.x * cosine - offset.y * sine, offset.x * sine + offset.y * cosine};
            mx_sprite_batch_draw_transformed(batch, pen.glyph.texture, mx_vec2_add(at->position, turned),
                                             &pen.glyph.metrics.bounds, at->color, at->rotation, MX_VEC2_ZERO,
                                             mx_vec2_scale(at->scale, pen.last_font->texel_size), at->effects,
                                             at->layer_depth);
        }
    }
}

void mx_sprite_batch_draw_text(MxSpriteBatch *batch, MxSpriteFont font, MxText text, MxVec2 position, MxColor color,
                               float scale) {
    if (!MX_NOT_NULL(batch)) return;
    draw(batch, font, text, &(Placement){.position = position, .scale = {scale, scale}, .color = color});
}

void mx_sprite_batch_draw_string(MxSpriteBatch *batch, MxSpriteFont font, const char *string, MxVec2 position,
                                 MxColor color) {
    if (!MX_NOT_NULL(string)) return;
    mx_sprite_batch_draw_text(batch, font, mx_text(string), position, color, 1);
}

void mx_sprite_batch_draw_string_transformed(MxSpriteBatch *batch, MxSpriteFont font, const char *string,
                                             MxVec2 position, MxColor color, float rotation, MxVec2 origin,
                                             MxVec2 scale, unsigned effects, float layer_depth) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(string)) return;
    draw(batch, font, mx_text(string), &(Placement){position, origin, scale, color, rotation, layer_depth, effects});
}

void mx_sprite_batch_draw_format(MxSpriteBatch *batch, MxSpriteFont font, MxVec2 position, MxColor color, float scale,
                                 const char *format, ...) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(format) || !mxi_font(font)) return;
    char short_string[SHORT_STRING_SIZE];
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int size = vsnprintf(short_string, sizeof short_string, format, arguments);
    char *long_string = size >= SHORT_STRING_SIZE ? mx_alloc((size_t)size + 1, 1) : NULL;
    if (long_string) vsnprintf(long_string, (size_t)size + 1, format, again);
    va_end(again);
    va_end(arguments);
    if (size > 0) {
        mx_sprite_batch_draw_text(batch, font, mx_text(long_string ? long_string : short_string), position, color,
                                  scale);
    }
    mx_free(long_string);
}

static float aligned(int start, int room, float size, bool is_centred, bool is_at_end) {
    return (float)start + floorf(((float)room - size) * (is_centred ? 0.5f : is_at_end ? 1 : 0));
}

void mx_sprite_batch_draw_string_aligned(MxSpriteBatch *batch, MxSpriteFont font, const char *string, MxRect box,
                                         MxColor color, float scale, unsigned align) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(string) || !mxi_font(font) || !(scale > 0)) return;
    float wrap_width = (float)box.width / scale, line_spacing = (float)mx_sprite_font_line_spacing(font) * scale;
    bool is_middle = align & MX_TEXT_ALIGN_MIDDLE, is_bottom = align & MX_TEXT_ALIGN_BOTTOM;
    float height = is_middle || is_bottom ? mx_sprite_font_measure_wrapped(font, string, wrap_width).y * scale : 0;
    float y = aligned(box.y, box.height, height, is_middle, is_bottom);
    bool is_centred = align & MX_TEXT_ALIGN_CENTER, is_right = align & MX_TEXT_ALIGN_RIGHT;
    for (MxText rest = mx_text(string), line; mx_sprite_font_next_line(font, &rest, wrap_width, &line);) {
        float width = is_centred || is_right ? mx_sprite_font_measure_text(font, line).x * scale : 0;
        MxVec2 position = {aligned(box.x, box.width, width, is_centred, is_right), floorf(y)};
        mx_sprite_batch_draw_text(batch, font, line, position, color, scale);
        y += line_spacing;
    }
}
