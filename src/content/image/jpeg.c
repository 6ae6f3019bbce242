#include "content/image/image.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    MOST_PIXELS_PER_BYTE = 8 * 8 * 8, // with Huffman coding, each block takes at least one bit
    MAX_SCANS = 256,                  // each is a pass over the whole of a progressive image; real files have about ten
};

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg; // first, so that the callbacks can find the rest
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    MxByteReader *reader;
} Decoder;

static _Noreturn void stop(Decoder *decoder, const char *cause) {
    MxByteReader *reader = decoder->reader;
    size_t unread = decoder->jpeg.src ? decoder->jpeg.src->bytes_in_buffer : reader->bytes.size;
    mx_byte_reader_seek(reader, unread <= reader->bytes.size ? reader->bytes.size - unread : 0);
    mx_byte_reader_fail(reader, "damaged or unsupported JPEG: %s", cause);
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    stop((Decoder *)jpeg, message);
}

// libjpeg would fill in missing data with grey. Its other warnings are about quirks that real cameras have.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    bool is_lost_data = code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC;
    bool is_lost_scan = code == JWRN_JPEG_EOF && ((Decoder *)jpeg)->jpeg.progressive_mode;
    if (level < 0 && (is_lost_data || is_lost_scan)) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    if (decoder->jpeg.input_scan_number > MAX_SCANS) stop(decoder, "more scans than the limit of 256");
}

// Adobe's programs, which write nearly all CMYK files, store the inks inverted.
static void convert_from_cmyk(MxImage *image, bool is_inverted) {
    unsigned flip = is_inverted ? 0 : 255;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + image->size; pixel += sizeof(MxColor)) {
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static bool read_image(Decoder *decoder, MxImage *image) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, decoder->reader->bytes.data, (unsigned long)decoder->reader->bytes.size);
    jpeg_read_header(jpeg, TRUE);
    if (!mxi_image_allocate_color(image, decoder->reader, jpeg->image_width, jpeg->image_height,
                                  jpeg->arith_code ? 0 : MOST_PIXELS_PER_BYTE)) {
        return false;
    }
    bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
    if (!is_cmyk) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * jpeg->output_width * sizeof(MxColor);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (is_cmyk) convert_from_cmyk(image, jpeg->saw_Adobe_marker);
    return true;
}

static bool read_or_catch(Decoder *decoder, MxImage *image) {
    if (setjmp(decoder->escape)) return false;
    return read_image(decoder, image);
}

bool mxi_decode_jpeg(MxByteReader *reader, MxImage *image) {
    Decoder decoder = {.reader = reader, .progress.progress_monitor = on_progress};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool ok = read_or_catch(&decoder, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return ok;
}
