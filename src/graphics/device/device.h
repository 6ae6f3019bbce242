// The device's state, which the files of this layer share.
#ifndef MANX_SRC_GRAPHICS_DEVICE_DEVICE_H
#define MANX_SRC_GRAPHICS_DEVICE_DEVICE_H

#include <manx/graphics/render_target.h>

#include "graphics/device/program.h"
#include "graphics/device/ring_buffer.h"
#include "graphics/gpu.h"

struct MxDevice {
    MxiGpu *gpu;
    MxWindow *window;
    bool owns_window;
    const void *thread; // the address of a thread-local variable, in the thread that created the device
    MxDeviceDesc desc;
    MxGraphicsAdapter adapter;
    MxiGpuTexture back_buffer;
    MxTexture white_texture;
    int draw_calls, last_frame_draw_calls;

    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int target_count;                  // 0 for the back buffer
    const MxiGpuTexture *first_target; // or the back buffer
    MxViewport viewport;
    MxRect scissor;
    MxBlendState blend;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    MxSamplerState samplers[MX_MAX_TEXTURE_SLOTS];
    MxTexture textures[MX_MAX_TEXTURE_SLOTS];
    MxVertexBufferBinding streams[MX_MAX_VERTEX_STREAMS];
    int stream_count;
    MxIndexBuffer indices;
    MxiProgram *program; // from the last apply; NULL if that failed or its effect is gone
    uint64_t applied_effect, active_query;

    // A draw checks and binds only what has changed since the last; whatever could change the outcome clears these.
    bool program_ready; // the program's textures and pixel shift
    bool streams_ready; // its attributes, and the two limits
    int64_t vertex_limit, instance_limit;

    MxiProgram *built_in_programs; // a list
    MxiRingBuffer user_vertices, user_indices;
    MxiGpuBuffer quad_indices;
};

// Reports that `limit` forbids something, if the device has the Reach profile and the limit is `exceeded`.
bool mxi_device_check_reach(const MxDevice *device, bool exceeded, const char *limit);

bool mxi_device_check_slot(int slot);
void mxi_device_set_default_states(MxDevice *device);

// Makes the current targets, or the back buffer, the ones drawn to, and resets the viewport and scissor rectangle.
void mxi_device_bind_targets(MxDevice *device);

// Whether the texture is one of the current targets.
bool mxi_device_is_target(const MxDevice *device, MxTexture texture);

// Puts a texture in a slot, to be checked when it is drawn with.
static inline void mxi_device_put_texture(MxDevice *device, int slot, MxTexture texture) {
    if (device->textures[slot].id == texture.id) return;
    device->textures[slot] = texture;
    device->program_ready = false;
}

// Checks and binds what the applied program samples.
bool mxi_device_prepare_program(MxDevice *device);

// Sends a draw whose program and attributes are ready.
static inline void mxi_device_submit(MxDevice *device, const MxiGpuDraw *draw) {
    device->draw_calls++;
    mxi_gpu_draw(device->gpu, draw);
}

#endif
