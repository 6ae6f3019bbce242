#include <manx/content/texture_asset.h>
#include <manx/core/error.h>
#include <manx/graphics/resource.h>

#include "content/image/image.h"

static bool upload_smaller_levels(MxTexture texture, const MxImage *image) {
    for (int level = 1; level < image->level_count; level++) {
        for (int face = 0; face < mxi_image_face_count(image); face++) {
            MxBytes surface = mx_image_surface(image, level, face);
            MxTextureRegion region = {.level = level, .face = (MxCubeMapFace)face};
            if (!mx_texture_set_data_region(texture, &region, surface.data, surface.size)) return false;
        }
    }
    return true;
}

MxTexture mx_image_create_texture(const MxImage *image, MxDevice *device, bool mipmaps) {
    if (!mxi_image_check(image)) return MX_NO_TEXTURE;
    bool make_levels = mipmaps && image->level_count == 1 && !mx_surface_format_is_compressed(image->format);
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){
                                                      .kind = image->kind,
                                                      .width = image->width,
                                                      .height = image->height,
                                                      .depth = image->depth,
                                                      .format = image->format,
                                                      .mipmap = make_levels,
                                                      .level_count = make_levels ? 0 : image->level_count,
                                                      .pixels = image->pixels,
                                                  });
    if (texture.id == 0 || upload_smaller_levels(texture, image)) return texture;
    mx_texture_destroy(texture);
    return MX_NO_TEXTURE;
}

bool mx_image_prepare(MxImage *image, const MxTextureOptions *options) {
    if (!options) return mx_image_premultiply(image);
    return (!options->has_color_key || mx_image_apply_color_key(image, options->color_key)) &&
           (options->straight_alpha || mx_image_premultiply(image));
}

static bool decode(const MxAssetSource *source, void *data) {
    if (!mx_image_decode(source->bytes, source->path, data)) return false;
    return mx_image_prepare(data, source->options) || mx_error_set_at(source->path, 0, "%s", mx_error());
}

static void free_data(void *data) {
    mx_image_free(data);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    const MxTextureOptions *options = source->options;
    MxDevice *device = mx_content_device(source->content);
    if (device) asset->id = mx_image_create_texture(data, device, options->mipmaps).id;
    if (asset->id != 0 && mx_graphics_resource_set_name(asset->id, source->path)) return true;
    mx_texture_destroy((MxTexture){asset->id});
    return mx_error_set_at(source->path, 0, "%s", mx_error());
}

static void destroy(MxAsset asset) {
    mx_texture_destroy((MxTexture){asset.id});
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mx_texture_replace((MxTexture){asset.id}, (MxTexture){fresh.id});
}

const MxAssetType MX_ASSET_TEXTURE = {
    .name = "texture",
    .extensions = (const char *const[]){".xnb", ".png", ".jpg", ".jpeg", ".dds", ".tga", ".bmp", ".gif", ".webp", NULL},
    .options_size = sizeof(MxTextureOptions),
    .data_size = sizeof(MxImage),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

MxTexture mx_content_load_texture(MxContentManager *content, const char *name) {
    return mx_content_load_texture_with(content, name, NULL);
}

MxTexture mx_content_load_texture_with(MxContentManager *content, const char *name, const MxTextureOptions *options) {
    return (MxTexture){mx_content_load(content, &MX_ASSET_TEXTURE, name, options).id};
}

MxTexture mx_content_load_texture_beside(MxContentManager *content, const char *file, const char *name,
                                         const MxTextureOptions *options) {
    return (MxTexture){mx_content_load_beside(content, &MX_ASSET_TEXTURE, file, name, options).id};
}

MxTexture mx_texture_from_stream(MxDevice *device, MxBytes file, const MxTextureOptions *options) {
    MxImage image;
    MxTexture texture = MX_NO_TEXTURE;
    if (mx_image_decode(file, NULL, &image) && mx_image_prepare(&image, options)) {
        texture = mx_image_create_texture(&image, device, options && options->mipmaps);
    }
    mx_image_free(&image);
    return texture;
}
