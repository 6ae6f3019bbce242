// Seeded noise for terrain, clouds and shaking, with the same bits on every platform.
#ifndef MANX_MATH_NOISE_H
#define MANX_MATH_NOISE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

#define MX_NOISE_MAX_OCTAVES 16

typedef enum MxNoiseKind {
    MX_NOISE_KIND_GRADIENT, // Perlin's: smooth hills and hollows
    MX_NOISE_KIND_VALUE,    // smooth, and more blocky
    MX_NOISE_KIND_CELLULAR, // Worley's: -1 at scattered points, and rising with the distance from the nearest
    MX_NOISE_KIND_WHITE,    // one value all over each cell
} MxNoiseKind;

typedef struct MxNoise {
    uint64_t seed;
    MxNoiseKind kind;
    float cell_size; // about the size of a hill, in the coordinates' units; default 1
    int octaves;     // layers, each with cells half the size of the last's; default 1, at most MX_NOISE_MAX_OCTAVES
    float roughness; // the strength of each layer beside the last's, up to 1; default 0.5
    int period;      // the number of cells after which it repeats along each axis, to tile; 0 for never
} MxNoise;

// The noise at a place, from -1 to 1. It is 0 at a place that is not finite.
MX_API float mx_noise_1d(MxNoise noise, float x);
MX_API float mx_noise_2d(MxNoise noise, float x, float y);
MX_API float mx_noise_3d(MxNoise noise, float x, float y, float z);

MX_END_DECLS

#endif
