// In Direct3D, a pixel whose centre is exactly on an edge belongs to the shape if that is its top or left edge. OpenGL
// leaves the choice to the driver, and XNA's whole-numbered coordinates put centres on edges all the time.
#include "graphics/device/device.h"

enum {
    SIDE = 2,
    // Vertices are snapped to steps of a pixel, of which a browser reports only the coarsest that is allowed.
    MOST_STEPS = 256,
    FEWEST_STEPS = 16,
};

// A square whose corners are the centres of the target's four pixels, so that it covers exactly one of them.
static const char VERTEX_SOURCE[] =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5, 0.0, 1.0); }";
static const char PIXEL_SOURCE[] = "out vec4 pixel; void main() { pixel = vec4(1.0); }";

static void set_up(MxiGpu *gpu, const MxiGpuTexture *target, MxiGpuProgram *program) {
    mxi_gpu_set_targets(gpu, &(MxiGpuTarget){.texture = target}, 1);
    mxi_gpu_set_viewport(gpu, mx_viewport(0, 0, SIDE, SIDE));
    mxi_gpu_set_blend(gpu, &MX_BLEND_STATE_OPAQUE);
    mxi_gpu_set_rasterizer(gpu, &MX_RASTERIZER_STATE_CULL_NONE);
    mxi_gpu_set_program(gpu, program);
    mxi_gpu_set_attributes(gpu, NULL);
}

// Gives the column and the row of the pixel that the square covers, once moved by that many pixels.
static bool draw_square(MxiGpu *gpu, const MxiGpuTexture *target, MxVec2 offset, MxPoint *covered) {
    MxColor pixels[SIDE][SIDE] = {0};
    mxi_gpu_clear(gpu, MX_CLEAR_OPTIONS_TARGET, MX_VEC4_ZERO, 1, 0);
    mxi_gpu_set_position_shift(gpu, mx_vec2(2 * offset.x / SIDE, -2 * offset.y / SIDE));
    mxi_gpu_draw(gpu, &(MxiGpuDraw){.type = MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, .count = 4, .instance_count = 1});
    bool read =
        mxi_gpu_texture_read(gpu, target, &(MxTextureRegion){.width = SIDE, .height = SIDE, .depth = 1}, pixels);
    *covered = (MxPoint){pixels[0][1].r || pixels[1][1].r, pixels[1][0].r || pixels[1][1].r};
    return read;
}

// Where the driver prefers the other edge, the least move up or to the left leaves no tie for it to settle.
static bool find_nudge(MxiGpu *gpu, const MxiGpuTexture *target, MxVec2 offset, MxVec2 *nudge) {
    *nudge = MX_VEC2_ZERO;
    for (int steps = MOST_STEPS; steps >= FEWEST_STEPS; steps /= 2) {
        MxPoint covered;
        if (!draw_square(gpu, target, mx_vec2_add(offset, *nudge), &covered)) return false;
        if (covered.x == 0 && covered.y == 0) break;
        if (covered.x) nudge->x = -1 / (float)steps;
        if (covered.y) nudge->y = -1 / (float)steps;
    }
    return true;
}

static void restore(MxDevice *device) {
    mxi_device_attach_targets(device);
    mxi_gpu_set_viewport(device->gpu, device->viewport);
    mxi_gpu_set_blend(device->gpu, &device->blend);
    mxi_gpu_set_rasterizer(device->gpu, &device->rasterizer);
    mxi_gpu_set_program(device->gpu, device->program ? device->program->object : NULL);
    device->program_ready = device->streams_ready = false;
}

bool mxi_device_learn_fill_rule(MxDevice *device, MxVec2 offset) {
    MxiGpu *gpu = device->gpu;
    MxiGpuTextureDesc desc = {.width = SIDE, .height = SIDE, .depth = 1, .level_count = 1, .is_target = true};
    MxiGpuProgramDesc shaders = {.vertex_source = VERTEX_SOURCE, .pixel_source = PIXEL_SOURCE, .defines = ""};
    MxiGpuTexture *target = mxi_gpu_texture_create(gpu, &desc, NULL);
    MxiGpuProgram *program = target ? mxi_gpu_program_create(gpu, &shaders, &(int){0}) : NULL;
    if (program) {
        set_up(gpu, target, program);
        device->knows_fill_rule = find_nudge(gpu, target, offset, &device->tie_nudge);
        restore(device);
    }
    mxi_gpu_program_destroy(gpu, program);
    mxi_gpu_texture_destroy(gpu, target);
    return device->knows_fill_rule;
}
