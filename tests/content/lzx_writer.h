// Writes seeded random LZX streams, framed as in an XNB file, and works out what they decode to.
#ifndef MANX_TESTS_CONTENT_LZX_WRITER_H
#define MANX_TESTS_CONTENT_LZX_WRITER_H

#include "builder.h"

enum {
    LZX_VERBATIM = 1,
    LZX_ALIGNED,
    LZX_STORED,
    LZX_FRAME = 32768,
    LZX_MAIN = 512,
    LZX_LENGTHS = 249
};

typedef struct LzxWriter {
    Builder *stream, frame, plain;
    MxRandom random;
    uint32_t word, bit_count, recent[3];
    size_t frame_start;
    uint8_t main_lengths[LZX_MAIN], length_lengths[LZX_LENGTHS];
} LzxWriter;

static inline void lzx_bits(LzxWriter *lzx, uint32_t value, int count) {
    while (count-- > 0) {
        lzx->word = lzx->word << 1 | (value >> count & 1);
        if (++lzx->bit_count % 16 == 0) PUT16(&lzx->frame, lzx->word);
    }
}

static inline void lzx_end_frame(LzxWriter *lzx) {
    while (lzx->bit_count % 16) lzx_bits(lzx, 0, 1);
    size_t size = lzx->plain.size - lzx->frame_start;
    if (size != LZX_FRAME) PUT8(lzx->stream, 0xFF, size >> 8, size);
    PUT8(lzx->stream, lzx->frame.size >> 8, lzx->frame.size);
    put_bytes(lzx->stream, lzx->frame.data, lzx->frame.size);
    lzx->frame.size = 0;
    lzx->frame_start = lzx->plain.size;
}

// A canonical code is the sum of the shares of the codes before it.
static inline void lzx_symbol(LzxWriter *lzx, const uint8_t *lengths, int count, int symbol) {
    uint32_t code = 0;
    for (int i = 0; i < count; i++) {
        bool is_earlier = lengths[i] < lengths[symbol] || (lengths[i] == lengths[symbol] && i < symbol);
        if (is_earlier) code += 1u << (lengths[symbol] - lengths[i]);
    }
    lzx_bits(lzx, code, lengths[symbol]);
}

// Every pretree symbol has a code of five bits, which is then its own number.
static inline void lzx_lengths(LzxWriter *lzx, uint8_t *old, const uint8_t *new, int count) {
    for (int i = 0; i < 20; i++) lzx_bits(lzx, 5, 4);
    for (int i = 0, run; i < count; i += run) {
        run = i + 5 <= count && memcmp(new + i, new + i + 1, 4) == 0 ? 5 : 1;
        if (run == 5) lzx_bits(lzx, 19 << 1 | 1, 6);
        lzx_bits(lzx, (old[i] + 17 - new[i]) % 17, 5);
    }
    memcpy(old, new, (size_t)count);
}

// An aligned block gets codes of 1 to 16 bits; a verbatim one, of 9.
static inline void lzx_trees(LzxWriter *lzx, int type) {
    uint8_t lengths[LZX_MAIN];
    for (int i = 0; type == LZX_ALIGNED && i < 8; i++) lzx_bits(lzx, 3, 3);
    for (int i = 0; i < LZX_MAIN; i++) lengths[i] = type == LZX_VERBATIM ? 9 : i < 7 ? i + 1 : 16;
    lzx_lengths(lzx, lzx->main_lengths, lengths, 256);
    lzx_lengths(lzx, lzx->main_lengths + 256, lengths + 256, 256);
    memset(lengths, 8, LZX_LENGTHS);
    lzx_lengths(lzx, lzx->length_lengths, lengths, LZX_LENGTHS);
}

static inline void lzx_token(LzxWriter *lzx, int room) {
    int length = mx_random_int(&lzx->random, 2, mx_random_next(&lzx->random) & 1 ? 10 : 258);
    int slot = mx_random_int(&lzx->random, 0, 32), extra_bits = slot < 4 ? 0 : slot / 2 - 1;
    uint32_t base = 0, extra = mx_random_next(&lzx->random) & ((1u << extra_bits) - 1);
    for (int i = 0; i < slot; i++) base += 1u << (i < 4 ? 0 : i / 2 - 1);
    uint32_t distance = slot < 3 ? lzx->recent[slot] : base + extra - 2;
    if (length > room || distance > lzx->plain.size || mx_random_next(&lzx->random) % 4 == 0) {
        int literal = mx_random_int(&lzx->random, 0, length < 6 ? 8 : 256);
        lzx_symbol(lzx, lzx->main_lengths, LZX_MAIN, literal);
        PUT8(&lzx->plain, literal);
        return;
    }
    lzx_symbol(lzx, lzx->main_lengths, LZX_MAIN, 256 + slot * 8 + (length < 9 ? length - 2 : 7));
    if (length >= 9) lzx_symbol(lzx, lzx->length_lengths, LZX_LENGTHS, length - 9);
    lzx_bits(lzx, extra, extra_bits); // the aligned tree's codes are the low three bits themselves
    if (slot >= 3) lzx->recent[2] = lzx->recent[1];
    lzx->recent[slot < 3 ? slot : 1] = lzx->recent[0];
    lzx->recent[0] = distance;
    for (int i = 0; i < length; i++) PUT8(&lzx->plain, lzx->plain.data[lzx->plain.size - distance]);
}

// A stored block takes its bytes from `bytes`, or random ones if that is NULL.
static inline void lzx_block(LzxWriter *lzx, int type, size_t size, const uint8_t *bytes) {
    lzx_bits(lzx, (uint32_t)type << 24 | (uint32_t)size, 27);
    if (type == LZX_STORED) {
        do lzx_bits(lzx, 0, 1);
        while (lzx->bit_count % 16);
        for (int i = 0; i < 3; i++) PUT32(&lzx->frame, lzx->recent[i] = (uint32_t)mx_random_int(&lzx->random, 1, 99));
    } else {
        lzx_trees(lzx, type);
    }
    for (size_t end = lzx->plain.size + size; lzx->plain.size < end;) {
        size_t frame_end = lzx->frame_start + LZX_FRAME;
        if (type == LZX_STORED) {
            uint8_t byte = bytes ? *bytes++ : (uint8_t)mx_random_next(&lzx->random);
            PUT8(&lzx->plain, byte), PUT8(&lzx->frame, byte);
            if (lzx->plain.size == end && size % 2) PUT8(&lzx->frame, 0);
        } else {
            lzx_token(lzx, (int)((end < frame_end ? end : frame_end) - lzx->plain.size));
        }
        if (lzx->plain.size == frame_end) lzx_end_frame(lzx);
    }
}

// Appends to `stream`. With a `code_size`, the stream declares that its x86 calls were made absolute.
static inline void lzx_begin(LzxWriter *lzx, Builder *stream, uint64_t seed, uint32_t code_size) {
    *lzx = (LzxWriter){.stream = stream, .random = mx_random(seed), .recent = {1, 1, 1}};
    lzx_bits(lzx, code_size > 0, 1);
    if (code_size > 0) lzx_bits(lzx, code_size, 32);
}

#endif
