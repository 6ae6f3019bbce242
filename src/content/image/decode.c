// Tells the image formats apart by their contents, since a file's extension is often wrong.
#include <manx/core/error.h>

#include "content/image/image.h"

#include <string.h>

typedef struct Format {
    const char *signature;
    bool (*decode)(MxByteReader *reader, MxImage *image);
} Format;

static const Format FORMATS[] = {
    [MX_IMAGE_FILE_TYPE_PNG] = {"\x89PNG", mxi_decode_png},
    [MX_IMAGE_FILE_TYPE_JPEG] = {"\xFF\xD8\xFF", mxi_decode_jpeg},
    [MX_IMAGE_FILE_TYPE_BMP] = {"BM", mxi_decode_bmp},
    [MX_IMAGE_FILE_TYPE_TGA] = {NULL, mxi_decode_tga},
    [MX_IMAGE_FILE_TYPE_GIF] = {"GIF8", mxi_decode_gif},
    [MX_IMAGE_FILE_TYPE_DDS] = {"DDS ", mxi_decode_dds},
    [MX_IMAGE_FILE_TYPE_XNB] = {"XNB", mxi_decode_xnb_texture},
    [MX_IMAGE_FILE_TYPE_WEBP] = {NULL, mxi_decode_webp},
    [MX_IMAGE_FILE_TYPE_ICO] = {NULL, mxi_decode_ico},
};

MxImageFileType mx_image_file_type(MxBytes file) {
    for (int type = 0; type < MX_COUNT_OF(FORMATS); type++) {
        const char *signature = FORMATS[type].signature;
        if (signature && mx_bytes_starts_with(file, signature)) {
            return (MxImageFileType)type;
        }
    }
    if (file.size >= 12 && memcmp(file.data, "RIFF", 4) == 0 && memcmp(file.data + 8, "WEBP", 4) == 0) {
        return MX_IMAGE_FILE_TYPE_WEBP;
    }
    if (mxi_is_ico(file)) return MX_IMAGE_FILE_TYPE_ICO;
    return mxi_could_be_tga(file) ? MX_IMAGE_FILE_TYPE_TGA : MX_IMAGE_FILE_TYPE_UNKNOWN;
}

bool mx_image_decode(MxBytes file, const char *name, MxImage *image) {
    if (!image) return mx_error_misuse("mx_image_decode: the image is NULL");
    *image = (MxImage){0};
    MxByteReader reader = mx_byte_reader(file, name ? name : "image");
    MxImageFileType type = mx_image_file_type(file);
    if (file.size == 0) return mx_error_set_at(reader.name, 0, "the file is empty");
    if (type == MX_IMAGE_FILE_TYPE_UNKNOWN) {
        return mx_error_set_at(reader.name, 0, "not a PNG, JPEG, BMP, TGA, GIF, WebP, ICO, DDS or XNB image");
    }
    if (FORMATS[type].decode(&reader, image)) return true;
    mx_image_free(image);
    return false;
}
