#include "race.h"

#include <manx/core.h>
#include <manx/platform.h>

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): unistd.h has it only for GNU programs

// Two rasterisations differ in rounding, and at the odd pixel whose centre is on an edge; two ray casts, at the odd
// ray that grazes one.
#define PICTURE_TOLERANCE 6.0f // of 255
#define PICTURE_OUTLIERS 0.02
#define NUMBER_TOLERANCE 1e-3f
#define NUMBER_OUTLIERS 0.001

// Evidence with fewer values than this fraction that are not 0 shows that nothing was done.
#define MIN_FILLED 0.05

#define MAX_ROUNDS 4096

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool child_start(Child *child, const char *path, const char *first, const char *second) {
    *child = (Child){0};
    int in[2] = {-1, -1}, out[2] = {-1, -1};
    int error = open_pipe(in) && open_pipe(out) ? 0 : errno;
    if (!error) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
        error = posix_spawn(&child->pid, path, &actions, NULL,
                            (char *[]){(char *)path, (char *)first, (char *)second, NULL}, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(in[0]);
    close(out[1]);
    if (error) child->pid = 0;
    child->input = fdopen(in[1], "w");
    child->output = fdopen(out[0], "r");
    if (!child->input) close(in[1]);
    if (!child->output) close(out[0]);
    if (!error && child->input && child->output) return true;
    child_finish(child);
    return mx_error_set_at(path, 0, "cannot start it: %s", strerror(error ? error : ENOMEM));
}

bool child_start_sibling(Child *child, const char *name, const char *first, const char *second) {
    *child = (Child){0};
    char *own = mx_executable_path();
    char *path = own ? mx_string_format("%.*s/%s", (int)(strrchr(own, '/') - own), own, name) : NULL;
    bool ok = path && child_start(child, path, first, second);
    mx_free(path);
    mx_free(own);
    return ok;
}

bool child_read(Child *child, void *data, size_t size) {
    return fread(data, 1, size, child->output) == size || mx_error_set("a contender stopped without answering");
}

bool child_finish(Child *child) {
    int status = 0;
    if (child->input) fclose(child->input);
    if (child->output) fclose(child->output);
    bool ok = child->pid == 0 || (waitpid(child->pid, &status, 0) == child->pid && status == 0);
    *child = (Child){0};
    return ok || mx_error_set("a contender failed");
}

static bool start_worker(Child *child, const char *contender, bool is_submission) {
    if (is_submission) {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    } else {
        unsetenv("GALLIUM_NOOP");
        unsetenv("GALLIUM_THREAD");
    }
    bool is_sdl = strncmp(contender, SDL_PREFIX, strlen(SDL_PREFIX)) == 0;
    return child_start_sibling(child, is_sdl ? "manx-bench-sdl" : "manx-bench", "--worker", contender);
}

static bool ask(Child *child, char request, void *answer, size_t size) {
    fputc(request, child->input);
    fflush(child->input);
    return child_read(child, answer, size);
}

typedef struct Evidence {
    float values[MAX_EVIDENCE];
    int count;
} Evidence;

static bool gather(const char *contender, Evidence *evidence) {
    Child child;
    double cost;
    bool ok = start_worker(&child, contender, false) && ask(&child, REQUEST_ROUND, &cost, sizeof cost) &&
              ask(&child, REQUEST_EVIDENCE, &evidence->count, sizeof evidence->count) &&
              (unsigned)evidence->count <= MAX_EVIDENCE &&
              child_read(&child, evidence->values, (size_t)evidence->count * sizeof(float));
    if (!child_finish(&child) || !ok) return false;
    int filled = 0;
    for (int i = 0; i < evidence->count; i++) filled += evidence->values[i] != 0;
    return filled > MIN_FILLED * evidence->count || mx_error_set("%s made next to nothing", contender);
}

static bool agrees(const Evidence *own, const char *contender, Check check) {
    static Evidence other;
    if (!contender || catalog_obstacle(contender)) return true;
    if (!gather(contender, &other)) return false;
    int outliers = 0;
    for (int i = 0; i < own->count; i++) {
        float tolerance =
            check == CHECK_PICTURES ? PICTURE_TOLERANCE : NUMBER_TOLERANCE * fmaxf(1, fabsf(own->values[i]));
        outliers += own->count != other.count || !(fabsf(own->values[i] - other.values[i]) <= tolerance);
    }
    return outliers <= (check == CHECK_PICTURES ? PICTURE_OUTLIERS : NUMBER_OUTLIERS) * own->count ||
           mx_error_set("Manx and %s differ in %d of %d values", contender, outliers, own->count);
}

bool race_check(const Benchmark *benchmark) {
    static Evidence own;
    if (benchmark->check == CHECK_NOTHING) return true;
    if (!gather(benchmark->contenders[ROLE_MANX], &own)) return false;
    if (benchmark->reference) return agrees(&own, benchmark->reference, benchmark->check);
    return agrees(&own, benchmark->contenders[ROLE_PEER], benchmark->check) &&
           agrees(&own, benchmark->contenders[ROLE_FLOOR], benchmark->check);
}

static int compare_costs(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The best round once the best tenth are set aside: on a virtual machine the processor clock now and then stands still.
static double best_cost(double *rounds, int count) {
    qsort(rounds, (size_t)count, sizeof *rounds, compare_costs);
    return rounds[count / 10];
}

static bool run_rounds(Child children[ROLE_COUNT], double seconds, double costs[ROLE_COUNT]) {
    static double rounds[ROLE_COUNT][MAX_ROUNDS];
    double end = mx_clock_now() + seconds;
    int count = 0;
    do {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            if (children[role].pid && !ask(&children[role], REQUEST_ROUND, &rounds[role][count], sizeof(double)))
                return false;
        }
    } while (++count < MAX_ROUNDS && mx_clock_now() < end);
    for (Role role = 0; role < ROLE_COUNT; role++)
        costs[role] = children[role].pid ? best_cost(rounds[role], count) : NAN;
    return true;
}

bool race_time(const Benchmark *benchmark, double costs[ROLE_COUNT]) {
    Child children[ROLE_COUNT] = {0};
    bool ok = true;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const char *contender = benchmark->contenders[role];
        if (ok && contender && !catalog_obstacle(contender))
            ok = start_worker(&children[role], contender, benchmark->is_submission);
    }
    ok = ok && run_rounds(children, benchmark->seconds, costs);
    for (Role role = 0; role < ROLE_COUNT; role++) ok = child_finish(&children[role]) && ok;
    return ok;
}
