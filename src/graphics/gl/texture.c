#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/resources/dxt.h"

#include <string.h>

static const GLenum KINDS[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};

MxiGlFormat mxi_gl_format(MxSurfaceFormat format) {
    static const MxiGlFormat FORMATS[MX_SURFACE_FORMAT_COUNT] = {
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGB8, GL_RGB, GL_UNSIGNED_SHORT_5_6_5}, // OpenGL 3.3 has no 5-6-5 storage to ask for
        {GL_RGB5_A1, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV},
        {GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
        {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_RGBA, GL_NONE},
        {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_RGBA, GL_NONE},
        {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_RGBA, GL_NONE},
        {GL_RG8_SNORM, GL_RG, GL_BYTE},
        {GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
        {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
        {GL_RG16, GL_RG, GL_UNSIGNED_SHORT},
        {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        {GL_R32F, GL_RED, GL_FLOAT},
        {GL_RG32F, GL_RG, GL_FLOAT},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        {GL_R16F, GL_RED, GL_HALF_FLOAT},
        {GL_RG16F, GL_RG, GL_HALF_FLOAT},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    };
    return FORMATS[format];
}

GLenum mxi_gl_image_target(const MxiGpuTexture *texture, MxCubeMapFace face) {
    return texture->kind == MX_TEXTURE_KIND_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : KINDS[texture->kind];
}

static void edit(MxiGpu *gpu, const MxiGpuTexture *texture) {
    mxi_gl_enter(gpu);
    gpu->ActiveTexture(GL_TEXTURE0 + MXI_GL_EDIT_UNIT);
    gpu->BindTexture(KINDS[texture->kind], texture->object);
}

static MxTextureRegion whole_level(const MxiGpuTexture *texture, int level) {
    return (MxTextureRegion){.level = level,
                             .width = mx_mipmap_size(texture->width, level),
                             .height = mx_mipmap_size(texture->height, level),
                             .depth = mx_mipmap_size(texture->depth, level)};
}

static size_t region_size(const MxiGpuTexture *texture, const MxTextureRegion *region) {
    return mx_surface_format_size(texture->format, region->width, region->height) * (size_t)region->depth;
}

// Direct3D 9 samples a missing channel as 1, where OpenGL gives 0.
static void set_swizzle(MxiGpu *gpu, const MxiGpuTexture *texture) {
    GLenum target = KINDS[texture->kind], layout = mxi_gl_format(texture->format).layout;
    if (texture->format == MX_SURFACE_FORMAT_ALPHA8) {
        gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
        gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_A, GL_RED);
    } else if (layout == GL_RED || layout == GL_RG) {
        if (layout == GL_RED) gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_G, GL_ONE);
        gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_B, GL_ONE);
    }
}

static void define_image(MxiGpu *gpu, const MxiGpuTexture *texture, int level, MxCubeMapFace face, const void *data) {
    MxiGlFormat format = mxi_gl_format(texture->format);
    MxTextureRegion box = whole_level(texture, level);
    GLenum target = mxi_gl_image_target(texture, face);
    if (texture->kind == MX_TEXTURE_KIND_3D)
        gpu->TexImage3D(target, level, (GLint)format.internal, box.width, box.height, box.depth, 0, format.layout,
                        format.type, data);
    else if (mx_surface_format_is_compressed(texture->format))
        gpu->CompressedTexImage2D(target, level, format.internal, box.width, box.height, 0,
                                  (GLsizei)region_size(texture, &box), data);
    else
        gpu->TexImage2D(target, level, (GLint)format.internal, box.width, box.height, 0, format.layout, format.type,
                        data);
}

static bool define_images(MxiGpu *gpu, const MxiGpuTexture *texture, const uint8_t *pixels) {
    MxTextureRegion top = whole_level(texture, 0), first_blank = whole_level(texture, pixels ? 1 : 0);
    void *zeros = NULL;
    if (!texture->is_target && first_blank.level < texture->level_count) {
        zeros = mx_alloc(region_size(texture, &first_blank), 1);
        if (!zeros) return false;
    }
    size_t face_count = texture->kind == MX_TEXTURE_KIND_CUBE ? 6 : 1;
    for (int level = 0; level < texture->level_count; level++)
        for (size_t face = 0; face < face_count; face++)
            define_image(gpu, texture, level, (MxCubeMapFace)face,
                         pixels && level == 0 ? pixels + face * region_size(texture, &top) : zeros);
    mx_free(zeros);
    return true;
}

bool mxi_gpu_texture_create(MxiGpu *gpu, MxiGpuTexture *texture, const void *pixels) {
    if (mx_surface_format_is_compressed(texture->format) && !gpu->has_dxt)
        return mx_error_set("the OpenGL driver lacks DXT textures; convert them with mx_surface_format_to_rgba");
    mxi_gl_begin_checked(gpu);
    gpu->GenTextures(1, &texture->object);
    edit(gpu, texture);
    gpu->TexParameteri(KINDS[texture->kind], GL_TEXTURE_MAX_LEVEL, texture->level_count - 1);
    set_swizzle(gpu, texture);
    if (define_images(gpu, texture, pixels) && mxi_gl_end_checked(gpu, "a texture") &&
        (!texture->is_target || mxi_gl_target_create(gpu, texture)))
        return true;
    mxi_gpu_texture_destroy(gpu, texture);
    return false;
}

void mxi_gpu_texture_destroy(MxiGpu *gpu, MxiGpuTexture *texture) {
    mxi_gl_enter(gpu);
    for (int slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++)
        if (gpu->textures[slot] == texture->object) gpu->textures[slot] = 0;
    gpu->DeleteTextures(1, &texture->object);
    gpu->DeleteRenderbuffers(2, (GLuint[]){texture->samples_object, texture->depth_object});
    texture->object = texture->samples_object = texture->depth_object = 0;
}

void mxi_gpu_texture_write(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, const void *data) {
    MxiGlFormat format = mxi_gl_format(texture->format);
    GLenum target = mxi_gl_image_target(texture, region->face);
    edit(gpu, texture);
    if (texture->kind == MX_TEXTURE_KIND_3D)
        gpu->TexSubImage3D(target, region->level, region->x, region->y, region->z, region->width, region->height,
                           region->depth, format.layout, format.type, data);
    else if (mx_surface_format_is_compressed(texture->format))
        gpu->CompressedTexSubImage2D(target, region->level, region->x, region->y, region->width, region->height,
                                     format.internal, (GLsizei)region_size(texture, region), data);
    else
        gpu->TexSubImage2D(target, region->level, region->x, region->y, region->width, region->height, format.layout,
                           format.type, data);
}

static void read_level(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxiGlFormat format = mxi_gl_format(texture->format);
    GLenum target = mxi_gl_image_target(texture, region->face);
    edit(gpu, texture);
    if (mx_surface_format_is_compressed(texture->format))
        gpu->GetCompressedTexImage(target, region->level, data);
    else
        gpu->GetTexImage(target, region->level, format.layout, format.type, data);
}

static void crop(MxSurfaceFormat format, const MxTextureRegion *level, const uint8_t *from,
                 const MxTextureRegion *region, uint8_t *to) {
    int row_height = mx_surface_format_is_compressed(format) ? MXI_BLOCK_SIDE : 1;
    size_t slice_size = mx_surface_format_size(format, level->width, level->height);
    size_t row_size = mx_surface_format_size(format, region->width, 1),
           indent = mx_surface_format_size(format, region->x, 1);
    for (int z = region->z; z < region->z + region->depth; z++)
        for (int y = region->y; y < region->y + region->height; y += row_height, to += row_size)
            memcpy(to, from + (size_t)z * slice_size + mx_surface_format_size(format, level->width, y) + indent,
                   row_size);
}

bool mxi_gpu_texture_read(MxiGpu *gpu, const MxiGpuTexture *texture, const MxTextureRegion *region, void *data) {
    MxTextureRegion level = whole_level(texture, region->level);
    if (texture->is_target) {
        mxi_gl_target_read(gpu, texture, region, data);
    } else if (region_size(texture, region) == region_size(texture, &level)) {
        read_level(gpu, texture, region, data);
    } else {
        uint8_t *all = mx_alloc(region_size(texture, &level), 1);
        if (!all) return false;
        read_level(gpu, texture, region, all);
        crop(texture->format, &level, all, region, data);
        mx_free(all);
    }
    return true;
}

void mxi_gpu_texture_generate_mipmaps(MxiGpu *gpu, const MxiGpuTexture *texture) {
    if (texture->level_count == 1) return;
    edit(gpu, texture);
    gpu->GenerateMipmap(KINDS[texture->kind]);
}

void mxi_gpu_set_texture(MxiGpu *gpu, int slot, MxTextureKind kind, const MxiGpuTexture *texture) {
    GLuint object = texture ? texture->object : 0;
    if (texture && gpu->textures[slot] == object) return;
    mxi_gl_enter(gpu);
    gpu->textures[slot] = object;
    gpu->ActiveTexture(GL_TEXTURE0 + (GLenum)slot);
    gpu->BindTexture(KINDS[kind], object);
}
