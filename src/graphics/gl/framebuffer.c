#include "graphics/gl/context.h"

#include <manx/core/error.h>

#include "platform/window.h"

static void attach_texture(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, MxiGpuTarget target, int level) {
    gpu->FramebufferTexture2D(framebuffer, attachment, mxi_gl_image_target(target.texture, target.face),
                              target.texture->object, level);
}

static void attach_buffer(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, GLuint buffer) {
    gpu->FramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
}

// Attaches what is drawn to: the samples if there are any, or else the texture.
static void attach_color(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, MxiGpuTarget target) {
    if (target.texture->samples_object)
        attach_buffer(gpu, framebuffer, attachment, target.texture->samples_object);
    else
        attach_texture(gpu, framebuffer, attachment, target, 0);
}

static void attach_depth(MxiGpu *gpu, const MxiGpuTexture *texture) {
    bool has_stencil = texture->depth_format == MX_DEPTH_FORMAT_DEPTH24_STENCIL8;
    attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture->depth_object);
    attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, has_stencil ? texture->depth_object : 0);
}

static void begin_copy(MxiGpu *gpu) {
    mxi_gl_enter(gpu);
    mxi_gl_suspend_masks(gpu);
    gpu->BindFramebuffer(GL_READ_FRAMEBUFFER, gpu->read_framebuffer);
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->write_framebuffer);
}

// Detaches everything, as an attachment would keep a destroyed texture's memory.
static void end_copy(MxiGpu *gpu) {
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->write_framebuffer);
    attach_buffer(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0);
    attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0);
    attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, 0);
    gpu->BindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    mxi_gl_restore_masks(gpu);
}

static void clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil) {
    gpu->ClearColor(color.x, color.y, color.z, color.w);
    gpu->ClearDepth(depth);
    gpu->ClearStencil(stencil);
    gpu->Clear((options & MX_CLEAR_OPTIONS_TARGET ? GL_COLOR_BUFFER_BIT : 0u) |
               (options & MX_CLEAR_OPTIONS_DEPTH_BUFFER ? GL_DEPTH_BUFFER_BIT : 0u) |
               (options & MX_CLEAR_OPTIONS_STENCIL ? GL_STENCIL_BUFFER_BIT : 0u));
}

void mxi_gpu_clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil) {
    // Frames start here, so this takes the context back from any other library that uses OpenGL.
    mxi_gl_make_current(gpu);
    mxi_gl_suspend_masks(gpu);
    clear(gpu, options, color, depth, stencil);
    mxi_gl_restore_masks(gpu);
}

static GLuint create_renderbuffer(MxiGpu *gpu, GLenum format, int sample_count, int width, int height) {
    GLuint buffer = 0;
    gpu->GenRenderbuffers(1, &buffer);
    gpu->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gpu->RenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, width, height);
    return buffer;
}

int mxi_gpu_sample_count(MxiGpu *gpu, MxSurfaceFormat format, int preferred) {
    if (preferred < 2 || gpu->max_samples < 2) return 0;
    mxi_gl_begin_checked(gpu);
    GLuint probe =
        create_renderbuffer(gpu, mxi_gl_format(format).internal, mx_clamp_int(preferred, 2, gpu->max_samples), 1, 1);
    GLint count = 0;
    gpu->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &count);
    gpu->DeleteRenderbuffers(1, &probe);
    return gpu->GetError() == GL_NO_ERROR && count > 1 ? count : 0;
}

bool mxi_gl_target_create(MxiGpu *gpu, MxiGpuTexture *texture) {
    static const GLenum DEPTH_FORMATS[] = {GL_NONE, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8};
    if (texture->sample_count)
        texture->samples_object = create_renderbuffer(gpu, mxi_gl_format(texture->format).internal,
                                                      texture->sample_count, texture->width, texture->height);
    if (texture->depth_format != MX_DEPTH_FORMAT_NONE)
        texture->depth_object = create_renderbuffer(gpu, DEPTH_FORMATS[texture->depth_format], texture->sample_count,
                                                    texture->width, texture->height);
    if (!mxi_gl_end_checked(gpu, "a render target")) return false;
    bool complete = true;
    for (int face = 0; complete && face < (texture->kind == MX_TEXTURE_KIND_CUBE ? 6 : 1); face++) {
        MxiGpuTarget target = {texture, (MxCubeMapFace)face};
        begin_copy(gpu);
        attach_color(gpu, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target);
        attach_depth(gpu, texture);
        complete = gpu->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
        if (complete) clear(gpu, UINT32_MAX, (MxVec4){0}, 1, 0);
        end_copy(gpu);
        if (complete) mxi_gpu_resolve(gpu, target);
    }
    if (complete) mxi_gpu_texture_generate_mipmaps(gpu, texture);
    return complete || mx_error_set("the OpenGL driver cannot draw to a %dx%d %s target", texture->width,
                                    texture->height, mx_surface_format_name(texture->format));
}

void mxi_gl_target_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxiGlFormat format = mxi_gl_format(texture->format);
    begin_copy(gpu);
    attach_texture(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, (MxiGpuTarget){texture, region->face},
                   region->level);
    gpu->ReadPixels(region->x, region->y, region->width, region->height, format.layout, format.type, data);
    end_copy(gpu);
}

void mxi_gpu_set_targets(MxiGpu *gpu, const MxiGpuTarget *targets, int count) {
    GLenum attachments[MX_MAX_RENDER_TARGETS];
    mxi_gl_enter(gpu);
    gpu->BindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    for (int i = 0; i < MX_MAX_RENDER_TARGETS; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        if (i < count)
            attach_color(gpu, GL_DRAW_FRAMEBUFFER, attachments[i], targets[i]);
        else
            attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, attachments[i], 0);
    }
    attach_depth(gpu, targets[0].texture);
    gpu->DrawBuffers(count, attachments);
    gpu->depth_format = targets[0].texture->depth_format;
    mxi_gpu_set_rasterizer(gpu, &gpu->rasterizer); // the depth bias depends on the format
}

void mxi_gpu_resolve(MxiGpu *gpu, MxiGpuTarget target) {
    if (!target.texture->samples_object) return;
    int width = target.texture->width, height = target.texture->height;
    begin_copy(gpu);
    attach_color(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target);
    attach_texture(gpu, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gpu->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    end_copy(gpu);
}

static void copy_to_window(MxiGpu *gpu, const MxiGpuTexture *picture, int window_width, int window_height) {
    float scale = mx_min((float)window_width / (float)picture->width, (float)window_height / (float)picture->height);
    int width = (int)lroundf((float)picture->width * scale), height = (int)lroundf((float)picture->height * scale);
    int left = (window_width - width) / 2, top = window_height - (window_height - height) / 2;
    MxiGpuTarget target = {.texture = picture};
    mxi_gpu_resolve(gpu, target);
    begin_copy(gpu);
    attach_texture(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (width != window_width || height != window_height)
        clear(gpu, MX_CLEAR_OPTIONS_TARGET, mx_vec4(0, 0, 0, 1), 1, 0);
    gpu->BlitFramebuffer(0, 0, picture->width, picture->height, left, top, left + width, top - height,
                         GL_COLOR_BUFFER_BIT, width % picture->width == 0 ? GL_NEAREST : GL_LINEAR);
    mxi_window_swap(gpu->window);
    end_copy(gpu);
}

void mxi_gpu_present(MxiGpu *gpu, const MxiGpuTexture *back_buffer) {
    mxi_gl_make_current(gpu);
    int width = mx_window_pixel_width(gpu->window), height = mx_window_pixel_height(gpu->window);
    if (mx_window_is_headless(gpu->window) || mx_window_is_minimized(gpu->window) || width < 1 || height < 1)
        gpu->Flush();
    else
        copy_to_window(gpu, back_buffer, width, height);
}
