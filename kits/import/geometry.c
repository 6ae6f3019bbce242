// Vertices, triangles and skins. Assimp's triangles wind counter-clockwise and its textures start at the bottom; XNA's
// do neither.
#include <manx/core.h>
#include <manx/math/transform.h>

#include "converter.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHTS_PER_VERTEX = 4,
    TEXTURE_COORDINATE_SETS = 2
};

typedef struct Weights {
    uint8_t joints[WEIGHTS_PER_VERTEX];
    float amounts[WEIGHTS_PER_VERTEX];
} Weights;

static unsigned traits_of(const struct aiMesh *mesh) {
    unsigned traits = mesh->mTextureCoords[0] ? MXI_MESH_HAS_TEXTURE_COORDINATES : 0;
    return traits | (mesh->mNumBones > 0 ? MXI_MESH_IS_SKINNED : mesh->mColors[0] ? MXI_MESH_HAS_COLORS : 0);
}

static MxVec3 vector_at(const struct aiVector3D *vectors, size_t index) {
    return vectors ? mx_vec3(vectors[index].x, vectors[index].y, vectors[index].z) : MX_VEC3_ZERO;
}

// The stride that it gives is that of the fields which write_vertex puts, in this order.
static void declare_vertex(const struct aiMesh *mesh, MxVertexDeclaration *declaration) {
    unsigned traits = traits_of(mesh);
    mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0);
    for (int set = 0; set < TEXTURE_COORDINATE_SETS && (set == 0 || mesh->mTextureCoords[set]); set++) {
        mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR2,
                                  MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, set);
    }
    if (traits & MXI_MESH_HAS_COLORS) {
        mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
    }
    if (traits & MXI_MESH_IS_SKINNED) {
        mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_BYTE4, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES,
                                  0);
        mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT,
                                  0);
    }
}

static void write_vertex(const MxiConverter *converter, const struct aiMesh *mesh, size_t index, uint8_t *to) {
    MxVec3 *vectors = (MxVec3 *)(void *)to;
    vectors[0] = vector_at(mesh->mVertices, index);
    vectors[1] = mx_vec3_normalize_or(vector_at(mesh->mNormals, index), MX_VEC3_UP);
    MxVec2 *coordinates = (MxVec2 *)(void *)(vectors + 2);
    for (int set = 0; set < TEXTURE_COORDINATE_SETS && (set == 0 || mesh->mTextureCoords[set]); set++) {
        MxVec3 at = vector_at(mesh->mTextureCoords[set], index);
        *coordinates++ = mx_vec2(at.x, 1 - at.y);
    }
    if (traits_of(mesh) & MXI_MESH_HAS_COLORS) {
        struct aiColor4D color = mesh->mColors[0][index];
        *(MxColor *)coordinates = mx_color_from_vec3(mxi_import_color(converter, color));
    }
}

// They are a skinned vertex's last fields.
static Weights *weights_at(const MxVertexBufferDesc *buffer, size_t index) {
    const uint8_t *end = (const uint8_t *)buffer->vertices + (index + 1) * (size_t)buffer->declaration->vertex_stride;
    return (Weights *)(void *)end - 1;
}

// The heaviest come first, so that an effect set to fewer weights a vertex loses least.
static void add_weight(Weights *weights, unsigned joint, float amount) {
    for (int i = WEIGHTS_PER_VERTEX - 1; i >= 0 && amount > weights->amounts[i]; i--) {
        if (i + 1 < WEIGHTS_PER_VERTEX)
            weights->joints[i + 1] = weights->joints[i], weights->amounts[i + 1] = weights->amounts[i];
        weights->joints[i] = (uint8_t)joint, weights->amounts[i] = amount;
    }
}

// A vertex with no weights follows the joint after the mesh's own, which is the node that the mesh hangs from.
static void write_weights(const struct aiMesh *mesh, const MxVertexBufferDesc *buffer) {
    for (unsigned joint = 0; joint < mesh->mNumBones; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId >= mesh->mNumVertices || !isfinite(weight.mWeight)) continue;
            add_weight(weights_at(buffer, weight.mVertexId), joint, weight.mWeight);
        }
    }
    for (size_t v = 0; v < mesh->mNumVertices; v++) {
        Weights *weights = weights_at(buffer, v);
        if (weights->amounts[0] == 0) add_weight(weights, mesh->mNumBones, 1);
        float total = weights->amounts[0] + weights->amounts[1] + weights->amounts[2] + weights->amounts[3];
        for (int i = 0; i < WEIGHTS_PER_VERTEX; i++) weights->amounts[i] /= total;
    }
}

static bool make_vertex_buffer(MxiConverter *converter, const struct aiMesh *mesh, MxiMeshBuffers *buffers) {
    MxModelDesc *desc = &converter->data->desc;
    MxVertexBufferDesc *buffer = &converter->vertex_buffers[desc->vertex_buffer_count];
    MxVertexDeclaration *declaration = mxi_import_alloc(converter, 1, sizeof *declaration);
    if (!declaration) return false;
    declare_vertex(mesh, declaration);
    size_t stride = (size_t)declaration->vertex_stride;
    uint8_t *vertices = mxi_import_alloc(converter, mesh->mNumVertices, stride);
    uint32_t *places = mxi_import_alloc(converter, mesh->mNumVertices, sizeof *places);
    if (!vertices || !places) return false;
    for (size_t i = 0; i < mesh->mNumVertices; i++) write_vertex(converter, mesh, i, vertices + i * stride);
    *buffer =
        (MxVertexBufferDesc){.declaration = declaration, .vertex_count = (int)mesh->mNumVertices, .vertices = vertices};
    if (mesh->mNumBones > 0) write_weights(mesh, buffer);
    buffers->vertex_buffer = ++desc->vertex_buffer_count;
    buffers->places = places;
    return mx_model_weld_vertices(buffer, places);
}

// A mirrored node turns its triangles inside out, which undoes the change of winding.
static bool make_index_buffer(MxiConverter *converter, const struct aiMesh *mesh, bool is_mirrored,
                              MxiMeshBuffers *buffers) {
    bool is_short = converter->vertex_buffers[buffers->vertex_buffer - 1].vertex_count <= UINT16_MAX;
    void *indices = mxi_import_alloc(converter, mesh->mNumFaces, 3 * (is_short ? sizeof(uint16_t) : sizeof(uint32_t)));
    if (!indices) return false;
    int count = 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            uint32_t index = buffers->places[face->mIndices[is_mirrored ? corner : 2 - corner]];
            if (is_short) {
                ((uint16_t *)indices)[count++] = (uint16_t)index;
            } else {
                ((uint32_t *)indices)[count++] = index;
            }
        }
    }
    buffers->index_buffers[is_mirrored] = ++converter->data->desc.index_buffer_count;
    converter->index_buffers[buffers->index_buffers[is_mirrored] - 1] = (MxIndexBufferDesc){
        .element_size = is_short ? MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS : MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
        .index_count = count,
        .indices = indices,
    };
    return true;
}

static bool make_joints(MxiConverter *converter, const struct aiMesh *mesh, int node, MxModelPartDesc *part) {
    if (mesh->mNumBones == 0) return true;
    if (mesh->mNumBones >= MX_SKINNED_EFFECT_MAX_BONES)
        return mx_error_set("a mesh's skin could not be split to fit SkinnedEffect");
    MxModelJoint *joints = mxi_import_alloc(converter, mesh->mNumBones + 1, sizeof *joints);
    if (!joints) return false;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        joints[i] =
            (MxModelJoint){mxi_import_find_bone(converter, bone->mName.data), mxi_import_matrix(&bone->mOffsetMatrix)};
        if (joints[i].bone < 0) joints[i] = (MxModelJoint){node, MX_MATRIX_IDENTITY}; // it was not exported
    }
    joints[mesh->mNumBones] = (MxModelJoint){node, MX_MATRIX_IDENTITY};
    part->joints = joints;
    part->joint_count = (int)mesh->mNumBones + 1;
    return true;
}

static MxMatrix joint_transform(const MxiConverter *converter, const MxModelJoint *joint) {
    return mx_matrix_multiply(joint->inverse_bind_pose, converter->pose[joint->bone]);
}

static bool make_part(MxiConverter *converter, unsigned index, int node, MxModelPartDesc *part) {
    const struct aiMesh *mesh = converter->scene->mMeshes[index];
    MxiMeshBuffers *buffers = &converter->mesh_buffers[index];
    if (mesh->mNumVertices > MX_MODEL_MAX_INDICES || mesh->mNumFaces > MX_MODEL_MAX_INDICES / 3) {
        return mx_error_set("a mesh is beyond the limit of %d indices", MX_MODEL_MAX_INDICES);
    }
    if (!make_joints(converter, mesh, node, part)) return false;
    bool is_mirrored =
        mx_matrix_determinant(part->joints ? joint_transform(converter, part->joints) : converter->pose[node]) < 0;
    if (!buffers->vertex_buffer && !make_vertex_buffer(converter, mesh, buffers)) return false;
    if (!buffers->index_buffers[is_mirrored] && !make_index_buffer(converter, mesh, is_mirrored, buffers)) return false;
    part->vertex_buffer = buffers->vertex_buffer - 1;
    part->index_buffer = buffers->index_buffers[is_mirrored] - 1;
    part->vertex_count = converter->vertex_buffers[part->vertex_buffer].vertex_count;
    part->primitive_count = converter->index_buffers[part->index_buffer].index_count / 3;
    part->material = mxi_import_material(converter, mesh->mMaterialIndex, traits_of(mesh));
    return part->material >= 0;
}

bool mxi_import_mesh(MxiConverter *converter, int bone, MxModelMeshDesc *mesh) {
    const struct aiNode *node = converter->nodes[bone];
    MxModelPartDesc *parts = mxi_import_alloc(converter, node->mNumMeshes, sizeof *parts);
    if (!parts) return false;
    *mesh = (MxModelMeshDesc){.name = converter->bones[bone].name, .parent_bone = bone, .parts = parts};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *own = converter->scene->mMeshes[node->mMeshes[i]];
        bool has_triangles = own->mNumFaces > 0 && own->mFaces[0].mNumIndices == 3; // a mesh has one kind of face
        if (has_triangles && !make_part(converter, node->mMeshes[i], bone, &parts[mesh->part_count++])) return false;
    }
    return true;
}
