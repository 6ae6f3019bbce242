// Times the sector renderer along a camera path.
#ifndef MANX_BENCH_RETRO_H
#define MANX_BENCH_RETRO_H

#include <stdbool.h>

typedef struct RetroFlight {
    const char *wad, *map;
    const char *path; // a line a frame: x, y and z of the feet, and the angle in degrees
    int width, height;
    int thread_count;
} RetroFlight;

// Opens the map's doors, then steps the world and draws a frame, things included, for each line of the path. Gives the
// mean time of a frame. Fails, with mx_error(), if a file cannot be read or any pixel is left undrawn.
bool bench_retro_time(const RetroFlight *flight, double *milliseconds);

#endif
