// What the game loop needs from the graphics layer beyond its public headers.
#ifndef MANX_SRC_GRAPHICS_WINDOW_DEVICE_H
#define MANX_SRC_GRAPHICS_WINDOW_DEVICE_H

#include <manx/graphics/device.h>
#include <manx/platform/window.h>

// A device that presents to `window`, letterboxed and centred. Destroy it, with mx_device_destroy, before the window.
MxDevice *mxi_device_create_on_window(MxWindow *window, const MxDeviceDesc *desc);

// Waits until everything submitted has been drawn.
void mxi_device_finish(MxDevice *device);

#endif
