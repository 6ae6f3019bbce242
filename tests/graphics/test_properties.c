// Each getter gives XNA's default, or what was set.
#include "canvas.h"

static void stock_effects_keep_their_properties(void **state) {
    MxEffect basic = mx_basic_effect_create(device);
    assert_false(mx_effect_is_fog_enabled(basic) || mx_effect_prefers_per_pixel_lighting(basic) ||
                 mx_basic_effect_is_texture_enabled(basic));
    assert_true(mx_effect_fog_start(basic) == 0 && mx_effect_fog_end(basic) == 1);
    mx_effect_set_fog_enabled(basic, true);
    mx_effect_set_fog_color(basic, MX_VEC3_UP);
    mx_effect_set_prefer_per_pixel_lighting(basic, true);
    mx_basic_effect_set_texture_enabled(basic, true);
    mx_effect_set_world(basic, mx_matrix_create_rotation_x(1));
    mx_effect_set_view(basic, mx_matrix_create_rotation_y(1));
    mx_effect_set_projection(basic, mx_matrix_create_rotation_z(1));
    MxEffect clone = mx_effect_clone(basic);
    assert_true(mx_effect_is_fog_enabled(clone) && mx_effect_prefers_per_pixel_lighting(clone) &&
                mx_basic_effect_is_texture_enabled(clone));
    assert_true(mx_vec3_equals(mx_effect_fog_color(clone), MX_VEC3_UP));
    assert_true(mx_matrix_equals(mx_effect_world(clone), mx_matrix_create_rotation_x(1)));
    assert_true(mx_matrix_equals(mx_effect_view(clone), mx_matrix_create_rotation_y(1)));
    assert_true(mx_matrix_equals(mx_effect_projection(clone), mx_matrix_create_rotation_z(1)));

    MxEffect shiny = mx_environment_map_effect_create(device);
    mx_environment_map_effect_set_specular(shiny, MX_VEC3_RIGHT);
    assert_true(mx_environment_map_effect_amount(shiny) == 1 &&
                mx_vec3_equals(mx_environment_map_effect_specular(shiny), MX_VEC3_RIGHT));
    assert_int_equal(mx_alpha_test_effect_alpha_function(mx_alpha_test_effect_create(device)),
                     MX_COMPARE_FUNCTION_GREATER);
    assert_refused(mx_basic_effect_is_texture_enabled(shiny), "EnvironmentMapEffect");
}

static void parameters_read_back_in_any_numeric_type(void **state) {
    const char *source =
        "uniform bool On; uniform int Count; uniform vec3 Axis; uniform vec4 Tint; uniform ivec2 Cells[2];\n"
        "uniform sampler2D Picture;\nout vec4 o;\nvoid main() { o = Tint; }\n";
    MxEffect effect = mx_effect_create(device, &(MxEffectDesc){source});
    MxTexture picture = solid_texture(RED);
    assert_ok(mx_effect_parameter_set_int(effect, "On", 5) && mx_effect_parameter_set_float(effect, "Count", -3) &&
              mx_effect_parameter_set_vec3(effect, "Axis", MX_VEC3_FORWARD) &&
              mx_effect_parameter_set_vec4(effect, "Tint", mx_vec4(1, 2, 3, 4)) &&
              mx_effect_parameter_set_floats(effect, "Cells", (float[]){5, 6, 7, 8}, 4) &&
              mx_effect_parameter_set_texture(effect, "Picture", picture));
    assert_true(mx_effect_parameter_get_bool(effect, "On"));
    assert_int_equal(mx_effect_parameter_get_int(effect, "Count"), -3);
    assert_true(mx_vec3_equals(mx_effect_parameter_get_vec3(effect, "Axis"), MX_VEC3_FORWARD));
    assert_true(mx_quat_equals(mx_effect_parameter_get_quat(effect, "Tint"), (MxQuat){1, 2, 3, 4}));
    assert_ok(mx_effect_parameter_set_quat(effect, "Tint", MX_QUAT_IDENTITY));
    assert_true(mx_vec4_equals(mx_effect_parameter_get_vec4(effect, "Tint"), mx_vec4(0, 0, 0, 1)));
    assert_int_equal(mx_effect_parameter_get_texture(effect, "Picture").id, picture.id);
    int ints[4];
    float floats[6];
    assert_ok(mx_effect_parameter_get_ints(effect, "Cells", ints, 4) &&
              mx_effect_parameter_get_floats(effect, "Cells", floats, 2));
    assert_true(ints[0] == 5 && ints[3] == 8 && floats[1] == 6);
    assert_refused(mx_effect_parameter_get_floats(effect, "Cells", floats, 6), "does not fit");
}

static void the_device_gives_its_bindings_and_single_states(void **state) {
    MxVertexBuffer vertices = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){&MX_VERTEX_POSITION_COLOR, 7, .usage = MX_BUFFER_USAGE_WRITE_ONLY});
    MxIndexBuffer indices = mx_index_buffer_create(device, &(MxIndexBufferDesc){.index_count = 9});
    assert_true(mx_vertex_buffer_vertex_count(vertices) == 7 &&
                mx_vertex_buffer_usage(vertices) == MX_BUFFER_USAGE_WRITE_ONLY);
    assert_true(mx_index_buffer_index_count(indices) == 9 && mx_index_buffer_usage(indices) == MX_BUFFER_USAGE_NONE);
    assert_ok(mx_device_set_vertex_buffers(device, (MxVertexBufferBinding[]){{vertices}, {vertices, 2, 1}}, 2) &&
              mx_device_set_indices(device, indices));
    MxVertexBufferBinding bound[MX_MAX_VERTEX_STREAMS];
    assert_int_equal(mx_device_get_vertex_buffers(device, bound), 2);
    assert_true(bound[1].vertex_buffer.id == vertices.id && bound[1].vertex_offset == 2 &&
                bound[1].instance_frequency == 1);
    assert_int_equal(mx_device_indices(device).id, indices.id);

    assert_true(mx_rect_equals(mx_device_scissor_rectangle(device), mx_rect(0, 0, SIDE, SIDE)));
    mx_device_set_blend_factor(device, MX_COLOR_TEAL);
    mx_device_set_multi_sample_mask(device, 5);
    mx_device_set_reference_stencil(device, 9);
    assert_true(mx_color_equals(mx_device_blend_factor(device), MX_COLOR_TEAL));
    assert_true(mx_device_multi_sample_mask(device) == 5 && mx_device_reference_stencil(device) == 9);
    assert_ok(mx_device_set_blend_state(device, NULL) && mx_device_set_depth_stencil_state(device, NULL));
    assert_true(mx_device_multi_sample_mask(device) == UINT32_MAX && mx_device_reference_stencil(device) == 0);
}

static void the_four_states_are_put_back_together(void **state) {
    MxDeviceStates states = {MX_BLEND_STATE_ADDITIVE, MX_DEPTH_STENCIL_STATE_NONE, MX_RASTERIZER_STATE_CULL_NONE,
                             MX_SAMPLER_STATE_POINT_CLAMP};
    assert_ok(mx_device_set_states(device, &states));
    MxDeviceStates saved = mx_device_states(device);
    assert_ok(mx_device_set_blend_state(device, NULL) && mx_device_set_depth_stencil_state(device, NULL) &&
              mx_device_set_rasterizer_state(device, NULL) && mx_device_set_sampler_state(device, 0, NULL));
    assert_ok(mx_device_set_states(device, &saved));
    assert_int_equal(mx_device_blend_state(device).color_destination_blend, MX_BLEND_ONE);
    assert_false(mx_device_depth_stencil_state(device).depth_buffer_enable);
    assert_int_equal(mx_device_rasterizer_state(device).cull_mode, MX_CULL_MODE_NONE);
    assert_int_equal(mx_device_sampler_state(device, 0).filter, MX_TEXTURE_FILTER_POINT);
}

static void textures_and_targets_describe_themselves(void **state) {
    MxTexture volume =
        mx_texture_create(device, &(MxTextureDesc){.kind = MX_TEXTURE_KIND_3D, .width = 2, .height = 2, .depth = 3});
    assert_true(mx_texture_depth(volume) == 3 && mx_texture_device(volume) == device &&
                !mx_texture_is_render_target(volume));
    MxVirtualResolution *resolution = mx_virtual_resolution_create(
        device, &(MxVirtualResolutionDesc){.width = 8, .height = 4, .scaling_mode = MX_SCALING_MODE_STRETCH});
    MxTexture target = mx_virtual_resolution_target(resolution);
    assert_true(mx_texture_is_render_target(target) && mx_texture_width(target) == 8);
    assert_int_equal(mx_render_target_depth_stencil_format(target), MX_DEPTH_FORMAT_DEPTH24_STENCIL8);
    assert_int_equal(mx_virtual_resolution_scaling_mode(resolution), MX_SCALING_MODE_STRETCH);
    mx_virtual_resolution_destroy(resolution);
    assert_false(mx_texture_is_render_target(target));
}

CANVAS_MAIN(CANVAS_TEST(stock_effects_keep_their_properties), CANVAS_TEST(parameters_read_back_in_any_numeric_type),
            CANVAS_TEST(the_device_gives_its_bindings_and_single_states),
            CANVAS_TEST(the_four_states_are_put_back_together), CANVAS_TEST(textures_and_targets_describe_themselves))
