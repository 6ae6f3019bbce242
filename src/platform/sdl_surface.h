// A window's surface on SDL, as sdl_surface.c and gl_context.c share it.
#ifndef MANX_SRC_PLATFORM_SDL_SURFACE_H
#define MANX_SRC_PLATFORM_SDL_SURFACE_H

#include "platform/gl_context.h"
#include "platform/sdl.h"
#include "platform/surface.h"

struct MxiGlContext {
    MxWindow *window;
    SDL_GLContext sdl; // NULL if the window has none
    MxiGlApi api;      // that the SDL window was made for
    int users;
    SDL_Window *own_window; // a side context's, or NULL
};

struct MxiSurface {
    SDL_Window *sdl;
    MxiGlContext context;
    bool lacks_core_profile;
};

// Gives the surface a new, hidden SDL window, whose pixel format follows SDL's present OpenGL attributes.
bool mxi_surface_replace(MxWindow *window);

// Shows the SDL window as the MxWindow's settings say.
void mxi_surface_show(MxWindow *window);

// Gives a new surface its SDL window and a current context, of whichever API the driver has.
bool mxi_gl_context_open_first(MxWindow *window);

// Destroys the SDL context, whoever uses it.
void mxi_gl_context_close(MxiGlContext *context);

// Sets the error that says what to install, with SDL's reason. Returns false.
bool mxi_gl_context_fail(const char *what);

#endif
