// XNA's Color and its named colours.
#ifndef MANX_MATH_COLOR_H
#define MANX_MATH_COLOR_H

#include <manx/math/vec4.h>

MX_BEGIN_DECLS

// Eight bits a channel, in this order in memory. Drawing expects red, green and blue premultiplied by alpha.
typedef struct MxColor {
    uint8_t r, g, b, a;
} MxColor;

// A colour from channels held within 0..255. It is not premultiplied for you.
static inline MxColor mx_color(int r, int g, int b, int a) {
    return MX_LITERAL(MxColor){(uint8_t)mx_clamp_int(r, 0, 255), (uint8_t)mx_clamp_int(g, 0, 255),
                               (uint8_t)mx_clamp_int(b, 0, 255), (uint8_t)mx_clamp_int(a, 0, 255)};
}

// An opaque colour from channels held within 0..255.
static inline MxColor mx_color_from_rgb(int r, int g, int b) {
    return mx_color(r, g, b, 255);
}

// A colour from XNA's PackedValue, 0xAABBGGRR.
static inline MxColor mx_color_from_packed_value(uint32_t packed) {
    return MX_LITERAL(MxColor){(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16),
                               (uint8_t)(packed >> 24)};
}

// The colour as 0xAABBGGRR.
static inline uint32_t mx_color_packed_value(MxColor color) {
    return (uint32_t)color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

// Whether every channel is equal.
static inline bool mx_color_equals(MxColor a, MxColor b) {
    return mx_color_packed_value(a) == mx_color_packed_value(b);
}

// Red, green and blue, each 0..1.
static inline MxVec3 mx_color_to_vec3(MxColor color) {
    return mx_vec3_divide_scalar(mx_vec3(color.r, color.g, color.b), 255);
}

// Red, green, blue and alpha, each 0..1.
static inline MxVec4 mx_color_to_vec4(MxColor color) {
    return mx_vec4_divide_scalar(mx_vec4(color.r, color.g, color.b, color.a), 255);
}

// Colours from channels held within 0..1 and rounded to the nearest step; NaN gives 0. An MxVec3 gives an opaque one.
MX_API MxColor mx_color_from_floats(float r, float g, float b, float a);
MX_API MxColor mx_color_from_vec3(MxVec3 rgb);
MX_API MxColor mx_color_from_vec4(MxVec4 rgba);

// Premultiply a straight-alpha colour, given as 0..255 or as 0..1.
MX_API MxColor mx_color_from_non_premultiplied(int r, int g, int b, int a);
MX_API MxColor mx_color_from_non_premultiplied_vec4(MxVec4 rgba);

// Scales all four channels, which is how a premultiplied colour fades: XNA's `color * 0.5f`.
MX_API MxColor mx_color_multiply(MxColor color, float scale);

// From `a` to `b`, with the amount held within 0..1.
MX_API MxColor mx_color_lerp(MxColor a, MxColor b, float amount);

// XNA's named colours.
#define MX_COLOR_ALICE_BLUE (MX_LITERAL(MxColor){240, 248, 255, 255})
#define MX_COLOR_ANTIQUE_WHITE (MX_LITERAL(MxColor){250, 235, 215, 255})
#define MX_COLOR_AQUA (MX_LITERAL(MxColor){0, 255, 255, 255})
#define MX_COLOR_AQUAMARINE (MX_LITERAL(MxColor){127, 255, 212, 255})
#define MX_COLOR_AZURE (MX_LITERAL(MxColor){240, 255, 255, 255})
#define MX_COLOR_BEIGE (MX_LITERAL(MxColor){245, 245, 220, 255})
#define MX_COLOR_BISQUE (MX_LITERAL(MxColor){255, 228, 196, 255})
#define MX_COLOR_BLACK (MX_LITERAL(MxColor){0, 0, 0, 255})
#define MX_COLOR_BLANCHED_ALMOND (MX_LITERAL(MxColor){255, 235, 205, 255})
#define MX_COLOR_BLUE (MX_LITERAL(MxColor){0, 0, 255, 255})
#define MX_COLOR_BLUE_VIOLET (MX_LITERAL(MxColor){138, 43, 226, 255})
#define MX_COLOR_BROWN (MX_LITERAL(MxColor){165, 42, 42, 255})
#define MX_COLOR_BURLY_WOOD (MX_LITERAL(MxColor){222, 184, 135, 255})
#define MX_COLOR_CADET_BLUE (MX_LITERAL(MxColor){95, 158, 160, 255})
#define MX_COLOR_CHARTREUSE (MX_LITERAL(MxColor){127, 255, 0, 255})
#define MX_COLOR_CHOCOLATE (MX_LITERAL(MxColor){210, 105, 30, 255})
#define MX_COLOR_CORAL (MX_LITERAL(MxColor){255, 127, 80, 255})
#define MX_COLOR_CORNFLOWER_BLUE (MX_LITERAL(MxColor){100, 149, 237, 255})
#define MX_COLOR_CORNSILK (MX_LITERAL(MxColor){255, 248, 220, 255})
#define MX_COLOR_CRIMSON (MX_LITERAL(MxColor){220, 20, 60, 255})
#define MX_COLOR_CYAN (MX_LITERAL(MxColor){0, 255, 255, 255})
#define MX_COLOR_DARK_BLUE (MX_LITERAL(MxColor){0, 0, 139, 255})
#define MX_COLOR_DARK_CYAN (MX_LITERAL(MxColor){0, 139, 139, 255})
#define MX_COLOR_DARK_GOLDENROD (MX_LITERAL(MxColor){184, 134, 11, 255})
#define MX_COLOR_DARK_GRAY (MX_LITERAL(MxColor){169, 169, 169, 255})
#define MX_COLOR_DARK_GREEN (MX_LITERAL(MxColor){0, 100, 0, 255})
#define MX_COLOR_DARK_KHAKI (MX_LITERAL(MxColor){189, 183, 107, 255})
#define MX_COLOR_DARK_MAGENTA (MX_LITERAL(MxColor){139, 0, 139, 255})
#define MX_COLOR_DARK_OLIVE_GREEN (MX_LITERAL(MxColor){85, 107, 47, 255})
#define MX_COLOR_DARK_ORANGE (MX_LITERAL(MxColor){255, 140, 0, 255})
#define MX_COLOR_DARK_ORCHID (MX_LITERAL(MxColor){153, 50, 204, 255})
#define MX_COLOR_DARK_RED (MX_LITERAL(MxColor){139, 0, 0, 255})
#define MX_COLOR_DARK_SALMON (MX_LITERAL(MxColor){233, 150, 122, 255})
#define MX_COLOR_DARK_SEA_GREEN (MX_LITERAL(MxColor){143, 188, 139, 255})
#define MX_COLOR_DARK_SLATE_BLUE (MX_LITERAL(MxColor){72, 61, 139, 255})
#define MX_COLOR_DARK_SLATE_GRAY (MX_LITERAL(MxColor){47, 79, 79, 255})
#define MX_COLOR_DARK_TURQUOISE (MX_LITERAL(MxColor){0, 206, 209, 255})
#define MX_COLOR_DARK_VIOLET (MX_LITERAL(MxColor){148, 0, 211, 255})
#define MX_COLOR_DEEP_PINK (MX_LITERAL(MxColor){255, 20, 147, 255})
#define MX_COLOR_DEEP_SKY_BLUE (MX_LITERAL(MxColor){0, 191, 255, 255})
#define MX_COLOR_DIM_GRAY (MX_LITERAL(MxColor){105, 105, 105, 255})
#define MX_COLOR_DODGER_BLUE (MX_LITERAL(MxColor){30, 144, 255, 255})
#define MX_COLOR_FIREBRICK (MX_LITERAL(MxColor){178, 34, 34, 255})
#define MX_COLOR_FLORAL_WHITE (MX_LITERAL(MxColor){255, 250, 240, 255})
#define MX_COLOR_FOREST_GREEN (MX_LITERAL(MxColor){34, 139, 34, 255})
#define MX_COLOR_FUCHSIA (MX_LITERAL(MxColor){255, 0, 255, 255})
#define MX_COLOR_GAINSBORO (MX_LITERAL(MxColor){220, 220, 220, 255})
#define MX_COLOR_GHOST_WHITE (MX_LITERAL(MxColor){248, 248, 255, 255})
#define MX_COLOR_GOLD (MX_LITERAL(MxColor){255, 215, 0, 255})
#define MX_COLOR_GOLDENROD (MX_LITERAL(MxColor){218, 165, 32, 255})
#define MX_COLOR_GRAY (MX_LITERAL(MxColor){128, 128, 128, 255})
#define MX_COLOR_GREEN (MX_LITERAL(MxColor){0, 128, 0, 255})
#define MX_COLOR_GREEN_YELLOW (MX_LITERAL(MxColor){173, 255, 47, 255})
#define MX_COLOR_HONEYDEW (MX_LITERAL(MxColor){240, 255, 240, 255})
#define MX_COLOR_HOT_PINK (MX_LITERAL(MxColor){255, 105, 180, 255})
#define MX_COLOR_INDIAN_RED (MX_LITERAL(MxColor){205, 92, 92, 255})
#define MX_COLOR_INDIGO (MX_LITERAL(MxColor){75, 0, 130, 255})
#define MX_COLOR_IVORY (MX_LITERAL(MxColor){255, 255, 240, 255})
#define MX_COLOR_KHAKI (MX_LITERAL(MxColor){240, 230, 140, 255})
#define MX_COLOR_LAVENDER (MX_LITERAL(MxColor){230, 230, 250, 255})
#define MX_COLOR_LAVENDER_BLUSH (MX_LITERAL(MxColor){255, 240, 245, 255})
#define MX_COLOR_LAWN_GREEN (MX_LITERAL(MxColor){124, 252, 0, 255})
#define MX_COLOR_LEMON_CHIFFON (MX_LITERAL(MxColor){255, 250, 205, 255})
#define MX_COLOR_LIGHT_BLUE (MX_LITERAL(MxColor){173, 216, 230, 255})
#define MX_COLOR_LIGHT_CORAL (MX_LITERAL(MxColor){240, 128, 128, 255})
#define MX_COLOR_LIGHT_CYAN (MX_LITERAL(MxColor){224, 255, 255, 255})
#define MX_COLOR_LIGHT_GOLDENROD_YELLOW (MX_LITERAL(MxColor){250, 250, 210, 255})
#define MX_COLOR_LIGHT_GRAY (MX_LITERAL(MxColor){211, 211, 211, 255})
#define MX_COLOR_LIGHT_GREEN (MX_LITERAL(MxColor){144, 238, 144, 255})
#define MX_COLOR_LIGHT_PINK (MX_LITERAL(MxColor){255, 182, 193, 255})
#define MX_COLOR_LIGHT_SALMON (MX_LITERAL(MxColor){255, 160, 122, 255})
#define MX_COLOR_LIGHT_SEA_GREEN (MX_LITERAL(MxColor){32, 178, 170, 255})
#define MX_COLOR_LIGHT_SKY_BLUE (MX_LITERAL(MxColor){135, 206, 250, 255})
#define MX_COLOR_LIGHT_SLATE_GRAY (MX_LITERAL(MxColor){119, 136, 153, 255})
#define MX_COLOR_LIGHT_STEEL_BLUE (MX_LITERAL(MxColor){176, 196, 222, 255})
#define MX_COLOR_LIGHT_YELLOW (MX_LITERAL(MxColor){255, 255, 224, 255})
#define MX_COLOR_LIME (MX_LITERAL(MxColor){0, 255, 0, 255})
#define MX_COLOR_LIME_GREEN (MX_LITERAL(MxColor){50, 205, 50, 255})
#define MX_COLOR_LINEN (MX_LITERAL(MxColor){250, 240, 230, 255})
#define MX_COLOR_MAGENTA (MX_LITERAL(MxColor){255, 0, 255, 255})
#define MX_COLOR_MAROON (MX_LITERAL(MxColor){128, 0, 0, 255})
#define MX_COLOR_MEDIUM_AQUAMARINE (MX_LITERAL(MxColor){102, 205, 170, 255})
#define MX_COLOR_MEDIUM_BLUE (MX_LITERAL(MxColor){0, 0, 205, 255})
#define MX_COLOR_MEDIUM_ORCHID (MX_LITERAL(MxColor){186, 85, 211, 255})
#define MX_COLOR_MEDIUM_PURPLE (MX_LITERAL(MxColor){147, 112, 219, 255})
#define MX_COLOR_MEDIUM_SEA_GREEN (MX_LITERAL(MxColor){60, 179, 113, 255})
#define MX_COLOR_MEDIUM_SLATE_BLUE (MX_LITERAL(MxColor){123, 104, 238, 255})
#define MX_COLOR_MEDIUM_SPRING_GREEN (MX_LITERAL(MxColor){0, 250, 154, 255})
#define MX_COLOR_MEDIUM_TURQUOISE (MX_LITERAL(MxColor){72, 209, 204, 255})
#define MX_COLOR_MEDIUM_VIOLET_RED (MX_LITERAL(MxColor){199, 21, 133, 255})
#define MX_COLOR_MIDNIGHT_BLUE (MX_LITERAL(MxColor){25, 25, 112, 255})
#define MX_COLOR_MINT_CREAM (MX_LITERAL(MxColor){245, 255, 250, 255})
#define MX_COLOR_MISTY_ROSE (MX_LITERAL(MxColor){255, 228, 225, 255})
#define MX_COLOR_MOCCASIN (MX_LITERAL(MxColor){255, 228, 181, 255})
#define MX_COLOR_NAVAJO_WHITE (MX_LITERAL(MxColor){255, 222, 173, 255})
#define MX_COLOR_NAVY (MX_LITERAL(MxColor){0, 0, 128, 255})
#define MX_COLOR_OLD_LACE (MX_LITERAL(MxColor){253, 245, 230, 255})
#define MX_COLOR_OLIVE (MX_LITERAL(MxColor){128, 128, 0, 255})
#define MX_COLOR_OLIVE_DRAB (MX_LITERAL(MxColor){107, 142, 35, 255})
#define MX_COLOR_ORANGE (MX_LITERAL(MxColor){255, 165, 0, 255})
#define MX_COLOR_ORANGE_RED (MX_LITERAL(MxColor){255, 69, 0, 255})
#define MX_COLOR_ORCHID (MX_LITERAL(MxColor){218, 112, 214, 255})
#define MX_COLOR_PALE_GOLDENROD (MX_LITERAL(MxColor){238, 232, 170, 255})
#define MX_COLOR_PALE_GREEN (MX_LITERAL(MxColor){152, 251, 152, 255})
#define MX_COLOR_PALE_TURQUOISE (MX_LITERAL(MxColor){175, 238, 238, 255})
#define MX_COLOR_PALE_VIOLET_RED (MX_LITERAL(MxColor){219, 112, 147, 255})
#define MX_COLOR_PAPAYA_WHIP (MX_LITERAL(MxColor){255, 239, 213, 255})
#define MX_COLOR_PEACH_PUFF (MX_LITERAL(MxColor){255, 218, 185, 255})
#define MX_COLOR_PERU (MX_LITERAL(MxColor){205, 133, 63, 255})
#define MX_COLOR_PINK (MX_LITERAL(MxColor){255, 192, 203, 255})
#define MX_COLOR_PLUM (MX_LITERAL(MxColor){221, 160, 221, 255})
#define MX_COLOR_POWDER_BLUE (MX_LITERAL(MxColor){176, 224, 230, 255})
#define MX_COLOR_PURPLE (MX_LITERAL(MxColor){128, 0, 128, 255})
#define MX_COLOR_RED (MX_LITERAL(MxColor){255, 0, 0, 255})
#define MX_COLOR_ROSY_BROWN (MX_LITERAL(MxColor){188, 143, 143, 255})
#define MX_COLOR_ROYAL_BLUE (MX_LITERAL(MxColor){65, 105, 225, 255})
#define MX_COLOR_SADDLE_BROWN (MX_LITERAL(MxColor){139, 69, 19, 255})
#define MX_COLOR_SALMON (MX_LITERAL(MxColor){250, 128, 114, 255})
#define MX_COLOR_SANDY_BROWN (MX_LITERAL(MxColor){244, 164, 96, 255})
#define MX_COLOR_SEA_GREEN (MX_LITERAL(MxColor){46, 139, 87, 255})
#define MX_COLOR_SEA_SHELL (MX_LITERAL(MxColor){255, 245, 238, 255})
#define MX_COLOR_SIENNA (MX_LITERAL(MxColor){160, 82, 45, 255})
#define MX_COLOR_SILVER (MX_LITERAL(MxColor){192, 192, 192, 255})
#define MX_COLOR_SKY_BLUE (MX_LITERAL(MxColor){135, 206, 235, 255})
#define MX_COLOR_SLATE_BLUE (MX_LITERAL(MxColor){106, 90, 205, 255})
#define MX_COLOR_SLATE_GRAY (MX_LITERAL(MxColor){112, 128, 144, 255})
#define MX_COLOR_SNOW (MX_LITERAL(MxColor){255, 250, 250, 255})
#define MX_COLOR_SPRING_GREEN (MX_LITERAL(MxColor){0, 255, 127, 255})
#define MX_COLOR_STEEL_BLUE (MX_LITERAL(MxColor){70, 130, 180, 255})
#define MX_COLOR_TAN (MX_LITERAL(MxColor){210, 180, 140, 255})
#define MX_COLOR_TEAL (MX_LITERAL(MxColor){0, 128, 128, 255})
#define MX_COLOR_THISTLE (MX_LITERAL(MxColor){216, 191, 216, 255})
#define MX_COLOR_TOMATO (MX_LITERAL(MxColor){255, 99, 71, 255})
#define MX_COLOR_TRANSPARENT (MX_LITERAL(MxColor){0, 0, 0, 0})
#define MX_COLOR_TURQUOISE (MX_LITERAL(MxColor){64, 224, 208, 255})
#define MX_COLOR_VIOLET (MX_LITERAL(MxColor){238, 130, 238, 255})
#define MX_COLOR_WHEAT (MX_LITERAL(MxColor){245, 222, 179, 255})
#define MX_COLOR_WHITE (MX_LITERAL(MxColor){255, 255, 255, 255})
#define MX_COLOR_WHITE_SMOKE (MX_LITERAL(MxColor){245, 245, 245, 255})
#define MX_COLOR_YELLOW (MX_LITERAL(MxColor){255, 255, 0, 255})
#define MX_COLOR_YELLOW_GREEN (MX_LITERAL(MxColor){154, 205, 50, 255})

MX_END_DECLS

#endif
