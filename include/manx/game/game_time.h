// The time that Update and Draw are given, and the clock that it comes from.
#ifndef MANX_GAME_GAME_TIME_H
#define MANX_GAME_GAME_TIME_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxGameTime {
    float elapsed;          // seconds that this Update covers; in Draw, those that the Updates since the last Draw did
    double total;           // seconds that all earlier Updates covered
    bool is_running_slowly; // a fixed step is taking longer than it covers, so Draws are being left out
    float fraction;         // in Draw, how far to blend from the state before the last Update to the state after it;
                            // always 1 unless the game sets `interpolate`
} MxGameTime;

// A source of time other than the real one, for a test or a host. Both functions must be set.
typedef struct MxGameClock {
    double (*now)(void *user); // seconds; never runs backward
    void (*sleep)(double seconds, void *user);
    void *user;
} MxGameClock;

MX_END_DECLS

#endif
