#include "content/model/gltf/records.h"

#include <manx/core/memory.h>

#include <stdio.h>
#include <string.h>

typedef enum Kind {
    KIND_INT,
    KIND_WORD,
    KIND_BOOL,
    KIND_TARGET,  // a channel's is an object; a buffer view's is a number that nothing reads
    KIND_NUMBERS, // nothing reads these two
    KIND_NAME,
} Kind;

// A key's text and length.
#define NAMED(text) text, sizeof(text) - 1

static const struct {
    const char *name;
    size_t length;
    Kind kind;
    bool is_in_target;
} KEYS[] = {
    {NAMED("bufferView"), KIND_INT, false},
    {NAMED("byteOffset"), KIND_INT, false},
    {NAMED("byteLength"), KIND_INT, false},
    {NAMED("buffer"), KIND_INT, false},
    {NAMED("count"), KIND_INT, false},
    {NAMED("componentType"), KIND_INT, false},
    {NAMED("type"), KIND_WORD, false},
    {NAMED("target"), KIND_TARGET, false},
    {NAMED("input"), KIND_INT, false},
    {NAMED("output"), KIND_INT, false},
    {NAMED("interpolation"), KIND_WORD, false},
    {NAMED("sampler"), KIND_INT, false},
    {NAMED("node"), KIND_INT, true},
    {NAMED("path"), KIND_WORD, true},
    {NAMED("byteStride"), KIND_INT, false},
    {NAMED("normalized"), KIND_BOOL, false},
    {NAMED("min"), KIND_NUMBERS, false},
    {NAMED("max"), KIND_NUMBERS, false},
    {NAMED("name"), KIND_NAME, false},
};

static const char *const WORDS[] = {"VEC3",   "VEC4", "LINEAR", "translation", "rotation", "scale",
                                    "SCALAR", "STEP", "VEC2",   "CUBICSPLINE", "weights",  "MAT4"};

enum {
    MAX_DIGITS = 9,      // of a number that must fit in an int
    ANIMATION_DEPTH = 3, // of the keys of animations[n]
};

// Each of the functions that take `at` gives the text after what it matches, or NULL if that is not what is there.

static const char *skip_space(const char *at) {
    while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) at++;
    return at;
}

static const char *match(const char *at, const char *text) {
    while (*text && *at == *text) at++, text++;
    return *text ? NULL : at;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *match_digits(const char *at) {
    if (!is_digit(*at)) return NULL;
    while (is_digit(*at)) at++;
    return at;
}

static const char *match_int(const char *at, int *value) {
    int number = 0, digits = 0;
    for (; is_digit(at[digits]) && digits < MAX_DIGITS; digits++) number = 10 * number + (at[digits] - '0');
    *value = number;
    return digits == 0 || is_digit(at[digits]) || (digits > 1 && *at == '0') ? NULL : at + digits;
}

static const char *match_number(const char *at) {
    if (*at == '-') at++;
    at = *at == '0' ? at + 1 : match_digits(at);
    if (at && *at == '.') at = match_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E')) at = match_digits(at + (at[1] == '-' || at[1] == '+' ? 2 : 1));
    return at;
}

static const char *match_numbers(const char *at) {
    if (*at != '[') return NULL;
    do {
        at = match_number(skip_space(at + 1));
        if (!at) return NULL;
        at = skip_space(at);
    } while (*at == ',');
    return match(at, "]");
}

// A string with no escapes.
static const char *match_name(const char *at) {
    if (*at++ != '"') return NULL;
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') at++;
    return match(at, "\"");
}

static const char *match_word(const char *at, int *word) {
    for (*word = 0; *at == '"' && *word < MX_COUNT_OF(WORDS); ++*word) {
        const char *end = match(at + 1, WORDS[*word]);
        if (end && *end == '"') return end + 1;
    }
    return NULL;
}

// Four letters at a time, since a call to memcmp would cost more than comparing a key.
static bool is_same_text(const char *a, const char *b, size_t length) {
    if (length < 4) return memcmp(a, b, length) == 0;
    for (size_t i = 0; i + 4 < length; i += 4) {
        if (memcmp(a + i, b + i, 4) != 0) return false;
    }
    return memcmp(a + length - 4, b + length - 4, 4) == 0;
}

// The search starts from `*key`. `end` is that of the whole text.
static const char *match_key(const char *at, const char *end, int *key) {
    if (*at++ != '"') return NULL;
    for (int tries = 0; tries < MX_COUNT_OF(KEYS); tries++, *key = (*key + 1) % MX_COUNT_OF(KEYS)) {
        size_t length = KEYS[*key].length;
        if (length < (size_t)(end - at) && at[length] == '"' && is_same_text(at, KEYS[*key].name, length))
            return match(skip_space(at + length + 1), ":");
    }
    return NULL;
}

static const char *match_value(const char *at, int key, MxiGltfRecord *record) {
    int value = *at == 't';
    switch (KEYS[key].kind) {
    case KIND_INT: at = match_int(at, &value); break;
    case KIND_WORD: at = match_word(at, &value); break;
    case KIND_BOOL: at = match(at, value ? "true" : "false"); break;
    case KIND_TARGET: return match_int(at, &value);
    case KIND_NUMBERS: return match_numbers(at);
    case KIND_NAME: return match_name(at);
    }
    if (record->count == MXI_GLTF_MAX_RECORD_MEMBERS) return NULL;
    record->keys[record->count] = mxi_gltf_key_code(KEYS[key].name, KEYS[key].length);
    record->values[record->count++] = value;
    return at;
}

typedef struct Lifter {
    const char *from, *end;
    char *to; // never ahead of `from`
    MxiGltfRecords *records;
    int guesses[MX_COUNT_OF(KEYS) + 1]; // the key that last came first and then after each, as it mostly will again
} Lifter;

// A key may appear once, and "node" and "path" only in a target, so that merging it confuses nothing.
static const char *match_record(Lifter *lifter, const char *at, MxiGltfRecord *record) {
    uint32_t seen = 0;
    bool is_in_target = false;
    record->count = 0;
    int *guess = lifter->guesses;
    do {
        at = match_key(skip_space(at + 1), lifter->end, guess);
        int key = *guess;
        guess = &lifter->guesses[key + 1];
        if (!at || seen >> key & 1 || KEYS[key].is_in_target != is_in_target) return NULL;
        seen |= 1u << key;
        at = skip_space(at);
        if (KEYS[key].kind == KIND_TARGET && *at == '{') {
            is_in_target = true;
            continue;
        }
        at = match_value(at, key, record);
        if (!at) return NULL;
        at = skip_space(at);
        if (is_in_target && *at == '}') {
            is_in_target = false;
            at = skip_space(at + 1);
        }
        if (*at == '{') return NULL;
    } while (*at == ',' || *at == '{');
    return is_in_target ? NULL : match(at, "}");
}

static void copy_to(Lifter *lifter, const char *end) {
    size_t size = (size_t)(end - lifter->from);
    lifter->to = (char *)memmove(lifter->to, lifter->from, size) + size;
    lifter->from = end;
}

// Writes the list's number and the line endings that it had, if they fit where it was.
static bool replace_list(Lifter *lifter, const char *end) {
    char number[16];
    size_t length = (size_t)snprintf(number, sizeof number, "%d ", lifter->records->list_count), lines = 0;
    for (const char *at = lifter->from; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++) lines++;
    if (length + lines > (size_t)(end - lifter->from)) return false;
    lifter->to = (char *)memcpy(lifter->to, number, length) + length;
    lifter->to = (char *)memset(lifter->to, '\n', lines) + lines;
    lifter->from = end;
    return true;
}

// From just after the list's key. False only if memory runs out.
static bool lift_list(Lifter *lifter) {
    MxiGltfRecords *records = lifter->records;
    const char *at = match(skip_space(lifter->from), ":");
    if (!at) return true;
    at = skip_space(at);
    copy_to(lifter, at);
    records->is_ambiguous |= is_digit(*at) || *at == '-';
    if (*at != '[') return true;
    int count = records->count;
    do {
        at = skip_space(at + 1);
        if (count == records->capacity && !MX_ARRAY_RESERVE(records->items, records->capacity, count + 1)) return false;
        at = *at == '{' ? match_record(lifter, at, &records->items[count++]) : NULL;
        if (!at) return true;
        at = skip_space(at);
    } while (*at == ',');
    if (!MX_ARRAY_RESERVE(records->lists, records->list_capacity, records->list_count + 1)) return false;
    if (*at != ']' || !replace_list(lifter, at + 1)) return true;
    records->lists[records->list_count++] = (MxiGltfRecordList){records->count, count - records->count};
    records->count = count;
    return true;
}

static const char *skip_string(const char *at) {
    for (at += 1 + strcspn(at + 1, "\"\\"); *at == '\\' && at[1]; at += 2 + strcspn(at + 2, "\"\\")) continue;
    return *at ? at + 1 : at;
}

bool mxi_gltf_lift_records(char *text, MxiGltfRecords *records) {
    Lifter lifter = {.from = text, .end = text + strlen(text), .to = text, .records = records};
    int depth = 0;
    bool is_in_animations = false;
    for (const char *at; *(at = lifter.from + strcspn(lifter.from, "\"[]{}")) != '\0';) {
        if (*at != '"') {
            depth += *at == '[' || *at == '{' ? 1 : -1;
            copy_to(&lifter, at + 1);
            continue;
        }
        if (depth == 1) is_in_animations = match(at, "\"animations\"") != NULL;
        bool is_list = depth == 1 ? match(at, "\"accessors\"") || match(at, "\"bufferViews\"")
                                  : depth == ANIMATION_DEPTH && is_in_animations &&
                                        (match(at, "\"channels\"") || match(at, "\"samplers\""));
        copy_to(&lifter, skip_string(at));
        if (is_list && !lift_list(&lifter)) return false;
    }
    copy_to(&lifter, lifter.end);
    *lifter.to = '\0';
    return true;
}

bool mxi_gltf_is_record_key(const char *key) {
    for (int i = 0; i < MX_COUNT_OF(KEYS); i++) {
        if (mxi_gltf_key_code(KEYS[i].name, KEYS[i].length) == mxi_gltf_key_code(key, strlen(key)))
            return strcmp(KEYS[i].name, key) == 0;
    }
    return false;
}

const char *mxi_gltf_record_word(const MxiGltfRecord *record, const char *key) {
    int word = mxi_gltf_record_int(record, key);
    return word >= 0 ? WORDS[word] : NULL;
}
