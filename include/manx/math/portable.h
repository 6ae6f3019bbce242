// The functions of <math.h> whose last bits differ between C libraries, in a form that is the same on every platform.
// The rest of <math.h> is exact everywhere: sqrt, fabs, floor, ceil, round, trunc, fmod, remainder, copysign and ldexp.
#ifndef MANX_MATH_PORTABLE_H
#define MANX_MATH_PORTABLE_H

#include <manx/core/api.h>

#include <math.h>

MX_BEGIN_DECLS

// Chooses, for the whole process, what the functions below compute, and so what Manx's math and kits do. Off, which is
// the default, each calls the C library's function of its name. On, each is Manx's own, and gives the same bits on
// every platform; and a kit's world that is created then numbers its handles by itself, whatever else the process has
// created. A game sets MxGameDesc.portable_math instead. Call this while no other thread is using Manx.
MX_API void mx_math_set_portable(bool is_portable);

// Whether Manx's own functions are in use.
MX_API bool mx_math_is_portable(void);

// Each takes and gives what C's function of that name does (mx_math_sin is sinf), infinities, NaN and the sign of zero
// included. Manx's own are within 0.501 of a unit in the last place for every argument, and never set errno.
MX_API float mx_math_sin(float radians);
MX_API float mx_math_cos(float radians);
MX_API float mx_math_tan(float radians);
MX_API float mx_math_asin(float x);
MX_API float mx_math_acos(float x);
MX_API float mx_math_atan(float x);
MX_API float mx_math_atan2(float y, float x);
MX_API float mx_math_exp(float x);
MX_API float mx_math_exp2(float x);
MX_API float mx_math_expm1(float x);
MX_API float mx_math_log(float x);
MX_API float mx_math_log2(float x);
MX_API float mx_math_log10(float x);
MX_API float mx_math_log1p(float x);
MX_API float mx_math_pow(float base, float exponent);
MX_API float mx_math_hypot(float x, float y);

// The same for doubles. Manx's own are within 4 units in the last place.
MX_API double mx_math_sin_double(double radians);
MX_API double mx_math_cos_double(double radians);
MX_API double mx_math_atan2_double(double y, double x);
MX_API double mx_math_exp_double(double x);
MX_API double mx_math_expm1_double(double x);
MX_API double mx_math_log_double(double x);
MX_API double mx_math_hypot_double(double x, double y);

// C's fminf: the smaller number, or the one that is not NaN. C leaves the choice between 0 and -0 to the platform;
// these four give `b`, whether or not portable math is on.
static inline float mx_math_fmin(float a, float b) {
    return a < b || isnan(b) ? a : b;
}

// C's fmaxf.
static inline float mx_math_fmax(float a, float b) {
    return a > b || isnan(b) ? a : b;
}

// C's fmin.
static inline double mx_math_fmin_double(double a, double b) {
    return a < b || isnan(b) ? a : b;
}

// C's fmax.
static inline double mx_math_fmax_double(double a, double b) {
    return a > b || isnan(b) ? a : b;
}

MX_END_DECLS

#endif
