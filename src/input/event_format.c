#include "input/event_text.h"

#include <manx/core/memory.h>
#include <manx/input/input.h>

#include <stdio.h>

#define PRINT(line, ...) ((void)snprintf(line, MXI_EVENT_LINE_CAPACITY, __VA_ARGS__))

static const char *up_or_down(const MxInputEvent *event) {
    return event->down ? "down" : "up";
}

static void format_vector(const MxInputEvent *event, char *line) {
    MxNumberString x = mx_format_float(event->vector.x);
    MxNumberString y = mx_format_float(event->vector.y);
    if (event->type == MX_INPUT_EVENT_TYPE_MOUSE_MOVE || event->type == MX_INPUT_EVENT_TYPE_MOUSE_POSITION)
        PRINT(line, "mouse %s %s %s", event->type == MX_INPUT_EVENT_TYPE_MOUSE_MOVE ? "move" : "position", x.string,
              y.string);
    else
        PRINT(line, "touch %d %s %s %s", event->index, event->type == MX_INPUT_EVENT_TYPE_TOUCH_DOWN ? "down" : "move",
              x.string, y.string);
}

static void format_text(const MxInputEvent *event, char *line) {
    char escaped[2 * MX_TEXT_INPUT_CAPACITY];
    char *end = escaped;
    for (const char *next = event->text.string; *next; next++) {
        if (*next == '"' || *next == '\\') *end++ = '\\';
        *end++ = *next;
    }
    *end = '\0';
    if (event->type == MX_INPUT_EVENT_TYPE_TEXT)
        PRINT(line, "text \"%s\"", escaped);
    else if (event->type == MX_INPUT_EVENT_TYPE_DROP_FILE)
        PRINT(line, "drop \"%s\"", escaped);
    else
        PRINT(line, "compose \"%s\" %d %d", escaped, event->text.cursor, event->text.selection);
}

static void format_connect(int index, MxGamePadCapabilities capabilities, char *line) {
    if (capabilities.buttons == 0)
        PRINT(line, "pad %d connect", index);
    else
        PRINT(line, "pad %d connect %d %d%s", index, (int)capabilities.type, (int)capabilities.buttons,
              capabilities.has_vibration ? " vibration" : "");
}

void mxi_event_format(const MxInputEvent *event, char line[MXI_EVENT_LINE_CAPACITY]) {
    switch (event->type) {
    case MX_INPUT_EVENT_TYPE_NONE: line[0] = '\0'; break;
    case MX_INPUT_EVENT_TYPE_KEY: PRINT(line, "key %s %s", mx_key_name(event->key), up_or_down(event)); break;
    case MX_INPUT_EVENT_TYPE_KEY_REPEAT: PRINT(line, "key %s repeat", mx_key_name(event->key)); break;
    case MX_INPUT_EVENT_TYPE_KEY_LAYOUT:
        PRINT(line, "layout %s %s", mx_key_name(event->layout.physical_key), mx_key_name(event->layout.label));
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_MOVE:
    case MX_INPUT_EVENT_TYPE_MOUSE_POSITION:
    case MX_INPUT_EVENT_TYPE_TOUCH_DOWN:
    case MX_INPUT_EVENT_TYPE_TOUCH_MOVE: format_vector(event, line); break;
    case MX_INPUT_EVENT_TYPE_MOUSE_BUTTON:
        PRINT(line, "mouse %s %s", mx_mouse_button_name(event->mouse_button), up_or_down(event));
        break;
    case MX_INPUT_EVENT_TYPE_MOUSE_WHEEL:
        PRINT(line, "wheel %d %d", event->wheel.vertical, event->wheel.horizontal);
        break;
    case MX_INPUT_EVENT_TYPE_PAD_CONNECT: format_connect(event->index, event->capabilities, line); break;
    case MX_INPUT_EVENT_TYPE_PAD_DISCONNECT: PRINT(line, "pad %d disconnect", event->index); break;
    case MX_INPUT_EVENT_TYPE_PAD_BUTTON:
        PRINT(line, "pad %d %s %s", event->index, mx_button_name(event->button), up_or_down(event));
        break;
    case MX_INPUT_EVENT_TYPE_PAD_AXIS:
        PRINT(line, "pad %d %s %s", event->index, mx_game_pad_axis_name(event->axis.axis),
              mx_format_float(event->axis.value).string);
        break;
    case MX_INPUT_EVENT_TYPE_TOUCH_UP: PRINT(line, "touch %d up", event->index); break;
    case MX_INPUT_EVENT_TYPE_TOUCH_CANCEL: PRINT(line, "touch %d cancel", event->index); break;
    case MX_INPUT_EVENT_TYPE_TEXT:
    case MX_INPUT_EVENT_TYPE_DROP_FILE:
    case MX_INPUT_EVENT_TYPE_COMPOSITION: format_text(event, line); break;
    case MX_INPUT_EVENT_TYPE_CLOSE: PRINT(line, "close"); break;
    case MX_INPUT_EVENT_TYPE_FOCUS: PRINT(line, "focus %s", event->down ? "gained" : "lost"); break;
    case MX_INPUT_EVENT_TYPE_TOUCH_SCREEN: PRINT(line, "touchscreen %s", event->down ? "on" : "off"); break;
    }
}

char *mx_input_event_line(MxInputEvent event) {
    if (!mxi_event_check(&event)) return NULL;
    char line[MXI_EVENT_LINE_CAPACITY];
    mxi_event_format(&event, line);
    return mx_string_copy(line);
}
