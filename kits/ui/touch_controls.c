// Turns fingers into the key, mouse and pad events that the on-screen controls stand for.
#include "touch_controls.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/game/rewind.h>
#include <manx/math/math_helper.h>

#include <limits.h>

// A thumb lands inexactly, so a control takes fingers from beyond its edge.
static const float BUTTON_REACH = 1.25f, STICK_REACH = 1.8f;
// How far a stick leans before it presses a key. This is the sine of 22.5 degrees, which gives eight equal sectors.
static const float KEY_THRESHOLD = 0.383f;
// The mouse movement that a swipe across the screen's shorter side makes, so that its resolution does not matter.
static const float SWIPE_PIXELS = 900;

static const struct {
    MxButton button;
    MxGamePadAxis axis;
    float sign;
} ANALOGUE[] = {
    {MX_BUTTON_LEFT_THUMBSTICK_UP, MX_GAME_PAD_AXIS_LEFT_Y, 1},
    {MX_BUTTON_LEFT_THUMBSTICK_DOWN, MX_GAME_PAD_AXIS_LEFT_Y, -1},
    {MX_BUTTON_LEFT_THUMBSTICK_LEFT, MX_GAME_PAD_AXIS_LEFT_X, -1},
    {MX_BUTTON_LEFT_THUMBSTICK_RIGHT, MX_GAME_PAD_AXIS_LEFT_X, 1},
    {MX_BUTTON_RIGHT_THUMBSTICK_UP, MX_GAME_PAD_AXIS_RIGHT_Y, 1},
    {MX_BUTTON_RIGHT_THUMBSTICK_DOWN, MX_GAME_PAD_AXIS_RIGHT_Y, -1},
    {MX_BUTTON_RIGHT_THUMBSTICK_LEFT, MX_GAME_PAD_AXIS_RIGHT_X, -1},
    {MX_BUTTON_RIGHT_THUMBSTICK_RIGHT, MX_GAME_PAD_AXIS_RIGHT_X, 1},
    {MX_BUTTON_LEFT_TRIGGER, MX_GAME_PAD_AXIS_LEFT_TRIGGER, 1},
    {MX_BUTTON_RIGHT_TRIGGER, MX_GAME_PAD_AXIS_RIGHT_TRIGGER, 1},
};

static bool can_be_held(MxBinding binding) {
    return binding.type == MX_BINDING_TYPE_KEY || binding.type == MX_BINDING_TYPE_MOUSE_BUTTON ||
           binding.type == MX_BINDING_TYPE_PAD;
}

// An action's pad binding is preferred, since it may be analogue.
static MxBinding find_binding(const MxTouchControls *controls, const char *name) {
    MxBinding binding = {0};
    if (!controls->actions) {
        mx_binding_parse(mx_text(name), &binding);
    } else if (mx_action_map_has_action(controls->actions, name)) {
        binding = mx_action_map_primary_binding(controls->actions, name, true);
        for (int i = 0; i < MX_ACTION_MAX_BINDINGS && !can_be_held(binding); i++)
            binding = mx_action_map_binding(controls->actions, name, i);
    }
    return binding;
}

static MxInputEvent pad_event(const MxTouchControls *controls, MxButton button, float amount) {
    MxInputEvent event = {.type = MX_INPUT_EVENT_TYPE_PAD_BUTTON, .button = button, .down = amount > KEY_THRESHOLD};
    if (controls->actions) event.index = (int)mx_action_map_player(controls->actions);
    for (int i = 0; i < MX_COUNT_OF(ANALOGUE); i++) {
        if (ANALOGUE[i].button != button) continue;
        event.type = MX_INPUT_EVENT_TYPE_PAD_AXIS;
        event.axis = (MxAxisEvent){ANALOGUE[i].axis, ANALOGUE[i].sign * amount};
    }
    return event;
}

static void push(const MxTouchControls *controls, MxiTouchPress *press, float amount) {
    if (!press->name || amount == press->amount) return;
    if (press->amount == 0) press->binding = find_binding(controls, press->name);
    press->amount = amount;
    if (!can_be_held(press->binding)) return;
    MxInputEvent event = {.down = amount > KEY_THRESHOLD};
    if (press->binding.type == MX_BINDING_TYPE_KEY) {
        event.type = MX_INPUT_EVENT_TYPE_KEY;
        event.key = (MxKey)press->binding.code;
    } else if (press->binding.type == MX_BINDING_TYPE_MOUSE_BUTTON) {
        event.type = MX_INPUT_EVENT_TYPE_MOUSE_BUTTON;
        event.mouse_button = (MxMouseButton)press->binding.code;
    } else {
        event = pad_event(controls, (MxButton)press->binding.code, amount);
    }
    mx_input_push(mx_game_input(controls->game), event);
}

static void lean_stick(MxTouchControls *controls, MxVec2 lean) {
    controls->lean = mx_vec2_length(lean) > 1 ? mx_vec2_normalize(lean) : lean;
    const float amounts[] = {-controls->lean.y, controls->lean.y, -controls->lean.x, controls->lean.x};
    // Opposite directions may share an axis, so the one that lets go must come first.
    for (int i = 0; i < MXI_TOUCH_DIRECTIONS; i++)
        if (amounts[i] <= 0) push(controls, &controls->directions[i], 0);
    for (int i = 0; i < MXI_TOUCH_DIRECTIONS; i++)
        if (amounts[i] > 0) push(controls, &controls->directions[i], mx_min(amounts[i], 1));
}

static bool is_looking(const MxTouchControls *controls) {
    return mx_game_mouse(controls->game)->is_relative;
}

static void move_finger(MxTouchControls *controls, MxiTouchFinger *finger, MxVec2 position) {
    MxVec2 moved = mx_vec2_subtract(position, finger->position);
    finger->position = position;
    const MxiTouchWidget *stick = &controls->widgets[MXI_TOUCH_STICK];
    if (finger->widget == stick) {
        lean_stick(controls, mx_vec2_scale(mx_vec2_subtract(position, stick->center), 1 / stick->radius));
    } else if (is_looking(controls)) {
        moved = mx_vec2_scale(moved, SWIPE_PIXELS / mxi_touch_controls_unit(controls));
        mx_input_push(mx_game_input(controls->game),
                      (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_MOUSE_MOVE, .vector = moved});
    }
}

static void lift_finger(MxTouchControls *controls, MxiTouchFinger *finger) {
    MxiTouchWidget *widget = finger->widget;
    *finger = (MxiTouchFinger){0};
    if (!widget) return;
    widget->is_held = false;
    if (widget == &controls->widgets[MXI_TOUCH_STICK]) lean_stick(controls, MX_VEC2_ZERO);
    push(controls, &widget->press, 0);
}

static void lift_fingers(MxTouchControls *controls) {
    for (int i = 0; i < MX_TOUCH_MAX_COUNT; i++) lift_finger(controls, &controls->fingers[i]);
}

static MxiTouchWidget *find_widget(MxTouchControls *controls, MxVec2 position) {
    MxiTouchWidget *nearest = NULL;
    float least = 1;
    for (int i = 0; i < MXI_TOUCH_WIDGETS; i++) {
        MxiTouchWidget *widget = &controls->widgets[i];
        if (widget->radius == 0 || widget->is_held) continue;
        float reach = widget->radius * (i == MXI_TOUCH_STICK ? STICK_REACH : BUTTON_REACH);
        float distance = mx_vec2_distance(position, widget->center) / reach;
        if (distance >= least) continue;
        least = distance;
        nearest = widget;
    }
    return nearest;
}

// False if the finger is the game's.
static bool land_finger(MxTouchControls *controls, int index, MxVec2 position) {
    // The touch that reveals the controls cannot have been aimed at one.
    MxiTouchWidget *widget = controls->is_in_use ? find_widget(controls, position) : NULL;
    controls->is_in_use = true;
    if (!controls->is_enabled || (!widget && !is_looking(controls))) return false;
    for (int i = 0; i < MX_TOUCH_MAX_COUNT; i++) {
        MxiTouchFinger *finger = &controls->fingers[i];
        if (finger->is_down) continue;
        *finger = (MxiTouchFinger){true, index, widget, position};
        if (widget) widget->is_held = true;
        if (widget) push(controls, &widget->press, 1);
        move_finger(controls, finger, position);
        return true;
    }
    return false;
}

static MxiTouchFinger *find_finger(MxTouchControls *controls, int index) {
    for (int i = 0; i < MX_TOUCH_MAX_COUNT; i++)
        if (controls->fingers[i].is_down && controls->fingers[i].index == index) return &controls->fingers[i];
    return NULL;
}

static bool filter(MxInput *input, const MxInputEvent *event, void *user) {
    (void)input;
    MxTouchControls *controls = user;
    MxiTouchFinger *finger = find_finger(controls, event->index);
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_TOUCH_DOWN:
        if (finger) lift_finger(controls, finger);
        return !land_finger(controls, event->index, event->vector);
    case MX_INPUT_EVENT_TYPE_TOUCH_MOVE:
        if (finger) move_finger(controls, finger, event->vector);
        return !finger;
    case MX_INPUT_EVENT_TYPE_TOUCH_UP:
    case MX_INPUT_EVENT_TYPE_TOUCH_CANCEL:
        if (finger) lift_finger(controls, finger);
        return !finger;
    case MX_INPUT_EVENT_TYPE_KEY:
    case MX_INPUT_EVENT_TYPE_PAD_BUTTON:
        if (event->down) controls->is_in_use = false;
        if (event->down) lift_fingers(controls);
        return true;
    case MX_INPUT_EVENT_TYPE_FOCUS:
        if (!event->down) lift_fingers(controls);
        return true;
    default: return true;
    }
}

// Laying out here, and not when drawing, makes a replay without drawing see the same controls.
static void update(MxGame *game, MxGameTime time, void *user) {
    (void)time;
    MxTouchControls *controls = user;
    bool screen_is_in_use = mx_game_touch_panel(game)->is_in_use;
    if (screen_is_in_use && !controls->screen_was_in_use) controls->is_in_use = true;
    controls->screen_was_in_use = screen_is_in_use;
    mxi_touch_controls_lay_out(controls);
}

static void unload(MxGame *game, void *user) {
    MxTouchControls *controls = user;
    mx_input_remove_filter(mx_game_input(game), filter, controls);
    mx_sprite_batch_destroy(controls->batch);
    mx_free(controls);
}

static bool name_press(const MxTouchControls *controls, MxiTouchPress *press, const char *name) {
    press->name = name;
    if (!name || can_be_held(find_binding(controls, name))) return true;
    if (controls->actions && mx_action_map_has_action(controls->actions, name)) return true; // it may be bound later
    return mx_error_misuse("an on-screen control cannot press \"%s\": it is not %s", name,
                           controls->actions ? "an action of the map" : "a key, mouse button or pad button");
}

static bool name_buttons(MxTouchControls *controls, int first, const MxTouchButton *buttons, int limit) {
    for (int i = 0; i < limit && buttons[i].presses; i++) {
        controls->widgets[first + i].label = buttons[i].label;
        if (!name_press(controls, &controls->widgets[first + i].press, buttons[i].presses)) return false;
    }
    return true;
}

static bool describe(MxTouchControls *controls, const MxTouchControlsDesc *desc) {
    const char *const directions[] = {desc->up, desc->down, desc->left, desc->right};
    for (int i = 0; i < MXI_TOUCH_DIRECTIONS; i++)
        if (!name_press(controls, &controls->directions[i], directions[i])) return false;
    return name_buttons(controls, MXI_TOUCH_FIRST_BUTTON, desc->buttons, MX_TOUCH_CONTROLS_MAX_BUTTONS) &&
           name_buttons(controls, MXI_TOUCH_FIRST_SHORTCUT, desc->shortcuts, MX_TOUCH_CONTROLS_MAX_SHORTCUTS);
}

MxTouchControls *mx_touch_controls_create(MxGame *game, const MxTouchControlsDesc *desc) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(desc)) return NULL;
    MxTouchControls *controls = mx_alloc(1, sizeof *controls);
    if (!controls) return NULL;
    *controls = (MxTouchControls){.game = game, .actions = desc->actions, .is_enabled = !desc->disabled};
    if (describe(controls, desc)) controls->batch = mx_sprite_batch_create(mx_game_device(game));
    if (controls->batch && mx_input_add_filter(mx_game_input(game), filter, controls)) {
        controls->component = mx_game_component_create(game, &(MxGameComponentDesc){
                                                                 .user = controls,
                                                                 .update = update,
                                                                 .draw = mxi_touch_controls_draw,
                                                                 .unload_content = unload,
                                                                 .draw_order = INT_MAX,
                                                             });
    }
    if (!controls->component) {
        unload(game, controls);
        return NULL;
    }
    mxi_touch_controls_lay_out(controls);
    return controls;
}

void mx_touch_controls_destroy(MxTouchControls *controls) {
    if (!controls) return;
    lift_fingers(controls);
    mx_game_component_destroy(controls->component);
}

void mx_touch_controls_set_enabled(MxTouchControls *controls, bool enabled) {
    if (!MX_NOT_NULL(controls)) return;
    // The fingers are those on the screen now, which an Update from the past has no say over.
    if (controls->is_enabled && !enabled && !mx_game_is_resimulating(controls->game)) lift_fingers(controls);
    controls->is_enabled = enabled;
}

bool mx_touch_controls_is_visible(const MxTouchControls *controls) {
    return MX_NOT_NULL(controls) && controls->is_enabled && controls->is_in_use;
}
