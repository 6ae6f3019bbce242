// An FBX file's tree of nodes, and their transforms.
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include "content/model/fbx/fbx.h"

#include <string.h>

const char *const MXI_FBX_VECTOR_NAMES[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

// How a parent's scale reaches a node.
enum {
    INHERIT_BEFORE_ROTATION, // along the node's own axes, so that it is never sheared
    INHERIT_WHOLE,           // as matrices do
    INHERIT_ALL_BUT_PARENT,  // Maya's segment scale compensation
    INHERIT_TYPE_COUNT,
};

enum {
    ROTATION_ORDER_COUNT = 6
};

// From degrees about X, Y and Z, applied in one of FBX's six orders.
static MxMatrix euler_rotation(MxVec3 degrees, int order) {
    static const char ORDERS[ROTATION_ORDER_COUNT][4] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    const MxMatrix turns[] = {mx_matrix_create_rotation_x(mx_to_radians(degrees.x)),
                              mx_matrix_create_rotation_y(mx_to_radians(degrees.y)),
                              mx_matrix_create_rotation_z(mx_to_radians(degrees.z))};
    const char *axes = ORDERS[order > 0 ? order : 0];
    return mx_matrix_multiply(mx_matrix_multiply(turns[axes[0] - 'X'], turns[axes[1] - 'X']), turns[axes[2] - 'X']);
}

static MxMatrix translated(MxMatrix matrix, MxVec3 offset) {
    return mx_matrix_multiply(matrix, mx_matrix_create_translation(offset));
}

// The scale that a node has, from itself and from above, is `scaling` times this.
static MxVec3 scale_from_above(const MxiFbxNode *node, MxVec3 parent_scaling) {
    if (!node->parent) return MX_VEC3_ONE;
    if (node->inherit_type == INHERIT_ALL_BUT_PARENT) return node->parent->inherited_scale;
    return mx_vec3_multiply(node->parent->inherited_scale, parent_scaling);
}

bool mxi_fbx_follows_parent_scale(const MxiFbxNode *node) {
    return node->parent && node->inherit_type != INHERIT_WHOLE;
}

static MxMatrix local_transform(const MxiFbxNode *node, const MxiFbxPose *pose, MxVec3 parent_scaling) {
    MxMatrix scale = mx_matrix_create_scale(pose->vectors[MXI_FBX_SCALING]);
    MxMatrix rotation = euler_rotation(pose->vectors[MXI_FBX_ROTATION], node->rotation_order);
    rotation = mx_matrix_multiply(mx_matrix_multiply(node->inverse_post_rotation, rotation), node->pre_rotation);

    MxMatrix local = mx_matrix_multiply(mx_matrix_create_translation(mx_vec3_negate(node->scaling_pivot)), scale);
    local = translated(local,
                       mx_vec3_subtract(mx_vec3_add(node->scaling_pivot, node->scaling_offset), node->rotation_pivot));
    local = translated(mx_matrix_multiply(local, rotation), mx_vec3_add(node->rotation_pivot, node->rotation_offset));
    local = translated(local, pose->vectors[MXI_FBX_TRANSLATION]);
    if (!mxi_fbx_follows_parent_scale(node)) return local;

    // The parent's matrix will apply its scale after the rotation, so that is undone, and the wanted one put before.
    MxMatrix undo, unwanted = mx_matrix_create_scale(mx_vec3_multiply(node->parent->inherited_scale, parent_scaling));
    if (!mx_matrix_try_invert(unwanted, &undo)) return local;
    scale = mx_matrix_multiply(scale, mx_matrix_create_scale(scale_from_above(node, parent_scaling)));
    return translated(mx_matrix_multiply(mx_matrix_multiply(scale, rotation), undo), mx_matrix_translation(local));
}

MxMatrix mxi_fbx_transform(const MxiFbxNode *node, const MxiFbxPose *pose, MxVec3 parent_scaling) {
    return mx_matrix_multiply(mx_matrix_multiply(node->bone_offset, local_transform(node, pose, parent_scaling)),
                              node->to_parent_bone);
}

static void read_offset(const MxiFbx *fbx, MxiFbxNode *node) {
    const MxiFbxObject *object = node->object;
    MxMatrix offset =
        mx_matrix_multiply(mx_matrix_create_scale(mxi_fbx_vector(fbx, object, "GeometricScaling", MX_VEC3_ONE)),
                           euler_rotation(mxi_fbx_vector(fbx, object, "GeometricRotation", MX_VEC3_ZERO), 0));
    mx_matrix_set_translation(&offset, mxi_fbx_vector(fbx, object, "GeometricTranslation", MX_VEC3_ZERO));
    MxMatrix inverse;
    bool moves_bone = fbx->source->options.xna_pipeline && mx_matrix_try_invert(offset, &inverse);
    node->vertex_offset = moves_bone ? MX_MATRIX_IDENTITY : offset;
    node->bone_offset = moves_bone ? offset : MX_MATRIX_IDENTITY;
    node->inverse_bone_offset = moves_bone ? inverse : MX_MATRIX_IDENTITY;
}

static void read_placing(const MxiFbx *fbx, MxiFbxNode *node) {
    const MxiFbxObject *object = node->object;
    for (int i = 0; i < MXI_FBX_VECTOR_COUNT; i++) {
        node->rest.vectors[i] =
            mxi_fbx_vector(fbx, object, MXI_FBX_VECTOR_NAMES[i], mx_vec3_splat(i == MXI_FBX_SCALING ? 1 : 0));
    }
    node->scaling_pivot = mxi_fbx_vector(fbx, object, "ScalingPivot", MX_VEC3_ZERO);
    node->scaling_offset = mxi_fbx_vector(fbx, object, "ScalingOffset", MX_VEC3_ZERO);
    node->rotation_pivot = mxi_fbx_vector(fbx, object, "RotationPivot", MX_VEC3_ZERO);
    node->rotation_offset = mxi_fbx_vector(fbx, object, "RotationOffset", MX_VEC3_ZERO);
    node->inherit_type =
        mxi_number_to_index(mxi_fbx_number(fbx, object, "InheritType", INHERIT_WHOLE), INHERIT_TYPE_COUNT);
    node->pre_rotation = node->inverse_post_rotation = MX_MATRIX_IDENTITY;
    if (mxi_fbx_number(fbx, object, "RotationActive", 1) == 0 ||
        mxi_fbx_number(fbx, object, "RotationSpaceForLimitOnly", 0) != 0)
        return;
    node->rotation_order = mxi_number_to_index(mxi_fbx_number(fbx, object, "RotationOrder", 0), ROTATION_ORDER_COUNT);
    node->pre_rotation = euler_rotation(mxi_fbx_vector(fbx, object, "PreRotation", MX_VEC3_ZERO), 0);
    node->inverse_post_rotation =
        mx_matrix_transpose(euler_rotation(mxi_fbx_vector(fbx, object, "PostRotation", MX_VEC3_ZERO), 0));
}

static MxVec3 read_axis(const MxiFbx *fbx, const MxiFbxObject *settings, const char *name, const char *sign,
                        int usual) {
    int axis = mxi_number_to_index(mxi_fbx_number(fbx, settings, name, usual), 3);
    float length = mxi_fbx_number(fbx, settings, sign, 1) < 0 ? -1 : 1;
    return mx_vec3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

// XNA turns a scene so that Y is up and Z is its front, and scales it to centimetres, through its top nodes alone.
static MxMatrix xna_conversion(const MxiFbx *fbx, const MxiFbxObject *settings) {
    MxVec3 up = read_axis(fbx, settings, "UpAxis", "UpAxisSign", 1);
    MxVec3 front = read_axis(fbx, settings, "FrontAxis", "FrontAxisSign", 2), right = mx_vec3_cross(up, front);
    MxMatrix axes = MX_MATRIX_IDENTITY;
    if (!mx_vec3_equals(right, MX_VEC3_ZERO)) {
        mx_matrix_set_right(&axes, right);
        mx_matrix_set_up(&axes, up);
        mx_matrix_set_backward(&axes, front);
    }
    float unit = mxi_number_to_float(mxi_fbx_number(fbx, settings, "UnitScaleFactor", 1));
    return mx_matrix_multiply(mx_matrix_transpose(axes), mx_matrix_create_uniform_scale(unit > 0 ? unit : 1));
}

// MotionBuilder's own views are in most files, and are no part of the scene.
static bool is_viewport(const MxiFbxObject *object) {
    static const char PRODUCER[] = "Producer ";
    bool is_producer =
        object->name.size >= strlen(PRODUCER) && memcmp(object->name.data, PRODUCER, strlen(PRODUCER)) == 0;
    return mx_text_equals(object->name, "Camera Switcher") ||
           (is_producer && mx_text_equals(object->subtype, "Camera"));
}

// A link to a property, such as a camera's target, makes no child.
static const MxiFbxLink *next_child(const MxiFbx *fbx, const MxiFbxLink *from) {
    from = mxi_fbx_link(fbx, from, "Model");
    while (from && (from->property.size > 0 || from->object->node || is_viewport(from->object))) {
        from = mxi_fbx_link(fbx, from->next, "Model");
    }
    return from;
}

static bool is_left_out(const MxiFbx *fbx, const MxiFbxObject *object) {
    MxText kind = object->subtype;
    bool is_no_bone = mx_text_equals(kind, "Camera") || mx_text_equals(kind, "Light") || mx_text_equals(kind, "Marker");
    return fbx->source->options.xna_pipeline && is_no_bone && !next_child(fbx, object->members.first);
}

static bool is_joint(const MxiFbxObject *object) {
    MxText kind = object->subtype;
    return mx_text_equals(kind, "Limb") || mx_text_equals(kind, "LimbNode") || mx_text_equals(kind, "Root");
}

typedef struct Walk {
    MxiFbx *fbx;
    MxMatrix to_world; // follows each top node's transform
    MxiFbxNode **end;  // of the list of nodes

    // XNA makes the first joint that it meets the root's last child.
    MxiFbxObject *skeleton;
    const MxiFbxNode *skeleton_parent;
} Walk;

// With `is_lifted`, its bone hangs from the root, and stays where its parent at rest had put it.
static MxiFbxNode *add_node(Walk *walk, MxiFbxObject *object, const MxiFbxNode *parent, bool is_lifted) {
    MxiSource *source = walk->fbx->source;
    MxiFbxNode *node = object->node = mxi_source_scratch(source, 1, sizeof *node);
    if (!node) return NULL;
    *node = (MxiFbxNode){
        .object = object, .parent = parent, .to_parent_bone = parent ? parent->inverse_bone_offset : walk->to_world};
    read_placing(walk->fbx, node);
    read_offset(walk->fbx, node);
    int above = parent ? parent->index : source->node_count > 0 ? 0 : -1;
    for (; is_lifted && above > 0; above = source->nodes[above].parent) {
        node->to_parent_bone = mx_matrix_multiply(node->to_parent_bone, source->nodes[above].transform);
    }
    MxVec3 parent_scaling = parent ? parent->rest.vectors[MXI_FBX_SCALING] : MX_VEC3_ONE;
    node->inherited_scale = scale_from_above(node, parent_scaling);
    node->index =
        mxi_source_add_node(source, object->name, above, mxi_fbx_transform(node, &node->rest, parent_scaling));
    *walk->end = node;
    walk->end = &node->next;
    return node;
}

static bool waits_until_last(Walk *walk, MxiFbxObject *object, const MxiFbxNode *parent) {
    if (walk->skeleton || !walk->fbx->source->options.xna_pipeline || !is_joint(object)) return false;
    walk->skeleton = object;
    walk->skeleton_parent = parent;
    return walk->fbx->source->node_count > 0; // or else it is the root
}

// A chain of bones can be too long for recursion. `top` is NULL for the scene.
static void add_descendants(Walk *walk, const MxiFbxNode *top) {
    MxiFbx *fbx = walk->fbx;
    struct Level {
        const MxiFbxNode *node;
        const MxiFbxLink *rest;
    } *stack = NULL, level = {top, (top ? top->object : &fbx->scene)->members.first};
    int count = 0, capacity = 0;
    while (!fbx->source->failed) {
        const MxiFbxLink *link = next_child(fbx, level.rest);
        if (!link && count == 0) break;
        if (!link) {
            level = stack[--count];
            continue;
        }
        level.rest = link->next;
        if (is_left_out(fbx, link->object) || waits_until_last(walk, link->object, level.node)) continue;
        MxiFbxNode *node = add_node(walk, link->object, level.node, false);
        if (!node || !MXI_SOURCE_RESERVE(fbx->source, stack, capacity, count + 1)) break;
        stack[count++] = level;
        level = (struct Level){node, link->object->members.first};
    }
    mx_free(stack);
}

// In XNA a scene's only top node is the root. Its cameras and lights count, though they are then left out.
static bool has_own_root(const MxiFbx *fbx) {
    const MxiFbxLink *first = mxi_fbx_link(fbx, fbx->scene.members.first, "Model");
    return fbx->source->options.xna_pipeline && first && !mxi_fbx_link(fbx, first->next, "Model") &&
           next_child(fbx, first) && !is_left_out(fbx, first->object);
}

void mxi_fbx_read_nodes(MxiFbx *fbx, const MxiFbxObject *settings) {
    MxiSource *source = fbx->source;
    Walk walk = {fbx, source->options.xna_pipeline ? xna_conversion(fbx, settings) : MX_MATRIX_IDENTITY,
                 .end = &fbx->nodes};
    if (!has_own_root(fbx)) mxi_source_add_node(source, mx_text("RootNode"), -1, MX_MATRIX_IDENTITY);
    add_descendants(&walk, NULL);
    const MxiFbxNode *skeleton =
        walk.skeleton && !walk.skeleton->node ? add_node(&walk, walk.skeleton, walk.skeleton_parent, true) : NULL;
    if (skeleton) add_descendants(&walk, skeleton);
}
