// Enlarges an image to the sides that XNA's ResizeToPowerOfTwo and MakeSquare ask for.
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include "content/image/image.h"

enum {
    ONE = 256 // the unit of a blend's weights
};

// The two neighbouring rows or columns that one of the new image lies between.
typedef struct Blend {
    size_t first, second;
    unsigned weight; // of the second
} Blend;

// Pixel centres are lined up, so the picture does not shift.
static Blend blend_at(int position, int from_size, int to_size) {
    int64_t place = (2 * (int64_t)position + 1) * from_size * ONE / (2 * (int64_t)to_size) - ONE / 2;
    if (place < 0) place = 0;
    size_t first = (size_t)(place / ONE);
    return (Blend){first, first + 1 < (size_t)from_size ? first + 1 : first, (unsigned)(place % ONE)};
}

static void stretch_pixels(const MxImage *from, MxImage *to) {
    uint8_t *out = to->pixels;
    for (int y = 0; y < to->height; y++) {
        Blend rows = blend_at(y, from->height, to->height);
        const uint8_t *above = from->pixels + rows.first * (size_t)from->width * 4;
        const uint8_t *below = from->pixels + rows.second * (size_t)from->width * 4;
        for (int x = 0; x < to->width; x++) {
            Blend columns = blend_at(x, from->width, to->width);
            for (size_t left = columns.first * 4, right = columns.second * 4, i = 0; i < 4; i++) {
                unsigned top = above[left + i] * (ONE - columns.weight) + above[right + i] * columns.weight;
                unsigned bottom = below[left + i] * (ONE - columns.weight) + below[right + i] * columns.weight;
                *out++ = (uint8_t)((top * (ONE - rows.weight) + bottom * rows.weight + ONE * ONE / 2) / (ONE * ONE));
            }
        }
    }
}

static int next_power_of_two(int side) {
    int power = 1;
    while (power < side) power *= 2;
    return power;
}

bool mxi_image_stretch(MxImage *image, bool power_of_two, bool square) {
    if (!mxi_image_check(image)) return false;
    int width = power_of_two ? next_power_of_two(image->width) : image->width;
    int height = power_of_two ? next_power_of_two(image->height) : image->height;
    if (square) width = height = mx_max_int(width, height);
    if (image->kind != MX_TEXTURE_KIND_2D || (width == image->width && height == image->height)) return true;
    MxImage stretched;
    MxByteReader no_file = {0};
    if (!mx_image_convert_to_color(image) || !mxi_image_allocate_color(&stretched, &no_file, width, height, 0))
        return false;
    stretch_pixels(image, &stretched);
    stretched.is_premultiplied = image->is_premultiplied;
    mx_free(image->pixels);
    *image = stretched;
    return true;
}
