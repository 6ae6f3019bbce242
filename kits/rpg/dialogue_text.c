#include <manx/core/error.h>
#include <manx/math/portable.h>
#include <manx/rpg/dialogue_text.h>

#include <math.h>

// Takes the revealed part of the next row. False once a row has not begun to appear.
static bool next_row(const MxDialogueLine *line, MxSpriteFont font, float width, MxText *rest, MxText *row) {
    const char *end = line->text + line->revealed;
    if (!mx_sprite_font_next_line(font, rest, width, row) || row->data >= end) return false;
    if (row->data + row->size > end) row->size = (size_t)(end - row->data);
    return true;
}

void mx_dialogue_line_draw(const MxDialogueLine *line, MxSpriteBatch *batch, MxSpriteFont font, MxRect box,
                           MxColor color, float scale) {
    if (!MX_NOT_NULL(batch)) return;
    if (font.id == 0) mx_error_misuse("mx_dialogue_line_draw: the font is a null handle");
    if (!line || font.id == 0 || !(scale > 0)) return;
    float width = (float)box.width / scale, pitch = (float)mx_sprite_font_line_spacing(font) * scale, rows = 0;
    MxText rest = mx_text(line->text), row;
    while (next_row(line, font, width, &rest, &row)) rows++;
    float index = mx_math_fmin(mx_math_fmax(floorf((float)box.height / pitch), 1) - rows, 0);
    for (rest = mx_text(line->text); next_row(line, font, width, &rest, &row);) {
        if (index >= 0)
            mx_sprite_batch_draw_text(batch, font, row, mx_vec2((float)box.x, (float)box.y + index * pitch), color,
                                      scale);
        index++;
    }
}
