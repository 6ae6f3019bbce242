// A page knows only the screen that it is on.
#include <manx/platform/display.h>
#include <manx/platform/window_controls.h>

#include "platform/web/script.h"

EM_JS(int, mxi_js_screen_width, (void), { return Math.round(screen.width * devicePixelRatio); });
EM_JS(int, mxi_js_screen_height, (void), { return Math.round(screen.height * devicePixelRatio); });
EM_JS(int, mxi_js_screen_units, (bool across), { return across ? screen.width : screen.height; });

int mx_display_count(void) {
    return 1;
}

const char *mx_display_name(int display) {
    return display == 0 ? "Screen" : "";
}

MxRect mx_display_bounds(int display) {
    return display == 0 ? (MxRect){0, 0, mxi_js_screen_units(true), mxi_js_screen_units(false)} : (MxRect){0};
}

MxDisplayMode mx_display_current_mode(int display) {
    if (display != 0) return (MxDisplayMode){0};
    return (MxDisplayMode){.width = mxi_js_screen_width(), .height = mxi_js_screen_height()};
}

int mx_display_modes(int display, MxDisplayMode *modes, int capacity) {
    if (display != 0) return 0;
    if (capacity > 0) modes[0] = mx_display_current_mode(display);
    return 1;
}
