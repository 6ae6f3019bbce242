#include "game/frame_stats.h"

#include <math.h>

// The buckets run from a microsecond to over ten minutes.
#define SHORTEST_MILLISECONDS 0.001
#define BUCKET_RATIO 1.005

void mxi_frame_times_add(MxiFrameTimes *times, double milliseconds) {
    double bucket = round(log(fmax(milliseconds / SHORTEST_MILLISECONDS, 1)) / log(BUCKET_RATIO));
    times->buckets[(int)fmin(bucket, MXI_FRAME_TIME_BUCKETS - 1)]++;
    times->count++;
}

double mxi_frame_times_quantile(const MxiFrameTimes *times, double part) {
    double wanted = fmax(ceil(part * (double)times->count), 1);
    double seen = 0;
    for (int bucket = 0; bucket < MXI_FRAME_TIME_BUCKETS; bucket++) {
        seen += times->buckets[bucket];
        if (seen >= wanted) return SHORTEST_MILLISECONDS * pow(BUCKET_RATIO, bucket);
    }
    return 0;
}
