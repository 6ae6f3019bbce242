// The XNB header, and the compression of what follows it.
#include <manx/core/error.h>

#include "content/xnb/lzx.h"
#include "content/xnb/xnb.h"

#include <lz4.h>
#include <string.h>

enum {
    FLAG_HI_DEF = 0x01,
    FLAG_LZ4 = 0x40,
    FLAG_LZX = 0x80,
    LZ4_BEST_RATIO = 255,
};

bool mx_xnb_is_recognized(MxBytes file) {
    return mx_bytes_starts_with(file, "XNB");
}

// Leaves `input` at the body, and ending where the header says that the file does.
static bool read_header(MxByteReader *input, MxXnbHeader *header) {
    if (!mx_xnb_is_recognized(input->bytes)) return mx_byte_reader_fail(input, "not an XNB file");
    mx_byte_reader_seek(input, 3);
    header->platform = (char)mx_byte_reader_u8(input);
    header->version = mx_byte_reader_u8(input);
    uint8_t flags = mx_byte_reader_u8(input);
    uint32_t size = mx_byte_reader_u32(input);
    if (input->failed) return false;
    header->is_hi_def = flags & FLAG_HI_DEF;
    if (flags & FLAG_LZ4) header->compression = MX_XNB_COMPRESSION_LZ4;
    if (flags & FLAG_LZX) header->compression = MX_XNB_COMPRESSION_LZX;

    if (header->version < MXI_XNB_VERSION_XNA_3_0 || header->version > MXI_XNB_VERSION_XNA_4_0) {
        return mx_byte_reader_fail(input, "XNB version %d is not supported, only 3 (XNA 3.0) to 5 (XNA 4.0)",
                                   header->version);
    }
    if (size > input->bytes.size) {
        return mx_byte_reader_fail(input, "the file is cut short: it has %zu of the %u bytes that its header declares",
                                   input->bytes.size, size);
    }
    // Some third-party writers leave this size at zero, or count only the body.
    bool is_plain = header->compression == MX_XNB_COMPRESSION_NONE;
    if (!is_plain && size > input->position) input->bytes.size = size;
    return true;
}

static size_t decode_lz4(MxByteReader *input, uint8_t *body, size_t size, bool is_whole) {
    const char *from = (const char *)input->bytes.data + input->position;
    int from_size = (int)mx_byte_reader_remaining(input);
    int filled = is_whole ? LZ4_decompress_safe(from, (char *)body, from_size, (int)size)
                          : LZ4_decompress_safe_partial(from, (char *)body, from_size, (int)size, (int)size);
    if (filled < 0) mx_byte_reader_fail(input, "damaged LZ4 data");
    return filled < 0 ? 0 : (size_t)filled;
}

static bool decompress(MxXnbReader *reader, MxByteReader *input, size_t wanted) {
    bool is_lzx = reader->header.compression == MX_XNB_COMPRESSION_LZX;
    size_t size = mx_byte_reader_u32(input);
    size_t packed_size = mx_byte_reader_remaining(input);
    if (input->failed) return false;
    if (size > MX_XNB_MAX_SIZE || packed_size > MX_XNB_MAX_SIZE) {
        return mx_byte_reader_fail(input, "declares %zu bytes, beyond the limit of %zu", size, MX_XNB_MAX_SIZE);
    }
    if (is_lzx ? size > mxi_lzx_claimed_size(*input) : size / LZ4_BEST_RATIO > packed_size) {
        return mx_byte_reader_fail(input, "declares %zu bytes, more than its %s data can hold", size,
                                   is_lzx ? "LZX" : "LZ4");
    }
    bool is_whole = size <= wanted;
    if (!is_whole) size = wanted;
    uint8_t *body = mx_arena_alloc(&reader->arena, size, 1);
    if (!body) return false;
    size_t filled = is_lzx ? mxi_lzx_decode(input, body, size) : decode_lz4(input, body, size, is_whole);
    if (is_whole && filled != size) {
        mx_byte_reader_fail(input, "decompresses to %zu bytes, but declares %zu", filled, size);
    }
    reader->bytes = mx_byte_reader(mx_bytes(body, filled), input->name);
    return !input->failed;
}

bool mxi_xnb_open(MxXnbReader *reader, MxBytes file, const char *name, size_t wanted) {
    MxByteReader input = mx_byte_reader(file, name);
    if (!read_header(&input, &reader->header)) return false;
    if (reader->header.compression != MX_XNB_COMPRESSION_NONE) return decompress(reader, &input, wanted);
    reader->bytes = input;
    return true;
}
