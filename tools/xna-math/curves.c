// Cases for Curve.
#include "case.h"

// NULL if it could not be read.
static MxCurve *read_curve(Case *c) {
    static MxCurveKey keys[MAX_LIST_LENGTH];
    MxCurveDesc desc = {.keys = keys};
    desc.pre_loop = (MxCurveLoopType)read_unsigned(c, MX_CURVE_LOOP_TYPE_LINEAR);
    desc.post_loop = (MxCurveLoopType)read_unsigned(c, MX_CURVE_LOOP_TYPE_LINEAR);
    desc.key_count = (int)read_unsigned(c, MAX_LIST_LENGTH);
    for (int i = 0; i < desc.key_count; i++) {
        MxVec4 v = read_Vector4(c);
        keys[i] = (MxCurveKey){v.x, v.y, v.z, v.w, (MxCurveContinuity)read_unsigned(c, MX_CURVE_CONTINUITY_STEP)};
    }
    MxCurve *curve = c->has_failed ? NULL : mx_curve_create(&desc);
    c->has_failed = !curve;
    return curve;
}

static void write_curve(Case *c, const MxCurve *curve) {
    write_unsigned(c, mx_curve_pre_loop(curve));
    write_unsigned(c, mx_curve_post_loop(curve));
    write_Int(c, mx_curve_key_count(curve));
    for (int i = 0; i < mx_curve_key_count(curve); i++) {
        MxCurveKey key = mx_curve_keys(curve)[i];
        write_Vector4(c, mx_vec4(key.position, key.value, key.tangent_in, key.tangent_out));
        write_unsigned(c, key.continuity);
    }
}

static void compute_tangents(Case *c, MxCurve *curve, bool has_index, bool has_two_types) {
    int index = has_index ? (int)read_unsigned(c, (uint64_t)mx_max_int(mx_curve_key_count(curve) - 1, 0)) : 0;
    MxCurveTangent in = (MxCurveTangent)read_unsigned(c, MX_CURVE_TANGENT_SMOOTH);
    MxCurveTangent out = has_two_types ? (MxCurveTangent)read_unsigned(c, MX_CURVE_TANGENT_SMOOTH) : in;
    if (!has_index) {
        mx_curve_compute_tangents(curve, in, out);
    } else if (!mx_curve_compute_tangent(curve, index, in, out)) {
        c->has_failed = true;
    }
    write_curve(c, curve);
}

static bool run_method(Case *c, MxCurve *curve) {
    OP0("Curve.Evaluate(float)", Float, mx_curve_evaluate(curve, read_Float(c)));
    OP0("Curve.IsConstant()", Int, mx_curve_is_constant(curve));
    ON("Curve.ComputeTangents(CurveTangent)", compute_tangents(c, curve, false, false));
    ON("Curve.ComputeTangents(CurveTangent,CurveTangent)", compute_tangents(c, curve, false, true));
    ON("Curve.ComputeTangent(int,CurveTangent)", compute_tangents(c, curve, true, false));
    ON("Curve.ComputeTangent(int,CurveTangent,CurveTangent)", compute_tangents(c, curve, true, true));
    return false;
}

bool run_curve(Case *c) {
    MxText type;
    mx_text_split(c->operation, '.', &type, NULL);
    if (!mx_text_equals(type, "Curve")) return false;
    MxCurve *curve = read_curve(c);
    bool is_known = !curve || run_method(c, curve);
    mx_curve_destroy(curve);
    return is_known;
}
