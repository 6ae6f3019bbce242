// Checksums and digests, for checking a download or naming a file by its contents. They are safe on any thread.
#ifndef MANX_CONTENT_HASH_H
#define MANX_CONTENT_HASH_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// The CRC-32 of zip and PNG.
MX_API uint32_t mx_crc32(MxBytes bytes);

typedef struct MxDigest {
    uint8_t bytes[32];
    size_t size;
    char hex[65]; // in lower case
} MxDigest;

MX_API MxDigest mx_sha256(MxBytes bytes);

// For matching what other tools and services publish. Both can be forged.
MX_API MxDigest mx_sha1(MxBytes bytes);
MX_API MxDigest mx_md5(MxBytes bytes);

MX_END_DECLS

#endif
