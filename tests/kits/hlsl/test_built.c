// Effects as XNA and MonoGame build them, and as Manx translates them.
#include "content/damage.h"
#include "graphics/canvas.h"

#include <manx/content.h>
#include <manx/hlsl.h>

#include "effect_writer.h"

static Builder file;

static const char SOURCE[] =
    "float4 Tint : COLOR <string UIName = \"Colour\";> = {1, 1, 0, 1};\n"
    "float Amount = 0.25;\n"
    "float4x4 World;\n"
    "texture Picture;\n"
    "sampler Reader = sampler_state { Texture = <Picture>; AddressU = Mirror; };\n"
    "void Place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) { position = mul(position, World); }\n"
    "float4 Shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Reader, uv) * Tint * float4(Amount.xxx * 2, 1); }\n"
    "technique Sprite { pass Only { PixelShader = compile ps_2_0 Shade(); } }\n"
    "technique Mesh { pass Only {\n"
    "    VertexShader = compile vs_1_1 Place(); PixelShader = compile ps_2_0 Shade(); CullMode = None;\n"
    "} }\n";

static void check_parameters(MxEffect effect) {
    assert_int_equal(mx_effect_parameter_count(effect), 4);
    assert_int_equal(mx_effect_find_parameter_by_semantic(effect, "color"), mx_effect_find_parameter(effect, "Tint"));
    assert_near(mx_effect_parameter_get_float(effect, "Amount"), 0.25, 0);
    assert_int_equal(mx_effect_parameter(effect, mx_effect_find_parameter(effect, "Picture")).slot, 0);
    assert_string_equal(mx_effect_technique_name(effect, 1), "Mesh");
    assert_string_equal(mx_effect_pass_name(effect, 0), "Only");
}

static void check_effect(MxEffect effect) {
    assert_ok(effect.id && canvas_reset(NULL) == 0);
    check_parameters(effect);
    mx_sprite_batch_begin(batch,
                          &(MxSpriteBatchDesc){.effect = effect, .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    mx_sprite_batch_draw_rect(batch, quadrant_texture(), mx_rect(4, 4, 8, 8), NULL, MX_COLOR_WHITE);
    mx_sprite_batch_end(batch);
    assert_pixel_near(5, 5, 0x800000FF, 1);
    assert_pixel_near(11, 11, 0x808000FF, 1);
    assert_int_equal(mx_device_sampler_state(device, 0).address_u, MX_TEXTURE_ADDRESS_MODE_MIRROR);

    // The mirrored quad faces away, and shows only if the pass has turned culling off.
    assert_ok(mx_effect_set_current_technique(effect, "Mesh") &&
              mx_effect_parameter_set_float(effect, "Amount", 0.5f) &&
              mx_effect_parameter_set_texture(effect, "Picture", solid_texture(0x00FFFFFF)));
    MxMatrix mirror = mx_matrix_create_scale(mx_vec3(-1 / 6.0f, 1 / 6.0f, 1));
    mx_effect_set_world(effect, mx_matrix_multiply(mirror, mx_matrix_create_translation(mx_vec3(0.5f, 0, 0))));
    assert_ok(mx_effect_apply(effect) && draw_quad(0));
    assert_covers(GREEN, 20, 12, 8, 8);
}

static void check_annotation(MxEffect effect) {
    const MxEffectVariable *label = mx_effect_variables_find(mx_effect_parameter_annotations(effect, 0), "UIName");
    assert_non_null(label);
    assert_string_equal(label->text, "Colour");
}

static MxBytes wrap_in_xnb(MxBytes effect) {
    static Builder xnb;
    BEGIN_XNB(&xnb, 0, XNA "EffectReader");
    PUT32(&xnb, effect.size + 12, 0xBCF00BCF, 12, 0);
    put_bytes(&xnb, effect.data, effect.size);
    return end_xnb(&xnb);
}

static void xnas_effect_draws_as_its_source_does(void **state) {
    check_effect(mx_hlsl_create_effect(device, &(MxEffectDesc){SOURCE}, NULL));
    const MxBytes forms[] = {build_direct3d_effect(&file), wrap_in_xnb(built(&file))};
    for (int i = 0; i < MX_COUNT_OF(forms); i++) {
        MxEffect effect = mx_effect_create_compiled(device, forms[i], "built");
        if (HAS_MOJOSHADER) {
            check_effect(effect);
            check_annotation(effect);
        } else {
            assert_error_contains("built without MojoShader");
        }
    }
}

static void so_does_monogames_in_each_version(void **state) {
    for (int version = 3; version <= 11; version++)
        check_effect(mx_effect_create_compiled(device, build_monogame_effect(&file, version), "built"));
}

static void a_translation_of_version_1_needs_no_kit(void **state) {
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){test_source_path("fuzz/inputs/built-effect"), device});
    MxEffect effect = mx_content_load_effect(content, "good-translated-1.fx");
    check_effect(effect);
    check_annotation(effect);
    mx_content_destroy(content);
}

static void refuse(MxBytes bytes, const char *cause) {
    assert_int_equal(mx_effect_create_compiled(device, bytes, "built").id, 0);
    assert_error_contains("built: ");
    assert_error_contains(cause);
}

static void other_platforms_are_refused_by_name(void **state) {
    refuse(mx_bytes("\xFE\xFF\x09\x01....", 8), "Xbox 360");
    refuse(mx_bytes("MGFX\x0A\x01....", 10), "DirectX");
    refuse(mx_bytes("MGFX\x0A\x50....", 10), "Vulkan");
    refuse(mx_bytes("MGFX\x02\x00....", 10), "version 2");
}

static void the_source_beside_a_refused_xnb_stands_in_for_it(void **state) {
    BEGIN_XNB(&file, 0, XNA "EffectReader");
    PUT32(&file, 10), put_bytes(&file, "MGFX\x0A\x01....", 10);
    test_write_bytes("Shaders/tint.xnb", file.data, end_xnb(&file).size);
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_temp_path("Shaders"), device});
    assert_ok(mx_hlsl_register(content));
    assert_int_equal(mx_content_load_effect(content, "tint").id, 0);
    assert_error_contains("built for DirectX");

    test_write_text("Shaders/tint.fx", "#include \"tint.fxh\"\n");
    test_write_text("Shaders/tint.fxh", SOURCE);
    MxEffect effect = mx_content_load_effect(content, "tint");
    assert_contains(test_log(), "built for DirectX");
    assert_contains(test_log(), "using tint.fx");
    check_effect(effect);
    mx_content_destroy(content);
}

// The file with the first of one word changed to another.
static MxBytes replacing(uint32_t old_word, uint32_t new_word) {
    build_direct3d_effect(&file);
    size_t at = 0;
    while (at < file.size && memcmp(file.data + at, &old_word, sizeof old_word) != 0) at += sizeof old_word;
    assert_true(at < file.size);
    set32(&file, at, new_word);
    return built(&file);
}

static void unsound_instructions_are_refused_before_they_are_translated(void **state) {
    refuse(replacing(FROM(CONSTANT, 0), FROM(CONSTANT, 2000)), "a register that does not exist");
    refuse(replacing(FROM(SAMPLER, 0), FROM(TEMP, 0)), "an operand of the wrong kind");
    refuse(replacing(OP(MUL, 3), OP(200, 3)), "an unknown instruction");
    refuse(replacing(OP(MUL, 3), OP(MUL, 9)), "the wrong length");
    refuse(replacing(OP(MOV, 2), 43), "a block that it has not begun");
    refuse(replacing(OP(MOV, 2), 28), "a subroutine");
    refuse(replacing(0xFFFF0200, 0xFFFF0400), "a version that is not");
    refuse(replacing(0x20500001, 0x7FF00001), "a preshader has the unknown instruction");
}

static bool decode(MxBytes bytes) {
    MxArena arena = {0};
    bool decoded = mx_effect_definition_decode(bytes, "damaged", &arena) != NULL;
    mx_arena_free(&arena);
    return decoded;
}

static bool create(MxBytes bytes) {
    MxEffect effect = mx_effect_create_compiled(device, bytes, "damaged");
    mx_effect_destroy(effect);
    return effect.id != 0;
}

static void damage_and_failed_allocations_are_survived(void **state) {
    check_damage(decode, build_monogame_effect(&file, 10), 300);
    assert_ok(create(built(&file)));
    check_failed_allocations(create, built(&file));
    if (!HAS_MOJOSHADER) return;
    check_damage(decode, build_direct3d_effect(&file), 300);
    check_failed_allocations(decode, built(&file));
}

static void the_tool_translates_a_folder_for_a_game_with_no_kit(void **state) {
    test_write_text("content/deep/Whole.fx", "#include \"..\\part.FX\"\ntechnique NAME {}\n");
    test_write_text("content/Content.mgcb",
                    "/processor:EffectProcessor\n/processorParam:Defines=NAME=Last\n/build:deep/Whole.fx\n");
    test_write_text("content/Part.fx", SOURCE);
    test_write_text("content/shared.fx", "float OnlyIncluded; // no technique\n");
    test_write_text("content/broken.fx", "\ntechnique {");
    MxBytes xnb = wrap_in_xnb(HAS_MOJOSHADER ? build_direct3d_effect(&file) : build_monogame_effect(&file, 10));
    test_write_bytes("content/built.xnb", xnb.data, xnb.size);
    TestRun run = TEST_RUN("manx", "translate", "content", "packed");
    assert_int_equal(run.status, 0);
    assert_contains(run.errors, "broken.fx:2: ");
    assert_null(strstr(run.errors, "shared.fx"));
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_temp_path("packed"), device});
    check_effect(mx_content_load_effect(content, "deep/whole"));
    check_effect(mx_content_load_effect(content, "built"));
    assert_string_equal(mx_effect_technique_name(mx_content_load_effect(content, "deep/whole"), 2), "Last");
    assert_contains(test_log(), "translated with the defines \"NAME=Last\"");
    mx_content_destroy(content);
    assert_int_equal(TEST_RUN("manx", "translate", "content", "./content").status, 2);
    assert_int_equal(TEST_RUN("manx", "translate", "content/broken.fx", "out").status, 1);

    run = TEST_RUN("manx", "check", "content/broken.fx");
    assert_int_equal(run.status, 1);
    assert_contains(run.output, "broken.fx:2: ");
    assert_int_equal(TEST_RUN("manx", "check", "content/Content.mgcb").status, 0);

    json_t *report =
        test_parse_json(TEST_RUN("manx", "inspect", "content/deep/Whole.fx", "--defines", "NAME=Last").output);
    assert_string_equal(test_json_string(report, "kind"), "effect");
    assert_string_equal(json_string_value(json_array_get(json_object_get(report, "techniques"), 2)), "Last");
    assert_string_equal(test_json_string(json_array_get(json_object_get(report, "parameters"), 0), "semantic"),
                        "COLOR");
}

CANVAS_MAIN(CANVAS_TEST(xnas_effect_draws_as_its_source_does), CANVAS_TEST(so_does_monogames_in_each_version),
            CANVAS_TEST(a_translation_of_version_1_needs_no_kit), CANVAS_TEST(other_platforms_are_refused_by_name),
            CANVAS_TEST(the_source_beside_a_refused_xnb_stands_in_for_it),
            CANVAS_TEST(unsound_instructions_are_refused_before_they_are_translated),
            CANVAS_TEST(damage_and_failed_allocations_are_survived),
            CANVAS_TEST(the_tool_translates_a_folder_for_a_game_with_no_kit))
