#include "platform/sdl_surface.h"

#include "platform/leak_check.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Of the desktop's width or height, for a window that fits the display. The rest leaves room for its frame.
#define DISPLAY_SHARE 0.85

// SDL's offscreen driver draws through EGL, which these systems lack. A window that is never shown stands in.
#if defined(_WIN32) || defined(__APPLE__)
#define HEADLESS_DRIVER NULL
#else
#define HEADLESS_DRIVER "offscreen"
#endif

// With no display SDL falls back on a driver that shows nothing, where a game would seem to hang.
static bool is_invisible_by_accident(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *wanted = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    return (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !(wanted && *wanted);
}

// Asked to find a desktop in such a session, libwayland prints a complaint of its own.
static bool has_no_desktop(void) {
#ifdef __linux__
    const char *wanted = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    return !(wanted && *wanted) && !getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY") && !getenv("XDG_RUNTIME_DIR");
#else
    return false;
#endif
}

static bool start_video(bool headless) {
    // SDL turns Ctrl-C into a request to close the window, which a headless program may never look for.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, headless ? "1" : "0");
    const char *driver = headless ? HEADLESS_DRIVER : has_no_desktop() ? "kmsdrm,offscreen" : NULL;
    if (driver) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, driver, SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (driver) SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    if (headless) return started || mxi_gl_context_fail("OpenGL 3.3");
    if (started && !is_invisible_by_accident()) return true;
    mx_error_set("cannot open a window: %s. To run without one, use --headless",
                 started ? "there is no display" : SDL_GetError());
    if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

bool mxi_surface_replace(MxWindow *window) {
    MxiSurface *surface = window->surface;
    if (surface->sdl) {
        mxi_keep_libraries_for_leak_check();
        SDL_DestroyWindow(surface->sdl);
    }
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;
    if (window->allow_user_resizing) flags |= SDL_WINDOW_RESIZABLE;
    if (window->high_dpi) flags |= SDL_WINDOW_HIGH_PIXEL_DENSITY;
    int width = window->headless ? 1 : window->width;
    int height = window->headless ? 1 : window->height;
    surface->sdl = SDL_CreateWindow(window->title, width, height, flags);
    return surface->sdl != NULL;
}

void mxi_surface_show(MxWindow *window) {
    if (window->headless) return;
    mxi_surface_apply_interval(window);
    if (window->full_screen && !mxi_surface_set_full_screen(window, true)) window->full_screen = false;
    SDL_ShowWindow(window->surface->sdl);
    SDL_SyncWindow(window->surface->sdl); // Wayland gives the full-screen size later, and load_content needs it
}

// A window opens on the primary display. If the desktop does not tell its room, the size stays as it was asked for.
static void fit_display(MxWindow *window) {
    SDL_Rect room;
    if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room) || room.w < 1 || room.h < 1) return;
    double scale = DISPLAY_SHARE * fmin((double)room.w / window->width, (double)room.h / window->height);
    window->width = (int)fmin(fmax(round(window->width * scale), 1), MX_WINDOW_MAX_SIZE);
    window->height = (int)fmin(fmax(round(window->height * scale), 1), MX_WINDOW_MAX_SIZE);
}

bool mxi_surface_open(MxWindow *window) {
    MxiSurface *surface = mx_alloc(1, sizeof *surface);
    if (!surface || !start_video(window->headless)) {
        mx_free(surface);
        return false;
    }
    window->surface = surface;
    if (window->fit_display) fit_display(window);
    if (!mxi_gl_context_open_first(window)) return false;
    mxi_surface_show(window);
    return true;
}

void mxi_surface_close(MxWindow *window) {
    MxiSurface *surface = window->surface;
    if (!surface) return;
    mxi_keep_libraries_for_leak_check();
    mxi_gl_context_close(&surface->context);
    if (surface->sdl) SDL_DestroyWindow(surface->sdl);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    mx_free(surface);
}

int mxi_surface_display(const MxWindow *window) {
    SDL_DisplayID holder = SDL_GetDisplayForWindow(window->surface->sdl);
    int count = 0;
    SDL_DisplayID *displays = SDL_GetDisplays(&count);
    int index = 0;
    for (int i = 0; i < count; i++)
        if (displays[i] == holder) index = i;
    SDL_free(displays);
    return index;
}

void *mxi_surface_handle(const MxWindow *window) {
    return window->surface->sdl;
}

void mxi_surface_apply_title(MxWindow *window) {
    SDL_SetWindowTitle(window->surface->sdl, window->title);
}

void mxi_surface_apply_size(MxWindow *window) {
    SDL_SetWindowSize(window->surface->sdl, window->width, window->height);
}

void mxi_surface_apply_resizing(MxWindow *window) {
    SDL_SetWindowResizable(window->surface->sdl, window->allow_user_resizing);
}

bool mxi_surface_set_full_screen(MxWindow *window, bool full_screen) {
    return SDL_SetWindowFullscreen(window->surface->sdl, full_screen) ||
           mx_error_set("cannot %s full screen: %s", full_screen ? "enter" : "leave", SDL_GetError());
}

void mxi_surface_allow_orientations(MxWindow *window, unsigned orientations) {
    (void)window; // SDL has one setting for the program
    char names[64];
    snprintf(names, sizeof names, "%s%s%s",
             orientations & MX_DISPLAY_ORIENTATION_LANDSCAPE_LEFT ? "LandscapeLeft " : "",
             orientations & MX_DISPLAY_ORIENTATION_LANDSCAPE_RIGHT ? "LandscapeRight " : "",
             orientations & MX_DISPLAY_ORIENTATION_PORTRAIT ? "Portrait" : "");
    SDL_SetHint(SDL_HINT_ORIENTATIONS, names);
}

MxRect mxi_surface_bounds(const MxWindow *window) {
    MxRect bounds = {0, 0, window->width, window->height};
    SDL_GetWindowPosition(window->surface->sdl, &bounds.x, &bounds.y);
    SDL_GetWindowSize(window->surface->sdl, &bounds.width, &bounds.height);
    return bounds;
}

MxPoint mxi_surface_pixel_size(const MxWindow *window) {
    MxPoint size = {window->width, window->height};
    SDL_GetWindowSizeInPixels(window->surface->sdl, &size.x, &size.y);
    return size;
}

MxDisplayOrientation mxi_surface_orientation(const MxWindow *window) {
    switch (SDL_GetCurrentDisplayOrientation(SDL_GetDisplayForWindow(window->surface->sdl))) {
    case SDL_ORIENTATION_LANDSCAPE: return MX_DISPLAY_ORIENTATION_LANDSCAPE_LEFT;
    case SDL_ORIENTATION_LANDSCAPE_FLIPPED: return MX_DISPLAY_ORIENTATION_LANDSCAPE_RIGHT;
    case SDL_ORIENTATION_PORTRAIT:
    case SDL_ORIENTATION_PORTRAIT_FLIPPED: return MX_DISPLAY_ORIENTATION_PORTRAIT;
    default: return MX_DISPLAY_ORIENTATION_DEFAULT;
    }
}

bool mxi_surface_is_full_screen(const MxWindow *window) {
    return window->full_screen;
}

bool mxi_surface_is_minimized(const MxWindow *window) {
    return (SDL_GetWindowFlags(window->surface->sdl) & SDL_WINDOW_MINIMIZED) != 0;
}

bool mxi_surface_order(MxWindow *window, MxiWindowOrder order, int first, int second) {
    SDL_Window *sdl = window->surface->sdl;
    switch (order) {
    case MXI_WINDOW_POSITION: SDL_SetWindowPosition(sdl, first, second); break;
    case MXI_WINDOW_MINIMUM_SIZE: SDL_SetWindowMinimumSize(sdl, first, second); break;
    case MXI_WINDOW_MINIMIZE: SDL_MinimizeWindow(sdl); break;
    case MXI_WINDOW_MAXIMIZE: SDL_MaximizeWindow(sdl); break;
    case MXI_WINDOW_RESTORE: SDL_RestoreWindow(sdl); break;
    case MXI_WINDOW_BORDERLESS: SDL_SetWindowBordered(sdl, !first); break;
    case MXI_WINDOW_ALWAYS_ON_TOP: SDL_SetWindowAlwaysOnTop(sdl, first != 0); break;
    case MXI_WINDOW_HIDDEN: (first ? SDL_HideWindow : SDL_ShowWindow)(sdl); break;
    }
    return true;
}

bool mxi_surface_obeys(const MxWindow *window, MxiWindowOrder order) {
    static const uint64_t FLAGS[] = {[MXI_WINDOW_MAXIMIZE] = SDL_WINDOW_MAXIMIZED,
                                     [MXI_WINDOW_BORDERLESS] = SDL_WINDOW_BORDERLESS,
                                     [MXI_WINDOW_ALWAYS_ON_TOP] = SDL_WINDOW_ALWAYS_ON_TOP,
                                     [MXI_WINDOW_HIDDEN] = SDL_WINDOW_HIDDEN};
    return (SDL_GetWindowFlags(window->surface->sdl) & FLAGS[order]) != 0;
}
