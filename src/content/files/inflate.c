#include "content/files/inflate.h"

#include <manx/core/memory.h>

static void *zlib_alloc(void *user, uInt count, uInt size) {
    (void)user;
    return mx_alloc(count, size);
}

static void zlib_free(void *user, void *memory) {
    (void)user;
    mx_free(memory);
}

z_stream mxi_inflate_stream(void) {
    return (z_stream){.zalloc = zlib_alloc, .zfree = zlib_free};
}
