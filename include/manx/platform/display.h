// The displays and their modes. They are known only while a window is open; display 0 is the primary one.
#ifndef MANX_PLATFORM_DISPLAY_H
#define MANX_PLATFORM_DISPLAY_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxDisplayMode {
    int width, height;  // pixels
    float refresh_rate; // hertz; 0 if unknown
} MxDisplayMode;

// Width over height; 0 for a zeroed mode.
static inline float mx_display_mode_aspect_ratio(MxDisplayMode mode) {
    return mode.height > 0 ? (float)mode.width / (float)mode.height : 0;
}

// The number of displays. A headless window brings one imaginary display.
MX_API int mx_display_count(void);

// A display's name, which lasts until the next frame; "" if there is no such display.
MX_API const char *mx_display_name(int display);

// The mode that a display is in; zeroed if there is no such display.
MX_API MxDisplayMode mx_display_current_mode(int display);

// Copies up to `capacity` of a display's modes, largest first, and returns how many it has.
MX_API int mx_display_modes(int display, MxDisplayMode *modes, int capacity);

MX_END_DECLS

#endif
