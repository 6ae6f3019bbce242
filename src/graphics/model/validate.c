// Checks a model's description, so that creating, animating and drawing it can trust every index.
#include <manx/core/error.h>

#include "graphics/model/model.h"
#include "graphics/resources/buffer.h"

#include <float.h>
#include <math.h>
#include <string.h>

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
        if ((unsigned)buffer->element_size > MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS) {
            return mx_error_set("index buffer %d has an element size that is out of range", i);
        }
    }
    return true;
}

static bool is_surface(const MxModelSurface *surface) {
    bool ok = (unsigned)surface->alpha_mode <= MX_ALPHA_MODE_BLEND;
    for (int i = 0; i < MX_MODEL_MAP_KIND_COUNT; i++) ok &= is_index(surface->maps[i].coordinate_set, 2);
    return ok;
}

static bool check_material(const MxModelMaterial *material) {
    int weights = material->weights_per_vertex;
    if (material->kind < MX_EFFECT_KIND_BASIC || material->kind > MX_EFFECT_KIND_SKINNED) {
        return mx_error_set("a material is not one of the stock effects");
    }
    if (material->kind == MX_EFFECT_KIND_SKINNED && weights != 1 && weights != 2 && weights != 4) {
        return mx_error_set("a SkinnedEffect has %d weights a vertex, not 1, 2 or 4", weights);
    }
    if (!is_array(material->named_textures, material->named_texture_count)) {
        return mx_error_set("a material's named textures are missing");
    }
    if (material->surface.is_authored && !is_surface(&material->surface)) {
        return mx_error_set("a material's surface has an alpha mode or a coordinate set that is out of range");
    }
    return (unsigned)material->alpha_function <= MX_COMPARE_FUNCTION_NOT_EQUAL ||
           mx_error_set("an AlphaTestEffect's function is not a CompareFunction");
}

static const char *check_morphs(const MxModelDesc *desc, const MxModelPartDesc *part, uint32_t largest_index) {
    if (!is_array(part->morph_targets, part->morph_target_count)) return "lacks its morph targets";
    if (part->morph_target_count == 0) return NULL;
    if (part->first_morph_weight < 0 ||
        part->morph_target_count > desc->morph_weight_count - part->first_morph_weight) {
        return "has morph targets that the model has no weights for";
    }
    return largest_index < (uint32_t)part->vertex_count ? NULL : "reaches beyond its morph targets";
}

// Returns what is wrong, or NULL.
static const char *check_part(const MxModelDesc *desc, const MxModelPartDesc *part, int corners) {
    if (!is_index(part->vertex_buffer, desc->vertex_buffer_count) ||
        !is_index(part->index_buffer, desc->index_buffer_count)) {
        return "lacks a vertex or index buffer";
    }
    if (part->material != -1 && !is_index(part->material, desc->material_count)) return "has no such material";
    const MxIndexBufferDesc *indices = &desc->index_buffers[part->index_buffer];
    int vertex_count = desc->vertex_buffers[part->vertex_buffer].vertex_count;
    if (part->start_index < 0 || part->primitive_count < 0 ||
        part->start_index + corners * (int64_t)part->primitive_count > indices->index_count) {
        return "reaches beyond its index buffer";
    }
    uint32_t largest =
        mxi_largest_index(indices->indices, indices->element_size, part->start_index, corners * part->primitive_count);
    if (part->vertex_offset < 0 || part->vertex_count < 0 || part->vertex_count > vertex_count - part->vertex_offset ||
        (part->primitive_count > 0 && largest >= (uint32_t)(vertex_count - part->vertex_offset))) {
        return "reaches beyond its vertex buffer";
    }
    if (!is_array(part->joints, part->joint_count) || part->joint_count > MX_SKINNED_EFFECT_MAX_BONES) {
        return "has more joints than SkinnedEffect's 72";
    }
    for (int i = 0; i < part->joint_count; i++) {
        if (!is_index(part->joints[i].bone, desc->bone_count)) return "has a joint that is not a bone";
    }
    return check_morphs(desc, part, largest);
}

typedef struct Totals {
    int64_t parts, indices, vertices, instances;
} Totals;

static bool check_instances(const MxModelMeshDesc *mesh, Totals *totals) {
    totals->instances += (int64_t)mesh->instance_count * (mesh->part_count + mesh->line_part_count);
    if (totals->instances > MX_MODEL_MAX_INSTANCES) {
        return mx_error_set("the model is beyond the limit of %d instances of parts", MX_MODEL_MAX_INSTANCES);
    }
    bool ok = is_array(mesh->instances, mesh->instance_count);
    for (int i = 0; ok && i < mesh->instance_count; i++) ok = mx_matrix_is_finite(mesh->instances[i]);
    return ok || mx_error_set("a mesh's instances are missing or not finite");
}

static bool check_mesh(const MxModelDesc *desc, int index, Totals *totals) {
    const MxModelMeshDesc *mesh = &desc->meshes[index];
    if (!is_index(mesh->parent_bone, desc->bone_count)) return mx_error_set("mesh %d has no parent bone", index);
    if (!is_array(mesh->parts, mesh->part_count) || !is_array(mesh->parts, mesh->line_part_count)) {
        return mx_error_set("the parts of mesh %d are missing", index);
    }
    for (int p = 0; p - mesh->part_count < mesh->line_part_count; p++) {
        const MxModelPartDesc *part = &mesh->parts[p];
        int corners = p < mesh->part_count ? 3 : 2;
        const char *problem = check_part(desc, part, corners);
        if (problem) return mx_error_set("part %d of mesh %d %s", p, index, problem);
        totals->indices += corners * (int64_t)part->primitive_count;
        totals->vertices += part->vertex_count;
        if (++totals->parts > MX_MODEL_MAX_PARTS || totals->indices > MX_MODEL_MAX_INDICES ||
            totals->vertices > MX_MODEL_MAX_INDICES) {
            return mx_error_set("the model is beyond the limit of %d parts, or of %d indices or vertices",
                                MX_MODEL_MAX_PARTS, MX_MODEL_MAX_INDICES);
        }
    }
    return check_instances(mesh, totals);
}

// Adds zero for a finite vector, and NaN for any other. Models have so many keys that testing each number would show.
MXI_INLINE MxiLanes taint(MxiLanes sum, const MxVec4 *value) {
    return MXI_ADD(sum, MXI_MULTIPLY(mxi_lanes_load(value, 0), MXI_LANES(0, 0, 0, 0)));
}

static bool is_track(MxAnimationTrack track, bool checks_keys) {
    bool is_spline = track.interpolation == MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE;
    if (!is_array(track.keys, track.key_count) || (is_spline && !is_array(track.tangents, track.key_count)) ||
        (unsigned)track.interpolation > MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE) {
        return false;
    }
    if (!checks_keys) return true;
    MxiLanes sum = MXI_LANES(0, 0, 0, 0);
    float time = -FLT_MAX;
    for (int i = 0; i < track.key_count; i++) {
        if (!(track.keys[i].time >= time)) return false;
        time = track.keys[i].time;
        sum = taint(sum, &track.keys[i].value);
    }
    for (size_t i = 0; is_spline && i < 2 * (size_t)track.key_count; i++) sum = taint(sum, &track.tangents[i]);
    MxVec4 total;
    memcpy(&total, &sum, sizeof total);
    return isfinite(time) && mx_vec4_is_finite(total);
}

static bool check_clip(const MxModelDesc *desc, const MxAnimationClip *clip, bool checks_keys) {
    bool ok = isfinite(clip->duration) && clip->duration >= 0 && is_array(clip->channels, clip->channel_count);
    for (int i = 0; ok && i < clip->channel_count; i++) {
        const MxAnimationChannel *channel = &clip->channels[i];
        ok = is_index(channel->bone, desc->bone_count) && is_track(channel->scale, checks_keys) &&
             is_track(channel->rotation, checks_keys) && is_track(channel->translation, checks_keys);
    }
    ok = ok && is_array(clip->morph_channels, clip->morph_channel_count);
    for (int i = 0; ok && i < clip->morph_channel_count; i++) {
        const MxAnimationMorphChannel *channel = &clip->morph_channels[i];
        ok = is_index(channel->weight, desc->morph_weight_count) && is_track(channel->track, checks_keys);
    }
    return ok || mx_error_set("clip \"%s\" has a bad duration or bone, or keys that are out of order or not finite",
                              clip->name ? clip->name : "");
}

static bool check_cameras_and_lights(const MxModelDesc *desc) {
    bool ok = true;
    for (int i = 0; i < desc->camera_count; i++) ok &= is_index(desc->cameras[i].bone, desc->bone_count);
    for (int i = 0; i < desc->light_count; i++) ok &= is_index(desc->lights[i].bone, desc->bone_count);
    return ok || mx_error_set("a camera or a light has no bone");
}

bool mxi_model_desc_check(const MxModelDesc *desc, bool checks_keys) {
    if (!desc || !is_array(desc->meshes, desc->mesh_count) ||
        !is_array(desc->vertex_buffers, desc->vertex_buffer_count) ||
        !is_array(desc->index_buffers, desc->index_buffer_count) || !is_array(desc->materials, desc->material_count) ||
        !is_array(desc->clips, desc->clip_count) || !is_array(desc->morph_weights, desc->morph_weight_count) ||
        !is_array(desc->cameras, desc->camera_count) || !is_array(desc->lights, desc->light_count)) {
        return mx_error_misuse("a model's description, or one of its arrays, is missing");
    }
    if (desc->morph_weight_count > MX_MODEL_MAX_MORPH_WEIGHTS) {
        return mx_error_set("the model is beyond the limit of %d morph weights", MX_MODEL_MAX_MORPH_WEIGHTS);
    }
    Totals totals = {0};
    bool ok = check_bones(desc) && check_buffers(desc) && check_cameras_and_lights(desc);
    for (int i = 0; ok && i < desc->mesh_count; i++) ok = check_mesh(desc, i, &totals);
    for (int i = 0; ok && i < desc->material_count; i++) ok = check_material(&desc->materials[i]);
    for (int i = 0; ok && i < desc->clip_count; i++) ok = check_clip(desc, &desc->clips[i], checks_keys);
    return ok;
}

bool mx_model_desc_validate(const MxModelDesc *desc) {
    return mxi_model_desc_check(desc, true);
}
