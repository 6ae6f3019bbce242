// Draw at one size whatever the window's: the picture is scaled to the back buffer, and the mouse is mapped back.
#ifndef MANX_GRAPHICS_VIRTUAL_RESOLUTION_H
#define MANX_GRAPHICS_VIRTUAL_RESOLUTION_H

#include <manx/graphics/render_target.h>
#include <manx/math/point.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

typedef enum MxScalingMode {
    MX_SCALING_MODE_LETTERBOX,    // as large as fits with its shape kept, between bars
    MX_SCALING_MODE_WHOLE_PIXELS, // the largest whole multiple that fits; as LETTERBOX if not even one does
    MX_SCALING_MODE_STRETCH,      // fills the back buffer
    MX_SCALING_MODE_EXPAND,       // scaled as WHOLE_PIXELS, but the picture gains pixels instead of bars
} MxScalingMode;

typedef struct MxVirtualResolution MxVirtualResolution;

typedef struct MxVirtualResolutionDesc {
    int width, height; // in virtual pixels
    MxScalingMode scaling_mode;
    MxColor bar_color;    // always drawn opaque, so by default black
    bool point_sampling;  // hard-edged pixels at any scale; whole multiples always have them
    bool no_depth_buffer; // otherwise it has depth and stencil
    int multi_sample_count;
} MxVirtualResolutionDesc;

// Destroy it before the device. NULL on failure.
MX_API MxVirtualResolution *mx_virtual_resolution_create(MxDevice *device, const MxVirtualResolutionDesc *desc);

// Frees it and its target. NULL is allowed.
MX_API void mx_virtual_resolution_destroy(MxVirtualResolution *resolution);

// Sends drawing to the virtual picture, which keeps what it held. Call it again after drawing to another target.
MX_API bool mx_virtual_resolution_begin(MxVirtualResolution *resolution);

// Returns to the back buffer and shows the picture there. The device's states are left as they were.
MX_API bool mx_virtual_resolution_end(MxVirtualResolution *resolution);

// The picture's size in virtual pixels. With MX_SCALING_MODE_EXPAND it follows the back buffer's present size, is never
// less than was described, and may have its last row and column partly out of sight.
MX_API MxPoint mx_virtual_resolution_size(const MxVirtualResolution *resolution);

// The render target that holds the picture. It belongs to the virtual resolution, which makes it anew, and blank, when
// it begins at another size.
MX_API MxTexture mx_virtual_resolution_target(const MxVirtualResolution *resolution);

// How it is scaled.
MX_API MxScalingMode mx_virtual_resolution_scaling_mode(const MxVirtualResolution *resolution);
MX_API void mx_virtual_resolution_set_scaling_mode(MxVirtualResolution *resolution, MxScalingMode mode);

// Where the picture goes in the back buffer, at that buffer's present size.
MX_API MxRect mx_virtual_resolution_destination(const MxVirtualResolution *resolution);

// A position in the back buffer, such as the mouse's or a touch's, in virtual pixels. On a bar it is outside the
// picture.
MX_API MxVec2 mx_virtual_resolution_to_virtual(const MxVirtualResolution *resolution, MxVec2 position);

// The reverse.
MX_API MxVec2 mx_virtual_resolution_to_back_buffer(const MxVirtualResolution *resolution, MxVec2 position);

MX_END_DECLS

#endif
