// Floats are computed as doubles and rounded once, which all but always gives the nearest float.
#include <manx/math/portable.h>

#include "elementary.h"

static bool is_on;

void mx_math_set_portable(bool is_portable) {
    is_on = is_portable;
}

bool mx_math_is_portable(void) {
    return is_on;
}

float mx_math_sin(float radians) {
    return is_on ? (float)mxi_sin(radians) : sinf(radians);
}

float mx_math_cos(float radians) {
    return is_on ? (float)mxi_cos(radians) : cosf(radians);
}

float mx_math_tan(float radians) {
    return is_on ? (float)mxi_tan(radians) : tanf(radians);
}

float mx_math_asin(float x) {
    return is_on ? (float)mxi_asin(x) : asinf(x);
}

float mx_math_acos(float x) {
    return is_on ? (float)mxi_acos(x) : acosf(x);
}

float mx_math_atan(float x) {
    return is_on ? (float)mxi_atan2(x, 1) : atanf(x);
}

float mx_math_atan2(float y, float x) {
    return is_on ? (float)mxi_atan2(y, x) : atan2f(y, x);
}

float mx_math_exp(float x) {
    return is_on ? (float)mxi_exp(x) : expf(x);
}

float mx_math_exp2(float x) {
    return is_on ? (float)mxi_exp(x * MXI_LN2) : exp2f(x);
}

float mx_math_expm1(float x) {
    return is_on ? (float)mxi_expm1(x) : expm1f(x);
}

float mx_math_log(float x) {
    return is_on ? (float)mxi_log(x) : logf(x);
}

float mx_math_log2(float x) {
    return is_on ? (float)(mxi_log(x) / MXI_LN2) : log2f(x);
}

float mx_math_log10(float x) {
    return is_on ? (float)(mxi_log(x) / MXI_LN10) : log10f(x);
}

float mx_math_log1p(float x) {
    return is_on ? (float)mxi_log1p(x) : log1pf(x);
}

float mx_math_pow(float base, float exponent) {
    return is_on ? (float)mxi_pow(base, exponent) : powf(base, exponent);
}

float mx_math_hypot(float x, float y) {
    return is_on ? (float)mxi_hypot(x, y) : hypotf(x, y);
}

double mx_math_sin_double(double radians) {
    return is_on ? mxi_sin(radians) : sin(radians);
}

double mx_math_cos_double(double radians) {
    return is_on ? mxi_cos(radians) : cos(radians);
}

double mx_math_atan2_double(double y, double x) {
    return is_on ? mxi_atan2(y, x) : atan2(y, x);
}

double mx_math_exp_double(double x) {
    return is_on ? mxi_exp(x) : exp(x);
}

double mx_math_expm1_double(double x) {
    return is_on ? mxi_expm1(x) : expm1(x);
}

double mx_math_log_double(double x) {
    return is_on ? mxi_log(x) : log(x);
}

double mx_math_hypot_double(double x, double y) {
    return is_on ? mxi_hypot(x, y) : hypot(x, y);
}
