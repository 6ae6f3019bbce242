#include "graphics/glsl/built_in.h"

#include <manx/math/matrix.h>

#include "graphics/glsl/operator.h"

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

static double at(const MxiGlslCall *call, int argument, int index) {
    return mxi_glsl_component(call->arguments[argument], index);
}

static double to_radians(double x) {
    return x * RADIANS_PER_DEGREE;
}

static double to_degrees(double x) {
    return x / RADIANS_PER_DEGREE;
}

static double inverse_root(double x) {
    return 1 / sqrt(x);
}

static double sign_of(double x) {
    return (x > 0) - (x < 0);
}

static double fraction(double x) {
    return x - floor(x);
}

static double is_zero(double x) {
    return x == 0;
}

static double is_nan(double x) {
    return isnan(x) != 0;
}

static double is_infinite(double x) {
    return isinf(x) != 0;
}

typedef union Bits {
    float real;
    uint32_t whole;
} Bits;

static double to_bits(double x) {
    return (Bits){.real = (float)x}.whole;
}

static double from_bits(double x) {
    return (Bits){.whole = (uint32_t)mxi_glsl_fit(MXI_GLSL_UINT, x)}.real;
}

// Defines a folder whose result has, in each component, a formula of the same component of its arguments a, b and c.
#define COMPONENTWISE(name, formula)                                                   \
    static double name(const MxiGlslCall *call, int index) {                           \
        double a = at(call, 0, index), b = at(call, 1, index), c = at(call, 2, index); \
        (void)c;                                                                       \
        return (formula);                                                              \
    }

static double hermite(double t) {
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

COMPONENTWISE(fold_atan, call->count == 1 ? atan(a) : atan2(a, b))
COMPONENTWISE(fold_pow, pow(a, b))
COMPONENTWISE(fold_mod, a - floor(a / b) * b)
COMPONENTWISE(fold_min, fmin(a, b))
COMPONENTWISE(fold_max, fmax(a, b))
COMPONENTWISE(fold_clamp, fmin(fmax(a, b), c))
COMPONENTWISE(fold_mix, (1 - c) * a + c * b)
COMPONENTWISE(fold_step, b >= a)
COMPONENTWISE(fold_smoothstep, hermite((c - a) / (b - a)))
COMPONENTWISE(fold_product, (a * b))
COMPONENTWISE(fold_less, a < b)
COMPONENTWISE(fold_less_or_equal, a <= b)
COMPONENTWISE(fold_greater, a > b)
COMPONENTWISE(fold_greater_or_equal, a >= b)
COMPONENTWISE(fold_equal, a == b)
COMPONENTWISE(fold_not_equal, a != b)

static double dot(const MxiGlslCall *call, int first, int second) {
    double sum = 0;
    for (int i = 0; i < call->arguments[0]->type.rows; i++) sum += at(call, first, i) * at(call, second, i);
    return sum;
}

// Defines a folder from a formula of the whole call, and of the index if its result is not a scalar.
#define FOLDER(name, formula)                                \
    static double name(const MxiGlslCall *call, int index) { \
        (void)index;                                         \
        return (formula);                                    \
    }

FOLDER(fold_dot, dot(call, 0, 1))
FOLDER(fold_length, sqrt(dot(call, 0, 0)))
FOLDER(fold_distance, sqrt(fmax(dot(call, 0, 0) - 2 * dot(call, 0, 1) + dot(call, 1, 1), 0)))
FOLDER(fold_normalize, at(call, 0, index) / sqrt(dot(call, 0, 0)))
FOLDER(fold_cross, at(call, 0, index + 1) * at(call, 1, index + 2) - at(call, 0, index + 2) * at(call, 1, index + 1))
FOLDER(fold_faceforward, dot(call, 2, 1) < 0 ? at(call, 0, index) : -at(call, 0, index))
FOLDER(fold_reflect, at(call, 0, index) - 2 * dot(call, 0, 1) * at(call, 1, index))
FOLDER(fold_any, dot(call, 0, 0) > 0)
FOLDER(fold_all, dot(call, 0, 0) == call->arguments[0]->type.rows)
FOLDER(fold_outer_product, at(call, 0, index % call->result.rows) * at(call, 1, index / call->result.rows))
FOLDER(fold_transpose, at(call, 0, index % call->result.rows * call->result.columns + index / call->result.rows))

static double fold_refract(const MxiGlslCall *call, int index) {
    double eta = at(call, 2, 0), cosine = dot(call, 0, 1), k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * at(call, 0, index) - (eta * cosine + sqrt(k)) * at(call, 1, index);
}

// The first argument, padded with the identity.
static MxMatrix padded_matrix(const MxiGlslCall *call) {
    int side = call->arguments[0]->type.rows;
    float numbers[16];
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            numbers[column * 4 + row] =
                (float)(column < side && row < side ? at(call, 0, column * side + row) : column == row);
    MxMatrix matrix;
    memcpy(&matrix, numbers, sizeof matrix);
    return matrix;
}

FOLDER(fold_determinant, mx_matrix_determinant(padded_matrix(call)))

static double fold_inverse(const MxiGlslCall *call, int index) {
    MxMatrix inverse = mx_matrix_invert(padded_matrix(call));
    float numbers[16];
    memcpy(numbers, &inverse, sizeof numbers);
    return numbers[index / call->result.rows * 4 + index % call->result.rows];
}

#define EACH(name, function) \
    { name, "f", MXI_GLSL_GIVES_WIDEST, function, NULL }
#define FOLDED(name, parameters, result, folder) \
    { name, parameters, MXI_GLSL_GIVES_##result, NULL, folder }

static const MxiGlslBuiltIn BUILT_INS[] = {
    EACH("radians", to_radians),
    EACH("degrees", to_degrees),
    EACH("sin", sin),
    EACH("cos", cos),
    EACH("tan", tan),
    EACH("asin", asin),
    EACH("acos", acos),
    EACH("sinh", sinh),
    EACH("cosh", cosh),
    EACH("tanh", tanh),
    EACH("asinh", asinh),
    EACH("acosh", acosh),
    EACH("atanh", atanh),
    EACH("exp", exp),
    EACH("log", log),
    EACH("exp2", exp2),
    EACH("log2", log2),
    EACH("sqrt", sqrt),
    EACH("inversesqrt", inverse_root),
    EACH("floor", floor),
    EACH("trunc", trunc),
    EACH("round", rint),
    EACH("roundEven", rint),
    EACH("ceil", ceil),
    EACH("fract", fraction),
    EACH("dFdx", NULL),
    EACH("dFdy", NULL),
    EACH("fwidth", NULL),
    {"abs", "-", MXI_GLSL_GIVES_WIDEST, fabs, NULL},
    {"sign", "-", MXI_GLSL_GIVES_WIDEST, sign_of, NULL},
    {"not", "-", MXI_GLSL_GIVES_BOOLS, is_zero, NULL},
    {"isnan", "f", MXI_GLSL_GIVES_BOOLS, is_nan, NULL},
    {"isinf", "f", MXI_GLSL_GIVES_BOOLS, is_infinite, NULL},
    {"floatBitsToInt", "f", MXI_GLSL_GIVES_INTS, to_bits, NULL},
    {"floatBitsToUint", "f", MXI_GLSL_GIVES_UINTS, to_bits, NULL},
    {"intBitsToFloat", "-", MXI_GLSL_GIVES_FLOATS, from_bits, NULL},
    {"uintBitsToFloat", "-", MXI_GLSL_GIVES_FLOATS, from_bits, NULL},
    FOLDED("atan", "f", WIDEST, fold_atan),
    FOLDED("pow", "f", WIDEST, fold_pow),
    FOLDED("mod", "f", WIDEST, fold_mod),
    FOLDED("modf", "f-", WIDEST, NULL),
    FOLDED("min", "=", WIDEST, fold_min),
    FOLDED("max", "=", WIDEST, fold_max),
    FOLDED("clamp", "=", WIDEST, fold_clamp),
    FOLDED("mix", "f", WIDEST, fold_mix),
    FOLDED("step", "f", WIDEST, fold_step),
    FOLDED("smoothstep", "f", WIDEST, fold_smoothstep),
    FOLDED("length", "f", FLOAT, fold_length),
    FOLDED("distance", "f", FLOAT, fold_distance),
    FOLDED("dot", "f", FLOAT, fold_dot),
    FOLDED("cross", "f", WIDEST, fold_cross),
    FOLDED("normalize", "f", WIDEST, fold_normalize),
    FOLDED("faceforward", "f", WIDEST, fold_faceforward),
    FOLDED("reflect", "f", WIDEST, fold_reflect),
    FOLDED("refract", "f", WIDEST, fold_refract),
    FOLDED("matrixCompMult", "-", WIDEST, fold_product),
    FOLDED("outerProduct", "f", OUTER_PRODUCT, fold_outer_product),
    FOLDED("transpose", "-", TRANSPOSE, fold_transpose),
    FOLDED("determinant", "-", FLOAT, fold_determinant),
    FOLDED("inverse", "-", WIDEST, fold_inverse),
    FOLDED("lessThan", "=", BOOLS, fold_less),
    FOLDED("lessThanEqual", "=", BOOLS, fold_less_or_equal),
    FOLDED("greaterThan", "=", BOOLS, fold_greater),
    FOLDED("greaterThanEqual", "=", BOOLS, fold_greater_or_equal),
    FOLDED("equal", "=", BOOLS, fold_equal),
    FOLDED("notEqual", "=", BOOLS, fold_not_equal),
    FOLDED("any", "-", BOOL, fold_any),
    FOLDED("all", "-", BOOL, fold_all),
    FOLDED("textureSize", "-", TEXTURE_SIZE, NULL),
    FOLDED("texture", "-fb", TEXEL, NULL),
    FOLDED("textureProj", "-fb", TEXEL, NULL),
    FOLDED("textureOffset", "-f-b", TEXEL, NULL),
    FOLDED("textureProjOffset", "-f-b", TEXEL, NULL),
    FOLDED("textureLod", "-fl", TEXEL, NULL),
    FOLDED("textureProjLod", "-fl", TEXEL, NULL),
    FOLDED("textureLodOffset", "-fl-", TEXEL, NULL),
    FOLDED("textureProjLodOffset", "-fl-", TEXEL, NULL),
    FOLDED("textureGrad", "-f", TEXEL, NULL),
    FOLDED("textureProjGrad", "-f", TEXEL, NULL),
    FOLDED("textureGradOffset", "-fff-", TEXEL, NULL),
    FOLDED("textureProjGradOffset", "-fff-", TEXEL, NULL),
    FOLDED("texelFetch", "-", TEXEL, NULL),
    FOLDED("texelFetchOffset", "-", TEXEL, NULL),
    // Only GLSL ES has these, so a shader that uses one of the names has defined it, and must be made to use another.
    FOLDED("packSnorm2x16", "f", UINTS, NULL),
    FOLDED("packUnorm2x16", "f", UINTS, NULL),
    FOLDED("packHalf2x16", "f", UINTS, NULL),
    FOLDED("unpackSnorm2x16", "-", FLOATS, NULL),
    FOLDED("unpackUnorm2x16", "-", FLOATS, NULL),
    FOLDED("unpackHalf2x16", "-", FLOATS, NULL),
};

const MxiGlslBuiltIn *mxi_glsl_find_built_in(const MxiGlslWord *name) {
    const char *text = name->es_text ? name->es_text : name->text;
    for (int i = 0; i < MX_COUNT_OF(BUILT_INS); i++)
        if (BUILT_INS[i].name[0] == text[0] && strcmp(BUILT_INS[i].name, text) == 0) return &BUILT_INS[i];
    return NULL;
}
