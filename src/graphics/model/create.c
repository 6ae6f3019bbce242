// From a description to a model that owns copies of everything.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/model/model.h"
#include "graphics/resources/buffer.h"

#include <string.h>

// After one allocation has failed the rest do too, so the copying functions check only before they write.
typedef struct Copier {
    MxArena *arena;
    bool failed, takes_bulk;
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
        bones[i].extras = copy_name(copier, bones[i].extras);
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
    if (copier->takes_bulk) return;
    track->keys = copy(copier, track->keys, track->key_count, sizeof *track->keys);
    bool is_spline = track->interpolation == MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE;
    track->tangents = is_spline ? copy(copier, track->tangents, track->key_count, 2 * sizeof(MxVec4)) : NULL;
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
        MxAnimationMorphChannel *morphs =
            copy(copier, clips[i].morph_channels, clips[i].morph_channel_count, sizeof *morphs);
        clips[i].morph_channels = morphs;
        for (int k = 0; morphs && k < clips[i].morph_channel_count; k++) copy_track(copier, &morphs[k].track);
    }
}

static void copy_morph_weights(Copier *copier, MxModel *model, const MxModelDesc *desc) {
    model->morph_weights = copy(copier, desc->morph_weights, desc->morph_weight_count, sizeof(float));
    const char **names = copy(copier, desc->morph_weight_names, desc->morph_weight_count, sizeof *names);
    for (int i = 0; names && i < desc->morph_weight_count; i++) names[i] = copy_name(copier, names[i]);
    model->morph_weight_names = names;
}

static void copy_cameras_and_lights(Copier *copier, MxModel *model, const MxModelDesc *desc) {
    MxModelCamera *cameras = copy(copier, desc->cameras, desc->camera_count, sizeof *cameras);
    for (int i = 0; cameras && i < desc->camera_count; i++) cameras[i].name = copy_name(copier, cameras[i].name);
    MxModelLight *lights = copy(copier, desc->lights, desc->light_count, sizeof *lights);
    for (int i = 0; lights && i < desc->light_count; i++) lights[i].name = copy_name(copier, lights[i].name);
    model->cameras = cameras;
    model->lights = lights;
}

// One more than the materials, for the parts that have none.
static void copy_surfaces(Copier *copier, MxiModel *own, const MxModelDesc *desc) {
    MxModelSurface *surfaces = own->surfaces = copy(copier, NULL, desc->material_count + 1, sizeof *surfaces);
    for (int i = 0; surfaces && i < desc->material_count; i++) {
        surfaces[i] = mx_model_material_surface(&desc->materials[i]);
        surfaces[i].name = copy_name(copier, surfaces[i].name);
    }
    if (surfaces) surfaces[desc->material_count] = mx_model_surface_default();
}

// Points the description at copies of its materials, whose named textures the parts then refer to.
static void copy_named_textures(Copier *copier, MxModelDesc *desc) {
    bool has_any = false;
    for (int i = 0; i < desc->material_count; i++) has_any |= desc->materials[i].named_texture_count > 0;
    MxModelMaterial *materials =
        has_any ? copy(copier, desc->materials, desc->material_count, sizeof *materials) : NULL;
    if (!materials) return;
    for (MxModelMaterial *material = materials; material < materials + desc->material_count; material++) {
        MxModelNamedTexture *named =
            copy(copier, material->named_textures, material->named_texture_count, sizeof *named);
        for (int i = 0; named && i < material->named_texture_count; i++)
            named[i].name = copy_name(copier, named[i].name);
        material->named_textures = named;
    }
    desc->materials = materials;
}

// Points the description at copies of its vertices and indices, which the parts' geometry then refers to.
static void copy_geometry(Copier *copier, MxModelDesc *desc) {
    MxVertexBufferDesc *vertices = copy(copier, desc->vertex_buffers, desc->vertex_buffer_count, sizeof *vertices);
    for (MxVertexBufferDesc *at = vertices; at && at < vertices + desc->vertex_buffer_count; at++) {
        size_t stride = (size_t)at->declaration->vertex_stride;
        if (!copier->takes_bulk) at->vertices = copy(copier, at->vertices, at->vertex_count, stride);
        at->declaration = copy(copier, at->declaration, 1, sizeof *at->declaration);
    }
    MxIndexBufferDesc *indices = copy(copier, desc->index_buffers, desc->index_buffer_count, sizeof *indices);
    for (MxIndexBufferDesc *at = indices; at && at < indices + desc->index_buffer_count; at++) {
        at->indices = copy(copier, at->indices, at->index_count, mxi_index_bytes(at->element_size));
    }
    desc->vertex_buffers = vertices;
    desc->index_buffers = indices;
}

// With no device, the handles stay null.
static bool create_resources(Copier *copier, MxiModel *own, MxDevice *device, const MxModelDesc *desc) {
    own->vertex_buffers = copy(copier, NULL, desc->vertex_buffer_count, sizeof *own->vertex_buffers);
    own->index_buffers = copy(copier, NULL, desc->index_buffer_count, sizeof *own->index_buffers);
    own->effects = copy(copier, NULL, desc->material_count, sizeof *own->effects);
    bool ok = !copier->failed;
    if (!device) return ok;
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

MxModelMeshPart mxi_model_part_view(const MxModelDesc *desc, const MxModelPartDesc *part, bool is_lines) {
    const MxVertexBufferDesc *vertices = &desc->vertex_buffers[part->vertex_buffer];
    const MxIndexBufferDesc *indices = &desc->index_buffers[part->index_buffer];
    size_t vertex_start = (size_t)part->vertex_offset * (size_t)vertices->declaration->vertex_stride;
    size_t index_start = (size_t)part->start_index * mxi_index_bytes(indices->element_size);
    // XNA takes a part's vertex count as a hint, and so some files understate it.
    int index_count = part->primitive_count * (is_lines ? 2 : 3);
    uint32_t largest = mxi_largest_index(indices->indices, indices->element_size, part->start_index, index_count);
    int reached = index_count > 0 ? (int)largest + 1 : 0;
    return (MxModelMeshPart){
        .vertex_offset = part->vertex_offset,
        .vertex_count = part->vertex_count,
        .start_index = part->start_index,
        .primitive_count = part->primitive_count,
        .joints = part->joints,
        .joint_count = part->joint_count,
        .tag = part->tag,
        .geometry = {.declaration = vertices->declaration,
                     .vertices = (const uint8_t *)vertices->vertices + vertex_start,
                     .indices = (const uint8_t *)indices->indices + index_start,
                     .index_size = indices->element_size,
                     .vertex_count = reached > part->vertex_count ? reached : part->vertex_count},
        .morph_targets = part->morph_targets,
        .morph_target_count = part->morph_target_count,
        .first_morph_weight = part->first_morph_weight,
        .is_lines = is_lines,
        .is_mirrored = part->is_mirrored,
    };
}

// A part that has been copied, whose copies later parts may share.
typedef struct Copied {
    const MxModelPartDesc *desc;
    const MxModelMeshPart *part;
} Copied;

typedef struct PartCopier {
    Copier *copier;
    const MxiModel *own;
    const MxModelDesc *desc;
    Copied previous;
    Copied *by_vertex_buffer; // the last part that used each
} PartCopier;

static const MxVec3 *copy_deltas(Copier *copier, const MxVec3 *deltas, int count) {
    return deltas ? copy(copier, deltas, count, sizeof *deltas) : NULL;
}

// A mesh that many nodes place is copied and measured once.
static void copy_shape(PartCopier *parts, const MxModelPartDesc *from, MxModelMeshPart *part) {
    Copier *copier = parts->copier;
    Copied twin = parts->by_vertex_buffer[from->vertex_buffer];
    if (twin.part && twin.part->geometry.vertices == part->geometry.vertices &&
        twin.part->geometry.vertex_count == part->geometry.vertex_count &&
        twin.part->joint_count == part->joint_count && twin.desc->morph_targets == from->morph_targets &&
        twin.desc->morph_target_count == from->morph_target_count) {
        part->morph_targets = twin.part->morph_targets;
        part->geometry.bounds = twin.part->geometry.bounds;
        part->geometry.joint_bounds = twin.part->geometry.joint_bounds;
        return;
    }
    MxModelMorphTarget *targets = copy(copier, from->morph_targets, from->morph_target_count, sizeof *targets);
    for (int i = 0; targets && i < from->morph_target_count; i++) {
        targets[i].positions = copy_deltas(copier, targets[i].positions, from->vertex_count);
        targets[i].normals = copy_deltas(copier, targets[i].normals, from->vertex_count);
        targets[i].tangents = copy_deltas(copier, targets[i].tangents, from->vertex_count);
    }
    part->morph_targets = targets;
    MxBoundingBox *joint_bounds = copy(copier, NULL, part->joint_count, sizeof *joint_bounds);
    if (!copier->failed) mxi_model_part_measure(part, joint_bounds);
}

static void copy_part(PartCopier *parts, const MxModelPartDesc *from, bool is_lines, MxModelMeshPart *part) {
    const MxiModel *own = parts->own;
    *part = mxi_model_part_view(parts->desc, from, is_lines);
    part->vertex_buffer = own->vertex_buffers[from->vertex_buffer];
    part->index_buffer = own->index_buffers[from->index_buffer];
    part->surface = &own->surfaces[from->material >= 0 ? from->material : parts->desc->material_count];
    if (from->material >= 0) {
        part->effect = own->effects[from->material];
        const MxModelMaterial *material = &parts->desc->materials[from->material];
        part->is_double_sided = material->is_double_sided;
        part->is_translucent = material->is_translucent;
        part->named_textures = material->named_texture_count > 0 ? material->named_textures : NULL;
        part->named_texture_count = material->named_texture_count;
    }
    // Parts that share their joints go on sharing them, which is how drawing knows to work out a skin only once.
    Copied previous = parts->previous;
    bool shares =
        previous.part && previous.desc->joints == from->joints && previous.part->joint_count == part->joint_count;
    part->joints =
        shares ? previous.part->joints : copy(parts->copier, from->joints, from->joint_count, sizeof *from->joints);
    copy_shape(parts, from, part);
    parts->previous = parts->by_vertex_buffer[from->vertex_buffer] = (Copied){from, part};
}

static void copy_meshes(Copier *copier, MxiModel *own, const MxModelDesc *desc) {
    PartCopier parts = {copier, own, desc, {0}, copy(copier, NULL, desc->vertex_buffer_count, sizeof(Copied))};
    MxModelMesh *meshes = own->model.meshes = copy(copier, NULL, desc->mesh_count, sizeof *meshes);
    for (int m = 0; !copier->failed && m < desc->mesh_count; m++) {
        const MxModelMeshDesc *mesh = &desc->meshes[m];
        int count = mesh->part_count + mesh->line_part_count;
        meshes[m] = (MxModelMesh){
            .name = copy_name(copier, mesh->name),
            .parent_bone = mesh->parent_bone,
            .bounding_sphere = mesh->bounding_sphere,
            .parts = copy(copier, NULL, count, sizeof(MxModelMeshPart)),
            .part_count = mesh->part_count,
            .tag = mesh->tag,
            .line_part_count = mesh->line_part_count,
            .instances = copy(copier, mesh->instances, mesh->instance_count, sizeof *mesh->instances),
            .instance_count = mesh->instance_count,
        };
        for (int p = 0; !copier->failed && p < count; p++) {
            copy_part(&parts, &mesh->parts[p], p >= mesh->part_count, &meshes[m].parts[p]);
        }
        own->queue_capacity += count;
    }
    own->queue = copy(copier, NULL, own->queue_capacity, sizeof *own->queue);
}

MxModel *mxi_model_create(MxDevice *device, const MxModelDesc *desc, MxArena *bulk_arena) {
    bool takes_bulk = bulk_arena->blocks != NULL;
    MxiModel *own = mxi_model_desc_check(desc, !takes_bulk) ? mx_alloc(1, sizeof *own) : NULL;
    if (!own) return NULL;
    MxModelDesc copied = *desc;
    own->model = (MxModel){.bone_count = desc->bone_count,
                           .root = desc->root,
                           .mesh_count = desc->mesh_count,
                           .clip_count = desc->clip_count,
                           .tag = desc->tag,
                           .morph_weight_count = desc->morph_weight_count,
                           .camera_count = desc->camera_count,
                           .light_count = desc->light_count,
                           .internal = own};
    Copier copier = {.arena = &own->arena, .takes_bulk = takes_bulk};
    own->pose = copy(&copier, NULL, desc->bone_count, sizeof *own->pose);
    copy_bones(&copier, &own->model, &copied);
    copy_clips(&copier, &own->model, &copied);
    copy_morph_weights(&copier, &own->model, &copied);
    copy_cameras_and_lights(&copier, &own->model, &copied);
    copy_surfaces(&copier, own, &copied);
    copy_named_textures(&copier, &copied);
    copy_geometry(&copier, &copied);
    bool ok = create_resources(&copier, own, device, &copied);
    if (ok) copy_meshes(&copier, own, &copied);
    if (!ok || copier.failed) {
        mx_model_destroy(&own->model);
        return NULL;
    }
    own->bulk_arena = *bulk_arena;
    *bulk_arena = (MxArena){0};
    own->release = desc->release;
    own->user = desc->user;
    return &own->model;
}

MxModel *mx_model_create(MxDevice *device, const MxModelDesc *desc) {
    if (!MX_NOT_NULL(desc)) return NULL;
    // Bones and clips alone need no device.
    bool has_resources = desc->vertex_buffer_count > 0 || desc->index_buffer_count > 0 || desc->material_count > 0;
    return !has_resources || MX_NOT_NULL(device) ? mxi_model_create(device, desc, &(MxArena){0}) : NULL;
}

MxModel *mx_model_create_without_device(const MxModelDesc *desc) {
    return mxi_model_create(NULL, desc, &(MxArena){0});
}

void mx_model_destroy(MxModel *model) {
    for (MxiModel *own = (MxiModel *)model, *earlier; own; own = earlier) {
        earlier = own->earlier;
        for (int i = 0; i < own->vertex_buffer_count; i++) mx_vertex_buffer_destroy(own->vertex_buffers[i]);
        for (int i = 0; i < own->index_buffer_count; i++) mx_index_buffer_destroy(own->index_buffers[i]);
        for (int i = 0; i < own->effect_count; i++) mx_effect_destroy(own->effects[i]);
        if (own->release) own->release(own->user);
        mx_arena_free(&own->arena);
        mx_arena_free(&own->bulk_arena);
        mx_free(own->deformed);
        mx_free(own);
    }
}
