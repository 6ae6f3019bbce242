// From a source to a model's data. XNA lists bones depth first, and a mesh after those of its bone's children; outside
// its pipeline both go breadth first, as for the other formats.
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/sort.h>

#include "content/model/source/source.h"
#include "graphics/model/model.h"

#include <string.h>

typedef struct Entry {
    int node, depth, last_descendant;
} Entry;

static int by_depth(const void *a, const void *b) {
    return ((const Entry *)a)->depth - ((const Entry *)b)->depth;
}

static int children_first(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->last_descendant != b->last_descendant ? a->last_descendant - b->last_descendant : b->depth - a->depth;
}

static Entry *list_nodes(MxiSource *source) {
    Entry *entries = mxi_source_scratch(source, (size_t)source->node_count, sizeof *entries);
    for (int i = 0; entries && i < source->node_count; i++) {
        entries[i] = (Entry){i, i > 0 ? entries[source->nodes[i].parent].depth + 1 : 0, i};
    }
    for (int i = source->node_count - 1; entries && i > 0; i--) {
        Entry *parent = &entries[source->nodes[i].parent];
        if (entries[i].last_descendant > parent->last_descendant) parent->last_descendant = entries[i].last_descendant;
    }
    return entries;
}

static void make_bones(MxiSource *source, const Entry *order) {
    MxModelBone *bones = mxi_source_alloc(source, (size_t)source->node_count, sizeof *bones);
    for (int i = 0; bones && i < source->node_count; i++) {
        MxiSourceNode *node = &source->nodes[order[i].node];
        node->bone = i;
        bones[i] = (MxModelBone){
            .name = node->name, .parent = i > 0 ? source->nodes[node->parent].bone : -1, .transform = node->transform};
    }
    source->data->desc.bones = bones;
    source->data->desc.bone_count = bones ? source->node_count : 0;
}

static const struct MxiSourceParts *parts_of(MxiSource *source, MxiSourceMesh *mesh, int node, const MxMatrix *pose) {
    const MxiSourceJoint *joint = mesh->joint_count > 0 ? mesh->joints : NULL;
    MxMatrix placed = joint ? mx_matrix_multiply(joint->inverse_bind_pose, pose[source->nodes[joint->node].bone])
                            : pose[source->nodes[node].bone];
    return mxi_source_make_parts(source, mesh, node, source->turns_mirrored_faces && mxi_matrix_mirrors(placed));
}

static MxModelMeshDesc make_mesh(MxiSource *source, int index, const MxMatrix *pose) {
    const MxiSourceNode *node = &source->nodes[index];
    size_t count = 0;
    for (const MxiSourcePlacement *at = node->meshes; at && count <= MX_MODEL_MAX_PARTS; at = at->next) {
        count += (size_t)parts_of(source, at->mesh, index, pose)->count;
    }
    if (count > MX_MODEL_MAX_PARTS) {
        mxi_source_fail(source, 0, "the model has more parts than the limit of %d", MX_MODEL_MAX_PARTS);
    }
    MxModelPartDesc *parts = mxi_source_alloc(source, count, sizeof *parts);
    MxModelMeshDesc mesh = {.name = node->name, .parent_bone = node->bone, .parts = parts};
    for (const MxiSourcePlacement *at = node->meshes; parts && at; at = at->next) {
        const struct MxiSourceParts *own = parts_of(source, at->mesh, index, pose);
        // Measuring the model visits each placement's vertices again.
        for (int i = 0; i < own->count && mxi_source_spend(source, (size_t)own->items[i].primitive_count); i++) {
            parts[mesh.part_count++] = own->items[i];
        }
    }
    return mesh;
}

static void make_meshes(MxiSource *source, const Entry *order) {
    MxModelDesc *desc = &source->data->desc;
    MxMatrix *pose = mxi_source_scratch(source, (size_t)desc->bone_count, sizeof *pose);
    MxModelMeshDesc *meshes = mxi_source_alloc(source, (size_t)desc->bone_count, sizeof *meshes);
    if (!pose || !meshes) return;
    mxi_model_compose_bones(desc->bones, desc->bone_count, pose);
    for (int i = 0; !source->failed && i < source->node_count; i++) {
        meshes[desc->mesh_count] = make_mesh(source, order[i].node, pose);
        desc->mesh_count += meshes[desc->mesh_count].part_count > 0;
    }
    int count = source->buffer_count;
    desc->meshes = meshes;
    desc->vertex_buffers = mxi_source_copy(source, source->vertex_buffers, count, sizeof *source->vertex_buffers);
    desc->index_buffers = mxi_source_copy(source, source->index_buffers, count, sizeof *source->index_buffers);
    desc->vertex_buffer_count = desc->index_buffer_count = count;
}

static void make_clips(MxiSource *source) {
    for (int c = 0; c < source->clip_count; c++) {
        MxAnimationChannel *channels = (MxAnimationChannel *)source->clips[c].channels;
        for (int i = 0; i < source->clips[c].channel_count; i++)
            channels[i].bone = source->nodes[channels[i].bone].bone;
    }
    source->data->desc.clips = mxi_source_copy(source, source->clips, source->clip_count, sizeof *source->clips);
    source->data->desc.clip_count = source->clip_count;
}

static void make_data(MxiSource *source) {
    Entry *order = list_nodes(source);
    if (!order) return;
    if (!source->options.xna_pipeline) mx_sort(order, source->node_count, sizeof *order, by_depth);
    make_bones(source, order);
    if (source->options.xna_pipeline) mx_sort(order, source->node_count, sizeof *order, children_first);
    make_meshes(source, order);
    mxi_source_make_materials(source);
    if (!source->failed) make_clips(source);
    const MxModelDesc *desc = &source->data->desc;
    // XNA's games keep markers and bare skeletons in models.
    if (desc->mesh_count == 0 && desc->clip_count == 0 && !source->options.xna_pipeline) {
        mxi_source_fail(source, 0, "the file has no triangles and no animation");
    }
    if (!source->failed && !mx_model_data_finish(source->data)) mxi_source_fail(source, 0, "%s", mx_error());
    if (!source->failed) source->failed = !mx_model_data_process(source->data, source->path, &source->options);
}

bool mxi_source_finish(MxiSource *source) {
    if (!source->failed) make_data(source);
    mx_arena_free(&source->scratch);
    mx_free(source->nodes);
    mx_free(source->materials);
    mx_free(source->clips);
    mx_free(source->vertex_buffers);
    mx_free(source->index_buffers);
    mx_free(source->forms);
    return !source->failed;
}
