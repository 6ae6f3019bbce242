// An LZX stream is a run of blocks, each stored or Huffman-coded, which need not line up with its frames. A coded block
// holds literals and matches; a match's distance is a slot number and extra bits, or one of the last three distances.
// The whole output is at hand, so it serves as the window.
#include "content/xnb/lzx.h"

#include <assert.h>
#include <string.h>

enum {
    FRAME_SIZE = 32768,
    LITERALS = 256,
    SLOTS = 32, // for a 64 KB window
    LENGTH_HEADERS = 8,
    MAIN_SYMBOLS = LITERALS + SLOTS * LENGTH_HEADERS,
    LENGTH_SYMBOLS = 249,
    ALIGNED_SYMBOLS = 8,
    PRETREE_SYMBOLS = 20,
    RECENT_DISTANCES = 3,
    MIN_MATCH = 2,
    MAX_CODE_BITS = 16,
    QUICK_BITS = 9,
    LONGEST_RUN = 51, // of code lengths; the last run of a tree may reach beyond its end
};

typedef enum BlockType {
    BLOCK_VERBATIM = 1,
    BLOCK_ALIGNED = 2,
    BLOCK_STORED = 3,
} BlockType;

// A canonical Huffman code.
typedef struct Tree {
    uint8_t lengths[MAIN_SYMBOLS + LONGEST_RUN]; // kept between blocks, which send only the differences
    uint16_t counts[MAX_CODE_BITS + 1];          // of codes with each length
    uint16_t sorted[MAIN_SYMBOLS];               // symbols, in the order of their codes
    uint16_t quick[1 << QUICK_BITS];             // for short codes, symbol * 16 + length; otherwise 0
} Tree;

typedef struct Lzx {
    MxByteReader *input;
    MxBytes frame; // compressed: 16-bit little-endian words, read from the top bit
    size_t bit;    // the position in it

    uint8_t *output;
    size_t filled;

    BlockType block_type;
    size_t block_remaining;
    bool needs_padding; // a stored block of odd size is followed by one byte
    uint32_t recent[RECENT_DISTANCES];
    Tree main, length, aligned;
} Lzx;

static bool fail(Lzx *lzx, const char *cause) {
    return mx_byte_reader_fail(lzx->input, "damaged LZX data: %s", cause);
}

static uint32_t word_at(MxBytes frame, size_t byte) {
    return byte + 1 < frame.size ? frame.data[byte] | (uint32_t)frame.data[byte + 1] << 8 : 0;
}

// The next 16 bits. Zeros follow the end; decode_frame notices if any were used.
static uint32_t peek(const Lzx *lzx) {
    size_t byte = lzx->bit / 16 * 2;
    uint32_t pair = word_at(lzx->frame, byte) << 16 | word_at(lzx->frame, byte + 2);
    return (pair << (lzx->bit % 16)) >> 16;
}

static uint32_t read_bits(Lzx *lzx, unsigned count) {
    uint32_t bits = peek(lzx) >> (16 - count);
    lzx->bit += count;
    return bits;
}

static bool build_tree(Lzx *lzx, Tree *tree, int symbol_count) {
    memset(tree->counts, 0, sizeof tree->counts);
    memset(tree->quick, 0, sizeof tree->quick);
    for (int symbol = 0; symbol < symbol_count; symbol++) tree->counts[tree->lengths[symbol]]++;

    int next_index[MAX_CODE_BITS + 1], next_code[MAX_CODE_BITS + 1];
    for (int length = 1, index = 0, code = 0; length <= MAX_CODE_BITS; length++, code *= 2) {
        next_index[length] = index;
        next_code[length] = code;
        index += tree->counts[length];
        code += tree->counts[length];
        if (code > 1 << length) return fail(lzx, "a Huffman tree has too many codes");
    }
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        int length = tree->lengths[symbol];
        if (length == 0) continue;
        tree->sorted[next_index[length]++] = (uint16_t)symbol;
        int code = next_code[length]++;
        if (length > QUICK_BITS) continue;
        int span = 1 << (QUICK_BITS - length);
        for (int i = 0; i < span; i++) tree->quick[code * span + i] = (uint16_t)(symbol * 16 + length);
    }
    return true;
}

// Symbol 0, with the reader failed, if the bits are no code.
static unsigned read_symbol(Lzx *lzx, const Tree *tree) {
    uint32_t bits = peek(lzx);
    unsigned quick = tree->quick[bits >> (16 - QUICK_BITS)];
    if (quick) {
        lzx->bit += quick % 16;
        return quick / 16;
    }
    uint32_t first_code = 0, first_index = 0;
    for (unsigned length = 1; length <= MAX_CODE_BITS; length++) {
        uint32_t rank = (bits >> (16 - length)) - first_code;
        if (rank < tree->counts[length]) {
            lzx->bit += length;
            return tree->sorted[first_index + rank];
        }
        first_index += tree->counts[length];
        first_code = (first_code + tree->counts[length]) * 2;
    }
    fail(lzx, "a code is not in its Huffman tree");
    return 0;
}

static bool read_plain_tree(Lzx *lzx, Tree *tree, int symbol_count, unsigned bits_per_length) {
    for (int i = 0; i < symbol_count; i++) tree->lengths[i] = (uint8_t)read_bits(lzx, bits_per_length);
    return build_tree(lzx, tree, symbol_count);
}

// Updates a range of code lengths. They come through a small tree of their own, as differences modulo 17 and as runs.
static bool read_lengths(Lzx *lzx, uint8_t *lengths, unsigned first, unsigned end) {
    enum {
        MODULUS = 17,
        SHORT_ZERO_RUN = 17,
        LONG_ZERO_RUN = 18,
        SAME_RUN = 19
    };
    Tree pretree;
    if (!read_plain_tree(lzx, &pretree, PRETREE_SYMBOLS, 4)) return false;
    for (unsigned i = first, run; i < end; i += run) {
        unsigned symbol = read_symbol(lzx, &pretree), length = 0;
        if (symbol == SHORT_ZERO_RUN) {
            run = 4 + read_bits(lzx, 4);
        } else if (symbol == LONG_ZERO_RUN) {
            run = 20 + read_bits(lzx, 5);
        } else {
            run = symbol == SAME_RUN ? 4 + read_bits(lzx, 1) : 1;
            unsigned difference = symbol == SAME_RUN ? read_symbol(lzx, &pretree) : symbol;
            if (difference >= MODULUS) return fail(lzx, "a run of code lengths repeats another run");
            length = (lengths[i] + MODULUS - difference) % MODULUS;
        }
        memset(lengths + i, (int)length, run);
    }
    return !lzx->input->failed;
}

// Bytes of a stored block. The words that follow count from after them.
static const uint8_t *take_bytes(Lzx *lzx, size_t size) {
    size_t start = lzx->bit / 8;
    if (start > lzx->frame.size || size > lzx->frame.size - start) {
        fail(lzx, "a stored block is cut short");
        return NULL;
    }
    const uint8_t *bytes = lzx->frame.data + start;
    lzx->frame = mx_bytes(bytes + size, lzx->frame.size - start - size);
    lzx->bit = 0;
    return bytes;
}

static uint32_t u32_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool begin_stored_block(Lzx *lzx) {
    lzx->bit += 16 - lzx->bit % 16;
    const uint8_t *distances = take_bytes(lzx, sizeof lzx->recent);
    for (int i = 0; distances && i < RECENT_DISTANCES; i++) lzx->recent[i] = u32_at(distances + 4 * i);
    lzx->needs_padding = lzx->block_remaining % 2 != 0;
    return distances != NULL;
}

static bool begin_block(Lzx *lzx) {
    lzx->block_type = (BlockType)read_bits(lzx, 3);
    lzx->block_remaining = read_bits(lzx, 16) << 8;
    lzx->block_remaining |= read_bits(lzx, 8);
    if (lzx->block_remaining == 0) return fail(lzx, "a block is empty");
    if (lzx->block_type == BLOCK_STORED) return begin_stored_block(lzx);
    if (lzx->block_type != BLOCK_VERBATIM && lzx->block_type != BLOCK_ALIGNED) {
        return fail(lzx, "a block is of an unknown type");
    }
    if (lzx->block_type == BLOCK_ALIGNED && !read_plain_tree(lzx, &lzx->aligned, ALIGNED_SYMBOLS, 3)) return false;
    return read_lengths(lzx, lzx->main.lengths, 0, LITERALS) &&
           read_lengths(lzx, lzx->main.lengths, LITERALS, MAIN_SYMBOLS) && build_tree(lzx, &lzx->main, MAIN_SYMBOLS) &&
           read_lengths(lzx, lzx->length.lengths, 0, LENGTH_SYMBOLS) && build_tree(lzx, &lzx->length, LENGTH_SYMBOLS);
}

static uint32_t read_distance(Lzx *lzx, unsigned slot) {
    uint32_t *recent = lzx->recent;
    uint32_t distance;
    if (slot < RECENT_DISTANCES) {
        distance = recent[slot];
        recent[slot] = recent[0];
    } else {
        // Slots come in pairs, each pair twice as wide as the last; the first three values went to the recent
        // distances.
        unsigned extra_bits = slot / 2 - 1;
        distance = ((2 + slot % 2) << extra_bits) - 2;
        if (lzx->block_type == BLOCK_ALIGNED && extra_bits >= 3) {
            distance += read_bits(lzx, extra_bits - 3) * 8;
            distance += read_symbol(lzx, &lzx->aligned);
        } else {
            distance += read_bits(lzx, extra_bits);
        }
        recent[2] = recent[1];
        recent[1] = recent[0];
    }
    return recent[0] = distance;
}

static bool decode_coded(Lzx *lzx, size_t end) {
    while (lzx->filled < end && !lzx->input->failed) {
        unsigned symbol = read_symbol(lzx, &lzx->main);
        if (symbol < LITERALS) {
            lzx->output[lzx->filled++] = (uint8_t)symbol;
            continue;
        }
        size_t length = (symbol - LITERALS) % LENGTH_HEADERS;
        if (length == LENGTH_HEADERS - 1) length += read_symbol(lzx, &lzx->length);
        length += MIN_MATCH;
        uint32_t distance = read_distance(lzx, (symbol - LITERALS) / LENGTH_HEADERS);
        if (distance == 0 || distance > lzx->filled) return fail(lzx, "a match starts before the data");
        if (length > end - lzx->filled) return fail(lzx, "a match runs beyond its block or frame");
        uint8_t *to = lzx->output + lzx->filled;
        const uint8_t *from = to - distance;
        for (size_t i = 0; i < length; i++) to[i] = from[i];
        lzx->filled += length;
    }
    return !lzx->input->failed;
}

static bool decode_stored(Lzx *lzx, size_t end) {
    assert(lzx->filled <= end);
    const uint8_t *bytes = take_bytes(lzx, end - lzx->filled);
    if (!bytes) return false;
    memcpy(lzx->output + lzx->filled, bytes, end - lzx->filled);
    lzx->filled = end;
    return true;
}

// If a stored block ends with its frame, the padding may be in either that frame or the next.
static void skip_padding(Lzx *lzx) {
    if (lzx->needs_padding && lzx->block_remaining == 0 && lzx->frame.size > 0) {
        take_bytes(lzx, 1);
        lzx->needs_padding = false;
    }
}

static bool decode_frame(Lzx *lzx, size_t end) {
    skip_padding(lzx);
    while (lzx->filled < end) {
        if (lzx->block_remaining == 0 && !begin_block(lzx)) return false;
        size_t size = end - lzx->filled < lzx->block_remaining ? end - lzx->filled : lzx->block_remaining;
        if (!(lzx->block_type == BLOCK_STORED ? decode_stored : decode_coded)(lzx, lzx->filled + size)) return false;
        if (lzx->bit > lzx->frame.size * 8) return fail(lzx, "a frame is cut short");
        lzx->block_remaining -= size;
        skip_padding(lzx);
    }
    return true;
}

static size_t read_big_endian_u16(MxByteReader *input) {
    size_t high = mx_byte_reader_u8(input);
    return high << 8 | mx_byte_reader_u8(input);
}

// The next frame's compressed bytes, and its size when decoded: 0 at the end.
static size_t next_frame(MxByteReader *input, MxBytes *compressed) {
    enum {
        HAS_OWN_SIZE = 0xFF
    };
    if (mx_byte_reader_remaining(input) == 0) return 0;
    size_t size = FRAME_SIZE;
    if (input->bytes.data[input->position] == HAS_OWN_SIZE) {
        mx_byte_reader_u8(input);
        size = read_big_endian_u16(input);
    }
    *compressed = mx_byte_reader_bytes(input, read_big_endian_u16(input));
    return compressed->size > 0 ? size : 0;
}

size_t mxi_lzx_claimed_size(MxByteReader input) {
    MxBytes compressed;
    size_t total = 0;
    for (size_t size; total < SIZE_MAX / 2 && (size = next_frame(&input, &compressed)) > 0;) total += size;
    return total;
}

// The compressor may have made the targets of x86 calls absolute, except near the end of each 32 KB.
static void restore_calls(uint8_t *output, size_t size, int64_t code_size) {
    enum {
        CALL_OPCODE = 0xE8,
        UNTOUCHED_TAIL = 10
    };
    for (size_t start = 0; start < size; start += FRAME_SIZE) {
        size_t end = size - start < FRAME_SIZE ? size : start + FRAME_SIZE;
        for (size_t at = start; at + UNTOUCHED_TAIL < end; at++) {
            if (output[at] != CALL_OPCODE) continue;
            int64_t target = (int32_t)u32_at(output + at + 1), here = (int64_t)at;
            if (target >= -here && target < code_size) target += target >= 0 ? -here : code_size;
            for (int shift = 0; shift < 32; shift += 8) output[++at] = (uint8_t)((uint64_t)target >> shift);
        }
    }
}

size_t mxi_lzx_decode(MxByteReader *input, uint8_t *output, size_t size) {
    Lzx lzx = {.input = input, .output = output, .recent = {1, 1, 1}};
    uint32_t code_size = 0;
    while (lzx.filled < size) {
        size_t frame_size = next_frame(input, &lzx.frame);
        if (frame_size == 0 || frame_size > size - lzx.filled) break;
        lzx.bit = 0;
        if (lzx.filled == 0 && read_bits(&lzx, 1)) {
            code_size = read_bits(&lzx, 16) << 16;
            code_size |= read_bits(&lzx, 16);
        }
        if (!decode_frame(&lzx, lzx.filled + frame_size)) break;
    }
    if (code_size > 0) restore_calls(output, lzx.filled, code_size);
    return lzx.filled;
}
