// The device: viewport, scissor, clearing, states, render targets, queries and profiles.
#include "canvas.h"

#define DISCARDED 0x442288FFu

static void set_scissor(MxRect rectangle) {
    MxRasterizerState state = MX_RASTERIZER_STATE_CULL_NONE;
    state.scissor_test_enable = true;
    assert_ok(mx_device_set_rasterizer_state(device, &state) && mx_device_set_scissor_rectangle(device, rectangle));
}

// Sets the back buffer, and copies a texture to its top left.
static void show(MxTexture texture) {
    assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE));
    mx_device_clear(device, color(BLACK));
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.blend_state = &MX_BLEND_STATE_OPAQUE});
    mx_sprite_batch_draw(batch, texture, MX_VEC2_ZERO, MX_COLOR_WHITE);
    assert_ok(mx_sprite_batch_end(batch));
}

static void a_viewport_in_a_short_target_is_placed_and_sampled_from_the_top(void **state) {
    MxTexture target = mx_render_target_create(device, &(MxRenderTargetDesc){.width = 20, .height = 10});
    assert_ok(mx_device_set_render_target(device, target));
    assert_int_equal(mx_device_viewport(device).height, 10);
    assert_ok(mx_device_set_viewport(device, mx_viewport(3, 1, 5, 4)));
    fill(RED, 0);
    show(target);
    assert_covers(RED, 3, 1, 5, 4);
    assert_pixel(19, 9, DISCARDED);
    assert_int_equal(mx_device_viewport(device).height, SIDE);
    MxColor texel;
    assert_ok(
        mx_texture_get_data_region(target, &(MxTextureRegion){.x = 3, .y = 1, .width = 1, .height = 1}, &texel, 4));
    assert_true(mx_color_equals(texel, color(RED)));
}

static void the_scissor_is_in_target_pixels_and_spares_clear(void **state) {
    assert_ok(mx_device_set_viewport(device, mx_viewport(8, 4, 16, 16)));
    set_scissor(mx_rect(-5, 10, 17, 100));
    fill(RED, 0);
    assert_covers(RED, 8, 10, 4, 10);

    MxBlendState masked = MX_BLEND_STATE_OPAQUE;
    masked.color_write_channels[0] = MX_COLOR_WRITE_CHANNELS_GREEN;
    mx_device_set_blend_state(device, &masked);
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEPTH_READ);
    mx_device_clear(device, color(BLUE));
    assert_covers(BLUE, 0, 0, SIDE, SIDE);
    fill(WHITE, 0.5f); // passes only if depth was cleared; the scissor and the mask are in force again
    assert_covers(0x00FFFFFF, 8, 10, 4, 10);
}

static void bad_viewports_states_and_clears_are_refused(void **state) {
    assert_refused(mx_device_set_viewport(device, mx_viewport(1, 0, SIDE, SIDE)), "inside the target");
    assert_refused(mx_device_set_viewport(device, (MxViewport){0, 0, 4, 4, 0, NAN}), "depths");
    assert_refused(mx_device_set_scissor_rectangle(device, mx_rect(0, 0, -1, 4)), "negative");
    assert_ok(mx_device_set_scissor_rectangle(device, mx_rect(INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX)));
    assert_refused(mx_device_set_blend_state(device, &(MxBlendState){.alpha_source_blend = 13}), "blend state");
    assert_refused(mx_device_set_depth_stencil_state(device, &(MxDepthStencilState){.stencil_pass = 8}),
                   "depth-stencil");
    assert_refused(mx_device_set_rasterizer_state(device, &(MxRasterizerState){.cull_mode = 3}), "rasterizer");
    assert_refused(mx_device_set_sampler_state(device, 0, &(MxSamplerState){.address_w = 3}), "sampler");
    assert_refused(mx_device_set_sampler_state(device, MX_MAX_TEXTURE_SLOTS, NULL), "slots");
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = 4, .height = 4, .no_depth_buffer = true}));
    assert_refused(mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_DEPTH_BUFFER, MX_VEC4_ZERO, 1, 0), "does not have");
    assert_refused(mx_device_reset(device, &(MxDeviceDesc){.width = 1 << 20}), "pixels a side");
    assert_int_equal(mx_device_back_buffer_width(device), 4);
}

static float blend_factor(MxBlend blend, const float *source, const float *destination, const float *constant, int c) {
    float saturation = c == 3 ? 1 : fminf(source[3], 1 - destination[3]);
    const float plain[] = {1, source[c], source[3], destination[c], destination[3], constant[c], saturation};
    return blend % 2 ? 1 - plain[blend / 2] : plain[blend / 2];
}

static void every_blend_factor_and_function_gives_its_formula(void **state) {
    const float source[] = {0.8f, 0.4f, 0.2f, 0.6f}, destination[] = {0.2f, 0.6f, 1, 0.8f},
                constant[] = {0.4f, 0.2f, 0.6f, 0.2f};
    for (int i = 0; i <= MX_BLEND_SOURCE_ALPHA_SATURATION; i++) {
        MxBlendState blend = MX_BLEND_STATE_OPAQUE;
        blend.color_source_blend = i;
        blend.color_destination_blend = (i + 3) % 12;
        blend.alpha_source_blend = (i + 5) % 13;
        blend.alpha_destination_blend = (i + 8) % 12;
        blend.color_blend_function = i < 11 ? i % 3 : i - 8;
        blend.alpha_blend_function = i % 5;
        assert_ok(mx_device_set_blend_state(device, &blend));
        mx_device_set_blend_factor(device, color(0x66339933));
        mx_device_clear(device, color(0x3399FFCC));
        fill(0xCC663399, 0);
        uint32_t expected = 0;
        for (int c = 0; c < 4; c++) {
            float s = source[c] * blend_factor(c < 3 ? blend.color_source_blend : blend.alpha_source_blend, source,
                                               destination, constant, c);
            float d =
                destination[c] * blend_factor(c < 3 ? blend.color_destination_blend : blend.alpha_destination_blend,
                                              source, destination, constant, c);
            const float results[] = {s + d, s - d, d - s, fminf(source[c], destination[c]),
                                     fmaxf(source[c], destination[c])};
            expected =
                expected << 8 |
                (uint32_t)lroundf(
                    255 * mx_clamp(results[c < 3 ? blend.color_blend_function : blend.alpha_blend_function], 0, 1));
        }
        assert_pixel_near(5, 5, expected, 1);
    }
}

static void depth_functions_range_and_bias_decide_what_is_drawn(void **state) {
    const char *passes[] = {"yyy", "nnn", "ynn", "yyn", "nyn", "nyy", "nny", "yny"}; // when nearer, equal and farther
    MxDepthStencilState test = MX_DEPTH_STENCIL_STATE_DEPTH_READ;
    for (int function = 0; function < 8; function++) {
        for (int i = 0; i < 3; i++) {
            mx_device_clear(device, color(BLACK));
            mx_device_set_depth_stencil_state(device, NULL);
            fill(RED, 0.5f);
            test.depth_buffer_function = function;
            mx_device_set_depth_stencil_state(device, &test);
            fill(GREEN, 0.25f * (float)(i + 1));
            assert_pixel(9, 9, passes[function][i] == 'y' ? GREEN : RED);
        }
    }
    mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEPTH_READ);
    for (MxDepthFormat format = MX_DEPTH_FORMAT_DEPTH16; format <= MX_DEPTH_FORMAT_DEPTH24; format++) {
        MxRasterizerState biased = {.depth_bias = -0.1f};
        mx_device_set_rasterizer_state(device, &biased);
        mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE, .depth_format = format});
        assert_ok(mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_DEPTH_BUFFER, MX_VEC4_ZERO, 0.5f, 0));
        fill(GREEN, 0.54f);
        fill(RED, 0.72f);
        assert_pixel(9, 9, GREEN);
    }
    mx_device_set_rasterizer_state(device, NULL);
    mx_device_set_viewport(device, (MxViewport){0, 0, SIDE, SIDE, 0, 0.5f});
    fill(BLUE, 0.9f);
    fill(RED, -0.01f); // in front of the near plane, which is at 0 and not at -1
    assert_pixel(9, 9, BLUE);
}

static bool stencil_is(int value) {
    MxDepthStencilState equal = MX_DEPTH_STENCIL_STATE_NONE;
    equal.stencil_enable = true;
    equal.stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    mx_device_set_depth_stencil_state(device, &equal);
    mx_device_set_reference_stencil(device, value);
    mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET, MX_VEC4_ZERO, 0, 0);
    fill(GREEN, 0);
    return test_pixel(look(), 9, 9) == GREEN;
}

static void stencil_with(MxDepthStencilState stencil, int start, bool counter_clockwise) {
    MxVertexPositionColorTexture quad[4];
    make_quad(quad, RED, 0.75f);
    for (int i = 0; counter_clockwise && i < 4; i++) quad[i].position.x *= -1;
    stencil.stencil_enable = true;
    stencil.reference_stencil = 7;
    mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_DEPTH_BUFFER | MX_CLEAR_OPTIONS_STENCIL, MX_VEC4_ZERO, 0.5f,
                            start);
    assert_ok(mx_device_set_depth_stencil_state(device, &stencil));
    apply_vertex_colors();
    assert_ok(mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, quad, 2,
                                             &MX_VERTEX_POSITION_COLOR_TEXTURE));
}

static void stencil_operations_masks_and_sides_work(void **state) {
    const int from_255[] = {255, 0, 7, 0, 254, 255, 254, 0}, from_0[] = {0, 0, 7, 1, 255, 1, 0, 255};
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE);
    for (int operation = 0; operation < 8; operation++) {
        MxDepthStencilState pass = MX_DEPTH_STENCIL_STATE_NONE, depth_fail = MX_DEPTH_STENCIL_STATE_DEFAULT;
        pass.stencil_pass = depth_fail.stencil_depth_buffer_fail = operation;
        stencil_with(pass, 255, true);
        assert_true(stencil_is(from_255[operation]) && !stencil_is(100));
        stencil_with(depth_fail, 0, false);
        assert_true(stencil_is(from_0[operation]));
    }
    MxDepthStencilState sided = MX_DEPTH_STENCIL_STATE_NONE;
    sided.two_sided_stencil_mode = true;
    sided.stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    sided.stencil_mask = 0x0F;
    sided.stencil_pass = MX_STENCIL_OPERATION_INCREMENT;
    sided.counter_clockwise_stencil_function = MX_COMPARE_FUNCTION_NEVER;
    sided.counter_clockwise_stencil_fail = MX_STENCIL_OPERATION_INVERT;
    sided.stencil_write_mask = 0x3F;
    stencil_with(sided, 0x17, false);
    assert_true(stencil_is(0x18));
    stencil_with(sided, 0x17, true);
    assert_true(stencil_is(0x28));
}

static void draw_triangle(MxVec3 a, MxVec3 b, MxVec3 c) {
    MxVertexPositionColor corners[] = {{a, color(WHITE)}, {b, color(WHITE)}, {c, color(WHITE)}};
    apply_vertex_colors();
    assert_ok(
        mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, corners, 1, &MX_VERTEX_POSITION_COLOR));
}

static int white_after_slanted_triangle(const MxRasterizerState *rasterizer) {
    mx_device_set_rasterizer_state(device, rasterizer);
    mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET | MX_CLEAR_OPTIONS_DEPTH_BUFFER, mx_vec4(0, 0, 0, 1), 0.6f,
                            0);
    draw_triangle(mx_vec3(-0.9f, -0.8f, 0.1f), mx_vec3(0, 0.9f, 0.5f), mx_vec3(0.9f, -0.7f, 0.1f));
    return test_count_pixels(look(), WHITE, 0);
}

static void culling_fill_mode_slope_bias_and_multisampling_work(void **state) {
    int solid = white_after_slanted_triangle(NULL);
    assert_in_range(solid, 360, 400);
    assert_int_equal(test_count_pixels(look(), BLACK, 0), SIDE * SIDE - solid);
    assert_int_equal(white_after_slanted_triangle(&MX_RASTERIZER_STATE_CULL_CLOCKWISE), 0);
    assert_in_range(white_after_slanted_triangle(&(MxRasterizerState){.fill_mode = MX_FILL_MODE_WIRE_FRAME}), 70, 90);
    assert_in_range(white_after_slanted_triangle(&(MxRasterizerState){.slope_scale_depth_bias = 20}), 150, solid - 50);

    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.multi_sample_count = 4, .no_software_multi_sampling = true}));
    assert_int_equal(mx_device_presentation_parameters(device).multi_sample_count == 4,
                     !mx_device_adapter(device).is_software);
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE, .multi_sample_count = 4}));
    assert_int_equal(mx_device_presentation_parameters(device).multi_sample_count, 4);
    int smooth = white_after_slanted_triangle(NULL);
    assert_in_range(SIDE * SIDE - smooth - test_count_pixels(look(), BLACK, 0), 40, 120);
    if (mx_device_adapter(device).is_opengl_es) {
        assert_int_equal(white_after_slanted_triangle(&(MxRasterizerState){.multi_sample_anti_alias = false}), smooth);
        mx_device_set_multi_sample_mask(device, 1);
        assert_refused(draw_quad(0), "has no multi_sample_mask");
        return;
    }
    int hard = white_after_slanted_triangle(&(MxRasterizerState){.multi_sample_anti_alias = false});
    assert_int_equal(test_count_pixels(look(), BLACK, 0), SIDE * SIDE - hard);
    mx_device_set_multi_sample_mask(device, 1);
    white_after_slanted_triangle(NULL);
    assert_pixel_near(16, 16, 0x404040FF, 1);
}

static void pixel_centres_are_xnas_unless_the_shift_is_off(void **state) {
    for (int off = 0; off < 2; off++) {
        mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE, .no_half_pixel_shift = off});
        const float edge = 4.25f / SIDE * 2 - 1; // between pixel 4's centre in Direct3D 9 and its centre in OpenGL
        draw_triangle(mx_vec3(edge, -edge, 0), mx_vec3(9, -edge, 0), mx_vec3(edge, -9, 0));
        assert_covers(WHITE, 5 - off, 5 - off, SIDE, SIDE);
        show(quadrant_texture());
        assert_covers(WHITE, 1, 1, 1, 1);
    }
}

static void each_usage_decides_what_a_target_holds_when_set_again(void **state) {
    for (int usage = 0; usage < 3; usage++) {
        MxRenderTargetDesc desc = {
            .width = 8, .height = 8, .usage = usage, .depth_format = MX_DEPTH_FORMAT_DEPTH24, .multi_sample_count = 4};
        MxTexture target = mx_render_target_create(device, &desc);
        assert_int_equal(mx_render_target_multi_sample_count(target), 4);
        mx_device_set_depth_stencil_state(device, NULL);
        mx_device_set_render_target(device, target);
        fill(RED, 0.25f);
        assert_ok(mx_device_set_render_target(device, target)); // the current one: nothing is discarded
        show(target);
        assert_covers(RED, 0, 0, 8, 8);
        mx_device_set_render_target(device, target);
        mx_device_set_depth_stencil_state(device, NULL);
        mx_device_set_viewport(device, mx_viewport(0, 0, 4, 8));
        fill(GREEN, 0.5f);
        show(target);
        assert_pixel(1, 1, usage == MX_RENDER_TARGET_USAGE_DISCARD_CONTENTS ? GREEN : RED);
        assert_pixel(6, 1, usage == MX_RENDER_TARGET_USAGE_DISCARD_CONTENTS ? DISCARDED : RED);
    }
}

static void cube_faces_float_formats_and_mipmaps_are_drawn_to(void **state) {
    MxRenderTargetDesc desc = {
        .kind = MX_TEXTURE_KIND_CUBE, .width = 4, .format = MX_SURFACE_FORMAT_VECTOR4, .mipmap = true};
    MxTexture cube = mx_render_target_create(device, &desc);
    for (int face = 0; face < 6; face++) {
        assert_ok(mx_device_set_render_target_cube(device, cube, face));
        mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET, mx_vec4(100.0f * (float)face, -2, 0, 1), 1, 0);
    }
    mx_device_set_render_target(device, MX_NO_TEXTURE);
    for (int face = 0; face < 6; face++) {
        MxVec4 texel;
        assert_ok(mx_texture_get_data_region(cube, &(MxTextureRegion){.level = 2, .face = face}, &texel, sizeof texel));
        assert_near(texel.x, 100 * face, 1e-3);
        assert_near(texel.y, -2, 1e-5);
    }
    for (int format = 0; format < MX_SURFACE_FORMAT_COUNT; format++) {
        MxTexture target =
            mx_render_target_create(device, &(MxRenderTargetDesc){.width = 4, .height = 4, .format = format});
        MxSurfaceFormat offered = format;
        mx_device_query_render_target_format(device, &offered, &(int){0});
        bool falls_back = (format >= MX_SURFACE_FORMAT_DXT1 && format <= MX_SURFACE_FORMAT_NORMALIZED_BYTE4) ||
                          format == MX_SURFACE_FORMAT_ALPHA8;
        assert_int_equal(offered, falls_back ? MX_SURFACE_FORMAT_COLOR : format);
        assert_int_equal(mx_texture_format(target), offered);
        assert_ok(mx_device_set_render_target(device, target));
        mx_device_clear(device, color(0x00FFFFFF));
        show(target);
        assert_covers(0x00FFFFFF, 0, 0, 4, 4);
    }
}

static void misused_targets_are_refused(void **state) {
    MxTexture target = mx_render_target_create(device, &(MxRenderTargetDesc){.width = 8, .height = 8});
    MxTexture wider = mx_render_target_create(device, &(MxRenderTargetDesc){.width = 9, .height = 8});
    MxEffect effect = mx_alpha_test_effect_create(device);
    mx_effect_set_texture(effect, target);
    assert_ok(mx_effect_apply(effect) && draw_quad(0));
    assert_ok(mx_graphics_resource_set_name(target.id, "minimap") && mx_graphics_resource_set_tag(target.id, &effect));
    assert_string_equal(mx_graphics_resource_name(target.id), "minimap");
    assert_string_equal(mx_graphics_resource_name(effect.id), "");
    assert_ptr_equal(mx_graphics_resource_tag(target.id), &effect);
    mx_device_set_render_target(device, target);
    assert_refused(draw_quad(0), "cannot sample the current render target: minimap is in slot 0");
    assert_ok(mx_device_set_texture(device, 0, wider) && draw_quad(0));
    assert_refused(mx_device_set_texture(device, 0, target), "current render target");
    assert_refused(draw_quad(0), "cannot sample the current render target");
    assert_refused(mx_texture_get_data(target, (MxColor[64]){0}, 256), "current render target");
    assert_false(mx_device_present(device));
    assert_error_contains("while a render target is set");
    assert_refused(mx_device_set_render_target(device, solid_texture(RED)), "mx_render_target_create");
    assert_refused(mx_device_set_render_targets(device, (MxRenderTargetBinding[]){{target, 0}, {wider, 0}}, 2),
                   "one size");
    assert_refused(mx_device_set_render_targets(device, (MxRenderTargetBinding[]){{target, 0}, {target, 0}}, 2),
                   "twice");
    mx_texture_destroy(target);
    assert_error_contains("destroyed while it was set");
    assert_int_equal(mx_device_get_render_targets(device, (MxRenderTargetBinding[MX_MAX_RENDER_TARGETS]){0}), 0);
    assert_refused(draw_quad(0), "texture has been destroyed");
    fill(GREEN, 0);
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
}

static void a_query_counts_the_pixels_that_pass(void **state) {
    MxOcclusionQuery query = mx_occlusion_query_create(device);
    assert_refused(mx_occlusion_query_end(query), "must begin");
    assert_int_equal(mx_occlusion_query_pixel_count(query), -1);
    mx_device_set_viewport(device, mx_viewport(0, 0, 10, 3));
    fill(RED, 0.25f);
    mx_device_set_viewport(device, mx_viewport(0, 0, 10, 10));
    assert_ok(mx_occlusion_query_begin(query));
    assert_refused(mx_occlusion_query_begin(query), "until the last one has ended");
    fill(GREEN, 0.5f);
    assert_false(mx_occlusion_query_is_complete(query));
    assert_ok(mx_occlusion_query_end(query));
#ifdef __EMSCRIPTEN__
    assert_refused(mx_occlusion_query_any_passed(query), "cannot wait");
    return;
#endif
    if (mx_device_adapter(device).is_opengl_es)
        assert_refused(mx_occlusion_query_pixel_count(query) >= 0, "use mx_occlusion_query_any_passed");
    else
        assert_int_equal(mx_occlusion_query_pixel_count(query), 70);
    assert_true(mx_occlusion_query_any_passed(query) && mx_occlusion_query_is_complete(query));
    assert_ok(mx_occlusion_query_begin(query));
    fill(BLUE, 0.75f);
    assert_ok(mx_occlusion_query_end(query));
    assert_false(mx_occlusion_query_any_passed(query));
    assert_int_equal(mx_occlusion_query_pixel_count(query), 0);
    mx_occlusion_query_begin(query);
    mx_occlusion_query_destroy(query);
    assert_false(mx_occlusion_query_is_valid(query));
    assert_ok(mx_occlusion_query_begin(mx_occlusion_query_create(device)));
}

static void resizing_keeps_resources_and_present_counts_draws(void **state) {
    MxTexture texture = quadrant_texture();
    const MxPoint sizes[] = {{1, 1}, {50, 7}, {9, 70}};
    for (int i = 0; i < MX_COUNT_OF(sizes); i++) {
        assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = sizes[i].x, .height = sizes[i].y}));
        fill(BLUE, 0);
        assert_covers(BLUE, 0, 0, sizes[i].x, sizes[i].y);
        show(texture);
        assert_ok(mx_device_present(device));
        assert_int_equal(mx_device_last_frame_draw_call_count(device), 2);
        assert_int_equal(mx_device_draw_call_count(device), 0);
        assert_pixel(0, 0, RED);
    }
    mx_device_clear(device, color(0x10203040));
    assert_ok(mx_device_save_screenshot(device, test_temp_path("shot.png")));
    assert_int_equal(test_count_pixels(test_read_png(test_temp_path("shot.png")), 0x102030FF, 0), 9 * 70);
    MxGraphicsAdapter adapter = mx_device_adapter(device);
    assert_true(adapter.description[0] && adapter.max_texture_size >= 4096 && mx_device_display_mode(device).width > 0);
}

static void check_reach_resources(MxDevice *reach) {
    const struct {
        MxTextureDesc desc;
        const char *limit;
    } cases[] = {
        {{.width = 2049, .height = 1}, "Reach profile limits a texture to 2048"},
        {{.kind = MX_TEXTURE_KIND_CUBE, .width = 1024}, "Reach profile limits a cube map to 512"},
        {{.kind = MX_TEXTURE_KIND_3D, .width = 2, .height = 2, .depth = 2}, "Reach profile has no 3D"},
        {{.width = 3, .height = 4, .mipmap = true}, "powers of two"},
        {{.width = 12, .height = 4, .format = MX_SURFACE_FORMAT_DXT1}, "powers of two"},
        {{.width = 4, .height = 4, .format = MX_SURFACE_FORMAT_SINGLE}, "lacks the surface format Single"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_refused(mx_texture_create(reach, &cases[i].desc).id, cases[i].limit);
        assert_ok(mx_texture_create(device, &cases[i].desc).id);
    }
    MxVertexDeclaration halves = {0};
    mx_vertex_declaration_add(&halves, MX_VERTEX_ELEMENT_FORMAT_HALF_VECTOR4, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    assert_refused(mx_vertex_buffer_create(reach, &(MxVertexBufferDesc){.declaration = &halves, .vertex_count = 1}).id,
                   "half-precision");
    assert_refused(mx_index_buffer_create(reach, &(MxIndexBufferDesc){.element_size = 1, .index_count = 3}).id,
                   "32-bit indices");
    assert_refused(mx_occlusion_query_create(reach).id, "occlusion queries");
}

static void reach_names_each_limit_and_leaves_other_devices_alone(void **state) {
    MxDevice *reach = mx_device_create(&(MxDeviceDesc){.width = 4, .height = 4, .reach_profile = true});
    assert_ok(reach);
    assert_int_equal(mx_device_graphics_profile(reach), MX_GRAPHICS_PROFILE_REACH);
    assert_int_equal(mx_device_graphics_profile(device), MX_GRAPHICS_PROFILE_HI_DEF);
    check_reach_resources(reach);
    MxRenderTargetDesc odd = {.width = 3, .height = 3};
    MxRenderTargetBinding pair[] = {{mx_render_target_create(reach, &odd), 0},
                                    {mx_render_target_create(reach, &odd), 0}};
    assert_refused(mx_device_set_render_targets(reach, pair, 2), "one render target");
    assert_refused(mx_device_set_render_targets(device, pair, 1), "another graphics device");
    assert_refused(mx_device_draw_primitives(reach, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 65536), "65535 primitives");
    assert_refused(mx_device_draw_instanced_primitives(reach, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, 1, 1),
                   "instancing");
    assert_refused(mx_device_get_back_buffer_data(reach, NULL, (MxColor[16]){0}, 64), "back buffer");
    assert_refused(mx_device_set_blend_state(reach, &(MxBlendState){.alpha_source_blend = MX_BLEND_ZERO}),
                   "alpha differently");
    MxSpriteBatch *sprites = mx_sprite_batch_create(reach);
    mx_sprite_batch_begin(sprites, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_WRAP});
    mx_sprite_batch_draw(sprites, pair[0].render_target, MX_VEC2_ZERO, MX_COLOR_WHITE);
    assert_refused(mx_sprite_batch_end(sprites), "Clamp address mode");

    mx_sprite_batch_begin(sprites, NULL);
    mx_sprite_batch_draw_rect(sprites, mx_device_white_texture(reach), mx_rect(0, 0, 4, 4), NULL, color(BLUE));
    fill(GREEN, 0);
    assert_ok(mx_sprite_batch_end(sprites) && mx_device_save_screenshot(reach, test_temp_path("reach.png")));
    assert_int_equal(test_count_pixels(test_read_png(test_temp_path("reach.png")), BLUE, 0), 16);
    mx_device_destroy(reach);
    assert_false(mx_texture_is_valid(pair[0].render_target));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
}

CANVAS_MAIN(CANVAS_TEST(a_viewport_in_a_short_target_is_placed_and_sampled_from_the_top),
            CANVAS_TEST(the_scissor_is_in_target_pixels_and_spares_clear),
            CANVAS_TEST(bad_viewports_states_and_clears_are_refused),
            CANVAS_TEST(every_blend_factor_and_function_gives_its_formula),
            CANVAS_TEST(depth_functions_range_and_bias_decide_what_is_drawn),
            CANVAS_TEST(stencil_operations_masks_and_sides_work),
            CANVAS_TEST(culling_fill_mode_slope_bias_and_multisampling_work),
            CANVAS_TEST(pixel_centres_are_xnas_unless_the_shift_is_off),
            CANVAS_TEST(each_usage_decides_what_a_target_holds_when_set_again),
            CANVAS_TEST(cube_faces_float_formats_and_mipmaps_are_drawn_to), CANVAS_TEST(misused_targets_are_refused),
            CANVAS_TEST(a_query_counts_the_pixels_that_pass),
            CANVAS_TEST(resizing_keeps_resources_and_present_counts_draws),
            CANVAS_TEST(reach_names_each_limit_and_leaves_other_devices_alone))
