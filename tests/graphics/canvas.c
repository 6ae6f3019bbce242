#include "canvas.h"

MxDevice *device;
MxSpriteBatch *batch;
static MxEffect vertex_colors;

int canvas_open(void **state) {
    device = mx_device_create(NULL);
    assert_ok(device);
    vertex_colors = mx_basic_effect_create(device);
    mx_effect_set_vertex_color_enabled(vertex_colors, true);
    return 0;
}

int canvas_close(void **state) {
    mx_device_destroy(device);
    return 0;
}

int canvas_reset(void **state) {
    mx_sprite_batch_destroy(batch);
    batch = mx_sprite_batch_create(device);
    assert_ok(batch && mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE}));
    mx_device_set_blend_state(device, NULL);
    mx_device_set_depth_stencil_state(device, NULL);
    mx_device_set_rasterizer_state(device, NULL);
    for (int slot = 0; slot < MX_MAX_TEXTURE_SLOTS; slot++) {
        mx_device_set_sampler_state(device, slot, &MX_SAMPLER_STATE_POINT_CLAMP);
        mx_device_set_texture(device, slot, MX_NO_TEXTURE);
    }
    mx_device_clear(device, color(BLACK));
    mx_device_present(device);
    return 0;
}

MxColor color(uint32_t rgba) {
    return (MxColor){rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255};
}

MxTexture solid_texture(uint32_t rgba) {
    return mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1, .pixels = (MxColor[]){color(rgba)}});
}

MxTexture quadrant_texture(void) {
    MxColor pixels[] = {color(RED), color(GREEN), color(BLUE), color(WHITE)};
    return mx_texture_create(device, &(MxTextureDesc){.width = 2, .height = 2, .pixels = pixels});
}

TestPicture look(void) {
    static uint8_t pixels[512 * 512 * 4];
    TestPicture picture = {mx_device_back_buffer_width(device), mx_device_back_buffer_height(device), pixels};
    size_t size = (size_t)picture.width * picture.height * 4;
    assert_true(size <= sizeof pixels);
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels, size));
    return picture;
}

void check_pixel(int x, int y, uint32_t rgba, int tolerance, const char *file, int line) {
    uint8_t pixel[4];
    assert_ok(mx_device_get_back_buffer_data(device, &(MxRect){x, y, 1, 1}, pixel, sizeof pixel));
    TestPicture one = {1, 1, pixel};
    if (test_count_pixels(one, rgba, tolerance) != 1)
        test_fail(file, line, "the pixel at (%d, %d) is %08X, not %08X", x, y, test_pixel(one, 0, 0), rgba);
}

void check_covers(uint32_t rgba, MxRect expected, const char *file, int line) {
    TestPicture picture = look();
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            if ((test_pixel(picture, x, y) == rgba) != mx_rect_contains(expected, x, y))
                test_fail(file, line, "looking for %08X, the pixel at (%d, %d) is %08X", rgba, x, y,
                          test_pixel(picture, x, y));
}

void make_quad(MxVertexPositionColorTexture quad[4], uint32_t rgba, float z) {
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 1.5f : -1.5f, y = i & 2 ? -1.5f : 1.5f;
        quad[i] = (MxVertexPositionColorTexture){{x, y, z}, color(rgba), {(x + 1) / 2, (1 - y) / 2}};
    }
}

static bool draw_colored_quad(uint32_t rgba, float z) {
    MxVertexPositionColorTexture quad[4];
    make_quad(quad, rgba, z);
    return mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, quad, 2,
                                          &MX_VERTEX_POSITION_COLOR_TEXTURE);
}

bool draw_quad(float z) {
    return draw_colored_quad(WHITE, z);
}

void apply_vertex_colors(void) {
    assert_ok(mx_effect_apply(vertex_colors));
}

void fill(uint32_t rgba, float z) {
    apply_vertex_colors();
    assert_ok(draw_colored_quad(rgba, z));
}

MxEffect compile(const char *source) {
    MxEffect effect = mx_effect_create(device, &(MxEffectDesc){source, "test.glsl"});
    if (!mx_effect_is_valid(effect)) fail_msg("%s\n%s", mx_error(), source);
    return effect;
}

MxEffect filler(const char *declarations, const char *expression) {
    return compile(test_format("%s\n" PLAIN_VERTEX_SHADER "out vec4 o;\nvoid main() { o = %s; }\n#endif", declarations,
                               expression));
}

uint32_t result_of(MxEffect effect) {
    assert_ok(mx_effect_apply(effect) && draw_quad(0));
    return test_pixel(look(), 3, 3);
}
