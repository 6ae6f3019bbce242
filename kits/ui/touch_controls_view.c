// Where the on-screen controls are, and how they look. Lengths are fractions of the screen's shorter side.
#include "touch_controls.h"

#include <manx/graphics/shapes.h>
#include <manx/math/math_helper.h>
#include <manx/ui/theme.h>

// From the bottom left corner, and for the buttons from the bottom right. They are clear of a HUD along the bottom.
static const struct {
    float x, y, radius;
} STICK = {0.25f, 0.34f, 0.15f},
  BUTTONS[MX_TOUCH_CONTROLS_MAX_BUTTONS] = {
      {0.17f, 0.33f, 0.11f}, {0.40f, 0.27f, 0.08f}, {0.35f, 0.49f, 0.08f}, {0.14f, 0.57f, 0.08f}};

static const float SHORTCUT_RADIUS = 0.055f, SHORTCUT_SPACING = 2.4f; // the spacing is in radii
static const float RING_WIDTH = 0.006f, KNOB_SIZE = 0.45f, TEXT_PIXEL = 1.0f / 220;
static const MxColor FACE = {0, 0, 0, 90}, HELD_FACE = {110, 110, 110, 130}, RING = {170, 170, 170, 170};

static MxVec2 screen_size(const MxTouchControls *controls) {
    const MxDevice *device = mx_game_device(controls->game);
    return (MxVec2){(float)mx_device_back_buffer_width(device), (float)mx_device_back_buffer_height(device)};
}

float mxi_touch_controls_unit(const MxTouchControls *controls) {
    MxVec2 size = screen_size(controls);
    return mx_min(size.x, size.y);
}

static void place(MxiTouchWidget *widget, float x, float y, float radius) {
    widget->center = (MxVec2){x, y};
    widget->radius = radius;
}

void mxi_touch_controls_lay_out(MxTouchControls *controls) {
    MxVec2 size = screen_size(controls);
    float unit = mxi_touch_controls_unit(controls);
    for (int i = 0; i < MXI_TOUCH_DIRECTIONS; i++) {
        if (controls->directions[i].name)
            place(&controls->widgets[MXI_TOUCH_STICK], STICK.x * unit, size.y - STICK.y * unit, STICK.radius * unit);
    }
    MxiTouchWidget *buttons = &controls->widgets[MXI_TOUCH_FIRST_BUTTON];
    for (int i = 0; i < MX_TOUCH_CONTROLS_MAX_BUTTONS && buttons[i].press.name; i++)
        place(&buttons[i], size.x - BUTTONS[i].x * unit, size.y - BUTTONS[i].y * unit, BUTTONS[i].radius * unit);

    MxiTouchWidget *shortcuts = &controls->widgets[MXI_TOUCH_FIRST_SHORTCUT];
    int count = 0;
    while (count < MX_TOUCH_CONTROLS_MAX_SHORTCUTS && shortcuts[count].press.name) count++;
    for (int i = 0; i < count; i++) {
        float step = mx_min(SHORTCUT_SPACING * SHORTCUT_RADIUS * unit, size.x / (float)count);
        place(&shortcuts[i], size.x / 2 + ((float)i - (float)(count - 1) / 2) * step, step * 0.6f,
              step / SHORTCUT_SPACING);
    }
}

MxRect mx_touch_controls_shortcut_bounds(const MxTouchControls *controls) {
    MxRect bounds = MX_RECT_EMPTY;
    if (!mx_touch_controls_is_visible(controls)) return bounds;
    for (int i = MXI_TOUCH_FIRST_SHORTCUT; i < MXI_TOUCH_WIDGETS && controls->widgets[i].radius > 0; i++) {
        const MxiTouchWidget *widget = &controls->widgets[i];
        int reach = (int)widget->radius + 2; // past the rounding of its centre and its radius
        MxRect box = {(int)widget->center.x - reach, (int)widget->center.y - reach, 2 * reach, 2 * reach};
        bounds = i == MXI_TOUCH_FIRST_SHORTCUT ? box : mx_rect_union(bounds, box);
    }
    return bounds;
}

static void draw_disc(MxSpriteBatch *batch, MxVec2 center, float radius, MxColor face, float unit) {
    mx_sprite_batch_draw_circle(batch, center, radius, mx_fill(face));
    mx_sprite_batch_draw_circle(batch, center, radius, mx_stroke(RING, mx_max(RING_WIDTH * unit, 1)));
}

static void draw_widgets(const MxTouchControls *controls) {
    MxUiTheme theme = mx_ui_theme_default();
    float unit = mxi_touch_controls_unit(controls);
    for (int i = 0; i < MXI_TOUCH_WIDGETS; i++) {
        const MxiTouchWidget *widget = &controls->widgets[i];
        if (widget->radius == 0) continue;
        bool is_stick = i == MXI_TOUCH_STICK;
        draw_disc(controls->batch, widget->center, widget->radius, widget->is_held && !is_stick ? HELD_FACE : FACE,
                  unit);
        if (is_stick) {
            MxVec2 knob = mx_vec2_add_scaled(widget->center, controls->lean, widget->radius * (1 - KNOB_SIZE));
            draw_disc(controls->batch, knob, widget->radius * KNOB_SIZE, HELD_FACE, unit);
        }
        int half = (int)(widget->radius * 0.85f);
        MxRect box = {(int)widget->center.x - half, (int)widget->center.y - half, 2 * half, 2 * half};
        mx_ui_draw_text(controls->batch, &theme, widget->label ? widget->label : "", box, MX_TEXT_ALIGN_CENTER,
                        theme.selected_text, mx_max_int((int)(unit * TEXT_PIXEL), 1));
    }
}

// The device's states are put back, since a game that sets them only once does not expect this drawing.
void mxi_touch_controls_draw(MxGame *game, MxGameTime time, void *user) {
    (void)time;
    const MxTouchControls *controls = user;
    if (!mx_touch_controls_is_visible(controls)) return;
    MxDevice *device = mx_game_device(game);
    MxDeviceStates states = mx_device_states(device);
    MxViewport viewport = mx_device_viewport(device);

    MxVec2 size = screen_size(controls);
    mx_device_set_viewport(device, mx_viewport(0, 0, (int)size.x, (int)size.y));
    if (mx_sprite_batch_begin(controls->batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP})) {
        draw_widgets(controls);
        mx_sprite_batch_end(controls->batch);
    }

    mx_device_set_viewport(device, viewport);
    mx_device_set_states(device, &states);
}
