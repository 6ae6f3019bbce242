// zlib, with its memory counted like the rest.
#ifndef MANX_SRC_CONTENT_FILES_INFLATE_H
#define MANX_SRC_CONTENT_FILES_INFLATE_H

#include <zlib.h>

// A stream for inflateInit2, which allocates through mx_alloc.
z_stream mxi_inflate_stream(void);

#endif
