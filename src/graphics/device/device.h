// The device's state, which the files of this layer share.
#ifndef MANX_SRC_GRAPHICS_DEVICE_DEVICE_H
#define MANX_SRC_GRAPHICS_DEVICE_DEVICE_H

#include <manx/core/error.h>
#include <manx/graphics/render_target.h>

#include "graphics/device/program.h"
#include "graphics/device/ring_buffer.h"
#include "graphics/resources/image.h"

// What draws and clears need to know of the current targets.
typedef struct MxiTargetSummary {
    int width, height, sample_count, color_count;
    unsigned buffers;               // MxClearOptions
    const char *unblendable_format; // the name of one that the driver cannot blend into; usually NULL
} MxiTargetSummary;

// Whether there are blend or rasterizer states with which a driver may be unable to draw to the targets.
static inline bool mxi_target_limits_states(const MxiTargetSummary *target) {
    return target->unblendable_format || target->color_count > 1 || target->sample_count > 0;
}

// Flags for what a driver lacks that is drawn without, and so is said only once.
enum {
    MXI_WARNED_OF_FILTER = 1 << 0,
    MXI_WARNED_OF_ALIASING = 1 << 1,
    MXI_WARNED_OF_TARGET = 1 << 2,
};

struct MxDevice {
    MxiGpu *gpu;
    MxWindow *window;
    bool owns_window;
    const void *thread; // the address of a thread-local variable, in the thread that created the device
    MxDeviceDesc desc;
    const MxiGpuCapabilities *capabilities;
    unsigned warnings;
    MxiImage back_buffer;
    MxTexture white_texture;
    int multi_sampled_textures;
    int draw_calls, last_frame_draw_calls;

    MxRenderTargetBinding targets[MX_MAX_RENDER_TARGETS];
    int target_count; // 0 for the back buffer
    MxiTargetSummary target;
    MxViewport viewport;
    MxRect scissor;
    MxBlendState blend;
    MxDepthStencilState depth_stencil;
    MxRasterizerState rasterizer;
    bool outlines_triangles; // the fill mode is wire frame, which the driver lacks
    MxSamplerState samplers[MX_MAX_TEXTURE_SLOTS];
    MxTexture textures[MX_MAX_TEXTURE_SLOTS];
    uint64_t uniform_buffers[MX_MAX_UNIFORM_BLOCKS];
    MxVertexBufferBinding streams[MX_MAX_VERTEX_STREAMS];
    int stream_count;
    MxIndexBuffer indices;
    MxiProgram *program; // from the last apply; NULL if that failed or its effect is gone
    uint64_t applied_effect, active_query;

    // A draw checks and binds only what has changed since the last; whatever could change the outcome clears these.
    bool program_ready; // the program's textures, buffers and pixel shift, and the states
    bool streams_ready; // its attributes, and the two limits
    int64_t vertex_limit, instance_limit;

    MxiProgram *built_in_programs; // a list
    int shader_count;
    MxiRingBuffer user_vertices, user_indices;
    MxiGpuBuffer *quad_indices;
    bool knows_fill_rule;
    MxVec2 tie_nudge; // in pixels

    // Fonts are built on the device, and so tell it how to end them. NULL until one has been made.
    void (*release_fonts)(const MxDevice *device);
};

// Each thread has its own, so its address tells threads apart.
extern _Thread_local char mxi_this_thread;

// Reports, as misuse, a call from a thread that is not the device's. Returns false.
bool mxi_device_refuse_thread(void) MX_COLD;

static inline bool mxi_device_check_thread(const MxDevice *device) {
    return device->thread == &mxi_this_thread || mxi_device_refuse_thread();
}

// Starts each public function that changes a device or calls its driver.
#define MXI_CAN_USE(device) (MX_NOT_NULL(device) && mxi_device_check_thread(device))

// Logs what the driver cannot do, unless that warning has been given.
void mxi_device_warn_once(MxDevice *device, unsigned warning, const char *format, ...) MX_PRINTF(3, 4);

// Finds `tie_nudge` by drawing. `offset`, in pixels, is zero, except to imitate a driver with another rule.
bool mxi_device_learn_fill_rule(MxDevice *device, MxVec2 offset);

// Reports that `limit` forbids something, if the device has the Reach profile and the limit is `exceeded`.
bool mxi_device_check_reach(const MxDevice *device, bool exceeded, const char *limit);

bool mxi_device_check_slot(int slot);
void mxi_device_set_default_states(MxDevice *device);

// Makes the current targets, or the back buffer, the ones drawn to. The second also resets the viewport and the scissor
// rectangle.
void mxi_device_attach_targets(MxDevice *device);
void mxi_device_bind_targets(MxDevice *device);

// Whether the texture is one of the current targets.
bool mxi_device_is_target(const MxDevice *device, MxTexture texture);

// Puts a texture in a slot, to be checked when it is drawn with.
static inline void mxi_device_put_texture(MxDevice *device, int slot, MxTexture texture) {
    if (device->textures[slot].id == texture.id) return;
    device->textures[slot] = texture;
    device->program_ready = false;
}

// Checks and binds all that the applied program needs but its vertices.
bool mxi_device_prepare_program(MxDevice *device);

// A software renderer's threads are idle until a flush, so a frame's first draws are flushed in groups: those are
// filled in while the next have their vertices worked out. A frame of very many draws would pay more than it gained.
enum {
    MXI_DRAWS_PER_FLUSH = 32,
    MXI_LAST_FLUSHED_DRAW = 256,
};

// Sends a draw whose program and attributes are ready.
static inline void mxi_device_submit(MxDevice *device, const MxiGpuDraw *draw) {
    int count = ++device->draw_calls;
    mxi_gpu_draw(device->gpu, draw);
    if (count <= MXI_LAST_FLUSHED_DRAW && count % MXI_DRAWS_PER_FLUSH == 0 && device->capabilities->adapter.is_software)
        mxi_gpu_flush(device->gpu);
}

// As mxi_device_submit, for a draw that must be outlined, or whose 16-bit indices must be widened. `indices` are those
// of the draw, from its first, or NULL.
bool mxi_device_submit_rewritten(MxDevice *device, const MxiGpuDraw *draw, const void *indices);

#endif
