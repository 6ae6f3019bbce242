// XNA's GraphicsAdapter: what a device's driver can do. Its displays' modes are in manx/platform/display.h.
#ifndef MANX_GRAPHICS_ADAPTER_H
#define MANX_GRAPHICS_ADAPTER_H

#include <manx/graphics/device.h>
#include <manx/platform/display.h>

MX_BEGIN_DECLS

typedef struct MxGraphicsAdapter {
    const char *description, *vendor, *driver_version;    // they last as long as the device
    int display;                                          // the one that shows the device, for mx_display_modes
    bool is_software;                                     // whether the CPU does the drawing
    int max_texture_size, max_cube_size, max_volume_size; // pixels a side, in the device's profile
    int max_multi_sample_count;
    int max_layer_count; // in a texture array
    bool is_opengl_es;   // or WebGL, which lack the few things that docs/graphics.md lists
} MxGraphicsAdapter;

// The adapter that a device draws with. Every adapter that can make a device supports both profiles.
MX_API MxGraphicsAdapter mx_device_adapter(const MxDevice *device);

// The current mode of the display that shows the device.
MX_API MxDisplayMode mx_device_display_mode(const MxDevice *device);

// Changes a preferred format and sample count to those that a render target or back buffer would really get. Returns
// whether both were left as they were.
MX_API bool mx_device_query_render_target_format(const MxDevice *device, MxSurfaceFormat *format,
                                                 int *multi_sample_count);

MX_END_DECLS

#endif
