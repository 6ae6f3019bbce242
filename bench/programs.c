// Contenders that are whole programs or whole games: starting up, and flying through a Doom level.
#include "child.h"
#include "contenders.h"
#include "retro.h"

#include <manx/core.h>

#include <stdlib.h>

#define FREEDOOM "/usr/share/games/doom/freedoom1.wad"
#define DSDA_DOOM "/usr/games/dsda-doom"
#define MAX_PATH_SIZE 4096

// Flags, for starting up.
enum {
    START_BARE = 1,
    START_WEIGHED = 2,
};

static int variant;

static bool prepare(int wanted) {
    variant = wanted;
    worker_use_real_time();
    return true;
}

static bool start_round(double *cost) {
    Child child;
    double megabytes = 0, start = worker_now();
    if (!child_start_sibling(&child, variant & START_BARE ? "manx-bench-sdl" : "manx-bench-start",
                             variant & START_BARE ? "--start" : "--headless", NULL))
        return false;
    bool ok = child_read(&child, &megabytes, sizeof megabytes);
    *cost = variant & START_WEIGHED ? megabytes : (worker_now() - start) / 1e6;
    return child_finish(&child) && ok;
}

static const char *data_path(const char *name) {
    static char path[MAX_PATH_SIZE];
    const char *folder = getenv("MANX_BENCH_DATA");
    snprintf(path, sizeof path, "%s/%s", folder && *folder ? folder : BENCH_DEFAULT_DATA, name);
    return path;
}

const char *programs_retro_obstacle(bool is_peer) {
    if (!mx_file_exists(FREEDOOM, NULL)) return "the package freedoom is not installed";
    if (is_peer && !mx_file_exists(DSDA_DOOM, NULL)) return "the package dsda-doom is not installed";
    return mx_file_exists(data_path(is_peer ? "dsda-fps" : "e1m4-path.tsv"), NULL)
               ? NULL
               : "MANX_BENCH_DATA does not name a folder with e1m4-path.tsv and dsda-fps";
}

static bool retro_round(double *cost) {
    return bench_retro_time(&(RetroFlight){FREEDOOM, "E1M4", data_path("e1m4-path.tsv"), 1920, 1080, variant}, cost);
}

static bool dsda_round(double *cost) {
    Child child;
    if (!child_start(&child, data_path("dsda-fps"), "1920x1080", NULL)) return false;
    char line[64] = "";
    MxText rest = mx_text(fgets(line, sizeof line, child.output)), word;
    double rate = 0;
    bool is_read = mx_text_next_word(&rest, &word) && mx_text_parse_double(word, &rate) && rate > 0;
    if (is_read) *cost = 1000 / rate;
    return child_finish(&child) && (is_read || mx_error_set("dsda-fps printed no frame rate"));
}

const Contender PROGRAM_CONTENDERS[] = {
    {"start", 0, prepare, start_round, NULL},
    {"start-weighed", START_WEIGHED, prepare, start_round, NULL},
#ifdef BENCH_HAS_SDL2
    {"bare-start", START_BARE, prepare, start_round, NULL},
    {"bare-start-weighed", START_BARE | START_WEIGHED, prepare, start_round, NULL},
#endif
    {"retro-one-thread", 1, prepare, retro_round, NULL},
    {"retro-two-threads", 2, prepare, retro_round, NULL},
    {"dsda-doom", 0, prepare, dsda_round, NULL},
    {0},
};
