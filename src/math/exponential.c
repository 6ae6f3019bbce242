// Each function takes a power of two out of its argument or result, and sums a short series for what is left.
#include "elementary.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// The logarithm of 2 in two parts. The first has 40 bits, so its product with any double's exponent is exact.
#define LN2_HIGH 0x1.62e42fefa2p-1
#define LN2_LOW 0x1.9ef35793c7673p-41

static double power_of_two(int exponent) {
    assert(exponent >= -1022 && exponent <= 1023);
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// Gives `excess` and `exponent` such that e to the `x` is (1 + excess) times 2 to the `exponent`.
static inline double split_exp(double x, int *exponent) {
    static const double SERIES[] = {1 / 2.0,       1 / 6.0,        1 / 24.0,        1 / 120.0,
                                    1 / 720.0,     1 / 5040.0,     1 / 40320.0,     1 / 362880.0,
                                    1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
    *exponent = mxi_nearest_int(x * (1 / MXI_LN2));
    double rest = x - *exponent * LN2_HIGH - *exponent * LN2_LOW;
    return rest + rest * rest * mxi_polynomial(SERIES, MX_COUNT_OF(SERIES), rest);
}

double mxi_exp(double x) {
    if (isnan(x)) return NAN;
    if (fabs(x) > 750) return x > 0 ? INFINITY : 0;
    int exponent;
    double excess = split_exp(x, &exponent);
    // Scaling in two halves lets the last product overflow or underflow as the true result does.
    return (1 + excess) * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

double mxi_expm1(double x) {
    if (x == 0) return x;
    if (isnan(x)) return NAN;
    if (fabs(x) > 36) return mxi_exp(x) - 1;
    int exponent;
    double excess = split_exp(x, &exponent), scale = power_of_two(exponent);
    return excess * scale + (scale - 1);
}

// The logarithm of 1 + `x`, for `x` from -0.3 to 0.42, as twice the inverse hyperbolic tangent of x / (2 + x).
static double log_near_one(double x) {
    static const double SERIES[] = {2 / 3.0,  2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0,
                                    2 / 13.0, 2 / 15.0, 2 / 17.0, 2 / 19.0, 2 / 21.0};
    double ratio = x / (2 + x), square = ratio * ratio;
    // The first term, 2 * ratio, equals x - ratio * x, which leaves less to the rounded ratio.
    return x - ratio * (x - square * mxi_polynomial(SERIES, MX_COUNT_OF(SERIES), square));
}

double mxi_log(double x) {
    if (isnan(x) || x < 0) return NAN;
    if (x == 0) return -INFINITY;
    if (isinf(x)) return x;
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction * fraction < 0.5) {
        fraction *= 2;
        exponent--;
    }
    return exponent * LN2_HIGH + (log_near_one(fraction - 1) + exponent * LN2_LOW);
}

double mxi_log1p(double x) {
    if (x == 0) return x;
    return fabs(x) < 0.25 ? log_near_one(x) : mxi_log(1 + x);
}

double mxi_pow(double base, double exponent) {
    if (exponent == 0 || base == 1 || (base == -1 && isinf(exponent))) return 1;
    if (isnan(base) || isnan(exponent)) return NAN;
    // A float's square is exact in a double, and often half way between two floats, where any error would show.
    if (exponent == 2) return base * base;
    double size = mxi_exp(exponent * mxi_log(fabs(base)));
    if (!signbit(base)) return size;
    if (floor(exponent) != exponent) return base == 0 || isinf(base) ? size : NAN;
    return floor(exponent / 2) == exponent / 2 ? size : -size;
}

double mxi_hypot(double x, double y) {
    if (isinf(x) || isinf(y)) return INFINITY;
    if (isnan(x) || isnan(y)) return NAN;
    double size = fabs(x) + fabs(y);
    double scale = size > 0x1p500 ? 0x1p-600 : size < 0x1p-500 ? 0x1p600 : 1; // keeps the squares in range
    x *= scale;
    y *= scale;
    return sqrt(x * x + y * y) / scale;
}
