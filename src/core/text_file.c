// The encodings that editors save text in, all turned into UTF-8.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <string.h>

typedef enum Encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG,
    WINDOWS_1252
} Encoding;

enum {
    DOS_END_OF_FILE = 0x1A,
    MAX_UTF8_BYTES_PER_BYTE = 3
};

// Windows-1252 is Latin-1 but for 0x80 to 0x9F.
static const uint16_t windows_1252[32] = {
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
};

static bool take_prefix(MxBytes *bytes, const char *prefix) {
    size_t length = strlen(prefix);
    if (bytes->size < length || memcmp(bytes->data, prefix, length) != 0) return false;
    *bytes = (MxBytes){bytes->data + length, bytes->size - length};
    return true;
}

static Encoding take_encoding(MxBytes *bytes) {
    if (take_prefix(bytes, "\xFF\xFE")) return UTF16_LITTLE;
    if (take_prefix(bytes, "\xFE\xFF")) return UTF16_BIG;
    while (take_prefix(bytes, "\xEF\xBB\xBF")) continue;
    if (bytes->size > 0 && bytes->data[bytes->size - 1] == DOS_END_OF_FILE) bytes->size--;
    return mx_text_is_utf8((MxText){(const char *)bytes->data, bytes->size}) ? UTF8 : WINDOWS_1252;
}

static uint32_t read_utf16_unit(MxByteReader *reader, Encoding encoding) {
    uint32_t unit = mx_byte_reader_u16(reader);
    return encoding == UTF16_BIG ? (unit >> 8 | (unit & 0xFF) << 8) : unit;
}

static uint32_t read_character(MxByteReader *reader, Encoding encoding) {
    if (encoding == WINDOWS_1252) {
        uint32_t byte = mx_byte_reader_u8(reader);
        return byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte;
    }
    uint32_t unit = read_utf16_unit(reader, encoding);
    if (unit < 0xD800 || unit >= 0xDC00) return unit;
    uint32_t low = read_utf16_unit(reader, encoding);
    if (low < 0xDC00 || low > 0xDFFF) mx_byte_reader_fail(reader, "broken UTF-16 surrogate pair");
    return 0x10000 + ((unit - 0xD800) << 10) + (low & 0x3FF);
}

char *mx_text_decode(MxBytes bytes, const char *name) {
    Encoding encoding = take_encoding(&bytes);
    char *text = mx_alloc(bytes.size + 1, encoding == UTF8 ? 1 : MAX_UTF8_BYTES_PER_BYTE);
    if (!text) {
        mx_error_set_at(name, 0, "%s", mx_error());
        return NULL;
    }
    MxByteReader reader = mx_byte_reader(bytes, name);
    size_t length = 0;
    if (encoding == UTF8) {
        length = bytes.size;
        if (length > 0) memcpy(text, bytes.data, length);
    } else {
        while (mx_byte_reader_remaining(&reader) > 0) {
            length += (size_t)mx_utf8_encode(read_character(&reader, encoding), text + length);
        }
    }
    if (!reader.failed && strlen(text) == length) return text;
    if (!reader.failed) mx_error_set_at(name, 0, "not a text file: it has a zero byte (save it as UTF-8)");
    mx_free(text);
    return NULL;
}
