// OpenGL's names for formats and kinds of texture.
#include "graphics/gl/context.h"

MxiGlFormat mxi_gl_format(const MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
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
    static const GLenum SRGB_FORMATS[] = {
        [MX_SURFACE_FORMAT_COLOR] = GL_SRGB8_ALPHA8,
        [MX_SURFACE_FORMAT_DXT1] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
        [MX_SURFACE_FORMAT_DXT3] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT,
        [MX_SURFACE_FORMAT_DXT5] = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
    };
    if (desc->is_depth) return mxi_gl_depth_format(desc->depth_format);
    MxiGlFormat format = FORMATS[desc->format];
    if (desc->is_srgb) format.internal = SRGB_FORMATS[desc->format];
    if (gpu->is_es && desc->format == MX_SURFACE_FORMAT_BGR565) format.internal = GL_RGB565;
    return format;
}

MxiGlFormat mxi_gl_depth_format(MxDepthFormat format) {
    static const MxiGlFormat FORMATS[] = {
        [MX_DEPTH_FORMAT_DEPTH16] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
        [MX_DEPTH_FORMAT_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
        [MX_DEPTH_FORMAT_DEPTH24_STENCIL8] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    };
    return FORMATS[format];
}

GLenum mxi_gl_binding_target(MxTextureKind kind) {
    static const GLenum TARGETS[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY};
    return TARGETS[kind];
}

GLenum mxi_gl_image_target(MxTextureKind kind, MxCubeMapFace face) {
    return kind == MX_TEXTURE_KIND_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : mxi_gl_binding_target(kind);
}
