// Decoding UTF-8, for loops that cannot afford a call for each character.
#ifndef MANX_SRC_CORE_UTF8_H
#define MANX_SRC_CORE_UTF8_H

#include <manx/core/text.h>

static inline bool mxi_is_character(uint32_t codepoint) {
    return codepoint <= 0x10FFFF && (codepoint < 0xD800 || codepoint > 0xDFFF);
}

// The length of the sequence that non-empty text starts with, or 0 if it is ill-formed.
static inline size_t mxi_utf8_decode(MxText text, uint32_t *codepoint) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    uint32_t lead = bytes[0];
    *codepoint = lead;
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead >= 0xF8 || text.size < 2 || (bytes[1] & 0xC0) != 0x80) return 0;
    *codepoint = (lead & 0x1F) << 6 | (bytes[1] & 0x3Fu);
    if (lead < 0xE0) return 2;
    if (text.size < 3 || (bytes[2] & 0xC0) != 0x80) return 0;
    *codepoint = (*codepoint << 6 | (bytes[2] & 0x3Fu)) & 0xFFFF;
    if (lead < 0xF0) return *codepoint >= 0x800 && mxi_is_character(*codepoint) ? 3 : 0;
    if (text.size < 4 || (bytes[3] & 0xC0) != 0x80) return 0;
    *codepoint = *codepoint << 6 | (bytes[3] & 0x3Fu);
    return *codepoint >= 0x10000 && mxi_is_character(*codepoint) ? 4 : 0;
}

// As mx_text_next_codepoint, for text that is not empty.
static inline uint32_t mxi_utf8_take(MxText *rest) {
    uint32_t codepoint;
    size_t length = mxi_utf8_decode(*rest, &codepoint);
    if (length == 0) codepoint = MX_REPLACEMENT_CHARACTER, length = 1;
    rest->data += length;
    rest->size -= length;
    return codepoint;
}

#endif
