// Runs of bytes, and the bounds-checked reader that every binary decoder uses.
#ifndef MANX_CORE_BYTES_H
#define MANX_CORE_BYTES_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// A view of bytes. The function that gives one says who owns them.
typedef struct MxBytes {
    const uint8_t *data;
    size_t size;
} MxBytes;

// A view of `size` bytes at `data`.
static inline MxBytes mx_bytes(const void *data, size_t size) {
    return MX_LITERAL(MxBytes){(const uint8_t *)data, size};
}

// Whether the bytes begin with those of a string, as a file does with its signature.
MX_API bool mx_bytes_starts_with(MxBytes bytes, const char *prefix);

// Releases bytes that the caller owns, such as those from mx_file_read, and empties the view.
MX_API void mx_bytes_free(MxBytes *bytes);

// Reads little-endian values. The first failure sets `failed` and mx_error() ("name: byte 12: cause"); every read after
// it gives zero, so a decoder can read a whole record and check once.
typedef struct MxByteReader {
    MxBytes bytes;
    const char *name; // of the file, for errors; not copied, and may be NULL
    size_t position;
    bool failed;
} MxByteReader;

// A reader at the start of `bytes`.
MX_API MxByteReader mx_byte_reader(MxBytes bytes, const char *name);

// Fails the reader at its position with the decoder's own cause, unless it has already failed. Returns false.
MX_API bool mx_byte_reader_fail(MxByteReader *reader, const char *format, ...) MX_PRINTF(2, 3);

// The number of unread bytes; 0 once the reader has failed.
MX_API size_t mx_byte_reader_remaining(const MxByteReader *reader);

// Fails unless `count` records of `size` bytes remain. Call it before allocating for a count that the file declares.
MX_API bool mx_byte_reader_require(MxByteReader *reader, size_t count, size_t size);

// Moves to an offset from the start. Fails beyond the end.
MX_API bool mx_byte_reader_seek(MxByteReader *reader, size_t position);

// A view of the next `size` bytes, which it steps over. Empty on failure.
MX_API MxBytes mx_byte_reader_bytes(MxByteReader *reader, size_t size);

// The next value; 0 on failure.
MX_API uint8_t mx_byte_reader_u8(MxByteReader *reader);
MX_API uint16_t mx_byte_reader_u16(MxByteReader *reader);
MX_API uint32_t mx_byte_reader_u32(MxByteReader *reader);
MX_API uint64_t mx_byte_reader_u64(MxByteReader *reader);
MX_API int16_t mx_byte_reader_i16(MxByteReader *reader);
MX_API int32_t mx_byte_reader_i32(MxByteReader *reader);
MX_API float mx_byte_reader_f32(MxByteReader *reader);
MX_API double mx_byte_reader_f64(MxByteReader *reader);

MX_END_DECLS

#endif
