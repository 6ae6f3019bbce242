#include "case.h"

#include <inttypes.h>
#include <stdio.h>

// No sum of a few whole numbers this large overflows.
#define MAX_INT_INPUT (1 << 28)

bool case_is(const Case *c, const char *operation) {
    return mx_text_equals(c->operation, operation);
}

static bool next_input(Case *c, MxText *word) {
    if (!c->has_failed && !mx_text_next_word(&c->inputs, word)) c->has_failed = !mx_error_set("too few inputs");
    return !c->has_failed;
}

static void refuse(Case *c, MxText word, const char *wanted) {
    c->has_failed = !mx_error_set("\"%.*s\" is not %s", MX_TEXT_ARGS(word), wanted);
}

bool read_none(Case *c) {
    MxText rest = c->inputs, word;
    if (!mx_text_next_word(&rest, &word) || !mx_text_equals(word, "none")) return false;
    c->inputs = rest;
    return true;
}

uint64_t read_unsigned(Case *c, uint64_t max) {
    MxText word;
    uint64_t value = 0;
    if (next_input(c, &word) && !(mx_text_parse_uint64(word, &value) && value <= max)) {
        c->has_failed = !mx_error_set("\"%.*s\" is not a whole number from 0 to %" PRIu64, MX_TEXT_ARGS(word), max);
    }
    return c->has_failed ? 0 : value;
}

void read_floats(Case *c, void *value, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        MxText word;
        float number = 0;
        if (next_input(c, &word) && !mx_text_parse_float(word, &number)) refuse(c, word, "a number");
        memcpy((char *)value + offset, &number, sizeof number);
    }
}

void read_ints(Case *c, void *value, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(int)) {
        MxText word;
        int number = 0;
        if (next_input(c, &word) &&
            !(mx_text_parse_int(word, &number) && number >= -MAX_INT_INPUT && number <= MAX_INT_INPUT)) {
            refuse(c, word, "a whole number from -2^28 to 2^28");
            number = 0;
        }
        memcpy((char *)value + offset, &number, sizeof number);
    }
}

void write_word(Case *c, const char *word) {
    int size = (int)strlen(word) + 2;
    if (!MX_ARRAY_RESERVE(c->outputs, c->output_capacity, c->output_length + size)) {
        c->has_failed = true;
        return;
    }
    c->output_length +=
        snprintf(c->outputs + c->output_length, (size_t)size, "%s%s", c->output_length ? " " : "", word);
}

void write_unsigned(Case *c, uint64_t value) {
    char word[32];
    snprintf(word, sizeof word, "%" PRIu64, value);
    write_word(c, word);
}

void write_floats(Case *c, const void *value, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)value + offset, sizeof number);
        write_word(c, mx_format_float(number).string);
    }
}

void write_ints(Case *c, const void *value, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(int)) {
        int number;
        char word[32];
        memcpy(&number, (const char *)value + offset, sizeof number);
        snprintf(word, sizeof word, "%d", number);
        write_word(c, word);
    }
}
