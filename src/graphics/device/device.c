// The device's life, and its back buffer.
#include "graphics/device/device.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/graphics/image_encoder.h>

#include "graphics/resources/texture.h"
#include "graphics/window_device.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    REACH_MAX_TEXTURE_SIZE = 2048,
    REACH_MAX_CUBE_SIZE = 512,
    MAX_WARNING = 256,
};

bool mxi_device_check_reach(const MxDevice *device, bool exceeded, const char *limit) {
    return !exceeded || !device->desc.reach_profile || mx_error_misuse("the Reach profile %s; use HiDef", limit);
}

void mxi_device_warn_once(MxDevice *device, unsigned warning, const char *format, ...) {
    if (device->warnings & warning) return;
    device->warnings |= warning;
    char complaint[MAX_WARNING];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    mx_log(MX_LOG_LEVEL_WARNING, "this %s driver %s", device->capabilities->api_name, complaint);
}

static MxDeviceDesc fill_defaults(const MxDeviceDesc *desc) {
    MxDeviceDesc full = desc ? *desc : (MxDeviceDesc){0};
    if (full.width == 0) full.width = MX_WINDOW_DEFAULT_WIDTH;
    if (full.height == 0) full.height = MX_WINDOW_DEFAULT_HEIGHT;
    if (full.depth_format == MX_DEPTH_FORMAT_NONE) full.depth_format = MX_DEPTH_FORMAT_DEPTH24_STENCIL8;
    if (full.no_depth_buffer) full.depth_format = MX_DEPTH_FORMAT_NONE;
    return full;
}

bool mx_device_reset(MxDevice *device, const MxDeviceDesc *desc) {
    if (!MXI_CAN_USE(device)) return false;
    MxDeviceDesc full = fill_defaults(desc);
    if (full.no_software_multi_sampling && mx_device_adapter(device).is_software) full.multi_sample_count = 0;
    MxRenderTargetDesc target = {.width = full.width,
                                 .height = full.height,
                                 .format = full.format,
                                 .depth_format = full.depth_format,
                                 .multi_sample_count = full.multi_sample_count,
                                 .usage = full.usage};
    MxiGpuTextureDesc image;
    MxiImage back_buffer;
    if (!mxi_target_describe(device, &target, &image) || !mxi_image_create(device->gpu, &back_buffer, &image, NULL))
        return false;
    mx_device_set_render_targets(device, NULL, 0);
    mxi_image_destroy(device->gpu, &device->back_buffer);
    device->back_buffer = back_buffer;
    full.format = image.format;
    full.multi_sample_count = image.sample_count;
    full.reach_profile = device->desc.reach_profile;
    device->desc = full;
    mxi_device_bind_targets(device);
    return true;
}

static bool start(MxDevice *device, const MxDeviceDesc *desc) {
    device->gpu = mxi_gpu_create(device->window);
    if (!device->gpu) return false;
    device->capabilities = mxi_gpu_capabilities(device->gpu);
    device->user_vertices.role = MXI_GPU_VERTICES;
    device->user_indices.role = MXI_GPU_INDICES;
    device->desc.reach_profile = desc && desc->reach_profile;
    mxi_device_set_default_states(device);
    if (!mx_device_reset(device, desc)) return false;
    device->white_texture =
        mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1, .pixels = &MX_COLOR_WHITE});
    return mx_texture_is_valid(device->white_texture);
}

_Thread_local char mxi_this_thread;

bool mxi_device_refuse_thread(void) {
    return mx_error_misuse(
        "a graphics device and its resources can be used only on the thread that created the device");
}

bool mx_device_is_own_thread(const MxDevice *device) {
    return MX_NOT_NULL(device) && device->thread == &mxi_this_thread;
}

MxDevice *mxi_device_create_on_window(MxWindow *window, const MxDeviceDesc *desc) {
    MxDevice *device = mx_alloc(1, sizeof *device);
    if (!device) return NULL;
    device->window = window;
    device->thread = &mxi_this_thread;
    if (start(device, desc)) return device;
    mx_device_destroy(device);
    return NULL;
}

MxDevice *mx_device_create(const MxDeviceDesc *desc) {
    MxWindow *window = mx_window_create(&(MxWindowDesc){.headless = true});
    MxDevice *device = window ? mxi_device_create_on_window(window, desc) : NULL;
    if (device)
        device->owns_window = true;
    else
        mx_window_destroy(window);
    return device;
}

void mx_device_destroy(MxDevice *device) {
    if (!device || !mxi_device_check_thread(device)) return;
    if (device->gpu) {
        device->target_count = 0;
        if (device->release_fonts) device->release_fonts(device);
        mxi_resource_destroy_all(device);
        mxi_program_destroy_built_ins(device);
        mxi_gpu_buffer_destroy(device->gpu, device->user_vertices.buffer);
        mxi_gpu_buffer_destroy(device->gpu, device->user_indices.buffer);
        mxi_gpu_buffer_destroy(device->gpu, device->quad_indices);
        mxi_image_destroy(device->gpu, &device->back_buffer);
        mxi_gpu_destroy(device->gpu);
    }
    if (device->owns_window) mx_window_destroy(device->window);
    mx_free(device);
}

MxDeviceDesc mx_device_presentation_parameters(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxDeviceDesc){0};
    return device->desc;
}

int mx_device_back_buffer_width(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->desc.width;
}

int mx_device_back_buffer_height(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->desc.height;
}

MxGraphicsProfile mx_device_graphics_profile(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxGraphicsProfile){0};
    return device->desc.reach_profile ? MX_GRAPHICS_PROFILE_REACH : MX_GRAPHICS_PROFILE_HI_DEF;
}

MxGraphicsAdapter mx_device_adapter(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxGraphicsAdapter){0};
    MxGraphicsAdapter adapter = device->capabilities->adapter;
    adapter.display = mx_window_display(device->window);
    if (device->desc.reach_profile) {
        adapter.max_texture_size = mx_clamp_int(adapter.max_texture_size, 0, REACH_MAX_TEXTURE_SIZE);
        adapter.max_cube_size = REACH_MAX_CUBE_SIZE;
        adapter.max_volume_size = adapter.max_layer_count = 0;
    }
    return adapter;
}

MxDisplayMode mx_device_display_mode(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxDisplayMode){0};
    return mx_display_current_mode(mx_window_display(device->window));
}

bool mx_device_present(MxDevice *device) {
    if (!MXI_CAN_USE(device)) return false;
    device->last_frame_draw_calls = device->draw_calls;
    device->draw_calls = 0;
    if (device->target_count > 0)
        return mx_error_misuse("cannot present while a render target is set; set the back buffer before Draw ends");
    if (mxi_gpu_is_lost(device->gpu)) return mx_error_set("cannot present: the graphics device has been lost");
    mxi_gpu_present(device->gpu, device->back_buffer.object);
    return true;
}

bool mx_device_is_lost(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return false;
    return mxi_gpu_is_lost(device->gpu);
}

void mxi_device_finish(MxDevice *device) {
    mxi_gpu_finish(device->gpu);
}

int mx_device_draw_call_count(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->draw_calls;
}

int mx_device_last_frame_draw_call_count(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return 0;
    return device->last_frame_draw_calls;
}

void mx_device_clear(MxDevice *device, MxColor color) {
    if (!MXI_CAN_USE(device)) return;
    mxi_gpu_clear(device->gpu, device->target.buffers, mx_color_to_vec4(color), 1, 0);
}

bool mx_device_clear_buffers(MxDevice *device, unsigned options, MxVec4 color, float depth, int stencil) {
    if (!MXI_CAN_USE(device)) return false;
    if (options & ~device->target.buffers)
        return mx_error_misuse("cannot clear a colour, depth or stencil buffer that the current target does not have");
    mxi_gpu_clear(device->gpu, options, color, depth, stencil);
    return true;
}

bool mx_device_get_back_buffer_data(MxDevice *device, const MxRect *region, void *data, size_t size) {
    if (!MXI_CAN_USE(device)) return false;
    if (!mxi_device_check_reach(device, true, "cannot read the back buffer")) return false;
    MxTextureRegion box = {0};
    if (region)
        box = (MxTextureRegion){.x = region->x, .y = region->y, .width = region->width, .height = region->height};
    if (!mxi_texture_check_transfer(&device->back_buffer.desc, &box, data, size)) return false;
    mxi_gpu_resolve(device->gpu, (MxiGpuTarget){.texture = device->back_buffer.object});
    return mxi_image_read(device->gpu, &device->back_buffer, &box, data);
}

bool mx_device_save_screenshot(MxDevice *device, const char *path) {
    if (!MXI_CAN_USE(device)) return false;
    if (!MX_NOT_NULL(path)) return false;
    mxi_gpu_resolve(device->gpu, (MxiGpuTarget){.texture = device->back_buffer.object});
    MxColor *pixels = mxi_texture_read_colors(device, &device->back_buffer);
    if (!pixels) return false;
    for (size_t i = 0; i < (size_t)device->desc.width * (size_t)device->desc.height; i++) pixels[i].a = 255;
    bool saved = mx_png_save(path, pixels, device->desc.width, device->desc.height);
    mx_free(pixels);
    return saved;
}
