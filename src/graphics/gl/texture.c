#include "graphics/gl/context.h"

#include <manx/core/memory.h>

#include "graphics/resources/pixels.h"

static void edit(MxiGpu *gpu, const MxiGpuTexture *texture) {
    mxi_gl_enter(gpu);
    gpu->ActiveTexture(GL_TEXTURE0 + MXI_GL_EDIT_UNIT);
    gpu->BindTexture(mxi_gl_binding_target(texture->desc.kind), texture->object);
}

static void define_image(MxiGpu *gpu, const MxiGpuTextureDesc *desc, int level, MxCubeMapFace face, const void *data) {
    MxiGlFormat format = mxi_gl_format(gpu, desc);
    MxTextureRegion box = mxi_whole_level(desc, level);
    GLenum target = mxi_gl_image_target(desc->kind, face);
    GLsizei size = (GLsizei)mxi_region_size(desc->format, &box);
    bool is_compressed = mx_surface_format_is_compressed(desc->format);
    if (mxi_gl_has_slices(desc->kind) && is_compressed)
        gpu->CompressedTexImage3D(target, level, format.internal, box.width, box.height, box.depth, 0, size, data);
    else if (mxi_gl_has_slices(desc->kind))
        gpu->TexImage3D(target, level, (GLint)format.internal, box.width, box.height, box.depth, 0, format.layout,
                        format.type, data);
    else if (is_compressed)
        gpu->CompressedTexImage2D(target, level, format.internal, box.width, box.height, 0, size, data);
    else
        gpu->TexImage2D(target, level, (GLint)format.internal, box.width, box.height, 0, format.layout, format.type,
                        data);
}

// OpenGL ES fixes the whole chain at once, without which browsers cannot always read its smaller levels.
static void allocate_storage(MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    GLenum target = mxi_gl_binding_target(desc->kind), format = mxi_gl_format(gpu, desc).internal;
    if (mxi_gl_has_slices(desc->kind))
        gpu->TexStorage3D(target, desc->level_count, format, desc->width, desc->height, desc->depth);
    else
        gpu->TexStorage2D(target, desc->level_count, format, desc->width, desc->height);
}

static bool define_images(MxiGpu *gpu, const MxiGpuTexture *texture, const uint8_t *pixels) {
    const MxiGpuTextureDesc *desc = &texture->desc;
    MxTextureRegion first_blank = mxi_whole_level(desc, pixels ? 1 : 0);
    void *zeros = NULL;
    // A target is cleared later, and WebGL zeroes whatever it is not given.
    if (!desc->is_target && !desc->is_uninitialized && !MXI_GL_IS_WEB && first_blank.level < desc->level_count) {
        zeros = mx_alloc(mxi_region_size(desc->format, &first_blank), 1);
        if (!zeros) return false;
    }
    if (gpu->is_es) allocate_storage(gpu, desc);
    for (int level = 0; level < desc->level_count; level++) {
        for (MxTextureRegion box = mxi_whole_level(desc, level); (int)box.face < mxi_face_count(desc); box.face++) {
            const void *data =
                pixels && level == 0 ? pixels + (size_t)box.face * mxi_region_size(desc->format, &box) : zeros;
            if (!gpu->is_es)
                define_image(gpu, desc, level, box.face, data);
            else if (data)
                mxi_gpu_texture_write(gpu, texture, &box, data);
        }
    }
    mx_free(zeros);
    return true;
}

MxiGpuTexture *mxi_gpu_texture_create(MxiGpu *gpu, const MxiGpuTextureDesc *desc, const void *pixels) {
    MxiGpuTexture *texture = mx_alloc(1, sizeof *texture);
    if (!texture) return NULL;
    texture->desc = *desc;
    mxi_gl_begin_checked(gpu);
    texture->object = pixels ? 0 : mxi_gl_take_reserved(gpu, desc);
    bool has_storage = texture->object != 0;
    if (!has_storage) gpu->GenTextures(1, &texture->object);
    edit(gpu, texture);
    gpu->TexParameteri(mxi_gl_binding_target(desc->kind), GL_TEXTURE_MAX_LEVEL, desc->level_count - 1);
    mxi_gl_set_swizzle(gpu, desc);
    if ((has_storage || define_images(gpu, texture, pixels)) && mxi_gl_end_checked(gpu, "a texture") &&
        (!desc->is_target || mxi_gl_target_create(gpu, texture)))
        return texture;
    mxi_gpu_texture_destroy(gpu, texture);
    return NULL;
}

void mxi_gpu_texture_destroy(MxiGpu *gpu, MxiGpuTexture *texture) {
    if (!texture) return;
    mxi_gl_enter(gpu);
    for (int slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++)
        if (gpu->slots[slot].texture == texture) gpu->slots[slot].texture = NULL;
    gpu->DeleteTextures(1, &texture->object);
    gpu->DeleteRenderbuffers(2, (GLuint[]){texture->samples, texture->depth});
    mx_free(texture);
}

void mxi_gpu_texture_write(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, const void *data) {
    const MxiGpuTextureDesc *desc = &texture->desc;
    MxiGlFormat format = mxi_gl_format(gpu, desc);
    GLenum target = mxi_gl_image_target(desc->kind, region->face);
    GLsizei size = (GLsizei)mxi_region_size(desc->format, region);
    bool is_compressed = mx_surface_format_is_compressed(desc->format);
    edit(gpu, texture);
    if (mxi_gl_has_slices(desc->kind) && is_compressed)
        gpu->CompressedTexSubImage3D(target, region->level, region->x, region->y, region->z, region->width,
                                     region->height, region->depth, format.internal, size, data);
    else if (mxi_gl_has_slices(desc->kind))
        gpu->TexSubImage3D(target, region->level, region->x, region->y, region->z, region->width, region->height,
                           region->depth, format.layout, format.type, data);
    else if (is_compressed)
        gpu->CompressedTexSubImage2D(target, region->level, region->x, region->y, region->width, region->height,
                                     format.internal, size, data);
    else
        gpu->TexSubImage2D(target, region->level, region->x, region->y, region->width, region->height, format.layout,
                           format.type, data);
}

static void read_level(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxiGlFormat format = mxi_gl_format(gpu, &texture->desc);
    GLenum target = mxi_gl_image_target(texture->desc.kind, region->face);
    edit(gpu, texture);
    if (mx_surface_format_is_compressed(texture->desc.format))
        gpu->GetCompressedTexImage(target, region->level, data);
    else
        gpu->GetTexImage(target, region->level, format.layout, format.type, data);
}

static bool read_from_level(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxSurfaceFormat format = texture->desc.format;
    MxTextureRegion level = mxi_whole_level(&texture->desc, region->level);
    if (mxi_region_size(format, region) == mxi_region_size(format, &level)) {
        read_level(gpu, texture, region, data);
        return true;
    }
    void *all = mx_alloc(mxi_region_size(format, &level), 1);
    if (!all) return false;
    read_level(gpu, texture, region, all);
    mxi_region_extract(format, &level, all, region, data);
    mx_free(all);
    return true;
}

static void read_as(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, MxSurfaceFormat format,
                    void *data) {
    mxi_gl_read_pixels(gpu, texture, region, mxi_gl_format(gpu, &(MxiGpuTextureDesc){.format = format}),
                       mx_surface_format_size(format, region->width, region->height), data);
}

// The only layouts that OpenGL ES promises to read are four bytes, four floats, and 10-10-10-2.
static MxSurfaceFormat readable_format(const MxiGpu *gpu, MxSurfaceFormat format) {
    if (!gpu->is_es || format == MX_SURFACE_FORMAT_RGBA1010102) return format;
    return format >= MX_SURFACE_FORMAT_SINGLE ? MX_SURFACE_FORMAT_VECTOR4 : MX_SURFACE_FORMAT_COLOR;
}

bool mxi_gpu_texture_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    if (!gpu->is_es && !texture->desc.is_target) return read_from_level(gpu, texture, region, data);
    MxSurfaceFormat format = texture->desc.format, readable = readable_format(gpu, format);
    if (readable == format) {
        read_as(gpu, texture, region, format, data);
        return true;
    }
    size_t count = (size_t)region->width * (size_t)region->height * (size_t)region->depth;
    void *pixels = mx_alloc(count, mx_surface_format_size(readable, 1, 1));
    if (!pixels) return false;
    read_as(gpu, texture, region, readable, pixels);
    if (format == MX_SURFACE_FORMAT_ALPHA8)
        for (size_t i = 0; i < count; i++) ((uint8_t *)data)[i] = ((const MxColor *)pixels)[i].r;
    else
        mxi_pixels_convert(readable, pixels, format, data, count);
    mx_free(pixels);
    return true;
}

void mxi_gpu_texture_generate_mipmaps(MxiGpu *gpu, const MxiGpuTexture *texture) {
    edit(gpu, texture);
    gpu->GenerateMipmap(mxi_gl_binding_target(texture->desc.kind));
}
