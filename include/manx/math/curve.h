// XNA's Curve: a number that varies smoothly through key frames.
#ifndef MANX_MATH_CURVE_H
#define MANX_MATH_CURVE_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// What a curve does before its first key or after its last.
typedef enum MxCurveLoopType {
    MX_CURVE_LOOP_TYPE_CONSTANT,     // holds the end value
    MX_CURVE_LOOP_TYPE_CYCLE,        // repeats
    MX_CURVE_LOOP_TYPE_CYCLE_OFFSET, // repeats, each time from the value that it had reached
    MX_CURVE_LOOP_TYPE_OSCILLATE,    // repeats back and forth
    MX_CURVE_LOOP_TYPE_LINEAR,       // carries on along the end key's tangent
} MxCurveLoopType;

// How a tangent is computed from the neighbouring keys.
typedef enum MxCurveTangent {
    MX_CURVE_TANGENT_FLAT,
    MX_CURVE_TANGENT_LINEAR,
    MX_CURVE_TANGENT_SMOOTH,
} MxCurveTangent;

// How a curve gets from a key to the next.
typedef enum MxCurveContinuity {
    MX_CURVE_CONTINUITY_SMOOTH,
    MX_CURVE_CONTINUITY_STEP, // holds the key's value until the next key
} MxCurveContinuity;

// A key frame. A tangent is the change in value over the whole span to the neighbouring key.
typedef struct MxCurveKey {
    float position, value;
    float tangent_in, tangent_out;
    MxCurveContinuity continuity;
} MxCurveKey;

// A smooth key with flat tangents.
static inline MxCurveKey mx_curve_key(float position, float value) {
    return MX_LITERAL(MxCurveKey){position, value, 0, 0, MX_CURVE_CONTINUITY_SMOOTH};
}

// -1, 0 or 1 as `a` comes before, with or after `b`.
static inline int mx_curve_key_compare_to(MxCurveKey a, MxCurveKey b) {
    return (a.position > b.position) - (a.position < b.position);
}

typedef struct MxCurve MxCurve;

typedef struct MxCurveDesc {
    MxCurveLoopType pre_loop, post_loop;
    const MxCurveKey *keys; // in any order; they are copied
    int key_count;
} MxCurveDesc;

// A curve; NULL makes an empty one. Fails if a key's position is not finite.
MX_API MxCurve *mx_curve_create(const MxCurveDesc *desc);

// A separate copy, or NULL on failure.
MX_API MxCurve *mx_curve_clone(const MxCurve *curve);

// Frees a curve. NULL is allowed.
MX_API void mx_curve_destroy(MxCurve *curve);

// The value at a position; 0 for a curve with no keys.
MX_API float mx_curve_evaluate(const MxCurve *curve, float position);

// Whether it has fewer than two keys.
MX_API bool mx_curve_is_constant(const MxCurve *curve);

// What it does before its first key, and after its last.
MX_API MxCurveLoopType mx_curve_pre_loop(const MxCurve *curve);
MX_API MxCurveLoopType mx_curve_post_loop(const MxCurve *curve);
MX_API void mx_curve_set_pre_loop(MxCurve *curve, MxCurveLoopType loop);
MX_API void mx_curve_set_post_loop(MxCurve *curve, MxCurveLoopType loop);

// Its keys, in order of position, valid until the curve is changed; and their number.
MX_API const MxCurveKey *mx_curve_keys(const MxCurve *curve);
MX_API int mx_curve_key_count(const MxCurve *curve);

// Adds a key, after any others at its position. Fails if the position is not finite.
MX_API bool mx_curve_add_key(MxCurve *curve, MxCurveKey key);

// Replaces a key, moving it if its position differs. Fails on a bad index or position.
MX_API bool mx_curve_set_key(MxCurve *curve, int index, MxCurveKey key);

// The index of the first key equal in every field, or -1.
MX_API int mx_curve_index_of_key(const MxCurve *curve, MxCurveKey key);

// Removes the first key equal in every field. False if there is none.
MX_API bool mx_curve_remove_key(MxCurve *curve, MxCurveKey key);

// Removes a key. Fails on a bad index.
MX_API bool mx_curve_remove_key_at(MxCurve *curve, int index);

// Removes every key.
MX_API void mx_curve_clear_keys(MxCurve *curve);

// Computes one key's tangents. Fails on a bad index.
MX_API bool mx_curve_compute_tangent(MxCurve *curve, int index, MxCurveTangent tangent_in, MxCurveTangent tangent_out);

// Computes every key's tangents.
MX_API void mx_curve_compute_tangents(MxCurve *curve, MxCurveTangent tangent_in, MxCurveTangent tangent_out);

MX_END_DECLS

#endif
