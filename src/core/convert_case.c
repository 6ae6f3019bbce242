#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "core/letter_case.h"

#include <string.h>

enum {
    SHARP_S = 0xDF,
    SIGMA = 0x3C3,
    FINAL_SIGMA = 0x3C2,
};

// Capitals and their small letters that mxi_fold_case does not pair.
static const uint32_t PAIRS[][2] = {
    {0x132, 0x133}, {0x134, 0x135}, {0x136, 0x137}, {0x178, 0xFF},  {0x218, 0x219}, {0x21A, 0x21B}, {0x386, 0x3AC},
    {0x388, 0x3AD}, {0x389, 0x3AE}, {0x38A, 0x3AF}, {0x38C, 0x3CC}, {0x38E, 0x3CD}, {0x38F, 0x3CE}, {0x490, 0x491},
};

static uint32_t lower(uint32_t c) {
    for (int i = 0; i < MX_COUNT_OF(PAIRS); i++) {
        if (PAIRS[i][0] == c) return PAIRS[i][1];
    }
    return mxi_fold_case(c);
}

static uint32_t upper(uint32_t c) {
    static const uint32_t DISTANCES[] = {1, 0x20, 0x50};
    if (c == FINAL_SIGMA) c = SIGMA;
    for (int i = 0; i < MX_COUNT_OF(PAIRS); i++) {
        if (PAIRS[i][1] == c) return PAIRS[i][0];
    }
    for (int i = 0; i < MX_COUNT_OF(DISTANCES); i++) {
        if (c >= DISTANCES[i] && mxi_fold_case(c - DISTANCES[i]) == c) return c - DISTANCES[i];
    }
    return c;
}

static bool is_capital(uint32_t c) {
    return lower(c) != c;
}

static bool is_small(uint32_t c) {
    return upper(c) != c || c == SHARP_S;
}

static bool is_separator(uint32_t c) {
    return c == ' ' || c == '_' || c == '-';
}

// As in "max speed", "maxSpeed" and "XMLFile".
static bool starts_word(uint32_t before, uint32_t c, uint32_t after) {
    return is_separator(before) || (is_capital(c) && (!is_capital(before) || is_small(after)));
}

static char *put(char *out, uint32_t before, uint32_t c, uint32_t after, bool as_capital) {
    if (as_capital && c == SHARP_S) {
        *out++ = 'S';
        c = 'S';
    }
    bool ends_word = (is_capital(before) || is_small(before)) && !is_capital(after) && !is_small(after);
    c = as_capital ? upper(c) : is_capital(c) && lower(c) == SIGMA && ends_word ? FINAL_SIGMA : lower(c);
    char bytes[4];
    size_t size = (size_t)mx_utf8_encode(c, bytes);
    memcpy(out, bytes, size);
    return out + size;
}

char *mx_text_convert_case(MxText text, MxLetterCase letter_case) {
    if ((unsigned)letter_case > MX_LETTER_CASE_PASCAL) {
        mx_error_misuse("%d is not a letter case", (int)letter_case);
        return NULL;
    }
    char *result = mx_alloc(text.size + 1, 4), *out = result; // a stray byte may become "_" and U+FFFD
    bool is_identifier = letter_case >= MX_LETTER_CASE_SNAKE;
    for (uint32_t before = ' ', c; result && mx_text_next_codepoint(&text, &c); before = c) {
        if (is_identifier && is_separator(c)) continue;
        MxText rest = text;
        uint32_t after;
        if (!mx_text_next_codepoint(&rest, &after)) after = ' ';
        bool is_first = starts_word(before, c, after), is_joint = is_first && out > result;
        if (is_joint && letter_case == MX_LETTER_CASE_SNAKE) *out++ = '_';
        out = put(out, before, c, after,
                  letter_case == MX_LETTER_CASE_UPPER || (letter_case == MX_LETTER_CASE_PASCAL && is_first) ||
                      (letter_case == MX_LETTER_CASE_CAMEL && is_joint));
    }
    return result;
}
