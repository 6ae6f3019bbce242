// Values that XML content writes as words of text, in XML Schema's forms.
#include <manx/core/error.h>
#include <manx/math/color.h>

#include "content/data/data.h"

#include <math.h>
#include <string.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR,
};

static bool parse_boolean(MxText word, size_t size, void *value) {
    (void)size;
    *(bool *)value = mx_text_equals_ignore_case(word, "true") || mx_text_equals(word, "1");
    return *(bool *)value || mx_text_equals_ignore_case(word, "false") || mx_text_equals(word, "0");
}

static bool parse_signed(MxText word, size_t size, void *value) {
    int64_t number, most = INT64_MAX >> 8 * (sizeof number - size);
    if (!mx_text_parse_int64(word, &number) || number > most || number < -most - 1) return false;
    mxi_data_store_integer(value, size, (uint64_t)number);
    return true;
}

static bool parse_unsigned(MxText word, size_t size, void *value) {
    uint64_t number;
    if (!mx_text_parse_uint64(word, &number) || number > UINT64_MAX >> 8 * (sizeof number - size)) return false;
    mxi_data_store_integer(value, size, number);
    return true;
}

static bool parse_real(MxText word, size_t size, void *value) {
    bool is_float = size == sizeof(float);
    if (is_float ? mx_text_parse_float(word, value) : mx_text_parse_double(word, value)) return true;
    float special = mx_text_equals(word, "INF") ? INFINITY : mx_text_equals(word, "-INF") ? -INFINITY : NAN;
    if (is_float) *(float *)value = special;
    if (!is_float) *(double *)value = special;
    return isinf(special) || mx_text_equals(word, "NaN");
}

static bool parse_char(MxText word, size_t size, void *value) {
    (void)size;
    return mx_text_next_codepoint(&word, value) && word.size == 0;
}

// As a number, so that leading zeros may be left out.
static bool parse_color(MxText word, size_t size, void *value) {
    uint32_t bits = 0;
    for (size_t i = 0; i < word.size; i++) {
        int digit = mx_hex_digit_value(word.data[i]);
        if (digit < 0 || i == 2 * size) return false;
        bits = bits << 4 | (uint32_t)digit;
    }
    *(MxColor *)value = (MxColor){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, (uint8_t)(bits >> 24)};
    return true;
}

static bool take(MxText *rest, char wanted) {
    if (rest->size == 0 || rest->data[0] != wanted) return false;
    *rest = (MxText){rest->data + 1, rest->size - 1};
    return true;
}

static bool take_number(MxText *rest, double *number) {
    size_t size = 0;
    while (size < rest->size && strchr("0123456789.", rest->data[size])) size++;
    MxText digits = {rest->data, size};
    *rest = (MxText){rest->data + size, rest->size - size};
    return mx_text_parse_double(digits, number);
}

// "-P1DT2H3M4.5S". As in .NET, a year is 365 days and a month 30, and the result is a whole number of ticks.
static bool parse_duration(MxText word, size_t size, void *value) {
    static const struct {
        char letter;
        bool is_time;
        double seconds;
    } UNITS[] = {{'Y', false, 365 * DAY}, {'M', false, 30 * DAY}, {'D', false, DAY},
                 {'H', true, HOUR},       {'M', true, MINUTE},    {'S', true, 1}};
    (void)size;
    double sign = take(&word, '-') ? -1 : 1, total = 0, number;
    if (!take(&word, 'P') || word.size == 0) return false;
    bool is_time = false;
    for (int unit = 0; word.size > 0; unit++) {
        is_time = is_time || take(&word, 'T');
        if (!take_number(&word, &number)) return false;
        while (unit < MX_COUNT_OF(UNITS) && (UNITS[unit].is_time != is_time || !take(&word, UNITS[unit].letter)))
            unit++;
        if (unit == MX_COUNT_OF(UNITS)) return false;
        total += number * UNITS[unit].seconds;
    }
    *(double *)value = sign * round(total * MXI_TICKS_PER_SECOND) / MXI_TICKS_PER_SECOND;
    return isfinite(*(double *)value);
}

// Days since the first of January of year 1. Counting years from March puts the leap day last.
static int64_t days_before(int year, int month, int day) {
    enum {
        MARCH_TO_JANUARY = 306
    };
    if (month <= 2) year--, month += 12;
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * (month - 3) + 2) / 5 + day - 1 - MARCH_TO_JANUARY;
}

// "2010-09-16", or "2010-09-16T12:30:05.5" and perhaps a zone, which is taken off to give UTC.
static bool parse_date(MxText word, size_t size, void *value) {
    static const char SEPARATORS[] = "--T::";
    static const double LEAST[] = {1, 1, 1, 0, 0, 0}, BEYOND[] = {10000, 13, 32, 24, 60, 60};
    (void)size;
    double parts[6] = {0}, zone_hours = 0, zone_minutes = 0;
    int count = 0;
    do {
        if (!take_number(&word, &parts[count]) || parts[count] < LEAST[count] || parts[count] >= BEYOND[count])
            return false;
    } while (++count < MX_COUNT_OF(parts) && take(&word, SEPARATORS[count - 1]));
    int zone = take(&word, '+') ? 1 : take(&word, '-') ? -1 : 0;
    if (zone && !(take_number(&word, &zone_hours) && take(&word, ':') && take_number(&word, &zone_minutes)))
        return false;
    if (!zone) take(&word, 'Z');
    if (word.size > 0 || count % 3 != 0 || zone_hours > 14 || zone_minutes > 59) return false;
    double seconds = (parts[3] - zone * zone_hours) * HOUR + (parts[4] - zone * zone_minutes) * MINUTE + parts[5];
    *(int64_t *)value = days_before((int)parts[0], (int)parts[1], (int)parts[2]) * DAY * MXI_TICKS_PER_SECOND +
                        llround(seconds * MXI_TICKS_PER_SECOND);
    return true;
}

// A value is a run of words of one form, each of which fills an equal part of it.
typedef struct Form {
    const MxDataType *type;
    int word_count;
    bool (*parse)(MxText word, size_t size, void *value);
    const char *expected;
} Form;

static const char WHOLE[] = "a whole number that fits its type", REAL[] = "a number, such as 2 or -0.5";

static const Form FORMS[] = {
    {&MX_DATA_INT32, 1, parse_signed, WHOLE},
    {&MX_DATA_SINGLE, 1, parse_real, REAL},
    {&MX_DATA_BOOLEAN, 1, parse_boolean, "true or false"},
    {&MX_DATA_VEC2, 2, parse_real, REAL},
    {&MX_DATA_VEC3, 3, parse_real, REAL},
    {&MX_DATA_VEC4, 4, parse_real, REAL},
    {&MX_DATA_QUAT, 4, parse_real, REAL},
    {&MX_DATA_PLANE, 4, parse_real, REAL},
    {&MX_DATA_MATRIX, 16, parse_real, REAL},
    {&MX_DATA_POINT, 2, parse_signed, WHOLE},
    {&MX_DATA_RECT, 4, parse_signed, WHOLE},
    {&MX_DATA_COLOR, 1, parse_color, "a colour as AARRGGBB, such as FF6495ED"},
    {&MX_DATA_SBYTE, 1, parse_signed, WHOLE},
    {&MX_DATA_INT16, 1, parse_signed, WHOLE},
    {&MX_DATA_INT64, 1, parse_signed, WHOLE},
    {&MX_DATA_BYTE, 1, parse_unsigned, WHOLE},
    {&MX_DATA_UINT16, 1, parse_unsigned, WHOLE},
    {&MX_DATA_UINT32, 1, parse_unsigned, WHOLE},
    {&MX_DATA_UINT64, 1, parse_unsigned, WHOLE},
    {&MX_DATA_DOUBLE, 1, parse_real, REAL},
    {&MX_DATA_DECIMAL, 1, parse_real, REAL},
    {&MX_DATA_CHAR, 1, parse_char, "one character"},
    {&MX_DATA_TIME_SPAN, 1, parse_duration, "a duration, such as PT1M30S"},
    {&MX_DATA_DATE_TIME, 1, parse_date, "a date, such as 2010-09-16T12:30:00"},
};

static const Form *find_form(const MxDataType *type) {
    for (int i = 0; i < MX_COUNT_OF(FORMS); i++) {
        if (FORMS[i].type == type) return &FORMS[i];
    }
    return NULL;
}

// A struct of plain values counts too, since a curve's keys are written so.
int mxi_data_word_count(const MxDataType *type) {
    if (type->kind == MX_DATA_KIND_ENUM) return 1;
    const Form *form = find_form(type);
    if (type->kind != MX_DATA_KIND_STRUCT) return form ? form->word_count : 0;
    int total = 0;
    for (const MxDataField *field = type->fields; field && field->name; field++) {
        int count = field->type && field->type->kind != MX_DATA_KIND_STRUCT ? mxi_data_word_count(field->type) : 0;
        if (count == 0) return 0;
        total += count;
    }
    return total;
}

bool mxi_data_parse_enum(const MxDataType *type, MxText text, void *value) {
    uint64_t bits = 0;
    for (bool has_more = true; has_more;) {
        MxText name;
        has_more = mx_text_split(text, ',', &name, &text);
        name = mx_text_trim(name);
        const MxDataConstant *constant = type->constants;
        while (constant && constant->name && !mx_text_equals(name, constant->name)) constant++;
        int64_t number = constant ? constant->value : 0;
        if (!(constant && constant->name) && !mx_text_parse_int64(name, &number))
            return mx_error_set("\"%.*s\" is not a constant of %s", MX_TEXT_ARGS(name), type->name);
        bits |= (uint64_t)number;
    }
    mxi_data_store_integer(value, type->size, bits);
    return true;
}

bool mxi_data_parse_words(const MxDataType *type, MxText *rest, void *value) {
    if (!mxi_data_check_type(type)) return false;
    MxText word = mx_text("");
    if (type->kind == MX_DATA_KIND_ENUM) {
        mx_text_next_word(rest, &word);
        return mxi_data_parse_enum(type, word, value);
    }
    if (type->kind == MX_DATA_KIND_STRUCT) {
        for (const MxDataField *field = type->fields; field->name; field++) {
            if (!mxi_data_parse_words(field->type, rest, (char *)value + field->offset)) return false;
        }
        return true;
    }
    const Form *form = find_form(type);
    if (!form) return mx_error_set("%s can be read only from an XNB file", type->name);
    size_t size = type->size / (size_t)form->word_count;
    for (int i = 0; i < form->word_count; i++) {
        if (!mx_text_next_word(rest, &word))
            return mx_error_set("has too few values: %s needs %d", type->name, form->word_count);
        if (!form->parse(word, size, (char *)value + (size_t)i * size))
            return mx_error_set("\"%.*s\" is not %s", MX_TEXT_ARGS(word), form->expected);
    }
    return true;
}
