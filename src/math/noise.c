// Games keep a seed in place of the world that it made, so these functions must never change their output.
#include <manx/math/noise.h>

#include <manx/core/error.h>
#include <manx/math/math_helper.h>

#include <math.h>

enum {
    MAX_AXES = 3
};

// Places wrap here, far beyond where a float can tell cells apart, so that a cell's number fits in an integer.
static const double FARTHEST_CELL = 0x1p52;

// Gradient noise is 0 at every corner of its lattice. Moving each octave by an odd amount keeps whole coordinates away
// from the corners, and the octaves' corners away from each other.
static const double OCTAVE_SHIFTS[MAX_AXES] = {0.381966, 0.618034, 0.236068};

// A place in one octave's lattice.
typedef struct Place {
    uint64_t seed;
    int64_t period;
    int64_t cell[MAX_AXES];
    float within[MAX_AXES];
} Place;

// The finaliser of SplitMix64.
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

// Random bits for the cell that is `step` away from the place's. Axes that are not in use are 0, and add nothing.
static inline uint64_t hash_cell(const Place *place, const int step[MAX_AXES]) {
    static const uint64_t ODD[MAX_AXES] = {0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93};
    uint64_t bits = place->seed;
    for (int i = 0; i < MAX_AXES; i++) {
        int64_t cell = place->cell[i] + step[i];
        if (place->period) cell = (cell % place->period + place->period) % place->period;
        bits += (uint64_t)cell * ODD[i];
    }
    return mix(bits);
}

// One of three numbers from 0 to 1 that the bits hold.
static float fraction(uint64_t bits, int which) {
    return (float)(uint32_t)(bits >> (21 * which) & 0x1FFFFF) * 0x1p-21f;
}

// The height of a slope in a random direction through the corner, scaled so that the noise can just reach 1.
static inline float slope(uint64_t bits, const float *offset, int axes) {
    float rise = 0, length_squared = 0;
    for (int i = 0; i < axes; i++) {
        float along = 2 * fraction(bits, i) - 1 + 0x1p-21f; // never 0
        rise += along * offset[i];
        length_squared += along * along;
    }
    return 2 * (axes == 1 ? rise : rise / sqrtf(length_squared * (float)axes));
}

static inline float blend_corners(const Place *place, bool has_slopes, int axes) {
    float fades[MAX_AXES], sum = 0;
    for (int i = 0; i < axes; i++) {
        float t = place->within[i];
        fades[i] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    for (int corner = 0; corner < 1 << axes; corner++) {
        int step[MAX_AXES] = {0};
        float offset[MAX_AXES], weight = 1;
        for (int i = 0; i < axes; i++) {
            step[i] = corner >> i & 1;
            offset[i] = place->within[i] - (float)step[i];
            weight *= step[i] ? fades[i] : 1 - fades[i];
        }
        uint64_t bits = hash_cell(place, step);
        sum += weight * (has_slopes ? slope(bits, offset, axes) : 2 * fraction(bits, 0) - 1);
    }
    return sum;
}

// Each cell has one point. Any beyond the neighbouring cells is over 1 away, which is where the distance is cut off.
static inline float nearest_point(const Place *place, int axes) {
    static const int NEIGHBOURS[] = {1, 3, 9, 27};
    float nearest = 1;
    for (int neighbour = 0; neighbour < NEIGHBOURS[axes]; neighbour++) {
        int step[MAX_AXES] = {0};
        for (int i = 0; i < axes; i++) step[i] = neighbour / NEIGHBOURS[i] % 3 - 1;
        uint64_t bits = hash_cell(place, step);
        float squared = 0;
        for (int i = 0; i < axes; i++) {
            float offset = (float)step[i] + fraction(bits, i) - place->within[i];
            squared += offset * offset;
        }
        nearest = mx_min(nearest, squared);
    }
    return 2 * sqrtf(nearest) - 1;
}

static inline float sample_octave(const MxNoise *noise, const double *cells, int octave, int axes) {
    Place place = {.seed = mix(mix(noise->seed) + (uint64_t)octave + 1), .period = (int64_t)noise->period << octave};
    for (int i = 0; i < MAX_AXES && i < axes; i++) {
        double at = cells[i] * (1 << octave);
        if (noise->kind == MX_NOISE_KIND_GRADIENT) at += OCTAVE_SHIFTS[i] * (octave + 1);
        if (fabs(at) >= FARTHEST_CELL) at = fmod(at, FARTHEST_CELL);
        place.cell[i] = (int64_t)floor(at);
        place.within[i] = (float)(at - floor(at));
    }
    if (noise->kind == MX_NOISE_KIND_WHITE) return 2 * fraction(hash_cell(&place, (int[MAX_AXES]){0}), 0) - 1;
    if (noise->kind == MX_NOISE_KIND_CELLULAR) return nearest_point(&place, axes);
    return blend_corners(&place, noise->kind == MX_NOISE_KIND_GRADIENT, axes);
}

static bool check(const MxNoise *noise) {
    bool is_valid = (unsigned)noise->kind <= MX_NOISE_KIND_WHITE && noise->cell_size >= 0 && noise->octaves >= 0 &&
                    noise->octaves <= MX_NOISE_MAX_OCTAVES && noise->roughness >= 0 && noise->roughness <= 1 &&
                    noise->period >= 0;
    return is_valid || mx_error_misuse("noise needs a known kind, at most %d octaves, a roughness of at most 1, and "
                                       "no negative field",
                                       MX_NOISE_MAX_OCTAVES);
}

static inline float sample(const MxNoise *noise, const float *position, int axes) {
    if (!check(noise)) return 0;
    double cells[MAX_AXES];
    for (int i = 0; i < axes; i++) {
        if (!isfinite(position[i])) return 0;
        cells[i] = (double)position[i] / (noise->cell_size > 0 ? noise->cell_size : 1);
    }
    float sum = 0, strength = 1, total_strength = 0;
    for (int octave = 0; octave < mx_max_int(noise->octaves, 1); octave++) {
        sum += strength * sample_octave(noise, cells, octave, axes);
        total_strength += strength;
        strength *= noise->roughness > 0 ? noise->roughness : 0.5f;
    }
    return mx_clamp(sum / total_strength, -1, 1);
}

float mx_noise_1d(MxNoise noise, float x) {
    return sample(&noise, &x, 1);
}

float mx_noise_2d(MxNoise noise, float x, float y) {
    return sample(&noise, (float[]){x, y}, 2);
}

float mx_noise_3d(MxNoise noise, float x, float y, float z) {
    return sample(&noise, (float[]){x, y, z}, 3);
}
