// XNA's GraphicsDevice: the back buffer, clearing, the viewport and the current states. What binds or draws a resource
// is in that resource's header. Only the thread that created a device may use it and its resources.
// A call that breaks a rule does nothing, and reports the rule through mx_error() and the log.
#ifndef MANX_GRAPHICS_DEVICE_H
#define MANX_GRAPHICS_DEVICE_H

#include <manx/graphics/states.h>
#include <manx/graphics/surface_format.h>
#include <manx/math/rect.h>
#include <manx/math/vec4.h>
#include <manx/math/viewport.h>

MX_BEGIN_DECLS

typedef struct MxDevice MxDevice;

typedef enum MxGraphicsProfile {
    MX_GRAPHICS_PROFILE_REACH,
    MX_GRAPHICS_PROFILE_HI_DEF,
} MxGraphicsProfile;

// What a target holds when it is set again.
typedef enum MxRenderTargetUsage {
    MX_RENDER_TARGET_USAGE_DISCARD_CONTENTS,  // it is cleared to dark purple, as in XNA
    MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS, // what it held
    MX_RENDER_TARGET_USAGE_PLATFORM_CONTENTS, // whichever is faster: here, what it held
} MxRenderTargetUsage;

// XNA's PresentationParameters, with the profile.
typedef struct MxDeviceDesc {
    int width, height;          // of the back buffer, in pixels; default 800x480
    MxSurfaceFormat format;     // preferred; one that cannot be drawn to gives COLOR
    MxDepthFormat depth_format; // NONE gives the default, DEPTH24_STENCIL8; see no_depth_buffer
    int multi_sample_count;     // preferred samples a pixel; 0 for no multisampling
    MxRenderTargetUsage usage;  // what the back buffer holds on returning to it from a render target
    bool no_depth_buffer;
    bool reach_profile;              // enforce the limits of XNA's Reach profile; the default is HiDef
    bool no_half_pixel_shift;        // pixel centres are at halves, as in OpenGL, not at whole numbers, as in XNA
    bool no_software_multi_sampling; // ignore multi_sample_count where the CPU draws, which it slows severalfold
} MxDeviceDesc;

// A headless device, for tests and tools; a game has its own. `desc` may be NULL. NULL on failure; with no OpenGL,
// mx_error() says what to install.
MX_API MxDevice *mx_device_create(const MxDeviceDesc *desc);

// Destroys a device from mx_device_create with all that is left of its resources and sprite batches. NULL is allowed.
MX_API void mx_device_destroy(MxDevice *device);

// Whether the caller is on the thread that created the device, which alone may use it. Safe on any thread.
MX_API bool mx_device_is_own_thread(const MxDevice *device);

// Makes a new back buffer and sets it as the target. Resources and states are kept; the profile cannot change. On
// failure the old back buffer stays.
MX_API bool mx_device_reset(MxDevice *device, const MxDeviceDesc *desc);

// What the device really has, with no field left to its default.
MX_API MxDeviceDesc mx_device_presentation_parameters(const MxDevice *device);

// The back buffer's size in pixels.
MX_API int mx_device_back_buffer_width(const MxDevice *device);
MX_API int mx_device_back_buffer_height(const MxDevice *device);

// The profile whose limits are enforced.
MX_API MxGraphicsProfile mx_device_graphics_profile(const MxDevice *device);

// Ends the frame and shows the back buffer, scaled to fit the window. A game's loop calls it after Draw. The back
// buffer keeps its picture. Fails if a render target is set, or if the device is lost.
MX_API bool mx_device_present(MxDevice *device);

// Whether the browser or the driver has taken the GPU away, with all the device's resources. A lost device stays lost:
// it draws nothing, and can make no textures, buffers or effects.
MX_API bool mx_device_is_lost(const MxDevice *device);

// The draw calls sent to the driver since the last present, and in the frame that it ended.
MX_API int mx_device_draw_call_count(const MxDevice *device);
MX_API int mx_device_last_frame_draw_call_count(const MxDevice *device);

// The shader programs compiled since the device was created. Each is a pause, so the count should stay still in play.
MX_API int mx_device_shader_count(const MxDevice *device);

// Flags.
typedef enum MxClearOptions {
    MX_CLEAR_OPTIONS_TARGET = 1,
    MX_CLEAR_OPTIONS_DEPTH_BUFFER = 2,
    MX_CLEAR_OPTIONS_STENCIL = 4,
} MxClearOptions;

// Clears the whole of the current targets, with depth to 1 and stencil to 0, whatever the viewport, scissor and states.
MX_API void mx_device_clear(MxDevice *device, MxColor color);

// As mx_device_clear, for the MxClearOptions given. Fails if the target lacks a depth or stencil buffer that they name.
MX_API bool mx_device_clear_buffers(MxDevice *device, unsigned options, MxVec4 color, float depth, int stencil);

// The part of the target that is drawn to, from its top left. The setter fails unless it is inside the target, with
// depths from 0 to 1. A change of target resets it to the whole target.
MX_API MxViewport mx_device_viewport(const MxDevice *device);
MX_API bool mx_device_set_viewport(MxDevice *device, MxViewport viewport);

// Where drawing is allowed when the rasterizer state's scissor test is on, in the target's pixels whatever the
// viewport. It may overhang the target; the setter fails on a negative size. A change of target resets it.
MX_API MxRect mx_device_scissor_rectangle(const MxDevice *device);
MX_API bool mx_device_set_scissor_rectangle(MxDevice *device, MxRect rectangle);

// The states. A setter copies the state; NULL gives a new device's. It fails on a field that is out of range.
MX_API MxBlendState mx_device_blend_state(const MxDevice *device);
MX_API bool mx_device_set_blend_state(MxDevice *device, const MxBlendState *state);
MX_API MxDepthStencilState mx_device_depth_stencil_state(const MxDevice *device);
MX_API bool mx_device_set_depth_stencil_state(MxDevice *device, const MxDepthStencilState *state);
MX_API MxRasterizerState mx_device_rasterizer_state(const MxDevice *device);
MX_API bool mx_device_set_rasterizer_state(MxDevice *device, const MxRasterizerState *state);

// The number of texture and sampler slots. Vertex and pixel shaders share them.
#define MX_MAX_TEXTURE_SLOTS 15

// The sampler state of a slot, as the other states.
MX_API MxSamplerState mx_device_sampler_state(const MxDevice *device, int slot);
MX_API bool mx_device_set_sampler_state(MxDevice *device, int slot, const MxSamplerState *state);

// The four states that a sprite batch sets, for code that draws and must then put them back.
typedef struct MxDeviceStates {
    MxBlendState blend;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxSamplerState sampler; // of slot 0
} MxDeviceStates;

// All four at once. The setter sets them in that order, and stops at one that fails.
MX_API MxDeviceStates mx_device_states(const MxDevice *device);
MX_API bool mx_device_set_states(MxDevice *device, const MxDeviceStates *states);

// Single fields of the current blend and depth-stencil states.
MX_API MxColor mx_device_blend_factor(const MxDevice *device);
MX_API void mx_device_set_blend_factor(MxDevice *device, MxColor factor);
MX_API uint32_t mx_device_multi_sample_mask(const MxDevice *device);
MX_API void mx_device_set_multi_sample_mask(MxDevice *device, uint32_t mask);
MX_API int mx_device_reference_stencil(const MxDevice *device);
MX_API void mx_device_set_reference_stencil(MxDevice *device, int reference);

// Copies a region of the back buffer (NULL: all) in its format, top row first. `size` must be exactly the region's.
// It waits for drawing to finish. HiDef only.
MX_API bool mx_device_get_back_buffer_data(MxDevice *device, const MxRect *region, void *data, size_t size);

// Saves the back buffer as a PNG that looks as the window does: opaque. It works in either profile.
MX_API bool mx_device_save_screenshot(MxDevice *device, const char *path);

MX_END_DECLS

#endif
