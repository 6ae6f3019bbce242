// Writes plain pixels as PNG or JPEG. Pixels are the bytes R, G, B, A, top row first. No graphics device is needed.
#ifndef MANX_GRAPHICS_IMAGE_ENCODER_H
#define MANX_GRAPHICS_IMAGE_ENCODER_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// Encodes the bytes unchanged, alpha included. Release the result with mx_bytes_free.
MX_API bool mx_png_encode(const void *rgba, int width, int height, MxBytes *png);

// Encodes the colours and drops alpha. `quality` is 1 to 100, or 0 for 90. Release the result with mx_bytes_free.
MX_API bool mx_jpeg_encode(const void *rgba, int width, int height, int quality, MxBytes *jpeg);

// Encode to a file, which is replaced atomically.
MX_API bool mx_png_save(const char *path, const void *rgba, int width, int height);
MX_API bool mx_jpeg_save(const char *path, const void *rgba, int width, int height, int quality);

MX_END_DECLS

#endif
