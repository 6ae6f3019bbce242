// Bytes written as text: base64, and the percent signs of a URI.
#ifndef MANX_CORE_ESCAPE_H
#define MANX_CORE_ESCAPE_H

#include <manx/core/text.h>

MX_BEGIN_DECLS

// The most bytes that base64 text of this length can hold.
static inline size_t mx_base64_max_size(size_t text_size) {
    return text_size / 4 * 3 + 2;
}

// Decodes into `bytes`, which has room for mx_base64_max_size, and gives their number. White space and padding are
// skipped. False, with mx_error() saying where, at any other character that is not base64.
MX_API bool mx_base64_decode(MxText text, uint8_t *bytes, size_t *size);

// The bytes as padded base64 on one line; release it with mx_free. NULL on failure.
MX_API char *mx_base64_encode(MxBytes bytes);

// Turns "old%20wood.png" into "old wood.png", in place. A percent sign that starts no such code is kept, as is %00.
MX_API void mx_percent_decode(char *string);

MX_END_DECLS

#endif
