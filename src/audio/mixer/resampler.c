#include "audio/mixer/resampler.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <assert.h>
#include <math.h>

#if defined(__SSE2__) && !defined(MX_NO_SIMD)
#define HAS_SSE2
#include <emmintrin.h>
#endif

enum {
    PHASE_BITS = 6, // a kernel is tabled at 64 fractions of a frame, and interpolated between them
    PHASES = 1 << PHASE_BITS,
    BLEND_BITS = RESAMPLER_FRACTION_BITS - PHASE_BITS,
    UNITY = 1 << 15, // a coefficient of 1
    TAP_GROUP = 8,   // as many as one SIMD register holds
};

static const float OUTPUT_SCALE = 1.0f / (32768.0f * UNITY), BLEND_SCALE = 1.0f / (1 << BLEND_BITS);

// Where the response is down by 6 dB, as a fraction of the lower of the two sample rates.
static const double CUTOFF = 0.46;
static const double KAISER_BETA = 7;

// A sound that is played faster than the mix must lose what would fold back, so each range of steps has a kernel with a
// lower cutoff and more taps. The last also serves any step beyond it.
static const struct {
    float max_step;
    int taps;
} KERNELS[] = {{1, 24},    {1.1f, 24}, {1.2f, 24}, {1.4f, 32}, {1.6f, 32}, {1.8f, 40},  {2, 40},
               {2.4f, 48}, {2.8f, 56}, {3.2f, 64}, {4, 80},    {5, 104},   {6.4f, 128}, {8, 2 * RESAMPLER_REACH}};

struct Resampler {
    const int16_t *tables[MX_COUNT_OF(KERNELS)]; // each has PHASES + 1 rows of taps
    int16_t coefficients[];
};

// The modified Bessel function I0, by its power series.
static double bessel(double x) {
    double sum = 1, term = 1;
    for (int k = 1; term > sum * 1e-7; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

static void fill_row(int16_t *row, int taps, double cutoff, double fraction) {
    double weights[2 * RESAMPLER_REACH], sum = 0;
    int half = taps / 2;
    for (int i = 0; i < taps; i++) {
        double distance = i - (half - 1) - fraction, edge = distance / half, angle = MX_TWO_PI * cutoff * distance;
        weights[i] = (angle == 0 ? 1 : sin(angle) / angle) * bessel(KAISER_BETA * sqrt(1 - edge * edge));
        sum += weights[i];
    }
    // Carrying each rounding error to the next tap makes the row sum to exactly 1.
    double error = 0, magnitude = 0;
    for (int i = 0; i < taps; i++) {
        double exact = weights[i] * UNITY / sum + error;
        row[i] = (int16_t)lrint(exact);
        error = exact - row[i];
        magnitude += fabs((double)row[i]);
    }
    (void)magnitude;
    assert(magnitude * -INT16_MIN <= INT32_MAX); // so no input can overflow a sum of products
}

Resampler *mxi_resampler_create(void) {
    size_t count = 0;
    for (int k = 0; k < MX_COUNT_OF(KERNELS); k++) count += (size_t)KERNELS[k].taps * (PHASES + 1);
    Resampler *resampler = mx_alloc(1, sizeof *resampler + count * sizeof(int16_t));
    if (!resampler) return NULL;
    int16_t *row = resampler->coefficients;
    for (int k = 0; k < MX_COUNT_OF(KERNELS); k++) {
        assert(KERNELS[k].taps % TAP_GROUP == 0 && KERNELS[k].taps <= 2 * RESAMPLER_REACH);
        resampler->tables[k] = row;
        for (int phase = 0; phase <= PHASES; phase++, row += KERNELS[k].taps)
            fill_row(row, KERNELS[k].taps, CUTOFF / KERNELS[k].max_step, (double)phase / PHASES);
    }
    return resampler;
}

// What one output sample is made from: the input, the row before its position, and how far it is towards the next row.
typedef struct Tap {
    const int16_t *input, *row;
    float blend;
} Tap;

static inline Tap tap_at(const int16_t *input, const int16_t *table, int taps, uint64_t position) {
    uint32_t fraction = (uint32_t)position;
    return (Tap){input + (position >> RESAMPLER_FRACTION_BITS), table + (size_t)(fraction >> BLEND_BITS) * (size_t)taps,
                 (float)(int32_t)(fraction & ((1 << BLEND_BITS) - 1)) * BLEND_SCALE};
}

static inline float convolve(Tap tap, int taps) {
    int32_t before = 0, after = 0;
    for (int i = 0; i < taps; i++) {
        before += tap.input[i] * tap.row[i];
        after += tap.input[i] * tap.row[taps + i];
    }
    return ((float)before + (float)(after - before) * tap.blend) * OUTPUT_SCALE;
}

#ifdef HAS_SSE2
static inline __m128i load(const int16_t *values) {
    return _mm_loadu_si128((const __m128i *)values);
}

// The sums for two rows as pairs of halves: before, after, before, after.
static inline __m128i convolve_halves(Tap tap, int taps) {
    __m128i before = _mm_setzero_si128(), after = before;
    for (int i = 0; i < taps; i += TAP_GROUP) {
        __m128i input = load(tap.input + i);
        before = _mm_add_epi32(before, _mm_madd_epi16(input, load(tap.row + i)));
        after = _mm_add_epi32(after, _mm_madd_epi16(input, load(tap.row + taps + i)));
    }
    return _mm_add_epi32(_mm_unpacklo_epi32(before, after), _mm_unpackhi_epi32(before, after));
}

// Finishes the sums of two samples: first before, second before, first after, second after.
static inline __m128i join_halves(__m128i first, __m128i second) {
    return _mm_add_epi32(_mm_unpacklo_epi32(first, second), _mm_unpackhi_epi32(first, second));
}

// Four samples at once, so that they share the adding up across lanes. The results equal those of convolve.
static inline __m128 convolve_four(const int16_t *input, const int16_t *table, int taps, uint64_t at, uint64_t step) {
    __m128i low = join_halves(convolve_halves(tap_at(input, table, taps, at), taps),
                              convolve_halves(tap_at(input, table, taps, at + step), taps));
    __m128i high = join_halves(convolve_halves(tap_at(input, table, taps, at + 2 * step), taps),
                               convolve_halves(tap_at(input, table, taps, at + 3 * step), taps));
    __m128i before = _mm_unpacklo_epi64(low, high), after = _mm_unpackhi_epi64(low, high);
    __m128i fractions =
        _mm_add_epi32(_mm_set1_epi32((int)at), _mm_set_epi32((int)(3 * step), (int)(2 * step), (int)step, 0));
    __m128 blend = _mm_cvtepi32_ps(_mm_and_si128(fractions, _mm_set1_epi32((1 << BLEND_BITS) - 1)));
    __m128 change =
        _mm_mul_ps(_mm_cvtepi32_ps(_mm_sub_epi32(after, before)), _mm_mul_ps(blend, _mm_set1_ps(BLEND_SCALE)));
    return _mm_mul_ps(_mm_add_ps(_mm_cvtepi32_ps(before), change), _mm_set1_ps(OUTPUT_SCALE));
}
#endif

static inline void resample(const int16_t *input, const int16_t *table, int taps, uint64_t position, uint64_t step,
                            float *output, int count) {
    input -= taps / 2 - 1;
    int i = 0;
#ifdef HAS_SSE2
    for (; i + 4 <= count; i += 4, position += 4 * step)
        _mm_storeu_ps(output + i, convolve_four(input, table, taps, position, step));
#endif
    for (; i < count; i++, position += step) output[i] = convolve(tap_at(input, table, taps, position), taps);
}

void mxi_resample(const Resampler *resampler, const int16_t *input, uint32_t fraction, uint64_t step, float *output,
                  int count) {
    const uint64_t one = (uint64_t)1 << RESAMPLER_FRACTION_BITS;
    if (step == one && fraction == 0) {
        for (int i = 0; i < count; i++) output[i] = (float)input[i] * (1.0f / 32768);
        return;
    }
    int k = 0;
    while (k + 1 < MX_COUNT_OF(KERNELS) && (float)step > KERNELS[k].max_step * (float)one) k++;
    const int16_t *table = resampler->tables[k];
    // A constant count lets the compiler unroll the kernels that a pitch of up to an octave uses.
    switch (KERNELS[k].taps) {
    case 24: resample(input, table, 24, fraction, step, output, count); break;
    case 32: resample(input, table, 32, fraction, step, output, count); break;
    case 40: resample(input, table, 40, fraction, step, output, count); break;
    default: resample(input, table, KERNELS[k].taps, fraction, step, output, count); break;
    }
}
