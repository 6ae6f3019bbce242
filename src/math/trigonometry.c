// Each function moves its argument close to zero, where a few terms of the Taylor series reach a double's precision.
#include "elementary.h"

#include <math.h>

// An angle as a whole number of quarter turns, modulo 4, and what is left, which is within an eighth of a turn of zero.
typedef struct Angle {
    unsigned quarters;
    double rest;
} Angle;

// The binary digits of 2 / pi, after 64 zeros that stand for the digits at and before the point.
enum {
    LEADING_ZEROS = 64,
    WINDOW_WORDS = 6
};
static const uint32_t TWO_OVER_PI[] = {
    0x00000000, 0x00000000, 0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041,
    0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E,
    0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B,
    0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D,
    0x7527BAC7, 0xEBE5F17B, 0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB,
};

static uint64_t word_of_two_over_pi(int first_bit) {
    uint64_t pair = (uint64_t)TWO_OVER_PI[first_bit / 32] << 32 | TWO_OVER_PI[first_bit / 32 + 1];
    return (uint32_t)(pair >> (32 - first_bit % 32));
}

// Gives `x` times 2 / pi, modulo 4, as a fixed-point number with two whole bits, least significant word first. Earlier
// digits of 2 / pi would only add whole turns, and later ones are too small to matter (Payne and Hanek's method).
static void count_quarter_turns(double x, uint32_t product[WINDOW_WORDS]) {
    int exponent;
    uint64_t digits = (uint64_t)(frexp(x, &exponent) * 0x1p53);
    int first_bit = LEADING_ZEROS + exponent - 53 - 2;
    for (int i = 0; i < WINDOW_WORDS; i++) product[i] = 0;
    for (int half = 0; half < 2; half++, digits >>= 32) {
        uint64_t sum = 0;
        for (int i = half; i < WINDOW_WORDS; i++, sum >>= 32) {
            sum += (uint32_t)digits * word_of_two_over_pi(first_bit + 32 * (WINDOW_WORDS - 1 - i + half)) + product[i];
            product[i] = (uint32_t)sum;
        }
    }
}

static Angle reduce_large(double x) {
    uint32_t product[WINDOW_WORDS];
    count_quarter_turns(x, product);
    unsigned eighths = product[WINDOW_WORDS - 1] >> 29;
    bool rounds_up = eighths & 1;
    double fraction = 0;
    for (int i = 0; i < WINDOW_WORDS; i++) {
        uint32_t word = rounds_up ? ~product[i] : product[i];
        fraction = fraction * 0x1p-32 + (i < WINDOW_WORDS - 1 ? word : word & 0x3FFFFFFF);
    }
    double rest = fraction * 0x1p-30 * MXI_HALF_PI;
    return (Angle){(eighths + 1) / 2, rounds_up ? -rest : rest};
}

// For a finite `x` that is not negative.
static inline Angle reduce(double x) {
    if (x >= 0x1p20) return reduce_large(x);
    // Half of pi is split into parts of 33 bits, so that their products with a count of 20 bits are exact.
    int quarters = (int)(x * (1 / MXI_HALF_PI) + 0.5);
    double rest = x - quarters * 0x1.921fb544p+0 - quarters * 0x1.0b4611a6p-34 - quarters * 0x1.3198a2e037073p-69;
    return (Angle){(unsigned)quarters, rest};
}

static inline double sine_of_quarters(unsigned quarters, double rest) {
    static const double SINE[] = {-1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
                                  -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    static const double COSINE[] = {-1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
                                    -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    double square = rest * rest, first = quarters & 1 ? 1 : rest;
    double value = first + first * square * mxi_polynomial(quarters & 1 ? COSINE : SINE, MX_COUNT_OF(SINE), square);
    return quarters & 2 ? -value : value;
}

double mxi_sin(double x) {
    if (!isfinite(x)) return NAN;
    Angle angle = reduce(fabs(x));
    return sine_of_quarters(angle.quarters + (signbit(x) ? 2 : 0), angle.rest);
}

double mxi_cos(double x) {
    if (!isfinite(x)) return NAN;
    Angle angle = reduce(fabs(x));
    return sine_of_quarters(angle.quarters + 1, angle.rest);
}

double mxi_tan(double x) {
    return isfinite(x) ? mxi_sin(x) / mxi_cos(x) : NAN;
}

// The arc tangent of a number from 0 to 1, as that of the eighth below it plus that of a ratio under 1/8.
static double atan_of_fraction(double x) {
    static const double OF_EIGHTHS[] = {0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    static const double SERIES[] = {-1 / 3.0, 1 / 5.0, -1 / 7.0, 1 / 9.0, -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
    int eighths = (int)(x * 8);
    double below = eighths / 8.0, ratio = (x - below) / (1 + x * below), square = ratio * ratio;
    return OF_EIGHTHS[eighths] + (ratio + ratio * square * mxi_polynomial(SERIES, MX_COUNT_OF(SERIES), square));
}

double mxi_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == run)
        angle = rise == 0 ? 0 : MXI_HALF_PI / 2;
    else
        angle = rise < run ? atan_of_fraction(rise / run) : MXI_HALF_PI - atan_of_fraction(run / rise);
    return copysign(signbit(x) ? 2 * MXI_HALF_PI - angle : angle, y);
}

// The other side of a right triangle whose hypotenuse is 1. Factoring keeps the digits that 1 - x * x would lose.
static double other_side(double x) {
    return sqrt((1 - x) * (1 + x));
}

double mxi_asin(double x) {
    return mxi_atan2(x, other_side(x));
}

double mxi_acos(double x) {
    return mxi_atan2(other_side(x), x);
}
