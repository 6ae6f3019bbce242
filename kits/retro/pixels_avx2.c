// The kernels for x86-64 CPUs that turn out at run time to have AVX2.
#include "pixels_vector.h"

#ifdef HAS_AVX2_KERNELS

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

// Stores the first `count` of 32 bytes.
AVX2 static inline void store_part(uint8_t *pixels, __m256i bytes, int count) {
    const __m256i lanes = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                           22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
    __m256i wanted = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)count), lanes);
    _mm256_storeu_si256((__m256i *)pixels, _mm256_blendv_epi8(_mm256_loadu_si256((__m256i *)pixels), bytes, wanted));
}

AVX2 static void stretch_column(uint8_t *pixels, int count, const ColumnRun *run, ShadedTexels *cache) {
    if (!is_stretched(run, count)) {
        mxi_retro_scalar_column(pixels, count, run, cache);
        return;
    }
    uint64_t row = shade_run(cache, run, count);
    uint32_t step = run->step;
    const uint8_t *shaded = cache->shaded;
    __m256i steps = _mm256_set1_epi32((int)step), four_steps = _mm256_slli_epi32(steps, 2);
    __m256i offsets = _mm256_mullo_epi32(steps, _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3));
    __m256i rows = _mm256_setr_m128i(_mm_set1_epi32((int)row), _mm_set1_epi32((int)(row + 16 * step)));
    for (;; pixels += 32, count -= 32, row += 32 * step, rows = _mm256_add_epi32(rows, _mm256_slli_epi32(steps, 5))) {
        __m256i a = _mm256_add_epi32(_mm256_and_si256(rows, _mm256_set1_epi32(TEXEL_ONE - 1)), offsets);
        __m256i b = _mm256_add_epi32(a, four_steps), c = _mm256_add_epi32(b, four_steps);
        __m256i d = _mm256_add_epi32(c, four_steps);
        __m256i picks = _mm256_packus_epi16(
            _mm256_packus_epi32(_mm256_srli_epi32(a, TEXEL_BITS), _mm256_srli_epi32(b, TEXEL_BITS)),
            _mm256_packus_epi32(_mm256_srli_epi32(c, TEXEL_BITS), _mm256_srli_epi32(d, TEXEL_BITS)));
        __m256i texels = _mm256_loadu2_m128i((const __m128i *)(shaded + ((row + 16 * step) >> TEXEL_BITS)),
                                             (const __m128i *)(shaded + (row >> TEXEL_BITS)));
        __m256i bytes = _mm256_shuffle_epi8(texels, picks);
        if (count <= 32) {
            store_part(pixels, bytes, count);
            return;
        }
        _mm256_storeu_si256((__m256i *)pixels, bytes);
    }
}

AVX2 static inline __m256i texel_coordinates(__m256 inverses, __m256 reach, __m256 eye, __m256i mask) {
    __m256 biased = _mm256_add_ps(_mm256_add_ps(_mm256_mul_ps(inverses, reach), eye), _mm256_set1_ps(ROUNDING_BIAS));
    return _mm256_and_si256(_mm256_castps_si256(biased), mask);
}

AVX2 static void fetch_span(uint8_t *column, int from, int to, const Plane *plane, float ray_x, float ray_y) {
    const MxRetroPicture *picture = plane->picture;
    if (!is_power_of_two(picture->width) || !is_power_of_two(picture->height)) {
        mxi_retro_scalar_span(column, from, to, plane, ray_x, ray_y);
        return;
    }
    const float *row_inverses = plane->row_inverses, *row_offsets = plane->row_offsets;
    __m256 reach_u = _mm256_set1_ps(plane->reach * ray_x), reach_v = _mm256_set1_ps(-plane->reach * ray_y);
    __m256 eye_u = _mm256_set1_ps(plane->eye_u), eye_v = _mm256_set1_ps(plane->eye_v);
    __m256 brightening = _mm256_set1_ps(plane->brightening);
    __m256i u_mask = _mm256_set1_epi32(picture->width - 1), v_mask = _mm256_set1_epi32(picture->height - 1);
    __m256i u_shift = _mm256_set1_epi32(__builtin_ctz((unsigned)picture->height));
    __m256i far_shade = _mm256_set1_epi32(plane->shade);
    _Alignas(32) uint32_t places[BATCH], tables[BATCH];
    for (; from < to; from += BATCH) {
        int count = mx_min_int(to - from, BATCH);
        for (int i = 0; i < count; i += 8) {
            __m256 inverses = _mm256_loadu_ps(row_inverses + from + i);
            __m256i u = texel_coordinates(inverses, reach_u, eye_u, u_mask);
            __m256i v = texel_coordinates(inverses, reach_v, eye_v, v_mask);
            __m256i shade = _mm256_sub_epi32(
                far_shade, _mm256_cvttps_epi32(_mm256_mul_ps(_mm256_loadu_ps(row_offsets + from + i), brightening)));
            shade =
                _mm256_min_epi32(_mm256_max_epi32(shade, _mm256_setzero_si256()), _mm256_set1_epi32(SHADE_COUNT - 1));
            _mm256_store_si256((__m256i *)(places + i), _mm256_or_si256(_mm256_sllv_epi32(u, u_shift), v));
            _mm256_store_si256((__m256i *)(tables + i), _mm256_slli_epi32(shade, 8));
        }
        fetch_texels(column + from, count, plane, places, tables);
    }
}

Kernels mxi_retro_best_kernels(void) {
    if (__builtin_cpu_supports("avx2")) return (Kernels){stretch_column, fetch_span};
    return (Kernels){mxi_retro_scalar_column, mxi_retro_scalar_span};
}

#endif
