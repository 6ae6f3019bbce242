// Seeded random numbers that are the same on every machine, so that a recorded game replays.
#ifndef MANX_CORE_RANDOM_H
#define MANX_CORE_RANDOM_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// A generator's whole state: copy it to save it.
typedef struct MxRandom {
    uint64_t state;
} MxRandom;

// A generator. Any seed will do.
MX_API MxRandom mx_random(uint64_t seed);

// 32 random bits.
MX_API uint32_t mx_random_next(MxRandom *random);

// A whole number from `min` up to but not including `max`; `min` if that range is empty.
MX_API int mx_random_int(MxRandom *random, int min, int max);

// A number from `min` up to but not including `max`; `min` if that range is empty.
MX_API float mx_random_float(MxRandom *random, float min, float max);

// Puts `count` elements of `size` bytes in a random order.
MX_API void mx_random_shuffle(MxRandom *random, void *elements, int count, size_t size);

MX_END_DECLS

#endif
