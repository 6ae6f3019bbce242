// The chunks of a RIFF or IFF file: a four-letter name, a size, and that many bytes padded to an even number.
#ifndef MANX_SRC_AUDIO_DECODERS_CHUNKS_H
#define MANX_SRC_AUDIO_DECODERS_CHUNKS_H

#include "audio/decoders/sound_file.h"

#include <manx/core/text.h>

enum {
    CHUNK_NAME_SIZE = 4,
    FORM_HEADER_SIZE = 12, // of the chunk that holds all the others, with the name of its type
};

// Set `file`, `is_big_endian` and the range from `next` to `end`.
typedef struct Chunks {
    SoundFile *file;
    bool is_big_endian;
    int64_t next, end;
    int count;
    // The one that has been found. Its size is cut to what the file holds.
    char name[CHUNK_NAME_SIZE];
    int64_t start, size;
} Chunks;

// Moves to the next chunk. False if there is none.
bool mxi_chunks_next(Chunks *chunks);

// Gives the chunk another size than its header does.
void mxi_chunks_resize(Chunks *chunks, uint64_t size);

bool mxi_chunk_is(const Chunks *chunks, const char *name);

// The unsigned number of `size` bytes at an offset in the chunk, or 0 if the chunk ends before it does.
uint64_t mxi_chunk_number(const Chunks *chunks, int64_t offset, int size);

// The chunk's text up to any NUL, read into `buffer`. Empty if it does not fit.
MxText mxi_chunk_text(const Chunks *chunks, char *buffer, size_t capacity);

static inline uint64_t mxi_unpack_number(const uint8_t *bytes, int size, bool is_big_endian) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++) number = number << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return number;
}

#endif
