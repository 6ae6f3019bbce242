// Turning text in a named encoding into UTF-8, which the platform does.
#ifndef MANX_SRC_CORE_ENCODING_H
#define MANX_SRC_CORE_ENCODING_H

#include <manx/core/bytes.h>

enum {
    MXI_MAX_UTF8_BYTES_PER_BYTE = 3
};

// `utf8` has room for MXI_MAX_UTF8_BYTES_PER_BYTE times the input. Returns the number of bytes written there, or -1,
// without setting mx_error(), if the encoding is unknown or the bytes are not valid in it.
ptrdiff_t mxi_convert_to_utf8(MxBytes bytes, const char *encoding, char *utf8);

#endif
