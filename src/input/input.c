#include "input/input.h"

#include "input/clipboard.h"
#include "input/event_text.h"
#include "input/gestures.h"
#include "input/live.h"
#include "input/state.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <math.h>
#include <string.h>

typedef struct Filter {
    MxInputFilter *function;
    void *user;
} Filter;

struct MxInput {
    MxInputState state; // what this Update sees
    MxInputState next;  // gathers events; its touches come from the tracker instead
    MxiHeldLabels held;
    MxiTouchTracker fingers;
    MxiGestures gestures;
    int gestures_read;
    bool mouse_visible;
    MxMouseCursor cursor;
    bool intercepts_close;
    MxiClipboard clipboard;
    MxiLiveInput live;
    void (*listener)(const MxInputEvent *event, void *user);
    void *listener_user;
    Filter filters[MX_INPUT_MAX_FILTERS];
    int filter_count;
    bool is_filtering;
    bool is_resimulating;
    bool has_stale_pointer; // the devices have not been told its visibility and shape
    MxRect text_field;
};

MxInput *mx_input_create(MxWindow *window) {
    MxInput *input = mx_alloc(1, sizeof *input);
    if (!input) return NULL;
    input->state.has_focus = input->next.has_focus = input->mouse_visible = true;
    if (!window || mx_window_is_headless(window)) return input;

    input->live.window = window;
    input->live.devices = mxi_devices_create(window);
    if (input->live.devices) return input;
    mx_free(input);
    return NULL;
}

void mx_input_destroy(MxInput *input) {
    if (!input) return;
    mxi_devices_destroy(input->live.devices);
    mx_free(input->clipboard.text);
    mx_free(input);
}

void mxi_input_set_listener(MxInput *input, void (*listener)(const MxInputEvent *event, void *user), void *user) {
    input->listener = listener;
    input->listener_user = user;
}

void mxi_input_mute_devices(MxInput *input) {
    input->live.is_muted = true;
}

// NULL unless the user's own devices are in use.
static MxiDevices *devices_of(const MxInput *input) {
    return input->live.is_muted || input->is_resimulating ? NULL : input->live.devices;
}

bool mx_input_poll(MxInput *input, int back_buffer_width, int back_buffer_height) {
    if (!MX_NOT_NULL(input)) return false;
    input->live.back_buffer_width = back_buffer_width;
    input->live.back_buffer_height = back_buffer_height;
    if (!input->live.devices || mxi_live_poll(&input->live, input)) return true;
    // The window of a replay must still close.
    return input->intercepts_close && devices_of(input) &&
           mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_CLOSE});
}

void mx_input_intercept_close(MxInput *input, bool intercept) {
    if (MX_NOT_NULL(input)) input->intercepts_close = intercept;
}

MxiClipboard *mxi_input_clipboard(MxInput *input) {
    input->clipboard.devices = devices_of(input);
    input->clipboard.is_resimulating = input->is_resimulating;
    return &input->clipboard;
}

// Another window will hear of it when these come up.
static void release_everything(MxInput *input) {
    for (int key = 0; key < MX_KEY_LIMIT; key++)
        mxi_keyboard_set_key(&input->next.keyboard, &input->held, (MxKey)key, false);
    for (int button = 0; button < MX_MOUSE_BUTTON_COUNT; button++)
        mxi_set_down(&input->next.mouse.buttons[button], false);
    mxi_touch_cancel_all(&input->fingers);
    mxi_text_input_drop_composition(&input->next.text);
}

// Each path ends with a zero, and an empty one ends the list.
static void add_dropped_file(char files[MX_DROPPED_FILES_CAPACITY], const char *path) {
    size_t used = 0, size = strlen(path) + 1;
    while (files[used]) used += strlen(files + used) + 1;
    if (used + size >= MX_DROPPED_FILES_CAPACITY) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: left out, since too many files were dropped at once", path);
        return;
    }
    memcpy(files + used, path, size);
    files[used + size] = '\0';
}

const char *mx_input_dropped_file(const MxInputState *state, int index) {
    if (!MX_NOT_NULL(state)) return NULL;
    const char *path = state->dropped_files;
    for (; index > 0 && path[0]; index--) path += strlen(path) + 1;
    return index == 0 && path[0] ? path : NULL;
}

static void apply(MxInput *input, const MxInputEvent *event) {
    MxInputState *next = &input->next;
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_NONE:
    case MX_INPUT_EVENT_TYPE_TOUCH_SCREEN: break;
    case MX_INPUT_EVENT_TYPE_KEY: mxi_keyboard_set_key(&next->keyboard, &input->held, event->key, event->down); break;
    case MX_INPUT_EVENT_TYPE_KEY_REPEAT: mxi_keyboard_repeat_key(&next->keyboard, &input->held, event->key); break;
    case MX_INPUT_EVENT_TYPE_KEY_LAYOUT:
        next->keyboard.layout[event->layout.physical_key] = (uint8_t)event->layout.label;
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_MOVE:
    case MX_INPUT_EVENT_TYPE_MOUSE_POSITION:
    case MX_INPUT_EVENT_TYPE_MOUSE_BUTTON:
    case MX_INPUT_EVENT_TYPE_MOUSE_WHEEL: mxi_mouse_apply(&next->mouse, event); break;
    case MX_INPUT_EVENT_TYPE_PAD_CONNECT:
    case MX_INPUT_EVENT_TYPE_PAD_DISCONNECT:
    case MX_INPUT_EVENT_TYPE_PAD_BUTTON:
    case MX_INPUT_EVENT_TYPE_PAD_AXIS: mxi_game_pad_apply(&next->pads[event->index], event); break;
    case MX_INPUT_EVENT_TYPE_TOUCH_DOWN:
    case MX_INPUT_EVENT_TYPE_TOUCH_MOVE:
    case MX_INPUT_EVENT_TYPE_TOUCH_UP:
    case MX_INPUT_EVENT_TYPE_TOUCH_CANCEL: mxi_touch_apply(&input->fingers, event); break;
    case MX_INPUT_EVENT_TYPE_TEXT:
    case MX_INPUT_EVENT_TYPE_COMPOSITION: mxi_text_input_apply(&next->text, event); break;
    case MX_INPUT_EVENT_TYPE_DROP_FILE: add_dropped_file(next->dropped_files, event->text.string); break;
    case MX_INPUT_EVENT_TYPE_CLOSE: next->was_close_requested = true; break;
    case MX_INPUT_EVENT_TYPE_FOCUS:
        next->has_focus = event->down;
        if (!event->down) release_everything(input);
        break;
    }
}

bool mx_input_add_filter(MxInput *input, MxInputFilter *filter, void *user) {
    if (!MX_NOT_NULL(input) || !MX_NOT_NULL(filter)) return false;
    if (input->filter_count == MX_INPUT_MAX_FILTERS)
        return mx_error_misuse("an input has at most %d filters", MX_INPUT_MAX_FILTERS);
    input->filters[input->filter_count++] = (Filter){filter, user};
    return true;
}

void mx_input_remove_filter(MxInput *input, MxInputFilter *filter, void *user) {
    if (!MX_NOT_NULL(input)) return;
    int kept = 0;
    for (int i = 0; i < input->filter_count; i++) {
        if (input->filters[i].function != filter || input->filters[i].user != user)
            input->filters[kept++] = input->filters[i];
    }
    input->filter_count = kept;
}

// This comes before the filters, which take fingers away from the game and press keys for them.
static void note_device(MxTouchPanelState *touch, const MxInputEvent *event) {
    bool is_press =
        event->down && (event->type == MX_INPUT_EVENT_TYPE_KEY || event->type == MX_INPUT_EVENT_TYPE_PAD_BUTTON);
    if (is_press) touch->is_in_use = false;
    if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_DOWN) touch->is_in_use = true;
    if (event->type == MX_INPUT_EVENT_TYPE_TOUCH_SCREEN) touch->is_in_use = event->down;
}

// Records an event and offers it to the filters. False if one of them keeps it from the game.
static bool admit(MxInput *input, const MxInputEvent *event) {
    if (input->listener) input->listener(event, input->listener_user);
    note_device(&input->next.touch, event);
    bool passes = true;
    input->is_filtering = true;
    for (int i = input->filter_count - 1; passes && i >= 0; i--)
        passes = input->filters[i].function(input, event, input->filters[i].user);
    input->is_filtering = false;
    return passes;
}

static bool deliver(MxInput *input, const MxInputEvent *event) {
    if (!input->is_filtering && !admit(input, event)) return false;
    apply(input, event);
    return true;
}

bool mxi_input_offer(MxInput *input, MxInputEvent event) {
    return mxi_event_check(&event) && deliver(input, &event);
}

bool mx_input_push(MxInput *input, MxInputEvent event) {
    if (!MX_NOT_NULL(input) || !mxi_event_check(&event)) return false;
    if (!input->is_resimulating) deliver(input, &event);
    return true;
}

bool mx_input_push_line(MxInput *input, const char *line) {
    if (!MX_NOT_NULL(input) || !MX_NOT_NULL(line)) return false;
    MxInputEvent event;
    char string[MX_TEXT_INPUT_CAPACITY];
    return mxi_event_parse(mx_text(line), &event, string) && mx_input_push(input, event);
}

void mx_input_update(MxInput *input, float elapsed) {
    if (!MX_NOT_NULL(input)) return;
    MxInputState *next = &input->next;
    input->state = *next;
    mxi_touch_update(&input->fingers, &input->state.touch);
    mxi_gestures_update(&input->gestures, &input->fingers, elapsed, &input->state.touch);
    input->gestures_read = 0;

    mxi_keyboard_settle(&next->keyboard);
    mxi_mouse_settle(&next->mouse);
    for (int i = 0; i < MX_GAME_PAD_COUNT; i++) mxi_game_pad_settle(&next->pads[i]);
    next->text.text[0] = next->dropped_files[0] = '\0';
    next->was_close_requested = false;
    input->clipboard.is_stale = true;
}

const MxInputState *mx_input_state(const MxInput *input) {
    if (!MX_NOT_NULL(input)) return NULL;
    return &input->state;
}

void mx_mouse_set_position(MxInput *input, MxVec2 position) {
    if (!MX_NOT_NULL(input)) return;
    if (!mxi_event_check(&(MxInputEvent){.type = MX_INPUT_EVENT_TYPE_MOUSE_POSITION, .vector = position})) {
        mx_error_misuse("mx_mouse_set_position: %s", mx_error());
        return;
    }
    input->state.mouse.position = position;
    if (input->is_resimulating) return;
    input->next.mouse.position = position;
    // A window in the background must not pull the pointer away from the user.
    if (devices_of(input) && input->next.has_focus) mxi_live_warp(&input->live, position);
}

static void capture_mouse(MxInput *input) {
    bool relative = input->state.mouse.is_relative;
    if (input->is_resimulating || relative == input->next.mouse.is_relative) return;
    input->next.mouse.is_relative = input->live.is_relative = input->live.is_settling = relative;
    if (devices_of(input)) mxi_devices_set_mouse_relative(input->live.devices, relative && !input->live.is_paused);
}

void mx_mouse_set_relative(MxInput *input, bool relative) {
    if (!MX_NOT_NULL(input)) return;
    if (relative == input->state.mouse.is_relative) return;
    input->state.mouse.is_relative = relative;
    input->state.mouse.movement = (MxVec2){0, 0};
    capture_mouse(input);
}

bool mx_mouse_is_visible(const MxInput *input) {
    if (!MX_NOT_NULL(input)) return false;
    return input->mouse_visible;
}

void mx_mouse_set_visible(MxInput *input, bool visible) {
    if (!MX_NOT_NULL(input)) return;
    input->mouse_visible = visible;
    input->has_stale_pointer |= input->is_resimulating;
    if (devices_of(input)) mxi_devices_set_mouse_visible(visible);
}

MxMouseCursor mx_mouse_cursor(const MxInput *input) {
    return MX_NOT_NULL(input) ? input->cursor : MX_MOUSE_CURSOR_ARROW;
}

void mx_mouse_set_cursor(MxInput *input, MxMouseCursor cursor) {
    if (!MX_NOT_NULL(input) || cursor == input->cursor) return;
    if ((unsigned)cursor > MX_MOUSE_CURSOR_NO) {
        mx_error_misuse("%d is not a mouse cursor", (int)cursor);
        return;
    }
    input->cursor = cursor;
    input->has_stale_pointer |= input->is_resimulating;
    if (devices_of(input)) mxi_devices_set_cursor(input->live.devices, (int)cursor);
}

const char *mx_game_pad_name(MxInput *input, MxPlayerIndex player) {
    if (!MX_NOT_NULL(input)) return NULL;
    bool is_live = (unsigned)player < MX_GAME_PAD_COUNT && input->live.devices && !input->live.is_muted;
    return is_live ? mxi_devices_pad_name(input->live.devices, (int)player) : "";
}

bool mx_game_pad_set_vibration(MxInput *input, MxPlayerIndex player, float left_motor, float right_motor) {
    if (!MX_NOT_NULL(input)) return false;
    if ((unsigned)player >= MX_GAME_PAD_COUNT || !input->state.pads[player].capabilities.has_vibration)
        return mx_error_set("slot %d has no game pad that can vibrate", (int)player);
    // The answer depends on the snapshot alone, so that it is the same in a replay.
    if (devices_of(input))
        mxi_devices_rumble(input->live.devices, (int)player, fminf(fmaxf(left_motor, 0), 1),
                           fminf(fmaxf(right_motor, 0), 1));
    return true;
}

uint32_t mx_touch_panel_enabled_gestures(const MxInput *input) {
    if (!MX_NOT_NULL(input)) return 0;
    return input->gestures.enabled;
}

void mx_touch_panel_set_enabled_gestures(MxInput *input, uint32_t gestures) {
    if (!MX_NOT_NULL(input)) return;
    input->gestures.enabled = gestures;
}

bool mx_touch_panel_read_gesture(MxInput *input, MxGestureSample *gesture) {
    if (!MX_NOT_NULL(input)) return false;
    if (input->gestures_read == input->state.touch.gesture_count) return false;
    *gesture = input->state.touch.gestures[input->gestures_read++];
    return true;
}

void mx_text_input_start(MxInput *input, MxRect field) {
    if (!MX_NOT_NULL(input)) return;
    input->state.text.is_active = true;
    input->text_field = field;
    if (!input->is_resimulating) input->next.text.is_active = true;
    if (!devices_of(input)) return;
    MxVec2 from = mxi_live_to_window(&input->live, (MxVec2){(float)field.x, (float)field.y});
    MxVec2 to = mxi_live_to_window(&input->live,
                                   (MxVec2){(float)field.x + (float)field.width, (float)field.y + (float)field.height});
    mxi_devices_start_text(input->live.devices,
                           (MxRect){(int)from.x, (int)from.y, (int)(to.x - from.x), (int)(to.y - from.y)});
}

void mx_text_input_stop(MxInput *input) {
    if (!MX_NOT_NULL(input)) return;
    input->state.text.is_active = false;
    mxi_text_input_drop_composition(&input->state.text);
    if (input->is_resimulating) return;
    input->next.text.is_active = false;
    mxi_text_input_drop_composition(&input->next.text);
    if (devices_of(input)) mxi_devices_stop_text(input->live.devices);
}

void mxi_input_apply_modes(MxInput *input) {
    if (input->is_resimulating) return;
    capture_mouse(input);
    if (input->state.text.is_active && !input->next.text.is_active) mx_text_input_start(input, input->text_field);
    if (!input->state.text.is_active && input->next.text.is_active) mx_text_input_stop(input);
    if (input->has_stale_pointer && devices_of(input)) {
        mxi_devices_set_mouse_visible(input->mouse_visible);
        mxi_devices_set_cursor(input->live.devices, (int)input->cursor);
    }
    input->has_stale_pointer = false;
}

void mxi_input_set_resimulating(MxInput *input, bool resimulating) {
    input->is_resimulating = resimulating;
}

MxInputState *mxi_input_begin_repeat(MxInput *input) {
    input->gestures_read = 0;
    return &input->state;
}

void mxi_input_set_paused(MxInput *input, bool paused) {
    input->live.is_paused = paused;
    input->live.is_settling = input->live.is_relative;
    if (devices_of(input) && input->live.is_relative) mxi_devices_set_mouse_relative(input->live.devices, !paused);
}

void mxi_input_set_key_taker(MxInput *input, bool (*take)(const MxInputEvent *event, void *user), void *user) {
    input->live.take_key = take;
    input->live.take_key_user = user;
}

void mxi_input_unmute_devices(MxInput *input) {
    input->live.is_muted = false;
    mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_FOCUS, .down = false});
    mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_FOCUS, .down = true});
    for (int i = 0; i < MX_GAME_PAD_COUNT; i++)
        if (input->next.pads[i].is_connected)
            mx_input_push(input, (MxInputEvent){.type = MX_INPUT_EVENT_TYPE_PAD_DISCONNECT, .index = i});
    if (devices_of(input)) mxi_devices_set_mouse_relative(input->live.devices, input->live.is_relative);
    if (input->next.text.is_active) mx_text_input_start(input, input->text_field);
    input->live.is_settling = input->live.is_relative;
    input->has_stale_pointer = true;
    mxi_input_apply_modes(input);
}

bool mxi_input_snapshot(MxInput *input, MxSnapshot *snapshot) {
    bool was_visible = input->mouse_visible;
    MxMouseCursor cursor = input->cursor;
    MX_SNAPSHOT_FIELD(snapshot, input->state);
    MX_SNAPSHOT_FIELD(snapshot, input->gestures_read);
    MX_SNAPSHOT_FIELD(snapshot, input->gestures.enabled);
    MX_SNAPSHOT_FIELD(snapshot, input->mouse_visible);
    MX_SNAPSHOT_FIELD(snapshot, input->cursor);
    bool ok = MX_SNAPSHOT_FIELD(snapshot, input->text_field);
    input->has_stale_pointer |= was_visible != input->mouse_visible || cursor != input->cursor;
    return ok;
}
