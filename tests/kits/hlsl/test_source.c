// Effects from HLSL source.
#include "graphics/canvas.h"

#include <manx/content.h>
#include <manx/hlsl.h>

#include <string.h>

#define PLAIN "void Plain(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {}\n"
#define PASS(states) "pass { VertexShader = compile vs_3_0 Plain(); PixelShader = compile ps_3_0 Main(); " states " }"

static MxEffect from_source(const char *source) {
    MxEffect effect = mx_hlsl_create_effect(device, &(MxEffectDesc){source, "test.fx"}, NULL);
    if (!effect.id) fail_msg("%s\n%s", mx_error(), source);
    return effect;
}

static MxEffect shading(const char *globals, const char *body) {
    return from_source(test_format(
        "%s\n" PLAIN "float4 Main(float2 uv : TEXCOORD0) : COLOR {\n%s\n}\ntechnique { " PASS("") " }", globals, body));
}

typedef struct Sum {
    const char *expression;
    double result;
} Sum;

// With two = 2, v = (1, 2, 3, 4), m = a 2x3 matrix of 1 to 6, and seven = 7, an int.
static const Sum SUMS[] = {
    {"1 + two * 3 - -1", 8},
    {"seven / 2", 3},
    {"seven / two", 3.5},
    {"-seven % 4", -3},
    {"fmod(-7.5, two)", -1.5},
    {"(int)(-1.9 * two)", -3},
    {"(bool)two + true", 2},
    {"two > 1 && seven != 7 || !two", 0},
    {"seven << 2 >> 1", 14},
    {"0x10 + 010 + .5f + 1e1 + 2.h + 1.xxx.y * two", 38.5},
    {"dot(v > 2 ? v : -1, 1)", 5},
    {"all(v) + any(v > 4)", 1},
    {"dot(v.wzy, v)", 16},
    {"two.xx.g + v[seven - 5]", 5},
    {"m._m10 + m._13 + m[1].z + m._11_22.y", 18},
    {"mul(v.xy, m).z", 15},
    {"mul(m, v.xyz).y", 32},
    {"mul(m, transpose(m))._12", 32},
    {"(m * m + 1)[1][2]", 37},
    {"((float2x2)m)._21", 4},
    {"((float2x2)v)._21", 3},
    {"((float3x3)two)._13", 2},
    {"float4(m._11_12, v.wz).z", 4},
    {"pow(-two, 3) + pow(-two, two) + sqrt(-8 * two)", 0},
    {"length(normalize(v * 0)) + length(normalize(v))", 1},
    {"cross(v.xyz, v.wzy).y", 10},
    {"distance(v.zw, 0)", 5},
    {"reflect(v.xy, float2(0, 1)).y", -2},
    {"lerp(two, 6, 0.25) + saturate(two) + clamp(seven, 0, 3)", 7},
    {"smoothstep(4, 0, two / 2)", 0.84375},
    {"step(two, 2) + sign(-two) + abs(-seven)", 7},
    {"round(two + 0.5) + floor(-two / 4) + ceil(two / 4) + frac(-two / 8)", 3.75},
    {"log(exp(two)) + log10(50 * two) + ldexp(3, two) + rsqrt(2 * two)", 16.5},
    {"degrees(atan2(two, 2)) / 45 + tan(radians(22.5 * two))", 2},
    {"cosh(two) - sinh(two) + tanh(two)", 1.0993629},
};

#define OPERANDS "float two = 2; float4 v = {1, 2, 3, 4}; float2x3 m = {{1, 2, 3}, {4, 5, 6}}; int seven = 7;\n"

// The shader gives one more than the index of the last that is wrong.
static void check_on_gpu(const char *globals, const char *statements, const Sum *sums, int count) {
    const char *body = test_format("%s\nfloat wrong = 0;\n", statements);
    for (int i = 0; i < count; i++)
        body = test_format("%sif (!(abs((%s) - (%.7f)) < 0.002)) wrong = %d;\n", body, sums[i].expression,
                           sums[i].result, i + 1);
    uint32_t pixel = result_of(shading(globals, test_format("%sreturn float4(wrong / 255, 1, 0, 1);", body)));
    assert_int_equal(pixel & 0xFFFFFF, GREEN);
    if (pixel >> 24) fail_msg("%s is wrong on the GPU", sums[(pixel >> 24) - 1].expression);
}

static void expressions_agree_in_shaders_defaults_and_states(void **state) {
    check_on_gpu(OPERANDS, "", SUMS, MX_COUNT_OF(SUMS));
    const char *defaults = "", *passes = "";
    for (int i = 0; i < MX_COUNT_OF(SUMS); i++) {
        defaults = test_format("%sfloat sum%d = %s;\n", defaults, i, SUMS[i].expression);
        passes = test_format("%spass { DepthBias = (%s); }\n", passes, SUMS[i].expression);
    }
    MxEffect effect = from_source(test_format(OPERANDS "%stechnique {%s}", defaults, passes));
    for (int i = 0; i < MX_COUNT_OF(SUMS); i++) {
        assert_near(mx_effect_parameter_get_float(effect, test_format("sum%d", i)), SUMS[i].result, 1e-5);
        assert_ok(mx_effect_apply_pass(effect, i));
        assert_near(mx_device_rasterizer_state(device).depth_bias, SUMS[i].result, 1e-5);
    }
}

static void statements_functions_and_aggregates(void **state) {
    static const char GLOBALS[] = OPERANDS
        "struct Light { float3 color; float power[2]; }; typedef float2 Pair;\n"
        "Light lights[2] = {1, 2, 3, 4, 5, {float3(6, 7, 8), 9, 10}};\n"
        "cbuffer Block : register(b0) { float4x3 bones[2] = {(float4x3)0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}; };\n"
        "static const int SIZE = 1 + 1; static const float grid[][SIZE] = {1, 2, 3, 4, 5, 6}; static float twice = two "
        "* 2;\n"
        "float pick(float a) { return 1; } float pick(Pair a) { return 2; } float pick(int a, int b = 5) { return b; "
        "}\n"
        "float later(float row[2]); float early() { return later(grid[2]); } float later(float r[2]) { return r[0] + "
        "r[1]; }\n"
        "int split(float x, out float4 whole, inout int count) { whole = x; return count++; }\n"
        "float input(float sample, float output) { two = sample; return output; }\n";
    static const char STATEMENTS[] =
        "float total = 0, unset; [unroll(4)] for (int i = 0; i < 4; i++) { if (i == 1) continue; total += i; }\n"
        "int after = i; for (int i = 0; ; ++i) if (i > seven) break;\n"
        "int n = 0; do n += 2; while (n < 5); while (n > 4) n--; n *= 1.5;\n"
        "switch (seven) { case 7: n++; break; default: n = 0; }\n"
        "Light light = (Light)0, other = seven ? lights[seven - 6] : light; light.color.zx = v.xy; (float2)other.color "
        "= 1;\n"
        "float2 part; float count = 3, s, c, whole; int before = split(two, part, count); sincos(0 * two, s, c);\n"
        "float2x2 square = {v}; square._21_22 = 9; square *= 2; square._11_21 += float2(2, 0); float rest = modf(two + "
        "0.25, whole);";
    static const Sum CHECKS[] = {
        {"total + unset", 5},
        {"after * 10 + i", 48},
        {"n", 7},
        {"light.color.x + light.power[1]", 2},
        {"dot(other.color, 1) + other.power[1]", 20},
        {"mul(v, bones[seven - 6]).z", 90},
        {"grid[seven - 6][1] + early()", 15},
        {"twice", 4},
        {"pick(two) + pick(v.xy) * 10 + pick(seven) * 100", 521},
        {"before + count + part.y", 9},
        {"s + c", 1},
        {"determinant(square)", 0},
        {"square._11", 4},
        {"whole - rest", 1.75},
        {"lit(0.5, 0.5, two).z", 0.25},
        {"(seven & 5 | 8) ^ 1", 12},
        {"(input(5, 1), two)", 5},
    };
    check_on_gpu(GLOBALS, STATEMENTS, CHECKS, MX_COUNT_OF(CHECKS));
}

static void parameters_have_defaults_semantics_and_annotations(void **state) {
    MxEffect effect =
        from_source("struct Lamp { float3 Color : DIFFUSE; bool On; }; shared Lamp Lamps[2];\n"
                    "const float Speed : TIME <string Label = \"a \\\"b\\\"\" \"c\"; float2 Range = {0, 9};>= 3;\n"
                    "string Note = \"hello\"; static float Hidden; TextureCube Sky;\n"
                    "Technique First <int Quality = 2;> { Pass One <bool Last = true;> {} }");
    assert_int_equal(mx_effect_parameter_count(effect), 7);
    assert_string_equal(mx_effect_parameter(effect, 2).name, "Lamps[1].Color");
    assert_int_equal(mx_effect_parameter(effect, 3).parameter_type, MX_EFFECT_PARAMETER_TYPE_BOOL);
    assert_int_equal(mx_effect_parameter(effect, 6).parameter_type, MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE);
    assert_near(mx_effect_parameter_get_float(effect, "Speed"), 3, 0);
    assert_string_equal(mx_effect_parameter_get_string(effect, "Note"), "hello");
    MxEffectVariables notes =
        mx_effect_parameter_annotations(effect, mx_effect_find_parameter_by_semantic(effect, "time"));
    assert_int_equal(notes.count, 2);
    assert_string_equal(notes.items[0].text, "a \"b\"c");
    assert_near(notes.items[1].numbers[1], 9, 0);
    assert_near(mx_effect_variables_find(mx_effect_technique_annotations(effect, 0), "Quality")->numbers[0], 2, 0);
    assert_string_equal(mx_effect_pass_annotations(effect, 0).items[0].name, "Last");
}

static void passes_set_the_states_that_they_name_and_no_others(void **state) {
    MxEffect effect = from_source(
        PLAIN "bool Adds = true; float4 Main() : COLOR { return float4(0, 1, 1, 1); }\n"
              "technique { " PASS("AlphaBlendEnable = <Adds>; SrcBlend = ONE; destblend = One; ZEnable = FALSE;"
                                  "ColorWriteEnable = Red | Green | Alpha; BlendFactor = float4(1, 0, 0.2, 1);"
                                  "StencilFunc = NotEqual; StencilRef = 0x12; AlphaTestEnable = true;") " }");
    assert_contains(test_log(), "test.fx:3: XNA 4.0 has no use for AlphaTestEnable");
    mx_device_clear(device, color(RED));
    assert_int_equal(result_of(effect), 0xFFFF00FF);
    MxDepthStencilState depth = mx_device_depth_stencil_state(device);
    assert_true(!depth.depth_buffer_enable && depth.depth_buffer_write_enable);
    assert_true(depth.stencil_function == MX_COMPARE_FUNCTION_NOT_EQUAL && depth.reference_stencil == 0x12);
    assert_int_equal(mx_device_blend_state(device).blend_factor.b, 51);
    mx_effect_parameter_set_bool(effect, "Adds", false);
    assert_int_equal(result_of(effect), GREEN);
}

static void a_parameter_chooses_among_shaders_with_uniform_arguments(void **state) {
    MxEffect effect = from_source(
        PLAIN "int Choice; float Level = 1; static const int Order[] = {1, 0, 5};\n"
              "float4 Main(uniform bool is_red, uniform float level = 1) : COLOR { return float4(is_red, 0, !is_red, "
              "1) * level; }\n"
              "PixelShader Shaders[] = {compile ps_2_0 Main(true), compile ps_2_0 Main(false, Level)};\n"
              "technique { pass { VertexShader = compile vs_2_0 Plain(); PixelShader = (Shaders[Order[Choice]]); } }");
    assert_ok(mx_effect_link_all(effect));
    assert_int_equal(result_of(effect), BLUE);
    mx_effect_parameter_set_int(effect, "Choice", 1);
    assert_int_equal(result_of(effect), RED);
    mx_effect_parameter_set_int(effect, "Choice", 2);
    assert_refused(mx_effect_apply(effect), "not in the pass's array");
}

static void samplers_take_their_registers_kinds_and_states(void **state) {
    MxEffect effect = shading(
        "sampler Fixed : register(s0); sampler Tiled = sampler_state { Texture = <Tiles>; AddressU = WRAP; MagFilter = "
        "Point; };\n"
        "texture Tiles; sampler Sky; Texture2D Modern : register(t5); SamplerState Smooth { Filter = Linear; };\n"
        "float4 around(sampler s) { return texCUBE(s, float3(1, 0, 0)); }\n"
        "float4 by(Texture2D t, SamplerState s) { return t.Sample(s, 0.5); }",
        "return float4(tex2Dproj(Tiled, float4(2.5, 0.5, 0, 2)).r * tex1D(Fixed, 0).r, around(Sky).g, by(Modern, "
        "Smooth).b,\n"
        "              Modern.Load(int3(1, 0, 0)).g * tex2Dlod(Tiled, 0).r);");
    MxColor faces[6] = {color(GREEN)};
    mx_device_set_texture(device, 0, solid_texture(WHITE));
    assert_ok(
        mx_effect_parameter_set_texture(effect, "Tiles", quadrant_texture()) &&
        mx_effect_parameter_set_texture(effect, "Modern", quadrant_texture()) &&
        mx_effect_parameter_set_texture(
            effect, "Sky", mx_texture_create(device, &(MxTextureDesc){MX_TEXTURE_KIND_CUBE, 1, .pixels = faces})));
    result_of(effect);
    assert_pixel_near(3, 3, 0xFFFF80FF, 1);
    assert_int_equal(mx_effect_parameter(effect, mx_effect_find_parameter(effect, "Tiles")).slot, 1);
    assert_int_equal(mx_device_sampler_state(device, 5).filter, MX_TEXTURE_FILTER_LINEAR);

    effect = shading(
        "sampler Either { Texture = (Undeclared); }; Texture2D Sheet; SamplerState Plainly;\n"
        "float4 read(bool is_cube) { if (is_cube) return texCUBE(Either, 1); return tex2D(Either, 0); }",
        "float w, h; Sheet.GetDimensions(w, h); return Sheet.Sample(Plainly, 0.25, int2(1, 0)) * w / 2 + read(false);");
    assert_ok(mx_effect_parameter_set_texture(effect, "Undeclared", solid_texture(BLUE)) &&
              mx_effect_parameter_set_texture(effect, "Sheet", quadrant_texture()));
    assert_int_equal(result_of(effect), 0x00FFFFFF);
}

static void pixel_centres_and_faces_are_those_of_direct3d_9(void **state) {
    MxEffect effect =
        from_source(PLAIN "float4 Main(float2 uv : TEXCOORD0, float2 at : VPOS, float face : VFACE) : COLOR {\n"
                          "    float down = ddy(uv.y) * 32; clip(at - 2);\n"
                          "    return float4(at / 255, uv.x * 32 * 16 / 255, face * down);\n"
                          "} technique { " PASS("") " }");
    result_of(effect);
    assert_pixel(3, 7, 0x030730FF);
    assert_pixel(1, 7, BLACK);
}

static void a_sprite_gets_its_texture_and_tint_in_each_pass(void **state) {
    MxEffect effect =
        from_source("sampler s; void Tinted(inout float4 c : COLOR0, float2 uv : TEXCOORD) { c *= tex2D(s, uv); }\n"
                    "float4 Blue() : SV_Target { return float4(0, 0, 1, 0); }\n"
                    "technique { pass { PixelShader = compile ps_2_0 Tinted(); } pass { PixelShader = compile "
                    "ps_4_0_level_9_1 Blue(); } }");
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = effect});
    mx_sprite_batch_draw(batch, quadrant_texture(), mx_vec2(4, 4), color(GREEN));
    mx_sprite_batch_end(batch);
    assert_pixel(4, 4, BLUE);
    assert_pixel(5, 4, 0x00FFFFFF);
    assert_pixel(6, 4, BLACK);
}

static void a_model_gives_its_matrices_by_semantic(void **state) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_source_path("examples/content"), device});
    MxModel *model = mx_content_load_model(content, "scene/cat");
    assert_ok(model);
    MxMatrix view = mx_matrix_create_look_at(mx_vec3(3, 2, 3), MX_VEC3_ZERO, MX_VEC3_UP),
             projection = mx_matrix_create_perspective_field_of_view(1, 1, 0.1f, 50);
    mx_device_clear(device, color(0));
    assert_ok(mx_model_draw(model, MX_MATRIX_IDENTITY, view, projection));
    int covered = SIDE * SIDE - test_count_pixels(look(), 0, 0);
    MxEffect effect =
        from_source("matrix All : WorldViewProjection; float4 Main() : COLOR { return float4(0, 1, 0, 1); }\n"
                    "float4 Plain(float4 p : POSITION) : POSITION { return mul(p, All); } technique { " PASS("") " }");
    for (int i = 0; i < model->mesh_count; i++)
        for (int k = 0; k < model->meshes[i].part_count; k++) model->meshes[i].parts[k].effect = effect;
    mx_device_clear(device, color(0));
    assert_ok(mx_model_draw(model, MX_MATRIX_IDENTITY, view, projection));
    assert_in_range(covered, 20, SIDE * SIDE - 20);
    assert_int_equal(test_count_pixels(look(), GREEN, 0), covered);
    mx_content_destroy(content);
}

static void includes_defines_and_hot_reload(void **state) {
    test_write_text("fx/Main.fx", "\xEF\xBB\xBF#include \"Parts\\shade.fxh\"\r\n#include <parts/shade.fxh>\r\n" PLAIN
                                  "technique { " PASS("") " }");
    test_write_text("fx/parts/Shade.fxh", "#pragma once\n#include \"green.fxh\"\nfloat Red;\n"
                                          "float4 Main() : COLOR { return float4(Red, GREEN, 0.0, 1); }");
    test_write_text("fx/green.fxh", "#ifndef GREEN\n#define GREEN 0\n#endif");
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_temp_path("fx"), device, .hot_reload = true});
    test_use_decimal_comma();
    assert_ok(mx_hlsl_register(content));
    assert_int_equal(
        result_of((MxEffect){mx_content_load(content, &MX_ASSET_EFFECT, "main", &(MxEffectOptions){"A;GREEN=1.0"}).id}),
        GREEN);
    MxEffect effect = mx_content_load_effect(content, "main");
    mx_effect_parameter_set_float(effect, "Red", 1);
    MxEffect clone = mx_effect_clone(effect);

    test_write_text("fx/green.fxh", "\n\nfloat x = y;");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "green.fxh:3: \"y\" is not declared");
    assert_int_equal(result_of(effect), RED);
    test_write_text("fx/green.fxh", "#define GREEN 0.2");
    assert_int_equal(mx_content_reload_changed(content), 2);
    assert_int_equal(result_of(effect), 0xFF3300FF);
    assert_int_equal(result_of(clone), 0xFF3300FF);
    mx_content_destroy(content);
}

static const char *repeated(const char *text, int count) {
    return count == 1 ? text : test_format("%s%s", text, repeated(text, count - 1));
}

static void a_mistake_is_reported_with_its_line(void **state) {
    const char *const mistakes[][2] = {
        {"float4 f() { return float3(1, 2, 3); }", "cannot convert from float3 to float4"},
        {"float2 a; float f() { return a.z; }", "the type float2 has no component \"z\""},
        {"float a[2]; float f() { return a[2]; }", "the index 2 is outside the type float[2]"},
        {"float3 a = {1, 2};", "has 3 components, and is given 2"},
        {"const float a; void f() { a = 1; }", "cannot be assigned to"},
        {"void g(float2x2 m) {} void f() { g(float3(1, 2, 3)); }", "no function g takes (float3)"},
        {"float a = lerp(1, 2);", "lerp does not take 2 arguments"},
        {"float a = 1.2.3;", "has no component"},
        {"float a; float a;", "declared twice"},
        {"float f() { }", "must return a value"},
        {"void f() { break; }", "outside any loop"},
        {"float4 f(sampler s) { return tex2D(s, 0) + texCUBE(s, 0); }", "another kind of texture"},
        {"float4 f() : COLOR { return f(); } technique { pass { PixelShader = compile ps_2_0 f(); } }", "calls itself"},
        {"float4 f() { return 1; } technique { pass { PixelShader = compile ps_2_0 f(); } }", "needs a semantic"},
        {"float4 f() : COLOR { return 1; } VertexShader s = compile vs_2_0 f();", "no POSITION output"},
        {"technique { pass { CulMode = None; } }", "there is no state \"CulMode\""},
        {"technique { pass { PixelShader = asm { }; } }", "assembly language"},
        {"#include \"absent.fxh\"", "cannot include \"absent.fxh\""},
        {"float a;", "no technique"},
        {"float a[5000];", "from 1 to 4096"},
        {"float4x4 a[4096][4096];", "at most 65536 numbers"},
        {test_format("float a = %s1;", repeated("(", 200)), "nested more than 100 deep"},
        {test_format("float f(float a) { return %sa%s; }", repeated("isfinite(", 40), repeated(")", 40)), "too large"},
    };
    for (int i = 0; i < MX_COUNT_OF(mistakes); i++) {
        MxBytes file;
        assert_false(mx_hlsl_compile(&(MxEffectDesc){test_format("\n%s", mistakes[i][0]), "test.fx"}, NULL, &file));
        assert_error_contains(mistakes[i][1]);
        assert_error_contains("test.fx:2: ");
    }
}

CANVAS_MAIN(CANVAS_TEST(expressions_agree_in_shaders_defaults_and_states),
            CANVAS_TEST(statements_functions_and_aggregates),
            CANVAS_TEST(parameters_have_defaults_semantics_and_annotations),
            CANVAS_TEST(passes_set_the_states_that_they_name_and_no_others),
            CANVAS_TEST(a_parameter_chooses_among_shaders_with_uniform_arguments),
            CANVAS_TEST(samplers_take_their_registers_kinds_and_states),
            CANVAS_TEST(pixel_centres_and_faces_are_those_of_direct3d_9),
            CANVAS_TEST(a_sprite_gets_its_texture_and_tint_in_each_pass),
            CANVAS_TEST(a_model_gives_its_matrices_by_semantic), CANVAS_TEST(includes_defines_and_hot_reload),
            CANVAS_TEST(a_mistake_is_reported_with_its_line))
