// The browser's keyboard, pointers and pads. input.js keeps the queue of their events.
#include "platform/devices.h"

#include "platform/web/script.h"

#include <manx/core/memory.h>

enum {
    TEXT_CAPACITY = 256,
    STANDARD_PAD = 1
};

// The numbers of an event, in the order in which manx.input.take writes them.
typedef struct Numbers {
    float type, slot, code, down, repeat, x, y, dx, dy, cursor;
} Numbers;

struct MxiDevices {
    char text[TEXT_CAPACITY];
    char pad_name[TEXT_CAPACITY];
    bool is_draining;
};

EM_JS_DEPS(mxi_devices, "$stringToUTF8,$UTF8ToString,$lengthBytesUTF8");

EM_JS(void, mxi_js_open_input, (void), { manx.input.open(); });
EM_JS(void, mxi_js_close_input, (void), { manx.input.close(); });
EM_JS(void, mxi_js_poll_pads, (void), { manx.pads.poll(); });
EM_JS(bool, mxi_js_take_event, (Numbers * numbers, char *text, int capacity),
      { return manx.input.take(numbers, text, capacity); });
EM_JS(uint32_t, mxi_js_key_character, (int usage), { return manx.keyboard.characters.get(usage) || 0; });
EM_JS(void, mxi_js_warp, (float x, float y), { manx.pointer.warp(x, y); });
EM_JS(void, mxi_js_set_relative, (bool on), { manx.pointer.setRelative(on); });
EM_JS(void, mxi_js_set_pointer_visible, (bool on), { manx.pointer.setVisible(on); });
EM_JS(void, mxi_js_set_cursor, (int shape), { manx.pointer.setCursor(shape); });
EM_JS(size_t, mxi_js_clipboard_size, (void), { return lengthBytesUTF8(manx.keyboard.clipboard) + 1; });
EM_JS(void, mxi_js_clipboard, (char *text, size_t size), { stringToUTF8(manx.keyboard.clipboard, text, size); });
EM_JS(void, mxi_js_copy, (const char *text), { manx.keyboard.copy(UTF8ToString(text)); });
EM_JS(void, mxi_js_pad_name, (int slot, char *name, int size), { stringToUTF8(manx.pads.name(slot), name, size); });
EM_JS(void, mxi_js_start_text, (int x, int y, int height), { manx.keyboard.startText(x, y, height); });
EM_JS(void, mxi_js_stop_text, (void), { manx.keyboard.stopText(); });
EM_JS(void, mxi_js_rumble, (int slot, float low, float high), { manx.pads.rumble(slot, low, high); });

MxiDevices *mxi_devices_create(MxWindow *window) {
    (void)window;
    MxiDevices *devices = mx_alloc(1, sizeof *devices);
    if (devices) mxi_js_open_input();
    return devices;
}

void mxi_devices_destroy(MxiDevices *devices) {
    if (devices) mxi_js_close_input();
    mx_free(devices);
}

// A browser gives every pad that it knows the one standard layout.
static MxiPadInfo standard_pad(bool has_rumble) {
    MxiPadInfo pad = {.kind = STANDARD_PAD, .has_rumble = has_rumble};
    for (int i = 0; i < MXI_PAD_BUTTONS; i++) pad.has_button[i] = true;
    for (int i = 0; i < MXI_PAD_AXES; i++) pad.has_axis[i] = true;
    return pad;
}

bool mxi_devices_poll(MxiDevices *devices, MxiDeviceEvent *event) {
    if (!devices->is_draining) mxi_js_poll_pads();
    Numbers from;
    devices->is_draining = mxi_js_take_event(&from, devices->text, sizeof devices->text);
    if (!devices->is_draining) return false;
    *event = (MxiDeviceEvent){
        .type = (MxiDeviceEventType)from.type,
        .slot = (int)from.slot,
        .code = (int)from.code,
        .down = from.down != 0,
        .repeat = from.repeat != 0,
        .x = from.x,
        .y = from.y,
        .dx = from.dx,
        .dy = from.dy,
        .text = devices->text,
        .cursor = (int)from.cursor,
    };
    if (event->type == MXI_DEVICE_EVENT_PAD_ADDED) event->pad = standard_pad(event->code != 0);
    return true;
}

MxiKeyMeaning mxi_devices_key_meaning(int usage) {
    return (MxiKeyMeaning){.character = mxi_js_key_character(usage), .usage = usage};
}

MxVec2 mxi_devices_warp_mouse(MxiDevices *devices, MxVec2 position) {
    (void)devices;
    mxi_js_warp(position.x, position.y);
    return position;
}

void mxi_devices_set_mouse_relative(MxiDevices *devices, bool relative) {
    (void)devices;
    mxi_js_set_relative(relative);
}

void mxi_devices_set_mouse_visible(bool visible) {
    mxi_js_set_pointer_visible(visible);
}

void mxi_devices_set_cursor(MxiDevices *devices, int shape) {
    (void)devices;
    mxi_js_set_cursor(shape);
}

char *mxi_devices_clipboard_text(void) {
    size_t size = mxi_js_clipboard_size();
    char *text = mx_alloc(size, 1);
    if (text) mxi_js_clipboard(text, size);
    return text;
}

void mxi_devices_set_clipboard_text(const char *text) {
    mxi_js_copy(text);
}

const char *mxi_devices_pad_name(MxiDevices *devices, int slot) {
    mxi_js_pad_name(slot, devices->pad_name, sizeof devices->pad_name);
    return devices->pad_name;
}

void mxi_devices_start_text(MxiDevices *devices, MxRect field) {
    (void)devices;
    mxi_js_start_text(field.x, field.y, field.height);
}

void mxi_devices_stop_text(MxiDevices *devices) {
    (void)devices;
    mxi_js_stop_text();
}

void mxi_devices_rumble(MxiDevices *devices, int slot, float low_frequency, float high_frequency) {
    (void)devices;
    mxi_js_rumble(slot, low_frequency, high_frequency);
}
