// What a renderer with lights and shadows is built on: sRGB, depth targets, texture arrays and half-float targets.
#include "canvas.h"

#define SRGB_OF_HALF 188

static MxTexture target(MxRenderTargetDesc desc) {
    desc.width = desc.height = SIDE;
    desc.usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS;
    MxTexture made = mx_render_target_create(device, &desc);
    assert_ok(mx_texture_is_valid(made));
    return made;
}

// Draws an expression of the sampler S to the back buffer.
static uint32_t sampled(MxTexture texture, const char *type, const char *expression) {
    MxEffect effect = filler(test_format("uniform %s S;", type), expression);
    assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE) &&
              mx_effect_parameter_set_texture(effect, "S", texture));
    mx_device_clear(device, color(BLACK));
    return result_of(effect);
}

static void srgb_textures_are_sampled_and_shrunk_in_linear_light(void **state) {
    MxColor pixels[] = {{SRGB_OF_HALF, 0, 255, SRGB_OF_HALF}, {SRGB_OF_HALF, 255, 255, SRGB_OF_HALF}}, back[2];
    MxTexture texture = mx_texture_create(
        device, &(MxTextureDesc){.width = 2, .height = 1, .mipmap = true, .pixels = pixels, .srgb = true});
    assert_true(mx_texture_is_srgb(texture) && !mx_texture_is_srgb(quadrant_texture()));
    assert_int_equal(sampled(texture, "sampler2D", "texelFetch(S, ivec2(0), 0)"), 0x8000FFBC);
    sampled(texture, "sampler2D", "texelFetch(S, ivec2(0), 1)");
    assert_pixel_near(3, 3, 0x8080FFBC, 1);
    assert_ok(mx_texture_get_data(texture, back, sizeof back));
    assert_memory_equal(back, pixels, sizeof back);

    const uint8_t block[8] = {0xE0, 0x05}; // green of 47/63, which is 190
    MxTextureDesc dxt = {.width = 4, .height = 4, .format = MX_SURFACE_FORMAT_DXT1, .pixels = block, .srgb = true};
    sampled(mx_texture_create(device, &dxt), "sampler2D", "texture(S, vec2(0))");
    assert_pixel_near(3, 3, 0x008300FF, 1);
    dxt.format = MX_SURFACE_FORMAT_BGR565;
    assert_refused(mx_texture_create(device, &dxt).id, "only Color and the DXT formats can be sRGB");
}

static void srgb_targets_blend_in_linear_light(void **state) {
    for (int samples = 0; samples <= 4; samples += 4) {
        MxTexture picture = target((MxRenderTargetDesc){.srgb = true, .multi_sample_count = samples});
        assert_ok(mx_device_set_render_target(device, picture));
        mx_device_clear(device, color(0x408000FF));
        mx_device_set_blend_state(device, &MX_BLEND_STATE_ADDITIVE);
        fill(0x400000FF, 0);
        mx_device_set_blend_state(device, NULL);
        sampled(picture, "sampler2D", "texture(S, vec2(0))");
        assert_pixel_near(3, 3, 0x808000FF, 1);
        MxColor stored;
        assert_ok(mx_texture_get_data_region(picture, &(MxTextureRegion){.width = 1, .height = 1}, &stored, 4));
        assert_near(stored.r, SRGB_OF_HALF, 1);
        assert_near(stored.g, SRGB_OF_HALF, 1);
    }
}

static void a_depth_target_is_sampled_and_compared(void **state) {
    for (MxDepthFormat format = 0; format <= MX_DEPTH_FORMAT_DEPTH24_STENCIL8; format++) {
        MxTexture depth = target((MxRenderTargetDesc){.depth_only = true, .depth_format = format});
        assert_ok(mx_render_target_is_depth_only(depth) && mx_device_set_render_target(device, depth));
        mx_device_set_viewport(device, mx_viewport(0, 0, SIDE / 2, SIDE));
        fill(RED, 0.2f);
        fill(RED, 0.6f);
        assert_refused(mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET, MX_VEC4_ZERO, 1, 0), "does not have");
        mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
        assert_int_equal(sampled(depth, "sampler2D", "vec4(texture(S, vec2(0)).rg, texture(S, vec2(1)).r, 1)"),
                         0x33FFFFFF);
        sampled(depth, "sampler2DShadow",
                "vec4(texture(S, vec3(0, 0, .1)), texture(S, vec3(0, 0, .3)), texture(S, vec3(.5, .5, .3)), 1)");
        assert_pixel_near(3, 3, 0xFF0080FF, 1);
        assert_refused(mx_texture_get_data(depth, (float[SIDE * SIDE]){0}, SIDE * SIDE * 4), "not read or written");
    }
    assert_refused(mx_device_set_texture(device, 0, quadrant_texture()) && draw_quad(0), "needs a depth_only");
    assert_refused(mx_render_target_create(device, &(MxRenderTargetDesc){.depth_only = true, .mipmap = true}).id,
                   "cannot have mipmaps");
}

static void a_depth_target_serves_a_colour_one(void **state) {
    for (int samples = 0; samples <= 4; samples += 4) {
        MxTexture picture = target((MxRenderTargetDesc){.multi_sample_count = samples});
        MxTexture depth = target((MxRenderTargetDesc){.depth_only = true, .multi_sample_count = samples});
        assert_refused(mx_device_set_render_targets(device, (MxRenderTargetBinding[]){{depth}, {picture}}, 2), "last");
        assert_ok(mx_device_set_render_targets(device, (MxRenderTargetBinding[]){{picture}, {depth}}, 2));
        mx_device_clear(device, color(BLACK));
        fill(GREEN, 0.4f);
        fill(RED, 0.5f);
        assert_int_equal(sampled(picture, "sampler2D", "texture(S, vec2(.5))"), GREEN);
        assert_int_equal(sampled(depth, "sampler2D", "texture(S, vec2(.5)).rrrr"), 0x66666666);
    }
}

static void layers_and_faces_hold_their_own_depths(void **state) {
    MxTexture cascades =
        target((MxRenderTargetDesc){.kind = MX_TEXTURE_KIND_2D_ARRAY, .layer_count = 3, .depth_only = true});
    MxTexture cube = target((MxRenderTargetDesc){.kind = MX_TEXTURE_KIND_CUBE, .depth_only = true});
    assert_ok(mx_device_set_render_target_layer(device, cascades, 1));
    fill(RED, 0.2f);
    assert_ok(mx_device_set_render_target_layer(device, cascades, 2));
    fill(RED, 0.6f);
    assert_ok(mx_device_set_render_target_cube(device, cube, MX_CUBE_MAP_FACE_NEGATIVE_Y));
    fill(RED, 0.2f);
    assert_int_equal(sampled(cascades, "sampler2DArrayShadow",
                             "vec4(texture(S, vec4(0, 0, 0, .9)), texture(S, vec4(0, 0, 1, .4)),"
                             "texture(S, vec4(0, 0, 2, .4)), 1)"),
                     0xFF00FFFF);
    assert_int_equal(
        sampled(cube, "samplerCubeShadow", "vec4(texture(S, vec4(0, 1, 0, .5)), texture(S, vec4(0, -1, 0, .5)), 0, 1)"),
        RED);
    assert_refused(mx_device_set_render_target_layer(device, cascades, 3), "no layer 3");
    assert_refused(mx_device_set_render_target_layer(device, cube, 1), "no layer 1");
}

static void an_arrays_layers_stay_apart_at_every_level(void **state) {
    const MxColor pixels[3][2] = {{color(RED), color(RED)}, {color(GREEN), color(BLACK)}, {color(BLUE), color(BLUE)}};
    MxTextureDesc desc = {MX_TEXTURE_KIND_2D_ARRAY, 2, 1, 3, .mipmap = true, .pixels = pixels};
    MxTexture array = mx_texture_create(device, &desc);
    assert_true(mx_texture_level_count(array) == 2 && mx_texture_depth(array) == 3);
    assert_ok(mx_texture_set_data_region(array, &(MxTextureRegion){.level = 1, .z = 2}, &MX_COLOR_WHITE, 4));
    MxColor smallest[3];
    assert_ok(mx_texture_get_data_region(array, &(MxTextureRegion){.level = 1}, smallest, sizeof smallest));
    assert_true(mx_color_equals(smallest[0], color(RED)) && mx_color_equals(smallest[2], color(WHITE)));
    assert_near(smallest[1].g, 127.5, 0.5);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    assert_int_equal(sampled(array, "sampler2DArray", "texture(S, vec3(0, 0, 1.3))"), GREEN);
    assert_refused(mx_device_set_texture(device, 0, quadrant_texture()) && draw_quad(0), "samples a 2D array texture");

    const uint8_t blocks[2][8] = {{0x00, 0xF8}, {0x1F, 0x00}};
    desc = (MxTextureDesc){MX_TEXTURE_KIND_2D_ARRAY, 4, 4, 2, MX_SURFACE_FORMAT_DXT1, .pixels = blocks};
    MxTexture compressed = mx_texture_create(device, &desc);
    uint8_t block[8];
    assert_ok(mx_texture_get_data_region(compressed, &(MxTextureRegion){.z = 1}, block, sizeof block));
    assert_memory_equal(block, blocks[1], sizeof block);
    assert_int_equal(sampled(compressed, "sampler2DArray", "texture(S, vec3(0, 0, 1))"), BLUE);
    desc.depth = mx_device_adapter(device).max_layer_count + 1;
    assert_refused(mx_texture_create(device, &desc).id, "layers");

    MxTexture drawn = target((MxRenderTargetDesc){.kind = MX_TEXTURE_KIND_2D_ARRAY, .layer_count = 2});
    assert_ok(mx_device_set_render_target_layer(device, drawn, 1));
    fill(GREEN, 0);
    assert_int_equal(sampled(drawn, "sampler2DArray", "texture(S, vec3(0)) + texture(S, vec3(0, 0, 1))"), GREEN);
}

static void half_float_targets_add_up_past_white(void **state) {
    MxTexture light = target(
        (MxRenderTargetDesc){.format = MX_SURFACE_FORMAT_HDR_BLENDABLE, .mipmap = true, .multi_sample_count = 4});
    assert_ok(mx_device_set_render_target(device, light) &&
              mx_device_set_blend_state(device, &MX_BLEND_STATE_ADDITIVE));
    for (int i = 0; i < 4; i++) fill(RED, 0);
    mx_device_set_blend_state(device, NULL);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    assert_int_equal(sampled(light, "sampler2D", "textureLod(S, vec2(.5), 2.5) / 5"), 0xCC0000CC);
}

static void the_current_target_is_copied_and_stays_current(void **state) {
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE, .multi_sample_count = 4}));
    MxTexture copy = target((MxRenderTargetDesc){0});
    fill(RED, 0.5f);
    mx_device_set_viewport(device, mx_viewport(0, 0, 8, 8));
    assert_ok(mx_device_copy_target(device, copy));
    MxEffect swapped = filler("uniform sampler2D S;", "texture(S, vec2(1)).bgra");
    assert_ok(mx_effect_parameter_set_texture(swapped, "S", copy));
    result_of(swapped);
    assert_covers(BLUE, 0, 0, 8, 8);
    assert_pixel(20, 20, RED);
    assert_refused(mx_device_copy_target(device, quadrant_texture()), "only to a 2D render target");
    assert_refused(mx_device_copy_target(device, target((MxRenderTargetDesc){.srgb = true})), "size and format");
}

CANVAS_MAIN(CANVAS_TEST(srgb_textures_are_sampled_and_shrunk_in_linear_light),
            CANVAS_TEST(srgb_targets_blend_in_linear_light), CANVAS_TEST(a_depth_target_is_sampled_and_compared),
            CANVAS_TEST(a_depth_target_serves_a_colour_one), CANVAS_TEST(layers_and_faces_hold_their_own_depths),
            CANVAS_TEST(an_arrays_layers_stay_apart_at_every_level), CANVAS_TEST(half_float_targets_add_up_past_white),
            CANVAS_TEST(the_current_target_is_copied_and_stays_current))
