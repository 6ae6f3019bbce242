// What a model owns, beyond its public fields.
#ifndef MANX_SRC_GRAPHICS_MODEL_MODEL_H
#define MANX_SRC_GRAPHICS_MODEL_MODEL_H

#include <manx/core/arena.h>
#include <manx/graphics/model_desc.h>
#include <manx/graphics/model_geometry.h>

#include <stdatomic.h>

// A translucent part, waiting for its turn to be drawn.
typedef struct MxiQueuedPart {
    const MxModelMesh *mesh;
    const MxModelMeshPart *part;
    float depth;
    int order;
} MxiQueuedPart;

typedef struct MxiModel {
    MxModel model; // first: the public pointer is this one
    MxArena arena, bulk_arena;
    MxVertexBuffer *vertex_buffers;
    MxIndexBuffer *index_buffers;
    MxEffect *effects;
    MxModelSurface *surfaces; // one for each effect
    int vertex_buffer_count, index_buffer_count, effect_count;
    void (*release)(void *user);
    void *user;

    // Room to work in, so that drawing does not allocate.
    MxMatrix *pose;
    MxiQueuedPart *queue;
    int queue_capacity;
    uint8_t *deformed; // from mx_alloc, once a part has needed it
    int deformed_capacity;

    // Something outside holds an array with an element for each bone or weight, so a reload must keep their numbers.
    atomic_bool is_posed;

    // What the model held before its last reload. It is kept because the game may still point into it.
    struct MxiModel *earlier;
} MxiModel;

static inline void mxi_model_note_posed(const MxModel *model) {
    if (model->internal) atomic_store_explicit(&model->internal->is_posed, true, memory_order_relaxed);
}

static inline int mxi_model_mesh_all_parts(const MxModelMesh *mesh) {
    return mesh->part_count + mesh->line_part_count;
}

// How many times a mesh is drawn.
static inline int mxi_model_mesh_copies(const MxModelMesh *mesh) {
    return mesh->instance_count > 0 ? mesh->instance_count : 1;
}

static inline bool mxi_matrix_mirrors(MxMatrix m) {
    return mx_vec3_dot(mx_matrix_right(m), mx_vec3_cross(mx_matrix_up(m), mx_matrix_backward(m))) < 0;
}

// As mx_model_create, with or without a device. If `bulk_arena` is not empty, it is as MxModelData's, and a
// model that is made takes it over.
MxModel *mxi_model_create(MxDevice *device, const MxModelDesc *desc, MxArena *bulk_arena);

// As mx_model_desc_validate. The keys may be left out if they have been checked already.
bool mxi_model_desc_check(const MxModelDesc *desc, bool checks_keys);

void mxi_model_compose_bones(const MxModelBone *bones, int count, MxMatrix *pose);

// Whether the effect has lights.
bool mxi_effect_kind_is_lit(MxEffectKind kind);

// A part with no buffers, effect, surface or bounds, whose geometry points into a valid description.
MxModelMeshPart mxi_model_part_view(const MxModelDesc *desc, const MxModelPartDesc *part, bool is_lines);

// Works out a part's boxes. `joint_bounds` has room for one a joint.
void mxi_model_part_measure(MxModelMeshPart *part, MxBoundingBox *joint_bounds);

// Works out the bounding spheres of a valid description's meshes, which must be writable.
bool mxi_model_desc_measure(const MxModelDesc *desc);

// Puts the contents of `fresh` behind the address `model`, with the lights, fog and effects that the game gave the old
// ones, and leaves `fresh` empty. On failure neither changes.
bool mxi_model_replace(MxModel *model, MxModel *fresh);

#endif
