// A file's sound as interleaved floats.
#ifndef MANX_KITS_VIDEO_SAMPLES_H
#define MANX_KITS_VIDEO_SAMPLES_H

#include "stream.h"

enum {
    MAX_CHANNELS = 8
};

// Close it by closing its stream.
typedef struct Samples {
    Stream stream;
    int channels, sample_rate;
    double start_time;
    int used; // frames of the stream's latest piece
    bool has_ended;
} Samples;

bool mxi_samples_open(Samples *samples, MxBytes file, const char *name);

// Gives fewer than `frame_count` only at the end. With NULL for `output` the frames are skipped.
int mxi_samples_read(Samples *samples, int frame_count, float *output);

#endif
