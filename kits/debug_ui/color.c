// The colour picker: a square of saturation and value, and bars of hue and alpha.
#include "state.h"

#include <manx/math/hsv.h>

#include <math.h>
#include <stdio.h>

enum {
    PICKER_HEIGHT = 80,
    BAR_WIDTH = 18,
    HUE_BANDS = 6
};

static void shade(MxDebugUi *ui, MxRectF rect, MxCornerColors colors) {
    mxi_debug_add(ui, (Command){.kind = COMMAND_GRADIENT, .rect = rect, .colors = colors});
}

static int along(int start, int size, float fraction) {
    return start + (int)roundf((float)(size - 1) * fraction);
}

static void mark(MxDebugUi *ui, MxRect rect) {
    mxi_debug_fill(ui, mx_rect_inflate(rect, 1, 1), MX_COLOR_BLACK);
    mxi_debug_fill(ui, rect, MX_COLOR_WHITE);
}

static void draw_picker(MxDebugUi *ui, const MxRect parts[3], MxVec3 hsv, int alpha) {
    MxRectF square = mxi_debug_rectf(parts[0]), band = mxi_debug_rectf(parts[1]);
    shade(ui, square, mx_gradient_across(MX_COLOR_WHITE, mx_color_from_hsv(hsv.x, 1, 1)));
    shade(ui, square, mx_gradient_down(MX_COLOR_TRANSPARENT, MX_COLOR_BLACK));
    band.height /= HUE_BANDS;
    for (int i = 0; i < HUE_BANDS; i++) {
        shade(ui, band,
              mx_gradient_down(mx_color_from_hsv(60 * (float)i, 1, 1), mx_color_from_hsv(60 * (float)(i + 1), 1, 1)));
        band.y += band.height;
    }
    shade(ui, mxi_debug_rectf(parts[2]), mx_gradient_down(MX_COLOR_WHITE, WELL_COLOR));
    int top = parts[0].y;
    mark(ui, mx_rect(along(parts[0].x, parts[0].width, hsv.y) - 1, along(top, PICKER_HEIGHT, 1 - hsv.z) - 1, 3, 3));
    mark(ui, mx_rect(parts[1].x, along(top, PICKER_HEIGHT, hsv.x / 360), BAR_WIDTH, 1));
    mark(ui, mx_rect(parts[2].x, along(top, PICKER_HEIGHT, 1 - (float)alpha / UINT8_MAX), BAR_WIDTH, 1));
}

static MxColor from_hsv(MxVec3 hsv, uint8_t alpha) {
    MxColor color = mx_color_from_hsv(hsv.x, hsv.y, hsv.z);
    color.a = alpha;
    return color;
}

// The hue and saturation are remembered, since grey and black have none.
static void pick(MxDebugUi *ui, Memory *memory, MxColor *color) {
    mxi_debug_end_row(ui->window);
    MxRect rect = mxi_debug_place(ui, PICKER_HEIGHT);
    int right = mx_rect_right(rect);
    const MxRect parts[] = {{rect.x, rect.y, rect.width - 2 * (BAR_WIDTH + GAP), rect.height},
                            {right - 2 * BAR_WIDTH - GAP, rect.y, BAR_WIDTH, rect.height},
                            {right - BAR_WIDTH, rect.y, BAR_WIDTH, rect.height}};
    Touch touches[MX_COUNT_OF(parts)];
    for (int i = 0; i < MX_COUNT_OF(parts); i++)
        touches[i] = mxi_debug_touch(ui, mxi_debug_part(memory->id, i), parts[i]);
    MxVec3 *hsv = &memory->hsv;
    if (!mx_color_equals(from_hsv(*hsv, color->a), *color)) *hsv = mx_color_to_hsv(*color);
    if (touches[0].is_held) *hsv = mx_vec3(hsv->x, touches[0].at.x, 1 - touches[0].at.y);
    if (touches[1].is_held) hsv->x = 360 * touches[1].at.y;
    if (touches[2].is_held) color->a = (uint8_t)roundf(UINT8_MAX * (1 - touches[2].at.y));
    *color = from_hsv(*hsv, color->a);
    draw_picker(ui, parts, *hsv, color->a);
}

bool mx_debug_ui_color(MxDebugUi *ui, const char *label, MxColor *color) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) && MX_NOT_NULL(color) ? mxi_debug_enter(ui, label) : 0;
    if (!id) return false;
    MxColor old = *color;
    Memory *memory = mxi_debug_memory(ui, id);
    MxRect rect = mxi_debug_labelled_place(ui, label, ROW_HEIGHT);
    Touch touch = mxi_debug_touch(ui, id, rect);
    memory->is_toggled ^= touch.was_clicked;
    if (memory->is_toggled) pick(ui, memory, color);

    char channels[sizeof "255, 255, 255, 255"];
    snprintf(channels, sizeof channels, "%d, %d, %d, %d", color->r, color->g, color->b, color->a);
    mxi_debug_well(ui, rect, touch);
    mxi_debug_fill(ui, mx_rect(rect.x, rect.y, ROW_HEIGHT, ROW_HEIGHT),
                   mx_color_from_rgb(color->r, color->g, color->b));
    mxi_debug_write(ui, mx_rect(rect.x + ROW_HEIGHT, rect.y, rect.width - ROW_HEIGHT, ROW_HEIGHT), mx_text(channels),
                    MX_TEXT_ALIGN_CENTER);
    return !mx_color_equals(*color, old);
}
