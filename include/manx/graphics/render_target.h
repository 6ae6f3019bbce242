// Textures that can be drawn to: XNA's RenderTarget2D and RenderTargetCube. Destroy one with mx_texture_destroy.
#ifndef MANX_GRAPHICS_RENDER_TARGET_H
#define MANX_GRAPHICS_RENDER_TARGET_H

#include <manx/graphics/texture.h>

MX_BEGIN_DECLS

typedef struct MxRenderTargetDesc {
    MxTextureKind kind;     // 2D, CUBE or 2D_ARRAY
    int width, height;      // pixels; a cube's height may be left 0
    MxSurfaceFormat format; // preferred; one that cannot be drawn to gives COLOR
    MxDepthFormat depth_format;
    int multi_sample_count; // preferred samples a pixel; 0 for no multisampling
    MxRenderTargetUsage usage;
    bool mipmap;     // the smaller levels are remade each time that the target is unset
    int layer_count; // of an array
    bool srgb;       // COLOR only: it stores sRGB, while shaders, blending and clearing work in linear light
    // It has no colour, and sampling it gives its depth as a SINGLE texture would, or compares with it in a shadow
    // sampler. `format` is ignored, and `depth_format` defaults to DEPTH24. It cannot have mipmaps.
    bool depth_only;
} MxRenderTargetDesc;

// A render target, at first transparent black. A null handle on failure.
MX_API MxTexture mx_render_target_create(MxDevice *device, const MxRenderTargetDesc *desc);

// Whether the handle is a live render target.
MX_API bool mx_texture_is_render_target(MxTexture texture);

// What a render target really has; zero for any other handle.
MX_API MxDepthFormat mx_render_target_depth_stencil_format(MxTexture target);
MX_API int mx_render_target_multi_sample_count(MxTexture target);
MX_API MxRenderTargetUsage mx_render_target_usage(MxTexture target);
MX_API bool mx_render_target_is_depth_only(MxTexture target);

typedef struct MxRenderTargetBinding {
    MxTexture render_target;
    MxCubeMapFace cube_map_face; // of a cube
    int layer;                   // of an array
} MxRenderTargetBinding;

// Draws to a 2D target, or with a null handle to the back buffer. A change of target resets the viewport and scissor
// rectangle, and applies the target's usage; naming the current target does nothing.
MX_API bool mx_device_set_render_target(MxDevice *device, MxTexture target);

// As mx_device_set_render_target, for a face of a cube and for a layer of an array.
MX_API bool mx_device_set_render_target_cube(MxDevice *device, MxTexture target, MxCubeMapFace face);
MX_API bool mx_device_set_render_target_layer(MxDevice *device, MxTexture target, int layer);

// As mx_device_set_render_target, for up to MX_MAX_RENDER_TARGETS of one size and sample count; 0 is the back buffer.
// The first one's depth buffer and usage apply, but the last may be depth_only, and is then the depth buffer.
MX_API bool mx_device_set_render_targets(MxDevice *device, const MxRenderTargetBinding *bindings, int count);

// Copies what has been drawn so far to the first current target, or to the back buffer, into another 2D render target
// of the same size and format. It stays on the GPU, and changes nothing else, so a shader can then sample what lies
// behind it.
MX_API bool mx_device_copy_target(MxDevice *device, MxTexture destination);

// Copies out the current targets and returns how many there are: 0 for the back buffer.
MX_API int mx_device_get_render_targets(const MxDevice *device, MxRenderTargetBinding bindings[MX_MAX_RENDER_TARGETS]);

MX_END_DECLS

#endif
