// A small headless device with a sprite batch and a content manager, whose root is a temporary folder.
#ifndef MANX_TESTS_CONTENT_SCREEN_H
#define MANX_TESTS_CONTENT_SCREEN_H

#include <manx/content/content_manager.h>
#include <manx/graphics/image_encoder.h>
#include <manx/graphics/sprite_batch.h>

#include "support/test.h"

enum {
    WIDTH = 160,
    HEIGHT = 96
};

static MxDevice *device;
static MxSpriteBatch *batch;
static MxContentManager *content;

static inline int open_screen(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = WIDTH, .height = HEIGHT});
    assert_ok(device);
    batch = mx_sprite_batch_create(device);
    test_write_text("assets/.keep", "");
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("assets"), .device = device});
    return batch && content ? 0 : -1;
}

static inline int close_screen(void **state) {
    mx_content_destroy(content);
    mx_device_destroy(device);
    return 0;
}

static inline void write_asset(const char *name, MxBytes bytes) {
    test_write_bytes(test_format("assets/%s", name), bytes.data, bytes.size);
}

static inline void write_png(const char *name, const MxColor *pixels, int width, int height) {
    MxBytes png;
    assert_ok(mx_png_encode(pixels, width, height, &png));
    write_asset(name, png);
    mx_bytes_free(&png);
}

// An effect that draws in the colour of its parameter Tint.
static inline void write_tint_effect(const char *name) {
    test_write_text(test_format("assets/%s", name),
                    "uniform mat4 WorldViewProjection;\nuniform vec3 Tint;\n#ifdef VERTEX_SHADER\nin vec4 Position;\n"
                    "void main() { gl_Position = WorldViewProjection * Position; }\n#else\nout vec4 color;\n"
                    "void main() { color = vec4(Tint, 1.0); }\n#endif\n");
}

// It lasts until the next picture but one, so that two can be compared.
static inline TestPicture take_picture(void) {
    static uint8_t pixels[2][WIDTH * HEIGHT * 4];
    static int turn;
    turn = !turn;
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels[turn], sizeof pixels[turn]));
    return (TestPicture){WIDTH, HEIGHT, pixels[turn]};
}

static inline void begin_sprites(const MxSpriteBatchDesc *desc) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_sprite_batch_begin(batch, desc));
}

static inline TestPicture end_sprites(void) {
    assert_ok(mx_sprite_batch_end(batch));
    return take_picture();
}

#endif
