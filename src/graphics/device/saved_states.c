// The states that a sprite batch sets, saved and put back together.
#include <manx/core/error.h>
#include <manx/graphics/device.h>

MxDeviceStates mx_device_states(const MxDevice *device) {
    if (!MX_NOT_NULL(device)) return (MxDeviceStates){0};
    return (MxDeviceStates){
        .blend = mx_device_blend_state(device),
        .depth_stencil = mx_device_depth_stencil_state(device),
        .rasterizer = mx_device_rasterizer_state(device),
        .sampler = mx_device_sampler_state(device, 0),
    };
}

bool mx_device_set_states(MxDevice *device, const MxDeviceStates *states) {
    return MX_NOT_NULL(device) && MX_NOT_NULL(states) && mx_device_set_blend_state(device, &states->blend) &&
           mx_device_set_depth_stencil_state(device, &states->depth_stencil) &&
           mx_device_set_rasterizer_state(device, &states->rasterizer) &&
           mx_device_set_sampler_state(device, 0, &states->sampler);
}
