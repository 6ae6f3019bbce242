// What the glTF reader makes of a file. test_gltf_drawing.c has how it looks.
#include <manx/math/math_helper.h>
#include <manx/math/transform.h>

#include "content/damage.h"
#include "content/gltf_writer.h"
#include "content/model/gltf/reader.h"

#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0
#define ONE_MESH(primitive) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" primitive "}]}]"
#define PLAIN_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

static MxModelTriangle triangles[16];
static int triangle_count;

static bool keep_triangle(const MxModelTriangle *triangle, void *user) {
    assert_true(triangle_count < MX_COUNT_OF(triangles));
    triangles[triangle_count++] = *triangle;
    return true;
}

static int list_triangles(const MxModel *model, const MxAnimationPlayer *player) {
    triangle_count = 0;
    assert_ok(mx_model_visit_triangles(model, player ? mx_animation_player_pose(player) : NULL,
                                       player ? mx_animation_player_morph_weights(player) : NULL, MX_MATRIX_IDENTITY,
                                       keep_triangle, NULL));
    assert_int_equal(triangle_count, mx_model_triangle_count(model));
    return triangle_count;
}

static MxVec3 center_of(MxModelTriangle triangle) {
    return mx_vec3_scale(mx_vec3_add(triangle.corners[0], mx_vec3_add(triangle.corners[1], triangle.corners[2])),
                         1 / 3.0f);
}

static bool faces_plus_z(MxModelTriangle triangle) {
    const MxVec3 *at = triangle.corners;
    return mx_vec3_cross(mx_vec3_subtract(at[2], at[0]), mx_vec3_subtract(at[1], at[0])).z > 0;
}

static void interleaved_quantized_and_sparse_data_are_read(void **state) {
    begin_gltf();
    const int16_t vertices[] = {-32768, 0, 0,     77, 0, 0,     32767, 77, 32767, 0, 0,     77,
                                0,      0, 32767, 77, 0, 32767, 0,     77, 0,     0, 32767, 77};
    add_view(vertices, sizeof vertices, ",'byteStride':16");
    add_view((uint8_t[]){2}, 1, "");
    add_view((int16_t[]){0, 32767, -32767}, 6, "");
    add_accessor("'bufferView':0,'type':'VEC3','componentType':5122,'normalized':true,'count':3.0,'sparse':{'count':1,"
                 "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}");
    add_accessor("'bufferView':0,'byteOffset':8,'type':'VEC3','componentType':5122,'normalized':true,'count':3");
    const MxModel *model = load_gltf(ONE_MESH("'attributes':{'POSITION':0,'NORMAL':1}"));
    const MxVertexPositionNormalTexture *read = model->meshes[0].parts[0].geometry.vertices;
    assert_vec3(read[0].position, -1, 0, 0);
    assert_vec3(read[1].position, 1, 0, 0);
    assert_vec3(read[2].position, 0, 1, -1);
    assert_vec3(read[2].normal, 0, 0, 1);
    assert_string_equal(test_log(), "");
}

static void strips_fans_and_lines_become_lists(void **state) {
    begin_gltf();
    ADD_FLOATS(3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    ADD_BYTES(1, 0, 1, 3, 2);
    const MxModel *model =
        load_gltf("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':2},"
                  "{'attributes':{'POSITION':0},'mode':5},{'attributes':{'POSITION':0},'indices':1,'mode':6},"
                  "{'attributes':{'POSITION':0},'mode':3},{'attributes':{'POSITION':0},'mode':0}]}]");
    assert_int_equal(list_triangles(model, NULL), 4);
    for (int i = 0; i < 4; i++) assert_true(faces_plus_z(triangles[i]));
    assert_vec3(center_of(triangles[1]), 2 / 3.0f, 2 / 3.0f, 0);
    assert_vec3(center_of(triangles[3]), 1 / 3.0f, 2 / 3.0f, 0);
    const MxModelMesh *mesh = model->meshes;
    assert_vec3(((const MxVertexPositionNormalTexture *)mesh->parts[0].geometry.vertices)[4].normal, 0, 0, 1);
    assert_int_equal(mesh->part_count, 2);
    assert_int_equal(mesh->line_part_count, 2);
    assert_int_equal(mesh->parts[2].primitive_count, 4);
    assert_memory_equal(mesh->parts[3].geometry.indices, ((uint16_t[]){0, 1, 1, 2, 2, 3}), 12);
    assert_contains(test_log(), "model.gltf: meshes[0]: points");
}

static void primitives_take_only_the_vertices_that_they_use(void **state) {
    begin_gltf();
    ADD_FLOATS(3, 9, 9, 9, TRIANGLE);
    ADD_BYTES(1, 2, 3, 1);
    const MxModel *model = load_gltf(ONE_MESH("'attributes':{'POSITION':0,'NORMAL':0},'indices':1"));
    assert_int_equal(model->meshes[0].parts[0].vertex_count, 3);
    assert_int_equal(list_triangles(model, NULL), 1);
    assert_true(faces_plus_z(triangles[0]));
    assert_vec3(mx_model_bounding_box(model, NULL).max, 1, 1, 0);
}

static void every_vertex_of_a_long_skinned_strip_is_read_and_measured(void **state) {
    enum {
        COUNT = 600
    };
    MxVec3 positions[COUNT], normals[COUNT], deltas[COUNT];
    MxVec4 weights[COUNT];
    uint8_t joints[COUNT][4] = {{0}};
    for (int i = 0; i < COUNT; i++) {
        positions[i] = mx_vec3(i, i % 2, 0);
        normals[i] = mx_vec3(0, 0, i + 1);
        deltas[i] = mx_vec3(0, 0, i);
        weights[i] = mx_vec4(2, 0, 0, 0);
        joints[i][0] = i >= 400;
    }
    begin_gltf();
    add_array(3, GLTF_FLOAT, positions, sizeof positions, "");
    add_array(3, GLTF_FLOAT, normals, sizeof normals, "");
    add_array(4, GLTF_UNSIGNED_BYTE, joints, sizeof joints, "");
    add_array(4, GLTF_FLOAT, weights, sizeof weights, "");
    add_array(3, GLTF_FLOAT, deltas, sizeof deltas, "");
    MxModel *model = load_gltf("'nodes':[{'mesh':0,'skin':0},{},{'translation':[0,5,0]}],'skins':[{'joints':[1,2]}],"
                               "'meshes':[{'primitives':[{'mode':5,'targets':[{'POSITION':4}],"
                               "'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3}}]}]");
    const MxModelMeshPart *part = &model->meshes[0].parts[0];
    assert_int_equal(part->vertex_count, COUNT);
    struct {
        MxVertexPositionNormalTexture head;
        uint8_t joints[4];
        MxVec4 weights;
    } posed[COUNT];
    assert_int_equal(part->geometry.declaration->vertex_stride, sizeof *posed);
    assert_ok(mx_model_mesh_part_deform(part, mx_model_pose(model), &(float){1}, posed));
    for (int i = 0; i < COUNT; i++) {
        assert_vec3(posed[i].head.position, i, i % 2 + (i >= 400 ? 5 : 0), i);
        assert_vec3(posed[i].head.normal, 0, 0, 1);
    }
    assert_vec3(part->geometry.bounds.max, COUNT - 1, 1, COUNT - 1);
    assert_vec3(part->geometry.joint_bounds[0].max, 399, 1, 399);
    assert_vec3(part->geometry.joint_bounds[1].min, 400, 0, 0);
}

static void nodes_are_known_by_index_and_one_mesh_takes_several_skins(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_BYTES(4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    ADD_FLOATS(1, 0, 1);
    ADD_FLOATS(3, 0, 0, 0, 0, 0, 8);
    const MxModel *model = load_gltf(
        "'scenes':[{'nodes':[0,1,2,4]}],'nodes':[{'mesh':0,'skin':0,'translation':[7,7,7]},{'mesh':0,'skin':1},"
        "{'name':'hip','translation':[3,0,0],'extras':{'health':3}},{'name':'hip'},{'mesh':0,'translation':[0,3,0]}],"
        "'skins':[{'joints':[2]},{'joints':[3]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
        "'animations':[{'samplers':[{'input':3,'output':4}],'channels':[{'sampler':0,'target':{'node':3,'path':'"
        "translation'}}]}]");
    MxAnimationPlayer *player = player_at(model, 0, 0.25f);
    assert_int_equal(list_triangles(model, player), 3);
    assert_vec3(triangles[0].corners[2], 3, 0, 0);
    assert_vec3(triangles[1].corners[2], 0, 0, 2); // its joint is not even in the scene
    assert_vec3(triangles[2].corners[2], 0, 3, 0);
    assert_int_equal(mx_effect_kind(model->meshes[2].parts[0].effect), MX_EFFECT_KIND_BASIC);
    assert_vec3(mx_model_bounding_box(model, mx_animation_player_pose(player)).max, 4, 4, 2);
    assert_string_equal(model->bones[mx_model_find_bone(model, "hip")].extras, "{\"health\":3}");
    mx_animation_player_destroy(player);
}

static void keys_are_joined_as_the_file_says(void **state) {
    begin_gltf();
    ADD_FLOATS(1, 0, 2);
    ADD_FLOATS(3, 0, 0, 0, 1, 0, 0);
    ADD_FLOATS(3, 9, 9, 9, 0, 0, 0, 0, 1, 0, /**/ 0, 0, 1, 1, 0, 0, 9, 9, 9);
    ADD_ARRAY(int8_t, GLTF_BYTE, ",'normalized':true", 4, 0, 0, 0, 127, 0, 0, 90, 90);
    const MxModel *model = load_gltf(
        "'nodes':[{},{},{},{'scale':[1,1,-1]}],'animations':[{'samplers':[{'input':0,'output':1},"
        "{'input':0,'output':1,'interpolation':'STEP'},{'input':0,'output':2,'interpolation':'CUBICSPLINE'},"
        "{'input':0,'output':3}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},"
        "{'sampler':1,'target':{'node':1,'path':'translation'}},{'sampler':2,'target':{'node':2,'path':'translation'}},"
        "{'sampler':3,'target':{'node':3,'path':'rotation'}}]}]");
    MxAnimationPlayer *player = player_at(model, 0, 0.5f);
    const MxMatrix *pose = mx_animation_player_pose(player) + 1;
    assert_vec3(mx_matrix_translation(pose[0]), 0.25f, 0, 0);
    assert_vec3(mx_matrix_translation(pose[1]), 0, 0, 0);
    assert_vec3(mx_matrix_translation(pose[2]), 0.15625f, 2 * 0.140625f, 2 * -0.046875f);
    mx_animation_player_set_time(player, 2);
    assert_vec3(mx_matrix_translation(pose[1]), 1, 0, 0);
    assert_vec3(mx_matrix_right(pose[3]), 0, 1, 0);
    assert_vec3(mx_matrix_backward(pose[3]), 0, 0, -1);
    mx_animation_player_destroy(player);
}

static void morph_targets_have_defaults_names_and_clips(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_FLOATS(3, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(3, -2, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(1, 0, 1);
    ADD_FLOATS(1, 0, 0, 1, 0.5f);
    const MxModel *model =
        load_gltf("'nodes':[{'mesh':0},{'mesh':0,'weights':[0,1]}],'meshes':[{'weights':[0.5,0],'extras':{'targetNames'"
                  ":['lift','pull']},"
                  "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':2}]}]}],"
                  "'animations':[{'samplers':[{'input':3,'output':4}],'channels':[{'sampler':0,'target':{'node':1,'"
                  "path':'weights'}}]}]");
    list_triangles(model, NULL);
    assert_vec3(triangles[0].corners[2], 0, 0, 0.5f);
    assert_vec3(triangles[1].corners[2], -2, 0, 0);
    assert_vec3(mx_model_bounding_box(model, NULL).min, -2, 0, 0);
    MxAnimationPlayer *player = player_at(model, 0, 0);
    assert_ok(mx_animation_player_set_morph_weight(player, mx_model_find_morph_weight(model, "pull"), 1));
    mx_animation_player_update(player, 0.5f);
    list_triangles(model, player);
    assert_vec3(triangles[0].corners[2], -2, 0, 0.5f);
    assert_vec3(triangles[1].corners[2], -0.5f, 0, 0.5f);
    MxVertexPositionNormalTexture vertices[3];
    assert_ok(mx_model_mesh_part_deform(model->meshes[0].parts, NULL, (float[]){1, 0}, vertices));
    assert_vec3(vertices[1].normal, 0.57735f, 0.57735f, 0.57735f);
    mx_animation_player_destroy(player);
}

static void instances_cameras_and_lights_are_kept(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_FLOATS(3, 0, 0, 0, 4, 0, 0);
    ADD_FLOATS(3, 1, 1, 1, -1, 2, 1);
    const MxModel *model =
        load_gltf("'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'"
                  "TRANSLATION':1,'SCALE':2}}}},"
                  "{'camera':0,'translation':[0,0,5],'scale':[3,3,3],'extensions':{'KHR_lights_punctual':{'light':0}}},"
                  "{'camera':1}],"
                  "'cameras':[{'name':'eye','type':'perspective','perspective':{'yfov':1.5707963,'znear':1}},"
                  "{'type':'orthographic','orthographic':{'xmag':2,'ymag':1,'znear':0,'zfar':10}}],"
                  "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','color':[1,0,0],'intensity':30,'spot':"
                  "{'innerConeAngle':0.25}}]}}," PLAIN_MESH);
    assert_int_equal(list_triangles(model, NULL), 2);
    assert_vec3(center_of(triangles[1]), 8 - 2 / 3.0f, 4 / 3.0f, 0);
    assert_true(faces_plus_z(triangles[1]));
    assert_true(mx_model_bounding_sphere(model).radius > 4);

    const MxModelCamera *eye = &model->cameras[0];
    assert_string_equal(eye->name, "eye");
    MxMatrix view = mx_model_camera_view(mx_model_pose(model)[eye->bone]);
    MxVec4 seen =
        mx_vec4_transform_vec3(mx_vec3(2, 2, 3), mx_matrix_multiply(view, mx_model_camera_projection(eye, 2)));
    assert_vec3(mx_vec3_scale(mx_vec4_xyz(seen), 1 / seen.w), 0.5f, 1, 0.5f);
    assert_vec3(mx_vec3_transform(mx_vec3(2, 1, -5), mx_model_camera_projection(&model->cameras[1], 0)), 1, 1, 0.5f);
    MxModelLight light = model->lights[0];
    assert_true(light.kind == MX_MODEL_LIGHT_KIND_SPOT && light.bone == eye->bone && isinf(light.range));
    assert_vec3(mx_vec3(light.intensity, light.inner_cone_angle, light.outer_cone_angle), 30, 0.25f, MX_PI / 4);
    assert_vec3(light.color, 1, 0, 0);
}

static void whole_materials_are_kept(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_FLOATS(2, 0, 0, 1, 0, 0, 1);
    ADD_FLOATS(4, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1);
    write_png("old wood.png", (MxColor[4]){{0}}, 2, 2);
    const MxModel *model =
        load_gltf(ONE_MESH("'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':2,'TEXCOORD_0':1,'TEXCOORD_1':1},'material'"
                           ":0") ","
                                 "'materials':[{'name':'oak','emissiveFactor':[1,0.5,0],'extensions':{'KHR_materials_"
                                 "emissive_strength':{'emissiveStrength':4}},"
                                 "'pbrMetallicRoughness':{'metallicFactor':0.25,'roughnessFactor':0.5,'"
                                 "metallicRoughnessTexture':{'index':0}},"
                                 "'normalTexture':{'index':1,'texCoord':1,'scale':2},'occlusionTexture':{'index':0,'"
                                 "strength':0.75}}],"
                                 "'textures':[{'source':0},{'source':0,'sampler':0}],'samplers':[{'minFilter':9728,'"
                                 "magFilter':9729,'wrapT':33648}],"
                                 "'images':[{'uri':'Old%20Wood.png'}]");
    const MxModelMeshPart *part = model->meshes[0].parts;
    const MxModelSurface *surface = part->surface;
    assert_string_equal(surface->name, "oak");
    assert_vec3(surface->emissive, 4, 2, 0);
    assert_vec3(mx_vec3(surface->metallic, surface->roughness, surface->normal_scale), 0.25f, 0.5f, 2);
    assert_near(surface->occlusion_strength, 0.75, 0);
    MxModelMap normal = surface->maps[MX_MODEL_MAP_KIND_NORMAL], occlusion = surface->maps[MX_MODEL_MAP_KIND_OCCLUSION];
    assert_true(normal.coordinate_set == 1 && normal.sampler.address_v == MX_TEXTURE_ADDRESS_MODE_MIRROR);
    assert_int_equal(normal.sampler.filter, MX_TEXTURE_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT);
    assert_int_equal(mx_texture_level_count(normal.texture), 1);
    assert_int_equal(mx_texture_level_count(occlusion.texture), 2);
    assert_true(occlusion.texture.id == surface->maps[MX_MODEL_MAP_KIND_METALLIC_ROUGHNESS].texture.id);
    const MxVertexElement *tangent =
        mx_vertex_declaration_find(part->geometry.declaration, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0);
    assert_memory_equal((const char *)part->geometry.vertices + tangent->offset, ((float[]){1, 0, 0, -1}), 16);
}

static void what_is_dropped_is_warned_of(void **state) {
    begin_gltf();
    ADD_FLOATS(3, 0, 0, NAN, 1, 0, 0, 0, 1, 0);
    load_gltf(ONE_MESH(
        "'attributes':{'POSITION':0,'_HEAT':0},'material':0,'targets':[{'COLOR_0':0}]") ","
                                                                                        "'extensionsUsed':['KHR_"
                                                                                        "materials_sheen'],'scenes':[{'"
                                                                                        "nodes':[0]},{}],"
                                                                                        "'materials':[{'"
                                                                                        "emissiveTexture':{'index':0}}]"
                                                                                        ",'textures':[{}],"
                                                                                        "'animations':[{'channels':[{'"
                                                                                        "sampler':0,'target':{'path':'"
                                                                                        "pointer'}}]}]");
    const char *const warnings[] = {"KHR_materials_sheen is ignored", "only this scene",   "custom attributes",
                                    "accessors[0]: numbers that",     "morphs of colours", "lacks its coordinates",
                                    "animations[0]: channels that"};
    for (int i = 0; i < MX_COUNT_OF(warnings); i++) assert_contains(test_log(), warnings[i]);
}

static void faults_are_named_with_their_place(void **state) {
    char many_targets[3 * 800 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof many_targets; i++) many_targets[i] = "{},"[i % 3];
    const char *const cases[][2] = {
        {"'extensionsRequired':['EXT_made_up']", "model.gltf: it requires the extension EXT_made_up"},
        {"'extensionsRequired':['KHR_draco_mesh_compression']", "only the import kit"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "nodes[0]: it is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[2]: it has two parents"},
        {"'nodes':[{'mesh':3}]", "nodes[0]: refers to meshes[3], but there are only 0"},
        {"'nodes':[{'scale':[1,2]}]", "\"scale\" must have 3 numbers"},
        {"'nodes':[{'scale':[1,2,1e60]}]", "too large"},
        {"'nodes':[\n{,}]", "model.gltf:2: not valid JSON"},
        {ONE_MESH("'attributes':{'POSITION':0},'indices':1"), "accessors[1]: an index is 3, and there are only 3"},
        {ONE_MESH("'attributes':{'POSITION':1}"), "its type is SCALAR, which \"POSITION\" cannot be"},
        {ONE_MESH("'attributes':{'POSITION':0,'NORMAL':2}"), "NORMAL has 1 elements for 3 vertices"},
        {ONE_MESH("'attributes':{'POSITION':3}"), "accessors[3]: its 4 elements reach beyond bufferViews[0]"},
        {ONE_MESH("'attributes':{'POSITION':4}"), "more than the limit of 64 MiB"},
        {test_format(ONE_MESH("'attributes':{'POSITION':6,'NORMAL':6},'targets':[%s{}]"), many_targets),
         "more than the limit of"},
        {"'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],"
         "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':5}}]}]",
         "skins[0]: a vertex uses joint 1, and there are only 1"},
    };
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_BYTES(1, 0, 1, 3);
    ADD_FLOATS(3, 0, 0, 1);
    add_accessor("'bufferView':0,'type':'VEC3','componentType':5126,'count':4");
    add_accessor("'type':'VEC3','componentType':5126,'count':2000000000");
    ADD_BYTES(4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    add_accessor("'type':'VEC3','componentType':5126,'count':90000");
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        save_gltf(cases[i][0]);
        assert_null(mx_content_load_model(content, "model"));
        assert_error_contains(cases[i][1]);
    }
}

// Plain accessors, views, channels and samplers bypass Jansson, and must be no more forgiving than it is.
static void tables_are_read_as_json(void **state) {
    const char *const cases[][2] = {
        {"[{'count':1},\n{'count':2}\n],\n,", "model.gltf:4: not valid JSON"},
        {"[{'count':01}]", "not valid JSON"},
        {"[{'count':1,}]", "not valid JSON"},
        {"[{'count':1},]", "not valid JSON"},
        {"[{'count':1}{'count':1}]", "not valid JSON"},
        {"[{'count':1{'count':1}]", "not valid JSON"},
        {"[{'min':[1.]}]", "not valid JSON"},
        {"[{'count':1}]2", "not valid JSON"},
        {"[{'target':{'node':1}]", "not valid JSON"},
        {"0", "not an array"},
        {"[{'count':1},7]", "accessors[1]: is not an object"},
        {"[{'count':1,'type':'VEC3','componentType':5126,'count':0}]", "accessors[0]: it has no elements"},
        {"[{'count':1,'type':'VEC3','bufferView':99999999999}]", "is not a whole number"},
        {"[{'name':'a\\\"]','max':[-1.5e+3, 0],'type':'VEC2'}]", "its type is VEC2"},
    };
    begin_gltf();
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        save_gltf(test_format(ONE_MESH("'attributes':{'POSITION':0}") ",'accessors':%s", cases[i][0]));
        assert_null(mx_content_load_model(content, "model"));
        assert_error_contains(cases[i][1]);
    }
    const MxModel *model = load_gltf("'nodes':[{'name':'\\\\','extras':{'accessors':[{'count':1}]}}]");
    assert_string_equal(model->bones[0].extras, "{\"accessors\":[{\"count\":1}]}");
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    write_asset("\xC3\xA9/Data 100%.BIN", built(&gltf.buffer));
    const char *json =
        gltf_json("'uri':'\xC3\xA9\\\\data 100%.bin',\r\n", "'nodes':[{'mesh':0,'translation':[0.5,0,0]}]," PLAIN_MESH);
    test_write_text("assets/saved.GLTF", test_format("\xEF\xBB\xBF%s\r\n", json));
    test_use_decimal_comma();
    const MxModel *model = mx_content_load_model(content, "saved");
    assert_ok(model);
    assert_vec3(mx_model_bounding_box(model, NULL).max, 1.5f, 1, 0);
}

static MxBytes read_sample(const char *name) {
    MxBytes file;
    assert_ok(mx_file_read(test_source_path(test_format("fuzz/inputs/gltf/%s", name)), SIZE_MAX, &file));
    return file;
}

static bool attempt(MxBytes file) {
    MxContentManager *child = mx_content_create_child(content);
    bool ok = child && mx_content_load_memory(child, &MX_ASSET_MODEL, "damaged.glb", file, NULL).pointer;
    mx_content_destroy(child);
    return ok;
}

static void damage_and_failed_allocations_give_an_error_and_no_leak(void **state) {
    MxBytes file = read_sample("good-binary");
    assert_ok(attempt(file));
    check_damage(attempt, file, 300);
    check_failed_allocations(attempt, file);
    mx_bytes_free(&file);
}

// gltfpack made the sample from a skinned and morphed unit square, and a plain one.
static void meshopt_compression_is_decoded_or_refused_by_name(void **state) {
    MxBytes file = read_sample("meshopt");
    const MxModel *model = mx_content_load_memory(content, &MX_ASSET_MODEL, "packed", file, NULL).pointer;
    if (MXI_GLTF_HAS_MESHOPT) {
        assert_ok(model);
        assert_int_equal(list_triangles(model, NULL), 4);
        MxBoundingBox box = mx_model_bounding_box(model, NULL);
        assert_near(box.max.x, 1, 0.001);
        check_damage(attempt, file, 100);
    } else {
        assert_error_contains("EXT_meshopt_compression, and Manx was built without meshoptimizer");
    }
    mx_bytes_free(&file);
}

static void a_manager_with_no_device_loads_a_model_for_picking(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    save_gltf("'nodes':[{'mesh':0},{'name':'near','mesh':0,'translation':[0,0,1]}]," PLAIN_MESH);
    MxContentManager *plain = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("assets")});
    const MxModel *model = mx_content_load_model(plain, "model");
    assert_ok(model);
    MxMatrix world = mx_matrix_create_uniform_scale(2);
    MxModelHit hit;
    assert_true(mx_model_ray_cast(model, NULL, NULL, world, mx_ray(mx_vec3(1, 0.5f, 5), mx_vec3(0, 0, -9)), &hit));
    assert_string_equal(hit.triangle.mesh->name, "near");
    assert_vec3(hit.point, 1, 0.5f, 2);
    assert_vec3(hit.normal, 0, 0, 1);
    assert_near(hit.distance, 3, 1e-5);
    assert_true(mx_model_ray_cast(model, NULL, NULL, world, mx_ray(mx_vec3(1, 0.5f, 1), MX_VEC3_BACKWARD), &hit));
    assert_vec3(hit.normal, 0, 0, -1);
    assert_false(mx_model_ray_cast(model, NULL, NULL, world, mx_ray(mx_vec3(1.5f, 1.5f, 5), MX_VEC3_FORWARD), NULL));
    assert_false(mx_model_ray_cast(model, NULL, NULL, world, mx_ray(mx_vec3(1, 0.5f, 5), MX_VEC3_BACKWARD), NULL));
    assert_string_equal(test_log(), "");
    assert_false(mx_model_draw(model, world, world, world));
    mx_content_destroy(plain);
}

static void layers_blend_mask_add_and_keep_in_step(void **state) {
    begin_gltf();
    ADD_FLOATS(1, 0, 1);
    ADD_FLOATS(1, 0, 4);
    ADD_FLOATS(3, 0, 0, 0, 4, 0, 0);
    ADD_FLOATS(3, 0, 1, 0, 0, 9, 0);
#define MOVE_BOTH                                                                                                 \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':0,'target':{'node':1,'path':'" \
    "translation'}}]"
    const MxModel *model =
        load_gltf("'nodes':[{'children':[1]},{}],'animations':[{'samplers':[{'input':0,'output':2}]," MOVE_BOTH
                  "},{'samplers':[{'input':1,'output':3}]," MOVE_BOTH "}]");
    const struct {
        MxAnimationLayer layer;
        MxVec3 hand;
    } cases[] = {
        {{.weight = 0}, {4, 0, 0}},
        {{.weight = 1}, {0, 4, 0}},
        {{.weight = 0.25f}, {3, 1, 0}},
        {{.weight = 1, .bone = 1}, {2, 2, 0}},
        {{.weight = 0.5f, .is_additive = true}, {4, 1, 0}},
        {{.weight = 1, .is_synchronized = true}, {0, 10, 0}},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxAnimationPlayer *player = player_at(model, 0, 0);
        MxAnimationLayer layer = cases[i].layer;
        layer.clip = &model->clips[1];
        uint64_t allocations = mx_memory_allocation_count();
        for (int update = 0; update < 2; update++) {
            assert_ok(mx_animation_player_set_layer(player, 3, layer));
            mx_animation_player_update(player, 0.25f);
        }
        assert_true(mx_memory_allocation_count() == allocations);
        MxMatrix sword = mx_animation_player_attachment(player, 1, mx_matrix_create_translation(MX_VEC3_UNIT_Z));
        assert_vec3(mx_matrix_translation(sword), cases[i].hand.x, cases[i].hand.y, 1);
        assert_false(mx_animation_player_set_layer(player, MX_ANIMATION_MAX_LAYERS, layer));
        mx_animation_player_destroy(player);
    }
}

static void a_reloaded_model_keeps_its_address_lights_and_players(void **state) {
    begin_gltf();
    ADD_FLOATS(3, TRIANGLE);
    ADD_FLOATS(1, 0, 1, 2);
    MxModel *model = load_gltf("'nodes':[{'mesh':0}]," PLAIN_MESH);
    mx_model_enable_default_lighting(model);
    const MxModelMesh *old_mesh = model->meshes;
#define GROWN(path)                                                                                      \
    "'nodes':[{'mesh':0},{'mesh':0}]," PLAIN_MESH ",'animations':[{'samplers':[{'input':1,'output':0}]," \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"
    save_gltf(GROWN("scale"));
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_true(model->mesh_count == 2 && model->revision == 1);
    assert_true(mx_effect_is_lighting_enabled(model->meshes[1].parts[0].effect));
    assert_ok(mx_model_mesh_draw(old_mesh));

    MxAnimationPlayer *player = player_at(model, 0, 0);
    save_gltf(GROWN("translation"));
    assert_int_equal(mx_content_reload_changed(content), 1);
    mx_animation_player_update(player, 1);
    assert_vec3(mx_matrix_translation(mx_animation_player_pose(player)[1]), 1, 0, 0);

    save_gltf("'nodes':[{},{},{},{}]");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "keeping the old model: it is being posed");
    assert_ok(mx_animation_player_draw(player, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY));
    mx_animation_player_destroy(player);
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(interleaved_quantized_and_sparse_data_are_read),
               cmocka_unit_test(strips_fans_and_lines_become_lists),
               cmocka_unit_test(primitives_take_only_the_vertices_that_they_use),
               cmocka_unit_test(every_vertex_of_a_long_skinned_strip_is_read_and_measured),
               cmocka_unit_test(nodes_are_known_by_index_and_one_mesh_takes_several_skins),
               cmocka_unit_test(keys_are_joined_as_the_file_says),
               cmocka_unit_test(morph_targets_have_defaults_names_and_clips),
               cmocka_unit_test(instances_cameras_and_lights_are_kept), cmocka_unit_test(whole_materials_are_kept),
               cmocka_unit_test(what_is_dropped_is_warned_of), cmocka_unit_test(faults_are_named_with_their_place),
               cmocka_unit_test(tables_are_read_as_json), cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
               cmocka_unit_test(damage_and_failed_allocations_give_an_error_and_no_leak),
               cmocka_unit_test(meshopt_compression_is_decoded_or_refused_by_name),
               cmocka_unit_test(a_manager_with_no_device_loads_a_model_for_picking),
               cmocka_unit_test(layers_blend_mask_add_and_keep_in_step),
               cmocka_unit_test(a_reloaded_model_keeps_its_address_lights_and_players))
