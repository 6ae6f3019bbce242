#include "platform/gl_context.h"

#include "platform/leak_check.h"
#include "platform/sdl_surface.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <stdio.h>

static const char *const API_NAMES[] = {[MXI_GL_API_CORE_33] = "OpenGL 3.3", [MXI_GL_API_ES_30] = "OpenGL ES 3.0"};

#if defined(_WIN32) || defined(__APPLE__)
#define OTHER_REMEDY ""
#else
#define OTHER_REMEDY \
    ", or Mesa's software renderer: on Debian and Ubuntu, the packages libgl1, libegl1 and libgl1-mesa-dri"
#endif

bool mxi_gl_context_fail(const char *what) {
    return mx_error_set("%s is not available (%s). Install your graphics card's driver" OTHER_REMEDY, what,
                        SDL_GetError());
}

static void set_attributes(MxiGlApi api) {
    bool is_es = api == MXI_GL_API_ES_30;
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

void mxi_gl_context_close(MxiGlContext *context) {
    if (!context->sdl) return;
    mxi_keep_libraries_for_leak_check();
    SDL_GL_DestroyContext(context->sdl);
    context->sdl = NULL;
}

// SDL chooses a window's pixel format, and between EGL and the system's own loader, when it makes the window. So
// another API needs another window.
static bool open_context(MxWindow *window, MxiGlApi api) {
    MxiGlContext *context = &window->surface->context;
    mxi_gl_context_close(context);
    set_attributes(api);
    if ((!window->surface->sdl || context->api != api) && !mxi_surface_replace(window)) return false;
    *context = (MxiGlContext){.window = window, .sdl = SDL_GL_CreateContext(window->surface->sdl), .api = api};
    return context->sdl != NULL;
}

bool mxi_gl_context_open_first(MxWindow *window) {
    if (open_context(window, MXI_GL_API_CORE_33)) return true;
    window->surface->lacks_core_profile = true;
    char reason[256];
    snprintf(reason, sizeof reason, "%s", SDL_GetError());
    if (open_context(window, MXI_GL_API_ES_30)) return true;
    SDL_SetError("%s", reason);
    return mxi_gl_context_fail(API_NAMES[MXI_GL_API_CORE_33]);
}

static bool switch_to(MxWindow *window, MxiGlApi api) {
    if (window->surface->context.users > 0)
        return mx_error_set("cannot use %s: the window is drawn with %s", API_NAMES[api],
                            API_NAMES[window->surface->context.api]);
    if (api == MXI_GL_API_CORE_33 && window->surface->lacks_core_profile) {
        SDL_SetError("the driver has only %s", API_NAMES[MXI_GL_API_ES_30]);
        return mxi_gl_context_fail(API_NAMES[api]);
    }
    MxiGlApi before = window->surface->context.api;
    bool opened = open_context(window, api) || mxi_gl_context_fail(API_NAMES[api]);
    if (!opened && before != api) open_context(window, before);
    if (window->surface->sdl) mxi_surface_show(window);
    return opened;
}

MxiGlContext *mxi_gl_context_create(MxWindow *window, MxiGlApi api) {
    MxiGlContext *context = &window->surface->context;
    bool is_open = context->sdl && context->api == api;
    if (!(is_open || switch_to(window, api)) || !mxi_gl_context_make_current(context)) return NULL;
    context->users++;
    return context;
}

void mxi_gl_context_destroy(MxiGlContext *context) {
    if (context && --context->users == 0) mxi_gl_context_close(context);
}

bool mxi_gl_context_make_current(MxiGlContext *context) {
    return SDL_GL_MakeCurrent(context->window->surface->sdl, context->sdl) ||
           mx_error_set("cannot use the window's OpenGL context: %s", SDL_GetError());
}

MxiGlFunction mxi_gl_context_function(MxiGlContext *context, const char *name) {
    (void)context; // SDL asks the current one
    return SDL_GL_GetProcAddress(name);
}

MxiGlContext *mxi_gl_side_context_create(MxiGlContext *context) {
    MxiGlContext *side = mx_alloc(1, sizeof *side);
    if (!side) return NULL;
    set_attributes(context->api);
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1);
    // A window can be current on only one thread, and SDL's offscreen driver makes nothing current without one. Beside
    // a real window, though, a second would keep SDL from reporting that the last has been closed.
    if (context->window->headless) side->own_window = SDL_CreateWindow("", 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    side->sdl = SDL_GL_CreateContext(side->own_window ? side->own_window : context->window->surface->sdl);
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 0);
    mxi_gl_context_make_current(context);
    if (side->sdl) return side;
    mxi_gl_side_context_destroy(side);
    return NULL;
}

bool mxi_gl_side_context_use(MxiGlContext *side, bool use) {
    return SDL_GL_MakeCurrent(use ? side->own_window : NULL, use ? side->sdl : NULL);
}

void mxi_gl_side_context_destroy(MxiGlContext *side) {
    if (!side) return;
    mxi_gl_context_close(side);
    if (side->own_window) SDL_DestroyWindow(side->own_window);
    mx_free(side);
}

void mxi_gl_context_swap(MxiGlContext *context) {
    MxWindow *window = context->window;
    if (!window->headless && !mx_window_is_minimized(window)) SDL_GL_SwapWindow(window->surface->sdl);
}

bool mxi_surface_apply_interval(MxWindow *window) {
    static const int refreshes[] = {1, 1, 2, 0};
    MxiGlContext *context = &window->surface->context;
    if (!context->sdl) return true;

    // The interval belongs to the current context, which another window's device may be relying on.
    SDL_Window *current_window = SDL_GL_GetCurrentWindow();
    SDL_GLContext current_context = SDL_GL_GetCurrentContext();
    if (!mxi_gl_context_make_current(context)) return false;
    SDL_GL_SetSwapInterval(refreshes[window->present_interval]);
    return SDL_GL_MakeCurrent(current_window, current_context) ||
           mx_error_set("cannot restore the OpenGL context: %s", SDL_GetError());
}
