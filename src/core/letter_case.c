#include "core/letter_case.h"

enum {
    FIRST_STRAY_BYTE = 0x110000 // beyond Unicode, so that a byte which is not UTF-8 equals only itself
};

uint32_t mxi_fold_case(uint32_t c) {
    if (c < 0x80) return c >= 'A' && c <= 'Z' ? c + 0x20 : c;
    if (c >= 0xC0 && c <= 0xDE && c != 0xD7) return c + 0x20;
    if ((c >= 0x100 && c <= 0x12F) || (c >= 0x14A && c <= 0x177)) return c | 1;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) return c + (c & 1);
    if ((c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F)) return c + 0x20;
    if (c >= 0x400 && c <= 0x40F) return c + 0x50;
    return c;
}

static uint32_t take_folded(MxText *text) {
    uint32_t first = (uint8_t)text->data[0], character = first;
    size_t size = text->size;
    if (first < 0x80) {
        *text = (MxText){text->data + 1, size - 1};
    } else if (mx_text_next_codepoint(text, &character) && text->size == size - 1) {
        return FIRST_STRAY_BYTE + first;
    }
    return mxi_fold_case(character);
}

int mxi_compare_names(MxText a, MxText b) {
    while (a.size > 0 && b.size > 0) {
        uint32_t from_a = take_folded(&a), from_b = take_folded(&b);
        if (from_a != from_b) return from_a < from_b ? -1 : 1;
    }
    return (a.size > 0) - (b.size > 0);
}
