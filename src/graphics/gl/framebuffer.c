#include "graphics/gl/context.h"

#include <manx/core/error.h>

#include "platform/window.h"

static void attach_texture(MxiGpu *gl, GLenum framebuffer, GLenum attachment, MxiGpuTarget target, int level) {
    gl->FramebufferTexture2D(framebuffer, attachment, mxi_gl_image_target(target.texture, target.face),
                             target.texture->object, level);
}

static void attach_buffer(MxiGpu *gl, GLenum framebuffer, GLenum attachment, GLuint buffer) {
    gl->FramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
}

// Attaches what is drawn to: the samples if there are any, or else the texture.
static void attach_color(MxiGpu *gl, GLenum framebuffer, GLenum attachment, MxiGpuTarget target) {
    if (target.texture->samples_object)
        attach_buffer(gl, framebuffer, attachment, target.texture->samples_object);
    else
        attach_texture(gl, framebuffer, attachment, target, 0);
}

static void attach_depth(MxiGpu *gl, const MxiGpuTexture *texture) {
    bool has_stencil = texture->depth_format == MX_DEPTH_FORMAT_DEPTH24_STENCIL8;
    attach_buffer(gl, GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture->depth_object);
    attach_buffer(gl, GL_DRAW_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, has_stencil ? texture->depth_object : 0);
}

static void begin_copy(MxiGpu *gl) {
    mxi_gl_enter(gl);
    mxi_gl_suspend_masks(gl);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, gl->read_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->write_framebuffer);
}

// Detaches everything, as an attachment would keep a destroyed texture's memory.
static void end_copy(MxiGpu *gl) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->write_framebuffer);
    attach_buffer(gl, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0);
    attach_buffer(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0);
    attach_buffer(gl, GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    mxi_gl_restore_masks(gl);
}

static void clear(MxiGpu *gl, unsigned options, MxVec4 color, float depth, int stencil) {
    gl->ClearColor(color.x, color.y, color.z, color.w);
    gl->ClearDepth(depth);
    gl->ClearStencil(stencil);
    gl->Clear((options & MX_CLEAR_OPTIONS_TARGET ? GL_COLOR_BUFFER_BIT : 0u) |
              (options & MX_CLEAR_OPTIONS_DEPTH_BUFFER ? GL_DEPTH_BUFFER_BIT : 0u) |
              (options & MX_CLEAR_OPTIONS_STENCIL ? GL_STENCIL_BUFFER_BIT : 0u));
}

void mxi_gpu_clear(MxiGpu *gl, unsigned options, MxVec4 color, float depth, int stencil) {
    // Frames start here, so this takes the context back from any other library that uses OpenGL.
    mxi_gl_make_current(gl);
    mxi_gl_suspend_masks(gl);
    clear(gl, options, color, depth, stencil);
    mxi_gl_restore_masks(gl);
}

static GLuint create_renderbuffer(MxiGpu *gl, GLenum format, int sample_count, int width, int height) {
    GLuint buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, width, height);
    return buffer;
}

int mxi_gpu_sample_count(MxiGpu *gl, MxSurfaceFormat format, int preferred) {
    if (preferred < 2 || gl->max_samples < 2) return 0;
    mxi_gl_begin_checked(gl);
    GLuint probe =
        create_renderbuffer(gl, mxi_gl_format(format).internal, mx_clamp_int(preferred, 2, gl->max_samples), 1, 1);
    GLint count = 0;
    gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &count);
    gl->DeleteRenderbuffers(1, &probe);
    return gl->GetError() == GL_NO_ERROR && count > 1 ? count : 0;
}

bool mxi_gl_target_create(MxiGpu *gl, MxiGpuTexture *texture) {
    static const GLenum DEPTH_FORMATS[] = {GL_NONE, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8};
    if (texture->sample_count)
        texture->samples_object = create_renderbuffer(gl, mxi_gl_format(texture->format).internal,
                                                      texture->sample_count, texture->width, texture->height);
    if (texture->depth_format != MX_DEPTH_FORMAT_NONE)
        texture->depth_object = create_renderbuffer(gl, DEPTH_FORMATS[texture->depth_format], texture->sample_count,
                                                    texture->width, texture->height);
    if (!mxi_gl_end_checked(gl, "a render target")) return false;
    bool complete = true;
    for (int face = 0; complete && face < (texture->kind == MX_TEXTURE_KIND_CUBE ? 6 : 1); face++) {
        MxiGpuTarget target = {texture, (MxCubeMapFace)face};
        begin_copy(gl);
        attach_color(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target);
        attach_depth(gl, texture);
        complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
        if (complete) clear(gl, UINT32_MAX, (MxVec4){0}, 1, 0);
        end_copy(gl);
        if (complete) mxi_gpu_resolve(gl, target);
    }
    if (complete) mxi_gpu_texture_generate_mipmaps(gl, texture);
    return complete || mx_error_set("the OpenGL driver cannot draw to a %dx%d %s target", texture->width,
                                    texture->height, mx_surface_format_name(texture->format));
}

void mxi_gl_target_read(MxiGpu *gl, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxiGlFormat format = mxi_gl_format(texture->format);
    begin_copy(gl);
    attach_texture(gl, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, (MxiGpuTarget){texture, region->face}, region->level);
    gl->ReadPixels(region->x, region->y, region->width, region->height, format.layout, format.type, data);
    end_copy(gl);
}

void mxi_gpu_set_targets(MxiGpu *gl, const MxiGpuTarget *targets, int count) {
    GLenum attachments[MX_MAX_RENDER_TARGETS];
    mxi_gl_enter(gl);
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    for (int i = 0; i < MX_MAX_RENDER_TARGETS; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        if (i < count)
            attach_color(gl, GL_DRAW_FRAMEBUFFER, attachments[i], targets[i]);
        else
            attach_buffer(gl, GL_DRAW_FRAMEBUFFER, attachments[i], 0);
    }
    attach_depth(gl, targets[0].texture);
    gl->DrawBuffers(count, attachments);
    gl->depth_format = targets[0].texture->depth_format;
    mxi_gpu_set_rasterizer(gl, &gl->rasterizer); // the depth bias depends on the format
}

void mxi_gpu_resolve(MxiGpu *gl, MxiGpuTarget target) {
    if (!target.texture->samples_object) return;
    int width = target.texture->width, height = target.texture->height;
    begin_copy(gl);
    attach_color(gl, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target);
    attach_texture(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    end_copy(gl);
}

static void copy_to_window(MxiGpu *gl, const MxiGpuTexture *picture, int window_width, int window_height) {
    float scale = mx_min((float)window_width / (float)picture->width, (float)window_height / (float)picture->height);
    int width = (int)lroundf((float)picture->width * scale), height = (int)lroundf((float)picture->height * scale);
    int left = (window_width - width) / 2, top = window_height - (window_height - height) / 2;
    MxiGpuTarget target = {.texture = picture};
    mxi_gpu_resolve(gl, target);
    begin_copy(gl);
    attach_texture(gl, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (width != window_width || height != window_height) clear(gl, MX_CLEAR_OPTIONS_TARGET, mx_vec4(0, 0, 0, 1), 1, 0);
    gl->BlitFramebuffer(0, 0, picture->width, picture->height, left, top, left + width, top - height,
                        GL_COLOR_BUFFER_BIT, width % picture->width == 0 ? GL_NEAREST : GL_LINEAR);
    mxi_window_swap(gl->window);
    end_copy(gl);
}

void mxi_gpu_present(MxiGpu *gl, const MxiGpuTexture *back_buffer) {
    mxi_gl_make_current(gl);
    int width = mx_window_pixel_width(gl->window), height = mx_window_pixel_height(gl->window);
    if (mx_window_is_headless(gl->window) || mx_window_is_minimized(gl->window) || width < 1 || height < 1)
        gl->Flush();
    else
        copy_to_window(gl, back_buffer, width, height);
}
