// manx-fuzz --parser=NAME [--seconds=N] [libFuzzer's arguments]. scripts/fuzz.sh runs it.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "parsers.h"

// Times are CPU time, so that a busy machine neither shortens a run nor makes an input look slow.
#define SLOW_SECONDS 10    // about one second without the sanitizers and the fuzzer's counters
#define INJECTION_PERIOD 8 // one input in this many is parsed again with an allocation that fails

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Parser *parser;
static int run_seconds;

static void discard_log(MxLogLevel level, const char *message, void *user) {}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    for (int i = 1; i < *argc; i++) {
        MxText flag, value;
        mx_text_split(mx_text((*argv)[i]), '=', &flag, &value);
        if (mx_text_equals(flag, "--seconds")) mx_text_parse_int(value, &run_seconds);
        for (const Parser *next = PARSERS; next->name && mx_text_equals(flag, "--parser"); next++) {
            if (mx_text_equals(value, next->name)) parser = next;
        }
    }
    if (!parser || !fixtures_create()) {
        fprintf(stderr, "usage: manx-fuzz --parser=NAME [--seconds=N] [libFuzzer's arguments]\nNAME is one of:");
        for (const Parser *next = PARSERS; next->name; next++) fprintf(stderr, " %s", next->name);
        fprintf(stderr, "\n");
        exit(2);
    }
    mx_log_set_callback(discard_log, NULL);
    return 0;
}

static void require(bool condition, const char *fault) {
    if (condition) return;
    fprintf(stderr, "manx-fuzz: %s (the last error: \"%s\")\n", fault, mx_error());
    abort();
}

static void parse_cleanly(MxBytes bytes) {
    int64_t live = mx_memory_live_count();
    clock_t start = clock();
    mx_error_clear();
    require(parser->parse(bytes) || *mx_error(), "refused with no message");
    require(mx_text_is_utf8(mx_text(mx_error())), "the message is not UTF-8");
    require(mx_memory_live_count() == live, "leaked");
    require(clock() - start < SLOW_SECONDS * CLOCKS_PER_SEC, "too slow");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t before = mx_memory_allocation_count();
    parse_cleanly(mx_bytes(data, size));
    uint64_t allocations = mx_memory_allocation_count() - before, hash = 0;
    for (size_t i = 0; i < size; i++) hash = hash * 31 + data[i];
    if (hash % INJECTION_PERIOD == 0 && allocations > 0) {
        mx_memory_fail_after((int64_t)(hash / INJECTION_PERIOD % allocations));
        parse_cleanly(mx_bytes(data, size));
        mx_memory_fail_after(-1);
    }
    if (run_seconds > 0 && clock() / CLOCKS_PER_SEC >= run_seconds) raise(SIGUSR1); // libFuzzer's signal to finish
    return 0;
}
