// A small device that each test of a program finds as new, and ways to draw on it and look at it.
#ifndef MANX_TESTS_GRAPHICS_CANVAS_H
#define MANX_TESTS_GRAPHICS_CANVAS_H

#include "support/test.h"

#include <manx/graphics.h>
#include <manx/math.h>

enum {
    SIDE = 32
};

// As 0xRRGGBBAA.
#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define WHITE 0xFFFFFFFFu
#define BLACK 0x000000FFu

extern MxDevice *device;
extern MxSpriteBatch *batch;

int canvas_open(void **state);
int canvas_close(void **state);

// Gives the device a black SIDE x SIDE back buffer and a new device's states.
int canvas_reset(void **state);

#define CANVAS_TEST(function) cmocka_unit_test_setup(function, canvas_reset)
#define CANVAS_MAIN(...) TEST_MAIN_WITH(canvas_open, canvas_close, __VA_ARGS__)

MxColor color(uint32_t rgba);
MxTexture solid_texture(uint32_t rgba);

// 2x2: red, green above blue, white.
MxTexture quadrant_texture(void);

// The back buffer, until the next call.
TestPicture look(void);

#define assert_pixel(x, y, rgba) check_pixel(x, y, rgba, 0, __FILE__, __LINE__)
#define assert_pixel_near(x, y, rgba, tolerance) check_pixel(x, y, rgba, tolerance, __FILE__, __LINE__)
void check_pixel(int x, int y, uint32_t rgba, int tolerance, const char *file, int line);

// Fails unless the pixels of that colour are exactly the rectangle.
#define assert_covers(rgba, x, y, width, height) check_covers(rgba, mx_rect(x, y, width, height), __FILE__, __LINE__)
void check_covers(uint32_t rgba, MxRect expected, const char *file, int line);

// Fails unless the call is refused with a message that has `part`, and reaches no draw call.
#define assert_refused(call, part)                                         \
    do {                                                                   \
        int calls_before = mx_device_draw_call_count(device);              \
        mx_error_clear();                                                  \
        assert_false(call);                                                \
        assert_error_contains(part);                                       \
        assert_int_equal(mx_device_draw_call_count(device), calls_before); \
    } while (0)

// A clockwise strip over all of clip space, and a little more, at depth z.
void make_quad(MxVertexPositionColorTexture quad[4], uint32_t rgba, float z);

// Draws that strip with the applied effect.
bool draw_quad(float z);

// Applies a BasicEffect that shows vertex colours.
void apply_vertex_colors(void);

// Covers the viewport with a colour, at depth z, through the current states.
void fill(uint32_t rgba, float z);

// The start of an effect whose pixel shader follows, and then "#endif".
#define PLAIN_VERTEX_SHADER "#ifdef VERTEX_SHADER\nin vec4 Position;\nvoid main() { gl_Position = Position; }\n#else\n"

// A custom effect named test.glsl, which must compile.
MxEffect compile(const char *source);

// An effect that fills with one expression. Both of its stages see the declarations.
MxEffect filler(const char *declarations, const char *expression);

// Covers the back buffer with an effect, and gives the colour of one pixel.
uint32_t result_of(MxEffect effect);

#endif
