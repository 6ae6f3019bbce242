// Real time. A game's simulation uses MxGameTime instead, so that it replays.
#ifndef MANX_PLATFORM_CLOCK_H
#define MANX_PLATFORM_CLOCK_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// Seconds since an arbitrary moment. It never runs backward.
MX_API double mx_clock_now(void);

// Gives up the CPU for at least about `seconds`.
MX_API void mx_clock_sleep(double seconds);

MX_END_DECLS

#endif
