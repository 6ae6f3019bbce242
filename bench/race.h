// Timing contenders against each other.
#ifndef MANX_BENCH_RACE_H
#define MANX_BENCH_RACE_H

#include "catalog.h"

// Gives a benchmark's contenders a turn each, over and over for its time, and keeps close to each one's best round.
// One that is absent gets NaN. With `is_whole_table`, the benchmarks that share a contender with this one run in the
// same race, and their figures are kept for when they are asked for, so that a contender has one figure in the table.
bool race_time(const Benchmark *benchmark, bool is_whole_table, double costs[ROLE_COUNT]);

#endif
