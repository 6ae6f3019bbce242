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

// The colour of the sky in a direction.
static MxColor sky_toward(const MxSky *sky, MxVec3 direction) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    mx_scene_environment(scene)->sky = sky;
    assert_ok(mx_scene_begin(scene, mx_matrix_create_look_at(MX_VEC3_ZERO, direction, mx_vec3(1, 2, 3)),
                             mx_matrix_create_perspective_field_of_view(0.5f, 1, 1, 10)));
    assert_ok(mx_scene_end(scene));
    return pixel_at(0, 0);
}

// Red tells the faces apart, green marks the right half and blue the lower.
static void write_face(const char *name, int face, int side) {
    MxImage image;
    assert_ok(mx_image_create(side, side, MX_COLOR_BLACK, &image));
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        mx_image_set_pixel(&image, x, y, mx_color_from_rgb(50 * face, x < side / 2 ? 0 : 255, y < side / 2 ? 0 : 255));
    }
    assert_ok(mx_image_save(&image, test_temp_path(name)));
    mx_image_free(&image);
}

static void six_files_make_a_sky_the_right_way_round(void **state) {
    static const char *const NAMES[][6] = {{"px", "nx", "py", "ny", "pz", "nz"},
                                           {"a_posx", "a_negx", "a_posy", "a_negy", "a_posz", "a_negz"},
                                           {"Right", "Left", "Top", "Bottom", "Front", "Back"}};
    // For each face, the way to its middle, its right and its top, for someone who faces -Z and turns to it.
    static const MxVec3 AXES[6][3] = {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},  {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                      {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                      {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}};
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_temp_path(""), device});
    for (int set = 0; set < MX_COUNT_OF(NAMES); set++) {
        for (int face = 0; face < 6; face++) write_face(test_format("%s.png", NAMES[set][face]), face, 16);
        const MxSky *sky = mx_content_load_sky(content, NAMES[set][0]);
        assert_ok(sky);
        for (int face = 0; face < 6; face++) {
            MxVec3 corner = mx_vec3_add(AXES[face][1], AXES[face][2]);
            MxColor top_right = sky_toward(sky, mx_vec3_add_scaled(AXES[face][0], corner, 0.5f));
            assert_near(top_right.r, 50 * face, 2);
            assert_true(top_right.g > 250 && top_right.b < 5);
        }
    }
    write_face("lone_px.png", 0, 16);
    assert_null(mx_content_load_sky(content, "lone_px"));
    assert_error_contains("lone_nx.png");
    assert_null(mx_content_load_sky(content, "nx"));
    assert_error_contains("the first one's name must end in");
    mx_content_unload(content);
    write_face("nz.png", 5, 8);
    assert_null(mx_content_load_sky(content, "px"));
    assert_error_contains("px.png: a sky's six faces must be squares of one size");
    mx_content_destroy(content);
}

typedef struct LevelVertex {
    MxVec3 position, normal;
    MxVec2 first, second;
    MxColor light;
} LevelVertex;

// A floor that fills the view. Its second coordinates run against its first, and its left has the light given.
static MxSceneGeometry create_level(MxColor left_light) {
    MxVertexDeclaration layout = {0};
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0);
    for (int set = 0; set < 2; set++)
        mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
                                  set);
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 1);
    static const uint16_t INDICES[] = {0, 2, 1, 2, 3, 1, 2, 4, 3, 4, 5, 3, 4, 6, 5, 6, 7, 5};
    LevelVertex vertices[8];
    for (int i = 0; i < MX_COUNT_OF(vertices); i++) {
        int column = i / 2;
        float u = (float)column / 3, v = (float)(i % 2);
        vertices[i] = (LevelVertex){
            {9 * u - 4.5f, 0, 9 * v - 4.5f}, MX_VEC3_UP, {u, v}, {1 - u, v}, column < 2 ? left_light : MX_COLOR_BLACK};
    }
    return (MxSceneGeometry){
        mx_vertex_buffer_create(device, &(MxVertexBufferDesc){&layout, MX_COUNT_OF(vertices), vertices}),
        mx_index_buffer_create(device,
                               &(MxIndexBufferDesc){MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS, MX_COUNT_OF(INDICES), INDICES}),
        .triangle_count = MX_COUNT_OF(INDICES) / 3};
}

static void baked_light_takes_the_place_of_the_sky(void **state) {
    MxColor baked = mx_baked_light_color((MxBakedLight){.light = {1, 0.25f, 0}});
    assert_near(baked.r, 128, 1);
    MxSceneGeometry level = create_level(baked);
    MxColor texels[] = {MX_COLOR_BLACK, MX_COLOR_BLACK, baked, baked};
    MxTexture map = mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 1, .pixels = texels});
    const MxSceneMaterial materials[] = {{.light_map = map}, {.has_vertex_light = true}};
    for (int i = 0; i < 4; i++) {
        MxScene *scene = dark_scene(i < 2 ? MX_SCENE_QUALITY_MINIMAL : MX_SCENE_QUALITY_LOW);
        mx_scene_environment(scene)->zenith = MX_COLOR_BLUE;
        mx_scene_environment(scene)->sky_light = 1;
        MxSceneMaterial material = materials[i % 2];
        material.shading = MX_SCENE_SHADING_PLAIN;
        material.color = mx_color_from_rgb(188, 255, 255);
        begin(scene);
        assert_ok(mx_scene_draw_geometry(scene, &level, MX_MATRIX_IDENTITY, &material) && mx_scene_end(scene));
        assert_near(pixel_at(-3, 0).r, 188, 3);
        assert_near(pixel_at(-3, 0).g, shown(0.25f), 3);
        assert_int_equal(pixel_at(-3, 0).b + pixel_at(3, 0).r + pixel_at(3, 0).b, 0);

        // A lamp adds to it, even where it is black.
        begin(scene);
        mx_scene_add_light(
            scene, (MxSceneLight){MX_SCENE_LIGHT_KIND_DIRECTIONAL, .color = MX_COLOR_LIME, .intensity = MX_PI / 2});
        assert_ok(mx_scene_draw_geometry(scene, &level, MX_MATRIX_IDENTITY, &material) && mx_scene_end(scene));
        assert_near(pixel_at(3, 0).g, shown(0.5f), 3);
        assert_near(pixel_at(-3, 0).g, shown(0.75f), 3);
    }
    mx_texture_destroy(map);
    mx_vertex_buffer_destroy(level.vertex_buffer);
    mx_index_buffer_destroy(level.index_buffer);
}

static void a_model_brings_its_own_lights(void **state) {
    test_write_text("lamps.gltf",
                    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_lights_punctual\"],"
                    "\"extensions\": {\"KHR_lights_punctual\": {\"lights\": ["
                    "{\"type\": \"point\", \"color\": [1, 0, 0], \"intensity\": 0.5},"
                    "{\"type\": \"spot\", \"color\": [0, 0.5, 0], \"intensity\": 8, \"spot\": {\"outerConeAngle\": "
                    "0.5, \"innerConeAngle\": 0.3}},"
                    "{\"type\": \"directional\", \"color\": [0, 0, 1], \"intensity\": 0.25}]}},"
                    "\"scenes\": [{\"nodes\": [0, 1]}], \"nodes\": ["
                    "{\"translation\": [-2, 1, 0], \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}},"
                    "{\"rotation\": [-0.7071068, 0, 0, 0.7071068], \"children\": [2], \"extensions\": "
                    "{\"KHR_lights_punctual\": {\"light\": 2}}},"
                    "{\"translation\": [2, 0, 2], \"extensions\": {\"KHR_lights_punctual\": {\"light\": 1}}}]}");
    MxContentManager *content = mx_content_create(&(MxContentDesc){test_temp_path(""), device});
    const MxModel *model = mx_content_load_model(content, "lamps");
    assert_ok(model);
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    begin(scene);
    draw_floor(scene, (MxSceneMaterial){0});
    assert_ok(mx_scene_add_model_lights(scene, model, mx_matrix_create_translation(mx_vec3(0, 0, 1)), 2));
    assert_ok(mx_scene_end(scene));
    assert_int_equal(mx_scene_stats(scene).light_count, 3);
    assert_near(pixel_at(-2, 1).r, shown(2 * 0.5f / MX_PI), 3);
    assert_near(pixel_at(2, 1).g, shown(2 * 0.5f * 8 / 4 / MX_PI), 3);
    assert_int_equal(pixel_at(2, -0.5f).g, 0); // outside the cone
    assert_near(pixel_at(0, -3).b, shown(2 * 0.25f / MX_PI), 3);
    mx_content_destroy(content);
}

// A roof at a height of 1, over the side of the floor where X is negative.
static MxCollisionMesh *create_roof(void) {
    static const MxVec3 CORNERS[] = {{0, 1, -99}, {0, 1, 99}, {-99, 1, 0}};
    return mx_collision_mesh_create(&(MxCollisionMeshDesc){CORNERS, .vertex_count = 3});
}

static MxBakedLight bake(MxLightBakerDesc desc, MxVec3 position, MxVec3 normal) {
    MxLightBaker *baker = mx_light_baker_create(&desc);
    assert_ok(baker);
    MxBakedLight baked = mx_light_baker_sample(baker, position, normal);
    mx_light_baker_destroy(baker);
    return baked;
}

static void the_baker_gives_the_light_that_a_scene_does(void **state) {
    const MxSceneLight lights[] = {
        {.position = {-3, 1, -2}, .color = {255, 128, 0, 255}, .intensity = 2, .range = 3, .radius = 0.5f},
        {MX_SCENE_LIGHT_KIND_SPOT, {2, 3, 2}, {0, -1, -0.3f}, MX_COLOR_LIME, 12, 6, 0.2f, 0.7f},
        {MX_SCENE_LIGHT_KIND_DIRECTIONAL, .direction = {1, -1, 0}, .color = MX_COLOR_BLUE, .intensity = 1},
    };
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_LOW);
    begin(scene);
    draw_floor(scene, (MxSceneMaterial){0});
    for (int i = 0; i < MX_COUNT_OF(lights); i++) assert_ok(mx_scene_add_light(scene, lights[i]));
    assert_ok(mx_scene_end(scene));
    MxLightBaker *baker = mx_light_baker_create(&(MxLightBakerDesc){NULL, lights, MX_COUNT_OF(lights)});
    for (int i = 0; i < 49; i++) {
        int row = i / 7;
        MxVec3 at = {(float)(i % 7 - 3), 0, (float)(row - 3)},
               light = mx_light_baker_sample(baker, at, MX_VEC3_UP).light;
        MxVec3 drawn = mx_srgb_to_linear(mx_color_to_vec3(pixel_at(at.x, at.z)));
        assert_near(mx_vec3_distance(light, drawn), 0, 0.015);
    }
    mx_light_baker_destroy(baker);
}

static void the_baker_finds_shadows_sky_and_corners(void **state) {
    MxCollisionMesh *roof = create_roof();
    const MxVec3 under = {-3, 0, 0}, outside = {3, 0, 0};
    const MxSceneLight lamp = {.position = {0, 4, 0}, .intensity = 25 * MX_PI, .range = 1000};
    MxLightBakerDesc desc = {roof, &lamp, 1};
    MxBakedLight lit = bake(desc, outside, MX_VEC3_UP);
    assert_near(lit.light.x, 0.8, 1e-4);
    assert_near(mx_vec3_distance(lit.direction, mx_vec3(-0.6f, 0.8f, 0)), 0, 1e-4);
    assert_near(mx_baked_light_direction_color(lit).g, 0.9 * 255, 1);
    assert_near(bake(desc, outside, MX_VEC3_DOWN).light.x, 0, 0);
    assert_true(bake(desc, outside, MX_VEC3_ZERO).light.x > 0.5f);
    assert_near(bake(desc, under, MX_VEC3_UP).light.x, 0, 0);
    desc.bounce = 0.1f;
    assert_near(bake(desc, under, MX_VEC3_UP).light.x, 0.1, 1e-3);

    desc = (MxLightBakerDesc){roof, .ambient = {0.25f, 0, 0}, .sky = {0.5f, 0, 0}};
    assert_near(bake(desc, outside, MX_VEC3_UP).light.x, 0.75, 1e-6);
    assert_near(bake(desc, under, MX_VEC3_UP).light.x, 0.25, 1e-6);
    desc.occlusion_range = 2;
    assert_near(bake(desc, outside, MX_VEC3_UP).light.x, 0.75, 1e-6);
    float low = bake(desc, under, MX_VEC3_UP).light.x, high = bake(desc, mx_vec3(-3, 0.8f, 0), MX_VEC3_UP).light.x;
    assert_true(0 < high && high < low && low < 0.25f);

    // Light too bright to store still keeps its order.
    MxColor bright = mx_baked_light_color((MxBakedLight){.light = {3, 6, 1e6f}});
    assert_true(bright.r < bright.g && bright.g < bright.b);
    mx_collision_mesh_destroy(roof);
}

static void the_baker_refuses_bad_numbers_and_survives_failed_allocations(void **state) {
    MxSceneLight lamp = {.position = {0, NAN, 0}, .intensity = 1};
    MxLightBakerDesc desc = {NULL, &lamp, 1};
    assert_null(mx_light_baker_create(&desc));
    assert_error_contains("not finite");
    assert_null(mx_light_baker_create(&(MxLightBakerDesc){.light_count = 1}));
    lamp.position.y = 1;
    assert_near(bake(desc, mx_vec3(INFINITY, 0, 0), MX_VEC3_UP).light.x, 0, 0);
    assert_error_contains("cannot be baked");
    for (int allowed = 0; allowed < 2; allowed++) {
        mx_memory_fail_after(allowed);
        MxLightBaker *baker = mx_light_baker_create(&desc);
        mx_memory_fail_after(-1);
        assert_null(baker);
    }
}

static void flat_shadows_darken_the_floor_once(void **state) {
    MxScene *scene = mx_scene_create(device, &(MxSceneDesc){MX_SCENE_QUALITY_MINIMAL, .flat_shadows = true});
    assert_ok(scene);
    MxSceneEnvironment *environment = mx_scene_environment(scene);
    *environment = *mx_scene_environment(dark_scene(MX_SCENE_QUALITY_MINIMAL));
    environment->zenith = environment->horizon = environment->ground = MX_COLOR_WHITE;
    environment->sky_light = 0.25f;
    environment->to_sun = mx_vec3(3, 4, 0);
    environment->sun_intensity = MX_PI / 2;
    environment->floor_height = -1;
    const MxSceneMaterial plain = {.shading = MX_SCENE_SHADING_PLAIN},
                          hidden = {.shading = MX_SCENE_SHADING_PLAIN, .only_shadow = true};
    begin(scene);
    mx_scene_draw_shape(scene, MX_MESH_SHAPE_PLANE, mx_matrix_compose(mx_vec3_splat(9), MX_QUAT_IDENTITY, MX_VEC3_DOWN),
                        &plain);
    for (int i = 1; i <= 2; i++)
        mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE,
                            mx_matrix_create_translation(mx_vec3(3 * (float)i - 2, 4 * (float)i - 1, 2)), &hidden);
    assert_ok(mx_scene_end(scene));
    assert_near(pixel_at(-2, 2).g, shown(0.25f), 6);
    assert_near(pixel_at(1, 2).g, shown(0.65f), 2);
    assert_int_equal(mx_scene_stats(scene).visible_count, 1);
    mx_scene_destroy(scene);
}

static void texels_with_half_their_alpha_glow(void **state) {
    const MxColor texels[] = {{0, 128, 0, 255}, {0, 128, 0, 255}, {0, 128, 0, 127}, {0, 128, 0, 127}};
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 1, .pixels = texels});
    for (int quality = MX_SCENE_QUALITY_MINIMAL; quality <= MX_SCENE_QUALITY_LOW; quality++) {
        MxScene *scene = dark_scene(quality);
        begin(scene);
        draw_floor(scene, (MxSceneMaterial){.texture = texture, .glow = 2});
        assert_ok(mx_scene_end(scene));
        assert_int_equal(pixel_at(-2, 0).g, 0);
        assert_near(pixel_at(2, 0).g, shown(2 * 0.216f), 3);
    }
    mx_texture_destroy(texture);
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

static void preparing_draws_and_changes_no_pixel(void **state) {
    for (int quality = MX_SCENE_QUALITY_MINIMAL; quality <= MX_SCENE_QUALITY_MEDIUM; quality += 2) {
        MxScene *scene = dark_scene(quality);
        mx_scene_environment(scene)->sun_intensity = 1;
        MxTexture target = mx_render_target_create(
            device, &(MxRenderTargetDesc){.width = 4, .height = 4, .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS});
        assert_ok(mx_device_set_render_target(device, target));
        mx_device_clear(device, MX_COLOR_RED);
        int calls = mx_device_draw_call_count(device);
        assert_ok(mx_scene_prepare(scene, NULL, &(MxSceneMaterial){.shading = MX_SCENE_SHADING_UNLIT}));
        assert_true(mx_device_draw_call_count(device) > calls);
        assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE));
        MxColor pixels[4 * 4];
        assert_ok(mx_texture_get_data(target, pixels, sizeof pixels));
        for (int i = 0; i < MX_COUNT_OF(pixels); i++) assert_true(mx_color_equals(pixels[i], MX_COLOR_RED));
        mx_texture_destroy(target);

        begin(scene);
        assert_false(mx_scene_prepare(scene, NULL, NULL));
        assert_error_contains("cannot be prepared between");
        assert_ok(mx_scene_end(scene));
    }
}

static void a_plain_background_fills_only_the_viewport(void **state) {
    MxScene *scene = dark_scene(MX_SCENE_QUALITY_MINIMAL);
    mx_scene_environment(scene)->background = mx_color_from_rgb(0, 0, 200);
    begin(scene);
    assert_ok(mx_scene_end(scene));
    assert_int_equal(mx_scene_stats(scene).draw_call_count, 0);
    mx_scene_environment(scene)->background = mx_color_from_rgb(200, 0, 0);
    mx_device_set_viewport(device, mx_viewport(0, 0, SIDE / 2, SIDE));
    begin(scene);
    assert_ok(mx_scene_end(scene));
    mx_device_set_viewport(device, mx_viewport(0, 0, SIDE, SIDE));
    assert_near(pixel_at(-2, 0).r, 200, 2);
    assert_true(mx_color_equals(pixel_at(2, 0), mx_color_from_rgb(0, 0, 200)));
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
    assert_true(stats.object_count == 500 && stats.visible_count < 250 && stats.draw_call_count <= 3 + 6);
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
               cmocka_unit_test(six_files_make_a_sky_the_right_way_round),
               cmocka_unit_test(baked_light_takes_the_place_of_the_sky),
               cmocka_unit_test(a_model_brings_its_own_lights),
               cmocka_unit_test(the_baker_gives_the_light_that_a_scene_does),
               cmocka_unit_test(the_baker_finds_shadows_sky_and_corners),
               cmocka_unit_test(the_baker_refuses_bad_numbers_and_survives_failed_allocations),
               cmocka_unit_test(flat_shadows_darken_the_floor_once),
               cmocka_unit_test(texels_with_half_their_alpha_glow), cmocka_unit_test(a_shader_changes_a_material),
               cmocka_unit_test(preparing_draws_and_changes_no_pixel),
               cmocka_unit_test(a_plain_background_fills_only_the_viewport),
               cmocka_unit_test(a_steady_frame_is_instanced_and_leaves_no_trace),
               cmocka_unit_test(mistakes_get_one_message_and_the_frame_draws),
               cmocka_unit_test(terrain_heights_are_those_of_its_triangles),
               cmocka_unit_test(hdr_files_are_read_whole_or_refused))
