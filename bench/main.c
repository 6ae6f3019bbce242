// manx-bench: Manx's costs beside those of its peers, measured in the same run.
#include "check.h"
#include "race.h"

#include <manx/core.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Options {
    const Benchmark *only;
    bool is_json, only_checks;
} Options;

static void print_usage(FILE *to) {
    fputs("usage: manx-bench [NAME] [--json | --check]\n"
          "Times Manx beside its peers and prints a table. Every figure is a cost, so lower is better.\n"
          "  --json    print a JSON object a benchmark: name, unit, manx, and any peer, other_route and floor\n"
          "  --check   only check that the contenders make the same picture or numbers\n"
          "NAME is one of:\n",
          to);
    for (const Benchmark *benchmark = BENCHMARKS; benchmark->name; benchmark++) fprintf(to, "  %s\n", benchmark->name);
}

static bool parse_argument(const char *argument, Options *options) {
    if (strcmp(argument, "--json") == 0) return (options->is_json = !options->only_checks);
    if (strcmp(argument, "--check") == 0) return (options->only_checks = !options->is_json);
    const Benchmark *benchmark = BENCHMARKS;
    while (benchmark->name && strcmp(benchmark->name, argument) != 0) benchmark++;
    if (options->only || !benchmark->name) return false;
    options->only = benchmark;
    return true;
}

static bool print_json(const Benchmark *benchmark, const double costs[ROLE_COUNT]) {
    static const char *const keys[ROLE_COUNT] = {"manx", "peer", "other_route", "floor"};
    MxJsonWriter *json = mx_json_writer_create();
    if (!json) return false;
    mx_json_write_string(json, "name", benchmark->name);
    mx_json_write_string(json, "unit", benchmark->unit);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (!isnan(costs[role])) mx_json_write_float(json, keys[role], (float)costs[role]);
    }
    const char *text = mx_json_writer_finish(json);
    if (text) fputs(text, stdout);
    mx_json_writer_destroy(json);
    return text != NULL;
}

static void put_cheaper_route_first(double costs[ROLE_COUNT]) {
    double first = costs[ROLE_PEER], second = costs[ROLE_PEER_ROUTE];
    if (!(second < first)) return;
    costs[ROLE_PEER] = second;
    costs[ROLE_PEER_ROUTE] = first;
}

static void print_row(const Benchmark *benchmark, const double costs[ROLE_COUNT]) {
    printf("%-17s %-12s", benchmark->name, benchmark->unit);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (isnan(costs[role])) {
            printf(" %8s", "-");
        } else {
            printf(" %8.2f", costs[role]);
        }
    }
    Role rival = benchmark->is_beside_floor ? ROLE_FLOOR : ROLE_PEER;
    if (isnan(costs[rival])) {
        printf("  no %s: %s\n", benchmark->beside, catalog_obstacle(benchmark->contenders[rival]));
        return;
    }
    double ratio = costs[ROLE_MANX] / costs[rival], goal = benchmark->max_ratio + benchmark->max_extra / costs[rival];
    printf(" %7.3f %7.3f  %-6s  %s\n", ratio, goal, ratio <= goal ? "met" : "MISSED", benchmark->beside);
}

static bool run(const Benchmark *benchmark, const Options *options) {
    const char *obstacle = catalog_obstacle(benchmark->contenders[ROLE_MANX]);
    if (obstacle && options->only) return mx_error_set("%s", obstacle);
    if (obstacle) {
        fprintf(stderr, "%s: skipped: %s\n", benchmark->name, obstacle);
        return true;
    }
    int compared = check_benchmark(benchmark);
    if (compared < 0) return false;
    if (options->only_checks) {
        if (compared == 0) return printf("%s: nothing to compare\n", benchmark->name) > 0;
        return printf("%s: agrees with %d\n", benchmark->name, compared) > 0;
    }
    double costs[ROLE_COUNT];
    if (!race_time(benchmark, !options->only, costs)) return false;
    put_cheaper_route_first(costs);
    if (options->is_json) return print_json(benchmark, costs);
    print_row(benchmark, costs);
    return true;
}

// A worker leaves what it made for the system to take back.
static _Noreturn void work(const char *name) {
    const Contender *contender = catalog_contender(name);
    if (contender && worker_serve(contender)) _exit(0);
    fprintf(stderr, "%s: %s\n", name, contender ? mx_error() : "there is no such contender");
    _exit(1);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--worker") == 0) work(argv[2]);
    Options options = {0};
    for (int i = 1; i < argc; i++) {
        if (parse_argument(argv[i], &options)) continue;
        bool is_help = strcmp(argv[i], "--help") == 0;
        print_usage(is_help ? stdout : stderr);
        return is_help ? 0 : 2;
    }
    signal(SIGPIPE, SIG_IGN); // a contender that has died is reported when it does not answer
    if (!options.is_json && !options.only_checks) {
        printf("%-17s %-12s %8s %8s %8s %8s %7s %7s  %-6s  %s\n", "benchmark", "unit", "manx", "peer", "other", "floor",
               "ratio", "goal", "", "beside");
    }
    int status = 0;
    for (const Benchmark *benchmark = BENCHMARKS; benchmark->name && fflush(stdout) == 0; benchmark++) {
        if ((options.only && benchmark != options.only) || run(benchmark, &options)) continue;
        fprintf(stderr, "%s: %s\n", benchmark->name, mx_error());
        status = 1;
    }
    return ferror(stdout) ? 1 : status;
}
