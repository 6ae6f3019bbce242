// Operators and intrinsic functions. Where Direct3D 9 gives a number and GLSL leaves the result undefined, as for the
// root of a negative number, the GLSL is written to give that number.
#include "compiler.h"

#include <math.h>

// `signature` has a letter for each operand, which are all brought to one shape, and after the colon one for the
// result:
//   f float, i int, b bool, n the wider of int and the operands' types, a the wider of the operands' types alone;
//   F and B a float or bool scalar; 3 and 4 a float vector of that length.
// In the GLSL, $1 to $3 are the operands, $T is the last one's type, and $F is the float type of its shape. After a '#'
// is another form, for vectors.
typedef struct Intrinsic {
    const char *name, *signature, *glsl;
    // How the CPU works it out, if it can: by a formula, or else by an operation on each component, which are summed
    // for a scalar result. With no GLSL, the formula stands for the call.
    const char *formula;
    MxEffectOperation operation;
} Intrinsic;

#define BY(operation) NULL, MX_EFFECT_OPERATION_##operation
#define AS(formula) formula, MX_EFFECT_OPERATION_CONSTANT
#define ON_GPU AS(NULL)

static const Intrinsic INTRINSICS[] = {
    {"+", "nn:n", "($1 + $2)", BY(ADD)},
    {"-", "nn:n", "($1 - $2)", AS("a + -b")},
    {"*", "nn:n", "($1 * $2)", BY(MULTIPLY)},
    {"/", "nn:n", "($1 / $2)", BY(DIVIDE)},
    {"%", "nn:n", "($1 - $2 * $T(trunc($F($1) / $F($2))))", AS("a - b * trunc(a / b)")},
    {"+", "n:n", "($1)", BY(MOVE)},
    {"-", "n:n", "(-$1)", BY(NEGATE)},
    {"<", "nn:b", "($1 < $2)#lessThan($1, $2)", BY(LESS)},
    {">", "nn:b", "($1 > $2)#greaterThan($1, $2)", AS("b < a")},
    {"<=", "nn:b", "($1 <= $2)#lessThanEqual($1, $2)", AS("b >= a")},
    {">=", "nn:b", "($1 >= $2)#greaterThanEqual($1, $2)", BY(GREATER_EQUAL)},
    {"==", "aa:b", "($1 == $2)#equal($1, $2)", AS("!(a - b)")},
    {"!=", "aa:b", "($1 != $2)#notEqual($1, $2)", AS("a - b")},
    {"!", "b:b", "(!$1)#not($1)", AS("1 - a")},
    {"&&", "bb:b", "($1 && $2)#$T($F($1) * $F($2))", BY(MIN)},
    {"||", "bb:b", "($1 || $2)#$T($F($1) + $F($2))", BY(MAX)},
    {"?", "baa:a", "($1 ? $2 : $3)#$T(mix($F($3), $F($2), $1))", BY(SELECT)},
    {"~", "i:i", "(~$1)", AS("-1 - a")},
    {"&", "ii:i", "($1 & $2)", ON_GPU},
    {"|", "ii:i", "($1 | $2)", ON_GPU},
    {"^", "ii:i", "($1 ^ $2)", ON_GPU},
    {"<<", "ii:i", "($1 << $2)", AS("a * exp2(b)")},
    {">>", "ii:i", "($1 >> $2)", AS("floor(a / exp2(b))")},
    {"abs", "n:n", "abs($1)", AS("max(a, -a)")},
    {"acos", "f:f", "acos($1)", BY(ACOS)},
    {"all", "b:B", "($1)#all($1)", AS("!any(!a)")},
    {"any", "b:B", "($1)#any($1)", AS("dot(a, 1)")},
    {"asin", "f:f", "asin($1)", BY(ASIN)},
    {"atan", "f:f", "atan($1)", BY(ATAN)},
    {"atan2", "ff:f", "atan($1, $2)", BY(ATAN2)},
    {"ceil", "f:f", "ceil($1)", AS("-floor(-a)")},
    {"clamp", "nnn:n", "min(max($1, $2), $3)", AS("min(max(a, b), c)")},
    {"cos", "f:f", "cos($1)", BY(COS)},
    {"cosh", "f:f", "cosh($1)", AS("(exp(a) + exp(-a)) / 2")},
    {"cross", "33:3", "cross($1, $2)", AS("a.yzx * b.zxy - a.zxy * b.yzx")},
    {"D3DCOLORtoUBYTE4", "4:4", NULL, AS("(int4)(a.zyxw * 255.001953)")},
    {"ddx", "f:f", "dFdx($1)", AS("a * 0")},
    {"ddy", "f:f", "dFdy($1)", AS("a * 0")},
    {"degrees", "f:f", "degrees($1)", AS("a * 57.29577951308232")},
    {"distance", "ff:F", "distance($1, $2)", AS("length(a - b)")},
    {"dot", "ff:F", "dot($1, $2)", BY(MULTIPLY)},
    {"dst", "44:4", "vec4(1.0, $1.y * $2.y, $1.z, $2.w)", ON_GPU},
    {"exp", "f:f", "exp($1)", AS("exp2(a * 1.4426950408889634)")},
    {"exp2", "f:f", "exp2($1)", BY(EXP2)},
    {"faceforward", "fff:f", "faceforward($1, $2, $3)", ON_GPU},
    {"floor", "f:f", "floor($1)", AS("a - frac(a)")},
    {"fmod", "ff:f", "($1 - $2 * trunc($1 / $2))", AS("a % b")},
    {"frac", "f:f", "fract($1)", BY(FRACTION)},
    {"frexp", "ff:f", NULL, AS("(b = a == 0 ? 0 : floor(log2(a)) + 1, a * exp2(-b))")},
    {"fwidth", "f:f", "fwidth($1)", AS("a * 0")},
    {"isfinite", "f:b", NULL, AS("!isinf(a) && !isnan(a)")},
    {"isinf", "f:b", "isinf($1)", ON_GPU},
    {"isnan", "f:b", "isnan($1)", ON_GPU},
    {"ldexp", "ff:f", NULL, AS("a * exp2(b)")},
    {"length", "f:F", "length($1)", AS("sqrt(dot(a, a))")},
    {"lerp", "fff:f", "mix($1, $2, $3)", AS("a + (b - a) * c")},
    {"lit", "FFF:4", "vec4(1.0, max($1, 0.0), $1 > 0.0 && $2 > 0.0 ? pow($2, $3) : 0.0, 1.0)", ON_GPU},
    {"log", "f:f", "log(abs($1))", AS("log2(a) * 0.6931471805599453")},
    {"log10", "f:f", NULL, AS("log2(a) * 0.3010299956639812")},
    {"log2", "f:f", "log2(abs($1))", BY(LOG2)},
    {"mad", "nnn:n", NULL, AS("a * b + c")},
    {"max", "nn:n", "max($1, $2)", BY(MAX)},
    {"min", "nn:n", "min($1, $2)", BY(MIN)},
    {"modf", "ff:f", NULL, AS("a - (b = trunc(a))")},
    {"normalize", "f:f", "($1 * inversesqrt(max(dot($1, $1), 1e-37)))", AS("a * rsqrt(max(dot(a, a), 1e-37))")},
    {"pow", "ff:f", "pow(max(abs($1), 1e-37), $2)", BY(POWER)},
    {"radians", "f:f", "radians($1)", AS("a / 57.29577951308232")},
    {"rcp", "f:f", NULL, AS("1.0 / a")},
    {"reflect", "ff:f", "reflect($1, $2)", AS("a - 2 * dot(a, b) * b")},
    {"refract", "fff:f", "refract($1, $2, float($3))", ON_GPU},
    {"round", "f:f", NULL, AS("floor(a + 0.5)")},
    {"rsqrt", "f:f", "inversesqrt(abs($1))", BY(RECIPROCAL_ROOT)},
    {"saturate", "f:f", "clamp($1, 0.0, 1.0)", AS("clamp(a, 0, 1)")},
    {"sign", "n:n", "sign($1)", AS("(a > 0) - (a < 0)")},
    {"sin", "f:f", "sin($1)", BY(SIN)},
    {"sincos", "fff:f", NULL, AS("(b = sin(a), c = cos(a))")},
    {"sinh", "f:f", "sinh($1)", AS("(exp(a) - exp(-a)) / 2")},
    {"smoothstep", "fff:f", "smoothstep(0.0, 1.0, ($3 - $1) / ($2 - $1))",
     AS("pow(saturate((c - a) / (b - a)), 2) * (3 - 2 * saturate((c - a) / (b - a)))")},
    {"sqrt", "f:f", "sqrt(abs($1))", AS("pow(a, 0.5)")},
    {"step", "ff:f", "step($1, $2)", AS("b >= a")},
    {"tan", "f:f", "tan($1)", AS("sin(a) / cos(a)")},
    {"tanh", "f:f", "tanh($1)", AS("1 - 2 / (exp(2 * a) + 1)")},
    {"trunc", "f:f", "trunc($1)", BY(TRUNCATE)},
};

enum {
    MAX_OPERANDS = 3
};

typedef struct Call {
    const Intrinsic *intrinsic;
    MxiHlslValue operands[MAX_OPERANDS];
    int count;
    MxiHlslType result;
} Call;

// The smallest shape among the operands that are not scalars, and the widest type among those that choose it.
static MxiHlslType common_type(MxiHlslCompiler *c, const Call *call) {
    MxiHlslType common = mxi_hlsl_type(MXI_HLSL_BOOL, 1, 1);
    for (int i = 0; i < call->count; i++) {
        MxiHlslType type = call->operands[i].type;
        if (!mxi_hlsl_is_numeric(type))
            mxi_hlsl_fail(c, "%s does not apply to the type %s", call->intrinsic->name, mxi_hlsl_type_name(c, type));
        if (call->intrinsic->signature[i] != 'b' && type.base > common.base) common.base = type.base;
        if (mxi_hlsl_is_scalar(type)) continue;
        if (mxi_hlsl_is_scalar(common) || type.rows < common.rows) common.rows = type.rows;
        if (common.columns == 1 || type.columns < common.columns) common.columns = type.columns;
    }
    return common;
}

static MxiHlslType type_for(char letter, MxiHlslType common) {
    if (letter == '3' || letter == '4') return mxi_hlsl_type(MXI_HLSL_FLOAT, 1, letter - '0');
    if (letter == 'F' || letter == 'B') return mxi_hlsl_type(letter == 'F' ? MXI_HLSL_FLOAT : MXI_HLSL_BOOL, 1, 1);
    MxiHlslBase base = letter == 'f'   ? MXI_HLSL_FLOAT
                       : letter == 'i' ? MXI_HLSL_INT
                       : letter == 'b' ? MXI_HLSL_BOOL
                                       : common.base;
    return mxi_hlsl_type(letter == 'n' && base == MXI_HLSL_BOOL ? MXI_HLSL_INT : base, common.rows, common.columns);
}

static const char *fill_in(MxiHlslCompiler *c, MxText pattern, MxiHlslType type, const char *const *operands) {
    MxiHlslText text = {0};
    MxText plain;
    for (; mx_text_split(pattern, '$', &plain, &pattern); pattern = (MxText){pattern.data + 1, pattern.size - 1}) {
        char letter = *pattern.data;
        MXI_HLSL_PUT(c, &text, "%.*s%s", MX_TEXT_ARGS(plain),
                     letter == 'T'   ? mxi_hlsl_glsl_type(c, type)
                     : letter == 'F' ? mxi_hlsl_glsl_type(c, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, type.columns))
                                     : operands[letter - '1']);
    }
    return mxi_hlsl_format(c, "%s%.*s", mxi_hlsl_text(text), MX_TEXT_ARGS(plain));
}

static bool repeats_an_operand(MxText pattern) {
    int counts[MAX_OPERANDS] = {0};
    for (size_t i = 0; i + 1 < pattern.size; i++) {
        int operand = pattern.data[i + 1] - '1';
        if (pattern.data[i] == '$' && operand < MAX_OPERANDS && counts[operand]++) return true;
    }
    return false;
}

// A function is made for GLSL that names an operand twice.
static const char *write_call(MxiHlslCompiler *c, const Call *call) {
    static const char *const PARAMETERS[MAX_OPERANDS] = {"a", "b", "c"};
    MxiHlslType type = call->operands[call->count - 1].type;
    MxText pattern, vector_pattern;
    if (mx_text_split(mx_text(call->intrinsic->glsl), '#', &pattern, &vector_pattern) && type.columns > 1)
        pattern = vector_pattern;
    const char *operands[MAX_OPERANDS] = {"", "", ""};
    for (int i = 0; i < call->count; i++) operands[i] = call->operands[i].text;
    if (!repeats_an_operand(pattern)) return fill_in(c, pattern, type, operands);
    MxiHlslText parameters = {0}, arguments = {0};
    for (int i = 0; i < call->count; i++) {
        mxi_hlsl_put_item(c, &parameters, mxi_hlsl_glsl_declaration(c, call->operands[i].type, PARAMETERS[i]));
        mxi_hlsl_put_item(c, &arguments, operands[i]);
    }
    const char *rest =
        mxi_hlsl_format(c, "(%s) { return %s; }", mxi_hlsl_text(parameters), fill_in(c, pattern, type, PARAMETERS));
    return mxi_hlsl_format(c, "%s(%s)", mxi_hlsl_helper(c, mxi_hlsl_glsl_type(c, call->result), NULL, rest),
                           mxi_hlsl_text(arguments));
}

static MxiHlslNumber combine_bits(char sign, double a, double b) {
    int64_t left = fabs(a) <= UINT32_MAX ? (int64_t)a : 0, right = fabs(b) <= UINT32_MAX ? (int64_t)b : 0;
    return (MxiHlslNumber){.value = (double)(sign == '&' ? left & right : sign == '|' ? left | right : left ^ right)};
}

// NULL unless the CPU can work them out.
static const MxiHlslNumber *work_out(MxiHlslCompiler *c, const Call *call) {
    const Intrinsic *intrinsic = call->intrinsic;
    for (int i = 0; i < call->count; i++)
        if (!call->operands[i].numbers) return NULL;
    if (intrinsic->formula)
        return mxi_hlsl_convert(c, mxi_hlsl_evaluate(c, intrinsic->formula, call->operands, call->count), call->result)
            .numbers;
    bool is_bitwise = intrinsic->operation == MX_EFFECT_OPERATION_CONSTANT;
    if (is_bitwise && !(strchr("&|^", *intrinsic->name) && mxi_hlsl_is_constant(call->operands[0]) &&
                        mxi_hlsl_is_constant(call->operands[1])))
        return NULL;
    const MxiHlslNumber none = {0};
    int size = mxi_hlsl_number_count(call->operands[0].type);
    MxiHlslNumber *numbers = mxi_hlsl_alloc(c, (size_t)size, sizeof *numbers);
    for (int k = 0; k < size; k++) {
        MxiHlslNumber in[MAX_OPERANDS] = {0};
        for (int i = 0; i < call->count; i++) in[i] = call->operands[i].numbers[k];
        numbers[k] = is_bitwise ? combine_bits(*intrinsic->name, in[0].value, in[1].value)
                                : mxi_hlsl_operate(c, intrinsic->operation, in[0], in[1], in[2]);
        if (call->result.base == MXI_HLSL_INT && intrinsic->operation == MX_EFFECT_OPERATION_DIVIDE)
            numbers[k] = mxi_hlsl_operate(c, MX_EFFECT_OPERATION_TRUNCATE, numbers[k], none, none);
        if (k > 0 && mxi_hlsl_is_scalar(call->result))
            numbers[0] = mxi_hlsl_operate(c, MX_EFFECT_OPERATION_ADD, numbers[0], numbers[k], none);
    }
    return numbers;
}

// GLSL's functions do not take matrices, so each row gets a call of its own.
static MxiHlslValue apply_to_rows(MxiHlslCompiler *c, const Call *call, MxiHlslType common) {
    MxiHlslValue rows[4] = {0};
    for (int row = 0; row < common.rows; row++) {
        MxiHlslValue operands[MAX_OPERANDS];
        for (int i = 0; i < call->count; i++) {
            MxiHlslValue operand = call->operands[i];
            operands[i] = mxi_hlsl_is_scalar(operand.type)
                              ? operand
                              : mxi_hlsl_part(c, mxi_hlsl_convert(c, operand, common), row);
        }
        rows[row] = mxi_hlsl_intrinsic(c, call->intrinsic->name, operands, call->count);
    }
    if (!mxi_hlsl_is_scalar(rows[0].type)) return mxi_hlsl_construct(c, common, rows, common.rows);
    MxiHlslValue column = mxi_hlsl_construct(c, mxi_hlsl_type(rows[0].type.base, 1, common.rows), rows, common.rows);
    if (rows[0].type.base != MXI_HLSL_BOOL) mxi_hlsl_fail(c, "%s does not apply to a matrix", call->intrinsic->name);
    return mxi_hlsl_intrinsic(c, call->intrinsic->name, &column, 1);
}

// Microsoft's compiler multiplies out a small whole power, which keeps the sign of an odd one.
static bool is_odd_power(const Call *call) {
    const MxiHlslValue *power = &call->operands[1];
    return call->intrinsic->operation == MX_EFFECT_OPERATION_POWER && mxi_hlsl_is_scalar(power->type) &&
           mxi_hlsl_is_constant(*power) && fmod(power->numbers->value, 2) == 1;
}

static MxiHlslValue apply(MxiHlslCompiler *c, Call call) {
    const Intrinsic *intrinsic = call.intrinsic;
    if (!intrinsic->glsl) return mxi_hlsl_evaluate(c, intrinsic->formula, call.operands, call.count);
    MxiHlslType common = common_type(c, &call);
    if (common.rows > 1) return apply_to_rows(c, &call, common);
    bool keeps_sign = is_odd_power(&call);
    for (int i = 0; i < call.count; i++)
        call.operands[i] = mxi_hlsl_convert(c, call.operands[i], type_for(intrinsic->signature[i], common));
    call.result = type_for(intrinsic->signature[call.count + 1], common);
    const char *text = write_call(c, &call);
    MxiHlslValue result = mxi_hlsl_value(c, call.result, text, work_out(c, &call));
    return keeps_sign ? mxi_hlsl_evaluate(c, "a * sign(b)", (MxiHlslValue[]){result, call.operands[0]}, 2) : result;
}

static MxiHlslValue clip(MxiHlslCompiler *c, MxiHlslValue value) {
    const char *is_negative = mxi_hlsl_evaluate(c, "any(a < 0)", &value, 1).text;
    const char *helper = mxi_hlsl_helper(c, "void", NULL, "(bool a) { if (a) discard; }");
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_VOID, 1, 1), mxi_hlsl_format(c, "%s(%s)", helper, is_negative),
                          NULL);
}

static MxiHlslValue choose_struct(MxiHlslCompiler *c, const MxiHlslValue *operands) {
    const char *condition = mxi_hlsl_convert(c, operands[0], mxi_hlsl_type(MXI_HLSL_BOOL, 1, 1)).text;
    const char *otherwise = mxi_hlsl_convert(c, operands[2], operands[1].type).text;
    return mxi_hlsl_value(c, operands[1].type,
                          mxi_hlsl_format(c, "(%s ? %s : %s)", condition, operands[1].text, otherwise), NULL);
}

bool mxi_hlsl_is_intrinsic(const char *name) {
    static const char *const OTHERS[] = {"mul", "transpose", "determinant", "clip"};
    for (int i = 0; i < MX_COUNT_OF(OTHERS); i++)
        if (strcmp(OTHERS[i], name) == 0) return true;
    for (int i = 0; i < MX_COUNT_OF(INTRINSICS); i++)
        if (strcmp(INTRINSICS[i].name, name) == 0) return true;
    return mxi_hlsl_is_sampling(name);
}

MxiHlslValue mxi_hlsl_intrinsic(MxiHlslCompiler *c, const char *name, const MxiHlslValue *arguments, int count) {
    if (count == 3 && *name == '?' && arguments[1].type.structure && !arguments[1].type.length)
        return choose_struct(c, arguments);
    if (count == 2 && strcmp(name, "mul") == 0) return mxi_hlsl_multiply(c, arguments[0], arguments[1]);
    if (count == 1 && strcmp(name, "transpose") == 0) return mxi_hlsl_transpose(c, arguments[0]);
    if (count == 1 && strcmp(name, "determinant") == 0) return mxi_hlsl_determinant(c, arguments[0]);
    if (count == 1 && strcmp(name, "clip") == 0) return clip(c, arguments[0]);
    if (mxi_hlsl_is_sampling(name)) return mxi_hlsl_sample(c, name, arguments, count);
    for (const Intrinsic *intrinsic = INTRINSICS; intrinsic < INTRINSICS + MX_COUNT_OF(INTRINSICS); intrinsic++) {
        if (strcmp(intrinsic->name, name) != 0) continue;
        if (count > MAX_OPERANDS || (int)strcspn(intrinsic->signature, ":") != count) continue;
        Call call = {.intrinsic = intrinsic, .count = count};
        for (int i = 0; i < count; i++) call.operands[i] = arguments[i];
        return apply(c, call);
    }
    mxi_hlsl_fail(c, "%s does not take %d argument%s", name, count, count == 1 ? "" : "s");
}
