// A window's settings, and the surface that shows them: an SDL window, or a page's canvas. window.c checks arguments
// and keeps the settings. It calls the functions from mxi_surface_apply_title on only for a window that is not
// headless.
#ifndef MANX_SRC_PLATFORM_SURFACE_H
#define MANX_SRC_PLATFORM_SURFACE_H

#include <manx/platform/window.h>

typedef struct MxiSurface MxiSurface;

struct MxWindow {
    MxiSurface *surface;
    char *title;
    size_t title_capacity;
    int width, height; // as last asked for; a headless window's real surface is one pixel
    bool headless, allow_user_resizing, full_screen, high_dpi, fit_display;
    MxPresentInterval present_interval;
};

// Sets `window->surface`, with a current OpenGL context for the first back end to take over. A missing driver is thus
// reported by mx_window_create, and a program may use OpenGL with no graphics device. Close it after a failure too.
bool mxi_surface_open(MxWindow *window);
void mxi_surface_close(MxWindow *window);

int mxi_surface_display(const MxWindow *window);
void *mxi_surface_handle(const MxWindow *window);

// Each makes the surface follow one of the window's settings.
void mxi_surface_apply_title(MxWindow *window);
void mxi_surface_apply_size(MxWindow *window);
void mxi_surface_apply_resizing(MxWindow *window);
bool mxi_surface_apply_interval(MxWindow *window);

bool mxi_surface_set_full_screen(MxWindow *window, bool full_screen);
void mxi_surface_allow_orientations(MxWindow *window, unsigned orientations);

MxRect mxi_surface_bounds(const MxWindow *window);
MxPoint mxi_surface_pixel_size(const MxWindow *window);
MxDisplayOrientation mxi_surface_orientation(const MxWindow *window);
// What window_controls.h asks of a desktop. Each comment says what the order's two numbers are.
typedef enum MxiWindowOrder {
    MXI_WINDOW_POSITION,     // x and y
    MXI_WINDOW_MINIMUM_SIZE, // width and height
    MXI_WINDOW_MINIMIZE,
    MXI_WINDOW_MAXIMIZE,
    MXI_WINDOW_RESTORE,
    MXI_WINDOW_BORDERLESS, // whether, for this and the rest
    MXI_WINDOW_ALWAYS_ON_TOP,
    MXI_WINDOW_HIDDEN,
} MxiWindowOrder;

// False if there is no desktop; and whether the window is as an order would make it.
bool mxi_surface_order(MxWindow *window, MxiWindowOrder order, int first, int second);
bool mxi_surface_obeys(const MxWindow *window, MxiWindowOrder order);

bool mxi_surface_is_full_screen(const MxWindow *window);
bool mxi_surface_is_minimized(const MxWindow *window);

#endif
