// The interpreter for register loads, preshaders and the expressions of states.
#include "graphics/effects/definition.h"

#include <string.h>

double mx_effect_operation_result(MxEffectOperation operation, double a, double b, double c) {
    switch (operation) {
    case MX_EFFECT_OPERATION_MOVE: return a;
    case MX_EFFECT_OPERATION_NEGATE: return -a;
    case MX_EFFECT_OPERATION_RECIPROCAL: return 1 / a;
    case MX_EFFECT_OPERATION_RECIPROCAL_ROOT: return 1 / sqrt(fabs(a));
    case MX_EFFECT_OPERATION_FRACTION: return a - floor(a);
    case MX_EFFECT_OPERATION_TRUNCATE: return trunc(a);
    case MX_EFFECT_OPERATION_EXP2: return exp2(a);
    case MX_EFFECT_OPERATION_LOG2: return log2(fabs(a));
    case MX_EFFECT_OPERATION_SIN: return sin(a);
    case MX_EFFECT_OPERATION_COS: return cos(a);
    case MX_EFFECT_OPERATION_ASIN: return asin(a);
    case MX_EFFECT_OPERATION_ACOS: return acos(a);
    case MX_EFFECT_OPERATION_ATAN: return atan(a);
    case MX_EFFECT_OPERATION_ATAN2: return atan2(a, b);
    case MX_EFFECT_OPERATION_ADD: return a + b;
    case MX_EFFECT_OPERATION_MULTIPLY: return a * b;
    case MX_EFFECT_OPERATION_DIVIDE: return a / b;
    case MX_EFFECT_OPERATION_POWER: return pow(fabs(a), b);
    case MX_EFFECT_OPERATION_MIN: return fmin(a, b);
    case MX_EFFECT_OPERATION_MAX: return fmax(a, b);
    case MX_EFFECT_OPERATION_LESS: return a < b;
    case MX_EFFECT_OPERATION_GREATER_EQUAL: return a >= b;
    case MX_EFFECT_OPERATION_MULTIPLY_ADD: return a * b + c;
    case MX_EFFECT_OPERATION_SELECT: return a != 0 ? b : c;
    case MX_EFFECT_OPERATION_SELECT_BY_SIGN: return a >= 0 ? b : c;
    default: return 0;
    }
}

static void load(const MxiCustomEffect *custom, const MxEffectLoad *wanted, double *numbers) {
    const MxiParameterData *parameter = &custom->shaders->data.parameters[wanted->parameter];
    int rows = parameter->type.rows, columns = parameter->type.columns;
    int lines = wanted->by_columns ? columns : rows, length = wanted->by_columns ? rows : columns;
    int line_step = wanted->by_columns ? 1 : columns, step = wanted->by_columns ? columns : 1;
    bool is_real = parameter->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE;
    double *to = numbers + 4 * wanted->first_register, *end = to + 4 * wanted->register_count;
    for (int element = 0; element < parameter->element_count && to < end; element++) {
        const MxiNumber *from = custom->numbers + parameter->first_number + element * rows * columns;
        for (int line = 0; line < lines && to < end; line++, from += line_step, to += 4)
            for (int i = 0; i < length; i++) to[i] = is_real ? (double)from[i * step].real : from[i * step].whole;
    }
}

static double take_step(const MxEffectStep *step, const double *numbers, int count) {
    const int *operands = step->operands;
    if (step->operation == MX_EFFECT_OPERATION_CONSTANT) return step->value;
    if (step->operation != MX_EFFECT_OPERATION_FETCH)
        return mx_effect_operation_result(step->operation, numbers[operands[0]], numbers[operands[1]],
                                          numbers[operands[2]]);
    double place = operands[0] + round(numbers[operands[1]]);
    return place >= 0 && place < count ? numbers[(int)place] : 0;
}

const double *mxi_effect_calculate(const MxiCustomEffect *custom, const MxEffectCalculation *calculation) {
    double *numbers = custom->shaders->data.workspace;
    int count = 4 * calculation->register_count;
    memset(numbers, 0, (size_t)count * sizeof *numbers);
    for (int i = 0; i < calculation->load_count; i++) load(custom, &calculation->loads[i], numbers);
    for (int i = 0; i < calculation->step_count; i++)
        numbers[calculation->steps[i].result] = take_step(&calculation->steps[i], numbers, count);
    return numbers;
}

double mxi_effect_calculate_number(const MxiCustomEffect *custom, const MxEffectCalculation *calculation,
                                   double otherwise) {
    return calculation->register_count > 0 ? *mxi_effect_calculate(custom, calculation) : otherwise;
}
