#include <manx/platform/clock.h>

#include "platform/sdl.h"

#include <math.h>

#define LONGEST_SLEEP_SECONDS 1e6

double mx_clock_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void mx_clock_sleep(double seconds) {
    if (seconds > 0) SDL_DelayNS((Uint64)(fmin(seconds, LONGEST_SLEEP_SECONDS) * 1e9));
}
