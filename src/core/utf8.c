#include <manx/core/error.h>
#include <manx/core/text.h>

#include "core/utf8.h"

#include <string.h>

bool mx_text_next_codepoint(MxText *rest, uint32_t *codepoint) {
    if (!MX_NOT_NULL(rest)) return false;
    if (rest->size == 0) return false;
    *codepoint = mxi_utf8_take(rest);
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
        size_t length = starts_with_ascii_word(text) ? sizeof(uint64_t) : mxi_utf8_decode(text, &codepoint);
        if (length == 0) return false;
        text = (MxText){text.data + length, text.size - length};
    }
    return true;
}

int mx_utf8_encode(uint32_t codepoint, char bytes[4]) {
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (!mxi_is_character(codepoint)) codepoint = MX_REPLACEMENT_CHARACTER;
    int length = codepoint < 0x80 ? 1 : codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (codepoint & 0x3F));
        codepoint >>= 6;
    }
    bytes[0] = (char)(lead[length] | codepoint);
    return length;
}
