// Numbers to and from text. The C library does the rounding, but is never shown a decimal point, whose spelling
// depends on the locale.
#include <manx/core/text.h>

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 100,
    MAX_EXPONENT = 1000000,
    POINTLESS_CAPACITY = MAX_DIGITS + 32
};

static bool take(MxText *text, char c) {
    if (text->size == 0 || text->data[0] != c) return false;
    text->data++;
    text->size--;
    return true;
}

static bool take_minus(MxText *text) {
    return !take(text, '+') && take(text, '-');
}

static bool parse_digits(MxText text, uint64_t *value) {
    uint64_t result = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9 || result > (UINT64_MAX - digit) / 10) return false;
        result = result * 10 + digit;
    }
    if (text.size > 0) *value = result;
    return text.size > 0;
}

bool mx_text_parse_uint64(MxText text, uint64_t *value) {
    take(&text, '+');
    return parse_digits(text, value);
}

bool mx_text_parse_int64(MxText text, int64_t *value) {
    bool negative = take_minus(&text);
    uint64_t magnitude;
    if (!parse_digits(text, &magnitude) || magnitude > (uint64_t)INT64_MAX + negative) return false;
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

bool mx_text_parse_int(MxText text, int *value) {
    int64_t wide;
    if (!mx_text_parse_int64(text, &wide) || wide < INT_MIN || wide > INT_MAX) return false;
    *value = (int)wide;
    return true;
}

// Rewrites "-12.5e3" as "-125e2". False if the text is not a number.
static bool remove_point(MxText text, char result[POINTLESS_CAPACITY]) {
    bool negative = take_minus(&text), after_point = false, has_digit = false;
    char digits[MAX_DIGITS];
    int count = 0;
    int64_t exponent = 0;
    while (text.size > 0) {
        char c = text.data[0];
        if (!after_point && take(&text, '.')) {
            after_point = true;
            continue;
        }
        if (c < '0' || c > '9') break;
        take(&text, c);
        has_digit = true;
        if (after_point) exponent--;
        if (count == MAX_DIGITS) {
            exponent++;
        } else if (count > 0 || c != '0') {
            digits[count++] = c;
        }
    }
    int written = 0;
    if (take(&text, 'e') || take(&text, 'E')) {
        if (!mx_text_parse_int(text, &written) || written > MAX_EXPONENT) return false;
    } else if (text.size > 0) {
        return false;
    }
    snprintf(result, POINTLESS_CAPACITY, "%s0%.*se%lld", negative ? "-" : "", count, digits,
             (long long)exponent + written);
    return has_digit;
}

bool mx_text_parse_double(MxText text, double *value) {
    char pointless[POINTLESS_CAPACITY];
    double result = remove_point(text, pointless) ? strtod(pointless, NULL) : NAN;
    if (isfinite(result)) *value = result;
    return isfinite(result);
}

bool mx_text_parse_float(MxText text, float *value) {
    char pointless[POINTLESS_CAPACITY];
    float result = remove_point(text, pointless) ? strtof(pointless, NULL) : NAN;
    if (isfinite(result)) *value = result;
    return isfinite(result);
}

static MxNumberString format_digits(double value, int digits) {
    char local[48];
    snprintf(local, sizeof local, "%.*g", digits, value);
    MxNumberString result = {{0}};
    size_t length = 0;
    for (const char *c = local; *c && length + 1 < sizeof result.string; c++) {
        if (strchr("0123456789+-einfa", *c)) {
            result.string[length++] = *c;
        } else if (length > 0 && result.string[length - 1] != '.') { // a locale's point can be several bytes
            result.string[length++] = '.';
        }
    }
    return result;
}

MxNumberString mx_format_float(float value) {
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        MxNumberString result = format_digits(value, digits);
        float parsed;
        if (mx_text_parse_float(mx_text(result.string), &parsed) && parsed == value) return result;
    }
    return format_digits(value, FLT_DECIMAL_DIG);
}

MxNumberString mx_format_double(double value) {
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        MxNumberString result = format_digits(value, digits);
        double parsed;
        if (mx_text_parse_double(mx_text(result.string), &parsed) && parsed == value) return result;
    }
    return format_digits(value, DBL_DECIMAL_DIG);
}

int mx_hex_digit_value(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    if (digit >= 'a' && digit <= 'f') return digit - 'a' + 10;
    return digit >= 'A' && digit <= 'F' ? digit - 'A' + 10 : -1;
}
