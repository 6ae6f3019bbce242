// The benchmarks: who runs against whom, and the goal.
#ifndef MANX_BENCH_CATALOG_H
#define MANX_BENCH_CATALOG_H

#include "worker.h"

// The contenders whose names start so are in the program manx-bench-sdl.
#define SDL_PREFIX "sdl-"

typedef enum Role {
    ROLE_MANX,
    ROLE_PEER,
    ROLE_PEER_ROUTE, // another way to use the same peer; whichever is cheaper is reported as the peer
    ROLE_FLOOR,
    ROLE_COUNT,
} Role;

// How closely the contenders' evidence must agree.
typedef enum Check {
    CHECK_NOTHING,
    CHECK_PICTURES,
    CHECK_NUMBERS,
} Check;

typedef struct Benchmark {
    const char *name, *unit;
    const char *contenders[ROLE_COUNT]; // NULL where there is none
    const char *beside;                 // what the goal is set against
    double max_ratio;                   // the goal: Manx's cost is at most this many times that,
    double max_extra;                   // plus this
    double seconds;                     // rounds are started for this long
    Check check;
    bool is_beside_floor;  // otherwise the goal is set against the peer
    bool is_submission;    // the driver accepts commands and draws nothing
    const char *reference; // if not NULL, Manx's evidence is held against this contender's alone
} Benchmark;

// It ends with a zeroed one.
extern const Benchmark BENCHMARKS[];

// One of the contenders in this program, or NULL.
const Contender *catalog_contender(const char *name);

// Why a contender cannot run here; NULL if it can.
const char *catalog_obstacle(const char *name);

#endif
