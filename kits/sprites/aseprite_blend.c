// The blend modes of the W3C's Compositing and Blending, and three more, with the rounding of Aseprite's own exports.
#include "aseprite.h"

#include <manx/math/math_helper.h>

#include <math.h>
#include <stdlib.h>

// A quotient as a fraction of 255, and no more than the whole.
static int ratio(int part, int whole) {
    if (part == 0) return 0;
    return part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

static int screen(int a, int b) {
    return a + b - mxi_aseprite_scale(a, b);
}

static int hard_light(int surface, int light) {
    return light < 128 ? mxi_aseprite_scale(surface, 2 * light) : screen(surface, 2 * light - 255);
}

static int soft_light(double surface, double light) {
    double lighter = surface <= 0.25 ? ((16 * surface - 12) * surface + 4) * surface : sqrt(surface);
    double change = light <= 0.5 ? surface * (1 - surface) : lighter - surface;
    return (int)lround((surface + (2 * light - 1) * change) * 255);
}

static int blend_channel(int below, int above, AseBlendMode mode) {
    switch (mode) {
    case ASE_MULTIPLY: return mxi_aseprite_scale(below, above);
    case ASE_SCREEN: return screen(below, above);
    case ASE_OVERLAY: return hard_light(above, below);
    case ASE_DARKEN: return mx_min_int(below, above);
    case ASE_LIGHTEN: return mx_max_int(below, above);
    case ASE_COLOR_DODGE: return ratio(below, 255 - above);
    case ASE_COLOR_BURN: return 255 - ratio(255 - below, above);
    case ASE_HARD_LIGHT: return hard_light(below, above);
    case ASE_SOFT_LIGHT: return soft_light(below / 255.0, above / 255.0);
    case ASE_DIFFERENCE: return abs(below - above);
    case ASE_EXCLUSION: return below + above - 2 * mxi_aseprite_scale(below, above);
    case ASE_ADDITION: return mx_min_int(below + above, 255);
    case ASE_SUBTRACT: return mx_max_int(below - above, 0);
    case ASE_DIVIDE: return ratio(below, above);
    default: return above;
    }
}

typedef struct Shade {
    double channels[3];
    double least, most, luminosity;
} Shade;

static Shade shade(const double c[3]) {
    return (Shade){{c[0], c[1], c[2]},
                   fmin(c[0], fmin(c[1], c[2])),
                   fmax(c[0], fmax(c[1], c[2])),
                   0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]};
}

static Shade shade_of(MxColor color) {
    return shade((const double[]){color.r / 255.0, color.g / 255.0, color.b / 255.0});
}

static Shade with_saturation_of(Shade color, Shade model) {
    double range = color.most - color.least, *c = color.channels;
    for (int i = 0; i < 3; i++) c[i] = range > 0 ? (c[i] - color.least) * (model.most - model.least) / range : 0;
    return shade(c);
}

// What does not fit between black and white is drawn towards its own grey.
static Shade with_luminosity_of(Shade color, Shade model) {
    for (int i = 0; i < 3; i++) color.channels[i] += model.luminosity - color.luminosity;
    color = shade(color.channels);
    double grey = color.luminosity, *c = color.channels;
    for (int i = 0; i < 3; i++) {
        if (color.least < 0 && grey > color.least) c[i] = grey + (c[i] - grey) * grey / (grey - color.least);
        if (color.most > 1 && color.most > grey) c[i] = grey + (c[i] - grey) * (1 - grey) / (color.most - grey);
    }
    return color;
}

static MxColor blend_colors(MxColor below, MxColor above, AseBlendMode mode) {
    if (mode < ASE_HUE || mode > ASE_LUMINOSITY) {
        return mx_color(blend_channel(below.r, above.r, mode), blend_channel(below.g, above.g, mode),
                        blend_channel(below.b, above.b, mode), above.a);
    }
    Shade under = shade_of(below), over = shade_of(above), tint = mode == ASE_COLOR ? over : under;
    if (mode == ASE_HUE) tint = with_saturation_of(over, under);
    if (mode == ASE_SATURATION) tint = with_saturation_of(under, over);
    Shade result = with_luminosity_of(tint, mode == ASE_LUMINOSITY ? over : under);
    const double *c = result.channels;
    return mx_color((int)(255 * c[0]), (int)(255 * c[1]), (int)(255 * c[2]), above.a);
}

static MxColor cover(MxColor below, MxColor above) {
    int alpha = screen(below.a, above.a);
    return mx_color(below.r + (above.r - below.r) * above.a / alpha, below.g + (above.g - below.g) * above.a / alpha,
                    below.b + (above.b - below.b) * above.a / alpha, alpha);
}

static MxColor toward(MxColor from, MxColor to, int fraction) {
    return mx_color(from.r + mxi_aseprite_scale(to.r - from.r, fraction),
                    from.g + mxi_aseprite_scale(to.g - from.g, fraction),
                    from.b + mxi_aseprite_scale(to.b - from.b, fraction), from.a);
}

MxColor mxi_aseprite_blend(MxColor below, MxColor above, int opacity, AseBlendMode mode) {
    above.a = (uint8_t)mxi_aseprite_scale(above.a, opacity);
    if (above.a == 0) return below;
    if (below.a == 0 || (above.a == 255 && mode == ASE_NORMAL)) return above;
    MxColor plain = cover(below, above);
    if (mode == ASE_NORMAL) return plain;
    // The mode counts for as much as there is below to blend with, and again for as much as the two overlap.
    MxColor blended = cover(below, blend_colors(below, above, mode));
    return toward(toward(plain, blended, below.a), blended, mxi_aseprite_scale(below.a, above.a));
}
