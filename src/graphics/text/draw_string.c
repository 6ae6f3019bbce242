#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw_string.h>
#include <manx/math/math_helper.h>

#include "core/utf8.h"
#include "graphics/sprites/sprite_batch.h"
#include "graphics/text/font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    SHORT_STRING_SIZE = 1024,
    COPIES_PER_PIXEL = 8, // of a bitmap outline's radius
    PIXELS_BETWEEN_RINGS = 2,
};

typedef struct Placement {
    MxVec2 position, origin, scale;
    MxColor color;
    float rotation, layer_depth;
    unsigned effects;
    MxText paragraph; // that the text was wrapped from, if it was
} Placement;

static MxVec2 from_origin(const Placement *at, MxVec2 point) {
    return mx_vec2_multiply(mx_vec2_subtract(point, at->origin), at->scale);
}

// Where a point of the text lands.
static MxVec2 place(const Placement *at, MxVec2 point, float cosine, float sine) {
    MxVec2 offset = from_origin(at, point);
    return mx_vec2_add(at->position, mx_vec2(offset.x * cosine - offset.y * sine, offset.x * sine + offset.y * cosine));
}

// One pass over a text.
typedef struct Drawing {
    MxSpriteBatch *batch;
    const Placement *at;
    MxVec2 size; // needed only for a flip
    float cosine, sine, line_top;
} Drawing;

static void start_drawing(Drawing *drawing, MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    *drawing = (Drawing){batch, at, .cosine = 1};
    if (at->effects) drawing->size = mx_sprite_font_measure_text(font, text);
    if (at->rotation != 0) drawing->cosine = cosf(at->rotation), drawing->sine = sinf(at->rotation);
}

// The top left of a glyph's picture, in the text's own pixels. `pen` is at the top of the line of the glyph's font.
static MxVec2 glyph_corner(const MxiGlyph *glyph, MxVec2 pen, unsigned flips, MxVec2 text_size, float texel_size) {
    if (flips & MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY) pen.x = text_size.x - pen.x - (float)glyph->metrics.cropping.width;
    MxVec2 corner = mx_vec2_add(pen, glyph->offset);
    if (flips & MX_SPRITE_EFFECTS_FLIP_VERTICALLY) corner.y = text_size.y - corner.y - glyph->size.y * texel_size;
    return corner;
}

// Writes records for the first of `count` glyphs and for those after it that share its texture. Returns how many.
// `is_upright`, which is a constant, promises that there is no rotation and no flip.
static inline int write_glyphs(const Drawing *drawing, const MxiFont *font, float top, const MxiPlacedGlyph *placed,
                               int count, MxiSpriteSpan span, bool is_upright) {
    const Placement at = *drawing->at;
    const MxiGlyph *glyphs = font->glyphs;
    const MxVec2 scale = mx_vec2_scale(at.scale, font->texel_size), text_size = drawing->size;
    const float cosine = drawing->cosine, sine = drawing->sine, texel_size = font->texel_size;
    const unsigned flips =
        is_upright ? 0 : at.effects & (MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY | MX_SPRITE_EFFECTS_FLIP_VERTICALLY);
    const uint64_t texture = glyphs[placed->index].texture.id;
    int written = 0;
    for (; written < count && glyphs[placed[written].index].texture.id == texture; written++) {
        const MxiGlyph *glyph = &glyphs[placed[written].index];
        MxVec2 corner = glyph_corner(glyph, mx_vec2(placed[written].x, top), flips, text_size, texel_size);
        MxVec2 position =
            is_upright ? mx_vec2_add(at.position, from_origin(&at, corner)) : place(&at, corner, cosine, sine);
        MxiSpriteSource source = glyph->source;
        source.width_and_flags |= span.flags | flips;
        span.records[written] = (MxiSprite){
            position, mx_vec2_multiply(glyph->size, scale), {0, 0}, at.rotation, at.layer_depth, source, at.color};
    }
    return written;
}

// Draws glyphs of `owner` on the baseline of `font`, and empties the run.
static void draw_run(const Drawing *drawing, const MxiFont *font, const MxiFont *owner, MxiGlyphRun *run) {
    for (int first = 0, count; first < run->count; first += count) {
        const MxiGlyph *glyph = &owner->glyphs[run->glyphs[first].index];
        MxiSpriteSpan span;
        if (!mxi_sprite_batch_reserve(drawing->batch, glyph->texture, &span)) break;
        float top = drawing->line_top + ((float)font->ascent - (float)owner->ascent);
        count = mx_clamp_int(run->count - first, 0, span.room);
        count = drawing->at->rotation == 0 && !drawing->at->effects
                    ? write_glyphs(drawing, owner, top, run->glyphs + first, count, span, true)
                    : write_glyphs(drawing, owner, top, run->glyphs + first, count, span, false);
        MxVec2 size = mx_vec2_multiply(glyph->size, mx_vec2_scale(drawing->at->scale, owner->texel_size));
        mxi_sprite_batch_commit(drawing->batch, count, size, drawing->at->layer_depth);
    }
    run->count = 0;
}

static void draw_glyphs(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    MxiPen pen = {.font = mxi_font(font)};
    Drawing drawing;
    start_drawing(&drawing, batch, font, text, at);
    MxiGlyphRun run;
    run.count = 0;
    while (text.size > 0) {
        uint32_t character = mxi_utf8_take(&text);
        const MxiFont *owner = pen.last_font;
        if (character == '\n') {
            draw_run(&drawing, pen.font, owner, &run);
            drawing.line_top += (float)pen.font->line_spacing;
            pen = (MxiPen){.font = pen.font};
        } else if (mxi_pen_advance(&pen, character)) {
            if (run.count == MXI_RUN_GLYPHS || (owner && owner != pen.last_font))
                draw_run(&drawing, pen.font, owner, &run);
            run.glyphs[run.count] = (MxiPlacedGlyph){(int)pen.last_glyph, pen.x};
            run.count += pen.last_font->glyphs[pen.last_glyph].texture.id != 0;
            mxi_pen_advance_run(&pen, &text, &run);
        }
    }
    draw_run(&drawing, pen.font, pen.last_font, &run);
}

// A font that has only bitmaps is outlined by rings of copies, each on whole pixels of the font.
static void draw_copies(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at, float width) {
    Placement copy = *at;
    for (int radius = (int)ceilf(width); radius > 0; radius -= PIXELS_BETWEEN_RINGS) {
        int count = radius * COPIES_PER_PIXEL;
        for (int i = 0; i < count; i++) {
            float angle = 2 * MX_PI * (float)i / (float)count;
            MxVec2 offset = {roundf((float)radius * cosf(angle)), roundf((float)radius * sinf(angle))};
            copy.origin = mx_vec2_add(at->origin, mx_vec2_scale(offset, mx_min(width, 1)));
            draw_glyphs(batch, font, text, &copy);
        }
    }
}

static void draw_shaped_glyph(const MxGlyphSprite *sprite, void *user) {
    const Drawing *text = user;
    const Placement *at = text->at;
    if (sprite->texture.id == 0) return;
    MxRectF area = mx_rectf_offset(sprite->area, mx_vec2(0, text->line_top));
    if (at->effects & MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY) area.x = text->size.x - area.x - area.width;
    if (at->effects & MX_SPRITE_EFFECTS_FLIP_VERTICALLY) area.y = text->size.y - area.y - area.height;
    MxVec2 texel = {area.width / (float)sprite->source.width, area.height / (float)sprite->source.height};
    uint8_t alpha = at->color.a;
    mx_sprite_batch_draw_transformed(
        text->batch, sprite->texture, place(at, mx_rectf_min(area), text->cosine, text->sine), &sprite->source,
        sprite->is_colored ? (MxColor){alpha, alpha, alpha, alpha} : at->color, at->rotation, MX_VEC2_ZERO,
        mx_vec2_multiply(at->scale, texel), at->effects, at->layer_depth);
}

static float scale_on_screen(const MxSpriteBatch *batch, MxVec2 scale) {
    const MxMatrix *transform = mx_sprite_batch_desc(batch).transform_matrix;
    if (!transform) return 1; // the batch has not begun, which drawing reports
    return mx_max(fabsf(scale.x) * hypotf(transform->m11, transform->m12),
                  fabsf(scale.y) * hypotf(transform->m21, transform->m22));
}

static void draw_shaped(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at,
                        float outline_width) {
    const MxiFont *shaped = mxi_font(font);
    Drawing drawing;
    start_drawing(&drawing, batch, font, text, at);
    MxShaperLine line = {.scale = scale_on_screen(batch, at->scale),
                         .outline_width = outline_width,
                         .draw = draw_shaped_glyph,
                         .user = &drawing};
    for (float row = 0; text.size > 0 && line.scale > 0; row++) {
        mx_text_split(text, '\n', &line.text, &text);
        line.paragraph = at->paragraph.data ? at->paragraph : line.text;
        drawing.line_top = roundf(row * (float)shaped->line_spacing * line.scale) / line.scale;
        shaped->shaper->draw(font, &line);
    }
}

static void draw_outline(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    const MxiFont *found = mxi_font(font);
    Placement outline = *at;
    outline.color = mx_color_multiply(found->outline_color, (float)at->color.a / UINT8_MAX);
    (found->shaper ? draw_shaped : draw_copies)(batch, font, text, &outline, found->outline_width);
}

static void draw_fill(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    if (mxi_font(font)->shaper) {
        draw_shaped(batch, font, text, at, 0);
    } else {
        draw_glyphs(batch, font, text, at);
    }
}

static void draw(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at) {
    const MxiFont *found = mxi_font(font);
    if (!found) return;
    if (found->outline_width > 0) draw_outline(batch, font, text, at);
    draw_fill(batch, font, text, at);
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
    draw(batch, font, mx_text(string),
         &(Placement){position, origin, scale, color, rotation, layer_depth, effects, {0}});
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

typedef void LinePass(MxSpriteBatch *batch, MxSpriteFont font, MxText text, const Placement *at);

// `at` has the top of the first line.
static void draw_wrapped(MxSpriteBatch *batch, MxSpriteFont font, MxText rest, MxRect box, Placement at, unsigned align,
                         LinePass *pass) {
    const MxTextShaper *shaper = mxi_font(font)->shaper;
    float scale = at.scale.x, y = at.position.y;
    bool is_centred = align & MX_TEXT_ALIGN_CENTER, is_right = false;
    for (MxText line, ahead = rest; mx_sprite_font_next_line(font, &rest, (float)box.width / scale, &line);) {
        if (line.data >= ahead.data) {
            mx_text_split(ahead, '\n', &at.paragraph, &ahead);
            bool is_mirrored =
                shaper && align & MX_TEXT_ALIGN_BY_DIRECTION && shaper->is_right_to_left(font, at.paragraph);
            is_right = (bool)(align & MX_TEXT_ALIGN_RIGHT) != is_mirrored;
        }
        float width = is_centred || is_right ? mx_sprite_font_measure_text(font, line).x * scale : 0;
        at.position = mx_vec2(aligned(box.x, box.width, width, is_centred, is_right), floorf(y));
        pass(batch, font, line, &at);
        y += (float)mx_sprite_font_line_spacing(font) * scale;
    }
}

void mx_sprite_batch_draw_string_aligned(MxSpriteBatch *batch, MxSpriteFont font, const char *string, MxRect box,
                                         MxColor color, float scale, unsigned align) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(string) || !mxi_font(font) || !(scale > 0)) return;
    float wrap_width = (float)box.width / scale;
    bool is_middle = align & MX_TEXT_ALIGN_MIDDLE, is_bottom = align & MX_TEXT_ALIGN_BOTTOM;
    float height = is_middle || is_bottom ? mx_sprite_font_measure_wrapped(font, string, wrap_width).y * scale : 0;
    Placement at = {.scale = {scale, scale}, .color = color};
    at.position.y = aligned(box.y, box.height, height, is_middle, is_bottom);
    // All the outlines go first, so that one line's does not cover the tails of the line above.
    if (mxi_font(font)->outline_width > 0) draw_wrapped(batch, font, mx_text(string), box, at, align, draw_outline);
    draw_wrapped(batch, font, mx_text(string), box, at, align, draw_fill);
}
