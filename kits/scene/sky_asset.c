// Skies for the content manager.
#include "sky.h"

#include <string.h>

static const char *const FACE_NAMES[][SKY_FACES] = {{"px", "nx", "py", "ny", "pz", "nz"},
                                                    {"posx", "negx", "posy", "negy", "posz", "negz"},
                                                    {"right", "left", "top", "bottom", "front", "back"}};

static bool decode_image(MxBytes file, const char *path, MxImage *image) {
    bool is_hdr = mx_bytes_starts_with(file, "#?");
    return is_hdr ? mx_sky_decode_hdr(file, path, image) : mx_image_decode(file, path, image);
}

static bool decode_other_faces(const MxAssetSource *source, MxImage images[SKY_FACES]) {
    const char *name = mx_path_file_name(source->path), *extension = mx_path_extension(name);
    size_t stem = strlen(name) - strlen(extension);
    for (int set = 0; set < MX_COUNT_OF(FACE_NAMES); set++) {
        size_t ending = strlen(FACE_NAMES[set][0]);
        if (stem < ending || !mx_text_equals_ignore_case((MxText){name + stem - ending, ending}, FACE_NAMES[set][0]))
            continue;
        bool ok = true;
        for (int face = 1; ok && face < SKY_FACES; face++) {
            char *other = mx_string_format("%.*s%s%s", (int)(stem - ending), name, FACE_NAMES[set][face], extension);
            const char *path = NULL;
            MxBytes bytes;
            ok = other && mx_asset_source_read_file(source, other, &bytes, &path) &&
                 decode_image(bytes, path, &images[face]);
            mx_free(other);
        }
        return ok;
    }
    return mx_error_set_at(source->path, 0,
                           "a square picture is one of a sky's six faces, and the first one's name must end in \"px\", "
                           "\"posx\" or \"right\"");
}

static bool decode(const MxAssetSource *source, void *data) {
    MxImage images[SKY_FACES] = {0};
    bool ok = decode_image(source->bytes, source->path, images);
    bool is_face = ok && images->kind == MX_TEXTURE_KIND_2D && images->width == images->height;
    ok = ok && (!is_face || decode_other_faces(source, images)) &&
         (mxi_sky_data_make(images, is_face ? SKY_FACES : 1, data) ||
          mx_error_set_at(source->path, 0, "%s", mx_error()));
    for (int i = 0; i < SKY_FACES; i++) mx_image_free(&images[i]);
    return ok;
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxDevice *device = mx_content_device(source->content);
    asset->pointer = device ? mxi_sky_create(device, data) : NULL;
    return asset->pointer != NULL;
}

static void destroy(MxAsset asset) {
    mx_sky_destroy(asset.pointer);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    MxSky old = *(MxSky *)asset.pointer;
    *(MxSky *)asset.pointer = *(MxSky *)fresh.pointer;
    *(MxSky *)fresh.pointer = old;
    return true;
}

const MxAssetType MX_ASSET_SKY = {
    .name = "sky",
    .extensions = (const char *const[]){".hdr", ".png", ".jpg", ".jpeg", ".dds", ".tga", ".bmp", ".webp", ".xnb", NULL},
    .data_size = sizeof(SkyData),
    .decode = decode,
    .free_data = mxi_sky_data_free,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

MxSky *mx_content_load_sky(MxContentManager *content, const char *name) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(name)) return NULL;
    return mx_content_load(content, &MX_ASSET_SKY, name, NULL).pointer;
}
