#include "audio/ogg_headers.h"

enum {
    HEADER_PACKETS = 3,
    CHECKSUM_OFFSET = 22,
    FULL_SEGMENT = 255, // any shorter one ends a packet
};

static const uint32_t POLYNOMIAL = 0x04C11DB7;

// Unlike zlib's CRC-32 it takes the high bit first, and it reads its own four bytes as zero.
static uint32_t checksum_of(MxBytes page) {
    uint32_t crc = 0;
    for (size_t i = 0; i < page.size; i++) {
        if (i < CHECKSUM_OFFSET || i >= CHECKSUM_OFFSET + sizeof crc) crc ^= (uint32_t)page.data[i] << 24;
        for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc >> 31 ? POLYNOMIAL : 0);
    }
    return crc;
}

bool mxi_ogg_check_headers(MxBytes file, const char *name) {
    MxByteReader reader = mx_byte_reader(file, name);
    for (int packets = 0; packets < HEADER_PACKETS;) {
        size_t start = reader.position, body_size = 0;
        mx_byte_reader_bytes(&reader, CHECKSUM_OFFSET);
        uint32_t checksum = mx_byte_reader_u32(&reader);
        MxBytes segments = mx_byte_reader_bytes(&reader, mx_byte_reader_u8(&reader));
        for (size_t i = 0; i < segments.size; i++) {
            body_size += segments.data[i];
            packets += segments.data[i] < FULL_SEGMENT;
        }
        mx_byte_reader_bytes(&reader, body_size);
        if (reader.failed) return false;
        if (checksum == checksum_of(mx_bytes(file.data + start, reader.position - start))) continue;
        mx_byte_reader_seek(&reader, start);
        return mx_byte_reader_fail(&reader, "this Ogg header page is damaged");
    }
    return true;
}
