// MagicaVoxel files.
#include <manx/content/model_asset.h>
#include <manx/graphics/model_geometry.h>

#include "builder.h"
#include "damage.h"

static Builder file;
static size_t chunk_start;

static void start_chunk(const char *id) {
    if (chunk_start) set32(&file, chunk_start - 8, (uint32_t)(file.size - chunk_start));
    if (!id) return;
    put_bytes(&file, id, 4), PUT32(&file, 0, 0);
    chunk_start = file.size;
}

#define PUT_ATTRIBUTES(...) put_attributes((const char *const[]){__VA_ARGS__, NULL})

static void put_attributes(const char *const *words) {
    int count = 0;
    while (words[count]) count++;
    PUT32(&file, count / 2);
    for (; *words; words++) PUT32(&file, (int64_t)strlen(*words)), put_bytes(&file, *words, strlen(*words));
}

// A model of 3x1x2 that has a bar of two voxels along its foot.
static void start_file(void) {
    file.size = chunk_start = 0;
    put_bytes(&file, "VOX \x96\0\0\0MAIN", 12), PUT32(&file, 0, 0);
    start_chunk("SIZE"), PUT32(&file, 3, 1, 2);
    start_chunk("XYZI"), PUT32(&file, 2), PUT8(&file, 1, 0, 0, 2, 2, 0, 0, 226);
}

static MxBytes end_file(void) {
    start_chunk(NULL);
    set32(&file, 16, (uint32_t)file.size - 20);
    return built(&file);
}

static void put_transform(int id, int child, int layer, const char *name, const char *rotation, const char *move) {
    start_chunk("nTRN"), PUT32(&file, id), PUT_ATTRIBUTES("_name", name), PUT32(&file, child, -1, layer, 1);
    PUT_ATTRIBUTES("_r", rotation, "_t", move);
}

// The bar three times: turned as in the specification's example, mirrored, and in a hidden layer.
static MxBytes build_scene(int last_child) {
    start_file();
    put_transform(0, 1, -1, "", "4", "100 0 0");
    start_chunk("nGRP"), PUT32(&file, 1, 0, 3, 2, 3, last_child);
    put_transform(2, 5, 0, "turned", "105", "0 20 30");
    put_transform(3, 5, 0, "mirrored", "20", "0 0 0");
    put_transform(4, 5, 1, "hidden", "4", "0 0 0");
    start_chunk("nSHP"), PUT32(&file, 5, 0, 1, 0, 0);
    start_chunk("LAYR"), PUT32(&file, 1), PUT_ATTRIBUTES("_hidden", "1"), PUT32(&file, -1);
    start_chunk("MATL"), PUT32(&file, 2), PUT_ATTRIBUTES("_type", "_glass");
    start_chunk("RGBA");
    for (int i = 0; i < 256; i++) PUT8(&file, i, 7, 9, 255);
    return end_file();
}

static MxColor face_color(const MxModelData *data, int face) {
    const MxVertexBufferDesc *buffer = data->desc.vertex_buffers;
    MxColor color;
    memcpy(&color, (const uint8_t *)buffer->vertices + 4 * face * buffer->declaration->vertex_stride + 24,
           sizeof color);
    return color;
}

// Sums six times the volume, which is positive only if the faces look outward.
static bool add_volume(const MxModelTriangle *triangle, void *volume) {
    const MxVec3 *corners = triangle->corners;
    *(float *)volume += mx_vec3_dot(corners[0], mx_vec3_cross(corners[2], corners[1]));
    return true;
}

static void assert_solid(const MxModelData *data, int voxels, MxVec3 min, MxVec3 max) {
    MxModel *model = mx_model_create_without_device(&data->desc);
    assert_ok(model);
    float volume = 0;
    mx_model_visit_triangles(model, NULL, NULL, MX_MATRIX_IDENTITY, add_volume, &volume);
    assert_near(volume, 6 * voxels, 0);
    assert_int_equal(mx_model_triangle_count(model), 10 * voxels);
    MxBoundingBox box = mx_model_bounding_box(model, NULL);
    assert_true(mx_vec3_equals(box.min, min) && mx_vec3_equals(box.max, max));
    mx_model_destroy(model);
}

static void a_lone_model_stands_on_the_ground_in_the_default_colours(void **state) {
    MxModelData data;
    start_file();
    assert_ok(mx_model_data_decode_vox(end_file(), "a.vox", &data));
    assert_solid(&data, 2, mx_vec3(0, 0, -1), mx_vec3(2, 1, 0));
    assert_true(mx_color_packed_value(face_color(&data, 0)) == 0xFFCCFFFF);
    assert_true(mx_color_packed_value(face_color(&data, 5)) == 0xFF00EE00);
    assert_true(!data.textures[0].name && !data.textures[1].name);
    assert_string_equal(test_log(), "");
    mx_model_data_free(&data);
}

static void a_scene_places_and_names_what_shows(void **state) {
    MxModelData data;
    assert_ok(mx_model_data_decode_vox(build_scene(4), "a.vox", &data));
    assert_solid(&data, 4, mx_vec3(98, -1, -21), mx_vec3(101, 30, 0));
    assert_string_equal(data.desc.bones[1].name, "turned");
    assert_true(mx_vec3_equals(mx_matrix_translation(data.desc.bones[1].transform), mx_vec3(100, 30, -20)));
    assert_true(mx_color_equals(face_color(&data, 0), mx_color(1, 7, 9, 255)));
    assert_contains(test_log(), "a.vox: metal, glass and glow");
    mx_model_data_free(&data);
}

static void the_manager_finds_one_and_applies_options(void **state) {
    start_file();
    MxBytes bytes = end_file();
    test_write_bytes("data/Bar.VOX", bytes.data, bytes.size);
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("data")});
    const MxModel *model = mx_content_load_model_with(content, "bar", &(MxModelOptions){.scale = 3});
    assert_ok(model);
    assert_near(mx_model_bounding_box(model, NULL).max.x, 6, 1e-5);
    mx_content_destroy(content);
}

static bool attempt(MxBytes bytes) {
    MxModelData data;
    bool decoded = mx_model_data_decode_vox(bytes, "damaged", &data);
    mx_model_data_free(&data);
    return decoded;
}

static void bad_files_are_refused(void **state) {
    assert_false(attempt(build_scene(1)));
    assert_error_contains("node 1 has two parents");
    assert_false(attempt(build_scene(7)));
    assert_error_contains("no node 7");
    start_file();
    start_chunk("SIZE"), PUT32(&file, 257, 1, 1);
    assert_false(attempt(end_file()));
    assert_error_contains("up to 256 voxels a side");
    check_damage(attempt, build_scene(4), 100);
    check_failed_allocations(attempt, build_scene(4));
}

TEST_MAIN(cmocka_unit_test(the_manager_finds_one_and_applies_options),
          cmocka_unit_test(a_lone_model_stands_on_the_ground_in_the_default_colours),
          cmocka_unit_test(a_scene_places_and_names_what_shows), cmocka_unit_test(bad_files_are_refused))
