// From a description to a model that owns copies of everything.
#include <manx/core/memory.h>

#include "graphics/model/model.h"

#include <string.h>

// After one allocation has failed the rest do too, so the copying functions check only before they write.
typedef struct Copier {
    MxArena *arena;
    bool failed;
} Copier;

static void *copy(Copier *copier, const void *items, int count, size_t size) {
    void *memory = copier->failed ? NULL : mx_arena_alloc(copier->arena, (size_t)count, size);
    copier->failed = !memory;
    return memory && items && count > 0 ? memcpy(memory, items, (size_t)count * size) : memory;
}

static const char *copy_name(Copier *copier, const char *name) {
    return name ? copy(copier, name, 1, strlen(name) + 1) : "";
}

static void copy_bones(Copier *copier, MxModel *model, const MxModelDesc *desc) {
    MxModelBone *bones = model->bones = copy(copier, desc->bones, desc->bone_count, sizeof *bones);
    int *children = copy(copier, NULL, desc->bone_count, sizeof *children);
    if (!bones || !children) return;
    for (int i = 0; i < desc->bone_count; i++) {
        bones[i].name = copy_name(copier, bones[i].name);
        bones[i].child_count = 0;
        if (bones[i].parent >= 0) bones[bones[i].parent].child_count++;
    }
    for (int i = 0; i < desc->bone_count; i++) {
        bones[i].children = children;
        children += bones[i].child_count;
        bones[i].child_count = 0;
        MxModelBone *parent = bones[i].parent >= 0 ? &bones[bones[i].parent] : NULL;
        if (parent) ((int *)parent->children)[parent->child_count++] = i;
    }
}

static void copy_track(Copier *copier, MxAnimationTrack *track) {
    track->keys = copy(copier, track->keys, track->key_count, sizeof *track->keys);
}

static void copy_clips(Copier *copier, MxModel *model, const MxModelDesc *desc) {
    MxAnimationClip *clips = copy(copier, desc->clips, desc->clip_count, sizeof *clips);
    model->clips = clips;
    for (int i = 0; clips && i < desc->clip_count; i++) {
        MxAnimationChannel *channels = copy(copier, clips[i].channels, clips[i].channel_count, sizeof *channels);
        clips[i].channels = channels;
        clips[i].name = copy_name(copier, clips[i].name);
        for (int k = 0; channels && k < clips[i].channel_count; k++) {
            copy_track(copier, &channels[k].scale);
            copy_track(copier, &channels[k].rotation);
            copy_track(copier, &channels[k].translation);
        }
    }
}

static bool create_resources(Copier *copier, MxiModel *own, MxDevice *device, const MxModelDesc *desc) {
    own->vertex_buffers = copy(copier, NULL, desc->vertex_buffer_count, sizeof *own->vertex_buffers);
    own->index_buffers = copy(copier, NULL, desc->index_buffer_count, sizeof *own->index_buffers);
    own->effects = copy(copier, NULL, desc->material_count, sizeof *own->effects);
    bool ok = !copier->failed;
    for (int i = 0; ok && i < desc->vertex_buffer_count; i++) {
        own->vertex_buffers[own->vertex_buffer_count++] = mx_vertex_buffer_create(device, &desc->vertex_buffers[i]);
        ok = own->vertex_buffers[i].id != 0;
    }
    for (int i = 0; ok && i < desc->index_buffer_count; i++) {
        own->index_buffers[own->index_buffer_count++] = mx_index_buffer_create(device, &desc->index_buffers[i]);
        ok = own->index_buffers[i].id != 0;
    }
    for (int i = 0; ok && i < desc->material_count; i++) {
        own->effects[own->effect_count++] = mx_model_material_create_effect(&desc->materials[i], device);
        ok = own->effects[i].id != 0;
    }
    return ok;
}

static MxModelMeshPart copy_part(Copier *copier, const MxiModel *own, const MxModelDesc *desc,
                                 const MxModelPartDesc *part) {
    const MxModelMaterial *material = part->material >= 0 ? &desc->materials[part->material] : NULL;
    return (MxModelMeshPart){
        .effect = material ? own->effects[part->material] : (MxEffect){0},
        .vertex_buffer = own->vertex_buffers[part->vertex_buffer],
        .index_buffer = own->index_buffers[part->index_buffer],
        .vertex_offset = part->vertex_offset,
        .vertex_count = part->vertex_count,
        .start_index = part->start_index,
        .primitive_count = part->primitive_count,
        .joints = copy(copier, part->joints, part->joint_count, sizeof *part->joints),
        .joint_count = part->joint_count,
        .is_double_sided = material && material->is_double_sided,
        .is_translucent = material && material->is_translucent,
        .tag = part->tag,
    };
}

static void copy_meshes(Copier *copier, MxiModel *own, const MxModelDesc *desc) {
    MxModelMesh *meshes = own->model.meshes = copy(copier, NULL, desc->mesh_count, sizeof *meshes);
    for (int m = 0; meshes && m < desc->mesh_count; m++) {
        const MxModelMeshDesc *mesh = &desc->meshes[m];
        MxModelMeshPart *parts = copy(copier, NULL, mesh->part_count, sizeof *parts);
        for (int p = 0; parts && p < mesh->part_count; p++) parts[p] = copy_part(copier, own, desc, &mesh->parts[p]);
        meshes[m] = (MxModelMesh){copy_name(copier, mesh->name),
                                  mesh->parent_bone,
                                  mesh->bounding_sphere,
                                  parts,
                                  mesh->part_count,
                                  mesh->tag};
    }
}

MxModel *mx_model_create(MxDevice *device, const MxModelDesc *desc) {
    MxiModel *own = mx_model_desc_validate(desc) ? mx_alloc(1, sizeof *own) : NULL;
    if (!own) return NULL;
    own->model = (MxModel){.bone_count = desc->bone_count,
                           .root = desc->root,
                           .mesh_count = desc->mesh_count,
                           .clip_count = desc->clip_count,
                           .tag = desc->tag};
    Copier copier = {.arena = &own->arena};
    own->pose = copy(&copier, NULL, desc->bone_count, sizeof *own->pose);
    copy_bones(&copier, &own->model, desc);
    copy_clips(&copier, &own->model, desc);
    bool ok = create_resources(&copier, own, device, desc);
    if (ok) copy_meshes(&copier, own, desc);
    if (!ok || copier.failed) {
        mx_model_destroy(&own->model);
        return NULL;
    }
    own->release = desc->release;
    own->user = desc->user;
    return &own->model;
}

void mx_model_destroy(MxModel *model) {
    MxiModel *own = (MxiModel *)model;
    if (!own) return;
    for (int i = 0; i < own->vertex_buffer_count; i++) mx_vertex_buffer_destroy(own->vertex_buffers[i]);
    for (int i = 0; i < own->index_buffer_count; i++) mx_index_buffer_destroy(own->index_buffers[i]);
    for (int i = 0; i < own->effect_count; i++) mx_effect_destroy(own->effects[i]);
    if (own->release) own->release(own->user);
    mx_arena_free(&own->arena);
    mx_free(own);
}
