// Apart from PNG, which every game links for its screenshots, so that only those that save JPEGs link libjpeg.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/resources/image_encoder.h"
#include "graphics/resources/texture.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum {
    DEFAULT_JPEG_QUALITY = 90,
    FIRST_JPEG_CAPACITY = 16384,
};

typedef struct JpegWriter {
    struct jpeg_compress_struct jpeg; // first, so that libjpeg's callbacks can find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf on_error;
    uint8_t *data;
    size_t capacity;
} JpegWriter;

static void fail_jpeg(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    mx_error_set("cannot encode a JPEG: %s", message);
    longjmp(((JpegWriter *)jpeg)->on_error, 1);
}

static void ignore_jpeg_message(j_common_ptr jpeg) {
    (void)jpeg;
}

static boolean grow_jpeg_output(j_compress_ptr jpeg) {
    JpegWriter *writer = (JpegWriter *)jpeg;
    size_t used = writer->capacity, capacity = used ? 2 * used : FIRST_JPEG_CAPACITY;
    uint8_t *data = mx_realloc(writer->data, capacity, 1);
    if (!data) longjmp(writer->on_error, 1);
    writer->data = data;
    writer->capacity = capacity;
    writer->destination.next_output_byte = data + used;
    writer->destination.free_in_buffer = capacity - used;
    return TRUE;
}

static void start_jpeg_output(j_compress_ptr jpeg) {
    grow_jpeg_output(jpeg);
}

static void end_jpeg_output(j_compress_ptr jpeg) {
    (void)jpeg;
}

static bool write_jpeg(JpegWriter *writer, const uint8_t *rgba, int width, int height, int quality) {
    struct jpeg_compress_struct *jpeg = &writer->jpeg;
    if (setjmp(writer->on_error)) return false;
    jpeg_create_compress(jpeg);
    jpeg->dest = &writer->destination;
    jpeg->image_width = (JDIMENSION)width;
    jpeg->image_height = (JDIMENSION)height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality ? quality : DEFAULT_JPEG_QUALITY, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height) {
        JSAMPROW row = (JSAMPROW)(rgba + (size_t)jpeg->next_scanline * jpeg->image_width * 4);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

bool mx_jpeg_encode(const void *rgba, int width, int height, int quality, MxBytes *jpeg) {
    if (!MX_NOT_NULL(jpeg)) return false;
    *jpeg = (MxBytes){0};
    if (!mxi_check_image_to_encode(rgba, width, height)) return false;
    if (quality < 0 || quality > 100) return mx_error_misuse("JPEG quality must be 1 to 100, not %d", quality);
    JpegWriter writer = {.destination = {.init_destination = start_jpeg_output,
                                         .empty_output_buffer = grow_jpeg_output,
                                         .term_destination = end_jpeg_output}};
    writer.jpeg.err = jpeg_std_error(&writer.errors);
    writer.errors.error_exit = fail_jpeg;
    writer.errors.output_message = ignore_jpeg_message;
    bool written = write_jpeg(&writer, rgba, width, height, quality);
    jpeg_destroy_compress(&writer.jpeg);
    if (written)
        *jpeg = mx_bytes(writer.data, writer.capacity - writer.destination.free_in_buffer);
    else
        mx_free(writer.data);
    return written;
}

bool mx_jpeg_save(const char *path, const void *rgba, int width, int height, int quality) {
    MxBytes jpeg;
    return MX_NOT_NULL(path) && mx_jpeg_encode(rgba, width, height, quality, &jpeg) && mxi_write_and_free(path, jpeg);
}

bool mx_texture_save_as_jpeg(MxTexture texture, const char *path, int quality) {
    if (!MX_NOT_NULL(path)) return false;
    MxColor *colors = mxi_texture_read_for_saving(texture);
    bool saved = colors && mx_jpeg_save(path, colors, mx_texture_width(texture), mx_texture_height(texture), quality);
    mx_free(colors);
    return saved;
}
