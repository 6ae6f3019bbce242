// A window's OpenGL context, which the graphics back end creates and owns.
#ifndef MANX_SRC_PLATFORM_GL_CONTEXT_H
#define MANX_SRC_PLATFORM_GL_CONTEXT_H

#include <manx/platform/window.h>

typedef enum MxiGlApi {
    MXI_GL_API_CORE_33,
    MXI_GL_API_ES_30, // WebGL 2 in a browser
} MxiGlApi;

typedef struct MxiGlContext MxiGlContext;
typedef void (*MxiGlFunction)(void);

// Creates a context of at least that version, and makes it current. NULL on failure, after which the other API may be
// tried. The default framebuffer is RGB8 with no depth or stencil; a headless window's is a single pixel. Those who ask
// for one window's context at the same time share it, so they must ask for the same API.
MxiGlContext *mxi_gl_context_create(MxWindow *window, MxiGlApi api);

// Call it before the window is destroyed. NULL is allowed.
void mxi_gl_context_destroy(MxiGlContext *context);

bool mxi_gl_context_make_current(MxiGlContext *context);

// A function of the context, which must be current. NULL if the driver is known to lack it.
MxiGlFunction mxi_gl_context_function(MxiGlContext *context, const char *name);

// A context that shares the objects of one that is current, for another thread. NULL, with no error, where there can be
// none. That thread alone uses it, between a call with `true` and one with `false`.
MxiGlContext *mxi_gl_side_context_create(MxiGlContext *context);
bool mxi_gl_side_context_use(MxiGlContext *side, bool use);
void mxi_gl_side_context_destroy(MxiGlContext *side);

// Shows the default framebuffer. Does nothing in a headless or minimised window.
void mxi_gl_context_swap(MxiGlContext *context);

#endif
