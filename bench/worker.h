// Each contender runs in a process of its own, so that none disturbs another's OpenGL context, heap or environment.
// The benchmark sends it one-byte requests on standard input, and it answers on standard output.
#ifndef MANX_BENCH_WORKER_H
#define MANX_BENCH_WORKER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    REQUEST_ROUND = 'r',    // answered by a double: the cost
    REQUEST_EVIDENCE = 'e', // answered by an int and that many floats: what the last round made
};

#define MAX_EVIDENCE (800 * 600 * 3)

typedef struct Contender {
    const char *name;
    int variant;
    bool (*prepare)(int variant);
    bool (*round)(double *cost);
    int (*evidence)(float values[MAX_EVIDENCE]); // returns their number; may be NULL
} Contender;

// Answers requests until there are no more. False if the contender failed.
bool worker_serve(const Contender *contender);

// The contender with this name in a list that ends with a zeroed one, or NULL.
const Contender *worker_find(const Contender *list, const char *name);

// The time in nanoseconds on the clock that this contender is timed by. That is the process's CPU time, which
// other programs cannot add to, until it asks for real time because its work is shared among threads or processes.
double worker_now(void);
void worker_use_real_time(void);

// The most memory that this process has had resident, in megabytes; 0 if the system does not say.
double worker_peak_megabytes(void);

// For a program whose start is timed: says that its first frame is drawn, by answering with its peak memory.
bool worker_report_started(void);

// Turns RGBA pixels into evidence.
int worker_picture(const uint8_t *rgba, int width, int height, bool is_bottom_up, float values[MAX_EVIDENCE]);

#endif
