// Each node that places a mesh becomes a model's mesh, with its own skin, morph weights and instances.
#include "content/model/gltf/meshes.h"
#include "graphics/model/model.h"
#include "graphics/resources/buffer.h"

#include <string.h>

typedef struct Skin {
    MxiGltfObject object;
    MxModelJoint *joints; // NULL until it has been read
    int count;
} Skin;

typedef struct Placer {
    MxiGltfMeshReader reader;
    MxiGltfMesh *meshes;
    Skin *skins;
    MxMatrix *pose;
    float *morph_weights;
    const char **morph_weight_names;
    int morph_name_count, part_count, instance_count;
} Placer;

static const MxiGltfMesh *read_mesh(Placer *placer, MxiGltfObject object) {
    MxiGltf *gltf = placer->reader.gltf;
    MxiGltfMesh *mesh = &placer->meshes[object.index];
    MxiGltfObject primitives = mxi_gltf_array(gltf, object, "primitives");
    for (int i = 0; !mesh->is_read && !gltf->failed && i < mxi_gltf_length(primitives); i++) {
        mxi_gltf_read_primitive(&placer->reader, mxi_gltf_object_at(gltf, primitives, i), mesh);
    }
    mesh->is_read = true;
    return mesh;
}

// NULL for -1, and on failure.
static const Skin *read_skin(Placer *placer, int index) {
    MxiGltf *gltf = placer->reader.gltf;
    Skin *skin = index >= 0 ? &placer->skins[index] : NULL;
    if (!skin || skin->joints) return skin;
    skin->object = mxi_gltf_entry(gltf, MXI_GLTF_SKINS, index);
    MxiGltfObject nodes = mxi_gltf_array(gltf, skin->object, "joints");
    MxiGltfAccessor matrices = mxi_gltf_accessor(gltf, skin->object, "inverseBindMatrices", 16, 16);
    skin->count = mxi_gltf_length(nodes);
    if (matrices.data && matrices.count < skin->count) {
        mxi_gltf_fail(gltf, skin->object, "it has %d matrices for %d joints", matrices.count, skin->count);
    }
    skin->joints = mxi_gltf_alloc(gltf, (size_t)skin->count, sizeof *skin->joints);
    for (int i = 0; skin->joints && i < skin->count; i++) {
        int node = mxi_gltf_index_at(gltf, nodes, i, MXI_GLTF_NODES);
        skin->joints[i] = (MxModelJoint){node >= 0 ? gltf->nodes[node].bone : 0, MX_MATRIX_IDENTITY};
        if (matrices.data) mxi_gltf_read(gltf, &matrices, i, &skin->joints[i].inverse_bind_pose);
    }
    return gltf->failed ? NULL : skin;
}

static bool check_joint(MxiGltf *gltf, const Skin *skin, int joint) {
    return joint < skin->count ||
           mxi_gltf_fail(gltf, skin->object, "a vertex uses joint %d, and there are only %d", joint, skin->count);
}

// Parts that need no palette all share the skin's own array, so a pose's matrices serve them all.
static bool give_joints(MxiGltf *gltf, const Skin *skin, const MxiGltfPiece *piece, MxModelPartDesc *part) {
    if (!piece->palette) {
        part->joints = skin->joints;
        part->joint_count = skin->count < MX_SKINNED_EFFECT_MAX_BONES ? skin->count : MX_SKINNED_EFFECT_MAX_BONES;
        return check_joint(gltf, skin, piece->joint_count - 1);
    }
    MxModelJoint *joints = mxi_gltf_alloc(gltf, (size_t)piece->joint_count, sizeof *joints);
    for (int i = 0; joints && i < piece->joint_count && check_joint(gltf, skin, piece->palette[i]); i++) {
        joints[i] = skin->joints[piece->palette[i]];
    }
    part->joints = joints;
    part->joint_count = piece->joint_count;
    return !gltf->failed;
}

// A mirrored node turns its triangles inside out, which winding them the other way undoes.
static int mirrored_indices(MxiGltfMeshReader *reader, MxiGltfPiece *piece) {
    MxiGltf *gltf = reader->gltf;
    if (piece->index_buffers[1] >= 0) return piece->index_buffers[1];
    MxIndexBufferDesc plain = reader->index_buffers[piece->index_buffers[0]];
    size_t size = mxi_index_bytes(plain.element_size), count = (size_t)plain.index_count;
    uint8_t *indices = mxi_gltf_alloc(gltf, count, size);
    piece->index_buffers[1] = gltf->data->desc.index_buffer_count;
    MxIndexBufferDesc *buffer = MXI_GLTF_APPEND(gltf, reader->index_buffers, gltf->data->desc.index_buffer_count);
    if (!indices || !buffer) return -1;
    for (size_t i = 0; i < count; i++) {
        memcpy(indices + i * size, (const uint8_t *)plain.indices + (i + 2 - i % 3 * 2) * size, size);
    }
    *buffer = plain;
    buffer->indices = indices;
    return piece->index_buffers[1];
}

static void make_part(Placer *placer, MxiGltfPiece *piece, const Skin *skin, int bone, MxModelPartDesc *part) {
    MxiGltfMeshReader *reader = &placer->reader;
    MxiGltf *gltf = reader->gltf;
    unsigned traits = skin ? piece->traits : piece->traits & ~(unsigned)MXI_GLTF_HAS_JOINTS;
    *part = (MxModelPartDesc){
        .vertex_buffer = piece->vertex_buffer,
        .material = mxi_gltf_material(reader, piece->material, traits),
        .vertex_count = reader->vertex_buffers[piece->vertex_buffer].vertex_count,
        .primitive_count = piece->primitive_count,
        .morph_targets = piece->morph_targets,
        .morph_target_count = piece->morph_target_count,
        .first_morph_weight = gltf->nodes[gltf->bone_nodes[bone]].first_morph_weight,
    };
    if (part->material < 0 || (skin && traits & MXI_GLTF_HAS_JOINTS && !give_joints(gltf, skin, piece, part))) return;
    // Measuring a part takes each vertex through its skin and all of its morph targets.
    mxi_gltf_spend(gltf, (size_t)part->vertex_count, (size_t)part->morph_target_count + (part->joints != NULL));
    if (part->joints) {
        const MxModelJoint *first = part->joints;
        part->is_mirrored = mxi_matrix_mirrors(mx_matrix_multiply(first->inverse_bind_pose, placer->pose[first->bone]));
    } else {
        // With no culling, the winding only tells the effect which side to light, and it allows for the mirror itself.
        part->is_mirrored = mxi_matrix_mirrors(placer->pose[bone]) && !mxi_gltf_is_double_sided(reader, part->material);
    }
    part->is_mirrored &= !piece->is_lines;
    part->index_buffer = part->is_mirrored ? mirrored_indices(reader, piece) : piece->index_buffers[0];
}

// A node's weights take the place of its mesh's. The names are a convention that Blender and three.js share.
static void add_morph_weights(Placer *placer, MxiGltfObject node, MxiGltfObject mesh, int count) {
    MxiGltf *gltf = placer->reader.gltf;
    int *total = &gltf->data->desc.morph_weight_count;
    if (count > MX_MODEL_MAX_MORPH_WEIGHTS - *total) {
        mxi_gltf_fail(gltf, node, "the model is beyond the limit of %d morph weights", MX_MODEL_MAX_MORPH_WEIGHTS);
    }
    gltf->nodes[node.index].first_morph_weight = *total;
    gltf->nodes[node.index].morph_weight_count = count;
    MxiGltfObject weights = mxi_gltf_array(gltf, node, "weights");
    if (!weights.json) weights = mxi_gltf_array(gltf, mesh, "weights");
    const json_t *names = json_object_get(json_object_get(mesh.json, "extras"), "targetNames");
    for (int i = 0; !gltf->failed && i < count; i++) {
        float *weight = MXI_GLTF_APPEND(gltf, placer->morph_weights, *total);
        const char **name = MXI_GLTF_APPEND(gltf, placer->morph_weight_names, placer->morph_name_count);
        const char *written = json_string_value(json_array_get(names, (size_t)i));
        if (weight) *weight = mxi_gltf_number_at(gltf, weights, i, "weights");
        if (name && written) *name = mxi_gltf_keep_string(gltf, written);
    }
}

static void read_instances(Placer *placer, MxiGltfObject node, MxModelMeshDesc *mesh) {
    MxiGltf *gltf = placer->reader.gltf;
    MxiGltfObject attributes =
        mxi_gltf_object(gltf, mxi_gltf_extension(gltf, node, "EXT_mesh_gpu_instancing"), "attributes");
    const MxiGltfAccessor parts[] = {mxi_gltf_accessor(gltf, attributes, "SCALE", 3, 3),
                                     mxi_gltf_accessor(gltf, attributes, "ROTATION", 4, 4),
                                     mxi_gltf_accessor(gltf, attributes, "TRANSLATION", 3, 3)};
    int count = 0;
    size_t used = 0;
    for (int i = 0; i < MX_COUNT_OF(parts); i++) {
        if (!parts[i].data) continue;
        if (used++ > 0 && parts[i].count != count)
            mxi_gltf_fail(gltf, node, "its instances' attributes differ in length");
        count = parts[i].count;
    }
    if (json_object_size(attributes.json) > used) mxi_gltf_warn(gltf, node, "instances' custom attributes are dropped");
    if (count > MX_MODEL_MAX_INSTANCES - placer->instance_count) {
        mxi_gltf_fail(gltf, node, "the model is beyond the limit of %d instances", MX_MODEL_MAX_INSTANCES);
    }
    MxMatrix *instances = mxi_gltf_alloc(gltf, (size_t)count, sizeof *instances);
    if (!instances) return;
    for (int i = 0; i < count; i++) {
        MxVec3 scale = MX_VEC3_ONE, translation = MX_VEC3_ZERO;
        MxQuat rotation = MX_QUAT_IDENTITY;
        if (parts[0].data) mxi_gltf_read(gltf, &parts[0], i, &scale);
        if (parts[1].data) mxi_gltf_read(gltf, &parts[1], i, &rotation);
        if (parts[2].data) mxi_gltf_read(gltf, &parts[2], i, &translation);
        instances[i] = mx_matrix_compose(scale, mx_quat_normalize_safe(rotation), translation);
    }
    mesh->instances = instances;
    mesh->instance_count = count;
    placer->instance_count += count;
}

// False if the bone's node has nothing to draw.
static bool place_mesh(Placer *placer, int bone, MxModelMeshDesc *placed) {
    MxiGltf *gltf = placer->reader.gltf;
    MxiGltfObject node = mxi_gltf_entry(gltf, MXI_GLTF_NODES, gltf->bone_nodes[bone]);
    MxiGltfObject object = mxi_gltf_entry(gltf, MXI_GLTF_MESHES, mxi_gltf_index(gltf, node, "mesh", MXI_GLTF_MESHES));
    if (!object.json || !gltf->nodes[node.index].is_in_scene) return false;
    const MxiGltfMesh *mesh = read_mesh(placer, object);
    const Skin *skin = read_skin(placer, mxi_gltf_index(gltf, node, "skin", MXI_GLTF_SKINS));
    if (mesh->piece_count > MX_MODEL_MAX_PARTS - placer->part_count) {
        return mxi_gltf_fail(gltf, node, "the model is beyond the limit of %d parts", MX_MODEL_MAX_PARTS);
    }
    placer->part_count += mesh->piece_count;
    add_morph_weights(placer, node, object, mesh->morph_target_count);
    MxModelPartDesc *parts = mxi_gltf_alloc(gltf, (size_t)mesh->piece_count, sizeof *parts);
    if (!parts || mesh->piece_count == 0) return false;
    *placed = (MxModelMeshDesc){.name = gltf->data->desc.bones[bone].name, .parent_bone = bone, .parts = parts};
    for (int is_lines = 0; is_lines <= 1; is_lines++) {
        for (MxiGltfPiece *piece = mesh->pieces; piece < mesh->pieces + mesh->piece_count; piece++) {
            if (gltf->failed || piece->is_lines != is_lines) continue;
            make_part(placer, piece, skin, bone, parts++);
            ++*(is_lines ? &placed->line_part_count : &placed->part_count);
        }
    }
    read_instances(placer, node, placed);
    return true;
}

static void keep_arrays(Placer *placer) {
    MxiGltfMeshReader *reader = &placer->reader;
    MxiGltf *gltf = reader->gltf;
    MxModelDesc *desc = &gltf->data->desc;
    size_t weight_count = (size_t)desc->morph_weight_count;
    desc->vertex_buffers =
        mxi_gltf_keep(gltf, reader->vertex_buffers, (size_t)desc->vertex_buffer_count, sizeof *reader->vertex_buffers);
    desc->index_buffers =
        mxi_gltf_keep(gltf, reader->index_buffers, (size_t)desc->index_buffer_count, sizeof *reader->index_buffers);
    desc->morph_weights = mxi_gltf_keep(gltf, placer->morph_weights, weight_count, sizeof(float));
    desc->morph_weight_names = mxi_gltf_keep(gltf, placer->morph_weight_names, weight_count, sizeof(const char *));
    mxi_gltf_keep_materials(reader);
}

bool mxi_gltf_read_meshes(MxiGltf *gltf) {
    MxModelDesc *desc = &gltf->data->desc;
    Placer placer = {.reader.gltf = gltf};
    placer.reader.material_places =
        mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_MATERIALS] + 1, MXI_GLTF_TRAIT_COMBINATIONS * sizeof(int));
    placer.meshes = mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_MESHES], sizeof *placer.meshes);
    placer.skins = mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_SKINS], sizeof *placer.skins);
    placer.pose = mxi_gltf_scratch(gltf, (size_t)desc->bone_count, sizeof *placer.pose);
    MxModelMeshDesc *meshes = mxi_gltf_alloc(gltf, (size_t)desc->bone_count, sizeof *meshes);
    if (!meshes) return false;
    mxi_model_compose_bones(desc->bones, desc->bone_count, placer.pose);
    desc->meshes = meshes;
    for (int bone = 0; !gltf->failed && bone < desc->bone_count; bone++) {
        desc->mesh_count += place_mesh(&placer, bone, &meshes[desc->mesh_count]);
    }
    keep_arrays(&placer);
    return !gltf->failed;
}
