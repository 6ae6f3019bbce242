// The SplitMix64 generator. Recordings depend on its exact output, so it must never change.
#include <manx/core/error.h>
#include <manx/core/random.h>

MxRandom mx_random(uint64_t seed) {
    return (MxRandom){seed};
}

uint32_t mx_random_next(MxRandom *random) {
    if (!MX_NOT_NULL(random)) return 0;
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

int mx_random_int(MxRandom *random, int min, int max) {
    uint64_t bits = mx_random_next(random);
    if (max <= min) return min;
    uint64_t range = (uint64_t)((int64_t)max - min);
    return (int)(min + (int64_t)(bits * range >> 32));
}

float mx_random_float(MxRandom *random, float min, float max) {
    double fraction = (mx_random_next(random) >> 8) * 0x1p-24;
    float value = (float)(min + ((double)max - min) * fraction);
    return value < max && min < max ? value : min; // rounding can reach max
}

void mx_random_shuffle(MxRandom *random, void *elements, int count, size_t size) {
    if (!MX_NOT_NULL(random)) return;
    for (int last = count - 1; last > 0; last--) {
        uint8_t *a = (uint8_t *)elements + (size_t)last * size;
        uint8_t *b = (uint8_t *)elements + (size_t)mx_random_int(random, 0, last + 1) * size;
        for (size_t i = 0; i < size; i++) {
            uint8_t byte = a[i];
            a[i] = b[i];
            b[i] = byte;
        }
    }
}
