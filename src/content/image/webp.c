#include "content/image/image.h"

#ifdef MANX_HAVE_WEBP
#include <webp/decode.h>

const bool MXI_HAS_WEBP = true;

bool mxi_decode_webp(MxByteReader *reader, MxImage *image) {
    MxBytes file = reader->bytes;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK) {
        return mx_byte_reader_fail(reader, "damaged WebP header");
    }
    if (features.has_animation) return mx_byte_reader_fail(reader, "an animated WebP cannot be a texture");
    // A picture of one colour takes the same few bytes at any size.
    if (!mxi_image_allocate_color(image, reader, features.width, features.height, 0)) return false;
    return WebPDecodeRGBAInto(file.data, file.size, image->pixels, image->size,
                              features.width * (int)sizeof(MxColor)) ||
           mx_byte_reader_fail(reader, "damaged WebP");
}
#else
const bool MXI_HAS_WEBP = false;

bool mxi_decode_webp(MxByteReader *reader, MxImage *image) {
    (void)image;
    return mx_byte_reader_fail(reader, "this is a WebP image, and Manx was built without libwebp");
}
#endif
