// Running contenders against each other.
#ifndef MANX_BENCH_RACE_H
#define MANX_BENCH_RACE_H

#include "catalog.h"

#include <stdio.h>
#include <sys/types.h>

// Another process, with pipes to its standard input and from its standard output.
typedef struct Child {
    pid_t pid;
    FILE *input, *output;
} Child;

// Start a program, at a path or beside this one, with up to two arguments. On failure there is nothing to finish.
bool child_start(Child *child, const char *path, const char *first, const char *second);
bool child_start_sibling(Child *child, const char *name, const char *first, const char *second);

bool child_read(Child *child, void *data, size_t size);

// Closes its pipes and waits for it. False unless it succeeded.
bool child_finish(Child *child);

// Whether the contenders that can run here all make the same picture or numbers, when they really draw.
bool race_check(const Benchmark *benchmark);

// Gives them a round each in turn, for the benchmark's time, and keeps close to each one's best. One that is absent
// gets NaN.
bool race_time(const Benchmark *benchmark, double costs[ROLE_COUNT]);

#endif
