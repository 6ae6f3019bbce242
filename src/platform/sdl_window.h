// A window on SDL, as window.c and gl_context.c share it.
#ifndef MANX_SRC_PLATFORM_SDL_WINDOW_H
#define MANX_SRC_PLATFORM_SDL_WINDOW_H

#include "platform/gl_context.h"
#include "platform/sdl.h"

struct MxiGlContext {
    MxWindow *window;
    SDL_GLContext sdl; // NULL if the window has none
    MxiGlApi api;      // that the SDL window was made for
    int users;
};

struct MxWindow {
    SDL_Window *sdl;
    MxiGlContext context;
    char *title;       // outlasts the SDL window, which a change of API replaces
    int width, height; // of a headless window, whose real surface is one pixel
    bool headless, allow_user_resizing, full_screen, high_dpi;
    bool lacks_core_profile;
    MxPresentInterval present_interval;
};

// Gives the window a new, hidden SDL window, whose pixel format follows SDL's present OpenGL attributes.
bool mxi_window_replace_surface(MxWindow *window);

// Shows the SDL window as the MxWindow's settings say.
void mxi_window_show(MxWindow *window);

// Gives a new window its surface and a current context, of whichever API the driver has, for the first back end to take
// over. A missing driver is thus reported by mx_window_create, and a program may use OpenGL with no graphics device.
bool mxi_gl_context_open_first(MxWindow *window);

// Destroys the SDL context, whoever uses it.
void mxi_gl_context_close(MxiGlContext *context);

// Applies the window's present interval, and leaves whichever context was current so.
bool mxi_gl_context_apply_interval(MxiGlContext *context);

// Sets the error that says what to install, with SDL's reason. Returns false.
bool mxi_gl_context_fail(const char *what);

#endif
