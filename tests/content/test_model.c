// XNB models, drawing them, and playing clips.
#include <manx/content/effect_asset.h>
#include <manx/content/model_asset.h>
#include <manx/graphics/animation_player.h>
#include <manx/math/math_helper.h>

#include "builder.h"
#include "damage.h"
#include "screen.h"

#include <math.h>

static Builder file;
static size_t first_index_offset, parent_offset;

static void put_translation(float x) {
    PUT_FLOATS(&file, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1);
}

static void put_effects(void) {
    PUT8(&file, 5), put_string(&file, "..\\art\\skin"), PUT_FLOATS(&file, 1, 0, 1, 0, 0, 0, 0.5f, 0, 0, 7, 1),
        PUT8(&file, 0);
    PUT8(&file, 6, 0), PUT32(&file, MX_COMPARE_FUNCTION_LESS, 99), PUT_FLOATS(&file, 1, 1, 1, 0.25f), PUT8(&file, 1);
    PUT8(&file, 7, 0), put_string(&file, "../art/skin"), PUT_FLOATS(&file, 1, 1, 0.5f, 1), PUT8(&file, 0);
    PUT8(&file, 8, 0), put_string(&file, "../art/sky"), PUT_FLOATS(&file, 0.75f, 0, 0, 0.5f, 3, 1, 1, 1, 0, 0.5f, 0, 1);
    PUT8(&file, 9, 0), PUT32(&file, 2), PUT_FLOATS(&file, 1, 1, 1, 0, 0, 0, 1, 1, 1, 40, 1);
}

// A root and a turret, each 0.25 to the right of its parent. One mesh is a triangle, drawn twice with a BasicEffect;
// the other has an empty part for each of the other effects.
static MxBytes build_model(void) {
    BEGIN_XNB(&file, 7, XNA "ModelReader", XNA "StringReader", XNA "VertexBufferReader", XNA "IndexBufferReader",
              XNA "BasicEffectReader", XNA "AlphaTestEffectReader", XNA "DualTextureEffectReader",
              XNA "EnvironmentMapEffectReader", XNA "SkinnedEffectReader", XNA "VertexDeclarationReader");
    PUT32(&file, 2);
    PUT8(&file, 0), put_translation(0.25f);
    PUT8(&file, 2), put_string(&file, "turret"), put_translation(0.25f);
    parent_offset = file.size;
    PUT8(&file, 0), PUT32(&file, 1), PUT8(&file, 2, 1), PUT32(&file, 0);
    PUT32(&file, 2);
    PUT8(&file, 2), put_string(&file, "gun"), PUT8(&file, 2), PUT_FLOATS(&file, 0, 0, 0, 1), PUT8(&file, 0),
        PUT32(&file, 2);
    for (int i = 0; i < 2; i++) PUT32(&file, 0, 3, 0, 1), PUT8(&file, 0, 1, 2, 3);
    PUT8(&file, 0, 1), PUT_FLOATS(&file, 0, 0, 0, 0.1f), PUT8(&file, 0), PUT32(&file, 4);
    for (int i = 0; i < 4; i++) PUT32(&file, 0, 3, 0, 0), PUT8(&file, 0, 1, 2, 4 + i);
    PUT8(&file, 1, 2), put_string(&file, "a tag");

    PUT8(&file, 3), PUT32(&file, 20, 2, 0, 2, 0, 0, 12, 1, 2, 0, 3);
    PUT_FLOATS(&file, -0.2f, -0.5f, 0.5f, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.2f, -0.5f, 0.5f, 0, 0);
    PUT8(&file, 4, 1), PUT32(&file, 6);
    first_index_offset = file.size;
    PUT16(&file, 0, 1, 2);
    put_effects();
    return end_xnb(&file);
}

static MxModel *load_tank(void) {
    mx_content_unload(content);
    write_png("art/skin.png", &MX_COLOR_YELLOW, 1, 1);
    BEGIN_XNB(&file, 0, XNA "TextureCubeReader");
    PUT32(&file, 0, 1, 1, 4, 0, 4, 0, 4, 0, 4, 0, 4, 0, 4, 0);
    write_asset("art/sky.xnb", end_xnb(&file));
    write_asset("models/tank.xnb", build_model());
    MxModel *model = mx_content_load_model(content, "models/tank");
    assert_ok(model);
    return model;
}

static void an_xnb_model_has_its_bones_tag_and_five_effects(void **state) {
    MxModel *model = load_tank();
    assert_int_equal(mx_model_find_bone(model, "turret"), 1);
    assert_int_equal(mx_model_find_bone(model, "hatch"), -1);
    assert_int_equal(model->bones[0].child_count, 1);
    assert_int_equal(model->bones[0].children[0], 1);
    assert_string_equal(*(char **)((const MxXnbObject *)model->tag)->value, "a tag");
    assert_near(mx_model_bounding_sphere(model).center.x, 0.5, 1e-6);

    const MxModelMesh *gun = mx_model_find_mesh(model, "gun"), *others = &model->meshes[1];
    MxTexture skin = mx_content_load_texture(content, "art/skin");
    assert_int_equal(mx_model_mesh_effect_count(gun), 1);
    assert_int_equal(gun->parts[0].vertex_buffer.id, others->parts[3].vertex_buffer.id);
    assert_int_equal(mx_effect_texture(mx_model_mesh_effect(gun, 0)).id, skin.id);
    assert_near(mx_effect_specular_power(gun->parts[1].effect), 7, 0);
    assert_int_equal(mx_alpha_test_effect_reference_alpha(others->parts[0].effect), 99);
    assert_near(mx_effect_alpha(others->parts[0].effect), 0.25, 0);
    assert_true(mx_effect_is_vertex_color_enabled(others->parts[0].effect));
    assert_int_equal(mx_dual_texture_effect_texture2(others->parts[1].effect).id, skin.id);
    assert_near(mx_environment_map_effect_fresnel_factor(others->parts[2].effect), 3, 0);
    assert_near(mx_effect_emissive_color(others->parts[2].effect).y, 0.5, 0);
    assert_int_equal(mx_texture_kind(mx_environment_map_effect_environment_map(others->parts[2].effect)),
                     MX_TEXTURE_KIND_CUBE);
    assert_int_equal(mx_skinned_effect_weights_per_vertex(mx_model_mesh_effect(others, 3)), 2);
    assert_string_equal(test_log(), "");
}

static void meshes_follow_their_bones(void **state) {
    MxModel *model = load_tank();
    model->mesh_count = 1;                   // the other mesh's vertices do not suit its effects
    mx_model_enable_default_lighting(model); // there are no normals, so it stays unlit
    MxMatrix bones[2];
    assert_false(mx_model_copy_bone_transforms_to(model, bones, 1));
    assert_ok(mx_model_copy_bone_transforms_to(model, bones, 2));
    for (int moved = 0; moved < 2; moved++) {
        uint64_t allocations = mx_memory_allocation_count();
        mx_device_clear(device, MX_COLOR_BLACK);
        assert_ok(mx_model_draw(model, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY));
        if (moved) assert_int_equal(mx_memory_allocation_count(), allocations);
        TestPicture picture = take_picture();
        assert_int_equal(test_pixel(picture, moved ? 40 : 120, 48), 0xFF0000FF);
        assert_int_equal(test_pixel(picture, moved ? 120 : 40, 48), 0x000000FF);
        bones[0].m41 = -0.75f;
        assert_ok(mx_model_copy_bone_transforms_from(model, bones, 2));
    }
}

static bool attempt_decoding(MxBytes bytes) {
    MxModelData data;
    bool ok = mx_model_data_decode_xnb(bytes, "damaged", NULL, &data);
    mx_model_data_free(&data);
    return ok;
}

static bool attempt_loading(MxBytes bytes) {
    MxContentManager *child = mx_content_create_child(content);
    bool ok = child && mx_content_load_memory(child, &MX_ASSET_MODEL, "models/damaged", bytes, NULL).pointer;
    mx_content_destroy(child);
    return ok;
}

static void a_bad_model_is_refused_with_its_cause(void **state) {
    load_tank();
    check_failed_allocations(attempt_loading, build_model());
    check_damage(attempt_loading, build_model(), 300);
    check_damage(attempt_decoding, build_model(), 1500);
    file.data[first_index_offset] = 3;
    assert_false(attempt_decoding(built(&file)));
    assert_error_contains("part 0 of mesh 0 reaches beyond its vertex buffer");
    build_model();
    file.data[parent_offset] = 2;
    assert_false(attempt_decoding(built(&file)));
    assert_error_contains("bone 0 does not come after its parent");
    assert_null(mx_content_load_memory(content, &MX_ASSET_MODEL, "a/b/tank", build_model(), NULL).pointer);
    assert_error_contains("tank: texture \"..\\art\\skin\" not found");
    assert_null(mx_content_load_memory(content, &MX_ASSET_MODEL, "a.obj", mx_bytes("v 0 0 0", 7), NULL).pointer);
    assert_error_contains("mx_import_register");
}

static void xbox_vertices_and_indices_are_reordered(void **state) {
    build_model();
    file.data[XNB_PLATFORM_OFFSET] = 'x';
    memcpy(file.data + first_index_offset, (uint8_t[]){0, 2, 0, 1, 0, 0}, 6);
    memcpy(file.data + first_index_offset - 6 - 60, (uint8_t[]){0x3F, 0xC0, 0, 0}, 4);
    MxModelData data;
    assert_ok(mx_model_data_decode_xnb(built(&file), NULL, NULL, &data));
    assert_int_equal(*(const uint16_t *)data.desc.index_buffers[0].indices, 2);
    assert_near(*(const float *)data.desc.vertex_buffers[0].vertices, 1.5, 0);
    mx_model_data_free(&data);
}

// Bones "root" and, 0.25 to its right, "arm", and a triangle that is skinned to the one bone of a skeleton. The main
// object's tag and then its effect are still to come.
static void begin_tagged_model(void) {
    BEGIN_XNB(&file, 3, XNA "ModelReader", XNA "StringReader", XNA "VertexBufferReader", XNA "IndexBufferReader",
              XNA "EffectMaterialReader", XNA "DictionaryReader`2[[System.String],[System.Object]]",
              XNA "Vector3Reader", XNA "ExternalReferenceReader",
              XNA "ReflectiveReader`1[[MyGame.Animation.SkinningData, MyGame]]",
              XNA "DictionaryReader`2[[System.String],[MyGame.Animation.AnimationClip, MyGame]]",
              XNA "ReflectiveReader`1[[MyGame.Animation.AnimationClip, MyGame]]",
              XNA "ListReader`1[[MyGame.Animation.Keyframe, MyGame]]",
              XNA "ReflectiveReader`1[[MyGame.Animation.Keyframe, MyGame]]",
              XNA "ListReader`1[[Microsoft.Xna.Framework.Matrix]]", XNA "ListReader`1[[System.Int32]]");
    PUT32(&file, 2);
    PUT8(&file, 2), put_string(&file, "root"), put_translation(0);
    PUT8(&file, 2), put_string(&file, "arm"), put_translation(0.25f);
    PUT8(&file, 0), PUT32(&file, 1), PUT8(&file, 2, 1), PUT32(&file, 0);
    PUT32(&file, 1), PUT8(&file, 0, 1), PUT_FLOATS(&file, 0, 0, 0, 1), PUT8(&file, 0), PUT32(&file, 1);
    PUT32(&file, 0, 3, 0, 1), PUT8(&file, 0, 1, 2, 3);
    PUT8(&file, 1);
}

// The effect is ../effects/tint, in green.
static MxBytes end_tagged_model(void) {
    PUT8(&file, 3), PUT32(&file, 32, 3, 0, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    PUT32(&file, 12, MX_VERTEX_ELEMENT_FORMAT_BYTE4, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0);
    PUT32(&file, 16, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0, 3);
    PUT_FLOATS(&file, -0.2f, -0.5f, 0.5f, 0, 1, 0, 0, 0, 0, 0.5f, 0.5f, 0, 1, 0, 0, 0, 0.2f, -0.5f, 0.5f, 0, 1, 0, 0,
               0);
    PUT8(&file, 4, 1), PUT32(&file, 6), PUT16(&file, 0, 1, 2);
    PUT8(&file, 5), put_string(&file, "..\\effects\\tint"), PUT8(&file, 6), PUT32(&file, 2);
    PUT8(&file, 2), put_string(&file, "Tint"), PUT8(&file, 7), PUT_FLOATS(&file, 0, 1, 0);
    PUT8(&file, 2), put_string(&file, "NormalMap"), PUT8(&file, 8), put_string(&file, "../art/skin");
    return end_xnb(&file);
}

// The clip "reach" moves the keyframes' bone 0.5 to the right in two seconds.
static MxBytes build_skinned_model(int moved_bone) {
    begin_tagged_model();
    PUT8(&file, 9, 10), PUT32(&file, 1), PUT8(&file, 2), put_string(&file, "reach");
    PUT8(&file, 11), PUT64(&file, 20000000), PUT8(&file, 12), PUT32(&file, 2);
    PUT8(&file, 13), PUT32(&file, moved_bone), PUT64(&file, 0), put_translation(0.25f);
    PUT8(&file, 13), PUT32(&file, moved_bone), PUT64(&file, 20000000), put_translation(0.75f);
    PUT8(&file, 14), PUT32(&file, 1), put_translation(0.25f);
    PUT8(&file, 14), PUT32(&file, 1), put_translation(-0.25f);
    PUT8(&file, 15), PUT32(&file, 1, -1);
    return end_tagged_model();
}

static void a_custom_effect_gets_its_materials_values(void **state) {
    load_tank();
    begin_tagged_model();
    PUT8(&file, 0);
    write_asset("models/tinted.xnb", end_tagged_model());
    assert_null(mx_content_load_model(content, "models/tinted"));
    assert_error_contains("tinted.xnb: effect \"..\\effects\\tint\" not found");
    write_tint_effect("effects/tint.glsl");
    const MxModel *model = mx_content_load_model(content, "models/tinted");
    assert_ok(model);
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_model_draw(model, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY));
    assert_int_equal(test_pixel(take_picture(), 80, 48), 0x00FF00FF);
    assert_near(mx_effect_parameter_get_vec3(mx_content_load_effect(content, "effects/tint"), "Tint").y, 0, 0);
    assert_int_equal(mx_model_mesh_part_find_texture(model->meshes[0].parts, "NormalMap").id,
                     mx_content_load_texture(content, "art/skin").id);
    check_failed_allocations(attempt_loading, built(&file));
}

static void the_skinned_model_samples_data_gives_joints_and_clips(void **state) {
    load_tank();
    write_tint_effect("effects/tint.glsl");
    const MxModel *model =
        mx_content_load_memory(content, &MX_ASSET_MODEL, "models/dude", build_skinned_model(0), NULL).pointer;
    assert_ok(model);
    assert_int_equal(model->bone_count, 2);
    assert_int_equal(model->meshes[0].parts[0].joints[0].bone, mx_model_find_bone(model, "arm"));
    MxAnimationPlayer *player = mx_animation_player_create(model);
    assert_ok(mx_animation_player_play(player, mx_model_find_clip(model, "reach"), false, 0));
    for (int moved = 0; moved < 2; moved++, mx_animation_player_update(player, 2)) {
        mx_device_clear(device, MX_COLOR_BLACK);
        assert_ok(mx_animation_player_draw(player, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY));
        assert_int_equal(test_pixel(take_picture(), moved ? 120 : 80, 48), 0x00FF00FF);
        assert_int_equal(test_pixel(take_picture(), moved ? 80 : 120, 48), 0x000000FF);
    }
    mx_animation_player_destroy(player);
    check_failed_allocations(attempt_decoding, built(&file));
    check_damage(attempt_decoding, built(&file), 1000);
    assert_false(attempt_decoding(build_skinned_model(1)));
    assert_error_contains("a keyframe moves bone 1 of 1");
}

// An arm with a hand one unit along it. "slide" moves the arm to x = 4 in two seconds; "swing" turns it a quarter in
// one.
static MxModel *create_arm(void) {
    const MxModelBone bones[] = {
        {.name = "arm", .parent = -1, .transform = mx_matrix_create_translation(mx_vec3(0, 0, 5))},
        {.name = "hand", .transform = mx_matrix_create_translation(mx_vec3(1, 0, 0))}};
    const MxAnimationKey slide[] = {{0, {0, 0, 5, 0}}, {0.5f, {1, 0, 5, 0}}, {2, {4, 0, 5, 0}}};
    const MxAnimationKey swing[] = {{0, {0, 0, 0, 1}},
                                    {1, {0, 0, -1, -1}}}; // not of unit length, and the long way round
    const MxAnimationChannel channels[] = {{.translation = {slide, 3}}, {.rotation = {swing, 2}}};
    const MxAnimationClip clips[] = {{"slide", 2, &channels[0], 1}, {"swing", 1, &channels[1], 1}};
    MxModel *model =
        mx_model_create(device, &(MxModelDesc){.bones = bones, .bone_count = 2, .clips = clips, .clip_count = 2});
    assert_ok(model);
    return model;
}

#define assert_hand_at(player, x, y)                                \
    (assert_near(mx_animation_player_pose(player)[1].m41, x, 1e-5), \
     assert_near(mx_animation_player_pose(player)[1].m42, y, 1e-5), \
     assert_near(mx_animation_player_pose(player)[1].m43, 5, 1e-5))

static void clips_loop_stop_and_run_backward(void **state) {
    MxModel *model = create_arm();
    MxAnimationPlayer *player = mx_animation_player_create(model);
    const MxAnimationClip *slide = mx_model_find_clip(model, "slide");
    uint64_t allocations = mx_memory_allocation_count();
    assert_hand_at(player, 1, 0);
    for (int step = 1; step <= 5; step++) {
        assert_ok(mx_animation_player_play(player, slide, true, 0));
        mx_animation_player_update(player, 0.75f);
        assert_hand_at(player, 1 + 2 * fmod(step * 0.75, 2), 0);
    }
    assert_false(mx_animation_player_is_finished(player));
    mx_animation_player_set_speed(player, -2);
    mx_animation_player_update(player, 1);
    assert_near(mx_animation_player_time(player), 1.75, 1e-6);

    mx_animation_player_set_speed(player, 1);
    assert_ok(mx_animation_player_play(player, mx_model_find_clip(model, "swing"), false, 0));
    mx_animation_player_update(player, 1 / 3.0f);
    assert_hand_at(player, cosf(MX_PI / 6), 0.5);
    mx_animation_player_update(player, 9);
    assert_hand_at(player, 0, 1);
    assert_true(mx_animation_player_is_finished(player));

    model->bones[1].transform.m41 = 2; // a bone that no clip moves stays the game's to move
    mx_animation_player_update(player, NAN);
    assert_hand_at(player, 0, 2);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_null(mx_model_find_clip(model, "run"));
    assert_string_equal(mx_error(), "the model has no clip \"run\"; it has \"slide\", \"swing\"");
    assert_false(
        mx_animation_player_play(player, &(MxAnimationClip){"", 1, &(MxAnimationChannel){.bone = 2}, 1}, false, 0));
    mx_animation_player_destroy(player);
    mx_model_destroy(model);
}

static void a_fade_blends_two_moving_clips_and_never_jumps(void **state) {
    MxModel *model = create_arm();
    MxAnimationPlayer *player = mx_animation_player_create(model);
    assert_ok(mx_animation_player_play(player, &model->clips[0], true, 0));
    mx_animation_player_update(player, 0.5f);
    assert_ok(mx_animation_player_play(player, &model->clips[1], false, 2));
    assert_hand_at(player, 2, 0);
    mx_animation_player_update(player, 1); // half of a slide to 3, and half of a quarter turn
    assert_hand_at(player, 1.5 + sqrt(0.5), sqrt(0.5));

    assert_ok(mx_animation_player_play(player, NULL, false, 1));
    assert_hand_at(player, 1.5 + sqrt(0.5), sqrt(0.5));
    mx_animation_player_update(player, 0.5f);
    assert_hand_at(player, 0.75 + cosf(MX_PI / 8), sinf(MX_PI / 8));
    mx_animation_player_update(player, 0.5f);
    assert_hand_at(player, 1, 0);
    mx_animation_player_destroy(player);
    mx_model_destroy(model);
}

static void each_track_goes_by_its_own_key_times(void **state) {
    MxModel *model = create_arm();
    const MxAnimationKey arm[] = {{0, {0, 0, 5, 0}}, {1, {0, 1, 5, 0}}, {3, {0, 2, 5, 0}}};
    const MxAnimationKey same[] = {{0, {0, 0, 0, 0}}, {1, {4, 0, 0, 0}}, {3, {6, 0, 0, 0}}};
    const MxAnimationKey later[] = {{0, {0, 0, 0, 0}}, {1, {4, 0, 0, 0}}, {5, {6, 0, 0, 0}}};
    const struct {
        MxAnimationTrack hand;
        float x;
    } cases[] = {{{same, 3}, 5}, {{same, 3, MX_ANIMATION_INTERPOLATION_STEP}, 4}, {{same, 2}, 4}, {{later, 3}, 4.5f}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const MxAnimationChannel channels[] = {{.translation = {arm, 3}}, {.bone = 1, .translation = cases[i].hand}};
        const MxAnimationClip clip = {"reach", 5, channels, 2};
        MxAnimationPlayer *player = mx_animation_player_create(model);
        assert_ok(mx_animation_player_play(player, &clip, false, 0));
        mx_animation_player_set_time(player, 2);
        assert_hand_at(player, cases[i].x, 1.5);
        mx_animation_player_destroy(player);
    }
    mx_model_destroy(model);
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(an_xnb_model_has_its_bones_tag_and_five_effects),
               cmocka_unit_test(meshes_follow_their_bones), cmocka_unit_test(a_bad_model_is_refused_with_its_cause),
               cmocka_unit_test(a_custom_effect_gets_its_materials_values),
               cmocka_unit_test(the_skinned_model_samples_data_gives_joints_and_clips),
               cmocka_unit_test(xbox_vertices_and_indices_are_reordered),
               cmocka_unit_test(clips_loop_stop_and_run_backward),
               cmocka_unit_test(each_track_goes_by_its_own_key_times),
               cmocka_unit_test(a_fade_blends_two_moving_clips_and_never_jumps))
