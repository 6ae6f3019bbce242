#include <manx/manx.h>
#include <manx/scene.h>

#include "support/test.h"

#include <math.h>
#include <string.h>

// The camera looks down on 8x8 units, so a unit is 8 pixels, with +X to the right and +Z down.
enum {
    SIDE = 64
};

static MxDevice *device;
static MxScene *scenes[MX_SCENE_QUALITY_HIGH + 1];

static int set_up(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = SIDE, .height = SIDE});
    return device ? 0 : -1;
}

static int tear_down(void **state) {
    for (int i = 0; i < MX_COUNT_OF(scenes); i++) mx_scene_destroy(scenes[i]);
    mx_device_destroy(device);
    return 0;
}

// A scene with no light of any kind, and no tone mapping.
static MxScene *dark_scene(int quality) {
    if (!scenes[quality]) scenes[quality] = mx_scene_create(device, &(MxSceneDesc){.quality = (MxSceneQuality)quality});
    assert_ok(scenes[quality]);
    *mx_scene_environment(scenes[quality]) = (MxSceneEnvironment){.to_sun = MX_VEC3_UP,
                                                                  .sun_color = MX_COLOR_WHITE,
                                                                  .shadow_distance = 30,
                                                                  .exposure = 1,
                                                                  .tone_mapping = MX_TONE_MAPPING_NONE};
    return scenes[quality];
}

static void begin(MxScene *scene) {
    assert_ok(mx_scene_begin(scene, mx_matrix_create_look_at(mx_vec3(0, 10, 0), MX_VEC3_ZERO, MX_VEC3_FORWARD),
                             mx_matrix_create_orthographic(8, 8, 1, 20)));
}

static void draw_floor(MxScene *scene, MxSceneMaterial material) {
    if (!material.shading) material.shading = MX_SCENE_SHADING_PLAIN;
    assert_ok(mx_scene_draw_shape(scene, MX_MESH_SHAPE_PLANE, mx_matrix_create_uniform_scale(9), &material));
}

static MxColor pixel_at(float x, float z) {
    MxColor pixel;
    MxRect one = {SIDE / 2 + (int)(8 * x), SIDE / 2 + (int)(8 * z), 1, 1};
    assert_ok(mx_device_get_back_buffer_data(device, &one, &pixel, sizeof pixel));
    return pixel;
}

static float shown(float light) {
    return 255 * mx_srgb_from_linear(mx_vec3_splat(light)).x;
}

static void the_sun_follows_lambert_and_casts_shadows(void **state) {
    for (int quality = MX_SCENE_QUALITY_MINIMAL; quality <= MX_SCENE_QUALITY_HIGH; quality++) {
        MxScene *scene = dark_scene(quality);
        mx_scene_environment(scene)->to_sun = mx_vec3(2, 2, 1);
        mx_scene_environment(scene)->sun_intensity = MX_PI / 2;
        begin(scene);
        draw_floor(scene, (MxSceneMaterial){0});
        // It is out of view, and its shadow is not.
        assert_ok(mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE, mx_matrix_create_translation(mx_vec3(8, 10, 7)),
                                      &(MxSceneMaterial){.shading = MX_SCENE_SHADING_PLAIN}));
        assert_ok(mx_scene_end(scene));
        assert_near(pixel_at(-2, -2).g, shown(1 / 3.0f), 2);
        assert_near(pixel_at(2, 2).g, shown(1 / 3.0f), 2);
        assert_near(pixel_at(-2, 2).g, 0, 1);
        assert_int_equal(mx_scene_stats(scene).visible_count, 1);

        // The depth is left behind, so that a game can draw among it.
        MxEffect effect = mx_basic_effect_create(device);
        const MxVertexPositionColor behind[] = {
            {.position = {-1, -1, 0.9f}}, {.position = {0, 3, 0.9f}}, {.position = {1, -1, 0.9f}}};
        assert_ok(mx_effect_apply(effect) && mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST,
                                                                            behind, 1, &MX_VERTEX_POSITION_COLOR));
        assert_near(pixel_at(0, 0).g, shown(1 / 3.0f), 2);
        mx_effect_destroy(effect);
    }
}

static void every_lamp_lights_its_own_place(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    for (int extra = 0; extra < 3; extra++) {
        begin(scene);
        draw_floor(scene, (MxSceneMaterial){0});
        for (int i = 0; i < MX_SCENE_MAX_LIGHTS + extra; i++) {
            int row = i / 8 % 8;
            MxSceneLight light = {.position = {(float)(i % 8) - 3.5f, 0.4f, (float)row - 3.5f},
                                  .color = i < 64 ? MX_COLOR_RED : MX_COLOR_BLUE,
                                  .intensity = 0.25f,
                                  .range = 0.8f};
            assert_ok(mx_scene_add_light(scene, light));
        }
        assert_int_equal(mx_scene_end(scene), extra == 0);
        for (int i = 0; extra == 0 && i < 64; i++) {
            int row = i / 8;
            MxColor pixel = pixel_at((float)(i % 8) - 3.5f, (float)row - 3.5f);
            float expected = shown(0.25f / (0.4f * 0.4f) / MX_PI * powf(1 - powf(0.5f, 4), 2));
            assert_near(pixel.r, expected, 8);
            assert_near(pixel.b, expected, 8);
        }
    }
    const char *message = strstr(test_log(), "shows only the nearest 128");
    assert_true(message && !strstr(message + 1, "shows only"));
}

static void lamps_cast_shadows(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    for (MxSceneLightKind kind = MX_SCENE_LIGHT_KIND_POINT; kind <= MX_SCENE_LIGHT_KIND_SPOT; kind++) {
        begin(scene);
        draw_floor(scene, (MxSceneMaterial){0});
        MxSceneLight light = {kind, {0, 2, 0}, .intensity = 30, .range = 20, .outer_cone_angle = 1.1f};
        light.casts_shadows = true;
        assert_ok(mx_scene_add_light(scene, light));
        mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE,
                            mx_matrix_compose(mx_vec3_splat(0.4f), MX_QUAT_IDENTITY, mx_vec3(1.25f, 1, 0.5f)),
                            &(MxSceneMaterial){.shading = MX_SCENE_SHADING_PLAIN});
        assert_ok(mx_scene_end(scene));
        assert_int_equal(pixel_at(2.5f, 1).g, 0);
        assert_true(pixel_at(2.5f, -1).g > 30 && pixel_at(-2.5f, 1).g > 30);
        assert_int_equal(pixel_at(-3.5f, -3.5f).g == 0, kind == MX_SCENE_LIGHT_KIND_SPOT);
    }
}

static void a_sky_is_seen_and_gives_light(void **state) {
    MxColor texels[16 * 12];
    for (int i = 0; i < MX_COUNT_OF(texels); i++) texels[i] = i / 16 < 4 ? MX_COLOR_RED : MX_COLOR_BLUE;
    MxImage cross = {.width = 16, .height = 12, .level_count = 1, .pixels = (uint8_t *)texels, .size = sizeof texels};
    MxSky *sky = mx_sky_create(device, &cross);
    assert_ok(sky);
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    mx_scene_environment(scene)->sky = sky;
    mx_scene_environment(scene)->sky_light = 1;
    begin(scene);
    mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE, mx_matrix_create_translation(mx_vec3(2, 0, 0)),
                        &(MxSceneMaterial){.metallic = 1, .smoothness = 1});
    mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE, MX_MATRIX_IDENTITY, NULL);
    assert_ok(mx_scene_end(scene));
    assert_true(pixel_at(-2, 0).b > 250 && pixel_at(-2, 0).r < 5);
    assert_true(pixel_at(2, 0).r > 245 && pixel_at(2, 0).b < 40);
    assert_near(pixel_at(0, 0).r, shown(0.554f), 6); // the form factor of a cube's face from its middle
    mx_sky_destroy(sky);
    cross.height = 11;
    assert_null(mx_sky_create(device, &cross));
    assert_error_contains("not 16x11");
}

static void baked_light_fog_and_layers_combine(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_MINIMAL);
    mx_scene_environment(scene)->fog_color = MX_COLOR_BLUE;
    mx_scene_environment(scene)->fog_start = 9;
    mx_scene_environment(scene)->fog_density = logf(2);
    begin(scene);
    mx_scene_draw_billboard(scene, MX_NO_TEXTURE, mx_vec3(2, 5, 0), MX_VEC2_ONE, mx_color(0, 128, 0, 128));
    mx_scene_draw_billboard(scene, MX_NO_TEXTURE, mx_vec3(2, 4, 0), MX_VEC2_ONE, MX_COLOR_RED);
    mx_scene_draw_billboard(scene, MX_NO_TEXTURE, mx_vec3(0, -1, 0), MX_VEC2_ONE, MX_COLOR_LIME);
    mx_scene_draw_text(scene, (MxSpriteFont){0}, "\xE2\x80\x94", mx_vec3(0, 5, -3), 1, MX_COLOR_LIME);
    draw_floor(scene, (MxSceneMaterial){.ambient = {1, 0, 0}});
    assert_ok(mx_scene_end(scene));
    assert_near(pixel_at(0, 0).r, 128, 2);
    assert_near(pixel_at(0, 0).b, 128, 2);
    assert_near(pixel_at(2, 0).r, 127, 2);
    assert_near(pixel_at(2, 0).g, 128, 2);
    int ink = 0;
    for (int y = -4; y < 4; y++) ink += pixel_at(0, -3 + (float)y / 8).g;
    assert_true(ink > 50);
}

static void a_shader_changes_a_material(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    assert_null(mx_scene_shader_create(scene, "void scene_surface(inout Surface s) {\n  s.color = no;\n}", "bad.glsl"));
    assert_error_contains("bad.glsl:2:");
    const MxSceneShader *shader =
        mx_scene_shader_create(scene,
                               "void scene_vertex(inout Vertex v) { v.position.x += 4.5; }\n"
                               "void scene_surface(inout Surface s) { s.color = Custom.rgb; }\n",
                               "green.glsl");
    assert_ok(shader);
    mx_scene_environment(scene)->sun_intensity = MX_PI;
    begin(scene);
    draw_floor(scene, (MxSceneMaterial){.shader = shader, .custom = {0, 1, 0, 0}});
    assert_ok(mx_scene_end(scene));
    assert_true(pixel_at(2, 0).g > 250 && pixel_at(2, 0).r == 0 && pixel_at(-2, 0).g == 0);
}

static void a_steady_frame_is_instanced_and_leaves_no_trace(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    mx_scene_environment(scene)->sun_intensity = 1;
    assert_ok(mx_scene_prepare(scene, NULL, NULL));
    int shaders = mx_scene_stats(scene).shader_count;
    mx_device_set_blend_state(device, &MX_BLEND_STATE_ADDITIVE);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_POINT_WRAP);
    mx_device_set_viewport(device, mx_viewport(8, 8, 32, 32));
    uint64_t allocations = 0;
    for (int frame = 0; frame < 3; frame++) {
        allocations = mx_memory_allocation_count();
        begin(scene);
        for (int i = 0; i < 500; i++)
            mx_scene_draw_cube(scene, mx_vec3((float)i / 50, 0, 0), MX_VEC3_ONE, mx_color_from_rgb(i / 2, 9, 9));
        assert_ok(mx_scene_end(scene));
    }
    assert_true(mx_memory_allocation_count() == allocations);
    MxSceneStats stats = mx_scene_stats(scene);
    assert_true(stats.object_count == 500 && stats.visible_count < 250 && stats.draw_call_count <= 4);
    assert_int_equal(stats.shader_count, shaders);
    assert_int_equal(mx_device_blend_state(device).color_destination_blend, MX_BLEND_ONE);
    assert_int_equal(mx_device_sampler_state(device, 0).filter, MX_TEXTURE_FILTER_POINT);
    assert_int_equal(mx_device_viewport(device).width, 32);
    mx_device_set_blend_state(device, NULL);
    mx_device_set_viewport(device, mx_viewport(0, 0, SIDE, SIDE));
}

static void mistakes_get_one_message_and_the_frame_draws(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_MINIMAL);
    MxTexture gone = mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1});
    mx_texture_destroy(gone);
    for (int frame = 0; frame < 2; frame++) {
        begin(scene);
        assert_false(mx_scene_draw_sphere(scene, mx_vec3(0, NAN, 0), 1, MX_COLOR_RED));
        draw_floor(scene, (MxSceneMaterial){.texture = gone, .shading = MX_SCENE_SHADING_UNLIT});
        assert_false(mx_scene_end(scene));
        assert_true(pixel_at(0, 0).g > 250);
    }
    const char *const messages[] = {"not finite", "drawn white"};
    for (int i = 0; i < MX_COUNT_OF(messages); i++) {
        const char *first = strstr(test_log(), messages[i]);
        assert_true(first && !strstr(first + 1, messages[i]));
    }
}

static void terrain_heights_are_those_of_its_triangles(void **state) {
    float heights[40 * 35];
    MxRandom random = mx_random(1);
    for (int i = 0; i < MX_COUNT_OF(heights); i++) heights[i] = mx_random_float(&random, 0, 1);
    MxTerrain *terrain =
        mx_terrain_create(NULL, &(MxTerrainDesc){.heights = heights, .columns = 40, .rows = 35, .size = {20, 3, 30}});
    assert_ok(terrain);
    for (int i = 0; i < 100; i++) {
        MxRay ray = {{mx_random_float(&random, -10, 10), 5, mx_random_float(&random, -15, 15)}, MX_VEC3_DOWN};
        MxModelHit hit;
        assert_true(mx_model_ray_cast(mx_terrain_model(terrain), NULL, NULL, MX_MATRIX_IDENTITY, ray, &hit));
        assert_near(mx_terrain_height(terrain, ray.position.x, ray.position.z), hit.point.y, 1e-3);
        assert_near(mx_vec3_dot(mx_terrain_normal(terrain, ray.position.x, ray.position.z), hit.normal), 1, 1e-3);
    }
    mx_terrain_destroy(terrain);
}

static void hdr_files_are_read_whole_or_refused(void **state) {
    static const char FILE_BYTES[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                                     "\2\2\0\10\210\200\207\100\1\40\210\20\210\204";
    MxImage image;
    assert_ok(mx_sky_decode_hdr(mx_bytes(FILE_BYTES, sizeof FILE_BYTES - 1), "a.hdr", &image));
    MxHalfVec4 last;
    memcpy(&last, image.pixels + 7 * sizeof last, sizeof last);
    assert_near(mx_half_vec4_to_vec4(last).x, 8, 0.05);
    assert_near(mx_half_vec4_to_vec4(last).y, 2, 0.05);
    mx_image_free(&image);
    for (size_t size = 0; size < sizeof FILE_BYTES - 1; size++) {
        assert_false(mx_sky_decode_hdr(mx_bytes(FILE_BYTES, size), "a.hdr", &image));
        assert_error_contains("a.hdr: ");
    }
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(the_sun_follows_lambert_and_casts_shadows),
               cmocka_unit_test(every_lamp_lights_its_own_place), cmocka_unit_test(lamps_cast_shadows),
               cmocka_unit_test(a_sky_is_seen_and_gives_light), cmocka_unit_test(baked_light_fog_and_layers_combine),
               cmocka_unit_test(a_shader_changes_a_material),
               cmocka_unit_test(a_steady_frame_is_instanced_and_leaves_no_trace),
               cmocka_unit_test(mistakes_get_one_message_and_the_frame_draws),
               cmocka_unit_test(terrain_heights_are_those_of_its_triangles),
               cmocka_unit_test(hdr_files_are_read_whole_or_refused))
