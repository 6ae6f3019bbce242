// What a model owns, beyond its public fields.
#ifndef MANX_SRC_GRAPHICS_MODEL_MODEL_H
#define MANX_SRC_GRAPHICS_MODEL_MODEL_H

#include <manx/core/arena.h>
#include <manx/graphics/model_desc.h>

typedef struct MxiModel {
    MxModel model; // first: the public pointer is this one
    MxArena arena;
    MxMatrix *pose; // room for working out the absolute transforms
    MxVertexBuffer *vertex_buffers;
    MxIndexBuffer *index_buffers;
    MxEffect *effects;
    int vertex_buffer_count, index_buffer_count, effect_count;
    void (*release)(void *user);
    void *user;
} MxiModel;

// The bones' absolute transforms as they are now. They last until the next call.
const MxMatrix *mxi_model_pose(const MxModel *model);

// Whether the effect has lights.
bool mxi_effect_kind_is_lit(MxEffectKind kind);

#endif
