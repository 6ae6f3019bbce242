#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_setaffinity
#include "worker.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static clockid_t clock_id = CLOCK_PROCESS_CPUTIME_ID;

// The cores of a shared machine run at different speeds, so contenders of one thread all take the first.
static void keep_to_one_core(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
    size_t first = 0;
    while (!CPU_ISSET(first, &cores)) first++;
    CPU_ZERO(&cores);
    CPU_SET(first, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
#endif
}

static bool answer(const void *data, size_t size) {
    return fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0;
}

bool worker_serve(const Contender *contender) {
    static float values[MAX_EVIDENCE];
    if (!contender->prepare(contender->variant)) return false;
    if (clock_id == CLOCK_PROCESS_CPUTIME_ID) keep_to_one_core();
    for (int request = getchar(); request != EOF; request = getchar()) {
        if (request == REQUEST_ROUND) {
            double cost = 0;
            if (!contender->round(&cost) || !answer(&cost, sizeof cost)) return false;
        } else {
            int count = contender->evidence ? contender->evidence(values) : 0;
            if (!answer(&count, sizeof count) || !answer(values, (size_t)count * sizeof *values)) return false;
        }
    }
    return true;
}

const Contender *worker_find(const Contender *list, const char *name) {
    while (list->name && strcmp(list->name, name) != 0) list++;
    return list->name ? list : NULL;
}

void worker_use_real_time(void) {
    clock_id = CLOCK_MONOTONIC;
}

double worker_now(void) {
    struct timespec now;
    clock_gettime(clock_id, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// getrusage would do, but that it counts the parent's memory from before the exec.
double worker_peak_megabytes(void) {
    static const char key[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    long kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        if (strncmp(line, key, strlen(key)) == 0) kibibytes = strtol(line + strlen(key), NULL, 10);
    }
    fclose(status);
    return (double)kibibytes * 1024 / 1e6;
}

bool worker_report_started(void) {
    double megabytes = worker_peak_megabytes();
    return answer(&megabytes, sizeof megabytes);
}

int worker_picture(const uint8_t *rgba, int width, int height, bool is_bottom_up, float values[MAX_EVIDENCE]) {
    int count = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = rgba + 4 * width * (is_bottom_up ? height - 1 - y : y);
        for (int i = 0; i < 4 * width; i++) {
            if (i % 4 < 3) values[count++] = row[i];
        }
    }
    return count;
}
