// Manx's own elementary functions. They use only operations that IEEE 754 rounds in one way (add, subtract, multiply,
// divide and square root), so with fused multiply-adds turned off every CPU gives the same bits.
// Recordings depend on those bits: a change to a constant or to the order of a sum needs a new version of recording.
#ifndef MANX_SRC_MATH_ELEMENTARY_H
#define MANX_SRC_MATH_ELEMENTARY_H

#include <manx/core/api.h>

#define MXI_HALF_PI 1.5707963267948966
#define MXI_LN2 0.6931471805599453
#define MXI_LN10 2.302585092994046

double mxi_sin(double x);
double mxi_cos(double x);
double mxi_tan(double x);
double mxi_atan2(double y, double x);
double mxi_asin(double x);
double mxi_acos(double x);

double mxi_exp(double x);
double mxi_expm1(double x);
double mxi_log(double x);
double mxi_log1p(double x);
double mxi_hypot(double x, double y);

// The logarithm's rounding error grows with the result's exponent, so this is accurate enough only for floats.
double mxi_pow(double base, double exponent);

// terms[0] + terms[1] * x + ..., for an even count. The even and odd terms are summed apart, so that the CPU can work
// on both sums at once.
static inline double mxi_polynomial(const double *terms, int count, double x) {
    double square = x * x, even = terms[count - 2], odd = terms[count - 1];
    for (int i = count - 4; i >= 0; i -= 2) {
        even = even * square + terms[i];
        odd = odd * square + terms[i + 1];
    }
    return even + odd * x;
}

// The whole number nearest to `x`, which must be well within the range of an int.
static inline int mxi_nearest_int(double x) {
    return (int)(x < 0 ? x - 0.5 : x + 0.5);
}

#endif
