#include "hud.h"

#include <stdio.h>

// In the font's pixels.
#define LINE_HEIGHT 12.0f
#define PADDING 6.0f
#define MARGIN 6.0f
#define ROW_HEIGHT (LINE_HEIGHT + PADDING + MARGIN)

// Text is a whole step larger for each this many pixels of the view.
#define WIDTH_A_SCALE 480
#define HEIGHT_A_SCALE 260

static const MxColor PANEL = {14, 20, 36, 200}, ACCENT = {255, 206, 84, 255}, DARK = {30, 26, 30, 255};
static const MxColor GUIDE = {150, 150, 150, 150};

typedef struct Pen {
    MxSpriteBatch *batch;
    MxSpriteFont font;
    float scale;
} Pen;

static MxVec2 label_size(Pen pen, const char *text) {
    return mx_vec2_scale(mx_vec2(mx_sprite_font_measure_string(pen.font, text).x + 2 * PADDING, LINE_HEIGHT + PADDING),
                         pen.scale);
}

// Text on a rounded panel, by the middle of its top edge.
static void draw_label(Pen pen, const char *text, MxVec2 top, bool is_accented) {
    MxVec2 size = label_size(pen, text), at = mx_vec2(floorf(top.x - size.x / 2), floorf(top.y));
    mx_sprite_batch_draw_rounded_rectangle(pen.batch, mx_rectf(at.x, at.y, size.x, size.y), 4 * pen.scale,
                                           mx_fill(is_accented ? ACCENT : PANEL));
    mx_sprite_batch_draw_format(pen.batch, pen.font, mx_vec2_add_scaled(at, mx_vec2(PADDING, PADDING / 2), pen.scale),
                                is_accented ? DARK : MX_COLOR_WHITE, pen.scale, "%s", text);
}

// Labels in centred rows, as many to a row as fit. `top` is that of the first row, and `step` leads to the next.
static void draw_rows(Pen pen, const char *const *texts, int count, int accented, float width, float top, float step) {
    float gap = MARGIN / 2 * pen.scale;
    for (int first = 0, end = 0; first < count; first = end) {
        float total = label_size(pen, texts[end++]).x;
        while (end < count && total + 3 * gap + label_size(pen, texts[end]).x <= width)
            total += gap + label_size(pen, texts[end++]).x;
        float x = (width - total) / 2;
        for (int i = first; i < end; i++) {
            float half = label_size(pen, texts[i]).x / 2;
            draw_label(pen, texts[i], mx_vec2(x + half, top), i == accented);
            x += 2 * half + gap;
        }
        top += step;
    }
}

static void draw_tabs(Pen pen, Mode current, float width, float top) {
    char texts[MODE_COUNT][32];
    const char *tabs[MODE_COUNT];
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        snprintf(texts[mode], sizeof texts[mode], "%d  %s", (int)mode + 1, MODE_TEXTS[mode].name);
        tabs[mode] = texts[mode];
    }
    draw_rows(pen, tabs, MODE_COUNT, (int)current, width, top + MARGIN * pen.scale, ROW_HEIGHT * pen.scale);
}

// The crosshair, the arc-ball's rim, or the 2D camera's dead zone.
static void draw_guide(Pen pen, const Tour *tour, MxVec2 size) {
    MxVec2 middle = mx_vec2_scale(size, 0.5f);
    if (tour_captures_mouse(tour)) {
        mx_sprite_batch_draw_circle(pen.batch, middle, 2.5f * pen.scale, mx_fill(PANEL));
        mx_sprite_batch_draw_circle(pen.batch, middle, 1.5f * pen.scale, mx_fill(MX_COLOR_WHITE));
    } else if (tour->mode == MODE_ARC_BALL) {
        mx_sprite_batch_draw_circle(pen.batch, middle, tour->arc_ball.ball_size * mx_min(middle.x, middle.y),
                                    mx_stroke(GUIDE, pen.scale));
    } else if (tour->mode == MODE_2D) {
        MxVec2 half = mx_vec2_scale(tour->map.dead_zone, tour->map.zoom / 2);
        mx_sprite_batch_draw_rounded_rectangle(
            pen.batch, mx_rectf_from_corners(mx_vec2_subtract(middle, half), mx_vec2_add(middle, half)), 4 * pen.scale,
            mx_stroke(GUIDE, pen.scale));
    }
}

void hud_draw(MxSpriteBatch *batch, const Tour *tour, const MxCameraView *view, int top) {
    MxVec2 size = mx_vec2((float)view->viewport.width, (float)view->viewport.height), mark;
    Pen pen = {
        batch, mx_device_default_font(mx_sprite_batch_device(batch)),
        (float)mx_max_int(mx_min_int(view->viewport.width / WIDTH_A_SCALE, view->viewport.height / HEIGHT_A_SCALE), 1)};
    float row = ROW_HEIGHT * pen.scale;
    mx_sprite_batch_begin(batch, NULL);
    draw_guide(pen, tour, size);
    if (tour->picked && mx_camera_view_project(view, tour->picked_point, &mark)) {
        mx_sprite_batch_draw_circle(batch, mark, 4 * pen.scale, mx_stroke(ACCENT, 1.5f * pen.scale));
        draw_label(pen, tour->picked->model->name, mx_vec2(mark.x, mark.y - row), true);
    }
    draw_tabs(pen, tour->mode, size.x, (float)top);
    const char *const hints[] = {MODE_TEXTS[tour->mode].controls, "Click: pick     Esc: quit"};
    draw_rows(pen, hints, MX_COUNT_OF(hints), -1, size.x, size.y - row, -row);
    mx_sprite_batch_end(batch);
}
