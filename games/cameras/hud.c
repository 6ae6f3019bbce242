#include "hud.h"

#include <stdio.h>

// In the font's pixels.
#define LINE_HEIGHT 12.0f
#define PADDING 6.0f
#define MARGIN 6.0f

// Text is a whole step larger for each this many pixels of the view's width.
#define WIDTH_A_SCALE 480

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

static void draw_tabs(Pen pen, Mode current, float middle) {
    char texts[MODE_COUNT][32];
    float gap = MARGIN / 2 * pen.scale, total = -gap;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        snprintf(texts[mode], sizeof texts[mode], "%d  %s", (int)mode + 1, MODE_TEXTS[mode].name);
        total += label_size(pen, texts[mode]).x + gap;
    }
    float x = middle - total / 2;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        float width = label_size(pen, texts[mode]).x;
        draw_label(pen, texts[mode], mx_vec2(x + width / 2, MARGIN * pen.scale), mode == current);
        x += width + gap;
    }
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

void hud_draw(MxSpriteBatch *batch, const Tour *tour, const MxCameraView *view) {
    MxVec2 size = mx_vec2((float)view->viewport.width, (float)view->viewport.height), mark;
    Pen pen = {batch, mx_device_default_font(mx_sprite_batch_device(batch)),
               (float)mx_clamp_int(view->viewport.width / WIDTH_A_SCALE, 1, 4)};
    float row = (LINE_HEIGHT + PADDING + MARGIN) * pen.scale;
    mx_sprite_batch_begin(batch, NULL);
    draw_guide(pen, tour, size);
    if (tour->picked && mx_camera_view_project(view, tour->picked_point, &mark)) {
        mx_sprite_batch_draw_circle(batch, mark, 4 * pen.scale, mx_stroke(ACCENT, 1.5f * pen.scale));
        draw_label(pen, tour->picked->model->name, mx_vec2(mark.x, mark.y - row), true);
    }
    draw_tabs(pen, tour->mode, size.x / 2);
    char controls[128];
    snprintf(controls, sizeof controls, "%s     Click: pick     Esc: quit", MODE_TEXTS[tour->mode].controls);
    draw_label(pen, controls, mx_vec2(size.x / 2, size.y - row), false);
    mx_sprite_batch_end(batch);
}
