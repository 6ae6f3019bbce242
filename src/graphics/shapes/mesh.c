#include <manx/graphics/mesh.h>

#include <manx/core/error.h>
#include <manx/graphics/draw.h>

MxMesh mx_mesh_create(MxDevice *device, const MxMeshDesc *desc) {
    MxMeshData data;
    MxMesh mesh = mx_mesh_data_generate(desc, &data) ? mx_mesh_create_from_data(device, &data) : (MxMesh){0};
    mx_mesh_data_free(&data);
    return mesh;
}

static bool check_data(const MxMeshData *data) {
    if (!data->vertices || !data->indices || data->index_count < 3 || data->index_count % 3 != 0) {
        return mx_error_misuse("a mesh needs vertices, and three indices for each of one or more triangles");
    }
    for (int i = 0; i < data->index_count; i++) {
        if (data->indices[i] >= data->vertex_count)
            return mx_error_misuse("a mesh with %d vertices has the index %d", data->vertex_count, data->indices[i]);
    }
    return true;
}

MxMesh mx_mesh_create_from_data(MxDevice *device, const MxMeshData *data) {
    if (!MX_NOT_NULL(data) || !check_data(data)) return (MxMesh){0};
    MxMesh mesh = {.device = device, .triangle_count = data->index_count / 3};
    for (int i = 0; i < data->vertex_count; i++) {
        MxBoundingBox point = {data->vertices[i].position, data->vertices[i].position};
        mesh.bounds = i > 0 ? mx_bounding_box_create_merged(mesh.bounds, point) : point;
    }
    mesh.vertex_buffer =
        mx_vertex_buffer_create(device, &(MxVertexBufferDesc){.declaration = &MX_VERTEX_POSITION_NORMAL_TEXTURE,
                                                              .vertex_count = data->vertex_count,
                                                              .vertices = data->vertices});
    mesh.index_buffer = mx_index_buffer_create(
        device, &(MxIndexBufferDesc){.index_count = data->index_count, .indices = data->indices});
    if (mx_mesh_is_valid(mesh)) return mesh;
    mx_mesh_destroy(mesh);
    return (MxMesh){0};
}

void mx_mesh_destroy(MxMesh mesh) {
    mx_vertex_buffer_destroy(mesh.vertex_buffer);
    mx_index_buffer_destroy(mesh.index_buffer);
}

bool mx_mesh_is_valid(MxMesh mesh) {
    return mx_vertex_buffer_is_valid(mesh.vertex_buffer) && mx_index_buffer_is_valid(mesh.index_buffer);
}

bool mx_mesh_draw(MxMesh mesh, MxEffect effect, MxMatrix world) {
    if (!mx_mesh_is_valid(mesh)) return mx_error_misuse("a mesh was drawn that was never made or has been destroyed");
    mx_effect_set_world(effect, world);
    return mx_device_set_vertex_buffer(mesh.device, mesh.vertex_buffer) &&
           mx_device_set_indices(mesh.device, mesh.index_buffer) && mx_effect_apply(effect) &&
           mx_device_draw_indexed_primitives(mesh.device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, mesh.triangle_count);
}
