// Textures. One handle type serves XNA's Texture2D, Texture3D, TextureCube and render targets, and arrays.
#ifndef MANX_GRAPHICS_TEXTURE_H
#define MANX_GRAPHICS_TEXTURE_H

#include <manx/graphics/device.h>

MX_BEGIN_DECLS

typedef struct MxTexture {
    uint64_t id;
} MxTexture;

// The null handle.
#define MX_NO_TEXTURE (MX_LITERAL(MxTexture){0})

typedef enum MxTextureKind {
    MX_TEXTURE_KIND_2D,
    MX_TEXTURE_KIND_3D,
    MX_TEXTURE_KIND_CUBE,
    MX_TEXTURE_KIND_2D_ARRAY, // layers of one size, which are addressed as a 3D texture's slices are, but never blended
} MxTextureKind;

typedef enum MxCubeMapFace {
    MX_CUBE_MAP_FACE_POSITIVE_X,
    MX_CUBE_MAP_FACE_NEGATIVE_X,
    MX_CUBE_MAP_FACE_POSITIVE_Y,
    MX_CUBE_MAP_FACE_NEGATIVE_Y,
    MX_CUBE_MAP_FACE_POSITIVE_Z,
    MX_CUBE_MAP_FACE_NEGATIVE_Z,
} MxCubeMapFace;

typedef struct MxTextureDesc {
    MxTextureKind kind;
    int width, height; // pixels; a cube's height may be left 0
    int depth;         // a 3D texture's slices, or an array's layers
    MxSurfaceFormat format;
    bool mipmap;     // a full chain of levels
    int level_count; // or exactly this many
    // The full-size level, top row first: slices, layers or a cube's six faces follow one another. Smaller
    // levels are made from it unless the format is compressed. With NULL, every level starts as zeros.
    const void *pixels;
    bool uninitialized; // with NULL pixels: the caller will write every level, so nothing need be zeroed
    bool srgb;          // COLOR or DXT only: red, green and blue are sRGB, and shaders sample them as linear light
} MxTextureDesc;

// A texture, which lasts until it or its device is destroyed. A null handle on failure.
MX_API MxTexture mx_texture_create(MxDevice *device, const MxTextureDesc *desc);

// Where making a large `uninitialized` texture would stall a frame, as on a software renderer, this gets its memory
// ready on another thread. Call it until it is true; mx_texture_create is then quick.
// Advanced: for an asset type that loads in the background.
MX_API bool mx_texture_reserve(MxDevice *device, const MxTextureDesc *desc);

// Destroys a texture or render target. A null or stale handle is allowed.
MX_API void mx_texture_destroy(MxTexture texture);

// Whether the handle refers to a texture that still exists.
MX_API bool mx_texture_is_valid(MxTexture texture);

// Puts all of `replacement` (size, format and pixels) behind the handle `texture`, and ends the handle `replacement`.
// Fails, changing neither, if they differ in kind or device, or if either is a current render target.
MX_API bool mx_texture_replace(MxTexture texture, MxTexture replacement);

// A texture's properties; zero for an invalid handle. A cube's width and height are its size; depth is 1 unless it is
// 3D or an array.
MX_API MxDevice *mx_texture_device(MxTexture texture);
MX_API MxTextureKind mx_texture_kind(MxTexture texture);
MX_API MxSurfaceFormat mx_texture_format(MxTexture texture);
MX_API int mx_texture_width(MxTexture texture);
MX_API int mx_texture_height(MxTexture texture);
MX_API int mx_texture_depth(MxTexture texture);
MX_API int mx_texture_level_count(MxTexture texture);
MX_API MxRect mx_texture_bounds(MxTexture texture);
MX_API bool mx_texture_is_srgb(MxTexture texture);

// A box of pixels in one level. A width, height or depth of 0 reaches the level's edge. In a compressed format the box
// starts on a multiple of 4, and ends on one or at the edge.
typedef struct MxTextureRegion {
    int level;
    MxCubeMapFace face; // of a cube
    int x, y, z;
    int width, height, depth;
} MxTextureRegion;

// Write and read pixels in the texture's format, top row first. A NULL region is the whole of level 0, as are the forms
// without one. `size` must be exactly the region's. They fail on a current or depth_only render target. Reading waits
// for the GPU.
MX_API bool mx_texture_set_data(MxTexture texture, const void *data, size_t size);
MX_API bool mx_texture_set_data_region(MxTexture texture, const MxTextureRegion *region, const void *data, size_t size);
MX_API bool mx_texture_get_data(MxTexture texture, void *data, size_t size);
MX_API bool mx_texture_get_data_region(MxTexture texture, const MxTextureRegion *region, void *data, size_t size);

// Remakes the smaller levels from level 0. Fails for a compressed format.
MX_API bool mx_texture_generate_mipmaps(MxTexture texture);

// Save level 0 of a 2D texture of any format, as mx_png_save and mx_jpeg_save do.
MX_API bool mx_texture_save_as_png(MxTexture texture, const char *path);
MX_API bool mx_texture_save_as_jpeg(MxTexture texture, const char *path, int quality);

// The texture in one of the MX_MAX_TEXTURE_SLOTS slots. Applying an effect sets those that it has been given. The
// setter takes a null handle to empty the slot, which then samples as opaque black. It fails on a current render target
// or a stale handle, and so do the draws that then sample the slot.
MX_API MxTexture mx_device_texture(const MxDevice *device, int slot);
MX_API bool mx_device_set_texture(MxDevice *device, int slot, MxTexture texture);

// One opaque white pixel, for plain rectangles. The device owns it.
MX_API MxTexture mx_device_white_texture(const MxDevice *device);

MX_END_DECLS

#endif
