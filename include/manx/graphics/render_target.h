// Textures that can be drawn to: XNA's RenderTarget2D and RenderTargetCube. Destroy one with mx_texture_destroy.
#ifndef MANX_GRAPHICS_RENDER_TARGET_H
#define MANX_GRAPHICS_RENDER_TARGET_H

#include <manx/graphics/texture.h>

MX_BEGIN_DECLS

typedef struct MxRenderTargetDesc {
    MxTextureKind kind;     // 2D or CUBE
    int width, height;      // pixels; a cube's height may be left 0
    MxSurfaceFormat format; // preferred; one that cannot be drawn to gives COLOR
    MxDepthFormat depth_format;
    int multi_sample_count; // preferred samples a pixel; 0 for no multisampling
    MxRenderTargetUsage usage;
    bool mipmap; // the smaller levels are remade each time that the target is unset
} MxRenderTargetDesc;

// A render target, at first transparent black. A null handle on failure.
MX_API MxTexture mx_render_target_create(MxDevice *device, const MxRenderTargetDesc *desc);

// Whether the handle is a live render target.
MX_API bool mx_texture_is_render_target(MxTexture texture);

// What a render target really has; zero for any other handle.
MX_API MxDepthFormat mx_render_target_depth_stencil_format(MxTexture target);
MX_API int mx_render_target_multi_sample_count(MxTexture target);
MX_API MxRenderTargetUsage mx_render_target_usage(MxTexture target);

typedef struct MxRenderTargetBinding {
    MxTexture render_target;
    MxCubeMapFace cube_map_face; // of a cube
} MxRenderTargetBinding;

// Draws to a 2D target, or with a null handle to the back buffer. A change of target resets the viewport and scissor
// rectangle, and applies the target's usage; naming the current target does nothing.
MX_API bool mx_device_set_render_target(MxDevice *device, MxTexture target);

// As mx_device_set_render_target, for a face of a cube.
MX_API bool mx_device_set_render_target_cube(MxDevice *device, MxTexture target, MxCubeMapFace face);

// As mx_device_set_render_target, for up to MX_MAX_RENDER_TARGETS of one size and sample count; 0 is the back buffer.
// The first one's depth buffer and usage apply.
MX_API bool mx_device_set_render_targets(MxDevice *device, const MxRenderTargetBinding *bindings, int count);

// Copies out the current targets and returns how many there are: 0 for the back buffer.
MX_API int mx_device_get_render_targets(const MxDevice *device, MxRenderTargetBinding bindings[MX_MAX_RENDER_TARGETS]);

MX_END_DECLS

#endif
