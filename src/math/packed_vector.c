#include <manx/math/packed_vector.h>

#define HALF_SIGN 0x8000u
#define HALF_INFINITY 0x7C00u
#define HALF_NAN 0x7E00u
#define HALF_FRACTION_BITS 10
#define HALF_MIN_EXPONENT (-14)
#define HALF_OVERFLOW 65520.0f // halfway from the largest half to the next power of two

uint16_t mx_float_to_half(float value) {
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    float size = fabsf(value);
    if (!(size < HALF_OVERFLOW)) return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    int exponent = size > 0 ? mx_max_int(ilogbf(size), HALF_MIN_EXPONENT) : HALF_MIN_EXPONENT;
    // The significand's leading 1, and any carry from rounding, add to the exponent's field.
    unsigned significand = (unsigned)rintf(ldexpf(size, HALF_FRACTION_BITS - exponent));
    return (uint16_t)(sign | (((unsigned)(exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) + significand));
}

float mx_half_to_float(uint16_t half) {
    const int leading_one = 1 << HALF_FRACTION_BITS;
    int field = (int)(half & HALF_INFINITY) >> HALF_FRACTION_BITS, fraction = half % leading_one;
    float size;
    if ((half & HALF_INFINITY) == HALF_INFINITY) {
        size = fraction ? NAN : INFINITY;
    } else {
        int exponent = HALF_MIN_EXPONENT + mx_max_int(field - 1, 0);
        size = ldexpf((float)(field ? leading_one + fraction : fraction), exponent - HALF_FRACTION_BITS);
    }
    return half & HALF_SIGN ? -size : size;
}

typedef enum Encoding {
    UNSIGNED,
    SIGNED,
    UNORM,
    SNORM,
    HALF,
} Encoding;

// Where x, y, z and w are kept. A component of no bits is absent.
typedef struct Layout {
    Encoding encoding;
    int bits[4], shift[4];
} Layout;

static int largest_code(Encoding encoding, int bits) {
    return (1 << (encoding == SIGNED || encoding == SNORM ? bits - 1 : bits)) - 1;
}

static int encode(Encoding encoding, int bits, float value) {
    if (encoding == HALF) return mx_float_to_half(value);
    if (isnan(value)) return 0;
    float max = (float)largest_code(encoding, bits);
    float min = encoding == SIGNED ? -max - 1 : encoding == SNORM ? -max : 0;
    return (int)rintf(mx_clamp(encoding == UNORM || encoding == SNORM ? value * max : value, min, max));
}

static float decode(Encoding encoding, int bits, int code) {
    if (encoding == HALF) return mx_half_to_float((uint16_t)code);
    int max = largest_code(encoding, bits);
    float value = (float)(code > max ? code - (1 << bits) : code);
    return encoding == UNORM || encoding == SNORM ? mx_max(value / (float)max, -1) : value;
}

static uint64_t pack(const Layout *layout, MxVec4 v) {
    float values[4] = {v.x, v.y, v.z, v.w};
    uint64_t packed = 0;
    for (int i = 0; i < 4; i++) {
        int bits = layout->bits[i];
        if (bits)
            packed |= ((uint64_t)encode(layout->encoding, bits, values[i]) & ((1u << bits) - 1)) << layout->shift[i];
    }
    return packed;
}

static MxVec4 unpack(const Layout *layout, uint64_t packed) {
    float values[4] = {0, 0, 0, 1};
    for (int i = 0; i < 4; i++) {
        int bits = layout->bits[i];
        if (bits) values[i] = decode(layout->encoding, bits, (int)(packed >> layout->shift[i] & ((1u << bits) - 1)));
    }
    return mx_vec4(values[0], values[1], values[2], values[3]);
}

// Defines a type's _pack_from_vec4 and _to_vec4 from its layout.
#define PACKED_VECTOR(name, Type, Bits, ...)                \
    static const Layout name##_layout = {__VA_ARGS__};      \
    Type mx_##name##_pack_from_vec4(MxVec4 v) {             \
        return (Type){(Bits)pack(&name##_layout, v)};       \
    }                                                       \
    MxVec4 mx_##name##_to_vec4(Type packed) {               \
        return unpack(&name##_layout, packed.packed_value); \
    }

PACKED_VECTOR(alpha8, MxAlpha8, uint8_t, UNORM, {0, 0, 0, 8}, {0, 0, 0, 0})
PACKED_VECTOR(bgr565, MxBgr565, uint16_t, UNORM, {5, 6, 5}, {11, 5, 0})
PACKED_VECTOR(bgra4444, MxBgra4444, uint16_t, UNORM, {4, 4, 4, 4}, {8, 4, 0, 12})
PACKED_VECTOR(bgra5551, MxBgra5551, uint16_t, UNORM, {5, 5, 5, 1}, {10, 5, 0, 15})
PACKED_VECTOR(rg32, MxRg32, uint32_t, UNORM, {16, 16}, {0, 16})
PACKED_VECTOR(rgba1010102, MxRgba1010102, uint32_t, UNORM, {10, 10, 10, 2}, {0, 10, 20, 30})
PACKED_VECTOR(rgba64, MxRgba64, uint64_t, UNORM, {16, 16, 16, 16}, {0, 16, 32, 48})
PACKED_VECTOR(byte4, MxByte4, uint32_t, UNSIGNED, {8, 8, 8, 8}, {0, 8, 16, 24})
PACKED_VECTOR(short2, MxShort2, uint32_t, SIGNED, {16, 16}, {0, 16})
PACKED_VECTOR(short4, MxShort4, uint64_t, SIGNED, {16, 16, 16, 16}, {0, 16, 32, 48})
PACKED_VECTOR(normalized_byte2, MxNormalizedByte2, uint16_t, SNORM, {8, 8}, {0, 8})
PACKED_VECTOR(normalized_byte4, MxNormalizedByte4, uint32_t, SNORM, {8, 8, 8, 8}, {0, 8, 16, 24})
PACKED_VECTOR(normalized_short2, MxNormalizedShort2, uint32_t, SNORM, {16, 16}, {0, 16})
PACKED_VECTOR(normalized_short4, MxNormalizedShort4, uint64_t, SNORM, {16, 16, 16, 16}, {0, 16, 32, 48})
PACKED_VECTOR(half_single, MxHalfSingle, uint16_t, HALF, {16}, {0})
PACKED_VECTOR(half_vec2, MxHalfVec2, uint32_t, HALF, {16, 16}, {0, 16})
PACKED_VECTOR(half_vec4, MxHalfVec4, uint64_t, HALF, {16, 16, 16, 16}, {0, 16, 32, 48})
