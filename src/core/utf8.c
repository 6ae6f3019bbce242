#include <manx/core/error.h>
#include <manx/core/text.h>

#include <string.h>

static bool is_character(uint32_t codepoint) {
    return codepoint <= 0x10FFFF && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

// The length of the sequence that non-empty text starts with, or 0 if it is ill-formed.
static size_t decode(MxText text, uint32_t *codepoint) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.data;
    *codepoint = bytes[0];
    if (bytes[0] < 0x80) return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > text.size) return 0;
    *codepoint &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        *codepoint = *codepoint << 6 | (bytes[i] & 0x3Fu);
    }
    return *codepoint >= smallest[length] && is_character(*codepoint) ? length : 0;
}

bool mx_text_next_codepoint(MxText *rest, uint32_t *codepoint) {
    if (!MX_NOT_NULL(rest)) return false;
    if (rest->size == 0) return false;
    size_t length = decode(*rest, codepoint);
    if (length == 0) {
        *codepoint = MX_REPLACEMENT_CHARACTER;
        length = 1;
    }
    rest->data += length;
    rest->size -= length;
    return true;
}

// Most text is ASCII, which can be checked eight bytes at a time.
static bool starts_with_ascii_word(MxText text) {
    uint64_t word = UINT64_MAX;
    if (text.size >= sizeof word) memcpy(&word, text.data, sizeof word);
    return (word & 0x8080808080808080u) == 0;
}

bool mx_text_is_utf8(MxText text) {
    while (text.size > 0) {
        uint32_t codepoint;
        size_t length = starts_with_ascii_word(text) ? sizeof(uint64_t) : decode(text, &codepoint);
        if (length == 0) return false;
        text = (MxText){text.data + length, text.size - length};
    }
    return true;
}

int mx_utf8_encode(uint32_t codepoint, char bytes[4]) {
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (!is_character(codepoint)) codepoint = MX_REPLACEMENT_CHARACTER;
    int length = codepoint < 0x80 ? 1 : codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (codepoint & 0x3F));
        codepoint >>= 6;
    }
    bytes[0] = (char)(lead[length] | codepoint);
    return length;
}
