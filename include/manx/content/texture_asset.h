// Textures from XNB, PNG, JPEG, DDS, TGA, BMP, GIF and WebP files.
#ifndef MANX_CONTENT_TEXTURE_ASSET_H
#define MANX_CONTENT_TEXTURE_ASSET_H

#include <manx/content/content_manager.h>
#include <manx/content/image.h>

MX_BEGIN_DECLS

// What XNA's TextureProcessor offers at build time. Zeroed: premultiplied, no mipmaps added, no colour key.
typedef struct MxTextureOptions {
    bool straight_alpha; // leave the pixels as the file has them
    bool mipmaps;        // make them, if the file has none and is not compressed
    bool has_color_key;
    MxColor color_key;        // pixels with its red, green and blue become transparent
    bool srgb;                // shaders sample it as linear light; ignored unless the file gives COLOR or DXT
    bool power_of_two;        // stretch a 2D image so that each side is the next power of two
    bool square;              // stretch it so that both sides are the longer one
    bool color_key_has_alpha; // a pixel must have the key's alpha too, as in XNA
} MxTextureOptions;

// Applies the colour key, premultiplies and resizes, as the options (which may be NULL) ask.
MX_API bool mx_image_prepare(MxImage *image, const MxTextureOptions *options);

// Its options are MxTextureOptions, and MxAsset.id is an MxTexture's. A decoder for mx_content_add_format fills an
// MxImage, with pixels from mx_alloc, and calls mx_image_prepare.
MX_API extern const MxAssetType MX_ASSET_TEXTURE;

// A 2D, 3D or cube texture, as the file has it, which the manager owns. A null handle on failure.
MX_API MxTexture mx_content_load_texture(MxContentManager *content, const char *name);

// The same, with options, which may be NULL.
MX_API MxTexture mx_content_load_texture_with(MxContentManager *content, const char *name,
                                              const MxTextureOptions *options);

// The same, for a name that is relative to the file at the path `file`.
MX_API MxTexture mx_content_load_texture_beside(MxContentManager *content, const char *file, const char *name,
                                                const MxTextureOptions *options);

// XNA's Texture2D.FromStream: a texture from an image file's bytes, which the caller owns. Unlike XNA's it is
// premultiplied, unless the options (which may be NULL) say otherwise. A null handle on failure.
MX_API MxTexture mx_texture_from_stream(MxDevice *device, MxBytes file, const MxTextureOptions *options);

MX_END_DECLS

#endif
