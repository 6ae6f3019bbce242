#include "shape.h"

#include <stdio.h>
#include <string.h>

#include <manx/core.h>

enum {
    MAX_VERTICES = 1 << 20
};

static const char *const MOTION_NAMES[MOTION_COUNT] = {"fixed",  "held", "bob",  "swing", "scuttle",
                                                       "strike", "spin", "roll", "aim",   "recoil"};

const MxVertexDeclaration VERTEX_DECLARATION = {
    sizeof(Vertex),
    6,
    {
        {offsetof(Vertex, position), MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0},
        {offsetof(Vertex, normal), MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0},
        {offsetof(Vertex, texel), MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0},
        {offsetof(Vertex, tint), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0},
        {offsetof(Vertex, light), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 1},
        {offsetof(Vertex, source), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 2},
    },
};

// A node's name is "MOTION AMOUNT PHASE". One with any other name is fixed.
static Part joint_of(const MxModel *model, const MxModelMesh *mesh, const MxMatrix *pose) {
    const MxModelBone *bone = &model->bones[mesh->parent_bone];
    Part part = {.pivot = mx_matrix_translation(pose[mesh->parent_bone]), .parent = -1};
    MxText rest = mx_text(bone->name), word = {0};
    mx_text_next_word(&rest, &word);
    for (Motion motion = MOTION_FIXED; motion < MOTION_COUNT; motion++)
        if (mx_text_equals(word, MOTION_NAMES[motion])) part.motion = motion;
    if (mx_text_next_word(&rest, &word)) mx_text_parse_float(word, &part.amount);
    if (mx_text_next_word(&rest, &word)) mx_text_parse_float(word, &part.phase);
    for (int i = 0; i < model->mesh_count; i++)
        if (model->meshes[i].parent_bone == bone->parent) part.parent = i;
    return part;
}

// Leaves `value` as it is if the vertices have no such element.
static void read_element(const MxModelGeometry *from, int vertex, MxVertexElementUsage usage, void *value, int size) {
    const MxVertexElement *element = mx_vertex_declaration_find(from->declaration, usage, 0);
    const char *bytes = (const char *)from->vertices + (size_t)vertex * (size_t)from->declaration->vertex_stride;
    if (element && mx_vertex_element_format_size(element->format) == size)
        memcpy(value, bytes + element->offset, (size_t)size);
}

static bool add_triangles(Shape *shape, const MxModelMeshPart *part, MxMatrix place) {
    const MxModelGeometry *from = &part->geometry;
    int first = shape->vertex_count, index_count = part->primitive_count * 3;
    if (from->vertex_count > MAX_VERTICES - first || index_count > 3 * MAX_VERTICES - shape->index_count)
        return mx_error_set("more than %d vertices or triangles", MAX_VERTICES);
    if (!MX_ARRAY_RESERVE(shape->vertices, shape->vertex_capacity, first + from->vertex_count) ||
        !MX_ARRAY_RESERVE(shape->indices, shape->index_capacity, shape->index_count + index_count))
        return false;
    MxVec4 base = part->surface->base_color;
    MxVec3 color = mx_srgb_from_linear(mx_vec3(base.x, base.y, base.z));
    for (int i = 0; i < from->vertex_count; i++) {
        Vertex v = {.normal = MX_VEC3_UP, .tint = MX_COLOR_WHITE};
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_POSITION, &v.position, sizeof v.position);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_NORMAL, &v.normal, sizeof v.normal);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, &v.texel, sizeof v.texel);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_COLOR, &v.tint, sizeof v.tint);
        v.position = mx_vec3_transform(v.position, place);
        v.normal = mx_vec3_normalize_or(mx_vec3_transform_normal(v.normal, place), MX_VEC3_UP);
        v.tint = mx_color_from_vec3(mx_vec3_multiply(mx_color_to_vec3(v.tint), color));
        v.tint.a = part->surface->is_unlit ? 0 : 255;
        shape->vertices[shape->vertex_count++] = v;
    }
    for (int i = 0; i < index_count; i++) {
        bool is_short = from->index_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS;
        uint32_t index = is_short ? ((const uint16_t *)from->indices)[i] : ((const uint32_t *)from->indices)[i];
        shape->indices[shape->index_count++] = (uint32_t)first + index;
    }
    return true;
}

static bool fill(Shape *shape, const MxModel *model, MxDevice *device) {
    if (model->mesh_count > SHAPE_MAX_PARTS) return mx_error_set("more than %d meshes", SHAPE_MAX_PARTS);
    const MxMatrix *pose = mx_model_pose(model);
    for (const MxModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        Part *part = &shape->parts[shape->part_count++];
        *part = joint_of(model, mesh, pose);
        part->first_index = shape->index_count;
        for (int i = 0; i < mesh->part_count; i++)
            if (!add_triangles(shape, &mesh->parts[i], pose[mesh->parent_bone])) return false;
        part->index_count = shape->index_count - part->first_index;
    }
    if (shape->index_count == 0) return mx_error_set("the model has no triangles");
    shape->vertex_buffer = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){&VERTEX_DECLARATION, shape->vertex_count, .vertices = shape->vertices});
    shape->index_buffer =
        mx_index_buffer_create(device, &(MxIndexBufferDesc){MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS, shape->index_count,
                                                            .indices = shape->indices});
    return shape->vertex_buffer.id && shape->index_buffer.id;
}

static void destroy(MxAsset asset) {
    Shape *shape = asset.pointer;
    if (!shape) return;
    mx_vertex_buffer_destroy(shape->vertex_buffer);
    mx_index_buffer_destroy(shape->index_buffer);
    mx_free(shape->vertices);
    mx_free(shape->indices);
    mx_free(shape);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxModel *model = mx_model_create_without_device(&((MxModelData *)data)->desc);
    Shape *shape = model ? mx_alloc(1, sizeof *shape) : NULL;
    bool ok = shape && fill(shape, model, mx_content_device(source->content));
    mx_model_destroy(model);
    if (ok) asset->pointer = shape;
    if (!ok) destroy((MxAsset){.pointer = shape});
    return ok || mx_error_set_at(source->path, 0, "%s", mx_error());
}

static void free_data(void *data) {
    mx_model_data_free(data);
}

static const MxAssetType SHAPE_ASSET = {
    .name = "model",
    .extensions = (const char *const[]){".glb", ".gltf", NULL},
    .data_size = sizeof(MxModelData),
    .decode = mx_model_data_decode_gltf,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
};

const Shape *shape_load(MxContentManager *content, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "models/%s", name);
    return mx_content_load(content, &SHAPE_ASSET, path, NULL).pointer;
}
