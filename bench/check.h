// Making sure that contenders do the same work.
#ifndef MANX_BENCH_CHECK_H
#define MANX_BENCH_CHECK_H

#include "catalog.h"

// Has the contenders that can run here really draw or calculate, and compares what they make with what Manx makes.
// Returns how many were compared, or -1 with mx_error() set if one differs or fails.
int check_benchmark(const Benchmark *benchmark);

#endif
