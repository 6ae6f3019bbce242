// Eight lanes, for x86 CPUs that turn out at run time to have AVX. They give the same bits as four.
#ifndef MANX_SRC_MATH_AVX_H
#define MANX_SRC_MATH_AVX_H

#include <manx/math/lanes.h>

#if defined(MXI_SIMD) && defined(__x86_64__) && defined(__GNUC__) // clang-cl has no __builtin_cpu_supports to link
#define MXI_AVX_PATH 1

#include <immintrin.h>

#define MXI_AVX_FUNCTION __attribute__((target("avx")))

static inline bool mxi_has_avx(void) {
    return __builtin_cpu_supports("avx");
}

#endif

#endif
