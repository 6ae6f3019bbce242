// XNA's MeshHelper.TransformScene. The vertices are moved, and everything else is changed to match them, so a game
// that ignores the bones or replaces the root's transform still sees the change.
#include <manx/math/transform.h>

#include "content/model/process.h"
#include "content/model/readers.h"

#include <math.h>
#include <string.h>

typedef struct Change {
    MxModelData *data;
    MxMatrix rotation, whole, inverse;
    MxMatrix directions; // the rotation, with the sign of the scale
    float scale;
} Change;

MxMatrix mxi_model_normal_transform(MxMatrix transform) {
    mx_matrix_set_translation(&transform, MX_VEC3_ZERO);
    mx_matrix_try_invert(transform, &transform);
    return mx_matrix_transpose(transform);
}

static MxMatrix changed(const Change *change, MxMatrix matrix) {
    return mx_matrix_multiply(mx_matrix_multiply(change->inverse, matrix), change->whole);
}

static void transform_vertices(const Change *change, const MxVertexBufferDesc *buffer) {
    const MxVertexDeclaration *layout = buffer->declaration;
    for (const MxVertexElement *element = layout->elements; element < layout->elements + layout->element_count;
         element++) {
        bool is_position = element->usage == MX_VERTEX_ELEMENT_USAGE_POSITION;
        bool is_direction =
            element->usage >= MX_VERTEX_ELEMENT_USAGE_NORMAL && element->usage <= MX_VERTEX_ELEMENT_USAGE_TANGENT;
        bool has_w = element->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR4;
        if (!(is_position || is_direction) || !(has_w || element->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR3)) continue;
        for (size_t i = 0; i < (size_t)buffer->vertex_count; i++) {
            MxVec3 *vector =
                (MxVec3 *)(void *)((uint8_t *)buffer->vertices + i * (size_t)layout->vertex_stride + element->offset);
            *vector = mx_vec3_transform_normal(*vector, is_position ? change->whole : change->directions);
            if (is_direction && has_w && change->scale < 0) ((MxVec4 *)(void *)vector)->w *= -1; // its handedness
        }
    }
}

static bool transform_deltas(const Change *change, const MxVec3 **deltas, int count, MxMatrix transform) {
    if (!*deltas) return true;
    MxVec3 *own = mxi_model_data_own(change->data, deltas, count, sizeof *own);
    if (own) mx_vec3_transform_normal_array(own, count, transform, own);
    return own != NULL;
}

static bool transform_morphs(const Change *change, MxModelPartDesc *part) {
    MxModelMorphTarget *targets =
        mxi_model_data_own(change->data, &part->morph_targets, part->morph_target_count, sizeof *targets);
    bool ok = targets != NULL;
    for (int i = 0; ok && i < part->morph_target_count; i++) {
        ok = transform_deltas(change, &targets[i].positions, part->vertex_count, change->whole) &&
             transform_deltas(change, &targets[i].normals, part->vertex_count, change->directions) &&
             transform_deltas(change, &targets[i].tangents, part->vertex_count, change->directions);
    }
    return ok;
}

// A part as it was and as it is. Those that shared its arrays go on sharing them.
typedef struct Changed {
    MxModelPartDesc before, after;
} Changed;

static bool transform_part(const Change *change, MxModelPartDesc *part, Changed *previous, Changed *twin) {
    MxModelPartDesc before = *part;
    if (part->joints == previous->before.joints && part->joint_count == previous->before.joint_count) {
        part->joints = previous->after.joints;
    } else if (part->joint_count > 0) {
        MxModelJoint *joints = mxi_model_data_own(change->data, &part->joints, part->joint_count, sizeof *joints);
        if (!joints) return false;
        for (int i = 0; i < part->joint_count; i++)
            joints[i].inverse_bind_pose = changed(change, joints[i].inverse_bind_pose);
    }
    if (part->morph_targets == twin->before.morph_targets &&
        part->morph_target_count == twin->before.morph_target_count &&
        part->vertex_count == twin->before.vertex_count) {
        part->morph_targets = twin->after.morph_targets;
    } else if (part->morph_target_count > 0 && !transform_morphs(change, part)) {
        return false;
    }
    *previous = *twin = (Changed){before, *part};
    return true;
}

static bool transform_meshes(const Change *change) {
    const MxModelDesc *desc = &change->data->desc;
    Changed previous = {0},
            *twins = mx_arena_alloc(&change->data->arena, (size_t)desc->vertex_buffer_count, sizeof *twins);
    bool ok = twins != NULL;
    for (int m = 0; ok && m < desc->mesh_count; m++) {
        MxModelMeshDesc *mesh = (MxModelMeshDesc *)&desc->meshes[m];
        MxMatrix *instances =
            mxi_model_data_own(change->data, &mesh->instances, mesh->instance_count, sizeof *instances);
        ok = instances != NULL;
        for (int i = 0; ok && i < mesh->instance_count; i++) instances[i] = changed(change, instances[i]);
        for (int p = 0; ok && p < mesh->part_count + mesh->line_part_count; p++) {
            ok = transform_part(change, (MxModelPartDesc *)&mesh->parts[p], &previous,
                                &twins[mesh->parts[p].vertex_buffer]);
        }
    }
    return ok;
}

// Each kind of key changes linearly in x, y and z, and so a spline's tangents change in the same way.
static bool transform_track(const Change *change, MxAnimationTrack *track, MxMatrix transform) {
    size_t count = (size_t)track->key_count,
           tangent_count = track->interpolation == MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE ? 2 * count : 0;
    MxArena *arena = mxi_model_data_bulk_arena(change->data);
    MxAnimationKey *keys = mx_arena_alloc(arena, count, sizeof *keys);
    MxVec4 *tangents = mx_arena_alloc(arena, tangent_count, sizeof *tangents);
    if (!keys || !tangents) return false;
    for (size_t i = 0; i < count; i++)
        keys[i] = (MxAnimationKey){track->keys[i].time, mx_vec4_transform(track->keys[i].value, transform)};
    for (size_t i = 0; i < tangent_count; i++) tangents[i] = mx_vec4_transform(track->tangents[i], transform);
    track->keys = keys;
    track->tangents = tangent_count > 0 ? tangents : NULL;
    return true;
}

// Scales are shared out among the new axes. That is exact if they are uniform, or the rotation is by right angles.
static MxMatrix scale_sharing(MxMatrix rotation) {
    MxMatrix squares = MX_MATRIX_IDENTITY;
    mx_matrix_set_right(&squares, mx_vec3_multiply(mx_matrix_right(rotation), mx_matrix_right(rotation)));
    mx_matrix_set_up(&squares, mx_vec3_multiply(mx_matrix_up(rotation), mx_matrix_up(rotation)));
    mx_matrix_set_backward(&squares, mx_vec3_multiply(mx_matrix_backward(rotation), mx_matrix_backward(rotation)));
    return squares;
}

static bool transform_clips(const Change *change) {
    MxModelDesc *desc = &change->data->desc;
    MxAnimationClip *clips = mxi_model_data_own(change->data, &desc->clips, desc->clip_count, sizeof *clips);
    bool ok = clips != NULL;
    for (int c = 0; ok && c < desc->clip_count; c++) {
        MxAnimationChannel *channels =
            mxi_model_data_own(change->data, &clips[c].channels, clips[c].channel_count, sizeof *channels);
        ok = channels != NULL;
        for (int i = 0; ok && i < clips[c].channel_count; i++) {
            ok = transform_track(change, &channels[i].scale, scale_sharing(change->rotation)) &&
                 transform_track(change, &channels[i].rotation, change->rotation) &&
                 transform_track(change, &channels[i].translation, change->whole);
        }
    }
    return ok;
}

// Cameras and lights point along their bone's own axes, which do not turn. So each gets a new bone that does.
static int turned_bone(const Change *change, MxModelBone *bones, int parent) {
    if (mx_matrix_equals(change->directions, MX_MATRIX_IDENTITY)) return parent;
    int *count = &change->data->desc.bone_count;
    bones[*count] = (MxModelBone){.name = "", .parent = parent, .transform = change->directions};
    return (*count)++;
}

static bool transform_bones(const Change *change) {
    MxModelData *data = change->data;
    MxModelDesc *desc = &data->desc;
    size_t most = (size_t)desc->bone_count + (size_t)desc->camera_count + (size_t)desc->light_count;
    MxModelBone *bones = mx_arena_alloc(&data->arena, most, sizeof *bones);
    MxModelCamera *cameras = mxi_model_data_own(data, &desc->cameras, desc->camera_count, sizeof *cameras);
    MxModelLight *lights = mxi_model_data_own(data, &desc->lights, desc->light_count, sizeof *lights);
    if (!bones || !cameras || !lights) return false;
    desc->bones = memcpy(bones, desc->bones, (size_t)desc->bone_count * sizeof *bones);
    for (int i = 0; i < desc->bone_count; i++) bones[i].transform = changed(change, bones[i].transform);
    float size = fabsf(change->scale);
    for (MxModelCamera *camera = cameras; camera < cameras + desc->camera_count; camera++) {
        camera->bone = turned_bone(change, bones, camera->bone);
        camera->width *= size, camera->height *= size, camera->near_plane *= size, camera->far_plane *= size;
    }
    for (MxModelLight *light = lights; light < lights + desc->light_count; light++) {
        light->bone = turned_bone(change, bones, light->bone);
        light->range *= size;
    }
    return true;
}

bool mxi_model_data_transform(MxModelData *data, MxMatrix rotation, float scale) {
    const Change change = {
        .data = data,
        .rotation = rotation,
        .whole = mx_matrix_multiply(rotation, mx_matrix_create_uniform_scale(scale)),
        .inverse = mx_matrix_multiply(mx_matrix_transpose(rotation), mx_matrix_create_uniform_scale(1 / scale)),
        .directions = mx_matrix_multiply(rotation, mx_matrix_create_uniform_scale(copysignf(1, scale))),
        .scale = scale,
    };
    for (int i = 0; i < data->desc.vertex_buffer_count; i++) transform_vertices(&change, &data->desc.vertex_buffers[i]);
    return transform_bones(&change) && transform_meshes(&change) && transform_clips(&change);
}
