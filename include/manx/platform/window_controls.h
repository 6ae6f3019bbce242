// What a window can do on a desktop. Each is a request, which the desktop may put off or ignore, and none of this is
// recorded. For a headless window and in a browser, the requests are false, with an error, and do nothing.
#ifndef MANX_PLATFORM_WINDOW_CONTROLS_H
#define MANX_PLATFORM_WINDOW_CONTROLS_H

#include <manx/platform/window.h>

MX_BEGIN_DECLS

// A display's place on the desktop, in screen units; zeroed if there is no such display.
MX_API MxRect mx_display_bounds(int display);

// Moves the inside's top left to a place on the desktop, or centres the window on a display.
MX_API bool mx_window_set_position(MxWindow *window, int x, int y);
MX_API bool mx_window_move_to_display(MxWindow *window, int display);

// The smallest that the user may make it, in screen units.
MX_API bool mx_window_set_minimum_size(MxWindow *window, int width, int height);

// The third undoes either of the others.
MX_API bool mx_window_minimize(MxWindow *window);
MX_API bool mx_window_maximize(MxWindow *window);
MX_API bool mx_window_restore(MxWindow *window);
MX_API bool mx_window_is_maximized(const MxWindow *window);

// Whether it has no title bar or frame.
MX_API bool mx_window_is_borderless(const MxWindow *window);
MX_API bool mx_window_set_borderless(MxWindow *window, bool borderless);

// Whether it stays above other windows.
MX_API bool mx_window_is_always_on_top(const MxWindow *window);
MX_API bool mx_window_set_always_on_top(MxWindow *window, bool on_top);

// Whether it has been taken off the desktop. The game goes on.
MX_API bool mx_window_is_hidden(const MxWindow *window);
MX_API bool mx_window_set_hidden(MxWindow *window, bool hidden);

MX_END_DECLS

#endif
