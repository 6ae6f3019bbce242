// Makes a model of a MagicaVoxel scene: a bone and a mesh for each object that shows.
#include "content/model/vox/vox.h"

#include <manx/math/transform.h>

enum {
    MAX_DEPTH = 64,
    MAX_OBJECTS = 4096,
    MAX_VOXELS = 1 << 25, // each counts once for each object that it is in
    MAX_FACES = 1 << 21,
    GRID_BYTES = VOX_MAX_SIDE * VOX_MAX_SIDE * VOX_MAX_SIDE / 8,
};

static const MxMatrix Z_UP_TO_Y_UP = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1};

typedef struct Vertex {
    MxVec3 position, normal;
    MxColor color;
} Vertex;

typedef struct Object {
    const VoxShape *shape;
    MxText name;
    MxMatrix transform;
    int face_count;
} Object;

typedef struct Scene {
    VoxFile file;
    Object *objects;
    int object_count, object_capacity, face_count;
    size_t voxel_count;
    uint8_t *grid; // a bit for each place, set only while an object's faces are being found
} Scene;

static int bit_of(const int at[3]) {
    return (at[2] * VOX_MAX_SIDE + at[1]) * VOX_MAX_SIDE + at[0];
}

static void mark_voxels(uint8_t *grid, MxBytes voxels, bool is_solid) {
    for (size_t i = 0; i < voxels.size; i += VOX_RECORD_SIZE) {
        int bit = bit_of((int[]){voxels.data[i], voxels.data[i + 1], voxels.data[i + 2]});
        grid[bit / 8] = (uint8_t)(is_solid ? grid[bit / 8] | 1u << bit % 8 : 0u);
    }
}

// Faces go -X, +X, -Y and so on.
static bool is_covered(const uint8_t *grid, const uint8_t *voxel, int face) {
    int at[] = {voxel[0], voxel[1], voxel[2]};
    at[face / 2] += face % 2 ? 1 : -1;
    return (unsigned)at[face / 2] < VOX_MAX_SIDE && (grid[bit_of(at) / 8] & 1u << bit_of(at) % 8);
}

// An object turns about the corner that is at half its size, rounded down.
static void write_face(const Object *object, const uint8_t *voxel, int face, MxColor color, Vertex *vertices) {
    int axis = face / 2, side = face % 2;
    bool is_reversed = (side == 0) != (mx_matrix_determinant(object->transform) < 0);
    for (int i = 0; i < 4; i++) {
        int corner = is_reversed ? 3 - i : i, at[3];
        for (int k = 0; k < 3; k++) at[k] = voxel[k] - object->shape->size[k] / 2;
        at[axis] += side;
        at[(axis + 1) % 3] += corner >= 2;
        at[(axis + 2) % 3] += corner == 1 || corner == 2;
        MxVec3 normal = mx_vec3_scale(mx_vec3(axis == 0, axis == 1, axis == 2), side ? 1 : -1);
        vertices[i] =
            (Vertex){mx_vec3_transform_normal(mx_vec3((float)at[0], (float)at[1], (float)at[2]), object->transform),
                     mx_vec3_transform_normal(normal, object->transform), color};
    }
}

// Counts the faces that no neighbour covers, and writes them unless `vertices` is NULL.
static int find_faces(const Scene *scene, const Object *object, Vertex *vertices) {
    MxBytes voxels = object->shape->voxels;
    int count = 0;
    mark_voxels(scene->grid, voxels, true);
    for (size_t i = 0; i < voxels.size; i += VOX_RECORD_SIZE) {
        const uint8_t *voxel = voxels.data + i;
        for (int face = 0; face < 6; face++) {
            if (is_covered(scene->grid, voxel, face)) continue;
            if (vertices) write_face(object, voxel, face, scene->file.palette[voxel[3]], vertices + 4 * (size_t)count);
            count++;
        }
    }
    mark_voxels(scene->grid, voxels, false);
    return count;
}

static bool add_object(Scene *scene, int shape, MxText name, MxMatrix transform) {
    if (shape < 0 || shape >= scene->file.shape_count) return mx_error_set("there is no model %d", shape);
    Object object = {.shape = &scene->file.shapes[shape], .name = name, .transform = transform};
    scene->voxel_count += object.shape->voxels.size / VOX_RECORD_SIZE;
    if (scene->voxel_count > MAX_VOXELS) return mx_error_set("there are more voxels than the limit of %d", MAX_VOXELS);
    object.face_count = find_faces(scene, &object, NULL);
    if (object.face_count == 0) return true;
    scene->face_count += object.face_count;
    if (scene->face_count > MAX_FACES || scene->object_count == MAX_OBJECTS)
        return mx_error_set("the scene is beyond the limits of %d objects and %d faces", MAX_OBJECTS, MAX_FACES);
    if (!MX_ARRAY_RESERVE(scene->objects, scene->object_capacity, scene->object_count + 1)) return false;
    scene->objects[scene->object_count++] = object;
    return true;
}

static bool visit_node(Scene *scene, int id, MxText name, MxMatrix above, int depth) {
    VoxFile *file = &scene->file;
    if (id < 0 || id >= file->node_capacity || file->nodes[id].kind == VOX_NODE_ABSENT)
        return mx_error_set("there is no node %d", id);
    VoxNode *node = &file->nodes[id];
    if (depth > MAX_DEPTH || (node->is_visited && node->kind != VOX_NODE_SHAPE))
        return mx_error_set("node %d has two parents, or is over %d deep", id, MAX_DEPTH);
    node->is_visited = true;
    if (node->is_hidden || ((unsigned)node->layer < VOX_MAX_LAYERS && file->is_layer_hidden[node->layer])) return true;
    if (node->kind == VOX_NODE_SHAPE) return add_object(scene, node->shape, name, above);
    MxMatrix transform = mx_matrix_multiply(node->transform, above);
    for (MxByteReader ids = mx_byte_reader(node->children, NULL); mx_byte_reader_remaining(&ids) > 0;) {
        if (!visit_node(scene, mx_byte_reader_i32(&ids), node->name, transform, depth + 1)) return false;
    }
    return true;
}

// A file with no nodes is one model, which stands on the ground, or the frames of one.
static bool find_objects(Scene *scene) {
    VoxFile *file = &scene->file;
    if (file->nodes) return visit_node(scene, 0, mx_text(""), Z_UP_TO_Y_UP, 0);
    file->has_frames = file->shape_count > 1;
    int lift = file->shape_count > 0 ? file->shapes[0].size[2] / 2 : 0;
    MxMatrix standing = Z_UP_TO_Y_UP;
    standing.m42 = (float)lift;
    return add_object(scene, 0, mx_text(""), standing);
}

static bool describe_buffers(const Scene *scene, MxModelData *data) {
    size_t faces = (size_t)scene->face_count;
    Vertex *vertices = mx_arena_alloc(&data->arena, 4 * faces, sizeof *vertices), *next = vertices;
    uint32_t *indices = mx_arena_alloc(&data->arena, 6 * faces, sizeof *indices);
    struct {
        MxVertexDeclaration declaration;
        MxVertexBufferDesc vertex_buffer;
        MxIndexBufferDesc index_buffer;
        MxModelMaterial material;
        MxModelTextureSource no_textures[2];
    } *shared = mx_arena_alloc(&data->arena, 1, sizeof *shared);
    if (!vertices || !indices || !shared) return false;
    for (int i = 0; i < scene->object_count; i++) next += 4 * (size_t)find_faces(scene, &scene->objects[i], next);
    static const uint32_t CORNERS[] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < 6 * faces; i++) indices[i] = i / 6 * 4 + CORNERS[i % 6];
    mx_vertex_declaration_add(&shared->declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION,
                              0);
    mx_vertex_declaration_add(&shared->declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL,
                              0);
    mx_vertex_declaration_add(&shared->declaration, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
    shared->vertex_buffer = (MxVertexBufferDesc){
        .declaration = &shared->declaration, .vertex_count = 4 * scene->face_count, .vertices = vertices};
    shared->index_buffer = (MxIndexBufferDesc){.element_size = MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
                                               .index_count = 6 * scene->face_count,
                                               .indices = indices};
    shared->material = mx_model_material_default(MX_EFFECT_KIND_BASIC);
    shared->material.vertex_color_enabled = true;
    shared->material.specular_color = MX_VEC3_ZERO;
    data->desc.vertex_buffers = &shared->vertex_buffer;
    data->desc.index_buffers = &shared->index_buffer;
    data->desc.materials = &shared->material;
    data->textures = shared->no_textures;
    data->desc.vertex_buffer_count = data->desc.index_buffer_count = data->desc.material_count = 1;
    return true;
}

// The indices are the same for any run of faces, so each part uses them from the start.
static bool describe_meshes(const Scene *scene, MxModelData *data) {
    size_t count = (size_t)scene->object_count;
    MxModelBone *bones = mx_arena_alloc(&data->arena, count + 1, sizeof *bones);
    MxModelMeshDesc *meshes = mx_arena_alloc(&data->arena, count, sizeof *meshes);
    MxModelPartDesc *parts = mx_arena_alloc(&data->arena, count, sizeof *parts);
    if (!bones || !meshes || !parts) return false;
    bones[0] = (MxModelBone){.name = "", .parent = -1, .transform = MX_MATRIX_IDENTITY};
    for (int i = 0, faces = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        const char *name = mx_arena_copy_text(&data->arena, object->name);
        if (!name) return false;
        bones[i + 1] = (MxModelBone){
            .name = name, .transform = mx_matrix_create_translation(mx_matrix_translation(object->transform))};
        parts[i] = (MxModelPartDesc){.vertex_offset = 4 * faces,
                                     .vertex_count = 4 * object->face_count,
                                     .primitive_count = 2 * object->face_count};
        meshes[i] = (MxModelMeshDesc){.name = name, .parent_bone = i + 1, .parts = &parts[i], .part_count = 1};
        faces += object->face_count;
    }
    data->desc.bones = bones;
    data->desc.bone_count = scene->object_count + 1;
    data->desc.meshes = meshes;
    data->desc.mesh_count = scene->object_count;
    return true;
}

static bool build(Scene *scene, const char *name, MxModelData *data) {
    scene->grid = mx_alloc(GRID_BYTES, 1);
    bool built = scene->grid && find_objects(scene) && (scene->face_count > 0 || mx_error_set("no voxel is visible")) &&
                 describe_buffers(scene, data) && describe_meshes(scene, data) && mx_model_data_finish(data);
    if (!built) return mx_error_set_at(name, 0, "%s", mx_error());
    if (scene->file.has_frames) mx_log(MX_LOG_LEVEL_WARNING, "%s: only the animation's first frame is read", name);
    if (scene->file.has_materials)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: metal, glass and glow are read as plain colours", name);
    return true;
}

bool mx_model_data_decode_vox(MxBytes file, const char *name, MxModelData *data) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(data)) return false;
    *data = (MxModelData){0};
    Scene scene = {0};
    bool decoded = mxi_vox_read(file, name, &scene.file) && build(&scene, name, data);
    mx_free(scene.file.shapes);
    mx_free(scene.file.nodes);
    mx_free(scene.objects);
    mx_free(scene.grid);
    return decoded;
}
