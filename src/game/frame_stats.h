// The spread of a run's frame times, in constant memory.
#ifndef MANX_SRC_GAME_FRAME_STATS_H
#define MANX_SRC_GAME_FRAME_STATS_H

#include <manx/core/api.h>

enum {
    MXI_FRAME_TIME_BUCKETS = 4096
};

// A zeroed one is empty.
typedef struct MxiFrameTimes {
    uint32_t buckets[MXI_FRAME_TIME_BUCKETS];
    uint64_t count;
} MxiFrameTimes;

void mxi_frame_times_add(MxiFrameTimes *times, double milliseconds);

// The time that this part of the frames, from 0 to 1, stayed within; right to 0.25%. 0 if there were none.
double mxi_frame_times_quantile(const MxiFrameTimes *times, double part);

#endif
