// Cases for Color and the packed vectors.
#include "case.h"

typedef MxColor XnaColor;

#define write_Packed(c, packed) write_unsigned(c, (packed).packed_value)

#define UNPACK_OP(name, Result, call, Type, bits) \
    OP0(name, Result, call((Type){(uint##bits##_t)read_unsigned(c, UINT##bits##_MAX)}))

// The operations that every packed vector has.
#define PACKED_OPS(type_name, prefix, Type, bits)                                              \
    OP1(type_name ".PackFromVector4(Vector4)", Packed, mx_##prefix##_pack_from_vec4, Vector4); \
    UNPACK_OP(type_name ".ToVector4()", Vector4, mx_##prefix##_to_vec4, Type, bits)

#define NAMED(name) \
    { #name, MX_COLOR_##name }

static MxColor read_Color(Case *c) {
    READ4(Int, Int, Int, Int);
    return mx_color(a1, a2, a3, a4);
}

static void write_Color(Case *c, MxColor color) {
    int channels[] = {color.r, color.g, color.b, color.a};
    write_ints(c, channels, sizeof channels);
}

static const struct {
    const char *name;
    MxColor color;
} NAMED_COLORS[] = {
    NAMED(ALICE_BLUE),
    NAMED(ANTIQUE_WHITE),
    NAMED(AQUA),
    NAMED(AQUAMARINE),
    NAMED(AZURE),
    NAMED(BEIGE),
    NAMED(BISQUE),
    NAMED(BLACK),
    NAMED(BLANCHED_ALMOND),
    NAMED(BLUE),
    NAMED(BLUE_VIOLET),
    NAMED(BROWN),
    NAMED(BURLY_WOOD),
    NAMED(CADET_BLUE),
    NAMED(CHARTREUSE),
    NAMED(CHOCOLATE),
    NAMED(CORAL),
    NAMED(CORNFLOWER_BLUE),
    NAMED(CORNSILK),
    NAMED(CRIMSON),
    NAMED(CYAN),
    NAMED(DARK_BLUE),
    NAMED(DARK_CYAN),
    NAMED(DARK_GOLDENROD),
    NAMED(DARK_GRAY),
    NAMED(DARK_GREEN),
    NAMED(DARK_KHAKI),
    NAMED(DARK_MAGENTA),
    NAMED(DARK_OLIVE_GREEN),
    NAMED(DARK_ORANGE),
    NAMED(DARK_ORCHID),
    NAMED(DARK_RED),
    NAMED(DARK_SALMON),
    NAMED(DARK_SEA_GREEN),
    NAMED(DARK_SLATE_BLUE),
    NAMED(DARK_SLATE_GRAY),
    NAMED(DARK_TURQUOISE),
    NAMED(DARK_VIOLET),
    NAMED(DEEP_PINK),
    NAMED(DEEP_SKY_BLUE),
    NAMED(DIM_GRAY),
    NAMED(DODGER_BLUE),
    NAMED(FIREBRICK),
    NAMED(FLORAL_WHITE),
    NAMED(FOREST_GREEN),
    NAMED(FUCHSIA),
    NAMED(GAINSBORO),
    NAMED(GHOST_WHITE),
    NAMED(GOLD),
    NAMED(GOLDENROD),
    NAMED(GRAY),
    NAMED(GREEN),
    NAMED(GREEN_YELLOW),
    NAMED(HONEYDEW),
    NAMED(HOT_PINK),
    NAMED(INDIAN_RED),
    NAMED(INDIGO),
    NAMED(IVORY),
    NAMED(KHAKI),
    NAMED(LAVENDER),
    NAMED(LAVENDER_BLUSH),
    NAMED(LAWN_GREEN),
    NAMED(LEMON_CHIFFON),
    NAMED(LIGHT_BLUE),
    NAMED(LIGHT_CORAL),
    NAMED(LIGHT_CYAN),
    NAMED(LIGHT_GOLDENROD_YELLOW),
    NAMED(LIGHT_GRAY),
    NAMED(LIGHT_GREEN),
    NAMED(LIGHT_PINK),
    NAMED(LIGHT_SALMON),
    NAMED(LIGHT_SEA_GREEN),
    NAMED(LIGHT_SKY_BLUE),
    NAMED(LIGHT_SLATE_GRAY),
    NAMED(LIGHT_STEEL_BLUE),
    NAMED(LIGHT_YELLOW),
    NAMED(LIME),
    NAMED(LIME_GREEN),
    NAMED(LINEN),
    NAMED(MAGENTA),
    NAMED(MAROON),
    NAMED(MEDIUM_AQUAMARINE),
    NAMED(MEDIUM_BLUE),
    NAMED(MEDIUM_ORCHID),
    NAMED(MEDIUM_PURPLE),
    NAMED(MEDIUM_SEA_GREEN),
    NAMED(MEDIUM_SLATE_BLUE),
    NAMED(MEDIUM_SPRING_GREEN),
    NAMED(MEDIUM_TURQUOISE),
    NAMED(MEDIUM_VIOLET_RED),
    NAMED(MIDNIGHT_BLUE),
    NAMED(MINT_CREAM),
    NAMED(MISTY_ROSE),
    NAMED(MOCCASIN),
    NAMED(NAVAJO_WHITE),
    NAMED(NAVY),
    NAMED(OLD_LACE),
    NAMED(OLIVE),
    NAMED(OLIVE_DRAB),
    NAMED(ORANGE),
    NAMED(ORANGE_RED),
    NAMED(ORCHID),
    NAMED(PALE_GOLDENROD),
    NAMED(PALE_GREEN),
    NAMED(PALE_TURQUOISE),
    NAMED(PALE_VIOLET_RED),
    NAMED(PAPAYA_WHIP),
    NAMED(PEACH_PUFF),
    NAMED(PERU),
    NAMED(PINK),
    NAMED(PLUM),
    NAMED(POWDER_BLUE),
    NAMED(PURPLE),
    NAMED(RED),
    NAMED(ROSY_BROWN),
    NAMED(ROYAL_BLUE),
    NAMED(SADDLE_BROWN),
    NAMED(SALMON),
    NAMED(SANDY_BROWN),
    NAMED(SEA_GREEN),
    NAMED(SEA_SHELL),
    NAMED(SIENNA),
    NAMED(SILVER),
    NAMED(SKY_BLUE),
    NAMED(SLATE_BLUE),
    NAMED(SLATE_GRAY),
    NAMED(SNOW),
    NAMED(SPRING_GREEN),
    NAMED(STEEL_BLUE),
    NAMED(TAN),
    NAMED(TEAL),
    NAMED(THISTLE),
    NAMED(TOMATO),
    NAMED(TRANSPARENT),
    NAMED(TURQUOISE),
    NAMED(VIOLET),
    NAMED(WHEAT),
    NAMED(WHITE),
    NAMED(WHITE_SMOKE),
    NAMED(YELLOW),
    NAMED(YELLOW_GREEN),
};

static bool run_named_color(Case *c) {
    for (int i = 0; i < MX_COUNT_OF(NAMED_COLORS); i++) {
        char operation[64] = "Color.";
        size_t length = strlen(operation);
        for (const char *letter = NAMED_COLORS[i].name; *letter; letter++) {
            if (*letter != '_') operation[length++] = *letter;
        }
        memcpy(operation + length, "()", sizeof "()");
        if (mx_text_equals_ignore_case(c->operation, operation)) {
            write_Color(c, NAMED_COLORS[i].color);
            return true;
        }
    }
    return false;
}

static bool run_color_method(Case *c) {
    OP1("Color.ctor(float,float,float)", Color, mx_color_from_vec3, Vector3);
    OP4("Color.ctor(float,float,float,float)", Color, mx_color_from_floats, Float, Float, Float, Float);
    OP1("Color.ctor(Vector3)", Color, mx_color_from_vec3, Vector3);
    OP1("Color.ctor(Vector4)", Color, mx_color_from_vec4, Vector4);
    OP3("Color.ctor(int,int,int)", Color, mx_color_from_rgb, Int, Int, Int);
    OP1("Color.ToVector3()", Vector3, mx_color_to_vec3, Color);
    OP4("Color.ctor(int,int,int,int)", Color, mx_color, Int, Int, Int, Int);
    OP1("Color.ToVector4()", Vector4, mx_color_to_vec4, Color);
    OP1("Color.PackedValue()", unsigned, mx_color_packed_value, Color);
    OP3("Color.Lerp(Color,Color,float)", Color, mx_color_lerp, Color, Color, Float);
    OP2("Color.Multiply(Color,float)", Color, mx_color_multiply, Color, Float);
    OP1("Color.FromNonPremultiplied(Vector4)", Color, mx_color_from_non_premultiplied_vec4, Vector4);
    OP4("Color.FromNonPremultiplied(int,int,int,int)", Color, mx_color_from_non_premultiplied, Int, Int, Int, Int);
    return false;
}

static bool run_packed_vector(Case *c) {
    PACKED_OPS("Alpha8", alpha8, MxAlpha8, 8);
    OP1("Alpha8.ctor(float)", Packed, mx_alpha8, Float);
    UNPACK_OP("Alpha8.ToAlpha()", Float, mx_alpha8_to_alpha, MxAlpha8, 8);
    PACKED_OPS("Bgr565", bgr565, MxBgr565, 16);
    OP3("Bgr565.ctor(float,float,float)", Packed, mx_bgr565, Float, Float, Float);
    UNPACK_OP("Bgr565.ToVector3()", Vector3, mx_bgr565_to_vec3, MxBgr565, 16);
    PACKED_OPS("Bgra4444", bgra4444, MxBgra4444, 16);
    OP4("Bgra4444.ctor(float,float,float,float)", Packed, mx_bgra4444, Float, Float, Float, Float);
    PACKED_OPS("Bgra5551", bgra5551, MxBgra5551, 16);
    OP4("Bgra5551.ctor(float,float,float,float)", Packed, mx_bgra5551, Float, Float, Float, Float);
    PACKED_OPS("Rg32", rg32, MxRg32, 32);
    OP2("Rg32.ctor(float,float)", Packed, mx_rg32, Float, Float);
    UNPACK_OP("Rg32.ToVector2()", Vector2, mx_rg32_to_vec2, MxRg32, 32);
    PACKED_OPS("Rgba1010102", rgba1010102, MxRgba1010102, 32);
    OP4("Rgba1010102.ctor(float,float,float,float)", Packed, mx_rgba1010102, Float, Float, Float, Float);
    PACKED_OPS("Rgba64", rgba64, MxRgba64, 64);
    OP4("Rgba64.ctor(float,float,float,float)", Packed, mx_rgba64, Float, Float, Float, Float);
    PACKED_OPS("Byte4", byte4, MxByte4, 32);
    OP4("Byte4.ctor(float,float,float,float)", Packed, mx_byte4, Float, Float, Float, Float);
    PACKED_OPS("Short2", short2, MxShort2, 32);
    OP2("Short2.ctor(float,float)", Packed, mx_short2, Float, Float);
    UNPACK_OP("Short2.ToVector2()", Vector2, mx_short2_to_vec2, MxShort2, 32);
    PACKED_OPS("Short4", short4, MxShort4, 64);
    OP4("Short4.ctor(float,float,float,float)", Packed, mx_short4, Float, Float, Float, Float);
    PACKED_OPS("NormalizedByte2", normalized_byte2, MxNormalizedByte2, 16);
    OP2("NormalizedByte2.ctor(float,float)", Packed, mx_normalized_byte2, Float, Float);
    UNPACK_OP("NormalizedByte2.ToVector2()", Vector2, mx_normalized_byte2_to_vec2, MxNormalizedByte2, 16);
    PACKED_OPS("NormalizedByte4", normalized_byte4, MxNormalizedByte4, 32);
    OP4("NormalizedByte4.ctor(float,float,float,float)", Packed, mx_normalized_byte4, Float, Float, Float, Float);
    PACKED_OPS("NormalizedShort2", normalized_short2, MxNormalizedShort2, 32);
    OP2("NormalizedShort2.ctor(float,float)", Packed, mx_normalized_short2, Float, Float);
    UNPACK_OP("NormalizedShort2.ToVector2()", Vector2, mx_normalized_short2_to_vec2, MxNormalizedShort2, 32);
    PACKED_OPS("NormalizedShort4", normalized_short4, MxNormalizedShort4, 64);
    OP4("NormalizedShort4.ctor(float,float,float,float)", Packed, mx_normalized_short4, Float, Float, Float, Float);
    PACKED_OPS("HalfSingle", half_single, MxHalfSingle, 16);
    OP1("HalfSingle.ctor(float)", Packed, mx_half_single, Float);
    UNPACK_OP("HalfSingle.ToSingle()", Float, mx_half_single_to_single, MxHalfSingle, 16);
    PACKED_OPS("HalfVector2", half_vec2, MxHalfVec2, 32);
    OP2("HalfVector2.ctor(float,float)", Packed, mx_half_vec2, Float, Float);
    UNPACK_OP("HalfVector2.ToVector2()", Vector2, mx_half_vec2_to_vec2, MxHalfVec2, 32);
    PACKED_OPS("HalfVector4", half_vec4, MxHalfVec4, 64);
    OP4("HalfVector4.ctor(float,float,float,float)", Packed, mx_half_vec4, Float, Float, Float, Float);
    return false;
}

bool run_color(Case *c) {
    return run_color_method(c) || run_packed_vector(c) || run_named_color(c);
}
