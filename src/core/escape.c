#include <manx/core/error.h>
#include <manx/core/escape.h>
#include <manx/core/memory.h>

#include <stdlib.h>
#include <string.h>

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool mx_base64_decode(MxText text, uint8_t *bytes, size_t *size) {
    size_t count = *size = 0;
    uint32_t bits = 0;
    for (size_t i = 0, bit_count = 0; i < text.size; i++) {
        int digit = base64_digit(text.data[i]);
        if (digit < 0) {
            if (text.data[i] != '\0' && strchr("= \t\r\n", text.data[i])) continue;
            return mx_error_set("character %zu of the data is not base64", i + 1);
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[count++] = (uint8_t)(bits >> bit_count);
    }
    *size = count;
    return true;
}

char *mx_base64_encode(MxBytes bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char *text = mx_alloc(bytes.size / 3 + 2, 4), *next = text;
    for (size_t at = 0; text && at < bytes.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++) bits = bits << 8 | (i < bytes.size ? bytes.data[i] : 0u);
        for (size_t i = 0; i < 4; i++) *next++ = DIGITS[at + i <= bytes.size ? bits >> (18 - 6 * i) & 63 : 64];
    }
    return text;
}

void mx_percent_decode(char *string) {
    if (!MX_NOT_NULL(string)) return;
    for (const char *from = string; (*string = *from++) != '\0'; string++) {
        int high = *string == '%' ? mx_hex_digit_value(from[0]) : -1;
        int low = high >= 0 ? mx_hex_digit_value(from[1]) : -1;
        if (low < 0 || (high == 0 && low == 0)) continue;
        *string = (char)(high << 4 | low);
        from += 2;
    }
}
