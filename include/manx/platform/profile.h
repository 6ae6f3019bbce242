// Where a frame's time goes, by named zones that nest. The debug_ui kit shows it on F3. Only the thread that has turned
// the profiler on is measured; on any other, and while it is off, a zone costs two calls that do nothing. It never
// allocates. Times differ from run to run, so a game must not let them change its state.
#ifndef MANX_PLATFORM_PROFILE_H
#define MANX_PLATFORM_PROFILE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

enum {
    MX_PROFILE_MAX_ZONES = 64, // any more are counted in the zone around them
    MX_PROFILE_HISTORY = 120,  // frames
    MX_PROFILE_NAME_CAPACITY = 32
};

// Starts a zone inside the one that is open, and returns what to end it with. Zones with one name in one place add up.
// The name is copied, and cut to fit.
MX_API int mx_profile_begin(const char *name);

// Ends that zone, and any inside it that are still open.
MX_API void mx_profile_end(int zone);

// Measures the statement or block that follows: MX_PROFILE("Physics") step(world);. It is a loop, so `break` and
// `continue` inside it leave only the zone. One that is left early ends with the zone around it.
#define MX_PROFILE(name) MXI_PROFILE_AT(name, __LINE__)
#define MXI_PROFILE_AT(name, line) MXI_PROFILE_LOOP(name, line)
#define MXI_PROFILE_LOOP(name, line)                                                         \
    for (int mxi_zone_##line = mx_profile_begin(name), mxi_once_##line = 1; mxi_once_##line; \
         mx_profile_end(mxi_zone_##line), mxi_once_##line = 0)

// Turns measuring on or off for this thread, from the next frame. Either forgets what has been measured. Only one
// thread may have it on.
MX_API void mx_profile_set_enabled(bool enabled);
MX_API bool mx_profile_is_enabled(void);

// Ends every zone, and the frame. A game does this itself, and has the zones "Update", "Draw" and "Present".
MX_API void mx_profile_end_frame(void);

typedef struct MxProfileZone {
    char name[MX_PROFILE_NAME_CAPACITY];
    int depth;                    // 0 for one that is inside no other
    int calls;                    // in the last frame
    float mean_ms, peak_ms;       // in a frame, over those of the history that have been measured
    float ms[MX_PROFILE_HISTORY]; // in each frame, oldest first, with the zones inside it
} MxProfileZone;

// The zones so far, each followed by those inside it. An index out of range gives a zeroed one.
MX_API int mx_profile_zone_count(void);
MX_API MxProfileZone mx_profile_zone(int index);

MX_END_DECLS

#endif
