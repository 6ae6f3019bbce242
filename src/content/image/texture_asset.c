#include <manx/content/content_project.h>
#include <manx/content/texture_asset.h>
#include <manx/core/error.h>
#include <manx/graphics/resource.h>
#include <manx/math/math_helper.h>

#include "content/image/image.h"
#include "content/manager.h"

enum {
    PART_SIZE = 1 << 20, // bytes
    BLOCK_ROWS = 4,      // a compressed format's unit
};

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

static MxTextureDesc describe(const MxImage *image, const MxTextureOptions *options) {
    bool make_levels = options->mipmaps && image->level_count == 1 && !mx_surface_format_is_compressed(image->format);
    return (MxTextureDesc){
        .kind = image->kind,
        .width = image->width,
        .height = image->height,
        .depth = image->depth,
        .format = image->format,
        .mipmap = make_levels,
        .srgb = options->srgb &&
                (image->format == MX_SURFACE_FORMAT_COLOR || mx_surface_format_is_compressed(image->format)),
        .level_count = make_levels ? 0 : image->level_count,
    };
}

static MxTexture create_texture(const MxImage *image, MxDevice *device, const MxTextureOptions *options) {
    if (!mxi_image_check(image)) return MX_NO_TEXTURE;
    MxTextureDesc desc = describe(image, options);
    desc.pixels = image->pixels;
    MxTexture texture = mx_texture_create(device, &desc);
    if (texture.id == 0 || upload_smaller_levels(texture, image)) return texture;
    mx_texture_destroy(texture);
    return MX_NO_TEXTURE;
}

MxTexture mx_image_create_texture(const MxImage *image, MxDevice *device, bool mipmaps) {
    return create_texture(image, device, &(MxTextureOptions){.mipmaps = mipmaps});
}

static bool apply_color_key(MxImage *image, const MxTextureOptions *options) {
    if (!options->color_key_has_alpha) return mx_image_apply_color_key(image, options->color_key);
    // MonoGame's editor writes transparent black as a model's key, which changes nothing and need not decompress it.
    if (mx_color_equals(options->color_key, (MxColor){0})) return true;
    if (!mx_image_convert_to_color(image)) return false;
    for (MxColor *pixel = (MxColor *)image->pixels, *end = pixel + image->size / sizeof *pixel; pixel < end; pixel++) {
        if (mx_color_equals(*pixel, options->color_key)) *pixel = (MxColor){0};
    }
    return true;
}

bool mx_image_prepare(MxImage *image, const MxTextureOptions *options) {
    if (!options) return mx_image_premultiply(image);
    return (!options->has_color_key || apply_color_key(image, options)) &&
           (options->straight_alpha || mx_image_premultiply(image)) &&
           (!(options->power_of_two || options->square) ||
            mxi_image_stretch(image, options->power_of_two, options->square));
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
    if (device) asset->id = create_texture(data, device, options).id;
    if (asset->id != 0 && mx_graphics_resource_set_name(asset->id, source->path)) return true;
    mx_texture_destroy((MxTexture){asset->id});
    return mx_error_set_at(source->path, 0, "%s", mx_error());
}

// Uploads the rows, or the slice of a 3D texture, that start `position` bytes into the image, and moves it on.
static bool upload_part(MxTexture texture, const MxImage *image, size_t *position) {
    const uint8_t *start = (const uint8_t *)image->pixels + *position;
    for (int level = 0; level < image->level_count; level++) {
        for (int face = 0; face < mxi_image_face_count(image); face++) {
            MxBytes surface = mx_image_surface(image, level, face);
            if (start < surface.data || start >= surface.data + surface.size) continue;
            int width = mx_max_int(image->width >> level, 1), height = mx_max_int(image->height >> level, 1);
            size_t offset = (size_t)(start - surface.data);
            size_t slice = mx_surface_format_size(image->format, width, height);
            size_t band = mx_surface_format_size(image->format, width, BLOCK_ROWS);
            int y = (int)(offset % slice / band) * BLOCK_ROWS;
            int rows = mx_min_int(((int)(PART_SIZE / band) + 1) * BLOCK_ROWS, height - y);
            MxTextureRegion region = {level, (MxCubeMapFace)face, 0, y, (int)(offset / slice), width, rows, 1};
            size_t size = mx_surface_format_size(image->format, width, rows);
            *position += size;
            return mx_texture_set_data_region(texture, &region, start, size);
        }
    }
    return mx_error_misuse("the image's size does not agree with its levels");
}

// Below this, getting the memory on another thread costs more than it saves.
static const size_t RESERVED_SIZE = (size_t)8 << 20;

static MxAssetPart create_part(const MxAssetSource *source, void *data, MxAsset *asset, size_t *position) {
    // A type that is a copy of this one may have a `create` of its own, and other data.
    const MxAssetType *type = ((const MxiRecord *)source)->type;
    const MxImage *image = data;
    if (type->create != create || image->size <= PART_SIZE) {
        MxAsset whole = {0};
        if (!type->create(source, data, &whole)) return MX_ASSET_PART_FAILED;
        *asset = whole;
        return MX_ASSET_PART_FINISHED;
    }
    MxDevice *device = mxi_image_check(image) ? mx_content_device(source->content) : NULL;
    MxTextureDesc desc = describe(image, source->options);
    desc.uninitialized = true;
    MxTexture texture = {asset->id};
    if (device && texture.id == 0) {
        if (image->size >= RESERVED_SIZE && !mx_texture_reserve(device, &desc)) return MX_ASSET_PART_UNFINISHED;
        asset->id = mx_texture_create(device, &desc).id;
        if (asset->id != 0 && mx_graphics_resource_set_name(asset->id, source->path)) return MX_ASSET_PART_UNFINISHED;
    } else if (device && *position < image->size) {
        if (upload_part(texture, image, position)) return MX_ASSET_PART_UNFINISHED;
    } else if (device && (!desc.mipmap || mx_texture_generate_mipmaps(texture))) {
        return MX_ASSET_PART_FINISHED;
    }
    mx_error_set_at(source->path, 0, "%s", mx_error());
    return MX_ASSET_PART_FAILED;
}

static void destroy(MxAsset asset) {
    mx_texture_destroy((MxTexture){asset.id});
}

static bool swap(MxAsset asset, MxAsset fresh) {
    return mx_texture_replace((MxTexture){asset.id}, (MxTexture){fresh.id});
}

static bool is_alive(MxAsset asset) {
    return mx_texture_is_valid((MxTexture){asset.id});
}

static bool options_equal(const void *left, const void *right) {
    const MxTextureOptions *a = left, *b = right;
    return a->straight_alpha == b->straight_alpha && a->mipmaps == b->mipmaps && a->srgb == b->srgb &&
           a->power_of_two == b->power_of_two && a->square == b->square && a->has_color_key == b->has_color_key &&
           (!a->has_color_key ||
            (mx_color_equals(a->color_key, b->color_key) && a->color_key_has_alpha == b->color_key_has_alpha));
}

static const char *remedy(const char *extension) {
    const char *others = ".avif .heic .jxl .tif .tiff .psd .xcf .kra .svg .exr .hdr .ktx .ktx2 .pcx .ico";
    return mxi_is_extension_among(extension, others) ? "save it as PNG" : NULL;
}

static const void *project_options(const MxContentItem *item) {
    return &item->texture;
}

const MxAssetType MX_ASSET_TEXTURE = {
    .name = "texture",
    .extensions =
        (const char *const[]){".xnb", ".png", ".jpg", ".jpeg", ".dds", ".tga", ".bmp", ".gif", ".webp", ".ico", NULL},
    .options_size = sizeof(MxTextureOptions),
    .data_size = sizeof(MxImage),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
    .options_equal = options_equal,
    .is_alive = is_alive,
    .create_part = create_part,
    .remedy = remedy,
    .project_options = project_options,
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
        texture = create_texture(&image, device, options ? options : &(MxTextureOptions){0});
    }
    mx_image_free(&image);
    return texture;
}
