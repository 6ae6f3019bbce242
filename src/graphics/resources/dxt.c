#include "graphics/resources/dxt.h"

#include <string.h>

enum {
    BLOCK_PIXELS = MXI_BLOCK_SIDE * MXI_BLOCK_SIDE,
    HALF_BLOCK_BYTES = 8,
};

static uint64_t read_half_block(const uint8_t *bytes) {
    uint64_t bits = 0;
    for (int i = 0; i < HALF_BLOCK_BYTES; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

static void expand_565(unsigned packed, uint8_t rgba[4]) {
    unsigned r = packed >> 11, g = packed >> 5 & 63, b = packed & 31;
    rgba[0] = (uint8_t)(r << 3 | r >> 2);
    rgba[1] = (uint8_t)(g << 2 | g >> 4);
    rgba[2] = (uint8_t)(b << 3 | b >> 2);
    rgba[3] = 255;
}

static void decode_colors(uint64_t bits, bool may_be_transparent, uint8_t pixels[BLOCK_PIXELS][4]) {
    unsigned first = bits & 0xFFFF, second = bits >> 16 & 0xFFFF;
    uint8_t palette[4][4] = {{0}};
    expand_565(first, palette[0]);
    expand_565(second, palette[1]);
    for (int c = 0; c < 4; c++) {
        if (first > second || !may_be_transparent) {
            palette[2][c] = (uint8_t)((2 * palette[0][c] + palette[1][c]) / 3);
            palette[3][c] = (uint8_t)((palette[0][c] + 2 * palette[1][c]) / 3);
        } else {
            palette[2][c] = (uint8_t)((palette[0][c] + palette[1][c]) / 2);
        }
    }
    for (int i = 0; i < BLOCK_PIXELS; i++) memcpy(pixels[i], palette[bits >> (32 + 2 * i) & 3], 4);
}

static void decode_explicit_alpha(uint64_t bits, uint8_t pixels[BLOCK_PIXELS][4]) {
    for (int i = 0; i < BLOCK_PIXELS; i++) pixels[i][3] = (uint8_t)((bits >> 4 * i & 15) * 17);
}

static void decode_interpolated_alpha(uint64_t bits, uint8_t pixels[BLOCK_PIXELS][4]) {
    int palette[8] = {(int)(bits & 255), (int)(bits >> 8 & 255), [6] = 0, [7] = 255};
    int steps = palette[0] > palette[1] ? 7 : 5;
    for (int i = 1; i < steps; i++) palette[i + 1] = ((steps - i) * palette[0] + i * palette[1]) / steps;
    for (int i = 0; i < BLOCK_PIXELS; i++) pixels[i][3] = (uint8_t)palette[bits >> (16 + 3 * i) & 7];
}

void mxi_dxt_decode(MxSurfaceFormat format, const uint8_t *blocks, int width, int height, uint8_t *rgba) {
    bool has_alpha_block = format != MX_SURFACE_FORMAT_DXT1;
    size_t columns = (size_t)width, rows = (size_t)height;
    for (size_t top = 0; top < rows; top += MXI_BLOCK_SIDE) {
        for (size_t left = 0; left < columns; left += MXI_BLOCK_SIDE) {
            uint8_t pixels[BLOCK_PIXELS][4];
            uint64_t alpha = read_half_block(blocks);
            if (has_alpha_block) blocks += HALF_BLOCK_BYTES;
            decode_colors(read_half_block(blocks), !has_alpha_block, pixels);
            blocks += HALF_BLOCK_BYTES;
            if (format == MX_SURFACE_FORMAT_DXT3) decode_explicit_alpha(alpha, pixels);
            if (format == MX_SURFACE_FORMAT_DXT5) decode_interpolated_alpha(alpha, pixels);
            size_t run = columns - left < MXI_BLOCK_SIDE ? columns - left : MXI_BLOCK_SIDE;
            for (size_t y = 0; y < MXI_BLOCK_SIDE && top + y < rows; y++)
                memcpy(rgba + ((top + y) * columns + left) * 4, pixels[y * MXI_BLOCK_SIDE], run * 4);
        }
    }
}
