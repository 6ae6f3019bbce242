// Culling many boxes: eight at a time with AVX where the CPU has it, then four at a time, then singly.
#include <manx/math/intersection.h>

#include "math/avx.h"

#ifdef MXI_SIMD

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define UNROLLED _Pragma("GCC unroll 6")

// Writes whether each of four boxes is visible, given a bit for each that is not, and returns the number that are.
static inline int write_four(unsigned outside, bool *visible) {
#define FOUR(bits) \
    { !((bits)&1), !((bits)&2), !((bits)&4), !((bits)&8) }
    static const bool flags[16][4] = {FOUR(0), FOUR(1), FOUR(2),  FOUR(3),  FOUR(4),  FOUR(5),  FOUR(6),  FOUR(7),
                                      FOUR(8), FOUR(9), FOUR(10), FOUR(11), FOUR(12), FOUR(13), FOUR(14), FOUR(15)};
    static const uint8_t counts[16] = {4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0};
    memcpy(visible, flags[outside], sizeof flags[outside]);
    return counts[outside];
}

static inline unsigned four_signs(MxiLaneBits lanes) {
#ifdef __x86_64__
    return (unsigned)_mm_movemask_ps((MxiLanes)lanes);
#elif defined(__wasm_simd128__)
    return (unsigned)wasm_i32x4_bitmask((v128_t)lanes);
#elif defined(__aarch64__)
    return vaddvq_u32((uint32x4_t)(lanes & (MxiLaneBits){1, 2, 4, 8}));
#else
    return (unsigned)((lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8));
#endif
}

// Defines a function that culls as many whole groups of boxes as `count` holds, a box in each lane, and returns the
// number visible. `load` gives four floats of a box, from an offset; in a wide value, those of the fifth box follow.
// `shuffle` is MXI_SHUFFLE on each set of four lanes. `signs` gathers a comparison into a bit for each lane.
#define DEFINE_CULL(name, Lanes, LaneBits, load, shuffle, signs)                                                     \
    static int name(const MxPlane planes[6], const MxBoundingBox *boxes, int count, bool *visible) {                 \
        enum {                                                                                                       \
            WIDTH = sizeof(Lanes) / sizeof(float)                                                                    \
        };                                                                                                           \
        Lanes bounds[6], terms[6][4]; /* min x, y, z and max x, y, z; each plane's normal and -d */                  \
        const Lanes *rear[6][3];      /* for each plane, the corner of a box that is furthest behind it */           \
        for (int p = 0; p < 6; p++) {                                                                                \
            float values[4] = {planes[p].normal.x, planes[p].normal.y, planes[p].normal.z, -planes[p].d};            \
            for (int k = 0; k < 4; k++) terms[p][k] = values[k] - (Lanes){0};                                        \
            for (int k = 0; k < 3; k++) rear[p][k] = &bounds[values[k] >= 0 ? k : k + 3];                            \
        }                                                                                                            \
        int total = 0;                                                                                               \
        for (int i = 0; count - i >= WIDTH; i += WIDTH) {                                                            \
            const MxBoundingBox *box = boxes + i;                                                                    \
            Lanes a = load(box, 0), b = load(box + 1, 0), c = load(box + 2, 0), d = load(box + 3, 0);                \
            Lanes ab[3] = {shuffle(a, b, 0, 1, 0, 1), shuffle(a, b, 2, 3, 2, 3),                                     \
                           shuffle(load(box, 2), load(box + 1, 2), 2, 3, 2, 3)};                                     \
            Lanes cd[3] = {shuffle(c, d, 0, 1, 0, 1), shuffle(c, d, 2, 3, 2, 3),                                     \
                           shuffle(load(box + 2, 2), load(box + 3, 2), 2, 3, 2, 3)};                                 \
            UNROLLED for (int k = 0; k < 3; k++) {                                                                   \
                bounds[2 * k] = shuffle(ab[k], cd[k], 0, 2, 0, 2);                                                   \
                bounds[2 * k + 1] = shuffle(ab[k], cd[k], 1, 3, 1, 3);                                               \
            }                                                                                                        \
            LaneBits beyond = {0};                                                                                   \
            UNROLLED for (int p = 0; p < 6; p++) {                                                                   \
                beyond |=                                                                                            \
                    *rear[p][0] * terms[p][0] + *rear[p][1] * terms[p][1] + *rear[p][2] * terms[p][2] > terms[p][3]; \
            }                                                                                                        \
            unsigned outside = signs(beyond);                                                                        \
            UNROLLED for (int k = 0; k < WIDTH; k += 4) total += write_four(outside >> k & 15, visible + i + k);     \
        }                                                                                                            \
        return total;                                                                                                \
    }

DEFINE_CULL(cull_in_fours, MxiLanes, MxiLaneBits, mxi_lanes_load, MXI_SHUFFLE, four_signs)

#endif

#ifdef MXI_AVX_PATH

typedef float WideLanes __attribute__((vector_size(32)));
typedef int32_t WideLaneBits __attribute__((vector_size(32)));

#define WIDE_LOAD(box, offset) _mm256_set_m128(mxi_lanes_load((box) + 4, offset), mxi_lanes_load(box, offset))
#define WIDE_SHUFFLE(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, i, j, (k) + 8, (l) + 8, (i) + 4, (j) + 4, (k) + 12, (l) + 12)
#define WIDE_SIGNS(lanes) ((unsigned)_mm256_movemask_ps((WideLanes)(lanes)))

MXI_AVX_FUNCTION
DEFINE_CULL(cull_in_eights, WideLanes, WideLaneBits, WIDE_LOAD, WIDE_SHUFFLE, WIDE_SIGNS)

#endif

int mx_bounding_frustum_cull_boxes(MxBoundingFrustum frustum, const MxBoundingBox *boxes, int count, bool *visible) {
    int done = 0, total = 0;
#ifdef MXI_AVX_PATH
    if (count >= 8 && mxi_has_avx()) {
        total = cull_in_eights(frustum.planes, boxes, count, visible);
        done = count - count % 8;
    }
#endif
#ifdef MXI_SIMD
    if (count - done >= 4) {
        total += cull_in_fours(frustum.planes, boxes + done, count - done, visible + done);
        done = count - count % 4;
    }
#endif
    for (int i = done; i < count; i++) {
        visible[i] = true;
        for (int p = 0; p < 6 && visible[i]; p++) {
            visible[i] = mx_plane_intersects_box(frustum.planes[p], boxes[i]) != MX_PLANE_INTERSECTION_TYPE_FRONT;
        }
        total += visible[i];
    }
    return total;
}
