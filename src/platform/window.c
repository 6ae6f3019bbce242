#include "platform/window.h"

#include "platform/leak_check.h"
#include "platform/sdl_window.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// SDL's offscreen driver draws through EGL, which these systems lack. A window that is never shown stands in.
#if defined(_WIN32) || defined(__APPLE__)
#define HEADLESS_DRIVER NULL
#else
#define HEADLESS_DRIVER "offscreen"
#endif

static bool check_size(int width, int height) {
    if (width > 0 && height > 0 && width <= MX_WINDOW_MAX_SIZE && height <= MX_WINDOW_MAX_SIZE) return true;
    return mx_error_misuse("a window cannot be %dx%d: each side must be from 1 to %d", width, height,
                           MX_WINDOW_MAX_SIZE);
}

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

bool mxi_window_replace_surface(MxWindow *window) {
    if (window->sdl) {
        mxi_keep_libraries_for_leak_check();
        SDL_DestroyWindow(window->sdl);
    }
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;
    if (window->allow_user_resizing) flags |= SDL_WINDOW_RESIZABLE;
    if (window->high_dpi) flags |= SDL_WINDOW_HIGH_PIXEL_DENSITY;
    int width = window->headless ? 1 : window->width;
    int height = window->headless ? 1 : window->height;
    window->sdl = SDL_CreateWindow(window->title, width, height, flags);
    return window->sdl != NULL;
}

void mxi_window_show(MxWindow *window) {
    if (window->headless) return;
    mxi_gl_context_apply_interval(&window->context);
    if (window->full_screen && !mx_window_set_full_screen(window, true)) window->full_screen = false;
    SDL_ShowWindow(window->sdl);
    SDL_SyncWindow(window->sdl); // Wayland gives the full-screen size later, and load_content needs it
}

MxWindow *mx_window_create(const MxWindowDesc *desc) {
    MxWindowDesc wanted = desc ? *desc : (MxWindowDesc){0};
    int width = wanted.width ? wanted.width : MX_WINDOW_DEFAULT_WIDTH;
    int height = wanted.height ? wanted.height : MX_WINDOW_DEFAULT_HEIGHT;
    if (!check_size(width, height)) return NULL;

    MxWindow *window = mx_alloc(1, sizeof *window);
    if (!window || !start_video(wanted.headless)) {
        mx_free(window);
        return NULL;
    }
    *window = (MxWindow){
        .width = width,
        .height = height,
        .headless = wanted.headless,
        .allow_user_resizing = wanted.allow_user_resizing,
        .full_screen = wanted.full_screen,
        .high_dpi = wanted.high_dpi,
        .present_interval = wanted.no_vsync ? MX_PRESENT_INTERVAL_IMMEDIATE : MX_PRESENT_INTERVAL_DEFAULT,
        .title = SDL_strdup(wanted.title ? wanted.title : "Manx"),
    };
    if (!(window->title || mx_error_set("out of memory")) || !mxi_gl_context_open_first(window)) {
        mx_window_destroy(window);
        return NULL;
    }
    mxi_window_show(window);
    return window;
}

void mx_window_destroy(MxWindow *window) {
    if (!window) return;
    mxi_keep_libraries_for_leak_check();
    mxi_gl_context_close(&window->context);
    if (window->sdl) SDL_DestroyWindow(window->sdl);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_free(window->title);
    mx_free(window);
}

bool mx_window_is_headless(const MxWindow *window) {
    return window->headless;
}

const char *mx_window_title(const MxWindow *window) {
    return window->title;
}

void mx_window_set_title(MxWindow *window, const char *title) {
    if (strcmp(window->title, title ? title : "") == 0) return;
    char *copy = SDL_strdup(title ? title : "");
    if (!copy) return;
    SDL_free(window->title);
    window->title = copy;
    SDL_SetWindowTitle(window->sdl, copy);
}

MxRect mx_window_client_bounds(const MxWindow *window) {
    MxRect bounds = {0, 0, window->width, window->height};
    if (window->headless) return bounds;
    SDL_GetWindowPosition(window->sdl, &bounds.x, &bounds.y);
    SDL_GetWindowSize(window->sdl, &bounds.width, &bounds.height);
    return bounds;
}

bool mx_window_set_size(MxWindow *window, int width, int height) {
    if (!check_size(width, height)) return false;
    window->width = width;
    window->height = height;
    if (!window->headless) SDL_SetWindowSize(window->sdl, width, height);
    return true;
}

int mx_window_pixel_width(const MxWindow *window) {
    int width = window->width;
    if (!window->headless) SDL_GetWindowSizeInPixels(window->sdl, &width, NULL);
    return width;
}

int mx_window_pixel_height(const MxWindow *window) {
    int height = window->height;
    if (!window->headless) SDL_GetWindowSizeInPixels(window->sdl, NULL, &height);
    return height;
}

bool mx_window_allows_user_resizing(const MxWindow *window) {
    return window->allow_user_resizing;
}

void mx_window_set_allow_user_resizing(MxWindow *window, bool allow) {
    window->allow_user_resizing = allow;
    if (!window->headless) SDL_SetWindowResizable(window->sdl, allow);
}

bool mx_window_is_full_screen(const MxWindow *window) {
    return window->full_screen;
}

bool mx_window_set_full_screen(MxWindow *window, bool full_screen) {
    if (!window->headless && !SDL_SetWindowFullscreen(window->sdl, full_screen))
        return mx_error_set("cannot %s full screen: %s", full_screen ? "enter" : "leave", SDL_GetError());
    window->full_screen = full_screen;
    return true;
}

bool mx_window_is_vsync(const MxWindow *window) {
    return window->present_interval != MX_PRESENT_INTERVAL_IMMEDIATE;
}

void mx_window_set_vsync(MxWindow *window, bool vsync) {
    mx_window_set_present_interval(window, vsync ? MX_PRESENT_INTERVAL_DEFAULT : MX_PRESENT_INTERVAL_IMMEDIATE);
}

MxPresentInterval mx_window_present_interval(const MxWindow *window) {
    return window->present_interval;
}

bool mx_window_set_present_interval(MxWindow *window, MxPresentInterval interval) {
    if ((unsigned)interval > MX_PRESENT_INTERVAL_IMMEDIATE)
        return mx_error_misuse("%d is not a present interval", (int)interval);
    window->present_interval = interval;
    return mxi_gl_context_apply_interval(&window->context);
}

MxDisplayOrientation mx_window_current_orientation(const MxWindow *window) {
    if (window->headless) return MX_DISPLAY_ORIENTATION_DEFAULT;
    switch (SDL_GetCurrentDisplayOrientation(SDL_GetDisplayForWindow(window->sdl))) {
    case SDL_ORIENTATION_LANDSCAPE: return MX_DISPLAY_ORIENTATION_LANDSCAPE_LEFT;
    case SDL_ORIENTATION_LANDSCAPE_FLIPPED: return MX_DISPLAY_ORIENTATION_LANDSCAPE_RIGHT;
    case SDL_ORIENTATION_PORTRAIT:
    case SDL_ORIENTATION_PORTRAIT_FLIPPED: return MX_DISPLAY_ORIENTATION_PORTRAIT;
    default: return MX_DISPLAY_ORIENTATION_DEFAULT;
    }
}

void mx_window_set_supported_orientations(MxWindow *window, unsigned orientations) {
    (void)window; // SDL has one setting for the program
    char names[64];
    snprintf(names, sizeof names, "%s%s%s",
             orientations & MX_DISPLAY_ORIENTATION_LANDSCAPE_LEFT ? "LandscapeLeft " : "",
             orientations & MX_DISPLAY_ORIENTATION_LANDSCAPE_RIGHT ? "LandscapeRight " : "",
             orientations & MX_DISPLAY_ORIENTATION_PORTRAIT ? "Portrait" : "");
    SDL_SetHint(SDL_HINT_ORIENTATIONS, names);
}

bool mx_window_is_minimized(const MxWindow *window) {
    return (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED) != 0;
}

int mx_window_display(const MxWindow *window) {
    SDL_DisplayID holder = SDL_GetDisplayForWindow(window->sdl);
    int count = 0;
    SDL_DisplayID *displays = SDL_GetDisplays(&count);
    int index = 0;
    for (int i = 0; i < count; i++)
        if (displays[i] == holder) index = i;
    SDL_free(displays);
    return index;
}

void *mx_window_handle(const MxWindow *window) {
    return window->sdl;
}

bool mxi_window_make_current(MxWindow *window) {
    return mxi_gl_context_make_current(&window->context);
}

MxiGlFunction mxi_window_gl_function(const char *name) {
    return mxi_gl_context_function(NULL, name);
}

void mxi_window_swap(MxWindow *window) {
    mxi_gl_context_swap(&window->context);
}
