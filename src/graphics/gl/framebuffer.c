#include "graphics/gl/context.h"

#include <manx/core/error.h>

#include "graphics/resources/pixels.h"

void mxi_gl_framebuffers_create(MxiGpu *gpu) {
    GLuint *framebuffers[] = {&gpu->read_framebuffer, &gpu->write_framebuffer, &gpu->framebuffer};
    // OpenGL 3.3 finds a framebuffer incomplete if it would read or draw a colour attachment that it lacks.
    for (int i = 0; i < MX_COUNT_OF(framebuffers); i++) {
        gpu->GenFramebuffers(1, framebuffers[i]);
        gpu->BindFramebuffer(GL_FRAMEBUFFER, *framebuffers[i]);
        gpu->ReadBuffer(GL_NONE);
        gpu->DrawBuffers(1, &(GLenum){GL_NONE});
    }
}

static GLenum depth_attachment(const MxiGpuTexture *texture) {
    return texture->desc.depth_format == MX_DEPTH_FORMAT_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT
                                                                          : GL_DEPTH_ATTACHMENT;
}

// Where a target's own texture goes, when it is by itself.
static GLenum sole_attachment(const MxiGpuTexture *texture) {
    return texture->desc.is_depth ? depth_attachment(texture) : GL_COLOR_ATTACHMENT0;
}

static void attach_texture(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, MxiGpuTarget target, int level) {
    MxTextureKind kind = target.texture->desc.kind;
    if (mxi_gl_has_slices(kind))
        gpu->FramebufferTextureLayer(framebuffer, attachment, target.texture->object, level, target.layer);
    else
        gpu->FramebufferTexture2D(framebuffer, attachment, mxi_gl_image_target(kind, target.face),
                                  target.texture->object, level);
}

static void attach_buffer(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, GLuint buffer) {
    gpu->FramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
}

// Attaches what is drawn to: the samples if there are any, or else the texture.
static void attach_drawn(MxiGpu *gpu, GLenum framebuffer, GLenum attachment, MxiGpuTarget target) {
    if (target.texture->samples)
        attach_buffer(gpu, framebuffer, attachment, target.texture->samples);
    else
        attach_texture(gpu, framebuffer, attachment, target, 0);
}

static void attach_depth(MxiGpu *gpu, MxiGpuTarget target) {
    attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, 0);
    if (target.texture->desc.is_depth)
        attach_drawn(gpu, GL_DRAW_FRAMEBUFFER, depth_attachment(target.texture), target);
    else if (target.texture->depth)
        attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, depth_attachment(target.texture), target.texture->depth);
}

// OpenGL ES always encodes what it writes to an sRGB target.
static void set_encoding(MxiGpu *gpu, bool is_srgb) {
    if (!gpu->is_es) mxi_gl_set_enabled(gpu, GL_FRAMEBUFFER_SRGB, is_srgb);
}

// Stands for a side of a copy that is not used, which like a depth texture has no colour.
static const MxiGpuTextureDesc UNUSED = {.is_depth = true};

// Binds the two spare framebuffers, ready for attachments of those kinds.
static void begin_copy(MxiGpu *gpu, const MxiGpuTextureDesc *source, const MxiGpuTextureDesc *destination) {
    mxi_gl_enter(gpu);
    mxi_gl_suspend_masks(gpu);
    set_encoding(gpu, destination->is_srgb);
    gpu->BindFramebuffer(GL_READ_FRAMEBUFFER, gpu->read_framebuffer);
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->write_framebuffer);
    gpu->ReadBuffer(source->is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    gpu->DrawBuffers(1, &(GLenum){destination->is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0});
}

// Detaches everything, as an attachment would keep a destroyed texture's memory.
static void end_copy(MxiGpu *gpu) {
    static const GLenum FRAMEBUFFERS[] = {GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER};
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->write_framebuffer);
    for (int i = 0; i < MX_COUNT_OF(FRAMEBUFFERS); i++) {
        attach_buffer(gpu, FRAMEBUFFERS[i], GL_COLOR_ATTACHMENT0, 0);
        attach_buffer(gpu, FRAMEBUFFERS[i], GL_DEPTH_STENCIL_ATTACHMENT, 0);
    }
    gpu->BindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    set_encoding(gpu, gpu->is_srgb);
    mxi_gl_restore_masks(gpu);
}

static void clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil) {
    gpu->ClearColor(color.x, color.y, color.z, color.w);
    if (gpu->is_es)
        gpu->ClearDepthf(depth);
    else
        gpu->ClearDepth(depth);
    gpu->ClearStencil(stencil);
    gpu->Clear((options & MX_CLEAR_OPTIONS_TARGET ? GL_COLOR_BUFFER_BIT : 0u) |
               (options & MX_CLEAR_OPTIONS_DEPTH_BUFFER ? GL_DEPTH_BUFFER_BIT : 0u) |
               (options & MX_CLEAR_OPTIONS_STENCIL ? GL_STENCIL_BUFFER_BIT : 0u));
}

void mxi_gl_set_draw_buffers(MxiGpu *gpu, unsigned targets) {
    if (gpu->draw_buffers == targets) return;
    gpu->draw_buffers = targets;
    GLenum attachments[MX_MAX_RENDER_TARGETS];
    int count = 0;
    for (; count == 0 || targets >> count; count++)
        attachments[count] = targets >> count & 1 ? GL_COLOR_ATTACHMENT0 + (GLenum)count : GL_NONE;
    gpu->DrawBuffers(count, attachments);
}

void mxi_gpu_clear(MxiGpu *gpu, unsigned options, MxVec4 color, float depth, int stencil) {
    // Frames start here, so this takes the context back from any other library that uses OpenGL.
    mxi_gl_make_current(gpu);
    mxi_gl_set_draw_buffers(gpu, gpu->color_targets);
    mxi_gl_suspend_masks(gpu);
    clear(gpu, options, color, depth, stencil);
    mxi_gl_restore_masks(gpu);
}

static GLuint create_renderbuffer(MxiGpu *gpu, MxiGlFormat format, const MxiGpuTextureDesc *desc) {
    GLuint buffer = 0;
    gpu->GenRenderbuffers(1, &buffer);
    gpu->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gpu->RenderbufferStorageMultisample(GL_RENDERBUFFER, desc->sample_count, format.internal, desc->width,
                                        desc->height);
    return buffer;
}

// A driver may give more samples than it is asked for, and may allow fewer for one format than it does for another.
int mxi_gpu_sample_count(MxiGpu *gpu, MxSurfaceFormat format, int preferred) {
    MxiGpuTextureDesc desc = {.format = format, .width = 1, .height = 1};
    desc.sample_count = mx_clamp_int(preferred, 0, gpu->capabilities.adapter.max_multi_sample_count);
    for (; desc.sample_count > 1; desc.sample_count /= 2) {
        mxi_gl_begin_checked(gpu);
        GLuint probe = create_renderbuffer(gpu, mxi_gl_format(gpu, &desc), &desc);
        GLint count = 0;
        gpu->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &count);
        gpu->DeleteRenderbuffers(1, &probe);
        if (gpu->GetError() == GL_NO_ERROR && count > 1) return count;
    }
    return 0;
}

// False if the driver cannot draw to it.
static bool clear_new_target(MxiGpu *gpu, MxiGpuTarget target) {
    begin_copy(gpu, &UNUSED, &target.texture->desc);
    attach_depth(gpu, target);
    if (!target.texture->desc.is_depth) attach_drawn(gpu, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target);
    bool is_complete = gpu->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_complete) clear(gpu, UINT32_MAX, (MxVec4){0}, 1, 0);
    end_copy(gpu);
    if (is_complete) mxi_gpu_resolve(gpu, target);
    return is_complete;
}

bool mxi_gl_target_create(MxiGpu *gpu, MxiGpuTexture *texture) {
    const MxiGpuTextureDesc *desc = &texture->desc;
    if (desc->sample_count) texture->samples = create_renderbuffer(gpu, mxi_gl_format(gpu, desc), desc);
    if (desc->depth_format != MX_DEPTH_FORMAT_NONE && !desc->is_depth)
        texture->depth = create_renderbuffer(gpu, mxi_gl_depth_format(desc->depth_format), desc);
    if (!mxi_gl_end_checked(gpu, "a render target")) return false;
    for (int i = 0; i < mxi_face_count(desc) * desc->depth; i++)
        if (!clear_new_target(gpu, (MxiGpuTarget){texture, (MxCubeMapFace)(i / desc->depth), i % desc->depth}))
            return mx_error_set("the %s driver cannot draw to a %dx%d %s target", gpu->capabilities.api_name,
                                desc->width, desc->height, mx_surface_format_name(desc->format));
    return true;
}

void mxi_gl_read_pixels(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, MxiGlFormat format,
                        size_t slice_size, void *data) {
    MxiGpuTarget slice = {texture, region->face, region->z};
    begin_copy(gpu, &texture->desc, &UNUSED);
    for (int i = 0; i < region->depth; i++, slice.layer++) {
        attach_texture(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, slice, region->level);
        gpu->ReadPixels(region->x, region->y, region->width, region->height, format.layout, format.type,
                        (char *)data + (size_t)i * slice_size);
    }
    end_copy(gpu);
}

void mxi_gpu_set_targets(MxiGpu *gpu, const MxiGpuTarget *targets, int count) {
    int color_count = count - targets[count - 1].texture->desc.is_depth;
    MxiGpuTarget depth = targets[color_count < count ? color_count : 0];
    mxi_gl_enter(gpu);
    gpu->BindFramebuffer(GL_FRAMEBUFFER, gpu->framebuffer);
    gpu->is_srgb = false;
    for (int i = 0; i < MX_MAX_RENDER_TARGETS; i++) {
        GLenum attachment = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        if (i < color_count) {
            attach_drawn(gpu, GL_DRAW_FRAMEBUFFER, attachment, targets[i]);
            gpu->is_srgb |= targets[i].texture->desc.is_srgb;
        } else if (gpu->color_targets >> i & 1) {
            attach_buffer(gpu, GL_DRAW_FRAMEBUFFER, attachment, 0);
        }
    }
    attach_depth(gpu, depth);
    gpu->color_targets = (1u << color_count) - 1;
    mxi_gl_set_draw_buffers(gpu, gpu->color_targets);
    set_encoding(gpu, gpu->is_srgb);
    gpu->depth_format = depth.texture->desc.depth_format;
    mxi_gl_apply_depth_bias(gpu);
}

void mxi_gpu_resolve(MxiGpu *gpu, MxiGpuTarget target) {
    if (target.texture->samples) mxi_gpu_copy_target(gpu, target, target);
}

void mxi_gpu_copy_target(MxiGpu *gpu, MxiGpuTarget from, MxiGpuTarget to) {
    const MxiGpuTextureDesc *desc = &from.texture->desc;
    begin_copy(gpu, desc, &to.texture->desc);
    attach_drawn(gpu, GL_READ_FRAMEBUFFER, sole_attachment(from.texture), from);
    attach_texture(gpu, GL_DRAW_FRAMEBUFFER, sole_attachment(to.texture), to, 0);
    gpu->BlitFramebuffer(0, 0, desc->width, desc->height, 0, 0, desc->width, desc->height,
                         desc->is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    end_copy(gpu);
}

static void copy_to_window(MxiGpu *gpu, const MxiGpuTexture *back_buffer, int window_width, int window_height) {
    const MxiGpuTextureDesc *picture = &back_buffer->desc;
    float scale = mx_min((float)window_width / (float)picture->width, (float)window_height / (float)picture->height);
    int width = (int)lroundf((float)picture->width * scale), height = (int)lroundf((float)picture->height * scale);
    int left = (window_width - width) / 2, top = window_height - (window_height - height) / 2;
    bool is_filtered = width % picture->width != 0 && gpu->capabilities.formats[picture->format] & MXI_GPU_FILTERS;
    MxiGpuTarget target = {.texture = back_buffer};
    mxi_gpu_resolve(gpu, target);
    begin_copy(gpu, picture, &UNUSED);
    attach_texture(gpu, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
    gpu->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (width != window_width || height != window_height)
        clear(gpu, MX_CLEAR_OPTIONS_TARGET, mx_vec4(0, 0, 0, 1), 1, 0);
    gpu->BlitFramebuffer(0, 0, picture->width, picture->height, left, top, left + width, top - height,
                         GL_COLOR_BUFFER_BIT, is_filtered ? GL_LINEAR : GL_NEAREST);
    mxi_gl_context_swap(gpu->context);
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
