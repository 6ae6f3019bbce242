// The intrinsic functions of linear algebra.
#include "compiler.h"

static void check_numeric(MxiHlslCompiler *c, const char *function, MxiHlslValue value) {
    if (!mxi_hlsl_is_numeric(value.type))
        mxi_hlsl_fail(c, "%s does not apply to the type %s", function, mxi_hlsl_type_name(c, value.type));
}

// A vector is a row on the left and a column on the right. The longer of the two inner sizes is cut to the shorter.
MxiHlslValue mxi_hlsl_multiply(MxiHlslCompiler *c, MxiHlslValue a, MxiHlslValue b) {
    check_numeric(c, "mul", a);
    check_numeric(c, "mul", b);
    if (mxi_hlsl_is_scalar(a.type) || mxi_hlsl_is_scalar(b.type))
        return mxi_hlsl_intrinsic(c, "*", (MxiHlslValue[]){a, b}, 2);
    if (a.type.rows == 1 && b.type.rows == 1) return mxi_hlsl_intrinsic(c, "dot", (MxiHlslValue[]){a, b}, 2);
    int rows = a.type.rows, columns = b.type.rows > 1 ? b.type.columns : 1,
        inner = b.type.rows > 1 ? b.type.rows : b.type.columns;
    if (a.type.columns < inner) inner = a.type.columns;
    a = mxi_hlsl_convert(c, a, mxi_hlsl_type(MXI_HLSL_FLOAT, rows, inner));
    b = mxi_hlsl_convert(c, b, mxi_hlsl_type(MXI_HLSL_FLOAT, inner, columns));
    MxiHlslNumber *numbers =
        a.numbers && b.numbers ? mxi_hlsl_alloc(c, (size_t)rows * (size_t)columns, sizeof *numbers) : NULL;
    for (int i = 0; numbers && i < rows * columns; i++)
        for (int k = 0; k < inner; k++)
            numbers[i] = mxi_hlsl_operate(c, MX_EFFECT_OPERATION_MULTIPLY_ADD, a.numbers[i / columns * inner + k],
                                          b.numbers[k * columns + i % columns], numbers[i]);
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_FLOAT, rows, columns),
                          mxi_hlsl_format(c, "(%s * %s)", b.text, a.text), numbers);
}

MxiHlslValue mxi_hlsl_transpose(MxiHlslCompiler *c, MxiHlslValue matrix) {
    check_numeric(c, "transpose", matrix);
    int rows = matrix.type.rows, columns = matrix.type.columns;
    if (rows == 1) return matrix;
    MxiHlslNumber *numbers = matrix.numbers ? mxi_hlsl_alloc(c, (size_t)rows * (size_t)columns, sizeof *numbers) : NULL;
    for (int i = 0; numbers && i < rows * columns; i++) numbers[i] = matrix.numbers[i % rows * columns + i / rows];
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_FLOAT, columns, rows),
                          mxi_hlsl_format(c, "transpose(%s)", matrix.text), numbers);
}

MxiHlslValue mxi_hlsl_determinant(MxiHlslCompiler *c, MxiHlslValue matrix) {
    check_numeric(c, "determinant", matrix);
    if (matrix.type.rows != matrix.type.columns) mxi_hlsl_fail(c, "determinant needs a square matrix");
    if (matrix.type.rows == 1) return matrix;
    return mxi_hlsl_value(c, mxi_hlsl_type(MXI_HLSL_FLOAT, 1, 1), mxi_hlsl_format(c, "determinant(%s)", matrix.text),
                          NULL);
}
