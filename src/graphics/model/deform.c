#include "graphics/model/deform.h"

#include <manx/core/error.h>
#include <manx/math/packed_vector.h>
#include <manx/math/transform.h>

#include <string.h>

// The packed formats, as a shader reads them.
static MxVec4 unpack(MxVertexElementFormat format, const uint8_t *from) {
    size_t size = (size_t)mx_vertex_element_format_size(format);
    float values[4] = {0};
    if (format == MX_VERTEX_ELEMENT_FORMAT_COLOR || format == MX_VERTEX_ELEMENT_FORMAT_BYTE4) {
        for (int i = 0; i < 4; i++) values[i] = from[i] / (format == MX_VERTEX_ELEMENT_FORMAT_COLOR ? 255.0f : 1);
    } else if (format <= MX_VERTEX_ELEMENT_FORMAT_VECTOR4) {
        memcpy(values, from, size);
    } else {
        for (size_t i = 0; i < size / sizeof(int16_t); i++) {
            int16_t word;
            memcpy(&word, from + i * sizeof word, sizeof word);
            values[i] = format >= MX_VERTEX_ELEMENT_FORMAT_HALF_VECTOR2        ? mx_half_to_float((uint16_t)word)
                        : format >= MX_VERTEX_ELEMENT_FORMAT_NORMALIZED_SHORT2 ? word / (float)INT16_MAX
                                                                               : word;
        }
    }
    return mx_vec4(values[0], values[1], values[2], values[3]);
}

static bool holds_three_floats(const MxVertexElement *element) {
    return element->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR3 || element->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR4;
}

MXI_INLINE MxVec3 read_vector(const MxModelGeometry *geometry, const MxVertexElement *element, int vertex) {
    const uint8_t *from = mxi_geometry_element(geometry, element, vertex);
    if (!holds_three_floats(element)) return mx_vec4_xyz(unpack(element->format, from));
    MxVec3 vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

void mx_model_mesh_part_skin_transforms(const MxModelMeshPart *part, const MxMatrix *pose, MxMatrix *transforms) {
    if (!MX_NOT_NULL(part) || !MX_NOT_NULL(pose) || !MX_NOT_NULL(transforms)) return;
    for (int i = 0; i < part->joint_count; i++) {
        transforms[i] = mx_matrix_multiply(part->joints[i].inverse_bind_pose, pose[part->joints[i].bone]);
    }
}

bool mx_model_mesh_part_is_morphed(const MxModelMeshPart *part, const float *morph_weights) {
    if (!MX_NOT_NULL(part)) return false;
    for (int i = 0; morph_weights && i < part->morph_target_count; i++) {
        if (morph_weights[part->first_morph_weight + i] != 0) return true;
    }
    return false;
}

bool mxi_deformer_begin(MxiDeformer *deformer, const MxModelMeshPart *part, const MxMatrix *pose,
                        const float *morph_weights) {
    const MxVertexDeclaration *declaration = part->geometry.declaration;
    if (!declaration) return false;
    deformer->part = part;
    deformer->weights =
        mx_model_mesh_part_is_morphed(part, morph_weights) ? morph_weights + part->first_morph_weight : NULL;
    deformer->position = mx_vertex_declaration_find(declaration, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    deformer->blend_indices = mx_vertex_declaration_find(declaration, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0);
    deformer->blend_weights = mx_vertex_declaration_find(declaration, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0);
    bool has_influences = deformer->blend_indices && deformer->blend_weights;
    deformer->has_plain_influences = has_influences &&
                                     deformer->blend_indices->format == MX_VERTEX_ELEMENT_FORMAT_BYTE4 &&
                                     deformer->blend_weights->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR4;
    deformer->skins = pose && part->joint_count > 0 && has_influences;
    if (deformer->skins) mx_model_mesh_part_skin_transforms(part, pose, deformer->skin);
    return deformer->position != NULL;
}

MxiInfluences mxi_deformer_unpack_influences(const MxiDeformer *deformer, int vertex) {
    const MxModelGeometry *geometry = &deformer->part->geometry;
    const uint8_t *indices = mxi_geometry_element(geometry, deformer->blend_indices, vertex);
    const uint8_t *weights = mxi_geometry_element(geometry, deformer->blend_weights, vertex);
    int last = deformer->part->joint_count - 1;
    MxiInfluences influences;
    MxVec4 at = unpack(deformer->blend_indices->format, indices);
    MxVec4 amounts = unpack(deformer->blend_weights->format, weights);
    const float joints[] = {at.x, at.y, at.z, at.w};
    for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX; i++) {
        influences.joints[i] = joints[i] >= 0 && joints[i] <= (float)last ? (int)joints[i] : last;
    }
    memcpy(influences.weights, &amounts, sizeof influences.weights);
    return influences;
}

static const MxVec3 *deltas_of(const MxModelMorphTarget *target, MxVertexElementUsage usage) {
    if (usage == MX_VERTEX_ELEMENT_USAGE_POSITION) return target->positions;
    if (usage == MX_VERTEX_ELEMENT_USAGE_NORMAL) return target->normals;
    return usage == MX_VERTEX_ELEMENT_USAGE_TANGENT ? target->tangents : NULL;
}

MXI_INLINE MxiLanes scaled(MxiLanes lanes, float factor) {
    return MXI_MULTIPLY(lanes, MXI_LANES(factor, factor, factor, factor));
}

// The sums are those of mx_vec3_transform and mx_vec3_transform_normal, a row at a time.
MXI_INLINE MxVec3 skin_vector(const MxiDeformer *deformer, int vertex, MxVec3 v, bool is_point) {
    MxiInfluences influences = mxi_deformer_influences(deformer, vertex);
    MxiLanes sum = MXI_LANES(0, 0, 0, 0);
    for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX; i++) {
        if (influences.weights[i] == 0) continue;
        const MxMatrix *joint = &deformer->skin[influences.joints[i]];
        MxiLanes moved = MXI_ADD(scaled(mxi_lanes_load(joint, 0), v.x), scaled(mxi_lanes_load(joint, 4), v.y));
        moved = MXI_ADD(moved, scaled(mxi_lanes_load(joint, 8), v.z));
        if (is_point) moved = MXI_ADD(moved, mxi_lanes_load(joint, 12));
        sum = MXI_ADD(sum, scaled(moved, influences.weights[i]));
    }
    memcpy(&v, &sum, sizeof v);
    return v;
}

MXI_INLINE MxVec3 deform_vector(const MxiDeformer *deformer, const MxVertexElement *element, int vertex) {
    const MxModelMeshPart *part = deformer->part;
    MxVec3 vector = read_vector(&part->geometry, element, vertex);
    for (int i = 0; deformer->weights && i < part->morph_target_count; i++) {
        const MxVec3 *deltas = deformer->weights[i] != 0 ? deltas_of(&part->morph_targets[i], element->usage) : NULL;
        if (deltas) vector = mx_vec3_add_scaled(vector, deltas[vertex], deformer->weights[i]);
    }
    return deformer->skins ? skin_vector(deformer, vertex, vector, element == deformer->position) : vector;
}

void mxi_deformer_positions(const MxiDeformer *deformer, int first, int count, MxVec3 *positions) {
    if (count > 0 && !deformer->weights && !deformer->skins && holds_three_floats(deformer->position)) {
        const MxModelGeometry *geometry = &deformer->part->geometry;
        const uint8_t *from = mxi_geometry_element(geometry, deformer->position, first);
        size_t stride = (size_t)geometry->declaration->vertex_stride;
        for (size_t i = 0; i < (size_t)count; i++) memcpy(&positions[i], from + i * stride, sizeof *positions);
        return;
    }
    for (int i = 0; i < count; i++) positions[i] = deform_vector(deformer, deformer->position, first + i);
}

bool mx_model_mesh_part_deform(const MxModelMeshPart *part, const MxMatrix *pose, const float *morph_weights,
                               void *vertices) {
    static const MxVertexElementUsage USAGES[] = {MX_VERTEX_ELEMENT_USAGE_POSITION, MX_VERTEX_ELEMENT_USAGE_NORMAL,
                                                  MX_VERTEX_ELEMENT_USAGE_TANGENT, MX_VERTEX_ELEMENT_USAGE_BINORMAL};
    if (!MX_NOT_NULL(part) || !MX_NOT_NULL(vertices)) return false;
    MxiDeformer deformer;
    if (!mxi_deformer_begin(&deformer, part, pose, morph_weights) || !holds_three_floats(deformer.position)) {
        return mx_error_misuse("a mesh part can be skinned or morphed on the CPU only if its positions are floats");
    }
    size_t stride = (size_t)part->geometry.declaration->vertex_stride;
    memcpy(vertices, part->geometry.vertices, (size_t)part->vertex_count * stride);
    for (int i = 0; i < MX_COUNT_OF(USAGES); i++) {
        const MxVertexElement *element = mx_vertex_declaration_find(part->geometry.declaration, USAGES[i], 0);
        if (!element || !holds_three_floats(element)) continue;
        for (int v = 0; v < part->vertex_count; v++) {
            MxVec3 vector = deform_vector(&deformer, element, v);
            if (element != deformer.position) vector = mx_vec3_normalize_or(vector, MX_VEC3_UP);
            memcpy((uint8_t *)vertices + (size_t)v * stride + element->offset, &vector, sizeof vector);
        }
    }
    return true;
}
