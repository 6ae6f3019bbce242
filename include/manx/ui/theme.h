// How the menus look, and the pieces that they are drawn with, for screens of your own.
#ifndef MANX_UI_THEME_H
#define MANX_UI_THEME_H

#include <manx/graphics/draw_string.h>

MX_BEGIN_DECLS

// Sizes are in units, which a scale turns into pixels. Start from mx_ui_theme_default().
typedef struct MxUiTheme {
    MxSpriteFont font; // a null handle means the built-in font
    float font_scale;  // units to a pixel of the font
    int row_height, padding;
    MxColor panel, border, highlight, track;
    MxColor text, selected_text, disabled_text, accent;
    MxTexture panel_texture; // if it is valid, it is stretched as nine slices in place of `panel` and `border`
    int panel_corner;        // the size of its corners in texels, each drawn one unit wide
} MxUiTheme;

// Dark panels with an amber accent, in the built-in font.
MX_API MxUiTheme mx_ui_theme_default(void);

// The whole number of pixels to a unit that keeps the screen at least 360 x 240 units: 2 at 800x480, 4 at 1920x1080.
MX_API int mx_ui_scale(MxRect screen);

// Draws a panel in a batch that has begun.
MX_API void mx_ui_draw_panel(MxSpriteBatch *batch, const MxUiTheme *theme, MxRect bounds, int scale);

// Draws one line of text, centred from top to bottom in `bounds`. It shrinks if it is too wide for them.
// `alignment` is MX_TEXT_ALIGN_LEFT, _CENTER or _RIGHT. A NULL `text` draws nothing.
MX_API void mx_ui_draw_text(MxSpriteBatch *batch, const MxUiTheme *theme, const char *text, MxRect bounds,
                            unsigned alignment, MxColor color, int scale);

MX_END_DECLS

#endif
