#include "drawing.h"

#include <manx/core/error.h>
#include <manx/graphics/nine_slice.h>

#include <math.h>

enum {
    MIN_SCREEN_WIDTH = 360,
    MIN_SCREEN_HEIGHT = 240
};

MxUiTheme mx_ui_theme_default(void) {
    return (MxUiTheme){
        .font_scale = 1,
        .row_height = 16,
        .padding = 8,
        .panel = {13, 16, 25, 238},
        .border = {72, 84, 112, 255},
        .highlight = {44, 54, 78, 255},
        .track = {70, 78, 98, 255},
        .text = {196, 204, 220, 255},
        .selected_text = {255, 255, 255, 255},
        .disabled_text = {104, 112, 132, 255},
        .accent = {255, 184, 72, 255},
    };
}

int mx_ui_scale(MxRect screen) {
    int across = screen.width / MIN_SCREEN_WIDTH, down = screen.height / MIN_SCREEN_HEIGHT;
    int scale = across < down ? across : down;
    return scale > 1 ? scale : 1;
}

void mxi_ui_fill(MxSpriteBatch *batch, MxRect bounds, MxColor color) {
    if (bounds.width <= 0 || bounds.height <= 0) return;
    mx_sprite_batch_draw_rect(batch, mx_device_white_texture(mx_sprite_batch_device(batch)), bounds, NULL, color);
}

void mx_ui_draw_panel(MxSpriteBatch *batch, const MxUiTheme *theme, MxRect bounds, int scale) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(theme)) return;
    if (mx_texture_is_valid(theme->panel_texture)) {
        int corner = theme->panel_corner;
        MxNineSlice slice = {theme->panel_texture, .left = corner, .top = corner, .right = corner, .bottom = corner};
        mx_sprite_batch_draw_nine_slice(batch, &slice, bounds, MX_COLOR_WHITE, (float)scale);
        return;
    }
    // The border leaves out its corners, which rounds them.
    MxRect inside = mx_rect_inflate(bounds, -scale, -scale);
    mxi_ui_fill(batch, inside, theme->panel);
    mxi_ui_fill(batch, mx_rect(inside.x, bounds.y, inside.width, scale), theme->border);
    mxi_ui_fill(batch, mx_rect(inside.x, mx_rect_bottom(inside), inside.width, scale), theme->border);
    mxi_ui_fill(batch, mx_rect(bounds.x, inside.y, scale, inside.height), theme->border);
    mxi_ui_fill(batch, mx_rect(mx_rect_right(inside), inside.y, scale, inside.height), theme->border);
}

void mx_ui_draw_text(MxSpriteBatch *batch, const MxUiTheme *theme, const char *text, MxRect bounds, unsigned alignment,
                     MxColor color, int scale) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(theme)) return;
    if (!text || !text[0] || bounds.width <= 0) return;
    MxSpriteFont font = theme->font.id ? theme->font : mx_device_default_font(mx_sprite_batch_device(batch));
    float size = theme->font_scale * (float)scale;
    float fitting = (float)bounds.width / fmaxf(mx_sprite_font_measure_string(font, text).x, 1);
    if (fitting < size) size = fitting >= 1 ? floorf(fitting) : fitting; // whole sizes keep a pixel font even

    // A box with no width aligns about a point and does not wrap.
    if (alignment & MX_TEXT_ALIGN_CENTER) bounds.x += bounds.width / 2;
    if (alignment & MX_TEXT_ALIGN_RIGHT) bounds.x += bounds.width;
    bounds.width = 0;
    mx_sprite_batch_draw_string_aligned(batch, font, text, bounds, color, size, alignment | MX_TEXT_ALIGN_MIDDLE);
}
