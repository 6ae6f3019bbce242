// Images to and from files and textures.
#include "content/image/canvas.h"

#include <manx/content/texture_asset.h>
#include <manx/core.h>
#include <manx/graphics/image_encoder.h>

static const size_t MAX_FILE_SIZE = (size_t)1 << 30;

bool mx_image_load(const char *path, MxImage *image) {
    if (!MX_NOT_NULL(image)) return false;
    *image = (MxImage){0};
    MxBytes file;
    if (!MX_NOT_NULL(path) || !mx_file_read(path, MAX_FILE_SIZE, &file)) return false;
    bool decoded = mx_image_decode(file, path, image);
    image->stored = (MxBytes){0};
    mx_bytes_free(&file);
    return decoded;
}

static bool decode(const MxAssetSource *source, void *data) {
    return mx_image_decode(source->bytes, source->path, data);
}

bool mx_content_read_image(MxContentManager *content, const char *name, MxImage *image) {
    if (!MX_NOT_NULL(image)) return false;
    *image = (MxImage){0};
    const MxAssetType type = {.name = "image",
                              .extensions = MX_ASSET_TEXTURE.extensions,
                              .data_size = sizeof(MxImage),
                              .decode = decode,
                              .free_data = MX_ASSET_TEXTURE.free_data,
                              .remedy = MX_ASSET_TEXTURE.remedy};
    MxAsset asset = mx_content_read_asset(content, &type, name, NULL);
    MxImage *decoded = asset.pointer;
    if (!decoded) return false;
    *image = *decoded;
    image->stored = (MxBytes){0};
    *decoded = (MxImage){0};
    mx_asset_destroy(&type, asset);
    return true;
}

bool mx_image_from_texture(MxTexture texture, MxImage *image) {
    if (!MX_NOT_NULL(image)) return false;
    *image = (MxImage){0};
    if (!mx_texture_is_valid(texture) || mx_texture_kind(texture) != MX_TEXTURE_KIND_2D)
        return mx_error_misuse("an image can be made only from a 2D texture that exists");
    *image = (MxImage){.format = mx_texture_format(texture),
                       .width = mx_texture_width(texture),
                       .height = mx_texture_height(texture),
                       .depth = 1,
                       .is_premultiplied = true};
    MxByteReader no_file = {0};
    if (mxi_image_measure(image, &no_file)) image->pixels = mx_alloc(image->size, 1);
    if (image->pixels && mx_texture_get_data(texture, image->pixels, image->size) && mxi_canvas_prepare(image))
        return true;
    mx_image_free(image);
    return false;
}

static MxVec4 unpremultiply(MxVec4 old, int x, int y, const void *user) {
    (void)x, (void)y, (void)user;
    return mxi_straight(old);
}

bool mx_image_save(const MxImage *image, const char *path) {
    if (!MX_NOT_NULL(image) || !MX_NOT_NULL(path)) return false;
    MxText extension = mx_text(mx_path_extension(path));
    bool is_png = mx_text_equals_ignore_case(extension, ".png");
    if (!is_png && !mx_text_equals_ignore_case(extension, ".jpg") && !mx_text_equals_ignore_case(extension, ".jpeg"))
        return mx_error_set_at(path, 0, "an image can be saved only as .png, .jpg or .jpeg");
    MxImage copy;
    if (!mxi_canvas_copy(image, &copy)) return false;
    if (is_png && copy.is_premultiplied) mxi_canvas_map(&copy, unpremultiply, NULL);
    bool saved = is_png ? mx_png_save(path, copy.pixels, copy.width, copy.height)
                        : mx_image_premultiply(&copy) && mx_jpeg_save(path, copy.pixels, copy.width, copy.height, 0);
    mx_image_free(&copy);
    return saved;
}
