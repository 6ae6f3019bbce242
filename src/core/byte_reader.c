#include <manx/core/bytes.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool mx_bytes_starts_with(MxBytes bytes, const char *prefix) {
    if (!MX_NOT_NULL(prefix)) return false;
    size_t size = strlen(prefix);
    return size == 0 || (bytes.size >= size && memcmp(bytes.data, prefix, size) == 0);
}

void mx_bytes_free(MxBytes *bytes) {
    if (!bytes) return;
    mx_free((void *)bytes->data);
    *bytes = (MxBytes){0};
}

MxByteReader mx_byte_reader(MxBytes bytes, const char *name) {
    return (MxByteReader){.bytes = bytes, .name = name};
}

bool mx_byte_reader_fail(MxByteReader *reader, const char *format, ...) {
    if (!MX_NOT_NULL(reader) || !MX_NOT_NULL(format)) return false;
    if (reader->failed) return false;
    reader->failed = true;
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mx_error_set_at(reader->name, 0, "byte %zu: %s", reader->position, cause);
}

size_t mx_byte_reader_remaining(const MxByteReader *reader) {
    if (!MX_NOT_NULL(reader)) return 0;
    return reader->failed ? 0 : reader->bytes.size - reader->position;
}

bool mx_byte_reader_require(MxByteReader *reader, size_t count, size_t size) {
    if (!MX_NOT_NULL(reader)) return false;
    size_t remaining = mx_byte_reader_remaining(reader);
    if (size == 0 || count <= remaining / size) return !reader->failed;
    if (size == 1) return mx_byte_reader_fail(reader, "truncated: needs %zu more bytes, has %zu", count, remaining);
    return mx_byte_reader_fail(reader, "truncated: needs %zu records of %zu bytes, has %zu bytes", count, size,
                               remaining);
}

bool mx_byte_reader_seek(MxByteReader *reader, size_t position) {
    if (!MX_NOT_NULL(reader)) return false;
    if (position > reader->bytes.size) {
        return mx_byte_reader_fail(reader, "offset %zu is beyond the end (%zu bytes)", position, reader->bytes.size);
    }
    if (!reader->failed) reader->position = position;
    return !reader->failed;
}

MxBytes mx_byte_reader_bytes(MxByteReader *reader, size_t size) {
    if (!mx_byte_reader_require(reader, size, 1) || !reader->bytes.data) return (MxBytes){0};
    MxBytes bytes = {reader->bytes.data + reader->position, size};
    reader->position += size;
    return bytes;
}

static uint64_t read_little_endian(MxByteReader *reader, size_t size) {
    MxBytes bytes = mx_byte_reader_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << (8 * i);
    return value;
}

uint8_t mx_byte_reader_u8(MxByteReader *reader) {
    return (uint8_t)read_little_endian(reader, 1);
}

uint16_t mx_byte_reader_u16(MxByteReader *reader) {
    return (uint16_t)read_little_endian(reader, 2);
}

uint32_t mx_byte_reader_u32(MxByteReader *reader) {
    return (uint32_t)read_little_endian(reader, 4);
}

uint64_t mx_byte_reader_u64(MxByteReader *reader) {
    return read_little_endian(reader, 8);
}

int16_t mx_byte_reader_i16(MxByteReader *reader) {
    return (int16_t)mx_byte_reader_u16(reader);
}

int32_t mx_byte_reader_i32(MxByteReader *reader) {
    return (int32_t)mx_byte_reader_u32(reader);
}

float mx_byte_reader_f32(MxByteReader *reader) {
    uint32_t bits = mx_byte_reader_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double mx_byte_reader_f64(MxByteReader *reader) {
    uint64_t bits = mx_byte_reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
