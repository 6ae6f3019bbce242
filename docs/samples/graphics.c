// The code in docs/graphics.md and docs/effects.md: a headless device draws a picture and saves it.
#include <manx/manx.h>

#include <stdio.h>

static void draw_triangle(MxDevice *device, MxEffect effect) {
    const MxVertexPositionColor corners[] = {
        {{0, 1, 0}, MX_COLOR_GOLD}, {{1, -1, 0}, MX_COLOR_TEAL}, {{-1, -1, 0}, MX_COLOR_CRIMSON}, // clockwise
    };
    mx_effect_set_vertex_color_enabled(effect, true);
    mx_effect_set_view(effect, mx_matrix_create_look_at(mx_vec3(0, 0, 3), MX_VEC3_ZERO, MX_VEC3_UP));
    mx_effect_set_projection(effect, mx_matrix_create_perspective_field_of_view(1, 1, 0.1f, 100));
    mx_effect_apply(effect);
    mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, corners, 1, &MX_VERTEX_POSITION_COLOR);
}

static void clip_to(MxDevice *device, MxRect area) {
    MxRasterizerState clipped = MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE;
    clipped.scissor_test_enable = true;
    mx_device_set_rasterizer_state(device, &clipped);
    mx_device_set_scissor_rectangle(device, area);
}

static const char FADE[] = "uniform sampler2D Sprite;\n"
                           "uniform float Amount;\n"
                           "in vec2 TextureCoordinate;\n"
                           "out vec4 pixel;\n"
                           "void main() {\n"
                           "    vec4 color = texture(Sprite, TextureCoordinate);\n"
                           "    pixel = mix(color, color.ggga, Amount);\n"
                           "}\n";

static bool draw_faded(MxSpriteBatch *batch, MxTexture picture) {
    MxDevice *device = mx_sprite_batch_device(batch);
    MxEffect fade = mx_effect_create(device, &(MxEffectDesc){.source = FADE, .file_name = "fade.glsl"});
    mx_effect_parameter_set_float(fade, "Amount", 0.8f);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = fade});
    mx_sprite_batch_draw(batch, picture, mx_vec2(128, 0), MX_COLOR_WHITE);
    mx_sprite_batch_end(batch);
    return mx_effect_is_valid(fade);
}

static bool draw(MxDevice *device) {
    MxEffect effect = mx_basic_effect_create(device);
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    if (!batch) return false;

    MxTexture picture = mx_render_target_create(device, &(MxRenderTargetDesc){.width = 128, .height = 128});
    mx_device_set_render_target(device, picture);
    mx_device_clear(device, MX_COLOR_MIDNIGHT_BLUE);
    clip_to(device, mx_rect(8, 8, 112, 112));
    draw_triangle(device, effect);
    mx_device_set_render_target(device, MX_NO_TEXTURE);

    mx_device_clear(device, MX_COLOR_BLACK);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    mx_sprite_batch_draw(batch, picture, mx_vec2(0, 0), MX_COLOR_WHITE);
    mx_sprite_batch_end(batch);
    return draw_faded(batch, picture);
}

int main(int argc, char **argv) {
    MxDevice *device = mx_device_create(&(MxDeviceDesc){.width = 256, .height = 128});
    bool saved = device && draw(device) && mx_device_save_screenshot(device, argc > 1 ? argv[1] : "graphics.png");
    if (!saved) fprintf(stderr, "%s\n", mx_error());
    mx_device_destroy(device);
    return saved ? 0 : 1;
}
