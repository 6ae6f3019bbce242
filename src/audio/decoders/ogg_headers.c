#include "audio/decoders/ogg_headers.h"

#include <manx/core/bytes.h>

#include <string.h>

enum {
    HEADER_PACKETS = 3,
    PAGE_HEADER_SIZE = 27, // ends with the number of segments
    CHECKSUM_OFFSET = 22,
    FULL_SEGMENT = 255, // any shorter one ends a packet
};

static const uint32_t POLYNOMIAL = 0x04C11DB7;

typedef struct Reader {
    SoundFile *file;
    int64_t position;
    bool is_cut_short;
} Reader;

static void take(Reader *reader, uint8_t *to, size_t size) {
    if (!mxi_sound_file_read_at(reader->file, reader->position, to, size)) reader->is_cut_short = true;
    reader->position += (int64_t)size;
}

// Unlike zlib's CRC-32 it takes the high bit first.
static uint32_t add_to_checksum(uint32_t crc, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint32_t)bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc >> 31 ? POLYNOMIAL : 0);
    }
    return crc;
}

// Whether the next page matches its checksum. Adds the packets that end in it.
static bool check_page(Reader *reader, int *packets) {
    uint8_t header[PAGE_HEADER_SIZE], sizes[UINT8_MAX], segment[FULL_SEGMENT];
    take(reader, header, sizeof header);
    MxByteReader field = mx_byte_reader(mx_bytes(header + CHECKSUM_OFFSET, sizeof(uint32_t)), "");
    uint32_t stated = mx_byte_reader_u32(&field);
    memset(header + CHECKSUM_OFFSET, 0, sizeof stated);
    size_t count = header[PAGE_HEADER_SIZE - 1];
    take(reader, sizes, count);
    uint32_t crc = add_to_checksum(add_to_checksum(0, header, sizeof header), sizes, count);
    for (size_t i = 0; i < count; i++) {
        take(reader, segment, sizes[i]);
        crc = add_to_checksum(crc, segment, sizes[i]);
        *packets += sizes[i] < FULL_SEGMENT;
    }
    return crc == stated && !reader->is_cut_short;
}

bool mxi_ogg_check_headers(SoundFile *file) {
    Reader reader = {.file = file};
    for (int packets = 0; packets < HEADER_PACKETS;) {
        int64_t start = reader.position;
        if (!check_page(&reader, &packets))
            return mxi_sound_file_fail(file, start,
                                       reader.is_cut_short ? "this Ogg header page is truncated"
                                                           : "this Ogg header page is damaged");
    }
    return true;
}
