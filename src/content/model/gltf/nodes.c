// The default scene's nodes become bones, breadth first, which puts parents before their children.
#include "content/model/gltf/reader.h"

#include <stdio.h>

static MxiGltfObject node_at(const MxiGltf *gltf, int index) {
    return mxi_gltf_entry(gltf, MXI_GLTF_NODES, index);
}

static bool find_parents(MxiGltf *gltf) {
    int count = gltf->counts[MXI_GLTF_NODES];
    for (int i = 0; i < count; i++) gltf->nodes[i] = (MxiGltfNode){.bone = -1, .parent = -1};
    for (int i = 0; i < count; i++) {
        MxiGltfObject children = mxi_gltf_array(gltf, node_at(gltf, i), "children");
        for (int k = 0; k < mxi_gltf_length(children); k++) {
            int child = mxi_gltf_index_at(gltf, children, k, MXI_GLTF_NODES);
            if (child < 0) return false;
            if (gltf->nodes[child].parent >= 0) return mxi_gltf_fail(gltf, node_at(gltf, child), "it has two parents");
            gltf->nodes[child].parent = i;
        }
    }
    return !gltf->failed;
}

// With one parent each, a node that is its own ancestor is one that no root leads to.
static bool check_for_loops(MxiGltf *gltf) {
    int count = gltf->counts[MXI_GLTF_NODES];
    int *visitors = mxi_gltf_scratch(gltf, (size_t)count, sizeof *visitors); // the first node to reach each, + 1
    for (int i = 0; visitors && i < count; i++) {
        int at = i;
        for (; at >= 0 && !visitors[at]; at = gltf->nodes[at].parent) visitors[at] = i + 1;
        if (at >= 0 && visitors[at] == i + 1) return mxi_gltf_fail(gltf, node_at(gltf, at), "it is its own ancestor");
    }
    return !gltf->failed;
}

static void add_bone(MxiGltf *gltf, int node, bool is_in_scene) {
    if (gltf->nodes[node].bone >= 0) return;
    gltf->nodes[node].bone = gltf->data->desc.bone_count;
    gltf->nodes[node].is_in_scene = is_in_scene;
    gltf->bone_nodes[gltf->data->desc.bone_count++] = node;
}

// A file with no scenes is a library of parts, and all of them are wanted.
static void add_scene_roots(MxiGltf *gltf) {
    int scene_count = gltf->counts[MXI_GLTF_SCENES],
        chosen = mxi_gltf_index(gltf, gltf->root, "scene", MXI_GLTF_SCENES);
    for (int i = 0; scene_count == 0 && i < gltf->counts[MXI_GLTF_NODES]; i++) {
        if (gltf->nodes[i].parent < 0) add_bone(gltf, i, true);
    }
    if (scene_count == 0) return;
    MxiGltfObject scene = mxi_gltf_entry(gltf, MXI_GLTF_SCENES, chosen < 0 ? 0 : chosen);
    if (scene_count > 1) mxi_gltf_warn(gltf, scene, "only this scene is loaded; the file's others are dropped");
    MxiGltfObject roots = mxi_gltf_array(gltf, scene, "nodes");
    for (int i = 0; !gltf->failed && i < mxi_gltf_length(roots); i++) {
        int node = mxi_gltf_index_at(gltf, roots, i, MXI_GLTF_NODES);
        if (node >= 0) add_bone(gltf, node, true);
    }
}

static void add_descendants(MxiGltf *gltf, int first_bone) {
    for (int bone = first_bone; !gltf->failed && bone < gltf->data->desc.bone_count; bone++) {
        int node = gltf->bone_nodes[bone];
        MxiGltfObject children = mxi_gltf_array(gltf, node_at(gltf, node), "children");
        for (int i = 0; i < mxi_gltf_length(children); i++) {
            add_bone(gltf, mxi_gltf_index_at(gltf, children, i, MXI_GLTF_NODES), gltf->nodes[node].is_in_scene);
        }
    }
}

// Some exporters leave a skeleton out of the scene that its mesh is in.
static void add_stray_joints(MxiGltf *gltf) {
    for (int skin = 0; skin < gltf->counts[MXI_GLTF_SKINS]; skin++) {
        MxiGltfObject joints = mxi_gltf_array(gltf, mxi_gltf_entry(gltf, MXI_GLTF_SKINS, skin), "joints");
        gltf->has_large_skin |= mxi_gltf_length(joints) > MX_SKINNED_EFFECT_MAX_BONES;
        for (int i = 0; !gltf->failed && i < mxi_gltf_length(joints); i++) {
            int node = mxi_gltf_index_at(gltf, joints, i, MXI_GLTF_NODES);
            if (node < 0 || gltf->nodes[node].bone >= 0) continue;
            while (gltf->nodes[node].parent >= 0) node = gltf->nodes[node].parent;
            int first_bone = gltf->data->desc.bone_count;
            add_bone(gltf, node, false);
            add_descendants(gltf, first_bone);
        }
    }
}

// The bone of a node's parent. A scene may list a node that also has a parent, which then comes too late to count.
static int parent_bone(const MxiGltf *gltf, const MxiGltfNode *node) {
    int bone = node->parent >= 0 ? gltf->nodes[node->parent].bone : -1;
    return bone < node->bone ? bone : -1;
}

// A model has one root, so several hang from a new one.
static void give_one_root(MxiGltf *gltf) {
    int *count = &gltf->data->desc.bone_count, root_count = 0;
    for (int bone = 0; bone < *count; bone++) root_count += parent_bone(gltf, &gltf->nodes[gltf->bone_nodes[bone]]) < 0;
    if (root_count == 1) return;
    for (int bone = (*count)++; bone > 0; bone--) {
        gltf->bone_nodes[bone] = gltf->bone_nodes[bone - 1];
        gltf->nodes[gltf->bone_nodes[bone]].bone = bone;
    }
    gltf->bone_nodes[0] = -1;
}

static MxMatrix read_transform(MxiGltf *gltf, MxiGltfObject object, MxiGltfNode *node) {
    MxVec3 scale = MX_VEC3_ONE, translation = MX_VEC3_ZERO;
    MxQuat rotation = MX_QUAT_IDENTITY;
    MxMatrix transform; // glTF's columns, in order, are XNA's rows
    if (mxi_gltf_numbers(gltf, object, "matrix", &transform, 16)) {
        mx_matrix_decompose(transform, &scale, &rotation, &translation);
    } else {
        mxi_gltf_numbers(gltf, object, "scale", &scale, 3);
        mxi_gltf_numbers(gltf, object, "rotation", &rotation, 4);
        mxi_gltf_numbers(gltf, object, "translation", &translation, 3);
        transform = mx_matrix_compose(scale, mx_quat_normalize_safe(rotation), translation);
    }
    node->scale = mx_vec4_from_vec3(scale, 0);
    node->rotation = mx_vec4(rotation.x, rotation.y, rotation.z, rotation.w);
    node->translation = mx_vec4_from_vec3(translation, 0);
    return transform;
}

static const char *read_extras(MxiGltf *gltf, MxiGltfObject object) {
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY;
    const json_t *extras = json_object_get(object.json, "extras");
    size_t size = extras ? json_dumpb(extras, NULL, 0, flags) : 0;
    char *text = size > 0 ? mxi_gltf_alloc(gltf, size + 1, 1) : NULL;
    if (text) json_dumpb(extras, text, size, flags);
    return text;
}

static MxModelBone read_bone(MxiGltf *gltf, int index) {
    if (index < 0) return (MxModelBone){.name = "ROOT", .parent = -1, .transform = MX_MATRIX_IDENTITY};
    MxiGltfObject object = node_at(gltf, index);
    MxiGltfNode *node = &gltf->nodes[index];
    char number[32];
    snprintf(number, sizeof number, "nodes[%d]", index);
    const char *name = mxi_gltf_string(gltf, object, "name", "");
    int parent = parent_bone(gltf, node);
    return (MxModelBone){
        .name = mxi_gltf_keep_string(gltf, name[0] ? name : number),
        .parent = parent < 0 && node->bone > 0 ? 0 : parent,
        .transform = read_transform(gltf, object, node),
        .extras = read_extras(gltf, object),
    };
}

static void warn_of_unplaced_meshes(MxiGltf *gltf) {
    for (int i = 0; gltf->counts[MXI_GLTF_SCENES] <= 1 && i < gltf->counts[MXI_GLTF_NODES]; i++) {
        if (gltf->nodes[i].is_in_scene || !json_object_get(node_at(gltf, i).json, "mesh")) continue;
        mxi_gltf_warn(gltf, node_at(gltf, i), "it is not in the scene, so its mesh is dropped");
    }
}

bool mxi_gltf_read_nodes(MxiGltf *gltf) {
    size_t count = (size_t)gltf->counts[MXI_GLTF_NODES];
    if (count >= MX_MODEL_MAX_BONES) {
        return mxi_gltf_fail(gltf, gltf->root, "it has more nodes than the limit of %d", MX_MODEL_MAX_BONES - 1);
    }
    gltf->nodes = mxi_gltf_scratch(gltf, count, sizeof *gltf->nodes);
    gltf->bone_nodes = mxi_gltf_scratch(gltf, count + 1, sizeof *gltf->bone_nodes);
    if (gltf->failed || !find_parents(gltf) || !check_for_loops(gltf)) return false;
    add_scene_roots(gltf);
    add_descendants(gltf, 0);
    add_stray_joints(gltf);
    give_one_root(gltf);
    warn_of_unplaced_meshes(gltf);
    MxModelDesc *desc = &gltf->data->desc;
    MxModelBone *bones = mxi_gltf_alloc(gltf, (size_t)desc->bone_count, sizeof *bones);
    for (int i = 0; bones && i < desc->bone_count; i++) bones[i] = read_bone(gltf, gltf->bone_nodes[i]);
    desc->bones = bones;
    return !gltf->failed;
}
