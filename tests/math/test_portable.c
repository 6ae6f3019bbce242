// Manx's own elementary functions, against the C library's more precise ones. tests/golden holds them to fixed bits.
#include "math_checks.h"

#include <float.h>

enum {
    SAMPLES = 20000
};

// The bounds that the header states.
static const double FLOAT_UNITS = 0.501, DOUBLE_UNITS = 4;

typedef struct OneArgument {
    const char *name;
    float (*own)(float), (*library)(float);
    double (*own_double)(double), (*library_double)(double);
    long double (*precise)(long double);
} OneArgument;

typedef struct TwoArguments {
    const char *name;
    float (*own)(float, float), (*library)(float, float);
    double (*own_double)(double, double), (*library_double)(double, double);
    long double (*precise)(long double, long double);
} TwoArguments;

#define FLOAT_ONLY(name) #name, mx_math_##name, name##f, NULL, name, name##l
#define WITH_DOUBLE(name) #name, mx_math_##name, name##f, mx_math_##name##_double, name, name##l

static const OneArgument ONE[] = {
    {WITH_DOUBLE(sin)}, {WITH_DOUBLE(cos)},  {FLOAT_ONLY(tan)},   {FLOAT_ONLY(asin)},   {FLOAT_ONLY(acos)},
    {FLOAT_ONLY(atan)}, {WITH_DOUBLE(exp)},  {FLOAT_ONLY(exp2)},  {WITH_DOUBLE(expm1)}, {WITH_DOUBLE(log)},
    {FLOAT_ONLY(log2)}, {FLOAT_ONLY(log10)}, {FLOAT_ONLY(log1p)},
};
static const TwoArguments TWO[] = {{WITH_DOUBLE(atan2)}, {FLOAT_ONLY(pow)}, {WITH_DOUBLE(hypot)}};

// Both signs of each are tried. The last is the double that lies nearest to a multiple of a quarter turn.
static const double EDGES[] = {0,
                               0.5,
                               1,
                               2,
                               3,
                               2.5,
                               INFINITY,
                               NAN,
                               FLT_MIN,
                               FLT_TRUE_MIN,
                               FLT_MAX,
                               MX_PI,
                               88.72,
                               104,
                               709,
                               745,
                               DBL_MIN,
                               DBL_MAX,
                               DBL_TRUE_MIN,
                               0x1p20,
                               0x1.921fb54442d18p+0,
                               0x1.6ac5b262ca1ffp+849};

static double edge(int index) {
    return index % 2 ? -EDGES[index / 2] : EDGES[index / 2];
}

// In turn: near zero, where games work; middling; and of any size that a float or a double can have.
static double sample(MxRandom *random, int index) {
    static const int EXPONENTS[][2] = {{-3, 4}, {-30, 30}, {-149, 128}, {-1074, 1024}};
    double digits = mx_random_next(random) * 0x1p-31 - 1;
    digits += mx_random_next(random) * 0x1p-63;
    return ldexp(digits, mx_random_int(random, EXPONENTS[index % 4][0], EXPONENTS[index % 4][1]));
}

static void check(const char *name, double a, double b, double got, long double precise, bool is_float) {
    double want = is_float ? (float)precise : (double)precise;
    int exponent;
    (void)frexp(want, &exponent);
    double unit = is_float ? fmax(ldexp(1, exponent - 24), FLT_TRUE_MIN) : fmax(ldexp(1, exponent - 53), DBL_TRUE_MIN);
    bool is_right = isnan(want) ? isnan(got) && !signbit(got)
                    : isinf(want) || precise == 0
                        ? got == want && !signbit(got) == !signbit(want)
                        : fabsl(got - precise) / unit <= (is_float ? FLOAT_UNITS : DOUBLE_UNITS);
    if (!is_right) fail_msg("%s(%a, %a) is %a, not %a", name, a, b, got, want);
}

static void check_all(double a, double b) {
    float x = (float)a, y = (float)b;
    for (const OneArgument *f = ONE; f < ONE + MX_COUNT_OF(ONE); f++) {
        check(f->name, x, 0, f->own(x), f->library_double(x), true);
        if (f->own_double) check(f->name, a, 0, f->own_double(a), f->precise(a), false);
    }
    for (const TwoArguments *f = TWO; f < TWO + MX_COUNT_OF(TWO); f++) {
        check(f->name, x, y, f->own(x, y), f->library_double(x, y), true);
        if (f->own_double) check(f->name, a, b, f->own_double(a, b), f->precise(a, b), false);
    }
}

static void test_off_by_default_and_then_the_c_library(void **state) {
    assert_false(mx_math_is_portable());
    MxRandom random = mx_random(1);
    for (int i = 0; i < 2000; i++) {
        float x = mx_random_float(&random, 0, 1), y = mx_random_float(&random, -9, 9);
        for (const OneArgument *f = ONE; f < ONE + MX_COUNT_OF(ONE); f++)
            assert_true(f->own(x) == f->library(x) && (!f->own_double || f->own_double(x) == f->library_double(x)));
        for (const TwoArguments *f = TWO; f < TWO + MX_COUNT_OF(TWO); f++) {
            assert_true(f->own(x, y) == f->library(x, y));
            assert_true(!f->own_double || f->own_double(x, y) == f->library_double(x, y));
        }
    }
}

static void test_accuracy(void **state) {
#ifdef _WIN32
    skip(); // the C library there is too coarse to judge by; tests/golden shows that the bits are Linux's
#endif
    mx_math_set_portable(true);
    assert_true(mx_math_is_portable());
    for (int a = 0; a < 2 * MX_COUNT_OF(EDGES); a++)
        for (int b = 0; b < 2 * MX_COUNT_OF(EDGES); b++) check_all(edge(a), edge(b));
    MxRandom random = mx_random(2);
    for (int i = 0; i < SAMPLES; i++) {
        double a = sample(&random, i);
        check_all(a, sample(&random, i / 4));
    }
}

static void test_exact_results_are_exact(void **state) {
    mx_math_set_portable(true);
    for (int i = -149; i < 128; i++) {
        float power = ldexpf(1, i);
        assert_true(mx_math_exp2((float)i) == power && mx_math_pow(2, (float)i) == power && mx_math_log2(power) == i);
    }
    assert_true(mx_math_log10(1e10f) == 10 && mx_math_pow(-3, 5) == -243 && mx_math_hypot(3, -4) == 5);
    assert_true(mx_math_atan2(0, -1) == MX_PI && mx_math_asin(1) == MX_PI_OVER_2 && mx_math_cos(0) == 1);
}

static void test_fmin_and_fmax_skip_nan_and_settle_zeros(void **state) {
    assert_true(mx_math_fmin(1, 2) == 1 && mx_math_fmin(NAN, 2) == 2 && mx_math_fmin(1, NAN) == 1);
    assert_true(mx_math_fmax(1, 2) == 2 && mx_math_fmax(NAN, 2) == 2 && mx_math_fmax(1, NAN) == 1);
    assert_true(mx_math_fmin_double(2, 1) == 1 && mx_math_fmin_double(NAN, 2) == 2 && mx_math_fmin_double(1, NAN) == 1);
    assert_true(mx_math_fmax_double(2, 1) == 2 && mx_math_fmax_double(NAN, 2) == 2 && mx_math_fmax_double(1, NAN) == 1);
    assert_true(signbit(mx_math_fmax(0, -0.0f)) && !signbit(mx_math_fmin(-0.0f, 0)));
    assert_true(signbit(mx_math_fmax_double(0, -0.0)) && !signbit(mx_math_fmin_double(-0.0, 0)));
}

TEST_MAIN(cmocka_unit_test(test_off_by_default_and_then_the_c_library), cmocka_unit_test(test_accuracy),
          cmocka_unit_test(test_exact_results_are_exact),
          cmocka_unit_test(test_fmin_and_fmax_skip_nan_and_settle_zeros))
