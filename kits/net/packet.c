#include <manx/core.h>
#include <manx/net/packet.h>

#include <string.h>

void mx_packet_writer_bytes(MxPacketWriter *writer, MxBytes bytes) {
    if (!MX_NOT_NULL(writer)) return;
    if (writer->length > MX_PACKET_MAX_SIZE || bytes.size > MX_PACKET_MAX_SIZE - writer->length) writer->failed = true;
    if (writer->failed || !bytes.size) return;
    memcpy(writer->data + writer->length, bytes.data, bytes.size);
    writer->length += bytes.size;
}

MxBytes mx_packet_reader_bytes(MxPacketReader *reader, size_t size) {
    if (!MX_NOT_NULL(reader)) return (MxBytes){0};
    if (reader->position > reader->length || size > reader->length - reader->position) reader->failed = true;
    if (reader->failed) return (MxBytes){0};
    reader->position += size;
    return mx_bytes(reader->data + reader->position - size, size);
}

static void write_number(MxPacketWriter *writer, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
    mx_packet_writer_bytes(writer, mx_bytes(bytes, size));
}

static uint64_t read_number(MxPacketReader *reader, size_t size) {
    MxBytes bytes = mx_packet_reader_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << 8 * i;
    return value;
}

// For a value that is all floats.
static void write_floats(MxPacketWriter *writer, const void *value, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)value + at, sizeof bits);
        write_number(writer, bits, sizeof bits);
    }
}

static void read_floats(MxPacketReader *reader, void *value, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits = (uint32_t)read_number(reader, sizeof bits);
        memcpy((char *)value + at, &bits, sizeof bits);
    }
}

void mx_packet_writer_u8(MxPacketWriter *writer, uint8_t value) {
    write_number(writer, value, sizeof value);
}

uint8_t mx_packet_reader_u8(MxPacketReader *reader) {
    return (uint8_t)read_number(reader, sizeof(uint8_t));
}

void mx_packet_writer_u16(MxPacketWriter *writer, uint16_t value) {
    write_number(writer, value, sizeof value);
}

uint16_t mx_packet_reader_u16(MxPacketReader *reader) {
    return (uint16_t)read_number(reader, sizeof(uint16_t));
}

void mx_packet_writer_u32(MxPacketWriter *writer, uint32_t value) {
    write_number(writer, value, sizeof value);
}

uint32_t mx_packet_reader_u32(MxPacketReader *reader) {
    return (uint32_t)read_number(reader, sizeof(uint32_t));
}

void mx_packet_writer_u64(MxPacketWriter *writer, uint64_t value) {
    write_number(writer, value, sizeof value);
}

uint64_t mx_packet_reader_u64(MxPacketReader *reader) {
    return read_number(reader, sizeof(uint64_t));
}

void mx_packet_writer_i32(MxPacketWriter *writer, int32_t value) {
    write_number(writer, (uint32_t)value, sizeof value);
}

int32_t mx_packet_reader_i32(MxPacketReader *reader) {
    return (int32_t)read_number(reader, sizeof(int32_t));
}

void mx_packet_writer_f32(MxPacketWriter *writer, float value) {
    write_floats(writer, &value, sizeof value);
}

float mx_packet_reader_f32(MxPacketReader *reader) {
    float value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_vec2(MxPacketWriter *writer, MxVec2 value) {
    write_floats(writer, &value, sizeof value);
}

MxVec2 mx_packet_reader_vec2(MxPacketReader *reader) {
    MxVec2 value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_vec3(MxPacketWriter *writer, MxVec3 value) {
    write_floats(writer, &value, sizeof value);
}

MxVec3 mx_packet_reader_vec3(MxPacketReader *reader) {
    MxVec3 value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_vec4(MxPacketWriter *writer, MxVec4 value) {
    write_floats(writer, &value, sizeof value);
}

MxVec4 mx_packet_reader_vec4(MxPacketReader *reader) {
    MxVec4 value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_quat(MxPacketWriter *writer, MxQuat value) {
    write_floats(writer, &value, sizeof value);
}

MxQuat mx_packet_reader_quat(MxPacketReader *reader) {
    MxQuat value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_matrix(MxPacketWriter *writer, MxMatrix value) {
    write_floats(writer, &value, sizeof value);
}

MxMatrix mx_packet_reader_matrix(MxPacketReader *reader) {
    MxMatrix value;
    read_floats(reader, &value, sizeof value);
    return value;
}

void mx_packet_writer_f64(MxPacketWriter *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_number(writer, bits, sizeof bits);
}

double mx_packet_reader_f64(MxPacketReader *reader) {
    uint64_t bits = read_number(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void mx_packet_writer_color(MxPacketWriter *writer, MxColor value) {
    mx_packet_writer_bytes(writer, mx_bytes(&value, sizeof value));
}

MxColor mx_packet_reader_color(MxPacketReader *reader) {
    MxBytes bytes = mx_packet_reader_bytes(reader, sizeof(MxColor));
    return bytes.size ? (MxColor){bytes.data[0], bytes.data[1], bytes.data[2], bytes.data[3]} : (MxColor){0};
}

void mx_packet_writer_string(MxPacketWriter *writer, const char *text) {
    if (!MX_NOT_NULL(writer) || !MX_NOT_NULL(text)) return;
    size_t size = strlen(text);
    write_number(writer, size, sizeof(uint16_t));
    mx_packet_writer_bytes(writer, mx_bytes(text, size));
}

bool mx_packet_reader_string(MxPacketReader *reader, char *text, size_t size) {
    if (!MX_NOT_NULL(reader)) return false;
    MxBytes bytes = mx_packet_reader_bytes(reader, mx_packet_reader_u16(reader));
    if (size) *text = '\0';
    if (!bytes.data || bytes.size >= size || memchr(bytes.data, 0, bytes.size) ||
        !mx_text_is_utf8((MxText){(const char *)bytes.data, bytes.size})) {
        reader->failed = true;
        return false;
    }
    memcpy(text, bytes.data, bytes.size);
    text[bytes.size] = '\0';
    return true;
}
