#include "canvas.h"

#include <string.h>

static void parameters_of_every_shape_reach_the_shader(void **state) {
    MxEffect effect =
        filler("#define N 2\nstruct Light { vec3 color; float gain; };\n"
               "uniform float Start = 0.2, Unused[3]; uniform vec2 Pairs[N]; uniform bool On; uniform ivec2 Steps;\n"
               "uniform Light Lights[2]; uniform mat3 Turn; uniform highp vec4 Extra;",
               "vec4(Start + Pairs[1].y, On ? float(Steps.y) / 255.0 : 0.0, Lights[1].color.b * Lights[1].gain, (Turn "
               "* vec3(1, 0, 0)).y) + Extra");
    assert_near(mx_effect_parameter_get_float(effect, "Start"), 0.2, 1e-7);
    assert_int_equal(result_of(effect), 0x33000000);
    assert_ok(mx_effect_parameter_set_floats(effect, "Pairs", (float[]){0, 0, 0, 0.4f}, 4));
    assert_ok(mx_effect_parameter_set_bool(effect, "On", true) &&
              mx_effect_parameter_set_ints(effect, "Steps", (int[]){1, 7}, 2));
    assert_ok(mx_effect_parameter_set_vec3(effect, "Lights[1].color", mx_vec3(0, 0, 0.1f)) &&
              mx_effect_parameter_set_int(effect, "Lights[1].gain", 4));
    assert_ok(mx_effect_parameter_set_matrix(effect, "Turn", mx_matrix_create_rotation_z(MX_PI / 2)));
    assert_ok(mx_effect_parameter_set_floats(effect, "Unused", (float[]){1, 2, 3}, 3));
    assert_int_equal(result_of(effect), 0x990766FF);
    assert_near(mx_effect_parameter_get_matrix(effect, "Turn").m12, 1, 1e-6);
    assert_near(mx_effect_parameter_get_vec2(effect, "Steps").y, 7, 0);

    MxEffectParameter pairs = mx_effect_parameter(effect, mx_effect_find_parameter(effect, "Pairs"));
    assert_true(pairs.parameter_class == MX_EFFECT_PARAMETER_CLASS_VECTOR &&
                pairs.parameter_type == MX_EFFECT_PARAMETER_TYPE_SINGLE);
    assert_true(pairs.column_count == 2 && pairs.element_count == 2 && pairs.slot == -1);
    assert_null(mx_effect_parameter(effect, mx_effect_parameter_count(effect)).name);
    assert_refused(mx_effect_parameter_set_float(effect, "start", 1),
                   "test.glsl: the effect has no parameter \"start\"");
    assert_refused(mx_effect_parameter_set_vec3(effect, "Extra", MX_VEC3_ONE), "does not fit");
    assert_refused(mx_effect_parameter_set_floats(effect, "Pairs", (float[6]){0}, 6), "does not fit");
    assert_refused(mx_effect_parameter_set_texture(effect, "Start", MX_NO_TEXTURE), "does not fit");

    MxEffect clone = mx_effect_clone(effect);
    mx_effect_parameter_set_bool(clone, "On", false);
    assert_int_equal(result_of(clone), 0x990066FF);
    assert_int_equal(result_of(effect), 0x990766FF);
    mx_effect_destroy(effect);
    assert_int_equal(result_of(clone), 0x990066FF);
}

static void samplers_take_slots_in_the_order_declared(void **state) {
    MxEffect effect = filler("uniform sampler2D Zebra; // uniform sampler2D Commented;\nuniform sampler2D Idle; "
                             "uniform sampler3D Volume; uniform samplerCube Apple;",
                             "vec4(texture(Zebra, vec2(1.25, 0.25)).r, texture(Volume, vec3(0.5, 0.5, 1.25)).g, "
                             "texture(Apple, vec3(0, -1, 0)).b, 1)");
    assert_int_equal(mx_effect_parameter(effect, mx_effect_find_parameter(effect, "Apple")).slot, 3);
    assert_int_equal(result_of(effect), BLACK);
    MxColor six[6] = {{0, 10, 0, 0}, {0, 20, 0, 0}, [3] = {0, 0, 30, 0}};
    mx_effect_parameter_set_texture(
        effect, "Volume",
        mx_texture_create(
            device, &(MxTextureDesc){.kind = MX_TEXTURE_KIND_3D, .width = 1, .height = 1, .depth = 2, .pixels = six}));
    mx_effect_parameter_set_texture(
        effect, "Apple",
        mx_texture_create(device, &(MxTextureDesc){.kind = MX_TEXTURE_KIND_CUBE, .width = 1, .pixels = six}));
    assert_ok(mx_device_set_texture(device, 0, quadrant_texture()));
    assert_int_equal(result_of(effect), 0x00141EFF);
    mx_effect_parameter_set_sampler_state(effect, "Zebra", &MX_SAMPLER_STATE_POINT_WRAP);
    mx_effect_parameter_set_sampler_state(effect, "Volume", &MX_SAMPLER_STATE_POINT_WRAP);
    assert_int_equal(result_of(effect), 0xFF0A1EFF);
}

static void matrices_and_pixel_centres_match_the_stock_effects(void **state) {
    const char *forms[] = {"WorldViewProjection", "Projection * View * World",
                           "ViewProjection * transpose(inverse(WorldInverseTranspose))"};
    uint8_t expected[SIDE * SIDE * 4];
    for (int i = -1; i < MX_COUNT_OF(forms); i++) {
        MxEffect effect =
            i < 0 ? mx_basic_effect_create(device)
                  : compile(test_format("uniform mat4 World, View, Projection, ViewProjection, WorldViewProjection, "
                                        "WorldInverseTranspose;\n"
                                        "#if defined(VERTEX_SHADER)\nin vec4 Position0;\nvoid main() { gl_Position = "
                                        "%s * Position0; return; }\n"
                                        "#else\nout vec4 o;\nvoid main() { o = vec4(gl_FrontFacing); }\n#endif\n",
                                        forms[i]));
        mx_effect_set_world(effect, mx_matrix_compose(mx_vec3(0.4f, 0.7f, 1),
                                                      mx_quat_create_from_yaw_pitch_roll(0.3f, 0.2f, 0.5f),
                                                      mx_vec3(0.3f, 0, 0)));
        mx_effect_set_view(effect, mx_matrix_create_look_at(mx_vec3(0, 1, 3), MX_VEC3_ZERO, MX_VEC3_UP));
        mx_effect_set_projection(effect, mx_matrix_create_perspective_field_of_view(1, 1, 1, 9));
        mx_device_clear(device, color(BLACK));
        result_of(effect);
        if (i < 0) memcpy(expected, look().rgba, sizeof expected);
        assert_memory_equal(look().rgba, expected, sizeof expected);
        assert_in_range(test_count_pixels(look(), WHITE, 0), 100, 400);
    }
}

static const char TECHNIQUES[] =
    "#pragma technique Plain\n#pragma technique Layers Red Green\n"
    "uniform sampler2D Sprite; uniform float Gain = 1.0;\nin vec4 Color; in vec2 TextureCoordinate; out vec4 o;\n"
    "void main() {\n    o = texture(Sprite, TextureCoordinate) * Color * Gain;\n"
    "#ifdef PASS_Red\n    o *= vec4(1, 0, 0, 0);\n#elif defined(TECHNIQUE_Layers)\n    o *= vec4(0, 1, 0, "
    "0);\n#endif\n}\n";

static void draw_sprite_with(MxEffect effect) {
    MxMatrix shift = mx_matrix_create_translation(mx_vec3(4, 2, 0));
    mx_device_clear(device, color(BLACK));
    assert_ok(mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = effect, .transform_matrix = &shift}));
    mx_sprite_batch_draw(batch, quadrant_texture(), mx_vec2(1, 1), MX_COLOR_WHITE);
    assert_ok(mx_sprite_batch_end(batch));
}

static void a_sprite_effect_runs_each_pass_of_its_technique(void **state) {
    MxEffect effect = compile(TECHNIQUES);
    assert_int_equal(mx_effect_technique_count(effect), 2);
    assert_string_equal(mx_effect_current_technique(effect), "Plain");
    draw_sprite_with(effect);
    assert_covers(WHITE, 6, 4, 1, 1);
    assert_ok(mx_effect_set_current_technique(effect, mx_effect_technique_name(effect, 1)));
    assert_int_equal(mx_effect_pass_count(effect), 2);
    assert_string_equal(mx_effect_pass_name(effect, 1), "Green");
    draw_sprite_with(effect);
    assert_covers(0xFFFF00FF, 6, 4, 1, 1);
    assert_refused(draw_quad(0), "draws only sprites");
    assert_refused(mx_effect_set_current_technique(effect, "Blur"), "no technique \"Blur\"");
    assert_refused(mx_effect_apply_pass(effect, 2), "no pass 2");
}

static void replacing_keeps_the_values_that_were_set(void **state) {
    MxEffect effect = filler("#pragma technique A\n#pragma technique B\nuniform float Set, Tuned = 0.0, Retyped;",
                             "vec4(Set, Tuned, Retyped, 1)");
    mx_effect_set_current_technique(effect, "B");
    mx_effect_parameter_set_float(effect, "Set", 0.2f);
    mx_effect_parameter_set_float(effect, "Retyped", 1);
    assert_int_equal(result_of(effect), 0x3300FFFF);
    MxEffect edited = filler("#pragma technique C\n#pragma technique A\n#pragma technique B\nuniform vec2 Retyped; "
                             "uniform float Tuned = 0.4, Set;",
                             "vec4(Tuned, Set, Retyped.x, 1)");
    assert_ok(mx_effect_replace(effect, edited));
    assert_false(mx_effect_is_valid(edited));
    assert_refused(draw_quad(0), "needs an effect");
    assert_string_equal(mx_effect_current_technique(effect), "B");
    assert_int_equal(result_of(effect), 0x663300FF);
    assert_refused(mx_effect_replace(effect, mx_basic_effect_create(device)), "only a custom effect");
}

static void errors_give_the_authors_file_and_line(void **state) {
    const char *cases[][2] = {
        {"out vec4 o;\n\nvoid main() { o = missing; }", "fx/a.glsl:3: "},
        {"\xEF\xBB\xBF#version 330\r\n/* caf\xC3\xA9\r\n*/ out vec4 o;\r\n// \\\r\nvoid main() { o = 1 }",
         "fx/a.glsl:5: "},
        {"#ifdef VERTEX_SHADER\rvoid main() {\r  gl_Position = nope;\r}\r#endif", "fx/a.glsl:3: "},
        {"#pragma technique A\n#pragma technique B\nvoid main() {\n#ifdef TECHNIQUE_B\n oops;\n#endif\n}",
         "fx/a.glsl:5: "},
        {"\n#error stop here\n", "fx/a.glsl:2: "},
        {"\n#pragma technique\n", "fx/a.glsl:2: expected"},
        {"#pragma technique A\n#pragma technique A\n", "fx/a.glsl:2: there is already"},
        {"#pragma technique A (\n", "fx/a.glsl:1: \"(\" is not a name"},
        {"#ifdef VERTEX_SHADER\n#endif\n", "fx/a.glsl: the vertex shader needs exactly one main"},
        {"#ifdef VERTEX_SHADER\nin vec4 pos;\nvoid main() { gl_Position = pos; }\n#else\nvoid main() {}\n#endif",
         "input \"pos\" must be named for a usage"},
        {"void f(in vec2 a) {}\nin highp vec2 uv;", "fx/a.glsl:2: with no \"#ifdef VERTEX_SHADER\" part"},
        {"in vec2 Color; out vec4 o; void main() { o = Color.xyxy; }", "fx/a.glsl: the shaders do not link"},
        {"uniform uint N; out vec4 o; void main() { o = vec4(N); }", "the uniform \"N\" must be"},
        {"\nuniform sampler2D S[2]; void main() {}", "fx/a.glsl:2: an effect has at most 15 samplers, and no arrays"},
        {"", "fx/a.glsl"},
        {"uniform float a[ /* ", "fx/a.glsl:1: "},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        if (mx_effect_create(device, &(MxEffectDesc){cases[i][0], "fx/a.glsl"}).id)
            fail_msg("this compiled: %s", cases[i][0]);
        assert_error_contains(cases[i][1]);
    }
}

static void text_as_people_save_it_compiles(void **state) {
    test_use_decimal_comma();
    MxEffect effect = filler("\xEF\xBB\xBF#version 330 core\r\n// \xE2\x80\x9Cna\xC3\xAFve\xE2\x80\x9D\r\n\t# pragma "
                             "technique\tOne \r\nuniform\xC2\xA0"
                             "float/**/A = 0.2;",
                             "vec4(A)");
    assert_string_equal(mx_effect_current_technique(effect), "One");
    assert_int_equal(result_of(effect), 0x33333333);
}

static void several_targets_take_their_own_outputs_and_masks(void **state) {
    MxEffect effect =
        compile(PLAIN_VERTEX_SHADER "layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
                                    "void main() { a = vec4(1, 0, 0, 1); b = vec4(7, 8, gl_FragCoord.y, 1); }\n#endif");
    MxRenderTargetDesc desc = {.width = 1, .height = 2, .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS};
    MxRenderTargetBinding targets[2] = {{mx_render_target_create(device, &desc), 0}};
    desc.format = MX_SURFACE_FORMAT_VECTOR4;
    targets[1].render_target = mx_render_target_create(device, &desc);
    MxBlendState blend = MX_BLEND_STATE_OPAQUE;
    blend.color_write_channels[1] &= ~MX_COLOR_WRITE_CHANNELS_RED;
    assert_ok(mx_device_set_blend_state(device, &blend) && mx_device_set_render_targets(device, targets, 2));
    assert_ok(mx_effect_apply(effect) && draw_quad(0) && mx_device_set_render_targets(device, NULL, 0));
    MxColor first[2];
    MxVec4 second[2];
    assert_ok(mx_texture_get_data(targets[0].render_target, first, sizeof first) &&
              mx_texture_get_data(targets[1].render_target, second, sizeof second));
    assert_true(mx_color_equals(first[1], color(RED)));
    assert_true(mx_vec4_equals(second[0], mx_vec4(0, 8, 0.5f, 1)));
}

static void instances_take_matrices_and_colours_at_their_frequencies(void **state) {
    MxEffect effect = compile(
        "#ifdef VERTEX_SHADER\nin vec4 Position, Color1; in mat4 BlendWeight; out vec4 tint; uniform sampler2D "
        "Heights;\n"
        "void main() { gl_Position = BlendWeight * Position; tint = Color1 * textureLod(Heights, vec2(0), 0.0); }\n"
        "#else\nin vec4 tint; out vec4 o;\nvoid main() { o = tint; }\n#endif");
    mx_effect_parameter_set_texture(effect, "Heights", solid_texture(0xFF80FFFF));
    MxVertexPositionColorTexture quad[4];
    make_quad(quad, BLUE, 0);
    MxMatrix places[3];
    for (int i = 0; i < 3; i++)
        places[i] = mx_matrix_compose(mx_vec3(1 / 6.0f, 1, 1), MX_QUAT_IDENTITY, mx_vec3(-0.76f + 0.5f * i, 0, 0));
    MxVertexDeclaration place = {0}, tint = {0};
    for (int row = 0; row < 4; row++)
        mx_vertex_declaration_add(&place, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, row);
    mx_vertex_declaration_add(&tint, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR,
                              0); // becomes Color1
    MxVertexBufferBinding streams[] = {
        {mx_vertex_buffer_create(device, &(MxVertexBufferDesc){&MX_VERTEX_POSITION_COLOR_TEXTURE, 4, quad, 0, false}),
         0, 0},
        {mx_vertex_buffer_create(device, &(MxVertexBufferDesc){&place, 3, places, 0, false}), 0, 1},
        {mx_vertex_buffer_create(device,
                                 &(MxVertexBufferDesc){&tint, 2, (MxColor[]){color(RED), color(GREEN)}, 0, false}),
         0, 2},
    };
    mx_device_set_indices(
        device,
        mx_index_buffer_create(device, &(MxIndexBufferDesc){.index_count = 4, .indices = (uint16_t[]){0, 1, 2, 3}}));
    assert_ok(mx_device_set_vertex_buffers(device, streams, 3) && mx_effect_apply(effect));
    assert_ok(mx_device_draw_instanced_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, 0, 0, 2, 3));
    assert_covers(RED, 0, 0, 16, SIDE);
    assert_covers(0x008000FF, 16, 0, 8, SIDE);
    assert_refused(mx_device_draw_instanced_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, 0, 0, 2, 4),
                   "needs 4 instances, and there are 3");
    fill(WHITE, 0); // no divisor is left behind
    assert_covers(WHITE, 0, 0, SIDE, SIDE);
}

CANVAS_MAIN(CANVAS_TEST(parameters_of_every_shape_reach_the_shader),
            CANVAS_TEST(samplers_take_slots_in_the_order_declared),
            CANVAS_TEST(matrices_and_pixel_centres_match_the_stock_effects),
            CANVAS_TEST(a_sprite_effect_runs_each_pass_of_its_technique),
            CANVAS_TEST(replacing_keeps_the_values_that_were_set), CANVAS_TEST(errors_give_the_authors_file_and_line),
            CANVAS_TEST(text_as_people_save_it_compiles), CANVAS_TEST(several_targets_take_their_own_outputs_and_masks),
            CANVAS_TEST(instances_take_matrices_and_colours_at_their_frequencies))
