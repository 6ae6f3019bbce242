// Pictures from true-colour images.
#include "art.h"

#include <manx/content/archive.h>
#include <manx/content/image.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

enum {
    MAX_IMAGE_FILE_SIZE = 256 << 20,
    PNG_SIGNATURE_SIZE = 8,
    PNG_SIZE_OFFSET = 16,
    PNG_CHECKSUM_SIZE = 4,
    PNG_WORK = 4000, // see MxRetroArt
    PNG_TEXEL_WORK = 4,
};

static bool canvas_from_colors(MxRetroArt *art, int width, int height, const MxColor *colors, Canvas *canvas) {
    if (!mxi_retro_canvas_create(art, width, height, canvas)) return false;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            MxColor color = colors[y * width + x];
            if (color.a <= UINT8_MAX / 2) continue;
            canvas->pixels[x * height + y] = mxi_retro_art_nearest_color(art, color);
            canvas->is_opaque[x * height + y] = true;
        }
    }
    canvas->origin_x = width / 2;
    canvas->origin_y = height;
    return true;
}

static int32_t read_big_endian(MxByteReader *reader) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) value = value << 8 | mx_byte_reader_u8(reader);
    return (int32_t)value;
}

// Doom's editors keep a sprite's origin in a chunk of their own.
static void read_png_origin(MxBytes bytes, Canvas *canvas) {
    if (mx_image_file_type(bytes) != MX_IMAGE_FILE_TYPE_PNG) return;
    MxByteReader reader = mx_byte_reader(bytes, "PNG");
    mx_byte_reader_seek(&reader, PNG_SIGNATURE_SIZE);
    while (mx_byte_reader_remaining(&reader) >= 16) {
        size_t size = (uint32_t)read_big_endian(&reader);
        if (memcmp(mx_byte_reader_bytes(&reader, 4).data, "grAb", 4) == 0) {
            canvas->origin_x = mx_clamp_int(read_big_endian(&reader), INT16_MIN, INT16_MAX);
            canvas->origin_y = mx_clamp_int(read_big_endian(&reader), INT16_MIN, INT16_MAX);
            return;
        }
        mx_byte_reader_bytes(&reader, size + PNG_CHECKSUM_SIZE);
    }
}

// Refuses a PNG that is too large before it is inflated, and counts the work even if it then proves damaged.
static bool admit_png(MxRetroArt *art, MxBytes bytes, const char *name) {
    if (mx_image_file_type(bytes) != MX_IMAGE_FILE_TYPE_PNG) return true;
    MxByteReader reader = mx_byte_reader(bytes, name);
    mx_byte_reader_seek(&reader, PNG_SIZE_OFFSET);
    uint32_t width = (uint32_t)read_big_endian(&reader), height = (uint32_t)read_big_endian(&reader);
    if (width > MX_RETRO_MAX_PICTURE_SIZE || height > MX_RETRO_MAX_PICTURE_SIZE)
        return mx_error_set_at(name, 0, "%u by %u is more than %d texels each way", width, height,
                               MX_RETRO_MAX_PICTURE_SIZE);
    art->work += PNG_WORK + (int64_t)width * height * PNG_TEXEL_WORK + (int64_t)bytes.size;
    return true;
}

bool mxi_retro_canvas_decode(MxRetroArt *art, MxBytes bytes, const char *name, Canvas *canvas) {
    MxImage image;
    if (!admit_png(art, bytes, name) || !mx_image_decode(bytes, name, &image)) return false;
    bool is_made = mx_image_convert_to_color(&image) &&
                   canvas_from_colors(art, image.width, image.height, (const MxColor *)image.pixels, canvas);
    mx_image_free(&image);
    if (!is_made) return mx_error_set_at(name, 0, "%s", mx_error());
    read_png_origin(bytes, canvas);
    return true;
}

static bool is_valid_name(MxRetroPictureKind kind, const char *name) {
    size_t size = mx_text(name).size;
    if (kind == MX_RETRO_PICTURE_KIND_TEXTURE || kind == MX_RETRO_PICTURE_KIND_FLAT)
        return (size > 0 && size <= MX_RETRO_MAX_NAME) ||
               mx_error_misuse("a texture's name must have from 1 to %d bytes", MX_RETRO_MAX_NAME);
    bool is_valid = kind == MX_RETRO_PICTURE_KIND_SPRITE && (size == 6 || size == 8);
    for (size_t i = 5; is_valid && i < size; i += 2) is_valid = name[i] >= '0' && name[i] <= '8';
    return is_valid || mx_error_misuse("\"%s\" is not a sprite's name, such as GUYSA0 or GUYSA2A8", name ? name : "");
}

static bool add_and_free(MxRetroArt *art, MxRetroPictureKind kind, const char *name, Canvas *canvas) {
    bool is_added = mxi_retro_art_add_canvas(art, kind, mx_text(name), canvas);
    mx_free(canvas->pixels);
    return is_added;
}

bool mx_retro_art_add_pixels(MxRetroArt *art, MxRetroPictureKind kind, const char *name, int width, int height,
                             const MxColor *pixels) {
    if (!MX_NOT_NULL(art) || !MX_NOT_NULL(name)) return false;
    Canvas canvas;
    return is_valid_name(kind, name) && canvas_from_colors(art, width, height, pixels, &canvas) &&
           add_and_free(art, kind, name, &canvas);
}

bool mx_retro_art_add_file(MxRetroArt *art, MxRetroPictureKind kind, const char *name, const char *path) {
    if (!MX_NOT_NULL(art) || !MX_NOT_NULL(name) || !MX_NOT_NULL(path)) return false;
    MxBytes bytes;
    if (!is_valid_name(kind, name) || !mx_archive_read_path(path, MAX_IMAGE_FILE_SIZE, &bytes)) return false;
    Canvas canvas;
    bool is_decoded = mxi_retro_canvas_decode(art, bytes, path, &canvas);
    mx_bytes_free(&bytes);
    return is_decoded && add_and_free(art, kind, name, &canvas);
}
