// A window with an OpenGL context, or a stand-in for one that needs no display. A game makes its own: see
// mx_game_window. Call these from the main thread.
#ifndef MANX_PLATFORM_WINDOW_H
#define MANX_PLATFORM_WINDOW_H

#include <manx/math/rect.h>

MX_BEGIN_DECLS

// XNA's default back buffer, and the largest width or height that a window may be given.
enum {
    MX_WINDOW_DEFAULT_WIDTH = 800,
    MX_WINDOW_DEFAULT_HEIGHT = 480,
    MX_WINDOW_MAX_SIZE = 16384,
};

typedef struct MxWindow MxWindow;

typedef struct MxWindowDesc {
    const char *title; // UTF-8; default "Manx"
    int width, height; // in screen units, which are pixels unless high_dpi is set; default 800x480
    bool headless;     // renders off screen, and works with no display
    bool allow_user_resizing;
    bool full_screen; // borderless, at the desktop's resolution
    bool high_dpi;    // uses every pixel of a dense display, so the pixel size may exceed the size
    bool no_vsync;
    bool fit_display; // opens with the shape of width x height, at 85% of the most that the desktop has room for
} MxWindowDesc;

// How often a window shows a frame, where the driver is able to wait.
typedef enum MxPresentInterval {
    MX_PRESENT_INTERVAL_DEFAULT, // as ONE
    MX_PRESENT_INTERVAL_ONE,     // at each refresh of the display
    MX_PRESENT_INTERVAL_TWO,     // at every other
    MX_PRESENT_INTERVAL_IMMEDIATE,
} MxPresentInterval;

// Flags.
typedef enum MxDisplayOrientation {
    MX_DISPLAY_ORIENTATION_DEFAULT = 0,
    MX_DISPLAY_ORIENTATION_LANDSCAPE_LEFT = 1, // turned anticlockwise from portrait
    MX_DISPLAY_ORIENTATION_LANDSCAPE_RIGHT = 2,
    MX_DISPLAY_ORIENTATION_PORTRAIT = 4,
} MxDisplayOrientation;

// Opens a window. NULL on failure; if OpenGL 3.3 is what is missing, mx_error() says what to install.
MX_API MxWindow *mx_window_create(const MxWindowDesc *desc);

// Closes the window; destroy its graphics device first. NULL is allowed.
MX_API void mx_window_destroy(MxWindow *window);

// Whether nothing is shown. A headless window remembers what the setters below are given, and does no more.
MX_API bool mx_window_is_headless(const MxWindow *window);

// The title bar's UTF-8 text. The getter's string lasts until the title changes. NULL sets an empty one.
MX_API const char *mx_window_title(const MxWindow *window);
MX_API void mx_window_set_title(MxWindow *window, const char *title);

// The inside's position and size, in screen units.
MX_API MxRect mx_window_client_bounds(const MxWindow *window);

// Asks for a size in screen units; the desktop may give another, and may take a few frames. False if out of range.
MX_API bool mx_window_set_size(MxWindow *window, int width, int height);

// The inside's size in pixels.
MX_API int mx_window_pixel_width(const MxWindow *window);
MX_API int mx_window_pixel_height(const MxWindow *window);

// Whether the user may drag the window to another size.
MX_API bool mx_window_allows_user_resizing(const MxWindow *window);
MX_API void mx_window_set_allow_user_resizing(MxWindow *window, bool allow);

// Borderless full screen. The display's mode never changes. The setter is false if the desktop refuses.
MX_API bool mx_window_is_full_screen(const MxWindow *window);
MX_API bool mx_window_set_full_screen(MxWindow *window, bool full_screen);

// Whether presenting waits for the display, where the driver is able to.
MX_API bool mx_window_is_vsync(const MxWindow *window);
MX_API void mx_window_set_vsync(MxWindow *window, bool vsync);

// The same setting, in XNA's terms. The setter is false if the value is not an interval.
MX_API MxPresentInterval mx_window_present_interval(const MxWindow *window);
MX_API bool mx_window_set_present_interval(MxWindow *window, MxPresentInterval interval);

// Which way up the window's display is; DEFAULT if that is not known. It is not recorded.
MX_API MxDisplayOrientation mx_window_current_orientation(const MxWindow *window);

// The MxDisplayOrientation flags that a system which turns its display may use; DEFAULT allows any. Desktops ignore it.
MX_API void mx_window_set_supported_orientations(MxWindow *window, unsigned orientations);

// Whether the window is minimised.
MX_API bool mx_window_is_minimized(const MxWindow *window);

// The index of the display that holds the window, for mx_display_name and the rest.
MX_API int mx_window_display(const MxWindow *window);

// The SDL_Window underneath, for libraries that need one. It is SDL2's or SDL3's, as mx_sdl_major_version says.
// NULL in a browser.
// Advanced: Manx does not know what is done to the window through it.
MX_API void *mx_window_handle(const MxWindow *window);

MX_END_DECLS

#endif
