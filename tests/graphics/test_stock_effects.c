// The stock effects under real cameras, against answers worked out here.
#include "canvas.h"

typedef struct Vertex {
    MxVec3 position, normal;
    MxVec2 uv;
    uint8_t bones[4];
    MxVec4 weights;
} Vertex;

static const MxVec3 EYE = {1, 2, 4}, CENTRE = {0, 0, 0};

static MxMatrix view(void) {
    return mx_matrix_create_look_at(EYE, CENTRE, MX_VEC3_UP);
}

static MxMatrix projection(void) {
    return mx_matrix_create_perspective_field_of_view(1, 1, 0.5f, 50);
}

static MxEffect with_camera(MxEffect effect) {
    mx_effect_set_view(effect, view());
    mx_effect_set_projection(effect, projection());
    return effect;
}

// A square in the plane z = 0, with texture coordinates from 0 to 1.
static void draw_square(MxEffect effect, float radius, MxVec3 normal) {
    MxVertexDeclaration declaration = MX_VERTEX_POSITION_NORMAL_TEXTURE;
    mx_vertex_declaration_add(&declaration, MX_VERTEX_ELEMENT_FORMAT_BYTE4, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0);
    mx_vertex_declaration_add(&declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0);
    Vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (Vertex){{i & 1 ? radius : -radius, i & 2 ? -radius : radius, 0},
                              normal,
                              {i & 1, i >> 1},
                              {71, 1, 2, 3},
                              {0.5f, 0.25f, 0.125f, 0.125f}};
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE);
    mx_device_clear(device, color(BLUE));
    assert_ok(mx_effect_apply(effect));
    assert_ok(mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, corners, 2, &declaration));
}

// Where a pixel's centre, which in XNA is at its whole coordinates, sees the plane z = 0.
static MxVec3 seen_at(int x, int y) {
    MxRay ray = mx_viewport_ray(mx_device_viewport(device), mx_vec2(x, y), projection(), view());
    return mx_vec3_add_scaled(ray.position, ray.direction, -ray.position.z / ray.direction.z);
}

static uint32_t pack(MxVec3 rgb, float alpha) {
    MxColor c = mx_color_from_floats(rgb.x, rgb.y, rgb.z, alpha);
    return (uint32_t)c.r << 24 | c.g << 16 | c.b << 8 | c.a;
}

// Blinn-Phong with premultiplied alpha, from the effect's own properties.
static uint32_t shade(MxEffect effect, MxVec3 position, MxVec3 normal) {
    MxVec3 lit = mx_effect_ambient_light_color(effect), highlight = MX_VEC3_ZERO;
    for (int i = 0; i < 3; i++) {
        MxDirectionalLight light = mx_effect_directional_light(effect, i);
        float facing = -mx_vec3_dot(light.direction, normal);
        if (!light.enabled || facing < 0) continue;
        MxVec3 halfway =
            mx_vec3_normalize(mx_vec3_subtract(mx_vec3_normalize(mx_vec3_subtract(EYE, position)), light.direction));
        lit = mx_vec3_add_scaled(lit, light.diffuse_color, facing);
        highlight = mx_vec3_add_scaled(highlight, light.specular_color,
                                       powf(fmaxf(mx_vec3_dot(halfway, normal), 0), mx_effect_specular_power(effect)));
    }
    MxVec3 sum = mx_vec3_add(mx_vec3_multiply(lit, mx_effect_diffuse_color(effect)), mx_effect_emissive_color(effect));
    sum = mx_vec3_add(sum, mx_vec3_multiply(highlight, mx_effect_specular_color(effect)));
    return pack(mx_vec3_scale(sum, mx_effect_alpha(effect)), mx_effect_alpha(effect));
}

static void textures_are_placed_in_perspective(void **state) {
    MxEffect effect = with_camera(mx_basic_effect_create(device));
    mx_basic_effect_set_texture_enabled(effect, true);
    MxColor ramp[256];
    for (int i = 0; i < 256; i++) ramp[i] = mx_color(i, 0, 0, 255);
    mx_effect_set_texture(effect,
                          mx_texture_create(device, &(MxTextureDesc){.width = 256, .height = 1, .pixels = ramp}));
    draw_square(effect, 1.5f, MX_VEC3_BACKWARD);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            MxVec3 point = seen_at(x, y);
            float reach = fmaxf(fabsf(point.x), fabsf(point.y));
            if (reach < 1.499f) assert_pixel_near(x, y, pack(mx_vec3((point.x + 1.5f) / 3, 0, 0), 1), 1);
            if (reach > 1.501f) assert_pixel(x, y, BLUE);
        }
    }
}

static void normals_survive_uneven_and_mirrored_scales(void **state) {
    MxEffect effect = with_camera(mx_basic_effect_create(device));
    mx_effect_enable_default_lighting(effect);
    mx_effect_set_specular_color(effect, MX_VEC3_ZERO);
    mx_effect_set_diffuse_color(effect, mx_vec3(0.6f, 0.5f, 0.7f));
    const MxVec3 scales[] = {{4, 1, 0.5f}, {-4, 1, 0.5f}}, normal = {0.6f, 0.64f, 0.48f};
    for (int i = 0; i < 4; i++) {
        MxMatrix turn = mx_matrix_create_rotation_z(0.7f);
        mx_effect_set_world(effect, mx_matrix_multiply(mx_matrix_create_scale(scales[i % 2]), turn));
        mx_effect_set_prefer_per_pixel_lighting(effect, i / 2);
        draw_square(effect, 1, normal);
        MxVec3 expected = mx_vec3_normalize(mx_vec3_transform_normal(mx_vec3_divide(normal, scales[i % 2]), turn));
        assert_pixel_near(16, 16, shade(effect, CENTRE, expected), 1);
    }
}

static void highlights_follow_the_eye(void **state) {
    MxEffect effect = with_camera(mx_basic_effect_create(device));
    mx_effect_enable_default_lighting(effect);
    mx_effect_set_directional_light(
        effect, 2, (MxDirectionalLight){true, mx_vec3_normalize(mx_vec3(1, 2, -4)), {0.2f, 0.1f, 0}, {0, 0.5f, 1}});
    mx_effect_set_diffuse_color(effect, mx_vec3(0.3f, 0.2f, 0.1f));
    mx_effect_set_emissive_color(effect, mx_vec3(0.1f, 0, 0.05f));
    mx_effect_set_specular_color(effect, mx_vec3(0.9f, 0.8f, 0.7f));
    mx_effect_set_specular_power(effect, 30);
    mx_effect_set_alpha(effect, 0.8f);
    mx_effect_set_prefer_per_pixel_lighting(effect, true);
    draw_square(effect, 20, MX_VEC3_BACKWARD);
    for (int i = 0; i < SIDE * SIDE; i += 7)
        assert_pixel_near(i % SIDE, i / SIDE, shade(effect, seen_at(i % SIDE, i / SIDE), MX_VEC3_BACKWARD), 1);
    assert_true((test_pixel(look(), 16, 16) >> 8 & 255) > (test_pixel(look(), 0, 0) >> 8 & 255) + 60);

    mx_effect_set_prefer_per_pixel_lighting(effect, false);
    draw_square(effect, 0.02f, MX_VEC3_BACKWARD); // so small that its corners are lit as its centre is
    assert_pixel_near(16, 16, shade(effect, CENTRE, MX_VEC3_BACKWARD), 1);
    draw_square(effect, 0.02f, MX_VEC3_FORWARD);
    assert_pixel_near(16, 16, shade(effect, CENTRE, MX_VEC3_FORWARD), 1);
}

static void fog_goes_by_distance_in_front_of_the_camera(void **state) {
    MxEffect (*const creators[])(MxDevice *) = {mx_basic_effect_create, mx_alpha_test_effect_create};
    for (int kind = 0; kind < 2; kind++) {
        MxEffect effect = with_camera(creators[kind](device));
        mx_effect_set_world(effect, mx_matrix_compose(mx_vec3(2, 2, 2), MX_QUAT_IDENTITY, mx_vec3(0.3f, 0, 0)));
        mx_effect_set_alpha(effect, 0.8f);
        mx_effect_set_fog_enabled(effect, true);
        mx_effect_set_fog_color(effect, mx_vec3(0, 0.5f, 0));
        mx_effect_set_fog_start(effect, 2);
        for (int end = 7; end <= 12; end += 5) {
            mx_effect_set_fog_end(effect, end);
            draw_square(effect, 1, MX_VEC3_BACKWARD);
            for (int i = 10; i < 22; i += 3) {
                float amount = (-mx_vec3_transform(seen_at(i, i), view()).z - 2) / (float)(end - 2);
                assert_pixel_near(
                    i, i, pack(mx_vec3_scale(mx_vec3_lerp(MX_VEC3_ONE, mx_vec3(0, 0.5f, 0), amount), 0.8f), 0.8f), 1);
            }
        }
        mx_effect_set_fog_end(effect, 2);
        draw_square(effect, 1, MX_VEC3_BACKWARD);
        assert_pixel(16, 16, 0x006600CC);
    }
}

static void reflections_find_the_right_texel_of_the_cube(void **state) {
    MxColor texels[6][4];
    for (int i = 0; i < 24; i++) texels[i / 4][i % 4] = mx_color(40 * (i / 4), 80 * (i % 4), 0, 255);
    MxEffect effect = with_camera(mx_environment_map_effect_create(device));
    mx_environment_map_effect_set_environment_map(
        effect,
        mx_texture_create(device, &(MxTextureDesc){.kind = MX_TEXTURE_KIND_CUBE, .width = 2, .pixels = texels}));
    mx_environment_map_effect_set_fresnel_factor(effect, 0);
    mx_effect_set_diffuse_color(effect, MX_VEC3_ZERO);
    // For each face, a direction that Direct3D's layout puts in its top right texel.
    const MxVec3 directions[] = {{1, 0.5f, -0.5f}, {-1, 0.5f, 0.5f}, {0.5f, 1, -0.5f},
                                 {0.5f, -1, 0.5f}, {0.5f, 0.5f, 1},  {-0.5f, 0.5f, -1}};
    MxVec3 to_eye = mx_vec3_normalize(EYE), normal = {0};
    for (int face = 0; face < 6; face++) {
        normal = mx_vec3_normalize(mx_vec3_add(to_eye, mx_vec3_normalize(directions[face])));
        draw_square(effect, 0.02f, normal);
        assert_pixel(16, 16, pack(mx_color_to_vec3(texels[face][1]), 1));
    }
    mx_environment_map_effect_set_fresnel_factor(effect, 2);
    mx_environment_map_effect_set_amount(effect, 0.9f);
    mx_environment_map_effect_set_specular(effect, mx_vec3(0, 0, 0.4f));
    draw_square(effect, 0.02f, normal);
    MxVec3 reflected = mx_vec3_scale(mx_color_to_vec3(texels[5][1]), 0.9f * powf(1 - mx_vec3_dot(to_eye, normal), 2));
    assert_pixel_near(16, 16, pack(mx_vec3(reflected.x, reflected.y, 0.4f), 1), 1);
    mx_environment_map_effect_set_environment_map(effect, solid_texture(RED));
    assert_ok(mx_effect_apply(effect));
    assert_refused(draw_quad(0), "samples a cube texture in slot 1, which holds a 2D one");
}

static void bones_move_positions_and_normals(void **state) {
    MxEffect effect = with_camera(mx_skinned_effect_create(device)),
             reference = with_camera(mx_basic_effect_create(device));
    MxMatrix bones[MX_SKINNED_EFFECT_MAX_BONES], back[MX_SKINNED_EFFECT_MAX_BONES],
        turn = mx_matrix_create_rotation_y(0.5f);
    for (int i = 0; i < MX_SKINNED_EFFECT_MAX_BONES; i++)
        bones[i] = mx_matrix_multiply(turn, mx_matrix_create_translation(mx_vec3(i == 71 ? -1 : (float)i, 0, 0)));
    assert_ok(mx_skinned_effect_set_bone_transforms(effect, bones, 72) &&
              mx_skinned_effect_get_bone_transforms(effect, back, 72));
    assert_true(mx_matrix_equals(back[71], bones[71]));
    mx_effect_enable_default_lighting(effect);
    mx_effect_enable_default_lighting(reference);
    const struct {
        int weights;
        float total, shift;
    } cases[] = {{1, 0.5f, -0.5f}, {2, 0.75f, -0.25f}, {4, 1, 0.375f}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        uint8_t expected[SIDE * SIDE * 4];
        MxQuat rotation = mx_quat_create_from_rotation_matrix(turn);
        mx_effect_set_world(reference, mx_matrix_compose(mx_vec3_scale(MX_VEC3_ONE, cases[i].total), rotation,
                                                         mx_vec3(cases[i].shift, 0, 0)));
        draw_square(reference, 1, MX_VEC3_BACKWARD);
        mx_device_get_back_buffer_data(device, NULL, expected, sizeof expected);
        mx_skinned_effect_set_weights_per_vertex(effect, cases[i].weights);
        draw_square(mx_effect_clone(effect), 1, MX_VEC3_BACKWARD);
        assert_int_equal(test_count_differences(look(), (TestPicture){SIDE, SIDE, expected}, 1), 0);
        assert_in_range(test_count_pixels(look(), BLUE, 0), 700, SIDE * SIDE - 20);
    }
}

static void the_alpha_test_compares_whole_steps(void **state) {
    const char *passes[] = {"yyy", "nnn", "ynn", "yyn", "nyn", "nyy", "nny", "yny"};
    MxEffect effect = mx_alpha_test_effect_create(device);
    mx_alpha_test_effect_set_reference_alpha(effect, 100);
    for (int i = 0; i < 24; i++) {
        mx_alpha_test_effect_set_alpha_function(effect, i / 3);
        mx_effect_set_texture(effect, solid_texture(0x10203000 + 99 + i % 3));
        draw_square(effect, 1, MX_VEC3_BACKWARD);
        assert_pixel(16, 16, passes[i / 3][i % 3] == 'y' ? 0x10203000u + 99 + i % 3 : BLUE);
    }
}

static void two_textures_multiply_twice_over(void **state) {
    MxEffect effect = mx_dual_texture_effect_create(device);
    mx_effect_set_texture(effect, solid_texture(0x804020FF));
    mx_dual_texture_effect_set_texture2(effect, quadrant_texture());
    MxVertexDeclaration declaration = MX_VERTEX_POSITION_TEXTURE;
    mx_vertex_declaration_add(&declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR2,
                              MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 1);
    const float corners[3][7] = {{-1, 1, 0, 0, 0, 1, 0}, {1, 1, 0, 0, 0, 1, 0}, {-1, -1, 0, 0, 0, 1, 0}};
    assert_ok(mx_effect_apply(effect) &&
              mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, corners, 1, &declaration));
    assert_pixel(4, 4, 0x008000FF);
    assert_refused(draw_quad(0), "lacks TextureCoordinate1");
}

static void effects_that_share_a_shader_keep_their_own_values_until_applied(void **state) {
    MxEffect red = mx_basic_effect_create(device);
    mx_effect_set_diffuse_color(red, mx_vec3(1, 0, 0));
    mx_effect_apply(red);
    MxEffect green = mx_effect_clone(red);
    mx_effect_set_diffuse_color(green, mx_vec3(0, 1, 0));
    mx_effect_set_world(green, mx_matrix_create_translation(mx_vec3(1.5f, 0, 0)));
    for (int round = 0; round < 2; round++) {
        assert_ok(mx_effect_apply(red) && draw_quad(0) && mx_effect_apply(green));
        mx_effect_set_alpha(green, 0.5f);
        assert_ok(draw_quad(0));
        mx_effect_set_alpha(green, 1);
        assert_covers(RED, 0, 0, 16, SIDE);
        assert_covers(GREEN, 16, 0, 16, SIDE);
    }
}

static void bones_that_were_never_set_are_identities_whatever_was_drawn_before(void **state) {
    MxMatrix away[MX_SKINNED_EFFECT_MAX_BONES];
    for (int i = 0; i < MX_COUNT_OF(away); i++) away[i] = mx_matrix_create_translation(mx_vec3(99, 0, 0));
    MxEffect many = with_camera(mx_skinned_effect_create(device)), few = mx_effect_clone(many);
    assert_ok(mx_skinned_effect_set_bone_transforms(many, away, MX_COUNT_OF(away)));
    for (int round = 0; round < 2; round++) {
        draw_square(many, 1, MX_VEC3_UP);
        assert_pixel(SIDE / 2, SIDE / 2, BLUE);
        draw_square(few, 1, MX_VEC3_UP);
        assert_pixel(SIDE / 2, SIDE / 2, WHITE);
        assert_ok(mx_skinned_effect_set_bone_transforms(few, &MX_MATRIX_IDENTITY, 1));
    }
}

// Four triangles, two to a bone, whose effects alternate and differ only in their fog's range.
static MxModel *create_foggy_model(void) {
    MxVertexPositionColor corners[12];
    for (int i = 0; i < 12; i++)
        corners[i] = (MxVertexPositionColor){{i % 3 == 2, (i % 3 == 1) - i / 3 % 2, 0}, MX_COLOR_WHITE};
    const MxModelBone bones[] = {{.parent = -1, .transform = MX_MATRIX_IDENTITY},
                                 {.transform = mx_matrix_create_translation(mx_vec3(-1, 0, 0))}};
    const MxModelMaterial plain = mx_model_material_default(MX_EFFECT_KIND_BASIC), materials[] = {plain, plain};
    MxModelPartDesc parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] =
            (MxModelPartDesc){.material = i % 2, .vertex_offset = 3 * i, .vertex_count = 3, .primitive_count = 1};
    const MxModelMeshDesc meshes[] = {{.parts = parts, .part_count = 2},
                                      {.parent_bone = 1, .parts = parts + 2, .part_count = 2}};
    const MxVertexBufferDesc vertices = {
        .declaration = &MX_VERTEX_POSITION_COLOR, .vertex_count = 12, .vertices = corners};
    const MxIndexBufferDesc indices = {.index_count = 3, .indices = (const uint16_t[]){0, 1, 2}};
    MxModel *model = mx_model_create(device, &(MxModelDesc){.bones = bones,
                                                            .bone_count = 2,
                                                            .meshes = meshes,
                                                            .mesh_count = 2,
                                                            .vertex_buffers = &vertices,
                                                            .vertex_buffer_count = 1,
                                                            .index_buffers = &indices,
                                                            .index_buffer_count = 1,
                                                            .materials = materials,
                                                            .material_count = 2});
    assert_ok(model);
    for (int i = 0; i < 2; i++) {
        mx_effect_set_fog_enabled(model->meshes[0].parts[i].effect, true);
        mx_effect_set_fog_end(model->meshes[0].parts[i].effect, i == 0 ? 8 : 30);
    }
    return model;
}

static void a_model_looks_as_it_does_drawn_a_part_at_a_time(void **state) {
    MxModel *model = create_foggy_model(), *twin = create_foggy_model();
    for (int round = 0; round < 4; round++) {
        MxMatrix world = mx_matrix_create_rotation_z(round < 2 ? 0 : 1), lens = projection();
        MxMatrix camera = mx_matrix_multiply(mx_matrix_create_rotation_y(round > 0 ? 0.5f : 0), view());
        if (round == 3) lens.m11 /= 2;
        mx_device_clear(device, color(BLUE));
        for (int i = 0; i < 4; i++) {
            const MxModelMeshPart *part = &twin->meshes[i / 2].parts[i % 2];
            mx_effect_set_world(part->effect, mx_matrix_multiply(mx_model_pose(twin)[i / 2], world));
            mx_effect_set_view(part->effect, camera);
            mx_effect_set_projection(part->effect, lens);
            assert_ok(mx_model_mesh_part_draw(part));
        }
        uint32_t expected[SIDE * SIDE];
        TestPicture picture = look();
        int covered = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            covered += (expected[i] = test_pixel(picture, i % SIDE, i / SIDE)) != BLUE;
        assert_true(covered > 20);

        mx_device_clear(device, color(BLUE));
        assert_ok(mx_model_draw(model, world, camera, lens));
        picture = look();
        for (int i = 0; i < SIDE * SIDE; i++) assert_int_equal(test_pixel(picture, i % SIDE, i / SIDE), expected[i]);
        assert_true(mx_matrix_equals(mx_effect_view(model->meshes[1].parts[1].effect), camera));
    }
    mx_model_destroy(model);
    mx_model_destroy(twin);
}

static void properties_that_an_effect_lacks_are_reported(void **state) {
    MxEffect skinned = mx_skinned_effect_create(device);
    mx_effect_set_vertex_color_enabled(skinned, true);
    assert_error_contains("mx_effect_set_vertex_color_enabled: SkinnedEffect does not have");
    mx_effect_set_lighting_enabled(skinned, false);
    assert_true(mx_effect_is_lighting_enabled(skinned));
    mx_skinned_effect_set_weights_per_vertex(skinned, 3);
    assert_error_contains("1, 2 or 4");
    assert_refused(mx_skinned_effect_set_bone_transforms(skinned, &MX_MATRIX_IDENTITY, 73), "1 to 72");
    assert_refused(mx_effect_directional_light(skinned, 3).enabled, "0, 1 and 2");
    assert_refused(mx_effect_parameter_set_float(skinned, "Alpha", 1), "stock effect");
}

CANVAS_MAIN(CANVAS_TEST(textures_are_placed_in_perspective), CANVAS_TEST(normals_survive_uneven_and_mirrored_scales),
            CANVAS_TEST(highlights_follow_the_eye), CANVAS_TEST(fog_goes_by_distance_in_front_of_the_camera),
            CANVAS_TEST(reflections_find_the_right_texel_of_the_cube), CANVAS_TEST(bones_move_positions_and_normals),
            CANVAS_TEST(the_alpha_test_compares_whole_steps), CANVAS_TEST(two_textures_multiply_twice_over),
            CANVAS_TEST(effects_that_share_a_shader_keep_their_own_values_until_applied),
            CANVAS_TEST(bones_that_were_never_set_are_identities_whatever_was_drawn_before),
            CANVAS_TEST(a_model_looks_as_it_does_drawn_a_part_at_a_time),
            CANVAS_TEST(properties_that_an_effect_lacks_are_reported))
