// X and FBX models, and the options of XNA's model processor. The samples in fuzz/inputs are all of one scene: a
// square, half painted and half red, whose top edge follows an arm.
#include <manx/content/model_asset.h>
#include <manx/graphics/animation_player.h>
#include <manx/graphics/model_geometry.h>
#include <manx/graphics/stock_effects.h>

#include "damage.h"
#include "screen.h"

#include <math.h>

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF
#define BLACK 0x000000FF

#define X_HEADER "xof 0303txt 0032\n"
#define X_TRIANGLE "3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; "
#define FBX_TRIANGLE "Vertices: 0,0,0,1,0,0,0,1,0\nPolygonVertexIndex: 0,1,-3\n"

#define assert_vec3(got, want_x, want_y, want_z) \
    (assert_near((got).x, want_x, 1e-4), assert_near((got).y, want_y, 1e-4), assert_near((got).z, want_z, 1e-4))

static const char *const SAMPLES[] = {
    "x/good-text",     "x/good-binary",     "x/good-text-compressed", "x/good-binary-compressed",
    "fbx/good-6-text", "fbx/good-6-binary", "fbx/good-7-text",        "fbx/good-7-binary"};
static const MxModelOptions XNA_WAY = {.xna_pipeline = true};

static MxModel *try_text(const char *name, const char *text, const MxModelOptions *options) {
    return mx_content_load_memory(content, &MX_ASSET_MODEL, name, mx_bytes(text, strlen(text)), options).pointer;
}

static MxModel *load_text(const char *name, const char *text, const MxModelOptions *options) {
    MxModel *model = try_text(name, text, options);
    assert_ok(model);
    return model;
}

static MxBytes read_sample(const char *sample) {
    MxBytes bytes;
    assert_ok(mx_file_read(test_source_path(test_format("fuzz/inputs/%s", sample)), SIZE_MAX, &bytes));
    return bytes;
}

static MxModel *load_sample(const char *sample, const MxModelOptions *options) {
    MxBytes bytes = read_sample(sample);
    mx_content_unload(content);
    write_png("art/flag.png", (MxColor[]){MX_COLOR_LIME, MX_COLOR_BLUE}, 1, 2);
    write_png("bumps.png", &MX_COLOR_GRAY, 1, 1);
    const char *name = test_format("%s-%s", sample[0] == 'x' ? "x" : "fbx", mx_path_file_name(sample));
    write_asset(test_format("%s.%s", name, sample[0] == 'x' ? "X" : "fbx"), bytes);
    mx_bytes_free(&bytes);
    MxModel *model = mx_content_load_model_with(content, name, options);
    assert_ok(model);
    return model;
}

// An FBX 6 file of a node "A" and whatever else is given.
static const char *fbx(const char *node, const char *objects, const char *connections, const char *takes) {
    return test_format(
        "FBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\nModel: \"Model::A\", \"Mesh\" {\n%s\n}\n%s\n}\n"
        "Connections: {\nConnect: \"OO\", \"Model::A\", \"Model::Scene\"\n%s\n}\nTakes: {\n%s\n}\n",
        node, objects, connections, takes);
}

static const char *property(const char *name, const char *values) {
    return test_format("Property: \"%s\", \"\", \"\",%s\n", name, values);
}

// Seen from +Z in an even white light, with x and y from -1 to 1 across the picture.
static TestPicture draw(const MxModel *model) {
    for (int i = 0; i < mx_model_mesh_effect_count(&model->meshes[0]); i++) {
        MxEffect effect = mx_model_mesh_effect(&model->meshes[0], i);
        if (mx_effect_kind(effect) == MX_EFFECT_KIND_SKINNED) mx_effect_set_ambient_light_color(effect, MX_VEC3_ONE);
    }
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_POINT_CLAMP);
    assert_ok(mx_model_draw_posed(model, mx_model_pose(model), MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY,
                                  mx_matrix_create_orthographic(2, 2, -1, 1)));
    return take_picture();
}

static bool add_corners(const MxModelTriangle *triangle, void *box) {
    *(MxBoundingBox *)box =
        mx_bounding_box_create_merged(*(MxBoundingBox *)box, mx_bounding_box_create_from_points(triangle->corners, 3));
    return true;
}

// The box around the triangles, at a time in a clip or, with no clip, at rest.
static MxBoundingBox box_at(const MxModel *model, const char *clip, float time) {
    MxAnimationPlayer *player = mx_animation_player_create(model);
    if (clip)
        assert_ok(mx_model_find_clip(model, clip) &&
                  mx_animation_player_play(player, mx_model_find_clip(model, clip), false, 0));
    mx_animation_player_set_time(player, time);
    MxBoundingBox box = {mx_vec3_splat(1e9f), mx_vec3_splat(-1e9f)};
    mx_model_visit_triangles(model, mx_animation_player_pose(player), NULL, MX_MATRIX_IDENTITY, add_corners, &box);
    mx_animation_player_destroy(player);
    return box;
}

static MxVec4 vertex_value(const MxModelMeshPart *part, MxVertexElementUsage usage) {
    const MxVertexElement *element = mx_vertex_declaration_find(part->geometry.declaration, usage, 0);
    assert_non_null(element);
    MxVec4 value = {0};
    memcpy(&value, (const uint8_t *)part->geometry.vertices + element->offset,
           (size_t)mx_vertex_element_format_size(element->format));
    return value;
}

static const char *bone_names(const MxModel *model) {
    const char *names = "";
    for (int i = 0; i < model->bone_count; i++) names = test_format("%s[%s]", names, model->bones[i].name);
    return names;
}

static void every_encoding_gives_the_same_picture_maps_and_clip(void **state) {
    for (int i = 0; i < MX_COUNT_OF(SAMPLES); i++) {
        const MxModel *model = load_sample(SAMPLES[i], NULL);
        TestPicture picture = draw(model);
        assert_int_equal(test_pixel(picture, 10, 20), GREEN);
        assert_int_equal(test_pixel(picture, 10, 70), BLUE);
        assert_int_equal(test_pixel(picture, 150, 70), RED);

        const MxModelMeshPart *painted = &model->meshes[0].parts[0], *plain = painted + 1;
        MxTexture bumps =
            mx_model_mesh_part_find_texture(painted, SAMPLES[i][0] == 'x' ? "normalTexture" : "NormalMap");
        assert_ok(bumps.id);
        assert_int_equal(painted->surface->maps[MX_MODEL_MAP_KIND_NORMAL].texture.id, bumps.id);
        assert_int_equal(mx_model_mesh_part_find_texture(plain, "NormalMap").id, 0);
        assert_string_equal(plain->surface->name, "Plain");
        assert_near(mx_effect_specular_power(plain->effect), 8, 0);
        assert_vec3(mx_effect_specular_color(plain->effect), 0.5, 0.5, 0.5);
        assert_vec3(vertex_value(plain, MX_VERTEX_ELEMENT_USAGE_NORMAL), 0, 0, 1);

        assert_vec3(mx_matrix_translation(model->bones[mx_model_find_bone(model, "Arm")].transform), 0, 1, -2);
        assert_near(model->clips[0].duration, 2, 1e-6);
        assert_near(box_at(model, "Lift", 1).max.y, 2, 1e-4);
        assert_near(box_at(model, "Lift", 1).min.y, -1, 1e-4);
    }
    assert_string_equal(test_log(), "");
}

static void line_ends_marks_and_locales_change_nothing(void **state) {
    test_use_decimal_comma();
    const char *const samples[] = {"x/good-text", "fbx/good-6-text"};
    for (int i = 0; i < MX_COUNT_OF(samples); i++) {
        static char changed[1 << 14];
        char *to = changed + strlen(strcpy(changed, "\xEF\xBB\xBF"));
        for (const char *from = test_read_text(test_source_path(test_format("fuzz/inputs/%s", samples[i]))); *from;
             *to++ = *from++) {
            if (*from == '\n') *to++ = '\r';
        }
        *to = 0;
        TestPicture plain = draw(load_sample(samples[i], NULL));
        assert_int_equal(
            test_count_differences(plain, draw(load_text(i == 0 ? "\xC3\xA9.x" : "\xC3\xA9.FBX", changed, NULL)), 0),
            0);
    }
}

static void names_in_a_code_page_need_no_warning(void **state) {
    const MxModel *model =
        load_text("a.x", X_HEADER "Frame B\xFCr { Frame \x81\x8F { Mesh { " X_TRIANGLE "} } }", NULL);
    assert_string_equal(bone_names(model), "[B\xC3\xBCr][\xC2\x81\xC2\x8F]");
    assert_string_equal(test_log(), "");
}

static void x_rotation_keys_turn_as_matrix_keys_do(void **state) {
    const MxModel *model = load_sample("x/good-text", NULL);
    MxBoundingBox by_matrices = box_at(model, "TurnByMatrices", 1), by_rotations = box_at(model, "Turn", 1);
    assert_vec3(by_matrices.min, -1.5, -1, -3);
    assert_vec3(by_rotations.min, -1.5, -1, -3);
}

static void an_x_mesh_is_placed_by_each_frame_that_names_it(void **state) {
    const char *text =
        X_HEADER "Mesh Leaf { " X_TRIANGLE "}\nFrame A { Frame Deep { { Leaf } } }\n"
                 "Frame B { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,3,1;; } { Leaf } { Lost } }";
    const MxModel *model = load_text("a.x", text, NULL);
    assert_string_equal(bone_names(model), "[$dummy_root][A][B][Deep]");
    assert_int_equal(model->meshes[0].parts[0].vertex_buffer.id, model->meshes[1].parts[0].vertex_buffer.id);
    assert_vec3(box_at(model, NULL, 0).max, 6, 1, 0);
    assert_vec3(box_at(model, NULL, 0).min, 0, 0, -3);
    assert_contains(test_log(), "a.x: a frame refers to \"Lost\"");
    assert_string_equal(bone_names(load_text("a.x", text, &XNA_WAY)), "[][A][Deep][Leaf][B][Leaf]");
}

static void a_concave_polygon_keeps_its_notch(void **state) {
    TestPicture picture = draw(load_text(
        "a.fbx", fbx("Vertices: -1,-1,0, 0,0,0, 1,-1,0, 0,1,0\nPolygonVertexIndex: 0,1,2,-4", "", "", ""), NULL));
    assert_int_equal(test_pixel(picture, 80, 80), BLACK);
    assert_int_not_equal(test_pixel(picture, 80, 30), BLACK);
}

static void a_skin_of_many_joints_is_split(void **state) {
    enum {
        JOINTS = 80
    };
    const char *frames = "", *positions = "", *faces = "", *weights = "";
    for (int i = 0; i < JOINTS; i++) {
        frames =
            test_format("%sFrame J%d { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, %d,0,0,1;; } }", frames, i, i);
        positions = test_format("%s 0;0;0;, 0;1;0;, 1;0;0;,", positions);
        faces = test_format("%s 3;%d,%d,%d;,", faces, 3 * i, 3 * i + 1, 3 * i + 2);
        weights = test_format("%sSkinWeights { \"J%d\"; 3; %d,%d,%d; 1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }",
                              weights, i, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    const MxModel *model = load_text(
        "a.x",
        test_format(X_HEADER "%s Mesh { %d; %s %d; %s %s }", frames, 3 * JOINTS, positions, JOINTS, faces, weights),
        NULL);
    assert_int_equal(model->meshes[0].part_count, 2);
    assert_int_equal(mx_model_triangle_count(model), JOINTS);
    assert_vec3(box_at(model, NULL, 0).max, JOINTS, 1, 0);
}

static void xnas_pipeline_turns_z_up_and_scales_to_centimetres(void **state) {
    for (int i = 4; i < MX_COUNT_OF(SAMPLES); i++) {
        const MxModel *model = load_sample(SAMPLES[i], &XNA_WAY);
        assert_string_equal(bone_names(model), "[RootNode][Square][Arm]");
        assert_vec3(mx_matrix_translation(model->bones[2].transform), 0, -4, -2);
        assert_vec3(box_at(model, NULL, 0).max, 2, 0, 2);
        assert_vec3(box_at(model, "Lift", 2).min, -2, 0, -6);
    }
    assert_string_equal(bone_names(load_text("a.fbx", fbx(FBX_TRIANGLE, "", "", ""), &XNA_WAY)), "[A]");
}

static const char *node(const char *name, const char *kind, const char *properties) {
    return test_format("Model: \"Model::%s\", \"%s\" {\nProperties60: {\n%s}\n}\n", name, kind, properties);
}

static const char *link_to(const char *member, const char *owner) {
    return test_format("Connect: \"OO\", \"%s\", \"Model::%s\"\n", member, owner);
}

static void xnas_pipeline_lifts_the_skeleton_and_moves_bones_by_offsets(void **state) {
    const char *mesh = test_format("Properties60: {\n%s}\n" FBX_TRIANGLE, property("GeometricTranslation", "0,0,7"));
    const char *nodes = test_format("%s%s%s%s%s", node("Group", "Null", property("Lcl Translation", "1,0,0")),
                                    node("Hip", "LimbNode", property("Lcl Translation", "0,2,0")),
                                    node("Knee", "LimbNode", ""), node("Sun", "Light", ""), node("Last", "Null", ""));
    const char *links =
        test_format("%s%s%s%s%s", link_to("Model::Group", "A"), link_to("Model::Hip", "Group"),
                    link_to("Model::Knee", "Hip"), link_to("Model::Sun", "Scene"), link_to("Model::Last", "Scene"));
    const MxModel *model = load_text("a.fbx", fbx(mesh, nodes, links, ""), &XNA_WAY);
    assert_string_equal(bone_names(model), "[RootNode][A][Group][Last][Hip][Knee]");
    assert_int_equal(model->bones[4].parent, 0);
    assert_vec3(mx_matrix_translation(model->bones[4].transform), 1, 2, 0);
    assert_vec3(mx_matrix_translation(model->bones[1].transform), 0, 0, 7);
    assert_vec3(mx_matrix_translation(model->bones[2].transform), 1, 0, -7);
    assert_vec3(box_at(model, NULL, 0).min, 0, 0, 7);
    assert_string_equal(bone_names(load_text("a.fbx", fbx(mesh, nodes, links, ""), NULL)),
                        "[RootNode][A][Sun][Last][Group][Hip][Knee]");
}

static void fbx_faces_take_textures_from_any_layer(void **state) {
    const char *layer = "MappingInformationType: \"ByPolygon\"\n",
               *mesh = "Vertices: -1,-1,0, 1,-1,0, 1,1,0, -1,1,0\nPolygonVertexIndex: 0,2,-4,0,1,-3\n";
    for (int i = 0; i < 3; i++) mesh = test_format("%sLayerElementUV: {\n%sUV: 0,0,0,0\n}\n", mesh, layer);
    mesh = test_format("%sLayerElementMaterial: {\n%sMaterials: 1,0\n}\nLayerElementTexture: {\n%sTextureId: 0,-1\n}\n"
                       "LayerElementTexture: {\n%sTextureId: -1,1\n}\n",
                       mesh, layer, layer, layer);
    const char *text = fbx(
        mesh,
        "Material: \"Material::M\"\nMaterial: \"Material::N\"\n"
        "Texture: \"Texture::G\" {\nFileName: \"green.png\"\n}\nTexture: \"Texture::B\" {\nFileName: \"blue.png\"\n}",
        test_format("%s%s%s%s", link_to("Material::M", "A"), link_to("Material::N", "A"), link_to("Texture::G", "A"),
                    link_to("Texture::B", "A")),
        "");
    write_png("green.png", &MX_COLOR_LIME, 1, 1);
    write_png("blue.png", &MX_COLOR_BLUE, 1, 1);
    const MxModel *model = load_text("a.fbx", text, &XNA_WAY);
    assert_int_equal(test_pixel(draw(model), 10, 20), 0x00CC00FF);
    assert_int_equal(test_pixel(draw(model), 150, 70), 0x0000CCFF);
    assert_string_equal(model->meshes[0].parts[0].surface->name, "N");
    assert_non_null(mx_vertex_declaration_find(model->meshes[0].parts[0].geometry.declaration,
                                               MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 2));
    assert_string_equal(test_log(), "");
    assert_string_equal(load_text("a.fbx", text, NULL)->meshes[0].parts[0].surface->name, "M");
    assert_contains(test_log(), "\"A\" loses its last texture coordinates");
}

static void fbx_pivots_and_offsets_place_a_node(void **state) {
    const struct {
        const char *properties;
        MxVec3 least;
    } cases[] = {
        {test_format("%s%s", property("Lcl Rotation", "0,0,90"), property("RotationPivot", "1,0,0")), {0, -1, 0}},
        {test_format("%s%s", property("Lcl Scaling", "3,3,3"), property("ScalingPivot", "1,0,0")), {-2, 0, 0}},
        {test_format("%s%s", property("Lcl Rotation", "0,0,90"), property("PreRotation", "-90,0,0")), {-1, 0, -1}},
        {test_format("%s%s", property("Lcl Rotation", "-90,0,90"), property("RotationOrder", "0")), {0, 0, -1}},
        {test_format("%s%s", property("Lcl Rotation", "-90,0,90"), property("RotationOrder", "5")), {-1, 0, -1}},
        {test_format("%s%s", property("Lcl Scaling", "2,2,2"), property("GeometricTranslation", "1,2,3")), {2, 4, 6}},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const MxModel *model = load_text(
            "a.fbx", fbx(test_format("Properties60: {\n%s}\n" FBX_TRIANGLE, cases[i].properties), "", "", ""), NULL);
        assert_vec3(box_at(model, NULL, 0).min, cases[i].least.x, cases[i].least.y, cases[i].least.z);
    }
}

static void fbx_keys_hold_slide_or_ease(void **state) {
    const struct {
        const char *kind;
        float at_a_fifth;
    } cases[] = {{"C,s", 0}, {"L", 2}, {"U,s,0,0,n", 10 * (3 * 0.04f - 2 * 0.008f)}, {"U,s,10,10,n", 2}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const char *take = test_format(
            "Take: \"Go\" {\nModel: \"Model::A\" {\nChannel: \"Transform\" {\nChannel: \"T\" {\nChannel: \"X\" {\n"
            "KeyVer: 4005\nKeyCount: 2\nKey: 0,0,%s,46186158000,10,L\n}\n}\n}\n}\n}",
            cases[i].kind);
        const MxModel *model = load_text("a.fbx", fbx(FBX_TRIANGLE, "", "", take), NULL);
        assert_near(box_at(model, "Go", 0.2f).min.x, cases[i].at_a_fifth, 1e-4);
        assert_near(box_at(model, "Go", 1).min.x, 10, 1e-4);
    }
}

static void what_is_dropped_is_warned_of(void **state) {
    load_text("a.fbx", fbx(FBX_TRIANGLE "Shape: \"Smile\" {\n}", "", "", ""), NULL);
    assert_contains(test_log(), "its blend shapes");
    load_text("a.x",
              X_HEADER "Mesh { " X_TRIANGLE
                       "MeshMaterialList { 1; 1; 0;; { Gone } } } AnimationSet { Animation { { Ghost } } }",
              NULL);
    assert_contains(test_log(), "the material \"Gone\", which the file lacks");
    assert_contains(test_log(), "the animation of \"Ghost\" is dropped");
}

static void scale_and_rotation_change_the_vertices_bones_and_clips(void **state) {
    const MxModel *model = load_sample("fbx/good-6-text", &(MxModelOptions){.scale = 3, .rotation = {90, 90, 0}});
    assert_vec3(mx_matrix_up(model->bones[0].transform), 0, 1, 0);
    // About X and then Y: x becomes -z, y becomes x, and z becomes -y.
    assert_vec3(mx_matrix_translation(model->bones[mx_model_find_bone(model, "Arm")].transform), 3, 6, 0);
    assert_vec3(vertex_value(&model->meshes[0].parts[0], MX_VERTEX_ELEMENT_USAGE_POSITION), 3, 0, 3);
    assert_vec3(vertex_value(&model->meshes[0].parts[0], MX_VERTEX_ELEMENT_USAGE_NORMAL), 0, -1, 0);
    assert_vec3(box_at(model, "Lift", 2).max, 9, 0, 3);
    assert_null(try_text("a.x", X_HEADER "Mesh { " X_TRIANGLE "}", &(MxModelOptions){.scale = NAN}));
    assert_error_contains("must be finite");
}

static void the_options_also_serve_gltf(void **state) {
    const char *cat = test_source_path("examples/content/model-viewer/cat.glb");
    const MxModelOptions options = {.scale = 2, .rotation = {0, 180, 0}, .generate_tangents = true};
    const MxModel *plain = mx_content_load_beside(content, &MX_ASSET_MODEL, "", cat, NULL).pointer;
    const MxModel *changed = mx_content_load_beside(content, &MX_ASSET_MODEL, "", cat, &options).pointer;
    assert_ok(plain && changed);
    MxBoundingBox before = box_at(plain, "pounce", 0.4f);
    assert_vec3(box_at(changed, "pounce", 0.4f).max, -2 * before.min.x, 2 * before.max.y, -2 * before.min.z);
    assert_near(
        mx_vec3_length(mx_vec4_xyz(vertex_value(&changed->meshes[0].parts[0], MX_VERTEX_ELEMENT_USAGE_TANGENT))), 1,
        1e-4);
}

// The file has its own tangents for X, and none for FBX.
static void tangents_follow_u_and_binormals_v(void **state) {
    const char *const samples[] = {"x/good-text", "fbx/good-6-text"};
    for (int i = 0; i < MX_COUNT_OF(samples); i++) {
        assert_null(mx_vertex_declaration_find(load_sample(samples[i], NULL)->meshes[0].parts[0].geometry.declaration,
                                               MX_VERTEX_ELEMENT_USAGE_TANGENT, 0));
        const MxModelMeshPart *part =
            load_sample(samples[i], &(MxModelOptions){.generate_tangents = true})->meshes[0].parts;
        assert_vec3(vertex_value(part, MX_VERTEX_ELEMENT_USAGE_TANGENT), 1, 0, 0);
        assert_near(vertex_value(part, MX_VERTEX_ELEMENT_USAGE_TANGENT).w, 1, 0);
        assert_vec3(vertex_value(part, MX_VERTEX_ELEMENT_USAGE_BINORMAL), 0, -1, 0);
    }
}

static void winding_effect_and_texture_options_are_followed(void **state) {
    const char *sample = "fbx/good-7-binary";
    assert_int_equal(
        test_count_pixels(draw(load_sample(sample, &(MxModelOptions){.swap_winding_order = true})), BLACK, 0),
        WIDTH * HEIGHT);
    const MxModelOptions keyed = {.default_effect = MX_EFFECT_KIND_ALPHA_TEST,
                                  .textures = {.has_color_key = true, .color_key = MX_COLOR_LIME}};
    const MxModel *model = load_sample(sample, &keyed);
    assert_int_equal(mx_effect_kind(model->meshes[0].parts[0].effect), MX_EFFECT_KIND_ALPHA_TEST);
    assert_int_equal(test_pixel(draw(model), 10, 20), BLACK);
    assert_int_equal(test_pixel(draw(model), 10, 70), BLUE);
    model = load_sample(sample, &(MxModelOptions){.default_effect = MX_EFFECT_KIND_DUAL_TEXTURE});
    assert_int_equal(mx_effect_kind(model->meshes[0].parts[0].effect), MX_EFFECT_KIND_SKINNED);
    assert_contains(test_log(), "has no second texture coordinates");

    const char *glass = X_HEADER "Mesh { " X_TRIANGLE "MeshVertexColors { 1; 0; 1;1;1;0.2;;; } }";
    const MxModelMeshPart *part =
        load_text("a.x", glass, &(MxModelOptions){.xna_pipeline = true, .premultiply_vertex_colors = true})
            ->meshes[0]
            .parts;
    MxVec4 color = vertex_value(part, MX_VERTEX_ELEMENT_USAGE_COLOR);
    assert_memory_equal(&color, ((uint8_t[]){51, 51, 51, 51}), 4);
}

static void an_effect_instance_gets_its_effect_and_values_in_xnas_pipeline(void **state) {
    const char *text =
        X_HEADER "Mesh { " X_TRIANGLE "MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; "
                 "EffectInstance { \"C:\\\\work\\\\tint.glsl\"; EffectParamFloats { \"Tint\"; 3; 0,0,1; } "
                 "EffectParamDWord { \"Other\"; 1; } } } } }";
    assert_int_equal(mx_effect_kind(load_text("a.x", text, &XNA_WAY)->meshes[0].parts[0].effect), MX_EFFECT_KIND_BASIC);
    assert_contains(test_log(), "a stock effect stands in");
    write_tint_effect("tint.glsl");
    assert_int_equal(test_pixel(draw(load_text("a.x", text, &XNA_WAY)), 90, 40), BLUE);
    assert_int_equal(mx_effect_kind(load_text("a.x", text, NULL)->meshes[0].parts[0].effect), MX_EFFECT_KIND_BASIC);
}

static void a_bad_file_is_refused_with_its_line_and_cause(void **state) {
    const char *const cases[][3] = {
        {"a.x", "solid cube", "not an X file"},
        {"a.x", X_HEADER "\nMesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,7;; }", "a.x:3: Mesh refers to item 7 of 3"},
        {"a.x", X_HEADER "Mesh { 2000000000; 0;0;0;; }", "a.x:2: Mesh declares 2000000000 items"},
        {"a.x", X_HEADER "Frame A {\nMesh { " X_TRIANGLE "}", "a.x:3: the file ends inside Frame"},
        {"a.x", X_HEADER "Frame R { Frame A { { A } } }", "frames contain themselves"},
        {"a.x", X_HEADER "Frame A { }", "no triangles and no animation"},
        {"a.fbx", "FBXHeaderExtension: {\nFBXVersion: 5000\n}", "FBX 5 cannot be read"},
        {"a.fbx", fbx("Vertices: 0,0,0\nPolygonVertexIndex: 0,1,-3", "", "", ""),
         "a.fbx:7: a polygon has vertex 1 of 1"},
        {"a.fbx", fbx("Vertices: 0,0,1x", "", "", ""), "a.fbx:6: \"1x\" does not belong here"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(try_text(cases[i][0], cases[i][1], NULL));
        assert_error_contains(cases[i][2]);
    }
}

static bool attempt(MxBytes file) {
    const MxModelOptions options = {.scale = 2, .generate_tangents = true};
    MxModelData data = {0};
    bool ok = MX_ASSET_MODEL.decode(&(MxAssetSource){.path = "damaged", .bytes = file, .options = &options}, &data);
    mx_model_data_free(&data);
    return ok;
}

static void damage_is_survived(void **state) {
    for (int i = 0; i < MX_COUNT_OF(SAMPLES); i++) {
        MxBytes bytes = read_sample(SAMPLES[i]);
        check_damage(attempt, bytes, 200);
        mx_bytes_free(&bytes);
    }
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(every_encoding_gives_the_same_picture_maps_and_clip),
               cmocka_unit_test(line_ends_marks_and_locales_change_nothing),
               cmocka_unit_test(names_in_a_code_page_need_no_warning),
               cmocka_unit_test(x_rotation_keys_turn_as_matrix_keys_do),
               cmocka_unit_test(an_x_mesh_is_placed_by_each_frame_that_names_it),
               cmocka_unit_test(a_concave_polygon_keeps_its_notch), cmocka_unit_test(a_skin_of_many_joints_is_split),
               cmocka_unit_test(xnas_pipeline_turns_z_up_and_scales_to_centimetres),
               cmocka_unit_test(xnas_pipeline_lifts_the_skeleton_and_moves_bones_by_offsets),
               cmocka_unit_test(fbx_faces_take_textures_from_any_layer),
               cmocka_unit_test(fbx_pivots_and_offsets_place_a_node), cmocka_unit_test(fbx_keys_hold_slide_or_ease),
               cmocka_unit_test(what_is_dropped_is_warned_of),
               cmocka_unit_test(scale_and_rotation_change_the_vertices_bones_and_clips),
               cmocka_unit_test(the_options_also_serve_gltf), cmocka_unit_test(tangents_follow_u_and_binormals_v),
               cmocka_unit_test(winding_effect_and_texture_options_are_followed),
               cmocka_unit_test(an_effect_instance_gets_its_effect_and_values_in_xnas_pipeline),
               cmocka_unit_test(a_bad_file_is_refused_with_its_line_and_cause), cmocka_unit_test(damage_is_survived))
