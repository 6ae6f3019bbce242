// Windows has no regex.h, and POSIX's syntax lacks \d.
#include "pattern.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    MAX_NAME_SIZE = 255
};

static void allow(PatternStep *step, int first, int last) {
    for (int byte = first; byte <= last; byte++) step->accepted[byte / 8] |= (uint8_t)(1 << byte % 8);
}

static void invert(PatternStep *step) {
    for (int i = 0; i < MX_COUNT_OF(step->accepted); i++) step->accepted[i] = (uint8_t)~step->accepted[i];
}

static bool is_among(char c, const char *choices) {
    return c && strchr(choices, c);
}

// A character, or an escape that stands for one or for a class.
static bool take_character(const char **at, PatternStep *step) {
    static const char *const RANGES[] = {"09", "09AZaz__", "\t\r  "};
    bool is_escape = **at == '\\';
    char c = (*at)[is_escape];
    if (!c) return false;
    *at += 1 + is_escape;
    bool is_letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9');
    if (!is_escape || !is_letter) {
        allow(step, (uint8_t)c, (uint8_t)c);
        return true;
    }
    if (!is_among(c, "dwsDWS")) return false;
    PatternStep named = {0};
    for (const char *range = RANGES[(c | 0x20) == 'd' ? 0 : (c | 0x20) == 'w' ? 1 : 2]; *range; range += 2)
        allow(&named, range[0], range[1]);
    if (c < 'a') invert(&named);
    for (int i = 0; i < MX_COUNT_OF(named.accepted); i++) step->accepted[i] |= named.accepted[i];
    return true;
}

// From just after the '['.
static bool take_set(const char **at, PatternStep *step) {
    bool is_inverted = **at == '^';
    *at += is_inverted;
    do {
        const char *c = *at;
        if (c[0] == '[' || (uint8_t)c[0] >= 0x80) return false;
        if (c[0] && c[0] != '\\' && c[1] == '-' && c[2] && c[2] != ']') {
            allow(step, c[0], (uint8_t)c[2]);
            *at += 3;
        } else if (!take_character(at, step)) {
            return false;
        }
    } while (**at != ']');
    ++*at;
    if (is_inverted) invert(step);
    return true;
}

static bool take_repeats(const char **at, PatternStep *step) {
    char c = **at;
    step->least = !is_among(c, "*?");
    step->most = is_among(c, "*+") ? MAX_NAME_SIZE : 1;
    if (c == '{') {
        MxText inside, least, most;
        if (!mx_text_split(mx_text(*at + 1), '}', &inside, NULL)) return false;
        if (!mx_text_split(inside, ',', &least, &most)) most = least;
        step->most = MAX_NAME_SIZE;
        if (!mx_text_parse_int(least, &step->least) || (most.size > 0 && !mx_text_parse_int(most, &step->most)))
            return false;
        *at += inside.size + 1;
    }
    if (!is_among(c, "*+?{")) return true;
    step->is_lazy = *++*at == '?';
    *at += step->is_lazy;
    return step->least >= 0 && step->least <= step->most;
}

static bool take_step(const char **at, PatternStep *step, int *marks) {
    char c = **at;
    if (is_among(c, "()^$")) {
        ++*at;
        step->kind = c == '^' ? STEP_START : c == '$' ? STEP_END : STEP_MARK;
        step->mark = *marks;
        return step->kind != STEP_MARK || (*marks)++ % 2 == (c == ')');
    }
    if (is_among(c, "*+?{|")) return false;
    *at += is_among(c, ".[");
    if (c == '.') allow(step, 0, UINT8_MAX);
    return (c == '.' || (c == '[' ? take_set(at, step) : take_character(at, step))) && take_repeats(at, step);
}

bool mxi_pattern_compile(const char *expression, Pattern *pattern) {
    int marks = 0;
    pattern->count = 0;
    for (const char *at = expression; *at;) {
        const char *start = at;
        if (pattern->count == MAX_PATTERN_STEPS) return mx_error_set("longer than the limit of %d", MAX_PATTERN_STEPS);
        pattern->steps[pattern->count] = (PatternStep){0};
        if (!take_step(&at, &pattern->steps[pattern->count++], &marks))
            return mx_error_set("\"%.12s\" is not supported; groups cannot nest, repeat or hold a |", start);
    }
    return marks == 2 * PATTERN_CAPTURES || mx_error_set("it needs two groups, for x and y");
}

typedef struct Match {
    const Pattern *pattern;
    MxText name;
    size_t marks[2 * PATTERN_CAPTURES];
    uint8_t tried[MAX_PATTERN_STEPS][(MAX_NAME_SIZE + 1) / 8]; // so that backtracking never does the same work twice
} Match;

static bool matches_from(Match *match, int index, size_t at) {
    if (index == match->pattern->count) return true;
    if (match->tried[index][at / 8] >> at % 8 & 1) return false;
    match->tried[index][at / 8] |= (uint8_t)(1 << at % 8);
    const PatternStep *step = &match->pattern->steps[index];
    if (step->kind == STEP_MARK) match->marks[step->mark] = at;
    if ((step->kind == STEP_START && at != 0) || (step->kind == STEP_END && at != match->name.size)) return false;
    int run = 0;
    for (; run < step->most && at + (size_t)run < match->name.size; run++) {
        uint8_t byte = (uint8_t)match->name.data[at + (size_t)run];
        if (!(step->accepted[byte / 8] >> byte % 8 & 1)) break;
    }
    for (int i = step->least; i <= run; i++) {
        if (matches_from(match, index + 1, at + (size_t)(step->is_lazy ? i : run + step->least - i))) return true;
    }
    return false;
}

bool mxi_pattern_match(const Pattern *pattern, MxText name, MxText captures[PATTERN_CAPTURES]) {
    Match match = {.pattern = pattern, .name = name};
    for (size_t start = 0; start <= name.size && name.size <= MAX_NAME_SIZE; start++) {
        if (!matches_from(&match, 0, start)) continue;
        for (size_t i = 0; i < PATTERN_CAPTURES; i++)
            captures[i] = (MxText){name.data + match.marks[2 * i], match.marks[2 * i + 1] - match.marks[2 * i]};
        return true;
    }
    return false;
}
