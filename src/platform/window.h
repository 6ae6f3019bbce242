// What the layers above need from a window beyond its public header.
#ifndef MANX_SRC_PLATFORM_WINDOW_H
#define MANX_SRC_PLATFORM_WINDOW_H

#include "platform/gl_context.h"

// Makes the window's OpenGL 3.3 core context current, as mx_window_create leaves it. The default framebuffer is RGB8
// with no depth or stencil; a headless window's is a single pixel.
bool mxi_window_make_current(MxWindow *window);

// An OpenGL function of the current context, or NULL.
MxiGlFunction mxi_window_gl_function(const char *name);

// Shows the default framebuffer. Does nothing in a headless or minimised window.
void mxi_window_swap(MxWindow *window);

#endif
