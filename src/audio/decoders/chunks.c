#include "audio/decoders/chunks.h"

#include <assert.h>
#include <string.h>

enum {
    HEADER_SIZE = 8,
    MAX_CHUNKS = 4096, // which bounds the time spent on a file of nothing but empty ones
};

bool mxi_chunks_next(Chunks *chunks) {
    uint8_t header[HEADER_SIZE];
    if (chunks->next + HEADER_SIZE > chunks->end || chunks->count++ == MAX_CHUNKS) return false;
    if (!mxi_sound_file_read_at(chunks->file, chunks->next, header, sizeof header)) return false;
    memcpy(chunks->name, header, CHUNK_NAME_SIZE);
    chunks->start = chunks->next + HEADER_SIZE;
    mxi_chunks_resize(chunks, mxi_unpack_number(header + CHUNK_NAME_SIZE, 4, chunks->is_big_endian));
    return true;
}

void mxi_chunks_resize(Chunks *chunks, uint64_t size) {
    uint64_t left = (uint64_t)(chunks->end - chunks->start);
    chunks->size = (int64_t)(size < left ? size : left);
    chunks->next = chunks->start + chunks->size + chunks->size % 2;
}

bool mxi_chunk_is(const Chunks *chunks, const char *name) {
    return memcmp(chunks->name, name, CHUNK_NAME_SIZE) == 0;
}

uint64_t mxi_chunk_number(const Chunks *chunks, int64_t offset, int size) {
    uint8_t bytes[sizeof(uint64_t)];
    assert(size <= (int)sizeof bytes);
    if (offset + size > chunks->size) return 0;
    mxi_sound_file_read_at(chunks->file, chunks->start + offset, bytes, (size_t)size);
    return mxi_unpack_number(bytes, size, chunks->is_big_endian);
}

MxText mxi_chunk_text(const Chunks *chunks, char *buffer, size_t capacity) {
    size_t size = chunks->size < (int64_t)capacity ? (size_t)chunks->size : 0;
    mxi_sound_file_read_at(chunks->file, chunks->start, buffer, size);
    buffer[size] = '\0';
    return mx_text(buffer);
}
