#include <manx/collision/model.h>
#include <manx/graphics/model_desc.h>

#include "support/test.h"

// One floor triangle, placed at the heights 0 and 2.
static MxModel *create_floors(int mesh_count) {
    const MxVertexPositionColor vertices[] = {{{-1, 0, -1}}, {{1, 0, -1}}, {{0, 0, 1}}};
    const MxModelBone bones[] = {{.parent = -1, .transform = MX_MATRIX_IDENTITY},
                                 {.parent = 0, .transform = mx_matrix_create_translation(mx_vec3(0, 2, 0))}};
    const MxModelPartDesc part = {.material = -1, .vertex_count = 3, .primitive_count = 1};
    MxModel *model = mx_model_create_without_device(&(MxModelDesc){
        .bones = bones,
        .bone_count = 2,
        .meshes =
            (MxModelMeshDesc[]){{.parts = &part, .part_count = 1}, {.parent_bone = 1, .parts = &part, .part_count = 1}},
        .mesh_count = mesh_count,
        .vertex_buffers = &(MxVertexBufferDesc){&MX_VERTEX_POSITION_COLOR, 3, vertices},
        .vertex_buffer_count = 1,
        .index_buffers = &(MxIndexBufferDesc){.index_count = 3, .indices = (uint16_t[]){0, 1, 2}},
        .index_buffer_count = 1,
    });
    assert_ok(model);
    return model;
}

static void a_model_or_one_of_its_meshes_becomes_solid(void **state) {
    MxModel *model = create_floors(2);
    MxCollisionWorld *world = mx_collision_world_create(NULL);
    assert_ok(mx_collider_create_from_model(world, model, mx_matrix_create_uniform_scale(3)).id);
    MxHit hit;
    assert_true(mx_collision_world_ray_cast(world, mx_ray(mx_vec3(1, 10, 0), MX_VEC3_DOWN), 20, NULL, &hit));
    assert_near(hit.point.y, 6, 1e-5);
    assert_int_equal(hit.triangle, 1);

    MxCollisionMesh *upper = mx_collision_mesh_create_from_model_mesh(model, &model->meshes[1], MX_MATRIX_IDENTITY);
    assert_int_equal(mx_collision_mesh_triangle_count(upper), 1);
    assert_near(mx_collision_mesh_bounds(upper).min.y, 2, 1e-3);
    mx_collision_mesh_destroy(upper);
    mx_collision_world_destroy(world);
    mx_model_destroy(model);
}

static void a_model_with_no_triangles_is_refused(void **state) {
    MxModel *model = create_floors(0);
    assert_null(mx_collision_mesh_create_from_model(model, MX_MATRIX_IDENTITY));
    assert_error_contains("the model has 0 triangles");
    mx_model_destroy(model);
}

TEST_MAIN(cmocka_unit_test(a_model_or_one_of_its_meshes_becomes_solid),
          cmocka_unit_test(a_model_with_no_triangles_is_refused))
