// GLSL 3.30 as desktop drivers take it. Each shader checks itself and draws white, so on OpenGL 3.3 the driver vouches
// for the test, and on OpenGL ES the test vouches for the translation.
#include "canvas.h"

#include <string.h>

static void check_all(const char *const (*cases)[2], int count) {
    for (int i = 0; i < count; i++) {
        MxEffect effect = filler(cases[i][0], test_format("vec4(%s)", cases[i][1]));
        if (result_of(effect) != WHITE) fail_msg("false: %s, after: %s", cases[i][1], cases[i][0]);
        mx_effect_destroy(effect);
    }
}

static void integers_become_floats_wherever_the_language_says(void **state) {
    const char *const cases[][2] = {
        {"uniform int N = 3; uniform float F = 2;",
         "F * N == 6 && N / 2 * F == 2 && F * N / 2 == 3 && 1 / F == .5 && N > F && -N + F < 0 && (N > 1 ? 1 : F) == 1"
         "&& (N << 1) * F == 12 && N % 2 + F == 3 && 2u * F == 4 && (F, N) / F == 1.5 && 010 + F == 0xA && 1e0f * N == "
         "3"},
        {"uniform ivec2 P = ivec2(1, 2); uniform mat2 M = mat2(2);",
         "P * 0.5 == vec2(.5, 1) && vec2(1, 2) == P && M * P == vec2(2, 4) && (P * M).y == 4 && (M * 2)[1][1] == 4"
         "&& P.yx / 2 + 0. == vec2(1, 0) && M[P.x].y / 4 == .5"},
        {"uniform int N = 2;",
         "pow(N, 3) > 7.9 && mix(0, 4, .5) == 2 && max(N, 2.5) == 2.5 && max(N, 5) / 2 == 2 && clamp(1.5, 0, 1) == 1"
         "&& abs(-N) / 4 == 0 && sqrt(4 * N * N) / 8 > .4 && step(1, vec2(0, N)) == vec2(0, 1) && mod(5, N) == 1"
         "&& smoothstep(0, 4, N) == .5 && length(ivec2(0, N)) == 2 && all(lessThan(ivec2(N), vec2(2.5)))"
         "&& mix(ivec2(1), ivec2(N), bvec2(true, false)) == vec2(2, 1) && floor(N) / 4 == .5"},
        {"float half_of(float x) { return x / 2; } float one() { return 1.; } int f(int x) { return 1; }"
         "int f(float x) { return 2; } int f(vec2 x); int f(vec2 x) { return 3; }"
         "void set(out float x, inout int n) { x = n++; } float via() { float x; int n = 4; set(x, n); return x + n; }",
         "half_of(3) == 1.5 && one() / 2 == .5 && f(1) == 1 && f(1.) == 2 && f(ivec2(1)) == 3 && via() == 9"},
        {"struct S { int n; float x; vec2 v[2]; }; const float W[] = float[](1, 2, 3); const int K = W.length();"
         "S make() { return S(3, 3, vec2[2](ivec2(1), vec2(2))); }",
         "make().n / 2 == 1 && make().x / 2 == 1.5 && make().v[0].x / 2 == .5 && W[2] / 2 == 1.5 && K / 2 == 1"},
        {"float x = 1; float run() { float sum = 0; for (int x = 0; x < 3; x++) if (x == 1) sum += x / 2; else sum += "
         "x;"
         "sum *= 2; { int sum = 5; x = sum / 2; } int i = 0; do sum -= 1; while (++i < 2); while (i > 0) i--;"
         "switch (i) { case 0: sum /= 4; break; default: sum = 9; } float a = 1, b[2], c = a / 2; b[i] = a = 3;"
         "for (float t = 0; t < 2; t += 1) c += t; return sum + x / 4 + b[0] + c; }",
         "run() == 5.5"},
    };
    check_all(cases, MX_COUNT_OF(cases));
}

static void macros_and_conditionals_decide_the_types(void **state) {
    const char *const cases[][2] = {
        {"#define REAL float\n#define TWICE(x) ((x) * 2)\n#define APPLY(f, x) f(x)\n#define JOIN(a, b) a##b\n"
         "#define ALIAS TWICE\n#define self self\nuniform REAL JOIN(Ga, in) = APPLY(TWICE,\n 3); const int self = 1;",
         "TWICE(Gain) == 12 && ALIAS(TWICE(.5)) == 2 && JOIN(, Gain) + self == 7 && JOIN(1, 0) / 4. == 2.5"},
        {"#define N 3\n#if N * 2 > 5 && !defined(GL_ES) && defined N && __VERSION__ >= 330\n#if 0\n#error no\n#elif 1\n"
         "uniform float A = 1;\n#else\nuniform float A = 2;\n#endif\n#else\nuniform int A = 3;\n#endif\n#undef N\n"
         "#ifndef N\n#define N (1 + \\\n 1)\n#endif\n#line 40\nconst int L = __LINE__;",
         "A / N == .5 && L == 40"},
    };
    check_all(cases, MX_COUNT_OF(cases));
}

static void what_only_desktops_allow_is_rewritten(void **state) {
    const char *const cases[][2] = {
        {"uniform float sample = 2; uniform struct { float patch; } resource; precision lowp float; mediump float big "
         "= 1e6;",
         "sample == 2 && resource.patch == 0 && big + 1 > big"},
        {"uniform float Gain = 2; float twice = Gain * 2, thrice = twice + Gain; vec2 fixed_pair = vec2(1);",
         "thrice == 6 && fixed_pair.y == 1"},
        {"float inverse(float x) { return 1 / x; } uint packHalf2x16(float x) { return 7u; }",
         "inverse(4) == .25 && packHalf2x16(1) == 7u"},
        {"uniform float Implied[]; uniform float[] Listed = float[](4, 5);", "Implied[2] + Listed[1] == 5"},
    };
    check_all(cases, MX_COUNT_OF(cases));

    assert_int_equal(result_of(compile("#ifdef VERTEX_SHADER\nin vec4 Position; out Data { vec2 uv; flat int n; } to;\n"
                                       "void main() { gl_Position = Position; to.uv = vec2(1); to.n = 2; }\n#else\n"
                                       "in Data { vec2 uv; flat int n; }; out vec4 first, second;\n"
                                       "void main() { first = vec4(uv / n, 0, 1) * 2; second = vec4(0); }\n#endif")),
                     0xFFFF00FF);
    mx_device_set_texture(device, 0, solid_texture(BLUE));
    assert_int_equal(
        result_of(compile("varying vec2 uv; uniform sampler2D Picture;\n#ifdef VERTEX_SHADER\n"
                          "attribute vec4 Position; void main() { gl_Position = Position; uv = vec2(0); }\n"
                          "#else\nvoid main() { gl_FragColor = texture2D(Picture, uv) * 1; }\n#endif")),
        BLUE);
}

// The driver works the same expression out for itself, and the shader compares the two.
static void initialisers_have_the_values_that_the_driver_gives_them(void **state) {
    const char *expressions[] = {
        "vec4(radians(45), degrees(1), sin(1), cos(1))",
        "vec4(tan(1), asin(.5), acos(.5), atan(2)) + vec4(atan(1, -2), sinh(1), cosh(1), tanh(1))",
        "vec4(asinh(1), acosh(2), atanh(.5), pow(2, .3)) + vec4(exp(1), log(3), exp2(.5), log2(3))",
        "vec4(sqrt(2), inversesqrt(3), abs(-2), sign(-3.)) + vec4(floor(-1.5), trunc(-1.5), roundEven(2.5), ceil(1.2))",
        "vec4(fract(-.25), mod(-5, 3), min(1, 2.), max(1, 2)) + clamp(vec4(-1, .5, 2, 3), 0, 1)",
        "mix(vec4(1), vec4(2, 3, 4, 5), .25) + step(2, vec4(1, 2, 3, 0)) + smoothstep(0, 4, vec4(-1, 1, 3, 5))",
        "vec4(normalize(V), length(V)) + vec4(cross(V, V.zxy), dot(V, V.yyx)) + distance(V, vec3(1))",
        "vec4(reflect(V, vec3(0, 1, 0)) + refract(normalize(V), vec3(0, -1, 0), .8) + faceforward(V, V, V), 0)",
        "vec4(M * V + V * M + (M * transpose(M))[1], determinant(M))",
        "vec4(inverse(M)[2] + outerProduct(V, V.zyx)[0] + matrixCompMult(M, M)[1], mat4(M)[3][3])",
        "vec4(mat2(M)) + vec4(mat3x2(1, 2, 3, 4, 5, 6) * V, transpose(mat3x2(M))[1].xz) + mat4(2)[1]",
        "vec4(7 / 2, -7 / 2, 7 % 4, (1 << 4 | 3) ^ 1 & 5) + vec4(~1, -9 >> 1, int(-1.7), float(3u - 1u))",
        "vec4(true ? 1 : 2.5, 1 < 2 && !(2 <= 1), V == V.xyz ^^ true, V != V.zyx || false)",
        "vec4(any(lessThan(V, vec3(2))), all(greaterThanEqual(V, vec3(2))), not(equal(V, V.xxx)).yx)",
        "vec4(L[1].gain, L[0].color.g, L.length(), intBitsToFloat(floatBitsToInt(-1.5)))",
    };
    const char *constants = "const vec3 V = vec3(1, 2, 3); const mat3 M = mat3(V, 0, 1, 4, 5, 6, 0);"
                            "struct Light { vec3 color; float gain; };"
                            "const Light L[2] = Light[](Light(V, 1), Light(V * 2, 5));\n";
    const char *uniforms = "", *test = "true";
    for (int i = 0; i < MX_COUNT_OF(expressions); i++) {
        uniforms = test_format("%suniform vec4 U%d = %s;\n", uniforms, i, expressions[i]);
        test = test_format("distance(U%d, %s) > 2e-3 ? vec4(%d) / 255 : vec4(%s)", i, expressions[i], i, test);
    }
    assert_int_equal(result_of(filler(test_format("%s%s", constants, uniforms), test)), WHITE);

    MxEffect unused = filler(test_format("%suniform Light Lights[2] = L; uniform mat3 Turn = M; uniform bool On = true;"
                                         "uniform int Steps[L.length() + 1] = int[](1, 2, 3);",
                                         constants),
                             "vec4(1)");
    int steps[3];
    assert_true(mx_vec3_equals(mx_effect_parameter_get_vec3(unused, "Lights[1].color"), mx_vec3(2, 4, 6)));
    assert_near(mx_effect_parameter_get_matrix(unused, "Turn").m23, 4, 0);
    assert_true(mx_effect_parameter_get_bool(unused, "On"));
    assert_ok(mx_effect_parameter_get_ints(unused, "Steps", steps, 3));
    assert_int_equal(steps[2], 3);
}

static void a_sampler_keeps_its_bias_and_missing_channels_through_functions(void **state) {
    MxTexture levels = mx_texture_create(
        device, &(MxTextureDesc){.width = 2, .height = 2, .format = MX_SURFACE_FORMAT_SINGLE, .mipmap = true});
    assert_ok(mx_texture_set_data_region(levels, &(MxTextureRegion){.level = 1}, &(float){1}, sizeof(float)));
    MxEffect effect = filler("uniform sampler2D Other, Picture; vec4 inner(sampler2D, float);"
                             "vec4 outer(sampler2D s) { return inner(s, 0); }"
                             "vec4 inner(sampler2D s, float level) { return textureLod(s, ivec2(0), level); }",
                             "outer(Picture) * texture(Picture, gl_FragCoord.xy / textureSize(Picture, 0))"
                             "* texelFetch(Picture, ivec2(0), 1) + outer(Other)");
    mx_effect_parameter_set_texture(effect, "Picture", levels);
    assert_int_equal(result_of(effect), 0x00FFFFFF);
    MxSamplerState biased = {.filter = MX_TEXTURE_FILTER_POINT, .mip_map_level_of_detail_bias = 1};
    mx_effect_parameter_set_sampler_state(effect, "Picture", &biased);
    assert_int_equal(result_of(effect), WHITE);
}

static const char *repeated(const char *text, int count) {
    const char *all = "";
    for (int i = 0; i < count; i++) all = test_format("%s%s", all, text);
    return all;
}

static void a_shader_that_never_ends_is_refused(void **state) {
    const char *bomb = "#define M0 x x\n";
    for (int i = 1; i < 40; i++) bomb = test_format("%s#define M%d M%d M%d\n", bomb, i, i - 1, i - 1);
    const char *cases[][2] = {
        {test_format("%sM39", bomb), "test.glsl:41: the shader is too large"},
        {test_format("\nfloat x = %s1;", repeated("(", 300)),
         "test.glsl:2: a shader's blocks, expressions and macros nest"},
        {repeated("#if 1\n", 300), "test.glsl:256: a shader's blocks"},
        {"uniform float A;\nuniform float B = A;",
         "test.glsl:2: the initialiser of the uniform \"B\" must be a constant"},
        {"struct S { float x; };\nuniform S Many[2000];", "test.glsl:2: an effect has at most 1024 parameters"},
        {"\nuniform float Long[64 * 65];", "test.glsl:2: an array of uniforms has at most 4096 elements"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++)
        assert_refused(mx_effect_create(device, &(MxEffectDesc){cases[i][0], "test.glsl"}).id, cases[i][1]);
}

CANVAS_MAIN(CANVAS_TEST(integers_become_floats_wherever_the_language_says),
            CANVAS_TEST(macros_and_conditionals_decide_the_types), CANVAS_TEST(what_only_desktops_allow_is_rewritten),
            CANVAS_TEST(initialisers_have_the_values_that_the_driver_gives_them),
            CANVAS_TEST(a_sampler_keeps_its_bias_and_missing_channels_through_functions),
            CANVAS_TEST(a_shader_that_never_ends_is_refused))
