// gettext's plural rules: C expressions in the unsigned number n. A rule is short, so it is parsed at each use.
#include "content/strings/table.h"

#include <string.h>

enum {
    MAX_RULE_SIZE = 1024,
    MAX_DEPTH = 32,
};

// From the loosest to the tightest, and with each before any that begins it.
typedef enum Operator {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    MODULO
} Operator;
static const char *const SPELLINGS[] = {"||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%"};
static const int LEVELS[] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 5};

typedef struct Rule {
    MxText rest;
    uint64_t n;
    int depth;
    bool failed;
} Rule;

static bool take(Rule *rule, const char *token) {
    MxText rest = mx_text_trim(rule->rest);
    if (rule->failed || !mx_text_starts_with(rest, token)) return false;
    size_t size = strlen(token);
    rule->rest = (MxText){rest.data + size, rest.size - size};
    return true;
}

static void expect(Rule *rule, const char *token) {
    if (!take(rule, token)) rule->failed = true;
}

static uint64_t apply(Operator operation, uint64_t a, uint64_t b) {
    switch (operation) {
    case OR: return a || b;
    case AND: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case PLUS: return a + b;
    case MINUS: return a - b;
    case TIMES: return a * b;
    case OVER: return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static uint64_t read_choice(Rule *rule);

static uint64_t read_operand(Rule *rule) {
    int negations = 0;
    while (take(rule, "!")) negations++;
    uint64_t value = 0;
    if (take(rule, "(")) {
        value = read_choice(rule);
        expect(rule, ")");
    } else if (take(rule, "n")) {
        value = rule->n;
    } else {
        MxText rest = mx_text_trim(rule->rest), digits = {rest.data, 0};
        while (digits.size < rest.size && rest.data[digits.size] >= '0' && rest.data[digits.size] <= '9') digits.size++;
        if (!mx_text_parse_uint64(digits, &value)) rule->failed = true;
        rule->rest = (MxText){rest.data + digits.size, rest.size - digits.size};
    }
    while (negations-- > 0) value = value == 0;
    return value;
}

static uint64_t read_operations(Rule *rule, int level) {
    uint64_t value = read_operand(rule);
    for (int i = 0; i < MX_COUNT_OF(SPELLINGS); i++) {
        if (LEVELS[i] < level || !take(rule, SPELLINGS[i])) continue;
        value = apply((Operator)i, value, read_operations(rule, LEVELS[i] + 1));
        i = -1;
    }
    return value;
}

static uint64_t read_choice(Rule *rule) {
    if (++rule->depth > MAX_DEPTH) rule->failed = true;
    uint64_t value = read_operations(rule, 0);
    if (take(rule, "?")) {
        uint64_t yes = read_choice(rule);
        expect(rule, ":");
        uint64_t no = read_choice(rule);
        value = value ? yes : no;
    }
    rule->depth--;
    return value;
}

bool mxi_catalog_set_plural_forms(Catalog *catalog, MxText forms) {
    MxText expression = {0};
    for (MxText part, key, value; forms.size > 0;) {
        mx_text_split(forms, ';', &part, &forms);
        if (mx_text_split(part, '=', &key, &value) && mx_text_equals(mx_text_trim(key), "plural"))
            expression = mx_text_trim(value);
    }
    if (mx_text_equals(expression, "EXPRESSION")) return true; // a template's placeholder
    if (expression.size == 0) return mx_error_set("Plural-Forms needs a rule, as in \"nplurals=2; plural=n != 1;\"");
    Rule rule = {.rest = expression, .failed = expression.size > MAX_RULE_SIZE};
    read_choice(&rule);
    if (rule.failed || mx_text_trim(rule.rest).size > 0)
        return mx_error_set("the plural rule is not an expression in n of up to %d bytes, nested up to %d deep",
                            MAX_RULE_SIZE, MAX_DEPTH);
    catalog->plural_rule = expression;
    return true;
}

int mxi_catalog_plural_form(const Catalog *catalog, int count) {
    Rule rule = {.rest = catalog->plural_rule, .n = (uint64_t)(count < 0 ? -(int64_t)count : count)};
    uint64_t form = rule.rest.size > 0 ? read_choice(&rule) : rule.n != 1;
    return form < MAX_PLURAL_FORMS ? (int)form : 0;
}
