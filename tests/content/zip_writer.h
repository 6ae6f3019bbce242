// Writes small zip archives, sound or otherwise.
#ifndef MANX_TESTS_CONTENT_ZIP_WRITER_H
#define MANX_TESTS_CONTENT_ZIP_WRITER_H

#include "support/test.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

// The fields after `bytes` make a wrong archive, unless they are zero.
typedef struct ZipEntry {
    const char *name, *text;
    MxBytes bytes; // in place of `text`
    uint32_t declared_size, flags, method, attributes;
    bool overlaps_first;
} ZipEntry;

typedef struct ZipBuffer {
    uint8_t data[1 << 20];
    size_t size;
} ZipBuffer;

static inline void zip_put(ZipBuffer *buffer, const void *data, size_t size) {
    assert_true(size <= sizeof buffer->data - buffer->size);
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

static inline void zip_put_number(ZipBuffer *buffer, uint64_t number, int size) {
    for (int i = 0; i < size; i++) zip_put(buffer, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

// From the flags to the length of the extra field, which both of an entry's headers have.
static inline void zip_put_fields(ZipBuffer *buffer, const ZipEntry *entry, MxBytes plain, size_t packed_size) {
    zip_put_number(buffer, entry->flags, 2);
    zip_put_number(buffer, entry->method ? entry->method : Z_DEFLATED, 6);
    zip_put_number(buffer, crc32(0, plain.data, (uInt)plain.size), 4);
    zip_put_number(buffer, packed_size, 4);
    zip_put_number(buffer, entry->declared_size ? entry->declared_size : plain.size, 4);
    zip_put_number(buffer, strlen(entry->name), 4);
}

static inline void zip_deflate(MxBytes plain, ZipBuffer *packed) {
    z_stream stream = {plain.data, (uInt)plain.size, .next_out = packed->data, .avail_out = sizeof packed->data};
    assert_int_equal(deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    packed->size = stream.total_out;
    deflateEnd(&stream);
}

// The entries end with a NULL name. The bytes last until the next call.
static inline MxBytes make_zip(const ZipEntry *entries) {
    static ZipBuffer file, directory, packed;
    file.size = directory.size = 0;
    uint64_t count = 0;
    for (const ZipEntry *entry = entries; entry->name; entry++, count++) {
        MxBytes plain = entry->text ? mx_bytes(entry->text, strlen(entry->text)) : entry->bytes;
        zip_deflate(plain, &packed);
        zip_put(&directory, "PK\1\2\x14\3\x14\0", 8);
        zip_put_fields(&directory, entry, plain, packed.size);
        zip_put_number(&directory, 0, 6);
        zip_put_number(&directory, entry->attributes, 4);
        zip_put_number(&directory, entry->overlaps_first ? 0 : file.size, 4);
        zip_put(&directory, entry->name, strlen(entry->name));
        zip_put(&file, "PK\3\4\x14\0", 6);
        zip_put_fields(&file, entry, plain, packed.size);
        zip_put(&file, entry->name, strlen(entry->name));
        zip_put(&file, packed.data, packed.size);
    }
    size_t start = file.size;
    zip_put(&file, directory.data, directory.size);
    zip_put(&file, "PK\5\6\0\0\0\0", 8);
    zip_put_number(&file, count << 16 | count, 4);
    zip_put_number(&file, directory.size, 4);
    zip_put_number(&file, start, 6);
    return mx_bytes(file.data, file.size);
}

#define MAKE_ZIP(...) make_zip((const ZipEntry[]){__VA_ARGS__, {0}})

static inline const char *write_zip(const char *relative, MxBytes zip) {
    return test_write_bytes(relative, zip.data, zip.size);
}

#endif
