#include "menu.h"

#include <manx/core/error.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>

static const float REBIND_SECONDS = 5;
enum {
    DEFAULT_SLIDER_STEPS = 20
};

// The mouse, or the first finger while there is one.
typedef struct Pointer {
    MxVec2 position;
    bool moved, pressed, down;
} Pointer;

static Pointer read_pointer(MxMenu *menu, const MxInputState *input) {
    const MxMouseState *mouse = &input->mouse;
    bool moved = menu->has_pointer && !mx_vec2_equals(mouse->position, menu->pointer);
    menu->pointer = mouse->position;
    menu->has_pointer = true;
    if (input->touch.count > 0) {
        const MxTouchLocation *touch = &input->touch.touches[0];
        return (Pointer){touch->position, false, touch->state == MX_TOUCH_LOCATION_STATE_PRESSED,
                         touch->state != MX_TOUCH_LOCATION_STATE_RELEASED};
    }
    if (mouse->is_relative) return (Pointer){0};
    return (Pointer){mouse->position, moved, mx_mouse_was_button_pressed(mouse, MX_MOUSE_BUTTON_LEFT),
                     mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_LEFT)};
}

static int item_under(const MxMenu *menu, const MxiMenuLayout *layout, MxVec2 point) {
    for (int i = layout->first_visible; i < layout->first_visible + layout->visible_count; i++) {
        MxRect row = mxi_menu_row(layout, i);
        bool inside = point.x >= (float)row.x && point.x < (float)mx_rect_right(row) && point.y >= (float)row.y &&
                      point.y < (float)mx_rect_bottom(row);
        if (inside && mxi_menu_can_select(menu, i)) return i;
    }
    return -1;
}

static float slider_step(const MxMenuItem *item) {
    return item->step > 0 ? item->step : (item->max - item->min) / DEFAULT_SLIDER_STEPS;
}

// Snapping to whole steps keeps repeated nudges from gathering rounding error.
static MxMenuEventType set_slider(const MxMenuItem *item, float value) {
    float step = slider_step(item), before = *item->value;
    float snapped = item->min + roundf((value - item->min) / step) * step;
    *item->value = value >= item->max ? item->max : mx_math_fmin(mx_math_fmax(snapped, item->min), item->max);
    return *item->value != before ? MX_MENU_EVENT_TYPE_CHANGED : MX_MENU_EVENT_TYPE_NONE;
}

static MxMenuEventType drag_slider(const MxMenu *menu, const MxiMenuLayout *layout, float x) {
    const MxMenuItem *item = &menu->items[menu->selected];
    MxRect track = mxi_menu_track(layout, layout->first_row);
    return set_slider(item, mx_lerp(item->min, item->max, (x - (float)track.x) / mx_math_fmax((float)track.width, 1)));
}

// Left or right on an item.
static MxMenuEventType adjust(const MxMenuItem *item, int direction) {
    switch (item->type) {
    case MX_MENU_ITEM_TYPE_TOGGLE: *item->is_on = !*item->is_on; return MX_MENU_EVENT_TYPE_CHANGED;
    case MX_MENU_ITEM_TYPE_SLIDER: return set_slider(item, *item->value + (float)direction * slider_step(item));
    case MX_MENU_ITEM_TYPE_CHOICE:
        *item->choice = (mx_clamp_int(*item->choice, 0, item->choice_count - 1) + direction + item->choice_count) %
                        item->choice_count;
        return MX_MENU_EVENT_TYPE_CHANGED;
    default: return MX_MENU_EVENT_TYPE_NONE;
    }
}

static MxMenuEventType activate(MxMenu *menu) {
    const MxMenuItem *item = &menu->items[menu->selected];
    switch (item->type) {
    case MX_MENU_ITEM_TYPE_BUTTON: return MX_MENU_EVENT_TYPE_ACTIVATED;
    case MX_MENU_ITEM_TYPE_BINDING: menu->rebind_time_left = REBIND_SECONDS; return MX_MENU_EVENT_TYPE_NONE;
    case MX_MENU_ITEM_TYPE_SLIDER: return MX_MENU_EVENT_TYPE_NONE;
    default: return adjust(item, 1);
    }
}

static MxMenuEventType click(MxMenu *menu, const MxiMenuLayout *layout, float x) {
    const MxMenuItem *item = &menu->items[menu->selected];
    MxRect control = mxi_menu_control(layout, layout->first_row);
    bool in_control = x >= (float)(control.x - layout->inset);
    if (item->type == MX_MENU_ITEM_TYPE_SLIDER && in_control) {
        menu->is_dragging = true;
        return drag_slider(menu, layout, x);
    }
    bool on_left_arrow = in_control && x < (float)mx_rect_center(control).x;
    return item->type == MX_MENU_ITEM_TYPE_CHOICE && on_left_arrow ? adjust(item, -1) : activate(menu);
}

static MxMenuEventType await_binding(MxMenu *menu, const MxInputState *input, float elapsed) {
    menu->rebind_time_left -= elapsed;
    MxBinding binding = mx_binding_pressed(input, mx_action_map_player(menu->actions));
    if (!binding.type) return MX_MENU_EVENT_TYPE_NONE;
    menu->rebind_time_left = 0;
    menu->navigator = (MxNavigator){0}; // a direction that was just bound must not go on to move the highlight
    if (mx_keyboard_was_key_pressed(&input->keyboard, MX_KEY_ESCAPE)) return MX_MENU_EVENT_TYPE_NONE;
    bool rebound = mx_action_map_rebind(menu->actions, menu->items[menu->selected].action, binding);
    return rebound ? MX_MENU_EVENT_TYPE_CHANGED : MX_MENU_EVENT_TYPE_NONE;
}

// The wheel moves the highlight, and so scrolls, but does not wrap round.
static void turn_wheel(MxMenu *menu, int delta) {
    int step = delta > 0 ? -1 : 1, next = mxi_menu_next_selectable(menu, menu->selected + step, step);
    if ((next - menu->selected) * step > 0) menu->selected = next;
}

static MxMenuEventType respond(MxMenu *menu, const MxInputState *input, const MxiMenuLayout *layout, float elapsed) {
    MxNavigation navigation = mx_navigator_update(&menu->navigator, input, elapsed);
    Pointer pointer = read_pointer(menu, input);
    if (menu->selected < 0) return navigation.cancel ? MX_MENU_EVENT_TYPE_CANCELLED : MX_MENU_EVENT_TYPE_NONE;

    MxMenuItemType type = menu->items[menu->selected].type;
    if (type != MX_MENU_ITEM_TYPE_BINDING) menu->rebind_time_left = 0;
    if (mx_menu_is_rebinding(menu)) return await_binding(menu, input, elapsed);
    menu->is_dragging = menu->is_dragging && pointer.down && type == MX_MENU_ITEM_TYPE_SLIDER;
    if (menu->is_dragging) return drag_slider(menu, layout, pointer.position.x);
    if (navigation.cancel) return MX_MENU_EVENT_TYPE_CANCELLED;

    int under = pointer.moved || pointer.pressed ? item_under(menu, layout, pointer.position) : -1;
    if (under >= 0) menu->selected = under;
    if (under >= 0 && pointer.pressed) return click(menu, layout, pointer.position.x);
    if (input->mouse.wheel_delta != 0) turn_wheel(menu, input->mouse.wheel_delta);
    if (navigation.y != 0) menu->selected = mxi_menu_next_selectable(menu, menu->selected + navigation.y, navigation.y);
    if (navigation.accept) return activate(menu);
    return navigation.x != 0 ? adjust(&menu->items[menu->selected], navigation.x) : MX_MENU_EVENT_TYPE_NONE;
}

MxMenuEvent mx_menu_update(MxMenu *menu, const MxInputState *input, MxRect area, int scale, float elapsed) {
    if (!MX_NOT_NULL(menu) || !MX_NOT_NULL(input)) return (MxMenuEvent){.index = -1};
    menu->keyboard = input->keyboard;
    int before = menu->selected = mxi_menu_next_selectable(menu, menu->selected, 1); // it may have been disabled
    MxiMenuLayout layout = mxi_menu_layout(menu, area, scale);
    menu->first_visible = layout.first_visible;

    MxMenuEventType type = respond(menu, input, &layout, elapsed);
    if (type == MX_MENU_EVENT_TYPE_NONE && menu->selected != before) type = MX_MENU_EVENT_TYPE_SELECTED;
    return (MxMenuEvent){type, menu->selected >= 0 ? menu->items[menu->selected].id : 0, menu->selected};
}
