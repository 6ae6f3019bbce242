#include "support/test.h"

#include <locale.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
};

static char log_text[64 * 1024];
static atomic_flag log_lock = ATOMIC_FLAG_INIT;
static const struct CMUnitTest *written_tests;
static int tests_started;

static void record_log(MxLogLevel level, const char *message, void *user) {
    if (level == MX_LOG_LEVEL_DEBUG) return;
    while (atomic_flag_test_and_set(&log_lock)) continue;
    size_t length = strlen(log_text);
    snprintf(log_text + length, sizeof log_text - length, "%s\n", message);
    atomic_flag_clear(&log_lock);
}

// cmocka sets up each test once, in order, so a count finds the test's own set-up function.
static int start_test(void **state) {
    log_text[0] = '\0';
    mx_log_set_callback(record_log, NULL);
    mx_error_clear();
    mx_memory_fail_after(-1);
    setlocale(LC_ALL, "C");
    CMFixtureFunction setup = written_tests[tests_started++].setup_func;
    return setup ? setup(state) : 0;
}

int test_run_group(const char *name, struct CMUnitTest *tests, int count, CMFixtureFunction setup,
                   CMFixtureFunction teardown) {
    struct CMUnitTest *wrapped = calloc((size_t)count, sizeof *wrapped);
    if (!wrapped) return 1;
    for (int i = 0; i < count; i++) {
        wrapped[i] = tests[i];
        wrapped[i].setup_func = start_test;
    }
    written_tests = tests;
    int failures = _cmocka_run_group_tests(name, wrapped, (size_t)count, setup, teardown);
    free(wrapped);
    if (failures == 0 && mx_memory_live_count() != 0) {
        fprintf(stderr, "%s: leak: %lld blocks from mx_alloc were not freed\n", name,
                (long long)mx_memory_live_count());
        return 1;
    }
    return failures == 0 ? 0 : 1;
}

void test_skip_program(const char *why) {
    printf("skipped: %s\n", why);
    exit(EXIT_SKIPPED);
}

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_near(double got, double want, double tolerance, const char *expression, const char *file, int line) {
    if (fabs(got - want) <= tolerance) return;
    test_fail(file, line, "%s is %.9g, not within %g of %.9g", expression, got, tolerance, want);
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) test_fail(file, line, "\"%s\" is not in \"%s\"", part, text ? text : "(NULL)");
}

const char *test_log(void) {
    return log_text;
}

bool test_use_decimal_comma(void) {
#ifdef _WIN32
    return setlocale(LC_ALL, "German_Germany") != NULL;
#else
    return setlocale(LC_ALL, "de_DE.UTF-8") != NULL;
#endif
}
