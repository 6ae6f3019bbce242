// The format of a mix, and the pieces in which it is made.
#ifndef MANX_SRC_AUDIO_MIXER_BLOCK_H
#define MANX_SRC_AUDIO_MIXER_BLOCK_H

enum {
    BLOCK_FRAMES = 512, // the most that is mixed in one go, and the longest ramp
    MAX_SPEAKERS = 6,
    SUBWOOFER = 3, // its place in 5.1
};

typedef struct MixFormat {
    int sample_rate, speakers;
    int ramp_frames; // over which every change is spread
} MixFormat;

// The samples of one speaker.
typedef float Plane[BLOCK_FRAMES];

#endif
