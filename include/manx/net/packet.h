// XNA's PacketWriter and PacketReader. Both are plain values that hold their bytes; a zeroed one is empty.
#ifndef MANX_NET_PACKET_H
#define MANX_NET_PACKET_H

#include <manx/core/bytes.h>
#include <manx/math/color.h>
#include <manx/math/matrix.h>
#include <manx/math/quat.h>

MX_BEGIN_DECLS

enum {
    MX_PACKET_MAX_SIZE = 4000
};

typedef struct MxPacketWriter {
    size_t length;
    bool failed; // something did not fit, and the packet will not be sent
    uint8_t data[MX_PACKET_MAX_SIZE];
} MxPacketWriter;

// Values are little-endian.
MX_API void mx_packet_writer_bytes(MxPacketWriter *writer, MxBytes bytes);
MX_API void mx_packet_writer_u8(MxPacketWriter *writer, uint8_t value);
MX_API void mx_packet_writer_u16(MxPacketWriter *writer, uint16_t value);
MX_API void mx_packet_writer_u32(MxPacketWriter *writer, uint32_t value);
MX_API void mx_packet_writer_u64(MxPacketWriter *writer, uint64_t value);
MX_API void mx_packet_writer_i32(MxPacketWriter *writer, int32_t value);
MX_API void mx_packet_writer_f32(MxPacketWriter *writer, float value);
MX_API void mx_packet_writer_f64(MxPacketWriter *writer, double value);
MX_API void mx_packet_writer_string(MxPacketWriter *writer, const char *text);
MX_API void mx_packet_writer_vec2(MxPacketWriter *writer, MxVec2 value);
MX_API void mx_packet_writer_vec3(MxPacketWriter *writer, MxVec3 value);
MX_API void mx_packet_writer_vec4(MxPacketWriter *writer, MxVec4 value);
MX_API void mx_packet_writer_quat(MxPacketWriter *writer, MxQuat value);
MX_API void mx_packet_writer_matrix(MxPacketWriter *writer, MxMatrix value);
MX_API void mx_packet_writer_color(MxPacketWriter *writer, MxColor value);

// A read past the end sets `failed` and gives zero, as does every read after it: read a whole packet and check once.
typedef struct MxPacketReader {
    size_t length, position;
    bool failed;
    uint8_t data[MX_PACKET_MAX_SIZE];
} MxPacketReader;

// A view of the reader's next `size` bytes.
MX_API MxBytes mx_packet_reader_bytes(MxPacketReader *reader, size_t size);
MX_API uint8_t mx_packet_reader_u8(MxPacketReader *reader);
MX_API uint16_t mx_packet_reader_u16(MxPacketReader *reader);
MX_API uint32_t mx_packet_reader_u32(MxPacketReader *reader);
MX_API uint64_t mx_packet_reader_u64(MxPacketReader *reader);
MX_API int32_t mx_packet_reader_i32(MxPacketReader *reader);
MX_API float mx_packet_reader_f32(MxPacketReader *reader);
MX_API double mx_packet_reader_f64(MxPacketReader *reader);
MX_API MxVec2 mx_packet_reader_vec2(MxPacketReader *reader);
MX_API MxVec3 mx_packet_reader_vec3(MxPacketReader *reader);
MX_API MxVec4 mx_packet_reader_vec4(MxPacketReader *reader);
MX_API MxQuat mx_packet_reader_quat(MxPacketReader *reader);
MX_API MxMatrix mx_packet_reader_matrix(MxPacketReader *reader);
MX_API MxColor mx_packet_reader_color(MxPacketReader *reader);

// Fails, leaving `text` empty, unless the string is UTF-8 and fits in `size` bytes with its closing 0.
MX_API bool mx_packet_reader_string(MxPacketReader *reader, char *text, size_t size);

MX_END_DECLS

#endif
