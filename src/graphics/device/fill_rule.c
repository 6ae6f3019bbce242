// In Direct3D, a pixel whose centre is exactly on an edge belongs to the shape if that is its top or left edge. OpenGL
// leaves the choice to the driver, and XNA's whole-numbered coordinates put centres on edges all the time.
#include "graphics/device/device.h"

enum {
    SIDE = 2
};

// A square whose corners are the centres of the target's four pixels, so that it covers exactly one of them.
static const char VERTEX_SOURCE[] =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5, 0.0, 1.0); }";
static const char PIXEL_SOURCE[] = "out vec4 pixel; void main() { pixel = vec4(1.0); }";

static void draw_square(MxiGpu *gpu, const MxiGpuTexture *target, MxiGpuProgram *program) {
    mxi_gpu_set_targets(gpu, &(MxiGpuTarget){.texture = target}, 1);
    mxi_gpu_set_viewport(gpu, mx_viewport(0, 0, SIDE, SIDE));
    mxi_gpu_set_blend(gpu, &MX_BLEND_STATE_OPAQUE);
    mxi_gpu_set_rasterizer(gpu, &MX_RASTERIZER_STATE_CULL_NONE);
    mxi_gpu_set_program(gpu, program);
    mxi_gpu_set_attributes(gpu, NULL);
    mxi_gpu_draw(gpu, &(MxiGpuDraw){.type = MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, .count = 4, .instance_count = 1});
}

static void restore(MxDevice *device) {
    mxi_device_attach_targets(device);
    mxi_gpu_set_viewport(device->gpu, device->viewport);
    mxi_gpu_set_blend(device->gpu, &device->blend);
    mxi_gpu_set_rasterizer(device->gpu, &device->rasterizer);
    mxi_gpu_set_program(device->gpu, device->program ? device->program->object : NULL);
    device->program_ready = device->streams_ready = false;
}

bool mxi_device_learn_fill_rule(MxDevice *device) {
    if (device->knows_fill_rule || device->active_query) return true; // a query would count the square
    MxiGpu *gpu = device->gpu;
    MxiGpuTextureDesc desc = {.width = SIDE, .height = SIDE, .depth = 1, .level_count = 1, .is_target = true};
    MxiGpuProgramDesc shaders = {.vertex_source = VERTEX_SOURCE, .pixel_source = PIXEL_SOURCE, .defines = ""};
    MxiGpuTexture *target = mxi_gpu_texture_create(gpu, &desc, NULL);
    MxiGpuProgram *program = target ? mxi_gpu_program_create(gpu, &shaders, &(int){0}) : NULL;
    MxColor pixels[SIDE][SIDE] = {0};
    if (program) {
        draw_square(gpu, target, program);
        device->knows_fill_rule =
            mxi_gpu_texture_read(gpu, target, &(MxTextureRegion){.width = SIDE, .height = SIDE, .depth = 1}, pixels);
        restore(device);
    }
    mxi_gpu_program_destroy(gpu, program);
    mxi_gpu_texture_destroy(gpu, target);
    // Where the driver prefers the other edge, the least move up or to the left leaves no tie for it to settle.
    float step = device->capabilities->subpixel_step;
    device->tie_nudge =
        mx_vec2(pixels[0][1].r || pixels[1][1].r ? -step : 0, pixels[1][0].r || pixels[1][1].r ? -step : 0);
    return device->knows_fill_rule;
}
