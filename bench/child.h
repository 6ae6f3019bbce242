// Another process, with pipes to its standard input and from its standard output.
#ifndef MANX_BENCH_CHILD_H
#define MANX_BENCH_CHILD_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct Child {
    pid_t pid;
    FILE *input, *output;
} Child;

// Start a program, at a path or beside this one, with up to two arguments. On failure there is nothing to finish.
bool child_start(Child *child, const char *path, const char *first, const char *second);
bool child_start_sibling(Child *child, const char *name, const char *first, const char *second);

// Starts a contender's worker. For submission, its driver accepts commands and draws nothing.
bool child_start_worker(Child *child, const char *contender, bool is_submission);

bool child_read(Child *child, void *data, size_t size);

// Sends a worker one of worker.h's requests, and reads the answer.
bool child_ask(Child *child, char request, void *answer, size_t size);

// Closes its pipes and waits for it. False unless it succeeded.
bool child_finish(Child *child);

#endif
