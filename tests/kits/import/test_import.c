#include <manx/graphics/animation_player.h>
#include <manx/graphics/image_encoder.h>
#include <manx/import/model_import.h>
#include <manx/platform.h>

#include "../../../kits/import/trial.h"
#include "content/builder.h"
#include "content/damage.h"
#include "content/screen.h"

#include <stdio.h>

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLACK 0x000000FF

static Builder buffer;

static MxModel *load(const char *name) {
    assert_ok(mx_import_register(content));
    MxModel *model = mx_content_load_model(content, name);
    assert_ok(model);
    return model;
}

// Seen from +Z, with x and y from -1 to 1 across the picture.
static TestPicture draw(const MxModel *model, const MxMatrix *pose) {
    MxMatrix projection = mx_matrix_create_orthographic(2, 2, -1, 1);
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_POINT_CLAMP);
    assert_ok(pose ? mx_model_draw_posed(model, pose, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, projection)
                   : mx_model_draw(model, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY, projection));
    return take_picture();
}

static void write_quad_obj(const char *texture) {
    test_write_text(
        "assets/props/quad.obj",
        "\xEF\xBB\xBFmtllib \"Quad Paints.MTL\"\r\nv -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nv -1 1 0\r\nvt 0 0\r\nvt 1 0\r\n"
        "vt 1 1\r\nvt 0 1\r\nusemtl paint\r\nf 1/1 2/2 3/3\r\nf 1/1 3/3 4/4\r\nl 1 2\r\n");
    test_write_text("assets/props/quad paints.mtl", test_format("newmtl paint\nKd 1 1 1\nmap_Kd %s\n", texture));
}

static void an_obj_faces_forward_with_its_texture_upright(void **state) {
    write_quad_obj("C:\\Users\\artist\\Flag.png");
    write_png("props/flag.png", (MxColor[]){MX_COLOR_RED, MX_COLOR_LIME}, 1, 2);
    assert_ok(mx_import_register(content));
    assert_ok(mx_content_queue(content, &MX_ASSET_MODEL, "props/quad", NULL));
    const MxModel *model = load("props/quad");
    assert_int_equal(model->meshes[0].part_count, 1);
    assert_int_equal(model->meshes[0].parts[0].vertex_count, 4);
    TestPicture picture = draw(model, NULL);
    assert_int_equal(test_pixel(picture, 80, 10), RED);
    assert_int_equal(test_pixel(picture, 80, 86), GREEN);

    mx_content_unload(content);
    write_quad_obj("lost.png");
    assert_int_equal(test_pixel(draw(load("props/quad"), NULL), 80, 10), 0xFFFFFFFF);
    assert_contains(test_log(), "quad.obj: texture \"lost.png\" not found");
}

static void an_objs_map_options_and_quoted_names_are_followed(void **state) {
    const struct {
        const char *statement;
        uint32_t rows[4];
    } cases[] = {
        {"\"old flag.png\"", {RED, RED, GREEN, GREEN}},
        {"-s 1 2 old flag.png", {RED, GREEN, RED, GREEN}},
        {"-bm 0.5 -s 1 2 1 -clamp on \"old flag.png\"", {RED, RED, RED, GREEN}},
        {"-o 0 0.25 0 -blendu off old flag.png", {GREEN, RED, RED, GREEN}},
        {"black.png\nmap_Ke -s 1 1 'old flag.png'", {RED, RED, GREEN, GREEN}},
    };
    write_png("props/old flag.png", (MxColor[]){MX_COLOR_RED, MX_COLOR_LIME}, 1, 2);
    write_png("props/black.png", &MX_COLOR_BLACK, 1, 1);
    mx_device_set_sampler_state(device, 1, &MX_SAMPLER_STATE_POINT_CLAMP);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        mx_content_unload(content);
        write_quad_obj(cases[i].statement);
        TestPicture picture = draw(load("props/quad"), NULL);
        for (int row = 0; row < 4; row++) {
            assert_int_equal(test_pixel(picture, 80, HEIGHT * (2 * row + 1) / 8), cases[i].rows[row]);
        }
    }
    assert_contains(test_log(), "quad.obj: a map's option -blendu is ignored");
    mx_content_unload(content);
}

static void a_mesh_may_have_more_than_65535_vertices(void **state) {
    enum {
        TRIANGLES = 22000
    };
    FILE *obj = fopen(test_temp_path("assets/large.obj"), "w");
    assert_non_null(obj);
    fputs("vn 0 0 1\n", obj);
    for (int i = TRIANGLES - 1; i >= 0; i--) { // only the last is in view
        fprintf(obj, "v %d -1 0\nv %d -1 0\nv %d 1 0\nf -3//1 -2//1 -1//1\n", 3 * i - 1, 3 * i + 1, 3 * i);
    }
    assert_int_equal(fclose(obj), 0);
    const MxModel *model = load("large");
    assert_int_equal(model->meshes[0].parts[0].vertex_count, 3 * TRIANGLES);
    assert_int_equal(mx_index_buffer_element_size(model->meshes[0].parts[0].index_buffer),
                     MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS);
    assert_int_not_equal(test_pixel(draw(model, NULL), 80, 48), BLACK);
}

// They follow one another in the buffer.
typedef struct Accessor {
    int count;
    const char *type;
    int component, size;
} Accessor;

static void write_gltf(const char *name, const char *body, const Accessor *accessors) {
    const char *views = "", *list = "";
    for (int i = 0, offset = 0; accessors[i].count; offset += accessors[i].count * accessors[i].size, i++) {
        Accessor at = accessors[i];
        views = test_format("%s%s{\"buffer\":0,\"byteOffset\":%d,\"byteLength\":%d}", views, i ? "," : "", offset,
                            at.count * at.size);
        list = test_format("%s%s{\"bufferView\":%d,\"count\":%d,\"type\":\"%s\",\"componentType\":%d}", list,
                           i ? "," : "", i, at.count, at.type, at.component);
    }
    write_asset(test_format("%s data.bin", name), built(&buffer));
    char *text = (char *)test_format(
        "{'asset':{'version':'2.0'},'scene':0,'buffers':[{'uri':'%s%%20data.bin','byteLength':%zu}],"
        "'bufferViews':[%s],'accessors':[%s],%s}",
        name, buffer.size, views, list, body);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) *quote = '"';
    test_write_text(test_format("assets/%s.gltf", name), text);
}

enum {
    FLOAT = 5126,
    BYTE = 5121
};

static void mirrored_nodes_two_sides_and_glass_are_drawn_right(void **state) {
    buffer.size = 0;
    PUT_FLOATS(&buffer, 0.1f, 0.1f, 0, 0.9f, 0.1f, 0, 0.5f, 0.9f, 0);
    write_gltf("mirror",
               "'scenes':[{'nodes':[4,0,1,2,3]}],'nodes':[{'mesh':0},{'mesh':0,'scale':[-1,1,1]},{'mesh':0,'rotation':["
               "1,0,0,0]},"
               "{'mesh':1,'rotation':[0.7071,-0.7071,0,0]},{'mesh':2,'translation':[0,0,0.5]}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]},"
               "{'primitives':[{'attributes':{'POSITION':0},'material':1}]},{'primitives':[{'attributes':{'POSITION':0}"
               ",'material':2}]}],"
               "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0.1]}},"
               "{'doubleSided':true,'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]}},"
               "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[0,0,1,0.2]}}]",
               (const Accessor[]){{3, "VEC3", FLOAT, 12}, {0}});
    TestPicture picture = draw(load("mirror"), NULL);
    assert_int_equal(test_pixel(picture, 120, 28), 0xCC0033FF); // glass, which comes first in the file, over red
    assert_int_equal(test_pixel(picture, 40, 28), RED);         // mirrored
    assert_int_equal(test_pixel(picture, 120, 68), BLACK);      // from behind
    assert_int_equal(test_pixel(picture, 48, 72), GREEN);       // from behind, with two sides
    assert_int_equal(mx_device_rasterizer_state(device).cull_mode, MX_CULL_MODE_CULL_COUNTER_CLOCKWISE_FACE);
}

static void a_gltf_that_requires_another_kind_of_material_goes_to_assimp(void **state) {
    buffer.size = 0;
    PUT_FLOATS(&buffer, -1, -1, 0, 1, -1, 0, 0, 1, 0);
    const char *body =
        "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]";
    const Accessor accessors[] = {{3, "VEC3", FLOAT, 12}, {0}};
    write_gltf("coated", test_format("%s,'extensionsRequired':['KHR_materials_clearcoat']", body), accessors);
    assert_int_not_equal(test_pixel(draw(load("coated"), NULL), 80, 48), BLACK);
    assert_contains(test_log(), "coated.gltf: it requires KHR_materials_clearcoat, so Assimp reads it");
    assert_contains(TEST_RUN("manx", "inspect", "assets/coated.gltf").errors,
                    "requires the extension KHR_materials_clearcoat");
    write_gltf("odd", test_format("%s,'extensionsRequired':['EXT_made_up']", body), accessors);
    assert_null(mx_content_load_model(content, "odd"));
    assert_error_contains("EXT_made_up");
}

enum {
    JOINTS = 80
};

// A row of narrow triangles, each on a joint of its own. The clip lifts the last one by 1.
static void write_skinned_row(void) {
    const char *nodes = "", *joints = "";
    buffer.size = 0;
    for (int i = 0; i < JOINTS; i++) {
        float x = (float)i / 40 - 1;
        PUT_FLOATS(&buffer, x, -1, 0, x + 0.025f, -1, 0, x + 0.0125f, 0, 0);
        nodes = test_format("%s{'name':'j%d','translation':[0,%d,0]},", nodes, i, i);
        joints = test_format("%s%s%d", joints, i ? "," : "", i);
    }
    for (int i = 0; i < 3 * JOINTS; i++) PUT8(&buffer, i / 3, 0, 0, 0);
    for (int i = 0; i < 3 * JOINTS; i++) PUT_FLOATS(&buffer, 1, 0, 0, 0);
    for (int i = 0; i < JOINTS; i++) PUT_FLOATS(&buffer, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, (float)-i, 0, 1);
    PUT_FLOATS(&buffer, 0, 2, /**/ 0, JOINTS - 1, 0, 0, JOINTS, 0);
    write_gltf(
        "row",
        test_format("'scenes':[{'nodes':[%s,80]}],'nodes':[%s{'mesh':0,'skin':0,'translation':[9,0,0]}],"
                    "'skins':[{'joints':[%s],'inverseBindMatrices':3}],'materials':[{'emissiveFactor':[1,1,1]}],"
                    "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
                    "'animations':[{'name':'lift','samplers':[{'input':4,'output':5}],"
                    "'channels':[{'sampler':0,'target':{'node':79,'path':'translation'}}]}]",
                    joints, nodes, joints),
        (const Accessor[]){{3 * JOINTS, "VEC3", FLOAT, 12},
                           {3 * JOINTS, "VEC4", BYTE, 4},
                           {3 * JOINTS, "VEC4", FLOAT, 16},
                           {JOINTS, "MAT4", FLOAT, 64},
                           {2, "SCALAR", FLOAT, 4},
                           {2, "VEC3", FLOAT, 12},
                           {0}});
}

static void a_skin_of_more_than_72_joints_is_split_and_animated(void **state) {
    write_skinned_row();
    const MxModel *model = load("row");
    assert_int_equal(model->meshes[0].part_count, 2);
    assert_near(mx_model_bounding_sphere(model).center.x, 0, 0.1);
    MxAnimationPlayer *player = mx_animation_player_create(model);
    assert_ok(mx_animation_player_play(player, mx_model_find_clip(model, "lift"), false, 0));
    assert_near(mx_animation_player_clip(player)->duration, 2, 1e-6);
    for (int lifted = 0; lifted < 2; lifted++, mx_animation_player_update(player, 2)) {
        TestPicture picture = draw(model, mx_animation_player_pose(player));
        for (int x = 1; x < WIDTH; x += 2) {
            bool is_up = lifted && x == WIDTH - 1;
            assert_int_equal(test_pixel(picture, x, 80) == BLACK, is_up);
            assert_int_equal(test_pixel(picture, x, 32) == BLACK, !is_up);
        }
    }
    mx_animation_player_destroy(player);
}

static bool attempt(MxBytes gltf) {
    MxContentManager *child = mx_content_create_child(content);
    bool ok = child && mx_content_load_memory(child, &MX_ASSET_MODEL, "damaged.gltf", gltf, NULL).pointer;
    mx_content_destroy(child);
    return ok;
}

static void a_bad_file_gives_an_error_and_no_leak(void **state) {
    assert_ok(mx_import_register(content));
    write_skinned_row();
    const char *text = test_read_text(test_temp_path("assets/row.gltf"));
    check_failed_allocations(attempt, mx_bytes(text, strlen(text)));
    assert_false(attempt_cleanly(attempt, (const uint8_t *)text, strlen(text) / 2));
    assert_int_equal(remove(test_temp_path("assets/row data.bin")), 0);
    assert_false(attempt(mx_bytes(text, strlen(text))));
    assert_error_contains("data.bin");
    test_write_text("assets/points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n");
    assert_null(mx_content_load_model(content, "points"));
    assert_error_contains("points.obj: the file has no triangles");
}

static TestPicture render(const char *path, const char *time) {
    TestRun run = TEST_RUN("manx", "render", path, "out.png", "--size", "96x96", "--time", time);
    assert_string_equal(run.errors, "");
    return test_read_png(test_temp_path("out.png"));
}

// From Debian's assimp-testmodels.
static void real_fbx_and_x_files_animate(void **state) {
    const char *const names[] = {"FBX/huesitos.fbx", "X/Testwuson.X"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) {
        const char *path = test_format("/usr/share/assimp/models/%s", names[i]);
        if (!mx_file_exists(path, NULL)) skip();
        assert_true(test_count_differences(render(path, "0"), render(path, "0.5"), 32) > 50);
    }
}

// Each of these crashes or hangs Assimp 5.2. A later one may refuse or accept the file by itself.
static void damaged_x_and_fbx_files_give_an_error(void **state) {
    const struct {
        const char *name;
        int changes[3][2]; // offset, byte
    } cases[] = {
        {"X/test_cube_binary.x", {{2045, 230}, {1950, 194}}},
        {"X/test_cube_binary.x", {{1788, 1}, {1840, 136}}},
        {"X/test_cube_binary.x", {{1809, 253}, {2280, 119}}},
        {"X/test_cube_text.x", {{719, 57}, {4470, 45}}},
        {"FBX/huesitos.fbx", {{49943, 177}, {84697, 174}, {98585, 215}}},
        {"FBX/huesitos.fbx", {{8506, 93}, {67187, 147}, {72469, 214}}},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxBytes file;
        if (!mx_file_read(test_format("/usr/share/assimp/models/%s", cases[i].name), 1 << 20, &file)) skip();
        const char *name = mx_path_file_name(cases[i].name);
        assert_int_equal(TEST_RUN("manx", "inspect", test_write_bytes(name, file.data, file.size)).status, 0);
        for (int j = 0; j < 3 && cases[i].changes[j][0] > 0; j++) {
            assert_in_range(cases[i].changes[j][0], 0, file.size - 1);
            ((uint8_t *)file.data)[cases[i].changes[j][0]] = (uint8_t)cases[i].changes[j][1];
        }
        TestRun run = TEST_RUN("manx", "inspect", test_write_bytes(name, file.data, file.size));
        assert_contains(run.status == 0 ? run.output : run.errors,
                        run.status == 0 ? "triangles" : test_format("%s: ", name));
        mx_bytes_free(&file);
    }
}

static MxMutex *held_lock;
static _Atomic int lock_stage;

static void hold_lock_briefly(void *user) {
    mx_mutex_lock(held_lock);
    lock_stage = 1;
    mx_clock_sleep(0.03);
    mx_mutex_unlock(held_lock);
}

static void take_lock_and_crash(const MxAssetSource *source) {
    mx_mutex_lock(held_lock);
    abort();
}

// The first child inherits a lock that nobody will release. Only a second one can find out that the file crashes.
static void a_child_that_inherits_a_held_lock_is_forked_again(void **state) {
    held_lock = mx_mutex_create();
    MxThread *holder = mx_thread_create("holder", hold_lock_briefly, NULL);
    assert_ok(holder);
    while (lock_stage == 0) mx_clock_sleep(0.001);
    assert_false(mxi_import_survives(take_lock_and_crash, &(MxAssetSource){0}));
    mx_thread_join(holder);
    mx_mutex_destroy(held_lock);
}

static void the_viewers_cat_is_inspected_and_walks(void **state) {
    TestRun run = TEST_RUN("manx", "inspect", test_source_path("examples/content/model-viewer/cat.glb"));
    json_t *clips = json_object_get(test_parse_json(run.output), "clips");
    assert_string_equal(test_json_string(json_array_get(clips, 2), "name"), "pounce");
    assert_near(test_json_number(json_array_get(clips, 2), "duration"), 0.75, 1e-6);
    TestPicture idle = TEST_PLAY("45 end\n", "example-model-viewer").picture;
    const char *drop = "1 drop \"missing.png\"\n1 drop \"dropped.obj\"\n45 end\n";
    const char *dropped = test_write_text("dropped.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    TestPicture opened = TEST_PLAY("45 end\n", "example-model-viewer", dropped).picture;
    assert_int_equal(test_count_differences(TEST_PLAY(drop, "example-model-viewer").picture, opened, 0), 0);
    TestPicture walking = TEST_PLAY("1 key Space down\n45 end\n", "example-model-viewer").picture;
    assert_true(test_count_differences(idle, walking, 32) > 5000);
}

static void a_texture_inside_the_file_is_drawn(void **state) {
    buffer.size = 0;
    PUT_FLOATS(&buffer, -1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 1, 1, 1, 0.5f, 0);
    MxBytes png;
    assert_ok(mx_png_encode((MxColor[]){MX_COLOR_RED, MX_COLOR_LIME}, 1, 2, &png));
    put_bytes(&buffer, png.data, png.size);
    write_gltf(
        "inside",
        "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'textures':[{'source':0}],'images':[{'bufferView':2,'mimeType':'image/png'}]",
        (const Accessor[]){{3, "VEC3", FLOAT, 12}, {3, "VEC2", FLOAT, 8}, {(int)png.size, "SCALAR", BYTE, 1}, {0}});
    mx_bytes_free(&png);
    TestPicture picture = draw(load("inside"), NULL);
    assert_int_equal(test_pixel(picture, 80, 20), RED);
    assert_int_equal(test_pixel(picture, 80, 86), GREEN);
}

TEST_MAIN_WITH(open_screen, close_screen, cmocka_unit_test(an_obj_faces_forward_with_its_texture_upright),
               cmocka_unit_test(an_objs_map_options_and_quoted_names_are_followed),
               cmocka_unit_test(a_mesh_may_have_more_than_65535_vertices),
               cmocka_unit_test(mirrored_nodes_two_sides_and_glass_are_drawn_right),
               cmocka_unit_test(a_gltf_that_requires_another_kind_of_material_goes_to_assimp),
               cmocka_unit_test(a_skin_of_more_than_72_joints_is_split_and_animated),
               cmocka_unit_test(a_bad_file_gives_an_error_and_no_leak), cmocka_unit_test(real_fbx_and_x_files_animate),
               cmocka_unit_test(damaged_x_and_fbx_files_give_an_error),
               cmocka_unit_test(a_child_that_inherits_a_held_lock_is_forked_again),
               cmocka_unit_test(the_viewers_cat_is_inspected_and_walks),
               cmocka_unit_test(a_texture_inside_the_file_is_drawn))
