// Shows a renderer's frames. They go to the GPU as they are, a byte a pixel, and a shader looks up the palette.
#ifndef MANX_RETRO_SCREEN_H
#define MANX_RETRO_SCREEN_H

#include <manx/graphics/device.h>
#include <manx/retro/renderer.h>

MX_BEGIN_DECLS

typedef struct MxRetroScreen MxRetroScreen;

// Destroy it before the device. NULL on failure.
MX_API MxRetroScreen *mx_retro_screen_create(MxDevice *device);

// NULL is allowed.
MX_API void mx_retro_screen_destroy(MxRetroScreen *screen);

// Stretches a frame, unfiltered, over a rectangle of the viewport, or over all of it if `destination` is NULL. It sets
// the device's states as a sprite batch does. A NULL frame fails, and leaves mx_error() as the renderer set it.
MX_API bool mx_retro_screen_draw(MxRetroScreen *screen, const MxRetroFrame *frame, const MxRect *destination);

MX_END_DECLS

#endif
