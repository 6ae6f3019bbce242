// XNA's packed vectors: the small number formats of vertices and textures.
//
// Each type has a constructor, a _pack_from_vec4 and a _to_vec4. Packing holds a number within the type's range and
// rounds to the nearest step, ties to even; NaN gives 0. Unpacking fills missing components from (0, 0, 0, 1).
// The first component is in the lowest bits, unless the type says otherwise.
#ifndef MANX_MATH_PACKED_VECTOR_H
#define MANX_MATH_PACKED_VECTOR_H

#include <manx/math/vec4.h>

MX_BEGIN_DECLS

// To and from the bits of an IEEE 16-bit float. Numbers too large for it become infinite; NaN stays NaN.
MX_API uint16_t mx_float_to_half(float value);
MX_API float mx_half_to_float(uint16_t half);

// Alpha, 0..1, in 8 bits.
typedef struct MxAlpha8 {
    uint8_t packed_value;
} MxAlpha8;
MX_API MxAlpha8 mx_alpha8_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_alpha8_to_vec4(MxAlpha8 packed);
static inline MxAlpha8 mx_alpha8(float alpha) {
    return mx_alpha8_pack_from_vec4(mx_vec4(0, 0, 0, alpha));
}
static inline float mx_alpha8_to_alpha(MxAlpha8 packed) {
    return mx_alpha8_to_vec4(packed).w;
}

// Red, green and blue, 0..1, in 5, 6 and 5 bits; blue is lowest.
typedef struct MxBgr565 {
    uint16_t packed_value;
} MxBgr565;
MX_API MxBgr565 mx_bgr565_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_bgr565_to_vec4(MxBgr565 packed);
static inline MxBgr565 mx_bgr565(float r, float g, float b) {
    return mx_bgr565_pack_from_vec4(mx_vec4(r, g, b, 0));
}
static inline MxVec3 mx_bgr565_to_vec3(MxBgr565 packed) {
    return mx_vec4_xyz(mx_bgr565_to_vec4(packed));
}

// A colour, 0..1, in 4 bits a channel; blue is lowest.
typedef struct MxBgra4444 {
    uint16_t packed_value;
} MxBgra4444;
MX_API MxBgra4444 mx_bgra4444_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_bgra4444_to_vec4(MxBgra4444 packed);
static inline MxBgra4444 mx_bgra4444(float r, float g, float b, float a) {
    return mx_bgra4444_pack_from_vec4(mx_vec4(r, g, b, a));
}

// A colour, 0..1, in 5 bits a channel and 1 of alpha; blue is lowest.
typedef struct MxBgra5551 {
    uint16_t packed_value;
} MxBgra5551;
MX_API MxBgra5551 mx_bgra5551_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_bgra5551_to_vec4(MxBgra5551 packed);
static inline MxBgra5551 mx_bgra5551(float r, float g, float b, float a) {
    return mx_bgra5551_pack_from_vec4(mx_vec4(r, g, b, a));
}

// Two numbers, 0..1, in 16 bits each.
typedef struct MxRg32 {
    uint32_t packed_value;
} MxRg32;
MX_API MxRg32 mx_rg32_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_rg32_to_vec4(MxRg32 packed);
static inline MxRg32 mx_rg32(float r, float g) {
    return mx_rg32_pack_from_vec4(mx_vec4(r, g, 0, 0));
}
static inline MxVec2 mx_rg32_to_vec2(MxRg32 packed) {
    return mx_vec3_xy(mx_vec4_xyz(mx_rg32_to_vec4(packed)));
}

// A colour, 0..1, in 10 bits a channel and 2 of alpha.
typedef struct MxRgba1010102 {
    uint32_t packed_value;
} MxRgba1010102;
MX_API MxRgba1010102 mx_rgba1010102_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_rgba1010102_to_vec4(MxRgba1010102 packed);
static inline MxRgba1010102 mx_rgba1010102(float r, float g, float b, float a) {
    return mx_rgba1010102_pack_from_vec4(mx_vec4(r, g, b, a));
}

// A colour, 0..1, in 16 bits a channel.
typedef struct MxRgba64 {
    uint64_t packed_value;
} MxRgba64;
MX_API MxRgba64 mx_rgba64_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_rgba64_to_vec4(MxRgba64 packed);
static inline MxRgba64 mx_rgba64(float r, float g, float b, float a) {
    return mx_rgba64_pack_from_vec4(mx_vec4(r, g, b, a));
}

// Four whole numbers, 0..255.
typedef struct MxByte4 {
    uint32_t packed_value;
} MxByte4;
MX_API MxByte4 mx_byte4_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_byte4_to_vec4(MxByte4 packed);
static inline MxByte4 mx_byte4(float x, float y, float z, float w) {
    return mx_byte4_pack_from_vec4(mx_vec4(x, y, z, w));
}

// Two whole numbers, -32768..32767.
typedef struct MxShort2 {
    uint32_t packed_value;
} MxShort2;
MX_API MxShort2 mx_short2_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_short2_to_vec4(MxShort2 packed);
static inline MxShort2 mx_short2(float x, float y) {
    return mx_short2_pack_from_vec4(mx_vec4(x, y, 0, 0));
}
static inline MxVec2 mx_short2_to_vec2(MxShort2 packed) {
    return mx_vec3_xy(mx_vec4_xyz(mx_short2_to_vec4(packed)));
}

// Four whole numbers, -32768..32767.
typedef struct MxShort4 {
    uint64_t packed_value;
} MxShort4;
MX_API MxShort4 mx_short4_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_short4_to_vec4(MxShort4 packed);
static inline MxShort4 mx_short4(float x, float y, float z, float w) {
    return mx_short4_pack_from_vec4(mx_vec4(x, y, z, w));
}

// Two numbers, -1..1, in 8 bits each.
typedef struct MxNormalizedByte2 {
    uint16_t packed_value;
} MxNormalizedByte2;
MX_API MxNormalizedByte2 mx_normalized_byte2_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_normalized_byte2_to_vec4(MxNormalizedByte2 packed);
static inline MxNormalizedByte2 mx_normalized_byte2(float x, float y) {
    return mx_normalized_byte2_pack_from_vec4(mx_vec4(x, y, 0, 0));
}
static inline MxVec2 mx_normalized_byte2_to_vec2(MxNormalizedByte2 packed) {
    return mx_vec3_xy(mx_vec4_xyz(mx_normalized_byte2_to_vec4(packed)));
}

// Four numbers, -1..1, in 8 bits each.
typedef struct MxNormalizedByte4 {
    uint32_t packed_value;
} MxNormalizedByte4;
MX_API MxNormalizedByte4 mx_normalized_byte4_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_normalized_byte4_to_vec4(MxNormalizedByte4 packed);
static inline MxNormalizedByte4 mx_normalized_byte4(float x, float y, float z, float w) {
    return mx_normalized_byte4_pack_from_vec4(mx_vec4(x, y, z, w));
}

// Two numbers, -1..1, in 16 bits each.
typedef struct MxNormalizedShort2 {
    uint32_t packed_value;
} MxNormalizedShort2;
MX_API MxNormalizedShort2 mx_normalized_short2_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_normalized_short2_to_vec4(MxNormalizedShort2 packed);
static inline MxNormalizedShort2 mx_normalized_short2(float x, float y) {
    return mx_normalized_short2_pack_from_vec4(mx_vec4(x, y, 0, 0));
}
static inline MxVec2 mx_normalized_short2_to_vec2(MxNormalizedShort2 packed) {
    return mx_vec3_xy(mx_vec4_xyz(mx_normalized_short2_to_vec4(packed)));
}

// Four numbers, -1..1, in 16 bits each.
typedef struct MxNormalizedShort4 {
    uint64_t packed_value;
} MxNormalizedShort4;
MX_API MxNormalizedShort4 mx_normalized_short4_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_normalized_short4_to_vec4(MxNormalizedShort4 packed);
static inline MxNormalizedShort4 mx_normalized_short4(float x, float y, float z, float w) {
    return mx_normalized_short4_pack_from_vec4(mx_vec4(x, y, z, w));
}

// One 16-bit float.
typedef struct MxHalfSingle {
    uint16_t packed_value;
} MxHalfSingle;
MX_API MxHalfSingle mx_half_single_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_half_single_to_vec4(MxHalfSingle packed);
static inline MxHalfSingle mx_half_single(float x) {
    return mx_half_single_pack_from_vec4(mx_vec4(x, 0, 0, 0));
}
static inline float mx_half_single_to_single(MxHalfSingle packed) {
    return mx_half_single_to_vec4(packed).x;
}

// Two 16-bit floats.
typedef struct MxHalfVec2 {
    uint32_t packed_value;
} MxHalfVec2;
MX_API MxHalfVec2 mx_half_vec2_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_half_vec2_to_vec4(MxHalfVec2 packed);
static inline MxHalfVec2 mx_half_vec2(float x, float y) {
    return mx_half_vec2_pack_from_vec4(mx_vec4(x, y, 0, 0));
}
static inline MxVec2 mx_half_vec2_to_vec2(MxHalfVec2 packed) {
    return mx_vec3_xy(mx_vec4_xyz(mx_half_vec2_to_vec4(packed)));
}

// Four 16-bit floats.
typedef struct MxHalfVec4 {
    uint64_t packed_value;
} MxHalfVec4;
MX_API MxHalfVec4 mx_half_vec4_pack_from_vec4(MxVec4 v);
MX_API MxVec4 mx_half_vec4_to_vec4(MxHalfVec4 packed);
static inline MxHalfVec4 mx_half_vec4(float x, float y, float z, float w) {
    return mx_half_vec4_pack_from_vec4(mx_vec4(x, y, z, w));
}

MX_END_DECLS

#endif
