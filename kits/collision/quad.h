// Four floats worked on at once, by SSE2, NEON or WebAssembly SIMD. Arithmetic on them uses C's operators.
// On each, quad_min is `a < b ? a : b` and quad_max is `a > b ? a : b`, as in the scalar code, even for zeros and NaN.
// quad_at_most gives a bit for each lane in which `a <= b`.
#ifndef MANX_KITS_COLLISION_QUAD_H
#define MANX_KITS_COLLISION_QUAD_H

#if defined(__GNUC__) && !defined(MX_NO_SIMD) && \
    (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define HAS_QUADS 1

#include <string.h>

typedef float Quad __attribute__((vector_size(16)));

static inline Quad quad_splat(float value) {
    return (Quad){value, value, value, value};
}

static inline Quad quad_load(const float *from) {
    Quad quad;
    memcpy(&quad, from, sizeof quad);
    return quad;
}

#if defined(__wasm_simd128__)

#include <wasm_simd128.h>

#define quad_min(a, b) ((Quad)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define quad_max(a, b) ((Quad)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))
#define quad_at_most(a, b) ((int)wasm_i32x4_bitmask((v128_t)((a) <= (b))))

#elif defined(__aarch64__)

#include <arm_neon.h>

#define quad_min(a, b) vbslq_f32(vcltq_f32(a, b), a, b)
#define quad_max(a, b) vbslq_f32(vcgtq_f32(a, b), a, b)
#define quad_at_most(a, b) ((int)vaddvq_u32(vcleq_f32(a, b) & (uint32x4_t){1, 2, 4, 8}))

#else

#include <emmintrin.h>

#define quad_min(a, b) _mm_min_ps(a, b)
#define quad_max(a, b) _mm_max_ps(a, b)
#define quad_at_most(a, b) _mm_movemask_ps(_mm_cmple_ps(a, b))

#endif

#endif

#endif
