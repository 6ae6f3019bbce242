// The palette: the general one, its shades, and the nearest of its colours to any other.
#include "art.h"

#include <manx/core/error.h>

#include <string.h>

enum {
    RAMP_LENGTH = 16,
    RAMP_PEAK = 11
};

// Sixteen ramps, each from nearly black through its hue to nearly white. The first two share the greys between them.
static void make_general_palette(MxColor *palette) {
    static const uint8_t hues[][3] = {
        {150, 165, 195}, {195, 175, 145}, {205, 152, 98}, {215, 130, 100}, {230, 40, 30},
        {235, 140, 35},  {240, 210, 40},  {150, 170, 80}, {50, 200, 60},   {40, 190, 180},
        {70, 150, 240},  {50, 60, 230},   {150, 80, 220}, {225, 70, 160},
    };
    int count = 0;
    for (; count < 2 * RAMP_LENGTH; count++) {
        int grey = count * UINT8_MAX / (2 * RAMP_LENGTH - 1);
        palette[count] = mx_color_from_rgb(grey, grey, grey);
    }
    for (int hue = 0; hue < MX_COUNT_OF(hues); hue++) {
        MxColor peak = mx_color_from_rgb(hues[hue][0], hues[hue][1], hues[hue][2]);
        for (int i = 0; i < RAMP_LENGTH; i++)
            palette[count++] = i <= RAMP_PEAK ? mx_color_lerp(MX_COLOR_BLACK, peak, (float)(i + 1) / (RAMP_PEAK + 1))
                                              : mx_color_lerp(peak, MX_COLOR_WHITE,
                                                              (float)(i - RAMP_PEAK) / (RAMP_LENGTH - RAMP_PEAK));
    }
}

uint8_t mxi_retro_search_palette(const MxColor *palette, MxColor color) {
    int least = INT32_MAX;
    for (int i = 0; i < MX_RETRO_PALETTE_SIZE; i++) {
        int r = palette[i].r - color.r, g = palette[i].g - color.g, b = palette[i].b - color.b;
        // The weights follow the eye, and the index rides in the low byte so that the loop needs no branch.
        least = mx_min_int(least, (3 * r * r + 4 * g * g + 2 * b * b) * MX_RETRO_PALETTE_SIZE + i);
    }
    return (uint8_t)least;
}

uint8_t mxi_retro_art_nearest_color(MxRetroArt *art, MxColor color) {
    color.a = UINT8_MAX; // so that no key is 0
    uint32_t key = mx_color_packed_value(color), place = (key * 2654435761u >> 16) % COLOR_CACHE_SIZE;
    if (art->color_cache[place].key == key) return art->color_cache[place].index;
    art->work += MX_RETRO_PALETTE_SIZE / 2;
    art->color_cache[place].key = key;
    return art->color_cache[place].index = mxi_retro_search_palette(art->palette, color);
}

void mxi_retro_art_set_palette(MxRetroArt *art, const MxColor *colors) {
    if (colors)
        memcpy(art->palette, colors, sizeof art->palette);
    else
        make_general_palette(art->palette);
    for (int i = 0; i < MX_RETRO_PALETTE_SIZE; i++) {
        art->palette[i].a = UINT8_MAX;
        art->shades[i] = (uint8_t)i;
    }
    for (int shade = 1; shade < SHADE_COUNT; shade++)
        for (int i = 0; i < MX_RETRO_PALETTE_SIZE; i++)
            art->shades[shade * MX_RETRO_PALETTE_SIZE + i] =
                mxi_retro_art_nearest_color(art, mx_color_multiply(art->palette[i], 1 - (float)shade / SHADE_COUNT));
    art->black = mxi_retro_art_nearest_color(art, MX_COLOR_BLACK);
}

const MxColor *mx_retro_art_palette(const MxRetroArt *art) {
    return MX_NOT_NULL(art) ? art->palette : NULL;
}
