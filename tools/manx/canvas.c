#include <manx/core.h>
#include <manx/graphics/device.h>
#include <manx/graphics/image_encoder.h>

#include "tool.h"

MxDevice *tool_canvas_device(ToolCanvas *canvas) {
    return canvas->device;
}

bool tool_canvas_begin(ToolCanvas *canvas, int width, int height) {
    if (width < 1 || height < 1) return mx_error_set_at(canvas->input_path, 0, "there is nothing to draw");
    MxDeviceDesc desc = {.width = width, .height = height, .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS};
    if (!mx_device_reset(canvas->device, &desc)) {
        return mx_error_set_at(canvas->input_path, 0, "cannot draw a %dx%d picture: %s", width, height, mx_error());
    }
    mx_device_clear(canvas->device, (MxColor){0});
    return true;
}

// Rounds up, so that premultiplying the saved picture, which rounds down, gives these pixels back.
static uint8_t unpremultiply(unsigned channel, unsigned alpha) {
    return (uint8_t)(channel >= alpha ? 255 : (channel * 255 + alpha - 1) / alpha);
}

bool tool_canvas_save(ToolCanvas *canvas, const char *path) {
    int width = mx_device_back_buffer_width(canvas->device), height = mx_device_back_buffer_height(canvas->device);
    size_t count = (size_t)width * (size_t)height;
    MxColor *pixels = mx_alloc(count, sizeof *pixels);
    bool ok = pixels && mx_device_get_back_buffer_data(canvas->device, NULL, pixels, count * sizeof *pixels);
    for (size_t i = 0; ok && i < count; i++) {
        MxColor c = pixels[i];
        if (c.a == 0 || c.a == 255) continue;
        pixels[i] = (MxColor){unpremultiply(c.r, c.a), unpremultiply(c.g, c.a), unpremultiply(c.b, c.a), c.a};
    }
    ok = ok && mx_png_save(path, pixels, width, height);
    mx_free(pixels);
    return ok;
}
