// Four floats worked on at once, for the inline matrix functions. Nothing in this header is part of the API.
// GCC and Clang compile it to SSE2, NEON or WebAssembly SIMD. Other compilers, and MX_NO_SIMD, get plain C with the
// same results.
#ifndef MANX_MATH_LANES_H
#define MANX_MATH_LANES_H

#include <manx/core/api.h>

#include <string.h>

MX_BEGIN_DECLS

#if defined(__has_builtin) && !defined(MX_NO_SIMD)
#if __has_builtin(__builtin_shufflevector)
#define MXI_SIMD 1
#endif
#endif

#ifdef MXI_SIMD

// A call would copy the matrices through memory, which costs as much as the arithmetic.
#define MXI_INLINE static inline __attribute__((always_inline))

typedef float MxiLanes __attribute__((vector_size(16)));
typedef int32_t MxiLaneBits __attribute__((vector_size(16)));

#define MXI_LANES(a, b, c, d) (MX_LITERAL(MxiLanes){a, b, c, d})
#define MXI_ADD(a, b) ((a) + (b))
#define MXI_SUBTRACT(a, b) ((a) - (b))
#define MXI_MULTIPLY(a, b) ((a) * (b))
#define MXI_DIVIDE(a, b) ((a) / (b))

// (a[i], a[j], b[k], b[l])
#define MXI_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)

// (a[i], a[j], a[k], a[l]). SSE2 does this to integers in one instruction, and to floats in two.
#define MXI_SWIZZLE(a, i, j, k, l) ((MxiLanes)__builtin_shufflevector((MxiLaneBits)(a), (MxiLaneBits)(a), i, j, k, l))

#else

#define MXI_INLINE static inline

typedef struct MxiLanes {
    float at[4];
} MxiLanes;

#define MXI_LANES(a, b, c, d) (MX_LITERAL(MxiLanes){{a, b, c, d}})
#define MXI_ADD(a, b) mxi_lanes_apply(a, '+', b)
#define MXI_SUBTRACT(a, b) mxi_lanes_apply(a, '-', b)
#define MXI_MULTIPLY(a, b) mxi_lanes_apply(a, '*', b)
#define MXI_DIVIDE(a, b) mxi_lanes_apply(a, '/', b)
#define MXI_SHUFFLE(a, b, i, j, k, l) MXI_LANES((a).at[i], (a).at[j], (b).at[k], (b).at[l])
#define MXI_SWIZZLE(a, i, j, k, l) MXI_SHUFFLE(a, a, i, j, k, l)

static inline MxiLanes mxi_lanes_apply(MxiLanes a, char operation, MxiLanes b) {
    for (int i = 0; i < 4; i++) {
        switch (operation) {
        case '+': a.at[i] += b.at[i]; break;
        case '-': a.at[i] -= b.at[i]; break;
        case '*': a.at[i] *= b.at[i]; break;
        default: a.at[i] /= b.at[i]; break;
        }
    }
    return a;
}

#endif

#define MXI_SPLAT(a, i) MXI_SWIZZLE(a, i, i, i, i)

// Four floats, from `offset` floats into a value or an array that is made of floats.
MXI_INLINE MxiLanes mxi_lanes_load(const void *floats, int offset) {
    MxiLanes lanes;
    memcpy(&lanes, (const char *)floats + (size_t)offset * sizeof(float), sizeof lanes);
    return lanes;
}

// A row vector times the matrix with these rows.
MXI_INLINE MxiLanes mxi_lanes_transform(MxiLanes v, const MxiLanes rows[4]) {
    MxiLanes sum = MXI_MULTIPLY(MXI_SPLAT(v, 0), rows[0]);
    sum = MXI_ADD(sum, MXI_MULTIPLY(MXI_SPLAT(v, 1), rows[1]));
    sum = MXI_ADD(sum, MXI_MULTIPLY(MXI_SPLAT(v, 2), rows[2]));
    return MXI_ADD(sum, MXI_MULTIPLY(MXI_SPLAT(v, 3), rows[3]));
}

// The next three multiply 2x2 matrices, each held row by row in one value. This one is a * b.
MXI_INLINE MxiLanes mxi_block_product(MxiLanes a, MxiLanes b) {
    return MXI_ADD(MXI_MULTIPLY(a, MXI_SWIZZLE(b, 0, 3, 0, 3)),
                   MXI_MULTIPLY(MXI_SWIZZLE(a, 1, 0, 3, 2), MXI_SWIZZLE(b, 2, 1, 2, 1)));
}

// adjugate(a) * b
MXI_INLINE MxiLanes mxi_block_left_adjugate(MxiLanes a, MxiLanes b) {
    return MXI_SUBTRACT(MXI_MULTIPLY(MXI_SWIZZLE(a, 3, 3, 0, 0), b),
                        MXI_MULTIPLY(MXI_SWIZZLE(a, 1, 1, 2, 2), MXI_SWIZZLE(b, 2, 3, 0, 1)));
}

// a * adjugate(b)
MXI_INLINE MxiLanes mxi_block_right_adjugate(MxiLanes a, MxiLanes b) {
    return MXI_SUBTRACT(MXI_MULTIPLY(a, MXI_SWIZZLE(b, 3, 0, 3, 0)),
                        MXI_MULTIPLY(MXI_SWIZZLE(a, 1, 0, 3, 2), MXI_SWIZZLE(b, 2, 1, 2, 1)));
}

// Inverts the matrix with these rows, taken as the 2x2 blocks [a b; c d]. Adjugates stand in for the blocks' inverses,
// so the blocks themselves may be singular.
MXI_INLINE void mxi_lanes_invert(MxiLanes rows[4]) {
    MxiLanes a = MXI_SHUFFLE(rows[0], rows[1], 0, 1, 0, 1), b = MXI_SHUFFLE(rows[0], rows[1], 2, 3, 2, 3);
    MxiLanes c = MXI_SHUFFLE(rows[2], rows[3], 0, 1, 0, 1), d = MXI_SHUFFLE(rows[2], rows[3], 2, 3, 2, 3);
    MxiLanes dets = MXI_SUBTRACT(
        MXI_MULTIPLY(MXI_SHUFFLE(rows[0], rows[2], 0, 2, 0, 2), MXI_SHUFFLE(rows[1], rows[3], 1, 3, 1, 3)),
        MXI_MULTIPLY(MXI_SHUFFLE(rows[0], rows[2], 1, 3, 1, 3), MXI_SHUFFLE(rows[1], rows[3], 0, 2, 0, 2)));
    MxiLanes det_a = MXI_SPLAT(dets, 0), det_b = MXI_SPLAT(dets, 1), det_c = MXI_SPLAT(dets, 2),
             det_d = MXI_SPLAT(dets, 3);
    MxiLanes ab = mxi_block_left_adjugate(a, b), dc = mxi_block_left_adjugate(d, c);

    // The determinant is |a||d| + |b||c| - trace(ab * dc).
    MxiLanes trace = MXI_MULTIPLY(ab, MXI_SWIZZLE(dc, 0, 2, 1, 3));
    trace = MXI_ADD(trace, MXI_SWIZZLE(trace, 3, 2, 1, 0));
    MxiLanes halves = MXI_SUBTRACT(MXI_MULTIPLY(dets, MXI_SWIZZLE(dets, 3, 2, 1, 0)), trace);
    MxiLanes determinant = MXI_ADD(halves, MXI_SWIZZLE(halves, 1, 0, 3, 2));
    MxiLanes scale = MXI_DIVIDE(MXI_LANES(1, -1, 1, -1), determinant), opposite = MXI_SWIZZLE(scale, 1, 0, 3, 2);

    // The inverse's blocks are the adjugates of these: the last shuffles give their order, the scales their signs.
    MxiLanes x = MXI_SUBTRACT(MXI_MULTIPLY(det_d, a), mxi_block_product(b, dc));
    MxiLanes y = MXI_SUBTRACT(MXI_MULTIPLY(det_b, c), mxi_block_right_adjugate(d, ab));
    MxiLanes z = MXI_SUBTRACT(MXI_MULTIPLY(det_c, b), mxi_block_right_adjugate(a, dc));
    MxiLanes w = MXI_SUBTRACT(MXI_MULTIPLY(det_a, d), mxi_block_product(c, ab));
    rows[0] = MXI_MULTIPLY(MXI_SHUFFLE(x, y, 3, 1, 3, 1), scale);
    rows[1] = MXI_MULTIPLY(MXI_SHUFFLE(x, y, 2, 0, 2, 0), opposite);
    rows[2] = MXI_MULTIPLY(MXI_SHUFFLE(z, w, 3, 1, 3, 1), scale);
    rows[3] = MXI_MULTIPLY(MXI_SHUFFLE(z, w, 2, 0, 2, 0), opposite);
}

MX_END_DECLS

#endif
