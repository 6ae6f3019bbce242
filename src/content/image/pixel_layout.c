#include "content/image/image.h"

const MxiPixelLayout MXI_BGR_LAYOUT = {3, {0xFF0000, 0xFF00, 0xFF, 0}};
const MxiPixelLayout MXI_BGRX_LAYOUT = {4, {0xFF0000, 0xFF00, 0xFF, 0}};
const MxiPixelLayout MXI_BGRA_LAYOUT = {4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};

static void unpack_channel(const uint8_t *from, size_t size, size_t count, uint32_t mask, uint8_t *to) {
    unsigned shift = 0;
    while ((mask >> shift & 1) == 0) shift++;
    uint64_t largest = mask >> shift;
    if (largest == 0xFF && shift % 8 == 0 && shift / 8 < size) {
        for (size_t i = 0; i < count; i++) to[i * sizeof(MxColor)] = from[i * size + shift / 8];
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (size_t byte = 0; byte < size; byte++) pixel |= (uint32_t)from[i * size + byte] << 8 * byte;
        to[i * sizeof(MxColor)] = (uint8_t)(((uint64_t)((pixel & mask) >> shift) * 255 + largest / 2) / largest);
    }
}

void mxi_unpack_pixels(const MxiPixelLayout *layout, const uint8_t *from, size_t count, MxColor *to) {
    for (size_t i = 0; i < count; i++) to[i] = (MxColor){.a = 255};
    for (int channel = 0; channel < MX_COUNT_OF(layout->masks); channel++) {
        uint32_t mask = layout->masks[channel];
        if (mask) unpack_channel(from, layout->size, count, mask, (uint8_t *)to + channel);
    }
}
