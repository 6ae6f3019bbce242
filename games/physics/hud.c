#include "hud.h"

#include <stdio.h>

// Distances are in the font's own pixels.
#define LINE_HEIGHT 12.0f
#define ROW_HEIGHT 17.0f
#define PADDING 4.0f
#define MARGIN 6.0f
#define LEAST_WIDTH 460 // that the layout needs at each whole scale
#define LEAST_HEIGHT 260
#define LEAST_SHRINK 0.5f // of a line that is too long for the window
#define LABEL_RANGE 60.0f // in the world

static const MxColor PANEL = {12, 17, 32, 200}, INK = {20, 26, 44, 255};

typedef struct Hud {
    MxSpriteBatch *sprites;
    MxSpriteFont font;
    float scale;
    MxVec2 size;
} Hud;

static float chip_width(const Hud *hud, const char *text) {
    return mx_sprite_font_measure_string(hud->font, text).x + 2 * PADDING;
}

// Text on a rounded plate. Returns its width.
static float draw_chip(const Hud *hud, MxVec2 corner, const char *text, MxColor color, MxColor plate) {
    float scale = hud->scale, width = chip_width(hud, text);
    MxRectF rect = {floorf(corner.x * scale), floorf(corner.y * scale), width * scale, (LINE_HEIGHT + 3) * scale};
    mx_sprite_batch_draw_rounded_rectangle(hud->sprites, rect, 3 * scale, mx_fill(plate));
    mx_sprite_batch_draw_text(hud->sprites, hud->font, mx_text(text), mx_vec2(rect.x + PADDING * scale, rect.y + scale),
                              color, scale);
    return width;
}

static void draw_labels(const Hud *hud, const Stage *stage) {
    Hud small = *hud;
    small.scale = ceilf(hud->scale / 2);
    for (const Prop *prop = stage->props; prop < stage->props + stage->prop_count; prop++) {
        if (!prop->label || mx_vec3_distance(prop->position, stage->view.position) > LABEL_RANGE) continue;
        MxVec2 screen;
        MxVec3 above = mx_vec3_add_scaled(prop->position, stage->view.up, prop->size.y / 2);
        if (!mx_camera_view_project(&stage->view, above, &screen)) continue;
        MxVec2 corner = {screen.x / small.scale - chip_width(&small, prop->label) / 2,
                         screen.y / small.scale - ROW_HEIGHT};
        draw_chip(&small, corner, prop->label, CHALK, PANEL);
    }
}

// Moves the pen to the start of another row if the text would not fit in this one.
static void make_room(const Hud *hud, MxVec2 *pen, const char *text, float step) {
    if (pen->x > MARGIN && pen->x + chip_width(hud, text) > hud->size.x - MARGIN) *pen = mx_vec2(MARGIN, pen->y + step);
}

static void draw_tabs(const Hud *hud, const Stage *stage, const Scene *const *scenes, int scene_count, int top) {
    MxVec2 pen = {MARGIN, MARGIN + (float)top / hud->scale};
    for (int i = 0; i <= scene_count; i++) {
        bool is_on = i < scene_count && scenes[i] == stage->scene;
        char text[64] = "R restart";
        if (i < scene_count) snprintf(text, sizeof text, "%d %s", i + 1, is_on ? scenes[i]->title : scenes[i]->name);
        make_room(hud, &pen, text, ROW_HEIGHT);
        pen.x += draw_chip(hud, pen, text, is_on ? INK : CHALK, is_on ? AMBER : PANEL) + 2;
    }
    float shrink = mx_clamp((hud->size.x - 2 * MARGIN) / chip_width(hud, stage->status), LEAST_SHRINK, 1);
    Hud fitted = *hud;
    fitted.scale *= shrink;
    draw_chip(&fitted, mx_vec2(MARGIN / shrink, (pen.y + ROW_HEIGHT) / shrink), stage->status, CHALK, PANEL);
}

// Rows of keys and their actions, filled from the bottom of the screen.
static void draw_controls(const Hud *hud, const char *const *controls) {
    MxVec2 pen = {MARGIN, hud->size.y - MARGIN - ROW_HEIGHT + 2};
    for (; *controls; controls += 2) {
        char text[96];
        snprintf(text, sizeof text, "%s  %s", controls[0], controls[1]);
        make_room(hud, &pen, text, -ROW_HEIGHT);
        float width = draw_chip(hud, pen, text, CHALK, PANEL);
        draw_chip(hud, pen, controls[0], AMBER, MX_COLOR_TRANSPARENT);
        pen.x += width + 2;
    }
}

void hud_draw(MxSpriteBatch *sprites, const Stage *stage, const Scene *const *scenes, int scene_count, int top) {
    MxDevice *device = mx_sprite_batch_device(sprites);
    MxViewport viewport = mx_device_viewport(device);
    float scale = (float)mx_max_int(mx_min_int(viewport.width / LEAST_WIDTH, viewport.height / LEAST_HEIGHT), 1);
    Hud hud = {sprites,
               mx_device_default_font(device),
               scale,
               {(float)viewport.width / scale, (float)viewport.height / scale}};
    mx_sprite_batch_begin(sprites, NULL);
    draw_labels(&hud, stage);
    draw_tabs(&hud, stage, scenes, scene_count, top);
    draw_controls(&hud, stage->scene->controls);
    mx_sprite_batch_end(sprites);
}
