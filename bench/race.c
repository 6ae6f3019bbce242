#include "race.h"

#include "child.h"

#include <manx/core.h>
#include <manx/platform.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RUNNERS 96 // in all races
#define MAX_TURNS 4096

// A round is taken again if it was shorter than this, in seconds; see take_turn.
#define SHORT_ROUND 0.05

typedef struct Runner {
    const char *contender;
    Child child;
    double rounds[MAX_TURNS];
    double cost; // NaN until its race has been run
} Runner;

static Runner runners[MAX_RUNNERS];
static int runner_count;

static Runner *find_runner(const char *contender) {
    for (int i = 0; contender && i < runner_count; i++) {
        if (strcmp(runners[i].contender, contender) == 0) return &runners[i];
    }
    return NULL;
}

static int count_entered(const Benchmark *benchmark) {
    int count = 0;
    for (Role role = 0; role < ROLE_COUNT; role++) count += find_runner(benchmark->contenders[role]) != NULL;
    return count;
}

// Starts those of its contenders that can run and are not yet running.
static bool enter(const Benchmark *benchmark) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const char *contender = benchmark->contenders[role];
        if (!contender || find_runner(contender) || catalog_obstacle(contender)) continue;
        if (runner_count == MAX_RUNNERS) return mx_error_set("there are over %d contenders", MAX_RUNNERS);
        Runner *runner = &runners[runner_count++];
        runner->contender = contender;
        runner->cost = NAN;
        if (!child_start_worker(&runner->child, contender, benchmark->is_submission)) return false;
    }
    return true;
}

// Adds every benchmark that is linked to the race through shared contenders, and its time.
static bool enter_linked(double *seconds) {
    for (int before = 0; before != runner_count;) {
        before = runner_count;
        for (const Benchmark *benchmark = BENCHMARKS; benchmark->name; benchmark++) {
            int count = runner_count;
            if (count_entered(benchmark) > 0 && !enter(benchmark)) return false;
            if (runner_count > count) *seconds += benchmark->seconds;
        }
    }
    return true;
}

// The contender that ran before has emptied the caches, by an amount that depends on who it was. So a short round is
// run once to fill them, and then again to be timed.
static bool take_turn(Runner *runner, int turn) {
    double start = mx_clock_now(), *cost = &runner->rounds[turn];
    if (!child_ask(&runner->child, REQUEST_ROUND, cost, sizeof *cost)) return false;
    return mx_clock_now() - start >= SHORT_ROUND || child_ask(&runner->child, REQUEST_ROUND, cost, sizeof *cost);
}

static int compare_costs(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The best round once the best tenth are set aside: on a virtual machine the CPU clock now and then stands still.
static double best_cost(double *rounds, int count) {
    qsort(rounds, (size_t)count, sizeof *rounds, compare_costs);
    return rounds[count / 10];
}

static bool run_turns(int first_runner, double seconds) {
    double end = mx_clock_now() + seconds;
    int turn = 0;
    do {
        for (int i = first_runner; i < runner_count; i++) {
            if (!take_turn(&runners[i], turn)) return false;
        }
    } while (++turn < MAX_TURNS && mx_clock_now() < end);
    for (int i = first_runner; i < runner_count; i++) runners[i].cost = best_cost(runners[i].rounds, turn);
    return true;
}

static bool run_race(const Benchmark *benchmark, bool is_whole_table) {
    int first_runner = runner_count;
    double seconds = benchmark->seconds;
    bool ok = enter(benchmark) && (!is_whole_table || enter_linked(&seconds)) && run_turns(first_runner, seconds);
    for (int i = first_runner; i < runner_count; i++) ok = child_finish(&runners[i].child) && ok;
    if (!ok) runner_count = first_runner;
    return ok;
}

bool race_time(const Benchmark *benchmark, bool is_whole_table, double costs[ROLE_COUNT]) {
    if (count_entered(benchmark) == 0 && !run_race(benchmark, is_whole_table)) return false;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Runner *runner = find_runner(benchmark->contenders[role]);
        costs[role] = runner ? runner->cost : NAN;
    }
    return true;
}
