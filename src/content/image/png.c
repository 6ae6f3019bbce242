#include <manx/core/memory.h>

#include "content/image/image.h"

#include <png.h>
#include <string.h>

// Deflate shrinks data at most 1032 times, and a pixel is at least one bit.
enum {
    MOST_PIXELS_PER_BYTE = 1032 * 8
};

static void on_error(png_structp png, png_const_charp message) {
    mx_byte_reader_fail(png_get_error_ptr(png), "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    void *memory = mx_alloc(size, 1);
    if (!memory) mx_byte_reader_fail(png_get_mem_ptr(png), "out of memory");
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    (void)png;
    mx_free(memory);
}

static void read_data(png_structp png, png_bytep data, size_t size) {
    MxByteReader *reader = png_get_io_ptr(png);
    MxBytes bytes = mx_byte_reader_bytes(reader, size);
    if (reader->failed) png_longjmp(png, 1);
    if (size > 0) memcpy(data, bytes.data, size);
}

static bool read_image(png_structp png, png_infop info, MxByteReader *reader, MxImage *image) {
    png_set_read_fn(png, reader, read_data);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are not used, so they need not be inflated or even be sound.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!mxi_image_allocate_color(image, reader, png_get_image_width(png, info), png_get_image_height(png, info),
                                  MOST_PIXELS_PER_BYTE)) {
        return false;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t pitch = (size_t)image->width * sizeof(MxColor);
    if (png_get_rowbytes(png, info) != pitch) return mx_byte_reader_fail(reader, "unsupported PNG pixel layout");
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)image->height; y++) png_read_row(png, image->pixels + y * pitch, NULL);
    }
    return !reader->failed;
}

static bool read_or_catch(png_structp png, png_infop info, MxByteReader *reader, MxImage *image) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_image(png, info, reader, image);
}

bool mxi_decode_png(MxByteReader *reader, MxImage *image) {
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning, reader, allocate, release);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool ok = info ? read_or_catch(png, info, reader, image) : mx_byte_reader_fail(reader, "libpng did not start");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
