// Checks a model's description, so that creating, animating and drawing it can trust every index.
#include <manx/core/error.h>
#include <manx/graphics/model_desc.h>

#include <math.h>

static bool is_index(int index, int count) {
    return index >= 0 && index < count;
}

static bool is_array(const void *items, int count) {
    return count == 0 || (count > 0 && items);
}

static bool check_bones(const MxModelDesc *desc) {
    if (desc->bone_count < 1 || desc->bone_count > MX_MODEL_MAX_BONES || !desc->bones) {
        return mx_error_set("a model has %d bones; it needs from 1 to the limit of %d", desc->bone_count,
                            MX_MODEL_MAX_BONES);
    }
    for (int i = 0; i < desc->bone_count; i++) {
        const MxModelBone *bone = &desc->bones[i];
        if (bone->parent < -1 || bone->parent >= i) return mx_error_set("bone %d does not come after its parent", i);
        if (!mx_matrix_is_finite(bone->transform)) return mx_error_set("the transform of bone %d is not finite", i);
    }
    return is_index(desc->root, desc->bone_count) || mx_error_set("the root, %d, is not a bone", desc->root);
}

static bool check_buffers(const MxModelDesc *desc) {
    for (int i = 0; i < desc->vertex_buffer_count; i++) {
        const MxVertexBufferDesc *buffer = &desc->vertex_buffers[i];
        if (!buffer->declaration || !buffer->vertices || buffer->vertex_count < 1) {
            return mx_error_set("vertex buffer %d is empty", i);
        }
        if (!mx_vertex_declaration_validate(buffer->declaration)) return false;
    }
    for (int i = 0; i < desc->index_buffer_count; i++) {
        const MxIndexBufferDesc *buffer = &desc->index_buffers[i];
        if (!buffer->indices || buffer->index_count < 1) return mx_error_set("index buffer %d is empty", i);
    }
    return true;
}

static bool check_material(const MxModelMaterial *material) {
    int weights = material->weights_per_vertex;
    if (material->kind < MX_EFFECT_KIND_BASIC || material->kind > MX_EFFECT_KIND_SKINNED) {
        return mx_error_set("a material is not one of the stock effects");
    }
    if (material->kind == MX_EFFECT_KIND_SKINNED && weights != 1 && weights != 2 && weights != 4) {
        return mx_error_set("a SkinnedEffect has %d weights a vertex, not 1, 2 or 4", weights);
    }
    return (unsigned)material->alpha_function <= MX_COMPARE_FUNCTION_NOT_EQUAL ||
           mx_error_set("an AlphaTestEffect's function is not a CompareFunction");
}

static uint32_t largest_index(const MxIndexBufferDesc *buffer, int start, int count) {
    bool is_short = buffer->element_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS;
    uint32_t largest = 0;
    for (int i = start; i < start + count; i++) {
        uint32_t index = is_short ? ((const uint16_t *)buffer->indices)[i] : ((const uint32_t *)buffer->indices)[i];
        if (index > largest) largest = index;
    }
    return largest;
}

// Returns what is wrong, or NULL.
static const char *check_part(const MxModelDesc *desc, const MxModelPartDesc *part) {
    if (!is_index(part->vertex_buffer, desc->vertex_buffer_count) ||
        !is_index(part->index_buffer, desc->index_buffer_count)) {
        return "lacks a vertex or index buffer";
    }
    if (part->material != -1 && !is_index(part->material, desc->material_count)) return "has no such material";
    const MxIndexBufferDesc *indices = &desc->index_buffers[part->index_buffer];
    int vertex_count = desc->vertex_buffers[part->vertex_buffer].vertex_count;
    if (part->start_index < 0 || part->primitive_count < 0 ||
        part->start_index + 3 * (int64_t)part->primitive_count > indices->index_count) {
        return "reaches beyond its index buffer";
    }
    if (part->vertex_offset < 0 || part->vertex_count < 0 || part->vertex_count > vertex_count - part->vertex_offset ||
        (part->primitive_count > 0 && largest_index(indices, part->start_index, 3 * part->primitive_count) >=
                                          (uint32_t)(vertex_count - part->vertex_offset))) {
        return "reaches beyond its vertex buffer";
    }
    if (!is_array(part->joints, part->joint_count) || part->joint_count > MX_SKINNED_EFFECT_MAX_BONES) {
        return "has more joints than SkinnedEffect's 72";
    }
    for (int i = 0; i < part->joint_count; i++) {
        if (!is_index(part->joints[i].bone, desc->bone_count)) return "has a joint that is not a bone";
    }
    return NULL;
}

static bool check_meshes(const MxModelDesc *desc) {
    int64_t part_total = 0, index_total = 0;
    for (int m = 0; m < desc->mesh_count; m++) {
        const MxModelMeshDesc *mesh = &desc->meshes[m];
        if (!is_index(mesh->parent_bone, desc->bone_count)) return mx_error_set("mesh %d has no parent bone", m);
        if (!is_array(mesh->parts, mesh->part_count)) return mx_error_set("the parts of mesh %d are missing", m);
        for (int p = 0; p < mesh->part_count; p++) {
            const char *problem = check_part(desc, &mesh->parts[p]);
            if (problem) return mx_error_set("part %d of mesh %d %s", p, m, problem);
            index_total += 3 * (int64_t)mesh->parts[p].primitive_count;
            if (++part_total > MX_MODEL_MAX_PARTS || index_total > MX_MODEL_MAX_INDICES) {
                return mx_error_set("the model is beyond the limit of %d parts or %d indices", MX_MODEL_MAX_PARTS,
                                    MX_MODEL_MAX_INDICES);
            }
        }
    }
    return true;
}

static bool is_track(MxAnimationTrack track) {
    bool ok = is_array(track.keys, track.key_count);
    for (int i = 0; ok && i < track.key_count; i++) {
        const MxAnimationKey *key = &track.keys[i];
        ok = isfinite(key->time) && mx_vec4_is_finite(key->value) && (i == 0 || key->time >= key[-1].time);
    }
    return ok;
}

static bool check_clip(const MxModelDesc *desc, const MxAnimationClip *clip) {
    bool ok = isfinite(clip->duration) && clip->duration >= 0 && is_array(clip->channels, clip->channel_count);
    for (int i = 0; ok && i < clip->channel_count; i++) {
        const MxAnimationChannel *channel = &clip->channels[i];
        ok = is_index(channel->bone, desc->bone_count) && is_track(channel->scale) && is_track(channel->rotation) &&
             is_track(channel->translation);
    }
    return ok || mx_error_set("clip \"%s\" has a bad duration or bone, or keys that are out of order or not finite",
                              clip->name ? clip->name : "");
}

bool mx_model_desc_validate(const MxModelDesc *desc) {
    if (!desc || !is_array(desc->meshes, desc->mesh_count) ||
        !is_array(desc->vertex_buffers, desc->vertex_buffer_count) ||
        !is_array(desc->index_buffers, desc->index_buffer_count) || !is_array(desc->materials, desc->material_count) ||
        !is_array(desc->clips, desc->clip_count)) {
        return mx_error_misuse("a model's description, or one of its arrays, is missing");
    }
    bool ok = check_bones(desc) && check_buffers(desc) && check_meshes(desc);
    for (int i = 0; ok && i < desc->material_count; i++) ok = check_material(&desc->materials[i]);
    for (int i = 0; ok && i < desc->clip_count; i++) ok = check_clip(desc, &desc->clips[i]);
    return ok;
}
