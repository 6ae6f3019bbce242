#include <manx/core/error.h>
#include <manx/graphics/surface_format.h>
#include <manx/math/color.h>

#include "graphics/resources/dxt.h"
#include "graphics/resources/pixels.h"

#include <string.h>

static const struct {
    const char *name;
    uint8_t bytes;    // of a pixel or a block
    uint8_t channels; // counted from red; the rest sample as 1
} FORMATS[MX_SURFACE_FORMAT_COUNT] = {
    {"Color", 4, 4},
    {"Bgr565", 2, 3},
    {"Bgra5551", 2, 4},
    {"Bgra4444", 2, 4},
    {"Dxt1", 8, 4},
    {"Dxt3", 16, 4},
    {"Dxt5", 16, 4},
    {"NormalizedByte2", 2, 2},
    {"NormalizedByte4", 4, 4},
    {"Rgba1010102", 4, 4},
    {"Rg32", 4, 2},
    {"Rgba64", 8, 4},
    {"Alpha8", 1, 4},
    {"Single", 4, 1},
    {"Vector2", 8, 2},
    {"Vector4", 16, 4},
    {"HalfSingle", 2, 1},
    {"HalfVector2", 4, 2},
    {"HalfVector4", 8, 4},
    {"HdrBlendable", 8, 4},
};

const char *mx_surface_format_name(MxSurfaceFormat format) {
    return (unsigned)format < MX_SURFACE_FORMAT_COUNT ? FORMATS[format].name : NULL;
}

bool mx_surface_format_is_compressed(MxSurfaceFormat format) {
    return format >= MX_SURFACE_FORMAT_DXT1 && format <= MX_SURFACE_FORMAT_DXT5;
}

size_t mx_surface_format_size(MxSurfaceFormat format, int width, int height) {
    if (!mx_surface_format_name(format) || width < 1 || height < 1) return 0;
    size_t side = mx_surface_format_is_compressed(format) ? MXI_BLOCK_SIDE : 1;
    size_t columns = ((size_t)width + side - 1) / side, rows = ((size_t)height + side - 1) / side;
    if (columns > SIZE_MAX / FORMATS[format].bytes / rows) return 0;
    return columns * rows * FORMATS[format].bytes;
}

int mx_mipmap_level_count(int width, int height) {
    int count = 1;
    for (int side = width > height ? width : height; side > 1; side /= 2) count++;
    return count;
}

bool mx_surface_format_to_rgba(MxSurfaceFormat format, MxBytes pixels, int width, int height, uint8_t *rgba) {
    size_t size = mx_surface_format_size(format, width, height);
    if (size == 0) return mx_error_set("cannot convert a %dx%d image of surface format %d", width, height, (int)format);
    if (pixels.size < size)
        return mx_error_set("a %dx%d %s image needs %zu bytes, but has %zu", width, height, FORMATS[format].name, size,
                            pixels.size);
    if (format == MX_SURFACE_FORMAT_COLOR) {
        memmove(rgba, pixels.data, size);
    } else if (mx_surface_format_is_compressed(format)) {
        mxi_dxt_decode(format, pixels.data, width, height, rgba);
    } else {
        for (size_t offset = 0; offset < size; offset += FORMATS[format].bytes, rgba += 4) {
            MxColor color = mx_color_from_vec4(mxi_pixel_unpack(format, pixels.data + offset));
            memset(rgba, 255, 4);
            memcpy(rgba, &color, FORMATS[format].channels);
        }
    }
    return true;
}
